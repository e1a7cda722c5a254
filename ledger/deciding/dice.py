"""Where a roll's faces come from: the table, the ledger, or what was already played."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ledger.domain.events import CHECKS, RULINGS, Data, Event
from ledger.errors import Refused
from ledger.rules.dice import Die, parse_amount
from ledger.words import Term

Roller = Callable[[Die], int]
Judge = Callable[[list[int]], Data]


class Dice:
    """Typed faces in order, then the roller if there is one. With neither, a roll is owed."""

    def __init__(self, typed: Sequence[int] = (), roller: Roller | None = None, asked: bool = False) -> None:
        self._typed = typed
        self._used = 0
        self._roller = roller
        self._asked = asked

    def more(self) -> bool:
        """Whether another roll could be made."""
        return self._used < len(self._typed) or self._roller is not None

    def offered(self) -> bool:
        """Whether the Warden gave dice for the next roll, or asked for them."""
        return self._used < len(self._typed) or self._asked

    def roll(
        self, who: str | None, topic: str, about: Data, shape: Sequence[Die], judge: Judge
    ) -> Data | None:
        """The data of the roll's event, or None if it has to be owed."""
        left = len(self._typed) - self._used
        if not shape:
            faces, source = [], None
        elif left >= len(shape):
            faces = [die.read(face) for die, face in zip(shape, self._typed[self._used :], strict=False)]
            self._used += len(shape)
            source = "table"
        elif left:
            raise _half_a_roll(about, shape, left)
        elif self._roller:
            faces, source = [self._roller(die) for die in shape], "app"
        else:
            return None
        return {**about, "dice": faces, "source": source, **judge(faces)}

    def finish(self) -> None:
        if self._used < len(self._typed):
            raise Refused("faces_left_over", faces=self._typed[self._used :][:20], used=self._used)


def _half_a_roll(about: Data, shape: Sequence[Die], left: int) -> Refused:
    """With the reason for a second die that the Warden did not ask for."""
    short = Refused("half_a_roll", dice=[f"d{die.sides}" for die in shape[:20]], needed=len(shape), left=left)
    mode = about.get("mode")
    automatic = [source.split(":", 1) for source in about.get(mode or "", ()) if ":" in source]
    if not automatic:
        return short
    sources = [Refused("from_android") if kind == "android" else Term(kind, id) for kind, id in automatic]
    return Refused("half_a_swayed_roll", short=short, mark="[+]" if mode == "adv" else "[-]", sources=sources)


def purpose_of(topic: str, data: Data) -> str:
    if topic == "dice.rolled":
        return f"{data['for']} {[die.sides for die in parse_amount(data['expr']).dice]}"
    return CHECKS[0] if topic in CHECKS else topic


def _rolls(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if "dice" in event.data]


class BorrowedDice(Dice):
    """For an amendment typed without dice: the faces of the entry that it replaces, whoever rolled them."""

    def __init__(self, events: Iterable[Event]) -> None:
        super().__init__()
        self._played = [roll for roll in _rolls(events) if roll.data["dice"]]

    def more(self) -> bool:
        return bool(self._played)

    def roll(
        self, who: str | None, topic: str, about: Data, shape: Sequence[Die], judge: Judge
    ) -> Data | None:
        if not shape:
            return super().roll(who, topic, about, shape, judge)
        fitting = [
            roll for roll in self._played if purpose_of(roll.topic, roll.data) == purpose_of(topic, about)
        ]
        if not fitting:
            return None
        played = min(fitting, key=lambda roll: roll.who != who)
        self._played.remove(played)
        faces = played.data["dice"]
        if len(faces) != len(shape):
            raise Refused("amend_needs_dice", needed=len(shape), faces=faces)
        return {**about, "dice": faces, "source": played.data["source"], **judge(faces)}


class PlayedDice(Dice):
    """For an entry after a correction. Its rulings stand as played; `questions` lists those in doubt."""

    def __init__(self, events: Sequence[Event]) -> None:
        super().__init__()
        self.events = events
        self.questions: list[tuple[str | None, Data]] = []
        # The rolls that are still unused, and how many of them come before the latest one used.
        self._unused = _rolls(events)
        self._reached = 0

    def more(self) -> bool:
        return bool(self._unused)

    offered = more

    def roll(
        self, who: str | None, topic: str, about: Data, shape: Sequence[Die], judge: Judge
    ) -> Data | None:
        wanted = who, purpose_of(topic, about)
        fitting = (
            n
            for n, roll in enumerate(self._unused)
            if (roll.who, purpose_of(roll.topic, roll.data)) == wanted
        )
        place = next(fitting, None)
        if place is None or self._unused[place].topic != topic:
            return None if shape else super().roll(who, topic, about, shape, judge)
        if place < self._reached:
            self.question(who, "other_mode", roll=topic)
        self._reached = place
        played = self._unused.pop(place).data
        if not played["dice"]:
            return played
        if len(played["dice"]) != len(shape):
            self.question(who, "other_mode", roll=topic)
            return played
        again = {**about, "dice": played["dice"], "source": played["source"], **judge(played["dice"])}
        if topic not in RULINGS:
            return again
        if _verdict(again) != _verdict(played):
            self.question(who, "other_outcome", roll=topic, played=_verdict(played), would=_verdict(again))
        elif again["kept"] != played["kept"] or again.get("stat") != played.get("stat"):
            self.question(who, "other_mode", roll=topic)
        return played

    def question(self, who: str | None, why: str, **facts: str) -> None:
        self.questions.append((who, {"why": why, **facts}))

    def finish(self) -> None:
        for roll in self._unused:
            self.question(roll.who, "not_called_for", roll=roll.topic)


def _verdict(ruling: Data) -> str:
    return str(ruling.get("outcome") or ("panicked" if ruling["panicked"] else "held"))
