"""Pay and charges."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import ClassVar

from ledger.deciding.decision import Decision, decides, step
from ledger.engine.fields import Open, Prose, Source, Who
from ledger.engine.secret_options import Sealable
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.owed import PaymentStep
from ledger.game.core.rules import terms
from ledger.game.downtime.rules import salary_for
from ledger.game.money.credits import Paying, move_credits, roll_sum, roll_sum_now
from ledger.game.money.model import SalaryBegun
from ledger.game.money.wages import receive_wages
from ledger.game.ships.model import Party, is_character


def make_payment(decision: Decision, party: Party, step: PaymentStep) -> None:
    """Roll a payment's sum and move it. `party` is whoever rolls it, or owes that roll."""
    amount = roll_sum(decision, party, step["amount"], step.get("cause"))
    payer, payee = decision.party(step.get("payer", "")), decision.party(step.get("payee", ""))
    if ("payer" in step and not payer) or ("payee" in step and not payee):
        return
    if amount is not None:
        hired = payee if payee and is_character(payee) and "contract" in payee else None
        if hired and hired["status"] == "dead":
            move_credits(decision, payer, None, amount, "heir", hired["id"], step.get("reason"))
        else:
            move_credits(
                decision, payer, payee, amount, step["purpose"], step.get("what"), step.get("reason")
            )
        if hired:
            receive_wages(decision, hired, amount)
    elif not is_character(party) or (decision.about and "reason" in step):
        # The roll cannot be left owed: it would put a secret entry's reason on a public sheet.
        raise decision.needs_dice()
    else:
        decision.owe(party, "effect", step)


@step(PaymentStep)
def _payment(decision: Decision, sheet: Sheet, step: PaymentStep) -> None:
    try:
        make_payment(decision, sheet, step)
    except Refused as refusal:
        if refusal.key != "error.unless_overruled":
            raise
        # Do not suggest `--reason`, which `settle` does not take.
        raise Refused("owed_beyond_balance", why=refusal.fields["why"]) from None


def _salary(decision: Decision, party: Party, typed: str) -> str:
    """The sum that `salary` or `salary x3` stands for. Any other amount is returned as it is.

    A contractor's bare `salary` is all that they are owed.
    """
    found = re.fullmatch(r"([^\W\d]+?)(?: ?[x×*] ?([0-9]{1,4}))?", typed.strip())
    if not found or terms.known("field", found[1]) not in ("salary", "wages"):
        return typed
    if is_character(party) and "contract" in party:
        return str(party["contract"]["salary"] * int(found[2]) if found[2] else max(0, party.get("wages", 0)))
    if not is_character(party) or not party["skills"]:
        raise Refused("no_salary", name=party["name"])
    if "salaried" not in party and decision.applies("salaried"):
        decision.emit(party, SalaryBegun, before=None, after=True)
    return str(salary_for(party["skills"].values(), decision.rules["courses"]) * int(found[2] or 1))


def _amounts(decision: Decision, parties: Sequence[Party], command: Pay | Charge) -> list[str]:
    """Each party's amount. When a sum is split, the first few get one credit each of the remainder."""
    if not command.split:
        return [str(command.amount)] * len(parties)
    share, odd = divmod(roll_sum_now(decision, parties[0], command.amount), len(parties))
    return [str(share + (place < odd)) for place in range(len(parties))]


class Pay(Paying, Sealable, words="pay", since=2):
    """WHO receives the amount, each member of a group in full. It may be `salary` or `salary x3`."""

    options_since: ClassVar = {"split": 3}
    who: Open[Who]
    _: KW_ONLY
    from_: Source[Who | None] = None
    split: bool = False
    reason: Prose | None = None


@decides(Pay)
def _pay(decision: Decision, command: Pay) -> None:
    payer = None if command.from_ is None else decision.one_party(command.from_, in_play=False)
    payees = decision.parties(command.who, in_play=False)
    # The dead can be paid only wages that they are owed, which go to their heirs.
    if not all("wages" in payee for payee in payees):
        payees = decision.parties(command.who)
    payees = [payee for payee in payees if payee is not payer] or payees
    for payee, amount in zip(payees, _amounts(decision, payees, command), strict=True):
        payment = PaymentStep(
            do="payment",
            amount=_salary(decision, payee, amount),
            purpose="pay",
            payer=payer["id"] if payer else "",
            payee=payee["id"],
            reason=command.reason or "",
        )
        make_payment(decision, payee, {**without_empty(payment), "amount": payment["amount"]})


class Charge(Paying, Sealable, words="charge", since=2):
    _: KW_ONLY
    split: bool = False
    reason: Prose | None = None


@decides(Charge)
def _charge(decision: Decision, command: Charge) -> None:
    payers = decision.parties(command.who, in_play=False)
    for payer, amount in zip(payers, _amounts(decision, payers, command), strict=True):
        payment = PaymentStep(do="payment", amount=amount, purpose="charge", payer=payer["id"])
        make_payment(decision, payer, {**payment, "reason": command.reason} if command.reason else payment)
