"""Tokens for words that no vocabulary has: a text, a title, the name of a thing, or a remark."""

import re
from collections.abc import Iterator

from cli.language.matcher.matching import Token
from cli.language.matcher.spelling import SMALL, Spelling
from cli.language.matcher.vocabulary import meanings_anywhere
from ledger.words import catalogue, comparable

# A line with one of these says that something did not happen, or may not.
_DOUBTS = ("negation", "condition_word", "time_word")
_STAT_LINE = r"(?i)\[?(?:(?:C|I|W|AP|DR|PA|H|combate?) ?:|combate? [0-9]+,? instin|C[0-9]+,? I[0-9])"
_NO_THING = ("and", "whole_name", "stop", "stress", "damage", "health", "bonus", "liability", "debt", "less")
# These could change what is to be recorded, so a remark never swallows them.
_NO_REMARK = (
    *("number", "round", "and", "except", "everyone", "stress", "damage", "wound_word", "test"),
    *("armor", "liability", "debt", "alters"),
)
# What comes from one of these is a transfer.
_A_SOURCE = ("name", "ship_word", "purse")
_OF_A_SHEET = (
    *("stat", "skill", "lasting", "secret_note", "fate", "verdict"),
    *("gauge", "field", "treatment", "counter", "each", "terms", *_A_SOURCE),
)


def texts(line: Spelling, place: int) -> Iterator[Token]:
    """`text` is the rest of the line, and `title` any few words."""
    last, rest = len(line.words), " ".join(line.typed[place:])
    # A colon says that free text follows, so no other reading of those words is better.
    announced = place and line.typed[place - 1].endswith(":")
    if announced or not (line.of(place, *_DOUBTS) and line.words[place].islower()):
        text = rest[2:] if rest[:2] in ("- ", "– ", "— ") else rest
        yield Token("text", text, last, cost=1 if announced else 2 * (last - place))
    if _begins_stat_line(line, place):
        in_words = ":" not in " ".join(line.typed[place : place + 2])
        for end in range(max(place + 1, last - 4), last + 1):
            if not (in_words and any(word.isdigit() for word in line.lower[end:])):
                yield Token("stat_line", " ".join(line.typed[place:end]), end, cost=end - place)
    for end in range(place + 1, min(place + 8, last) + 1):
        if _is_doubt(line, end - 1) or _begins_stat_line(line, end - 1):
            return
        if not (line.of(end - 1, *SMALL) and line.words[end - 1].islower()):
            yield Token("title", " ".join(line.words[place:end]), end, cost=2 * (end - place))
        # What follows a colon is the name itself: `new bug: Burrower`.
        if line.typed[end - 1].endswith(":"):
            return


def _is_doubt(line: Spelling, place: int) -> bool:
    """Free text stops at a doubt in either language, since the other would take it for a name."""
    is_foreign = line.words[place].islower() and not line.spelt[place]
    meanings = meanings_anywhere(line.words[place]) if is_foreign else line.spelt[place]
    return any(meaning.kind in _DOUBTS for meaning in meanings)


def _begins_stat_line(line: Spelling, place: int) -> bool:
    text = " ".join(line.typed[place : place + 3])
    return (":" in text or "c" in text[:2].lower()) and bool(re.match(_STAT_LINE, text))


def things(line: Spelling, place: int) -> Iterator[Token]:
    """A `thing` is a few words that only name something. It is a `place` if it looks like one, and an
    `object` if its main word is something that people carry. A `stock` is what a counter usually keeps.
    """
    if line.of(place, "supply"):
        yield Token("stock", line.words[place], place + 1, cost=2)
    is_place = place > 0 and line.words[place][:1].isupper()
    for at in range(place, min(place + 4, len(line.words))) if line.lower[place][:1].isalpha() else ():
        # The A of `Deck A` is no article.
        named = line.begins_proper_name(at) or (at > place and line.words[at].isupper())
        small = [] if named or line.of(at, "quality") else line.of(at, *SMALL)
        joins = ("of", "the") if at > place and line.is_link(at - 1, "of") else ("of",)
        if at > place and any(token.value in joins for token in small):
            continue
        # `500 credits of bonus` are no things, and in `2 grenades from the armory` the place is not one.
        is_sum = line.of(at, "unit") or (line.lower[at][:1].isdigit() and not line.lower[at].isdigit())
        is_source = at > place + 2 and line.of(at, "place_word") and line.of(place, "item_word")
        if small or is_source or (is_sum and not line.of(at + 1, "item_word")) or line.of(at, "total_word"):
            return
        if _is_doubt(line, at) or line.of(at, *_NO_THING) or line.looks("manner", line.words[at]):
            return
        is_place = is_place or bool(line.of(at, "place_word"))
        head = at if catalogue(line.lang, "vocabulary")["main_word"] == "last" else place
        # Fuel is a number of the ship's, but a fuel cell is a thing. `de repuesto` stays in a name.
        if (at == place and line.of(at, "fuel", "treatment", "quality")) or line.of(at + 1, "quality"):
            continue
        for kind in ("thing", *["place"] * is_place, *["object"] * bool(line.of(head, "item_word"))):
            yield Token(kind, " ".join(line.words[place : at + 1]), at + 1, cost=2 * (at + 1 - place))
        if line.typed[at].endswith((",", ";", ".")):
            return


def remarks(line: Spelling, place: int) -> Iterator[Token]:
    """A `cause` is `for seeing the body`, and a `setting` is `in the locker`.

    A `circumstance` follows any preposition, names something of the story, and nothing on a sheet.
    """
    links = {link.value: link.end for link in line.of(place, "link")}
    where = [links[link] for link in ("in", "on", "from") if link in links]
    # Spanish has one word for `from` and `of`, and the type in `de fuego` must be understood.
    why = [links[link] for link in ("for", "from", "because") if link in links and "of" not in links]
    why += [word.end for word in line.of(place, "cause_word")]
    purpose = [word.end for word in line.of(place, "purpose_word")]
    others = [links[link] for link in ("to", "at", "against", "behind") if link in links]
    anyhow = [*why, *where, *purpose, *others, *(word.end for word in line.of(place, "through"))]
    for kind, starts in (("cause", why), ("setting", where)):
        for end in _ends(line, starts, *(_A_SOURCE if where else ())):
            yield Token(kind, " ".join(line.words[place:end]), end, cost=3 * (end - place))
    for end in _ends(line, anyhow, *_OF_A_SHEET):
        # `in the dark` and `in port` are of the story, and `in theory` and `at most` are not.
        marks = (token for at in range(place, end) for token in line.of(at, "article", "place_word"))
        if any(token.value != "a" for token in marks) or (purpose and end > place + 2):
            yield Token("circumstance", " ".join(line.words[place:end]), end, cost=4 * (end - place))


def _ends(line: Spelling, starts: list[int], *nor: str) -> Iterator[int]:
    """Where words that change nothing can end. They never take in a doubt or the name of a secret."""
    for at in line.places[max(starts) :][:8] if starts else ():
        word = line.lower[at].removesuffix("'s")
        hidden = (comparable(party["name"]).split() for party in line.world.parties() if party["hidden"])
        if not word.isalpha() or (any(word in name for name in hidden) and not line.of(at, *SMALL)):
            return
        if line.is_link(at, "every") or _is_doubt(line, at) or line.of(at, *_NO_REMARK, *nor):
            return
        closes = line.typed[at] != line.words[at]
        if closes or not line.of(at, *SMALL):
            yield at + 1
        if closes:
            return
