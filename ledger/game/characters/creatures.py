"""New creatures and people."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import ClassVar, cast

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Rolling
from ledger.engine.fields import NewName, Prose
from ledger.engine.streams import CHARACTER, Stream
from ledger.errors import Refused
from ledger.game.characters.creation import NUMBERS, check_number, enter, roll_up
from ledger.game.core.model.character import Sheet, StatLineGiven, WeaponChanged, blank_sheet
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.core.rules import skills
from ledger.game.gear.rules.armory import CreatureFields, StatLine
from ledger.game.secrets.backstage import prepare_label
from ledger.words import Cited, comparable


def _read_line(decision: Decision, typed: str) -> StatLine:
    # Import the readers only when needed, because their patterns are slow to compile.
    if decision.applies("stat_lines"):
        from ledger.game.characters.rules.stat_line import read_stat_line

        return read_stat_line(typed, lambda: decision.applies("stat_line_labels"))
    from ledger.errata.first_stat_line import parse_stat_line

    return parse_stat_line(typed)


class AddNpc(Rolling, words="npc add"):
    options_since: ClassVar = {"count": 2, "as_": 2, "bio": 3}
    name: NewName
    # Without a stat line, the command adds a person.
    line: str | None = None
    _: KW_ONLY
    bio: Prose | None = None
    hidden: bool = False
    contractor: bool = False
    # How many identical creatures to add, numbered from 1. By default the stat line may give a count.
    count: int | None = None
    # A hidden creature's label.
    as_: Prose | None = None

    def schema(self) -> int:
        return max(super().schema(), 3 if self.line is None else 1)


@decides(AddNpc)
def _add_npc(decision: Decision, command: AddNpc) -> None:
    line = _line_of(decision, command)
    count = line.get("count", 1) if command.count is None else command.count
    if not 1 <= count <= limits.ALIKE:
        raise Refused("out_of_bounds", field=Cited("--count"), value=count, low=1, high=limits.ALIKE)
    if command.as_ is not None and not command.hidden:
        raise Refused("label_needs_hidden")
    fields = cast(
        CreatureFields, {name: line.get(name) for name in CreatureFields.__annotations__ if name in line}
    )
    bio = (command.bio or "").strip()
    if command.line is not None and count == 1 and (person := _person_called(decision, command)):
        _give_stat_line(decision, person, fields, command.contractor)
        decision.change_field(person, "bio", bio or person.get("bio"))
        if command.as_ is not None:
            prepare_label(decision, person, names.check_length(command.as_))
        return
    for ordinal, suffix in enumerate(_suffixes(decision, command.name, count, command.hidden), 1):
        id = Stream(CHARACTER, decision.number, ordinal=ordinal).id
        name = command.name.strip() + suffix if suffix else command.name
        sheet: Sheet = {**blank_sheet(id, name), **fields, "hidden": command.hidden}
        if command.line is None:
            sheet["person"] = True
        if bio:
            sheet["bio"] = bio
        sheet = add_creature(decision, sheet, command.contractor)
        if line.get("assumed_wounds") and ordinal == 1:
            decision.remind(sheet, "assumed_wounds")
        if command.as_ is not None:
            label = names.check_length(command.as_) + (f" {ordinal}" if count > 1 else "")
            prepare_label(decision, sheet, label)


def _line_of(decision: Decision, command: AddNpc) -> StatLine:
    if (typed := command.line) is not None:
        return decision.understand("line", "", lambda: _read_line(decision, typed))
    if re.search(r"\w ?: ?[0-9]", command.name):
        raise Refused("npc_needs_name")
    if command.contractor:
        raise Refused("contractor_needs_line")
    # A person has one Wound, like a creature whose stat line gives none.
    return {"max_wounds": 1}


def _person_called(decision: Decision, command: AddNpc) -> Sheet | None:
    """The existing person of this name, if any.

    With `--hidden`, a public person does not match, because their new figures would be public.
    """
    for sheet in decision.world.sheets():
        if "person" in sheet and comparable(sheet["name"]) == comparable(command.name):
            return sheet if sheet["hidden"] or not command.hidden else None
    return None


def _give_stat_line(decision: Decision, sheet: Sheet, fields: CreatureFields, contractor: bool) -> None:
    if contractor and fields.get("loyalty") is None:
        rolled = roll_up(decision, sheet["id"], {"loyalty": skills.LOYALTY})["loyalty"]
        decision.emit(sheet, DiceRolled, **rolled)
        fields = {**fields, "loyalty": rolled["total"]}
    statted: Sheet = {**sheet, **fields}
    statted["kind"] = "creature" if statted["loyalty"] is None else "contractor"
    statted["max_ap"] = statted["ap"]
    if not statted["ap"]:
        # They keep any armor that they were given as a person.
        statted["ap"], statted["max_ap"] = sheet["ap"], sheet["max_ap"]
        statted["dr"] = statted["dr"] or sheet["dr"]
    for number in NUMBERS:
        if (value := statted[number]) is not None:
            check_number(decision, statted, number, value)
    decision.emit(sheet, StatLineGiven, field="person", before=True, after=None)
    for field in sorted(statted.keys() - {"person", "weapons"}):
        if statted.get(field) != sheet.get(field):
            decision.emit(
                sheet, StatLineGiven, field=field, before=sheet.get(field), after=statted.get(field)
            )
    for id, weapon in sorted(fields.get("weapons", {}).items()):
        decision.put(sheet, WeaponChanged, id, weapon)


def _suffixes(decision: Decision, name: str, count: int, hidden: bool) -> list[str]:
    """The numbers to put after the name. They continue from any namesakes that are still in play."""
    if count == 1:
        return [""]
    stem = comparable(names.check_length(name))
    highest = 0
    for sheet in decision.world.sheets():
        start, _, number = comparable(sheet["name"]).rpartition(" ")
        if start != stem or not number.isdecimal():
            continue
        if sheet["hidden"] and not hidden:
            raise Refused("numbers_would_tell", name=sheet["name"])
        if sheet["hidden"]:
            decision.about.add(sheet["id"])
        highest = max(highest, int(number))
    return [f" {highest + n}" for n in range(1, count + 1)]


def add_creature(decision: Decision, sheet: Sheet, contractor: bool) -> Sheet:
    rolled = None
    if contractor and sheet["loyalty"] is None:
        rolled = roll_up(decision, sheet["id"], {"loyalty": skills.LOYALTY})["loyalty"]
        sheet["loyalty"] = rolled["total"]
    sheet["kind"] = "creature" if sheet["loyalty"] is None else "contractor"
    sheet = enter(decision, {**sheet, "max_ap": sheet["ap"]})
    if rolled:
        decision.emit(sheet, DiceRolled, **rolled)
    return sheet
