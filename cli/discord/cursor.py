"""How far each campaign has been posted to one webhook or channel.

The cursor is a small SQLite file in the user's own folder. On every system, SQLite gives atomic writes and a
lock that is released when its process ends.
"""

from __future__ import annotations

import os
import random
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from cli.discord.webhook import Destination, Rejected, Unavailable
from cli.state import state_folder

_TURN_SECONDS = 60
_TABLES = """
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS heads (campaign TEXT, entry INTEGER, head TEXT, PRIMARY KEY (campaign, entry));
    CREATE TABLE IF NOT EXISTS unfinished (post TEXT, position INTEGER, digest TEXT);
    CREATE TABLE IF NOT EXISTS latest (campaign TEXT);
    -- A write, so that a file that cannot be written is found before anything is sent.
    PRAGMA user_version = 1;
    COMMIT;
"""


class Cursor:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def latest_campaign(self) -> str | None:
        """The campaign whose entries this webhook carried last."""
        return next((campaign for (campaign,) in self._database.execute("SELECT campaign FROM latest")), None)

    def heads(self, campaign: str) -> dict[int, str]:
        return dict(self._database.execute("SELECT entry, head FROM heads WHERE campaign = ?", [campaign]))

    def move(self, campaign: str, heads: Mapping[int, str]) -> None:
        """Record these entries as the last ones posted, replacing any from the lowest of their numbers on."""
        run = self._database.execute
        run("DELETE FROM heads WHERE campaign = ? AND entry >= ?", [campaign, min(heads)])
        for entry, head in heads.items():
            run("INSERT INTO heads VALUES (?, ?, ?)", [campaign, entry, head])
        run("DELETE FROM latest")
        run("INSERT INTO latest VALUES (?)", [campaign])

    def unfinished(self, post: str) -> list[str]:
        """The digests of the messages already sent for a post of several messages, such as a recap."""
        rows = self._database.execute(
            "SELECT digest FROM unfinished WHERE post = ? ORDER BY position", [post]
        )
        return [digest for (digest,) in rows]

    def save(self, post: str, unfinished: list[str]) -> None:
        """Store a post's sent messages, and commit them together with any `move`."""
        self._database.execute("DELETE FROM unfinished WHERE post = ?", [post])
        rows = [(post, position, digest) for position, digest in enumerate(unfinished)]
        self._database.executemany("INSERT INTO unfinished VALUES (?, ?, ?)", rows)
        self._database.commit()


@contextmanager
def held_cursor(destination: Destination, waiting: Callable[[], None]) -> Iterator[Cursor]:
    """The cursor of a webhook or a channel. No other `post` can use it until the block ends."""
    folder = state_folder()
    names = destination.digest, *destination.former_digests
    path, *former = (folder / f"discord-{name}.sqlite" for name in names)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists() and (stored := [file for file in former if file.exists()]):
            max(stored, key=os.path.getmtime).rename(path)
    except OSError as error:
        raise Rejected("post.no_cursor", path=path, why=error.strerror) from None
    try:
        with closing(_locked(path, waiting)) as database:
            yield Cursor(database)
    except sqlite3.Error as error:
        raise Rejected("post.no_cursor", path=path, why=error) from None


def _locked(path: Path, waiting: Callable[[], None]) -> sqlite3.Connection:
    for attempt in range(_TURN_SECONDS):
        database = sqlite3.connect(path, timeout=0)
        try:
            database.executescript(_TABLES)
            return database
        except sqlite3.Error as error:
            database.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if not attempt:
            waiting()
        # SQLite's own wait ignores Ctrl-C. The delay is random so that two processes do not retry together.
        time.sleep(random.uniform(0.5, 1.5))
    raise Unavailable("post.busy")
