"""New player characters, and what any new sheet needs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import ClassVar, get_args

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Rolling
from ledger.engine.fields import (
    ArmorName,
    ClassWord,
    Credits,
    ItemName,
    NewName,
    Place,
    Prose,
    SkillName,
    Stat,
    WeaponName,
)
from ledger.engine.streams import CAMPAIGN, CHARACTER, SHIP, Stream, stream_named, stream_of
from ledger.errors import Refused
from ledger.game.characters.model import NewcomerChanged
from ledger.game.characters.newcomers import KIT_TABLES, PlayerName, dice_of, kit_row
from ledger.game.core.checks import remind_of
from ledger.game.core.effects import effects_of
from ledger.game.core.model.character import TEXTS, CharacterAdded, Figure, Sheet, blank_sheet
from ledger.game.core.model.owed import PaymentStep
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.core.rules import skills, terms
from ledger.game.core.rules.dice import parse_amount
from ledger.game.core.rules.skills import SKILLS, TIERS
from ledger.game.core.rules.terms import STATS, STATS_AND_SAVES, Id, Tier
from ledger.game.gear.described import described
from ledger.game.gear.equipment import armor_fields
from ledger.game.gear.inventory import item_named
from ledger.game.gear.trade import hand_over_described
from ledger.game.money.payments import make_payment
from ledger.game.money.rules import STARTING_CREDITS
from ledger.game.ships.model import ShipSheet
from ledger.words import Term

# Each limit is listed before the figure that it bounds.
NUMBERS: tuple[Figure, ...] = get_args(Figure)


def check_number(decision: Decision, sheet: Sheet, field: str, value: int) -> None:
    low, high = {
        "max_health": (1, limits.AMOUNT),
        "health": (0, sheet["max_health"] or 0),
        "max_wounds": (1, limits.WOUNDS),
        "wounds": (0, sheet["max_wounds"]),
        "min_stress": (0, decision.rules["max_stress"]),
        "stress": (sheet["min_stress"] or 0, decision.rules["max_stress"]),
    }.get(field, (0, limits.AMOUNT))
    if not low <= value <= high:
        raise Refused("out_of_bounds", field=Term("field", field), value=value, low=low, high=high)


def skill_and_tier(decision: Decision, typed: str) -> tuple[str, Tier]:
    """Read `firearms` or `Cooking:trained`. A skill that the table invented needs its tier."""
    name, colon, tier = typed.rpartition(":")
    if not colon:
        skill = decision.term("skill", typed, SKILLS)
        return skill, SKILLS[skill]
    name = names.check_length(name)
    return decision.term_or_own("skill", name), decision.term("tier", tier.strip(), TIERS)


def _blank(decision: Decision, name: str) -> Sheet:
    return blank_sheet(Stream(CHARACTER, decision.number).id, name)


def enter(decision: Decision, sheet: Sheet) -> Sheet:
    sheet["name"] = names.check_free(decision.world, sheet["name"])
    for field in NUMBERS:
        if (value := sheet[field]) is not None:
            check_number(decision, sheet, field, value)
    decision.emit(sheet, CharacterAdded, state=sheet)
    return decision.world.characters[stream_of(sheet)].state


def usual_place(decision: Decision) -> str | None:
    """A newcomer appears where most of the crew is."""
    places = Counter(sheet["place"] for sheet in decision.world.crew())
    return places.most_common(1)[0][0] if places else None


def _has_details(decision: Decision, command: NewCharacter, typed: str | None) -> bool:
    """Whether a `--weapon` or `--armor` has details after its name, and so is handled like an `--item`."""
    if typed is None or (typed == command.armor and (command.ap, command.dr) != (None, None)):
        return False
    item = described(decision, typed)
    listed = terms.belonging(item.name, decision.rules["items"]) in (
        *decision.rules["weapons"],
        *decision.rules["armor"],
    )
    return item.name != typed.strip() and bool(listed or item.weapon or item.armor)


def _join(decision: Decision, command: NewCharacter, sheet: Sheet) -> Sheet:
    crew = decision.world.crew()
    bare = [typed for typed in command.weapon if not _has_details(decision, command, typed)]
    armor = None if _has_details(decision, command, command.armor) else command.armor
    weapons = [decision.term("weapon", typed, decision.rules["weapons"]) for typed in bare]
    sheet["weapons"] = {id: decision.rules["weapons"][id] for id in weapons}
    for field in TEXTS:
        if text := (vars(command).get(field) or "").strip():
            sheet[field] = text
    if command.player is not None:
        sheet["player"] = names.check_length(command.player)
    if command.place is not None:
        sheet["place"] = place_named(decision, command.place)
    else:
        sheet["place"] = usual_place(decision)
    sheet = enter(decision, {**sheet, **armor_fields(decision, armor, command.ap, command.dr)})
    for other in crew:
        remind_of(decision, other, "arrival")
    return sheet


def _starting_credits(command: NewCharacter) -> str:
    return STARTING_CREDITS[bool(command.item or command.weapon or command.armor)]


def _outfit(decision: Decision, command: NewCharacter, sheet: Sheet) -> None:
    if len(command.item) > limits.ITEMS:
        raise Refused("too_many_items", name=command.name, limit=limits.ITEMS)
    gear = [typed for typed in (command.armor, *command.weapon) if _has_details(decision, command, typed)]
    # In this list, `NAME: 3` always means three of the item.
    items = [re.sub(r"(?<=.): ?([0-9]{1,7})$", r" x\1", typed.strip()) for typed in command.item]
    for typed in (*filter(None, gear), *items):
        item = described(decision, typed)
        hand_over_described(decision, None, sheet, item_named(decision, item.name), item, "start")
    if command.credits is not None:
        amount = str(command.credits)
        if terms.known("setting", amount) == "roll":
            amount = _starting_credits(command)
        make_payment(
            decision, sheet, PaymentStep(do="payment", amount=amount, purpose="start", payee=sheet["id"])
        )


def _names_of(decision: Decision, ship: ShipSheet) -> list[str]:
    """The words that name a ship as a place. Its label counts only once the ship is revealed."""
    label = None if ship["hidden"] else decision.world.any_label_of(ship["id"])
    return [terms.plain(name) for name in (ship["name"], label) if name]


def _ship_called(decision: Decision, place: str) -> str:
    """The id of the ship whose name, or a long word of it, is the place. Otherwise the place."""
    wanted = terms.plain(place)
    # A correction must not make a place that was typed in public mean a hidden ship.
    ships = [ship for ship in decision.world.ships() if not (ship["hidden"] and decision.replay)]
    found = [ship for ship in ships if wanted in _names_of(decision, ship)] or [
        ship for ship in ships if len(wanted) > 3 and wanted in map(terms.plain, ship["name"].split())
    ]
    # Prefer public ships, so that a hidden one cannot make a word ambiguous for the players.
    found = [ship for ship in found if not ship["hidden"]] or found
    return found[0]["id"] if len(found) == 1 else place


def place_named(decision: Decision, typed: str) -> str:
    """A ship's name, or a place as the crew already spells it."""
    place = names.check_length(typed)
    id = decision.understand("place", place, lambda: _ship_called(decision, place))
    if id != place and (ship := decision.party(id)):
        # Players can read a sheet's place, so a hidden ship is stored by its label.
        public = decision.world.any_label_of(id) if ship["hidden"] else ship["name"]
        if public is None:
            raise Refused("hidden_place", name=ship["name"])
        return public
    if id != place and id in decision.replayed_secrets:
        raise Refused("hidden_place", name=place)
    # A correction may have changed the label that was typed. Labels are public, even if their ships are not.
    for labelled, then in sorted(decision.as_typed.campaign.state.get("labels", {}).items()):
        now = decision.world.label_of(labelled) or then
        if now != then and stream_named(labelled).kind == SHIP and terms.plain(then) == terms.plain(place):
            return now
    places = [sheet["place"] for sheet in decision.world.sheets() if sheet["place"] and not sheet["hidden"]]
    return next((known for known in places if terms.plain(known) == terms.plain(place)), place)


