"""The Ship aggregate."""

from typing import Literal, NotRequired, TypedDict

from ledger.domain.aggregate import Aggregate
from ledger.domain.character import Condition, Sheet
from ledger.domain.holdings import Holdings

ShipStatus = Literal["active", "destroyed"]
ShipFigure = Literal[
    "thrusters", "battle", "systems", "bankruptcy", "hull", "max_hull", "megadamage", "fuel", "cores"
]  # fmt: skip
ShipField = Literal[ShipFigure, "class", "jump_rating", "damage", "name", "status", "credits"]
# From 0 to 5. The game writes 1 to 5 as I to V.
_Classed = TypedDict("_Classed", {"class": int})


class ShipSheet(_Classed, Holdings):
    """Its items are cargo and upgrades, and its credits are the crew's purse.

    It owes no rolls of its own: someone aboard owes them.
    """

    # `ship` and the number of the entry that added it.
    id: str
    name: str
    kind: Literal["ship"]
    hidden: bool
    void: bool
    status: ShipStatus
    thrusters: int
    battle: int
    systems: int
    # Its Bankruptcy Save, if the crew runs it as a business.
    bankruptcy: int | None
    hull: int
    max_hull: int
    # The Megadamage that it has taken in all, and the dice that it deals.
    megadamage: int
    damage: str | None
    fuel: int
    cores: int
    # The 1 of `J1C-II`. No rule reads it.
    jump_rating: NotRequired[int]
    # The clock when it was added, from which its years are counted.
    since: int
    conditions: dict[str, Condition]


class Ship(Aggregate[ShipSheet]):
    declaration = ShipSheet


# Whatever has a name at the table, and can hold credits and items.
Party = Sheet | ShipSheet
