"""House-rule options, and the rules as the book has them."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict, cast, get_args

from ledger.engine.stored_types import Since
from ledger.errors import Refused, excerpt
from ledger.game.conditions.rules import HAZARD_LIST, Hazard
from ledger.game.core.rules import terms
from ledger.game.core.rules.effects import OwnTable, Row
from ledger.game.core.rules.skills import CLASSES, CharacterClass
from ledger.game.core.rules.tables import TABLES
from ledger.game.core.rules.terms import Tier
from ledger.game.downtime.rules import COURSES, JOBS, PORT_LIST, TREATMENTS, Course, Job, Port, Treatment
from ledger.game.gear.rules.armory import ARMOR, WEAPONS, Armor, Weapon
from ledger.game.gear.rules.items import ITEMS, ListedItem
from ledger.game.ships.rules import MEGADAMAGE, UPKEEP, Upkeep

OptionValue = bool | int | str | list[int]
ListRow = ListedItem | Treatment | Job | Port | Course | Hazard
RuleValue = (
    OptionValue | list[Row] | Annotated[ListRow | OwnTable, Since(2)] | Annotated[CharacterClass, Since(3)]
)
# Options by name, replacement tables as `table.NAME`, a row's own words as `wording.ROW`, whole rows of the
# lists as `item.ID`, `treatment.ID`, `job.ID`, `port.CLASS`, `tier.TIER`, `hazard.ID` and `class.ID`, a
# ship's costs as `ship.NAME`, and the campaign's tables as `roll.NAME`.
HouseRules = dict[str, RuleValue]


class Judging(TypedDict):
    """The options that affect a d100's outcome."""

    equal_succeeds: bool
    advantage_picks: Literal["outcome", "number"]


class Options(Judging):
    skill_bonuses: list[int]
    skills_on_saves: bool
    max_stress: int
    armor_holds_on_equal: bool
    panic_row: Literal["same_die", "new_roll"]
    cover: Literal["added", "layered"]
    max_wounds: Literal["death_save", "death"]
    critical_damage: Literal["none", "advantage", "double", "maximum"]
    overdose_die: Literal["from_one", "from_zero"]
    hull: Literal["destroyed", "worn"]
    armor_wears: bool
    critical_relief: bool
    opt_in_stress: bool
    rapid_skills: bool
    lethality: bool
    fragility: bool
    no_carryover: bool
    simple_skills: bool


class Rules(Options):
    tables: dict[str, list[Row]]
    wording: dict[str, str]
    items: dict[str, ListedItem]
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    treatments: dict[str, Treatment]
    jobs: dict[str, Job]
    ports: dict[str, Port]
    courses: dict[Tier, Course]
    hazards: dict[str, Hazard]
    classes: dict[str, CharacterClass]
    upkeep: Upkeep
    own_tables: dict[str, OwnTable]


_BY_THE_BOOK: Options = {
    "equal_succeeds": False,
    "skill_bonuses": [10, 15, 20],
    "skills_on_saves": True,
    "max_stress": 20,
    "armor_holds_on_equal": False,
    "advantage_picks": "outcome",
    "panic_row": "same_die",
    "cover": "added",
    "max_wounds": "death_save",
    "critical_damage": "none",
    # Event schema 2 added this one, and all that follow it.
    "overdose_die": "from_one",
    "hull": "destroyed",
    "armor_wears": False,
    "critical_relief": False,
    "opt_in_stress": False,
    "rapid_skills": False,
    "lethality": False,
    "fragility": False,
    "no_carryover": False,
    "simple_skills": False,
}
OPTIONS = cast(dict[str, OptionValue], _BY_THE_BOOK)
CHOICES: dict[str, tuple[str, ...]] = {
    name: get_args(Options.__annotations__[name]) for name, value in OPTIONS.items() if isinstance(value, str)
}
BOOK: Rules = {
    **_BY_THE_BOOK,
    "tables": {**TABLES, "megadamage": MEGADAMAGE},
    "wording": {},
    "items": ITEMS,
    "weapons": WEAPONS,
    "armor": ARMOR,
    "treatments": TREATMENTS,
    "jobs": JOBS,
    "ports": PORT_LIST,
    "courses": COURSES,
    "hazards": HAZARD_LIST,
    "classes": CLASSES,
    "upkeep": UPKEEP,
    "own_tables": {},
}
# By the word before the dot in a house rule's name, the part of the rules that it goes into.
_PARTS = {
    "table": "tables",
    "wording": "wording",
    "item": "items",
    "treatment": "treatments",
    "job": "jobs",
    "port": "ports",
    "tier": "courses",
    "hazard": "hazards",
    "class": "classes",
    "ship": "upkeep",
    "roll": "own_tables",
}
_FIRST_NAMES = frozenset(
    (*list(OPTIONS)[: list(OPTIONS).index("overdose_die")], *(f"table.{name}" for name in TABLES))
)


