"""Standard streams that may be closed, or unable to show every character."""

import codecs
import io
import os
import sys
import unicodedata
from typing import TextIO

_PLAINER = {
    **dict.fromkeys("·─–—−", "-"),
    **dict.fromkeys("“”«»", '"'),
    **dict.fromkeys("‘’ˋ", "'"),
    **dict.fromkeys("¿¡", ""),
    "→": "->",
    "×": "x",
    "‹": "(",
    # These stand in for characters that would ping someone or end a pasted block.
    "＠": "(at)",
    "［": "(",
}


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """Replace the characters that a console cannot show with the nearest that it can."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_PLAINER.get(c, _unaccented(c)) for c in lacking), error.end


def _unaccented(character: str) -> str:
    # Only letters and dots: other symbols decompose into ones that mean something in a forum or a shell.
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return bare if bare.isalpha() or bare == "..." else "?"


def prepare() -> None:
    codecs.register_error("mledger.plainer", _plainer)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 - open until exit
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if mode == "r" else "mledger.plainer")


def silence(stream: TextIO) -> None:
    """Point a failed stream at the null device, or Python would flush it on exit and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
