"""The names in an entry that was struck, which may have been a secret typed by mistake.

They changed sheets, so exports keep them. The players' views leave them out, and keep the entry's dice.
"""

from collections.abc import Callable, Iterable, Sequence

from ledger.engine.entry import Entry
from ledger.engine.event import Event, each, texts_in
from ledger.engine.streams import COUNTER, THREAD, stream_named
from ledger.engine.world import World
from ledger.game.corrections.model import EntryAmended
from ledger.game.gear.model import ItemMoved, ItemUsed
from ledger.game.money.model import CreditsMoved
from ledger.game.secrets.model import SecretRevealed

_NAMING_FIELDS = ("name", "place", "conditions", "items", "debts", "labels", "bio")
# These repeat the name of an item that changes hands.
_ECHOES = (ItemMoved, ItemUsed, CreditsMoved)


def _names_something(event: Event) -> bool:
    if event.whole_state or stream_named(event.originator_id).kind == COUNTER:
        return True
    if not (change := event.assignment):
        return False
    comes_or_goes = change.field == "weapons" and None in (change.before, change.after)
    return change.field in _NAMING_FIELDS or comes_or_goes or (change.field, change.after) == ("void", True)


def _without_names(events: Sequence[Event]) -> list[Event]:
    if not any(map(_names_something, events)):
        return list(events)
    return [event for event in events if not (_names_something(event) or event.kind in _ECHOES)]


def _amendment_without_names(event: Event) -> Event:
    if not event.of(EntryAmended) or not any(map(_names_something, event.retold)):
        return event
    facts = [retold.fact() for retold in _without_names(event.retold)]
    return event._replace(data={"entry": event.data["entry"], "events": facts})


def without_struck_names(entry: Entry, struck: bool) -> Entry:
    """A struck entry without its names, or a correction without the names that it takes off the sheets."""
    if entry.is_correction:
        events = [event for event in entry.events if not _names_something(event)]
        events = list(map(_amendment_without_names, events)) if struck else events
    elif struck and not any(each(entry.events, SecretRevealed)):
        events = _without_names(entry.events)
    else:
        return entry
    if not struck or events == entry.events:
        return entry._replace(events=events)
    return _without_command(entry, events)


def _without_command(entry: Entry, events: Sequence[Event]) -> Entry:
    public = entry.public.copy()
    public.pop("command", None)
    public.pop("read", None)
    return entry._replace(command=None, events=events, public=public, private={})


def _subject_of(event: Event) -> str | None:
    """The counter or thread that an event changes, or the key of the Condition, item or debt."""
    if stream_named(event.originator_id).kind in (COUNTER, THREAD):
        return event.originator_id
    if used := event.of(ItemUsed):
        return used["id"]
    change = event.assignment
    return change.key if change and change.field in _NAMING_FIELDS else None


def without_lost_names(entry: Entry, struck: Sequence[Event], now: Sequence[Event]) -> Entry:
    """A later entry without what it did to a thing that only the `struck` events had brought in.

    `now` are its events as the correction has worked them out again.
    """
    entry = entry._replace(events=[_from_earlier_name(event, struck) for event in entry.events])
    lost = {*map(_subject_of, struck)} - {None, *map(_subject_of, now)}
    if lost.isdisjoint(map(_subject_of, entry.events)):
        return entry
    events = [e for e in entry.events if _subject_of(e) not in lost and e.kind not in _ECHOES]
    return entry._replace(events=events) if now else _without_command(entry, events)


def _from_earlier_name(event: Event, struck: Sequence[Event]) -> Event:
    """A move or a renaming that starts from a struck name, as if from the name before that one."""
    if not (change := event.assignment) or change.key is not None or change.field not in _NAMING_FIELDS:
        return event
    for earlier in struck:
        was = earlier.assignment if earlier.originator_id == event.originator_id else None
        if was and (was.field, was.after) == (change.field, change.before):
            return event._replace(data={**event.data, "before": was.before})
    return event


def without_struck_things(entry: Entry, is_struck: Callable[[str], bool]) -> Entry:
    """An entry without what it did to a creature, ship, counter or thread that has been struck out."""
    events = [event for event in entry.events if event.thrown or not is_struck(event.originator_id)]
    meant = texts_in([*entry.read.values()])
    if entry.is_correction or (len(events) == len(entry.events) and not any(map(is_struck, meant))):
        return entry._replace(events=events)
    return _without_command(entry, events)


def take_names_back(world: World, struck: Iterable[Event]) -> None:
    """Take out of an earlier world the names that these events brought in. They come newest first."""
    for event in filter(_names_something, struck):
        change, aggregate = event.assignment, world.present.get(event.originator_id)
        if not (change and aggregate) or change.field == "void":
            continue
        is_new = change.before is None if change.key else aggregate.value(change.field) == change.after
        if is_new:
            aggregate.assign(change.field, change.key, change.before)
