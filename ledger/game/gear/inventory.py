"""What a sheet holds: its stock of items, the weapons in hand and the armor that is worn."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ledger import limits
from ledger.deciding.decision import Decision
from ledger.engine import names
from ledger.errors import Refused
from ledger.game.core.model.character import Sheet, WeaponChanged
from ledger.game.core.model.holdings import Stock
from ledger.game.core.overruling import overrule
from ledger.game.core.rules import terms
from ledger.game.gear.model import ItemChanged
from ledger.game.gear.rules.armory import Weapon, Worn
from ledger.game.gear.rules.items import ListedItem
from ledger.game.ships.model import Party, is_character
from ledger.words import LANGUAGES, comparable, term

UNARMORED: Worn = {"armor": None, "ap": 0, "max_ap": 0, "dr": 0}
# These items have their own commands, which spend them only if the sheet tracks them.
_SPENT = ("magazine", "stimpak")


class Described(NamedTuple):
    """An item as it was typed."""

    name: str
    number: int = 1
    # Its figures, if the text gives any.
    weapon: Weapon | None = None
    armor: Worn | None = None
    magazines: int = 0
    # The details that the ledger did not understand.
    unread: tuple[str, ...] = ()


def listed(decision: Decision, id: str) -> ListedItem:
    return decision.rules["items"].get(id, {})


def in_stock(party: Party, id: str) -> int:
    stock = party.get("items", {}).get(id)
    return stock["count"] if stock else 0


def is_counted(party: Party, id: str) -> bool:
    return id in party.get("items", ())


def in_hand(decision: Decision, sheet: Sheet, id: str) -> bool:
    weapon = sheet["weapons"].get(id)
    return weapon is not None and not (weapon["shots"] == 0 and listed(decision, id).get("thrown"))


def held(decision: Decision, party: Party, id: str) -> int:
    ready = is_character(party) and (in_hand(decision, party, id) or party["armor"] == id)
    return in_stock(party, id) + ready


def belongings(decision: Decision, party: Party) -> list[str]:
    ready = [*party["weapons"], *filter(None, [party["armor"]])] if is_character(party) else []
    return [id for id in sorted({*party.get("items", ()), *ready}) if held(decision, party, id)]


# ---- names


def _spelt(decision: Decision, name: str, own: Iterable[str]) -> str | None:
    return terms.belonging(name, (*decision.rules["items"], *own))


def item_named(decision: Decision, typed: str) -> str:
    """A listed item, or else one of the table's own, as the table already spells it."""
    name = names.check_length(typed)
    public = (party for party in decision.world.parties() if not party["hidden"])
    own = (id for party in public for id in belongings(decision, party))
    return decision.understand("belonging", name, lambda: _spelt(decision, name, own) or name)


def held_item_named(decision: Decision, party: Party, typed: str) -> str:
    """Like `item_named`, but a word or a prefix is enough for an item that the party holds."""
    name, own = names.check_length(typed), belongings(decision, party)

    def meaning() -> str:
        printed = {term(lang, *terms.item_term(id)): id for lang in LANGUAGES for id in own}
        found = {printed[each] for each in printed if len(name) > 2 and terms.among_own(name, [each])}
        if (spelt := _spelt(decision, name, own)) or len(found) < 2:
            return spelt or next(iter(found), name)
        raise Refused("which_item", name=party["name"], options=[terms.item_term(id) for id in sorted(found)])

    return decision.understand("belonging", name, meaning)


def name_and_count(decision: Decision, typed: str) -> tuple[str, int]:
    """`stimpak`, `stimpak x3` or, for a listed item, `stimpak:3` or `3 stimpaks`."""
    if found := re.fullmatch(r"(.+?) [x×] ?([0-9]{1,7})", typed.strip()):
        return found[1], int(found[2])
    for form in (r"(?P<name>.+?): ?(?P<count>[0-9]{1,7})", r"(?P<count>[0-9]{1,7}) ?[x×]? (?P<name>.+)"):
        if (found := re.fullmatch(form, typed.strip())) and _spelt(decision, found["name"], ()):
            return found["name"], int(found["count"])
    return typed, 1


# ---- taking and receiving


def lacks(decision: Decision, party: Party, id: str, count: int = 1) -> Refused:
    item = terms.item_term(id)
    if has := held(decision, party, id):
        return Refused("too_few", name=party["name"], item=item, has=has, needs=count)
    return Refused("has_none", name=party["name"], item=item)


def check_shares(
    decision: Decision, party: Party, id: str, each: int, shares: int, reason: str | None
) -> None:
    """Refuse a shortage before handing out any share, so that the error quotes the full count."""
    has = held(decision, party, id)
    if shares > 1 and 0 < has < each * shares and not (comparable(reason or "") or decision.replay):
        item = terms.item_term(id)
        why = Refused("too_few_to_share", name=party["name"], item=item, has=has, needs=each * shares)
        raise Refused("unless_overruled", why=why)


def _restock(
    decision: Decision, party: Party, id: str, stock: Stock, cause: str, is_gear: bool = False
) -> None:
    if stock["count"] > limits.AMOUNT:
        raise Refused("amount_too_big", text=terms.item_term(id), limit=limits.AMOUNT)
    after: Stock | None = stock
    if not stock["count"]:
        figures = (
            "weapon" in stock
            or "armor" in stock
            or id in decision.rules["weapons"]
            or id in decision.rules["armor"]
        )
        ready = is_character(party) and id in (*party["weapons"], party["armor"])
        after = {"count": 0} if is_gear or ready or figures or id in _SPENT else None
    if after != party.get("items", {}).get(id):
        decision.put(party, ItemChanged, id, after, cause)


