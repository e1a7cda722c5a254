"""The search index: for each block of 100 entries, the distinct words in its stored rows.

It only says where to look. It covers secret rows too, so a caller reads each candidate through its own
`History` and decides from that alone. Any block may be missing, as in a campaign that an earlier release
wrote: a search then works it out, and stores it if it can.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ledger.errors import StorageTrouble
from ledger.store.base import Store
from ledger.store.chain import Row
from ledger.words import comparable

BLOCK = 100
# Puts ASCII in lower case, and turns its punctuation and control characters into spaces.
_FOLD = bytes(b if b > 127 or b == ord("_") or chr(b).isalnum() else ord(" ") for b in range(256)).lower()

# Pieces of text, any one of which makes an entry a candidate. Spaces around one ask for a whole word.
Needles = Sequence[str]


def words_in(rows: Iterable[Row]) -> str:
    """The rows' words, without case or accents, sorted, and with a space on each side of every one."""
    ids, _, topics, states = zip(*rows, strict=True)
    text = b" ".join((*states, " ".join({*ids, *topics}).encode(errors="replace")))
    words = set(text.translate(_FOLD).split())
    for word in [word for word in words if not word.isascii()]:
        words.remove(word)
        words.update(comparable(word.decode(errors="replace")).encode().translate(_FOLD).split())
    return f" {b' '.join(sorted(word for word in words if not word.isdigit())).decode()} "


def needle_for(stored: str) -> str:
    """The needle for an id or a name that rows hold exactly as given."""
    words = words_in([("", 0, "", stored.encode(errors="replace"))]).split()
    return f" {max(words, key=len)} " if words else ""


def _words_of_block(store: Store, end: int) -> str:
    return words_in(row for sealed in store.sealed(end - BLOCK + 1, end) for row in sealed.rows)


def index_block(store: Store, end: int) -> None:
    """Called by the writer at a block's last entry. An entry is never lost for the sake of its index."""
    with suppress(StorageTrouble), store.writing():
        store.add_words({end: _words_of_block(store, end)})


class IndexCheck:
    """Compares the stored blocks with the entries, which `verify` passes in order."""

    def __init__(self, store: Store) -> None:
        self._rows: list[Row] = []
        try:
            self._stored, self._matches = store.words(), True
        except StorageTrouble as trouble:
            # The chain is still worth checking.
            if trouble.key not in ("error.damaged_file", "error.bad_cache"):
                raise
            self._stored, self._matches = {}, False

    def follow(self, number: int, rows: Sequence[Row]) -> None:
        self._rows += rows
        if number % BLOCK == 0:
            if number in self._stored:
                self._matches &= self._stored.pop(number) == words_in(self._rows)
            self._rows = []

    def is_sound(self) -> bool:
        return self._matches and not self._stored


class SearchIndex:
    """Finds candidates among the entries up to `last`."""

    def __init__(self, store: Store, last: int) -> None:
        self._store = store
        self._last = last
        self._entry_words: dict[int, dict[int, str]] = {}

    @cached_property
    def _blocks(self) -> dict[int, str]:
        """By each block's last entry. The unfinished block at the end is not among them."""
        store = self._store
        with store.reading():
            stored = store.words()
            ends = range(BLOCK, self._last + 1, BLOCK)
            if missing := {end: _words_of_block(store, end) for end in ends if end not in stored}:
                store.write_afterwards(lambda: store.add_words(missing))
        return stored | missing

    def _words_by_entry(self, end: int) -> dict[int, str]:
        if end not in self._entry_words:
            if len(self._entry_words) > 50:
                self._entry_words.clear()
            entries = self._store.sealed(end - BLOCK + 1, min(end, self._last))
            self._entry_words[end] = {sealed.number: words_in(sealed.rows) for sealed in entries}
        return self._entry_words[end]

    def rarest(self, choices: Sequence[Needles]) -> Needles:
        """Of several sets of needles that a wanted entry must each match, the one in the fewest blocks."""
        blocks = self._blocks.values()
        return min(choices, key=lambda needles: sum(_has_any(words, needles) for words in blocks))

    def candidates(self, needles: Needles, first: int, last: int, backwards: bool) -> Iterator[list[int]]:
        """A block at a time, the entries that hold a needle, with their corrections and what they correct."""
        # A correction quotes the entry that it names, and an amended entry's new words are in the correction.
        named: dict[int, list[int]] = {}
        naming: dict[int, list[int]] = {}
        for fix, target in self._store.index_rows("fixes", 1, self._last):
            if target.isdecimal() and 0 < int(target) < fix:
                named.setdefault(fix, []).append(int(target))
                naming.setdefault(int(target), []).append(fix)
        linked: dict[int, set[int]] = {}
        for number in (*named, *naming):
            linked.setdefault(_end_of(number), set()).add(number)
        found: dict[int, set[int]] = {}

        def in_block(end: int) -> set[int]:
            if end not in found:
                possible = end not in self._blocks or _has_any(self._blocks[end], needles)
                entries = self._words_by_entry(end) if possible else {}
                found[end] = {number for number, words in entries.items() if _has_any(words, needles)}
            return found[end]

        def is_linked_to_one(number: int) -> bool:
            related = [*naming.get(number, ()), *named.get(number, ())]
            # An undo of a correction also quotes what that correction named.
            related += [inner for target in named.get(number, ()) for inner in named.get(target, ())]
            return any(other in in_block(_end_of(other)) for other in related)

        ends = range(_end_of(first), _end_of(last) + 1, BLOCK)
        for end in reversed(ends) if backwards else ends:
            numbers = in_block(end).union(filter(is_linked_to_one, linked.get(end, ())))
            if wanted := sorted(number for number in numbers if first <= number <= last):
                yield wanted


def _end_of(number: int) -> int:
    return number + -number % BLOCK


def _has_any(words: str, needles: Needles) -> bool:
    return any(needle in words for needle in needles)
