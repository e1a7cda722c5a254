"""Stress, Panic Checks and the rows of the Panic table."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger.deciding.decision import Decision, caused, decides, step
from ledger.deciding.steps import Task, TogetherStep
from ledger.engine.command import Rolling, WithAdvantage
from ledger.engine.event import topic_of
from ledger.engine.fields import Actor, DiceAmount, Open, StatOrSaveName, Who
from ledger.engine.secret_options import MayBeSecret, Sealable
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.core.advantage import advantage_of
from ledger.game.core.answering import owe_ruling, ruling_made, with_owed
from ledger.game.core.checks import amount_of, how_called
from ledger.game.core.effects import effects_of, label_of, move_figure
from ledger.game.core.model.character import Sheet, figure
from ledger.game.core.model.harm import StressChanged
from ledger.game.core.model.owed import CheckStep, PanicRowStep, PanicStep
from ledger.game.core.model.rolls import PanicRolled, PanicSuffered, PanicTerms, PanicVerdict, Thrown
from ledger.game.core.rules.checks import judge_panic, move_stress
from ledger.game.core.rules.dice import D20
from ledger.game.core.rules.effects import PanicRowsEffect, StressEffect
from ledger.game.core.rules.terms import STATS_AND_SAVES, StatOrSave


def stressable(decision: Decision, typed: str) -> list[Sheet]:
    sheets = decision.group(typed)
    for sheet in sheets:
        if sheet["kind"] != "player":
            raise Refused("no_stress", name=sheet["name"])
    return sheets


class Stress(Rolling, Sealable, words="stress"):
    who: Who
    amount: DiceAmount
    _: KW_ONLY
    overflow: StatOrSaveName | None = None


@decides(Stress)
def _call_stress(decision: Decision, command: Stress) -> None:
    overflow = decision.term("field", command.overflow, STATS_AND_SAVES) if command.overflow else None
    called = StressEffect(do="stress", amount=amount_of(command.amount, negative=True))
    if overflow:
        called["overflow"] = overflow
    decision.run_for(stressable(decision, command.who), called)


@step(StressEffect)
def _stress(decision: Decision, sheet: Sheet, step: StressEffect) -> None:
    if sheet["stress"] is None or (amount := decision.amount(sheet, step, "stress")) is None:
        return
    shift_stress(decision, sheet, amount, step.get("cause"), step.get("overflow", "sanity"), step.get("by"))


def shift_stress(
    decision: Decision,
    sheet: Sheet,
    amount: int,
    cause: str | None,
    stat: StatOrSave = "sanity",
    by: str | None = None,
) -> None:
    before = figure(sheet, "stress")
    after, beyond = move_stress(before, amount, figure(sheet, "min_stress"), decision.rules["max_stress"])
    moved: StressChanged = {"before": before, "after": after, "amount": amount}
    moved = {**moved, **caused(cause, by)}
    if beyond:
        moved["overflow"] = beyond
    decision.emit(sheet, StressChanged, **moved)
    if beyond:
        move_figure(decision, sheet, stat, -beyond, "overflow")


def panic_step(command: Panic) -> PanicStep:
    asked = PanicStep(do="panic", called=how_called(command), secret=command.secret, trauma=command.trauma)
    return without_empty(
        PanicStep({**asked, "adv": command.adv, "dis": command.dis, "straight": command.straight})
    )


class Panic(WithAdvantage, MayBeSecret, words="panic"):
    who: Actor[Who]
    _: KW_ONLY
    straight: bool = False
    trauma: Open[bool] = False


@decides(Panic)
def _call_panic(decision: Decision, command: Panic) -> None:
    sheets = stressable(decision, command.who)
    session = decision.world.campaign.state["session"]["number"]
    for sheet in sheets if command.trauma else ():
        if sheet["class"] != "teamster" or command.secret:
            raise Refused("not_a_teamster", name=sheet["name"])
        if sheet["trauma_used"] == session and not decision.replay:
            raise Refused("trauma_used", name=sheet["name"])
    decision.run_for(sheets, panic_step(command))
    for sheet in sheets if command.trauma else ():
        if decision.replay and sheet["trauma_used"] == session:
            decision.replay.question(sheet["id"], "refused")
        decision.change_field(sheet, "trauma_used", session)


@step(PanicStep)
def _panic(decision: Decision, sheet: Sheet, step: PanicStep) -> list[Task] | None:
    unrolled, step, key = with_owed(decision, sheet, step)
    about: PanicTerms = {
        "stress": figure(sheet, "stress"),
        **advantage_of(decision, sheet, step, "all", "panic"),
    }
    same_die = decision.rules["panic_row"] == "same_die"

    def judge(thrown: Thrown) -> PanicRolled:
        kept, panicked = judge_panic(thrown["dice"], about["stress"], about.get("mode"))
        verdict = PanicVerdict(kept=kept, panicked=panicked)
        if panicked and same_die:
            verdict["row"] = kept
        return {**about, **thrown, **verdict}

    rolled = decision.roll(sheet["id"], PanicRolled, about, [D20] * (1 + ("mode" in about)), judge)
    if decision.replay and rolled and rolled["panicked"] and ("row" in rolled) != same_die:
        decision.replay.question(sheet["id"], "other_mode", topic_of(PanicSuffered))
    if rolled is None:
        owe_ruling(decision, sheet, unrolled)
    elif step.get("secret"):
        decision.emit(decision.keep_secret(), PanicRolled, **PanicRolled({**rolled, "of": sheet["id"]}))
    else:
        decision.emit(sheet, PanicRolled, **rolled)
        ruling_made(decision, sheet, about, key)
        return after_panic(decision, sheet, rolled)
    return None


def after_panic(decision: Decision, sheet: Sheet, rolled: PanicRolled) -> list[Task]:
    if not rolled["panicked"]:
        return []
    tasks: list[Task] = [(sheet, without_empty(PanicRowStep(do="panic_row", row=rolled.get("row", 0))))]
    if sheet["class"] == "marine":
        fear = CheckStep(do="check", kind="save", stat="fear", cause="marine", by=sheet["id"])
        # Attach the step to a witness, because the marine's own Panic may take the marine out of play.
        if close := decision.crew_of(sheet, close=True):
            tasks.append((close[0], TogetherStep(do="together", tasks=[(other, fear) for other in close])))
    return tasks


@step(TogetherStep)
def _together(decision: Decision, sheet: Sheet, step: TogetherStep) -> list[Task]:
    return decision.together(step["tasks"])


@step(PanicRowsEffect)
def _panic_rows(decision: Decision, sheet: Sheet, step: PanicRowsEffect) -> list[Task]:
    if sheet["kind"] != "player":
        return []
    row: Task = sheet, {"do": "panic_row"}
    return [(sheet, TogetherStep(do="together", tasks=[row] * step["count"]))]


@step(PanicRowStep)
def _panic_row(decision: Decision, sheet: Sheet, step: PanicRowStep) -> list[Task] | None:
    table = decision.rules["tables"]["panic"]

    def row(number: int) -> PanicSuffered:
        suffered = PanicSuffered(row=number, id="")
        return {**suffered, **label_of(decision, table[number - 1])}

    def judge(thrown: Thrown) -> PanicSuffered:
        return {**row(thrown["dice"][0]), **thrown}

    rolled = (
        row(step["row"]) if "row" in step else decision.roll(sheet["id"], PanicSuffered, {}, [D20], judge)
    )
    if rolled is None:
        decision.owe(sheet, "effect", step)
        return None
    decision.emit(sheet, PanicSuffered, **rolled)
    return effects_of(decision, sheet, table[rolled["row"] - 1]["effects"], f"panic:{rolled['id']}")
