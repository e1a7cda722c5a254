"""Attacks."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import ClassVar

from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import HitStep, Task, WoundStep
from ledger.engine.command import Command, Harming, Skilled
from ledger.engine.fields import Actor, DiceAmount, Number, Open, Target, WeaponName, Who
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.combat.fights import start_by_attack
from ledger.game.combat.model import ShotsFired
from ledger.game.core.advantage import advantage_of, use_up
from ledger.game.core.answering import answers, oldest_owed
from ledger.game.core.checks import amount_of, base_of, check_step, remind_of, wounds_of
from ledger.game.core.harm import blow_of, range_of
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet
from ledger.game.core.model.harm import AttackMade
from ledger.game.core.model.owed import CheckStep, OwedStep, StrikeStep
from ledger.game.core.model.rolls import Sources
from ledger.game.core.overruling import overrule
from ledger.game.core.rules.damage import BANDS
from ledger.game.core.rules.dice import parse_amount
from ledger.game.core.rules.terms import Band, item_term
from ledger.game.gear import inventory
from ledger.game.gear.equipment import figures_of, gun_named, load, own_name, weapon_named
from ledger.game.gear.rules import armory
from ledger.game.gear.rules.armory import Weapon
from ledger.words import Cited, Term, comparable


class Attack(Skilled, Harming, words="attack"):
    options_since: ClassVar = {"by": 2}
    who: Actor[Who]
    target: Open[Target]
    _: KW_ONLY
    weapon: Open[WeaponName | None] = None
    damage: DiceAmount | None = None
    damage_adv: bool = False
    damage_dis: bool = False
    # For a ship's attack, the character who helps.
    by: Who | None = None


@decides(Attack)
def _call_attack(decision: Decision, command: Attack) -> None:
    sheets = decision.group(command.who)
    # On a replay, allow a target that is now dead. Refusing would reveal a hidden target's death.
    foe, *others = decision.named(command.target, in_play=not decision.replay)
    if decision.replay and foe["status"] in OUT_OF_PLAY:
        decision.replay.question(foe["id"], "refused")
    for target in (foe, *others):
        decision.need_present(target)
    decision.run([(sheet, _aim(decision, command, sheet, foe, others)) for sheet in sheets])
    start_by_attack(decision)


def _aim(decision: Decision, command: Attack, sheet: Sheet, foe: Sheet, others: list[Sheet]) -> CheckStep:
    if command.damage is None:
        id = weapon_named(decision, sheet, command.weapon)
    else:
        id = own_name(decision, "weapon", command.weapon or "attack", sorted(sheet["weapons"]))
    if others and not inventory.listed(decision, id).get("blast"):
        raise Refused("one_character", text=command.target)
    weapon = figures_of(decision, sheet, id)
    if command.damage is None and weapon is None:
        raise Refused("not_carried", name=sheet["name"], item=id)
    weapon = weapon or armory.weapon(None, "0", None)
    bare_handed = command.damage is None and weapon["damage"] == armory.BY_STRENGTH
    if bare_handed and sheet["strength"] is None and sheet["instinct"] is None:
        raise Refused("needs_damage", name=sheet["name"])
    blow = blow_of(decision, command)
    band = blow.get("range")
    amount = _damage_at(decision, id, weapon, band) or weapon["damage"]
    wounds = weapon.get("wounds") if command.damage is None else wounds_of(command.damage)
    if command.damage is not None:
        amount = "0" if wounds else amount_of(command.damage)
    strike: StrikeStep = {
        "do": "strike",
        "foe": foe["id"],
        "also": [other["id"] for other in others],
        "weapon": id,
        "amount": amount,
        "adv": command.damage_adv,
        "dis": command.damage_dis,
        "straight": command.straight,
        "types": weapon["types"],
        "either": weapon.get("either", False),
        "anti_armor": weapon.get("anti_armor", False),
        "wounds": wounds or 0,
        "wound_adv": weapon["wound_mode"] == "adv",
        "wound_dis": weapon["wound_mode"] == "dis",
    }
    strike = {**strike, **blow}
    called = check_step(decision, command, [sheet], "check", "combat", without_empty(strike))
    if band in weapon.get("dis_at", ()):
        called["awkward"] = id
    owed = oldest_owed(sheet, answers(called)) if decision.dice.more(sheet["id"]) or command.ruled else None
    if owed is None:
        _ready(decision, sheet, id, command.reason)
        _fire(decision, command, sheet, strike, sheet["weapons"].get(id, weapon))
    elif command.damage is None and command.range is None:
        _keep_called_damage(decision, called, owed[1]["step"])
    return called


def _keep_called_damage(decision: Decision, answer: CheckStep, owed: OwedStep) -> None:
    """When an owed attack is answered without damage or range, keep the damage that it was called with."""
    first, second = owed.get("then") if owed["do"] == "check" else None, answer["then"]
    assert first and first["do"] == "strike" and second["do"] == "strike"
    differs = first["amount"] != second["amount"] or second.get("wounds") not in (None, first.get("wounds"))
    if differs and decision.applies("called_attack"):
        second["amount"] = first["amount"]
        second.pop("wounds", None)


def _damage_at(decision: Decision, id: str, weapon: Weapon, band: Band | None) -> str | None:
    """A weapon's special damage at a band beyond its range, if it has any."""
    beyond = weapon.get("damage_at", {})
    # Older sheets hold a copy of the shotgun that has no damage for Extreme range.
    if (id, band) == ("combat_shotgun", "extreme") and "long" in beyond and decision.applies("shotgun_range"):
        return beyond["long"]
    return beyond.get(band) if band else None


