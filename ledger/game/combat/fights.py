"""Starting and ending a fight."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger.deciding.decision import Decision, decides, step
from ledger.engine.command import Command, Rolling
from ledger.engine.fields import Who
from ledger.engine.stored_types import without_empty
from ledger.engine.streams import CAMPAIGN
from ledger.errors import Refused
from ledger.game.campaign.model import Fight
from ledger.game.combat.model import AwayChanged, FightStarted, FoeJoined
from ledger.game.combat.rounds import end_fight
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.owed import CheckStep, SurpriseStep, TurnOrderStep

_SURPRISE = CheckStep(do="check", kind="save", stat="fear", then={"do": "surprise"})
_TURN_ORDER = CheckStep(do="check", kind="check", stat="speed", then={"do": "turn_order"})


class StartFight(Rolling, words="fight start", since=3):
    """`foes` defaults to the public creatures that are where the crew is."""

    foes: Who | None = None
    _: KW_ONLY
    surprise: bool = False
    strict: bool = False


@decides(StartFight)
def _start(decision: Decision, command: StartFight) -> None:
    state = decision.world.campaign.state
    before = state.get("fight")
    crew = [sheet for sheet in decision.world.present_crew() if sheet["status"] == "active"]
    foes = decision.named(command.foes) if command.foes else [] if before else _creatures_near(decision, crew)
    known = [foe for foe in foes if not foe["hidden"]]
    hidden = [foe for foe in foes if foe["hidden"]]
    earlier = before or Fight(began=state["round"])
    surprise, strict = (
        command.surprise and "surprise" not in earlier,
        command.strict and "strict" not in earlier,
    )
    ids = list(dict.fromkeys([*earlier.get("foes", ()), *(foe["id"] for foe in known)]))
    added = without_empty(Fight(began=0, foes=ids, surprise=surprise, strict=strict))
    fight: Fight = {**earlier, **added, "began": earlier["began"]}
    if fight != before:
        decision.emit(CAMPAIGN, FightStarted, before=before, after=fight)
    elif not hidden and not decision.replay:
        raise Refused("fight_going_on")
    if surprise and earlier["began"] < state["round"] and not decision.replay:
        raise Refused("late_surprise")
    for foe in hidden:
        decision.emit(foe, FoeJoined)
    for foe in foes:
        decision.change(foe, AwayChanged, None)
    # Crewmates in another room are not in this fight.
    places = {foe["place"] for foe in known}
    fighters = [sheet for sheet in crew if sheet["place"] in places] or crew
    for called, roll in ((surprise, _SURPRISE), (strict, _TURN_ORDER)):
        if called:
            decision.run_for([sheet for sheet in fighters if sheet not in foes], roll)


def _creatures_near(decision: Decision, crew: list[Sheet]) -> list[Sheet]:
    places = {None, *(sheet["place"] for sheet in crew)}
    creatures = (s for s in decision.world.sheets() if s["kind"] == "creature" and "person" not in s)
    return [s for s in creatures if not s["hidden"] and "away" not in s and s["place"] in places]


def _opening_roll(decision: Decision, sheet: Sheet, step: object) -> None:
    """Do nothing: the roll's own event already says who is surprised, or who acts before the foes."""


step(SurpriseStep)(_opening_roll)
step(TurnOrderStep)(_opening_roll)


def start_by_attack(decision: Decision) -> None:
    """Start a fight if none is on. A hidden creature's attack starts one only if some of it is public."""
    state = decision.world.campaign.state
    seen = any(not event.hidden for event in decision.events)
    if "fight" not in state and seen and decision.applies("attack_starts_fight"):
        decision.emit(CAMPAIGN, FightStarted, before=None, after=Fight(began=state["round"]))


class EndFight(Command, words="fight end", since=3):
    pass


@decides(EndFight)
def _end(decision: Decision, command: EndFight) -> None:
    if "fight" not in decision.world.campaign.state and not decision.replay:
        raise Refused("no_fight")
    end_fight(decision)
