"""Actors exported from Foundry VTT, systems `mosh` and `mothershiprpg`."""

from __future__ import annotations

from math import ceil
from typing import Any

from ledger.errors import excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.damage import BANDS
from ledger.game.core.rules.dice import net_mode
from ledger.game.core.rules.skills import SKILLS, TIERS
from ledger.game.core.rules.terms import STATS_AND_SAVES
from ledger.game.gear.rules.armory import WEAPONS
from ledger.importing.drafts import FileReading, SheetDraft, phrase, refusal, some
from ledger.importing.fields import LISTS, Field, Number, WeaponFacts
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
    words_of,
)
from ledger.importing.values import (
    take_class,
    take_spare_shots,
    take_weapon,
    take_wound_effect,
    tidy,
    tier_of,
    weapon_id,
)
from ledger.words import Term, comparable

_BODY: dict[Number, str] = {
    "health": "health.value",
    "max_health": "health.max",
    "wounds": "hits.value",
    "max_wounds": "hits.max",
}
_STRESS: dict[Number, str] = {"stress": "value", "min_stress": "min", "max_stress": "max"}
# The first-edition sheet shows its High Score where the previous edition had a level.
_EXTRAS: dict[Field, str] = {
    "pronouns": "pronouns.value",
    "credits": "credits.value",
    "high_score": "attributes.level.value",
    "bio": "biography",
}
# A new creature has this for a description.
_PLACEHOLDER = "This is a description"
_BROKEN_ARMOR = "qol-broken-armor"


def actors_in(reading: FileReading, trees: list[Any]) -> list[Any]:
    """The actors, with those inside an Adventure. Empty if this is another format."""
    adventures = [tree for tree in trees if _is_adventure(tree)]
    actors = [actor for tree in trees for actor in (tree["actors"] if _is_adventure(tree) else [tree])]
    if not any(map(_is_actor, actors)):
        return []
    reading.count(len(actors))
    for adventure in adventures:
        if others := unkept(adventure, "items", "journal", "scenes", "tables"):
            reading.leave_out("fields", fields=others)
    return actors


def _is_adventure(tree: Any) -> bool:
    return isinstance(at(tree, "actors"), list)


def _is_actor(tree: Any) -> bool:
    return isinstance(at(tree, "type"), str) and bool(_system(tree))


def _kind(tree: Any) -> str:
    kind = at(tree, "type")
    return comparable(tidy(excerpt(kind))).strip(".") if isinstance(kind, str) else ""


def _system(tree: Any) -> Any:
    return next((found for key in ("system", "data") if isinstance(found := at(tree, key), dict)), {})


def read_foundry(reading: FileReading, actors: list[Any]) -> None:
    for number, actor in enumerate(actors, 1):
        place = phrase("actor", number=number)
        kind, name = _kind(actor), excerpt(words_of(at(actor, "name"))) or "?"
        if not kind:
            reading.fault(place, refusal("not_an_actor"))
        elif kind not in ("character", "creature"):
            reading.leave_out("ship" if kind == "ship" else "other_actor", name=name, type=kind)
        elif kind == "character" and all(
            at(_system(actor), f"health.{key}") == "0" for key in ("value", "max")
        ):
            reading.leave_out("stash", name=name)
        else:
            _read_actor(reading, reading.begin(place, kind == "creature"), actor)


def _read_actor(reading: FileReading, draft: SheetDraft, actor: Any) -> None:
    system = _system(actor)
    with reading.field(draft, "name"):
        draft.call(text_at(actor, "name"))
    take_numbers(reading, draft, system, _BODY)
    _reset_unused_wounds(draft)
    if draft.creature:
        draft.hidden |= is_hidden(actor) or is_hidden(system)
        _creature(reading, draft, system)
    else:
        _character(reading, draft, system)
    with reading.field(draft, None):
        _items(reading, draft, actor)
    # A creature's biography is left out, because players can read a sheet's background.
    paths = ["notes", "rank.value", *["biography"] * draft.creature]
    if others := unkept(system, *paths, *["description"] * (at(system, "description") != _PLACEHOLDER)):
        draft.leave_out("fields", fields=others)
    reading.finish(draft)


