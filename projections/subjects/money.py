"""Credits and debts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import each
from ledger.engine.world import World
from ledger.game.gear.model import ItemMoved
from ledger.game.money.model import CreditsMoved, DebtChanged, DebtWeighed, SalaryBegun
from ledger.game.ships.model import Party
from projections.telling.changes import changed
from projections.telling.lines import LogLine, because
from projections.telling.registry import Weight, in_log, in_log_with_who, in_story
from projections.telling.sums import before_and_after, money, spent_on
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the sheet


def debts_of(words: Vocabulary, party: Party, world: World) -> list[str]:
    """Its own debts, then those that it shares as one of a ship's crew."""
    debts = [f"{to}: {money(words, debt['amount'])}" for to, debt in sorted(party.get("debts", {}).items())]
    return debts + [
        words.say("shared_debt", to=to, amount=money(words, debt["amount"]), ship=ship["name"])
        for ship in world.ships()
        for to, debt in sorted(ship.get("debts", {}).items())
        if party["id"] in debt.get("crew", ())
    ]


# ---- the log

in_log(DebtWeighed, SalaryBegun)(lambda words, data: [])


@in_log_with_who(CreditsMoved)
def _credits(words: Vocabulary, data: CreditsMoved, who: str | None) -> list[LogLine]:
    if data["for"] == "set":
        return changed(words, data, "credits", key="set")
    key, other = ("pays", data["to"]) if who == data["from"] else ("receives", data["from"])
    fields = {"amount": money(words, data["amount"]), "name": other and words.name(other)}
    if data["for"] == "loot":
        text = words.say(f"{key}.loot", **fields)
    else:
        text = words.say(f"{key}.named" if other else key, **fields)
        text = because(text, spent_on(words, data["for"], data.get("what"), bool(other)))
    balance = words.say("balance", **before_and_after(words, data["before"], data["after"]))
    return [LogLine(f"{text} · {balance}", "bad" if (data["after"] or 0) < 0 else "", balance)]


@in_log(DebtChanged)
def _debt(words: Vocabulary, data: DebtChanged) -> list[LogLine]:
    before, after = (debt["amount"] if debt else 0 for debt in (data["before"], data["after"]))
    if data.get("cause") == "renamed":
        return [LogLine(words.say("debt_renamed", to=data["key"]))] if after else []
    key = "debt_cleared" if not after else "debt_changed" if before else "debt_begins"
    return [LogLine(words.say(key, to=data["key"], **before_and_after(words, before, after)))]


# ---- the story


def _has_moved(draft: BeatDraft, id: str | None) -> bool:
    """Whether the reader can see the other end of a payment."""
    return any(event.who == id and event.kind is CreditsMoved for event in draft.entry.events)


def _bills(draft: BeatDraft, payer: str | None) -> list[CreditsMoved]:
    """One payer's payments in this entry. There are several if they bought for a group."""
    return [moved for moved in each(draft.entry.events, CreditsMoved) if moved["from"] == payer]


@in_story(CreditsMoved)
def _credits_clauses(draft: BeatDraft, moved: CreditsMoved) -> None:
    purpose, payer, payee, name = moved["for"], moved["from"], moved["to"], draft.wording.name
    sum_ = money(draft.words, moved["amount"])
    if purpose == "loan":
        # The entry's `DebtChanged` tells the sum and the lender.
        return
    if purpose in ("start", "set"):
        after = money(draft.words, moved["after"] or 0)
        draft.say("balance", Weight.CLERICAL, sum=after)
    elif purpose == "buy" and len(bills := _bills(draft, payer)) > 1:
        if moved is bills[-1]:
            draft.say("pays.in_all", Weight.NOTABLE, sum=money(draft.words, sum(b["amount"] for b in bills)))
    elif purpose == "heir":
        draft.say("pays.heir", Weight.NOTABLE, sum=sum_, other=name(moved["what"]))
    elif purpose in ("buy", "sell") and (trade := draft.said(f"{purpose}s")):
        trade.key, trade.fields = f"{purpose}s.priced", {"sum": sum_}
        trade.credits = moved["amount"]
    elif purpose == "loot" and draft.who == payee:
        draft.add("loots", 0, Weight.NOTABLE, other=name(payer)).items.append(sum_)
    elif purpose == "debt" and draft.who == payer:
        draft.say("pays.to", Weight.NOTABLE, sum=sum_, other=draft.wording.creditor(moved.get("what", "")))
    elif draft.who == payee:
        if purpose == "debt" and _has_moved(draft, payer):
            return
        key = "is_paid.by" if payer else "is_paid"
        draft.say(key, Weight.NOTABLE, sum=sum_, other=name(payer)).credits = moved["amount"]
    elif not payee:
        # The reader may not see what was bought.
        unseen = purpose == "buy" and not any(each(draft.entry.events, ItemMoved))
        key = f"pays.{purpose}" if draft.wording.has(f"does.pays.{purpose}") and not unseen else "pays"
        draft.say(key, Weight.NOTABLE, sum=sum_).credits = moved["amount"]
    elif not _has_moved(draft, payee):
        # The payee is hidden from the reader.
        draft.say("pays.to", Weight.NOTABLE, sum=sum_, other=name(payee))


@in_story(DebtChanged)
def _debt_clauses(draft: BeatDraft, change: DebtChanged) -> None:
    if change.get("cause") == "renamed":
        return
    before, after = (debt["amount"] if debt else 0 for debt in (change["before"], change["after"]))
    key = "borrows" if after > before else "still_owes" if after else "clears"
    sum_ = money(draft.words, after - before if after > before else after)
    paid, creditor = draft.said("pays.to"), draft.wording.creditor(change["key"])
    if after < before and (draft.entry.command or {"do": ""}).get("free"):
        key, sum_ = "is_forgiven", money(draft.words, before - after)
    elif (draft.entry.command or {"do": ""})["do"] == "lend":
        key = "is_lent"
    elif paid and paid.fields["other"] == creditor:
        key = f"{key}.them"
    draft.say(key, Weight.NOTABLE, sum=sum_, creditor=creditor)


@in_story(DebtWeighed, SalaryBegun)
def _weighed_clauses(draft: BeatDraft, data: object) -> None:
    """No clause: the entry's change to Stress, or its payment, is told instead."""
