"""A campaign that is one file, which people copy, move and replace while a prompt or a server has it open.

So no connection outlives a transaction. As each ends, SQLite's write-ahead log is moved into the file and
removed, and the next starts from whatever file is there by then.
"""

from __future__ import annotations

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from ledger.errors import Damaged, LedgerError, Refused, StorageTrouble
from ledger.messages import Message
from ledger.store.base import FIRST_POSITION, LAST_POSITION, Fetched, Store, is_damage
from ledger.store.chain import FORMAT, SEALS, Row
from ledger.store.sqlite import APPLICATION_ID, INTEGRITY_CHECK, SQLiteStore, is_database, uri_of

_SHARED_BYTES = 32_768
# Without locks, SQLite keeps its map of the write-ahead log in memory instead of in a file.
_UNSHARED = f"ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
# FAT memory sticks store times in steps of two seconds, so a newer file can change without its time changing.
_SETTLED_SECONDS = 3
_SEALS = "SELECT originator_version, state FROM stored_events WHERE originator_id = ?"


class _Stamp(NamedTuple):
    """What the file system says of a file, which any change to it alters."""

    identity: tuple[int, int]
    size: int
    modified: float
    changed: float


@contextmanager
def creating(path: str) -> Iterator[SQLiteStore]:
    """An empty store in one transaction. The file appears only if the block ends well."""
    from ledger.store.files import drafted

    if _size(f"{path}-wal") and not os.path.lexists(path):
        raise Refused("stray_wal", path=f"{path}-wal")
    with drafted(path) as draft, closing(SQLiteStore.at(uri_of(str(draft.resolve()), "rwc"), path)) as store:
        store.flush_every_commit()
        with store.writing():
            store.create_tables()
            yield store
        # WAL is the only journal mode in which a slow reader never blocks a writer.
        store.sql("PRAGMA journal_mode = WAL")


