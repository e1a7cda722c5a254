"""Rounds passing."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import ExposureStep, HitStep, RoundStep, Step, Task
from ledger.engine.command import Rolling
from ledger.engine.streams import CAMPAIGN
from ledger.errors import Refused
from ledger.game.campaign.model import FightEnded, RoundPassed
from ledger.game.characters.training import study_for
from ledger.game.combat.model import FightStopped
from ledger.game.core.model.character import OUT_OF_PLAY, ConditionRemoved, Sheet, in_order
from ledger.game.core.rules.dice import ROUND_SECONDS
from ledger.game.core.rules.effects import Blow, DamageEffect
from ledger.game.core.rules.tables import COUNTDOWNS
from ledger.game.counters.decide import move_counters
from ledger.game.ships.model import ShipSheet


def in_play(decision: Decision) -> list[Sheet]:
    return [sheet for sheet in decision.world.sheets() if sheet["status"] not in OUT_OF_PLAY]


def dangers_of(sheet: Sheet) -> list[str]:
    """The keys of the Conditions that only rounds advance: burning and the countdowns to death."""
    conditions = in_order(sheet["conditions"])
    return [key for key, c in conditions if "damage" in c or c["id"] in COUNTDOWNS]


class Round(Rolling, words="round"):
    count: int = 1


@decides(Round)
def _round(decision: Decision, command: Round) -> None:
    if not 1 <= command.count <= limits.ROUNDS:
        raise Refused("out_of_bounds", field="COUNT", value=command.count, low=1, high=limits.ROUNDS)
    for _ in range(command.count):
        state = decision.world.campaign.state
        passed = RoundPassed(before=state["round"], after=state["round"] + 1)
        if began := state["fight"]["began"] if "fight" in state else 0:
            passed["number"] = passed["after"] - began
        elif "earlier_rounds" in state and decision.applies("fight_rounds"):
            passed["number"] = passed["after"] - state["earlier_rounds"]
        decision.emit(CAMPAIGN, RoundPassed, **passed)
        for sheet in in_play(decision):
            if sheet["bleeding"] or sheet["conditions"]:
                decision.run([(sheet, {"do": "round"})])
            _end_training(decision, sheet)
        for ship in decision.world.ships():
            if _run_out(decision, ship) and decision.applies("timely_endings"):
                expire_on_ship(decision, ship)
        move_counters(decision, decision.world.clock - ROUND_SECONDS)


def _end_training(decision: Decision, sheet: Sheet) -> None:
    until = sheet["training"].get("until") if "training" in sheet else None
    if until is not None and until <= decision.world.clock and decision.applies("timely_endings"):
        study_for(decision, sheet, ROUND_SECONDS)


def _run_out(decision: Decision, ship: ShipSheet) -> list[str]:
    ends = ((key, condition.get("until")) for key, condition in in_order(ship["conditions"]))
    return [key for key, until in ends if until is not None and until <= decision.world.clock]


def expire_on_ship(decision: Decision, ship: ShipSheet) -> None:
    for key in _run_out(decision, ship):
        decision.put(ship, ConditionRemoved, key, None, "expired")


def end_fight(decision: Decision) -> None:
    state = decision.world.campaign.state
    if "fight" in state:
        decision.change_campaign(FightStopped, None)
    if state["round"] > state.get("earlier_rounds", 0) and decision.applies("fight_rounds"):
        decision.emit(CAMPAIGN, FightEnded, before=state.get("earlier_rounds"), after=state["round"])


@step(RoundStep)
def _suffer_round(decision: Decision, sheet: Sheet, step: RoundStep) -> list[Task]:
    steps: list[Step] = []
    if sheet["bleeding"]:
        blow = Blow(type="bleeding", direct=True, cause="bleeding")
        steps.append(HitStep(do="hit", amount=sheet["bleeding"], blow=blow))
    for _, condition in in_order(sheet["conditions"]):
        if "damage" in condition:
            cause = f"condition:{condition['id']}"
            steps.append(DamageEffect(do="damage", amount=condition["damage"], type="fire", cause=cause))
    steps.append(ExposureStep(do="exposure", since=decision.world.clock - ROUND_SECONDS, round=True))
    steps.append({"do": "expire"})
    return [(sheet, following) for following in steps]
