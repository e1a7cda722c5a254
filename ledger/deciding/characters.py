"""New characters and creatures."""

from __future__ import annotations

from collections import Counter

from ledger import limits
from ledger.deciding.checks import remind_of
from ledger.deciding.combat import armor_fields
from ledger.deciding.turn import Turn, decides, given
from ledger.domain import names
from ledger.domain.aggregates import BLANK_SHEET, Sheet, stream_of
from ledger.domain.commands import AddCharacter, AddNpc, NewCharacter, RollCharacter
from ledger.domain.events import Data
from ledger.errors import Refused
from ledger.rules import skills, terms
from ledger.rules.gear import WEAPONS
from ledger.rules.skills import CLASSES, SKILLS, TIERS
from ledger.rules.terms import SAVES, STATS
from ledger.words import Term

# A limit comes before the figure that it bounds.
GAUGES = ("max_health", "health", "max_wounds", "wounds", "min_stress", "stress", "bleeding")
NUMBERS = (*STATS, *SAVES, "instinct", "loyalty", *GAUGES, "ap", "max_ap", "dr")


def check_number(turn: Turn, sheet: Sheet, field: str, value: int) -> None:
    low, high = {
        "max_health": (1, limits.AMOUNT),
        "health": (0, sheet["max_health"]),
        "max_wounds": (1, limits.WOUNDS),
        "wounds": (0, sheet["max_wounds"]),
        "min_stress": (0, turn.rules["max_stress"]),
        "stress": (sheet["min_stress"], turn.rules["max_stress"]),
    }.get(field, (0, limits.AMOUNT))
    if not low <= value <= high:
        raise Refused("out_of_bounds", field=Term("field", field), value=value, low=low, high=high)


def skill_and_tier(turn: Turn, typed: str) -> tuple[str, str]:
    """`firearms`, or with a tier, which a skill of the table's own needs: `Cooking:trained`."""
    name, colon, tier = typed.rpartition(":")
    if not colon:
        skill = turn.term("skill", typed, tuple(SKILLS))
        return skill, SKILLS[skill]
    name = names.check_length(name)
    return turn.understand("skill", name, lambda: terms.known("skill", name) or name), turn.term(
        "tier", tier.strip(), TIERS
    )


def _enter(turn: Turn, name: str, fields: Data) -> Sheet:
    sheet = {**BLANK_SHEET, "id": f"c{turn.number}", "name": names.check_free(turn.world, name), **fields}
    for field in NUMBERS:
        if sheet[field] is not None:
            check_number(turn, sheet, field, sheet[field])
    turn.emit(stream_of(sheet), "character.added", {"state": sheet})
    return turn.world.characters[stream_of(sheet)].state


def _join(turn: Turn, command: NewCharacter, fields: Data) -> Sheet:
    crew = turn.world.crew()
    # A newcomer appears where most of the crew is.
    place = Counter(sheet["place"] for sheet in crew).most_common(1)[0][0] if crew else None
    weapons = [turn.term("weapon", typed, tuple(WEAPONS)) for typed in command.weapon]
    sheet = _enter(
        turn,
        command.name,
        {
            "player": None if command.player is None else names.check_length(command.player),
            "place": place if command.place is None else place_named(turn, command.place),
            "weapons": {id: WEAPONS[id] for id in weapons},
            **armor_fields(turn, command.armor, command.ap, command.dr),
            **fields,
        },
    )
    for other in crew:
        remind_of(turn, other, "arrival")
    return sheet


def place_named(turn: Turn, typed: str) -> str:
    """A place as the crew already spells it."""
    place = names.check_length(typed)
    places = [sheet["place"] for sheet in turn.world.sheets() if sheet["place"] and not sheet["hidden"]]
    return next((known for known in places if terms.plain(known) == terms.plain(place)), place)


