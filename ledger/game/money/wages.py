"""What a contractor is owed, and what pay does to their Loyalty."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.decision import Decision, step
from ledger.game.core.effects import end_conditions
from ledger.game.core.model.character import (
    OUT_OF_PLAY,
    Contract,
    OwedDropped,
    Sheet,
    has_condition,
    in_order,
)
from ledger.game.core.model.owed import CheckStep, LoyaltyStep
from ledger.game.core.rules.dice import MONTH
from ledger.game.downtime.model import ContractChanged, WagesChanged

_UNPAID = "condition:unpaid"
_LOYALTY_SAVE = CheckStep(do="check", kind="save", stat="loyalty", cause=_UNPAID)


def set_contract(decision: Decision, sheet: Sheet, contract: Contract | None, cause: str) -> None:
    decision.emit(sheet, ContractChanged, before=sheet.get("contract"), after=contract, cause=cause)


def add_wages(decision: Decision, sheet: Sheet, amount: int, cause: str) -> None:
    if amount:
        after = min(sheet.get("wages", 0) + amount, limits.CREDITS)
        decision.emit(sheet, WagesChanged, before=sheet.get("wages"), after=after or None, cause=cause)


def accrue_wages(decision: Decision, sheet: Sheet) -> None:
    """A month's salary falls due as the month begins, and is overdue once the next month has begun."""
    contract = sheet.get("contract")
    if contract is None:
        return
    months = max(1, -((contract["since"] - decision.world.clock) // MONTH))
    if months <= contract["months"]:
        return
    if contract["open"]:
        set_contract(decision, sheet, {**contract, "months": months}, "month")
        add_wages(decision, sheet, (months - contract["months"]) * contract["salary"], "month")
    not_yet_late = contract["salary"] if contract["open"] else 0
    if sheet.get("wages", 0) > not_yet_late and not has_condition(sheet, "unpaid"):
        decision.run([(sheet, {"do": "condition", "id": "unpaid"})])
        if sheet["loyalty"] is not None:
            decision.owe(sheet, "save", _LOYALTY_SAVE)


def receive_wages(decision: Decision, sheet: Sheet, amount: int) -> None:
    add_wages(decision, sheet, -amount, "paid")
    if sheet.get("wages", 0) <= 0:
        settle_contract(decision, sheet)
        return
    if not has_condition(sheet, "unpaid"):
        decision.run([(sheet, {"do": "condition", "id": "unpaid"})])
    called = any(owed["step"].get("cause") == _UNPAID for owed in sheet["owed"].values())
    if sheet["loyalty"] is not None and not called:
        decision.afterwards.append((sheet, _LOYALTY_SAVE))


def settle_contract(decision: Decision, sheet: Sheet) -> None:
    """Clear the Condition and the owed rolls for unpaid wages, once a contractor is owed nothing."""
    end_conditions(decision, sheet, ["unpaid"], "paid")
    for key, owed in in_order(sheet["owed"]):
        if owed["step"].get("cause") == _UNPAID:
            decision.put(sheet, OwedDropped, key, None)
    if not sheet["contract"]["open"]:
        add_wages(decision, sheet, -sheet.get("wages", 0), "paid")
        set_contract(decision, sheet, None, "settled")
        if sheet["status"] not in OUT_OF_PLAY:
            decision.run([(sheet, LoyaltyStep(do="loyalty", amount="1", cause="paid"))])


@step(LoyaltyStep)
def _loyalty(decision: Decision, sheet: Sheet, step: LoyaltyStep) -> None:
    if (amount := decision.amount(sheet, step, "loyalty")) is not None:
        decision.change_field(sheet, "loyalty", max(0, (sheet["loyalty"] or 0) + amount), step.get("cause"))
