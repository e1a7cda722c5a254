"""The vocabulary of effects that table rows are made of. docs/house-rules.md describes it for users."""

from typing import Annotated, Literal, NotRequired, TypedDict

from ledger.engine.stored_types import Since
from ledger.game.core.rules.terms import Band, Mode, SaveName, Scope, StatName, StatOrSave, Status, WoundType

Changeable = Literal[StatOrSave, "min_stress", "max_wounds", "max_health", "bleeding"]


class Caused(TypedDict, total=False):
    # The cause, such as `save` or `panic:jumpy`, and the character responsible.
    cause: str
    by: str


class Aimed(Caused, total=False):
    # Who suffers a row's effect, if not the character who rolled it.
    to: Literal["self", "close", "crew"]


class Distance(TypedDict, total=False):
    range: Band
    # The distance as typed, and whether it fell between two bands.
    metres: str
    gap: bool


class Blow(Caused, Distance, total=False):
    """How a hit lands, apart from its amount."""

    # The Warden's `type` overrides the weapon's `types`. All of `types` are rolled, unless `either` is set.
    type: WoundType
    types: list[WoundType]
    either: bool
    wound_adv: bool
    wound_dis: bool
    anti_armor: bool
    # It ignores armor and DR.
    direct: bool
    cover: int
    cover_dr: int


class Behaviour(TypedDict, total=False):
    """What a Condition does to rolls, and each round."""

    mode: Mode
    on: list[Scope]
    # The first roll that the Condition affects uses it up.
    once: bool
    damage: str
    # The skill that gives no bonus.
    skill: str


class StressEffect(Aimed):
    do: Literal["stress"]
    amount: str
    overflow: NotRequired[StatOrSave]


class ChangeEffect(Aimed):
    do: Literal["change"]
    field: Changeable
    amount: str


class HealEffect(Aimed):
    do: Literal["heal"]
    amount: str


class DamageEffect(Aimed, Blow):
    do: Literal["damage"]
    amount: str
    adv: NotRequired[bool]
    dis: NotRequired[bool]
    # The amount is halved, rounding down.
    halved: NotRequired[Annotated[bool, Since(2)]]


class WoundsEffect(Aimed, Blow):
    """Direct Wounds."""

    do: Literal["wounds"]
    amount: str


_Lasting = TypedDict("_Lasting", {"for": str}, total=False)


class ConditionEffect(Aimed, Behaviour, _Lasting):
    do: Literal["condition"]
    id: str
    # The player has to choose its skill.
    choose: NotRequired[bool]
    # The game time from which its duration counts, if that is not now.
    since: NotRequired[Annotated[int, Since(2)]]
    # The table invented this Condition, even if its name is also a listed one's.
    custom: NotRequired[Annotated[bool, Since(2)]]


_OnlyFrom = TypedDict("_OnlyFrom", {"from": Status}, total=False)


class StatusEffect(Aimed, _OnlyFrom):
    do: Literal["status"]
    status: Status


class DeathSaveEffect(Aimed):
    do: Literal["death_save"]


class LoseSkillEffect(Aimed):
    do: Literal["lose_skill"]


class PanicRowsEffect(Aimed):
    do: Literal["panic_rows"]
    count: int


class CureEffect(Aimed):
    """Ends a Condition, or `bleeding`."""

    do: Literal["cure"]
    id: str


Restorable = Literal[StatOrSave, "wounds", "min_stress"]


class RestoreEffect(Aimed):
    """Moves a figure back towards its undamaged value. The amount may be `all`."""

    do: Literal["restore"]
    field: Restorable
    amount: str


class RandomConditionEffect(Aimed):
    """One of the lasting Conditions of the Panic table."""

    do: Literal["random_condition"]


class PatchEffect(Aimed):
    """Makes a holed vaccsuit airtight."""

    do: Literal["patch"]


# The effects that contain no other effects.
PlainEffect = (
    StressEffect
    | ChangeEffect
    | HealEffect
    | DamageEffect
    | ConditionEffect
    | StatusEffect
    | DeathSaveEffect
    | LoseSkillEffect
    | PanicRowsEffect
    | Annotated[WoundsEffect | CureEffect | RestoreEffect | RandomConditionEffect | PatchEffect, Since(2)]
)


class Stakes(TypedDict, total=False):
    """What follows from a Save's success, from its failure, and also from a critical failure."""

    passes: Annotated[list[PlainEffect], Since(2)]
    fails: Annotated[list[PlainEffect], Since(2)]
    fumbles: Annotated[list[PlainEffect], Since(2)]


class SaveEffect(Aimed, Stakes):
    do: Literal["save"]
    stat: SaveName
    mode: NotRequired[Annotated[Mode, Since(2)]]


class ChanceEffect(Aimed):
    """A 10% chance happens on a d10's 0. Any other happens on a d100 below `percent`."""

    do: Literal["chance"]
    percent: int
    then: list[PlainEffect]


Effect = PlainEffect | SaveEffect | Annotated[ChanceEffect, Since(2)]


class Traits(Behaviour, total=False):
    """All that a Condition does by itself."""

    # The occasion on which the Warden is reminded of it.
    remind: Literal["attack", "action", "arrival"]
    # What follows when its time is up.
    then: Effect
    # What follows when the Warden removes it.
    ending: Annotated[Effect, Since(2)]
    # A successful Check of this Stat ends the Condition.
    ends_on: Annotated[StatName, Since(2)]


class RowLabel(TypedDict):
    id: str
    # A table's own words for the row.
    name: NotRequired[str]
    text: NotRequired[str]


class Row(RowLabel):
    effects: list[Effect]


class Span(Row):
    # The highest face that gives this row.
    highest: int


class OwnTable(TypedDict):
    """A table for `roll`. Its die reads from `lowest`, which is 0 or 1, to the last row's `highest`."""

    lowest: int
    rows: list[Span]
