"""The weapons and armor on a sheet."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import Actor, DiceAmount, HeldWeapon, Holds, Open, Prose, Range, Who, WoundTypeName
from ledger.errors import Refused
from ledger.game.core.checks import amount_of, wounds_of
from ledger.game.core.harm import range_of, wound_type
from ledger.game.core.model.character import OwedSettled, Sheet, WeaponChanged
from ledger.game.core.model.harm import AttackMade
from ledger.game.core.overruling import overrule
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import net_mode
from ledger.game.core.rules.terms import item_term
from ledger.game.gear import inventory
from ledger.game.gear.described import single_item, tell_unread
from ledger.game.gear.rules import armory
from ledger.game.gear.rules.armory import Weapon, Worn
from ledger.game.gear.trade import hand_over
from ledger.game.money.credits import move_credits
from ledger.words import Term


def gun_named(decision: Decision, sheet: Sheet, typed: str | None) -> str:
    """As `weapon_named`, except that the only weapon with shots need not be named."""
    try:
        return weapon_named(decision, sheet, typed)
    except Refused:
        guns = [id for id, weapon in sheet["weapons"].items() if weapon["max_shots"] is not None]
        if typed is None and len(guns) == 1 and decision.applies("only_gun"):
            return guns[0]
        raise


def weapon_named(decision: Decision, sheet: Sheet, typed: str | None) -> str:
    carried = sorted(sheet["weapons"])
    if typed is None:
        played = _weapon_played(decision, sheet)
        # If a correction replaced the character's only weapon, use the replacement.
        earlier = (decision.as_typed.find(sheet["id"]) or sheet)["weapons"]
        if played and (played in (*carried, "unarmed") or len(carried) != 1 or carried[0] in earlier):
            return played
        if len(carried) > 1:
            raise Refused("which_weapon", name=sheet["name"], options=[Term("weapon", id) for id in carried])
        return carried[0] if carried else "unarmed"
    stowed = [id for id in sorted(sheet.get("items", ())) if id not in decision.rules["weapons"]]
    stowed = [id for id in stowed if figures_of(decision, sheet, id)]
    if stowed and (id := decision.understand("tool", typed, lambda: _tool_named(typed, stowed))) in stowed:
        return id
    return decision.any_term("weapon", typed, decision.rules["weapons"], own=[*carried, *stowed])


def _weapon_played(decision: Decision, sheet: Sheet) -> str | None:
    answered = [owed["before"]["step"] for owed in decision.as_played(sheet, OwedSettled) if owed["before"]]
    aims = [step["then"] for step in answered if step["do"] == "check" and "then" in step]
    weapons = (
        *(attack["weapon"] for attack in decision.as_played(sheet, AttackMade)),
        *(aim["weapon"] for aim in aims if aim["do"] == "strike"),
        *(change["key"] for change in decision.as_played(sheet, WeaponChanged)),
    )
    return next(iter(weapons), None)


def load(decision: Decision, sheet: Sheet, id: str, weapon: Weapon, cause: str) -> None:
    """Set a weapon's shots. This adds the weapon if the sheet lacks it, unless a correction removed it."""
    had = any(change["key"] == id and change["before"] for change in decision.as_played(sheet, WeaponChanged))
    if decision.replay and had and id not in sheet["weapons"]:
        decision.replay.question(sheet["id"], "refused")
    else:
        decision.put(sheet, WeaponChanged, id, weapon, cause)


def _tool_named(typed: str, stowed: list[str]) -> str:
    return terms.one_of(stowed, terms.known("gear", typed)) or typed


def figures_of(decision: Decision, sheet: Sheet, id: str) -> Weapon | None:
    """The figures of a weapon in hand, in stock or in the list, or of a held tool that can strike."""
    tool = inventory.listed(decision, id).get("strikes") if inventory.in_stock(sheet, id) else None
    return (
        sheet["weapons"].get(id) or inventory.weapon_in(decision, id, sheet.get("items", {}).get(id)) or tool
    )


def own_name(decision: Decision, kind: str, typed: str, held: list[str], owner: Sheet | None = None) -> str:
    """The id of something that may be the table's invention, or in the stock of `owner`."""
    name = names.check_length(typed)
    same = [id for id in held if terms.plain(id) == terms.plain(name)]
    if stock := owner and owner.get("items"):
        same += [id for id in stock if id == terms.belonging(name, stock)]
    return decision.understand(
        kind,
        typed,
        lambda: same[0] if same else terms.known(kind, name, decision.applies("later_terms")) or name,
    )


class Reload(Command, words="reload"):
    options_since: ClassVar = {"reason": 2}
    who: Actor[Who]
    weapon: Open[HeldWeapon | None] = None
    _: KW_ONLY
    reason: Prose | None = None


