"""What words can mean in one language, from the `say.` entries of its vocabulary and the terms."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cli.language.signatures import all_commands
from cli.language.verbs import verb_kind
from ledger.game.conditions.rules import HAZARD_LIST
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, catalogue, comparable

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
_NOT_ON_A_SHEET = ("damage", "panic", "rest", "all", "session", "round", "dice", "rules", "shop", "owed")
_UNACCENTED = str.maketrans("áéíóúüñ", "aeiouun")


class Meaning(NamedTuple):
    kind: str
    value: str = ""


Vocabulary = dict[str, list[Meaning]]


def key_of(text: str) -> str:
    """A spelling as it is looked up: its letters and digits, and a mark such as [+] whole."""
    if (joined := text.replace(" ", "")).isascii() and joined.isalnum():
        return joined.lower()
    return re.sub(r"[\W_]+", "", comparable(text)) or text


def _keys(spellings: str, endings: dict[str, list[str]]) -> list[str]:
    """The keys for a list of spellings. `gan~ar` stands for its stem with each ending of the class `ar`."""
    if not spellings.isascii():
        spellings = spellings.translate(_UNACCENTED)
    keys = []
    for spelling in spellings.split("|"):
        stem, tilde, rest = spelling.partition("~")
        if tilde:
            name, _, rest = rest.partition(" ")
            stem, rest = key_of(stem), rest and key_of(rest)
            keys += [stem + ending + rest for ending in endings[name]]
        else:
            keys.append(key_of(spelling))
    return keys


def _entries(lang: str) -> Iterator[tuple[list[str], Meaning]]:
    entries = catalogue(lang, "names") | catalogue(lang, "vocabulary")
    classes = (part.split() for part in comparable(entries["endings"]).split("|"))
    endings = {name: [form.strip("-") for form in forms] for name, *forms in classes}
    commands = set(all_commands())
    for key, spellings in [*entries.items(), *((f"name.{name}", name) for name in commands)]:
        area, _, name = key.partition(".")
        if area == "say":
            yield _keys(spellings, endings), Meaning(*name.split("."))
        elif area in ("word", "flag"):
            yield _keys(spellings, endings), Meaning("flag", name.rpartition(".")[2])
        elif area in ("name", "verb") and name in commands:
            yield _keys(spellings, endings), Meaning(verb_kind(name))


def _terms() -> Iterator[tuple[str, Meaning]]:
    for kind in _TERMS:
        for spelling, id in terms.spellings(kind).items():
            if kind == "condition" and id in HAZARD_LIST:
                yield spelling, Meaning("hazard", id)
            elif id not in {"condition": _MORE_THAN_CONDITIONS, "field": _NOT_ON_A_SHEET}.get(kind, ()):
                yield spelling, Meaning(kind, id)
            if kind == "field" and id in terms.ROLLABLE:
                yield spelling, Meaning("stat", id)
    for kind in ("gear", "item"):
        yield from ((spelling, Meaning("item", id)) for spelling, id in terms.spellings(kind).items())


@cache
def vocabulary(lang: str) -> Vocabulary:
    """The game's terms are known in every language, and ordinary words only in their own."""
    found: Vocabulary = {}
    for keys, meaning in (*_entries(lang), *(([key_of(spelt)], meaning) for spelt, meaning in _terms())):
        for key in keys:
            if meaning not in (meanings := found.setdefault(key, [])):
                meanings.append(meaning)
    return found


def supplies(name: str) -> list[Meaning]:
    """What a counter's name means in any language, so that `oxígeno` can find Oxygen."""
    return [meaning for lang in LANGUAGES for meaning in vocabulary(lang).get(key_of(name), ())]
