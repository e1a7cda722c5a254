"""The log of one campaign: its entries, and the world after any of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING

import orjson

from ledger.engine.entry import Entry
from ledger.engine.kinds import AnyAggregate
from ledger.engine.world import Archive, Archived, World
from ledger.errors import Damaged, Refused, StorageTrouble
from ledger.history import caches
from ledger.history.batches import batches, in_batches
from ledger.history.caches import BLOCK, LoggedWorld
from ledger.history.codec import entry_of
from ledger.history.schema import MALFORMED, SCHEMA, check_entry, schema_of_decoded
from ledger.store.base import IndexRow, Store
from ledger.store.chain import Sealed

if TYPE_CHECKING:
    from ledger.history.repository import Aggregates

# What an entry adds to the caches: its number, its rows of the index, and any snapshots by stream.
Caches = tuple[int, set[IndexRow], dict[str, bytes]]


class Log:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._now: LoggedWorld | None = None
        self._head = ""

    # ---- entries

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        return in_batches(map(entry_of, in_batches(self.store.sealed(first, last))))

    def entry(self, number: int) -> Entry:
        return entry_of(next(self.store.sealed(number, number)))

    def check_number(self, number: int, last: int) -> int:
        if not 1 <= number <= last:
            raise Refused("no_entry", entry=number, last=last)
        return number

    # ---- worlds

    def blank_world(self) -> LoggedWorld:
        return LoggedWorld(self._aggregate)

    def world(self, number: int) -> LoggedWorld:
        """The world after an entry, as a new object that the caller may change."""
        world = self.blank_world()
        with self.store.reading():
            for schema in range(SCHEMA, 0, -1):
                if found := self.store.snapshots_of(caches.snapshot_stream(schema), number, limit=1):
                    [(taken, state)] = found
                    world = LoggedWorld(self._aggregate, partial(self._archive, taken))
                    world.schema = schema
                    with self._trusting_caches():
                        world.resume(taken, orjson.loads(state))
                    break
            self.advance(world, self.entries(world.entry + 1, number))
        return world

    def now(self) -> tuple[LoggedWorld, str]:
        """The shared world after the last entry, and the head. Later calls only catch up."""
        with self.store.reading():
            last = self.store.last()
            world, self._now = self._now, None
            if world and 0 <= last - world.entry < 100 and self.store.seal_of(world.entry)[1] == self._head:
                self.advance(world, self.entries(world.entry + 1, last))
            else:
                world = self.world(last)
            self._now, self._head = world, self.store.seal_of(last)[1]
            return world, self._head

    def advance(self, world: World, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.apply(world, entry)
            self.arrive(world, entry.number)

    def arrive(self, world: World, number: int) -> None:
        """Finish applying an entry. Archive what is gone at the same entries as a snapshot does."""
        world.entry = number
        if number % caches.SNAPSHOT_EVERY == 0:
            world.archive_gone()

    @staticmethod
    def apply(world: World, entry: Entry) -> None:
        if entry.public["schema"] > 1 and isinstance(world, LoggedWorld):
            world.schema = max(world.schema, entry.public["schema"])
        try:
            world.apply_entry(entry.number, entry.events)
        except MALFORMED:
            raise Damaged(entry.number, "unreadable") from None

    def _aggregate(self, stream: str, version: int) -> AnyAggregate:
        with self.store.reading(), self._trusting_caches():
            return self._aggregates.load(stream, version)

    @cached_property
    def _aggregates(self) -> Aggregates:
        # Imported late, because only a line that names something archived needs it.
        from ledger.history.repository import Aggregates

        return Aggregates(self.store)

    def _archive(self, last: int) -> Archive:
        archive: Archive = {}
        with self._trusting_caches():
            for _, state in reversed(self.store.snapshots_of("graves", last)):
                archive.update(
                    (stream, Archived(*archived)) for stream, archived in orjson.loads(state).items()
                )
        return archive

    @contextmanager
    def _trusting_caches(self) -> Iterator[None]:
        try:
            yield
        except MALFORMED:
            raise StorageTrouble("bad_cache", path=self.store.name) from None

    # ---- writing

    def append(self, sealed: Sealed, entry: Entry, world: LoggedWorld) -> None:
        """Store an entry that `world` has already applied."""
        self.store.append(sealed)
        world.schema = max(world.schema, entry.public["schema"])
        self.add_caches(entry.number, caches.index_rows_of(entry), caches.snapshots_of(world))
        if entry.number % BLOCK == 0:
            from ledger.history.search_index import block_at, index_block

            index_block(self.store, entry.number, block_at(self.store, entry.number))
        self._now, self._head = world, sealed.head

    def fill(self, entries: Iterable[Sealed], rows: bool = True) -> None:
        """Store a whole campaign's entries with their caches or, without `rows`, only the caches."""
        for made in caches_of(self.storing(entries, rows)):
            self.add_caches(*made)
        self._now = None

    def storing(
        self, entries: Iterable[Sealed], rows: bool = True, words: bool = True
    ) -> Iterator[list[Sealed]]:
        """Yield the entries a block at a time, and store each block once the caller has had it.

        Without `words`, the search index is left for the first search to make.
        """
        from ledger.history.search_index import index_block

        for block in batches(entries, BLOCK):
            yield block
            if rows and block:
                self.store.append(*block)
            if words and len(block) == BLOCK:
                index_block(self.store, block[-1].number, block)

    def add_caches(self, number: int, index_rows: set[IndexRow], snapshots: dict[str, bytes]) -> None:
        self.store.add_index_rows(index_rows)
        for stream, state in snapshots.items():
            self.store.add_snapshot(stream, number, state)


def caches_of(blocks: Iterable[list[Sealed]]) -> Iterator[Caches]:
    """Check a whole campaign's entries against the event schema, and work out its caches, without a store."""
    # Every aggregate that has been in a snapshot or archived, in case a later event names it.
    held: dict[str, AnyAggregate] = {}
    world = LoggedWorld(lambda stream, version: held[stream])
    for block in blocks:
        for entry in in_batches(map(_checked, in_batches(map(entry_of, block)))):
            Log.apply(world, entry)
            if entry.number % caches.SNAPSHOT_EVERY == 0:
                held.update(world.present)
            index_rows, snapshots = caches.index_rows_of(entry), caches.snapshots_of(world)
            if index_rows or snapshots:
                yield entry.number, index_rows, snapshots


def _checked(entry: Entry) -> Entry:
    check_entry(entry, schema_of_decoded)
    return entry
