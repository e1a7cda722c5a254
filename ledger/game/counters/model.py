"""The Counter aggregate: air, a countdown or any other number that the Warden keeps, and its events."""

from typing import NotRequired, TypedDict

from ledger.engine.aggregate import Aggregate
from ledger.engine.topics import NAMED, WHOLE, Change, event
from ledger.game.corrections.model import FieldCorrected


class Pace(TypedDict):
    """The counter moves by `change` every `every` seconds, counted from the game time `since`."""

    every: int
    change: int
    since: int


class CounterState(TypedDict):
    # `counter` and the number of the entry that added it.
    id: str
    name: str
    hidden: bool
    # True if the counter was removed or struck out, or was revealed and continues in a public stream.
    void: bool
    # Never below zero.
    value: int
    pace: NotRequired[Pace]


class Counter(Aggregate[CounterState]):
    declaration = CounterState


@event("counter.added", WHOLE, since=2)
class CounterAdded(TypedDict):
    state: CounterState


@event("counter.revealed", WHOLE, since=2)
class CounterRevealed(TypedDict):
    state: CounterState


@event("counter.changed", "value", since=2)
class CounterChanged(Change[int]):
    """The cause `time` means that the counter moved by itself, at its `Pace`."""


@event("counter.paced", "pace", since=2)
class CounterPaced(Change[Pace | None]):
    pass


@event("counter.ran_out", since=2)
class CounterRanOut(TypedDict):
    # The game time at which the counter reached zero, which may be in the middle of a wait.
    at: int


@event("counter.removed", "void", since=2)
class CounterRemoved(Change[bool]):
    """With the cause `revealed`, a public counter replaces it and the log shows nothing."""


@event("counter.corrected", NAMED, since=2)
class CounterCorrected(FieldCorrected):
    pass
