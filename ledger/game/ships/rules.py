"""Megadamage, and what a ship costs to run."""

from typing import Literal, TypedDict, get_args

from ledger.game.core.rules.effects import Effect, Row

ShipStat = Literal["thrusters", "battle", "systems"]
SHIP_STATS: tuple[ShipStat, ...] = get_args(ShipStat)
ShipRollable = Literal[ShipStat, "bankruptcy"]
CLASSES = ("0", "I", "II", "III", "IV", "V")
# A ship this many classes above its attacker cannot be attacked directly.
UNBEATABLE = 2


class Upkeep(TypedDict):
    # The price of one Fuel, by class from I to V, and of a warp core. Class 0 pays as class I does.
    fuel: list[int]
    core: int
    # The rest are dice: the days of a jump, and the mcr of a major repair for each class of the ship.
    jump: str
    repair: str
    # A new Bankruptcy Save, and the mcr of debt that failing one brings.
    bankruptcy: str
    debt: str


UPKEEP: Upkeep = {
    "fuel": [1_000, 2_000, 5_000, 50_000, 100_000],
    "core": 1_000_000,
    "jump": "2d10",
    "repair": "1d5",
    "bankruptcy": "2d10+10",
    "debt": "1d10",
}
# The Condition that a Bankruptcy Save leaves: a reward still to be chosen, or the end of the business.
AFTER_BANKRUPTCY = {"success": "windfall", "critical_success": "great_windfall", "critical_failure": "folded"}
REWARDS = ("great_windfall", "windfall")


def _row(id: str, *effects: Effect) -> Row:
    return {"id": id, "effects": [{"do": "condition", "id": id}, *effects]}


# One row for each Megadamage total, from 1. An effect applies to the ship or, with `to`, everyone aboard.
MEGADAMAGE = [
    _row("fuel_leak"),
    _row("weapons_offline"),
    _row(
        "navigation_offline",
        {"do": "chance", "percent": 10, "then": [{"do": "condition", "id": "charts_lost"}]},
    ),
    _row("fire"),
    _row(
        "breach",
        {
            "do": "save",
            "stat": "body",
            "to": "crew",
            "fails": [{"do": "wounds", "amount": "1", "type": "fire"}],
            "fumbles": [{"do": "condition", "id": "spaced"}],
        },
    ),
    _row("life_support_offline"),
    _row("radiation_leak"),
    _row("adrift"),
    _row("abandon_ship"),
]


def strike_hull(amount: int, hull: int, worn: bool) -> tuple[int, int]:
    """The Hull that is left, and the Megadamage that gets through."""
    if not amount or amount < hull:
        return hull, 0
    return max(0, hull - 1) if worn else 0, amount - hull
