"""Minutes to years passing: what ends, and what falls due. The work does not grow with the length of time."""

from __future__ import annotations

from ledger.deciding.contracts import accrue_wages
from ledger.deciding.counters import move_counters
from ledger.deciding.steps import ExposureStep
from ledger.deciding.time import dangers_of, end_fight, expire_on_ship, in_play
from ledger.deciding.training import study_for
from ledger.deciding.turn import Turn, decides, step
from ledger.domain.character import Sheet, has_condition, in_order
from ledger.domain.commands.campaign import Wait
from ledger.domain.events.campaign import TimePassed
from ledger.domain.events.characters import ConditionTimed
from ledger.domain.events.downtime import FellDue
from ledger.domain.ship import ShipSheet
from ledger.domain.steps import ElapseStep
from ledger.rules.dice import DAY, MONTH, ROUND_SECONDS, YEAR, parse_wait
from ledger.rules.downtime import salary_for

# The seconds of waiting after which a fight is over.
_LULL = 60


@decides(Wait)
def _wait(turn: Turn, command: Wait) -> None:
    pass_time(turn, parse_wait(command.duration))


@step(ElapseStep)
def _elapse(turn: Turn, sheet: Sheet, step: ElapseStep) -> None:
    days = turn.amount(sheet, step, "days")
    if days is not None and days > step["passed"]:
        pass_time(turn, (days - step["passed"]) * DAY)


def pass_time(turn: Turn, waited: int) -> None:
    since = turn.world.clock
    turn.change_campaign(TimePassed, turn.world.campaign.state["waited"] + waited)
    if waited >= _LULL:
        end_fight(turn)
    for sheet in in_play(turn):
        _skip_rounds(turn, sheet, waited // ROUND_SECONDS)
        turn.run([(sheet, ExposureStep(do="exposure", since=since, round=False))])
        turn.run([(sheet, {"do": "expire"})])
        if not sheet["hidden"] and (sheet["bleeding"] or dangers_of(sheet)):
            turn.remind(sheet, "unstable")
    months = turn.world.clock // MONTH - since // MONTH
    for sheet in in_play(turn):
        # A table that keeps no credits is not told of salaries.
        if months and sheet["kind"] == "player" and sheet["skills"] and "credits" in sheet:
            salary = salary_for(sheet["skills"].values(), turn.rules["courses"])
            turn.emit(sheet, FellDue, what="salary", times=months, credits=months * salary)
        study_for(turn, sheet, waited)
        accrue_wages(turn, sheet)
    # With no ship of their own in use they are ashore, and keep those that have a purse.
    kept = turn.world.crews_ships() or [
        s for s in turn.world.ships() if "credits" in s and s["status"] == "active" and not s["hidden"]
    ]
    for ship in turn.world.ships():
        _age(turn, ship, since, ship in kept)
    move_counters(turn, since)


def _age(turn: Turn, ship: ShipSheet, since: int, is_the_crews: bool) -> None:
    now = turn.world.clock
    expire_on_ship(turn, ship)
    years = (now - ship["since"]) // YEAR - (since - ship["since"]) // YEAR
    if years and is_the_crews:
        turn.emit(ship, FellDue, what="maintenance", times=years)
        if ship["bankruptcy"] is not None and not has_condition(ship, "folded"):
            turn.emit(ship, FellDue, what="bankruptcy", times=years)


def _skip_rounds(turn: Turn, sheet: Sheet, rounds: int) -> None:
    """Waiting also wears off a harmless Condition that is timed in rounds."""
    dangers = dangers_of(sheet)
    for key, condition in in_order(sheet["conditions"]):
        if rounds and condition.get("unit") == "rounds" and key not in dangers:
            earlier = condition.copy()
            earlier["since"] -= rounds
            if earlier["until"] is not None:
                earlier["until"] -= rounds
            turn.put(sheet, ConditionTimed, key, earlier, cause="waited")
