"""Damage through DR, cover and armor, then Health and Wounds; and range bands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, get_args

from ledger.game.campaign.rules.options import BOOK, Rules
from ledger.game.core.rules.terms import Band, Mode, Severity

# AP and DR.
COVER = {"insignificant": (5, 0), "light": (10, 0), "heavy": (20, 5)}
BANDS: tuple[Band, ...] = get_args(Band)
# The highest row of the Wounds table with each severity.
_SEVERITIES: dict[Severity, int] = {"flesh": 0, "minor": 4, "major": 6, "lethal": 8, "fatal": 9}


class Hit(NamedTuple):
    through: int
    armor_destroyed: bool = False
    cover_destroyed: bool = False


def absorb(amount: int, ap: int, dr: int, cover: int, anti_armor: bool, rules: Rules) -> Hit:
    """What gets through to Health, and what breaks."""
    left = max(0, amount - dr)

    def holds(protection: int, damage: int) -> bool:
        return damage == 0 or damage < protection or (damage == protection and rules["armor_holds_on_equal"])

    if anti_armor and left:
        return Hit(left, ap > 0, cover > 0)
    if rules["cover"] == "layered":
        if holds(cover, left):
            return Hit(0)
        if holds(ap, left - cover):
            return Hit(0, False, cover > 0)
    elif holds(ap + cover, left):
        return Hit(0)
    return Hit(left - ap - cover, ap > 0, cover > 0)


def ap_left(ap: int, rules: Rules) -> int:
    """The AP that remains after a hit breaks armor."""
    return max(0, ap - 1) if rules["armor_wears"] else 0


def lose_health(
    damage: int,
    health: int | None,
    max_health: int | None,
    wounds: int,
    max_wounds: int,
    rules: Rules = BOOK,
) -> tuple[int | None, int, bool]:
    """The new Health, the Wounds taken, and whether Health ran out at Maximum Wounds."""
    if health is None or max_health is None or rules["lethality"]:
        return None, int(wounds < max_wounds), wounds + 1 >= max_wounds
    health -= damage
    taken = 0
    while health <= 0:
        if wounds + taken < max_wounds:
            taken += 1
        if wounds + taken >= max_wounds:
            return 0, taken, True
        health = max_health if rules["no_carryover"] else health + max_health
    return health, taken, False


def wound_row(faces: Sequence[int], mode: Mode | None) -> int:
    """A wound [+] favours the attacker, so it keeps the higher die."""
    return min(faces) if mode == "dis" else max(faces)


def severity(row: int) -> Severity:
    return next(name for name, highest in _SEVERITIES.items() if row <= highest)


def band_at(typed: str) -> tuple[Band, bool] | None:
    """The band of a distance such as `15m`, and whether it fell in a gap between two bands."""
    found = re.fullmatch(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?) ?(?:m|metres?|meters?|metros?)?", typed.lower())
    if not found:
        return None
    metres = float(found[1].replace(",", "."))
    if metres < 1:
        return "adjacent", False
    if metres <= 10:
        return "close", metres < 5
    if metres <= 100:
        return "long", metres < 20
    return "extreme", False