def take_from_stock(decision: Decision, party: Party, id: str, count: int, cause: str) -> Stock:
    stock = party["items"][id]
    _restock(decision, party, id, {**stock, "count": stock["count"] - count}, cause)
    return {**stock, "count": count}


def unpack(decision: Decision, sheet: Sheet, id: str) -> Stock:
    """Take one from the stock to wield or wear. The sheet keeps tracking the item, even at a count of 0."""
    stock = sheet["items"][id]
    _restock(decision, sheet, id, {**stock, "count": stock["count"] - 1}, "equipped", is_gear=True)
    return {**stock, "count": 1}


def take(decision: Decision, party: Party, id: str, count: int, cause: str) -> list[Stock]:
    """Remove up to `count` of an item: the spare ones first, then the one in hand or worn."""
    spare = min(count, in_stock(party, id))
    lots = [take_from_stock(decision, party, id, spare, cause)] if spare else []
    if spare < count and is_character(party) and held(decision, party, id):
        lots.append(_put_down(decision, party, id, cause))
        _restock(decision, party, id, {"count": 0}, cause, is_gear=True)
    return lots


def _put_down(decision: Decision, sheet: Sheet, id: str, cause: str) -> Stock:
    if weapon := sheet["weapons"].get(id):
        decision.put(sheet, WeaponChanged, id, None, cause)
        return {"count": 1, "weapon": weapon}
    worn = Worn(armor=id, ap=sheet["ap"], max_ap=sheet["max_ap"], dr=sheet["dr"])
    wear(decision, sheet, UNARMORED, cause)
    return {"count": 1, "armor": worn}


def wear(decision: Decision, sheet: Sheet, worn: Worn, cause: str) -> None:
    for field in ("armor", "ap", "max_ap", "dr"):
        decision.change_field(sheet, field, worn[field], cause)


def weapon_in(decision: Decision, id: str, lot: Stock | None) -> Weapon | None:
    return (lot.get("weapon") if lot else None) or decision.rules["weapons"].get(id)


def armor_in(decision: Decision, id: str, lot: Stock | None) -> Worn | None:
    armor = decision.rules["armor"].get(id)
    as_listed = Worn(armor=id, ap=armor["ap"], max_ap=armor["ap"], dr=armor["dr"]) if armor else None
    return (lot.get("armor") if lot else None) or as_listed


def _stow(decision: Decision, party: Party, id: str, lot: Stock, cause: str) -> None:
    """Add to the stock. Copies share one set of figures, so copies that differ get the list's."""
    weapon, armor = weapon_in(decision, id, None), armor_in(decision, id, None)
    stock = party.get("items", {}).get(id, Stock(count=0))
    merged = Stock(count=stock["count"] + lot["count"])
    alike = not stock["count"] or {**stock, "count": 0} == {**lot, "count": 0}
    if alike or not (weapon or armor):
        merged = {**lot, **stock, **merged}
    elif any(
        each.get("weapon", weapon) != weapon or each.get("armor", armor) != armor for each in (lot, stock)
    ):
        decision.remind(party, "as_listed", id)
    if weapon and merged.get("weapon") == weapon:
        del merged["weapon"]
    if armor and merged.get("armor") == armor:
        del merged["armor"]
    _restock(decision, party, id, merged, cause)


def receive(decision: Decision, party: Party, id: str, lot: Stock, cause: str) -> None:
    """Give a party some items. A weapon is taken in hand and armor is put on, if that place is free."""
    count = lot["count"]
    if is_character(party) and count:
        weapon, armor = weapon_in(decision, id, lot), armor_in(decision, id, lot)
        if weapon and not in_hand(decision, party, id):
            decision.put(party, WeaponChanged, id, weapon, cause)
            count -= 1
        elif armor and party["armor"] is None and not (party["max_ap"] or party["dr"]):
            wear(decision, party, armor, cause)
            count -= 1
    if count:
        _stow(decision, party, id, {**lot, "count": count}, cause)
    elif not is_counted(party, id):
        _restock(decision, party, id, {**lot, "count": 0}, cause)


def put_away(decision: Decision, sheet: Sheet, id: str) -> None:
    """Move a weapon in hand, or the armor that is worn, into the stock."""
    _stow(decision, sheet, id, _put_down(decision, sheet, id, "equipped"), "equipped")


def spend(decision: Decision, party: Party, id: str, cause: str, reason: str | None) -> None:
    if in_stock(party, id):
        take_from_stock(decision, party, id, 1, cause)
    else:
        overrule(
            decision, party, "item", reason, Refused("has_none", name=party["name"], item=terms.item_term(id))
        )


def draw(decision: Decision, sheet: Sheet, id: str, reason: str | None) -> None:
    """Make sure that a weapon is in hand. A sheet that does not track the weapon is assumed to have it."""
    if in_hand(decision, sheet, id) or not is_counted(sheet, id):
        return
    if not in_stock(sheet, id):
        # A weapon that was already thrown is refused later, for having no shots.
        if id not in sheet["weapons"]:
            overrule(decision, sheet, "item", reason, lacks(decision, sheet, id))
    elif weapon := weapon_in(decision, id, sheet["items"][id]):
        take_from_stock(decision, sheet, id, 1, "equipped")
        decision.put(sheet, WeaponChanged, id, weapon, "equipped")
