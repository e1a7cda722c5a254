"""Damage, Wounds, the Wounds table and the Death Save."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.checks import amount_of, oldest_owed
from ledger.deciding.effects import effects_of, label_of
from ledger.deciding.turn import Step, Task, Turn, decides, given, step
from ledger.domain.aggregates import Sheet
from ledger.domain.commands import Damage, Harming, Vitals, Wound
from ledger.domain.events import Data
from ledger.errors import Refused
from ledger.rules import damage
from ledger.rules.dice import ROW_D10, net_mode
from ledger.rules.terms import WOUND_TYPES

_TOLD = ("anti_armor", "direct", "range", "metres", "gap", "cause", "by", "critical")


def range_of(turn: Turn, typed: str | int | None) -> Data:
    if typed is None:
        return {}
    if measured := damage.band_at(str(typed).strip()):
        return {"range": measured[0], "metres": str(typed).lower().strip(" metros"), **given(gap=measured[1])}
    return {"range": turn.term("range", str(typed), damage.BANDS)}


def wound_type(turn: Turn, typed: str | None) -> str | None:
    return None if typed is None else turn.term("wound", typed, WOUND_TYPES)


def hit_of(turn: Turn, command: Harming) -> Data:
    """How a hit lands, apart from its amount."""
    typed = str(command.cover or 0).strip()
    if typed.isascii() and typed.isdigit():
        if len(typed) > 7 or int(typed) > limits.AMOUNT:
            raise Refused("amount_too_big", text="cover", limit=limits.AMOUNT)
        cover, cover_dr = int(typed), 0
    else:
        cover, cover_dr = damage.COVER[turn.term("cover", typed, tuple(damage.COVER))]
    return {
        **given(
            type=wound_type(turn, command.type), anti_armor=command.anti_armor, cover=cover, cover_dr=cover_dr
        ),
        **given(wound_adv=command.wound_adv, wound_dis=command.wound_dis),
        **range_of(turn, command.range),
    }


@decides(Damage)
def _call_damage(turn: Turn, command: Damage) -> None:
    flags = given(adv=command.adv, dis=command.dis)
    turn.run_for(
        command.who, {"do": "damage", "amount": amount_of(command.amount), **flags, **hit_of(turn, command)}
    )


@step("damage")
def _damage(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    amount = turn.amount(
        sheet, step, "damage", **{mode: ["warden"] for mode in ("adv", "dis") if mode in step}
    )
    return None if amount is None else [(sheet, {**step, "do": "hit", "amount": max(0, amount)})]


@step("hit")
def _hit(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    amount, cover, cover_dr = step["amount"], step.get("cover", 0), step.get("cover_dr", 0)
    ap, dr = (0, 0) if step.get("direct") else (sheet["ap"], sheet["dr"])
    hit = damage.absorb(amount, ap, dr + cover_dr, cover, step.get("anti_armor", False), turn.rules)
    told = {name: step[name] for name in _TOLD if name in step}
    told.update(
        given(
            cover=cover, cover_dr=cover_dr, cover_destroyed=hit.cover_destroyed, wound_type=step.get("type")
        )
    )
    turn.emit(sheet, "damage.taken", {"amount": amount, "dr": dr, "ap": ap, "through": hit.through, **told})
    if hit.armor_destroyed:
        turn.change(sheet, "armor.destroyed", 0)
    if not hit.through:
        return None
    health, wounds, last = damage.lose_health(
        hit.through, sheet["health"], sheet["max_health"], sheet["wounds"], sheet["max_wounds"]
    )
    if health is not None:
        turn.emit(sheet, "health.changed", {"before": sheet["health"], "after": health, "cause": "damage"})
    return _take_wounds(turn, sheet, step, wounds, last)


def _take_wounds(turn: Turn, sheet: Sheet, step: Step, count: int, last: bool) -> list[Task]:
    roll = {"do": "wound_roll", **given(mode=net_mode(step.get("wound_adv"), step.get("wound_dis")))}
    types = [step["type"]] if "type" in step else step.get("types", [])
    if step.get("either") and len(types) > 1:
        rolls = [{**roll, "options": types}]
    else:
        rolls = [{**roll, "type": type} for type in types] or [roll]
    tasks: list[Task] = []
    for _ in range(count):
        turn.change(sheet, "wound.taken", sheet["wounds"] + 1)
        tasks += [(sheet, roll) for roll in rolls if sheet["kind"] == "player"]
    return [*tasks, (sheet, {"do": "last_wound"})] if last else tasks


@decides(Wound)
def _call_wound(turn: Turn, command: Wound) -> None:
    flags = given(type=wound_type(turn, command.type), wound_adv=command.adv, wound_dis=command.dis)
    turn.run_for(command.who, {"do": "wound", "count": 1, **flags})


@step("wound")
def _wound(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    room = max(0, sheet["max_wounds"] - sheet["wounds"])
    return _take_wounds(turn, sheet, step, min(step["count"], room), step["count"] >= room)


@step("wound_roll")
def _wound_roll(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    mode, type = step.get("mode"), step.get("type")

    def read(faces: list[int]) -> Data:
        row = damage.wound_row(faces, mode)
        return {
            "row": row,
            "severity": damage.severity(row),
            **label_of(turn, turn.rules[f"table.wounds.{type}"][row]),
        }

    about = {"wound_type": type, **given(mode=mode)}
    rolled = turn.roll(sheet, "wound.rolled", about, [ROW_D10] * (2 if mode else 1), read) if type else None
    if rolled is None:
        turn.owe(sheet, "wound", step)
        return None
    turn.emit(sheet, "wound.rolled", rolled)
    row = turn.rules[f"table.wounds.{rolled['wound_type']}"][rolled["row"]]
    return effects_of(turn, sheet, row["effects"], f"wound:{rolled['id']}")


@decides(Vitals)
def _call_vitals(turn: Turn, command: Vitals) -> None:
    turn.run_for(command.who, {"do": "vitals"})


@step("vitals")
def _vitals(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    pending = oldest_owed(sheet, lambda owed: owed["do"] == "vitals")
    if pending is None:
        raise Refused("no_death_save", name=sheet["name"])
    table = turn.rules["table.death"]
    rolled = turn.roll(
        sheet, "death_save.rolled", {}, [ROW_D10], lambda f: {"row": f[0], **label_of(turn, table[f[0]])}
    )
    if rolled is None:
        raise Refused("needs_dice")
    turn.emit(sheet, "death_save.rolled", rolled)
    turn.put(sheet, "owed.settled", pending[0], None)
    effects = table[rolled["row"]]["effects"]
    if not any(effect["do"] == "status" for effect in effects):
        effects = [{"do": "status", "status": "active"}, *effects]
    return effects_of(turn, sheet, effects, f"death:{rolled['id']}")
