"""A campaign's tables in SQLite. `sqlite_file` adds all that it takes to keep them in a user's file."""

from __future__ import annotations

import os
import random
import re
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore, SQLiteFactory

from ledger.errors import LedgerError, Refused, StorageTrouble
from ledger.store.base import LIBRARY_SETTINGS, Fetched, Store, is_damage
from ledger.store.chain import FORMAT

APPLICATION_ID = int.from_bytes(b"MLDG")

# The chain is read in table order, but commands find rows through the indexes. `quick_check` skips those.
INTEGRITY_CHECK = "PRAGMA integrity_check(1)"

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_PROTOCOL: "locked",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_error",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "cannot_open",
    sqlite3.SQLITE_PERM: "cannot_open",
    sqlite3.SQLITE_CORRUPT: "damaged_file",
    sqlite3.SQLITE_NOTADB: "damaged_file",
}
# SQLite has no error code for altered tables, so their messages are matched.
_ALTERED_CACHE = r"(?:no such table:|table) (?:stored_snapshots|entry_index)\b"
_ALTERED = r"no such (?:table|column)|table stored_events has|unsupported file format"


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _explained(error: Exception, name: str) -> LedgerError:
    if "closed database" in str(error):
        return Refused("storage.closed", path=name)
    if isinstance(error, sqlite3.IntegrityError | IntegrityError) or re.match(_ALTERED_CACHE, str(error)):
        return StorageTrouble("bad_cache", path=name)
    # The driver cannot decode a message that quotes a damaged table definition.
    if isinstance(error, UnicodeDecodeError) or re.match(_ALTERED, str(error)):
        return StorageTrouble("damaged_file", path=name, why=error)
    return StorageTrouble(_TROUBLES.get(_code(error), "storage.sqlite_failed"), path=name, why=error)


