"""Ship Checks, and the attacks, maintenance and Bankruptcy Saves that are made with them."""

from __future__ import annotations

from typing import get_args

from ledger.deciding.advantage import net_advantage, use_up
from ledger.deciding.answering import oldest_owed
from ledger.deciding.checks import check_step, help_from
from ledger.deciding.debts import creditor_named
from ledger.deciding.hazards import is_in_cryosleep
from ledger.deciding.overruling import overrule
from ledger.deciding.ship_harm import (
    BLOW_OPTIONS,
    afflict,
    hit,
    leave_owed,
    megadamage_of,
    only_for_characters,
    roll_now,
    ship_named,
    ship_with,
    take_amount,
)
from ledger.deciding.ship_upkeep import take_reward
from ledger.deciding.turn import Turn, decides, decides_for_ships, step
from ledger.declared import without_empty
from ledger.domain import names
from ledger.domain.character import Sheet, has_condition
from ledger.domain.commands.harm import Attack
from ledger.domain.commands.rolls import Check, Save
from ledger.domain.commands.ships import Bankruptcy, Maintain
from ledger.domain.events.characters import OwedSettled
from ledger.domain.events.rolls import SkillBonus, Thrown
from ledger.domain.events.ships import ShipAttacked, ShipRolled, ShipTerms
from ledger.domain.ship import Party, ShipSheet
from ledger.domain.steps import OwedStep, Reward, ShipAim, ShipAmountStep, ShipRollStep
from ledger.errors import Refused
from ledger.rules import ships, terms
from ledger.rules.checks import SUCCESSES, judge_check
from ledger.rules.dice import D100
from ledger.rules.effects import StressEffect
from ledger.rules.ships import ShipRollable
from ledger.rules.terms import Outcome
from ledger.words import term

Calling = Check | Save | Attack | Maintain | Bankruptcy


def _call(turn: Turn, command: Calling, ship: ShipSheet, stat: ShipRollable, aim: ShipAim) -> None:
    helper = None if command.by is None else turn.one(command.by)
    if command.skill and helper is None:
        raise Refused("skill_needs_helper")
    asked = check_step(turn, command, [helper] if helper else [], "check", "instinct")
    called: ShipRollStep = {
        "do": "ship_roll",
        "ship": ship["id"],
        "stat": stat,
        "helper": helper["id"] if helper else "",
        "skill": asked.get("skill", ""),
        "cost": asked.get("cost", ""),
        "mod": command.mod,
        "adv": command.adv,
        "dis": command.dis,
        "straight": command.straight,
    }
    called = without_empty(ShipRollStep({**called, **aim}))
    if "ruled" in asked:
        called["ruled"], called["reason"] = asked["ruled"], asked["reason"]
    _leave_dice_to(turn, ship, helper)
    owed = _answered(turn, called) if turn.dice.more(ship["id"]) or "ruled" in called else None
    if owed is None and (foe := ship_with(turn, called.get("foe", ""))):
        _compare_classes(turn, ship, foe, called, command.reason)
        turn.emit(ship, ShipAttacked, foe=foe["id"])
    # A Bankruptcy Save is paperwork, which can be done from anywhere.
    if helper and stat != "bankruptcy" and not (owed and owed.get("helper") == helper["id"]):
        _check_aboard(turn, ship, helper, command.reason)
    _roll(turn, ship, {**owed, **called} if owed else called)


def _more_secret(ship: ShipSheet, other: Party) -> Party:
    """Where to record a ruling that is about both."""
    return other if other["hidden"] else ship


def _compare_classes(
    turn: Turn, ship: ShipSheet, foe: ShipSheet, called: ShipRollStep, reason: str | None
) -> None:
    lead = ship["class"] - foe["class"]
    if lead > 0 and turn.mended("ship_classes"):
        called["outclasses"] = True
    elif -lead >= ships.UNBEATABLE and turn.mended("ship_classes"):
        outclassed = Refused("outclassed", name=ship["name"], foe=foe["name"], classes=-lead)
        overrule(turn, _more_secret(ship, foe), "class", reason, outclassed)


def _check_aboard(turn: Turn, ship: ShipSheet, helper: Sheet, reason: str | None) -> None:
    """Nobody is ashore at a table that keeps no places, and a creature's place is seldom kept."""
    placed = helper["place"] or turn.world.crew_aboard(ship)
    ashore = placed and helper["kind"] != "creature" and helper not in turn.world.aboard(ship)
    if ashore and turn.mended("helper_aboard"):
        refusal = Refused("helper_ashore", name=helper["name"], ship=ship["name"])
        overrule(turn, _more_secret(ship, helper), "ashore", reason, refusal)


