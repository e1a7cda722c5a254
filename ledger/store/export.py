"""Export files: a header line, then one line of JSON for each entry."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import orjson

from ledger.errors import Damaged, Refused, StorageTrouble
from ledger.store import chain
from ledger.store.chain import FORMAT, Row, Sealed
from ledger.textfile import encoding_of

NAME = "mothership-ledger"
HEADER = orjson.dumps({"format": NAME, "version": FORMAT}) + b"\n"
_ROW_KEYS = ("id", "version", "topic", "state")
_ENTRY_KEYS = {"entry", "rows", "hidden", "head"}
_DIGEST = re.compile("[0-9a-f]{64}")
# Some programs end a line at these.
_BREAKS = re.compile(b"\xe2\x80[\xa8\xa9]|\xc2\x85")


def line_of(entry: Sealed) -> bytes:
    rows = [{"id": i, "version": v, "topic": t, "state": s.decode()} for i, v, t, s in entry.rows]
    line = orjson.dumps({"entry": entry.number, "rows": rows, "hidden": entry.hidden, "head": entry.head})
    return _BREAKS.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line) + b"\n"


def _open(path: Path) -> TextIO:
    try:
        with open(path, "rb") as file:
            encoding = encoding_of(file.read(400))
        return open(path, encoding=encoding, errors="replace")
    except OSError as error:
        raise Refused("unreadable_file", path=path, why=error.strerror) from None


def _read_header(file: TextIO, path: Path) -> None:
    try:
        header = orjson.loads(
            next((line for line in iter(lambda: file.readline(1000), "") if line.strip()), "")
        )
    except orjson.JSONDecodeError:
        header = None
    if not isinstance(header, dict) or header.get("format") != NAME:
        raise Refused("not_a_campaign", path=path)
    version = header.get("version")
    if type(version) is int and version > FORMAT:
        raise StorageTrouble("newer_format", path=path, format=version)
    if type(version) is not int or header != {"format": NAME, "version": FORMAT}:
        raise Refused("not_a_campaign", path=path)


def check_header(path: Path) -> None:
    with _open(path) as file:
        _read_header(file, path)


def read(path: Path) -> Iterator[Sealed]:
    """The entries of an export, each checked against its seal."""
    return chain.walk(_rows(path), whole=False)


def _rows(path: Path) -> Iterator[Row]:
    with _open(path) as file:
        _read_header(file, path)
        for number, line in enumerate(filter(str.strip, file), 1):
            try:
                yield from _rows_of(line)
            except (ValueError, TypeError, KeyError, AttributeError):
                raise Damaged(number, "unreadable") from None


def _rows_of(line: str) -> list[Row]:
    entry = orjson.loads(line)
    rows = [(r["id"], r["version"], r["topic"], r["state"].encode()) for r in entry["rows"]]
    digests = [entry["head"]] if entry["hidden"] is None else [entry["head"], entry["hidden"]]
    if (
        entry.keys() != _ENTRY_KEYS
        or type(entry["entry"]) is not int
        or type(entry["rows"]) is not list
        or not all(map(_DIGEST.fullmatch, digests))
        or any(len(row) != len(_ROW_KEYS) or row["id"] == chain.SEALS for row in entry["rows"])
    ):
        raise ValueError
    return [*rows, Sealed(entry["entry"], rows, entry["hidden"], entry["head"]).seal_row()]
