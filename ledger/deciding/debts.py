"""Debts, and the Minimum Stress that they bring."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.effects import keep_in_bounds
from ledger.deciding.money import cited, move_credits, roll_sum_now
from ledger.deciding.turn import Turn, decides
from ledger.domain import names
from ledger.domain.character import Sheet, figure
from ledger.domain.commands.money import AddDebt, PayDebt
from ledger.domain.events.holdings import DebtChanged, DebtWeighed
from ledger.domain.holdings import Debt
from ledger.domain.ship import Party
from ledger.errors import Refused, excerpt
from ledger.rules import terms
from ledger.words import comparable

_ARTICLES = ("the", "el", "la", "los", "las")


def _identity(creditor: str) -> str:
    """What two spellings of one creditor share: `Bank`, `the bank` and `el banco` are the same."""
    first, _, rest = comparable(creditor).partition(" ")
    name = terms.plain(rest if rest and first in _ARTICLES else creditor)
    return terms.known("creditor", name) or terms.known("creditor", f"el {name}") or name


def _known_creditors(turn: Turn) -> list[str]:
    public = [party for party in turn.world.parties() if not party["hidden"]]
    return [known for party in public for known in (*sorted(party.get("debts", ())), party["name"])]


def _as_known(turn: Turn, name: str) -> str:
    """The known creditor that a name stands for, or the one crewmate whose name has it as a word."""
    known = _known_creditors(turn)
    if name in known:
        return name
    wanted, crew = _identity(name), [sheet["name"] for sheet in turn.world.crew()]
    mates = [mate for mate in crew if terms.plain(name) in map(terms.plain, mate.split())]
    same = [each for each in known if _identity(each) == wanted] or (mates if len(mates) == 1 else [])
    return same[0] if same and turn.mended("one_creditor") else name


def creditor_named(turn: Turn, typed: str) -> str:
    """As the table already spells it."""
    name = names.check_length(typed)
    for party in turn.world.parties() if not turn.replay else ():
        if party["hidden"] and terms.plain(party["name"]) == terms.plain(name):
            raise Refused("hidden_creditor", name=party["name"])
    same = (known for known in _known_creditors(turn) if terms.plain(known) == terms.plain(name))
    return turn.understand("creditor", name, lambda: next(same, None) or _as_known(turn, name))


def _called_now(turn: Turn, party: Party, creditor: str) -> str:
    """A correction may have changed the name of the character or ship to whom this entry's debt was owed."""
    for change in turn.as_played(party, DebtChanged):
        debt = change["before"] or change["after"]
        holder = turn.world.party(debt.get("holder", "")) if debt and change["key"] == creditor else None
        if holder and not holder["hidden"]:
            return holder["name"]
    return creditor


def add_debt(turn: Turn, party: Party, creditor: str, amount: int) -> None:
    creditor = _called_now(turn, party, creditor)
    # The bank that a failed Bankruptcy Save owes was never typed, so it has not been matched yet.
    creditor = _as_known(turn, creditor) if party["kind"] == "ship" else creditor
    debt = party.get("debts", {}).get(creditor, Debt(amount=0)).copy()
    debt["amount"] += amount
    for other in turn.world.parties():
        if other["name"] == creditor and not other["hidden"]:
            debt.setdefault("holder", other["id"])
    if not amount:
        raise Refused("empty_debt")
    if debt["amount"] > limits.CREDITS:
        raise Refused("sum_too_big")
    if party["kind"] == "ship" and not party["hidden"] and party in (turn.world.crews_ships() or [party]):
        debt["crew"] = [sheet["id"] for sheet in turn.world.crew()]
    _put_debt(turn, party, creditor, debt)


def rename_creditor(turn: Turn, id: str, name: str) -> None:
    """Debts to a character or a ship follow its name, so that it stays one creditor."""
    for party in turn.world.parties():
        for creditor, debt in sorted(party.get("debts", {}).items()):
            # A hidden debtor's would give the entry a secret part.
            if debt.get("holder") == id and name not in party["debts"] and not party["hidden"]:
                turn.put(party, DebtChanged, name, debt, "renamed")
                turn.put(party, DebtChanged, creditor, None, "renamed")


