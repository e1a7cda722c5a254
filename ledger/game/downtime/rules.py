"""Treatments, training, ports and contractors, as data."""

from collections.abc import Iterable, Mapping
from typing import NotRequired, TypedDict

from ledger.game.core.rules.effects import Effect, PlainEffect, Restorable
from ledger.game.core.rules.tables import PORTS
from ledger.game.core.rules.terms import Tier


class Treatment(TypedDict, total=False):
    price: int
    # How long it takes, which the Warden passes with `wait`.
    takes: str
    weekly: bool
    # One of these is chosen, by its key. With `cures`, the choice is of a Condition to end.
    choices: dict[str, list[Effect]]
    cures: bool
    # The effects that always apply, after those of the choice.
    effects: list[Effect]


def _restore(amount: str, *fields: Restorable) -> dict[str, list[Effect]]:
    return {field: [{"do": "restore", "field": field, "amount": amount}] for field in fields}


def _for_a_time(id: str, duration: str) -> PlainEffect:
    return {"do": "condition", "id": id, "for": duration}


def _rarely(*effects: PlainEffect) -> Effect:
    return {"do": "chance", "percent": 1, "then": list(effects)}


TREATMENTS: dict[str, Treatment] = {
    "counselor": {
        "price": 150,
        "takes": "1h",
        "weekly": True,
        "choices": _restore("1", "sanity"),
        "effects": [_rarely({"do": "random_condition"})],
    },
    "slicksim": {
        "price": 1_000,
        "takes": "4h",
        "choices": _restore("1d10", "combat", "fear"),
        "effects": [
            _rarely(_for_a_time("trapped", "1d10d"), {"do": "change", "field": "sanity", "amount": "-1d5"})
        ],
    },
    "medpod": {"price": 6_000, "takes": "1w", "choices": _restore("1", "wounds")},
    "pseudoflesh": {
        "price": 18_000,
        "takes": "8h",
        "choices": {**_restore("2d10", "speed", "strength", "body"), **_restore("all", "wounds")},
        "effects": [_for_a_time("recuperating", "2w")],
    },
    "nanogel": {
        "price": 24_000,
        "takes": "1h",
        "weekly": True,
        "choices": _restore("1", "min_stress"),
        "effects": [_for_a_time("side_effects", "24h")],
    },
    "psychosurgery": {
        "price": 28_000,
        "takes": "8h",
        "choices": _restore("all", "intellect", "sanity", "fear", "min_stress"),
        "effects": [_for_a_time("side_effects", "4w")],
    },
    "defragmentation": {
        "price": 100_000,
        "takes": "24h",
        "cures": True,
        "effects": [_for_a_time("scrambled", "4w"), _rarely({"do": "condition", "id": "amnesia"})],
    },
}


class Course(TypedDict):
    """What a skill of one tier takes to learn, and what it adds to a month's salary."""

    years: int
    price: int
    # Under the house rule `rapid_skills`.
    sessions: int
    salary: int


COURSES: dict[Tier, Course] = {
    "trained": {"years": 2, "price": 10_000, "sessions": 3, "salary": 500},
    "expert": {"years": 4, "price": 50_000, "sessions": 5, "salary": 1_000},
    "master": {"years": 6, "price": 200_000, "sessions": 10, "salary": 2_000},
}


def salary_for(tiers: Iterable[Tier], courses: Mapping[Tier, Course]) -> int:
    return sum(courses[tier]["salary"] for tier in tiers)


class Port(TypedDict):
    price: str
    # The Stress that shore leave converts there; None is all of it.
    converts: str | None


_PORT_PRICES = {"C": "2d10x100", "B": "2d10kcr", "A": "2d10x10kcr", "X": "1d100x10kcr", "S": "2d10x100kcr"}
PORT_LIST: dict[str, Port] = {
    name: {"price": price, "converts": PORTS[name]} for name, price in _PORT_PRICES.items()
}
SHORE_LEAVE_DAYS = "2d10"


class Job(TypedDict):
    salary: int
    combat: int
    instinct: int
    wounds: int
    # The range of the d100 that gives this job, if a rules file sets one. It overrides the book's jobs.
    roll: NotRequired[list[int]]


# The highest d100 that gives each job, its monthly salary, Combat, Instinct and Maximum Wounds.
_JOBS = {
    "archaeologist": (0, 6_000, 20, 15, 1),
    "asteroid_miner": (9, 2_000, 25, 25, 2),
    "android": (19, 6_000, 20, 35, 2),
    "bodyguard": (24, 2_000, 30, 25, 2),
    "captain": (29, 10_000, 30, 40, 3),
    "chaplain": (34, 750, 10, 20, 2),
    "corporate_fixer": (39, 24_000, 15, 30, 1),
    "doctor": (44, 8_000, 15, 25, 1),
    "engineer": (49, 7_000, 20, 25, 2),
    "hacker": (54, 8_000, 15, 30, 1),
    "marine_grunt": (59, 1_500, 30, 25, 2),
    "marine_officer": (64, 3_500, 35, 35, 3),
    "pilot": (69, 3_000, 15, 25, 1),
    "pioneer": (74, 1_500, 25, 25, 1),
    "scientist": (79, 4_000, 15, 10, 1),
    "survival_guide": (84, 3_000, 30, 35, 2),
    "surgeon": (89, 12_000, 15, 20, 1),
    "teamster": (94, 2_000, 25, 25, 1),
    "therapist": (98, 3_000, 10, 20, 1),
    "void_urchin": (99, 100, 30, 40, 2),
}
JOBS: dict[str, Job] = {
    id: {"salary": salary, "combat": combat, "instinct": instinct, "wounds": wounds}
    for id, (_, salary, combat, instinct, wounds) in _JOBS.items()
}
# The months' pay that a job adds if it risks a contractor's life.
DANGER_PAY = "1d5"


def job_at(face: int, jobs: Mapping[str, Job]) -> str:
    claimed = (id for id in sorted(jobs) if (roll := jobs[id].get("roll")) and roll[0] <= face <= roll[-1])
    return next(claimed, None) or next(id for id, (highest, *_) in _JOBS.items() if face <= highest)