def _reset_unused_wounds(draft: SheetDraft) -> None:
    """Reset Wounds of 2 out of 2, the default before September 2023, which would now mean a Death Save."""
    wounds, health = draft.numbers.get("wounds"), draft.numbers.get("health")
    at_maximum = wounds and wounds == draft.numbers.get("max_wounds")
    if at_maximum and health and health == draft.numbers.get("max_health"):
        draft.numbers["wounds"] = 0
        draft.warn("old_wounds", wounds=wounds)


def _stat(reading: FileReading, draft: SheetDraft, system: Any, stat: Number) -> None:
    with reading.field(draft, stat):
        if (value := number_at(system, f"stats.{stat}.value")) is not None:
            draft.give(stat, value + (number_at(system, f"stats.{stat}.mod") or 0))


def _character(reading: FileReading, draft: SheetDraft, system: Any) -> None:
    for stat in STATS_AND_SAVES:
        _stat(reading, draft, system, stat)
    with reading.field(draft, "stress"):
        label = text_at(system, "other.stress.label")
        if comparable(label) in ("calm", "calma") or (not label and flag_at(system, "settings.useCalm")):
            raise refusal("calm")
        take_numbers(reading, draft, at(system, "other.stress"), _STRESS)
    with reading.field(draft, "class"):
        take_class(draft, text_at(system, "class.value", "class"))
    levelled = flag_at(system, "settings.firstEdition") is False
    paths = {field: path for field, path in _EXTRAS.items() if not (levelled and field == "high_score")}
    take_extras(reading, draft, system, paths)


def _is_enabled(system: Any, stat: str) -> bool:
    """Whether a creature has a Stat. `mothershiprpg` has no `enabled` flag, only one for contractors."""
    enabled = flag_at(system, f"stats.{stat}.enabled")
    if enabled is None:
        return stat != "loyalty" or bool(flag_at(system, "contractor"))
    return enabled


def _creature(reading: FileReading, draft: SheetDraft, system: Any) -> None:
    for stat in ("combat", "instinct", "loyalty"):
        if _is_enabled(system, stat):
            _stat(reading, draft, system, stat)
    if others := [Term("field", s) for s in ("speed", "sanity") if flag_at(system, f"stats.{s}.enabled")]:
        draft.leave_out("creature_stats", stats=others)
    if flag_at(system, "swarm.enabled"):
        with reading.field(draft, "combat"):
            if (each := number_at(system, "swarm.combat.value")) is not None:
                left = max(0, draft.numbers.get("max_wounds", 1) - draft.numbers.get("wounds", 0))
                draft.numbers["combat"] = each * left
                draft.warn("swarm", each=each, left=left)


def _items(reading: FileReading, draft: SheetDraft, actor: Any) -> None:
    system = _system(actor)
    armor: list[tuple[str, Any]] = []
    others: list[str] = []
    if isinstance(actor.get("items"), list):
        draft.skills, draft.weapons, draft.conditions = {}, {}, []
        draft.numbers["bleeding"], draft.all_items = 0, not draft.creature
    for item in list_at(reading, actor, "items"):
        kind, name, facts = _kind(item), text_at(item, "name"), _system(item)
        if kind == "armor":
            armor.append((name, facts))
        elif name and kind == "weapon":
            with reading.field(draft, "weapons"):
                _weapon(
                    draft, name, facts, text_at(item, "_stats.systemId") or text_at(actor, "_stats.systemId")
                )
        elif name and kind in _ITEM_READERS:
            with reading.field(draft, terms.one_of(LISTS, f"{kind}s")):
                _ITEM_READERS[kind](reading, draft, name, facts)
        elif name and kind == "ability" and draft.creature:
            draft.abilities.append(_ability(name, facts))
        elif kind != "class" or terms.known("class", name) != draft.texts.get("class", ""):
            others.append(name or "?")
    with reading.field(draft, "armor"):
        counts = not draft.creature or _is_enabled(system, "armor")
        base = number_at(system, "stats.armor.value") if counts else 0
        if armor or base is not None:
            take_armor(draft, armor, base or 0)
    for effect in list_at(reading, actor, "effects"):
        if flag_at(effect, "disabled"):
            continue
        if _BROKEN_ARMOR in list_at(reading, effect, "statuses"):
            draft.numbers["ap"] = 0
        else:
            others.append(text_at(effect, "name", "label") or "?")
    if others:
        draft.leave_out("items", items=some(others))