def _put_debt(turn: Turn, party: Party, creditor: str, debt: Debt | None) -> None:
    turn.put(party, DebtChanged, creditor, debt)
    # Those out of play too, since they may come back.
    for sheet in turn.world.sheets():
        if sheet["kind"] == "player" and (party["kind"] == "ship" or sheet is party):
            _weigh(turn, sheet)


def _is_to_crewmate(turn: Turn, debt: Debt) -> bool:
    holder = turn.world.party(debt["holder"]) if "holder" in debt else None
    return bool(holder and holder["kind"] == "player" and turn.mended("crewmate_debts"))


def _weigh(turn: Turn, sheet: Sheet) -> None:
    """Minimum Stress is one higher for each creditor outside the crew. When one goes, Stress stays."""
    shared = [item for ship in turn.world.ships() for item in ship.get("debts", {}).items()]
    debts = [*sheet.get("debts", {}).items(), *(d for d in shared if sheet["id"] in d[1].get("crew", ()))]
    creditors = {name for name, debt in debts if not _is_to_crewmate(turn, debt)}
    # An older campaign may hold one creditor under two spellings.
    if len(distinct := set(map(_identity, creditors))) < len(creditors) and turn.mended("one_creditor"):
        creditors = distinct
    own = max(0, figure(sheet, "min_stress") - sheet.get("debt_stress", 0))
    minimum = min(own + len(creditors), turn.rules["max_stress"])
    turn.change_field(sheet, "min_stress", minimum, "debt")
    turn.change(sheet, DebtWeighed, minimum - own or None)
    keep_in_bounds(turn, sheet)


@decides(AddDebt)
def _add_debt(turn: Turn, command: AddDebt) -> None:
    creditor = creditor_named(turn, command.to)
    for party in turn.parties(command.who):
        if creditor == party["name"]:
            raise Refused("to_themselves", name=creditor)
        add_debt(turn, party, creditor, roll_sum_now(turn, party, command.amount))


def _owed_to(turn: Turn, party: Party, typed: str | None) -> str:
    creditors = sorted(party.get("debts", ()))
    if not creditors:
        raise Refused("no_debts", name=party["name"])
    if typed is None:
        played = [change["key"] for change in turn.as_played(party, DebtChanged)]
        # A correction may have put another creditor in the place of the one who was paid.
        others = (turn.as_typed.party(party["id"]) or party).get("debts", {}) if played else {}
        meant = [*played, *(creditors if len(creditors) == 1 and creditors[0] not in others else ())]
    else:
        same = (name for name in creditors if _identity(name) == _identity(typed))
        meant = [
            turn.understand("creditor", typed, lambda: terms.among_own(typed, creditors) or next(same, typed))
        ]
    for creditor in (*(_called_now(turn, party, name) for name in meant), *meant):
        if creditor in creditors:
            return creditor
    raise Refused("which_creditor", name=party["name"], options=creditors)


@decides(PayDebt)
def _pay_debt(turn: Turn, command: PayDebt) -> None:
    payer = None if command.from_ is None else turn.one_party(command.from_, in_play=False)
    for party in turn.parties(command.who, in_play=False):
        creditor = _owed_to(turn, party, command.to)
        debt = party["debts"][creditor]
        whole = terms.known("field", str(command.amount)) == "all"
        amount = debt["amount"] if whole else roll_sum_now(turn, party, command.amount)
        if not 0 < amount <= debt["amount"]:
            owed = cited(debt["amount"])
            raise Refused("beyond_the_debt", name=party["name"], owed=owed, creditor=excerpt(creditor))
        if not command.free:
            payee = turn.party(debt["holder"]) if "holder" in debt else None
            move_credits(turn, payer or party, payee, amount, "debt", creditor, command.reason)
        left = debt["amount"] - amount
        _put_debt(turn, party, creditor, {**debt, "amount": left} if left else None)
