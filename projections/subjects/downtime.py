"""Treatments, training, contractors, and what falls due as time passes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.game.core.model.character import Contract, Sheet, Training
from ledger.game.core.rules.dice import DAY, MONTH, parse_wait
from ledger.game.downtime.model import (
    ContractChanged,
    FellDue,
    JobRolled,
    MotivationNoted,
    TrainingChanged,
    TreatmentDated,
    TreatmentGiven,
    WagesChanged,
)
from ledger.words import Term
from projections.telling.lines import LogLine, because, details
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the sheet


def engagements_of(words: Vocabulary, sheet: Sheet) -> dict[str, list[str]]:
    """Lines of text, by the field that heads them."""
    return {
        "training": [course_of(words, sheet["training"])] if "training" in sheet else [],
        "contract": [terms_of(words, sheet["contract"])] if "contract" in sheet else [],
        "wages": [wages_of(words, sheet["wages"])] if "wages" in sheet else [],
    }


def course_of(words: Vocabulary, training: Training) -> str:
    skill = f"{words.term('skill', training['skill'])} ({words.term('tier', training['tier'])})"
    if "until" in training:
        return words.say("course_until", skill=skill, day=training["until"] // DAY + 1)
    return words.say("course_sessions", skill=skill, count=training["sessions"])


def terms_of(words: Vocabulary, contract: Contract) -> str:
    text = words.say("contract", job=Term("job", contract["job"]), salary=money(words, contract["salary"]))
    return text if contract["open"] else because(text, words.say("job_over"))


def wages_of(words: Vocabulary, owed: int) -> str:
    return money(words, owed) if owed >= 0 else words.say("paid_ahead", amount=money(words, -owed))


# ---- the log

in_log(TreatmentDated)(lambda words, data: [])
in_log(MotivationNoted)(lambda words, data: [LogLine(words.say("motivation", text=data["text"]))])


@in_log(TreatmentGiven)
def _treated(words: Vocabulary, data: TreatmentGiven) -> list[LogLine]:
    choice = data.get("choice", "")
    named = words.term("condition" if data["id"] == "defragmentation" else "field", choice)
    if takes := data.get("takes"):
        takes = words.say("treatment_takes", takes=takes, length=words.span(parse_wait(takes), "seconds"))
    return [
        LogLine(because(words.say("treated", treatment=Term("treatment", data["id"])), named)),
        *details(takes),
    ]


@in_log(TrainingChanged)
def _training(words: Vocabulary, data: TrainingChanged) -> list[LogLine]:
    cause = data.get("cause")
    if training := data["after"]:
        key = (
            "training_begun"
            if cause == "begun"
            else "training_put_off"
            if cause == "cryosleep"
            else "training"
        )
        return [LogLine(words.say(key, course=course_of(words, training)))]
    skill = Term("skill", data["before"]["skill"] if data["before"] else "")
    return [
        LogLine(words.say("training_finished" if cause == "finished" else "training_stopped", skill=skill))
    ]


@in_log(JobRolled)
def _job(words: Vocabulary, data: JobRolled) -> list[LogLine]:
    return [
        LogLine(
            words.say(
                "job_rolled", dice=[f"{face:02}" for face in data["dice"]], job=Term("job", data["job"])
            )
        )
    ]


@in_log(ContractChanged)
def _contract(words: Vocabulary, data: ContractChanged) -> list[LogLine]:
    before, after = data["before"], data["after"]
    if after is None:
        return [LogLine(words.say("contract_settled" if data.get("cause") == "settled" else "contract_gone"))]
    if before and {**before, "months": 0} == {**after, "months": 0}:
        return []
    return [
        LogLine(words.say("hired", terms=terms_of(words, after)) if after["open"] else words.say("dismissed"))
    ]


@in_log(WagesChanged)
def _wages(words: Vocabulary, data: WagesChanged) -> list[LogLine]:
    sums = {"before": wages_of(words, data["before"] or 0), "after": wages_of(words, data["after"] or 0)}
    text = words.say("change", field=Term("field", "wages"), **sums)
    why = words.optional(f"wages.{data.get('cause')}") or ""
    return [LogLine(because(text, why), "owed" if why else "")]


@in_log(FellDue)
def _due(words: Vocabulary, data: FellDue) -> list[LogLine]:
    what, times = data["what"], data["times"]
    if what == "salary":
        months = words.span(times * MONTH, "seconds")
        text = words.say("due.salary", credits=money(words, data.get("credits", 0)), months=months)
    elif words.optional(f"due.{what}"):
        text = words.say(f"due.{what}", times=words.say("due_times", times=times) if times > 1 else "")
    else:
        text = words.say("due.saves", times=times, hazard=Term("condition", what))
    return [LogLine(text, "owed")]


# ---- the story


@in_story(TreatmentDated, JobRolled)
def _bookkeeping_clauses(draft: BeatDraft, data: object) -> None:
    draft.small_print()


@in_story(TreatmentGiven)
def _treated_clauses(draft: BeatDraft, given: TreatmentGiven) -> None:
    draft.say("treated", Weight.NOTABLE, treatment=Term("treatment", given["id"]))


@in_story(TrainingChanged)
def _training_clauses(draft: BeatDraft, change: TrainingChanged) -> None:
    """Tell training that begins or stops. When it finishes, the new skill is told instead."""
    training, cause = change["after"] or change["before"], change.get("cause")
    if training and cause in ("begun", "stopped"):
        draft.say(f"training.{cause}", Weight.NOTABLE, skill=Term("skill", training["skill"]))


@in_story(ContractChanged)
def _contract_clauses(draft: BeatDraft, change: ContractChanged) -> None:
    contract, cause = change["after"], change.get("cause")
    if contract and cause == "hired":
        clause = draft.said("arrives.contractor") or draft.say("arrives.contractor", Weight.NOTABLE)
        clause.key, clause.fields = "hired", {"salary": money(draft.words, contract["salary"])}
        draft.figure(draft.words.term("job", contract["job"]))
    elif cause == "dismissed":
        draft.say("dismissed", Weight.NOTABLE)


@in_story(WagesChanged)
def _wages_clauses(draft: BeatDraft, change: WagesChanged) -> None:
    if (owed := change["after"] or 0) > 0 and not draft.said("hired"):
        key = "is_still_owed" if owed < (change["before"] or 0) else "is_owed"
        draft.say(key, Weight.NOTABLE, sum=money(draft.words, owed))


@in_story(MotivationNoted)
def _motivation_clauses(draft: BeatDraft, noted: MotivationNoted) -> None:
    draft.say("motive", Weight.NOTABLE)
    draft.quote(noted["text"])


@in_story(FellDue)
def _due_clauses(draft: BeatDraft, due: FellDue) -> None:
    if draft.wording.has(f"does.due.{due['what']}"):
        # Salaries fall due every month, so only their payment is worth telling.
        weight = Weight.CLERICAL if due["what"] == "salary" else Weight.NOTABLE
        draft.say(f"due.{due['what']}", weight, sum=money(draft.words, due.get("credits", 0)))
    else:
        draft.figure(draft.wording.counted("saves_not_rolled", due["times"]))