class NewCharacter(Rolling):
    name: NewName
    _: KW_ONLY
    skill: Sequence[SkillName] = ()
    armor: ArmorName | None = None
    ap: int | None = None
    dr: int | None = None
    weapon: Sequence[WeaponName] = ()
    player: str | None = None
    place: Place | None = None
    # A sum, dice, or `roll` for the book's dice.
    credits: Credits | None = None
    # A name, perhaps with a count, as in `stimpak x3`.
    item: Sequence[ItemName] = ()
    pronouns: Prose | None = None
    trinket: Prose | None = None
    patch: Prose | None = None
    bio: Prose | None = None


_KIT = dict.fromkeys(("credits", "item", "pronouns", "trinket", "patch", "bio"), 2)


class AddCharacter(NewCharacter, words="character add"):
    options_since: ClassVar = {**_KIT, "high_score": 2, "dice": 2, "roll": 2, "close": 2}
    _: KW_ONLY
    strength: int
    speed: int
    intellect: int
    combat: int
    sanity: int
    fear: int
    body: int
    health: int
    max_health: int | None = None
    class_: ClassWord | None = None
    wounds: int = 0
    max_wounds: int | None = None
    stress: int | None = None
    min_stress: int | None = None
    bleeding: int = 0
    high_score: int = 0


