"""Hazards. Each is a Condition with an exposure, whose effects apply as rounds or hours pass."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.decision import Decision, step
from ledger.deciding.steps import ExposureStep, HourStep, Task
from ledger.errors import Refused
from ledger.game.conditions.rules import (
    BREATH_SECONDS,
    BUILDING_UP,
    CRYOSICKNESS,
    EXTREMES,
    HOURS_TO_EXHAUSTED,
    STARVATION,
    Hazard,
    each_round,
    suffocation,
)
from ledger.game.core.effects import effects_of, end_conditions, owed_to, set_status
from ledger.game.core.model.character import (
    Condition,
    ConditionAdded,
    ConditionTimed,
    Exposure,
    Sheet,
    has_condition,
    in_order,
)
from ledger.game.core.rules.dice import HOUR
from ledger.game.core.rules.effects import Effect
from ledger.game.core.rules.tables import LATER_CONDITIONS
from ledger.game.downtime.model import FellDue
from ledger.game.gear import inventory
from ledger.words import Term


def exposures(sheet: Sheet) -> list[tuple[str, Condition]]:
    return [(key, condition) for key, condition in in_order(sheet["conditions"]) if "exposure" in condition]


def is_in_cryosleep(sheet: Sheet) -> bool:
    return any(condition["id"] == "cryosleep" for _, condition in exposures(sheet))


def _is_shielded(decision: Decision, sheet: Sheet, hazard: str, in_rounds: bool = True) -> bool:
    if hazard != "cryosleep" and is_in_cryosleep(sheet):
        return True
    carried = [
        id
        for id in sheet.get("items", ())
        if inventory.in_stock(sheet, id) and id not in decision.rules["armor"]
    ]
    leaking = in_rounds and hazard in ("no_air", "toxic_air") and has_condition(sheet, "leaking")
    worn = [sheet["armor"]] if sheet["armor"] and (sheet["ap"] or leaking) else []
    return any(hazard in inventory.listed(decision, id).get("stops", ()) for id in (*worn, *carried))


def _listed(decision: Decision, hazard: str) -> Hazard:
    return decision.rules["hazards"].get(hazard, {})


def _level_of(decision: Decision, hazard: str, level: int | None) -> int | None:
    highest = len(_listed(decision, hazard).get("levels", ()))
    if not highest and level is not None:
        raise Refused("hazard_has_no_level", hazard=Term("condition", hazard))
    if hazard == "radiation" and highest and level is None:
        return 1
    if highest and not 1 <= (level or 0) <= highest:
        raise Refused("hazard_needs_level", hazard=Term("condition", hazard), high=highest)
    return level


def expose(decision: Decision, sheet: Sheet, hazard: str, level: int | None) -> None:
    exposure = Exposure(began=decision.world.clock)
    if level := _level_of(decision, hazard, level):
        exposure["level"] = level
    android = sheet["class"] == "android" or ("contract" in sheet and sheet["contract"]["job"] == "android")
    if android and _listed(decision, hazard).get("spares_androids"):
        decision.remind(sheet, "unaffected", hazard)
        return
    if hazard == "cryosickness":
        decision.run([(sheet, CRYOSICKNESS)])
        return
    if _is_shielded(decision, sheet, hazard):
        exposure["shielded"] = True
    held = [(key, condition) for key, condition in exposures(sheet) if condition["id"] == hazard]
    if not held:
        key, order = decision.stamp(sheet, hazard)
        condition: Condition = {"id": hazard, "entry": order["entry"], "n": order["n"], "exposure": exposure}
        decision.put(sheet, ConditionAdded, key, Condition({**condition, **LATER_CONDITIONS.get(hazard, {})}))
    for key, condition in held:
        if condition["exposure"].get("level") == level:
            decision.remind(sheet, "already", hazard)
        else:
            decision.put(sheet, ConditionTimed, key, Condition({**condition, "exposure": exposure}), "level")
    if "shielded" in exposure:
        decision.remind(sheet, "shielded", hazard)


def relieve(decision: Decision, sheet: Sheet, id: str) -> None:
    """End the Conditions that last only while a character is exposed to a hazard."""
    if not any(condition["id"] == id for _, condition in exposures(sheet)):
        return
    if id == "exhaustion":
        end_conditions(decision, sheet, ["exhausted"], None)
    if id == "no_air" and has_condition(sheet, "suffocating"):
        end_conditions(decision, sheet, ["suffocating"], None)
        if sheet["status"] == "unconscious" and not has_condition(sheet, "unconscious"):
            set_status(decision, sheet, "active", None)


@step(ExposureStep)
def _suffer(decision: Decision, sheet: Sheet, step: ExposureStep) -> list[Task]:
    tasks: list[Task] = []
    for key, condition in exposures(sheet):
        hazard, exposure = condition["id"], condition["exposure"]
        if hazard in BUILDING_UP and is_in_cryosleep(sheet) and not exposure.get("shielded"):
            exposure = {**exposure, "began": exposure["began"] + decision.world.clock - step["since"]}
            decision.put(sheet, ConditionTimed, key, Condition({**condition, "exposure": exposure}), "waited")
            continue
        shielded = _is_shielded(decision, sheet, hazard, step["round"])
        if shielded != exposure.get("shielded", False):
            exposure = {**exposure, "began": step["since"], "shielded": shielded}
            decision.put(
                sheet, ConditionTimed, key, Condition({**condition, "exposure": exposure}), "shielded"
            )
            if hazard == "no_air":
                relieve(decision, sheet, hazard)
        if not shielded:
            tasks += effects_of(
                decision, sheet, _effects(decision, sheet, hazard, exposure, step), f"condition:{hazard}"
            )
            tasks += _hours(decision, sheet, hazard, exposure["began"], step["since"])
    return tasks


def _effects(
    decision: Decision, sheet: Sheet, hazard: str, exposure: Exposure, step: ExposureStep
) -> list[Effect]:
    now, level = decision.world.clock, exposure.get("level", 0)
    if hazard == "no_air":
        faints = exposure["began"] + BREATH_SECONDS
        if now < faints or has_condition(sheet, "suffocating"):
            return []
        return suffocation(now if step["round"] else faints)
    if hazard == "hunger" and now - exposure["began"] >= STARVATION:
        decision.remind(sheet, "starving")
    if hazard == "radiation":
        level = max(0, level - has_condition(sheet, "radiation_pills"))
        if level == 3 and has_condition(sheet, "lethal_dose"):
            return []
    effects = each_round(_listed(decision, hazard), level)
    if effects and not step["round"]:
        decision.remind(sheet, "exposed", hazard)
        return []
    return effects


def _hours(decision: Decision, sheet: Sheet, hazard: str, began: int, since: int) -> list[Task]:
    first, last = max(0, since - began) // HOUR + 1, (decision.world.clock - began) // HOUR
    if not _listed(decision, hazard).get("each_hour") or last < first:
        return []
    # Hours that are still owed count towards the limit, so that long waits do not pile them up.
    room = limits.HOURLY_SAVES - len(owed_to(sheet, [hazard]))
    return [(sheet, HourStep(do="hour", hazard=hazard, hour=first, last=last, room=room))]


@step(HourStep)
def _hour(decision: Decision, sheet: Sheet, step: HourStep) -> list[Task]:
    hazard, hour, last = step["hazard"], step["hour"], step["last"]
    if hour > last or (hazard in EXTREMES and has_condition(sheet, "succumbed")):
        return []
    if step["room"] > 0:
        effects, until = _listed(decision, hazard)["each_hour"], hour
    else:
        effects, until = [], last
        decision.emit(sheet, FellDue, what=hazard, times=last - hour + 1)
    if hazard == "exhaustion" and hour <= HOURS_TO_EXHAUSTED <= until:
        effects = [*effects, {"do": "condition", "id": "exhausted"}]
    return [
        *effects_of(decision, sheet, effects, f"condition:{hazard}"),
        (sheet, HourStep({**step, "hour": until + 1, "room": step["room"] - 1})),
    ]
