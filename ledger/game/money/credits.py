"""Moving credits. Every movement goes through `move_credits`."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.decision import Decision
from ledger.engine.command import Rolling
from ledger.engine.event import each
from ledger.engine.fields import Credits, Open, Who
from ledger.errors import Refused, excerpt
from ledger.game.core.model.owed import Spending
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.core.overruling import overrule
from ledger.game.money.model import CreditsMoved, Movement
from ledger.game.money.rules import UNITS, Sum, format_sum, parse_sum
from ledger.game.ships.model import Party


class Paying(Rolling):
    who: Who
    amount: Open[Credits]


def cited(credits: int) -> Refused | str:
    """A sum to quote in an error, with the reader's decimal mark."""
    whole, mark, rest = format_sum(credits).partition(".")
    return Refused("decimal_sum", whole=whole, rest=rest) if mark else whole


def sum_of(decision: Decision, typed: str | int) -> Sum:
    return parse_sum(typed, decision.world.campaign.state["lang"])


def price_of(decision: Decision, typed: str | int) -> int:
    """A sum that has no dice."""
    price = sum_of(decision, typed)
    if price.dice:
        raise Refused("price_has_dice", text=excerpt(typed))
    return price.credits


def roll_sum(decision: Decision, party: Party, typed: str | int, cause: str | None = None) -> int | None:
    """The credits in a typed sum. None if it has dice and there are no faces for them."""
    credits, dice, unit = sum_of(decision, typed)
    if dice is None:
        return credits
    rolled = decision.roll_amount(party["id"], dice, "credits", {}, cause)
    if rolled is None:
        return None
    decision.emit(party, DiceRolled, **DiceRolled({**rolled, "unit": unit}))
    return rolled["total"] * UNITS[unit]


def roll_sum_now(decision: Decision, party: Party, typed: str | int) -> int:
    credits = roll_sum(decision, party, typed)
    if credits is None:
        raise decision.needs_dice()
    return credits


def _short(decision: Decision, payer: Party, balance: int, amount: int) -> Refused:
    """The refusal for too few credits. It includes what this command has already paid for others."""
    moves = each((event for event in decision.events if event.who == payer["id"]), CreditsMoved)
    spent = sum(move["amount"] for move in moves if move["from"] == payer["id"])
    key = "short_for_group" if spent else "short_of_credits"
    return Refused(key, name=payer["name"], has=cited(balance + spent), needs=cited(amount + spent))


def move_credits(
    decision: Decision,
    payer: Party | None,
    payee: Party | None,
    amount: int,
    purpose: Spending,
    what: str | None = None,
    reason: str | None = None,
) -> None:
    """Move credits. A payer or payee of None is someone outside the ledger."""
    if payer and payer is payee:
        raise Refused("to_themselves", name=payer["name"])
    if payer and not amount:
        return
    if amount > limits.CREDITS:
        raise Refused("sum_too_big")
    if payer and amount > (balance := payer.get("credits", 0)):
        overrule(decision, payer, "balance", reason, _short(decision, payer, balance, amount))
    movement: Movement = {
        "from": payer["id"] if payer else None,
        "to": payee["id"] if payee else None,
        "for": purpose,
        "amount": amount,
    }
    if what:
        movement["what"] = what
    for party, change in ((payer, -amount), (payee, amount)):
        if party:
            after = party.get("credits", 0) + change
            if abs(after) > limits.CREDITS:
                raise Refused("sum_too_big")
            decision.append(party, CreditsMoved, {"before": party.get("credits"), "after": after, **movement})
