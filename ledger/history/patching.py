"""Applying a correction to a stored world, using only the entries that the correction changed.

Every event holds its field's previous value, so the correction also changed each later event on a field that
it affected. A field that differs after the last changed event therefore still differs.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ledger.engine.event import Event, topic_of
from ledger.engine.kinds import kind_of

# A stream, a field, and the key of an item.
Place = tuple[str, str, str | None]


def patch_for(versions: Iterable[tuple[Sequence[Event], Sequence[Event]]]) -> list[Event] | None:
    """The patch, from each changed entry's old and new events. None if one of them creates an aggregate."""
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
