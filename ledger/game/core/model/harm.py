"""Stress, attacks, damage and Wounds."""

from typing import Annotated, NotRequired

from ledger.engine.stored_types import Since
from ledger.engine.topics import Change, event
from ledger.game.core.rules.effects import Caused, Distance
from ledger.game.core.rules.terms import WoundType


@event("stress.changed", "stress")
class StressChanged(Change[int]):
    # The amount before any limit was applied, and the points that went beyond the maximum.
    amount: int
    overflow: NotRequired[int]


@event("attack.made")
class AttackMade(Distance):
    foe: str
    weapon: str
    # The ids of the others who are caught in a blast.
    also: NotRequired[Annotated[list[str], Since(2)]]
    # Why the Warden allowed it beyond range or without shots.
    reason: NotRequired[str]


class Landing(Caused, Distance, total=False):
    cover: int
    cover_dr: int
    cover_destroyed: bool
    anti_armor: bool
    direct: bool
    # The amount is half of what was rolled.
    halved: Annotated[bool, Since(2)]
    wound_type: WoundType
    # The house rule that was applied to a critical hit.
    critical: str


@event("damage.taken")
class DamageTaken(Landing):
    amount: int
    dr: int
    ap: int
    # What reached Health.
    through: int


@event("armor.destroyed", "ap")
class ArmorDestroyed(Change[int]):
    pass


@event("health.changed", "health")
class HealthChanged(Change[int | None]):
    pass


@event("wound.taken", "wounds")
class WoundTaken(Change[int]):
    pass


@event("wound.healed", "wounds")
class WoundHealed(Change[int]):
    pass
