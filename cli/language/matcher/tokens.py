"""Everything that the words at each place in a line could mean."""

from collections.abc import Iterator, Sequence

from cli.language.matcher.free_text import remarks, texts, things
from cli.language.matcher.known_names import the_ship
from cli.language.matcher.matching import Token
from cli.language.matcher.quantities import quantities
from cli.language.matcher.spelling import COUNTABLE, SMALL, Slips, Spelling
from cli.language.matcher.vocabulary import Meaning, Vocabulary, key_of, meanings_anywhere
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World

# After `the`, an item is one that is already there, and any thing is a `spot` that someone may go to.
_DEFINITE = {"item": "the_item", "object": "the_object", "thing": "spot"}


class Sentence(Spelling):
    """A line, as read in one language."""

    def __init__(self, world: World, own: Vocabulary, typed: Sequence[str], lang: str, slips: Slips) -> None:
        super().__init__(world, own, typed, lang, slips)
        # Why a word that is somebody's name named nobody.
        self.unclear_name: Refused | None = None
        self.tokens: list[list[Token]] = [[] for _ in self.spelt]
        # Those that do not begin with a small word.
        self.content: list[list[Token]] = [[] for _ in self.spelt]
        # The places after which nothing more is said.
        self.ends = {len(self.words)}
        for place in reversed(self.places):
            self.content[place] = [*self._content(place)]
            content = self._with_nouns(self.content[place])
            self.tokens[place] = list(dict.fromkeys((*content, *self._after_small_words(place))))
            if any(token.end in self.ends for token in self.of(place, "filler")):
                self.ends.add(place)
        subjects = [token for token in self.tokens[0] if token.kind == "name" and "-" in token.links]
        # Where the name that begins the line ends, or 0.
        self.subject_end = end = max((token.end for token in subjects), default=0)
        self.spelt[0] += [token._replace(kind="subject") for token in subjects if token.end == end]
        # `The Crawler does 10 damage` and `bites for 10`, unlike `Crawler hit for 10`.
        active = self.of(end, "hit", "strike") and self.looks("active", self.lower[end])
        if self.of(end, "deal") or (active and not self.of(end, "wound_word", "damage", "ammo")):
            self.spelt[end].append(Token("attacks", "", end + 1))
        self.kinds = frozenset([t.kind for each in self.tokens for t in each] + ["question_mark"] * self.asks)

    def reworded(self, words: Sequence[str], slips: Slips | None = None) -> "Sentence":
        return Sentence(self.world, self.own, words, self.lang, slips or {})

    def values(self, *kinds: str) -> list[str]:
        """Those of the line's tokens of these kinds, in order."""
        return list(dict.fromkeys(t.value for tokens in self.tokens for t in tokens if t.kind in kinds))

    def unknown(self) -> list[int]:
        """The places of the words that mean nothing here."""
        spans = (range(at, token.end) for at in self.places for token in self.tokens[at] if not token.cost)
        known = {place for span in spans for place in span}
        return [place for place in self.places if place not in known and self.words[place][:1].isalpha()]

    def _content(self, place: int) -> Iterator[Token]:
        word, after = self.lower[place], place + 1
        # `grabs mags` is said of Mags, and `grabs 2 mags` of magazines. A capital makes `Tres` a name.
        counted = self.of(place - 1, "digits", "number")
        named = [*COUNTABLE * (not counted), *["number"] * (place > 0 and self.words[place].istitle())]
        others = ("name", "flag", *(named if self.of(place, "whole_name") else ()))
        yield from (token for token in self.spelt[place] if token.kind not in others)
        if (port := word.removesuffix("-class")) in ("a", "b", "c", "s", "x"):
            yield Token("port", port, after)
        # `no, era Ana` puts something right, and `no era Ana` only denies it.
        if not place and word == "no" and self.typed[0].endswith(","):
            yield Token("denial", "", after)
        # `her stimpaks` are several, but `rations` is the item's own name.
        for item in self.of(place, "held_item", "item") if self.of(place - 1, "article") else ():
            if self.lower[item.end - 1][-1:] == "s" != item.value[-1:] and not self.is_link(place - 2, "of"):
                yield item._replace(kind="plural")
        for affliction in self.of(place, "affliction"):
            yield Token("ailment", self.respelt.get(place, self.words[place]), affliction.end, cost=1)
        # `oxígeno` may mean the counter Oxygen.
        for supply in () if self.of(place, "counter") else self.of(place, "supply"):
            similar = (c for c in self.world.counters() if supply[:2] in meanings_anywhere(c["name"]))
            yield from (Token("similar_counter", counter["name"], supply.end) for counter in similar)
        for flag in self.of(place, "flag"):
            # Anywhere but at the end, `roll` is a verb or a noun.
            if flag.value != "roll" or flag.end == len(self.words):
                yield Token(f"flag_{flag.value}", "", flag.end, cost=flag.value == "roll")
            for number in self.of(flag.end, "digits"):
                yield Token(f"set_{flag.value}", self.lower[flag.end], number.end)
        yield from quantities(self, place, self.tokens)
        yield from self._names(place)
        for free in (texts, things, remarks):
            yield from free(self, place)

    def _with_nouns(self, tokens: list[Token]) -> Iterator[Token]:
        """A term may stand beside the word for its kind: `light cover`, `alcance largo`."""
        for first in tokens:
            yield first
            for second in self.tokens[first.end]:
                if first.kind == "noun" and second.kind == first.value and second.links & {"-", "of"}:
                    yield Token(second.kind, second.value, second.end)
                elif second.kind == "noun" and first.kind == second.value and "-" in second.links:
                    yield first._replace(end=second.end)

    def _name(self, place: int) -> Token | None:
        """The longest name that begins here. An article or a number in a name is not enough for it."""
        weak = self.of(place, *SMALL, "digits") and not self.of(place, "whole_name", "quality")
        ends = [t.end for t in self.of(place, "name", "name_start") if t.end > place + 1 or not weak]
        listed = all(Meaning("name") in self.meanings(key_of(part)) for part in self.words[place].split(","))
        if not ends and not ("," in self.words[place] and listed):
            return next((token._replace(kind="name") for token in self.of(place, "short_name")), None)
        end = max(ends, default=place + 1)
        text = " ".join(self.respelt.get(at, self.words[at]) for at in range(place, end))
        try:
            names.resolve_group(self.world, text)
        except Refused as refusal:
            self.unclear_name = refusal if refusal.key == "error.ambiguous_name" else self.unclear_name
            return None
        return Token("name", text, end)

    def _names(self, place: int) -> Iterator[Token]:
        world, owners = self.world, [] if self.of(place, "name") else self.of(place, "owner")
        yield from (Token("name", owner.value, owner.end, frozenset(("of", "own"))) for owner in owners)
        for everyone in self.of(place, "everyone"):
            yield Token("name", "all", everyone.end)
            for rest in (name for but in self.of(everyone.end, "except") for name in self.names_at(but.end)):
                left_out = names.resolve_group(world, rest.value)
                others = (id for id in names.active(world) if id not in left_out)
                if group := ",".join(names.handle(world, id, world.name_of(id) or id) for id in others):
                    yield Token("name", group, rest.end)
        for word in self.of(place, "ship_word"):
            if ship := the_ship(world):
                yield from (Token(kind, ship, word.end) for kind in ("name", "ship"))
        if not (name := self._name(place)):
            return
        yield name
        if names.resolve_group(world, name.value)[0] in [ship["id"] for ship in world.ships()]:
            yield name._replace(kind="ship")
        joined = [token.end for token in self.of(name.end, "and", "sign") if token.value != "-"]
        for at in joined or ([name.end] if self.typed[name.end - 1].endswith(",") else []):
            yield from (Token("name", f"{name.value},{t.value}", t.end) for t in self.names_at(at))
        # `los otros tres` and `tres ganan`, when someone is called Tres.
        if self.of(place, "number"):
            verb = next((self.lower[at] for at in self.places[name.end :] if not self.of(at, "filler")), "")
            listed = self.of(place - 1, "and") or self.typed[place - 1].endswith(",")
            if self.of(place - 1, "article", "more_word") or (self.looks("plural_verb", verb) and not listed):
                yield name._replace(kind="count_or_name")

    def names_at(self, place: int) -> list[Token]:
        named = (token for token in self.tokens[place] if token.kind == "name" and token.value != "all")
        return [token for token in named if token.links & {"-", "to"}]

    def _after_small_words(self, place: int) -> Iterator[Token]:
        """What follows an article, a filler or a preposition begins at it too."""
        for aside in self.of(place, "aside"):
            after = (token for token in self.tokens[aside.end] if token.kind not in ("text", "title"))
            # An aside costs a little, so that a word which can mean something does.
            yield from (token._replace(cost=token.cost + 1) for token in after)
        for end in {token.end for token in self.of(place, *SMALL) if not self.begins_proper_name(place)}:
            here = {(token.kind, token.value) for token in self.spelt[place] if token.end == end}
            links = frozenset(value for kind, value in here if kind == "link")
            definite = ("article", "the") in here
            # `its` is spelt as `it's` is.
            is_article = definite and "result" in links if links else definite or ("article", "a") in here
            for token in self.tokens[end]:
                if ("quality", "") in here and token.kind in ("thing", "place", "object", "name"):
                    continue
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
                if definite and token.kind in _DEFINITE:
                    yield token._replace(kind=_DEFINITE[token.kind], links=links or token.links)
                    if token.kind != "thing":
                        continue
                # `d20 = 17`.
                if "result" in links and token.kind == "faces" and token.links & {"result", "with"}:
                    yield token._replace(links=links)
                if ("filler", "") in here or (is_article and token.links & {"-", "own"}):
                    yield token
