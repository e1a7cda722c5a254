"""Megadamage, a ship's Conditions, and who owes a ship's rolls."""

from __future__ import annotations

from collections.abc import Iterable

from ledger.deciding.decision import Decision, caused, decides, step
from ledger.engine.command import Command
from ledger.engine.streams import SHIP
from ledger.errors import Refused
from ledger.game.core.checks import amount_of
from ledger.game.core.effects import label_of
from ledger.game.core.harm import Damage
from ledger.game.core.model.character import (
    Condition,
    ConditionAdded,
    ConditionRemoved,
    Sheet,
    has_condition,
    in_order,
)
from ledger.game.core.model.owed import ElapseStep, ShipAmountStep, ShipChanceStep, ShipStep
from ledger.game.core.model.rolls import DiceRolled, Sources
from ledger.game.core.remedies import roll_chance
from ledger.game.core.rules.dice import parse_amount, without_megadamage_unit
from ledger.game.core.rules.effects import Effect
from ledger.game.money.debts import add_debt
from ledger.game.money.rules import UNITS
from ledger.game.ships.model import MegadamageSuffered, ShipHit, ShipSheet
from ledger.game.ships.rules import strike_hull

BLOW_OPTIONS = ("type", "anti_armor", "cover", "range", "wound_adv", "wound_dis")


def ship_named(decision: Decision, typed: str, in_play: bool = True) -> ShipSheet:
    party = decision.one_party(typed, in_play)
    if party["kind"] != "ship":
        raise Refused("not_a_ship", name=party["name"])
    return party


def ship_with(decision: Decision, id: str) -> ShipSheet | None:
    party = decision.party(id)
    return party if party and party["kind"] == "ship" else None


def only_for_characters(command: Command, *options: str) -> None:
    if given := [f"--{name.strip('_').replace('_', '-')}" for name in options if name in vars(command)]:
        raise Refused("not_for_ships", options=given)


def megadamage_of(typed: str | int) -> str:
    return amount_of(without_megadamage_unit(typed))


def leave_owed(
    decision: Decision, ship: ShipSheet, step: ShipStep | ElapseStep, helper: Sheet | None = None
) -> None:
    """Make the helper, or else the first crewmate aboard, owe a ship's roll. A hidden ship's is refused."""
    owing = helper if helper in decision.world.crew() else decision.world.stand_in(ship)
    if ship["hidden"] or owing is None:
        raise decision.needs_dice()
    decision.owe(owing, "effect", step)


def roll_for(
    decision: Decision, ship: ShipSheet, amount: str, purpose: str, sources: Sources | None = None
) -> int | None:
    if not parse_amount(amount).dice:
        return parse_amount(amount).most
    rolled = decision.roll_amount(ship["id"], amount, purpose, sources or {})
    if rolled is None:
        return None
    decision.emit(ship, DiceRolled, **rolled)
    return rolled["total"]


def roll_now(decision: Decision, ship: ShipSheet, amount: str, purpose: str) -> int:
    total = roll_for(decision, ship, amount, purpose)
    if total is None:
        raise decision.needs_dice()
    return total


def afflict(
    decision: Decision, ship: ShipSheet, id: str, cause: str | None, seconds: int | None = None
) -> None:
    key, order = decision.stamp(ship, id)
    condition = Condition(id=id, entry=order["entry"], n=order["n"])
    if seconds is not None:
        condition.update(
            {"unit": "seconds", "since": decision.world.clock, "until": decision.world.clock + seconds}
        )
    decision.put(ship, ConditionAdded, key, condition, cause)


def mend(decision: Decision, ship: ShipSheet, id: str, cause: str | None) -> None:
    """End the oldest Condition of this name."""
    for key in [key for key, condition in in_order(ship["conditions"]) if condition["id"] == id][:1]:
        decision.put(ship, ConditionRemoved, key, None, cause)


@decides(Damage, SHIP)
def _damage(decision: Decision, command: Damage) -> None:
    only_for_characters(command, *BLOW_OPTIONS, "adv", "dis", "direct")
    ship = ship_named(decision, command.who)
    amount = megadamage_of(command.amount)
    take_amount(
        decision, ship, ShipAmountStep(do="ship_amount", ship=ship["id"], amount=amount, foe=ship["id"])
    )


def take_amount(
    decision: Decision, ship: ShipSheet, step: ShipAmountStep, helper: Sheet | None = None
) -> None:
    sources = Sources(adv=["class"]) if "outclasses" in step else None
    total = roll_for(decision, ship, step["amount"], "megadamage" if "foe" in step else "debts", sources)
    if total is None:
        leave_owed(decision, ship, step, helper)
    elif "foe" not in step:
        add_debt(decision, ship, step["creditor"], total * UNITS["mcr"])
    elif (foe := ship_with(decision, step["foe"])) and foe["status"] == "active":
        hit(decision, foe, max(0, total) * step.get("times", 1), by=None if foe is ship else ship["id"])


def hit(
    decision: Decision, ship: ShipSheet, amount: int, cause: str | None = None, by: str | None = None
) -> None:
    hull, through = strike_hull(amount, ship["hull"], decision.rules["hull"] == "worn")
    decision.emit(ship, ShipHit, amount=amount, hull=ship["hull"], through=through, **caused(cause, by))
    decision.change_field(ship, "hull", hull, "damage")
    if through:
        decision.change_field(ship, "megadamage", ship["megadamage"] + through, "damage")
        table = decision.rules["tables"]["megadamage"]
        number = min(ship["megadamage"], len(table))
        row = table[number - 1]
        decision.append(ship, MegadamageSuffered, {"row": number, **label_of(decision, row)})
        _suffer(decision, ship, row["effects"], f"megadamage:{row['id']}")
        if decision.world.crew_aboard(ship):
            decision.remind(ship, "maintenance")


def _suffer(decision: Decision, ship: ShipSheet, effects: Iterable[Effect], cause: str) -> None:
    for written in effects:
        effect = written.copy()
        effect["cause"] = cause
        if effect.pop("to", "self") != "self":
            # The effect reaches those aboard a hidden ship, but its cause must not name the row.
            effect["cause"] = "ship" if ship["hidden"] else cause
            present = [sheet for sheet in decision.world.aboard(ship) if "away" not in sheet]
            decision.run(decision.together((sheet, effect) for sheet in present))
        elif effect["do"] == "chance":
            _take_chance(decision, ship, ShipChanceStep(do="ship_chance", ship=ship["id"], chance=effect))
        elif effect["do"] == "condition" and not has_condition(ship, effect["id"]):
            afflict(decision, ship, effect["id"], cause)


def _take_chance(decision: Decision, ship: ShipSheet, step: ShipChanceStep) -> None:
    happened = roll_chance(decision, ship, step["chance"])
    if happened is None:
        leave_owed(decision, ship, step)
    elif happened:
        _suffer(decision, ship, step["chance"]["then"], step["chance"]["cause"])


@step(ShipAmountStep)
def _owed_amount(decision: Decision, sheet: Sheet, step: ShipAmountStep) -> None:
    if ship := ship_with(decision, step["ship"]):
        take_amount(decision, ship, step, sheet)


@step(ShipChanceStep)
def _owed_chance(decision: Decision, sheet: Sheet, step: ShipChanceStep) -> None:
    if ship := ship_with(decision, step["ship"]):
        _take_chance(decision, ship, step)