def _leave_dice_to(turn: Turn, ship: ShipSheet, helper: Sheet | None) -> None:
    """Where players roll their own dice, a ship that one of them helps is theirs to roll for."""
    if turn.world.campaign.state["dice"] != "players" or ship["hidden"] or turn.world.crew_aboard(ship):
        return
    if helper and helper["kind"] == "player" and turn.mended("helpers_dice"):
        turn.dice.helpers[ship["id"]] = helper["id"]


def _answered(turn: Turn, called: ShipRollStep) -> ShipRollStep | None:
    """The oldest owed roll that this one settles: a plain Check answers any of its Stat."""
    fields = ("ship", "stat", *(("purpose", "foe") if "purpose" in called else ()))

    def fits(owed: OwedStep) -> bool:
        return owed["do"] == "ship_roll" and all(owed.get(field) == called.get(field) for field in fields)

    for sheet in turn.world.crew():
        if (found := oldest_owed(sheet, fits)) and (owed := found[1]["step"])["do"] == "ship_roll":
            turn.put(sheet, OwedSettled, found[0], None)
            return owed
    return None


def _call_check(turn: Turn, command: Check | Save) -> None:
    only_for_characters(command, "secret")
    ship = ship_named(turn, command.who)
    # Some printings call the Stat Weapons.
    typed = "battle" if terms.known("field", command.stat) == "weapons" else command.stat
    stat: ShipRollable = turn.term("field", typed, get_args(ShipRollable))
    if stat == "bankruptcy":
        _bankruptcy(turn, command, ship, {})
        return
    if stat == "thrusters" and has_condition(ship, "navigation_offline"):
        overrule(turn, ship, "navigation", command.reason, Refused("no_navigation", name=ship["name"]))
    _call(turn, command, ship, stat, {})


decides_for_ships(Check)(_call_check)
decides_for_ships(Save)(_call_check)


@decides_for_ships(Attack)
def _call_attack(turn: Turn, command: Attack) -> None:
    only_for_characters(command, *BLOW_OPTIONS, "weapon", "damage_adv", "damage_dis")
    ship, foe = ship_named(turn, command.who), ship_named(turn, command.target, in_play=not turn.replay)
    if ship is foe:
        raise Refused("to_themselves", name=ship["name"])
    amount = ship["damage"] or "0" if command.damage is None else megadamage_of(command.damage)
    _call(turn, command, ship, "battle", {"purpose": "attack", "foe": foe["id"], "amount": amount})


@decides(Maintain)
def _call_maintenance(turn: Turn, command: Maintain) -> None:
    faults = [names.check_length(fault) for fault in command.fault[:2]]
    _call(
        turn, command, ship_named(turn, command.who), "systems", {"purpose": "maintenance", "faults": faults}
    )


@decides(Bankruptcy)
def _call_bankruptcy(turn: Turn, command: Bankruptcy) -> None:
    aim: ShipAim = {} if command.to is None else {"creditor": creditor_named(turn, command.to)}
    if command.choice is not None:
        aim["reward"] = turn.term("reward", command.choice, get_args(Reward))
    _bankruptcy(turn, command, ship_named(turn, command.who), aim)


def _bankruptcy(turn: Turn, command: Calling, ship: ShipSheet, aim: ShipAim) -> None:
    if ship["bankruptcy"] is None:
        turn.change_field(
            ship, "bankruptcy", roll_now(turn, ship, turn.rules["upkeep"]["bankruptcy"], "bankruptcy")
        )
    _call(turn, command, ship, "bankruptcy", {**aim, "purpose": "bankruptcy"})


@step(ShipRollStep)
def _owed_roll(turn: Turn, sheet: Sheet, step: ShipRollStep) -> None:
    if ship := ship_with(turn, step["ship"]):
        _roll(turn, ship, step)


def _terms_of(turn: Turn, ship: ShipSheet, helper: Sheet | None, step: ShipRollStep) -> ShipTerms:
    if "outclasses" in step:
        step = {**step, "imposed": {"adv": "class"}}
    skill: SkillBonus = {}
    if helper:
        advantage, skill = help_from(turn, helper, step, step.get("skill"), "check")
    else:
        advantage = net_advantage(step, [], [])
    base = ship[step["stat"]] or 0
    about = ShipTerms(stat=step["stat"], base=base, target=base + skill.get("bonus", 0) + step.get("mod", 0))
    about = {**about, **advantage, **skill}
    for field in ("helper", "purpose"):
        if field in step:
            about[field] = step[field]
    return {**about, "mod": step["mod"]} if "mod" in step else about


