"""What `View` returns and `--json` prints. docs/commands.md explains the keys."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from ledger.engine.stored_command import StoredCommand
from ledger.game.campaign.rules.options import HouseRules, Options
from ledger.game.core.model.owed import OwedKind
from ledger.game.core.rules.terms import Mode, Rollable, Scope, Status, Tier
from ledger.game.gear.rules.armory import Weapon
from ledger.game.ships.model import ShipStatus

Heading = TypedDict("Heading", {"name": str, "class": str | None, "status": Status})


class Stats(TypedDict):
    strength: int | None
    speed: int | None
    intellect: int | None
    combat: int | None


class Saves(TypedDict):
    sanity: int | None
    fear: int | None
    body: int | None


class Gauges(TypedDict):
    stress: int | None
    min_stress: int | None
    health: int | None
    max_health: int | None
    wounds: int
    max_wounds: int
    bleeding: int


class Particulars(TypedDict):
    max_ap: int
    id: str
    kind: Literal["player", "creature", "contractor"]
    player: str | None
    place: str | None
    instinct: int | None
    loyalty: int | None
    hidden: bool


class FighterJson(TypedDict):
    name: str
    acted: bool


class FightJson(TypedDict):
    round: int
    order: list[FighterJson]


class ArmorJson(TypedDict):
    ap: int
    dr: int


class ConditionFacts(TypedDict):
    id: str
    entry: int
    mode: NotRequired[Mode]
    on: NotRequired[list[Scope]]
    skill: NotRequired[str]
    damage: NotRequired[str]


class Course(TypedDict, total=False):
    # A timed Condition has one of these two, which is None while its duration is owed.
    rounds_left: int | None
    seconds_left: int | None
    # Only for a hazard that has levels.
    level: int


class ConditionJson(ConditionFacts, Course):
    pass


class WeaponJson(Weapon):
    id: str


class OwedInBrief(TypedDict):
    kind: OwedKind
    entry: int


class ItemJson(TypedDict):
    id: str
    count: int


class DebtJson(TypedDict):
    to: str
    amount: int


class HoldingsJson(TypedDict):
    # None until it has had any.
    credits: int | None
    # Apart from the weapons in hand and the armor that is worn.
    items: list[ItemJson]
    debts: list[DebtJson]


class Story(TypedDict):
    pronouns: str | None
    trinket: str | None
    patch: str | None
    bio: str | None
    high_score: int


class TrainingJson(TypedDict):
    skill: str
    tier: Tier
    # One of these is None. `sessions_left` is used under the house rule `rapid_skills`.
    seconds_left: int | None
    sessions_left: int | None


class ContractJson(TypedDict):
    job: str
    salary: int
    # False once the job is over, until its pay is settled.
    open: bool
    owed: int


class SheetJson(Heading, Gauges, Particulars, HoldingsJson, Story):
    stats: Stats
    saves: Saves
    armor: ArmorJson
    skills: dict[str, Tier]
    conditions: list[ConditionJson]
    owed: list[OwedInBrief]
    weapons: list[WeaponJson]
    armor_name: str | None
    abilities: list[str]
    invulnerable: bool
    away: bool
    # What each lowered Stat or Save can be restored to.
    undamaged: dict[str, int]
    training: TrainingJson | None
    contract: ContractJson | None


class ShipStats(TypedDict):
    thrusters: int
    battle: int
    systems: int


_ShipHeading = TypedDict(
    "_ShipHeading", {"name": str, "kind": Literal["ship"], "class": int, "status": ShipStatus}
)


class ShipFacts(_ShipHeading):
    hull: int
    max_hull: int
    # The total that it has taken, and the dice that it deals.
    megadamage: int
    damage: str | None
    fuel: int
    cores: int
    bankruptcy: int | None
    id: str
    hidden: bool


class ShipJson(ShipFacts, HoldingsJson):
    jump_rating: int | None
    stats: ShipStats
    conditions: list[ConditionJson]
    aboard: list[str]


class PendingJson(TypedDict):
    """A sealed command that is not yet revealed."""

    entry: int
    command: str


class CurrentSheetJson(SheetJson):
    pending: list[PendingJson]


class CurrentShipJson(ShipJson):
    pending: list[PendingJson]


class StashJson(HoldingsJson):
    id: str
    name: str
    kind: str


class CounterJson(TypedDict):
    name: str
    value: int
    # The counter moves by `change` every `every` seconds.
    change: int | None
    every: int | None
    id: str
    hidden: bool


class ClockJson(TypedDict):
    day: int
    # The seconds of game time since the campaign began.
    seconds: int
    counters: list[CounterJson]


class OwedJson(OwedInBrief):
    character: str
    stat: Rollable | None
    # The sides of each die.
    dice: list[int]
    options: list[str]
    command: str


# `type`, `character`, and then the fields that the event declares in its subject's `model`.
EventJson = Mapping[str, object]


class EntryJson(TypedDict):
    entry: int
    head: str
    events: list[EventJson]
    at: str
    session: int | None
    command: StoredCommand | None
    note: str | None
    played_at: str | None
    link: str | None
    secret: bool
    withheld: bool
    # The character whose player issued it. None means the Warden.
    by: str | None
    undone_by: NotRequired[int]
    voided_by: NotRequired[int]
    amended_by: NotRequired[int]
    retold_by: NotRequired[int]


class ShowJson(EntryJson):
    before: list[SheetJson]
    ships_before: list[ShipJson]
    caused_by: list[int]
    caused: list[int]


class ReplayJson(EntryJson):
    sheets: list[SheetJson]
    ships: list[ShipJson]


class ReceiptJson(EntryJson):
    owed: list[OwedJson]
    recorded: bool


class RulesJson(TypedDict):
    options: Options
    house: HouseRules
