"""Which owed Check, Save or Panic Check a called one answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from ledger.deciding.advantage import androids_near, use_up
from ledger.deciding.turn import Turn
from ledger.domain.character import Sheet, in_order
from ledger.domain.events.characters import OwedSettled
from ledger.domain.events.rolls import Advantage
from ledger.domain.steps import CheckStep, Owed, OwedStep, PanicStep, Purpose

Ruling = TypeVar("Ruling", CheckStep, PanicStep)


def oldest_owed(sheet: Sheet, fits: Callable[[OwedStep], bool]) -> tuple[str, Owed] | None:
    return next((item for item in in_order(sheet["owed"]) if fits(item[1]["step"])), None)


def _aim_of(then: Purpose | None) -> tuple[str, ...] | None:
    if then is None:
        return None
    return (then["do"], then["foe"], then["weapon"]) if then["do"] == "strike" else (then["do"],)


def answers(called: CheckStep | PanicStep) -> Callable[[OwedStep], bool]:
    """Which owed rolls a called one settles: `rest` only an owed Rest Save, `save` any Save of its Stat."""
    if called["do"] == "panic":
        return lambda owed: owed["do"] == "panic"
    if aim := _aim_of(called.get("then")):
        return lambda owed: owed["do"] == "check" and _aim_of(owed.get("then")) == aim
    wanted = called["kind"], called["stat"]
    return lambda owed: owed["do"] == "check" and (owed["kind"], owed["stat"]) == wanted


def with_owed(turn: Turn, sheet: Sheet, step: Ruling) -> tuple[Ruling | None, Ruling, str | None]:
    """The step as it would be owed; as it is rolled, with an owed roll's modifiers; and that roll's key.

    The first is None for one of a group who already owes the roll that the others are answering.
    """
    if "called" not in step:
        return step, step, None
    step = step.copy()
    answering = step.pop("called") == "with_dice"
    found = None if step.get("secret") or not sheet["owed"] else oldest_owed(sheet, answers(step))
    if found is None:
        return step, step, None
    key, owed = found
    if turn.close is None and turn.dice.more(sheet["id"]):
        turn.close = owed.get("close")
    return None if answering else step, cast(Ruling, _laid_over(owed["step"], step)), key


def _laid_over(below: Mapping[str, object], above: Mapping[str, object]) -> Mapping[str, object]:
    merged = {**below, **above}
    if isinstance(first := below.get("then"), dict) and isinstance(second := above.get("then"), dict):
        merged["then"] = {**first, **second}
    return merged


def ruling_made(turn: Turn, sheet: Sheet, advantage: Advantage, owed_key: str | None) -> None:
    if owed_key:
        turn.put(sheet, OwedSettled, owed_key, None)
    use_up(turn, sheet, advantage)


def _minds_androids(sheet: Sheet, step: CheckStep) -> bool:
    return step["stat"] == "fear" and sheet["kind"] == "player" and _aim_of(step.get("then")) != ("rest",)


def owe_ruling(turn: Turn, sheet: Sheet, step: CheckStep | PanicStep | None) -> None:
    if step is None:
        return
    if step.get("secret"):
        raise turn.needs_dice()
    if step["do"] == "check" and _minds_androids(sheet, step) and turn.mended("called_marks"):
        step = CheckStep({**step, "androids": androids_near(turn, sheet, step)})
    turn.owe(sheet, step["kind"] if step["do"] == "check" else "panic", step)
