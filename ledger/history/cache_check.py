"""Working out the snapshots and the indexes again while the chain is read, to compare with those stored."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ledger.errors import StorageTrouble
from ledger.history import caches, search_index
from ledger.history.codec import entry_of
from ledger.history.log import Log
from ledger.history.schema import MALFORMED, check_entry
from ledger.store.base import IndexRow, Store
from ledger.store.chain import Row, Sealed

DAMAGE = ("error.damaged_file", "error.bad_cache")


class Totals(NamedTuple):
    """What a range accounts for. Anything else in the caches belongs to no entry."""

    index_rows: int
    snapshots: int
    last: int


def _unless_damage(trouble: StorageTrouble | TypeError) -> None:
    if isinstance(trouble, StorageTrouble) and trouble.key not in DAMAGE:
        raise trouble


def totals_match(store: Store, ranges: Sequence[Totals | None]) -> bool:
    """Whether every range was sound, and the caches hold nothing more than the ranges account for."""
    if len(sound := [totals for totals in ranges if totals]) < len(ranges):
        return False
    index_rows, snapshots, ends = zip(*sound, strict=True)
    try:
        counts = store.count_index_rows(), store.count_snapshots()
        blocks = set(range(caches.BLOCK, max(ends) + 1, caches.BLOCK))
        return counts == (sum(index_rows), sum(snapshots)) and store.words().keys() <= blocks
    except (StorageTrouble, TypeError) as trouble:
        _unless_damage(trouble)
        return False


class CacheCheck:
    """Follows the entries in order from `first`, which begins a block of the search index."""

    def __init__(self, store: Store, first: int = 1, last: int | None = None) -> None:
        self._store = store
        self._log = Log(store)
        self._world = self._log.world(first - 1) if first > 1 else self._log.blank_world()
        self._index_rows: set[IndexRow] = set()
        self._compared = first - 1
        self._index_count = self._snapshot_count = 0
        self._block: list[Row] = []
        self._words: dict[int, str] = {}
        self._sound = True
        with self._comparing():
            self._words = store.words((first, last) if last else None)

    @contextmanager
    def _comparing(self) -> Iterator[None]:
        """A cache that cannot be read is unsound, and the chain is still worth checking."""
        try:
            yield
        except (StorageTrouble, TypeError) as trouble:
            _unless_damage(trouble)
            self._sound = False

    def follow(self, sealed: Sealed) -> None:
        entry, number = entry_of(sealed), sealed.number
        self._log.apply(self._world, entry)
        self._block += sealed.rows
        try:
            self._index_rows |= caches.index_rows_of(entry)
            snapshots = caches.snapshots_of(self._world)
        except MALFORMED:
            check_entry(entry)
            raise
        for stream, state in snapshots.items():
            self._snapshot_count += 1
            with self._comparing():
                self._sound &= self._store.snapshots_of(stream, number, limit=1) == [(number, state)]
        if number % caches.BLOCK == 0:
            # Any block may be missing, because a search works it out again.
            if number in self._words:
                self._sound &= self._words[number] == search_index.words_in(self._block)
            self._block = []
            if len(self._index_rows) > 2_000:
                self._compare_index()

    def _compare_index(self) -> None:
        span = self._compared + 1, self._world.entry
        with self._comparing():
            stored = {(k, *row) for k in caches.INDEX_KINDS for row in self._store.index_rows(k, *span)}
            self._sound &= stored == self._index_rows
        self._index_count += len(self._index_rows)
        self._index_rows, self._compared = set(), self._world.entry

    def totals(self) -> Totals | None:
        """None if a cache differs from the entries that were followed."""
        self._compare_index()
        return Totals(self._index_count, self._snapshot_count, self._world.entry) if self._sound else None
