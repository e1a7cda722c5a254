"""What words can mean in one language, from the `say.` entries of its vocabulary and the terms."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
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


def _keys(spelling: str, lang: str) -> list[str]:
    """`gan~ar` stands for its stem with each ending of the class `ar`."""
    stem, tilde, rest = spelling.partition("~")
    if not tilde:
        return [key_of(spelling)]
    name, _, rest = rest.partition(" ")
    stem, rest = key_of(stem), rest and key_of(rest)
    return [stem + ending + rest for ending in _endings(lang)[name]]


@cache
def _endings(lang: str) -> dict[str, list[str]]:
    classes = (part.split() for part in comparable(catalogue(lang, "vocabulary")["endings"]).split("|"))
    return {name: [form.strip("-") for form in forms] for name, *forms in classes}


def _entries(lang: str) -> Iterator[tuple[str, Meaning]]:
    """Each meaning with its spellings. The game's terms are known in every language."""
    entries = catalogue(lang, "names") | catalogue(lang, "vocabulary")
    commands = dict.fromkeys(all_commands())
    for key, spellings in [*entries.items(), *((f"name.{name}", name) for name in commands)]:
        area, _, name = key.partition(".")
        if area == "say":
            yield spellings, Meaning(*name.split("."))
        elif area in ("word", "flag"):
            yield spellings, Meaning("flag", name.rpartition(".")[2])
        elif area in ("name", "verb") and name in commands:
            yield spellings, Meaning(verb_kind(name))
    for (tens, word), unit in product(enumerate(entries["tens"].split("|"), 2), range(1, 10)):
        yield word + entries[f"say.number.{unit}"].partition("|")[0], Meaning("number", f"{tens}{unit}")
    yield from _terms()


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
def _spellings_by_start(lang: str) -> dict[str, list[tuple[str, Meaning]]]:
    """By their first two letters, so that a line does not wait for the endings of every verb."""
    found: dict[str, list[tuple[str, Meaning]]] = {}
    for spellings, meaning in _entries(lang):
        for spelling in (spellings if spellings.isascii() else spellings.translate(_UNACCENTED)).split("|"):
            start = spelling[:2]
            found.setdefault(start.lower() if start.isalpha() else key_of(spelling)[:2], []).append(
                (spelling, meaning)
            )
    return found


@lru_cache(maxsize=2048)
def _beginning_with(lang: str, start: str) -> Vocabulary:
    found: Vocabulary = {}
    for spelling, meaning in _spellings_by_start(lang).get(start, ()):
        for key in _keys(spelling, lang):
            if meaning not in (meanings := found.setdefault(key, [])):
                meanings.append(meaning)
    return found


def meanings_in(lang: str, key: str) -> list[Meaning]:
    return _beginning_with(lang, key[:2]).get(key, [])


@cache
def every_key(lang: str) -> list[str]:
    return [key for start in _spellings_by_start(lang) for key in _beginning_with(lang, start)]


def meanings_anywhere(word: str) -> list[Meaning]:
    """What a word means in any language, so that `oxígeno` can find the counter Oxygen."""
    return [meaning for lang in LANGUAGES for meaning in meanings_in(lang, key_of(word))]
