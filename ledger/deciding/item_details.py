"""From the details that are written after an item's name to the figures that a sheet holds."""

from __future__ import annotations

import re

from ledger import limits
from ledger.deciding import inventory
from ledger.deciding.checks import amount_of, wounds_of
from ledger.deciding.inventory import Described
from ledger.deciding.turn import Turn
from ledger.errors import Refused, excerpt
from ledger.rules import gear, terms, written_item
from ledger.rules.gear import Weapon, Worn
from ledger.rules.written_item import Thing, WeaponDetails


def with_details(turn: Turn, text: str) -> Described:
    """Anything but a weapon, armor or a listed item keeps its details in its name: `Keycard (level 3)`."""
    thing = written_item.read_item(text)
    id = terms.belonging(thing.name, turn.rules["items"]) or thing.name
    if id in turn.rules["armor"] or (written_item.armor_figures(text) and written_item.read_armor(thing)[0]):
        return _armor(turn, text, thing)
    if id in turn.rules["weapons"] or any(map(written_item.makes_a_weapon, thing.details)):
        item = _weapon(turn, id, thing)
        if item.weapon or id in turn.rules["weapons"]:
            return item
    if id in turn.rules["items"]:
        return Described(thing.name, thing.number, unread=tuple(thing.details))
    return Described(*written_item.uncounted(text))


def _whole(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9})(?:\.0*)?", text)
    if not found:
        raise Refused("not_a_number", text=excerpt(text))
    if int(found[1]) > limits.AMOUNT:
        raise Refused("amount_too_big", text=excerpt(text), limit=limits.AMOUNT)
    return int(found[1])


def _armor(turn: Turn, text: str, thing: Thing) -> Described:
    name, unread = written_item.read_armor(thing)
    figures = {field: _whole(number) for field, number in written_item.armor_figures(text)}
    listed = turn.rules["armor"].get(terms.belonging(name, turn.rules["items"]) or "", gear.Armor(ap=0, dr=0))
    ap = figures.get("ap", listed["ap"])
    # It is named once the item is known by the table's spelling.
    worn = Worn(armor=None, ap=ap, max_ap=ap or listed["ap"], dr=figures.get("dr", listed["dr"]))
    return Described(name, thing.number, armor=worn if figures else None, unread=tuple(unread))


def _weapon(turn: Turn, id: str, thing: Thing) -> Described:
    read, unread = written_item.read_weapon(thing.details)
    weapon = _figures(turn, id, read)
    spare = read.get("magazines", 0)
    if weapon and "shots" in read:
        weapon["max_shots"] = size = read["size"] or weapon["max_shots"] or read["shots"] or None
        weapon["shots"] = size and min(size, read["shots"])
        whole, loose = divmod(max(0, read["shots"] - size), size) if size else (0, 0)
        spare += whole
        unread += [f"{loose}/{size}"] if loose else []
    if inventory.listed(turn, id).get("thrown"):
        # Its spare magazines are more of the weapon.
        return Described(thing.name, thing.number + spare, weapon, unread=tuple(unread))
    return Described(thing.name, thing.number, weapon, magazines=spare, unread=tuple(unread))


def _figures(turn: Turn, id: str, read: WeaponDetails) -> Weapon | None:
    """None if the details leave a listed weapon as it is, or give no damage for another."""
    known = turn.rules["weapons"].get(read.get("like", id))
    if read.keys() <= {"magazines"} or not (known or "damage" in read):
        return None
    weapon = (known or gear.weapon(None, "0", None)).copy()
    if "mark" in read and weapon["damage"] != gear.BY_STRENGTH:
        weapon["damage"] = amount_of(f"{weapon['damage']} {read['mark']}")
    if "damage" in read:
        damage = written_item.DAMAGE_UNIT.sub("", read["damage"]).strip()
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
