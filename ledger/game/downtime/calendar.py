"""Minutes to years passing: what ends, and what falls due. The work does not grow with the length of time."""

from __future__ import annotations

from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import ExposureStep
from ledger.engine.command import Rolling
from ledger.engine.fields import Duration
from ledger.game.campaign.model import TimePassed
from ledger.game.characters.training import study_for
from ledger.game.combat.rounds import dangers_of, end_fight, expire_on_ship, in_play
from ledger.game.core.model.character import ConditionTimed, Sheet, has_condition, in_order
from ledger.game.core.model.owed import ElapseStep
from ledger.game.core.rules.dice import DAY, MONTH, ROUND_SECONDS, YEAR, parse_wait
from ledger.game.counters.decide import move_counters
from ledger.game.downtime.model import FellDue
from ledger.game.downtime.rules import salary_for
from ledger.game.money.wages import accrue_wages
from ledger.game.ships.model import ShipSheet

# The seconds of waiting after which a fight is over.
_LULL = 60


class Wait(Rolling, words="wait"):
    duration: Duration


@decides(Wait)
def _wait(decision: Decision, command: Wait) -> None:
    pass_time(decision, parse_wait(command.duration))


@step(ElapseStep)
def _elapse(decision: Decision, sheet: Sheet, step: ElapseStep) -> None:
    days = decision.amount(sheet, step, "days")
    if days is not None and days > step["passed"]:
        pass_time(decision, (days - step["passed"]) * DAY)


def pass_time(decision: Decision, waited: int) -> None:
    since = decision.world.clock
    decision.change_campaign(TimePassed, decision.world.campaign.state["waited"] + waited)
    if waited >= _LULL:
        end_fight(decision)
    for sheet in in_play(decision):
        _skip_rounds(decision, sheet, waited // ROUND_SECONDS)
        decision.run([(sheet, ExposureStep(do="exposure", since=since, round=False))])
        decision.run([(sheet, {"do": "expire"})])
        if not sheet["hidden"] and (sheet["bleeding"] or dangers_of(sheet)):
            decision.remind(sheet, "unstable")
    months = decision.world.clock // MONTH - since // MONTH
    for sheet in in_play(decision):
        if months and sheet["kind"] == "player" and sheet["skills"] and _draws_salary(decision, sheet):
            salary = salary_for(sheet["skills"].values(), decision.rules["courses"])
            decision.emit(sheet, FellDue, what="salary", times=months, credits=months * salary)
        study_for(decision, sheet, waited)
        accrue_wages(decision, sheet)
    # If the crew is using no ship, they are ashore, and upkeep applies to the ships that have credits.
    kept = decision.world.crews_ships() or [
        s for s in decision.world.ships() if "credits" in s and s["status"] == "active" and not s["hidden"]
    ]
    for ship in decision.world.ships():
        _age(decision, ship, since, ship in kept)
    move_counters(decision, since)


def _draws_salary(decision: Decision, sheet: Sheet) -> bool:
    return "salaried" in sheet if decision.applies("salaried") else "credits" in sheet


def _age(decision: Decision, ship: ShipSheet, since: int, is_the_crews: bool) -> None:
    now = decision.world.clock
    expire_on_ship(decision, ship)
    years = (now - ship["since"]) // YEAR - (since - ship["since"]) // YEAR
    if years and is_the_crews:
        decision.emit(ship, FellDue, what="maintenance", times=years)
        if ship["bankruptcy"] is not None and not has_condition(ship, "folded"):
            decision.emit(ship, FellDue, what="bankruptcy", times=years)


def _skip_rounds(decision: Decision, sheet: Sheet, rounds: int) -> None:
    """Waiting also wears off a harmless Condition that is timed in rounds."""
    dangers = dangers_of(sheet)
    for key, condition in in_order(sheet["conditions"]):
        if rounds and condition.get("unit") == "rounds" and key not in dangers:
            earlier = condition.copy()
            earlier["since"] -= rounds
            if earlier["until"] is not None:
                earlier["until"] -= rounds
            decision.put(sheet, ConditionTimed, key, earlier, cause="waited")
