"""What words can mean in one language, from the `say.` entries of its vocabulary and the terms."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from cli.language.signatures import all_commands
from cli.language.verbs import TERM_OPTIONS, verb_kind
from ledger.game.conditions.rules import HAZARD_LIST
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, catalogue, comparable

_TERMS = (*TERM_OPTIONS.values(), "status", "condition", "class", "field", "treatment", "job", "gear", "item")
# These are Conditions too, but a line that names one means the item, the number or the status.
_MORE_THAN_CONDITIONS = ("stimpak", "automed", "radiation_pills", "bleeding", "unconscious", "dying")
_NOT_ON_A_SHEET = ("damage", "panic", "rest", "all", "session", "round", "dice", "rules", "shop", "owed")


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


@cache
def _entries(lang: str) -> dict[str, str]:
    """Maps a catalogue key, such as `say.lose`, to its spellings. Each spelling follows a `|`."""
    known = catalogue(lang, "names") | catalogue(lang, "vocabulary")
    known |= {f"english.{name}": name for name in all_commands()}
    for (tens, word), unit in product(enumerate(known["tens"].split("|"), 2), range(1, 10)):
        known[f"say.number.{tens}{unit}"] = word + known[f"say.number.{unit}"].partition("|")[0]
    keys = [key for key in known if key.startswith(("say.", "word.", "flag.", "name.", "verb.", "english."))]
    # A space or an accent after the first letter would hide how a spelling's key begins.
    text = re.sub(r"(\|\w)[^\w|~\0]+", r"\1", normalize("NFD", "|" + "\0|".join([known[k] for k in keys])))
    return dict(zip(keys, text.split("\0"), strict=True))


def _meaning(key: str) -> Meaning:
    area, *name = key.split(".")
    if area in ("word", "flag"):
        return Meaning("flag", name[-1])
    return Meaning(*name) if area == "say" else Meaning(verb_kind(name[0]))


@lru_cache(maxsize=2048)
def _terms(start: str) -> list[tuple[str, Meaning]]:
    """The game's terms that begin with these letters. They are known in every language."""
    found = []
    for kind in _TERMS:
        for spelling, id in [each for each in terms.spellings(kind).items() if each[0][:2] == start]:
            if kind == "condition" and id in HAZARD_LIST:
                found.append((spelling, Meaning("hazard", id)))
            elif id not in {"condition": _MORE_THAN_CONDITIONS, "field": _NOT_ON_A_SHEET}.get(kind, ()):
                found.append((spelling, Meaning("item" if kind == "gear" else kind, id)))
            if kind == "field" and id in terms.ROLLABLE:
                found.append((spelling, Meaning("stat", id)))
    return found


@lru_cache(maxsize=2048)
def _beginning_with(lang: str, start: str) -> Vocabulary:
    """Only the words with these first two letters, so that a line does not wait for every verb's endings."""
    mark = f"|{start}"
    entries = [
        (words.split("|")[1:], _meaning(key)) for key, words in _entries(lang).items() if mark in words
    ]
    own = [(word, meaning) for words, meaning in entries for word in words if word[:2] == start]
    return vocabulary_of((key, meaning) for word, meaning in own + _terms(start) for key in _keys(word, lang))


def vocabulary_of(entries: Iterable[tuple[str, Meaning]]) -> Vocabulary:
    found: Vocabulary = {}
    for key, meaning in dict.fromkeys(entries):
        found.setdefault(key, []).append(meaning)
    return found


def meanings_in(lang: str, key: str) -> list[Meaning]:
    return [] if key[:1].isdigit() else _beginning_with(lang, key[:2]).get(key, [])


def meanings_begun(lang: str, own: Vocabulary, key: str) -> list[Meaning]:
    """The meanings of the words that begin with these letters."""
    words = (*_beginning_with(lang, key[:2]).items(), *own.items())
    return [meaning for word, meanings in words if word.startswith(key) for meaning in meanings]


@cache
def every_key(lang: str) -> list[str]:
    own = (key for words in _entries(lang).values() for each in words.split("|") for key in _keys(each, lang))
    of_terms = (key_of(spelling) for kind in _TERMS for spelling in terms.spellings(kind))
    return [key for key in dict.fromkeys((*own, *of_terms)) if key]


def meanings_anywhere(word: str) -> list[Meaning]:
    """What a word means in any language, so that `oxígeno` can find the counter Oxygen."""
    return [meaning for lang in LANGUAGES for meaning in meanings_in(lang, key_of(word))]
