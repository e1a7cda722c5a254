"""What the bot remembers over a restart. It is kept beside the seats, and never holds the bot's token."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson

from ledger import StorageTrouble

# The oldest records of a kind beyond this many are dropped, so very old buttons stop working.
_MOST_OF_A_KIND = 2_000


class Storage:
    """JSON values, by kind and name."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            # The Warden's buttons may store secret lines, so only the file's owner may read it.
            with suppress(FileExistsError):
                self._path.touch(0o600, exist_ok=False)
            with closing(sqlite3.connect(self._path)) as db, db:
                db.execute("CREATE TABLE IF NOT EXISTS kept (kind, name, value, PRIMARY KEY (kind, name))")
                yield db
        except (OSError, sqlite3.Error) as error:
            raise StorageTrouble("serve.no_register", path=self._path, why=error) from None

    def get(self, kind: str, name: str = "") -> Any:
        """None if there is no such record."""
        with self._connection() as db:
            row = db.execute("SELECT value FROM kept WHERE kind = ? AND name = ?", (kind, name)).fetchone()
        return orjson.loads(row[0]) if row else None

    def all(self, kind: str) -> dict[str, Any]:
        with self._connection() as db:
            rows = db.execute("SELECT name, value FROM kept WHERE kind = ?", (kind,)).fetchall()
        return {name: orjson.loads(value) for name, value in rows}

    def put(self, kind: str, name: str, value: object) -> None:
        with self._connection() as db:
            db.execute("REPLACE INTO kept VALUES (?, ?, ?)", (kind, name, orjson.dumps(value)))
            db.execute(
                "DELETE FROM kept WHERE rowid IN "
                "(SELECT rowid FROM kept WHERE kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (kind, _MOST_OF_A_KIND),
            )
