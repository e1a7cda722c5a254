"""Hiding a secret again after its reveal was undone or voided.

The reveal's events are sealed in public rows, so exports keep them. Only the players' views leave them out.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.game.corrections.model import EntryUndone, EntryVoided
from ledger.game.secrets.model import SecretRevealed


class ClosedReveal(NamedTuple):
    secret: str
    revealed_at: int
    struck_at: int


def without_closed(entry: Entry, closed: Sequence[ClosedReveal]) -> Entry:
    """An entry without what a reveal did to the sheets, and without a creature that is hidden again."""
    secrets = {reveal.secret for reveal in closed}
    if any(entry.number in (reveal.revealed_at, reveal.struck_at) for reveal in closed):
        events = [event for event in entry.events if event.kind in (SecretRevealed, EntryUndone, EntryVoided)]
    else:
        events = _without(entry.events, secrets)
        named = (id for meaning in entry.read.values() if isinstance(meaning, list) for id in meaning)
        if events == entry.events and secrets.isdisjoint(named):
            return entry
    public = entry.public.copy()
    public.pop("command", None)
    public.pop("read", None)
    return entry._replace(command=None, events=events, secret=True, withheld=True, public=public, private={})


def _without(events: Iterable[Event], streams: set[str]) -> list[Event]:
    kept = []
    for event in events:
        if len(retold := _without(event.retold, streams)) < len(event.retold):
            subject = {key: value for key, value in event.data.items() if key in ("entry", "of")}
            event = event._replace(data={**subject, "events": [e.fact() for e in retold]})
        if event.originator_id not in streams:
            kept.append(event)
    return kept
