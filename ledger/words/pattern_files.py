"""The files in `patterns/`, which say how the words of the vocabularies make up a typed line."""

import os
import re
from functools import cache

_FOLDER = os.path.join(os.path.dirname(__file__), "patterns")


@cache
def lines_of(name: str) -> list[str]:
    """Without comments, and with each word in capitals replaced by what it stands for in `shared.txt`."""
    return re.sub(r"[A-Z][A-Z_]+", lambda word: _shared()[word[0]], "\n".join(_read(name))).splitlines()


def subjects() -> list[str]:
    return sorted(set(os.listdir(_FOLDER)) - {"shared.txt", "short.txt", "doubts.txt", "questions.txt"})


def _read(name: str) -> list[str]:
    with open(os.path.join(_FOLDER, name), encoding="utf-8") as file:
        return [text for line in file.read().splitlines() if (text := line.partition("#")[0].rstrip())]


@cache
def _shared() -> dict[str, str]:
    return dict(line.split(" = ") for line in _read("shared.txt"))
