"""Characters arriving, and changes to their sheets other than harm."""

from typing import Annotated, Literal, TypedDict

from ledger.declared import Since
from ledger.domain.character import Condition, Sheet
from ledger.domain.events.topics import NAMED, WHOLE, Change, FieldChange, ItemChange, event
from ledger.domain.steps import Owed
from ledger.rules.gear import Weapon
from ledger.rules.terms import Status, Tier

LaterReminder = Literal[
    # Its stat line gave no Wounds, so it has one.
    "assumed_wounds",
    # The blow does nothing to it.
    "invulnerable",
    # The weapon `id` also hits everyone Adjacent: name them all as the target.
    "blast",
    # The weapon `id` cannot fire in the next round.
    "slow",
    # The hazard `id` does nothing to an android, or is kept off by armor or gear.
    "unaffected",
    "shielded",
    # The hazard `id` strikes each round, and `wait` passes no rounds.
    "exposed",
    # Three weeks without food is about as long as anyone lives.
    "starving",
    # Under `opt_in_stress`: the player says whether to take Stress and, if `id` is `panic`, a Panic Check.
    "opt_in",
    # A ship's Check failed, and nobody's place is the ship.
    "nobody_aboard",
    # The crew's ship took Megadamage, which calls for maintenance after the fight.
    "maintenance",
    # Natural healing has been tried within a day.
    "healed_today",
    # The row of a secret roll is no longer in its table.
    "row_replaced",
    # Spare copies of the item `id` differed, and now have the list's figures.
    "as_listed",
]
# What the Warden can overrule.
Objection = Literal[
    "balance", "item", "prerequisite", "fuel", "cores", "weekly", "training", "cryosleep", "navigation"
] | Annotated[Literal["class", "ashore", "no_target", "no_benefit"], Since(3)]  # fmt: skip
Reminder = (
    Literal["status", "condition", "prerequisite", "already", "unstable", "stabilized"]
    | Annotated[LaterReminder, Since(2)]
    # `id` is the text after an item's name that meant nothing to the ledger.
    | Annotated[Literal["details_left_out"], Since(3)]
)


@event("character.added", WHOLE)
class CharacterAdded(TypedDict):
    state: Sheet


@event("character.revealed", WHOLE)
class CharacterRevealed(TypedDict):
    """A hidden creature goes on as a public stream."""

    state: Sheet


@event("character.renamed", "name", since=2)
class CharacterRenamed(Change[str]):
    pass


@event("character.moved", "place")
class CharacterMoved(Change[str | None]):
    pass


@event("status.changed", "status")
class StatusChanged(Change[Status]):
    pass


@event("sheet.changed", NAMED)
class SheetChanged(FieldChange):
    """By a rule."""


@event("sheet.set", NAMED)
class SheetSet(FieldChange):
    """By the Warden's hand."""


@event("skill.changed", "skills")
class SkillChanged(ItemChange[Tier]):
    pass


@event("weapon.changed", "weapons")
class WeaponChanged(ItemChange[Weapon]):
    """Gained, lost, fired or reloaded."""


@event("condition.added", "conditions")
class ConditionAdded(ItemChange[Condition]):
    pass


@event("condition.timed", "conditions")
class ConditionTimed(ItemChange[Condition]):
    """Its duration or its skill becomes known."""


@event("condition.removed", "conditions")
class ConditionRemoved(ItemChange[Condition]):
    pass


@event("owed.called", "owed")
class OwedCalled(ItemChange[Owed]):
    pass


@event("owed.settled", "owed")
class OwedSettled(ItemChange[Owed]):
    pass


@event("owed.waived", "owed")
class OwedWaived(ItemChange[Owed]):
    pass


@event("owed.dropped", "owed")
class OwedDropped(ItemChange[Owed]):
    """It no longer applies."""


@event("warden.reminded")
class WardenReminded(TypedDict):
    about: Reminder
    # The Condition, status or skill that it concerns.
    id: str | None


@event("warden.overruled", since=2)
class WardenOverruled(TypedDict):
    """The command would have been refused."""

    about: Objection
    reason: str


@event("high_score.changed", "high_score", since=2)
class HighScoreChanged(Change[int | None]):
    pass


@event("undamaged.changed", "undamaged", since=2)
class UndamagedChanged(ItemChange[int]):
    """Bookkeeping beside a change to the Stat or Save that is its key, with nothing to tell."""
