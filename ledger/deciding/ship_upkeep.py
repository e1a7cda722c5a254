"""Fuel, travel, repairs, and the rewards of a good year."""

from __future__ import annotations

from typing import get_args

from ledger import limits
from ledger.deciding.calendar import pass_time
from ledger.deciding.money import move_credits, price_of
from ledger.deciding.overruling import overrule
from ledger.deciding.ship_harm import leave_owed, mend, roll_for, roll_now, ship_named
from ledger.deciding.ships import held_condition
from ledger.deciding.trade import hand_over
from ledger.deciding.turn import Turn, decides
from ledger.domain.character import has_condition, in_order
from ledger.domain.commands.ships import BurnFuel, Jump, Refuel, RepairShip, RewardShip, Servicing, Travel
from ledger.domain.events.ships import FuelChanged, ShipRewarded
from ledger.domain.ship import ShipSheet
from ledger.domain.steps import ElapseStep, Reward, Spending
from ledger.errors import Refused, excerpt
from ledger.rules import ships
from ledger.rules.dice import DAY, MONTH, parse_wait
from ledger.rules.downtime import salary_for
from ledger.rules.effects import Row
from ledger.rules.money import UNITS
from ledger.words import Cited


def _check_count(field: str, count: int, lowest: int, highest: int) -> None:
    if not lowest <= count <= highest:
        raise Refused("out_of_bounds", field=field, value=count, low=lowest, high=highest)


def _burn(turn: Turn, ship: ShipSheet, count: int, cause: str, reason: str | None) -> None:
    leaked = has_condition(ship, "fuel_leak")
    if count + leaked > ship["fuel"]:
        short = Refused("short_of_fuel", name=ship["name"], has=ship["fuel"], needs=count + leaked)
        overrule(turn, ship, "fuel", reason, short)
    burnt = FuelChanged(before=ship["fuel"], after=max(0, ship["fuel"] - count - leaked), cause=cause)
    turn.append(ship, FuelChanged, {**burnt, "leaked": True} if leaked else burnt)


@decides(BurnFuel)
def _call_burn(turn: Turn, command: BurnFuel) -> None:
    _check_count("COUNT", command.count, 1, limits.AMOUNT)
    _burn(turn, ship_named(turn, command.who), command.count, "burn", command.reason)


