"""Items changing hands, and being used."""

from typing import Literal, TypedDict

from ledger.engine.topics import ItemChange, event
from ledger.game.core.model.holdings import Stock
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
