"""Names, numbers and terms as people write them, for every format."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.characters.rules.stat_line_attacks import WoundEffect, wound_effect
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import net_mode, parse_amount, wounds_in
from ledger.game.core.rules.skills import TIERS
from ledger.game.core.rules.terms import WOUND_TYPES, Tier
from ledger.game.gear.rules.armory import BY_STRENGTH, WEAPONS, Weapon
from ledger.game.gear.rules.items import ITEMS
from ledger.game.money.rules import parse_sum
from ledger.importing.drafts import FileReading, SheetDraft, refusal
from ledger.importing.fields import Tally, WeaponFacts
from ledger.words import Term

_NUMBER = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,]([0-9]*))? ?%?")
_SCIENTIFIC = re.compile(r"[0-9]{1,3}(?:[.,][0-9]+)?[eE][+-]?0?[0-9]")
_LONGEST_NUMBER = 40
# Terminals, web pages and word processors leave these in copied text.
INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_UNIT = re.compile(r"(?i)(?<![^\W\d])(?:dmg|damage|(?:de )?da[ñn]o)\b\.?")
BLANK = ("", "-", "--", "–", "—", "n/a")
NONE = ("none", "no", "ninguno", "ninguna", "nada", "no armor", "sin armadura")
_BY_STRENGTH = re.compile(r"(?i)(?:str|strength|fue|fuerza) ?/ ?10(?: dmg)?")


def tidy(text: str, longest: int = limits.NAME) -> str:
    """Normalise text to one line with single spaces. Text longer than `longest` is refused."""
    text = text.strip()
    if len(text) > longest:
        raise refusal("too_long", text=tidy(excerpt(text)), limit=longest)
    # JSON text may hold lone surrogates and decomposed accents.
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    return " ".join(INVISIBLE.sub("", text).split())


def whole(text: str) -> int:
    """The number in `35`, `35.0`, `35,0` or `35%`."""
    typed = unicodedata.normalize("NFKC", tidy(text, _LONGEST_NUMBER)).replace("−", "-")
    if _SCIENTIFIC.fullmatch(typed):
        typed = f"{float(typed.replace(',', '.')):.9f}"
    found = _NUMBER.fullmatch(typed)
    if found and len(found[3] or "") == 3 and int(found[2]):
        raise refusal("thousands", text=typed)
    if not found or (found[3] or "").strip("0"):
        raise Refused("not_a_number", text=tidy(text))
    if int(found[2]) > limits.AMOUNT:
        raise Refused("amount_too_big", text=typed, limit=limits.AMOUNT)
    return int(found[1] + found[2])


def take_class(draft: SheetDraft, text: str) -> None:
    """The class is free text: `Marine (sergeant)` is a marine, and `Cook` is no class of the book."""
    named = {id for word in re.split(r"[\s(),/:.]+", text) if (id := terms.known("class", word))}
    if len(named) == 1:
        draft.describe("class", named.pop())
    elif text:
        draft.leave_out("unknown_class", text=text)


def tier_of(reading: FileReading, text: str) -> Tier | None:
    """The tier that a word or a bonus stands for."""
    if bonus := re.fullmatch(r"\+? ?([0-9]{1,2})(?:[.,]0)? ?%?", text):
        return reading.tiers.get(int(bonus[1]))
    return terms.one_of(TIERS, terms.known("tier", text))


def take_tally(reading: FileReading, draft: SheetDraft, field: Tally, text: str) -> None:
    """Credits, as in `1,400cr` or `2.5 kcr`, or a High Score."""
    if field == "high_score":
        number = whole(text)
    else:
        number, dice, _ = parse_sum(text.strip("$€¢₡ "), reading.lang)
        if dice:
            raise refusal("rolled_sum", text=excerpt(text))
    if number < 0:
        raise refusal("negative", field=Term("field", field), value=number)
    draft.tally(field, number)


def take_wound_effect(draft: SheetDraft, weapon: str, facts: WeaponFacts, text: str) -> None:
    """Read a weapon's wound-effect field, ignoring any words around the wound types."""
    types = [terms.one_of(WOUND_TYPES, terms.known("wound", word)) for word in re.findall(r"\w+", text)]
    mode = net_mode("[+]" in text, "[-]" in text)
    effect = wound_effect(text) or WoundEffect(list(dict.fromkeys(filter(None, types))), False, mode)
    if effect.types:
        facts.update(_wound_facts(effect))
    elif text:
        draft.leave_out("wound_effect", weapon=weapon, text=text)


