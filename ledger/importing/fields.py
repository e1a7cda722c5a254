"""The sheet fields that an import can fill, grouped by the type of their value."""

from typing import Literal, TypedDict, get_args

from ledger.game.core.model.character import Gauge
from ledger.game.core.rules.terms import Band, Rollable

Number = Literal[Rollable, Gauge, "ap", "dr", "max_stress"]
Text = Literal["player", "class", "armor", "pronouns", "trinket", "patch", "bio"]
Tally = Literal["credits", "high_score"]
Listing = Literal["skills", "weapons", "conditions", "items", "abilities"]
# `line` is a creature's whole stat line.
Field = Literal["name", "line", Tally, Number, Text, Listing]
NUMBERS: tuple[Number, ...] = get_args(Number)
TEXTS: tuple[Text, ...] = get_args(Text)
TALLIES: tuple[Tally, ...] = get_args(Tally)
LISTS: tuple[Listing, ...] = get_args(Listing)
# No roll depends on these fields, so an unreadable one is reported and the import goes on.
EXTRAS: tuple[Field, ...] = (*TALLIES, "pronouns", "trinket", "patch", "bio", "items")


class WeaponFacts(TypedDict, total=False):
    """A weapon's details from the file, as options for `equip`."""

    damage: str
    range: Band
    shots: int
    loaded: int | None
    type: str
    anti_armor: bool
    wound_adv: bool
    wound_dis: bool