def came_later(name: str) -> bool:
    """Whether event schema 2 added a house rule of this name."""
    prefix, _, row = name.partition(".")
    if prefix == "wording":
        return any(row == listed["id"] for listed in MEGADAMAGE)
    return name not in _FIRST_NAMES


def _part_of(rules: Rules, prefix: str) -> Mapping[str, RuleValue]:
    return cast("Mapping[str, Mapping[str, RuleValue]]", rules)[_PARTS[prefix]]


def book_value(name: str) -> RuleValue | None:
    """The book's value for a house rule of this name."""
    prefix, _, id = name.partition(".")
    return _part_of(BOOK, prefix).get(id) if prefix in _PARTS else OPTIONS.get(name)


def added_rows(rules: Rules) -> dict[str, list[str]]:
    """The names that house rules have added to the book's lists, by kind of term."""
    added = {
        prefix: [id for id in _part_of(rules, prefix) if id not in _part_of(BOOK, prefix)]
        for prefix in ("item", "treatment", "job", "hazard", "class", "roll")
    }
    items = added.pop("item")
    return {
        "weapon": [id for id in items if id in rules["weapons"]],
        "armor": [id for id in items if id in rules["armor"]],
        "gear": [id for id in items if id not in rules["weapons"] and id not in rules["armor"]],
        "own_table": added.pop("roll"),
        **added,
    }


def rules_with(house: HouseRules) -> Rules:
    parts = {prefix: dict(_part_of(BOOK, prefix)) for prefix in _PARTS}
    for name, value in house.items():
        prefix, _, id = name.partition(".")
        if prefix in parts:
            parts[prefix][id] = value
    rules = cast(Rules, {**BOOK, **house, **{_PARTS[prefix]: part for prefix, part in parts.items()}})
    items = rules["items"].items()
    rules["weapons"] = {**WEAPONS, **{id: item["weapon"] for id, item in items if "weapon" in item}}
    rules["armor"] = {**ARMOR, **{id: item["armor"] for id, item in items if "armor" in item}}
    return rules


def option_named(typed: str) -> str:
    return terms.pick("option", typed, OPTIONS)


def option_value(name: str, typed: object) -> OptionValue:
    """The stored value for what was typed, or written in a rules file."""
    text = ",".join(map(str, typed)) if isinstance(typed, list) else str(typed).strip()
    if terms.known("setting", text) == "book":
        return OPTIONS[name]
    if name in CHOICES:
        return terms.pick("setting", text, CHOICES[name])
    if isinstance(OPTIONS[name], bool):
        return terms.pick("setting", text, ("yes", "no")) == "yes"
    if name == "max_stress":
        if re.fullmatch(r"[0-9]{1,3}", text) and int(text):
            return int(text)
    elif found := re.fullmatch(r"[,/ ]+".join([r"\+?([0-9]{1,2})"] * 3), text):
        return [int(bonus) for bonus in found.groups()]
    raise Refused(f"bad_{name}", text=excerpt(text))