class FileStore(SQLiteStore):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._path = path if os.path.isabs(path) else os.path.join(os.getcwd(), path)
        self._closed = False
        # The latest seal that this store has seen, as its query gave it.
        self._seen: Fetched = []
        # The file's stamp at the last call of `last`, and the answer then.
        self._polled: tuple[_Stamp | None, int] = None, 0
        self._background_check: _BackgroundCheck | None = None
        # While connected: the real path, its stamp when it was opened, and why it cannot be written.
        self._file = self._path
        self._found: _Stamp | None = None
        self._unwritable: str | None = None

    def close(self) -> None:
        self._closed = True
        self._drop_background_check()

    def opener(self) -> Callable[[], Store] | None:
        return None if self._locked else partial(FileStore, self._file)

    # ---- a connection for each transaction

    def _connected(self) -> AbstractContextManager[None]:
        if self._closed:
            raise Refused("storage.closed", path=self.name)
        return nullcontext() if self._found else self._new_connection()

    @contextmanager
    def _new_connection(self) -> Iterator[None]:
        self._file = os.path.realpath(self._path)
        self._found = _stamp(self._file)
        if not self._found:
            raise StorageTrouble("storage.moved", path=self.name)
        try:
            self._open_as_allowed()
            with closing(self._db):
                try:
                    yield
                except StorageTrouble as trouble:
                    broken = is_damage(trouble) or isinstance(trouble, Damaged)
                    if broken and _stamp(self._file) != self._found:
                        raise StorageTrouble("storage.changed", path=self.name) from None
                    raise
                finally:
                    self._leave_whole()
        finally:
            self._found = self._damage = None

    def _open_as_allowed(self) -> None:
        if not (os.access(self._file, os.W_OK) and os.access(os.path.dirname(self._file), os.W_OK)):
            self._open("read_only")
            return
        try:
            self._open(None)
        except StorageTrouble as trouble:
            if trouble.key not in ("error.disk_full", "error.disk_error"):
                raise
            # Even a reader needs room for SQLite's shared memory, and this is when a backup matters most.
            self._open("storage.no_room")

    def _open(self, unwritable: str | None) -> None:
        self._unwritable = unwritable
        mode = self._mode_for_reading() if unwritable else "rw"
        self._connect(uri_of(self._file, mode))
        try:
            if mode == _UNSHARED:
                self.sql("PRAGMA locking_mode = EXCLUSIVE")
            self._check_header()
            self.flush_every_commit()
            # SQLite's automatic checkpoint runs after the write lock is released: see `_checkpoint`.
            self.sql("PRAGMA wal_autocheckpoint = 0")
        except BaseException as error:
            self._db.close()
            if not is_damage(error):
                raise
            if not is_database(self._file):
                raise Refused("not_a_campaign", path=self.name) from None
            # Its rows can still be salvaged, inside a transaction on an empty database.
            self._connect("")
            self._damage = error

    def _mode_for_reading(self) -> str:
        if not self._waiting():
            return "ro&immutable=1"
        # Entries still in the write-ahead log must be read, even if the shared-memory file cannot be created.
        return "ro" if _size(f"{self._file}-shm") >= _SHARED_BYTES else _UNSHARED

    def _waiting(self) -> bool:
        return _size(f"{self._file}-wal") > 0

    def _check_header(self) -> None:
        if self._pragma("application_id") != APPLICATION_ID:
            raise Refused("not_a_campaign", path=self.name)
        self._check_format()
        # SQLite takes the missing end of a page for zeros.
        size = self._pragma("page_count") * self._pragma("page_size")
        if not self._waiting() and _size(self._file) < size:
            raise StorageTrouble("damaged_file", path=self.name, why=Message("storage.cut_short"))

    def _check_format(self) -> None:
        if (version := self._pragma("user_version")) > FORMAT:
            raise StorageTrouble("newer_format", path=self.name, format=version)

    def _pragma(self, name: str) -> int:
        return int(self.sql(f"PRAGMA {name}")[0][0])

    def _leave_whole(self) -> None:
        """Remember the latest seal, and move the write-ahead log into the campaign file."""
        with suppress(sqlite3.Error):
            self._drop_background_check()
            with suppress(LedgerError):
                if self._continues_what_was_seen():
                    self._seen = self.sql(f"{_SEALS} ORDER BY 1 DESC LIMIT 1", [SEALS])
            # Closing also checkpoints, but only if no other connection is open. If the file has been
            # replaced, leave its log alone.
            if not self._unwritable and self._waiting() and self._is_in_place():
                self._checkpoint()

    def _checkpoint(self) -> None:
        """Move the write-ahead log into the file and empty it, without waiting for anyone.

        If another command is still reading or writing, that command does what is left as it ends.

        Up to SQLite 3.51.2, a checkpoint corrupts the file if a writer restarts the log under it (the
        "WAL-reset bug"). A connection cannot checkpoint inside a transaction, so another holds the locks.
        """
        self._db.execute("PRAGMA busy_timeout = 0")
        with closing(sqlite3.connect(uri_of(self._file, "rw"), uri=True, timeout=0)) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            guard.rollback()
            # TRUNCATE takes the write lock itself, but carries on without it if a writer got there first.
            # An open reader makes that safe: one that uses the log stops it from being restarted, and one
            # that does not stops anything from being copied into the file.
            guard.execute("BEGIN")
            guard.execute("PRAGMA user_version").fetchall()
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def last(self) -> int:
        """An unchanged file is not opened, so polling creates no `-wal` or `-shm` file beside it."""
        with self._thread_lock:
            if self._found or self._closed:
                return super().last()
            stamp = _stamp(self._path)
            if not stamp or self._waiting() or time.time() - stamp.modified < _SETTLED_SECONDS:
                stamp = None
            if not stamp or stamp != self._polled[0]:
                self._polled = stamp, super().last()
            return self._polled[1]

    # ---- writing only to the history that the writer has been looking at

    def _begin(self, write: bool) -> None:
        super()._begin(write and not self._unwritable)

    def _lock(self) -> None:
        if self._unwritable:
            raise StorageTrouble(self._unwritable, path=self.name)
        self._check_format()
        if not self._continues_what_was_seen():
            raise StorageTrouble("storage.replaced", path=self.name, entry=self._seen[0][0])

    def _continues_what_was_seen(self) -> bool:
        """Whether the file holds the latest seal that we have seen, and therefore the same history."""
        statement = f"{_SEALS} AND originator_version = ?"
        return not self._seen or self.sql(statement, [SEALS, self._seen[0][0]]) == self._seen

    def _commit(self) -> None:
        # If the file was moved, SQLite would write the entry to the orphaned log and report success.
        if not self._is_in_place():
            raise StorageTrouble("storage.moved", path=self.name)
        super()._commit()

    def _is_in_place(self) -> bool:
        now = _stamp(self._file)
        return bool(now and self._found and now.identity == self._found.identity)

    # ---- damage

    def start_file_check(self) -> None:
        self._drop_background_check()
        if not self._unwritable and not self._damage:
            with suppress(sqlite3.Error):
                self._background_check = _BackgroundCheck(self._file)

    def _drop_background_check(self) -> None:
        if self._background_check:
            self._background_check.close()
            self._background_check = None

    def check_file(self) -> bool:
        if check := self._background_check:
            check.join()
            self._drop_background_check()
            if check.passed:
                return True
        return super().check_file()

    def rows(self, first: int = FIRST_POSITION, last: int = LAST_POSITION) -> Iterator[Row]:
        whole_log = (first, last) == (FIRST_POSITION, LAST_POSITION)
        return chain.from_iterable(self._pages_past_damage()) if whole_log else super().rows(first, last)

    def _pages_past_damage(self) -> Iterator[Iterable[Row]]:
        given = 0
        try:
            for page in self._pages(FIRST_POSITION, LAST_POSITION):
                yield page
                given += len(page)
        except StorageTrouble as trouble:
            if is_damage(trouble):
                from ledger.store.pages import rows_in

                yield islice(rows_in(self._file), given, None)
            raise


class _BackgroundCheck(threading.Thread):
    """SQLite's integrity check, on its own connection and thread so that it runs on another core."""

    def __init__(self, path: str) -> None:
        super().__init__(daemon=True)
        self.passed = False
        # A read-only connection that is the last to close leaves the write-ahead log behind.
        self._db = sqlite3.connect(uri_of(path, "rw"), uri=True, check_same_thread=False)
        self.start()

    def run(self) -> None:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            self.passed = self._db.execute(INTEGRITY_CHECK).fetchall() == [("ok",)]

    def close(self) -> None:
        self._db.interrupt()
        self.join()
        self._db.close()


def _stamp(path: str) -> _Stamp | None:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return _Stamp((found.st_dev, found.st_ino), found.st_size, found.st_mtime, found.st_ctime)


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except (OSError, ValueError):
        return 0
