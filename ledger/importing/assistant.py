"""Exports of mothership-assistant: characters with their contractors, and games with their creatures."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ledger.game.characters.rules.stat_line_attacks import band_in
from ledger.game.core.model.character import GAUGES
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import SKILLS
from ledger.game.core.rules.terms import STATS, STATS_AND_SAVES
from ledger.game.gear.rules.armory import WEAPONS
from ledger.importing.drafts import FileReading, SheetDraft, phrase, refusal
from ledger.importing.fields import Field, Number, WeaponFacts
from ledger.importing.trees import (
    at,
    flag_at,
    is_hidden,
    leave_details,
    list_at,
    number_at,
    prose_at,
    take_armor,
    take_extras,
    take_item,
    take_numbers,
    text_at,
    unkept,
)
from ledger.importing.values import (
    take_class,
    take_magazines,
    take_weapon,
    take_wound_effect,
    tidy,
    tier_of,
    weapon_id,
)

_LIMITS: dict[Number, str] = {"max_health": "maxHealth", "max_wounds": "maxWounds", "min_stress": "minStress"}
_BODY: tuple[Number, ...] = ("health", "max_health", "wounds", "max_wounds")
_CHARACTER: tuple[Number, ...] = (*STATS_AND_SAVES, *GAUGES)
_CONTRACTOR: tuple[Number, ...] = ("combat", "instinct", "loyalty", *_BODY)
_LOST = "loss_of_confidence"
_EXTRAS: dict[Field, str] = {
    "pronouns": "pronouns",
    "credits": "credits",
    "trinket": "trinket",
    "patch": "patch",
    "high_score": "highScore",
}
_UNKEPT = ("personalNotes", "woundEffects", "skillInProgress", "salary", "motivation", "description")
_CREATURES = ("npcs", "monsters")


def entries_in(reading: FileReading, trees: list[Any]) -> list[Any]:
    """The characters or games of `{uuid: {"id", "value"}}`, or of its parts. Empty for another format."""
    found: list[Any] = []
    for tree in trees:
        alone = not isinstance(tree, dict) or _is_entry(tree)
        reading.count(0 if alone else len(tree))
        found += [tree] if alone else tree.values()
    return [at(entry, "value") or entry for entry in found] if any(map(_is_entry, found)) else []


def _is_entry(tree: Any) -> bool:
    """Whether this is the program's export. Stats alone count only inside its `value` wrapper."""
    wrapped = at(tree, "value")
    if isinstance(wrapped, dict):
        return _is_game(wrapped) or any(key in wrapped for key in ("characterClass", "maxHealth", *STATS))
    if _is_game(tree):
        return "messages" in tree
    return isinstance(tree, dict) and "characterClass" in tree and "stats" not in tree


def _is_game(tree: Any) -> bool:
    return any(isinstance(at(tree, key), list) for key in _CREATURES)


def read_assistant(reading: FileReading, entries: list[Any]) -> None:
    for number, entry in enumerate(entries, 1):
        place = phrase("character", number=number)
        if _is_game(entry):
            _game(reading, entry)
        elif isinstance(entry, dict):
            _character(reading, reading.begin(place), entry)
        else:
            reading.fault(place, refusal("not_a_character"))


def _character(reading: FileReading, draft: SheetDraft, tree: Any) -> None:
    _read(reading, draft, tree, _CHARACTER)
    contractors = []
    with reading.field(draft, None):
        contractors = list_at(reading, tree, "contractors")
    for index, contractor in enumerate(contractors, 1):
        hired = reading.begin(phrase("contractor", number=index, place=draft.place), creature=True)
        _read(reading, hired, contractor, _CONTRACTOR)


def _game(reading: FileReading, game: Any) -> None:
    for key in _CREATURES:
        for creature in list_at(reading, game, key):
            draft = reading.begin(phrase("character", number=len(reading.drafts) + 1), creature=True)
            _read(reading, draft, creature, _CONTRACTOR)
    if others := unkept(game, "customEntries", "timers"):
        reading.leave_out("fields", fields=others)