def _wound_facts(effect: WoundEffect) -> WeaponFacts:
    type = (" or " if effect.either else ",").join(effect.types)
    return {"type": type, "wound_adv": effect.mode == "adv", "wound_dis": effect.mode == "dis"}


def facts_of(weapon: Weapon, id: str) -> WeaponFacts:
    """The options of `equip` that make `id` into this weapon."""
    if weapon == WEAPONS.get(id):
        return {}
    facts: WeaponFacts = {"anti_armor": weapon.get("anti_armor", False)}
    if weapon["damage"] != BY_STRENGTH:
        facts["damage"] = f"{weapon['wounds']} Wounds" if "wounds" in weapon else weapon["damage"]
    if weapon["range"]:
        facts["range"] = weapon["range"]
    if weapon["max_shots"]:
        facts["shots"] = weapon["max_shots"]
    if weapon["types"]:
        facts |= _wound_facts(WoundEffect(weapon["types"], weapon.get("either", False), weapon["wound_mode"]))
    return facts


def take_magazines(draft: SheetDraft, id: str, facts: WeaponFacts, count: int) -> None:
    """Add spare magazines. For a thrown weapon, such as a grenade, add more of the weapon instead."""
    if not ITEMS.get(id, {}).get("thrown"):
        draft.add_item("magazine", max(0, count))
        return
    if count > 0 and facts.get("loaded") == 0:
        facts["loaded"], count = 1, count - 1
    if count > 0:
        draft.add_item(id, count)


def take_spare_shots(draft: SheetDraft, id: str, facts: WeaponFacts, shots: int) -> None:
    """Shots beyond those that are loaded are kept as whole magazines."""
    if shots >= 0 and (size := facts.get("shots", 0)) > 0:
        take_magazines(draft, id, facts, shots // size)
        shots %= size
    if shots > 0:
        draft.leave_out("loose_shots", weapon=Term("weapon", id), count=shots)


def weapon_id(name: str) -> str:
    """The id of the listed weapon with this name, singular or plural, or else the name itself."""
    return terms.one_of(WEAPONS, terms.belonging(name)) or name


def take_weapon(draft: SheetDraft, name: str, damage: str, facts: WeaponFacts) -> None:
    """Add a listed or custom weapon. A custom weapon without readable damage becomes an item."""
    id = weapon_id(name)
    if anti_armor := re.fullmatch(r"(?i)(.+?) ?[(\[]AA[)\]]", damage):
        facts["anti_armor"], damage = True, anti_armor[1]
    if _BY_STRENGTH.fullmatch(damage) and id not in WEAPONS:
        draft.warn("unarmed", weapon=name)
        id = "unarmed"
    if _BY_STRENGTH.fullmatch(damage) and id == "unarmed":
        damage = ""
    with suppress(Refused):
        if parse_amount(wounds_in(amount := tidy(_UNIT.sub("", damage))) or amount).least >= 0:
            facts["damage"], damage = amount, ""
    if "damage" not in facts and id not in WEAPONS:
        draft.leave_out("unknown_weapon", weapon=id, text=f"{name} {damage}".strip())
        draft.add_weapon(id, None)
        return
    if damage:
        draft.warn("listed_damage", weapon=Term("weapon", id), text=damage)
    draft.add_weapon(id, facts)
