"""What a line mentions, wherever it stands, and how much each word matters to the line's meaning.

A set of places is an integer with a bit for each place, because candidates compare thousands of them.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from cli.language.matcher.matching import Slot, Token
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.vocabulary import key_of

NAMELESS = ("text", "title", "thing", "spot")
FREE_TEXT = frozenset((*NAMELESS, "place", "object", "the_object", "stock"))
_COUNTED = {"stress", "damage", "health", "wound_word", "fuel", "hull_word", "counter", "ammo"}
_TERMS = {
    *("name", "number", "stat", "ship_stat", "megadamage", "condition", "hazard", "unit", "supply"),
    *("leave", "vitals", "session", "time_unit", *_COUNTED),
}
_DETAILS = {"item", "held_item", "weapon", "skill", "wound", "flag", "everyone", "item_word", "affliction"}
_VERBS = ("gain", "give", "lose", "remove", "go", "be", "have", "make", "examine", "inventory", "next")
_SMALL = {"aside", "and", "one", "be", "have", "make", "they", "stop", "quality"}
# Only as a guess does a token of the first kind stand for one of the second.
_STANDS_FOR = {"similar_counter": "counter", "face": "more_faces", "the_item": "item"}
_UNKNOWN, _WRONG_LINK, _MOST = 0.4, 1.0, 5


class Mention(NamedTuple):
    token: Token
    start: int
    places: int
    # How much of the line it explains.
    gain: float


class Mentions:
    def __init__(self, line: Sentence) -> None:
        self.line = line
        self.weights = [self._weight(place) for place in line.places]
        self.by_kind: dict[str, list[Mention]] = {}
        for start in line.places:
            for token in self._tokens(start):
                mention = Mention(token, start, _span(start, token.end), self._gain(start, token))
                self.by_kind.setdefault(token.kind, []).append(mention)
        named = reduce(or_, (m.places for m in self.by_kind.get("name", ())), 0) & ~self.places_of("article")
        self.names = self.places_of("name", "short_name", "name_start", "owner") & named
        self.kinds, self.story = frozenset(self.by_kind), self.places_of("story_number") & ~named
        self.numbers, self.doubts = self._numbers() & ~self.story, list(self._doubts())
        self._for_slot: dict[tuple[frozenset[str], frozenset[str]], list[Mention]] = {}

    def _tokens(self, start: int) -> Iterator[Token]:
        line = self.line
        for token in filter(self._counts, line.tokens[start]):
            if token.kind in ("they", "all_of", "each"):
                yield token._replace(kind="name", value="all")
            if token.kind in _STANDS_FOR:
                yield token._replace(kind=_STANDS_FOR[token.kind])
            yield token
            # The group of `damage ana bo 4` has nothing between its names.
            while token.kind == "name" and (more := [t for t in line.names_at(token.end) if "-" in t.links]):
                yield (token := token._replace(value=f"{token.value},{more[-1].value}", end=more[-1].end))

    def _counts(self, token: Token) -> bool:
        line, last = self.line, token.end - 1
        if token.kind in ("thing", "spot", "object"):
            # Words that begin with a verb, or have a count among them, name no thing.
            first = token.value.partition(" ")[0]
            is_verb = any(meaning.kind in _VERBS for meaning in line.meanings(key_of(first)))
            return len(first) > 2 and not is_verb and not any(map(str.isdigit, token.value))
        if token.kind not in ("number", "face", "faces"):
            return token.kind not in ("cause", "setting", "circumstance")
        # `a` is a number in `a point of Stress` but not in `a Check`. A capital makes `Tres` a name.
        if line.of(last, "one"):
            return any(after.kind in _COUNTED for after in line.tokens[token.end])
        return not (line.of(last, "whole_name") and line.words[last].istitle())

    def _gain(self, start: int, token: Token) -> float:
        weights = self.weights[start : token.end]
        if token.kind in FREE_TEXT:
            # A note explains its words as well as anything can. A name that we do not know explains less.
            limit = 9 if token.kind == "text" else 0.6 if token.kind in NAMELESS else 1.2
            return sum(min(limit, weight * (1.5 if weight <= _UNKNOWN else 0.8)) for weight in weights)
        # `wound` explains less as a verb than as a Wound.
        is_verb = not token.value and token.kind not in _TERMS and not token.kind.startswith(("do_", "flag_"))
        return sum(min(2.0, weight) if is_verb else weight for weight in weights)

    def _weight(self, place: int) -> float:
        line, kinds = self.line, {token.kind for token in self.line.spelt[place]}
        if any(map(str.isdigit, line.lower[place])) or kinds & _TERMS:
            # Beside a result or a Stat, `1d100` only says what was thrown.
            is_dice = any(token.kind == "dice" for token in line.content[place])
            weight = 0.9 if is_dice and line.kinds & {"face", "stat"} else 3 - 0.8 * ("story_number" in kinds)
        elif kinds & {"link", "article", "filler"}:
            weight = 0.3 if "link" in kinds else 0
        elif kinds & _DETAILS or any(token.kind == "name" for token in line.tokens[place]):
            weight = 2.2
        else:
            weight = _UNKNOWN if kinds <= _SMALL else 1.5
        return weight * (0.7 if place in line.respelt else 1)

    def places_of(self, *kinds: str) -> int:
        """Where words of these kinds are spelt."""
        return reduce(or_, (_span(at, t.end) for at in self.line.places for t in self.line.of(at, *kinds)), 0)

    def _numbers(self) -> int:
        """Dice that only label a result, as in `1d100 = 58`, need no place in the command."""
        digits = sum(1 << at for at, word in enumerate(self.line.lower) if any(map(str.isdigit, word)))
        dice = sum({1 << mention.token.end - 1 for mention in self.by_kind.get("dice", ())})
        labels = dice if digits & ~dice or "stat" in self.by_kind else 0
        spelt = self.places_of("number") & ~self.places_of("filler", "that", "name", "all_of")
        mistyped = sum(1 << place for place in self.line.respelt)
        return (digits & ~labels & ~self.places_of("supply", "name")) | (spelt & ~mistyped)

    def _doubts(self) -> Iterator[tuple[int, int]]:
        """Each condition or negation, with the places that it puts in doubt."""
        line, idle = self.line, self.places_of("filler")
        stops = {at + 1 for at, word in enumerate(line.typed) if word.endswith((",", ":", ";", "."))}
        rolls = {at for at in line.places_after("and") if line.of(at, "make", "roll")}
        for start, end in pairwise(sorted({0, *stops, *rolls, len(line.typed)})):
            for at in (at for at in range(start, end) if at not in line.respelt and not idle >> at & 1):
                if line.of(at, "condition_word"):
                    yield 1 << at, -1
                # `to Bo, not Ana` denies only her.
                elif named := at and line.of(at, "negation") and line.names_at(at + 1):
                    yield 1 << at, _span(at, named[0].end)
                elif line.of(at, "negation"):
                    yield 1 << at, _span(at if line.of(at, "without") else start, end) & ~self.names

    def for_slot(self, slot: Slot) -> list[Mention]:
        """The few mentions that suit a slot best."""
        if (key := (slot.kinds, slot.links)) not in self._for_slot:
            found = (self._in(slot, m) for kind in sorted(slot.kinds) for m in self.by_kind.get(kind, ()))
            # Of two that explain as much, the one with its article is the better.
            ranked = sorted(filter(None, found), key=lambda mention: (mention.gain, -mention.start))
            best = {(m.token.value, m.token.end, "-" in m.token.links): m for m in ranked}
            self._for_slot[key] = sorted(best.values(), key=lambda mention: -mention.gain)[:_MOST]
        return self._for_slot[key]

    def _in(self, slot: Slot, mention: Mention) -> Mention | None:
        """A wrong preposition costs points: `to 6` is no amount, and in `to Ana` she does not act."""
        token, unlinked = mention.token, mention.token.links.isdisjoint(slot.links)
        if unlinked and (token.links.isdisjoint(("-", "own")) or token.kind in NAMELESS):
            return None
        after_to = "to" not in slot.links and self.line.is_link(mention.start - 1, "to")
        wrong = unlinked + (2 if after_to and token.kind in ("number", "name") else 0)
        return mention._replace(gain=mention.gain - _WRONG_LINK * wrong)


def _span(start: int, end: int) -> int:
    return (1 << end) - (1 << start)
