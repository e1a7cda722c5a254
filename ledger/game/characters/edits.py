"""Changes that the Warden makes to a sheet by hand."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import Holds, NewName, Place, Prose, SkillName, Who
from ledger.engine.secret_options import Sealable
from ledger.errors import Refused, excerpt
from ledger.game.characters.creation import NUMBERS, check_number, place_named, skill_and_tier
from ledger.game.core.checks import skill_of
from ledger.game.core.effects import follow_status, keep_in_bounds, keep_undamaged
from ledger.game.core.model.character import (
    TEXTS,
    CharacterMoved,
    CharacterRenamed,
    Sheet,
    SheetField,
    SheetSet,
    SkillChanged,
)
from ledger.game.core.model.harm import HealthChanged
from ledger.game.core.overruling import need_reason
from ledger.game.core.rules import skills, terms
from ledger.game.core.rules.terms import STATS_AND_SAVES, STATUSES, one_of
from ledger.game.money.credits import move_credits, price_of
from ledger.game.money.debts import rename_creditor
from ledger.game.ships.model import Party
from ledger.words import Term, comparable

_SETTABLE: tuple[SheetField, ...] = (*NUMBERS, "status", "name", "class", "player", "place")
_SETTABLE_LATER: tuple[SheetField, ...] = (*TEXTS, "high_score", "credits")
# Changing these overrules no rule, so it needs no reason.
_ROUTINE = ("name", "player", "place", *TEXTS)


class Set(Command, words="set"):
    who: Who
    field: Annotated[str, Holds("word", words=_SETTABLE)]
    value: Annotated[str | int, Holds("figure")]
    _: KW_ONLY
    reason: Prose | None = None


@decides(Set)
def _set(decision: Decision, command: Set) -> None:
    field = decision.term("field", command.field.rpartition(".")[2], (*_SETTABLE, *_SETTABLE_LATER))
    check_reason(decision, command, field)
    for sheet in decision.group(command.who, in_play=False):
        if field == "credits":
            set_credits(decision, sheet, command)
            continue
        before, value = sheet.get(field), _value(decision, sheet, field, str(command.value))
        decision.emit(sheet, SheetSet, field=field, before=before, after=value)
        if (stat := one_of(STATS_AND_SAVES, field)) and isinstance(before, int):
            keep_undamaged(decision, sheet, stat, sheet.get("undamaged", {}).get(stat, before))
        if field == "name":
            rename_creditor(decision, sheet["id"], sheet["name"])
        if field == "ap":
            decision.change_field(sheet, "max_ap", max(sheet["ap"], sheet["max_ap"]))
        if field == "max_health" and sheet["health"] is None:
            decision.change(sheet, HealthChanged, sheet["max_health"])
        if field == "max_wounds":
            decision.change_field(sheet, "invulnerable", None)
        if field == "status":
            follow_status(decision, sheet)
        keep_in_bounds(decision, sheet)


def check_reason(decision: Decision, command: Set, field: str) -> None:
    if command.reason is not None:
        need_reason(command.reason)
    elif field not in _ROUTINE or not decision.applies("routine_changes"):
        raise Refused("set_needs_reason", field=Term("field", field))


def set_credits(decision: Decision, party: Party, command: Set) -> None:
    """Set a balance by moving the difference, so that the accounts still explain it."""
    more = price_of(decision, command.value) - party.get("credits", 0)
    move_credits(decision, party if more < 0 else None, None if more < 0 else party, abs(more), "set")


def whole_number(typed: str) -> int:
    digits = typed.strip().removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9):
        raise Refused("not_a_number", text=excerpt(typed))
    return int(typed)


def _value(decision: Decision, sheet: Sheet, field: SheetField, typed: str) -> int | str | None:
    lacking = ("instinct", "loyalty") if sheet["kind"] == "player" else ("stress", "min_stress", "class")
    if field in lacking or (field == "health" and sheet["max_health"] is None):
        raise Refused("lacks_field", name=sheet["name"], field=Term("field", field))
    if field in NUMBERS or field == "high_score":
        check_number(decision, sheet, field, whole_number(typed))
        return int(typed)
    if field == "status":
        return decision.term("status", typed, STATUSES)
    if field == "name":
        return names.check_free(decision.world, typed, sheet["id"])
    if comparable(typed) in names.NOBODY:
        return None
    if field in TEXTS:
        return typed.strip() or None
    if field == "class":
        return decision.term("class", typed, decision.rules["classes"])
    return place_named(decision, typed) if field == "place" else names.check_length(typed)


class Rename(Command, words="rename", since=2):
    who: Who
    name: NewName


@decides(Rename)
def _rename(decision: Decision, command: Rename) -> None:
    sheet = decision.one_party(command.who, in_play=False)
    name = names.check_free(decision.world, command.name, sheet["id"])
    decision.emit(sheet, CharacterRenamed, before=sheet["name"], after=name)
    rename_creditor(decision, sheet["id"], name)


class Move(Sealable, words="move"):
    who: Who
    place: Place


@decides(Move)
def _move(decision: Decision, command: Move) -> None:
    place = None if comparable(command.place) in names.NOBODY else place_named(decision, command.place)
    # Moving to a crewmate's name means moving to their place, because the crew's first place has no name.
    for mate in decision.as_typed.crew():
        if comparable(mate["name"]) == comparable(command.place):
            place = (decision.world.find(mate["id"]) or mate)["place"]
    for sheet in decision.group(command.who):
        decision.emit(sheet, CharacterMoved, before=sheet["place"], after=place)


class AddSkill(Command, words="skill add"):
    who: Who
    skill: SkillName


@decides(AddSkill)
def _add_skill(decision: Decision, command: AddSkill) -> None:
    skill, tier = skill_and_tier(decision, command.skill)
    for sheet in decision.group(command.who):
        held = next((id for id in sheet["skills"] if terms.plain(id) == terms.plain(skill)), skill)
        decision.put(sheet, SkillChanged, held, tier)
        if skills.lacks_prerequisite(skill, sheet["skills"]):
            decision.remind(sheet, "prerequisite", skill)


class RemoveSkill(Command, words="skill remove"):
    who: Who
    skill: Annotated[str, Holds("term", held="skill")]


@decides(RemoveSkill)
def _remove_skill(decision: Decision, command: RemoveSkill) -> None:
    sheets = decision.group(command.who)
    skill = skill_of(decision, command.skill, sheets)
    for sheet in sheets:
        if skill not in sheet["skills"]:
            raise Refused("does_not_have", name=sheet["name"], item=Term("skill", skill))
        decision.put(sheet, SkillChanged, skill, None)
