"""The files in `patterns/`, which say how the words of the vocabularies make up a typed line."""

import os

_FOLDER = os.path.join(os.path.dirname(__file__), "patterns")


def lines_of(name: str) -> list[str]:
    with open(os.path.join(_FOLDER, name), encoding="utf-8") as file:
        return [line for line in file.read().splitlines() if line and not line.startswith("#")]


def subjects() -> list[str]:
    return sorted(set(os.listdir(_FOLDER)) - {"slots.txt", "short.txt"})
