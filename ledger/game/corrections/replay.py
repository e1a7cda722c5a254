"""Playing later entries again on a world that a correction has changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.deciding.decide import decide
from ledger.deciding.dice import PlayedDice, verdict_of
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.event import Event, facts, topic_of
from ledger.engine.streams import THREAD, stream_named
from ledger.engine.topics import TOPIC_NAMED, WHOLE
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.campaign.model import TimePassed
from ledger.game.campaign.rules.options import Rules
from ledger.game.core.free_rolls import Roll
from ledger.game.core.model.character import OwedCalled, OwedSettled
from ledger.game.core.model.owed import RULING_KINDS, Owed
from ledger.game.core.rules.terms import STATS_AND_SAVES
from ledger.game.corrections.kept_dice import answers_in, is_for_a_ship, with_present_stand_ins
from ledger.game.corrections.model import Question
from ledger.game.money.model import CreditsMoved
from ledger.game.secrets.model import SecretRevealed
from ledger.game.story.notes import Note, Say
from ledger.history.corrected import History
from ledger.history.schema import suspecting

# A command reads these fields only for the characters that it gives an event to.
_OWN_FIGURES = frozenset((*STATS_AND_SAVES, "stress", "health", "wounds", "ap", "undamaged"))
_ABOUT_NOBODY = (Note.words, Say.words, Roll.words)
# Moving credits reads only the balances that it changes. Any balance may be read by `loot`, by time passing,
# and by a command that reveals something or copies a sheet.
_MAY_READ_BALANCES = frozenset(
    (*map(topic_of, (TimePassed, SecretRevealed)), *(n for n, t in TOPIC_NAMED.items() if t.field == WHOLE))
)
_CREDITS_MOVED = topic_of(CreditsMoved)


class Played(NamedTuple):
    """An entry, decided with the rolls as they were played."""

    events: Sequence[Event]
    # The rulings that would now have gone differently.
    questions: list[Question]
    about: set[str]


def _ruling_in(event: Event) -> Owed | None:
    """The Check, Save or Panic Check that an event settles."""
    owed = answer["before"] if (answer := event.of(OwedSettled)) else None
    return owed if owed and owed["kind"] in RULING_KINDS else None


def again(
    world: World,
    entry: Entry,
    history: History,
    revision: int | None = None,
    rules: Rules | None = None,
    was: World | None = None,
) -> Played:
    """Decide an entry again, under its own rules revision by default. The world is left unchanged."""
    if entry.command is None:
        raise Refused("withheld_entry", entry=entry.number)
    dice = PlayedDice(entry, was)
    world.begin()
    try:
        with suspecting(entry):
            command, read = Command.from_data(entry.command), entry.read
            decision = decide(
                world, entry.number, command, dice, history, read, revision or entry.revision, rules
            )
    except Refused:
        return Played([], [{"why": "refused"}] if entry.events else [], set())
    finally:
        world.roll_back()
    called = {(event.who, call["key"]) for event in entry.events if (call := event.of(OwedCalled))}
    for event in decision.events:
        if (call := event.of(OwedCalled)) and call["after"] and (event.who, call["key"]) not in called:
            passed_on = is_for_a_ship(call["after"]["step"]) and any(key == call["key"] for _, key in called)
            if not (passed_on and decision.applies("kept_dice")):
                dice.question(event.who, "newly_owed", call["after"]["kind"])
    # Revision 1 counted any settled roll as a ruling, even an amount.
    settled = Counter(
        event.who
        for event in decision.events
        if (event.of(OwedSettled) if decision.revision == 1 else _ruling_in(event))
    )
    for event in entry.events:
        if owed := _ruling_in(event):
            settled[event.who] -= 1
            if settled[event.who] < 0 and any(e.who == event.who and verdict_of(e) for e in decision.events):
                dice.question(event.who, "no_longer_owed", owed["kind"])
    return Played(decision.events, dice.questions, decision.about)


class Fork:
    """The corrected history from one entry on, with and without a new correction, side by side."""

    def __init__(self, history: History, first: int, keeps_dice: bool) -> None:
        # Whether the erratum `kept_dice` applies to the correction.
        self._keeps_dice = keeps_dice
        self.was = history.corrected_world(first - 1)
        self.now = self.was.copy()
        # `touched`: the streams in which the correction changed an event. `_apart`: those that differ now.
        self.touched: set[str] = set()
        self._apart: set[str] = set()
        # The ids of the aggregates that differ in `_OWN_FIGURES`, and of those that differ in credits.
        self._hurt: set[str] = set()
        self._repaid: set[str] = set()
        self._differs_otherwise = False
        # The last entry that reveals a changed entry's secret. Replay must reach it even if the worlds agree,
        # because a reveal reads its secret from the history.
        self._last_reveal = 0
        self._history = history
        self._replaced: dict[int, Entry | None] = {}
        self._changed = history.replacing(self._replaced)

    def advance(self, number: int, old: Sequence[Event], new: Entry | None) -> None:
        """Apply an entry's old events to `was`, and its new ones to `now`."""
        events = new.events if new else ()
        self.was.apply_entry(number, old)
        self.now.apply_entry(number, events)
        if events is old:
            return
        self._replaced[number] = new
        streams = {event.originator_id for event in (*old, *events) if event.assigns}
        self.touched |= streams
        self._apart = {s for s in self._apart | streams if _state(self.was, s) != _state(self.now, s)}
        differing = [(stream_named(s).id, field) for s in self._apart for field in self._fields_apart(s)]
        self._hurt = {id for id, field in differing if field in _OWN_FIGURES}
        self._repaid = {id for id, field in differing if field == "credits"}
        self._differs_otherwise = any(field not in (*_OWN_FIGURES, "credits") for _, field in differing)
        self._last_reveal = max([self._last_reveal, *self._history.reveals_of(f"s{number}")])

    @property
    def rejoined(self) -> bool:
        """Whether the two histories agree again, so that no later entry can change."""
        return not self._apart and self._last_reveal <= self.now.entry

    @property
    def only_threads_differ(self) -> bool:
        """Whether only public threads differ. No command but `thread close` reads them."""
        return self._last_reveal <= self.now.entry and all(
            stream.startswith(THREAD) for stream in self._apart
        )

    def _fields_apart(self, stream: str) -> list[str]:
        was, now = self.was.aggregate(stream), self.now.aggregate(stream)
        return [field for field, _ in was.differences(now)] if was and now else [WHOLE]

    def _is_spared(self, entry: Entry) -> bool:
        if self._apart and self.only_threads_differ:
            return not entry.command or entry.command["do"] != "thread close"
        if self._differs_otherwise or not entry.events or not entry.command:
            return False
        if self._repaid and (entry.command["do"] == "loot" or self._may_read_balances(entry)):
            return False
        if self._repaid and not self._hurt:
            return True
        personal = "who" in entry.command or entry.command["do"] in _ABOUT_NOBODY
        return personal and self._hurt.isdisjoint([event.who for event in entry.events])

    def _may_read_balances(self, entry: Entry) -> bool:
        moves = False
        for event in entry.events:
            if event.topic in _MAY_READ_BALANCES or (
                event.topic == _CREDITS_MOVED and event.who in self._repaid
            ):
                return True
            moves |= event.topic == _CREDITS_MOVED
        # A payment may have no event here: it may be sealed, or an earlier correction may have left it owed.
        return entry.secret or bool(not moves and self._history.status_of(entry.number).retold_by)

    def later(self, thorough: bool) -> Iterator[Entry]:
        """The entries that may change, or all if `thorough`. The caller must `advance` past each."""
        entries = self._history.told(self.now.entry + 1)
        while (thorough or not self.rejoined) and (entry := next(entries, None)):
            if thorough or not self._is_spared(entry):
                yield entry
            else:
                self.advance(entry.number, entry.events, entry)

    def play(self, entry: Entry) -> Played:
        return self._play_on(self.now, entry, self._changed, self.was)

    def _play_on(self, world: World, entry: Entry, history: History, was: World | None = None) -> Played:
        if not self._keeps_dice:
            return again(world, entry, history, was=was)
        played = again(world, with_present_stand_ins(entry, world), history, was=was)
        entry_status = self._history.status_of(entry.number)
        typed = self._history.versions_of(entry.number)[-1] if entry_status.retold_by else entry
        if typed is entry or answers_in(typed.events) <= answers_in(played.events):
            return played
        # An earlier correction left some of the entry's dice unused, and this one may need them again.
        typed_in = self._history.until((entry_status.amended_by or entry.number) - 1).corrected_world(
            entry.number - 1
        )
        restored = again(world, with_present_stand_ins(typed, world), history, was=typed_in)
        return restored if answers_in(restored.events) > answers_in(played.events) else played

    def only_new(self, entry: Entry, played: Played) -> Played:
        """Drop the changes and questions that an earlier correction has already recorded."""
        if not played.questions and facts(played.events) == facts(entry.events):
            return played
        before = self._play_on(self.was, entry, self._history)
        events = entry.events if facts(played.events) == facts(before.events) else played.events
        return Played(events, [q for q in played.questions if q not in before.questions], played.about)


def _state(world: World, stream: str) -> object:
    aggregate = world.aggregate(stream)
    return aggregate and aggregate.mechanics()
