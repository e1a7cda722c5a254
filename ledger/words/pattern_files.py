"""The files in `patterns/`, which say how the words of the vocabularies make up a typed line."""

import os
import re
from functools import cache

_FOLDER = os.path.join(os.path.dirname(__file__), "patterns")


@cache
def lines_of(name: str) -> list[str]:
    """Without comments, and with each word in capitals replaced by what it stands for in `shared.txt`."""
    parts = re.split("([A-Z][A-Z_]+)", "\n".join(_read(name)))
    parts[1::2] = [_shared()[word] for word in parts[1::2]]
    return "".join(parts).splitlines()


def subjects() -> list[str]:
    return sorted(set(os.listdir(_FOLDER)) - {"shared.txt", "short.txt", "doubts.txt", "questions.txt"})


def _read(name: str) -> list[str]:
    with open(os.path.join(_FOLDER, name), "rb", buffering=0) as file:
        lines = file.read().decode().splitlines()
    return [text for line in lines if (text := line.partition("#")[0].rstrip())]


@cache
def _shared() -> dict[str, str]:
    return dict(line.split(" = ") for line in _read("shared.txt"))