def _read(reading: FileReading, draft: SheetDraft, tree: Any, numbers: tuple[Number, ...]) -> None:
    with reading.field(draft, "name"):
        draft.call(text_at(tree, "name", "occupation") if draft.creature else text_at(tree, "name"))
    draft.hidden |= draft.creature and (flag_at(tree, "visibleToAll") is False or is_hidden(tree))
    take_numbers(reading, draft, tree, {field: _LIMITS.get(field, field) for field in numbers})
    if not draft.creature:
        with reading.field(draft, "class"):
            take_class(draft, text_at(tree, "characterClass"))
    if at(tree, "armor") is not None:
        with reading.field(draft, "armor"):
            take_armor(draft, [(text_at(a, "name", "armorType"), a) for a in list_at(reading, tree, "armor")])
    for key, (field, read) in _LISTS.items():
        if at(tree, key) is not None:
            with reading.field(draft, field):
                read(reading, draft, list_at(reading, tree, key))
    take_extras(reading, draft, tree, _EXTRAS)
    if others := unkept(tree, *_UNKEPT):
        draft.leave_out("fields", fields=others)
    reading.finish(draft)


def _name(item: Any, *keys: str) -> str:
    """An item's name, with the words of a camelCase id set apart."""
    name = tidy(item) if isinstance(item, str) else text_at(item, *keys)
    if not name:
        raise refusal("nameless", key=keys[0])
    if name.isalpha() and name[0].islower():
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()
    return name


def _skills(reading: FileReading, draft: SheetDraft, items: list[Any]) -> None:
    draft.skills = {}
    for item in items:
        name = _name(item, "type", "name")
        skill = terms.known("skill", name) or name
        tier = SKILLS.get(skill) or tier_of(reading, text_at(item, "level"))
        if tier is None:
            draft.leave_out("skill_without_tier", text=name)
            continue
        draft.add_skill(skill, tier)
        if flag_at(item, "lossOfConfidence"):
            draft.add_condition(_LOST, skill)


def _conditions(reading: FileReading, draft: SheetDraft, items: list[Any]) -> None:
    draft.conditions = draft.conditions or []
    # Skip Loss of Confidence if `_skills` has already added it, and Bleeding, which is a number.
    told = {"bleeding", *(id for id, _ in draft.conditions)}
    for item in items:
        name = _name(item, "conditionType")
        if terms.known("condition", name) not in told:
            draft.add_condition("frightened" if name.lower() == "phobia" else name)


def _weapons(reading: FileReading, draft: SheetDraft, items: list[Any]) -> None:
    draft.weapons = draft.weapons or {}
    for item in items:
        name = text_at(item, "weaponType", "name") or "?"
        facts: WeaponFacts = {}
        if band := band_in(text_at(item, "weaponRange")):
            facts["range"] = band
        if size := number_at(item, "magazineSize"):
            facts["shots"] = size
        facts["loaded"] = number_at(item, "shots")
        if (spare := number_at(item, "magazines")) is not None:
            id = weapon_id(name)
            # Ignore the 0 magazines that the program writes even for a weapon with no shots.
            if spare or size or (id in WEAPONS and WEAPONS[id]["max_shots"]):
                take_magazines(draft, id, facts, spare)
        take_wound_effect(draft, name, facts, text_at(item, "critical"))
        take_weapon(draft, name, text_at(item, "damageString") or _damage(at(item, "damage")), facts)
        leave_details(draft, name, item, "special")
        if draft.creature and (text := prose_at(item, "description")):
            draft.abilities.append(f"{name}: {text}")


def _damage(damage: Any) -> str:
    """Build the damage text from its parts, which is the only form that a monster's attack has."""
    damage = damage[0] if isinstance(damage, list) and damage else damage
    pattern = _DAMAGE.get(text_at(damage, "damageType"), "")
    mark = {"advantage": " [+]", "disadvantage": " [-]"}.get(text_at(damage, "rollMode"), "")
    return pattern.format(text_at(damage, "amount"), mark)


def _items(reading: FileReading, draft: SheetDraft, items: list[Any]) -> None:
    draft.all_items = True
    for item in items:
        take_item(reading, draft, text_at(item, "name", "title"), item)


_DAMAGE = {
    "fixedDamage": "{0}",
    "fixedWounds": "{0} Wounds",
    "xd5": "{0}d5{1}",
    "xd10": "{0}d10{1}",
    "d100": "1d100{1}",
    "d10x10": "1d10x10{1}",
    "d5MinusOneWounds": "1d5-1 Wounds",
}
_LISTS: dict[str, tuple[Field, Callable[[FileReading, SheetDraft, list[Any]], None]]] = {
    "skills": ("skills", _skills),
    "conditions": ("conditions", _conditions),
    "weapons": ("weapons", _weapons),
    "attacks": ("weapons", _weapons),
    "equipment": ("items", _items),
    "items": ("items", _items),
}
