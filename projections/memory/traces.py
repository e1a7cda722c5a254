"""What an entry's events say of names, places, items and Conditions."""

from collections.abc import Iterator, Mapping

from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.game.core.model.character import ConditionAdded, ConditionRemoved, ConditionTimed, WeaponChanged
from ledger.game.gear.model import ItemChanged, ItemMoved, ItemUsed
from ledger.game.ships.model import Party, is_character
from projections.view import involved

# The fields of events that may hold the id of someone else who took part.
_OTHERS = ("from", "to", "by", "key")


def _values(entry: Entry, field: str) -> Iterator[tuple[Event, str]]:
    """Every text that the entry gives a field of a sheet, or takes from it."""
    for event in entry.events:
        change, state = event.assignment, event.whole_state or {}
        changed = (change.before, change.after) if change and change.field == field else ()
        yield from ((event, value) for value in (*changed, state.get(field)) if isinstance(value, str))


def names_in(entry: Entry) -> Iterator[tuple[str, str]]:
    """Ids, each with a name that it has or had."""
    return ((event.who, name) for event, name in _values(entry, "name") if event.who)


def places_in(entry: Entry) -> Iterator[str]:
    return (place for _, place in _values(entry, "place"))


def parties_in(entry: Entry) -> set[str]:
    others = (event.data.get(field) for event in entry.events for field in _OTHERS)
    return {*involved(entry), *(id for id in others if isinstance(id, str))}


def _held_from_the_start(event: Event, field: str) -> Mapping[str, Mapping[str, object]]:
    held = (event.whole_state or {}).get(field)
    return held if isinstance(held, dict) else {}


def items_in(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        if handled := event.of(ItemMoved) or event.of(ItemUsed):
            yield handled["id"]
        elif changed := event.of(ItemChanged) or event.of(WeaponChanged):
            yield changed["key"]
        yield from _held_from_the_start(event, "items")
        if (event.whole_state or {}).get("kind") == "player":
            yield from _held_from_the_start(event, "weapons")
    yield from (armor for _, armor in _values(entry, "armor"))


def conditions_in(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        if change := event.of(ConditionAdded) or event.of(ConditionRemoved) or event.of(ConditionTimed):
            yield from (condition["id"] for condition in (change["before"], change["after"]) if condition)
        yield from (str(held["id"]) for held in _held_from_the_start(event, "conditions").values())


def hands_on(entry: Entry, item: str) -> Iterator[str]:
    """The ids of those who gave or got an item, in that order."""
    for event in entry.events:
        if (moved := event.of(ItemMoved)) and moved["id"] == item:
            yield from filter(None, (moved["from"], moved["to"]))


def count_held(party: Party, item: str) -> int:
    stock = party.get("items", {}).get(item)
    ready = is_character(party) and item in (*party["weapons"], party["armor"])
    return (stock["count"] if stock else 0) + ready
