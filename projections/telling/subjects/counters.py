"""Counters."""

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
from projections.telling.lines import Line, because, tells
from projections.telling.vocabulary import Vocabulary

_UNITS = {ROUND_SECONDS: "round", 60: "minute", HOUR: "hour", DAY: "day", 7 * DAY: "week", MONTH: "month"}

tells(CounterCorrected)(field_changed)
tells(CounterAdded)(lambda words, data: _arrives(words, data["state"], "counter_added"))
tells(CounterRevealed)(lambda words, data: _arrives(words, data["state"], "counter_revealed"))
tells(CounterChanged)(lambda words, data: [Line(words.say("counter_changed", **data))])


def pace_of(words: Vocabulary, pace: Pace | None) -> str:
    if pace is None:
        return ""
    unit = _UNITS.get(pace["every"])
    every = words.say(f"unit.{unit}") if unit else words.span(pace["every"], "seconds")
    return words.say("pace", change=f"{pace['change']:+}", every=every)


def _arrives(words: Vocabulary, counter: CounterState, key: str) -> list[Line]:
    return [Line(because(words.say(key, value=counter["value"]), pace_of(words, counter.get("pace"))))]


@tells(CounterPaced)
def _paced(words: Vocabulary, data: CounterPaced) -> list[Line]:
    return [
        Line(
            words.say(
                "counter_paced" if data["after"] else "counter_still", pace=pace_of(words, data["after"])
            )
        )
    ]


@tells(CounterRanOut)
def _ran_out(words: Vocabulary, data: CounterRanOut) -> list[Line]:
    loud = words.say("counter_zero")
    return [Line(because(loud, words.moment(data["at"])), "alarm", loud)]


@tells(CounterRemoved)
def _removed(words: Vocabulary, data: CounterRemoved) -> list[Line]:
    return [] if data.get("cause") == "revealed" else [Line(words.say("counter_removed"))]
