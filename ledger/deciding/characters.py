"""New player characters, and what any new sheet needs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import get_args

from ledger import limits
from ledger.deciding.checks import remind_of
from ledger.deciding.described import described
from ledger.deciding.equipment import armor_fields
from ledger.deciding.inventory import item_named
from ledger.deciding.payments import make_payment
from ledger.deciding.trade import hand_over_described
from ledger.deciding.turn import Turn, decides
from ledger.domain import names
from ledger.domain.character import TEXTS, Figure, Sheet, blank_sheet
from ledger.domain.commands.characters import AddCharacter, NewCharacter, RollCharacter
from ledger.domain.events.characters import CharacterAdded
from ledger.domain.events.rolls import DiceRolled
from ledger.domain.ship import ShipSheet
from ledger.domain.steps import PaymentStep
from ledger.domain.streams import CHARACTER, SHIP, Stream, stream_named, stream_of
from ledger.errors import Refused
from ledger.rules import skills, terms
from ledger.rules.money import STARTING_CREDITS
from ledger.rules.skills import CLASSES, SKILLS, TIERS
from ledger.rules.terms import STATS, STATS_AND_SAVES, Id, Tier
from ledger.words import Term

# A limit comes before the figure that it bounds.
NUMBERS: tuple[Figure, ...] = get_args(Figure)


def check_number(turn: Turn, sheet: Sheet, field: str, value: int) -> None:
    low, high = {
        "max_health": (1, limits.AMOUNT),
        "health": (0, sheet["max_health"] or 0),
        "max_wounds": (1, limits.WOUNDS),
        "wounds": (0, sheet["max_wounds"]),
        "min_stress": (0, turn.rules["max_stress"]),
        "stress": (sheet["min_stress"] or 0, turn.rules["max_stress"]),
    }.get(field, (0, limits.AMOUNT))
    if not low <= value <= high:
        raise Refused("out_of_bounds", field=Term("field", field), value=value, low=low, high=high)


def skill_and_tier(turn: Turn, typed: str) -> tuple[str, Tier]:
    """`firearms`, or with a tier, which a skill of the table's own needs: `Cooking:trained`."""
    name, colon, tier = typed.rpartition(":")
    if not colon:
        skill = turn.term("skill", typed, SKILLS)
        return skill, SKILLS[skill]
    name = names.check_length(name)
    return turn.term_or_own("skill", name), turn.term("tier", tier.strip(), TIERS)


def _blank(turn: Turn, name: str) -> Sheet:
    return blank_sheet(Stream(CHARACTER, turn.number).id, name)


def enter(turn: Turn, sheet: Sheet) -> Sheet:
    sheet["name"] = names.check_free(turn.world, sheet["name"])
    for field in NUMBERS:
        if (value := sheet[field]) is not None:
            check_number(turn, sheet, field, value)
    turn.emit(sheet, CharacterAdded, state=sheet)
    return turn.world.characters[stream_of(sheet)].state


def usual_place(turn: Turn) -> str | None:
    """A newcomer appears where most of the crew is."""
    places = Counter(sheet["place"] for sheet in turn.world.crew())
    return places.most_common(1)[0][0] if places else None


def _has_details(turn: Turn, command: NewCharacter, typed: str | None) -> bool:
    """Whether a `--weapon` or `--armor` says more than a name, and so is handed over as an `--item` is."""
    if typed is None or (typed == command.armor and (command.ap, command.dr) != (None, None)):
        return False
    item = described(turn, typed)
    listed = terms.belonging(item.name, turn.rules["items"]) in (*turn.rules["weapons"], *turn.rules["armor"])
    return item.name != typed.strip() and bool(listed or item.weapon or item.armor)


def _join(turn: Turn, command: NewCharacter, sheet: Sheet) -> Sheet:
    crew = turn.world.crew()
    bare = [typed for typed in command.weapon if not _has_details(turn, command, typed)]
    armor = None if _has_details(turn, command, command.armor) else command.armor
    weapons = [turn.term("weapon", typed, turn.rules["weapons"]) for typed in bare]
    sheet["weapons"] = {id: turn.rules["weapons"][id] for id in weapons}
    for field in TEXTS:
        if text := (getattr(command, field) or "").strip():
            sheet[field] = text
    if command.player is not None:
        sheet["player"] = names.check_length(command.player)
    if command.place is not None:
        sheet["place"] = place_named(turn, command.place)
    else:
        sheet["place"] = usual_place(turn)
    sheet = enter(turn, {**sheet, **armor_fields(turn, armor, command.ap, command.dr)})
    for other in crew:
        remind_of(turn, other, "arrival")
    return sheet


def _outfit(turn: Turn, command: NewCharacter, sheet: Sheet) -> None:
    if len(command.item) > limits.ITEMS:
        raise Refused("too_many_items", name=command.name, limit=limits.ITEMS)
    gear = [typed for typed in (command.armor, *command.weapon) if _has_details(turn, command, typed)]
    # In this list a colon gives the count of anything.
    items = [re.sub(r"(?<=.): ?([0-9]{1,7})$", r" x\1", typed.strip()) for typed in command.item]
    for typed in (*filter(None, gear), *items):
        item = described(turn, typed)
        hand_over_described(turn, None, sheet, item_named(turn, item.name), item, "start")
    if command.credits is not None:
        amount = str(command.credits)
        if terms.known("setting", amount) == "roll":
            amount = STARTING_CREDITS[bool(command.item or command.weapon or command.armor)]
        make_payment(
            turn, sheet, PaymentStep(do="payment", amount=amount, purpose="start", payee=sheet["id"])
        )


