"""Fuel, travel, repairs, and the rewards for a successful Bankruptcy Save."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar, get_args

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine.command import Command, Rolling
from ledger.engine.fields import Credits, Duration, Holds, Place, Prose, RewardName, ShipName, Who
from ledger.errors import Refused, excerpt
from ledger.game.characters.creation import place_named
from ledger.game.core.model.character import has_condition, in_order
from ledger.game.core.model.owed import ElapseStep, Reward, Spending
from ledger.game.core.overruling import overrule
from ledger.game.core.rules.dice import DAY, MONTH, parse_wait
from ledger.game.core.rules.effects import Row
from ledger.game.downtime.calendar import pass_time
from ledger.game.downtime.rules import salary_for
from ledger.game.gear.trade import hand_over
from ledger.game.money.credits import move_credits, price_of
from ledger.game.money.rules import UNITS
from ledger.game.ships.edits import held_condition
from ledger.game.ships.harm import leave_owed, mend, roll_for, roll_now, ship_named
from ledger.game.ships.model import FuelChanged, ShipMoved, ShipRewarded, ShipSheet
from ledger.game.ships.rules import AFTER_BANKRUPTCY, REWARDS
from ledger.words import Cited


def _check_count(field: str, count: int, lowest: int, highest: int) -> None:
    if not lowest <= count <= highest:
        raise Refused("out_of_bounds", field=field, value=count, low=lowest, high=highest)


def _burn(decision: Decision, ship: ShipSheet, count: int, cause: str, reason: str | None) -> None:
    leaked = has_condition(ship, "fuel_leak")
    if count + leaked > ship["fuel"]:
        short = Refused("short_of_fuel", name=ship["name"], has=ship["fuel"], needs=count + leaked)
        overrule(decision, ship, "fuel", reason, short)
    burnt = FuelChanged(before=ship["fuel"], after=max(0, ship["fuel"] - count - leaked), cause=cause)
    decision.append(ship, FuelChanged, {**burnt, "leaked": True} if leaked else burnt)


class BurnFuel(Command, words="ship burn", since=2):
    who: ShipName
    count: int = 1
    _: KW_ONLY
    reason: Prose | None = None


@decides(BurnFuel)
def _call_burn(decision: Decision, command: BurnFuel) -> None:
    _check_count("COUNT", command.count, 1, limits.AMOUNT)
    _burn(decision, ship_named(decision, command.who), command.count, "burn", command.reason)


class Travel(Rolling, words="ship travel", since=2):
    """Burns the Fuel, and passes the time."""

    options_since: ClassVar = {"to": 3}
    who: ShipName
    duration: Duration
    _: KW_ONLY
    to: Place | None = None
    reason: Prose | None = None


@decides(Travel)
def _travel(decision: Decision, command: Travel) -> None:
    ship, length = ship_named(decision, command.who), parse_wait(command.duration)
    if not length and decision.applies("wasted_spending"):
        raise Refused("no_journey", text=excerpt(command.duration))
    _burn(decision, ship, max(1, -(-length // MONTH)), "travel", command.reason)
    # The clock is public, and would give a hidden ship's journey away.
    if not ship["hidden"]:
        pass_time(decision, length)
    _arrive(decision, ship, command.to)


def _arrive(decision: Decision, ship: ShipSheet, typed: str | None) -> None:
    decision.change(ship, ShipMoved, None if typed is None else place_named(decision, typed))


class Jump(Rolling, words="ship jump", since=2):
    options_since: ClassVar = {"to": 3}
    who: ShipName
    _: KW_ONLY
    to: Place | None = None
    reason: Prose | None = None


@decides(Jump)
def _jump(decision: Decision, command: Jump) -> None:
    ship = ship_named(decision, command.who)
    if not ship["cores"]:
        overrule(decision, ship, "cores", command.reason, Refused("no_cores", name=ship["name"]))
    decision.change_field(ship, "cores", max(0, ship["cores"] - 1), "jump")
    days = roll_for(decision, ship, decision.rules["upkeep"]["jump"], "days")
    if days is None:
        leave_owed(
            decision,
            ship,
            ElapseStep(do="elapse", amount=decision.rules["upkeep"]["jump"], passed=0, cause="jump"),
        )
    elif not ship["hidden"]:
        pass_time(decision, days * DAY)
    _arrive(decision, ship, command.to)


def _price_class(ship: ShipSheet) -> int:
    """Class 0 has no prices of its own, and pays as class I does."""
    return max(1, ship["class"])


def _pay(decision: Decision, command: Servicing, ship: ShipSheet, amount: int, purpose: Spending) -> None:
    payer = ship if command.from_ is None else decision.one_party(command.from_, in_play=False)
    if not command.free:
        move_credits(decision, payer, None, amount, purpose, None, command.reason)


class Servicing(Command):
    """A command with a cost, which the ship pays unless `from_` or `free` is given."""

    _: KW_ONLY
    # The price of one unit, in place of the book's.
    price: Credits | None = None
    from_: Who | None = None
    free: bool = False
    reason: Prose | None = None


class Refuel(Servicing, words="ship refuel", since=2):
    who: ShipName
    count: int
    _: KW_ONLY
    # Warp cores in place of Fuel.
    cores: bool = False


@decides(Refuel)
def _refuel(decision: Decision, command: Refuel) -> None:
    ship, count = ship_named(decision, command.who), command.count
    _check_count("COUNT", count, 1, limits.AMOUNT - ship["cores" if command.cores else "fuel"])
    upkeep = decision.rules["upkeep"]
    listed = upkeep["core"] if command.cores else upkeep["fuel"][_price_class(ship) - 1]
    price = listed if command.price is None else price_of(decision, command.price)
    _pay(decision, command, ship, count * price, "cores" if command.cores else "fuel")
    if command.cores:
        decision.change_field(ship, "cores", ship["cores"] + count, "refuel")
    else:
        decision.emit(ship, FuelChanged, before=ship["fuel"], after=ship["fuel"] + count, cause="refuel")


class RepairShip(Servicing, Rolling, words="ship repair", since=2):
    """Without `megadamage`, `hull` or `fault`, it repairs all Megadamage and Hull."""

    who: ShipName
    _: KW_ONLY
    megadamage: int = 0
    hull: int = 0
    # A Condition to remove. It is free unless `price` is given.
    fault: Annotated[str, Holds("term", "TEXT", held="condition")] | None = None


@decides(RepairShip)
def _repair(decision: Decision, command: RepairShip) -> None:
    ship = ship_named(decision, command.who)
    megadamage, hull = ship["megadamage"], ship["max_hull"] - ship["hull"]
    if command.megadamage or command.hull or command.fault is not None:
        if not decision.replay:
            _check_count(Cited("--megadamage"), command.megadamage, 0, megadamage)
            _check_count(Cited("--hull"), command.hull, 0, hull)
        megadamage, hull = min(megadamage, command.megadamage), min(hull, command.hull)
    elif not megadamage + hull:
        raise Refused("nothing_to_repair", name=ship["name"])
    fault = None if command.fault is None else held_condition(decision, ship, command.fault)
    points, cost = megadamage + hull, 0
    if command.price is not None:
        cost = price_of(decision, command.price) * (points + bool(fault))
    elif points and not command.free:
        count, _, sides = decision.rules["upkeep"]["repair"].partition("d")
        if decision.replay:
            # On a replay, repair only the damage that now exists, up to the number of dice that were rolled.
            points = decision.replay.cut_down("repair", int(count) * points) // int(count)
            megadamage, hull = min(megadamage, points), max(0, points - megadamage)
        rolled = roll_now(decision, ship, f"{int(count) * points}d{sides}", "repair")
        cost = rolled * _price_class(ship) * UNITS["mcr"]
    _pay(decision, command, ship, cost, "repair")
    _restore(decision, ship, megadamage, hull)
    if fault:
        mend(decision, ship, fault, "repaired")


def _conditions_of(rows: list[Row]) -> list[str]:
    return [e["id"] for row in rows for e in row["effects"] if e["do"] == "condition" and "to" not in e]


def _restore(decision: Decision, ship: ShipSheet, megadamage: int, hull: int) -> None:
    decision.change_field(ship, "hull", ship["hull"] + hull, "repaired")
    decision.change_field(ship, "megadamage", ship["megadamage"] - megadamage, "repaired")
    table, total = decision.rules["tables"]["megadamage"], ship["megadamage"]
    for id in _conditions_of(table[total:]) if megadamage else ():
        # One row of a rules file may span several totals.
        if id not in _conditions_of(table[:total]):
            mend(decision, ship, id, "repaired")


class RewardShip(Rolling, words="ship reward", since=2):
    who: ShipName
    choice: RewardName


@decides(RewardShip)
def _reward(decision: Decision, command: RewardShip) -> None:
    ship = ship_named(decision, command.who)
    choice = decision.term("reward", command.choice, get_args(Reward))
    earned = [id for id in REWARDS if has_condition(ship, id)]
    if not earned:
        raise Refused("no_reward", name=ship["name"])
    mend(decision, ship, earned[0], "used")
    take_reward(decision, ship, choice, critical=earned[0] == "great_windfall")


def take_reward(decision: Decision, ship: ShipSheet, choice: Reward, critical: bool) -> None:
    decision.emit(ship, ShipRewarded, choice=choice, critical=critical)
    if choice == "upgrade":
        hand_over(decision, None, ship, "major_upgrade" if critical else "minor_upgrade", 1, "give")
    elif choice == "save":
        rise = roll_now(decision, ship, "1d10" if critical else "1d5", "bankruptcy")
        decision.change_field(ship, "bankruptcy", (ship["bankruptcy"] or 0) + rise, "bankruptcy")
    elif choice == "pay":
        total = roll_now(decision, ship, "1d5" if critical else "2d10", "windfall" if critical else "months")
        for sheet in decision.world.crew():
            share = (
                100 * UNITS["kcr"]
                if critical
                else salary_for(sheet["skills"].values(), decision.rules["courses"])
            )
            move_credits(decision, None, sheet, total * share, "windfall")
    elif critical:
        repairs = roll_now(decision, ship, "1d5", "repairs")
        megadamage = min(repairs, ship["megadamage"])
        _restore(decision, ship, megadamage, min(repairs - megadamage, ship["max_hull"] - ship["hull"]))
    else:
        major = {*_conditions_of(decision.rules["tables"]["megadamage"]), *AFTER_BANKRUPTCY.values()}
        for id in [c["id"] for _, c in in_order(ship["conditions"]) if c["id"] not in major][:1]:
            mend(decision, ship, id, "repaired")
