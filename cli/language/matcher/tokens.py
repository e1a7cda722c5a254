"""Everything that the words at each place in a line could mean."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cli.language.matcher.known_names import the_ship
from cli.language.matcher.matching import Token
from cli.language.matcher.remarks import remarks
from cli.language.matcher.spelling import COUNTABLE, DOUBTS, LONGEST, SMALL, Spelling
from cli.language.matcher.vocabulary import Meaning, Vocabulary, key_of, meanings_anywhere
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.core.rules.dice import parse_duration
from ledger.words import catalogue

_DICE = r"[0-9]*d(?:[0-9]+|%)(?:[+x*-][0-9]*d?[0-9]+)*"
_SHAPES = {
    "number": re.compile(r"[0-9]{1,9}"),
    "entry": re.compile(r"#?[0-9]{1,9}"),
    "dice": re.compile(_DICE),
    "plus": re.compile(rf"\+(?:[0-9]{{1,9}}|{_DICE})"),
    "minus": re.compile(rf"-(?:[0-9]{{1,9}}|{_DICE})"),
    "metres": re.compile(r"[0-9]{1,6}m"),
    "port": re.compile(r"[abcsx]"),
    "grouped": re.compile(r"[0-9]{1,3}(?:[.,][0-9]{3})+"),
    "more_money": re.compile(rf"\+(?:[0-9][0-9.,]{{0,20}}|{_DICE})(?:[kmb]?cr|k)"),
    "money": re.compile(rf"\+?(?:[0-9][0-9.,]{{0,20}}|{_DICE})(?:[kmb]?cr|k)"),
}
_FACES = re.compile(r"[0-9]{1,3}(?:[,;/][0-9]{1,3})*")
_STAT_LINE = re.compile(
    r"(?i)\[?(?:(?:C|I|W|AP|DR|PA|H|combate?) ?:|combate? [0-9]+,? instin|C[0-9]+,? I[0-9])"
)
_SUMS = {"+": "more_money", "-": "less_money"}
_NO_THING = ("stop", "stress", "damage", "health", "bonus", "liability", "debt", "less", "total_word")
_OWN_NAMES = ("thing", "place", "object")


def is_quantity(word: str) -> bool:
    """Whether a word with digits in it means something as it is: `2d10+1`, `5kcr`, `30m` or `x3`."""
    shapes = (
        *_SHAPES.values(),
        _FACES,
        re.compile(r"[x×][0-9]+|\+?[0-9]+[x×a-z]|-[0-9]+(?:hp|pv|k|[kmb]?cr)"),
    )
    return any(shape.fullmatch(word) for shape in shapes)


class Sentence(Spelling):
    """A line, as read in one language."""

    options_last = False

    def __init__(
        self, world: World, own: Vocabulary, typed: Sequence[str], lang: str, respelt: Mapping[int, str]
    ) -> None:
        super().__init__(world, own, typed, lang, respelt)
        # Why a word that is somebody's name named nobody.
        self.unclear_name: Refused | None = None
        self.tokens: list[list[Token]] = [[] for _ in self.spelt]
        # The places after which nothing more is said.
        self.ends = {len(typed)}
        for place in reversed(range(len(typed))):
            content = self._with_nouns([*self._content(place)])
            self.tokens[place] = list(dict.fromkeys((*content, *self._after_small_words(place))))
            if any(token.end in self.ends for token in self.of(place, "filler")):
                self.ends.add(place)
        self.kinds = {token.kind for tokens in self.tokens for token in tokens}

    def unknown(self) -> list[int]:
        """The places of the words that mean nothing here."""
        spans = (
            range(place, token.end)
            for place, tokens in enumerate(self.tokens)
            for token in tokens
            if not token.cost
        )
        known = {place for span in spans for place in span}
        return [place for place, word in enumerate(self.words) if place not in known and word[:1].isalpha()]

    def subject_end(self) -> int:
        """Where the name that begins the line ends, or 0."""
        return max((t.end for t in self.tokens[0] if t.kind == "name" and "-" in t.links), default=0)

    def _content(self, place: int) -> Iterator[Token]:
        word, after = self.lower[place], place + 1
        # `grabs mags` is said of Mags, and `grabs 2 mags` of magazines.
        counted = place and (self.lower[place - 1].isdigit() or self.of(place - 1, "number"))
        others = ("name", "flag", *(COUNTABLE if self.of(place, "whole_name") and not counted else ()))
        yield from (token for token in self.spelt[place] if token.kind not in others)
        yield from (Token(kind, word, after) for kind, shape in _SHAPES.items() if shape.fullmatch(word))
        if glued := re.fullmatch(r"(-[0-9]{1,4})(?:hp|pv)", word):
            yield Token("less_health", glued[1], after)
        if port := re.fullmatch(r"([abcsx])-class", word):
            yield Token("port", port[1], after)
        if word.startswith("+"):
            yield from (Token(*m, after) for m in self.meanings(key_of(word)) if m.kind == "skill")
        # `no, era Ana` puts something right, and `no era Ana` only denies it.
        if not place and word == "no" and self.typed[0].endswith(","):
            yield Token("denial", "", after)
        for expense in self.of(place, "expense_word"):
            yield Token("expense", " ".join(self.words[place : expense.end]), expense.end)
        for held in self.of(place, "held_item", "item") if place and self.of(place - 1, "article") else ():
            if self._is_plural(place, held):
                yield Token("plural", held.value, held.end)
        for supply in () if self.of(place, "counter") else self.of(place, "supply"):
            for counter in self.world.counters():
                if Meaning("supply", supply.value) in meanings_anywhere(counter["name"]):
                    yield Token("similar_counter", counter["name"], supply.end)
        yield from (Token("ailment", self.words[place], after) for _ in self.of(place, "affliction"))
        yield from self._flags(place)
        yield from self._quantities(place)
        yield from self._names(place)
        yield from self._free_text(place)
        yield from self._things(place)
        yield from remarks(self, place)

    def _is_plural(self, place: int, item: Token) -> bool:
        """`stimpaks` is, but `rations` is the item's own name."""
        key = key_of("".join(self.lower[place : item.end]))
        singular = Meaning(item.kind, item.value) in self.meanings(key[:-1])
        one_of = place > 1 and self.is_link(place - 2, "of")
        return key.endswith("s") and not one_of and singular and not item.value.endswith("s")

    def _with_nouns(self, tokens: list[Token]) -> Iterator[Token]:
        """A term may stand beside the word for its kind: `light cover`, `alcance largo`."""
        for first in tokens:
            yield first
            for second in self.tokens[first.end]:
                if first.kind == "noun" and second.kind == first.value and second.links & {"-", "of"}:
                    yield Token(second.kind, second.value, second.end)
                elif second.kind == "noun" and first.kind == second.value and "-" in second.links:
                    yield first._replace(end=second.end)

    def _flags(self, place: int) -> Iterator[Token]:
        """An option's name without its dashes, alone or with a number."""
        for flag in self.of(place, "flag"):
            # Anywhere but at the end, `roll` is a verb or a noun.
            if flag.value != "roll" or flag.end == len(self.words):
                yield Token(f"flag_{flag.value}", "", flag.end, cost=flag.value == "roll")
            if _SHAPES["number"].fullmatch(number := "".join(self.lower[flag.end : flag.end + 1])):
                yield Token(f"set_{flag.value}", number, flag.end + 1)

    def _quantities(self, place: int) -> Iterator[Token]:
        word, after = self.lower[place], place + 1
        if _FACES.fullmatch(word):
            joined = [after, *(token.end for token in self.of(after, "and"))]
            more = [t for at in joined for t in self.tokens[at] if t.kind == "faces" and "-" in t.links][:1]
            faces = ",".join([word.replace("/", ","), *(token.value for token in more)])
            yield Token("faces", faces, more[0].end if more else after)
            yield Token("face", word, after)
            yield from (Token("set_total", word, total.end) for total in self.of(after, "total_word"))
        # A small number in words is a count, and a larger one may be a face.
        for number in (token for token in self.of(place, "number") if 12 < int(token.value) < 100):
            yield from (number._replace(kind=kind) for kind in ("face", "faces"))
        for total in self.of(place, "total_word"):
            yield from (
                Token("set_total", t.value, t.end) for t in self.tokens[total.end] if t.kind == "face"
            )
        if found := re.fullmatch(r"[x×]([0-9]{1,7})|([0-9]{1,7})[x×]", word):
            yield Token("times", found[1] or found[2], after)
        for sign in self.of(place, "sign"):
            for number in (token for token in self.tokens[sign.end] if token.kind == "number"):
                yield Token("plus" if sign.value == "+" else "minus", sign.value + number.value, number.end)
        counts = [(token.value, token.end) for token in self.of(place, "number")]
        if not re.match(r"d?[0-9]", "".join(self.lower[after : after + 1])):
            ones = self.of(place, "one")
            # `wait a second` asks for no time to pass.
            counts += [("1", token.end) for token in ones if not self.of(token.end, "moment")]
            yield from (Token("number", "1", token.end) for token in ones)
        if re.fullmatch(rf"[+-]?(?:[0-9][0-9.,]{{0,20}}|{_DICE})(?:k|[kmb]?cr)?", word):
            counts.append((word, after))
            if word.startswith("-") and word[-1].isalpha():
                yield Token("less_money", word[1:], after)
        for count, end in counts:
            for unit in (
                token for token in self.tokens[end] if token.kind == "unit" and token.links & {"-", "of"}
            ):
                sum_ = count.lstrip("+-") + (unit.value if unit.value != "cr" or count[-1].isdigit() else "")
                yield Token(_SUMS.get(count[0], "money"), sum_, unit.end)
        spans = [(f"{count} {self.lower[end]}", end + 1) for count, end in counts if end < len(self.words)]
        for text, end in [*spans, (word, after)] if counts or word.lstrip("+")[:1].isdigit() else ():
            try:
                kind = "rounds" if parse_duration(text.lstrip("+"))[1] == "r" else "duration"
                yield Token("more_time" if text[0] == "+" else kind, text.lstrip("+"), end)
            except Refused:
                continue

    def _name(self, place: int) -> Token | None:
        """The longest name that begins here. An article or a number in a name is not enough for it."""
        if place in self.respelt and self.of(place, "name"):
            return self._resolved(self.lower[place], place + 1)
        for token in reversed(self.of(place, "name")):
            weak = self.of(place, *SMALL) or self.lower[place].isdigit()
            if token.end > place + 1 or not weak or self.of(place, "whole_name"):
                return self._resolved(" ".join(self.words[place : token.end]), token.end)
        parts = self.words[place].split(",")
        if len(parts) > 1 and all(Meaning("name") in self.meanings(key_of(part)) for part in parts):
            return self._resolved(self.words[place], place + 1)
        if len(short := self.of(place, "short_name")) == 1:
            return Token("name", short[0].value, short[0].end)
        # As in a short line, a word that means nothing else may be the start of a name.
        if not self.spelt[place] and len(self.words[place]) > 2 and self.words[place].isalpha():
            begun = any(key.startswith(self.lower[place]) for key in self.own)
            return self._resolved(self.words[place], place + 1) if begun else None
        return None

    def _resolved(self, text: str, end: int) -> Token | None:
        try:
            names.resolve_group(self.world, text)
        except Refused as refusal:
            if refusal.key == "error.ambiguous_name":
                self.unclear_name = refusal
            return None
        return Token("name", text, end)

    def _names(self, place: int) -> Iterator[Token]:
        for end in range(place + 1, min(place + LONGEST, len(self.words)) + 1):
            owner = re.fullmatch(r"(.+)['’]s?", " ".join(self.words[place:end]))
            known = owner and Meaning("name") in self.meanings(key_of(owner[1]))
            if owner and known and (name := self._resolved(owner[1], end)):
                yield name._replace(links=frozenset(("of", "own")))
                # `Ana's in the airlock`.
                yield name._replace(kind="name_is")
                return
        # `anas rifle`, typed without its apostrophe.
        bare = self.words[place].removesuffix("s")
        is_owner = not self.spelt[place] and Meaning("whole_name") in self.meanings(key_of(bare))
        if is_owner and (name := self._resolved(bare, place + 1)):
            yield name._replace(links=frozenset(("of", "own")))
        for everyone in self.of(place, "everyone"):
            yield Token("name", "all", everyone.end)
            for but in self.of(everyone.end, "except"):
                for name in self.names_at(but.end):
                    left_out = names.resolve_group(self.world, name.value)
                    crew = [
                        s for s in self.world.crew() if s["status"] == "active" and s["id"] not in left_out
                    ]
                    if group := ",".join(names.handle(self.world, s["id"], s["name"]) for s in crew):
                        yield Token("name", group, name.end)
        for word in self.of(place, "ship_word"):
            if ship := the_ship(self.world):
                yield from (Token(kind, ship, word.end) for kind in ("name", "ship"))
        if name := self._name(place):
            yield name
            if names.resolve_group(self.world, name.value)[0] in [ship["id"] for ship in self.world.ships()]:
                yield name._replace(kind="ship")
            joined = [token.end for token in self.of(name.end, "and", "sign") if token.value != "-"]
            for at in joined or ([name.end] if self.typed[name.end - 1].endswith(",") else []):
                yield from (Token("name", f"{name.value},{o.value}", o.end) for o in self.names_at(at))

    def names_at(self, place: int) -> list[Token]:
        return [
            t for t in self.tokens[place] if t.kind == "name" and t.value != "all" and t.links & {"-", "to"}
        ]

    def _free_text(self, place: int) -> Iterator[Token]:
        """`text` is the rest of the line, and `title` any few words."""
        last = len(self.words)
        # A colon says that free text follows, so no other reading of those words is better.
        announced = place and self.typed[place - 1].endswith(":")
        if announced or not (self.of(place, *DOUBTS) and self.words[place].islower()):
            yield Token(
                "text", " ".join(self.typed[place:]), last, cost=1 if announced else 2 * (last - place)
            )
        if self._begins_stat_line(place):
            in_words = ":" not in " ".join(self.typed[place : place + 2])
            for end in range(max(place + 1, last - 4), last + 1):
                # In words, a last number is the creature's: `2 wounds of 15`.
                if not (in_words and any(word.isdigit() for word in self.lower[end:])):
                    yield Token("stat_line", " ".join(self.typed[place:end]), end, cost=end - place)
        for end in range(place + 1, min(place + 8, last) + 1):
            if self.doubtful[end - 1] or self._begins_stat_line(end - 1):
                break
            if end > place + 1 or not (self.of(place, *SMALL) and self.words[place].islower()):
                yield Token("title", " ".join(self.words[place:end]), end, cost=2 * (end - place))
            # What follows a colon is the name itself: `new bug: Burrower`.
            if self.typed[end - 1].endswith(":"):
                break

    def _begins_stat_line(self, place: int) -> bool:
        return bool(_STAT_LINE.match(" ".join(self.typed[place : place + 3])))

    def _things(self, place: int) -> Iterator[Token]:
        """A `thing` is a few words that only name something. It is a `place` if it looks like one.

        After `the` it is also a `spot`, which only a verb of going makes a place. It is an `object` if its
        main word is something that people carry. A `stock` is what a counter usually keeps, such as air.
        """
        if self.of(place, "supply"):
            yield Token("stock", self.words[place], place + 1, cost=2)
        manner = catalogue(self.lang, "vocabulary")["manner"]
        is_place = place > 0 and self.words[place][:1].isupper()
        for at in range(place, min(place + 4, len(self.words))):
            word, small = self.lower[at], self.of(at, *SMALL)
            quality = self.of(at, "quality")
            # The A of `Deck A` is no article.
            letter = at > place and len(word) == 1 and self.words[at].isupper()
            joins = ("of", "the") if at > place and self.is_link(at - 1, "of") else ("of",)
            if small and at > place and not letter and any(t.value in joins for t in small):
                continue
            stops = (
                self.doubtful[at] or (small and not quality) or self.of(at, "and", "whole_name", *_NO_THING)
            )
            if (stops and not letter) or re.search(manner, word) or not self.lower[place][:1].isalpha():
                return
            if self._ends_thing(place, at):
                return
            is_place = is_place or bool(self.of(at, "place_word"))
            head = at if catalogue(self.lang, "vocabulary")["main_word"] == "last" else place
            is_object = bool(self.of(head, "item_word"))
            # Fuel is a number of the ship's, but a fuel cell is a thing.
            if at == place and self.of(at, "fuel", "treatment", "quality"):
                continue
            # A filler that could be part of the name is never dropped from it: `piezas de repuesto`.
            if self.of(at + 1, "quality"):
                continue
            for kind in ("thing", *["place"] * is_place, *["object"] * is_object):
                yield Token(kind, " ".join(self.words[place : at + 1]), at + 1, cost=2 * (at + 1 - place))
            if self.typed[at].endswith((",", ";", ".")):
                return

    def _ends_thing(self, place: int, at: int) -> bool:
        """`500 credits of bonus` are no things, and in `2 grenades from the armory` the place is not one."""
        counted = at > 0 and self.lower[place - 1][-1:].isdigit()
        is_sum = counted and self.of(at, "unit") and not self.of(at + 1, "item_word")
        is_source = at > place + 2 and self.of(at, "place_word") and self.of(place, "item_word")
        return bool(
            is_sum
            or is_source
            or any(_SHAPES[kind].fullmatch(self.lower[at]) for kind in ("money", "grouped"))
        )

    def _after_small_words(self, place: int) -> Iterator[Token]:
        """What follows an article, a filler or a preposition begins at it too."""
        for aside in self.of(place, "aside"):
            after = (token for token in self.tokens[aside.end] if token.kind not in ("text", "title"))
            # An aside costs a little, so that a word which can mean something does.
            yield from (token._replace(cost=token.cost + 1) for token in after)
        small = self.of(place, *SMALL)
        for end in {token.end for token in small}:
            here = [token for token in small if token.end == end]
            links = frozenset(token.value for token in here if token.kind == "link")
            kinds = {token.kind for token in here}
            definite = any(token.kind == "article" and token.value == "the" for token in here)
            # `its` is spelt as `it's` is.
            is_article = "article" in kinds and (not links or (definite and "result" in links))
            describes = any(token.end == end for token in self.of(place, "quality"))
            for token in (t for t in self.tokens[end] if not (describes and t.kind in _OWN_NAMES)):
                # `to Ana's inventory` is said of Ana.
                if links & {"to", "in"} and "own" in token.links:
                    yield token
                if links and "-" in token.links and not (definite and token.kind == "item"):
                    yield token._replace(links=links)
                if token.kind in ("text", "stat_line") or (token.kind == "title" and not links):
                    continue
                # `checks the body` is no Body Save, but `makes the body save` is.
                if definite and token.kind == "stat" and not self.of(token.end, "test"):
                    continue
                if definite and token.kind == "item":
                    yield token._replace(kind="the_item", links=links or token.links)
                    continue
                if definite and token.kind == "object":
                    yield token._replace(kind="the_object", links=links or token.links)
                    continue
                if definite and token.kind == "thing":
                    yield token._replace(kind="spot", links=links or token.links)
                # `d20 = 17`.
                if "result" in links and token.kind == "faces" and token.links & {"result", "with"}:
                    yield token._replace(links=links)
                if "filler" in kinds or (is_article and token.links & {"-", "own"}):
                    yield token
