"""How a merged entry's result here differs from its result in the other copy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ledger.engine.entry import Entry
from ledger.errors import Refused
from ledger.game.core.model.character import OwedCalled, StatusChanged
from ledger.merging.faces import rolls_in, take
from ledger.merging.translation import Numbers, answered_in

Why = Literal[
    "other_outcome",
    "other_mode",
    "not_called_for",
    "newly_rolled",
    "newly_owed",
    "no_longer_owed",
    "other_owed",
    "other_group",
    "other_status",
    "not_applied",
    "now_public",
    "key_taken",
    "script_again",
]


class Difference(NamedTuple):
    why: Why
    # The character's id, and the roll's topic or the kind of what is owed.
    who: str | None = None
    roll: str = ""
    # The faces and the outcome in the other copy, and the outcome here.
    faces: Sequence[int] = ()
    played: str = ""
    would: str = ""
    refusal: Refused | None = None


def differences(there: Entry, here: Entry, numbers: Numbers) -> Iterator[Difference]:
    same = Numbers()
    unused = rolls_in(there, numbers)
    for roll in rolls_in(here, same):
        played = take(unused, roll.who, roll.purpose)
        if played is None:
            if roll.figures:
                yield Difference("newly_rolled", roll.who, roll.topic)
            continue
        if played.figures != roll.figures:
            yield Difference("other_mode", roll.who, roll.topic, played.figures)
        if played.verdict != roll.verdict:
            yield Difference("other_outcome", roll.who, roll.topic, roll.faces, played.verdict, roll.verdict)
    yield from (Difference("not_called_for", r.who, r.topic, r.figures) for r in unused if r.figures)
    owed_there, owed_here = _owed_after(there, numbers), _owed_after(here, same)
    yield from (Difference("newly_owed", who, kind) for who, kind in owed_here - owed_there)
    yield from (Difference("no_longer_owed", who, kind) for who, kind in owed_there - owed_here)
    answered = {(numbers.id(who), numbers.owed_key(key)) for who, key in answered_in(there)}
    for who in sorted({who for who, _ in set(answered_in(here)) - answered}):
        yield Difference("other_owed", who)
    for who in sorted({who for who, _ in _statuses(there, numbers) ^ _statuses(here, same)}):
        yield Difference("other_status", who)


def _owed_after(entry: Entry, numbers: Numbers) -> Counter[tuple[str, str]]:
    return Counter(
        (numbers.id(event.who), call["after"]["kind"])
        for event in entry.events
        if (call := event.of(OwedCalled)) and call["after"] and event.who
    )


def _statuses(entry: Entry, numbers: Numbers) -> set[tuple[str, str]]:
    return {
        (numbers.id(event.who), change["after"])
        for event in entry.events
        if (change := event.of(StatusChanged)) and event.who
    }
