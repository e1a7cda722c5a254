"""Export files: a header line, then one line of JSON for each entry."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from json import detect_encoding
from pathlib import Path
from typing import Any, TextIO

import orjson

from ledger import limits
from ledger.errors import Damaged, Refused, StorageTrouble
from ledger.messages import Message
from ledger.store import chain
from ledger.store.chain import FORMAT, Row, Sealed

NAME = "mothership-ledger"
HEADER = orjson.dumps({"format": NAME, "version": FORMAT}) + b"\n"
_DIGEST = re.compile("[0-9a-f]{64}")
# What editors leave around a line: blanks, a byte order mark, or the end-of-file mark of DOS.
_PADDING = " \t\n\ufeff\x1a"
# The header is looked for no further than this, so that a huge file of something else is not read whole.
_START = 1_000
# Unicode line separators, which some programs treat as the end of a line.
_BREAKS = re.compile(b"\xe2\x80[\xa8\xa9]|\xc2\x85")


def line_of(entry: Sealed) -> bytes:
    rows = [{"id": i, "version": v, "topic": t, "state": s.decode()} for i, v, t, s in entry.rows]
    line = orjson.dumps({"entry": entry.number, "rows": rows, "hidden": entry.hidden, "head": entry.head})
    return _BREAKS.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line) + b"\n"


@contextmanager
def _open(path: Path) -> Iterator[TextIO]:
    try:
        with open(path, "rb") as file:
            encoding = detect_encoding(file.read(4))
        errors = "surrogateescape" if "utf-8" in encoding else "replace"
        with open(path, encoding=encoding, errors=errors) as text:
            yield text
    except OSError as error:
        raise Refused("unreadable_file", path=path, why=error.strerror) from None


def _parsed(line: str) -> Any:
    """A line's JSON. If it is not UTF-8, try Windows-1252: the seal shows whether that was right."""
    try:
        return orjson.loads(line.encode())
    except UnicodeEncodeError:
        return orjson.loads(line.encode(errors="surrogateescape").decode("cp1252", "replace"))


def _filled(file: TextIO, longest: int) -> Iterator[str]:
    """The lines that are not blank. One longer than `longest` is cut short, and so fails to parse."""
    while line := file.readline(longest):
        if line := line.strip(_PADDING):
            yield line


def _read_header(file: TextIO, path: Path) -> None:
    try:
        header = _parsed(next(_filled(file, _START), ""))
    except ValueError:
        header = None
    version = header.get("version") if isinstance(header, dict) and header.get("format") == NAME else None
    if type(version) is int and version > FORMAT:
        raise StorageTrouble("newer_format", path=path, format=version)
    if type(version) is not int or header != {"format": NAME, "version": FORMAT}:
        file.seek(0)
        start = file.read(_START)
        # Entries without their header are a damaged export, unless they are the list that --json prints.
        if '"entry.opened"' in start and not start.startswith("["):
            raise Damaged(1, "unreadable")
        raise Refused("not_a_campaign", path=path)


def check_header(path: Path) -> None:
    with _open(path) as file:
        _read_header(file, path)


def read(path: Path) -> Iterator[Sealed]:
    """The entries of an export, each checked against its seal."""
    with _open(path) as file:
        _read_header(file, path)
        try:
            yield from chain.walk(_rows(file), whole=False)
        except Damaged as damage:
            raise _Redirected(damage.entry, damage.why) if file.encoding == "utf-16" else damage from None


class _Redirected(Damaged):
    """Windows PowerShell's `>` writes UTF-16, after misreading every letter that is not ASCII."""

    def text(self, lang: str = "en") -> str:
        return Message("redirected_export", entry=self.entry).text(lang)


def _rows(file: TextIO) -> Iterator[Row]:
    for number, line in enumerate(_filled(file, limits.EXPORT_LINE), 1):
        try:
            yield from _rows_of(line)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise Damaged(number, "unreadable") from None


def _rows_of(line: str) -> list[Row]:
    """An entry's rows, and its seal. The entry and each row must have exactly the four keys that are read."""
    entry = _parsed(line)
    number, given, hidden, head = entry["entry"], entry["rows"], entry["hidden"], entry["head"]
    rows = [
        (row["id"], row["version"], row["topic"], row["state"].encode())
        for row in given
        if len(row) == 4 and row["id"] != chain.SEALS
    ]
    if len(entry) != 4 or type(number) is not int or type(given) is not list or len(rows) != len(given):
        raise ValueError
    if not (_DIGEST.fullmatch(head) and (hidden is None or _DIGEST.fullmatch(hidden))):
        raise ValueError
    return [*rows, chain.seal_row(number, hidden, head)]
