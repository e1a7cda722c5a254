"""Damage, Wounds, the Wounds table and the Death Save."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import ClassVar, cast

from ledger import limits
from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import HitStep, Task, WeaponEffectsStep, WoundStep
from ledger.engine.command import Harming, Rolling, WithAdvantage
from ledger.engine.fields import Actor, DiceAmount, Who, WoundTypeName
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.core.advantage import wardens
from ledger.game.core.answering import oldest_owed
from ledger.game.core.checks import amount_of, wounds_of
from ledger.game.core.effects import effects_of, label_of
from ledger.game.core.model.character import OwedSettled, Sheet
from ledger.game.core.model.harm import ArmorDestroyed, DamageTaken, HealthChanged, Landing, WoundTaken
from ledger.game.core.model.owed import VitalsStep, WoundRollStep
from ledger.game.core.model.rolls import DeathSaveRolled, Thrown, WoundRolled, WoundTerms
from ledger.game.core.rules import damage
from ledger.game.core.rules.dice import ROW_D10, net_mode
from ledger.game.core.rules.effects import Blow, DamageEffect, Distance, WoundsEffect
from ledger.game.core.rules.terms import WOUND_TYPES, WoundType
from ledger.words import Cited


def range_of(decision: Decision, typed: str | int | None) -> Distance:
    if typed is None:
        return {}
    if measured := damage.band_at(str(typed).strip()):
        metres = str(typed).lower().strip(" metros")
        return without_empty(Distance(range=measured[0], metres=metres, gap=measured[1]))
    return {"range": decision.term("range", str(typed), damage.BANDS)}


def wound_type(decision: Decision, typed: str) -> WoundType:
    return decision.term("wound", typed, WOUND_TYPES)


def blow_of(decision: Decision, command: Harming) -> Blow:
    typed = str(command.cover or 0).strip()
    if typed.isascii() and typed.isdigit():
        if len(typed) > 7 or int(typed) > limits.AMOUNT:
            raise Refused("amount_too_big", text="cover", limit=limits.AMOUNT)
        cover, cover_dr = int(typed), 0
    else:
        cover, cover_dr = damage.COVER[decision.term("cover", typed, damage.COVER)]
    blow = Blow(anti_armor=command.anti_armor, cover=cover, cover_dr=cover_dr)
    blow["wound_adv"], blow["wound_dis"] = command.wound_adv, command.wound_dis
    if command.type is not None:
        blow["type"] = wound_type(decision, command.type)
    return {**without_empty(blow), **range_of(decision, command.range)}


class Damage(Harming, words="damage"):
    options_since: ClassVar = {"direct": 2}
    who: Who
    amount: DiceAmount
    _: KW_ONLY
    # The damage goes straight to Health. It ignores armor and DR, and does not break armor.
    direct: bool = False


@decides(Damage)
def _call_damage(decision: Decision, command: Damage) -> None:
    if command.direct and (command.anti_armor or command.cover):
        other = Cited("--anti-armor" if command.anti_armor else "--cover")
        raise Refused("cli.either", one=Cited("--direct"), other=other)
    if wounds := wounds_of(command.amount):
        direct = WoundsEffect(do="wounds", amount=str(wounds))
        decision.run_for(decision.group(command.who), WoundsEffect({**direct, **blow_of(decision, command)}))
        return
    called = DamageEffect(do="damage", amount=amount_of(command.amount), adv=command.adv, dis=command.dis)
    called["direct"] = command.direct
    called = {**without_empty(called), **blow_of(decision, command)}
    decision.run_for(decision.group(command.who), called)


@step(DamageEffect)
def _damage(decision: Decision, sheet: Sheet, step: DamageEffect) -> list[Task] | None:
    amount = decision.amount(sheet, step, "damage", wardens(step.get("adv"), step.get("dis")))
    if amount is None:
        return None
    return [(sheet, HitStep(do="hit", amount=max(0, amount) // (2 if "halved" in step else 1), blow=step))]


@step(HitStep)
def _hit(decision: Decision, sheet: Sheet, step: HitStep) -> list[Task] | None:
    amount, blow = step["amount"], step["blow"]
    if sheet.get("invulnerable"):
        decision.remind(sheet, "invulnerable")
        return None
    ap, dr = (0, 0) if blow.get("direct") else (sheet["ap"], sheet["dr"])
    cover, cover_dr = blow.get("cover", 0), blow.get("cover_dr", 0)
    hit = damage.absorb(amount, ap, dr + cover_dr, cover, blow.get("anti_armor", False), decision.rules)
    known = {**blow, **step, "cover_destroyed": hit.cover_destroyed, "wound_type": blow.get("type")}
    landing = cast(Landing, {name: known[name] for name in Landing.__annotations__ if known.get(name)})
    decision.emit(sheet, DamageTaken, amount=amount, dr=dr, ap=ap, through=hit.through, **landing)
    if hit.armor_destroyed:
        _break_armor(decision, sheet)
    if "weapon" in step:
        _weapon_effects(decision, sheet, step["weapon"], hit.through > 0)
    if not hit.through:
        return None
    health, wounds, last = damage.lose_health(
        hit.through,
        sheet["health"],
        sheet["max_health"],
        sheet["wounds"],
        sheet["max_wounds"],
        decision.rules,
    )
    if health is not None:
        decision.emit(sheet, HealthChanged, before=sheet["health"], after=health, cause="damage")
    return _take_wounds(decision, sheet, blow, wounds, last)


def _break_armor(decision: Decision, sheet: Sheet) -> None:
    if left := damage.ap_left(sheet["ap"], decision.rules):
        decision.change_field(sheet, "ap", left, "armor_wears")
        return
    decision.change(sheet, ArmorDestroyed, 0)
    hazards = {condition["id"] for condition in sheet["conditions"].values() if "exposure" in condition}
    if sheet["armor"] == "vaccsuit" and hazards & {"no_air", "toxic_air"}:
        decision.afterwards.append((sheet, {"do": "condition", "id": "leaking", "for": "1d5r"}))


def _weapon_effects(decision: Decision, sheet: Sheet, weapon: str, harmed: bool) -> None:
    item = decision.rules["items"].get(weapon, {})
    if effects := [*item.get("on_hit", ()), *(item.get("on_harm", ()) if harmed else ())]:
        decision.afterwards.append(
            (sheet, WeaponEffectsStep(do="weapon_effects", weapon=weapon, effects=effects))
        )


@step(WeaponEffectsStep)
def _suffer_weapon(decision: Decision, sheet: Sheet, step: WeaponEffectsStep) -> list[Task]:
    if not decision.applies("weapon_effects"):
        return []
    return effects_of(decision, sheet, step["effects"], f"weapon:{step['weapon']}")


def _take_wounds(decision: Decision, sheet: Sheet, blow: Blow, count: int, last: bool) -> list[Task]:
    roll: WoundRollStep = {"do": "wound_roll"}
    if mode := net_mode(blow.get("wound_adv"), blow.get("wound_dis")):
        roll["mode"] = mode
    types = [blow["type"]] if "type" in blow else blow.get("types", [])
    rolls: list[WoundRollStep] = [{**roll, "type": type} for type in types] or [roll]
    if blow.get("either") and len(types) > 1:
        rolls = [{**roll, "options": types}]
    tasks: list[Task] = []
    for _ in range(count):
        decision.change(sheet, WoundTaken, sheet["wounds"] + 1)
        tasks += [(sheet, roll) for roll in rolls if sheet["kind"] == "player"]
    return [*tasks, (sheet, {"do": "last_wound"})] if last else tasks


class Wound(WithAdvantage, words="wound"):
    who: Who
    _: KW_ONLY
    type: WoundTypeName | None = None


@decides(Wound)
def _call_wound(decision: Decision, command: Wound) -> None:
    blow = Blow(wound_adv=command.adv, wound_dis=command.dis)
    if command.type is not None:
        blow["type"] = wound_type(decision, command.type)
    decision.run_for(decision.group(command.who), WoundStep(do="wound", count=1, blow=blow))


@step(WoundsEffect)
def _wounds(decision: Decision, sheet: Sheet, step: WoundsEffect) -> list[Task] | None:
    count = decision.amount(sheet, step, "wounds")
    return None if count is None else [(sheet, WoundStep(do="wound", count=count, blow=step))]


@step(WoundStep)
def _wound(decision: Decision, sheet: Sheet, step: WoundStep) -> list[Task]:
    if sheet.get("invulnerable"):
        decision.remind(sheet, "invulnerable")
        return []
    room = max(0, sheet["max_wounds"] - sheet["wounds"])
    return _take_wounds(decision, sheet, step["blow"], min(step["count"], room), step["count"] >= room)


@step(WoundRollStep)
def _wound_roll(decision: Decision, sheet: Sheet, step: WoundRollStep) -> list[Task] | None:
    mode, tables = step.get("mode"), decision.rules["tables"]
    rolled = None
    if "type" in step:
        about: WoundTerms = (
            {"wound_type": step["type"], "mode": mode} if mode else {"wound_type": step["type"]}
        )

        def judge(thrown: Thrown) -> WoundRolled:
            row = damage.wound_row(thrown["dice"], mode)
            label = label_of(decision, tables[f"wounds.{step['type']}"][row])
            return {**about, **thrown, "row": row, "severity": damage.severity(row), **label}

        rolled = decision.roll(sheet["id"], WoundRolled, about, [ROW_D10] * (2 if mode else 1), judge)
    if rolled is None:
        decision.owe(sheet, "wound", step)
        return None
    decision.emit(sheet, WoundRolled, **rolled)
    effects = tables[f"wounds.{rolled['wound_type']}"][rolled["row"]]["effects"]
    return effects_of(decision, sheet, effects, f"wound:{rolled['id']}")


class Vitals(Rolling, words="vitals"):
    who: Actor[Who]


@decides(Vitals)
def _call_vitals(decision: Decision, command: Vitals) -> None:
    decision.run_for(decision.group(command.who), {"do": "vitals"})


@step(VitalsStep)
def _vitals(decision: Decision, sheet: Sheet, step: VitalsStep) -> list[Task]:
    pending = oldest_owed(sheet, lambda owed: owed["do"] == "vitals")
    if pending is None:
        raise Refused("no_death_save", name=sheet["name"])
    table = decision.rules["tables"]["death"]

    def judge(thrown: Thrown) -> DeathSaveRolled:
        [row] = thrown["dice"]
        return {**thrown, "row": row, **label_of(decision, table[row])}

    rolled = decision.roll(sheet["id"], DeathSaveRolled, {}, [ROW_D10], judge)
    if rolled is None:
        raise decision.needs_dice()
    decision.emit(sheet, DeathSaveRolled, **rolled)
    decision.put(sheet, OwedSettled, pending[0], None)
    effects = table[rolled["row"]]["effects"]
    if not any(effect["do"] == "status" for effect in effects):
        effects = [{"do": "status", "status": "active"}, *effects]
    return effects_of(decision, sheet, effects, f"death:{rolled['id']}")