def _roll(turn: Turn, ship: ShipSheet, step: ShipRollStep) -> None:
    helper = turn.sheet(step["helper"]) if "helper" in step else None
    _leave_dice_to(turn, ship, helper)
    about = _terms_of(turn, ship, helper, step)
    offline = step["stat"] == "battle" and has_condition(ship, "weapons_offline") and "ruled" not in step

    def judge(thrown: Thrown) -> ShipRolled:
        rolled = ShipRolled(
            stat=about["stat"], base=0, target=0, kept=None, outcome="failure", dice=[], source=None
        )
        rolled = {**rolled, **about, **thrown}
        if faces := thrown["dice"]:
            rolled["kept"], rolled["outcome"] = judge_check(
                faces, about["target"], about.get("mode"), turn.rules
            )
        if "ruled" in step:
            rolled["rolled"], rolled["reason"] = rolled["outcome"] if faces else None, step["reason"]
            rolled["outcome"] = step["ruled"]
        return {**rolled, "unrolled": "weapons_offline"} if offline else rolled

    unrolled = offline or ("ruled" in step and not turn.dice.offered())
    rolled = turn.roll(
        ship["id"], ShipRolled, about, [D100] * (0 if unrolled else 1 + ("mode" in about)), judge
    )
    if rolled is None:
        leave_owed(turn, ship, step, helper)
        return
    turn.emit(ship, ShipRolled, **rolled)
    if helper:
        use_up(turn, helper, about)
    try:
        _follow_up(turn, ship, helper, step, rolled["outcome"])
    except Refused:
        if offline and turn.dice.offered():
            raise Refused("offline_takes_no_die", name=ship["name"]) from None
        raise
    if rolled["outcome"] not in SUCCESSES:
        _shake_crew(turn, ship, step, rolled["outcome"] == "critical_failure")


def _follow_up(
    turn: Turn, ship: ShipSheet, helper: Sheet | None, step: ShipRollStep, outcome: Outcome
) -> None:
    purpose, succeeded, times = step.get("purpose"), outcome in SUCCESSES, 2 if "critical" in outcome else 1
    amount = ShipAmountStep(
        do="ship_amount", ship=ship["id"], amount=step.get("amount", turn.rules["upkeep"]["debt"])
    )
    if purpose == "attack" and succeeded:
        if "outclasses" in step and "straight" not in step:
            amount["outclasses"] = True
        take_amount(turn, ship, {**amount, "foe": step["foe"], "times": times}, helper)
    elif purpose == "attack":
        hit(turn, ship, times, "attack")
    elif purpose == "maintenance" and not succeeded:
        for fault in [*step.get("faults", ()), "fault", "fault"][:times]:
            afflict(turn, ship, fault, "maintenance")
    elif purpose == "bankruptcy" and succeeded and "reward" in step:
        take_reward(turn, ship, step["reward"], critical=times > 1)
    elif purpose == "bankruptcy" and outcome == "failure":
        creditor = step.get("creditor") or term(turn.world.campaign.state["lang"], "creditor", "bank")
        take_amount(turn, ship, {**amount, "creditor": creditor}, helper)
    elif purpose == "bankruptcy":
        afflict(turn, ship, ships.AFTER_BANKRUPTCY[outcome], "bankruptcy")


def _shake_crew(turn: Turn, ship: ShipSheet, step: ShipRollStep, critical: bool) -> None:
    aboard = turn.world.crew_aboard(ship)
    awake = [sheet for sheet in aboard if not is_in_cryosleep(sheet)]
    if not aboard and not ship["hidden"] and step.get("purpose") != "attack":
        turn.remind(ship, "nobody_aboard")
    if turn.rules["opt_in_stress"] and "cost" not in step:
        for sheet in awake:
            turn.remind(sheet, "opt_in", "panic" if critical else None)
        return
    turn.actors += [sheet["id"] for sheet in awake]
    if step.get("cost") != "0":
        turn.run_for(awake, StressEffect(do="stress", amount=step.get("cost", "1"), cause="ship"))
    if critical:
        turn.run_for(awake, {"do": "panic"})
