"""The effects that table rows are made of: changed numbers, Conditions, status and the Death Save."""

from __future__ import annotations

from collections.abc import Iterable

from ledger import limits
from ledger.deciding.turn import Step, Task, Turn, given, step
from ledger.domain.aggregates import OUT_OF_PLAY, Sheet, in_order
from ledger.domain.events import Data
from ledger.rules.dice import parse_duration, seconds
from ledger.rules.tables import CONDITIONS, Effect, Row

_BEHAVIOUR = ("mode", "on", "once", "damage", "skill")


def label_of(turn: Turn, row: Row) -> Data:
    """A row's id, with the table's own words for it if it has any."""
    text = turn.rules.get(f"wording.{row['id']}") or row.get("text")
    return {"id": row["id"], **given(name=row.get("name"), text=text)}


def effects_of(turn: Turn, sheet: Sheet, effects: Iterable[Effect], cause: str) -> list[Task]:
    tasks: list[Task] = []
    for effect in effects:
        step = {**effect, "cause": cause}
        to = step.pop("to", "self")
        if to == "self":
            tasks.append((sheet, step))
        else:
            tasks += [(other, {**step, "by": sheet["id"]}) for other in turn.crew_of(sheet, to == "close")]
    return tasks


@step("save")
def _save(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    return [(sheet, {**step, "do": "check", "kind": "save"})]


@step("change")
def _change(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    field = step["field"]
    if sheet[field] is None or (amount := turn.amount(sheet, step, field)) is None:
        return None
    highest = {"min_stress": turn.rules["max_stress"], "max_wounds": limits.WOUNDS}.get(field, limits.AMOUNT)
    value = min(highest, max(int(field == "max_health"), sheet[field] + amount))
    turn.change(sheet, "sheet.changed", value, field, cause=step.get("cause"))
    keep_in_bounds(turn, sheet)
    if field == "max_wounds" and amount < 0 and sheet["wounds"] >= sheet["max_wounds"]:
        return [(sheet, {"do": "last_wound"})]
    return None


def keep_in_bounds(turn: Turn, sheet: Sheet) -> None:
    """Bring Stress, Health and Wounds back inside limits that have moved."""
    if sheet["stress"] is not None:
        highest = turn.rules["max_stress"]
        turn.change(sheet, "sheet.changed", min(sheet["min_stress"], highest), "min_stress", cause="limit")
        stress = max(sheet["min_stress"], min(sheet["stress"], highest))
        if stress != sheet["stress"]:
            moved = {"before": sheet["stress"], "after": stress, "amount": stress - sheet["stress"]}
            turn.emit(sheet, "stress.changed", {**moved, "cause": "limit"})
    if sheet["health"] is not None:
        turn.change(sheet, "health.changed", min(sheet["health"], sheet["max_health"]), cause="limit")
    turn.change(sheet, "sheet.changed", min(sheet["wounds"], sheet["max_wounds"]), "wounds", cause="limit")


@step("heal")
def _heal(turn: Turn, sheet: Sheet, step: Step) -> None:
    if sheet["health"] is not None and (amount := turn.amount(sheet, step, "healing")) is not None:
        health = min(sheet["max_health"], sheet["health"] + max(0, amount))
        cause = step.get("cause", "healing")
        turn.emit(sheet, "health.changed", {"before": sheet["health"], "after": health, "cause": cause})


# ---- Conditions


@step("condition")
def _condition(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    condition = {
        "id": step["id"],
        **CONDITIONS.get(step["id"], {}),
        **{k: step[k] for k in _BEHAVIOUR if k in step},
    }
    if "for" in step:
        amount, unit = parse_duration(step["for"])
        rounds = unit == "r"
        since = turn.world.campaign.state["round"] if rounds else turn.world.clock
        condition.update(unit="rounds" if rounds else "seconds", since=since, until=None)
    elif "choose" not in step and any(
        {**held, "entry": 0, "n": 0} == {**condition, "entry": 0, "n": 0}
        for held in sheet["conditions"].values()
    ):
        turn.remind(sheet, "already", step["id"])
        return None
    key, order = turn.stamp(sheet, step["id"])
    turn.put(sheet, "condition.added", key, {**condition, **order}, cause=step.get("cause"))
    if "choose" in step:
        _owe_skill(turn, sheet, key)
    if "for" not in step:
        return None
    return [
        (
            sheet,
            {
                "do": "duration",
                "key": key,
                "amount": amount,
                "unit": unit,
                "cause": f"condition:{step['id']}",
            },
        )
    ]


@step("duration")
def _duration(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    condition = sheet["conditions"].get(step["key"])
    if condition is None or (length := turn.amount(sheet, step, "duration")) is None:
        return None
    until = condition["since"] + (length if step["unit"] == "r" else seconds(length, step["unit"]))
    turn.put(sheet, "condition.timed", step["key"], {**condition, "until": until})
    return [(sheet, {"do": "expire"})]


@step("expire")
def _expire(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    now = {"rounds": turn.world.campaign.state["round"], "seconds": turn.world.clock}
    for key, condition in in_order(sheet["conditions"]):
        if condition.get("until") is not None and condition["until"] <= now[condition["unit"]]:
            end_condition(turn, sheet, key, "expired")
            then = (
                [{**condition["then"], "cause": f"condition:{condition['id']}"}]
                if "then" in condition
                else []
            )
            return [(sheet, following) for following in (*then, step)]
    return None


def end_condition(turn: Turn, sheet: Sheet, key: str, cause: str | None) -> None:
    turn.put(sheet, "condition.removed", key, None, cause=cause)
    for owed_key, owed in in_order(sheet["owed"]):
        if owed["step"].get("key") == key:
            turn.put(sheet, "owed.dropped", owed_key, None)


def end_conditions(turn: Turn, sheet: Sheet, ids: Iterable[str], cause: str | None) -> None:
    for key, condition in in_order(sheet["conditions"]):
        if condition["id"] in ids:
            end_condition(turn, sheet, key, cause)


def confident_skills(sheet: Sheet) -> list[str]:
    lost = {condition.get("skill") for condition in sheet["conditions"].values()}
    return sorted(skill for skill in sheet["skills"] if skill not in lost)


@step("lose_skill")
def _lose_skill(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    return [(sheet, {**step, "do": "condition", "id": "loss_of_confidence", "choose": True})]


def _owe_skill(turn: Turn, sheet: Sheet, key: str) -> None:
    choosing = sum(owed["step"]["do"] == "choose_skill" for owed in sheet["owed"].values())
    if len(confident_skills(sheet)) > choosing:
        turn.owe(sheet, "choice", {"do": "choose_skill", "key": key})


@step("choose_skill")
def _choose_skill(turn: Turn, sheet: Sheet, step: Step) -> None:
    skill = turn.term("skill", step["choice"], confident_skills(sheet), own=confident_skills(sheet))
    turn.put(sheet, "condition.timed", step["key"], {**sheet["conditions"][step["key"]], "skill": skill})


# ---- status


@step("status")
def _status(turn: Turn, sheet: Sheet, step: Step) -> None:
    if step.get("from", sheet["status"]) == sheet["status"]:
        turn.change(sheet, "status.changed", step["status"], cause=step.get("cause"))
        follow_status(turn, sheet)


def follow_status(turn: Turn, sheet: Sheet) -> None:
    """A Death Save is owed exactly while a character is down, and the dead owe nothing."""
    status = sheet["status"]
    if status == "down":
        if not any(owed["kind"] == "death_save" for owed in sheet["owed"].values()):
            turn.owe(sheet, "death_save", {"do": "vitals"})
        return
    for key, owed in in_order(sheet["owed"]):
        if status in OUT_OF_PLAY or owed["kind"] == "death_save":
            turn.put(sheet, "owed.dropped", key, None)
    end_conditions(turn, sheet, {"dying", "unconscious"} - {status}, "status")


@step("death_save")
def _death_save(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    status = "down" if sheet["kind"] == "player" else "dead"
    return [(sheet, {"do": "status", "status": status, "cause": step.get("cause")})]


@step("last_wound")
def _last_wound(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    if turn.rules["max_wounds"] == "death":
        return [(sheet, {"do": "status", "status": "dead", "cause": "max_wounds"})]
    return [(sheet, {"do": "death_save", "cause": "max_wounds"})]
