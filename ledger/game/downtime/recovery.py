"""Getting better: first aid and rest."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import Task
from ledger.engine.command import Command, Judged, Rolling, Skilled
from ledger.engine.fields import DiceAmount, Who
from ledger.errors import Refused
from ledger.game.combat.rounds import dangers_of
from ledger.game.conditions.hazards import is_in_cryosleep
from ledger.game.core.answering import answers, oldest_owed
from ledger.game.core.checks import amount_of, check_step, wounds_of
from ledger.game.core.effects import end_condition, set_status
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.harm import WoundHealed
from ledger.game.core.model.owed import RecoverStep, RestStep
from ledger.game.core.overruling import overrule
from ledger.game.core.panic import shift_stress, stressable
from ledger.game.core.rules.checks import relief
from ledger.game.core.rules.dice import DAY
from ledger.game.core.rules.terms import SAVES
from ledger.game.downtime.model import TreatmentDated

# The key of natural healing in a sheet's `treated`.
_NATURAL_HEALING = "natural_healing"


class Stabilize(Command, words="stabilize"):
    who: Who


@decides(Stabilize)
def _stabilize(decision: Decision, command: Stabilize) -> None:
    for sheet in decision.group(command.who):
        decision.remind(sheet, "stabilized")
        decision.change_field(sheet, "bleeding", 0, cause="stabilized")
        for key in dangers_of(sheet):
            end_condition(decision, sheet, key, "stabilized")
        if sheet["status"] == "dying":
            set_status(decision, sheet, "unconscious", "stabilized")


class Heal(Rolling, words="heal"):
    who: Who
    amount: DiceAmount | None = None
    _: KW_ONLY
    wounds: int = 0


@decides(Heal)
def _heal(decision: Decision, command: Heal) -> None:
    if isinstance(wounds := wounds_of(command.amount), int):
        command = command.replace(amount=None, wounds=command.wounds + wounds)
    if command.wounds < 0 or (command.amount is None and not command.wounds):
        raise Refused("heal_what")
    sheets = decision.group(command.who)
    if command.amount is not None:
        for sheet in sheets:
            if sheet["health"] is None:
                raise Refused("no_health", name=sheet["name"])
        decision.run_for(sheets, {"do": "heal", "amount": amount_of(command.amount)})
    for sheet in sheets if command.wounds else ():
        decision.emit(
            sheet, WoundHealed, before=sheet["wounds"], after=max(0, sheet["wounds"] - command.wounds)
        )


class Rest(Judged, words="rest"):
    who: Who


@decides(Rest)
def _call_rest(decision: Decision, command: Rest) -> None:
    sheets = stressable(decision, command.who)
    called = check_step(decision, command, sheets, "save", SAVES[0], {"do": "rest"})
    for sheet in filter(is_in_cryosleep, sheets):
        overrule(decision, sheet, "cryosleep", command.reason, Refused("in_cryosleep", name=sheet["name"]))
    decision.run_for(sheets, called)


@step(RestStep)
def _rest(decision: Decision, sheet: Sheet, step: RestStep) -> None:
    shift_stress(decision, sheet, -relief(step["kept"] or 0), "rest")


class Recover(Skilled, words="recover"):
    who: Who


@decides(Recover)
def _call_recover(decision: Decision, command: Recover) -> None:
    sheets = decision.group(command.who)
    called = check_step(decision, command, sheets, "save", "body", {"do": "recover"})
    for sheet in sheets:
        if not oldest_owed(sheet, answers(called)) and decision.applies("longer_sheets"):
            _once_a_day(decision, sheet)
    decision.run_for(sheets, called)


def _once_a_day(decision: Decision, sheet: Sheet) -> None:
    """Remind the Warden that healing is daily. It is not refused, as many tables never type `wait`."""
    last = sheet.get("treated", {}).get(_NATURAL_HEALING)
    if last is not None and decision.world.clock - last < DAY:
        decision.remind(sheet, "healed_today")
    decision.put(sheet, TreatmentDated, _NATURAL_HEALING, decision.world.clock)


@step(RecoverStep)
def _recover(decision: Decision, sheet: Sheet, step: RecoverStep) -> list[Task]:
    return [(sheet, {"do": "heal", "amount": str(sheet["max_health"] or 0), "cause": "recover"})]
