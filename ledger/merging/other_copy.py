"""Reading the other copy: where it diverges from this one, and its entries after that."""

from bisect import bisect_left
from typing import NamedTuple

from ledger.application import Ledger
from ledger.engine.entry import Entry
from ledger.errors import Damaged, Refused
from ledger.history.codec import entry_of
from ledger.history.corrected import UNTOUCHED, History
from ledger.history.schema import check_entry
from ledger.store import locations
from ledger.store.chain import Sealed
from ledger.store.locations import Where


class OtherCopy(NamedTuple):
    # The last entry that has the same head in both copies.
    shared: int
    sealed: list[Sealed]
    entries: list[Entry]
    # The numbers of those entries that a later one corrects.
    corrected: set[int]
    # The numbers of those entries whose secret part the players of the other copy cannot see.
    unrevealed: set[int]


def read_other_copy(ledger: Ledger, where: Where) -> OtherCopy:
    path = locations.shown(where)
    with ledger.reading():
        heads = ledger.log.store
        try:
            with Ledger.open(where) as other, other.reading():
                store, last = other.log.store, other.last()
                numbers = range(1, min(last, ledger.last()) + 1)
                shared = bisect_left(numbers, True, key=lambda n: store.seal_of(n)[1] != heads.seal_of(n)[1])
                if not shared:
                    raise Refused("merge_other_campaign", path=path)
                if not store.whole:
                    raise Refused("merge_players_copy", path=path)
                sealed = list(store.sealed(shared + 1, last))
                entries = [entry_of(each) for each in sealed]
                for entry in entries:
                    check_entry(entry)
                history = History(other.log, last)
                corrected = {e.number for e in entries if history.status_of(e.number) is not UNTOUCHED}
                unrevealed = {e.number for e in entries if e.secret and not history.is_open(e.number)}
        except Damaged as damage:
            raise Refused("merge_damaged", path=path, why=damage) from None
    return OtherCopy(shared, sealed, entries, corrected, unrevealed)
