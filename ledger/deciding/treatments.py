"""Treatments."""

from __future__ import annotations

from ledger.deciding.conditions import condition_named, remove_condition
from ledger.deciding.effects import effects_of
from ledger.deciding.money import move_credits
from ledger.deciding.overruling import overrule
from ledger.deciding.remedies import can_restore
from ledger.deciding.turn import Turn, decides
from ledger.declared import without_empty
from ledger.domain.character import Sheet
from ledger.domain.commands.downtime import Treat
from ledger.domain.events.downtime import TreatmentDated, TreatmentGiven
from ledger.errors import Refused
from ledger.rules.dice import DAY, WEEK
from ledger.rules.downtime import Treatment
from ledger.words import Term


@decides(Treat)
def _treat(turn: Turn, command: Treat) -> None:
    payer = None if command.from_ is None else turn.one_party(command.from_, in_play=False)
    sheets = turn.group(command.who)
    id = turn.term("treatment", command.treatment, turn.rules["treatments"])
    if id not in turn.rules["treatments"]:
        raise Refused("no_longer_listed", text=id)
    treatment = turn.rules["treatments"][id]
    for sheet in sheets:
        choice = _choice(turn, sheet, treatment, command.choice)
        given = TreatmentGiven(id=id, choice=choice or "", takes=treatment.get("takes", ""))
        turn.emit(sheet, TreatmentGiven, **without_empty(given))
        if treatment.get("weekly"):
            _once_a_week(turn, sheet, id, command.reason)
        if not command.free:
            _check_benefit(turn, sheet, id, choice, command.reason)
            move_credits(
                turn, payer or sheet, None, treatment.get("price", 0), "treatment", id, command.reason
            )
        if choice and treatment.get("cures"):
            remove_condition(turn, [sheet], choice)
        effects = [*treatment.get("choices", {}).get(choice or "", ()), *treatment.get("effects", ())]
        for task in effects_of(turn, sheet, effects, f"treatment:{id}"):
            turn.run([task])


def _choice(turn: Turn, sheet: Sheet, treatment: Treatment, typed: str | None) -> str | None:
    cures = treatment.get("cures")
    options = sorted(
        {c["id"] for c in sheet["conditions"].values()} if cures else treatment.get("choices", ())
    )
    if cures and not options:
        raise Refused("nothing_to_cure", name=sheet["name"])
    if not options and typed is not None:
        raise Refused("nothing_to_choose")
    if typed is not None:
        return condition_named(turn, typed, [sheet]) if cures else turn.term("field", typed, options)
    if len(options) > 1:
        raise Refused("needs_choice", options=[Term("condition" if cures else "field", id) for id in options])
    return next(iter(options), None)


def _check_benefit(turn: Turn, sheet: Sheet, id: str, choice: str | None, reason: str | None) -> None:
    """Refuse to charge for a treatment that only restores, when nothing has been lost."""
    treatment = turn.rules["treatments"][id]
    benefits = treatment.get("choices", {}).get(choice or "") or treatment.get("effects", [])
    fields = [e["field"] for e in benefits if e["do"] == "restore" and e.get("to", "self") == "self"]
    if treatment.get("cures") or not treatment.get("price") or not 0 < len(fields) == len(benefits):
        return
    if not any(can_restore(turn, sheet, field) for field in fields) and turn.mended("wasted_spending"):
        named = [Term("field", field) for field in fields]
        why = Refused("nothing_to_restore", name=sheet["name"], treatment=Term("treatment", id), fields=named)
        overrule(turn, sheet, "no_benefit", reason, why)


def _once_a_week(turn: Turn, sheet: Sheet, id: str, reason: str | None) -> None:
    last, now = sheet.get("treated", {}).get(id), turn.world.clock
    if last is not None and now - last < WEEK:
        days = -((now - last - WEEK) // DAY)
        too_soon = Refused("once_a_week", name=sheet["name"], treatment=Term("treatment", id), days=days)
        overrule(turn, sheet, "weekly", reason, too_soon)
    turn.put(sheet, TreatmentDated, id, now)
