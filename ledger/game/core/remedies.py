"""The effects of items and treatments: curing, restoring, and the small chance that something goes wrong."""

from __future__ import annotations

from ledger.deciding.decision import Decision, caused, step
from ledger.deciding.steps import Task
from ledger.engine.event import each
from ledger.engine.streams import stream_named
from ledger.errors import Refused
from ledger.game.core.effects import effects_of, end_conditions, keep_undamaged
from ledger.game.core.model.character import CharacterAdded, Sheet, figure
from ledger.game.core.model.harm import WoundHealed
from ledger.game.core.model.rolls import ChanceRolled, DiceRolled, Thrown
from ledger.game.core.rules import skills
from ledger.game.core.rules.checks import chance_happens
from ledger.game.core.rules.dice import D100, ROW_D10
from ledger.game.core.rules.effects import (
    ChanceEffect,
    CureEffect,
    PatchEffect,
    RandomConditionEffect,
    Restorable,
    RestoreEffect,
)
from ledger.game.core.rules.tables import LASTING
from ledger.game.core.rules.terms import StatOrSave
from ledger.game.ships.model import Party


@step(CureEffect)
def _cure(decision: Decision, sheet: Sheet, step: CureEffect) -> None:
    if step["id"] == "bleeding":
        decision.change_field(sheet, "bleeding", 0, step.get("cause"))
    elif decision.applies("later_terms"):
        end_conditions(decision, sheet, [step["id"]], step.get("cause"))


@step(PatchEffect)
def _patch(decision: Decision, sheet: Sheet, step: PatchEffect) -> None:
    if sheet["armor"] != "vaccsuit" or sheet["ap"]:
        raise Refused("nothing_to_patch", name=sheet["name"])
    decision.change_field(sheet, "ap", 1, step.get("cause"))
    end_conditions(decision, sheet, ["leaking"], step.get("cause"))


def _undamaged(decision: Decision, sheet: Sheet, field: StatOrSave) -> int:
    """The value to restore a Stat or Save to. Revision 1 did not store it, so use the sheet's first value."""
    kept = sheet.get("undamaged", {}).get(field, figure(sheet, field))
    first = decision.past.entry(stream_named(sheet["id"]).number)
    if first.revision > 1 or sheet["kind"] != "player":
        return kept

    def began_with() -> int:
        added = each((decision.past.corrected(first) or first).events, CharacterAdded)
        return max((event["state"][field] or 0 for event in added), default=0)

    return max(kept, decision.understand("began", f"{sheet['id']}.{field}", began_with))


def _lowest_minimum(sheet: Sheet) -> int:
    return min(figure(sheet, "min_stress"), skills.START_STRESS + sheet.get("debt_stress", 0))


def can_restore(decision: Decision, sheet: Sheet, field: Restorable) -> bool:
    if field == "wounds":
        return sheet["wounds"] > 0
    if field == "min_stress":
        return figure(sheet, field) > _lowest_minimum(sheet)
    # Discard any word meanings that this lookup records, or older entries would fail their audit.
    read = decision.read.copy()
    whole, decision.read = _undamaged(decision, sheet, field), read
    return whole > figure(sheet, field)


@step(RestoreEffect)
def _restore(decision: Decision, sheet: Sheet, step: RestoreEffect) -> None:
    field = step["field"]
    if sheet[field] is None and step.get("cause", "").partition(":")[0] != "treatment":
        return
    before = figure(sheet, field)
    amount = None if step["amount"] == "all" else decision.amount(sheet, step, field)
    if amount is None and step["amount"] != "all":
        return
    if field == "wounds":
        after = 0 if amount is None else max(0, before - amount)
        decision.emit(sheet, WoundHealed, before=before, after=after, **caused(step.get("cause")))
    elif field == "min_stress":
        lowest = _lowest_minimum(sheet)
        decision.change_field(
            sheet, field, lowest if amount is None else max(lowest, before - amount), step.get("cause")
        )
    else:
        whole = _undamaged(decision, sheet, field)
        decision.change_field(
            sheet, field, whole if amount is None else min(whole, before + amount), step.get("cause")
        )
        keep_undamaged(decision, sheet, field, whole)


def roll_chance(decision: Decision, party: Party, step: ChanceEffect) -> bool | None:
    """Whether the chance happens, or None if there is no die for it yet."""
    tenths = step["percent"] == 10

    def judge(thrown: Thrown) -> ChanceRolled:
        happened = chance_happens(thrown["dice"][0], step["percent"])
        return {**thrown, "percent": step["percent"], "happened": happened, "cause": step["cause"]}

    rolled = decision.roll(party["id"], ChanceRolled, {}, [ROW_D10 if tenths else D100], judge)
    if rolled is None:
        return None
    decision.emit(party, ChanceRolled, **rolled)
    return rolled["happened"]


@step(ChanceEffect)
def _chance(decision: Decision, sheet: Sheet, step: ChanceEffect) -> list[Task]:
    happened = roll_chance(decision, sheet, step)
    if happened is None:
        decision.owe(sheet, "effect", step)
    return effects_of(decision, sheet, step["then"], step["cause"]) if happened else []


@step(RandomConditionEffect)
def _random_condition(decision: Decision, sheet: Sheet, step: RandomConditionEffect) -> list[Task]:
    rolled = decision.roll_amount(sheet["id"], f"1d{len(LASTING)}", "conditions", {}, step["cause"])
    if rolled is None:
        decision.owe(sheet, "effect", step)
        return []
    decision.emit(sheet, DiceRolled, **rolled)
    return effects_of(decision, sheet, LASTING[rolled["total"] - 1]["effects"], step["cause"])
