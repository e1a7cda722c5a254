"""Finding entries by what their sentences say, without building every entry's sentences.

The index has only the words of the stored rows. Sentences also contain names, game terms and the catalogue's
wording, so each search word is first mapped to what a row must hold for its sentence to contain that word.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import groupby

from ledger.engine.entry import Entry
from ledger.engine.streams import THREAD, stream_named
from ledger.engine.world import World
from ledger.history.corrected import History
from ledger.history.search_index import Needles, SearchIndex, needle_for
from ledger.words import catalogue, comparable

# A sentence names a term of these kinds only if the entry holds its id.
_STORED_TERMS = ("condition", "gear", "weapon", "armor", "skill", "treatment")
_PAGE = 20
# Units, which sentences write beside numbers without the catalogue.
_UNITS = "min utc kcr mcr bcr"


@cache
def _wording(lang: str) -> tuple[str, dict[str, str]]:
    """All the text that any entry's sentences might have, and the names of the stored terms by id."""
    text = [_UNITS, *catalogue(lang, "tell").values()]
    terms: dict[str, str] = {}
    for key, spellings in catalogue(lang, "term").items():
        kind, _, id = key.partition(".")
        name = spellings.partition("|")[0]
        if kind in _STORED_TERMS or (kind == "row" and f"condition.{id}" in catalogue(lang, "term")):
            terms[id] = f"{terms.get(id, '')} {comparable(name)}"
        else:
            text.append(name)
    return _folded(re.sub(r"{\w+}", " ", " ".join(text))), terms


def _folded(text: str) -> str:
    return " ".join(map(comparable, set(text.split())))


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", comparable(text))


def _runs(numbers: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each stretch of consecutive numbers."""
    for _, run in groupby(enumerate(numbers), lambda placed: placed[1] - placed[0]):
        stretch = [number for _, number in run]
        yield stretch[0], stretch[-1]


class Search:
    """Finds candidate entries for one reader. The caller decides which of them really match."""

    def __init__(self, history: History, world: World) -> None:
        self._history = history
        self._world = world
        self._index = SearchIndex(history.log.store, history.last)

    @cached_property
    def _names(self) -> Mapping[str, str]:
        """Every name that a sentence may use for an aggregate, by id."""
        world = self._world
        called = [(stream, archived.name) for stream, archived in world.archive.items()]
        called += [(stream, str(aggregate.value("name"))) for stream, aggregate in world.present.items()]
        names: dict[str, str] = {}
        for stream, name in (*called, *world.campaign.state.get("labels", {}).items()):
            id = stream_named(stream).id
            if id.startswith(THREAD) and self._history.status_of(stream_named(id).number).amended_by:
                name = self._history.name_in(world, id) or ""
            names[id] = f"{names.get(id, '')} {comparable(name)}"
        return names

    def needles_for(self, word: str, lang: str) -> Needles:
        """What an entry must hold if a word is in its own text, or in a name or a term that it uses."""
        ids = [id for id, name in self._names.items() if word in name]
        if terms := [id for id, name in _wording(lang)[1].items() if word in name]:
            # A reminder of a skill's prerequisites names skills that the entry does not.
            ids += [*terms, "prerequisite"]
        return [word, *dict.fromkeys(map(needle_for, ids))]

    def choices_for(self, words: str, lang: str) -> list[Needles]:
        """Needles for each search word, except words that could come from the catalogue's own wording."""
        return [
            self.needles_for(word, lang)
            for word in words_of(words)
            if any(letters not in _wording(lang)[0] for letters in re.findall(r"[^\W\d]{3,}", word))
        ]

    def entries(
        self, choices: Sequence[Needles], first: int = 1, last: int | None = None, backwards: bool = False
    ) -> Iterator[Entry]:
        """Uncorrected entries, including all that match every choice. With no choices, every entry."""
        last = self._history.last if last is None else last
        if not (choices or backwards):
            yield from self._history.entries(first, last)
            return
        blocks: Iterable[Sequence[int]]
        if not choices:
            blocks = (range(max(first, end - _PAGE + 1), end + 1) for end in range(last, first - 1, -_PAGE))
        else:
            blocks = self._index.candidates(choices, first, last, backwards)
        for numbers in blocks:
            entries = [entry for run in _runs(numbers) for entry in self._history.entries(*run)]
            yield from reversed(entries) if backwards else entries
