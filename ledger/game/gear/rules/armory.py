"""The weapon and armor lists."""

from typing import Annotated, NotRequired, TypedDict

from ledger.engine.stored_types import Since
from ledger.game.core.rules.terms import WOUND_TYPES, Band, Mode, StatName, WoundType


class Weapon(TypedDict):
    # None is any range.
    range: Band | None
    damage: str
    # The shots loaded, and the capacity. None for a weapon that takes no shots.
    shots: int | None
    max_shots: int | None
    # Every wound type is rolled or, with `either`, only one of them.
    types: list[WoundType]
    either: NotRequired[bool]
    wound_mode: Mode | None
    anti_armor: NotRequired[bool]
    # Direct Wounds, dealt in place of damage: a number, or dice.
    wounds: NotRequired[int | Annotated[str, Since(2)]]
    # The damage at bands beyond the weapon's range, and the bands at which attacks have [-].
    damage_at: NotRequired[dict[Band, str]]
    dis_at: NotRequired[list[Band]]
    # A smart-link is fitted, and its damage includes that.
    linked: NotRequired[Annotated[bool, Since(2)]]


class Worn(TypedDict):
    """The fields of a sheet that armor fills."""

    armor: str | None
    ap: int
    max_ap: int
    dr: int


class Armor(TypedDict):
    ap: int
    dr: int
    modes: NotRequired[dict[StatName, Mode]]


class CreatureFields(TypedDict, total=False):
    """The fields of a sheet that a creature's stat line gives."""

    combat: int | None
    instinct: int | None
    loyalty: int | None
    ap: int
    dr: int
    max_wounds: int
    max_health: int | None
    health: int | None
    weapons: dict[str, Weapon]
    abilities: Annotated[list[str], Since(2)]
    invulnerable: Annotated[bool, Since(2)]


class StatLine(CreatureFields, total=False):
    # How many there are, as in `6 Guards`.
    count: Annotated[int, Since(2)]
    # The line gave no Wounds, so the creature is given one.
    assumed_wounds: Annotated[bool, Since(2)]


def weapon(range: Band | None, damage: str, shots: int | None, wound: str = "") -> Weapon:
    """`wound` is a type, or two joined by `&` (both) or `|` (either), perhaps followed by `+` or `-`."""
    names = wound.rstrip("+-").replace("|", "&").split("&")
    made: Weapon = {
        "range": range,
        "damage": damage,
        "shots": shots,
        "max_shots": shots,
        "types": [type for name in names for type in WOUND_TYPES if type == name],
        "wound_mode": "adv" if wound.endswith("+") else "dis" if wound.endswith("-") else None,
    }
    return {**made, "either": True} if "|" in wound else made


BY_STRENGTH = "strength/10"

WEAPONS: dict[str, Weapon] = {
    "boarding_axe": weapon("adjacent", "2d10", None, "gore+"),
    "combat_shotgun": {**weapon("close", "4d10", 4, "gunshot"), "damage_at": {"long": "1d10"}},
    "crowbar": weapon("adjacent", "1d5", None, "blunt+"),
    "flamethrower": weapon("close", "2d10", 4, "fire+"),
    "flare_gun": weapon("long", "1d5", 2, "fire-"),
    "foam_gun": weapon("close", "1", 3, "blunt"),
    "frag_grenade": weapon("close", "3d10", 1, "fire"),
    "machine_gun": weapon("long", "4d10", 5, "gunshot+"),
    "hand_welder": weapon("adjacent", "1d10", None, "bleeding"),
    "laser_cutter": weapon("long", "1d100", 6, "bleeding|gore+"),
    "nail_gun": weapon("close", "1d5", 32, "bleeding"),
    "pulse_rifle": weapon("long", "3d10", 5, "gunshot"),
    "revolver": weapon("close", "1d10+1", 6, "gunshot"),
    "rigging_gun": weapon("close", "1d10", 1, "bleeding+"),
    "scalpel": weapon("adjacent", "1d5", None, "bleeding+"),
    "smart_rifle": {
        **weapon("extreme", "4d10", 3, "gunshot+"),
        "anti_armor": True,
        "dis_at": ["adjacent", "close"],
    },
    "smg": weapon("long", "2d10", 5, "gunshot"),
    "stun_baton": weapon("adjacent", "1d5", None, "blunt"),
    "tranq_pistol": weapon("close", "1d5", 6, "blunt"),
    "unarmed": weapon("adjacent", BY_STRENGTH, None, "blunt"),
    "vibechete": {**weapon("adjacent", "3d10", None, "bleeding&gore"), "anti_armor": True},
}

ARMOR: dict[str, Armor] = {
    "crew_attire": {"ap": 1, "dr": 0},
    "vaccsuit": {"ap": 3, "dr": 0, "modes": {"speed": "dis"}},
    "hazard_suit": {"ap": 5, "dr": 0},
    "standard_battle_dress": {"ap": 7, "dr": 0},
    "advanced_battle_dress": {"ap": 10, "dr": 3, "modes": {"speed": "dis", "strength": "adv"}},
}
