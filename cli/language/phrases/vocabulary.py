"""What words can mean in one language, from the `say.` entries of the `play` catalogue and the terms."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cli.language.signatures import all_commands
from ledger.game.conditions.rules import HAZARD_LIST
from ledger.game.core.rules import terms
from ledger.words import catalogue, comparable

_TERMS = (
    "skill",
    "weapon",
    "wound",
    "range",
    "cover",
    "status",
    "condition",
    "class",
    "field",
    "treatment",
    "job",
)
# These are Conditions too, but a line that names one means the item, the number or the status.
_MORE_THAN_CONDITIONS = ("stimpak", "automed", "radiation_pills", "bleeding", "unconscious", "dying")


class Meaning(NamedTuple):
    kind: str
    value: str = ""


Vocabulary = dict[str, list[Meaning]]


def key_of(text: str) -> str:
    """A spelling as it is looked up: its letters and digits, and a mark such as [+] whole."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return re.sub(r"[\W_]+", "", comparable(text)) or text


def _inflected(spelling: str, endings: dict[str, list[str]]) -> Iterator[str]:
    """`gan~ar` stands for its stem with each ending of the class `ar`."""
    if found := re.search(r"~(\w+)", spelling):
        for ending in endings[found[1]]:
            yield spelling[: found.start()] + ending.strip("-") + spelling[found.end() :]
    else:
        yield spelling


def _entries(lang: str) -> Iterator[tuple[str, Meaning]]:
    entries = catalogue(lang, "names") | catalogue(lang, "vocabulary")
    classes = (part.split() for part in entries["endings"].split("|"))
    endings = {name: forms for name, *forms in classes}
    for key, spellings in entries.items():
        area, _, name = key.partition(".")
        if area == "say":
            meaning = Meaning(*name.split("."))
        elif area in ("word", "flag"):
            meaning = Meaning("flag", name.rpartition(".")[2])
        elif area in ("name", "verb") and name in all_commands():
            meaning = Meaning(re.sub("[ -]", "_", f"do {name}"))
            # The English name of a command is known in every language.
            spellings += f"|{name}"
        else:
            continue
        for spelling in spellings.split("|"):
            yield from ((form, meaning) for form in _inflected(spelling, endings))


def _terms() -> Iterator[tuple[str, Meaning]]:
    for kind in _TERMS:
        for spelling, id in terms.spellings(kind).items():
            if kind == "condition" and id in HAZARD_LIST:
                yield spelling, Meaning("hazard", id)
            elif kind != "condition" or id not in _MORE_THAN_CONDITIONS:
                yield spelling, Meaning(kind, id)
            if kind == "field" and id in terms.ROLLABLE:
                yield spelling, Meaning("stat", id)
    for kind in ("gear", "item"):
        yield from ((spelling, Meaning("item", id)) for spelling, id in terms.spellings(kind).items())


@cache
def vocabulary(lang: str) -> Vocabulary:
    """The game's terms are known in every language, and ordinary words only in their own."""
    found: Vocabulary = {}
    for spelling, meaning in dict.fromkeys((*_entries(lang), *_terms())):
        found.setdefault(key_of(spelling), []).append(meaning)
    return found
