"""New creatures, and what players call the hidden ones."""

from __future__ import annotations

from typing import cast

from ledger import limits
from ledger.deciding.characters import enter, roll_up
from ledger.deciding.turn import Turn, decides
from ledger.domain import names
from ledger.domain.character import Sheet, blank_sheet
from ledger.domain.commands.characters import AddNpc, Label
from ledger.domain.events.campaign import LabelChanged
from ledger.domain.events.characters import CharacterMoved
from ledger.domain.events.rolls import DiceRolled
from ledger.domain.streams import CHARACTER, Stream
from ledger.errors import Refused
from ledger.rules import skills
from ledger.rules.gear import CreatureFields, StatLine
from ledger.words import Cited, comparable


def _read_line(turn: Turn, typed: str) -> StatLine:
    # Both readers are imported late, because their patterns are slow to compile.
    if turn.mended("stat_lines"):
        from ledger.rules.published_line import read_stat_line

        return read_stat_line(typed, lambda: turn.mended("stat_line_labels"))
    from ledger.rules.statline import parse_stat_line

    return parse_stat_line(typed)


@decides(AddNpc)
def _add_npc(turn: Turn, command: AddNpc) -> None:
    line = turn.understand("line", "", lambda: _read_line(turn, command.line))
    count = line.get("count", 1) if command.count is None else command.count
    if not 1 <= count <= limits.ALIKE:
        raise Refused("out_of_bounds", field=Cited("--count"), value=count, low=1, high=limits.ALIKE)
    if command.as_ is not None and not command.hidden:
        raise Refused("label_needs_hidden")
    fields = cast(
        CreatureFields, {name: line.get(name) for name in CreatureFields.__annotations__ if name in line}
    )
    for ordinal, suffix in enumerate(_suffixes(turn, command.name, count, command.hidden), 1):
        id = Stream(CHARACTER, turn.number, ordinal=ordinal).id
        name = command.name.strip() + suffix if suffix else command.name
        sheet = add_creature(
            turn, {**blank_sheet(id, name), **fields, "hidden": command.hidden}, command.contractor
        )
        if line.get("assumed_wounds") and ordinal == 1:
            turn.remind(sheet, "assumed_wounds")
        if command.as_ is not None:
            label = names.check_length(command.as_) + (f" {ordinal}" if count > 1 else "")
            turn.put_campaign(LabelChanged, id, label)


def _suffixes(turn: Turn, name: str, count: int, hidden: bool) -> list[str]:
    """Reinforcements are numbered on from those of the same name who are still there."""
    if count == 1:
        return [""]
    stem = comparable(names.check_length(name))
    highest = 0
    for sheet in turn.world.sheets():
        start, _, number = comparable(sheet["name"]).rpartition(" ")
        if start != stem or not number.isdecimal():
            continue
        if sheet["hidden"] and not hidden:
            raise Refused("numbers_would_tell", name=sheet["name"])
        if sheet["hidden"]:
            turn.about.add(sheet["id"])
        highest = max(highest, int(number))
    return [f" {highest + n}" for n in range(1, count + 1)]


def add_creature(turn: Turn, sheet: Sheet, contractor: bool) -> Sheet:
    rolled = None
    if contractor and sheet["loyalty"] is None:
        rolled = roll_up(turn, sheet["id"], {"loyalty": skills.LOYALTY})["loyalty"]
        sheet["loyalty"] = rolled["total"]
    sheet["kind"] = "creature" if sheet["loyalty"] is None else "contractor"
    sheet = enter(turn, {**sheet, "max_ap": sheet["ap"]})
    if rolled:
        turn.emit(sheet, DiceRolled, **rolled)
    return sheet


@decides(Label)
def _label(turn: Turn, command: Label) -> None:
    label = None if comparable(command.text) in names.NOBODY else names.check_length(command.text)
    for party in turn.parties(command.who, in_play=False):
        if not party["hidden"]:
            raise Refused("label_is_for_hidden", name=party["name"])
        aboard = turn.world.aboard(party) if party["kind"] == "ship" else []
        if aboard and label is None:
            raise Refused("hidden_place", name=party["name"])
        turn.put_campaign(LabelChanged, party["id"], label)
        for sheet in aboard:
            turn.change(sheet, CharacterMoved, label, "renamed")
