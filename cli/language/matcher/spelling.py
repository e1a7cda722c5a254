"""What the words at each place in a line spell, before any of them is put together with another."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cli.language.matcher.matching import Token
from cli.language.matcher.vocabulary import Meaning, Vocabulary, key_of, meanings_begun, meanings_in
from ledger.engine.world import World
from ledger.words import catalogue, comparable

# A longer line is story, unless it ends in free text. This also bounds the work.
_MOST_WORDS = 40
_LONGEST = 6
SMALL = ("link", "article", "filler")
COUNTABLE = ("item", "held_item", "item_word")
# By place, the words to read instead of mistyped ones.
Slips = Mapping[int, str]


class Spelling:
    def __init__(self, world: World, own: Vocabulary, typed: Sequence[str], lang: str, slips: Slips) -> None:
        if len(typed) > _MOST_WORDS:
            typed = [*typed[: _MOST_WORDS - 1], " ".join(typed[_MOST_WORDS - 1 :])]
        self.world, self.own, self.lang, self.typed, self.respelt = world, own, lang, typed, slips
        self.words = [word.strip("¿¡()@").rstrip(".,;:!?)") or word for word in typed]
        self.mended = [slips.get(place, word) for place, word in enumerate(typed)]
        plain = (comparable(word).replace("−", "-").replace("–", "-") for word in self.words)
        self.lower = [slips.get(place, word) for place, word in enumerate(plain)]
        self.places = range(len(typed))
        self.spelt = [[*self._look_up(place)] for place in self.places] + [[]]
        for place in self.places:
            self.spelt[place] += [*self._by_position(place)]
        # `how much` and `did Ana` ask, even without a question mark.
        subjects = (token.end + bool(self.of(token.end, "article")) for token in self.of(0, "auxiliary"))
        begins = self.of(0, "question") or any(self.of(at, "name", "name_start") for at in subjects)
        marked = any(word.startswith("¿") or word.endswith("?") for word in typed)
        self.asks = marked or (bool(begins) and not any(word.endswith(",") for word in typed))

    def _look_up(self, place: int) -> Iterator[Token]:
        key, first = "", key_of(self.lower[place])
        for end in range(place + 1, min(place + _LONGEST, len(self.words)) + 1):
            word = self.lower[end - 1]
            # A sign or a mark is never part of a longer spelling.
            if not word[:1].isalnum():
                yield from (Token(*meaning, end) for meaning in self.meanings(word) if not key)
                return
            key += key_of(word)
            yield from (Token(*meaning, end) for meaning in self.meanings(key))
            # Spanish puts the plural on the first word, as in `kits de parches`.
            for ending in ("s", "es") if first.endswith("s") or key.endswith("s") else ():
                for form in (key.removesuffix(ending), first.removesuffix(ending) + key[len(first) :]):
                    yield from (Token(*each, end) for each in self.meanings(form) if each.kind in COUNTABLE)

    def _by_position(self, place: int) -> Iterator[Token]:
        """What a word means only because of the words around it."""
        if self.lower[place].isdigit():
            yield Token("digits", "", place + 1)
        # As in a short line, a word that means nothing else may be the start of a name.
        elif not self.spelt[place] and len(self.lower[place]) > 2 and self.words[place].isalpha():
            begun = meanings_begun(self.lang, self.own, self.lower[place])
            yield from (Token("name_start", "", place + 1) for each in begun if each.kind == "name")
        # A number after a place or beside an unknown word may be only story: `corridor 9`, `12 bodies`.
        beside = (at for at in (place - 1, place + 1) if at in self.places)
        strange = (at for at in beside if at in self.respelt or not self.spelt[at])
        is_story = self.of(place - 1, "place_word") or any(self.lower[at].isalpha() for at in strange)
        if is_story and (self.lower[place].isdigit() or self.of(place, "number")):
            yield Token("story_number", "", place + 1)
        # `two hundred and fifty`.
        for first in (token for token in self.of(place, "number") if int(token.value) >= 100):
            for rest in self.of(first.end + bool(self.of(first.end, "and")), "number"):
                if len(rest.value) < len(first.value):
                    yield rest._replace(value=str(int(first.value) + int(rest.value)))
        # `I need` is idle only at the start, and `vuelve a` only before a verb.
        idle = {0}
        for at in range(place):
            idle |= {token.end for token in self.of(at, "filler", "aside") if at in idle}
        for token in self.of(place, "opening", "modal"):
            following = "".join(self.lower[token.end :])[:1]
            if following.isalpha() if token.kind == "modal" else following and place in idle:
                yield Token("aside", "", token.end)

    def meanings(self, key: str) -> list[Meaning]:
        return [*meanings_in(self.lang, key), *self.own.get(key, ())]

    def of(self, place: int, *kinds: str) -> list[Token]:
        return [token for token in self.spelt[place] if token.kind in kinds]

    def is_link(self, place: int, *links: str) -> bool:
        """Whether the word here is a preposition with one of these meanings."""
        return any(token.value in links for token in self.of(place, "link"))

    def places_after(self, *kinds: str) -> list[int]:
        return [token.end for tokens in self.spelt for token in tokens if token.kind in kinds]

    def begins_proper_name(self, place: int) -> bool:
        """The article of `a La Habana` is part of it. That of `a La Cosa` is not, if Cosa is somebody."""
        pair = self.words[place : place + 2]
        return place > 0 and len(pair) == 2 and all(map(str.istitle, pair)) and not self.spelt[place + 1]

    def looks(self, rule: str, word: str) -> bool:
        """Whether a word has the ending that one of the language's rules describes."""
        return bool(re.search(catalogue(self.lang, "vocabulary")[rule], word))
