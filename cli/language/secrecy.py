"""Words that ask for the players not to be told, such as `for my eyes only`."""

import re
from collections.abc import Sequence

from cli.language.verbs import spelt
from ledger.game.core.rules.terms import plain
from ledger.words import LANGUAGES, catalogue, comparable


def wish_in(words: Sequence[str]) -> range:
    """The places of the words that make the wish. It is empty if there is none."""
    folded = [comparable(word) for word in words]
    for lang in LANGUAGES:
        if found := re.search(catalogue(lang, "vocabulary")["hushed"], " ".join(folded)):
            starts = [sum(len(word) + 1 for word in folded[:place]) for place in range(len(words))]
            first = sum(start <= found.start() + found[0].startswith(",") * 2 for start in starts) - 1
            return range(first, sum(start < found.end() for start in starts))
    return range(0)


def may_be_secret(words: Sequence[str]) -> bool:
    """A text that begins or ends with `secret` may be meant as one."""
    ends = (plain(word).strip(":.,()[]") for word in (*words[:1], *words[-1:]))
    return len(words) > 1 and (bool(wish_in(words)) or "secret" in map(spelt("word").get, ends))
