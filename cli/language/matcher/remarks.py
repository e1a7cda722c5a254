"""Words of the story, to keep as an entry's note.

A `cause` is `for seeing the body`, a `purpose` is `to force the hatch` and a `setting` is `in the locker`.
Any of them is a `circumstance` if it names something of the story, and nobody and nothing on a sheet.
"""

import re
from collections.abc import Iterator

from cli.language.matcher.matching import Token
from cli.language.matcher.spelling import SMALL, Spelling
from ledger.words import comparable

# These could change what is to be recorded, so a remark never swallows them.
_NO_REMARK = (
    *("number", "round", "and", "except", "everyone", "stress", "damage", "wound_word", "test"),
    *("armor", "liability", "debt", "alters"),
)
_OF_A_SHEET = (
    *("whole_name", "stat", "skill", "lasting", "secret_note", "fate", "verdict"),
    *("gauge", "field", "treatment", "purse", "counter", "each", "terms"),
)
_WHY, _WHERE = ("for", "from", "because"), ("in", "on", "from")
# What comes from one of these is a transfer.
_A_SOURCE = ("name", "everyone", "ship_word", "purse")
_LONGEST = 8


def remarks(words: Spelling, place: int) -> Iterator[Token]:
    links = {link.value: link.end for link in words.of(place, "link")}
    # Spanish has one word for `from` and `of`, and the type in `de fuego` must be understood.
    why = [end for link, end in links.items() if link in _WHY and "of" not in links]
    starts = {
        "cause": [*why, *(word.end for word in words.of(place, "cause_word"))],
        "purpose": [word.end for word in words.of(place, "purpose_word")],
        "setting": [end for link, end in links.items() if link in _WHERE],
    }
    nor = _A_SOURCE if links.keys() & _WHERE else ()
    for kind, found in starts.items():
        ends = _ends(words, max(found), *nor) if found else ()
        yield from (_remark(words, kind, place, end) for end in ends)
    begun = [end for found in starts.values() for end in found]
    begun += [links[link] for link in ("to", "at", "against", "behind") if link in links]
    begun += [word.end for word in words.of(place, "through")]
    for end in _ends(words, max(begun), *_OF_A_SHEET, *_A_SOURCE) if begun else ():
        if _is_of_the_story(words, place, end) or (starts["purpose"] and end > place + 2):
            # It costs more than a remark that a pattern asks for, which wins.
            yield _remark(words, "circumstance", place, end)._replace(cost=4 * (end - place))


def _is_of_the_story(words: Spelling, start: int, end: int) -> bool:
    """`in the dark` and `in port` are, and `in theory` and `at most` are not."""
    found = [token for at in range(start, end) for token in words.of(at, "article", "place_word")]
    return any(token.kind == "place_word" or token.value == "the" for token in found)


def _remark(words: Spelling, kind: str, place: int, end: int) -> Token:
    return Token(kind, " ".join(words.words[place:end]), end, cost=3 * (end - place))


def _ends(words: Spelling, start: int, *nor: str) -> Iterator[int]:
    """Where words that change nothing can end. They never take in a doubt or the name of a secret."""
    for at in range(start, min(start + _LONGEST, len(words.words))):
        plain = re.sub("['’]s$", "", words.words[at]).isalpha()
        if (
            words.is_link(at, "every")
            or words.doubtful[at]
            or words.of(at, *_NO_REMARK, *nor)
            or not plain
            or _is_secret(words, at)
        ):
            return
        closes = words.typed[at] != words.words[at]
        if closes or not words.of(at, *SMALL):
            yield at + 1
        if closes:
            return


def _is_secret(words: Spelling, place: int) -> bool:
    word = re.sub("['’]s$", "", words.lower[place])
    hidden = [party["name"] for party in words.world.parties() if party["hidden"]]
    return any(word in comparable(name).split() for name in hidden) and not words.of(place, *SMALL)
