"""Items changing hands: giving, dropping, looting, buying and selling."""

from __future__ import annotations

import re
from typing import Literal

from ledger import limits
from ledger.deciding import inventory
from ledger.deciding.described import described, tell_unread
from ledger.deciding.inventory import Described
from ledger.deciding.money import move_credits, price_of
from ledger.deciding.overruling import overrule
from ledger.deciding.turn import Turn, decides
from ledger.domain.commands.gear import Buy, Drop, Give, Loot, Sell
from ledger.domain.events.holdings import ItemMoved
from ledger.domain.holdings import Stock
from ledger.domain.ship import Party
from ledger.errors import Refused
from ledger.rules import terms
from ledger.words import Cited

Purpose = Literal["give", "drop", "buy", "sell", "loot", "start"]


def _movement(giver: Party | None, taker: Party | None, id: str, count: int, purpose: Purpose) -> ItemMoved:
    return {
        "from": giver["id"] if giver else None,
        "to": taker["id"] if taker else None,
        "for": purpose,
        "id": id,
        "count": count,
    }


def hand_over(
    turn: Turn,
    giver: Party | None,
    taker: Party | None,
    id: str,
    count: int,
    purpose: Purpose,
    reason: str | None = None,
    item: Described | None = None,
) -> None:
    """None is the world beyond the ledger, which also makes up any lack that the Warden overrules.

    What comes from there has the figures of `item`.
    """
    if not 1 <= count <= limits.AMOUNT:
        raise Refused("out_of_bounds", field=Cited("--count"), value=count, low=1, high=limits.AMOUNT)
    if giver and giver is taker:
        raise Refused("to_themselves", name=giver["name"])
    if terms.known("field", id) == "credits" or re.fullmatch(
        r"(?i)[0-9][0-9., ]*([kmb]?cr|cr[eé]dit[os]*)?", id
    ):
        raise Refused("credits_are_no_item", text=id)
    if taker and taker["kind"] == "ship" and not giver and terms.known("field", id) in ("fuel", "cores"):
        raise Refused("refuel_instead")
    if giver and (has := inventory.held(turn, giver, id)) < count:
        overrule(turn, giver, "item", reason, inventory.lacks(turn, giver, id, count), stands=False)
        # The record says where the rest came from, so that no transfer makes an item.
        turn.append(giver, ItemMoved, _movement(None, giver, id, count - has, "give"))
    ends = [party for party in (taker, giver) if party]
    turn.append(
        min(ends, key=lambda party: party["hidden"]), ItemMoved, _movement(giver, taker, id, count, purpose)
    )
    lots = inventory.take(turn, giver, id, count, "moved") if giver else []
    if lacking := count - sum(lot["count"] for lot in lots):
        lots.append(Stock(count=lacking))
        if item and item.weapon:
            lots[-1]["weapon"] = item.weapon
        elif item and item.armor:
            lots[-1]["armor"] = {**item.armor, "armor": id}
    if taker:
        # The one that was in hand goes to hand.
        for lot in reversed(lots):
            inventory.receive(turn, taker, id, lot, "moved")


def hand_over_described(
    turn: Turn,
    giver: Party | None,
    taker: Party | None,
    id: str,
    item: Described,
    purpose: Purpose,
    reason: str | None = None,
) -> None:
    """The item, and the magazines that were named with it."""
    hand_over(turn, giver, taker, id, item.number, purpose, reason, item)
    if item.magazines:
        hand_over(turn, giver, taker, "magazine", item.magazines, purpose, reason)
    if taker:
        tell_unread(turn, taker, item)


def _asked(turn: Turn, command: Give | Drop | Buy | Sell, holder: Party | None) -> Described:
    item = described(turn, command.item, holder)
    return item._replace(number=item.number * command.count, magazines=item.magazines * command.count)


@decides(Give)
def _give(turn: Turn, command: Give) -> None:
    giver = None if command.from_ is None else turn.one_party(command.from_, in_play=False)
    item = _asked(turn, command, giver)
    takers = turn.parties(command.who)
    id = inventory.held_item_named(turn, giver, item.name) if giver else inventory.item_named(turn, item.name)
    takers = [taker for taker in takers if taker is not giver] or takers
    if giver:
        inventory.check_shares(turn, giver, id, item.number, len(takers), command.reason)
        inventory.check_shares(turn, giver, "magazine", item.magazines, len(takers), command.reason)
    for taker in takers:
        hand_over_described(turn, giver, taker, id, item, "give", command.reason)


@decides(Drop)
def _drop(turn: Turn, command: Drop) -> None:
    for party in turn.parties(command.who, in_play=False):
        item = _asked(turn, command, party)
        id = inventory.held_item_named(turn, party, item.name)
        hand_over_described(turn, party, None, id, item, "drop", command.reason)


@decides(Loot)
def _loot(turn: Turn, command: Loot) -> None:
    taker, body = turn.one_party(command.who), turn.one_party(command.target, in_play=False)
    if body["status"] == "active":
        raise Refused("cannot_loot", name=body["name"])
    for id in inventory.belongings(turn, body):
        # A creature's other attacks are part of it.
        if body["kind"] == "player" or inventory.is_counted(body, id) or id in turn.rules["items"]:
            hand_over(turn, body, taker, id, inventory.held(turn, body, id), "loot")
    if body.get("credits", 0) > 0:
        move_credits(turn, body, taker, body["credits"], "loot")
    if not turn.events:
        raise Refused("nothing_to_loot", name=body["name"])


@decides(Buy)
def _buy(turn: Turn, command: Buy) -> None:
    asked = _asked(turn, command, None)
    payer = None if command.from_ is None else turn.one_party(command.from_, in_play=False)
    buyers = turn.parties(command.who)
    id = inventory.item_named(turn, asked.name)
    if command.price is None and "price" not in inventory.listed(turn, id):
        if terms.known("field", id) in ("fuel", "cores"):
            raise Refused("refuel_instead")
        priced = [id for id, item in turn.rules["items"].items() if "price" in item]
        id = turn.understand("priced", id, lambda: terms.pick("belonging", id, priced))
    item = inventory.listed(turn, id)
    price = item.get("price", 0) if command.price is None else price_of(turn, command.price)
    # A price that the Warden names includes the magazines.
    extra = asked.magazines * inventory.listed(turn, "magazine").get("price", 0) * (command.price is None)
    bought = asked._replace(number=asked.number * item.get("pack", 1))
    for buyer in buyers:
        hand_over_described(turn, None, buyer, id, bought, "buy")
        move_credits(turn, payer or buyer, None, price * asked.number + extra, "buy", id, command.reason)


@decides(Sell)
def _sell(turn: Turn, command: Sell) -> None:
    price = price_of(turn, command.price)
    for seller in turn.parties(command.who):
        item = _asked(turn, command, seller)
        id = inventory.held_item_named(turn, seller, item.name)
        hand_over_described(turn, seller, None, id, item, "sell", command.reason)
        move_credits(turn, None, seller, price * item.number, "sell", id)
