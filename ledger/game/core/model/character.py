"""The Character aggregate: the sheet of a player character, creature or contractor, and its events."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Literal, NotRequired, TypedDict, TypeVar, get_args

from ledger.engine.aggregate import Aggregate
from ledger.engine.stored_types import Since
from ledger.engine.topics import NAMED, WHOLE, Change, FieldChange, ItemChange, event
from ledger.errors import Refused
from ledger.game.core.model.holdings import Holdings
from ledger.game.core.model.owed import Ordered, Owed
from ledger.game.core.rules.effects import Traits
from ledger.game.core.rules.terms import ClassName, Rollable, Status, Tier
from ledger.game.gear.rules.armory import Weapon
from ledger.words import Term

Item = TypeVar("Item", bound=Ordered)
Gauge = Literal["max_health", "health", "max_wounds", "wounds", "min_stress", "stress", "bleeding"]
# The fields of a sheet that hold a number.
Figure = Literal[Rollable, Gauge, "ap", "max_ap", "dr"]
Text = Literal["pronouns", "trinket", "patch", "bio"]
TEXTS: tuple[Text, ...] = get_args(Text)
SheetField = Literal[
    Figure,
    Text,
    "high_score",
    "credits",
    "name",
    "class",
    "player",
    "place",
    "status",
    "armor",
    "trauma_used",
    "void",
    "invulnerable",
]
# Each limit is listed before the figure that it bounds.
GAUGES: tuple[Gauge, ...] = get_args(Gauge)
OUT_OF_PLAY = ("dead", "retired")


class Exposure(TypedDict):
    # The game time from which the hazard's rounds and hours count.
    began: int
    # The level of radiation, or the damage of corrosive air.
    level: NotRequired[int]
    # Whether armor or gear protected the character when time last passed.
    shielded: NotRequired[bool]


class Condition(Ordered, Traits):
    id: str
    # For a timed Condition: its unit, its start, and its end, which is None while its duration is owed.
    unit: NotRequired[Literal["seconds", "rounds"]]
    since: NotRequired[int]
    until: NotRequired[int | None]
    # Only on a hazard.
    exposure: NotRequired[Annotated[Exposure, Since(2)]]


class Training(TypedDict):
    skill: str
    tier: Tier
    # The game time at which training ends or, under `rapid_skills`, the game sessions that are left.
    until: NotRequired[int]
    sessions: NotRequired[int]


class Contract(TypedDict):
    job: str
    # Credits per month.
    salary: int
    # The entry and game time of the hiring, and how many months' pay have fallen due. Any motivation is
    # stored in that entry.
    entry: int
    since: int
    months: int
    # False once the job is over, until the last of the pay is settled.
    open: bool


_Classed = TypedDict("_Classed", {"class": ClassName | Annotated[str, Since(3)] | None})


class Sheet(_Classed, Holdings):
    """A field is None if the character has no such figure. For example, a creature has no Stress."""

    # `c` and the number of the entry that added it, with `-2` and so on if that entry added several.
    id: str
    name: str
    kind: Literal["player", "creature", "contractor"]
    hidden: bool
    # True if the character was struck out, or was revealed and continues in a public stream.
    void: bool
    status: Status
    player: str | None
    place: str | None
    strength: int | None
    speed: int | None
    intellect: int | None
    combat: int | None
    sanity: int | None
    fear: int | None
    body: int | None
    instinct: int | None
    loyalty: int | None
    stress: int | None
    min_stress: int | None
    health: int | None
    max_health: int | None
    wounds: int
    max_wounds: int
    bleeding: int
    armor: str | None
    ap: int
    max_ap: int
    dr: int
    # The game session in which a teamster last used the trauma response.
    trauma_used: int | None
    skills: dict[str, Tier]
    weapons: dict[str, Weapon]
    conditions: dict[str, Condition]
    owed: dict[str, Owed]
    # What a stat line says beyond its figures and attacks.
    abilities: NotRequired[Annotated[list[str], Since(2)]]
    # No damage or Wound harms it.
    invulnerable: NotRequired[Annotated[bool, Since(2)]]
    # Its player is absent, or it has left the scene.
    away: NotRequired[Annotated[bool, Since(3)]]
    # A non-player character who has been given no stat line yet.
    person: NotRequired[Annotated[bool, Since(3)]]
    # The label that players will know a hidden creature by, kept here until they meet it.
    label: NotRequired[Annotated[str, Since(3)]]
    pronouns: NotRequired[Annotated[str, Since(2)]]
    trinket: NotRequired[Annotated[str, Since(2)]]
    patch: NotRequired[Annotated[str, Since(2)]]
    bio: NotRequired[Annotated[str, Since(2)]]
    # The game sessions survived.
    high_score: NotRequired[Annotated[int, Since(2)]]
    # How much of Minimum Stress comes from debts.
    debt_stress: NotRequired[Annotated[int, Since(2)]]
    # For each drug, the game times of the doses taken within a day of the latest.
    doses: NotRequired[Annotated[dict[str, list[int]], Since(2)]]
    # What each lowered Stat or Save can be restored to.
    undamaged: NotRequired[Annotated[dict[str, int], Since(2)]]
    # When each weekly treatment, and natural healing, was last received.
    treated: NotRequired[Annotated[dict[str, int], Since(2)]]
    training: NotRequired[Annotated[Training, Since(2)]]
    contract: NotRequired[Annotated[Contract, Since(2)]]
    # The pay that a contractor is owed. Below zero, it was paid ahead.
    wages: NotRequired[Annotated[int, Since(2)]]
    # Set once the character has been paid a salary. From then on, one falls due each month.
    salaried: NotRequired[Annotated[bool, Since(3)]]


class Character(Aggregate[Sheet]):
    declaration = Sheet

    def is_gone(self) -> bool:
        sheet = self.state
        return sheet["void"] or (sheet["kind"] != "player" and sheet["status"] in OUT_OF_PLAY)


def blank_sheet(id: str, name: str) -> Sheet:
    return {
        "id": id, "name": name, "kind": "player", "hidden": False, "void": False, "status": "active",
        "class": None, "player": None, "place": None,
        "strength": None, "speed": None, "intellect": None, "combat": None,
        "sanity": None, "fear": None, "body": None, "instinct": None, "loyalty": None,
        "stress": None, "min_stress": None, "health": None, "max_health": None,
        "wounds": 0, "max_wounds": 0, "bleeding": 0,
        "armor": None, "ap": 0, "max_ap": 0, "dr": 0, "trauma_used": None,
        "skills": {}, "weapons": {}, "conditions": {}, "owed": {},
    }  # fmt: skip


def figure(sheet: Sheet, field: Figure) -> int:
    """A number from the sheet, or a refusal if the character has none."""
    value = sheet[field]
    if value is None:
        raise Refused("lacks_field", name=sheet["name"], field=Term("field", field))
    return value


def on_stage(sheets: Sequence[Sheet], fighting: Collection[str] = ()) -> list[Sheet]:
    """Leave out the people who are off stage. A person is a non-player character with no stat line.

    They are on stage if they are in the same place as a player character, are fighting, or owe a roll.
    """
    places = {s["place"] for s in sheets if s["kind"] == "player" and s["status"] not in OUT_OF_PLAY} - {None}
    return [
        s for s in sheets if "person" not in s or s["place"] in places or s["id"] in fighting or s["owed"]
    ]


def in_order(items: Mapping[str, Item]) -> list[tuple[str, Item]]:
    """Owed rolls or Conditions, oldest first."""
    return sorted(items.items(), key=lambda item: (item[1]["entry"], item[1]["n"], item[0]))


class _Afflicted(TypedDict):
    conditions: dict[str, Condition]


def has_condition(sheet: _Afflicted, id: str) -> bool:
    conditions = sheet["conditions"]
    return bool(conditions) and id in [condition["id"] for condition in conditions.values()]


LaterReminder = Literal[
    # The creature's stat line gave no Wounds, so it was given one.
    "assumed_wounds",
    # The blow does nothing to an invulnerable creature.
    "invulnerable",
    # The weapon `id` also hits everyone Adjacent: name them all as the target.
    "blast",
    # The weapon `id` cannot fire in the next round.
    "slow",
    # The hazard `id` does nothing to an android, or is blocked by armor or gear.
    "unaffected",
    "shielded",
    # The hazard `id` strikes each round, and `wait` passes no rounds.
    "exposed",
    # Three weeks without food is about as long as anyone lives.
    "starving",
    # Under `opt_in_stress`: the player says whether to take Stress and, if `id` is `panic`, a Panic Check.
    "opt_in",
    # A ship's Check failed, and nobody is aboard.
    "nobody_aboard",
    # The crew's ship took Megadamage, which calls for maintenance after the fight.
    "maintenance",
    # Natural healing has been tried within a day.
    "healed_today",
    # The row of a secret roll is no longer in its table.
    "row_replaced",
    # Spare copies of the item `id` had different figures, and now have the equipment list's.
    "as_listed",
]
# What the Warden can overrule.
Objection = Literal[
    "balance", "item", "prerequisite", "fuel", "cores", "weekly", "training", "cryosleep", "navigation"
] | Annotated[Literal["class", "ashore", "no_target", "no_benefit"], Since(3)]  # fmt: skip
Reminder = (
    Literal["status", "condition", "prerequisite", "already", "unstable", "stabilized"]
    | Annotated[LaterReminder, Since(2)]
    # `id` is the text after an item's name that the ledger did not understand.
    | Annotated[Literal["details_left_out"], Since(3)]
)


@event("character.added", WHOLE)
class CharacterAdded(TypedDict):
    state: Sheet


@event("character.revealed", WHOLE)
class CharacterRevealed(TypedDict):
    """A hidden creature continues in a public stream."""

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
    """A rule changed a field."""


@event("sheet.set", NAMED)
class SheetSet(FieldChange):
    """The Warden set a field by hand."""


@event("character.statted", NAMED, since=3)
class StatLineGiven(FieldChange):
    """One field was set from a stat line given to a person who had none."""


@event("skill.changed", "skills")
class SkillChanged(ItemChange[Tier]):
    pass


@event("weapon.changed", "weapons")
class WeaponChanged(ItemChange[Weapon]):
    """A weapon was gained, lost, fired or reloaded."""


@event("condition.added", "conditions")
class ConditionAdded(ItemChange[Condition]):
    pass


@event("condition.timed", "conditions")
class ConditionTimed(ItemChange[Condition]):
    """A Condition's duration or skill became known."""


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
    """An owed roll no longer applies."""


@event("warden.reminded")
class WardenReminded(TypedDict):
    about: Reminder
    # The Condition, status or skill that it concerns.
    id: str | None


@event("warden.overruled", since=2)
class WardenOverruled(TypedDict):
    """The Warden forced a command that would have been refused."""

    about: Objection
    reason: str


@event("high_score.changed", "high_score", since=2)
class HighScoreChanged(Change[int | None]):
    pass


@event("undamaged.changed", "undamaged", since=2)
class UndamagedChanged(ItemChange[int]):
    """The value that a Stat or Save can be restored to. This is bookkeeping, and the log does not show it."""
