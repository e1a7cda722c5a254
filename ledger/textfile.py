"""Reading text files as people really save them."""

from __future__ import annotations

import codecs
import os
import unicodedata

from ledger import limits
from ledger.errors import Refused

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    """The Unicode encoding that a file's first bytes point to."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    sample = start[:400]
    if sample.count(0) * 4 > len(sample):
        return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"
    return "utf-8-sig"


def decode(raw: bytes, name: str) -> str:
    """Composed text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if len(raw) > limits.FILE_BYTES:
        raise Refused("file_too_big", path=name, limit=limits.FILE_BYTES // 1_000_000)
    encoding = encoding_of(raw)
    try:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            if encoding != "utf-8-sig":
                raise
            text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252")
    except UnicodeDecodeError:
        raise Refused("not_text", path=name) from None
    if "\0" in text:
        raise Refused("not_text", path=name)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")
    return unicodedata.normalize("NFC", text)


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        with open(path, "rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise Refused("unreadable_file", path=os.fspath(path), why=why) from None
    return decode(raw, os.fspath(path))
