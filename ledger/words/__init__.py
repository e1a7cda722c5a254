"""The catalogues: every sentence and term of the product, in a folder for each language.

A key is `area.name`. An area's general entries are in `AREA.json`, and those about one subject of the
game are under the area's name in `game/SUBJECT.json`.
"""

import os
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

import orjson

LANGUAGES = ("en", "es")
_FOLDER = os.path.dirname(__file__)


class Term(NamedTuple):
    """A game term to be put into the reader's language, such as `Term("field", "fear")`."""

    kind: str
    id: str


class Cited(str):
    """A command or a long flag by its English name, to be put into the reader's language."""


def _read(*path: str) -> Any:
    with open(os.path.join(_FOLDER, *path), "rb") as file:
        return orjson.loads(file.read())


@cache
def _subjects(lang: str) -> list[dict[str, dict[str, str]]]:
    return [_read(lang, "game", name) for name in sorted(os.listdir(os.path.join(_FOLDER, lang, "game")))]


@cache
def catalogue(lang: str, area: str) -> dict[str, str]:
    sentences: dict[str, str] = _read(lang, f"{area}.json")
    for subject in _subjects(lang):
        sentences.update(subject.get(area, ()))
    return sentences


def say(lang: str, key: str, /, **fields: object) -> str:
    """The sentence `key` with its fields filled. Terms are translated and lists are joined."""
    area, _, name = key.partition(".")
    return filled(lang, catalogue(lang, area)[name], {k: _field(lang, v) for k, v in fields.items()})


def filled(lang: str, sentence: str, fields: dict[str, object]) -> str:
    """Spanish writes "al" and "del". An article with a capital is part of a name, as in "a El Cairo"."""
    for name, value in fields.items():
        if lang == "es" and isinstance(value, str) and value.startswith("el "):
            fields = {**fields, f"{name} ": value[3:]}
            for word in ("a", "de"):
                sentence = sentence.replace(f" {word} {{{name}}}", f" {word}l {{{name} }}")
    return sentence.format_map(fields)


def term(lang: str, kind: str, id: str) -> str:
    """The printed name of a term. One that a table invented is its own name."""
    spellings = catalogue(lang, "term").get(f"{kind}.{id}")
    # Any item becomes a weapon or armor once it is given figures.
    if spellings is None and kind in ("weapon", "armor"):
        return term(lang, "gear", id)
    return id if spellings is None else spellings.partition("|")[0]


def comparable(text: str) -> str:
    """Text as it is compared: without case, accents, curly apostrophes or spare spaces."""
    # Every command compares every name, but a long note is seldom seen twice.
    return _comparable_name(text) if len(text) <= 200 else _comparable(text)


def _comparable(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("’", "'").replace("‘", "'"))
        for accent in filter(unicodedata.combining, set(text)):
            text = text.replace(accent, "")
    return " ".join(text.casefold().split())


_comparable_name = lru_cache(maxsize=8192)(_comparable)


def _field(lang: str, value: object) -> object:
    if isinstance(value, Term):
        return term(lang, *value)
    if isinstance(value, Cited) and lang != "en":
        return _cited(catalogue(lang, "names"), value)
    if isinstance(value, list | tuple):
        return ", ".join(str(_field(lang, item)) for item in value)
    return value


def _cited(names: dict[str, str], text: str) -> str:
    command, _, flag = (part.strip() for part in text.partition("--"))
    field = flag.replace("-", "_")
    spellings = [names.get(f"name.{command}", command)]
    if flag:
        spellings.append(
            "--"
            + (
                names.get(f"flag.{command}.{field}")
                or names.get(f"flag.{field}")
                or names.get(f"flag.{field}_", flag)
            )
        )
    return " ".join(spelt.partition("|")[0] for spelt in spellings).strip()
