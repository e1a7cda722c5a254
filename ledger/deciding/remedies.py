"""The effects of items and treatments: curing, restoring, and the small chance that something goes wrong."""

from __future__ import annotations

from ledger.deciding.effects import effects_of, end_conditions, keep_undamaged
from ledger.deciding.steps import Task
from ledger.deciding.turn import Turn, caused, step
from ledger.domain.character import Sheet, figure
from ledger.domain.events import each
from ledger.domain.events.characters import CharacterAdded
from ledger.domain.events.harm import WoundHealed
from ledger.domain.events.rolls import ChanceRolled, DiceRolled, Thrown
from ledger.domain.ship import Party
from ledger.domain.streams import stream_named
from ledger.errors import Refused
from ledger.rules import skills
from ledger.rules.checks import chance_happens
from ledger.rules.dice import D100, ROW_D10
from ledger.rules.effects import (
    ChanceEffect,
    CureEffect,
    PatchEffect,
    RandomConditionEffect,
    Restorable,
    RestoreEffect,
)
from ledger.rules.tables import LASTING
from ledger.rules.terms import StatOrSave


@step(CureEffect)
def _cure(turn: Turn, sheet: Sheet, step: CureEffect) -> None:
    if step["id"] == "bleeding":
        turn.change_field(sheet, "bleeding", 0, step.get("cause"))
    elif turn.mended("later_terms"):
        end_conditions(turn, sheet, [step["id"]], step.get("cause"))


@step(PatchEffect)
def _patch(turn: Turn, sheet: Sheet, step: PatchEffect) -> None:
    if sheet["armor"] != "vaccsuit" or sheet["ap"]:
        raise Refused("nothing_to_patch", name=sheet["name"])
    turn.change_field(sheet, "ap", 1, step.get("cause"))
    end_conditions(turn, sheet, ["leaking"], step.get("cause"))


def _undamaged(turn: Turn, sheet: Sheet, field: StatOrSave) -> int:
    """A sheet from before losses were kept can at least go back to the number that it began with."""
    kept = sheet.get("undamaged", {}).get(field, figure(sheet, field))
    first = turn.past.entry(stream_named(sheet["id"]).number)
    if first.revision > 1 or sheet["kind"] != "player":
        return kept

    def began_with() -> int:
        added = each((turn.past.corrected(first) or first).events, CharacterAdded)
        return max((event["state"][field] or 0 for event in added), default=0)

    return max(kept, turn.understand("began", f"{sheet['id']}.{field}", began_with))


def _lowest_minimum(sheet: Sheet) -> int:
    return min(figure(sheet, "min_stress"), skills.START_STRESS + sheet.get("debt_stress", 0))


def can_restore(turn: Turn, sheet: Sheet, field: Restorable) -> bool:
    if field == "wounds":
        return sheet["wounds"] > 0
    if field == "min_stress":
        return figure(sheet, field) > _lowest_minimum(sheet)
    # Only asking must not add to the meanings that the entry keeps, or older entries would not audit.
    read = turn.read.copy()
    whole, turn.read = _undamaged(turn, sheet, field), read
    return whole > figure(sheet, field)


@step(RestoreEffect)
def _restore(turn: Turn, sheet: Sheet, step: RestoreEffect) -> None:
    field = step["field"]
    if sheet[field] is None and step.get("cause", "").partition(":")[0] != "treatment":
        return
    before = figure(sheet, field)
    amount = None if step["amount"] == "all" else turn.amount(sheet, step, field)
    if amount is None and step["amount"] != "all":
        return
    if field == "wounds":
        after = 0 if amount is None else max(0, before - amount)
        turn.emit(sheet, WoundHealed, before=before, after=after, **caused(step.get("cause")))
    elif field == "min_stress":
        lowest = _lowest_minimum(sheet)
        turn.change_field(
            sheet, field, lowest if amount is None else max(lowest, before - amount), step.get("cause")
        )
    else:
        whole = _undamaged(turn, sheet, field)
        turn.change_field(
            sheet, field, whole if amount is None else min(whole, before + amount), step.get("cause")
        )
        keep_undamaged(turn, sheet, field, whole)


def roll_chance(turn: Turn, party: Party, step: ChanceEffect) -> bool | None:
    """Whether it happens. None if there is no face for it."""
    tenths = step["percent"] == 10

    def judge(thrown: Thrown) -> ChanceRolled:
        happened = chance_happens(thrown["dice"][0], step["percent"])
        return {**thrown, "percent": step["percent"], "happened": happened, "cause": step["cause"]}

    rolled = turn.roll(party["id"], ChanceRolled, {}, [ROW_D10 if tenths else D100], judge)
    if rolled is None:
        return None
    turn.emit(party, ChanceRolled, **rolled)
    return rolled["happened"]


@step(ChanceEffect)
def _chance(turn: Turn, sheet: Sheet, step: ChanceEffect) -> list[Task]:
    happened = roll_chance(turn, sheet, step)
    if happened is None:
        turn.owe(sheet, "effect", step)
    return effects_of(turn, sheet, step["then"], step["cause"]) if happened else []


@step(RandomConditionEffect)
def _random_condition(turn: Turn, sheet: Sheet, step: RandomConditionEffect) -> list[Task]:
    rolled = turn.roll_amount(sheet["id"], f"1d{len(LASTING)}", "conditions", {}, step["cause"])
    if rolled is None:
        turn.owe(sheet, "effect", step)
        return []
    turn.emit(sheet, DiceRolled, **rolled)
    return effects_of(turn, sheet, LASTING[rolled["total"] - 1]["effects"], step["cause"])
