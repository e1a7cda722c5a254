"""A campaign in its own schema in a PostgreSQL database. Imported only when a URL is given."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from urllib.parse import quote, unquote

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
)
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo, TransactionStatus
from psycopg.rows import DictRow, dict_row, tuple_row

from ledger.errors import LedgerError, Refused, StorageTrouble
from ledger.store.address import Address
from ledger.store.base import LIBRARY_SETTINGS, Fetched, Store
from ledger.store.chain import FORMAT

# Unless the URL says otherwise, give up on a silent network after half a minute.
_CONNECTING = {
    "fallback_application_name": "mledger",
    "keepalives_idle": "15",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
_CONNECT_SECONDS = "10"
# These last for one transaction, since a pooler lends the server's connection to others in between.
_SETTINGS = (
    # The server frees the lock of a writer whose machine has vanished.
    "SET LOCAL tcp_keepalives_idle = 15; SET LOCAL tcp_keepalives_interval = 5;"
    "SET LOCAL tcp_keepalives_count = 3;"
    # Every query has an index, but a table that was filled a moment ago has no statistics to say so.
    "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off;"
    # An acknowledged entry is on disk.
    "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'"
)
# The library requires these settings. They stay empty, because we connect with the full URL.
_NO_SERVER = dict.fromkeys(("POSTGRES_DBNAME", "POSTGRES_HOST", "POSTGRES_USER", "POSTGRES_PASSWORD"), "")
# By SQLSTATE, or by its class.
_TROUBLES = {
    "55P03": "locked",
    "40": "locked",
    "53100": "disk_full",
    "42501": "storage.not_allowed",
    "25006": "storage.not_allowed",
    "23": "bad_cache",
    # A table, column, type or function that the campaign was made with is gone.
    **dict.fromkeys(("42P01", "42703", "42704", "42883"), "damaged_file"),
    # The server has found its own data or an index corrupt.
    **dict.fromkeys(("XX001", "XX002"), "damaged_file"),
}


class _SharedTransaction(PostgresDatastore):
    """Lends the library's recorders the store's own transaction in place of a pool.

    The driver's errors pass through unconverted, so the recorders never retry half of a transaction.
    """

    def __init__(self, connection: psycopg.Connection[DictRow], schema: str, lock_seconds: float) -> None:
        # The library's pool connects on first use, which never comes.
        super().__init__(
            dbname="",
            host="",
            port="",
            user="",
            password="",
            schema=schema,
            lock_timeout=max(1, round(lock_seconds)),
            originator_id_type="text",
            # One round trip for each entry.
            enable_db_functions=True,
        )
        self.connection = connection

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        yield self.connection

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[psycopg.Cursor[DictRow]]:
        with self.connection.cursor() as cursor:
            yield cursor


class PostgresStore(Store):
    position = "notification_id"
    _failures = (psycopg.Error, PersistenceError)

    def __init__(self, address: Address) -> None:
        super().__init__(address.shown)
        self._address = address
        self._schema = schema = address.schema
        self._closed = False
        self.events_table = f"{schema}.stored_events"
        self.snapshots_table = f"{schema}.stored_snapshots"
        self.index_table = f"{schema}.entry_index"
        self.words_table = f"{schema}.search_index"
        # This table holds the format version, and is locked as the campaign's write lock.
        self._campaign_table = f"{schema}.campaign"
        datastore = _SharedTransaction(self._connect("unreachable"), schema, self.lock_seconds)
        self.factory = factory = PostgresFactory({**LIBRARY_SETTINGS, **_NO_SERVER})
        self._datastore = factory.datastore = datastore
        try:
            self.recorder = self._appender = self._recorder = PostgresApplicationRecorder(datastore)
            self.snapshots = self._snapshots = PostgresAggregateRecorder(
                datastore, events_table_name="stored_snapshots"
            )
        except self._failures as error:
            with closing(self):
                raise self._trouble(error) from None

    @staticmethod
    def address_of(url: str) -> Address:
        hidden = {option.keyword.decode(): option.dispchar == b"*" for option in Conninfo.get_defaults()}
        return Address(url, {key: hidden[key] or key.startswith("scram_") for key in hidden})

    @classmethod
    def open(cls, url: str) -> PostgresStore:
        store = cls(cls.address_of(url))
        try:
            with store.reading():
                if not {"campaign", "stored_events"} & store._tables():
                    raise store._missing()
                store._check_format(store.sql(f"SELECT format FROM {store._campaign_table}"))
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def creating(cls, url: str) -> Iterator[PostgresStore]:
        """An empty store in one transaction. Nobody sees any of it unless the block ends well."""
        with closing(_StoreBeingCreated(cls.address_of(url))) as store, store.writing():
            yield store

    def opener(self) -> Callable[[], Store] | None:
        return None if self._locked else partial(PostgresStore, self._address)

    def _tables(self) -> set[str]:
        statement = "SELECT relname FROM pg_class WHERE relnamespace = to_regnamespace(?)"
        return {name for (name,) in self.sql(statement, [self._schema])}

    def _missing(self) -> Refused:
        statement = (
            "SELECT obj_description(oid, 'pg_namespace') FROM pg_namespace WHERE nspname ~ '^mledgerx?_'"
        )
        names = sorted(unquote(name) for (name,) in self.sql(statement) if name)
        if names:
            return Refused("storage.other_campaigns", path=self.name, names=names[:20])
        return Refused("no_campaign_at", path=self.name)

    def _check_format(self, rows: Fetched) -> None:
        if len(rows) != 1 or type(rows[0][0]) is not int:
            raise StorageTrouble("damaged_file", path=self.name, why=self._campaign_table)
        if rows[0][0] > FORMAT:
            raise StorageTrouble("newer_format", path=self.name, format=rows[0][0])

    def reset_caches(self) -> None:
        # Emptied rather than dropped: readers keep their view, and the tables keep their grants.
        if not self._has_columns_or_drop(
            self.snapshots_table, "originator_id originator_version topic state"
        ):
            creation = self._snapshots.sql_create_statements[self._snapshots.create_table_statement_index]
            self._datastore.connection.execute(creation)
        if not self._has_columns_or_drop(self.index_table, "kind entry name"):
            self._control(
                f"CREATE TABLE {self.index_table} (kind text, entry bigint, name text, "
                f"PRIMARY KEY (kind, entry, name)); CREATE INDEX ON {self.index_table} (kind, name, entry)"
            )
        self._control(f"DELETE FROM {self.snapshots_table}; DELETE FROM {self.index_table}")
        if self._has_columns_or_drop(self.words_table, "entry words"):
            self._control(f"DELETE FROM {self.words_table}")
        # A role that may not create tables can still rebuild an older campaign, which lacks this one.
        with suppress(StorageTrouble), self.writing():
            self.add_words({})

    def _can_read(self, table: str) -> bool:
        return bool(self.sql("SELECT has_table_privilege(to_regclass(?), 'SELECT')", [table])[0][0])

    def _has_columns_or_drop(self, table: str, columns: str) -> bool:
        """Whether a table is there with its columns. One with other columns is dropped."""
        statement = "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0"
        if {name for (name,) in self.sql(statement, [table])} == set(columns.split()):
            return True
        self._control(f"DROP TABLE IF EXISTS {table}")
        return False

    # ---- the connection

    def _connect(self, failure: str) -> psycopg.Connection[DictRow]:
        timeout = os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS)
        settings = {
            **_CONNECTING,
            "connect_timeout": timeout,
            **self._address.settings,
            "client_encoding": "utf8",
        }
        try:
            # Behind a pooler, the next transaction may get a connection that never prepared a statement.
            return psycopg.connect(
                make_conninfo("", **settings), autocommit=True, row_factory=dict_row, prepare_threshold=None
            )
        except (psycopg.Error, UnicodeError) as error:
            raise StorageTrouble(f"storage.{failure}", path=self.name, why=_first_line(error)) from None

    def _start(self, statements: str) -> None:
        """Begin a transaction, on a new connection if the old one has died since the last."""
        try:
            self._control(statements)
            return
        except psycopg.Error:
            if self._closed or not self._datastore.connection.closed:
                raise
        self._datastore.connection = self._connect("lost")
        self._datastore.psycopg_type_adapters.clear()
        self._datastore.register_type_adapters()
        self._control(statements)

    def _fetch(self, statement: str, values: Sequence[str | int] = ()) -> Fetched:
        with self._datastore.connection.cursor(row_factory=tuple_row, binary=True) as cursor:
            cursor.execute(statement.replace("?", "%s") if values else statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def sql(self, statement: str, values: Sequence[str | int] = ()) -> Fetched:
        with self.reading():
            return self._fetch(statement, values)

    def close(self) -> None:
        self._closed = True
        self._datastore.connection.close()

    # ---- transactions

    def _begin(self, write: bool) -> None:
        settings = f"SET LOCAL lock_timeout = {self.lock_seconds * 1000:.0f}; {_SETTINGS}"
        if write:
            # At this level a writer that had to wait sees what the one before it recorded.
            self._start(f"BEGIN ISOLATION LEVEL READ COMMITTED; {settings}")
        else:
            self._start(f"BEGIN ISOLATION LEVEL REPEATABLE READ; {settings}; SAVEPOINT reading")

    def _lock(self) -> None:
        # Locking the table queues writers in order. The update makes a reader with an outdated view fail.
        table = self._campaign_table
        with self._datastore.connection.cursor(row_factory=tuple_row) as cursor:
            cursor.execute(
                f"LOCK {table} IN EXCLUSIVE MODE; UPDATE {table} SET format = format RETURNING format"
            )
            cursor.nextset()
            self._check_format(cursor.fetchall())

    def _status(self) -> TransactionStatus:
        return self._datastore.connection.info.transaction_status

    def _in_transaction(self) -> bool:
        return self._status() == TransactionStatus.INTRANS

    def _control(self, statement: str) -> None:
        self._datastore.connection.execute(statement)

    def _roll_back(self) -> None:
        if self._status() == TransactionStatus.IDLE:
            return
        try:
            self._control("ROLLBACK")
        except psycopg.Error:
            self._datastore.connection.close()

    def _explain(self, error: Exception) -> LedgerError:
        if self._closed:
            return Refused("storage.closed", path=self.name)
        if self._datastore.connection.closed:
            return StorageTrouble("storage.lost", path=self.name, why=_first_line(error))
        if self._begun and not self._locked and self._status() == TransactionStatus.INERROR:
            # One failed query would fail all that follow, and `verify` goes on past a missing cache.
            with suppress(psycopg.Error):
                self._control("ROLLBACK TO reading")
        if isinstance(error, psycopg.errors.InFailedSqlTransaction) and self._latest_trouble:
            return self._latest_trouble
        if isinstance(error, psycopg.errors.UndefinedTable) and (
            self.snapshots_table in _first_line(error) or self.index_table in _first_line(error)
        ):
            return StorageTrouble("bad_cache", path=self.name)
        state = getattr(error, "sqlstate", None) or ""
        key = _TROUBLES.get(state) or _TROUBLES.get(state[:2], "storage.server_failed")
        return StorageTrouble(key, path=self.name, why=_first_line(error))


class _StoreBeingCreated(PostgresStore):
    """A store whose first writer makes its tables. Until that commits, they are their own lock."""

    def _lock(self) -> None:
        if self._tables():
            raise Refused("exists", path=self.name)
        try:
            # An administrator may have made the empty schema for a role that cannot.
            if self._fetch("SELECT to_regnamespace(?) IS NULL", [self._schema])[0][0]:
                self._control(f"CREATE SCHEMA {self._schema}")
                self._control(f"COMMENT ON SCHEMA {self._schema} IS '{quote(self._address.campaign)}'")
            self._control(f"CREATE TABLE {self._campaign_table} (format integer PRIMARY KEY)")
        except (
            psycopg.errors.DuplicateSchema,
            psycopg.errors.DuplicateTable,
            psycopg.errors.DuplicateObject,
            psycopg.errors.UniqueViolation,
        ):
            raise Refused("exists", path=self.name) from None
        self._control(f"INSERT INTO {self._campaign_table} VALUES ({FORMAT})")
        self._recorder.create_table()
        self.reset_caches()


def _first_line(error: Exception) -> str:
    """The first line of a message, without the driver's preamble."""
    line = str(error).strip().partition("\n")[0]
    return line.rpartition("failed: ")[2].removeprefix("FATAL:").strip().rstrip(".")
