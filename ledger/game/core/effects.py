"""The effects that table rows are made of: changed numbers, Conditions, status and the Death Save."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import cast

from ledger import limits
from ledger.deciding.decision import Decision, caused, step
from ledger.deciding.steps import ExpireStep, LastWoundStep, Task
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.conditions.rules import EXTREMES
from ledger.game.core.model.character import (
    OUT_OF_PLAY,
    Condition,
    ConditionAdded,
    ConditionRemoved,
    ConditionTimed,
    OwedDropped,
    Sheet,
    StatusChanged,
    UndamagedChanged,
    figure,
    in_order,
)
from ledger.game.core.model.harm import HealthChanged, StressChanged
from ledger.game.core.model.owed import (
    CheckStep,
    ChooseSkillStep,
    DurationStep,
    OwedStep,
    ResistStep,
    ShipRollStep,
)
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.core.rules.dice import parse_duration, seconds
from ledger.game.core.rules.effects import (
    Behaviour,
    ChangeEffect,
    ConditionEffect,
    DeathSaveEffect,
    Effect,
    HealEffect,
    LoseSkillEffect,
    Row,
    RowLabel,
    SaveEffect,
    Stakes,
    StatusEffect,
)
from ledger.game.core.rules.tables import CONDITIONS, LATER_CONDITIONS
from ledger.game.core.rules.terms import STATS_AND_SAVES, StatOrSave, Status, one_of
from ledger.words import Term


def label_of(decision: Decision, row: Row) -> RowLabel:
    """A row's id, with the table's own words for it if it has any."""
    text = decision.rules["wording"].get(row["id"]) or row.get("text", "")
    return without_empty(RowLabel(id=row["id"], name=row.get("name", ""), text=text))


def effects_of(decision: Decision, sheet: Sheet, effects: Iterable[Effect], cause: str) -> list[Task]:
    tasks: list[Task] = []
    for written in effects:
        effect = written.copy()
        effect["cause"] = cause
        to = effect.pop("to", "self")
        if to == "self":
            tasks.append((sheet, effect))
        else:
            effect["by"] = sheet["id"]
            tasks += [(other, effect) for other in decision.crew_of(sheet, to == "close")]
    return tasks


@step(SaveEffect)
def _save(decision: Decision, sheet: Sheet, step: SaveEffect) -> list[Task]:
    save = CheckStep(do="check", kind="save", stat=step["stat"])
    why = caused(step.get("cause"), step.get("by"))
    save = {**save, **why}
    if "mode" in step:
        save["imposed"] = {step["mode"]: step["cause"]}
    stakes = Stakes(
        passes=step.get("passes", []), fails=step.get("fails", []), fumbles=step.get("fumbles", [])
    )
    if stakes := without_empty(stakes):
        resist = ResistStep(do="resist")
        save["then"] = ResistStep({**resist, **why, **stakes})
    return [(sheet, save)]


@step(ResistStep)
def _resist(decision: Decision, sheet: Sheet, step: ResistStep) -> list[Task]:
    effects = step.get("passes", []) if step["outcome"] in SUCCESSES else step.get("fails", [])
    if step["outcome"] == "critical_failure":
        effects = [*effects, *step.get("fumbles", ())]
    return effects_of(decision, sheet, effects, step["cause"])


def move_figure(decision: Decision, sheet: Sheet, field: StatOrSave, amount: int, cause: str | None) -> None:
    """Change a Stat or Save. Treatment can restore a loss, and a gain is permanent."""
    before = figure(sheet, field)
    whole = sheet.get("undamaged", {}).get(field, before) + max(0, amount)
    decision.change_field(sheet, field, max(0, min(limits.AMOUNT, before + amount)), cause)
    keep_undamaged(decision, sheet, field, min(limits.AMOUNT, whole))


def keep_undamaged(decision: Decision, sheet: Sheet, field: StatOrSave, whole: int) -> None:
    after = whole if sheet["kind"] == "player" and whole > figure(sheet, field) else None
    if after != sheet.get("undamaged", {}).get(field) and decision.applies("longer_sheets"):
        decision.put(sheet, UndamagedChanged, field, after)


@step(ChangeEffect)
def _change(decision: Decision, sheet: Sheet, step: ChangeEffect) -> list[Task] | None:
    field = step["field"]
    if sheet[field] is None or (amount := decision.amount(sheet, step, field)) is None:
        return None
    if stat := one_of(STATS_AND_SAVES, field):
        move_figure(decision, sheet, stat, amount, step.get("cause"))
        return None
    highest = {"min_stress": decision.rules["max_stress"], "max_wounds": limits.WOUNDS}.get(
        field, limits.AMOUNT
    )
    value = min(highest, max(int(field == "max_health"), figure(sheet, field) + amount))
    decision.change_field(sheet, field, value, step.get("cause"))
    keep_in_bounds(decision, sheet)
    if field == "max_wounds" and amount < 0 and sheet["wounds"] >= sheet["max_wounds"]:
        return [(sheet, {"do": "last_wound"})]
    return None


def keep_in_bounds(decision: Decision, sheet: Sheet) -> None:
    """Bring Stress, Health and Wounds back inside limits that have moved."""
    if (before := sheet["stress"]) is not None:
        highest = decision.rules["max_stress"]
        lowest = min(figure(sheet, "min_stress"), highest)
        decision.change_field(sheet, "min_stress", lowest, "limit")
        if (after := max(lowest, min(before, highest))) != before:
            decision.emit(
                sheet, StressChanged, before=before, after=after, amount=after - before, cause="limit"
            )
    if sheet["health"] is not None and sheet["health"] > figure(sheet, "max_health"):
        decision.emit(sheet, HealthChanged, before=sheet["health"], after=sheet["max_health"], cause="limit")
    decision.change_field(sheet, "wounds", min(sheet["wounds"], sheet["max_wounds"]), "limit")


@step(HealEffect)
def _heal(decision: Decision, sheet: Sheet, step: HealEffect) -> None:
    if (before := sheet["health"]) is not None and (
        amount := decision.amount(sheet, step, "healing")
    ) is not None:
        after = min(figure(sheet, "max_health"), before + max(0, amount))
        decision.emit(sheet, HealthChanged, before=before, after=after, cause=step.get("cause", "healing"))


# ---- Conditions


def owed_to(sheet: Sheet, hazards: Iterable[str]) -> list[str]:
    """The keys of the rolls that these hazards have left owed."""
    causes = [f"condition:{hazard}" for hazard in hazards]
    return [key for key, owed in in_order(sheet["owed"]) if owed["step"].get("cause") in causes]


@step(ConditionEffect)
def _condition(decision: Decision, sheet: Sheet, step: ConditionEffect) -> list[Task] | None:
    id = step["id"]
    behaviour = cast(
        Behaviour, {name: value for name, value in step.items() if name in Behaviour.__annotations__}
    )
    condition: Condition = {"id": id, "entry": 0, "n": 0}
    later = id in LATER_CONDITIONS and "custom" not in step and decision.applies("later_terms")
    condition = {**condition, **(LATER_CONDITIONS if later else CONDITIONS).get(id, {}), **behaviour}
    if "for" in step:
        amount, unit = parse_duration(step["for"])
        rounds = unit == "r"
        since = decision.world.campaign.state["round"] if rounds else step.get("since", decision.world.clock)
        condition.update({"unit": "rounds" if rounds else "seconds", "since": since, "until": None})
    elif "choose" not in step and any(
        {**held, "entry": 0, "n": 0} == condition for held in sheet["conditions"].values()
    ):
        decision.remind(sheet, "already", id)
        return None
    key, order = decision.stamp(sheet, id)
    decision.put(sheet, ConditionAdded, key, Condition({**condition, **order}), step.get("cause"))
    for moot in owed_to(sheet, EXTREMES) if id == "succumbed" else ():
        decision.put(sheet, OwedDropped, moot, None)
    if "choose" in step:
        _owe_skill(decision, sheet, key)
    if "for" not in step:
        return None
    return [(sheet, DurationStep(do="duration", key=key, amount=amount, unit=unit, cause=f"condition:{id}"))]


@step(DurationStep)
def _duration(decision: Decision, sheet: Sheet, step: DurationStep) -> list[Task] | None:
    condition = sheet["conditions"].get(step["key"])
    if condition is None or (length := decision.amount(sheet, step, "duration")) is None:
        return None
    until = condition["since"] + (length if step["unit"] == "r" else seconds(length, step["unit"]))
    decision.put(sheet, ConditionTimed, step["key"], Condition({**condition, "until": until}))
    return [(sheet, {"do": "expire"})]


@step(ExpireStep)
def _expire(decision: Decision, sheet: Sheet, step: ExpireStep) -> list[Task] | None:
    now = {"rounds": decision.world.campaign.state["round"], "seconds": decision.world.clock}
    for key, condition in in_order(sheet["conditions"]):
        if (until := condition.get("until")) is not None and until <= now[condition["unit"]]:
            end_condition(decision, sheet, key, "expired")
            then = condition.get("then")
            if then and then["do"] == "condition":
                # The next Condition starts when this one ended, even if that was long ago.
                then = ConditionEffect({**then, "since": until})
            return [
                *effects_of(decision, sheet, [then] if then else [], f"condition:{condition['id']}"),
                (sheet, step),
            ]
    return None


def end_condition(decision: Decision, sheet: Sheet, key: str, cause: str | None) -> None:
    decision.put(sheet, ConditionRemoved, key, None, cause)
    for owed_key, owed in in_order(sheet["owed"]):
        if owed["step"].get("key") == key:
            decision.put(sheet, OwedDropped, owed_key, None)


def end_conditions(decision: Decision, sheet: Sheet, ids: Collection[str], cause: str | None) -> None:
    for key, condition in in_order(sheet["conditions"]):
        if condition["id"] in ids:
            end_condition(decision, sheet, key, cause)


def confident_skills(sheet: Sheet) -> list[str]:
    lost = {condition.get("skill") for condition in sheet["conditions"].values()}
    return sorted(skill for skill in sheet["skills"] if skill not in lost)


@step(LoseSkillEffect)
def _lose_skill(decision: Decision, sheet: Sheet, step: LoseSkillEffect) -> list[Task]:
    lost = ConditionEffect(do="condition", id="loss_of_confidence", choose=True)
    return [(sheet, ConditionEffect({**lost, **caused(step.get("cause"))}))]


def _owe_skill(decision: Decision, sheet: Sheet, key: str) -> None:
    choosing = sum(owed["step"]["do"] == "choose_skill" for owed in sheet["owed"].values())
    if len(confident_skills(sheet)) > choosing:
        decision.owe(sheet, "choice", {"do": "choose_skill", "key": key})


@step(ChooseSkillStep)
def _choose_skill(decision: Decision, sheet: Sheet, step: ChooseSkillStep) -> None:
    skill = decision.any_term("skill", step["choice"], confident_skills(sheet), own=confident_skills(sheet))
    # Check again, because the word may have been resolved against another group member's skills.
    if skill not in confident_skills(sheet) and decision.applies("group_choice"):
        raise Refused("does_not_have", name=sheet["name"], item=Term("skill", skill))
    decision.put(
        sheet, ConditionTimed, step["key"], Condition({**sheet["conditions"][step["key"]], "skill": skill})
    )


# ---- status


@step(StatusEffect)
def _status(decision: Decision, sheet: Sheet, step: StatusEffect) -> None:
    if step.get("from", sheet["status"]) == sheet["status"]:
        set_status(decision, sheet, step["status"], step.get("cause"))


def set_status(decision: Decision, sheet: Sheet, status: Status, cause: str | None) -> None:
    decision.change(sheet, StatusChanged, status, cause)
    follow_status(decision, sheet)


def follow_status(decision: Decision, sheet: Sheet) -> None:
    """A Death Save is owed exactly while a character is down, and the dead owe nothing."""
    status = sheet["status"]
    if status == "down":
        if not any(owed["kind"] == "death_save" for owed in sheet["owed"].values()):
            decision.owe(sheet, "death_save", {"do": "vitals"})
        return
    for key, owed in in_order(sheet["owed"]):
        if status in OUT_OF_PLAY or owed["kind"] == "death_save":
            decision.put(sheet, OwedDropped, key, None)
            _pass_on(decision, sheet, owed["step"])
    end_conditions(decision, sheet, {"dying", "unconscious"} - {status}, "status")


def _pass_on(decision: Decision, gone: Sheet, step: OwedStep) -> None:
    """When a character leaves play, give their owed rolls for a ship or for passing days to a crewmate."""
    ship = next((ship for ship in decision.world.ships() if ship["id"] == step.get("ship")), None)
    if not (ship or step["do"] == "elapse") or not (heir := decision.world.stand_in(ship)):
        return
    if step["do"] == "ship_roll" and step.get("helper") == gone["id"]:
        step = without_empty(ShipRollStep({**step, "helper": "", "skill": ""}))
    decision.owe(heir, "effect", step)


@step(DeathSaveEffect)
def _death_save(decision: Decision, sheet: Sheet, step: DeathSaveEffect) -> None:
    set_status(decision, sheet, "down" if sheet["kind"] == "player" else "dead", step.get("cause"))


@step(LastWoundStep)
def _last_wound(decision: Decision, sheet: Sheet, step: LastWoundStep) -> list[Task]:
    if decision.rules["max_wounds"] == "death":
        return [(sheet, {"do": "status", "status": "dead", "cause": "max_wounds"})]
    return [(sheet, {"do": "death_save", "cause": "max_wounds"})]
