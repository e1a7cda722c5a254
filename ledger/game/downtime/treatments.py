"""Treatments."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from ledger.deciding.decision import Decision, decides
from ledger.engine.command import Rolling
from ledger.engine.fields import SAVE_TERMS, STAT_TERMS, Holds, Prose, Who
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.conditions.decide import condition_named, remove_condition
from ledger.game.core.effects import effects_of
from ledger.game.core.model.character import Sheet
from ledger.game.core.overruling import overrule
from ledger.game.core.remedies import can_restore
from ledger.game.core.rules.dice import DAY, WEEK
from ledger.game.downtime.model import TreatmentDated, TreatmentGiven
from ledger.game.downtime.rules import Treatment
from ledger.game.money.credits import move_credits
from ledger.words import Term

_TREATABLE = (*STAT_TERMS, *SAVE_TERMS, "field.wounds", "field.min_stress")


class Treat(Rolling, words="treat", since=2):
    who: Who
    treatment: Annotated[str, Holds("term", terms=("treatment",))]
    _: KW_ONLY
    choice: Annotated[str, Holds("term", terms=_TREATABLE, held="condition")] | None = None
    # Who pays, if not the patient.
    from_: Who | None = None
    free: bool = False
    reason: Prose | None = None


@decides(Treat)
def _treat(decision: Decision, command: Treat) -> None:
    payer = None if command.from_ is None else decision.one_party(command.from_, in_play=False)
    sheets = decision.group(command.who)
    id = decision.term("treatment", command.treatment, decision.rules["treatments"])
    if id not in decision.rules["treatments"]:
        raise Refused("no_longer_listed", text=id)
    treatment = decision.rules["treatments"][id]
    for sheet in sheets:
        choice = _choice(decision, sheet, treatment, command.choice)
        given = TreatmentGiven(id=id, choice=choice or "", takes=treatment.get("takes", ""))
        decision.emit(sheet, TreatmentGiven, **without_empty(given))
        if treatment.get("weekly"):
            _once_a_week(decision, sheet, id, command.reason)
        if not command.free:
            _check_benefit(decision, sheet, id, choice, command.reason)
            move_credits(
                decision, payer or sheet, None, treatment.get("price", 0), "treatment", id, command.reason
            )
        if choice and treatment.get("cures"):
            remove_condition(decision, [sheet], choice)
        effects = [*treatment.get("choices", {}).get(choice or "", ()), *treatment.get("effects", ())]
        for task in effects_of(decision, sheet, effects, f"treatment:{id}"):
            decision.run([task])


def _choice(decision: Decision, sheet: Sheet, treatment: Treatment, typed: str | None) -> str | None:
    cures = treatment.get("cures")
    options = sorted(
        {c["id"] for c in sheet["conditions"].values()} if cures else treatment.get("choices", ())
    )
    if cures and not options:
        raise Refused("nothing_to_cure", name=sheet["name"])
    if not options and typed is not None:
        raise Refused("nothing_to_choose")
    if typed is not None:
        return condition_named(decision, typed, [sheet]) if cures else decision.term("field", typed, options)
    if len(options) > 1:
        raise Refused("needs_choice", options=[Term("condition" if cures else "field", id) for id in options])
    return next(iter(options), None)


def _check_benefit(decision: Decision, sheet: Sheet, id: str, choice: str | None, reason: str | None) -> None:
    """Refuse to charge for a treatment that only restores, when nothing has been lost."""
    treatment = decision.rules["treatments"][id]
    benefits = treatment.get("choices", {}).get(choice or "") or treatment.get("effects", [])
    fields = [e["field"] for e in benefits if e["do"] == "restore" and e.get("to", "self") == "self"]
    if treatment.get("cures") or not treatment.get("price") or not 0 < len(fields) == len(benefits):
        return
    if not any(can_restore(decision, sheet, field) for field in fields) and decision.applies(
        "wasted_spending"
    ):
        named = [Term("field", field) for field in fields]
        why = Refused("nothing_to_restore", name=sheet["name"], treatment=Term("treatment", id), fields=named)
        overrule(decision, sheet, "no_benefit", reason, why)


def _once_a_week(decision: Decision, sheet: Sheet, id: str, reason: str | None) -> None:
    last, now = sheet.get("treated", {}).get(id), decision.world.clock
    if last is not None and now - last < WEEK:
        days = -((now - last - WEEK) // DAY)
        too_soon = Refused("once_a_week", name=sheet["name"], treatment=Term("treatment", id), days=days)
        overrule(decision, sheet, "weekly", reason, too_soon)
    decision.put(sheet, TreatmentDated, id, now)
