"""The Ship aggregate and its events. Most fields and Conditions use the same events as a character's."""

from typing import Annotated, Literal, NotRequired, TypedDict, TypeGuard

from ledger.engine.aggregate import Aggregate
from ledger.engine.stored_types import Since
from ledger.engine.topics import WHOLE, Change, event
from ledger.errors import Refused
from ledger.game.core.model.character import Condition, Sheet
from ledger.game.core.model.holdings import Holdings
from ledger.game.core.model.owed import Reward
from ledger.game.core.model.rolls import Advantage, SkillBonus, TableRow, Thrown
from ledger.game.core.rules.effects import Caused
from ledger.game.core.rules.terms import Outcome
from ledger.game.gear.model import StashSheet
from ledger.game.ships.rules import ShipRollable

ShipStatus = Literal["active", "destroyed"]
ShipFigure = Literal[
    "thrusters", "battle", "systems", "bankruptcy", "hull", "max_hull", "megadamage", "fuel", "cores"
]  # fmt: skip
ShipField = Literal[ShipFigure, "class", "jump_rating", "damage", "name", "status", "credits"]
# From 0 to 5. The game writes 1 to 5 as I to V.
_Classed = TypedDict("_Classed", {"class": int})


class ShipSheet(_Classed, Holdings):
    """A ship's sheet. Its items are cargo and upgrades, and its credits are the crew's shared money.

    A ship owes no rolls of its own: someone aboard owes them.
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
    # The game time at which the ship was added, from which its years are counted.
    since: int
    conditions: dict[str, Condition]
    # The destination of its latest journey, if that was given.
    place: NotRequired[Annotated[str, Since(3)]]
    # The label that players will know a hidden ship by, kept here until they meet it.
    label: NotRequired[Annotated[str, Since(3)]]


class Ship(Aggregate[ShipSheet]):
    declaration = ShipSheet


# Anything that can hold credits and items.
Party = Sheet | ShipSheet | StashSheet


def is_character(party: Party) -> TypeGuard[Sheet]:
    return party["kind"] not in ("ship", "stash")


def character_in(party: Party) -> Sheet:
    """The sheet, for a command that takes no ship or stash."""
    if not is_character(party):
        raise Refused("is_a_ship" if party["kind"] == "ship" else "is_a_stash", name=party["name"])
    return party


@event("ship.added", WHOLE, since=2)
class ShipAdded(TypedDict):
    state: ShipSheet


@event("ship.revealed", WHOLE, since=2)
class ShipRevealed(TypedDict):
    """A hidden ship continues in a public stream."""

    state: ShipSheet


class ShipTerms(Advantage, SkillBonus):
    stat: ShipRollable
    base: int
    target: int
    mod: NotRequired[int]
    # The id of the one who helps.
    helper: NotRequired[str]
    # `attack`, `maintenance` or `bankruptcy`.
    purpose: NotRequired[str]


@event("ship.rolled", since=2)
class ShipRolled(ShipTerms, Thrown):
    """A Ship Check or a Bankruptcy Save."""

    kept: int | None
    outcome: Outcome
    # The Condition that made the roll fail without dice.
    unrolled: NotRequired[str]
    # When the Warden ruled the outcome: why, and what the dice gave.
    reason: NotRequired[str]
    rolled: NotRequired[Outcome | None]


@event("ship.attacked", since=2)
class ShipAttacked(TypedDict):
    foe: str


@event("ship.hit", since=2)
class ShipHit(Caused):
    """The cause is `attack` when its own attack failed. `by` is the ship that hit it."""

    amount: int
    hull: int
    through: int


@event("megadamage.suffered", since=2)
class MegadamageSuffered(TableRow):
    """`row` is the new total, up to 9."""


@event("fuel.changed", "fuel", since=2)
class FuelChanged(Change[int]):
    """The cause is `burn`, `travel` or `refuel`."""

    # A fuel leak cost one extra Fuel.
    leaked: NotRequired[bool]


@event("ship.rewarded", since=2)
class ShipRewarded(TypedDict):
    """The crew takes its choice for a successful Bankruptcy Save."""

    choice: Reward
    critical: bool


@event("ship.moved", "place", since=3)
class ShipMoved(Change[str | None]):
    """`after` is None if the journey had no destination."""