@decides(Reload)
def _reload(decision: Decision, command: Reload) -> None:
    for sheet in decision.group(command.who):
        id = gun_named(decision, sheet, command.weapon)
        thrown = inventory.listed(decision, id).get("thrown")
        if thrown and inventory.is_counted(sheet, id):
            if not inventory.held(decision, sheet, id):
                overrule(decision, sheet, "item", command.reason, inventory.lacks(decision, sheet, id))
        elif not thrown and inventory.is_counted(sheet, "magazine"):
            _with_shots(decision, sheet, id)
            inventory.spend(decision, sheet, "magazine", "reloaded", command.reason)
        reload(decision, sheet, id, command.reason)


def _with_shots(decision: Decision, sheet: Sheet, id: str) -> Weapon:
    weapon = figures_of(decision, sheet, id)
    if weapon is None or weapon["max_shots"] is None:
        raise Refused("takes_no_shots", weapon=item_term(id))
    return weapon


def reload(decision: Decision, sheet: Sheet, id: str, reason: str | None) -> None:
    weapon = _with_shots(decision, sheet, id)
    inventory.draw(decision, sheet, id, reason)
    load(decision, sheet, id, Weapon({**weapon, "shots": weapon["max_shots"]}), "reloaded")


def armor_fields(decision: Decision, typed: str | None, ap: int | None, dr: int | None) -> Worn:
    """Armor from the list, or of the table's own if it comes with an AP or a DR."""
    if min(ap or 0, dr or 0) < 0:
        raise Refused("negative_amount", text=min(ap or 0, dr or 0))
    id = None
    if typed is not None:
        id = (
            decision.term("armor", typed, decision.rules["armor"])
            if ap is None and dr is None
            else own_name(decision, "armor", typed, [])
        )
    listed = decision.rules["armor"].get(id or "") or armory.Armor(ap=0, dr=0)
    ap = listed["ap"] if ap is None else ap
    return {
        "armor": id,
        "ap": ap,
        "max_ap": ap or listed["ap"],
        "dr": listed["dr"] if dr is None else dr,
    }


class Equip(Command, words="equip"):
    options_since: ClassVar = {"pay": 2, "reason": 2}
    who: Who
    item: Annotated[str, Holds("item", terms=("weapon", "armor"), held="weapon")]
    _: KW_ONLY
    repair: bool = False
    remove: bool = False
    ap: int | None = None
    dr: int | None = None
    damage: DiceAmount | None = None
    range: Range | None = None
    shots: int | None = None
    loaded: int | None = None
    type: WoundTypeName | None = None
    anti_armor: bool = False
    wound_adv: bool = False
    wound_dis: bool = False
    # Charge for the repair.
    pay: bool = False
    reason: Prose | None = None


@decides(Equip)
def _equip(decision: Decision, command: Equip) -> None:
    if command.pay and not command.repair:
        raise Refused("pay_is_for_repair")
    for sheet in decision.group(command.who):
        # If figures are given as options, take the item's name as typed and look for no details in it.
        named = (command.damage, command.ap, command.dr) != (None, None, None)
        item = inventory.Described(command.item) if named else single_item(decision, command.item, sheet)
        asked = command.replace(item=item.name)
        if item.armor and not (command.remove or command.repair):
            asked = asked.replace(ap=item.armor["ap"], dr=item.armor["dr"])
        _equip_one(decision, asked, sheet, None if command.remove else item.weapon)
        if item.magazines and not command.remove:
            hand_over(decision, None, sheet, "magazine", item.magazines, "give")
        tell_unread(decision, sheet, item)


def _equip_one(decision: Decision, command: Equip, sheet: Sheet, figures: Weapon | None) -> None:
    if figures:
        id = own_name(decision, "weapon", command.item, sorted(sheet["weapons"]), sheet)
        _equip_weapon(decision, command, sheet, id, figures)
        return
    kind, id = _item(decision, command, sheet)
    if kind == "weapon":
        _equip_weapon(decision, command, sheet, id)
        return
    if (command.remove or command.repair) and id in decision.rules["armor"] and id != sheet["armor"]:
        raise Refused("not_worn", name=sheet["name"], item=Term("armor", id))
    if command.remove:
        _change_into(decision, sheet, inventory.UNARMORED)
    elif command.repair or (id == "armor" and command.ap is None and command.dr is None):
        if not sheet["max_ap"]:
            raise Refused("no_armor", name=sheet["name"])
        if command.pay:
            _pay_for_repair(decision, sheet, command.reason)
        decision.change_field(sheet, "ap", sheet["max_ap"], "repaired")
    elif id != "armor" and (command.ap is not None or command.dr is not None):
        _equip_own_armor(decision, command, sheet)
    elif inventory.in_stock(sheet, id) and (spare := inventory.armor_in(decision, id, sheet["items"][id])):
        inventory.take_from_stock(decision, sheet, id, 1, "equipped")
        _change_into(decision, sheet, spare, swapping=True)
    else:
        worn = armor_fields(decision, None if id == "armor" else id, command.ap, command.dr)
        if id == "armor" and command.ap is None:
            decision.change_field(sheet, "dr", worn["dr"], "equipped")
        else:
            _change_into(decision, sheet, worn)


