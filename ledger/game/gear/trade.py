"""Items changing hands: giving, dropping, looting, buying and selling."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import ClassVar, Literal

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine.command import Command
from ledger.engine.fields import Actor, Credits, ItemName, Open, Prose, Source, Target, Who
from ledger.engine.secret_options import Sealable
from ledger.errors import Refused
from ledger.game.core.model.holdings import Stock
from ledger.game.core.overruling import overrule
from ledger.game.core.rules import terms
from ledger.game.gear import inventory
from ledger.game.gear.described import described, tell_unread
from ledger.game.gear.inventory import Described
from ledger.game.gear.model import ItemMoved
from ledger.game.money.credits import move_credits, price_of
from ledger.game.ships.model import Party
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
    decision: Decision,
    giver: Party | None,
    taker: Party | None,
    id: str,
    count: int,
    purpose: Purpose,
    reason: str | None = None,
    item: Described | None = None,
) -> None:
    """Move items. A giver or taker of None is someone outside the ledger.

    Items from outside have the figures of `item`. If the Warden overrules a shortage, the missing items come
    from outside too.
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
    if giver and (has := inventory.held(decision, giver, id)) < count:
        overrule(decision, giver, "item", reason, inventory.lacks(decision, giver, id, count), stands=False)
        # Record that the missing items came from outside, so that no transfer appears to create one.
        decision.append(giver, ItemMoved, _movement(None, giver, id, count - has, "give"))
    ends = [party for party in (taker, giver) if party]
    decision.append(
        min(ends, key=lambda party: party["hidden"]), ItemMoved, _movement(giver, taker, id, count, purpose)
    )
    lots = inventory.take(decision, giver, id, count, "moved") if giver else []
    if lacking := count - sum(lot["count"] for lot in lots):
        lots.append(Stock(count=lacking))
        if item and item.weapon:
            lots[-1]["weapon"] = item.weapon
        elif item and item.armor:
            lots[-1]["armor"] = {**item.armor, "armor": id}
    if taker:
        # Reversed, so that the taker wields the copy that the giver had in hand.
        for lot in reversed(lots):
            inventory.receive(decision, taker, id, lot, "moved")


def hand_over_described(
    decision: Decision,
    giver: Party | None,
    taker: Party | None,
    id: str,
    item: Described,
    purpose: Purpose,
    reason: str | None = None,
) -> None:
    """Hand over the item, and any magazines that were named with it."""
    hand_over(decision, giver, taker, id, item.number, purpose, reason, item)
    if item.magazines:
        hand_over(decision, giver, taker, "magazine", item.magazines, purpose, reason)
    if taker:
        tell_unread(decision, taker, item)


def _asked(decision: Decision, command: Give | Drop | Buy | Sell, holder: Party | None) -> Described:
    item = described(decision, command.item, holder)
    return item._replace(number=item.number * command.count, magazines=item.magazines * command.count)


class Handling(Command):
    """A command about a quantity of one item. WHO may be a ship. A reason overrules any shortage."""

    who: Who
    item: Open[ItemName]
    _: KW_ONLY
    count: Open[int] = 1
    reason: Prose | None = None


class Give(Handling, Sealable, words="give", since=2):
    """WHO receives the items. Each member of a group gets the full count."""

    options_since: ClassVar = {"all": 3}
    who: Open[Who]
    _: KW_ONLY
    from_: Source[Who | None] = None
    # Everything that the giver has of the item.
    all: Open[bool] = False


@decides(Give)
def _give(decision: Decision, command: Give) -> None:
    giver = None if command.from_ is None else decision.one_party(command.from_, in_play=False)
    item = _asked(decision, command, giver)
    takers = decision.parties(command.who)
    id = (
        inventory.held_item_named(decision, giver, item.name)
        if giver
        else inventory.item_named(decision, item.name)
    )
    takers = [taker for taker in takers if taker is not giver] or takers
    if command.all:
        if not giver or len(takers) > 1 or item.number > 1:
            raise Refused("give_all")
        item = item._replace(number=inventory.held(decision, giver, id) or 1)
    if giver:
        inventory.check_shares(decision, giver, id, item.number, len(takers), command.reason)
        inventory.check_shares(decision, giver, "magazine", item.magazines, len(takers), command.reason)
    for taker in takers:
        hand_over_described(decision, giver, taker, id, item, "give", command.reason)


class Drop(Handling, words="drop", since=2):
    who: Actor[Who]


@decides(Drop)
def _drop(decision: Decision, command: Drop) -> None:
    for party in decision.parties(command.who, in_play=False):
        item = _asked(decision, command, party)
        id = inventory.held_item_named(decision, party, item.name)
        hand_over_described(decision, party, None, id, item, "drop", command.reason)


class Loot(Command, words="loot", since=2):
    """WHO takes all the items, weapons, armor and credits of a target that cannot resist."""

    who: Who
    target: Target


@decides(Loot)
def _loot(decision: Decision, command: Loot) -> None:
    taker, body = decision.one_party(command.who), decision.one_party(command.target, in_play=False)
    if body["status"] == "active":
        raise Refused("cannot_loot", name=body["name"])
    for id in inventory.belongings(decision, body):
        # A creature's other attacks are part of its body, and cannot be looted.
        if body["kind"] == "player" or inventory.is_counted(body, id) or id in decision.rules["items"]:
            hand_over(decision, body, taker, id, inventory.held(decision, body, id), "loot")
    if body.get("credits", 0) > 0:
        move_credits(decision, body, taker, body["credits"], "loot")
    if not decision.events:
        raise Refused("nothing_to_loot", name=body["name"])


class Buy(Handling, words="buy", since=2):
    """For an item that is sold in packs, the count and the price refer to packs."""

    who: Actor[Who]
    _: KW_ONLY
    price: Credits | None = None
    # Who pays, if not the buyer.
    from_: Who | None = None


@decides(Buy)
def _buy(decision: Decision, command: Buy) -> None:
    asked = _asked(decision, command, None)
    payer = None if command.from_ is None else decision.one_party(command.from_, in_play=False)
    buyers = decision.parties(command.who)
    id = inventory.item_named(decision, asked.name)
    if command.price is None and "price" not in inventory.listed(decision, id):
        if terms.known("field", id) in ("fuel", "cores"):
            raise Refused("refuel_instead")
        priced = [id for id, item in decision.rules["items"].items() if "price" in item]
        id = decision.understand("priced", id, lambda: terms.pick("belonging", id, priced))
    item = inventory.listed(decision, id)
    price = item.get("price", 0) if command.price is None else price_of(decision, command.price)
    # A price that the Warden names includes the magazines.
    extra = asked.magazines * inventory.listed(decision, "magazine").get("price", 0) * (command.price is None)
    bought = asked._replace(number=asked.number * item.get("pack", 1))
    for buyer in buyers:
        hand_over_described(decision, None, buyer, id, bought, "buy")
        move_credits(decision, payer or buyer, None, price * asked.number + extra, "buy", id, command.reason)


class Sell(Handling, words="sell", since=2):
    _: KW_ONLY
    price: Credits


@decides(Sell)
def _sell(decision: Decision, command: Sell) -> None:
    price = price_of(decision, command.price)
    for seller in decision.parties(command.who):
        item = _asked(decision, command, seller)
        id = inventory.held_item_named(decision, seller, item.name)
        hand_over_described(decision, seller, None, id, item, "sell", command.reason)
        move_credits(decision, None, seller, price * item.number, "sell", id)
