"""What the words at each place in a line spell, before any of them is put together with another."""

from collections.abc import Iterator, Mapping, Sequence

from cli.language.matcher.matching import Token
from cli.language.matcher.vocabulary import Meaning, Vocabulary, key_of, meanings_anywhere, meanings_in
from ledger.engine.world import World
from ledger.words import comparable

LONGEST = 6
SMALL = ("link", "article", "filler")
COUNTABLE = ("item", "held_item", "item_word")
# A line with one of these says that something did not happen, or may not.
DOUBTS = ("negation", "condition_word", "time_word")


class Spelling:
    """`respelt` gives, by place, the words to read instead of mistyped ones."""

    def __init__(
        self, world: World, own: Vocabulary, typed: Sequence[str], lang: str, respelt: Mapping[int, str]
    ) -> None:
        self.world, self.own, self.lang, self.typed, self.respelt = world, own, lang, typed, respelt
        self.words = [word.strip("¿¡()").rstrip(".,;:!?)") or word for word in typed]
        self.lower = [
            respelt.get(place) or comparable(word).replace("−", "-").replace("–", "-")
            for place, word in enumerate(self.words)
        ]
        self.spelt = [[*self._look_up(place)] for place in range(len(typed))] + [[]]
        for place in range(len(typed)):
            # The `unit` of Unit-7 is a name, and cannot be passed over.
            counted = place and (self.lower[place - 1].isdigit() or self.of(place - 1, "one"))
            if self.of(place, "name") and self.of(place, "quality") and not counted:
                self.spelt[place] = [token for token in self.spelt[place] if token.kind != "filler"]
            if self._begins_proper_name(place):
                self.spelt[place] = [token for token in self.spelt[place] if token.kind != "article"]
            self.spelt[place] += [*self._asides(place), *self._hundreds(place)]
        self.asks = (
            any(word.startswith("¿") or word.endswith("?") for word in typed) or self._begins_question()
        )
        self.doubtful = [self._doubts(place) for place in range(len(typed))]

    def _look_up(self, place: int) -> Iterator[Token]:
        key = ""
        for end in range(place + 1, min(place + LONGEST, len(self.words)) + 1):
            word = self.lower[end - 1]
            # A sign or a mark is never part of a longer spelling.
            if not word[:1].isalnum():
                found = self.meanings(word) if end == place + 1 else []
                yield from (Token(*meaning, end) for meaning in found)
                return
            key += key_of(word)
            yield from (Token(*meaning, end) for meaning in self.meanings(key))
            # Spanish puts the plural on the first word, as in `kits de parches`.
            first = key_of(self.lower[place])
            for ending in ("s", "es"):
                for singular in {key.removesuffix(ending), first.removesuffix(ending) + key[len(first) :]} - {
                    key
                }:
                    found = self.meanings(singular)
                    yield from (Token(*meaning, end) for meaning in found if meaning.kind in COUNTABLE)

    def _begins_question(self) -> bool:
        """`how much` and `did Ana` ask, even without a question mark."""
        subjects = (token.end + bool(self.of(token.end, "article")) for token in self.of(0, "auxiliary"))
        begins = self.of(0, "question") or any(self.of(at, "name") for at in subjects)
        return bool(begins) and not any(word.endswith(",") for word in self.typed)

    def _hundreds(self, place: int) -> Iterator[Token]:
        """`two hundred and fifty`."""
        for first in (token for token in self.of(place, "number") if int(token.value) >= 100):
            for rest in self.of(first.end + bool(self.of(first.end, "and")), "number"):
                if int(rest.value) < 100:
                    yield rest._replace(value=str(int(first.value) + int(rest.value)))

    def _begins_proper_name(self, place: int) -> bool:
        """The article of `a La Habana` is part of it. That of `a La Cosa` is not, if Cosa is somebody."""
        pair = self.words[place : place + 2]
        return place > 0 and len(pair) == 2 and all(map(str.istitle, pair)) and not self.spelt[place + 1]

    def _asides(self, place: int) -> list[Token]:
        """Words that are fillers only in their place: `I need` at the start, and `must` before a verb."""
        begun = all(self.of(at, "filler", "opening") or self._inside(at) for at in range(place))
        ends = [token.end for token in self.of(place, "opening") if begun and token.end < len(self.words)]
        # `vuelve a tirar` is one more roll, but `vuelve a 2 de estrés` is not 2 more.
        ends += [
            token.end for token in self.of(place, "modal") if "".join(self.lower[token.end :])[:1].isalpha()
        ]
        return [Token("aside", "", end) for end in ends]

    def _inside(self, place: int) -> bool:
        return any(token.end > place for at in range(place) for token in self.of(at, "filler", "opening"))

    def meanings(self, key: str) -> list[Meaning]:
        return [*meanings_in(self.lang, key), *self.own.get(key, ())]

    def of(self, place: int, *kinds: str) -> list[Token]:
        return [token for token in self.spelt[place] if token.kind in kinds]

    def is_link(self, place: int, *links: str) -> bool:
        """Whether the word here is a preposition with one of these meanings."""
        return any(token.value in links for token in self.of(place, "link"))

    def places_after(self, *kinds: str) -> list[int]:
        return [token.end for place in range(len(self.words)) for token in self.of(place, *kinds)]

    def _doubts(self, place: int) -> bool:
        """Free text stops at a doubt in either language, since the other would take it for a name."""
        word = self.words[place]
        kinds = (meaning.kind for meaning in meanings_anywhere(word))
        return bool(self.of(place, *DOUBTS)) or (word.islower() and any(kind in DOUBTS for kind in kinds))
