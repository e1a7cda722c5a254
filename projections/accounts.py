"""Each balance and debt, explained entry by entry from the corrected history."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypedDict

from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.streams import stream_named
from ledger.engine.world import World
from ledger.game.core.model.character import OwedSettled
from ledger.game.core.model.owed import Spending
from ledger.game.money.model import CreditsMoved, DebtChanged
from ledger.game.ships.model import Party, is_character
from ledger.history.batches import Progress
from ledger.history.corrected import History
from ledger.history.schema import suspecting
from projections.sheets.as_json import holdings_json
from projections.sheets.json_types import DebtJson

# `unseen` is the net of the movements that are kept from this reader.
_Why = TypedDict("_Why", {"for": Spending | Literal["unseen"]})


class Posting(TypedDict):
    entry: int
    note: str | None
    # Why the Warden set the balance, or let it be overdrawn.
    reason: str | None
    secret: bool
    # The correction that changed this movement, if any.
    corrected_by: int | None


class MovementJson(Posting, _Why):
    # Below zero for what was paid out.
    amount: int
    balance: int
    what: str | None
    # The character or ship at the other end. A hidden one has an id and no name.
    other: str | None
    other_id: str | None


class DebtChangeJson(Posting):
    to: str
    amount: int
    left: int


class LoanJson(TypedDict):
    by: str
    amount: int


class AccountJson(TypedDict):
    name: str
    id: str
    hidden: bool
    credits: int | None
    debts: list[DebtJson]
    # What other characters and ships owe to this one.
    lent: list[LoanJson]
    # The salary that a contractor is still to be paid.
    pay_owed: int
    movements: list[MovementJson]
    debt_changes: list[DebtChangeJson]
    # The entries that changed this account, and no longer do after a correction.
    struck: list[int]


class _Account:
    def __init__(self) -> None:
        self.balance = 0
        self.movements: list[MovementJson] = []
        self.debt_changes: list[DebtChangeJson] = []
        self.struck: set[int] = set()

    def is_used(self) -> bool:
        return bool(self.movements or self.debt_changes)

    def bring_to(self, balance: int, posting: Posting, why: Literal["start", "unseen"]) -> None:
        """Add a movement for the credits that a sheet arrives with, or that no visible entry explains."""
        if balance != self.balance:
            amount, self.balance = balance - self.balance, balance
            self.movements.append(
                {
                    **posting,
                    "amount": amount,
                    "balance": balance,
                    "for": why,
                    "what": None,
                    "other": None,
                    "other_id": None,
                }
            )


def _debt_moved(debt: DebtChanged) -> tuple[int, int]:
    """The change in a debt, and the amount still owed."""
    before, left = (side["amount"] if side else 0 for side in (debt["before"], debt["after"]))
    return left - before, left


def _dealings(entry: Entry | None) -> dict[str, list[tuple[object, ...]]]:
    """The movements of credits and debts in an entry, by party, ignoring the balances before them."""
    found: dict[str, list[tuple[object, ...]]] = {}
    for event in entry.events if entry else ():
        if event.who and (moved := event.of(CreditsMoved)):
            dealing = moved["amount"], moved["from"], moved["to"], moved["for"], moved.get("what")
            found.setdefault(event.who, []).append(dealing)
        elif event.who and (debt := event.of(DebtChanged)):
            found.setdefault(event.who, []).append((debt["key"], _debt_moved(debt)[0]))
    return found


class _Books:
    def __init__(self, history: History, world: World) -> None:
        self.accounts: defaultdict[str, _Account] = defaultdict(_Account)
        self._history = history
        self._world = world

    def add(self, recorded: Entry) -> None:
        entry = self._history.corrected(recorded)
        was, now = ({}, {}) if entry is recorded else (_dealings(recorded), _dealings(entry))
        for who in was.keys() - now.keys():
            self.accounts[who].struck.add(recorded.number)
        for event in entry.events if entry else ():
            if entry and event.who and (event.kind in (CreditsMoved, DebtChanged) or event.whole_state):
                restated = was.get(event.who) != now.get(event.who)
                self._post(self.accounts[event.who], event, self._posting(entry, event, restated))

    def _posting(self, entry: Entry, event: Event, restated: bool) -> Posting:
        entry_status = self._history.status_of(entry.number)
        # If the amount was rolled later, its note is on the entry that called for the roll.
        calls = (owed["before"]["entry"] for owed in each(entry.events, OwedSettled) if owed["before"])
        told = [entry, *(self._history.corrected(self._history.entry(call)) for call in calls)]
        commands = [said.command for said in told if said and said.command]
        return Posting(
            entry=entry.number,
            note=next((command["note"] for command in commands if "note" in command), None),
            reason=next((command["reason"] for command in commands if "reason" in command), None),
            secret=event.hidden and not self._history.is_open(entry.number),
            corrected_by=(entry_status.amended_by or entry_status.retold_by) if restated else None,
        )

    def _post(self, account: _Account, event: Event, posting: Posting) -> None:
        if moved := event.of(CreditsMoved):
            account.bring_to(moved["before"] or 0, {**posting, "note": None, "reason": None}, "unseen")
            paid = event.who == moved["from"]
            other = moved["to"] if paid else moved["from"]
            account.balance = moved["after"] or 0
            account.movements.append(
                {
                    **posting,
                    "amount": -moved["amount"] if paid else moved["amount"],
                    "balance": account.balance,
                    "for": moved["for"],
                    "what": moved.get("what"),
                    "other": other and self._world.name_of(other),
                    "other_id": other,
                }
            )
        elif debt := event.of(DebtChanged):
            amount, left = _debt_moved(debt)
            account.debt_changes.append({**posting, "to": debt["key"], "amount": amount, "left": left})
        elif isinstance(credits := (event.whole_state or {}).get("credits"), int):
            arrives = stream_named(event.originator_id).number == posting["entry"]
            account.bring_to(credits, posting, "start" if arrives else "unseen")


def accounts_of(
    history: History, world: World, named: Sequence[Party] | None = None, progress: Progress | None = None
) -> list[AccountJson]:
    """The accounts of the `named` parties.

    By default, those of everyone who has had credits, a debt or a loan, with the crew first.
    """
    books = _Books(history, world)
    # Skip the entries from before the earliest of the named parties was added.
    first = min((stream_named(party["id"]).number for party in named or ()), default=1)
    for recorded in history.entries(first):
        with suspecting(recorded):
            books.add(recorded)
        if progress and recorded.number % 500 == 0:
            progress(recorded.number)
    known = [party for id in books.accounts if (party := world.party(id))]
    if named is None:
        used = [p for p in known if books.accounts[p["id"]].is_used() or _pay_owed(p) or _lent(p, known)]
        named = sorted(
            used, key=lambda party: (party["kind"] != "player", party["kind"] not in ("ship", "stash"))
        )
    return [_account_json(party, books.accounts[party["id"]], _lent(party, known)) for party in named]


def _lent(creditor: Party, others: Sequence[Party]) -> list[LoanJson]:
    return [
        {"by": other["name"], "amount": debt["amount"]}
        for other in sorted(others, key=lambda other: stream_named(other["id"]).number)
        for debt in other.get("debts", {}).values()
        if debt.get("holder") == creditor["id"]
    ]


def _pay_owed(party: Party) -> int:
    return max(0, party.get("wages", 0)) if is_character(party) else 0


def _account_json(party: Party, account: _Account, lent: list[LoanJson]) -> AccountJson:
    held = holdings_json(party)
    return {
        "name": party["name"],
        "id": party["id"],
        "hidden": party["hidden"],
        "credits": held["credits"],
        "debts": held["debts"],
        "lent": lent,
        "pay_owed": _pay_owed(party),
        "movements": account.movements,
        "debt_changes": account.debt_changes,
        "struck": sorted(account.struck),
    }
