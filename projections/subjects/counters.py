"""Counters and countdowns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.game.core.rules.dice import DAY, HOUR, MONTH, ROUND_SECONDS
from ledger.game.counters.model import (
    CounterAdded,
    CounterChanged,
    CounterCorrected,
    CounterPaced,
    CounterRanOut,
    CounterRemoved,
    CounterRevealed,
    CounterState,
    Pace,
)
from projections.telling.changes import field_changed
from projections.telling.lines import LogLine, because
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft

_UNITS = {ROUND_SECONDS: "round", 60: "minute", HOUR: "hour", DAY: "day", 7 * DAY: "week", MONTH: "month"}


# ---- the board


def pace_of(words: Vocabulary, pace: Pace | None) -> str:
    if pace is None:
        return ""
    unit = _UNITS.get(pace["every"])
    every = words.say(f"unit.{unit}") if unit else words.span(pace["every"], "seconds")
    return words.say("pace", change=f"{pace['change']:+}", every=every)


def counter_text(words: Vocabulary, counter: CounterState, paced: bool = False) -> str:
    text = because(f"{counter['name']} {counter['value']}", pace_of(words, counter.get("pace")) * paced)
    return f"{text} {words.say('secret')}" if counter["hidden"] else text


# ---- the log

in_log(CounterCorrected)(field_changed)
in_log(CounterAdded)(lambda words, data: _arrives(words, data["state"], "counter_added"))
in_log(CounterRevealed)(lambda words, data: _arrives(words, data["state"], "counter_revealed"))
in_log(CounterChanged)(lambda words, data: [LogLine(words.say("counter_changed", **data))])


def _arrives(words: Vocabulary, counter: CounterState, key: str) -> list[LogLine]:
    return [LogLine(because(words.say(key, value=counter["value"]), pace_of(words, counter.get("pace"))))]


@in_log(CounterPaced)
def _paced(words: Vocabulary, data: CounterPaced) -> list[LogLine]:
    return [
        LogLine(
            words.say(
                "counter_paced" if data["after"] else "counter_still", pace=pace_of(words, data["after"])
            )
        )
    ]


@in_log(CounterRanOut)
def _ran_out(words: Vocabulary, data: CounterRanOut) -> list[LogLine]:
    loud = words.say("counter_zero")
    return [LogLine(because(loud, words.moment(data["at"])), "alarm", loud)]


@in_log(CounterRemoved)
def _removed(words: Vocabulary, data: CounterRemoved) -> list[LogLine]:
    return [] if data.get("cause") == "revealed" else [LogLine(words.say("counter_removed"))]


# ---- the story


def _of_counter(draft: BeatDraft, key: str, weight: Weight, value: int = 0) -> None:
    name = draft.wording.name(draft.who)
    draft.about(None).say(f"counter.{key}", weight, name=name, value=value)


@in_story(CounterAdded)
def _counter_clauses(draft: BeatDraft, counter: CounterAdded) -> None:
    pace = counter["state"].get("pace")
    key = "counts_down" if pace and pace["change"] < 0 else "starts"
    _of_counter(draft, key, Weight.NOTABLE, counter["state"]["value"])


@in_story(CounterRevealed)
def _counter_revealed_clauses(draft: BeatDraft, counter: CounterRevealed) -> None:
    _of_counter(draft, "revealed", Weight.NOTABLE, counter["state"]["value"])


@in_story(CounterChanged)
def _counted_clauses(draft: BeatDraft, change: CounterChanged) -> None:
    if change["after"] > change["before"]:
        # Tell a refill, or the next "drops to" would make no sense.
        weight = Weight.ROUTINE if change.get("cause") == "time" else Weight.NOTABLE
        _of_counter(draft, "rises", weight, change["after"])
    elif 0 < change["after"] < change["before"]:
        _of_counter(draft, "falls", Weight.ROUTINE, change["after"])


@in_story(CounterRanOut)
def _ran_out_clauses(draft: BeatDraft, data: CounterRanOut) -> None:
    _of_counter(draft, "runs_out", Weight.NOTABLE)


@in_story(CounterRemoved)
def _removed_clauses(draft: BeatDraft, change: CounterRemoved) -> None:
    if change.get("cause") != "revealed":
        _of_counter(draft, "removed", Weight.CLERICAL)


@in_story(CounterPaced)
def _paced_clauses(draft: BeatDraft, data: object) -> None:
    draft.small_print()
