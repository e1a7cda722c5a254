"""`-o PATH [--force]`: writing a file without destroying what was there.

A file is replaced only if it is empty, or is an earlier output of the same kind, campaign and audience that
the new one continues. Most formats cannot store those facts, or show that nobody has edited them. So we keep
a record of each path in the user's own folder. A file without a record is judged by its content.
"""

import hashlib
import io
import os
import platform
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import orjson

from cli.language.requests import Writing
from cli.state import state_folder
from cli.terminal.context import Context
from ledger import Ledger, Refused
from ledger.store.files import expanded
from ledger.store.sqlite import is_database
from projections.exports import earlier


class Output(NamedTuple):
    # `backup`, `jsonl`, `salvage`, `csv`, `sheet`, `verifier`, or `recap` and its format.
    kind: str
    # None if the output does not depend on a campaign.
    ledger: Ledger | None = None
    warden: bool = False
    # The id of the character whose whispers it holds.
    reader: str | None = None


class _Record(NamedTuple):
    """One version of a file, as it was written."""

    digest: str
    kind: str
    warden: bool
    entries: int
    head: str
    reader: str | None = None


@contextmanager
def binary_output(ctx: Context, request: Writing, output: Output) -> Iterator[BinaryIO]:
    """The file named by -o, written atomically, or else standard output."""
    if request.to_file:
        with replacing(ctx, str(request.output), output, request.force) as draft, open(draft, "xb") as file:
            yield file
    elif ctx.nested:
        with io.BytesIO() as held:
            yield held
            ctx.out.write(held.getvalue().decode())
    else:
        if platform.system() == "Windows" and not sys.stdout.isatty():
            ctx.err.line(ctx.say("use_output"))
        sys.stdout.flush()
        yield sys.stdout.buffer


@contextmanager
def replacing(ctx: Context, name: str, output: Output, force: bool) -> Iterator[Path]:
    """Yield a draft file, which then replaces the file `name` unless that is refused."""
    path = expanded(name)
    # A players' copy has no secrets, so its output is never the Warden's.
    output = output._replace(warden=bool(output.warden and output.ledger and output.ledger.is_whole))
    with ctx.output(name, backup=output.kind == "backup") as draft:
        if path.exists() and not path.is_file():
            raise Refused("output.not_a_file", path=path)
        yield draft
        # A script's drafts are put in place in reverse order, so earlier ones are overwritten with this one.
        waiting = [file for file in ctx.drafts.get(path.resolve(), []) if file.exists()]
        if waiting and not force and output.kind != "backup":
            for record in _records_of(path)[:1]:
                _check_record(path, record, output)
        if output.kind == "backup" and output.ledger:
            _admit_backup(path, output.ledger, force)
        else:
            _admit(ctx, path, draft, output, force or bool(waiting))
        for file in waiting:
            shutil.copyfile(draft, file)
        ctx.drafts[path.resolve()] = [*waiting, draft]


def _is_filled(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _admit_backup(path: Path, ledger: Ledger, force: bool) -> None:
    if _is_filled(path) and (not force or is_database(path)):
        earlier.check_backup(path, ledger)
    # SQLite would apply the old database's log to the new file.
    if os.path.exists(f"{path}-wal"):
        raise Refused("output.in_use", path=path)


def _admit(ctx: Context, path: Path, draft: Path, output: Output, force: bool) -> None:
    """Refuse to replace the file with the draft, or else save a record of the draft."""
    digest = _digest(path) if _is_filled(path) else None
    records = _records_of(path)
    current = [record for record in records if record.digest == digest][:1]
    if digest and not force:
        if digest == _digest(draft):
            # The content is the same, so keep the existing record and its audience.
            if current:
                return
        elif current and output.kind != "salvage":
            _check_record(path, current[0], output)
        else:
            _check_content(ctx, path, draft, output, was_recorded=bool(records))
            current = [_Record(digest, output.kind, output.warden, 0, "", output.reader)]
    # Keep the old version's record too, since a script may still fail and leave that file in place.
    _save_records(path, [*_record_of(draft, output), *current])


def _check_record(path: Path, record: _Record, output: Output) -> None:
    if record.kind != output.kind:
        raise Refused("output.other_kind", path=path)
    if output.ledger and not earlier.holds(output.ledger, record.entries, record.head):
        raise Refused("output.other_history", path=path)
    earlier.check_audience(path, record.warden, output.warden)
    if record.reader != output.reader:
        raise Refused("output.other_reader", path=path)


def _check_content(ctx: Context, path: Path, draft: Path, output: Output, was_recorded: bool) -> None:
    # An export needs no record, because its seals show any change to it.
    if output.kind in ("jsonl", "salvage") and output.ledger:
        earlier.check_export(path, draft, output.ledger, output.warden, output.reader)
        return
    if was_recorded:
        raise Refused("output.edited", path=path)
    if output.kind == "csv" and output.ledger:
        earlier.check_csv(path, draft, output.ledger, output.warden)
    else:
        earlier.check_document(path, draft, output.ledger)
    # The user may have made edits that the content check misses, so keep a copy of the old file.
    kept = state_folder() / "replaced" / f"{_digest(path)[:8]}-{path.name}"
    try:
        kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copyfile(path, kept)
    except OSError as error:
        raise Refused("output.cannot_keep", path=path, folder=kept.parent, why=error.strerror) from None
    ctx.err.line(ctx.say("output.kept", path=path, kept=kept))


def _digest(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _record_of(draft: Path, output: Output) -> list[_Record]:
    # A damaged campaign may have no head to give.
    if output.kind == "salvage":
        return []
    entries = output.ledger.last() if output.ledger else 0
    head = output.ledger.head_after(entries) if output.ledger else ""
    return [_Record(_digest(draft), output.kind, output.warden, entries, head, output.reader)]


def _records_file(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(path.parent.resolve() / path.name)).hexdigest()[:32]
    return state_folder() / "outputs" / f"{name}.json"


def _records_of(path: Path) -> list[_Record]:
    try:
        return [_Record(*fields) for fields in orjson.loads(_records_file(path).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def _save_records(path: Path, records: list[_Record]) -> None:
    file = _records_file(path)
    # A read-only home folder must not stop an export. The file is then judged by its content.
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(orjson.dumps([list(record) for record in records]))
