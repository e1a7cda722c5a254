"""Counters, open or secret, which may move with time."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import CounterName, Length, Number
from ledger.engine.secret_options import Sealable
from ledger.engine.streams import COUNTER, Stream
from ledger.errors import Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_interval
from ledger.game.counters.model import (
    Counter,
    CounterAdded,
    CounterChanged,
    CounterPaced,
    CounterRanOut,
    CounterRemoved,
    CounterState,
    Pace,
)


def find_counter(decision: Decision, typed: str, exactly: bool = False) -> CounterState | None:
    ids = {counter["name"]: counter["id"] for counter in decision.world.counters()}
    among = [name for name in ids if not exactly or terms.plain(name) == terms.plain(typed)]

    def by_name() -> str:
        return ids.get(terms.among_own(typed, among) or "", "")

    id = decision.understand("counter", typed, by_name)
    # After a correction, the counter of that name may have been added by a different entry.
    counter = decision.world.state_of(Counter, id if id in ids.values() or not decision.replay else by_name())
    if counter and counter["hidden"]:
        decision.about.add(counter["id"])
    elif counter and counter["id"] != id and id in decision.replayed_secrets:
        raise Refused("counter_is_open", name=counter["name"])
    return counter


def _named(decision: Decision, typed: str) -> CounterState:
    if counter := find_counter(decision, typed):
        return counter
    if known := [counter["name"] for counter in decision.world.counters()]:
        raise Refused("unknown_counter", text=excerpt(typed), options=known[:20])
    raise Refused("no_counters", text=excerpt(typed))


def _pace_of(decision: Decision, command: SetCounter, old: Pace | None) -> Pace | None:
    if command.change == 0:
        return None
    if command.every is not None:
        every = parse_interval(command.every)
    elif old:
        every = old["every"]
    elif command.change is None:
        return None
    else:
        raise Refused("change_needs_every")
    return {
        "every": every,
        "change": command.change or (old["change"] if old else -1),
        "since": decision.world.clock,
    }


class SetCounter(Command, words="counter set", since=2):
    name: CounterName
    value: Number
    _: KW_ONLY
    # How often it moves: a duration, or `1r` for each round. `change` defaults to -1, and 0 stops it.
    every: Length | None = None
    change: int | None = None
    secret: bool = False


@decides(SetCounter)
def _set(decision: Decision, command: SetCounter) -> None:
    name = names.check_length(command.name)
    if command.value < 0:
        raise Refused("negative_amount", text=command.value)
    if counter := find_counter(decision, name, exactly=True):
        if command.secret and not counter["hidden"]:
            raise Refused("counter_is_open", name=counter["name"])
        _move(decision, counter, command.value)
        pace = _pace_of(decision, command, counter.get("pace"))
        if pace != counter.get("pace"):
            decision.emit(counter, CounterPaced, before=counter.get("pace"), after=pace)
        return
    if len(decision.world.counters()) >= limits.COUNTERS:
        raise Refused("too_many_counters", limit=limits.COUNTERS)
    id = Stream(COUNTER, decision.number).id
    hidden = command.secret or decision.read.get(f"counter:{name}") in [*decision.replayed_secrets]
    counter = CounterState(id=id, name=name, hidden=hidden, void=False, value=command.value)
    if pace := _pace_of(decision, command, None):
        counter["pace"] = pace
    decision.emit(counter, CounterAdded, state=counter)


class ChangeCounter(Sealable, words="counter change", since=2):
    name: CounterName
    amount: Number


@decides(ChangeCounter)
def _change(decision: Decision, command: ChangeCounter) -> None:
    counter = _named(decision, command.name)
    _move(decision, counter, counter["value"] + command.amount)


class RemoveCounter(Command, words="counter remove", since=2):
    name: CounterName


@decides(RemoveCounter)
def _remove(decision: Decision, command: RemoveCounter) -> None:
    decision.change(_named(decision, command.name), CounterRemoved, True)


def _move(decision: Decision, counter: CounterState, value: int, at: int | None = None) -> None:
    """Set a counter's value. If time is moving it, `at` is the game time at which it reaches zero."""
    moved = CounterChanged(before=counter["value"], after=max(0, min(value, limits.AMOUNT)))
    if at is not None:
        moved["cause"] = "time"
    if at is None or moved["before"] != moved["after"]:
        decision.emit(counter, CounterChanged, **moved)
    if moved["before"] and not moved["after"]:
        decision.emit(counter, CounterRanOut, at=decision.world.clock if at is None else at)


def move_counters(decision: Decision, since: int) -> None:
    for counter in decision.world.counters():
        if counter["hidden"]:
            # Make the entry secret even if the counter does not move, or players could tell when it does.
            decision.about.add(counter["id"])
        if pace := counter.get("pace"):
            done, due = ((clock - pace["since"]) // pace["every"] for clock in (since, decision.world.clock))
            to_zero = -(counter["value"] // pace["change"])
            at = pace["since"] + (done + to_zero) * pace["every"]
            _move(decision, counter, counter["value"] + (due - done) * pace["change"], at)