@decides(AddCharacter)
def _add(turn: Turn, command: AddCharacter) -> None:
    if len(command.skill) > limits.ITEMS:
        raise Refused("too_many_items", name=command.name, limit=limits.ITEMS)
    class_ = None if command.class_ is None else turn.term("class", command.class_, tuple(CLASSES))
    start = min(skills.START_STRESS, turn.rules["max_stress"])
    minimum = command.min_stress
    if minimum is None:
        minimum = start if command.stress is None else max(0, min(start, command.stress))
    max_wounds = CLASSES[class_]["max_wounds"] if class_ else skills.MAX_WOUNDS
    fields = {
        **{field: getattr(command, field) for field in (*STATS, *SAVES, "health", "wounds", "bleeding")},
        "class": class_,
        "max_health": command.health if command.max_health is None else command.max_health,
        "max_wounds": max_wounds if command.max_wounds is None else command.max_wounds,
        "min_stress": minimum,
        "stress": max(start, minimum) if command.stress is None else command.stress,
        "skills": dict(skill_and_tier(turn, typed) for typed in command.skill),
    }
    sheet = _join(turn, command, fields)
    for skill in sorted(sheet["skills"]):
        if skills.lacks_prerequisite(skill, sheet["skills"]):
            turn.remind(sheet, "prerequisite", skill)


def _roll_up(turn: Turn, amounts: dict[str, str]) -> dict[str, Data]:
    newcomer = {"id": f"c{turn.number}"}
    rolls = {}
    for field, amount in amounts.items():
        if (rolled := turn.roll_amount(newcomer, amount, field)) is None:
            raise Refused("needs_character_dice" if len(amounts) > 1 else "needs_dice")
        rolls[field] = rolled
    return rolls


@decides(RollCharacter)
def _roll(turn: Turn, command: RollCharacter) -> None:
    names.check_free(turn.world, command.name)
    class_ = turn.term("class", command.class_, tuple(CLASSES))
    modifiers = Counter(CLASSES[class_]["modifiers"])
    if one_stat := CLASSES[class_].get("one_stat"):
        if command.stat is None:
            raise Refused(
                "choose_stat", amount=f"{one_stat:+}", options=[Term("field", stat) for stat in STATS]
            )
        modifiers[turn.term("field", command.stat, STATS)] += one_stat
    elif command.stat is not None:
        raise Refused("no_stat_to_choose", class_=Term("class", class_))
    known = skills.starting_skills(
        class_, [turn.term("skill", typed, tuple(SKILLS)) for typed in command.skill]
    )
    rolls = _roll_up(turn, skills.NEW_CHARACTER)
    fields: Data = {field: rolled["total"] + modifiers[field] for field, rolled in rolls.items()}
    stress = min(skills.START_STRESS, turn.rules["max_stress"])
    fields.update(health=fields["max_health"], max_wounds=CLASSES[class_]["max_wounds"], skills=known)
    sheet = _join(turn, command, {**fields, "class": class_, "stress": stress, "min_stress": stress})
    for field, rolled in rolls.items():
        turn.emit(sheet, "dice.rolled", {**rolled, **given(bonus=modifiers[field])})


@decides(AddNpc)
def _add_npc(turn: Turn, command: AddNpc) -> None:
    from ledger.rules.statline import parse_stat_line  # Its patterns are slow to compile.

    fields = turn.understand("line", "", lambda: parse_stat_line(command.line))
    rolls = _roll_up(
        turn, {"loyalty": skills.LOYALTY} if command.contractor and "loyalty" not in fields else {}
    )
    fields = {**fields, **{field: rolled["total"] for field, rolled in rolls.items()}}
    kind = "contractor" if "loyalty" in fields else "creature"
    sheet = _enter(
        turn, command.name, {**fields, "kind": kind, "hidden": command.hidden, "max_ap": fields.get("ap", 0)}
    )
    for rolled in rolls.values():
        turn.emit(sheet, "dice.rolled", rolled)
