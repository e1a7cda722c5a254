"""Debts, and the Minimum Stress that they bring."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.fields import Creditor, Prose, Who
from ledger.errors import Refused, excerpt
from ledger.game.core.effects import keep_in_bounds
from ledger.game.core.model.character import Sheet, figure
from ledger.game.core.model.holdings import Debt
from ledger.game.core.rules import terms
from ledger.game.money.credits import Paying, cited, move_credits, roll_sum_now
from ledger.game.money.model import DebtChanged, DebtWeighed
from ledger.game.ships.model import Party
from ledger.words import comparable

_ARTICLES = ("the", "el", "la", "los", "las")


def _identity(creditor: str) -> str:
    """A key that is the same for all spellings of a creditor, such as `Bank`, `the bank` and `el banco`."""
    first, _, rest = comparable(creditor).partition(" ")
    name = terms.plain(rest if rest and first in _ARTICLES else creditor)
    return terms.known("creditor", name) or terms.known("creditor", f"el {name}") or name


def _known_creditors(decision: Decision) -> list[str]:
    public = [party for party in decision.world.parties() if not party["hidden"]]
    return [known for party in public for known in (*sorted(party.get("debts", ())), party["name"])]


def _as_known(decision: Decision, name: str) -> str:
    """The known creditor that a name stands for, or the one crewmate whose name has it as a word."""
    known = _known_creditors(decision)
    if name in known:
        return name
    wanted, crew = _identity(name), [sheet["name"] for sheet in decision.world.crew()]
    mates = [mate for mate in crew if terms.plain(name) in map(terms.plain, mate.split())]
    same = [each for each in known if _identity(each) == wanted] or (mates if len(mates) == 1 else [])
    return same[0] if same and decision.applies("one_creditor") else name


def creditor_named(decision: Decision, typed: str) -> str:
    """A creditor's name, in the spelling that the table already uses."""
    name = names.check_length(typed)
    for party in decision.world.parties() if not decision.replay else ():
        if party["hidden"] and terms.plain(party["name"]) == terms.plain(name):
            raise Refused("hidden_creditor", name=party["name"])
    same = (known for known in _known_creditors(decision) if terms.plain(known) == terms.plain(name))
    return decision.understand("creditor", name, lambda: next(same, None) or _as_known(decision, name))


def _called_now(decision: Decision, party: Party, creditor: str) -> str:
    """The creditor's current name. A correction may have renamed the character or ship that is owed."""
    for change in decision.as_played(party, DebtChanged):
        debt = change["before"] or change["after"]
        holder = decision.world.party(debt.get("holder", "")) if debt and change["key"] == creditor else None
        if holder and not holder["hidden"]:
            return holder["name"]
    return creditor


def add_debt(decision: Decision, party: Party, creditor: str, amount: int) -> Debt:
    creditor = _called_now(decision, party, creditor)
    # The creditor of a failed Bankruptcy Save was not typed, so match it to a known one here.
    creditor = _as_known(decision, creditor) if party["kind"] == "ship" else creditor
    debt = party.get("debts", {}).get(creditor, Debt(amount=0)).copy()
    debt["amount"] += amount
    for other in decision.world.parties():
        if other["name"] == creditor and not other["hidden"]:
            debt.setdefault("holder", other["id"])
    if not amount:
        raise Refused("empty_debt")
    if debt["amount"] > limits.CREDITS:
        raise Refused("sum_too_big")
    if party["kind"] == "ship" and not party["hidden"] and party in (decision.world.crews_ships() or [party]):
        debt["crew"] = [sheet["id"] for sheet in decision.world.crew()]
    _put_debt(decision, party, creditor, debt)
    return debt


def rename_creditor(decision: Decision, id: str, name: str) -> None:
    """Debts to a character or a ship follow its name, so that it stays one creditor."""
    for party in decision.world.parties():
        for creditor, debt in sorted(party.get("debts", {}).items()):
            # Skip hidden debtors: changing their debts would give the entry a secret part.
            if debt.get("holder") == id and name not in party["debts"] and not party["hidden"]:
                decision.put(party, DebtChanged, name, debt, "renamed")
                decision.put(party, DebtChanged, creditor, None, "renamed")


def _put_debt(decision: Decision, party: Party, creditor: str, debt: Debt | None) -> None:
    decision.put(party, DebtChanged, creditor, debt)
    # Include characters who are out of play, since they may come back.
    for sheet in decision.world.sheets():
        if sheet["kind"] == "player" and (party["kind"] == "ship" or sheet is party):
            _weigh(decision, sheet)


def _is_to_crewmate(decision: Decision, debt: Debt) -> bool:
    holder = decision.world.party(debt["holder"]) if "holder" in debt else None
    return bool(holder and holder["kind"] in ("player", "stash") and decision.applies("crewmate_debts"))


