"""Megadamage, a ship's Conditions, and who owes a ship's rolls."""

from __future__ import annotations

from collections.abc import Iterable

from ledger.deciding.checks import amount_of
from ledger.deciding.debts import add_debt
from ledger.deciding.effects import label_of
from ledger.deciding.remedies import roll_chance
from ledger.deciding.turn import Turn, caused, decides_for_ships, step
from ledger.domain.character import Condition, Sheet, has_condition, in_order
from ledger.domain.commands.base import Command
from ledger.domain.commands.harm import Damage
from ledger.domain.events.characters import ConditionAdded, ConditionRemoved
from ledger.domain.events.rolls import DiceRolled, Sources
from ledger.domain.events.ships import MegadamageSuffered, ShipHit
from ledger.domain.ship import ShipSheet
from ledger.domain.steps import ElapseStep, ShipAmountStep, ShipChanceStep, ShipStep
from ledger.errors import Refused
from ledger.rules.dice import parse_amount, without_megadamage_unit
from ledger.rules.effects import Effect
from ledger.rules.money import UNITS
from ledger.rules.ships import strike_hull

BLOW_OPTIONS = ("type", "anti_armor", "cover", "range", "wound_adv", "wound_dis")


def ship_named(turn: Turn, typed: str, in_play: bool = True) -> ShipSheet:
    party = turn.one_party(typed, in_play)
    if party["kind"] != "ship":
        raise Refused("not_a_ship", name=party["name"])
    return party


def ship_with(turn: Turn, id: str) -> ShipSheet | None:
    party = turn.party(id)
    return party if party and party["kind"] == "ship" else None


def only_for_characters(command: Command, *options: str) -> None:
    if given := [f"--{name.strip('_').replace('_', '-')}" for name in options if name in vars(command)]:
        raise Refused("not_for_ships", options=given)


def megadamage_of(typed: str | int) -> str:
    return amount_of(without_megadamage_unit(typed))


def leave_owed(turn: Turn, ship: ShipSheet, step: ShipStep | ElapseStep, helper: Sheet | None = None) -> None:
    """A player character owes it: the helper, or else the first aboard. No sheet may show a hidden ship's."""
    owing = helper if helper in turn.world.crew() else turn.world.stand_in(ship)
    if ship["hidden"] or owing is None:
        raise turn.needs_dice()
    turn.owe(owing, "effect", step)


def roll_for(
    turn: Turn, ship: ShipSheet, amount: str, purpose: str, sources: Sources | None = None
) -> int | None:
    if not parse_amount(amount).dice:
        return parse_amount(amount).most
    rolled = turn.roll_amount(ship["id"], amount, purpose, sources or {})
    if rolled is None:
        return None
    turn.emit(ship, DiceRolled, **rolled)
    return rolled["total"]


def roll_now(turn: Turn, ship: ShipSheet, amount: str, purpose: str) -> int:
    total = roll_for(turn, ship, amount, purpose)
    if total is None:
        raise turn.needs_dice()
    return total


def afflict(turn: Turn, ship: ShipSheet, id: str, cause: str | None, seconds: int | None = None) -> None:
    key, order = turn.stamp(ship, id)
    condition = Condition(id=id, entry=order["entry"], n=order["n"])
    if seconds is not None:
        condition.update({"unit": "seconds", "since": turn.world.clock, "until": turn.world.clock + seconds})
    turn.put(ship, ConditionAdded, key, condition, cause)


def mend(turn: Turn, ship: ShipSheet, id: str, cause: str | None) -> None:
    """End the oldest Condition of this name."""
    for key in [key for key, condition in in_order(ship["conditions"]) if condition["id"] == id][:1]:
        turn.put(ship, ConditionRemoved, key, None, cause)


@decides_for_ships(Damage)
def _damage(turn: Turn, command: Damage) -> None:
    only_for_characters(command, *BLOW_OPTIONS, "adv", "dis", "direct")
    ship = ship_named(turn, command.who)
    amount = megadamage_of(command.amount)
    take_amount(turn, ship, ShipAmountStep(do="ship_amount", ship=ship["id"], amount=amount, foe=ship["id"]))


def take_amount(turn: Turn, ship: ShipSheet, step: ShipAmountStep, helper: Sheet | None = None) -> None:
    sources = Sources(adv=["class"]) if "outclasses" in step else None
    total = roll_for(turn, ship, step["amount"], "megadamage" if "foe" in step else "debts", sources)
    if total is None:
        leave_owed(turn, ship, step, helper)
    elif "foe" not in step:
        add_debt(turn, ship, step["creditor"], total * UNITS["mcr"])
    elif (foe := ship_with(turn, step["foe"])) and foe["status"] == "active":
        hit(turn, foe, max(0, total) * step.get("times", 1), by=None if foe is ship else ship["id"])


def hit(turn: Turn, ship: ShipSheet, amount: int, cause: str | None = None, by: str | None = None) -> None:
    hull, through = strike_hull(amount, ship["hull"], turn.rules["hull"] == "worn")
    turn.emit(ship, ShipHit, amount=amount, hull=ship["hull"], through=through, **caused(cause, by))
    turn.change_field(ship, "hull", hull, "damage")
    if through:
        turn.change_field(ship, "megadamage", ship["megadamage"] + through, "damage")
        table = turn.rules["tables"]["megadamage"]
        number = min(ship["megadamage"], len(table))
        row = table[number - 1]
        turn.append(ship, MegadamageSuffered, {"row": number, **label_of(turn, row)})
        _suffer(turn, ship, row["effects"], f"megadamage:{row['id']}")
        if turn.world.crew_aboard(ship):
            turn.remind(ship, "maintenance")


def _suffer(turn: Turn, ship: ShipSheet, effects: Iterable[Effect], cause: str) -> None:
    for written in effects:
        effect = written.copy()
        effect["cause"] = cause
        if effect.pop("to", "self") != "self":
            # Those aboard a hidden ship feel it, but do not learn the row.
            effect["cause"] = "ship" if ship["hidden"] else cause
            turn.run(turn.together((sheet, effect) for sheet in turn.world.aboard(ship)))
        elif effect["do"] == "chance":
            _take_chance(turn, ship, ShipChanceStep(do="ship_chance", ship=ship["id"], chance=effect))
        elif effect["do"] == "condition" and not has_condition(ship, effect["id"]):
            afflict(turn, ship, effect["id"], cause)


def _take_chance(turn: Turn, ship: ShipSheet, step: ShipChanceStep) -> None:
    happened = roll_chance(turn, ship, step["chance"])
    if happened is None:
        leave_owed(turn, ship, step)
    elif happened:
        _suffer(turn, ship, step["chance"]["then"], step["chance"]["cause"])


@step(ShipAmountStep)
def _owed_amount(turn: Turn, sheet: Sheet, step: ShipAmountStep) -> None:
    if ship := ship_with(turn, step["ship"]):
        take_amount(turn, ship, step, sheet)


@step(ShipChanceStep)
def _owed_chance(turn: Turn, sheet: Sheet, step: ShipChanceStep) -> None:
    if ship := ship_with(turn, step["ship"]):
        _take_chance(turn, ship, step)