class _SharedTransaction(SQLiteDatastore):
    """Lends the library's recorders the store's own transaction, so that an entry, its snapshot and its
    index lines land together, and a script sees its own entries."""

    def __init__(self, borrow: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        # The library's pool connects on first use, which never comes.
        super().__init__(db_name="", originator_id_type="text")
        self._borrow = borrow

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with self._borrow() as connection, closing(connection.cursor()) as cursor:
            cursor.row_factory = sqlite3.Row
            yield SQLiteCursor(cursor)


class SQLiteStore(Store):
    events_table = "stored_events"
    snapshots_table = "stored_snapshots"
    index_table = "entry_index"
    words_table = "search_index"
    position = "rowid"
    # `ledger.store.pages` salvages the log by taking it to be the only table with rowids.
    _words_columns = f"{Store._words_columns} WITHOUT ROWID"
    _failures = (sqlite3.Error, PersistenceError)

    _db: sqlite3.Connection
    # If SQLite cannot open the file, the error that every query raises.
    _damage: BaseException | None = None

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.factory = factory = SQLiteFactory({**LIBRARY_SETTINGS, SQLiteFactory.SQLITE_DBNAME: "unused"})
        factory.datastore = datastore = _SharedTransaction(self._connection)
        self.recorder = self._recorder = factory.application_recorder_class(datastore)
        # The application's recorder inserts one row at a time, for positions that we do not need.
        self._appender = factory.aggregate_recorder_class(datastore, self.events_table)
        self.snapshots = self._snapshots = factory.aggregate_recorder_class(datastore, self.snapshots_table)

    @staticmethod
    def at(uri: str, name: str) -> SQLiteStore:
        """A store that keeps one connection, to a database that nobody else uses."""
        store = SQLiteStore(name)
        store._connect(uri)
        return store

    @staticmethod
    def scratch(name: str) -> SQLiteStore:
        """An empty store that spills to a temporary file and vanishes when closed."""
        store = SQLiteStore.at("", name)
        with store.writing():
            store.create_tables()
        return store

    def _connect(self, uri: str) -> None:
        try:
            self._db = sqlite3.connect(
                uri, uri=True, isolation_level=None, check_same_thread=False, timeout=self.lock_seconds
            )
        except sqlite3.Error as error:
            raise _explained(error, self.name) from None

    def flush_every_commit(self) -> None:
        self.sql("PRAGMA synchronous = FULL")
        # On macOS an ordinary flush stops at the drive's cache. Other systems ignore this.
        self.sql("PRAGMA fullfsync = ON")

    def close(self) -> None:
        self._db.close()

    def create_tables(self) -> None:
        self.sql(f"PRAGMA application_id = {APPLICATION_ID}")
        self.sql(f"PRAGMA user_version = {FORMAT}")
        self._recorder.create_table()
        self.reset_caches()

    def reset_caches(self) -> None:
        self.sql(f"DROP TABLE IF EXISTS {self.snapshots_table}")
        self.sql(f"DROP TABLE IF EXISTS {self.index_table}")
        self._snapshots.create_table()
        self.sql(
            f"CREATE TABLE {self.index_table} "
            "(kind TEXT, entry INTEGER, name TEXT, PRIMARY KEY (kind, entry, name)) WITHOUT ROWID"
        )
        self.sql(f"CREATE INDEX entry_index_by_name ON {self.index_table} (kind, name)")
        self.sql(f"DROP TABLE IF EXISTS {self.words_table}")
        self.add_words({})

    def _can_read(self, table: str) -> bool:
        return bool(self.sql("SELECT 1 FROM sqlite_master WHERE name = ?", [table]))

    def check_file(self) -> bool:
        try:
            return self.sql(INTEGRITY_CHECK) == [("ok",)]
        except StorageTrouble as trouble:
            if not is_damage(trouble):
                raise
            return False

    # ---- queries

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._thread_lock, self._connected():
            if self._damage:
                raise self._damage
            try:
                yield self._db
            except UnicodeDecodeError as error:
                raise self._trouble(error) from None

    def sql(self, statement: str, values: Sequence[str | int] = ()) -> Fetched:
        with self._connection():
            try:
                return self._fetch(statement, values)
            except sqlite3.Error as error:
                raise self._trouble(error) from None

    def _fetch(self, statement: str, values: Sequence[str | int]) -> Fetched:
        try:
            return self._db.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            if not str(error).startswith("Could not decode"):
                raise
        # A damaged name must reach the hash check, not fail in the driver.
        self._db.text_factory = lambda raw: raw.decode("utf-8", "surrogateescape")
        return self._db.execute(statement, values).fetchall()

    # ---- transactions

    def _begin(self, write: bool) -> None:
        if write:
            self._begin_with_lock()
        else:
            self._db.execute("BEGIN")

    def _begin_with_lock(self) -> None:
        # SQLite's own wait backs off to 100 ms, which lets busy writers starve a patient one.
        deadline = time.monotonic() + self.lock_seconds
        self._db.execute("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self._db.execute("BEGIN IMMEDIATE")
                    return
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(random.uniform(0.001, 0.01))
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {self.lock_seconds * 1000:.0f}")

    def _lock(self) -> None:
        """Nothing to do: a writer locks as it begins, and a reader locks, or fails, at its first write."""

    def _in_transaction(self) -> bool:
        return self._db.in_transaction

    def _control(self, statement: str) -> None:
        self._db.execute(statement)

    def _roll_back(self) -> None:
        self._db.rollback()

    def _explain(self, error: Exception) -> LedgerError:
        return _explained(error, self.name)


def uri_of(absolute: str, mode: str) -> str:
    """The URI of a file. SQLite refuses one with a host, so a Windows network path gets an empty host too.

    SQLite needs only `%`, `?` and `#` escaped. `pathlib` would add 3% to a quick command's time.
    """
    path = absolute.replace(os.sep, "/").translate({ord(mark): f"%{ord(mark):X}" for mark in "%?#"})
    return f"file:///{path.removeprefix('/')}?mode={mode}"


def is_database(path: str | os.PathLike[str]) -> bool:
    """Whether a file is a campaign database, found out without changing it.

    SQLite does the looking: closing a file that we opened ourselves would drop the locks of every
    connection that this process has to it.
    """
    try:
        with closing(sqlite3.connect(uri_of(os.path.realpath(path), "ro&immutable=1"), uri=True)) as probe:
            # This makes SQLite read the header of a file that is shorter than it should be.
            probe.execute("PRAGMA writable_schema = ON")
            return bool(probe.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error as error:
        if not is_damage(trouble := _explained(error, str(path))):
            raise trouble from None
        return _code(error) != sqlite3.SQLITE_NOTADB
