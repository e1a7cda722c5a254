"""What a character can owe: a step that found no dice, or that waits for a choice.

Settling it takes that same step again. Owed steps are stored on the sheet, so they are part of the format.
"""

from typing import Annotated, Literal, NotRequired, TypedDict

from ledger.engine.stored_types import Since
from ledger.game.core.rules.effects import (
    Blow,
    Caused,
    ChanceEffect,
    ChangeEffect,
    DamageEffect,
    HealEffect,
    RandomConditionEffect,
    RestoreEffect,
    Stakes,
    StressEffect,
    WoundsEffect,
)
from ledger.game.core.rules.terms import Mode, Outcome, Rollable, WoundType
from ledger.game.ships.rules import ShipRollable


class Asking(TypedDict, total=False):
    """The [+] and [-] that were specified when a roll was called."""

    adv: bool
    dis: bool
    # Ignore the automatic [+] and [-].
    straight: bool
    # A teamster's trauma response.
    trauma: bool
    # The weapon that is awkward at this range.
    awkward: str
    # The [+] or [-] that the roll's cause imposes, and that cause.
    imposed: Annotated[dict[Mode, str], Since(2)]
    # On an owed Fear Save, the ids of the androids who were Close when it was called.
    androids: Annotated[list[str], Since(3)]


class AfterRoll(Caused, total=False):
    """A step that depends on a Check or Save. The result is filled in before the step is taken."""

    outcome: Outcome
    kept: int | None


class StrikeStep(AfterRoll, Asking, Blow):
    do: Literal["strike"]
    foe: str
    also: NotRequired[Annotated[list[str], Since(2)]]
    weapon: str
    amount: str
    # Direct Wounds, dealt in place of damage: a number, or dice.
    wounds: NotRequired[int | Annotated[str, Since(2)]]


class RestStep(AfterRoll):
    do: Literal["rest"]


class RecoverStep(AfterRoll):
    do: Literal["recover"]


class ShoreLeaveStep(AfterRoll):
    do: Literal["shore_leave"]
    port: str
    choice: NotRequired[str]


class ResistStep(AfterRoll, Stakes):
    do: Literal["resist"]


class SurpriseStep(AfterRoll):
    do: Literal["surprise"]


class TurnOrderStep(AfterRoll):
    do: Literal["turn_order"]


Purpose = (
    StrikeStep
    | RestStep
    | RecoverStep
    | ShoreLeaveStep
    | Annotated[ResistStep, Since(2)]
    | Annotated[SurpriseStep | TurnOrderStep, Since(3)]
)


class Ruling(Caused, Asking, total=False):
    """What a Check, a Save and a Panic Check share."""

    # Set only on a roll that a command calls for. `with_dice` means that it answers an owed roll.
    called: Literal["with_dice", "bare"]
    secret: bool


class CheckStep(Ruling):
    do: Literal["check"]
    kind: Literal["check", "save"]
    stat: Rollable
    skill: NotRequired[str]
    mod: NotRequired[int]
    # The Stress that a failure costs, if not 1.
    cost: NotRequired[str]
    ruled: NotRequired[Outcome]
    reason: NotRequired[str]
    then: NotRequired[Purpose]


class PanicStep(Ruling):
    do: Literal["panic"]


class PanicRowStep(Caused):
    do: Literal["panic_row"]
    row: NotRequired[int]


class WoundRollStep(Caused):
    do: Literal["wound_roll"]
    # Without a type, the roll waits for the Warden to choose one, from `options` if there are any.
    type: NotRequired[WoundType]
    options: NotRequired[list[WoundType]]
    mode: NotRequired[Mode]


class VitalsStep(Caused):
    do: Literal["vitals"]


class DurationStep(Caused):
    """Rolls how long the Condition under `key` lasts."""

    do: Literal["duration"]
    key: str
    amount: str
    unit: str


class ChooseSkillStep(Caused):
    do: Literal["choose_skill"]
    key: str
    choice: NotRequired[str]


class ConvertStep(Caused):
    """Rolls how much of the `spare` Stress a shore leave turns into Saves."""

    do: Literal["convert"]
    amount: str
    spare: int
    choice: NotRequired[str]


