"""Reading rows straight from the pages of a file that SQLite finds damaged.

The pages that point to the rows may be lost, so this scans every page, following SQLite's file format. It may
return debris as well as rows: the hash chain tells them apart.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from ledger.store.chain import Row

_TABLE_LEAF = 13
# The bytes of an integer, by its type in a record. Types 8 and 9 are the constants 0 and 1.
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def rows_in(path: str) -> Iterator[Row]:
    """The rows of the log, up to the first that cannot be made out."""
    # On POSIX the descriptor stays open: closing it would drop every lock that this process has on the file.
    with suppress(OSError, LookupError, ValueError):
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        with open(descriptor, "rb", closefd=os.name == "nt") as file:
            yield from _Pages(file).rows()


class _Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        header = file.read(100)
        self._size = max(512, 65_536 if header[16:18] == b"\0\1" else int.from_bytes(header[16:18]))
        self._usable = self._size - header[20]

    def _page(self, number: int) -> bytes:
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._size)

    def rows(self) -> Iterator[Row]:
        """Rows in the order of their rowids. Only the events are in a table with rowids."""
        leaves = []
        number = 2
        while page := self._page(number):
            with suppress(LookupError):
                if page[0] == _TABLE_LEAF and (cells := _cells(page)):
                    leaves.append((_varint(page, _varint(page, cells[0])[1])[0], number))
            number += 1
        latest = 0
        for _, number in sorted(leaves):
            page = self._page(number)
            for cell in _cells(page):
                size, at = _varint(page, cell)
                rowid, at = _varint(page, at)
                if rowid > latest:
                    latest = rowid
                    yield _row(self._payload(page, at, size))

    def _payload(self, page: bytes, at: int, size: int) -> bytes:
        most, least = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        local = size if size <= most else least + (size - least) % (self._usable - 4)
        local = local if local <= most else least
        payload = bytearray(page[at : at + local])
        link, seen = page[at + local : at + local + 4], set()
        while size > most and len(payload) < size and link not in seen:
            seen.add(link)
            overflow = self._page(int.from_bytes(link))
            link = overflow[:4]
            payload += overflow[4 : self._usable]
        if len(payload) < size:
            raise ValueError(size)
        return bytes(payload[:size])


def _cells(page: bytes) -> list[int]:
    count = min(int.from_bytes(page[3:5]), len(page) // 2)
    return [int.from_bytes(page[at : at + 2]) for at in range(8, 8 + 2 * count, 2)]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _row(record: bytes) -> Row:
    start, at = _varint(record, 0)
    fields: list[bytes | int] = []
    for _ in range(4):
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES.get(kind, 0)
        raw, start = record[start : start + size], start + size
        fields.append(raw if kind >= 12 else int(kind == 9) + int.from_bytes(raw, signed=True))
    match fields:
        case bytes(id), int(version), bytes(topic), bytes(state):
            return id.decode(), version, topic.decode(), state
    raise ValueError(fields)