def _weigh(decision: Decision, sheet: Sheet) -> None:
    """Raise Minimum Stress by one for each creditor outside the crew. Paying off does not lower Stress."""
    shared = [item for ship in decision.world.ships() for item in ship.get("debts", {}).items()]
    debts = [*sheet.get("debts", {}).items(), *(d for d in shared if sheet["id"] in d[1].get("crew", ()))]
    creditors = {name for name, debt in debts if not _is_to_crewmate(decision, debt)}
    # An older campaign may hold one creditor under two spellings.
    if len(distinct := set(map(_identity, creditors))) < len(creditors) and decision.applies("one_creditor"):
        creditors = distinct
    own = max(0, figure(sheet, "min_stress") - sheet.get("debt_stress", 0))
    minimum = min(own + len(creditors), decision.rules["max_stress"])
    decision.change_field(sheet, "min_stress", minimum, "debt")
    decision.change(sheet, DebtWeighed, minimum - own or None)
    keep_in_bounds(decision, sheet)


class AddDebt(Paying, words="debt add", since=2):
    _: KW_ONLY
    to: Creditor


@decides(AddDebt)
def _add_debt(decision: Decision, command: AddDebt) -> None:
    creditor = creditor_named(decision, command.to)
    for party in _debtors(decision, command.who, creditor):
        add_debt(decision, party, creditor, roll_sum_now(decision, party, command.amount))


def _debtors(decision: Decision, who: str, creditor: str) -> list[Party]:
    parties = decision.parties(who)
    if creditor in [party["name"] for party in parties]:
        raise Refused("to_themselves", name=creditor)
    for party in parties:
        if party["kind"] == "stash":
            raise Refused("is_a_stash", name=party["name"])
    return parties


class Lend(Paying, words="lend", since=3):
    """WHO receives the amount and owes it. The lender may be someone outside the ledger."""

    _: KW_ONLY
    from_: Creditor
    reason: Prose | None = None


@decides(Lend)
def _lend(decision: Decision, command: Lend) -> None:
    creditor = creditor_named(decision, command.from_)
    for party in _debtors(decision, command.who, creditor):
        amount = roll_sum_now(decision, party, command.amount)
        debt = add_debt(decision, party, creditor, amount)
        lender = decision.party(debt["holder"]) if "holder" in debt else None
        move_credits(decision, lender, party, amount, "loan", reason=command.reason)


def _owed_to(decision: Decision, party: Party, typed: str | None) -> str:
    creditors = sorted(party.get("debts", ()))
    if not creditors:
        raise Refused("no_debts", name=party["name"])
    if typed is None:
        played = [change["key"] for change in decision.as_played(party, DebtChanged)]
        # A correction may have replaced the creditor who was paid.
        others = (decision.as_typed.party(party["id"]) or party).get("debts", {}) if played else {}
        meant = [*played, *(creditors if len(creditors) == 1 and creditors[0] not in others else ())]
    else:
        same = (name for name in creditors if _identity(name) == _identity(typed))
        meant = [
            decision.understand(
                "creditor", typed, lambda: terms.among_own(typed, creditors) or next(same, typed)
            )
        ]
    for creditor in (*(_called_now(decision, party, name) for name in meant), *meant):
        if creditor in creditors:
            return creditor
    raise Refused("which_creditor", name=party["name"], options=creditors)


class PayDebt(Paying, words="debt pay", since=2):
    """The amount may be `all`."""

    _: KW_ONLY
    # It may be left out if there is one creditor.
    to: Creditor | None = None
    # Who pays, if not the debtor. With `free` nobody does: the debt is forgiven.
    from_: Who | None = None
    free: bool = False
    reason: Prose | None = None


@decides(PayDebt)
def _pay_debt(decision: Decision, command: PayDebt) -> None:
    payer = None if command.from_ is None else decision.one_party(command.from_, in_play=False)
    for party in decision.parties(command.who, in_play=False):
        creditor = _owed_to(decision, party, command.to)
        debt = party["debts"][creditor]
        whole = terms.known("field", str(command.amount)) == "all"
        amount = debt["amount"] if whole else roll_sum_now(decision, party, command.amount)
        if not 0 < amount <= debt["amount"]:
            owed = cited(debt["amount"])
            raise Refused("beyond_the_debt", name=party["name"], owed=owed, creditor=excerpt(creditor))
        if not command.free:
            payee = decision.party(debt["holder"]) if "holder" in debt else None
            move_credits(decision, payer or party, payee, amount, "debt", creditor, command.reason)
        left = debt["amount"] - amount
        _put_debt(decision, party, creditor, {**debt, "amount": left} if left else None)
