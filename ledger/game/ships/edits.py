"""New ships, and changes that the Warden makes to them by hand."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import Annotated, get_args

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import Holds, NewName, Prose
from ledger.engine.streams import SHIP, Stream
from ledger.errors import Refused, excerpt
from ledger.game.characters.edits import Rename, Set, check_reason, set_credits, whole_number
from ledger.game.conditions.decide import AddCondition, RemoveCondition
from ledger.game.core.model.character import CharacterMoved, CharacterRenamed, SheetSet
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_duration, seconds
from ledger.game.money.debts import rename_creditor
from ledger.game.secrets.backstage import prepare_label
from ledger.game.ships.harm import afflict, megadamage_of, mend, only_for_characters, roll_now, ship_named
from ledger.game.ships.model import ShipAdded, ShipField, ShipSheet, ShipStatus
from ledger.game.ships.rules import CLASSES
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


class AddShip(Command, words="ship add", since=2):
    name: NewName
    _: KW_ONLY
    thrusters: int
    battle: int
    systems: int
    # From 0 to 5, I to V, or with its jump rating as `J1C-II`.
    class_: Annotated[str | int, Holds("word", words=("0", "I", "II", "III", "IV", "V"))] = 1
    hull: int = 0
    fuel: int = 0
    cores: int = 0
    # The dice that its attacks deal.
    megadamage: Annotated[str | int, Holds("amount", "DICE")] | None = None
    bankruptcy: int | None = None
    hidden: bool = False
    as_: Prose | None = None


@decides(AddShip)
def _add(decision: Decision, command: AddShip) -> None:
    if command.as_ is not None and not command.hidden:
        raise Refused("label_needs_hidden")
    class_, jump_rating = _class_of(command.class_)
    ship: ShipSheet = {
        "id": Stream(SHIP, decision.number).id,
        "name": names.check_free(decision.world, command.name),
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
        "since": decision.world.clock,
        "conditions": {},
    }
    if jump_rating is not None:
        ship["jump_rating"] = jump_rating
    decision.emit(ship, ShipAdded, state=ship)
    if command.as_ is not None:
        prepare_label(decision, ship, names.check_length(command.as_))


def _rename(decision: Decision, ship: ShipSheet, typed: str) -> None:
    aboard = [] if ship["hidden"] else decision.world.aboard(ship)
    decision.emit(
        ship, CharacterRenamed, before=ship["name"], after=names.check_free(decision.world, typed, ship["id"])
    )
    for sheet in aboard:
        decision.emit(sheet, CharacterMoved, before=sheet["place"], after=ship["name"], cause="renamed")
    rename_creditor(decision, ship["id"], ship["name"])


@decides(Rename, SHIP)
def _call_rename(decision: Decision, command: Rename) -> None:
    _rename(decision, ship_named(decision, command.who, in_play=False), command.name)


@decides(Set, SHIP)
def _set(decision: Decision, command: Set) -> None:
    ship, typed = ship_named(decision, command.who, in_play=False), str(command.value)
    field: ShipField = decision.term("field", command.field.rpartition(".")[2], get_args(ShipField))
    check_reason(decision, command, field)
    if field == "credits":
        set_credits(decision, ship, command)
    elif field == "name":
        _rename(decision, ship, typed)
    else:
        decision.emit(
            ship, SheetSet, field=field, before=ship.get(field), after=_value(decision, field, typed)
        )
        if field == "class" and (jump_rating := _class_of(typed)[1]) is not None:
            decision.change_field(ship, "jump_rating", jump_rating)
        if field == "max_hull":
            decision.change_field(ship, "hull", min(ship["hull"], ship["max_hull"]), "limit")
        decision.change_field(ship, "max_hull", max(ship["hull"], ship["max_hull"]), "limit")


def _value(decision: Decision, field: ShipField, typed: str) -> int | str | None:
    if field == "status":
        return decision.any_term("status", typed, get_args(ShipStatus))
    if field == "class":
        return _class_of(typed)[0]
    if field in ("damage", "bankruptcy") and comparable(typed) in names.NOBODY:
        return None
    return megadamage_of(typed) if field == "damage" else _figure(field, whole_number(typed))


@decides(AddCondition, SHIP)
def _add_condition(decision: Decision, command: AddCondition) -> None:
    only_for_characters(command, "adv", "dis", "on", "skill")
    ship, name = ship_named(decision, command.who), names.check_length(command.condition)
    length = None
    if command.for_ is not None:
        amount, unit = parse_duration(command.for_)
        length = seconds(roll_now(decision, ship, amount, "duration"), unit)
    afflict(decision, ship, name if command.custom else decision.term_or_own("condition", name), None, length)


def held_condition(decision: Decision, ship: ShipSheet, typed: str) -> str:
    held = sorted({condition["id"] for condition in ship["conditions"].values()})
    if not held:
        raise Refused("does_not_have", name=ship["name"], item=excerpt(typed))
    id = decision.understand(
        "condition", typed, lambda: terms.among_own(typed, held) or terms.pick("condition", typed, held)
    )
    if id not in held:
        raise Refused("does_not_have", name=ship["name"], item=Term("condition", id))
    return id


@decides(RemoveCondition, SHIP)
def _remove_condition(decision: Decision, command: RemoveCondition) -> None:
    ship = ship_named(decision, command.who)
    mend(decision, ship, held_condition(decision, ship, command.condition), None)
