"""Treatments, training, contractors, and what falls due as time passes."""

from ledger.game.core.model.character import Contract, Training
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
from projections.telling.lines import Line, because, details, tells
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary

tells(TreatmentDated)(lambda words, data: [])
tells(MotivationNoted)(lambda words, data: [Line(words.say("motivation", text=data["text"]))])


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


@tells(TreatmentGiven)
def _treated(words: Vocabulary, data: TreatmentGiven) -> list[Line]:
    choice = data.get("choice", "")
    named = words.term("condition" if data["id"] == "defragmentation" else "field", choice)
    if takes := data.get("takes"):
        takes = words.say("treatment_takes", takes=takes, length=words.span(parse_wait(takes), "seconds"))
    return [
        Line(because(words.say("treated", treatment=Term("treatment", data["id"])), named)),
        *details(takes),
    ]


@tells(TrainingChanged)
def _training(words: Vocabulary, data: TrainingChanged) -> list[Line]:
    cause = data.get("cause")
    if training := data["after"]:
        key = (
            "training_begun"
            if cause == "begun"
            else "training_put_off"
            if cause == "cryosleep"
            else "training"
        )
        return [Line(words.say(key, course=course_of(words, training)))]
    skill = Term("skill", data["before"]["skill"] if data["before"] else "")
    return [Line(words.say("training_finished" if cause == "finished" else "training_stopped", skill=skill))]


@tells(JobRolled)
def _job(words: Vocabulary, data: JobRolled) -> list[Line]:
    return [
        Line(
            words.say(
                "job_rolled", dice=[f"{face:02}" for face in data["dice"]], job=Term("job", data["job"])
            )
        )
    ]


@tells(ContractChanged)
def _contract(words: Vocabulary, data: ContractChanged) -> list[Line]:
    before, after = data["before"], data["after"]
    if after is None:
        return [Line(words.say("contract_settled" if data.get("cause") == "settled" else "contract_gone"))]
    if before and {**before, "months": 0} == {**after, "months": 0}:
        return []
    return [
        Line(words.say("hired", terms=terms_of(words, after)) if after["open"] else words.say("dismissed"))
    ]


@tells(WagesChanged)
def _wages(words: Vocabulary, data: WagesChanged) -> list[Line]:
    sums = {"before": wages_of(words, data["before"] or 0), "after": wages_of(words, data["after"] or 0)}
    text = words.say("change", field=Term("field", "wages"), **sums)
    why = words.optional(f"wages.{data.get('cause')}") or ""
    return [Line(because(text, why), "owed" if why else "")]


@tells(FellDue)
def _due(words: Vocabulary, data: FellDue) -> list[Line]:
    what, times = data["what"], data["times"]
    if what == "salary":
        months = words.span(times * MONTH, "seconds")
        text = words.say("due.salary", credits=money(words, data.get("credits", 0)), months=months)
    elif words.optional(f"due.{what}"):
        text = words.say(f"due.{what}", times=words.say("due_times", times=times) if times > 1 else "")
    else:
        text = words.say("due.saves", times=times, hazard=Term("condition", what))
    return [Line(text, "owed")]