def _names_of(turn: Turn, ship: ShipSheet) -> list[str]:
    """A hidden ship's label is a public place, and stands for the ship only once that is revealed."""
    label = None if ship["hidden"] else turn.world.label_of(ship["id"])
    return [terms.plain(name) for name in (ship["name"], label) if name]


def _ship_called(turn: Turn, place: str) -> str:
    """The id of the ship whose name, or a long word of it, is the place. Otherwise the place."""
    wanted = terms.plain(place)
    # A place that was typed in public does not come to mean something hidden by a correction.
    ships = [ship for ship in turn.world.ships() if not (ship["hidden"] and turn.replay)]
    found = [ship for ship in ships if wanted in _names_of(turn, ship)] or [
        ship for ship in ships if len(wanted) > 3 and wanted in map(terms.plain, ship["name"].split())
    ]
    # A hidden ship must not make a word unclear that is clear to the players.
    found = [ship for ship in found if not ship["hidden"]] or found
    return found[0]["id"] if len(found) == 1 else place


def place_named(turn: Turn, typed: str) -> str:
    """A ship's name, or a place as the crew already spells it."""
    place = names.check_length(typed)
    id = turn.understand("place", place, lambda: _ship_called(turn, place))
    if id != place and (ship := turn.party(id)):
        # A place is as public as the sheet that holds it.
        public = turn.world.label_of(id) if ship["hidden"] else ship["name"]
        if public is None:
            raise Refused("hidden_place", name=ship["name"])
        return public
    if id != place and id in turn.told_of:
        raise Refused("hidden_place", name=place)
    # A correction may have changed the label that was typed. The players know labels, though not the ships.
    for labelled, then in sorted(turn.as_typed.campaign.state.get("labels", {}).items()):
        now = turn.world.label_of(labelled) or then
        if now != then and stream_named(labelled).kind == SHIP and terms.plain(then) == terms.plain(place):
            return now
    places = [sheet["place"] for sheet in turn.world.sheets() if sheet["place"] and not sheet["hidden"]]
    return next((known for known in places if terms.plain(known) == terms.plain(place)), place)


@decides(AddCharacter)
def _add(turn: Turn, command: AddCharacter) -> None:
    if len(command.skill) > limits.ITEMS:
        raise Refused("too_many_items", name=command.name, limit=limits.ITEMS)
    class_ = None if command.class_ is None else turn.term("class", command.class_, CLASSES)
    start = min(skills.START_STRESS, turn.rules["max_stress"])
    minimum = command.min_stress
    if minimum is None:
        minimum = start if command.stress is None else max(0, min(start, command.stress))
    max_wounds = skills.max_wounds_of(class_, turn.rules["fragility"])
    sheet: Sheet = {
        **_blank(turn, command.name),
        "class": class_,
        "health": command.health,
        "max_health": command.health if command.max_health is None else command.max_health,
        "wounds": command.wounds,
        "max_wounds": max_wounds if command.max_wounds is None else command.max_wounds,
        "bleeding": command.bleeding,
        "min_stress": minimum,
        "stress": max(start, minimum) if command.stress is None else command.stress,
        "skills": dict(skill_and_tier(turn, typed) for typed in command.skill),
    }
    for field in STATS_AND_SAVES:
        sheet[field] = getattr(command, field)
    if command.high_score:
        check_number(turn, sheet, "high_score", command.high_score)
        sheet["high_score"] = command.high_score
    sheet = _join(turn, command, sheet)
    for skill in sorted(sheet["skills"]):
        if skills.lacks_prerequisite(skill, sheet["skills"]):
            turn.remind(sheet, "prerequisite", skill)
    _outfit(turn, command, sheet)


def roll_up(turn: Turn, newcomer: str, amounts: Mapping[Id, str]) -> dict[Id, DiceRolled]:
    rolls = {}
    for field, amount in amounts.items():
        if (rolled := turn.roll_amount(newcomer, amount, field, {})) is None:
            raise Refused("needs_character_dice") if len(amounts) > 1 else turn.needs_dice()
        rolls[field] = rolled
    return rolls


@decides(RollCharacter)
def _roll(turn: Turn, command: RollCharacter) -> None:
    names.check_free(turn.world, command.name)
    class_ = turn.term("class", command.class_, CLASSES)
    modifiers: Counter[str] = Counter(CLASSES[class_]["modifiers"])
    if one_stat := CLASSES[class_].get("one_stat"):
        if command.stat is None:
            raise Refused(
                "choose_stat", amount=f"{one_stat:+}", options=[Term("field", stat) for stat in STATS]
            )
        modifiers[turn.term("field", command.stat, STATS)] += one_stat
    elif command.stat is not None:
        raise Refused("no_stat_to_choose", class_=Term("class", class_))
    known = skills.starting_skills(class_, [turn.term("skill", typed, SKILLS) for typed in command.skill])
    rolls = roll_up(turn, Stream(CHARACTER, turn.number).id, skills.NEW_CHARACTER)
    sheet: Sheet = {**_blank(turn, command.name), "class": class_, "skills": known}
    for field, rolled in rolls.items():
        sheet[field] = rolled["total"] + modifiers[field]
    sheet["health"] = sheet["max_health"]
    sheet["max_wounds"] = skills.max_wounds_of(class_, turn.rules["fragility"])
    sheet["stress"] = sheet["min_stress"] = min(skills.START_STRESS, turn.rules["max_stress"])
    sheet = _join(turn, command, sheet)
    for field, rolled in rolls.items():
        if modifiers[field]:
            rolled = {**rolled, "bonus": modifiers[field]}
        turn.emit(sheet, DiceRolled, **rolled)
    _outfit(turn, command, sheet)
