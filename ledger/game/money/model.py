"""Credits and debts changing hands."""

from typing import NotRequired, TypedDict

from ledger.engine.topics import Change, ItemChange, event
from ledger.game.core.model.holdings import Debt
from ledger.game.core.model.owed import Spending

# The ids of the characters or ships at each end. None is someone outside the ledger.
Ends = TypedDict("Ends", {"from": str | None, "to": str | None})
_ForSpending = TypedDict("_ForSpending", {"for": Spending})


class Movement(Ends, _ForSpending):
    # Never below zero: `from` loses it and `to` gains it.
    amount: int
    # The item, creditor, treatment, skill or port that was paid for. For `heir`, the dead contractor's id.
    what: NotRequired[str]


@event("credits.moved", "credits", since=2)
class CreditsMoved(Change[int | None], Movement):
    """A payment between two sheets gives two of these, payer first. Only `before` and `after` differ."""


@event("debt.changed", "debts", since=2)
class DebtChanged(ItemChange[Debt]):
    """The key is the creditor."""


@event("debt.weighed", "debt_stress", since=2)
class DebtWeighed(Change[int | None]):
    """How much of Minimum Stress is due to debts. This is bookkeeping, and the log does not show it."""


@event("salary.begun", "salaried", since=3)
class SalaryBegun(Change[bool | None]):
    """A first salary was paid, so later ones fall due. This is bookkeeping, and the log does not show it."""
