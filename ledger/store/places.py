"""Where a campaign is: a file, an export or a PostgreSQL URL."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from pathlib import Path

from ledger.errors import Refused
from ledger.store import export
from ledger.store.base import Store
from ledger.store.sqlite import SQLiteStore, is_database

Where = str | os.PathLike[str]


def export_at(where: Where) -> Path | None:
    """The export at `where`, or None if it is a campaign's own database. Anything else is refused."""
    path = Path(where)
    if not os.path.isfile(path):
        raise Refused("is_folder" if os.path.isdir(path) else "no_campaign_at", path=path)
    if is_database(path):
        return None
    export.check_header(path)
    return path


def open_store(where: Where) -> Store:
    return SQLiteStore.open(Path(where))


def creating(where: Where) -> AbstractContextManager[Store]:
    """A new, empty store inside one transaction. It exists afterwards only if the block ends well."""
    return SQLiteStore.creating(Path(where))


def shown(where: Where) -> str:
    """A place as it may be printed."""
    return os.fspath(where)
