"""What `stats` and `odds` return. docs/commands.md explains the keys."""

from typing import Literal, TypedDict

from ledger.game.core.model.rolls import SkillBonus, Source
from ledger.game.core.rules.terms import Mode, Rollable
from ledger.game.ships.rules import ShipRollable
from projections.telling.vocabulary import Advantages

# The counts that are tallied. The two `expected_` ones are in `PARTS`.
Count = Literal[
    "rolls", "successes", "critical_successes", "critical_failures", "ruled", "panic_checks", "panics",
    "stress_gained", "stress_relieved", "stress_overflow",
    "damage_taken", "damage_stopped", "damage_dealt", "wounds", "secret_events",
    "expected_successes", "expected_panics",
]  # fmt: skip
Kind = Literal["check", "save", "panic"]


class Figures(TypedDict):
    rolls: int
    successes: int
    critical_successes: int
    critical_failures: int
    ruled: int
    panic_checks: int
    panics: int
    stress_gained: int
    stress_relieved: int
    stress_overflow: int
    damage_taken: int
    damage_stopped: int
    damage_dealt: int
    wounds: int
    secret_events: int
    expected_successes: float
    expected_panics: float
    stress_by_cause: dict[str, int]


class StressTrail(TypedDict):
    start: int
    end: int
    peak: int
    trail: list[int]


class CharacterInSession(Figures):
    session: int | None
    stress: StressTrail | None


class CharacterStats(Figures):
    name: str | None
    id: str
    hidden: bool
    stress: StressTrail | None
    sessions: list[CharacterInSession]


class SessionStats(Figures):
    session: int | None
    title: str | None


class DieStats(TypedDict):
    source: Source
    sides: int
    throws: int
    needed: int
    counts: list[int]
    chi_squared: float | None
    p: float | None
    verdict: Literal["too_few", "even", "uneven"]


class Ranked(TypedDict):
    name: str | None
    id: str
    rolls: int
    successes: int
    expected_successes: float
    # Successes minus expected successes.
    luck: float


class StatsJson(TypedDict):
    at: int
    session: int | None
    characters: list[CharacterStats]
    sessions: list[SessionStats]
    dice: list[DieStats]
    ranking: list[Ranked]


class RollFacts(SkillBonus, Advantages, total=False):
    """A Panic Check has `stress`, and any other roll a `target`."""

    stat: Rollable | ShipRollable
    base: int
    mod: int
    doomed: bool
    target: int
    stress: int


class OddsJson(RollFacts):
    character: str
    hidden: bool
    kind: Kind
    purpose: str | None
    owed_from: int | None
    mode: Mode | None
    # By outcome, as a number and as a fraction.
    chances: dict[str, float]
    exact: dict[str, str]
    # The Condition that makes a ship's roll fail without dice.
    unrolled: str | None
