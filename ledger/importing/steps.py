"""The ordinary commands that bring a sheet into line with a draft."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from ledger.engine.command import Command
from ledger.game.characters.creation import AddCharacter
from ledger.game.characters.creatures import AddNpc
from ledger.game.characters.edits import AddSkill, RemoveSkill, Set
from ledger.game.conditions.decide import AddCondition, RemoveCondition
from ledger.game.core.model.character import GAUGES, TEXTS, Sheet, SheetField
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import SKILLS
from ledger.game.core.rules.terms import STATS_AND_SAVES
from ledger.game.gear.equipment import Equip
from ledger.game.gear.rules.armory import WEAPONS, Weapon
from ledger.game.gear.rules.item_text import armor_figures, read_armor, read_item
from ledger.game.gear.trade import Drop, Give
from ledger.importing.drafts import SheetDraft, is_item
from ledger.importing.fields import TALLIES, Number, WeaponFacts

# The reason on a changed figure. It is the command's name, which is the same in every language.
_REASON = "import"
_FIGURES: tuple[SheetField, ...] = (*STATS_AND_SAVES, *GAUGES, "instinct", "loyalty", "ap", "dr")
COMPARED: tuple[SheetField, ...] = ("armor", "player", "class", *_FIGURES, *TEXTS, *TALLIES)
_STAT_LINE: dict[Number, str] = {"combat": "C", "instinct": "I", "loyalty": "L", "ap": "AP", "dr": "DR"}


def arrival(draft: SheetDraft, hidden: bool) -> Command:
    """The command that adds a character, with as much of the draft as that command can take."""
    fields = draft.numbers
    if draft.creature:
        figures = [f"{label}:{fields[field]}" for field, label in _STAT_LINE.items() if field in fields]
        health = f"({fields['max_health']})" if "max_health" in fields else ""
        wounds = "—" if draft.invulnerable else fields.get("max_wounds", 1)
        line = " ".join([*figures, f"W:{wounds}{health}"])
        quoted = [f'"{ability}"' for ability in abilities_of(draft)]
        return AddNpc(draft.name, "; ".join([line, *quoted]), hidden=hidden or draft.hidden)
    return AddCharacter(
        draft.name,
        class_=draft.texts.get("class"),
        player=draft.texts.get("player"),
        armor=draft.texts.get("armor"),
        skill=[_skill(*item) for item in (draft.skills or {}).items()],
        weapon=[id for id in draft.weapons or () if id in WEAPONS],
        item=[f"{id} x{count}" for id, count in draft.items.items() if count],
        credits=draft.tallies.get("credits") or None,
        high_score=draft.tallies.get("high_score", 0),
        pronouns=draft.texts.get("pronouns"),
        trinket=draft.texts.get("trinket"),
        patch=draft.texts.get("patch"),
        bio=draft.texts.get("bio"),
        strength=0, speed=0, intellect=0, combat=0, sanity=0, fear=0, body=0, health=0,
    ).replace(**{field: n for field, n in fields.items() if field in AddCharacter.fields})  # fmt: skip


def abilities_of(draft: SheetDraft) -> list[str]:
    """The abilities with curly quotes, so that each can stand between straight quotes in a stat line."""
    return [re.sub(r'"([^"]*)"?', r"“\1”", ability) for ability in dict.fromkeys(draft.abilities)]


def held_in(sheet: Sheet, field: SheetField) -> int | str | None:
    return sheet.get(field, 0 if field in TALLIES else None)


def _skill(skill: str, tier: str) -> str:
    return skill if SKILLS.get(skill) == tier else f"{skill}:{tier}"


def _by_spelling(ids: Iterable[str]) -> dict[str, str]:
    return {terms.plain(id): id for id in ids}


def figures(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    """A `set` for each field that differs. It is lazy, because a new maximum may change a later field."""
    given: dict[str, int | str | None] = dict(
        (*draft.numbers.items(), *draft.texts.items(), *draft.tallies.items())
    )
    for field in COMPARED:
        if field != "armor" and (value := given.get(field)) is not None and value != held_in(sheet, field):
            yield Set(sheet["name"], field, value, reason=_REASON)


def armor(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    name = draft.texts.get("armor", sheet["armor"])
    if terms.plain(name or "") != terms.plain(sheet["armor"] or ""):
        ap, dr = draft.numbers.get("ap", 0), draft.numbers.get("dr", 0)
        yield Equip(sheet["name"], name or "armor", ap=ap, dr=dr)


def belongings(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    """Skills, weapons, Conditions and items. Some of these commands may turn out to change nothing."""
    return chain(*(each(draft, sheet) for each in (_skills, _weapons, _conditions, _items)))


def stock_of(sheet: Sheet) -> dict[str, int]:
    return {id: stock["count"] for id, stock in sheet.get("items", {}).items()}


def _items(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    held = Counter(stock_of(sheet))
    own = [*held, *sheet["weapons"]]
    # A weapon whose damage is unknown is imported as a plain item.
    weapons = {} if draft.creature else draft.weapons or {}
    unread = [id for id, facts in weapons.items() if facts is None and is_item(id)]
    wanted: Counter[str] = Counter()
    written: dict[str, str] = {}
    for name, count in (*draft.items.items(), *((id, 1) for id in unread)):
        # Spare armor is held under its name without its figures.
        bare = (armor_figures(name) and read_armor(read_item(name))[0]) or name
        own.append(id := terms.belonging(name, own) or terms.belonging(bare, own) or bare)
        written[id] = id if bare == name else name
        wanted[id] += count
    # Count a wanted item as held if it is in hand or worn, although it is not in the stock.
    placed = _by_spelling([*(draft.weapons or {}).keys() - unread, draft.texts.get("armor") or ""])
    ready = [*sheet["weapons"], sheet["armor"] or ""]
    held.update(id for id in ready if id in wanted and terms.plain(id) not in placed)
    for id in sorted({*wanted, *(held if draft.all_items else ())}):
        more = wanted[id] - held[id]
        if id == "magazine" and id not in held and not more:
            # To record 0 magazines, give one and drop it: a sheet that has never had one never runs out.
            yield Give(sheet["name"], id)
            more = -1
        if more > 0:
            yield Give(sheet["name"], f"{written[id]} x{more}")
        elif more:
            yield Drop(sheet["name"], id, count=-more)


def _skills(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    if draft.skills is None:
        return
    held, wanted = _by_spelling(sheet["skills"]), _by_spelling(draft.skills)
    for spelling, skill in wanted.items():
        if sheet["skills"].get(held.get(spelling, "")) != draft.skills[skill]:
            yield AddSkill(sheet["name"], _skill(skill, draft.skills[skill]))
    for spelling in sorted(held.keys() - wanted.keys()):
        yield RemoveSkill(sheet["name"], held[spelling])


def _weapons(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    if draft.weapons is None:
        return
    held, wanted = _by_spelling(sheet["weapons"]), _by_spelling(draft.weapons)
    for spelling, id in wanted.items():
        options = draft.weapons[id]
        if options is None:
            continue
        weapon = sheet["weapons"].get(held.get(spelling, ""))
        if weapon and id not in WEAPONS and _is_weaker(options, weapon):
            yield Equip(sheet["name"], held[spelling], remove=True)
        yield Equip(sheet["name"], id, **options)
    for spelling in sorted(held.keys() - wanted.keys() - _by_spelling(draft.items).keys()):
        yield Equip(sheet["name"], held[spelling], remove=True)


def _is_weaker(options: WeaponFacts, weapon: Weapon) -> bool:
    """Whether the file takes away something that `equip` can only add."""
    unswayed = "type" in options and options["wound_adv"] == options["wound_dis"]
    return bool(
        (weapon.get("anti_armor") and options.get("anti_armor") is False)
        or (weapon["wound_mode"] and unswayed)
        or (weapon.get("either") and "type" in options and " or " not in options["type"])
    )


def _conditions(draft: SheetDraft, sheet: Sheet) -> Iterator[Command]:
    if draft.conditions is None:
        return
    wanted = _by_spelling(id for id, _ in draft.conditions)
    # Leave timed Conditions to expire, because a file knows nothing of the ledger's clock.
    timed = {condition["id"] for condition in sheet["conditions"].values() if "unit" in condition}
    lost = {skill for _, skill in draft.conditions if skill}
    for id in sorted({condition["id"] for condition in sheet["conditions"].values()} - timed):
        skills = {c.get("skill") for c in sheet["conditions"].values() if c["id"] == id} - {None}
        if terms.plain(id) not in wanted or (lost and skills - lost):
            yield RemoveCondition(sheet["name"], id)
    held = {
        (terms.plain(condition["id"]), skill)
        for condition in sheet["conditions"].values()
        for skill in (condition.get("skill"), None)
    }
    for id, skill in draft.conditions:
        if (terms.plain(id), skill) not in held:
            held.add((terms.plain(id), skill))
            yield AddCondition(sheet["name"], id, skill=skill, custom=not terms.known("condition", id))
