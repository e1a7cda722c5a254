"""The Stash aggregate, and the events of items and shops."""

from typing import Literal, TypedDict

from ledger.engine.aggregate import Aggregate
from ledger.engine.topics import WHOLE, Change, ItemChange, event
from ledger.game.core.model.character import Condition
from ledger.game.core.model.holdings import Holdings, Stock
from ledger.game.core.model.rolls import Thrown
from ledger.game.money.model import Ends

_ForHandover = TypedDict(
    "_ForHandover", {"for": Literal["give", "drop", "use", "buy", "sell", "loot", "start"]}
)


@event("item.moved", since=2)
class ItemMoved(Ends, _ForHandover):
    """Describes a transfer once. The events after it, with the cause `moved`, change each sheet."""

    id: str
    count: int


@event("item.changed", "items", since=2)
class ItemChanged(ItemChange[Stock]):
    """The cause is `moved`, `used`, `reloaded` or `equipped`."""


@event("item.used", since=2)
class ItemUsed(TypedDict):
    id: str
    # The ids of those on whom it was used.
    on: list[str]


@event("dose.taken", "doses", since=2)
class DoseTaken(ItemChange[list[int]]):
    """The times of a character's doses, keyed by drug. The log does not show it."""


@event("overdose.rolled", since=2)
class OverdoseRolled(Thrown):
    """A d10 below the number of doses is an overdose."""

    drug: str
    doses: int
    overdosed: bool


class StashSheet(Holdings):
    """A place that holds items and credits, such as a locker."""

    # `stash` and the number of the entry that added it.
    id: str
    name: str
    kind: Literal["stash"]
    # A stash is never hidden or out of play, and has no Conditions. Every `Party` needs these fields.
    hidden: bool
    void: bool
    status: Literal["active"]
    conditions: dict[str, Condition]


class Stash(Aggregate[StashSheet]):
    declaration = StashSheet


@event("stash.added", WHOLE, since=3)
class StashAdded(TypedDict):
    state: StashSheet


@event("shop.changed", "shop", since=3)
class ShopChanged(Change[bool | None]):
    """True while the shop is open."""
