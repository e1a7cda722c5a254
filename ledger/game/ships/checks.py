"""Ship Checks, and the attacks, maintenance and Bankruptcy Saves that are made with them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import get_args

from ledger.deciding.decision import Decision, decides, step
from ledger.engine import names
from ledger.engine.command import Skilled
from ledger.engine.fields import Creditor, Prose, RewardName, ShipName, Who
from ledger.engine.stored_types import without_empty
from ledger.engine.streams import SHIP
from ledger.errors import Refused
from ledger.game.combat.attacks import Attack
from ledger.game.conditions.hazards import is_in_cryosleep
from ledger.game.core.advantage import net_advantage, use_up
from ledger.game.core.answering import oldest_owed
from ledger.game.core.checks import Check, Save, check_step, help_from
from ledger.game.core.model.character import OwedSettled, Sheet, has_condition
from ledger.game.core.model.owed import OwedStep, Reward, ShipAim, ShipAmountStep, ShipRollStep
from ledger.game.core.model.rolls import SkillBonus, Thrown
from ledger.game.core.overruling import overrule
from ledger.game.core.rules import terms
from ledger.game.core.rules.checks import SUCCESSES, judge_check
from ledger.game.core.rules.dice import D100
from ledger.game.core.rules.effects import StressEffect
from ledger.game.core.rules.terms import Outcome
from ledger.game.money.debts import creditor_named
from ledger.game.ships.harm import (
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
from ledger.game.ships.model import Party, ShipAttacked, ShipRolled, ShipSheet, ShipTerms
from ledger.game.ships.rules import AFTER_BANKRUPTCY, UNBEATABLE, ShipRollable
from ledger.game.ships.upkeep import take_reward
from ledger.words import term


class Maintain(Skilled, words="ship maintain", since=2):
    who: ShipName
    _: KW_ONLY
    by: Who | None = None
    # What goes wrong if it fails.
    fault: Sequence[Prose] = ()


class Bankruptcy(Skilled, words="ship bankruptcy", since=2):
    who: ShipName
    _: KW_ONLY
    by: Who | None = None
    # What a success brings: `upgrade`, `repair`, `pay` or `save`. It can be left for `ship reward`.
    choice: RewardName | None = None
    # The creditor, if it fails.
    to: Creditor | None = None


Calling = Check | Save | Attack | Maintain | Bankruptcy


def _call(decision: Decision, command: Calling, ship: ShipSheet, stat: ShipRollable, aim: ShipAim) -> None:
    helper = None if command.by is None else decision.one(command.by)
    if command.skill and helper is None:
        raise Refused("skill_needs_helper")
    asked = check_step(decision, command, [helper] if helper else [], "check", "instinct")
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
    _leave_dice_to(decision, ship, helper)
    owed = _answered(decision, called) if decision.dice.more(ship["id"]) or "ruled" in called else None
    if owed is None and (foe := ship_with(decision, called.get("foe", ""))):
        _compare_classes(decision, ship, foe, called, command.reason)
        decision.emit(ship, ShipAttacked, foe=foe["id"])
    # A Bankruptcy Save is paperwork, which can be done from anywhere.
    if helper and stat != "bankruptcy" and not (owed and owed.get("helper") == helper["id"]):
        _check_aboard(decision, ship, helper, command.reason)
    _roll(decision, ship, {**owed, **called} if owed else called)


def _more_secret(ship: ShipSheet, other: Party) -> Party:
    """The party to record a ruling under: the hidden one, if either is."""
    return other if other["hidden"] else ship


def _compare_classes(
    decision: Decision, ship: ShipSheet, foe: ShipSheet, called: ShipRollStep, reason: str | None
) -> None:
    lead = ship["class"] - foe["class"]
    if lead > 0 and decision.applies("ship_classes"):
        called["outclasses"] = True
    elif -lead >= UNBEATABLE and decision.applies("ship_classes"):
        outclassed = Refused("outclassed", name=ship["name"], foe=foe["name"], classes=-lead)
        overrule(decision, _more_secret(ship, foe), "class", reason, outclassed)


def _check_aboard(decision: Decision, ship: ShipSheet, helper: Sheet, reason: str | None) -> None:
    """Refuse a helper who is ashore. Creatures, and tables that do not track places, are exempt."""
    placed = helper["place"] or decision.world.crew_aboard(ship)
    ashore = placed and helper["kind"] != "creature" and helper not in decision.world.aboard(ship)
    if ashore and decision.applies("helper_aboard"):
        refusal = Refused("helper_ashore", name=helper["name"], ship=ship["name"])
        overrule(decision, _more_secret(ship, helper), "ashore", reason, refusal)


def _leave_dice_to(decision: Decision, ship: ShipSheet, helper: Sheet | None) -> None:
    """In a `players` campaign, let the player character who helps a ship roll its dice."""
    if (
        decision.world.campaign.state["dice"] != "players"
        or ship["hidden"]
        or decision.world.crew_aboard(ship)
    ):
        return
    if helper and helper["kind"] == "player" and decision.applies("helpers_dice"):
        decision.dice.helpers[ship["id"]] = helper["id"]


def _answered(decision: Decision, called: ShipRollStep) -> ShipRollStep | None:
    """Settle and return the oldest matching owed roll. A plain Check matches any roll of its Stat."""
    fields = ("ship", "stat", *(("purpose", "foe") if "purpose" in called else ()))

    def fits(owed: OwedStep) -> bool:
        return owed["do"] == "ship_roll" and all(owed.get(field) == called.get(field) for field in fields)

    for sheet in decision.world.crew():
        if (found := oldest_owed(sheet, fits)) and (owed := found[1]["step"])["do"] == "ship_roll":
            decision.put(sheet, OwedSettled, found[0], None)
            return owed
    return None


def _call_check(decision: Decision, command: Check | Save) -> None:
    only_for_characters(command, "secret")
    ship = ship_named(decision, command.who)
    # Some printings call the Stat Weapons.
    typed = "battle" if terms.known("field", command.stat) == "weapons" else command.stat
    stat: ShipRollable = decision.term("field", typed, get_args(ShipRollable))
    if stat == "bankruptcy":
        _bankruptcy(decision, command, ship, {})
        return
    if stat == "thrusters" and has_condition(ship, "navigation_offline"):
        overrule(decision, ship, "navigation", command.reason, Refused("no_navigation", name=ship["name"]))
    _call(decision, command, ship, stat, {})


decides(Check, SHIP)(_call_check)
decides(Save, SHIP)(_call_check)


@decides(Attack, SHIP)
def _call_attack(decision: Decision, command: Attack) -> None:
    only_for_characters(command, *BLOW_OPTIONS, "weapon", "damage_adv", "damage_dis")
    ship, foe = (
        ship_named(decision, command.who),
        ship_named(decision, command.target, in_play=not decision.replay),
    )
    if ship is foe:
        raise Refused("to_themselves", name=ship["name"])
    amount = ship["damage"] or "0" if command.damage is None else megadamage_of(command.damage)
    _call(decision, command, ship, "battle", {"purpose": "attack", "foe": foe["id"], "amount": amount})


@decides(Maintain)
def _call_maintenance(decision: Decision, command: Maintain) -> None:
    faults = [names.check_length(fault) for fault in command.fault[:2]]
    _call(
        decision,
        command,
        ship_named(decision, command.who),
        "systems",
        {"purpose": "maintenance", "faults": faults},
    )


@decides(Bankruptcy)
def _call_bankruptcy(decision: Decision, command: Bankruptcy) -> None:
    aim: ShipAim = {} if command.to is None else {"creditor": creditor_named(decision, command.to)}
    if command.choice is not None:
        aim["reward"] = decision.term("reward", command.choice, get_args(Reward))
    _bankruptcy(decision, command, ship_named(decision, command.who), aim)


def _bankruptcy(decision: Decision, command: Calling, ship: ShipSheet, aim: ShipAim) -> None:
    if ship["bankruptcy"] is None:
        decision.change_field(
            ship, "bankruptcy", roll_now(decision, ship, decision.rules["upkeep"]["bankruptcy"], "bankruptcy")
        )
    _call(decision, command, ship, "bankruptcy", {**aim, "purpose": "bankruptcy"})


@step(ShipRollStep)
def _owed_roll(decision: Decision, sheet: Sheet, step: ShipRollStep) -> None:
    if ship := ship_with(decision, step["ship"]):
        _roll(decision, ship, step)


def _terms_of(decision: Decision, ship: ShipSheet, helper: Sheet | None, step: ShipRollStep) -> ShipTerms:
    if "outclasses" in step:
        step = {**step, "imposed": {"adv": "class"}}
    skill: SkillBonus = {}
    if helper:
        advantage, skill = help_from(decision, helper, step, step.get("skill"), "check")
    else:
        advantage = net_advantage(step, [], [])
    base = ship[step["stat"]] or 0
    about = ShipTerms(stat=step["stat"], base=base, target=base + skill.get("bonus", 0) + step.get("mod", 0))
    about = {**about, **advantage, **skill}
    for field in ("helper", "purpose"):
        if field in step:
            about[field] = step[field]
    return {**about, "mod": step["mod"]} if "mod" in step else about


def _roll(decision: Decision, ship: ShipSheet, step: ShipRollStep) -> None:
    helper = decision.sheet(step["helper"]) if "helper" in step else None
    _leave_dice_to(decision, ship, helper)
    about = _terms_of(decision, ship, helper, step)
    offline = step["stat"] == "battle" and has_condition(ship, "weapons_offline") and "ruled" not in step

    def judge(thrown: Thrown) -> ShipRolled:
        rolled = ShipRolled(
            stat=about["stat"], base=0, target=0, kept=None, outcome="failure", dice=[], source=None
        )
        rolled = {**rolled, **about, **thrown}
        if faces := thrown["dice"]:
            rolled["kept"], rolled["outcome"] = judge_check(
                faces, about["target"], about.get("mode"), decision.rules
            )
        if "ruled" in step:
            rolled["rolled"], rolled["reason"] = rolled["outcome"] if faces else None, step["reason"]
            rolled["outcome"] = step["ruled"]
        return {**rolled, "unrolled": "weapons_offline"} if offline else rolled

    unrolled = offline or ("ruled" in step and not decision.dice.offered())
    rolled = decision.roll(
        ship["id"], ShipRolled, about, [D100] * (0 if unrolled else 1 + ("mode" in about)), judge
    )
    if rolled is None:
        leave_owed(decision, ship, step, helper)
        return
    decision.emit(ship, ShipRolled, **rolled)
    if helper:
        use_up(decision, helper, about)
    try:
        _follow_up(decision, ship, helper, step, rolled["outcome"])
    except Refused:
        if offline and decision.dice.offered():
            raise Refused("offline_takes_no_die", name=ship["name"]) from None
        raise
    if rolled["outcome"] not in SUCCESSES:
        _shake_crew(decision, ship, step, rolled["outcome"] == "critical_failure")


def _follow_up(
    decision: Decision, ship: ShipSheet, helper: Sheet | None, step: ShipRollStep, outcome: Outcome
) -> None:
    purpose, succeeded, times = step.get("purpose"), outcome in SUCCESSES, 2 if "critical" in outcome else 1
    amount = ShipAmountStep(
        do="ship_amount", ship=ship["id"], amount=step.get("amount", decision.rules["upkeep"]["debt"])
    )
    if purpose == "attack" and succeeded:
        if "outclasses" in step and "straight" not in step:
            amount["outclasses"] = True
        take_amount(decision, ship, {**amount, "foe": step["foe"], "times": times}, helper)
    elif purpose == "attack":
        hit(decision, ship, times, "attack")
    elif purpose == "maintenance" and not succeeded:
        for fault in [*step.get("faults", ()), "fault", "fault"][:times]:
            afflict(decision, ship, fault, "maintenance")
    elif purpose == "bankruptcy" and succeeded and "reward" in step:
        take_reward(decision, ship, step["reward"], critical=times > 1)
    elif purpose == "bankruptcy" and outcome == "failure":
        creditor = step.get("creditor") or term(decision.world.campaign.state["lang"], "creditor", "bank")
        take_amount(decision, ship, {**amount, "creditor": creditor}, helper)
    elif purpose == "bankruptcy":
        afflict(decision, ship, AFTER_BANKRUPTCY[outcome], "bankruptcy")


def _shake_crew(decision: Decision, ship: ShipSheet, step: ShipRollStep, critical: bool) -> None:
    aboard = decision.world.crew_aboard(ship)
    awake = [sheet for sheet in aboard if not is_in_cryosleep(sheet) and "away" not in sheet]
    if not aboard and not ship["hidden"] and step.get("purpose") != "attack":
        decision.remind(ship, "nobody_aboard")
    if decision.rules["opt_in_stress"] and "cost" not in step:
        for sheet in awake:
            decision.remind(sheet, "opt_in", "panic" if critical else None)
        return
    decision.actors += [sheet["id"] for sheet in awake]
    if step.get("cost") != "0":
        decision.run_for(awake, StressEffect(do="stress", amount=step.get("cost", "1"), cause="ship"))
    if critical:
        decision.run_for(awake, {"do": "panic"})
