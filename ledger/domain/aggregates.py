"""The Campaign and Character aggregates, and the fold that only assigns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from eventsourcing.domain import BaseAggregate

from ledger.domain.events import HIDDEN, NAMED, TOPICS, WHOLE, Data, Event
from ledger.rules.terms import SAVES, STATS

Sheet = Data

# Fields that hold items by key. Their order means nothing: see `in_order`.
KEYED = ("skills", "weapons", "conditions", "owed", "rules")
OUT_OF_PLAY = ("dead", "retired")

BLANK_SHEET: Sheet = {
    "id": "",
    "name": "",
    "kind": "player",
    "hidden": False,
    "void": False,
    "status": "active",
    **dict.fromkeys(("class", "player", "place", *STATS, *SAVES, "instinct", "loyalty")),
    **dict.fromkeys(("stress", "min_stress", "health", "max_health", "armor", "trauma_used")),
    **dict.fromkeys(("wounds", "max_wounds", "bleeding", "ap", "max_ap", "dr"), 0),
    "skills": {},
    "weapons": {},
    "conditions": {},
    "owed": {},
}


def assign(state: Data, field: str, key: str | None, value: Any) -> None:
    """Set a field, or one item of it. Items are copied on write, so a shallow copy of a state is safe."""
    if key is None:
        state[field] = value
        return
    items = state[field] = state[field].copy()
    if value is None:
        items.pop(key, None)
    else:
        items[key] = value


class Folded(BaseAggregate[str]):
    """An aggregate whose state is one mapping, changed only by events."""

    FIELDS: ClassVar[frozenset[str]]
    state: Data

    @classmethod
    def at(cls, id: str, version: int, state: Data) -> Self:
        aggregate = cls.__new__(cls)
        aggregate.__dict__.update(_id=id, _version=version, state=state)
        return aggregate

    def apply(self, event: Event) -> None:
        _, self._version, topic, data = event
        field = TOPICS[topic][0]
        if field is None:
            return
        if field == WHOLE:
            if data["state"].keys() != self.FIELDS:
                raise ValueError(topic)
            self.state = data["state"].copy()
        else:
            assign(self.state, data["field"] if field == NAMED else field, data.get("key"), data["after"])

    @classmethod
    def project(cls, aggregate: Self | None, events: Iterable[Event]) -> Self | None:
        """The projector function for the library's repository."""
        for event in events:
            if aggregate is None:
                aggregate = cls.at(event.originator_id, 0, {})
            aggregate.apply(event)
        return aggregate


class Campaign(Folded):
    """The table: its name, game session, clock and house rules."""

    FIELDS = frozenset(("id", "name", "lang", "dice", "session", "round", "waited", "rules"))


class Character(Folded):
    """One sheet. A hidden creature is a Character whose id starts with `hidden/`."""

    FIELDS = frozenset(BLANK_SHEET)


def stream_of(sheet: Sheet) -> str:
    id: str = sheet["id"]
    return HIDDEN + id if sheet["hidden"] else id


def in_order(items: dict[str, Data]) -> list[tuple[str, Data]]:
    """Owed rolls or Conditions, oldest first."""
    return sorted(items.items(), key=lambda item: (item[1]["entry"], item[1]["n"], item[0]))


def has_condition(sheet: Sheet, id: str) -> bool:
    conditions = sheet["conditions"]
    return bool(conditions) and id in [condition["id"] for condition in conditions.values()]