def _ability(name: str, facts: Any) -> str:
    text = prose_at(facts, "description") or prose_at(facts, "text").removeprefix("An Ability")
    roll = text_at(facts, "roll")
    return ": ".join(filter(None, (f"{name} ({roll})" if roll else name, text)))


def _skill(reading: FileReading, draft: SheetDraft, name: str, facts: Any) -> None:
    skill = terms.known("skill", name) or name
    rank, bonus = text_at(facts, "rank"), number_at(facts, "bonus")
    said = [tier_of(reading, str(text)) for text in (rank, bonus) if text not in ("", None)]
    # A new Foundry skill is Trained +10, so if rank and bonus disagree, the higher one was edited.
    tier = max(filter(None, said), key=TIERS.index, default=SKILLS.get(skill))
    if tier is None:
        draft.leave_out("skill_without_tier", text=name)
        return
    if set(said) - {tier}:
        shown = " ".join(filter(None, (rank, "" if bonus is None else f"{bonus:+}")))
        draft.warn("odd_bonus", skill=Term("skill", skill), text=shown, tier=Term("tier", tier))
    draft.add_skill(skill, tier)


def _condition(reading: FileReading, draft: SheetDraft, name: str, facts: Any) -> None:
    if terms.known("condition", name) == "bleeding":
        severity = number_at(facts, "severity")
        draft.numbers["bleeding"] += 1 if severity is None else severity
    else:
        draft.add_condition(name)


def _weapon(draft: SheetDraft, name: str, facts: Any, system: str) -> None:
    id = weapon_id(name)
    options = _shots(draft, id, facts)
    options["anti_armor"] = bool(flag_at(facts, "antiArmor"))
    if band := terms.one_of(BANDS, terms.known("range", text_at(facts, "ranges.value", "range"))):
        options["range"] = band
    take_wound_effect(draft, name, options, text_at(facts, "woundEffect"))
    _settle_sign(draft, id, options, system)
    if id in WEAPONS and WEAPONS[id].get("anti_armor") and flag_at(facts, "antiArmor") is False:
        draft.warn("listed_anti_armor", weapon=name)
    take_weapon(draft, name, text_at(facts, "damage"), options)
    leave_details(draft, name, facts, "bonus", "critDmg", "description")


def _settle_sign(draft: SheetDraft, id: str, options: WeaponFacts, system: str) -> None:
    """Fix a weapon's wound [+] or [-]. `mosh` reverses the book's signs, except on its older items."""
    given = net_mode(options.get("wound_adv", False), options.get("wound_dis", False))
    if id in WEAPONS:
        own = WEAPONS[id]["wound_mode"]
        options["wound_adv"], options["wound_dis"] = own == "adv", own == "dis"
        if given and (not own or (given != own and system == "mothershiprpg")):
            draft.warn("listed_sign", weapon=Term("weapon", id))
    elif given and system == "mosh":
        options["wound_adv"], options["wound_dis"] = given == "dis", given == "adv"
        draft.warn("flipped_sign", weapon=id, sign="[+]" if given == "dis" else "[-]")


def _shots(draft: SheetDraft, id: str, facts: Any) -> WeaponFacts:
    if flag_at(facts, "useAmmo") is False:
        return {"shots": 0}
    shots, loaded, spare = (number_at(facts, key) for key in ("shots", "curShots", "ammo"))
    if shots is None and id in WEAPONS:
        shots = WEAPONS[id]["max_shots"]
    options: WeaponFacts = {} if shots is None else {"shots": shots, "loaded": loaded}
    if spare is not None:
        take_spare_shots(draft, id, options, spare)
    if shots and (burst := number_at(facts, "shotsPerFire") or 1) > 1:
        # The ledger spends one shot per attack, so count bursts. Round up, as Foundry fires a short last one.
        options["shots"], loaded = ceil(shots / burst), options["loaded"]
        options["loaded"] = loaded and ceil(loaded / burst)
        draft.warn("bursts", weapon=Term("weapon", id), burst=burst, shots=shots, attacks=options["shots"])
    return options


_ITEM_READERS = {"skill": _skill, "condition": _condition, "item": take_item}
