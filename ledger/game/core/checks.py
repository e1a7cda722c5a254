"""Checks and Saves, and the consequences of failing them."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar, Literal

from ledger import limits
from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import AftermathStep, Task
from ledger.engine.command import Judged, Rolling, Skilled
from ledger.engine.fields import SAVE_TERMS, STAT_TERMS, Actor, Holds, Open, Who
from ledger.engine.secret_options import MayBeSecret
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused
from ledger.game.core.advantage import advantage_of
from ledger.game.core.answering import owe_ruling, ruling_made, with_owed
from ledger.game.core.effects import end_condition
from ledger.game.core.model.character import Sheet, figure, has_condition, in_order
from ledger.game.core.model.owed import Asking, CheckStep, Purpose
from ledger.game.core.model.rolls import (
    Advantage,
    CheckRolled,
    CheckTerms,
    JudgedRoll,
    RulingNotes,
    SaveRolled,
    SkillBonus,
    Thrown,
)
from ledger.game.core.rules.checks import OUTCOMES, SUCCESSES, judge_check
from ledger.game.core.rules.dice import D100, parse_amount, without_unit, wounds_in
from ledger.game.core.rules.effects import StressEffect
from ledger.game.core.rules.skills import SKILLS, TIERS
from ledger.game.core.rules.terms import ROLLABLE, SAVES, STATS, STATS_AND_SAVES, Rollable, one_of
from ledger.words import Term, comparable

CheckKind = Literal["check", "save"]


def amount_of(typed: str | int, negative: bool = False) -> str:
    """Check a typed amount, and return it in the form that a step stores."""
    if parse_amount(str(typed)).most < 0 and not negative:
        raise Refused("negative_amount", text=typed)
    return without_unit(str(typed))


def wounds_of(typed: str | int | None) -> int | str | None:
    """The direct Wounds in `1 Wound` or `1d5 Wounds`. None if it is any other amount."""
    if typed is None or (text := wounds_in(typed)) is None:
        return None
    amount = parse_amount(amount_of(text))
    if not 1 <= amount.most <= limits.WOUNDS:
        raise Refused("out_of_bounds", field=Term("field", "wounds"), value=text, low=1, high=limits.WOUNDS)
    return text if amount.dice else amount.most


def skill_of(decision: Decision, typed: str, sheets: list[Sheet]) -> str:
    if typed in SKILLS:
        return typed
    return decision.any_term("skill", typed, own=[skill for sheet in sheets for skill in sheet["skills"]])


def how_called(command: Rolling) -> Literal["with_dice", "bare"]:
    """A command with dice answers an owed roll. A bare one calls for a new roll."""
    return "with_dice" if command.dice else "bare"


def check_step(
    decision: Decision,
    command: Judged,
    sheets: list[Sheet],
    kind: CheckKind,
    stat: Rollable,
    then: Purpose | None = None,
) -> CheckStep:
    """The step for a d100 roll that the Warden calls."""
    if command.ruled and not comparable(command.reason or ""):
        raise Refused("ruling_needs_reason")
    skill, cost = getattr(command, "skill", None), getattr(command, "stress", None)
    called: CheckStep = {
        "do": "check",
        "kind": kind,
        "stat": stat,
        "called": how_called(command),
        "skill": skill_of(decision, skill, sheets) if skill else "",
        "cost": "" if cost is None else amount_of(cost),
        "adv": command.adv,
        "dis": command.dis,
        "straight": command.straight,
        "mod": command.mod,
        "secret": getattr(command, "secret", False),
    }
    if command.ruled and command.reason:
        called["ruled"], called["reason"] = decision.term("outcome", command.ruled, OUTCOMES), command.reason
    if then:
        called["then"] = then
    return without_empty(called)


class Check(Skilled, MayBeSecret, words="check"):
    options_since: ClassVar = {"by": 2}
    who: Actor[Who]
    stat: Open[Annotated[str, Holds("term", terms=(*STAT_TERMS, "field.instinct"))]]
    _: KW_ONLY
    # For a ship's roll, the character who helps.
    by: Who | None = None


class Save(Skilled, MayBeSecret, words="save"):
    options_since: ClassVar = {"by": 2}
    who: Actor[Who]
    stat: Open[Annotated[str, Holds("term", terms=(*SAVE_TERMS, "field.loyalty"))]]
    _: KW_ONLY
    # For a ship's roll, the character who helps.
    by: Who | None = None


def _call(decision: Decision, command: Check | Save) -> None:
    sheets = decision.group(command.who)
    stat = decision.term("field", command.stat, ROLLABLE)
    kind: CheckKind = "check" if isinstance(command, Check) else "save"
    if stat in (SAVES if kind == "check" else STATS):
        other = "save" if kind == "check" else "check"
        raise Refused(f"is_a_{other}", stat=Term("field", stat), who=command.who, typed=command.stat)
    decision.run_for(sheets, check_step(decision, command, sheets, kind, stat))


decides(Check)(_call)
decides(Save)(_call)


def base_of(sheet: Sheet, stat: Rollable) -> int:
    """A creature's Instinct stands in for every Stat and Save that it lacks."""
    stands_in = sheet[stat] is None and stat != "loyalty" and sheet["instinct"] is not None
    return figure(sheet, "instinct" if stands_in else stat)


