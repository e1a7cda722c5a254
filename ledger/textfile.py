"""Reading text files as people really save them."""

from __future__ import annotations

import codecs
import os
import re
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
    return decode_named(raw, name)[0]


def decode_named(raw: bytes, name: str) -> tuple[str, str]:
    """The same text, and the name of the encoding that it came in."""
    if len(raw) > limits.FILE_BYTES:
        raise Refused("file_too_big", path=name, limit=limits.FILE_BYTES // 1_000_000)
    encoding = encoding_of(raw)
    shown = encoding.removesuffix("-sig").removesuffix("-le").removesuffix("-be").upper()
    try:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            if encoding != "utf-8-sig":
                raise
            text, shown = _legacy(raw.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        raise Refused("not_text", path=name) from None
    if "\0" in text:
        raise Refused("not_text", path=name)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")
    return _composed(text), shown


def _legacy(raw: bytes) -> tuple[str, str]:
    """Windows-1252, or a UTF-8 file to which some of it was added."""
    # As Windows-1252 these bytes are Ã and a symbol, which nobody writes.
    if not re.search(rb"\xc3[\x80-\xbf]", raw):
        return raw.decode("cp1252"), "Windows-1252"
    strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
    return raw.decode(errors="surrogateescape").translate(strays), "UTF-8 + Windows-1252"


def _composed(text: str) -> str:
    if text.isascii():
        return text
    # Composing sorts each run of accents in quadratic time, so a run that no language has is left alone.
    mark = r"[^\x00-\u02ff\w]"
    pieces = re.split(f"({mark}(?<!{mark}{mark}){mark}{{31,}}+)", text)
    pieces[::2] = [unicodedata.normalize("NFC", piece) for piece in pieces[::2]]
    return "".join(pieces)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file, or enough of it for `decode` to refuse it as too large."""
    try:
        with open(path, "rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise Refused("unreadable_file", path=os.fspath(path), why=why) from None


def read_text(path: str | os.PathLike[str]) -> str:
    return decode(read_bytes(path), os.fspath(path))
