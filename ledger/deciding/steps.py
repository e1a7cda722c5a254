"""Steps: the pieces of a rule that a command asks for, and those that follow from them.

The tables' effects are steps, and so is everything that can be owed. The steps declared here need no dice, so
they are taken at once and never stored.
"""

from typing import Literal, NotRequired, TypedDict

from ledger.game.core.model.character import Sheet
from ledger.game.core.model.owed import Owed, OwedStep, Purpose
from ledger.game.core.rules.effects import Blow, Caused, Effect
from ledger.game.core.rules.terms import Outcome, Rollable, WoundType


class AftermathStep(TypedDict):
    """The consequences of a Check or Save, once its outcome is known."""

    do: Literal["aftermath"]
    kind: Literal["check", "save"]
    stat: Rollable
    outcome: Outcome
    kept: int | None
    # The Stress that a failure costs, if the Warden named it.
    cost: str | None
    then: Purpose | None


class HitStep(TypedDict):
    do: Literal["hit"]
    amount: int
    blow: Blow
    by: NotRequired[str]
    critical: NotRequired[str]
    # The id of the weapon, for its own effects.
    weapon: NotRequired[str]


class WeaponEffectsStep(TypedDict):
    do: Literal["weapon_effects"]
    weapon: str
    effects: list[Effect]


class WoundStep(TypedDict):
    do: Literal["wound"]
    count: int
    blow: Blow


class Answer(TypedDict, total=False):
    type: WoundType
    choice: str


class SettleStep(TypedDict):
    do: Literal["settle"]
    # None for a ruling that was played, but is no longer owed after a correction.
    key: str | None
    owed: Owed
    answer: Answer


class TogetherStep(TypedDict):
    """Everyone's dice come first, and the consequences after."""

    do: Literal["together"]
    tasks: "list[Task]"


class LastWoundStep(Caused):
    do: Literal["last_wound"]


class ExpireStep(Caused):
    do: Literal["expire"]


class RoundStep(Caused):
    do: Literal["round"]


class ExposureStep(TypedDict):
    """Apply hazards for the time since the clock read `since`: one round, or a wait."""

    do: Literal["exposure"]
    since: int
    round: bool


class HourStep(TypedDict):
    """The Save for one hour of a hazard, counted from when it began, and then those up to `last`."""

    do: Literal["hour"]
    hazard: str
    hour: int
    last: int
    # How many more hours may be applied. The rest are only listed.
    room: int


class DoseStep(Caused):
    """Applies an item's effects to the character it is used on."""

    do: Literal["dose"]
    item: str


# Join the unions last, because Python rebuilds the whole union for each member added after one.
Step = (
    AftermathStep
    | HitStep
    | WeaponEffectsStep
    | WoundStep
    | SettleStep
    | TogetherStep
    | LastWoundStep
    | ExpireStep
    | RoundStep
    | DoseStep
    | ExposureStep
    | HourStep
    | Purpose
    | Effect
    | OwedStep
)
Task = tuple[Sheet, Step]


def is_downtime(step: Step) -> bool:
    """Whether it is the result of a Rest Save or of shore leave."""
    then = step["then"] if step["do"] == "aftermath" else None
    return then is not None and then["do"] in ("rest", "shore_leave")
