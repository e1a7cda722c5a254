"""Loading an export into a temporary database, where it is read like any campaign."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ledger.history.log import Caches, Log, caches_of
from ledger.history.workers import in_worker
from ledger.store import export
from ledger.store.base import Store
from ledger.store.chain import Sealed
from ledger.store.sqlite import SQLiteStore

# In a smaller file, starting a process costs more than it saves.
LONG_BYTES = 6_000_000


def load_export(path: Path, processes: int) -> Store:
    """With several `processes`, this one checks the seals and stores the rows, and another does the rest."""
    # After any fault the export is loaded again by one process, so the error is always the first in the file.
    with suppress(Exception):
        if processes > 1 and path.stat().st_size >= LONG_BYTES:
            return _load(path, partial(in_worker, caches_of))
    return _load(path, caches_of)


def _load(path: Path, work_out: Callable[[Iterable[list[Sealed]]], Iterable[Caches]]) -> Store:
    store = SQLiteStore.scratch(str(path))
    try:
        with store.writing():
            log = Log(store)
            for made in work_out(log.storing(_noting_withheld(store, export.read(path)), words=False)):
                log.add_caches(*made)
    except BaseException:
        store.close()
        raise
    store.read_only = "export_is_read_only"
    return store


def _noting_withheld(store: Store, entries: Iterable[Sealed]) -> Iterator[Sealed]:
    for entry in entries:
        if entry.withheld:
            store.whole = False
        yield entry
