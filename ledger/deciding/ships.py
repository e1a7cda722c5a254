"""New ships, and changes that the Warden makes to them by hand."""

from __future__ import annotations

import re
from typing import get_args

from ledger import limits
from ledger.deciding.debts import rename_creditor
from ledger.deciding.edits import set_credits, whole_number
from ledger.deciding.overruling import need_reason
from ledger.deciding.ship_harm import afflict, megadamage_of, mend, only_for_characters, roll_now, ship_named
from ledger.deciding.turn import Turn, decides, decides_for_ships
from ledger.domain import names
from ledger.domain.commands.characters import AddCondition, RemoveCondition, Rename, Set
from ledger.domain.commands.ships import AddShip
from ledger.domain.events.campaign import LabelChanged
from ledger.domain.events.characters import CharacterMoved, CharacterRenamed, SheetSet
from ledger.domain.events.ships import ShipAdded
from ledger.domain.ship import ShipField, ShipSheet, ShipStatus
from ledger.domain.streams import SHIP, Stream
from ledger.errors import Refused, excerpt
from ledger.rules import terms
from ledger.rules.dice import parse_duration, seconds
from ledger.rules.ships import CLASSES
from ledger.words import Term, comparable


def _class_of(typed: str | int) -> tuple[int, int | None]:
    """The class, and the jump rating if it is written as in `J1C-II`."""
    found = re.fullmatch(
        r"(?:J\W?([0-9])(?![0-9])\W*)?(?:C(?:LAS[SE])?\W*)?(\w+)", str(typed).strip().upper()
    )
    for number, numeral in enumerate(CLASSES):
        if found and found[2] in (numeral, str(number)):
            return number, int(found[1]) if found[1] else None
    raise Refused("bad_ship_class", text=excerpt(typed))


def _figure(field: str, value: int) -> int:
    if not 0 <= value <= limits.AMOUNT:
        raise Refused("out_of_bounds", field=Term("field", field), value=value, low=0, high=limits.AMOUNT)
    return value


@decides(AddShip)
def _add(turn: Turn, command: AddShip) -> None:
    if command.as_ is not None and not command.hidden:
        raise Refused("label_needs_hidden")
    class_, jump_rating = _class_of(command.class_)
    ship: ShipSheet = {
        "id": Stream(SHIP, turn.number).id,
        "name": names.check_free(turn.world, command.name),
        "kind": "ship",
        "hidden": command.hidden,
        "void": False,
        "status": "active",
        "class": class_,
        "thrusters": _figure("thrusters", command.thrusters),
        "battle": _figure("battle", command.battle),
        "systems": _figure("systems", command.systems),
        "bankruptcy": None if command.bankruptcy is None else _figure("bankruptcy", command.bankruptcy),
        "hull": _figure("hull", command.hull),
        "max_hull": command.hull,
        "megadamage": 0,
        "damage": None if command.megadamage is None else megadamage_of(command.megadamage),
        "fuel": _figure("fuel", command.fuel),
        "cores": _figure("cores", command.cores),
        "since": turn.world.clock,
        "conditions": {},
    }
    if jump_rating is not None:
        ship["jump_rating"] = jump_rating
    turn.emit(ship, ShipAdded, state=ship)
    if command.as_ is not None:
        turn.put_campaign(LabelChanged, ship["id"], names.check_length(command.as_))


def _rename(turn: Turn, ship: ShipSheet, typed: str) -> None:
    aboard = [] if ship["hidden"] else turn.world.aboard(ship)
    turn.emit(
        ship, CharacterRenamed, before=ship["name"], after=names.check_free(turn.world, typed, ship["id"])
    )
    for sheet in aboard:
        turn.emit(sheet, CharacterMoved, before=sheet["place"], after=ship["name"], cause="renamed")
    rename_creditor(turn, ship["id"], ship["name"])


@decides_for_ships(Rename)
def _call_rename(turn: Turn, command: Rename) -> None:
    _rename(turn, ship_named(turn, command.who, in_play=False), command.name)


@decides_for_ships(Set)
def _set(turn: Turn, command: Set) -> None:
    need_reason(command.reason)
    ship, typed = ship_named(turn, command.who, in_play=False), str(command.value)
    field: ShipField = turn.term("field", command.field.rpartition(".")[2], get_args(ShipField))
    if field == "credits":
        set_credits(turn, ship, command)
    elif field == "name":
        _rename(turn, ship, typed)
    else:
        turn.emit(ship, SheetSet, field=field, before=ship.get(field), after=_value(turn, field, typed))
        if field == "class" and (jump_rating := _class_of(typed)[1]) is not None:
            turn.change_field(ship, "jump_rating", jump_rating)
        if field == "max_hull":
            turn.change_field(ship, "hull", min(ship["hull"], ship["max_hull"]), "limit")
        turn.change_field(ship, "max_hull", max(ship["hull"], ship["max_hull"]), "limit")


def _value(turn: Turn, field: ShipField, typed: str) -> int | str | None:
    if field == "status":
        return turn.any_term("status", typed, get_args(ShipStatus))
    if field == "class":
        return _class_of(typed)[0]
    if field in ("damage", "bankruptcy") and comparable(typed) in names.NOBODY:
        return None
    return megadamage_of(typed) if field == "damage" else _figure(field, whole_number(typed))


@decides_for_ships(AddCondition)
def _add_condition(turn: Turn, command: AddCondition) -> None:
    only_for_characters(command, "adv", "dis", "on", "skill")
    ship, name = ship_named(turn, command.who), names.check_length(command.condition)
    length = None
    if command.for_ is not None:
        amount, unit = parse_duration(command.for_)
        length = seconds(roll_now(turn, ship, amount, "duration"), unit)
    afflict(turn, ship, name if command.custom else turn.term_or_own("condition", name), None, length)


def held_condition(turn: Turn, ship: ShipSheet, typed: str) -> str:
    held = sorted({condition["id"] for condition in ship["conditions"].values()})
    if not held:
        raise Refused("does_not_have", name=ship["name"], item=excerpt(typed))
    id = turn.understand(
        "condition", typed, lambda: terms.among_own(typed, held) or terms.pick("condition", typed, held)
    )
    if id not in held:
        raise Refused("does_not_have", name=ship["name"], item=Term("condition", id))
    return id


@decides_for_ships(RemoveCondition)
def _remove_condition(turn: Turn, command: RemoveCondition) -> None:
    ship = ship_named(turn, command.who)
    mend(turn, ship, held_condition(turn, ship, command.condition), None)
