"""A campaign in one SQLite file."""

from __future__ import annotations

import os
import random
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore, SQLiteFactory
from eventsourcing.utils import Environment

from ledger.errors import LedgerError, Refused, StorageTrouble
from ledger.store.base import LOCK_SECONDS, Store
from ledger.store.chain import FORMAT
from ledger.store.files import drafted

APPLICATION_ID = int.from_bytes(b"MLDG")

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_PROTOCOL: "locked",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_error",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "cannot_open",
    sqlite3.SQLITE_PERM: "cannot_open",
}


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _trouble(error: Exception, name: str) -> LedgerError:
    if isinstance(error, sqlite3.IntegrityError | IntegrityError):
        return StorageTrouble("bad_cache", path=name)
    if "no such table: stored_events" not in str(error) and "no such table" in str(error):
        return StorageTrouble("bad_cache", path=name)
    return StorageTrouble(_TROUBLES.get(_code(error), "damaged_file"), path=name, why=error)


class _OneConnection(SQLiteDatastore):
    """Lends the library's recorders the store's own transaction, so that an entry, its snapshot and its
    index lines land together, and a script sees its own entries."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.originator_id_type = "text"

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with closing(self.connection.cursor()) as cursor:
            cursor.row_factory = sqlite3.Row
            yield SQLiteCursor(cursor)

    def close(self) -> None:
        self.connection.close()


class _Factory(SQLiteFactory):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.env = Environment("", {"CREATE_TABLE": "no", "IS_SNAPSHOTTING_ENABLED": "no"})
        self.datastore = _OneConnection(connection)


class SQLiteStore(Store):
    events_table = "stored_events"
    snapshots_table = "stored_snapshots"
    index_table = "entry_index"
    position = "rowid"

    def __init__(self, uri: str, name: str) -> None:
        self.name = name
        self._lock = threading.RLock()
        try:
            self._db = sqlite3.connect(
                uri, uri=True, isolation_level=None, check_same_thread=False, timeout=LOCK_SECONDS
            )
        except sqlite3.Error as error:
            raise _trouble(error, name) from None
        # A damaged name must reach the hash check, not fail in the driver.
        self._db.text_factory = lambda raw: raw.decode("utf-8", "surrogateescape")
        self.factory = factory = _Factory(self._db)
        self.recorder = self._recorder = factory.application_recorder_class(factory.datastore)
        self.snapshots = self._snapshots = factory.aggregate_recorder_class(
            factory.datastore, self.snapshots_table
        )

    @classmethod
    def open(cls, path: Path) -> SQLiteStore:
        writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
        mode = "rw" if writable else "ro" if os.path.exists(f"{path.resolve()}-wal") else "ro&immutable=1"
        store = cls(_uri(path, mode), str(path))
        store.read_only = None if writable else "read_only"
        try:
            if store.sql("PRAGMA application_id")[0][0] != APPLICATION_ID:
                raise Refused("not_a_campaign", path=path)
            if (version := store.sql("PRAGMA user_version")[0][0]) > FORMAT:
                raise StorageTrouble("newer_format", path=path, format=version)
            store._db.execute("PRAGMA synchronous = FULL")
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def creating(cls, path: Path) -> Iterator[SQLiteStore]:
        """An empty store in one transaction. The file appears only if the block ends well."""
        if not os.path.lexists(path) and os.path.exists(f"{path}-wal"):
            raise Refused("stray_wal", path=f"{path}-wal")
        with drafted(path) as draft, closing(cls(_uri(draft, "rwc"), str(path))) as store:
            with store.writing():
                store._create_tables()
                yield store
            try:
                store._db.execute("PRAGMA journal_mode = WAL")
            except sqlite3.Error as error:
                raise _trouble(error, str(path)) from None

    @classmethod
    def scratch(cls, name: str) -> SQLiteStore:
        """An empty store that spills to a temporary file and vanishes when closed."""
        store = cls("", name)
        with store.writing():
            store._create_tables()
        return store

    def _create_tables(self) -> None:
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

    def writing(self) -> AbstractContextManager[None]:
        return self._transaction(write=True)

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction(write=False)

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[None]:
        with self._lock:
            try:
                if self._db.in_transaction:
                    yield
                    return
                try:
                    if write:
                        self._take_lock()
                    else:
                        self._db.execute("BEGIN")
                    yield
                    self._db.commit()
                finally:
                    self._db.rollback()
            except (sqlite3.Error, PersistenceError) as error:
                raise _trouble(error, self.name) from None

    def _take_lock(self) -> None:
        # SQLite's own wait backs off to 100 ms, which lets busy writers starve a patient one.
        deadline = time.monotonic() + LOCK_SECONDS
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
            self._db.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")

    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._lock:
            try:
                return self._db.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                raise _trouble(error, self.name) from None

    def close(self) -> None:
        self._db.close()


def _uri(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


def is_database(path: Path) -> bool:
    """Whether a file is a campaign database, found out without changing it.

    SQLite does the looking: closing a file that we opened ourselves would drop the locks of every
    connection that this process has to it.
    """
    try:
        with closing(sqlite3.connect(_uri(path, "ro&immutable=1"), uri=True)) as probe:
            return bool(probe.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error as error:
        if _code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            raise _trouble(error, str(path)) from None
        return _code(error) != sqlite3.SQLITE_NOTADB
