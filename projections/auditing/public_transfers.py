"""Credits and items must add up among the public sheets, whatever else of an entry is withheld."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ledger.engine.event import Event
from ledger.engine.world import World
from ledger.game.core.model.character import SheetChanged, WeaponChanged
from ledger.game.gear.model import ItemChanged, ItemMoved
from ledger.game.money.model import CreditsMoved, Ends


def first_unbalanced(
    world: World, events: Sequence[Event], may_be_hidden: Callable[[str], bool]
) -> Event | None:
    """The first event of a transfer that makes or destroys something, on the world before the entry."""
    public = {event.who for event in events}

    def is_public(id: str) -> bool:
        aggregate = world.aggregate(id)
        return id in public or (aggregate is not None and not aggregate.state["void"])

    # The amounts that the transfer events state, minus the changes on the sheets.
    missing: Counter[tuple[object, ...]] = Counter()
    first: dict[tuple[object, ...], Event] = {}
    for event in events:
        moved = event.of(CreditsMoved, ItemMoved)
        if moved and not _has_two_ends(event, moved, lambda id: is_public(id) or may_be_hidden(id)):
            return event
        for key, count in (*_announced(event, is_public), *((key, -n) for key, n in _carried_out(event))):
            missing[key] += count
            first.setdefault(key, event)
    return next((first[key] for key, count in missing.items() if count), None)


def _has_two_ends(event: Event, moved: Ends, exists: Callable[[str], bool]) -> bool:
    ends = moved["from"], moved["to"]
    return ends[0] != ends[1] and event.who in ends and all(exists(id) for id in ends if id is not None)


def _announced(event: Event, is_public: Callable[[str], bool]) -> Iterator[tuple[tuple[object, ...], int]]:
    if (paid := event.of(CreditsMoved)) and all(id and is_public(id) for id in (paid["from"], paid["to"])):
        # Payer and payee each record the payment, so the two counts cancel.
        yield (paid["from"], paid["to"], paid["amount"]), 1 if event.who == paid["to"] else -1
    if handed := event.of(ItemMoved):
        for id, count in ((handed["from"], -handed["count"]), (handed["to"], handed["count"])):
            if id and is_public(id):
                yield (id, handed["id"]), count


def _carried_out(event: Event) -> Iterator[tuple[tuple[object, ...], int]]:
    if event.data.get("cause") != "moved":
        return
    if stock := event.of(ItemChanged):
        yield (event.who, stock["key"]), stock_gained(stock)
    elif weapon := event.of(WeaponChanged):
        yield (event.who, weapon["key"]), 1 if weapon["after"] else -1
    elif (worn := event.of(SheetChanged)) and worn["field"] == "armor":
        yield from (((event.who, id), n) for id, n in ((worn["before"], -1), (worn["after"], 1)) if id)


def stock_gained(change: ItemChanged) -> int:
    before, after = (stock["count"] if stock else 0 for stock in (change["before"], change["after"]))
    return after - before
