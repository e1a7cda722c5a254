"""What the ledger needs from a database, on top of the recorders of `eventsourcing`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    InfrastructureFactory,
    StoredEvent,
)

from ledger.errors import Damaged
from ledger.store import chain
from ledger.store.chain import SEALS, Row, Sealed

# A line of the index: a kind, an entry, and what that entry can be found by.
Mark = tuple[str, int, str]

LOCK_SECONDS = 10
_PAGE = 2_000


class Store(ABC):
    """One campaign's rows, with two caches beside them: snapshots and the index."""

    # For messages. It holds no password.
    name: str
    # False for a players' copy, whose hidden rows are absent.
    whole = True
    # Why nothing can be recorded here, as the key of an error.
    read_only: str | None = None

    factory: InfrastructureFactory[Any]
    recorder: ApplicationRecorder
    snapshots: AggregateRecorder
    # The tables, and the column that orders the rows, as SQL.
    events_table: str
    snapshots_table: str
    index_table: str
    position: str

    @abstractmethod
    def writing(self) -> AbstractContextManager[None]:
        """One transaction that holds the campaign's write lock from its start. It may be nested."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[None]:
        """One unchanging view. It may be nested. Both turn database errors into `StorageTrouble`."""

    @abstractmethod
    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        """Run a statement with `?` placeholders, and return its rows as tuples."""

    @abstractmethod
    def reset_caches(self) -> None:
        """Leave both caches present and empty."""

    @abstractmethod
    def close(self) -> None: ...

    def check_file(self) -> bool:
        """Whether the database's own structures are sound, where it can tell."""
        return True

    # ---- the log

    def last(self) -> int:
        """The number of the last entry."""
        rows = self.sql(
            f"SELECT MAX(originator_version) FROM {self.events_table} WHERE originator_id = ?", [SEALS]
        )
        if type(rows[0][0]) is not int:
            raise Damaged(1, "unsealed")
        return rows[0][0]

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

    def rows(self, after: int = -(2**63), last: int = 2**63 - 1) -> Iterator[Row]:
        """Rows in order, a page at a time. Plain tuples are several times faster than notifications."""
        statement = (
            f"SELECT originator_id, originator_version, topic, state, {self.position} "
            f"FROM {self.events_table} "
            f"WHERE {self.position} > ? AND {self.position} <= ? ORDER BY {self.position} LIMIT {_PAGE}"
        )
        while True:
            page = self.sql(statement, [after, last])
            for row in page:
                yield row[:4]
            if len(page) < _PAGE:
                return
            after = page[-1][4]

    def sealed(self, first: int, last: int) -> Iterator[Sealed]:
        """Entries `first` to `last`, each checked against its seal."""
        if first > last:
            return
        after, previous = self.seal_of(first - 1)
        number = first - 1
        for entry in chain.walk(self.rows(after, self.seal_of(last)[0]), first, previous, self.whole):
            number = entry.number
            yield entry
        if number != last:
            raise Damaged(number + 1, "order")

    def append(self, entry: Sealed) -> None:
        self.recorder.insert_events([StoredEvent(*row) for row in (*entry.rows, entry.seal_row())])

    # ---- the caches

    def add_snapshot(self, stream: str, number: int, state: bytes) -> None:
        self.snapshots.insert_events([StoredEvent(stream, number, "snapshot", state)])

    def snapshots_of(self, stream: str, last: int, limit: int | None = None) -> list[tuple[int, bytes]]:
        """Snapshots up to an entry, newest first."""
        with self.reading():
            found = self.snapshots.select_events(stream, lte=last, desc=True, limit=limit)
        return [(snapshot.originator_version, snapshot.state) for snapshot in found]

    def count_snapshots(self) -> int:
        return int(self.sql(f"SELECT COUNT(*) FROM {self.snapshots_table}")[0][0])

    def add_marks(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self.sql(f"INSERT INTO {self.index_table} (kind, entry, name) VALUES (?, ?, ?)", mark)

    def marked(self, kind: str, name: str) -> list[int]:
        """The entries with a mark, in order."""
        statement = f"SELECT entry FROM {self.index_table} WHERE kind = ? AND name = ? ORDER BY entry"
        return [entry for (entry,) in self.sql(statement, [kind, name])]

    def marks(self, kind: str, first: int, last: int) -> list[tuple[int, str]]:
        """The entries in a range with marks of a kind, and those marks' names, in order."""
        statement = f"SELECT entry, name FROM {self.index_table} WHERE kind = ? AND entry BETWEEN ? AND ?"
        return sorted(self.sql(statement, [kind, first, last]))

    def count_marks(self) -> int:
        return int(self.sql(f"SELECT COUNT(*) FROM {self.index_table}")[0][0])