class ImproveStep(Caused):
    do: Literal["improve"]
    points: int
    choice: NotRequired[str]


# Why credits move. `set` is the Warden editing a balance, and `heir` is pay owed to the dead.
Spending = Literal[
    "start", "pay", "charge", "set", "buy", "sell", "loot", "debt", "repair", "treatment", "training",
    "shore_leave", "heir", "fuel", "cores", "windfall",
] | Annotated[Literal["loan"], Since(3)]  # fmt: skip


class PaymentStep(Caused):
    """Rolls a sum and moves it. A missing payer or payee is someone outside the ledger."""

    do: Literal["payment"]
    amount: str
    purpose: Spending
    payer: NotRequired[str]
    payee: NotRequired[str]
    what: NotRequired[str]
    reason: NotRequired[str]


class OverdoseStep(Caused):
    do: Literal["overdose"]
    drug: str
    doses: int


class ElapseStep(Caused):
    """Rolls the days that a jump or a shore leave takes, and advances time by those not yet `passed`."""

    do: Literal["elapse"]
    amount: str
    passed: int


class LoyaltyStep(Caused):
    """Rolls a contractor's Loyalty, or a rise in it."""

    do: Literal["loyalty"]
    amount: str


Reward = Literal["upgrade", "repair", "pay", "save"]


class ShipAim(TypedDict, total=False):
    """The purpose of a ship's roll, and the details that each purpose needs."""

    purpose: Literal["attack", "maintenance", "bankruptcy"]
    foe: str
    # The Megadamage of an attack.
    amount: str
    # The attacker was of a higher class than its foe when the attack was called.
    outclasses: Annotated[bool, Since(3)]
    faults: list[str]
    reward: Reward
    creditor: str


class ShipRollStep(Caused, Asking, ShipAim):
    """A Ship Check. Like the two below, it is owed by someone aboard on behalf of `ship`."""

    do: Literal["ship_roll"]
    ship: str
    stat: ShipRollable
    # Who helps, and with which skill.
    helper: NotRequired[str]
    skill: NotRequired[str]
    mod: NotRequired[int]
    cost: NotRequired[str]
    ruled: NotRequired[Outcome]
    reason: NotRequired[str]


class ShipAmountStep(Caused):
    """Rolls the Megadamage that `foe` takes, `times` over, or else the mcr owed to `creditor`."""

    do: Literal["ship_amount"]
    ship: str
    amount: str
    foe: NotRequired[str]
    times: NotRequired[int]
    outclasses: NotRequired[Annotated[bool, Since(3)]]
    creditor: NotRequired[str]


class ShipChanceStep(Caused):
    do: Literal["ship_chance"]
    ship: str
    chance: ChanceEffect


ShipStep = ShipRollStep | ShipAmountStep | ShipChanceStep

# The steps that roll an amount.
AmountStep = (
    StressEffect
    | ChangeEffect
    | HealEffect
    | DamageEffect
    | StrikeStep
    | DurationStep
    | ConvertStep
    | Annotated[WoundsEffect | RestoreEffect | ElapseStep | LoyaltyStep, Since(2)]
)
OwedStep = (
    CheckStep
    | PanicStep
    | PanicRowStep
    | WoundRollStep
    | VitalsStep
    | ChooseSkillStep
    | ImproveStep
    | Annotated[PaymentStep | OverdoseStep | ChanceEffect | RandomConditionEffect | ShipStep, Since(2)]
    | AmountStep
)
OwedKind = Literal["check", "save", "panic", "wound", "death_save", "effect", "choice"]
# The kinds that are rulings. Each is also the name of the command that settles it.
RULING_KINDS = ("check", "save", "panic")
# From `--close`, two lists of ids: the characters who are Close, and those they are Close to.
Closeness = list[list[str]]


class Ordered(TypedDict):
    # The entry that added the Condition or owed roll, and its position among that entry's for the sheet.
    entry: int
    n: int


class Owed(Ordered):
    kind: OwedKind
    step: OwedStep
    close: NotRequired[Closeness]


def stat_of(step: OwedStep) -> Rollable | None:
    return step["stat"] if step["do"] == "check" else None


def lacks_wound_type(step: OwedStep) -> bool:
    return step["do"] == "wound_roll" and "type" not in step
