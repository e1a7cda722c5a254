"""Checks, Saves, Panic Checks and Stress."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from ledger.game.campaign.rules.options import Judging
from ledger.game.core.rules.terms import Mode, Outcome

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SUCCESSES = OUTCOMES[2:]


def outcome_of(face: int, target: int, rules: Judging, doomed: bool = False) -> Outcome:
    under = face < target or (face == target and rules["equal_succeeds"])
    succeeds = face == 0 or (under and face < 90)
    if face % 11:
        return "success" if succeeds else "failure"
    return "critical_success" if succeeds and not doomed else "critical_failure"


def judge_check(
    faces: Sequence[int],
    target: int,
    mode: Mode | None,
    rules: Judging,
    doomed: bool = False,
    rest: bool = False,
) -> tuple[int, Outcome]:
    """The die that is kept and its outcome."""
    if mode is None:
        return faces[0], outcome_of(faces[0], target, rules, doomed)

    def merit(face: int) -> tuple[int, int, int]:
        if rules["advantage_picks"] == "number":
            return 0, 0, -face
        outcome = outcome_of(face, target, rules, doomed)
        return OUTCOMES.index(outcome), relief(face) if rest and outcome == "success" else 0, -face

    kept = max(faces, key=merit) if mode == "adv" else min(faces, key=merit)
    return kept, outcome_of(kept, target, rules, doomed)


def relief(face: int) -> int:
    """The Stress that a successful Rest Save takes away."""
    return face % 10


def judge_panic(faces: Sequence[int], stress: int, mode: Mode | None) -> tuple[int, bool]:
    """The die that is kept, and whether it is a panic."""

    def merit(face: int) -> tuple[bool, int]:
        return face > stress, face if face > stress else -face

    kept = min(faces, key=merit) if mode == "dis" else max(faces, key=merit)
    return kept, kept <= stress


def move_stress(stress: int, amount: int, minimum: int, maximum: int) -> tuple[int, int]:
    """The new Stress, and the points that went beyond the maximum."""
    wanted = stress + amount
    return max(minimum, min(wanted, maximum)), max(0, wanted - maximum)


def chance_happens(face: int, percent: int) -> bool:
    """One chance in ten is thrown on a d10, and any other on a d100."""
    return face < (1 if percent == 10 else percent)


def overdoses(face: int, doses: int) -> bool:
    return face < doses
