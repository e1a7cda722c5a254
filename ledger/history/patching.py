"""Carrying a correction into a stored world, from the entries that it changed alone.

An event holds the value before it, so any later event on a field that the correction has moved was changed
too. A field that differs after the last changed event therefore differs still.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ledger.engine.event import Event, topic_of
from ledger.engine.kinds import kind_of

# A stream, a field, and the key of an item.
Place = tuple[str, str, str | None]


def patch_for(versions: Iterable[tuple[Sequence[Event], Sequence[Event]]]) -> list[Event] | None:
    """From each changed entry's old and new events, in order. None if an aggregate begins in one of them."""
    apart: dict[Place, list[object]] = {}
    for pair in versions:
        for side, events in enumerate(pair):
            for event in events:
                if event.whole_state:
                    return None
                if change := event.assignment:
                    place = event.originator_id, change.field, change.key
                    apart.setdefault(place, [change.before] * 2)[side] = change.after
        apart = {place: values for place, values in apart.items() if values[0] != values[1]}
    return [
        Event(stream, 0, topic_of(kind_of(stream).corrected), {"field": field, "key": key, "after": new})
        for (stream, field, key), (_, new) in apart.items()
    ]
