"""Writing a campaign as JSON Lines."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from ledger import Entry, Ledger
from ledger.errors import StorageTrouble
from ledger.history.batches import Progress
from ledger.history.codec import entry_of
from ledger.history.corrected import History
from ledger.store import chain
from ledger.store.export import HEADER, line_of
from projections.view import View


class Exported(NamedTuple):
    entries: int
    # How many of them have a withheld part.
    withheld: int
    head: str
    # With `salvage`: what stopped the export early.
    damage: StorageTrouble | None = None


def _for_players(sealed: chain.Sealed, history: History | None) -> chain.Sealed:
    if not sealed.hidden:
        return sealed
    return sealed if history and _may_read(history, entry_of(sealed)) else sealed.without_secrets()


def _may_read(history: History, entry: Entry) -> bool:
    if entry.audience:
        return history.shows_words(entry)
    return history.is_open(entry.number) or bool(history.reader and history.is_whispered(entry))


def export_lines(view: View, first: int, last: int) -> Iterator[str]:
    """A stretch of the players' export."""
    for sealed in view.log.store.sealed(first, last):
        yield line_of(_for_players(sealed, view.history)).decode().rstrip("\n")


def export(
    ledger: Ledger,
    file: BinaryIO,
    warden: bool = False,
    salvage: bool = False,
    progress: Progress | None = None,
    *,
    reader: str | None = None,
) -> Exported:
    """Write every entry to a binary file. Secrets are withheld unless it is for the `warden`.

    With `reader`, a character's id, the export includes what was whispered to that character. With `salvage`,
    damage ends the export after the last intact entry instead of failing it.
    """
    store = ledger.log.store
    done = Exported(0, 0, "")
    with store.reading():
        # A damaged campaign's index may be wrong, so a salvage withholds even the secrets that were revealed.
        history = None if warden or salvage else History(ledger.log, store.last(), reader=reader)
        try:
            for sealed in chain.walk(store.rows(), whole=store.whole):
                sealed = sealed if warden else _for_players(sealed, history)
                file.write(line_of(sealed) if sealed.number > 1 else HEADER + line_of(sealed))
                done = Exported(sealed.number, done.withheld + sealed.withheld, sealed.head)
                if progress and sealed.number % 500 == 0:
                    progress(sealed.number)
        except StorageTrouble as damage:
            if not salvage or not done.entries:
                raise
            return done._replace(damage=damage)
    return done
