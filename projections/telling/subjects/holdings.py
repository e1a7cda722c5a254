"""Credits, debts and items changing hands."""

from ledger.game.gear.model import DoseTaken, ItemChanged, ItemMoved, ItemUsed, OverdoseRolled
from ledger.game.money.model import CreditsMoved, DebtChanged, DebtWeighed
from projections.telling.changes import changed
from projections.telling.lines import Line, because, tells, tells_of
from projections.telling.sums import before_and_after, counted, money, spent_on
from projections.telling.vocabulary import Vocabulary

tells(DebtWeighed)(lambda words, data: [])
tells(DoseTaken)(lambda words, data: [])


@tells_of(CreditsMoved)
def _credits(words: Vocabulary, data: CreditsMoved, who: str | None) -> list[Line]:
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
    return [Line(f"{text} · {balance}", "bad" if (data["after"] or 0) < 0 else "", balance)]


@tells(DebtChanged)
def _debt(words: Vocabulary, data: DebtChanged) -> list[Line]:
    before, after = (debt["amount"] if debt else 0 for debt in (data["before"], data["after"]))
    if data.get("cause") == "renamed":
        return [Line(words.say("debt_renamed", to=data["key"]))] if after else []
    key = "debt_cleared" if not after else "debt_changed" if before else "debt_begins"
    return [Line(words.say(key, to=data["key"], **before_and_after(words, before, after)))]


@tells_of(ItemMoved)
def _moved(words: Vocabulary, data: ItemMoved, who: str | None) -> list[Line]:
    other = data["to"] if who == data["from"] else data["from"]
    key = f"item.{data['for']}"
    if other:
        key = "item.hands" if who == data["from"] else f"{key}.named"
    # The number stands in for an article, whose gender an item of the table's own does not give.
    items = f"{data['count']} × {words.item(data['id'])}"
    rule = data["to"] and data["for"] != "start" and words.optional(f"item_rule.{data['id']}")
    moved = Line(words.say(key, items=items, name=other and words.name(other)))
    return [moved, Line(rule, "detail")] if rule else [moved]


@tells(ItemChanged)
def _stock(words: Vocabulary, data: ItemChanged) -> list[Line]:
    before, after = (stock["count"] if stock else 0 for stock in (data["before"], data["after"]))
    # When all of a stock moves, or the first of one, `item.moved` has given the number.
    if before == after or (data.get("cause") == "moved" and not (before and after)):
        return []
    item, cause = words.item(data["key"]), data.get("cause")
    if not after and cause in ("used", "reloaded"):
        return [Line(words.say("stock_out", item=item, before=before), "owed")]
    return [Line(words.say("stock", item=item, before=before, after=after), "detail" if cause else "")]


@tells_of(ItemUsed)
def _used(words: Vocabulary, data: ItemUsed, who: str | None) -> list[Line]:
    key = "item.used.self" if data["on"] in ([], [who]) else "item.used.on"
    return [
        Line(words.say(key, items=counted(words, data["id"]), names=[words.name(id) for id in data["on"]]))
    ]


@tells(OverdoseRolled)
def _overdose(words: Vocabulary, data: OverdoseRolled) -> list[Line]:
    outcome = words.say("overdosed" if data["overdosed"] else "no_overdose")
    drug, doses = counted(words, data["drug"]), data["doses"]
    text = words.say("overdose_rolled", drug=drug, doses=doses, dice=data["dice"], outcome=outcome)
    return [Line(text, "alarm" if data["overdosed"] else "good", outcome)]
