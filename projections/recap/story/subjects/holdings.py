"""Pay, purchases, debts, and items given and used."""

from ledger.engine.event import each
from ledger.game.gear.model import DoseTaken, ItemChanged, ItemMoved, ItemUsed, OverdoseRolled
from ledger.game.money.model import CreditsMoved, DebtChanged, DebtWeighed
from projections.recap.story.clauses import Weight
from projections.recap.story.draft import Draft, tells
from projections.telling.sums import money


@tells(DebtWeighed, ItemChanged, DoseTaken)
def _bookkeeping(draft: Draft, data: object) -> None:
    """The event beside it tells it."""


@tells(ItemMoved)
def _item_moved(draft: Draft, moved: ItemMoved) -> None:
    purpose, giver, taker, name = moved["for"], moved["from"], moved["to"], draft.wording.name
    weight = Weight.CLERICAL if purpose == "start" else Weight.NOTABLE
    if giver and taker:
        key = "loots" if purpose == "loot" else "is_given"
        clause = draft.about(taker).add(key, 0, weight, other=name(giver))
    else:
        key = {"buy": "buys", "sell": "sells"}.get(purpose, "gets" if taker else "drops")
        clause = draft.about(taker or giver).add(key, 0, weight)
    clause.items.append(draft.wording.item(moved["id"], moved["count"]))
    clause.sums[moved["id"]] += moved["count"]


def _has_moved(draft: Draft, id: str | None) -> bool:
    """Whether the reader can see the other end of a payment."""
    return any(event.who == id and event.kind is CreditsMoved for event in draft.entry.events)


def _bills(draft: Draft, payer: str | None) -> list[CreditsMoved]:
    """What one purse paid, which is several sums if it bought for a group."""
    return [moved for moved in each(draft.entry.events, CreditsMoved) if moved["from"] == payer]


@tells(CreditsMoved)
def _credits(draft: Draft, moved: CreditsMoved) -> None:
    purpose, payer, payee, name = moved["for"], moved["from"], moved["to"], draft.wording.name
    sum_ = money(draft.words, moved["amount"])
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
        # Whoever gets it is hidden from the reader.
        draft.say("pays.to", Weight.NOTABLE, sum=sum_, other=name(payee))


@tells(DebtChanged)
def _debt(draft: Draft, change: DebtChanged) -> None:
    if change.get("cause") == "renamed":
        return
    before, after = (debt["amount"] if debt else 0 for debt in (change["before"], change["after"]))
    key = "borrows" if after > before else "still_owes" if after else "clears"
    sum_ = money(draft.words, after - before if after > before else after)
    paid, creditor = draft.said("pays.to"), draft.wording.creditor(change["key"])
    if after < before and (draft.entry.command or {"do": ""}).get("free"):
        key, sum_ = "is_forgiven", money(draft.words, before - after)
    elif paid and paid.fields["other"] == creditor:
        key = f"{key}.them"
    draft.say(key, Weight.NOTABLE, sum=sum_, creditor=creditor)


@tells(ItemUsed)
def _used(draft: Draft, used: ItemUsed) -> None:
    others = [draft.wording.name(id) for id in used["on"]] if used["on"] != [draft.who] else []
    item = draft.wording.item(used["id"], 1)
    clause = draft.say("uses.on" if others else "uses", Weight.NOTABLE, item=item, others=others)
    clause.targets = used["on"] if others else []


@tells(OverdoseRolled)
def _overdose(draft: Draft, roll: OverdoseRolled) -> None:
    draft.say("overdoses" if roll["overdosed"] else "no_overdose", Weight.NOTABLE)
    draft.figure(draft.wording.say("dice_overdose", face=roll["dice"][0], doses=roll["doses"]))