def _equip_own_armor(decision: Decision, command: Equip, sheet: Sheet) -> None:
    """Wear armor with typed figures. If an item of that name is carried, it gets the figures."""
    id = own_name(decision, "armor", command.item, [], sheet)
    worn = armor_fields(decision, command.item, command.ap, command.dr)
    carried = id != sheet["armor"] and inventory.in_stock(sheet, id) > 0
    if carried and (spare := inventory.armor_in(decision, id, inventory.unpack(decision, sheet, id))):
        dr = spare["dr"] if command.dr is None else command.dr
        worn = {**(spare if command.ap is None else worn), "dr": dr}
    _change_into(decision, sheet, worn, swapping=carried)


def _change_into(decision: Decision, sheet: Sheet, worn: Worn, swapping: bool = False) -> None:
    """Put on armor. The old armor goes to the stock if the sheet tracks it."""
    old = sheet["armor"]
    if old and (swapping or (old != worn["armor"] and inventory.is_counted(sheet, old))):
        inventory.put_away(decision, sheet, old)
    inventory.wear(decision, sheet, worn, "equipped")


def _pay_for_repair(decision: Decision, sheet: Sheet, reason: str | None) -> None:
    price = inventory.listed(decision, sheet["armor"] or "").get("price")
    if price is None:
        raise Refused("no_repair_price", name=sheet["name"])
    if sheet["ap"] >= sheet["max_ap"]:
        raise Refused("nothing_to_repair", name=sheet["name"])
    move_credits(decision, sheet, None, price // 2, "repair", sheet["armor"], reason)


def _item(decision: Decision, command: Equip, sheet: Sheet) -> tuple[str, str]:
    if terms.known("field", command.item) == "armor":
        return "armor", "armor"
    if command.ap is not None or command.dr is not None:
        return "armor", command.item
    if command.damage is not None:
        return "weapon", own_name(decision, "weapon", command.item, sorted(sheet["weapons"]), sheet)
    worn = [sheet["armor"]] if sheet["armor"] else []
    armor, stock = decision.rules["armor"], sheet.get("items", {})
    spare = [id for id in sorted(stock) if stock[id].keys() > {"count"}]
    other = terms.belonging(command.item)
    if other in stock and other not in (*armor, *decision.rules["weapons"], *spare, *sheet["weapons"], *worn):
        raise Refused("not_for_equipping", item=terms.item_term(other))
    id = decision.any_term(
        "item", command.item, (*armor, *decision.rules["weapons"]), [*spare, *sheet["weapons"], *worn]
    )
    if id in worn and id not in armor:
        return "armor", "armor"
    return "armor" if inventory.armor_in(decision, id, stock.get(id)) else "weapon", id


def _equip_weapon(
    decision: Decision, command: Equip, sheet: Sheet, id: str, figures: Weapon | None = None
) -> None:
    if inventory.in_stock(sheet, id) and not command.remove:
        inventory.draw(decision, sheet, id, None)
    known = figures or figures_of(decision, sheet, id)
    if (
        (figures or command.damage is not None)
        and not command.remove
        and id not in sheet["weapons"]
        and inventory.in_stock(sheet, id)
    ):
        inventory.unpack(decision, sheet, id)
    if (command.remove and id not in sheet["weapons"]) or (known is None and command.damage is None):
        raise Refused("not_carried", name=sheet["name"], item=Term("weapon", id))
    if command.remove and inventory.is_counted(sheet, id) and inventory.in_hand(decision, sheet, id):
        inventory.put_away(decision, sheet, id)
        return
    if command.remove:
        decision.put(sheet, WeaponChanged, id, None, cause="removed")
        return
    if min(command.shots or 0, command.loaded or 0) < 0:
        raise Refused("negative_amount", text=min(command.shots or 0, command.loaded or 0))
    weapon = (known or armory.weapon(None, "0", None)).copy()
    if wounds := wounds_of(command.damage):
        weapon["damage"], weapon["wounds"] = "0", wounds
    elif command.damage is not None:
        weapon["damage"] = amount_of(command.damage)
        weapon.pop("wounds", None)
    if command.range is not None:
        weapon["range"] = range_of(decision, command.range)["range"]
    if command.shots is not None:
        weapon["shots"] = weapon["max_shots"] = command.shots or None
    if command.loaded is not None and weapon["max_shots"]:
        weapon["shots"] = min(command.loaded, weapon["max_shots"])
    if command.type is not None:
        choices = re.split(r"(?i) (?:or|o) ", command.type)
        weapon["types"] = [wound_type(decision, type.strip()) for type in ",".join(choices).split(",")[:5]]
        if len(choices) > 1:
            weapon["either"] = True
    if command.anti_armor:
        weapon["anti_armor"] = True
    weapon["wound_mode"] = net_mode(command.wound_adv, command.wound_dis) or weapon["wound_mode"]
    decision.put(sheet, WeaponChanged, id, weapon, cause="equipped")
