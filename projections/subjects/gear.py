"""Items that are bought, given and used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.world import World
from ledger.game.gear.model import (
    DoseTaken,
    ItemChanged,
    ItemMoved,
    ItemUsed,
    OverdoseRolled,
    ShopChanged,
    StashAdded,
)
from ledger.game.ships.model import Party, is_character
from projections.telling.lines import LogLine
from projections.telling.registry import Weight, in_log, in_log_with_who, in_story
from projections.telling.sums import counted
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the sheet


def items_of(words: Vocabulary, party: Party, world: World) -> list[str]:
    ready = (*party["weapons"], party["armor"]) if is_character(party) else ()
    told = []
    for id, stock in sorted(party.get("items", {}).items(), key=lambda item: words.item(item[0]).casefold()):
        if stock["count"]:
            text = counted(words, id, stock["count"])
            told.append(words.say("spare", items=text) if id in ready else text)
        # Show a consumable that has run out, but not a weapon or armor with no spare.
        elif id in world.rules["items"] and id not in (
            *ready,
            *world.rules["weapons"],
            *world.rules["armor"],
        ):
            told.append(words.say("run_out", item=words.item(id)))
    return told


# ---- the log

in_log(DoseTaken)(lambda words, data: [])
in_log(StashAdded)(lambda words, data: [LogLine(words.say("stash_added"))])
in_log(ShopChanged)(
    lambda words, data: [LogLine(words.say("shop_opens" if data["after"] else "shop_closes"))]
)


@in_log_with_who(ItemMoved)
def _moved(words: Vocabulary, data: ItemMoved, who: str | None) -> list[LogLine]:
    other = data["to"] if who == data["from"] else data["from"]
    key = f"item.{data['for']}"
    if other:
        key = "item.hands" if who == data["from"] else f"{key}.named"
    # Use a number, because the gender of a table's own item is unknown and so is its article.
    items = f"{data['count']} × {words.item(data['id'])}"
    rule = data["to"] and data["for"] != "start" and words.optional(f"item_rule.{data['id']}")
    moved = LogLine(words.say(key, items=items, name=other and words.name(other)))
    return [moved, LogLine(rule, "detail")] if rule else [moved]


@in_log(ItemChanged)
def _stock(words: Vocabulary, data: ItemChanged) -> list[LogLine]:
    before, after = (stock["count"] if stock else 0 for stock in (data["before"], data["after"]))
    # If all of a stock moves, or it was empty before, the `item.moved` line already gives the number.
    if before == after or (data.get("cause") == "moved" and not (before and after)):
        return []
    item, cause = words.item(data["key"]), data.get("cause")
    if not after and cause in ("used", "reloaded"):
        return [LogLine(words.say("stock_out", item=item, before=before), "owed")]
    return [LogLine(words.say("stock", item=item, before=before, after=after), "detail" if cause else "")]


@in_log_with_who(ItemUsed)
def _used(words: Vocabulary, data: ItemUsed, who: str | None) -> list[LogLine]:
    key = "item.used.self" if data["on"] in ([], [who]) else "item.used.on"
    return [
        LogLine(words.say(key, items=counted(words, data["id"]), names=[words.name(id) for id in data["on"]]))
    ]


@in_log(OverdoseRolled)
def _overdose(words: Vocabulary, data: OverdoseRolled) -> list[LogLine]:
    outcome = words.say("overdosed" if data["overdosed"] else "no_overdose")
    drug, doses = counted(words, data["drug"]), data["doses"]
    text = words.say("overdose_rolled", drug=drug, doses=doses, dice=data["dice"], outcome=outcome)
    return [LogLine(text, "alarm" if data["overdosed"] else "good", outcome)]


# ---- the story


@in_story(ItemChanged, DoseTaken)
def _bookkeeping_clauses(draft: BeatDraft, data: object) -> None:
    """No clause: another event in the same entry tells what happened."""


@in_story(StashAdded, ShopChanged)
def _store_clauses(draft: BeatDraft, data: object) -> None:
    draft.small_print()


@in_story(ItemMoved)
def _item_moved_clauses(draft: BeatDraft, moved: ItemMoved) -> None:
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


@in_story(ItemUsed)
def _used_clauses(draft: BeatDraft, used: ItemUsed) -> None:
    others = [draft.wording.name(id) for id in used["on"]] if used["on"] != [draft.who] else []
    item = draft.wording.item(used["id"], 1)
    clause = draft.say("uses.on" if others else "uses", Weight.NOTABLE, item=item, others=others)
    clause.targets = used["on"] if others else []


@in_story(OverdoseRolled)
def _overdose_clauses(draft: BeatDraft, roll: OverdoseRolled) -> None:
    draft.say("overdoses" if roll["overdosed"] else "no_overdose", Weight.NOTABLE)
    draft.figure(draft.wording.say("dice_overdose", face=roll["dice"][0], doses=roll["doses"]))
