"""From the details that are written after an item's name to the figures that a sheet holds."""

from __future__ import annotations

import re

from ledger import limits
from ledger.deciding.decision import Decision
from ledger.errors import Refused, excerpt
from ledger.game.core.checks import amount_of, wounds_of
from ledger.game.core.rules import terms
from ledger.game.gear import inventory
from ledger.game.gear.inventory import Described
from ledger.game.gear.rules import armory, item_text
from ledger.game.gear.rules.armory import Weapon, Worn
from ledger.game.gear.rules.item_text import Thing, WeaponDetails


def with_details(decision: Decision, text: str) -> Described:
    """Parse an item with details.

    An item that is not a weapon, armor or listed keeps its details in its name, as in `Keycard (level 3)`.
    """
    thing = item_text.read_item(text)
    id = terms.belonging(thing.name, decision.rules["items"]) or thing.name
    if id in decision.rules["armor"] or (item_text.armor_figures(text) and item_text.read_armor(thing)[0]):
        return _armor(decision, text, thing)
    if id in decision.rules["weapons"] or any(map(item_text.makes_a_weapon, thing.details)):
        item = _weapon(decision, id, thing)
        if item.weapon or id in decision.rules["weapons"]:
            return item
    if id in decision.rules["items"]:
        return Described(thing.name, thing.number, unread=tuple(thing.details))
    return Described(*item_text.uncounted(text))


def _whole(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9})(?:\.0*)?", text)
    if not found:
        raise Refused("not_a_number", text=excerpt(text))
    if int(found[1]) > limits.AMOUNT:
        raise Refused("amount_too_big", text=excerpt(text), limit=limits.AMOUNT)
    return int(found[1])


def _armor(decision: Decision, text: str, thing: Thing) -> Described:
    name, unread = item_text.read_armor(thing)
    figures = {field: _whole(number) for field, number in item_text.armor_figures(text)}
    listed = decision.rules["armor"].get(
        terms.belonging(name, decision.rules["items"]) or "", armory.Armor(ap=0, dr=0)
    )
    ap = figures.get("ap", listed["ap"])
    # The armor's id is filled in later, once the table's spelling of the item is known.
    worn = Worn(armor=None, ap=ap, max_ap=ap or listed["ap"], dr=figures.get("dr", listed["dr"]))
    return Described(name, thing.number, armor=worn if figures else None, unread=tuple(unread))


def _weapon(decision: Decision, id: str, thing: Thing) -> Described:
    read, unread = item_text.read_weapon(thing.details)
    weapon = _figures(decision, id, read)
    spare = read.get("magazines", 0)
    if weapon and "shots" in read:
        weapon["max_shots"] = size = read["size"] or weapon["max_shots"] or read["shots"] or None
        weapon["shots"] = size and min(size, read["shots"])
        whole, loose = divmod(max(0, read["shots"] - size), size) if size else (0, 0)
        spare += whole
        unread += [f"{loose}/{size}"] if loose else []
    if inventory.listed(decision, id).get("thrown"):
        # For a thrown weapon, spare magazines mean more copies of the weapon.
        return Described(thing.name, thing.number + spare, weapon, unread=tuple(unread))
    return Described(thing.name, thing.number, weapon, magazines=spare, unread=tuple(unread))


def _figures(decision: Decision, id: str, read: WeaponDetails) -> Weapon | None:
    """The weapon's figures. None for an unchanged listed weapon, or an unlisted one with no damage."""
    known = decision.rules["weapons"].get(read.get("like", id))
    if read.keys() <= {"magazines"} or not (known or "damage" in read):
        return None
    weapon = (known or armory.weapon(None, "0", None)).copy()
    if "mark" in read and weapon["damage"] != armory.BY_STRENGTH:
        weapon["damage"] = amount_of(f"{weapon['damage']} {read['mark']}")
    if "damage" in read:
        damage = item_text.DAMAGE_UNIT.sub("", read["damage"]).strip()
        weapon.pop("wounds", None)
        if wounds := wounds_of(damage):
            weapon["wounds"] = wounds
        weapon["damage"] = "0" if wounds else amount_of(damage)
    if "range" in read:
        weapon["range"] = read["range"]
    if "anti_armor" in read:
        weapon["anti_armor"] = True
    if effect := read.get("effect"):
        weapon["types"], weapon["wound_mode"] = effect.types, effect.mode or weapon["wound_mode"]
        if effect.either:
            weapon["either"] = True
    return weapon
