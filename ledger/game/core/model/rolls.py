"""The events of dice rolls. A roll changes nothing itself: its consequences are further events."""

from typing import Annotated, Literal, NotRequired, TypedDict

from ledger.engine.stored_types import Since
from ledger.engine.topics import event
from ledger.game.core.rules.dice import Total
from ledger.game.core.rules.effects import RowLabel
from ledger.game.core.rules.terms import Mode, Outcome, Rollable, Severity, WoundType
from ledger.game.ships.rules import ShipRollable

Source = Literal["table", "app"]


class Thrown(TypedDict):
    # A ruling that was made without dice has no faces and no source.
    dice: list[int]
    source: Source | None


class Summed(Thrown, Total):
    # Only the total of the table's dice was given, so `dice` is empty.
    faces_unknown: NotRequired[Annotated[bool, Since(3)]]


class Sources(TypedDict, total=False):
    """The net [+] or [-], and where each came from, such as `warden` or `condition:rage`."""

    mode: Mode
    adv: list[str]
    dis: list[str]
    # The sources that `--straight` ignored.
    set_aside: list[str]


class Advantage(Sources, total=False):
    # The keys of the Conditions that the roll uses up.
    spent: list[str]


class SkillBonus(TypedDict, total=False):
    skill: str
    bonus: int
    no_bonus: Literal["lacks", "loss_of_confidence", "house_rule"]


class CheckTerms(Advantage, SkillBonus):
    """A Check or Save before it is rolled. The target is `base` + `bonus` + `mod`."""

    stat: Rollable
    base: int
    target: int
    mod: NotRequired[int]
    doomed: NotRequired[bool]
    # The step that it is made for, such as `rest` or `strike`.
    purpose: NotRequired[str]
    # With the purpose `resist`: what it is made against, such as `weapon:flamethrower`.
    against: NotRequired[Annotated[str, Since(2)]]


class RulingNotes(TypedDict, total=False):
    # When the Warden ruled the outcome: why, and what the dice gave.
    reason: str
    rolled: Outcome | None
    # On a secret roll: whose it is, and the Stress that its failure will cost.
    of: str
    cost: str


class JudgedRoll(CheckTerms, Thrown, RulingNotes):
    kept: int | None
    outcome: Outcome


@event("check.rolled")
class CheckRolled(JudgedRoll):
    pass


@event("save.rolled")
class SaveRolled(JudgedRoll):
    pass


class PanicTerms(Advantage):
    stress: int


class PanicVerdict(TypedDict):
    kept: int
    panicked: bool
    # The row of the Panic table, unless the row is rolled on a separate die.
    row: NotRequired[int]
    # Whose secret roll it is.
    of: NotRequired[str]


@event("panic.rolled")
class PanicRolled(PanicTerms, Thrown, PanicVerdict):
    pass


class TableRow(RowLabel):
    row: int


@event("panic.suffered")
class PanicSuffered(TableRow):
    # Set only if the row was rolled on a separate die.
    dice: NotRequired[list[int]]
    source: NotRequired[Source | None]


class WoundTerms(TypedDict):
    wound_type: WoundType
    mode: NotRequired[Mode]


@event("wound.rolled")
class WoundRolled(WoundTerms, TableRow, Thrown):
    severity: Severity


@event("death_save.rolled")
class DeathSaveRolled(TableRow, Thrown):
    pass


_For = TypedDict("_For", {"for": str})


class AmountTerms(Sources, _For):
    """An amount such as `2d10+1`, and what it is `for`."""

    expr: str
    cause: NotRequired[str]
    # A new character's class modifier.
    bonus: NotRequired[int]
    # For credits: what the total counts, such as `kcr`.
    unit: NotRequired[Annotated[str, Since(2)]]
    # In a sealed command: whom it is for.
    of: NotRequired[Annotated[str, Since(3)]]


@event("dice.rolled")
class DiceRolled(AmountTerms, Summed):
    pass


@event("chance.rolled", since=2)
class ChanceRolled(Thrown):
    percent: int
    happened: bool
    # What it is a risk of, such as `treatment:slicksim`.
    cause: str


@event("table.rolled", since=2)
class TableRolled(TableRow, Thrown):
    """A roll on one of the campaign's own tables. `row` is the face."""

    table: str
    # Whom a secret roll is for.
    of: NotRequired[str]


_MaybeFor = TypedDict("_MaybeFor", {"for": str}, total=False)


class Terms(Advantage, SkillBonus, _MaybeFor, total=False):
    """The target and modifiers of any kind of roll, before it is rolled."""

    stat: Rollable | ShipRollable
    helper: str
    of: str
    base: int
    target: int
    mod: int
    doomed: bool
    purpose: str
    against: str
    unit: str
    stress: int
    wound_type: WoundType
    expr: str
    cause: str