@decides(AddCharacter)
def _add(decision: Decision, command: AddCharacter) -> None:
    if len(command.skill) > limits.ITEMS:
        raise Refused("too_many_items", name=command.name, limit=limits.ITEMS)
    classes = decision.rules["classes"]
    class_ = None if command.class_ is None else decision.term("class", command.class_, classes)
    start = min(skills.START_STRESS, decision.rules["max_stress"])
    minimum = command.min_stress
    if minimum is None:
        minimum = start if command.stress is None else max(0, min(start, command.stress))
    max_wounds = skills.max_wounds_of(classes, class_, decision.rules["fragility"])
    sheet: Sheet = {
        **_blank(decision, command.name),
        "class": class_,
        "health": command.health,
        "max_health": command.health if command.max_health is None else command.max_health,
        "wounds": command.wounds,
        "max_wounds": max_wounds if command.max_wounds is None else command.max_wounds,
        "bleeding": command.bleeding,
        "min_stress": minimum,
        "stress": max(start, minimum) if command.stress is None else command.stress,
        "skills": dict(skill_and_tier(decision, typed) for typed in command.skill),
    }
    for field in STATS_AND_SAVES:
        sheet[field] = getattr(command, field)
    if command.high_score:
        check_number(decision, sheet, "high_score", command.high_score)
        sheet["high_score"] = command.high_score
    sheet = _join(decision, command, sheet)
    for skill in sorted(sheet["skills"]):
        if skills.lacks_prerequisite(skill, sheet["skills"]):
            decision.remind(sheet, "prerequisite", skill)
    _outfit(decision, command, sheet)


def roll_up(decision: Decision, newcomer: str, amounts: Mapping[Id, str]) -> dict[Id, DiceRolled]:
    rolls = {}
    for field, amount in amounts.items():
        if (rolled := decision.roll_amount(newcomer, amount, field, {})) is None:
            raise Refused("needs_character_dice") if len(amounts) > 1 else decision.needs_dice()
        rolls[field] = rolled
    return rolls


class RollCharacter(NewCharacter, words="character roll"):
    options_since: ClassVar = {**_KIT, "rolled": 3}
    _: KW_ONLY
    class_: ClassWord
    stat: Stat | None = None
    # Whose dice to use, of those that `character dice` has kept.
    rolled: PlayerName | None = None


@decides(RollCharacter)
def _roll(decision: Decision, command: RollCharacter) -> None:
    names.check_free(decision.world, command.name)
    classes = decision.rules["classes"]
    class_ = decision.term("class", command.class_, classes)
    modifiers: Counter[str] = Counter(classes[class_]["modifiers"])
    if one_stat := classes[class_].get("one_stat"):
        if command.stat is None:
            raise Refused(
                "choose_stat", amount=f"{one_stat:+}", options=[Term("field", stat) for stat in STATS]
            )
        modifiers[decision.term("field", command.stat, STATS)] += one_stat
    elif command.stat is not None:
        raise Refused("no_stat_to_choose", class_=Term("class", class_))
    chosen = [decision.term("skill", typed, SKILLS) for typed in command.skill]
    known = skills.starting_skills(class_, classes[class_], chosen)
    player, kept = ("", None) if command.rolled is None else dice_of(decision, command.rolled)
    ahead = kept["totals"] if kept else {}
    unrolled = {field: dice for field, dice in skills.NEW_CHARACTER.items() if field not in ahead}
    rolls = roll_up(decision, Stream(CHARACTER, decision.number).id, unrolled)
    sheet: Sheet = {**_blank(decision, command.name), "class": class_, "skills": known}
    totals = ahead | {str(field): rolled["total"] for field, rolled in rolls.items()}
    for stat in STATS_AND_SAVES:
        sheet[stat] = totals[stat] + modifiers[stat]
    sheet["health"] = sheet["max_health"] = totals["max_health"]
    sheet["max_wounds"] = skills.max_wounds_of(classes, class_, decision.rules["fragility"])
    sheet["stress"] = sheet["min_stress"] = min(skills.START_STRESS, decision.rules["max_stress"])
    sheet = _join(decision, command, sheet)
    for field, rolled in rolls.items():
        if modifiers[field]:
            rolled = {**rolled, "bonus": modifiers[field]}
        decision.emit(sheet, DiceRolled, **rolled)
    if kept:
        decision.emit(CAMPAIGN, NewcomerChanged, key=player, before=kept, after=None, cause="used")
    if "credits" in ahead and command.credits is None:
        each = parse_amount(_starting_credits(command)).times
        command = command.replace(credits=ahead["credits"] * each)
    _outfit(decision, command, sheet)
    for row in (
        kit_row(decision.rules, kind, class_, ahead[kind])[1] for kind in KIT_TABLES if kind in ahead
    ):
        for task in effects_of(decision, sheet, row["effects"], f"table:{row['id']}") if row else ():
            decision.run([task])
