"""Weapons, armor and other gear in a list: `Pulse Rifle (3 mags)`, `Knife (as Scalpel)`, `Stimpak x2`."""

from __future__ import annotations

import re

from ledger import limits
from ledger.errors import excerpt
from ledger.game.campaign.rules.options import BOOK
from ledger.game.core.rules import terms
from ledger.game.gear.rules.armory import ARMOR, WEAPONS
from ledger.game.gear.rules.item_text import (
    ARMOR_FIGURE,
    Thing,
    armor_figures,
    is_weapon_detail,
    makes_a_weapon,
    read_armor,
    read_item,
    read_weapon,
    uncounted,
)
from ledger.importing.drafts import FileReading, SheetDraft, refusal, some
from ledger.importing.fields import WeaponFacts
from ledger.importing.labels import field_of
from ledger.importing.lists import items_in
from ledger.importing.values import (
    facts_of,
    take_magazines,
    take_spare_shots,
    take_tally,
    take_weapon,
    tidy,
    weapon_id,
    whole,
)

_MONEY = re.compile(r"(?i)[0-9][0-9.,]* ?[kmb]?(?:cr|credits|cr[eé]ditos)")
# A loadout may have these among its items, each with its label.
_LABELLED = re.compile(r"([^\W\d]+) ?(?::| [-–—] |\((?=.*\)$)|(?= [\"“«]))(.+)")


def _whole_items(reading: FileReading, cell: str, kind: str) -> list[str]:
    """Split a list into items, keeping a weapon's details with it: `Machete 1d10, Bleeding, Adjacent`."""
    items: list[str] = []
    for item in items_in(reading, cell, kind):
        is_detail = items and len(items[-1]) < limits.NAME and is_weapon_detail(item)
        before = read_item(items[-1]) if is_detail else None
        if before and (kind == "weapon" or _is_weapon(before)):
            items[-1] += f" ({item})"
        else:
            items.append(item)
    return items


def gear_in(text: str, lang: str) -> list[str]:
    """The items of a loadout that a player typed."""
    return _whole_items(FileReading("", BOOK["skill_bonuses"], lang), text, "item")


def _is_weapon(thing: Thing) -> bool:
    return weapon_id(thing.name) in WEAPONS or any(map(makes_a_weapon, thing.details))


def take_weapons(reading: FileReading, draft: SheetDraft, cell: str) -> None:
    for item in _whole_items(reading, cell, "weapon"):
        _weapon(draft, read_item(item))


def take_items(reading: FileReading, draft: SheetDraft, cell: str) -> None:
    """Read a list of items, which may include armor and weapons."""
    draft.all_items = True
    named = set(draft.weapons or ())
    for item in _whole_items(reading, cell, "item"):
        with reading.field(draft, "items"):
            thing = read_item(item)
            id = weapon_id(thing.name)
            if take_labelled(reading, draft, item) or _take_worn(draft, thing.name, item):
                continue
            if id in named or _is_weapon(thing):
                _weapon(draft, thing, again=id in named)
            elif (listed := terms.belonging(thing.name)) or len(item) > limits.NAME:
                draft.add_item(listed or tidy(thing.name), thing.number)
                _leave_details(draft, thing.name, thing.details)
            else:
                draft.add_item(uncounted(item)[0], thing.number)


def take_labelled(reading: FileReading, draft: SheetDraft, item: str) -> bool:
    """Store an item that is really credits, a trinket or a patch, and return whether it was one."""
    labelled = _LABELLED.fullmatch(item)
    field = field_of(labelled[1]) if labelled else None
    if labelled and (field == "trinket" or field == "patch"):
        text = labelled[2].strip()
        draft.describe(field, text.removesuffix(")") if text.count(")") > text.count("(") else text)
    elif labelled and field == "credits":
        take_tally(reading, draft, field, labelled[2].strip(" )"))
    elif _MONEY.fullmatch(item):
        take_tally(reading, draft, "credits", item)
    else:
        return False
    return True


def _take_worn(draft: SheetDraft, name: str, item: str) -> bool:
    """Wear an item if it is the first armor and the sheet names no other. Return whether it was worn."""
    id = terms.known("armor", name) or name
    if id not in ARMOR and not ARMOR_FIGURE.search(item):
        return False
    piece = SheetDraft(draft.place)
    figures = [figure[0] for figure in ARMOR_FIGURE.finditer(item)]
    take_armor(piece, " ".join(figures))
    bare, unread = read_armor(read_item(item))
    id = id if id in ARMOR else tidy(bare)
    points = piece.numbers.get("ap", ARMOR[id]["ap"] if id in ARMOR else 0)
    if "armor" in draft.texts:
        if terms.plain(draft.texts["armor"] or "") != terms.plain(id):
            return False
    elif draft.numbers.get("ap", points) != points:
        return False
    draft.numbers = piece.numbers | draft.numbers
    if id:
        draft.texts.setdefault("armor", id)
    _leave_details(draft, name, unread)
    return True


def _leave_details(draft: SheetDraft, name: str, details: list[str]) -> None:
    if details:
        draft.leave_out("details", name=excerpt(name), details=some(details))


def _weapon(draft: SheetDraft, thing: Thing, again: bool = False) -> None:
    """Add a weapon. `again` means that the sheet's list of weapons has already named it."""
    id = weapon_id(tidy(thing.name))
    read, unread = read_weapon(thing.details)
    facts: WeaponFacts = facts_of(WEAPONS[read["like"]], id) if "like" in read else {}
    if "mark" in read and "damage" in facts:
        facts["damage"] += f" {read['mark']}"
    if "range" in read:
        facts["range"] = read["range"]
    if "anti_armor" in read:
        facts["anti_armor"] = True
    if effect := read.get("effect"):
        facts["type"] = (" or " if effect.either else ",").join(effect.types)
        facts["wound_adv"], facts["wound_dis"] = effect.mode == "adv", effect.mode == "dis"
    if "shots" in read:
        size = read["size"] or facts.get("shots") or (WEAPONS[id]["max_shots"] if id in WEAPONS else None)
        facts["shots"] = size = size or read["shots"]
        facts["loaded"] = min(size, read["shots"])
        if read["shots"] > size:
            take_spare_shots(draft, id, facts, read["shots"] - size)
    if "magazines" in read:
        take_magazines(draft, id, facts, read["magazines"])
    _leave_details(draft, thing.name, unread)
    earlier = (draft.weapons or {}).pop(id, None) if again else None
    damage = "" if earlier and "damage" in earlier else read.get("damage", "")
    take_weapon(draft, thing.name, damage, facts | (earlier or {}))
    if thing.number > 1:
        draft.add_item(id, thing.number - 1)


def take_armor(draft: SheetDraft, text: str) -> None:
    """`7`, `Vaccsuit`, `AP 10, DR 3` or `Riot gear (6)`."""
    for field, number in armor_figures(text):
        draft.give(field, whole(number))
    name = ARMOR_FIGURE.sub("", text).strip(" ,;:/()[]")
    start, _, end = name.replace("[", "(").rpartition("(")
    if end[:1].isdigit() and (start or not any(map(str.isalpha, end))):
        if "/" in end:
            raise refusal("armor_pair", text=excerpt(text))
        draft.give("ap", whole(end))
        name = start.strip(" ,;:")
    elif name[:1] in ("-", "+"):
        draft.give("ap", whole(name))
        name = ""
    if name := name.strip(" -–"):
        draft.describe("armor", terms.known("armor", name) or name)
