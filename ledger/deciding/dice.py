"""Where a roll's faces come from: the table, the ledger, or what was already played."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar, cast

from ledger.engine.entry import Entry
from ledger.engine.event import Event, topic_of
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.core.model.rolls import (
    Advantage,
    AmountTerms,
    CheckRolled,
    CheckTerms,
    DiceRolled,
    PanicRolled,
    PanicTerms,
    SaveRolled,
    Source,
    Summed,
    Terms,
    Thrown,
    WoundTerms,
)
from ledger.game.core.rules.dice import Amount, Die, parse_amount
from ledger.game.corrections.model import Doubt, Question
from ledger.game.ships.model import ShipRolled, ShipTerms
from ledger.messages import Message
from ledger.words import Term

Roller = Callable[[Die], int]
Rolled = TypeVar("Rolled", bound=Mapping[str, object])
AnyTerms = CheckTerms | ShipTerms | PanicTerms | AmountTerms | WoundTerms | Advantage

_CHECK, _SAVE, _AMOUNT = map(topic_of, (CheckRolled, SaveRolled, DiceRolled))


class Dice:
    """Typed faces in order, then the roller if there is one. With neither, a roll is owed.

    A roll that sums dice takes the next of `totals` in place of faces, while any is left.
    `own_dice` says, by id, whose rolls the roller leaves to the table.
    """

    def __init__(
        self,
        typed: Sequence[int] = (),
        roller: Roller | None = None,
        asked: bool = False,
        own_dice: Callable[[str], bool] = lambda who: False,
        totals: Sequence[int] = (),
    ) -> None:
        # By ship, the character who rolls for it.
        self.helpers: dict[str, str] = {}
        self._own_dice = own_dice
        self._typed = typed
        self._used = 0
        self._totals = list(totals)
        self._roller = roller
        self._asked = asked

    def _roller_for(self, who: str | None) -> Roller | None:
        """The roller for `who`, if the ledger rolls for them.

        There is none until every typed total is used, or an impossible total could be used to discard a roll.
        """
        left_to_table = who and self._own_dice(self.helpers.get(who, who))
        return None if self._totals or left_to_table else self._roller

    def more(self, who: str) -> bool:
        """Whether another roll could be made for this character."""
        return self._used < len(self._typed) or self._roller_for(who) is not None

    def has_total(self) -> bool:
        """Whether a roll that sums dice could be made, even if `more` says that no other could."""
        return bool(self._totals)

    def offered(self) -> bool:
        """Whether the Warden gave dice for the next roll, or asked for them."""
        return self._used < len(self._typed) or self._asked

    def roll(
        self,
        who: str | None,
        topic: str,
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        left = len(self._typed) - self._used
        source: Source | None
        if not shape:
            faces, source = [], None
        elif self._totals and topic == _AMOUNT:
            return judge(as_total(about, self._totals.pop(0)))
        elif left >= len(shape):
            faces = [die.read(face) for die, face in zip(shape, self._typed[self._used :], strict=False)]
            self._used += len(shape)
            source = "table"
        elif left:
            raise _half_a_roll({**about}, shape, left)
        elif roller := self._roller_for(who):
            faces, source = [roller(die) for die in shape], "app"
        else:
            return None
        return judge({"dice": faces, "source": source})

    def finish(self) -> None:
        if self._used < len(self._typed):
            raise Refused("faces_left_over", faces=self._typed[self._used :][:20], used=self._used)
        if self._totals:
            raise Refused("totals_left_over", totals=self._totals[:20])


def _amount_in(about: Mapping[str, object]) -> Amount:
    return parse_amount(cast(AmountTerms, about)["expr"])


def as_total(about: Mapping[str, object], typed: int) -> Summed:
    """The throw for an amount that was typed as a total. Refuse a total that the dice cannot give."""
    total = _amount_in(about).read_total(typed)
    return {"dice": [], "source": "table", "total": total, "faces_unknown": True}


def _half_a_roll(about: Terms, shape: Sequence[Die], left: int) -> Refused:
    """The refusal for too few faces. It names any automatic [+] or [-] that called for a second die."""
    dice, hint = (
        [f"d{die.sides}" for die in shape[:20]],
        Message("error.or_a_total") if "expr" in about else "",
    )
    short = Refused("half_a_roll", dice=dice, needed=len(shape), left=left, hint=hint)
    mode = about.get("mode")
    sources = about.get(mode, ()) if mode else ()
    automatic = [source_named(source) for source in sources if ":" in source or source == "class"]
    if not automatic:
        return short
    mark = "[+]" if mode == "adv" else "[-]"
    return Refused("half_a_swayed_roll", short=short, mark=mark, sources=automatic)


def source_named(source: str) -> Refused | Term:
    """Where a [+] or [-] came from, for an error to name."""
    kind, colon, id = source.partition(":")
    return Term(kind, id) if colon and kind != "android" else Refused(f"from_{kind}")


def purpose_of(topic: str, about: Mapping[str, object]) -> str:
    """A key that is equal for two rolls if the faces of one could be reused for the other."""
    if topic == _AMOUNT:
        amount = cast(AmountTerms, about)
        return f"{amount['for']} {[die.sides for die in parse_amount(amount['expr']).dice]}"
    return _CHECK if topic == _SAVE else topic


def _rolls(events: Iterable[Event]) -> list[tuple[Event, Thrown]]:
    return [(event, thrown) for event in events if (thrown := event.thrown)]


class BorrowedDice(Dice):
    """For an amendment typed without dice: the faces of the entry that it replaces, whoever rolled them."""

    def __init__(self, events: Iterable[Event]) -> None:
        super().__init__()
        self._played = [(event, thrown) for event, thrown in _rolls(events) if thrown["source"]]

    def more(self, who: str) -> bool:
        return bool(self._played)

    def roll(
        self,
        who: str | None,
        topic: str,
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        if not shape:
            return super().roll(who, topic, about, shape, judge)
        wanted = purpose_of(topic, about)
        fitting = [roll for roll in self._played if purpose_of(roll[0].topic, roll[0].data) == wanted]
        if not fitting:
            return None
        event, played = chosen = min(fitting, key=lambda roll: roll[0].who != who)
        self._played.remove(chosen)
        if event.given_total is not None:
            return judge(as_total(about, event.given_total))
        if len(played["dice"]) != len(shape):
            raise Refused("amend_needs_dice", needed=len(shape), faces=played["dice"])
        # Two of a campaign's own tables may have different dice.
        if any(
            not die.lowest <= face <= die.highest for die, face in zip(shape, played["dice"], strict=True)
        ):
            return None
        return judge({"dice": played["dice"], "source": played["source"]})


class PlayedDice(Dice):
    """Replays an entry's rolls after a correction. Outcomes are kept; `questions` lists those in doubt."""

    def __init__(self, entry: Entry, was: World | None = None) -> None:
        super().__init__()
        self.events, self.about = entry.events, entry.about
        # The campaign before this entry, without the correction.
        self.was = was
        self.questions: list[Question] = []
        # The rolls that are still unused, and how many of them come before the latest one used.
        self._unused = _rolls(self.events)
        self._reached = 0

    def more(self, who: str) -> bool:
        return self.offered()

    def offered(self) -> bool:
        return bool(self._unused)

    def roll(
        self,
        who: str | None,
        topic: str,
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        wanted = who, purpose_of(topic, about)
        fitting = (
            n for n, (e, _) in enumerate(self._unused) if (e.who, purpose_of(e.topic, e.data)) == wanted
        )
        place = next(fitting, None)
        if place is None or self._unused[place][0].topic != topic:
            return None if shape else super().roll(who, topic, about, shape, judge)
        if place < self._reached:
            self.question(who, "other_mode", topic)
        self._reached = place
        played, thrown = self._unused.pop(place)
        # The Check failed automatically at the time, but now it needs a roll.
        if shape and "unrolled" in played.data:
            return None
        if (total := played.given_total) is not None:
            if played.data.get("mode") == about.get("mode") and _amount_in(about).can_give(total):
                return judge(as_total(about, total))
            self.question(who, "other_mode", topic)
        elif thrown["dice"] and len(thrown["dice"]) != len(shape):
            self.question(who, "other_mode", topic)
        elif thrown["dice"]:
            again = judge({"dice": thrown["dice"], "source": thrown["source"]})
            if not (verdict := verdict_of(played)):
                return again
            if (would := verdict_of(played._replace(data=again))) != verdict:
                self.question(who, "other_outcome", topic)
                self.questions[-1].update({"played": verdict, "would": would})
            elif any(again.get(field) != played.data.get(field) for field in ("kept", "stat")):
                self.question(who, "other_mode", topic)
        return cast(Rolled, played.data)

    def cut_down(self, purpose: str, count: int) -> int:
        """Keep at most `count` dice of the amount rolled for `purpose`, and say how many that leaves."""
        for place, (event, thrown) in enumerate(self._unused):
            if (rolled := event.of(DiceRolled)) and rolled["for"] == purpose:
                if event.given_total is not None:
                    # A total cannot be split, so it is reused only if all of its dice are still needed.
                    return min(count, len(_amount_in(rolled).dice))
                faces = thrown["dice"][:count]
                expr = f"{len(faces)}d{parse_amount(rolled['expr']).dice[0].sides}"
                self._unused[place] = event._replace(data={**rolled, "expr": expr}), {**thrown, "dice": faces}
                if len(thrown["dice"]) != count:
                    self.question(event.who, "other_mode", event.topic)
                return len(faces)
        return count

    def question(self, who: str | None, why: Doubt, roll: str | None = None) -> None:
        question: Question = {"why": why}
        if who:
            question["of"] = who
        if roll:
            question["roll"] = roll
        self.questions.append(question)

    def finish(self) -> None:
        for event, _ in self._unused:
            self.question(event.who, "not_called_for", event.topic)


def verdict_of(event: Event) -> str:
    """How a Check, Save or Panic Check went. It is empty for any other event."""
    if panic := event.of(PanicRolled):
        return "panicked" if panic["panicked"] else "held"
    return check["outcome"] if (check := event.check or event.of(ShipRolled)) else ""
