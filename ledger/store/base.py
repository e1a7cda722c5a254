"""What the ledger needs from a database, on top of the recorders of `eventsourcing`."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain as chained
from typing import Any

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    InfrastructureFactory,
    StoredEvent,
)

from ledger.errors import Damaged, LedgerError, StorageTrouble
from ledger.store import chain
from ledger.store.chain import SEALS, Row, Sealed

# A row of the index: a kind, an entry's number, and the name that the entry can be found by.
IndexRow = tuple[str, int, str]
# What a query gives. A damaged table may hold any type in any column.
Fetched = list[tuple[Any, ...]]

# The store makes its tables inside its own transaction, and takes a snapshot of the whole world at once.
LIBRARY_SETTINGS = {"CREATE_TABLE": "no", "IS_SNAPSHOTTING_ENABLED": "no"}

FIRST_POSITION, LAST_POSITION = -(2**63), 2**63 - 1
_COLUMNS = "originator_id, originator_version, topic, state"
_PAGE = 2_000


def is_damage(error: BaseException) -> bool:
    """Whether the database itself is broken, as opposed to busy, full or away."""
    return isinstance(error, StorageTrouble) and error.key == "error.damaged_file"


class Store(ABC):
    """One campaign's rows, with two caches beside them: snapshots and the index."""

    # The campaign's location, for messages. It holds no password.
    name: str
    # False for a players' copy, whose hidden rows are absent.
    whole = True
    # If the store cannot be written, the key of the error that says why.
    read_only: str | None = None

    factory: InfrastructureFactory[Any]
    recorder: ApplicationRecorder
    # Appends to the same table as `recorder`.
    _appender: AggregateRecorder
    snapshots: AggregateRecorder
    # The tables, and the column that orders the rows, as SQL.
    events_table: str
    snapshots_table: str
    index_table: str
    words_table: str
    position: str
    _words_columns = "(entry bigint PRIMARY KEY, words text)"

    # How long a writer waits for its turn.
    lock_seconds: float = 10
    # What the driver and the library raise.
    _failures: tuple[type[Exception], ...]

    def __init__(self, name: str) -> None:
        self.name = name
        self._thread_lock = threading.RLock()
        self._begun = self._locked = False
        self._latest_trouble: LedgerError | None = None
        self._afterwards: Callable[[], None] | None = None

    # ---- what an engine supplies

    @abstractmethod
    def _begin(self, write: bool) -> None:
        """Start a transaction. A read transaction sees one unchanging view."""

    @abstractmethod
    def _lock(self) -> None:
        """Take the campaign's write lock. A reader whose view is out of date is refused."""

    @abstractmethod
    def _in_transaction(self) -> bool:
        """False once the database has aborted the transaction."""

    @abstractmethod
    def _control(self, statement: str) -> None:
        """Run a transaction control statement, such as BEGIN or SAVEPOINT."""

    @abstractmethod
    def _roll_back(self) -> None:
        """End whatever is left of the transaction."""

    @abstractmethod
    def _explain(self, error: Exception) -> LedgerError:
        """Turn one of `_failures` into an error that gives its cause and remedy."""

    @abstractmethod
    def sql(self, statement: str, values: Sequence[str | int] = ()) -> Fetched:
        """Run a statement with `?` placeholders, and return its rows as tuples."""

    @abstractmethod
    def _can_read(self, table: str) -> bool:
        """Whether a table exists, and this user may read it."""

    @abstractmethod
    def reset_caches(self) -> None:
        """Leave both caches present and empty."""

    @abstractmethod
    def close(self) -> None: ...

    def _connected(self) -> AbstractContextManager[None]:
        """Wraps each transaction, for an engine that keeps no connection between them."""
        return nullcontext()

    def _commit(self) -> None:
        self._control("COMMIT")

    def opener(self) -> Callable[[], Store] | None:
        """How another process can open this campaign. None if it could not see what this store sees."""
        return None

    def start_file_check(self) -> None:  # noqa: B027
        """A hint that `check_file` will be asked, so that an engine may work on it meanwhile."""

    def check_file(self) -> bool:
        """Whether the database's own structures are sound, where it can tell."""
        return True

    # ---- transactions

    def writing(self) -> AbstractContextManager[None]:
        """One transaction that holds the campaign's write lock from its start.

        It may be nested, and an inner block that raises loses only its own work.
        """
        return self._transaction(write=True)

    def reading(self) -> AbstractContextManager[None]:
        """One read transaction, which may be nested. Database errors become `StorageTrouble`."""
        return self._transaction(write=False)

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[None]:
        with self._thread_lock, self._connected():
            try:
                if not self._begun:
                    yield from self._outer_block(write)
                elif write:
                    yield from self._inner_block()
                else:
                    self._check_transaction()
                    yield
            except self._failures as error:
                raise self._trouble(error) from None
        if self._afterwards:
            self._write_if_free()

    def write_afterwards(self, work: Callable[[], None]) -> None:
        """Let a reader fill a cache after its transaction, so that it holds up no writer meanwhile."""
        # A writer may yet roll back the entries that the work is based on.
        self._afterwards = None if self._locked else work

    def _write_if_free(self) -> None:
        with self._thread_lock:
            if self._begun or not (work := self._afterwards):
                return
            self._afterwards = None
            patience, self.lock_seconds = self.lock_seconds, 0.05
            try:
                # The campaign may be read-only or busy, and the reader has its answer all the same.
                with suppress(StorageTrouble), self.writing():
                    work()
            finally:
                self.lock_seconds = patience

    def _outer_block(self, write: bool) -> Iterator[None]:
        self._afterwards = None
        try:
            self._begin(write)
            self._begun, self._locked, self._latest_trouble = True, write, None
            if write:
                self._lock()
            yield
            if self._locked:
                self._check_transaction()
                self._commit()
        finally:
            self._begun = self._locked = False
            self._roll_back()

    def _inner_block(self) -> Iterator[None]:
        self._check_transaction()
        if not self._locked:
            self._lock()
            self._locked = True
        self._control("SAVEPOINT inner_block")
        try:
            yield
        except BaseException:
            try:
                self._control("ROLLBACK TO inner_block")
                self._control("RELEASE inner_block")
            except self._failures:
                self._roll_back()
            raise
        self._check_transaction()
        self._control("RELEASE inner_block")

    def _check_transaction(self) -> None:
        # A caller that swallowed the failure must not go on to record the second half alone.
        if not self._in_transaction():
            raise self._latest_trouble or StorageTrouble("storage.abandoned", path=self.name)

    def _trouble(self, error: Exception) -> LedgerError:
        self._latest_trouble = self._explain(error)
        return self._latest_trouble

    # ---- the log

    def last(self) -> int:
        """The number of the last entry."""
        statement = f"SELECT MAX(originator_version) FROM {self.events_table} WHERE originator_id = ?"
        if type(number := self.sql(statement, [SEALS])[0][0]) is not int:
            raise Damaged(1, "unsealed")
        return number

    def seal_of(self, number: int) -> tuple[int, str]:
        """The position of an entry's seal, and the head that it holds."""
        if number == 0:
            return 0, ""
        rows = self.sql(
            f"SELECT {self.position}, state FROM {self.events_table} "
            "WHERE originator_id = ? AND originator_version = ?",
            [SEALS, number],
        )
        if not rows or not isinstance(rows[0][1], bytes):
            raise Damaged(number, "unsealed")
        return rows[0][0], chain.head_in(rows[0][1])

    def rows(self, first: int = FIRST_POSITION, last: int = LAST_POSITION) -> Iterator[Row]:
        """The rows at some positions. Tuples are much faster than the library's notifications."""
        return chained.from_iterable(self._pages(first, last))

    def _pages(self, first: int, last: int) -> Iterator[list[Row]]:
        span = f"FROM {self.events_table} WHERE {self.position} BETWEEN ? AND ? ORDER BY {self.position}"
        size = _PAGE
        while True:
            try:
                page = self.sql(f"SELECT {_COLUMNS} {span} LIMIT ?", [first, last, size])
                if len(page) == size:
                    # Cheaper than fetching each row's position and then taking it off again.
                    end = self.sql(f"SELECT {self.position} {span} LIMIT 1 OFFSET ?", [first, last, size - 1])
            except StorageTrouble as trouble:
                if size == 1 or not is_damage(trouble):
                    raise
                # Halve the page size to close in on the damage, so that every good row before it is still
                # read.
                size //= 2
                continue
            yield page
            if len(page) < size or not end or end[0][0] == last:
                return
            first = end[0][0] + 1

    def sealed(self, first: int, last: int) -> Iterator[Sealed]:
        """Entries `first` to `last`, each checked against its seal."""
        if first > last:
            return
        after, previous = self.seal_of(first - 1)
        number = first - 1
        rows = self.rows(min(after + 1, LAST_POSITION), self.seal_of(last)[0])
        for entry in chain.walk(rows, first, previous, self.whole):
            number = entry.number
            yield entry
        if number != last:
            raise Damaged(number + 1, "order")

    def append(self, *entries: Sealed) -> None:
        rows = [StoredEvent(*row) for entry in entries for row in (*entry.rows, entry.seal_row())]
        try:
            self._appender.insert_events(rows)
        except OverflowError:
            huge = (e for e in entries for row in e.rows if not FIRST_POSITION <= row[1] <= LAST_POSITION)
            raise Damaged(next(huge, entries[0]).number, "unreadable") from None

    # ---- the caches

    def add_snapshot(self, stream: str, number: int, state: bytes) -> None:
        self.snapshots.insert_events([StoredEvent(stream, number, "snapshot", state)])

    def snapshots_of(self, stream: str, last: int, limit: int | None = None) -> list[tuple[int, bytes]]:
        """Snapshots up to an entry, newest first."""
        with self.reading():
            try:
                found = self.snapshots.select_events(stream, lte=last, desc=True, limit=limit)
            except (TypeError, LookupError):
                raise StorageTrouble("bad_cache", path=self.name) from None
        if not all(type(snapshot.originator_version) is int for snapshot in found):
            raise StorageTrouble("bad_cache", path=self.name)
        return [(snapshot.originator_version, snapshot.state) for snapshot in found]

    def count_snapshots(self) -> int:
        return int(self.sql(f"SELECT COUNT(*) FROM {self.snapshots_table}")[0][0])

    def add_index_rows(self, rows: Iterable[IndexRow]) -> None:
        for row in rows:
            self.sql(f"INSERT INTO {self.index_table} (kind, entry, name) VALUES (?, ?, ?)", row)

    def indexed(self, kind: str, name: str) -> list[int]:
        """The numbers of the entries that the index lists under a kind and a name, in order."""
        statement = f"SELECT entry FROM {self.index_table} WHERE kind = ? AND name = ? ORDER BY entry"
        return [entry for (entry,) in self.sql(statement, [kind, name])]

    def index_rows(self, kind: str, first: int, last: int) -> list[tuple[int, str]]:
        """The entry number and name of each index row of one kind in a range of entries, in order."""
        statement = f"SELECT entry, name FROM {self.index_table} WHERE kind = ? AND entry BETWEEN ? AND ?"
        return sorted(self.sql(statement, [kind, first, last]))

    def count_index_rows(self) -> int:
        return int(self.sql(f"SELECT COUNT(*) FROM {self.index_table}")[0][0])

    def words(self, span: tuple[int, int] | None = None) -> dict[int, str]:
        """The search index, by each block's last entry. Campaigns from earlier releases lack its table."""
        if not self._can_read(self.words_table):
            return {}
        statement = (
            f"SELECT entry, words FROM {self.words_table}{' WHERE entry BETWEEN ? AND ?' if span else ''}"
        )
        try:
            blocks: dict[int, str] = dict(self.sql(statement, span or ()))
        except StorageTrouble as trouble:
            raise StorageTrouble("bad_cache", path=self.name) if is_damage(trouble) else trouble from None
        if not all(type(words) is str for words in blocks.values()):
            raise StorageTrouble("bad_cache", path=self.name)
        return blocks

    def add_words(self, blocks: Mapping[int, str]) -> None:
        if not self._can_read(self.words_table):
            self.sql(f"CREATE TABLE {self.words_table} {self._words_columns}")
        for block in blocks.items():
            self.sql(f"INSERT INTO {self.words_table} VALUES (?, ?) ON CONFLICT DO NOTHING", block)
