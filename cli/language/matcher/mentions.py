"""What a line mentions, wherever it stands, and how much each word matters to the line's meaning.

A set of places is an integer with a bit for each place, because candidates compare thousands of them.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cli.language.matcher.matching import Slot, Token
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.vocabulary import key_of

FREE_TEXT = frozenset(("text", "title", "thing", "spot", "place", "object", "the_object", "stock"))
NAMELESS = ("text", "title", "thing", "spot")
_REMARKS = ("cause", "purpose", "setting", "circumstance")
_TERMS = (
    *("name", "number", "stat", "ship_stat", "counter", "stress", "damage", "health", "megadamage", "fuel"),
    *("wound_word", "condition", "hazard", "unit", "supply", "leave", "vitals", "session", "ammo"),
    "time_unit",
)
_DETAILS = ("item", "held_item", "weapon", "skill", "wound", "flag", "everyone", "item_word", "affliction")
_COUNTED = (
    "stress",
    "damage",
    "health",
    "wound_word",
    "hull_word",
    "fuel",
    "counter",
    "similar_counter",
    "ammo",
)
_VERBS = ("gain", "give", "lose", "remove", "go", "be", "have", "make", "examine", "inventory", "next")
_SMALL = ("link", "article", "filler", "aside", "and", "one", "be", "have", "make", "they", "stop", "quality")
# Only as a guess does a token of the first kind stand for one of the second.
_STANDS_FOR = {"similar_counter": "counter", "face": "more_faces", "the_item": "item", "name_is": "name"}
_MAY_BE_EVERYONE = ("they", "all_of", "each")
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
        self.weights = [self._weight(place) for place in range(len(line.words))]
        self.by_kind: dict[str, list[Mention]] = {}
        for start, token in self._tokens():
            weights = self.weights[start : token.end]
            if token.kind in ("thing", "spot", "object", "place") and self._is_no_name(token):
                continue
            if token.kind in FREE_TEXT:
                # A note explains its words as well as anything can. A name that we do not know explains less.
                limit = (
                    9 if token.kind == "text" else 0.6 if token.kind in ("title", "thing", "spot") else 1.2
                )
                weights = [
                    min(limit, weight * 1.5 if weight <= _UNKNOWN else weight * 0.8) for weight in weights
                ]
            elif not token.value and token.kind not in _TERMS and not token.kind.startswith(("do_", "flag_")):
                # `wound` explains less as a verb than as a Wound.
                weights = [min(2.0, weight) for weight in weights]
            mention = Mention(token, start, (1 << token.end) - (1 << start), sum(weights))
            self.by_kind.setdefault(token.kind, []).append(mention)
        self.names = self.places_of("name", "short_name") & self._covered("name") & ~self.places_of("article")
        self.numbers = self._numbers()
        self.doubts = list(self._doubts())
        self.is_compound = bool(self.places_of("and")) or any(
            word.endswith((",", ";")) for word in line.typed
        )
        self._for_slot: dict[tuple[frozenset[str], frozenset[str]], list[Mention]] = {}

    def _tokens(self) -> Iterator[tuple[int, Token]]:
        for start, tokens in enumerate(self.line.tokens):
            for token in tokens:
                if token.kind in ("number", "face", "faces") and not self._counts(token.end - 1):
                    continue
                if token.kind in _MAY_BE_EVERYONE:
                    yield start, token._replace(kind="name", value="all")
                if token.kind in _STANDS_FOR:
                    yield start, token._replace(kind=_STANDS_FOR[token.kind])
                if token.kind not in _REMARKS:
                    yield start, token
                if token.kind == "name" and (group := self._with_next_names(token)) != token:
                    yield start, group

    def _with_next_names(self, name: Token) -> Token:
        """The group of `damage ana bo 4`, which has nothing between its names."""
        while others := [other for other in self.line.names_at(name.end) if "-" in other.links]:
            name = name._replace(value=f"{name.value},{others[-1].value}", end=others[-1].end)
        return name

    def _is_no_name(self, token: Token) -> bool:
        """Free text that begins with a verb, or is a count, names no thing."""
        first = token.value.split()[0]
        verb = any(meaning.kind in _VERBS for meaning in self.line.meanings(key_of(first)))
        return (
            len(first) < 3
            or (verb and token.kind != "place")
            or (token.kind != "place" and any(map(str.isdigit, token.value)))
        )

    def _counts(self, place: int) -> bool:
        """`a` is a number in `a point of Stress` but not in `a Check`. A capital makes `Tres` a name."""
        line = self.line
        if line.of(place, "one"):
            return any(token.kind in _COUNTED for token in line.tokens[place + 1])
        return not (line.of(place, "whole_name") and line.words[place].istitle())

    def _weight(self, place: int) -> float:
        line = self.line
        kinds = {token.kind for token in line.spelt[place]}
        if any(map(str.isdigit, line.lower[place])) or not kinds.isdisjoint(_TERMS):
            weight = 3.0
            # Beside a result or a Stat, `1d100` only says what was thrown.
            is_dice = any(token.kind == "dice" and token.end == place + 1 for token in line.tokens[place])
            weight = 0.9 if is_dice and line.kinds & {"face", "stat"} else weight
        elif kinds & {"link", "article", "filler"}:
            weight = 0.3 * ("link" in kinds)
        elif not kinds.isdisjoint(_DETAILS) or any(token.kind == "name" for token in line.tokens[place]):
            weight = 2.2
        elif kinds.issubset(_SMALL):
            weight = _UNKNOWN
        else:
            weight = 1.5
        return weight * (0.7 if place in line.respelt else 1)

    def places_of(self, *kinds: str) -> int:
        """Where words of these kinds are spelt."""
        spans = (
            (start, token.end) for start in range(len(self.weights)) for token in self.line.of(start, *kinds)
        )
        return _union((1 << end) - (1 << start) for start, end in spans)

    def _covered(self, kind: str) -> int:
        return _union(mention.places for mention in self.by_kind.get(kind, ()))

    def _numbers(self) -> int:
        """Dice that only label a result, as in `1d100 = 58`, need no place in the command."""
        digits = _union(1 << at for at, word in enumerate(self.line.lower) if any(map(str.isdigit, word)))
        dice = _union(1 << mention.token.end - 1 for mention in self.by_kind.get("dice", ()))
        labels = dice if digits & ~dice or "stat" in self.by_kind else 0
        spelt = self.places_of("number") & ~self.places_of("filler", "that", "name", "all_of")
        mistyped = _union(1 << place for place in self.line.respelt)
        return (digits & ~labels & ~self.places_of("supply", "name")) | (spelt & ~mistyped)

    def _doubts(self) -> Iterator[tuple[int, int]]:
        """Each condition or negation, with the places that it puts in doubt."""
        typed, idle = self.line.typed, self.places_of("filler")
        stops = {at + 1 for at, word in enumerate(typed) if word.endswith((",", ":", ";", "."))}
        rolls = {at for at in self.line.places_after("and") if self.line.of(at, "make", "roll")}
        for start, end in pairwise(sorted({0, *stops, *rolls, len(typed)})):
            for at in (at for at in range(start, end) if at not in self.line.respelt and not idle >> at & 1):
                if self.line.of(at, "condition_word"):
                    yield 1 << at, (1 << len(typed)) - 1
                elif self.line.of(at, "negation"):
                    yield 1 << at, ((1 << end) - (1 << start)) & ~self.names

    def weight_of(self, places: int) -> float:
        return sum(weight for place, weight in enumerate(self.weights) if places >> place & 1)

    def for_slot(self, slot: Slot) -> list[Mention]:
        """The few mentions that suit a slot best. One without the slot's preposition is worth less."""
        if (key := (slot.kinds, slot.links)) not in self._for_slot:
            best: dict[tuple[str, int, bool], Mention] = {}
            for mention in (each for kind in sorted(slot.kinds) for each in self.by_kind.get(kind, ())):
                token = mention.token
                if token.links.isdisjoint(slot.links):
                    if token.links.isdisjoint(("-", "own")) or token.kind in NAMELESS:
                        continue
                    mention = mention._replace(gain=mention.gain - _WRONG_LINK)
                # `to 6` is no amount, and in `to Ana` it is not Ana who acts.
                led = mention.start and self.line.is_link(mention.start - 1, "to") and "to" not in slot.links
                if led and token.kind in ("number", "name"):
                    mention = mention._replace(gain=mention.gain - 2 * _WRONG_LINK)
                if (same := (token.value, token.end, "-" in token.links)) not in best or mention.gain >= best[
                    same
                ].gain:
                    best[same] = mention
            self._for_slot[key] = sorted(best.values(), key=lambda mention: -mention.gain)[:_MOST]
        return self._for_slot[key]


def _union(sets: Iterator[int]) -> int:
    union = 0
    for places in sets:
        union |= places
    return union
