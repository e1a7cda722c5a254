"""Rounds passing."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.counters import move_counters
from ledger.deciding.steps import ExposureStep, HitStep, RoundStep, Step, Task
from ledger.deciding.turn import Turn, decides, step
from ledger.domain.character import OUT_OF_PLAY, Sheet, in_order
from ledger.domain.commands.campaign import Round
from ledger.domain.events.campaign import FightEnded, RoundPassed
from ledger.domain.events.characters import ConditionRemoved
from ledger.domain.ship import ShipSheet
from ledger.domain.streams import CAMPAIGN
from ledger.errors import Refused
from ledger.rules.dice import ROUND_SECONDS
from ledger.rules.effects import Blow, DamageEffect
from ledger.rules.tables import COUNTDOWNS


def in_play(turn: Turn) -> list[Sheet]:
    return [sheet for sheet in turn.world.sheets() if sheet["status"] not in OUT_OF_PLAY]


def dangers_of(sheet: Sheet) -> list[str]:
    """The keys of the Conditions that only rounds advance: burning and the countdowns to death."""
    conditions = in_order(sheet["conditions"])
    return [key for key, c in conditions if "damage" in c or c["id"] in COUNTDOWNS]


@decides(Round)
def _round(turn: Turn, command: Round) -> None:
    if not 1 <= command.count <= limits.ROUNDS:
        raise Refused("out_of_bounds", field="COUNT", value=command.count, low=1, high=limits.ROUNDS)
    for _ in range(command.count):
        state = turn.world.campaign.state
        passed = RoundPassed(before=state["round"], after=state["round"] + 1)
        if "earlier_rounds" in state and turn.mended("fight_rounds"):
            passed["number"] = passed["after"] - state["earlier_rounds"]
        turn.emit(CAMPAIGN, RoundPassed, **passed)
        for sheet in in_play(turn):
            if sheet["bleeding"] or sheet["conditions"]:
                turn.run([(sheet, {"do": "round"})])
            _end_training(turn, sheet)
        for ship in turn.world.ships():
            if _run_out(turn, ship) and turn.mended("timely_endings"):
                expire_on_ship(turn, ship)
        move_counters(turn, turn.world.clock - ROUND_SECONDS)


def _end_training(turn: Turn, sheet: Sheet) -> None:
    until = sheet["training"].get("until") if "training" in sheet else None
    if until is not None and until <= turn.world.clock and turn.mended("timely_endings"):
        # Imported late, since few rounds end a course and `round` must start quickly.
        from ledger.deciding.training import study_for

        study_for(turn, sheet, ROUND_SECONDS)


def _run_out(turn: Turn, ship: ShipSheet) -> list[str]:
    ends = ((key, condition.get("until")) for key, condition in in_order(ship["conditions"]))
    return [key for key, until in ends if until is not None and until <= turn.world.clock]


def expire_on_ship(turn: Turn, ship: ShipSheet) -> None:
    for key in _run_out(turn, ship):
        turn.put(ship, ConditionRemoved, key, None, "expired")


def end_fight(turn: Turn) -> None:
    state = turn.world.campaign.state
    if state["round"] > state.get("earlier_rounds", 0) and turn.mended("fight_rounds"):
        turn.emit(CAMPAIGN, FightEnded, before=state.get("earlier_rounds"), after=state["round"])


@step(RoundStep)
def _suffer_round(turn: Turn, sheet: Sheet, step: RoundStep) -> list[Task]:
    steps: list[Step] = []
    if sheet["bleeding"]:
        blow = Blow(type="bleeding", direct=True, cause="bleeding")
        steps.append(HitStep(do="hit", amount=sheet["bleeding"], blow=blow))
    for _, condition in in_order(sheet["conditions"]):
        if "damage" in condition:
            cause = f"condition:{condition['id']}"
            steps.append(DamageEffect(do="damage", amount=condition["damage"], type="fire", cause=cause))
    steps.append(ExposureStep(do="exposure", since=turn.world.clock - ROUND_SECONDS, round=True))
    steps.append({"do": "expire"})
    return [(sheet, following) for following in steps]
