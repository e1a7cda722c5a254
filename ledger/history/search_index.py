"""The search index: for each block of 100 entries, the distinct words in its stored rows.

It only says where to look. It covers secret rows too, so a caller reads each candidate through its own
`History` and decides from that alone. Any block may be missing, as in a campaign that an earlier release
wrote: a search then works it out, and stores it if it can.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from ledger.errors import StorageTrouble
from ledger.history.caches import BLOCK
from ledger.history.codec import encode
from ledger.history.schema import MALFORMED
from ledger.store.base import Store
from ledger.store.chain import SEALS, Row, Sealed
from ledger.words import comparable

# Puts ASCII in lower case, and turns its punctuation and control characters into spaces.
_FOLD = bytes(b if b > 127 or chr(b).isalnum() else ord(" ") for b in range(256)).lower()
# Separates the entries while a whole block goes through `_plain` at once. UTF-8 never contains this byte.
_END_OF_ENTRY = b"\xff"

# Pieces of text, any one of which makes an entry a candidate. A space stands for the edge of a word.
Needles = Sequence[str]


def _plain(text: bytes) -> bytes:
    # JSON writes a line break as \n, and that letter is no part of the next word.
    text = re.sub(rb"\\(?:u....|.)", b" ", text)
    # A name can also be changed with `set`. This way one rare word finds every change of name.
    return text.replace(b'"field":"name"', b"field name renamed").translate(_FOLD)


def _without_accents(text: bytes) -> bytes:
    if text.isascii():
        return text
    # Word by word, because folding is slow and most words need none.
    return b" ".join([word if word.isascii() else _folded(word) for word in text.split()])


@lru_cache(maxsize=4096)
def _folded(word: bytes) -> bytes:
    return re.sub(r"[\W_]", " ", comparable(word.decode(errors="replace"))).encode()


def words_in(rows: Iterable[Row]) -> str:
    """The rows' words, without case or accents, sorted, and with a space on each side of every one."""
    ids, _, topics, states = zip(*rows, strict=True)
    text = b" ".join((*states, " ".join({*ids, *topics}).encode(errors="replace")))
    words = set(_plain(text).split())
    for word in [word for word in words if not word.isascii()]:
        words.remove(word)
        words.update(_folded(word).split())
    return f" {b' '.join(sorted(word for word in words if not word.isdigit())).decode()} "


def needle_for(stored: str) -> str:
    """The needle for an id or a name that rows hold exactly as given."""
    words = words_in([("", 0, "", encode(stored))]).split()
    return f" {max(words, key=len)} " if words else ""


def block_at(store: Store, end: int) -> Iterator[Sealed]:
    return store.sealed(end - BLOCK + 1, end)


def _words_of_each(store: Store, first: int, last: int) -> dict[int, str]:
    """By entry. The seals are not checked here, because the caller reads again each entry that it uses."""
    rows = store.rows(store.seal_of(first - 1)[0] + 1, store.seal_of(last)[0])
    try:
        parts = [
            _END_OF_ENTRY if id == SEALS else state + f" {id} {topic}".encode(errors="replace")
            for id, _, topic, state in rows
        ]
        *entries, _ = _plain(b" ".join(parts)).split(_END_OF_ENTRY)
        texts = [f" {_without_accents(text).decode()} " for text in entries]
        return dict(zip(range(first, last + 1), texts, strict=True))
    except MALFORMED:
        # Checking the seals names the entry that is damaged.
        list(store.sealed(first, last))
        raise


def _words_of(block: Iterable[Sealed]) -> str:
    return words_in(row for sealed in block for row in sealed.rows)


def index_block(store: Store, end: int, block: Iterable[Sealed]) -> None:
    """Called by the writer at a block's last entry. An entry is never lost for the sake of its index."""
    with suppress(StorageTrouble), store.writing():
        store.add_words({end: _words_of(block)})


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
            if missing := {end: _words_of(block_at(store, end)) for end in ends if end not in stored}:
                store.write_afterwards(lambda: store.add_words(missing))
        return stored | missing

    def _words_by_entry(self, end: int) -> dict[int, str]:
        if end not in self._entry_words:
            if len(self._entry_words) > 50:
                self._entry_words.clear()
            self._entry_words[end] = _words_of_each(self._store, end - BLOCK + 1, min(end, self._last))
        return self._entry_words[end]

    def _may_hold(self, end: int, needles: Needles) -> bool:
        return end not in self._blocks or _has_any(self._blocks[end], needles)

    def _holds(self, number: int, needles: Needles) -> bool:
        end = _end_of(number)
        return self._may_hold(end, needles) and _has_any(self._words_by_entry(end)[number], needles)

    @cached_property
    def _related(self) -> dict[int, dict[int, list[int]]]:
        """By block, the entries that are corrections or were corrected, each with those that it is tied to.

        A correction quotes the entry that it names, and an amended entry's new words are in the correction.
        """
        named: dict[int, list[int]] = {}
        related: dict[int, dict[int, list[int]]] = {}
        for fix, name in self._store.index_rows("fixes", 1, self._last):
            if name.isdecimal() and 0 < (target := int(name)) < fix:
                named.setdefault(fix, []).append(target)
                # An undo of a correction also quotes what that correction named.
                quoted = [target, *named.get(target, ())]
                related.setdefault(_end_of(fix), {}).setdefault(fix, [fix]).extend(quoted)
                related.setdefault(_end_of(target), {}).setdefault(target, [target]).append(fix)
        return related

    def candidates(
        self, choices: Sequence[Needles], first: int, last: int, backwards: bool
    ) -> Iterator[list[int]]:
        """A block at a time, the entries that hold a needle of each choice, or whose corrections do."""
        # The rarest goes first, so that a common one seldom makes us read a block.
        choices = sorted(
            choices, key=lambda needles: sum(self._may_hold(end, needles) for end in self._blocks)
        )
        ends = range(_end_of(first), _end_of(last) + 1, BLOCK)
        for end in reversed(ends) if backwards else ends:
            tied = self._related.get(end, {})
            is_possible = all(self._may_hold(end, needles) for needles in choices)
            found = self._words_by_entry(end) if is_possible else {}
            for needles in choices:
                found = {n: words for needle in needles for n, words in found.items() if needle in words}
            corrected = (
                number
                for number, ties in tied.items()
                if all(any(self._holds(n, needles) for n in ties) for needles in choices)
            )
            if numbers := sorted(number for number in {*found, *corrected} if first <= number <= last):
                yield numbers


def _end_of(number: int) -> int:
    return number + -number % BLOCK


def _has_any(words: str, needles: Needles) -> bool:
    return any(needle in words for needle in needles)