def help_from(
    decision: Decision, sheet: Sheet, asked: Asking, skill: str | None, kind: CheckKind, *scopes: str
) -> tuple[Advantage, SkillBonus]:
    """The [+] or [-] and the skill bonus that a character has for a roll."""
    bonus = _skill_bonus(decision, sheet, skill, kind)
    if skill and "no_bonus" not in bonus and decision.rules["simple_skills"]:
        asked = {**asked, "imposed": {**asked.get("imposed", {}), "adv": f"skill:{skill}"}}
        bonus = {"skill": skill, "bonus": 0}
    return advantage_of(decision, sheet, asked, "all", *scopes), bonus


def _skill_bonus(decision: Decision, sheet: Sheet, skill: str | None, kind: CheckKind) -> SkillBonus:
    if skill is None:
        return {}
    if skill not in sheet["skills"]:
        return {"skill": skill, "bonus": 0, "no_bonus": "lacks"}
    if any(c["id"] == "loss_of_confidence" and c.get("skill") == skill for c in sheet["conditions"].values()):
        return {"skill": skill, "bonus": 0, "no_bonus": "loss_of_confidence"}
    if kind == "save" and not decision.rules["skills_on_saves"]:
        return {"skill": skill, "bonus": 0, "no_bonus": "house_rule"}
    return {"skill": skill, "bonus": decision.rules["skill_bonuses"][TIERS.index(sheet["skills"][skill])]}


def _terms_of(decision: Decision, sheet: Sheet, step: CheckStep) -> CheckTerms:
    purpose = step["then"]["do"] if "then" in step else None
    rest = purpose == "rest"
    stat = min(SAVES, key=lambda save: base_of(sheet, save)) if rest else step["stat"]
    used, scope = (None, "rest") if rest else (step.get("skill"), stat)
    advantage, skill = help_from(decision, sheet, step, used, step["kind"], scope)
    base = base_of(sheet, stat)
    target = base + skill.get("bonus", 0) + step.get("mod", 0)
    about: CheckTerms = {"stat": stat, "base": base, "target": target}
    about = {**about, **advantage, **skill}
    if "mod" in step:
        about["mod"] = step["mod"]
    if has_condition(sheet, "doomed"):
        about["doomed"] = True
    if purpose:
        about["purpose"] = purpose
    if purpose == "resist":
        about["against"] = step["cause"]
    return about