@decides(Travel)
def _travel(turn: Turn, command: Travel) -> None:
    ship, length = ship_named(turn, command.who), parse_wait(command.duration)
    if not length and turn.mended("wasted_spending"):
        raise Refused("no_journey", text=excerpt(command.duration))
    _burn(turn, ship, max(1, -(-length // MONTH)), "travel", command.reason)
    # The clock is public, and would give a hidden ship's journey away.
    if not ship["hidden"]:
        pass_time(turn, length)


@decides(Jump)
def _jump(turn: Turn, command: Jump) -> None:
    ship = ship_named(turn, command.who)
    if not ship["cores"]:
        overrule(turn, ship, "cores", command.reason, Refused("no_cores", name=ship["name"]))
    turn.change_field(ship, "cores", max(0, ship["cores"] - 1), "jump")
    days = roll_for(turn, ship, turn.rules["upkeep"]["jump"], "days")
    if days is None:
        leave_owed(
            turn, ship, ElapseStep(do="elapse", amount=turn.rules["upkeep"]["jump"], passed=0, cause="jump")
        )
    elif not ship["hidden"]:
        pass_time(turn, days * DAY)


def _price_class(ship: ShipSheet) -> int:
    """Class 0 has no prices of its own, and pays as class I does."""
    return max(1, ship["class"])


def _pay(turn: Turn, command: Servicing, ship: ShipSheet, amount: int, purpose: Spending) -> None:
    payer = ship if command.from_ is None else turn.one_party(command.from_, in_play=False)
    if not command.free:
        move_credits(turn, payer, None, amount, purpose, None, command.reason)


@decides(Refuel)
def _refuel(turn: Turn, command: Refuel) -> None:
    ship, count = ship_named(turn, command.who), command.count
    _check_count("COUNT", count, 1, limits.AMOUNT - ship["cores" if command.cores else "fuel"])
    upkeep = turn.rules["upkeep"]
    listed = upkeep["core"] if command.cores else upkeep["fuel"][_price_class(ship) - 1]
    price = listed if command.price is None else price_of(turn, command.price)
    _pay(turn, command, ship, count * price, "cores" if command.cores else "fuel")
    if command.cores:
        turn.change_field(ship, "cores", ship["cores"] + count, "refuel")
    else:
        turn.emit(ship, FuelChanged, before=ship["fuel"], after=ship["fuel"] + count, cause="refuel")


@decides(RepairShip)
def _repair(turn: Turn, command: RepairShip) -> None:
    ship = ship_named(turn, command.who)
    megadamage, hull = ship["megadamage"], ship["max_hull"] - ship["hull"]
    if command.megadamage or command.hull or command.fault is not None:
        if not turn.replay:
            _check_count(Cited("--megadamage"), command.megadamage, 0, megadamage)
            _check_count(Cited("--hull"), command.hull, 0, hull)
        megadamage, hull = min(megadamage, command.megadamage), min(hull, command.hull)
    elif not megadamage + hull:
        raise Refused("nothing_to_repair", name=ship["name"])
    fault = None if command.fault is None else held_condition(turn, ship, command.fault)
    points, cost = megadamage + hull, 0
    if command.price is not None:
        cost = price_of(turn, command.price) * (points + bool(fault))
    elif points and not command.free:
        count, _, sides = turn.rules["upkeep"]["repair"].partition("d")
        if turn.replay:
            # After a correction it mends what there is to mend, as far as the dice that were paid for go.
            points = turn.replay.cut_down("repair", int(count) * points) // int(count)
            megadamage, hull = min(megadamage, points), max(0, points - megadamage)
        rolled = roll_now(turn, ship, f"{int(count) * points}d{sides}", "repair")
        cost = rolled * _price_class(ship) * UNITS["mcr"]
    _pay(turn, command, ship, cost, "repair")
    _restore(turn, ship, megadamage, hull)
    if fault:
        mend(turn, ship, fault, "repaired")


def _conditions_of(rows: list[Row]) -> list[str]:
    return [e["id"] for row in rows for e in row["effects"] if e["do"] == "condition" and "to" not in e]


def _restore(turn: Turn, ship: ShipSheet, megadamage: int, hull: int) -> None:
    turn.change_field(ship, "hull", ship["hull"] + hull, "repaired")
    turn.change_field(ship, "megadamage", ship["megadamage"] - megadamage, "repaired")
    table, total = turn.rules["tables"]["megadamage"], ship["megadamage"]
    for id in _conditions_of(table[total:]) if megadamage else ():
        # One row of a rules file may span several totals.
        if id not in _conditions_of(table[:total]):
            mend(turn, ship, id, "repaired")


@decides(RewardShip)
def _reward(turn: Turn, command: RewardShip) -> None:
    ship = ship_named(turn, command.who)
    choice = turn.term("reward", command.choice, get_args(Reward))
    earned = [id for id in ships.REWARDS if has_condition(ship, id)]
    if not earned:
        raise Refused("no_reward", name=ship["name"])
    mend(turn, ship, earned[0], "used")
    take_reward(turn, ship, choice, critical=earned[0] == "great_windfall")


def take_reward(turn: Turn, ship: ShipSheet, choice: Reward, critical: bool) -> None:
    turn.emit(ship, ShipRewarded, choice=choice, critical=critical)
    if choice == "upgrade":
        hand_over(turn, None, ship, "major_upgrade" if critical else "minor_upgrade", 1, "give")
    elif choice == "save":
        rise = roll_now(turn, ship, "1d10" if critical else "1d5", "bankruptcy")
        turn.change_field(ship, "bankruptcy", (ship["bankruptcy"] or 0) + rise, "bankruptcy")
    elif choice == "pay":
        total = roll_now(turn, ship, "1d5" if critical else "2d10", "windfall" if critical else "months")
        for sheet in turn.world.crew():
            share = (
                100 * UNITS["kcr"]
                if critical
                else salary_for(sheet["skills"].values(), turn.rules["courses"])
            )
            move_credits(turn, None, sheet, total * share, "windfall")
    elif critical:
        repairs = roll_now(turn, ship, "1d5", "repairs")
        megadamage = min(repairs, ship["megadamage"])
        _restore(turn, ship, megadamage, min(repairs - megadamage, ship["max_hull"] - ship["hull"]))
    else:
        major = {*_conditions_of(turn.rules["tables"]["megadamage"]), *ships.AFTER_BANKRUPTCY.values()}
        for id in [c["id"] for _, c in in_order(ship["conditions"]) if c["id"] not in major][:1]:
            mend(turn, ship, id, "repaired")
