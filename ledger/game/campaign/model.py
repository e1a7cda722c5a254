"""The Campaign aggregate: the table's name, game session, clock and house rules, and their events."""

from typing import Annotated, Literal, NotRequired, TypedDict

from ledger.engine.aggregate import Aggregate
from ledger.engine.stored_types import Since
from ledger.engine.topics import WHOLE, Change, ItemChange, event
from ledger.game.campaign.rules.options import HouseRules, RuleValue

# With `players`, the ledger rolls for creatures and secrets, and the crew's rolls are owed.
DiceMode = Literal["app", "table"] | Annotated[Literal["players"], Since(2)]
DICE_MODES: tuple[DiceMode, ...] = ("app", "table", "players")

# The entry at which a game session really began, if it was started late.
_Backdated = TypedDict("_Backdated", {"from": Annotated[int, Since(2)]}, total=False)


class GameSession(_Backdated):
    number: int
    title: str | None
    open: bool


class Fight(TypedDict):
    # The rounds that had passed when it began.
    began: int
    # The ids of the foes that it was started with, except hidden ones.
    foes: NotRequired[list[str]]
    surprise: NotRequired[bool]
    strict: NotRequired[bool]


class KeptDice(TypedDict):
    """What a player has rolled for a character who has not joined yet."""

    # The totals by Stat, Save or part of the kit, before any class modifier.
    totals: dict[str, int]
    # Whether any came from the table's own dice.
    typed: bool


class CampaignState(TypedDict):
    id: str
    name: str
    lang: str
    dice: DiceMode
    session: GameSession
    # Game time is the rounds that have passed, plus the seconds waited.
    round: int
    waited: int
    # Only the rules that differ from the book.
    rules: HouseRules
    # The rounds that belong to fights that are over.
    earlier_rounds: NotRequired[Annotated[int, Since(2)]]
    fight: NotRequired[Annotated[Fight, Since(3)]]
    # What players call hidden creatures, by id.
    labels: NotRequired[Annotated[dict[str, str], Since(2)]]
    # While it is set, players may buy at list price.
    shop: NotRequired[Annotated[bool, Since(3)]]
    # Dice rolled for characters who have not joined yet, by the name of the player who rolled.
    newcomers: NotRequired[Annotated[dict[str, KeptDice], Since(3)]]


class Campaign(Aggregate[CampaignState]):
    declaration = CampaignState


@event("campaign.created", WHOLE)
class CampaignCreated(TypedDict):
    state: CampaignState


@event("session.started", "session")
class SessionStarted(Change[GameSession]):
    pass


@event("session.ended", "session")
class SessionEnded(Change[GameSession]):
    pass


@event("rule.changed", "rules")
class RuleChanged(ItemChange[RuleValue]):
    """A house rule changed. None stands for the book's value."""

    # Set if the rule's name is one that event schema 1 did not have.
    later: NotRequired[Annotated[bool, Since(2)]]


@event("time.passed", "waited")
class TimePassed(Change[int]):
    pass


@event("round.passed", "round")
class RoundPassed(Change[int]):
    # The round's number within this fight, if that differs from `after`.
    number: NotRequired[Annotated[int, Since(2)]]


@event("fight.ended", "earlier_rounds", since=2)
class FightEnded(Change[int | None]):
    """The next round is the first of a new fight. This is bookkeeping, and the log does not show it."""


@event("dice.changed", "dice", since=2)
class DiceChanged(Change[DiceMode]):
    pass


@event("label.changed", "labels", since=2)
class LabelChanged(ItemChange[str]):
    """The key is the id of a hidden creature."""
