"""Restoring the Warden's reasons. A partly secret entry stores them only in its hidden command."""

from collections.abc import Sequence

from ledger.engine.entry import WITHHELD_REASON, Entry
from ledger.engine.event import Event, each
from ledger.engine.stored_command import StoredCommand
from ledger.game.corrections.model import EntryAmended


def with_reasons(entry: Entry) -> Sequence[Event]:
    """An entry's events, with the real reason in them if the reader can see the command."""
    events = [_explained(event, entry.command) for event in entry.events]
    # Of an amendment's two markers, only the hidden one has the new command.
    new = next((data["command"] for data in each(events, EntryAmended) if "command" in data), None)
    for place, event in enumerate(events):
        if new and event.kind is EntryAmended:
            facts = [_explained(retold, new).fact() for retold in event.retold]
            events[place] = event._replace(data={**event.data, "events": facts})
    return events


def _explained(event: Event, command: StoredCommand | None) -> Event:
    if command and "reason" in command and event.data.get("reason") == WITHHELD_REASON:
        return event._replace(data={**event.data, "reason": command["reason"]})
    return event