def _ready(decision: Decision, sheet: Sheet, id: str, reason: str | None) -> None:
    inventory.draw(decision, sheet, id, reason)
    over = inventory.listed(decision, id).get("over")
    if over and inventory.in_stock(sheet, id) and sheet["armor"] not in (None, *over):
        unfit = Refused("only_over", item=item_term(id), options=[item_term(armor) for armor in over])
        overrule(decision, sheet, "prerequisite", reason, unfit)


def _fire(decision: Decision, command: Attack, sheet: Sheet, strike: StrikeStep, weapon: Weapon) -> None:
    id = strike["weapon"]
    made = without_empty(AttackMade(foe=strike["foe"], also=strike["also"], weapon=id))
    made = {**made, **range_of(decision, command.range)}
    band, reach = made.get("range"), weapon["range"]
    too_far = (
        band
        and reach
        and BANDS.index(band) > BANDS.index(reach)
        and not _damage_at(decision, id, weapon, band)
    )
    if too_far or weapon["shots"] == 0:
        if command.reason:
            made["reason"] = command.reason
        if not comparable(command.reason or ""):
            if decision.replay:
                decision.replay.question(sheet["id"], "refused")
            elif too_far and reach:
                raise Refused("out_of_range", weapon=Term("weapon", id), reach=Term("range", reach))
            else:
                raise Refused("no_shots", name=sheet["name"], weapon=Term("weapon", id))
    decision.emit(sheet, AttackMade, **made)
    remind_of(decision, sheet, "attack")
    item = inventory.listed(decision, id)
    if item.get("blast") and "also" not in made and decision.applies("weapon_reminders"):
        decision.remind(sheet, "blast", id)
    if item.get("slow") and decision.applies("weapon_reminders"):
        decision.remind(sheet, "slow", id)
    if weapon["shots"]:
        load(decision, sheet, id, Weapon({**weapon, "shots": weapon["shots"] - 1}), "fired")


class Fire(Command, words="fire", since=3):
    """Spend shots without an attack."""

    who: Actor[Who]
    _: KW_ONLY
    weapon: Open[WeaponName | None] = None
    shots: Open[Number] = 1


@decides(Fire)
def _spend_shots(decision: Decision, command: Fire) -> None:
    for sheet in decision.group(command.who):
        decision.take_part(sheet)
        id = gun_named(decision, sheet, command.weapon)
        inventory.draw(decision, sheet, id, None)
        weapon = sheet["weapons"].get(id)
        if weapon is None and id != "unarmed":
            raise Refused("not_carried", name=sheet["name"], item=item_term(id))
        if weapon is None or (left := weapon["shots"]) is None:
            raise Refused("takes_no_shots", weapon=item_term(id))
        if command.shots > left:
            raise Refused("too_few_shots", name=sheet["name"], weapon=item_term(id), left=left)
        if command.shots < 1:
            raise Refused("out_of_bounds", field=Cited("--shots"), value=command.shots, low=1, high=left)
        decision.emit(sheet, ShotsFired, weapon=id, shots=command.shots)
        load(decision, sheet, id, Weapon({**weapon, "shots": left - command.shots}), "fired")


@step(StrikeStep)
def _strike(decision: Decision, sheet: Sheet, step: StrikeStep) -> list[Task] | None:
    foes = list(filter(None, map(decision.sheet, (step["foe"], *step.get("also", ())))))
    if not foes:
        return None
    if "wounds" in step:
        count = decision.amount(sheet, StrikeStep({**step, "amount": str(step["wounds"])}), "wounds")
        return (
            None if count is None else [(foe, WoundStep(do="wound", count=count, blow=step)) for foe in foes]
        )
    critical = decision.rules["critical_damage"] if step["outcome"] == "critical_success" else "none"
    amount: int | None
    if step["amount"] == armory.BY_STRENGTH:
        amount = base_of(sheet, "strength") // 10
    elif critical == "maximum":
        amount = parse_amount(step["amount"]).most
    else:
        advantage = advantage_of(decision, sheet, step, "damage")
        adv = [*advantage.get("adv", ()), *["critical"] * (critical == "advantage")]
        sources = Sources(adv=adv, dis=advantage.get("dis", []), set_aside=advantage.get("set_aside", []))
        if (amount := decision.amount(sheet, step, "damage", without_empty(sources))) is None:
            return None
        use_up(decision, sheet, advantage)
    hit = HitStep(
        do="hit", amount=max(0, amount) * (2 if critical == "double" else 1), blow=step, by=sheet["id"]
    )
    hit["weapon"] = step["weapon"]
    if critical != "none":
        hit["critical"] = critical
    return [(foe, hit) for foe in foes]
