"""Matching a typed Check, Save or Panic Check to the owed roll that it answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from ledger.deciding.decision import Decision
from ledger.game.core.advantage import androids_near, use_up
from ledger.game.core.model.character import OwedSettled, Sheet, in_order
from ledger.game.core.model.owed import CheckStep, Owed, OwedStep, PanicStep, Purpose
from ledger.game.core.model.rolls import Advantage

Ruling = TypeVar("Ruling", CheckStep, PanicStep)


def oldest_owed(sheet: Sheet, fits: Callable[[OwedStep], bool]) -> tuple[str, Owed] | None:
    return next((item for item in in_order(sheet["owed"]) if fits(item[1]["step"])), None)


def _aim_of(then: Purpose | None) -> tuple[str, ...] | None:
    if then is None:
        return None
    return (then["do"], then["foe"], then["weapon"]) if then["do"] == "strike" else (then["do"],)


def answers(called: CheckStep | PanicStep) -> Callable[[OwedStep], bool]:
    """A predicate for the owed rolls that `called` can settle.

    `rest` settles only a Rest Save, while `save` settles any Save of the same Stat.
    """
    if called["do"] == "panic":
        return lambda owed: owed["do"] == "panic"
    if aim := _aim_of(called.get("then")):
        return lambda owed: owed["do"] == "check" and _aim_of(owed.get("then")) == aim
    wanted = called["kind"], called["stat"]
    return lambda owed: owed["do"] == "check" and (owed["kind"], owed["stat"]) == wanted


def with_owed(decision: Decision, sheet: Sheet, step: Ruling) -> tuple[Ruling | None, Ruling, str | None]:
    """Return the step to owe if there are no dice, the step to roll, and the key of the owed roll answered.

    The step to roll has the owed roll's modifiers. The step to owe is None for a member of a group who
    already owes the roll that the others are answering.
    """
    if "called" not in step:
        return step, step, None
    step = step.copy()
    answering = step.pop("called") == "with_dice"
    found = None if step.get("secret") or not sheet["owed"] else oldest_owed(sheet, answers(step))
    if found is None:
        return step, step, None
    key, owed = found
    if decision.close is None and decision.dice.more(sheet["id"]):
        decision.close = owed.get("close")
    return None if answering else step, cast(Ruling, _laid_over(owed["step"], step)), key


def _laid_over(below: Mapping[str, object], above: Mapping[str, object]) -> Mapping[str, object]:
    merged = {**below, **above}
    if isinstance(first := below.get("then"), dict) and isinstance(second := above.get("then"), dict):
        merged["then"] = {**first, **second}
    return merged


def ruling_made(decision: Decision, sheet: Sheet, advantage: Advantage, owed_key: str | None) -> None:
    if owed_key:
        decision.put(sheet, OwedSettled, owed_key, None)
    use_up(decision, sheet, advantage)


def _minds_androids(sheet: Sheet, step: CheckStep) -> bool:
    return step["stat"] == "fear" and sheet["kind"] == "player" and _aim_of(step.get("then")) != ("rest",)


def owe_ruling(decision: Decision, sheet: Sheet, step: CheckStep | PanicStep | None) -> None:
    if step is None:
        return
    if step.get("secret"):
        raise decision.needs_dice()
    if step["do"] == "check" and _minds_androids(sheet, step) and decision.applies("called_marks"):
        step = CheckStep({**step, "androids": androids_near(decision, sheet, step)})
    decision.owe(sheet, step["kind"] if step["do"] == "check" else "panic", step)
