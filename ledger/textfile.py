"""Reading text files as people really save them."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from contextlib import suppress

from ledger import limits
from ledger.errors import Refused, excerpt

# What editors and spreadsheets save English and Spanish in, with the names that people know them by.
_ENCODINGS = {
    "ascii": "UTF-8",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
}
# Piped text is often too short to guess from.
PIPE_ENCODING = "UTF-8"


def decode(raw: bytes, name: str, encoding: str | None = None) -> str:
    """Composed text with `\\n` line ends. The encoding is guessed unless it is given."""
    return decode_named(raw, name, encoding)[0]


def decode_named(raw: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The same text, and the name of the encoding that it came in."""
    if len(raw) > limits.FILE_BYTES:
        raise Refused("file_too_big", path=name, limit=limits.FILE_BYTES // 1_000_000)
    codec = _guess(raw) if encoding is None else known_encoding(encoding)
    with suppress(UnicodeError):
        if "\0" not in (text := raw.decode(codec)):
            text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
            return normalized(text), _ENCODINGS.get(codec, codec)
    raise Refused("storage.wrong_encoding" if encoding else "not_text", path=name, encoding=encoding)


def _guess(raw: bytes) -> str:
    import chardet

    found = chardet.detect(raw, include_encodings=_ENCODINGS, compat_names=False, max_bytes=limits.FILE_BYTES)
    # Detection fails on short text with a control character. Assume UTF-8: a binary file then fails to
    # decode.
    return found["encoding"] or "utf-8"


def known_encoding(encoding: str) -> str:
    """Python's own name for an encoding that the user gave."""
    try:
        # Unlike the lookup, this refuses codecs that are not for text, such as base64.
        "".encode(encoding)
    except (LookupError, ValueError):
        raise Refused("storage.unknown_encoding", encoding=excerpt(encoding)) from None
    return codecs.lookup(encoding).name


def normalized(text: str) -> str:
    """The text with its accents composed, and without byte order marks."""
    text = text.replace("\ufeff", "")
    if text.isascii():
        return text
    # Composing takes quadratic time in a run of accents, so leave absurdly long runs alone.
    mark = r"[^\x00-\u02ff\w]"
    pieces = re.split(f"({mark}(?<!{mark}{mark}){mark}{{31,}}+)", text)
    pieces[::2] = [unicodedata.normalize("NFC", piece) for piece in pieces[::2]]
    return "".join(pieces)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file, or enough of it for `decode` to refuse it as too large."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise Refused("unreadable_file", path=os.fspath(path), why=why) from None


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    return decode(read_bytes(path), os.fspath(path), encoding)
