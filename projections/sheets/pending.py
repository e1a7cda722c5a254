"""Sealed commands that wait for `reveal`."""

from ledger.engine.entry import Entry
from ledger.engine.event import each
from ledger.engine.streams import SECRET, Stream
from ledger.game.corrections.model import EntryAmended
from ledger.game.secrets.model import CommandSealed
from ledger.history.corrected import History


def pending(history: History, id: str) -> list[Entry]:
    """The sealed commands that would change one character or ship, as corrected, oldest first."""
    found = {}
    for number in history.indexed_secrets("seals", id):
        recorded = history.entry(number)
        for amended in each(recorded.events, EntryAmended):
            recorded = history.entry(amended["entry"])
        if history.is_revealed(Stream(SECRET, recorded.number).id):
            continue
        entry = history.corrected(recorded)
        if entry and any(sealed.get("of") == id for sealed in each(entry.events, CommandSealed)):
            found[entry.number] = entry
    return [found[number] for number in sorted(found)]
