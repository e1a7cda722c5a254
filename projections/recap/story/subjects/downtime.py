"""Treatments, training, contractors, counters, and what falls due."""

from ledger.game.counters.model import (
    CounterAdded,
    CounterChanged,
    CounterPaced,
    CounterRanOut,
    CounterRemoved,
    CounterRevealed,
)
from ledger.game.downtime import model as events
from ledger.words import Term
from projections.recap.story.clauses import Weight
from projections.recap.story.draft import Draft, tells
from projections.telling.sums import money


@tells(events.TreatmentDated, events.JobRolled, CounterPaced)
def _bookkeeping(draft: Draft, data: object) -> None:
    draft.small_print()


@tells(events.TreatmentGiven)
def _treated(draft: Draft, given: events.TreatmentGiven) -> None:
    draft.say("treated", Weight.NOTABLE, treatment=Term("treatment", given["id"]))


@tells(events.TrainingChanged)
def _training(draft: Draft, change: events.TrainingChanged) -> None:
    """The skill that is learnt tells that it has finished."""
    training, cause = change["after"] or change["before"], change.get("cause")
    if training and cause in ("begun", "stopped"):
        draft.say(f"training.{cause}", Weight.NOTABLE, skill=Term("skill", training["skill"]))


@tells(events.ContractChanged)
def _contract(draft: Draft, change: events.ContractChanged) -> None:
    contract, cause = change["after"], change.get("cause")
    if contract and cause == "hired":
        clause = draft.said("arrives.contractor") or draft.say("arrives.contractor", Weight.NOTABLE)
        clause.key, clause.fields = "hired", {"salary": money(draft.words, contract["salary"])}
        draft.figure(draft.words.term("job", contract["job"]))
    elif cause == "dismissed":
        draft.say("dismissed", Weight.NOTABLE)


@tells(events.WagesChanged)
def _wages(draft: Draft, change: events.WagesChanged) -> None:
    if (owed := change["after"] or 0) > 0 and not draft.said("hired"):
        key = "is_still_owed" if owed < (change["before"] or 0) else "is_owed"
        draft.say(key, Weight.NOTABLE, sum=money(draft.words, owed))


@tells(events.MotivationNoted)
def _motivation(draft: Draft, noted: events.MotivationNoted) -> None:
    draft.say("motive", Weight.NOTABLE)
    draft.quote(noted["text"])


@tells(events.FellDue)
def _due(draft: Draft, due: events.FellDue) -> None:
    if draft.wording.has(f"does.due.{due['what']}"):
        # Salaries fall due for everyone each month. The story is when they are paid.
        weight = Weight.CLERICAL if due["what"] == "salary" else Weight.NOTABLE
        draft.say(f"due.{due['what']}", weight, sum=money(draft.words, due.get("credits", 0)))
    else:
        draft.figure(draft.wording.counted("saves_not_rolled", due["times"]))


def _of_counter(draft: Draft, key: str, weight: Weight, value: int = 0) -> None:
    name = draft.wording.name(draft.who)
    draft.about(None).say(f"counter.{key}", weight, name=name, value=value)


@tells(CounterAdded)
def _counter(draft: Draft, counter: CounterAdded) -> None:
    pace = counter["state"].get("pace")
    key = "counts_down" if pace and pace["change"] < 0 else "starts"
    _of_counter(draft, key, Weight.NOTABLE, counter["state"]["value"])


@tells(CounterRevealed)
def _counter_revealed(draft: Draft, counter: CounterRevealed) -> None:
    _of_counter(draft, "revealed", Weight.NOTABLE, counter["state"]["value"])


@tells(CounterChanged)
def _counted(draft: Draft, change: CounterChanged) -> None:
    if change["after"] > change["before"]:
        # Untold, a refill would make the next "down to" a puzzle.
        weight = Weight.ROUTINE if change.get("cause") == "time" else Weight.NOTABLE
        _of_counter(draft, "rises", weight, change["after"])
    elif 0 < change["after"] < change["before"]:
        _of_counter(draft, "falls", Weight.ROUTINE, change["after"])


@tells(CounterRanOut)
def _ran_out(draft: Draft, data: CounterRanOut) -> None:
    _of_counter(draft, "runs_out", Weight.NOTABLE)


@tells(CounterRemoved)
def _removed(draft: Draft, change: CounterRemoved) -> None:
    if change.get("cause") != "revealed":
        _of_counter(draft, "removed", Weight.CLERICAL)
