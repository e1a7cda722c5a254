"""Where a campaign is: a file, an export or a PostgreSQL URL."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from ledger.errors import Refused, StorageTrouble
from ledger.store import sqlite_file
from ledger.store.address import is_postgres, looks_like_url
from ledger.store.base import Store
from ledger.store.sqlite import is_database

if TYPE_CHECKING:
    from pathlib import Path

    from ledger.store.postgres import PostgresStore

Where = str | os.PathLike[str]


def _server(where: Where) -> type[PostgresStore] | None:
    """The store for a URL, or None for a path."""
    if not looks_like_url(where):
        return None
    if not is_postgres(where):
        raise Refused("storage.bad_url")
    try:
        from ledger.store.postgres import PostgresStore
    except ImportError:
        raise StorageTrouble("storage.no_extra") from None
    return PostgresStore


def export_at(where: Where) -> Path | None:
    """The export at `where`, or None if it is a campaign's own database. Anything else is refused."""
    if _server(where):
        return None
    path = os.path.expanduser(where)
    if not os.path.isfile(path):
        raise Refused("is_folder" if os.path.isdir(path) else "no_campaign_at", path=path)
    if is_database(path):
        return None
    from ledger.store.export import check_header
    from ledger.store.files import expanded

    check_header(export := expanded(path))
    return export


def open_store(where: Where, check: bool = True) -> Store:
    """With `check`, a file that is damaged or too new is refused now, and not at its first transaction."""
    if server := _server(where):
        return server.open(os.fspath(where))
    store = sqlite_file.FileStore(os.path.expanduser(where))
    with store.reading() if check else nullcontext():
        return store


def creating(where: Where) -> AbstractContextManager[Store]:
    """A new, empty store inside one transaction. It exists afterwards only if the block ends well."""
    if server := _server(where):
        return server.creating(os.fspath(where))
    return sqlite_file.creating(os.path.expanduser(where))


def shown(where: Where) -> str:
    """A place as it may be printed: a URL loses its password."""
    server = _server(where)
    return server.address_of(os.fspath(where)).shown if server else os.path.expanduser(where)