@step(CheckStep)
def _check(decision: Decision, sheet: Sheet, step: CheckStep) -> list[Task] | None:
    unrolled, step, key = with_owed(decision, sheet, step)
    about = _terms_of(decision, sheet, step)
    mode, rest = about.get("mode"), about.get("purpose") == "rest"

    def judge(thrown: Thrown) -> JudgedRoll:
        kept = outcome = None
        notes: RulingNotes = {}
        if faces := thrown["dice"]:
            kept, outcome = judge_check(faces, about["target"], mode, decision.rules, "doomed" in about, rest)
            if "ruled" not in step:
                return {**about, **thrown, "kept": kept, "outcome": outcome, **notes}
        notes["rolled"], notes["reason"] = outcome, step["reason"]
        return {**about, **thrown, "kept": kept, "outcome": step["ruled"], **notes}

    count = 0 if "ruled" in step and not decision.dice.offered() else 2 if mode else 1
    kind = CheckRolled if step["kind"] == "check" else SaveRolled
    rolled = decision.roll(sheet["id"], kind, about, [D100] * count, judge)
    if rolled is None:
        owe_ruling(decision, sheet, {**unrolled, "stat": about["stat"]} if rest and unrolled else unrolled)
    elif step.get("secret"):
        # A secret roll has no consequences until it is revealed.
        secret: JudgedRoll = {**rolled, "of": sheet["id"]}
        if "cost" in step:
            secret["cost"] = step["cost"]
        decision.append(decision.keep_secret(), kind, secret)
    else:
        decision.append(sheet, kind, rolled)
        ruling_made(decision, sheet, about, key)
        if sheet["status"] != "active":
            decision.remind(sheet, "status", sheet["status"])
        elif step["kind"] == "check":
            remind_of(decision, sheet, "action")
        if sheet["conditions"] and rolled["outcome"] in SUCCESSES:
            _break_free(decision, sheet, rolled["stat"])
        if "then" in step or rolled["outcome"] != "success":
            return [(sheet, aftermath(step["kind"], rolled, step.get("cost"), step.get("then")))]
    return None


def _break_free(decision: Decision, sheet: Sheet, stat: Rollable) -> None:
    for key, condition in in_order(sheet["conditions"]):
        if condition.get("ends_on") == stat:
            end_condition(decision, sheet, key, "check")


def remind_of(decision: Decision, sheet: Sheet, occasion: str) -> None:
    if sheet["conditions"]:
        for id in sorted({c["id"] for c in sheet["conditions"].values() if c.get("remind") == occasion}):
            decision.remind(sheet, "condition", id)


def aftermath(
    kind: CheckKind, rolled: JudgedRoll, cost: str | None, then: Purpose | None = None
) -> AftermathStep:
    return {
        "do": "aftermath",
        "kind": kind,
        "stat": rolled["stat"],
        "outcome": rolled["outcome"],
        "kept": rolled["kept"],
        "cost": cost,
        "then": then,
    }


@step(AftermathStep)
def _aftermath(decision: Decision, sheet: Sheet, step: AftermathStep) -> list[Task]:
    outcome, then = step["outcome"], step["then"]
    purpose = then["do"] if then else None
    tasks: list[Task] = []
    if then and (outcome in SUCCESSES or purpose in ("shore_leave", "resist")):
        then = then.copy()
        then["outcome"], then["kept"] = outcome, step["kept"]
        tasks.append((sheet, then))
    if outcome == "critical_success" and decision.rules["critical_relief"]:
        tasks.append((sheet, StressEffect(do="stress", amount="-1", cause="critical_relief")))
    if outcome in SUCCESSES or sheet["kind"] != "player":
        return tasks
    if decision.rules["opt_in_stress"] and step["cost"] is None:
        decision.remind(sheet, "opt_in", "panic" if outcome == "critical_failure" else None)
        return tasks
    # Shore leave has its own rule for the Stress of an ordinary failure.
    if step["cost"] != "0" and (purpose != "shore_leave" or outcome == "critical_failure"):
        overflow = one_of(STATS_AND_SAVES, step["stat"]) or "sanity"
        tasks.append(
            (
                sheet,
                StressEffect(do="stress", amount=step["cost"] or "1", overflow=overflow, cause=step["kind"]),
            )
        )
    if step["kind"] == "save":
        shaken = StressEffect(do="stress", amount="1", by=sheet["id"])
        scientist = sheet["class"] == "scientist" and step["stat"] == "sanity" and purpose != "rest"
        for other in decision.crew_of(sheet, close=True):
            if scientist:
                tasks.append((other, StressEffect({**shaken, "cause": "scientist"})))
            if has_condition(other, "deflated"):
                tasks.append((other, StressEffect({**shaken, "cause": "condition:deflated"})))
    if outcome == "critical_failure":
        tasks.append((sheet, {"do": "panic"}))
    return tasks
