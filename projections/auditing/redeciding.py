"""Deciding a stored command again, with the dice that the log holds."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from ledger.deciding.decide import decide, dice_for
from ledger.deciding.decision import Decision
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.stored_command import Meaning, StoredCommand, WordMeanings
from ledger.engine.topics import NAMED, TOPIC_NAMED, WHOLE
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import Die
from ledger.game.corrections.model import CORRECTIONS
from ledger.history.corrected import History
from projections.auditing.findings import Finding, unexplained

# After a change to one of these fields, a typed name may stand for someone else.
_NAMING = frozenset(("name", "player", "status", "void", "labels"))
_MAY_RENAME = frozenset(
    name for name, topic in TOPIC_NAMED.items() if topic.field in (WHOLE, NAMED, *_NAMING)
)


class Redecider:
    """Decides stored commands again.

    An entry stores what each typed word meant, and that is accepted only if the word could have had that
    meaning.
    """

    def __init__(self, world: World, past: History) -> None:
        self._world = world
        self._past = past
        # Meanings that were already checked. Checking them for every entry would double the audit's time.
        self._confirmed: WordMeanings = {}

    def decide(self, entry: Entry) -> tuple[Decision | None, Finding | None]:
        """The turn, if it was not refused, and what is wrong. The caller commits or rolls back."""
        if (command := entry.command) is None:
            self._world.begin()
            self._confirmed = {}
            return None, unexplained(entry.number)
        read = entry.read
        # A correction resolves its words against an earlier world.
        correcting = command["do"] in CORRECTIONS
        old_correction = correcting and entry.revision == 1
        confirmed = not correcting and read.items() <= self._confirmed.items()
        thorough = old_correction and self._past.players
        decision, doubt = self._attempt(entry, command, read if confirmed else {}, thorough)
        if doubt:
            known = {key: meaning for key, meaning in read.items() if self._could_mean(entry, key, meaning)}
            self._world.roll_back()
            decision, doubt = self._attempt(entry, command, known, thorough=old_correction)
        elif not confirmed and not correcting:
            # A key without a word, such as a stat line's, refers to a different text each time: do not cache
            # it.
            self._confirmed.update((key, meaning) for key, meaning in read.items() if not key.endswith(":"))
        for event in entry.events:
            if doubt or (
                event.topic in _MAY_RENAME and (not event.assignment or event.assignment.field in _NAMING)
            ):
                self._confirmed = {}
        return decision, doubt

    def _could_mean(self, entry: Entry, key: str, meaning: Meaning) -> bool:
        """Whether a stored meaning was possible. The word resolves otherwise today, or without a secret."""
        kind, _, word = key.partition(":")
        if isinstance(meaning, list):
            return self._past.players and not set(entry.about).isdisjoint(map(str, meaning))
        if kind == "thread":
            # Its text may have been withdrawn since.
            return self._past.players and self._past.name_in(self._world, str(meaning)) is None
        typed, spellings = terms.plain(word), terms.spellings(kind)
        if typed in spellings and entry.revision > 1:
            return spellings[typed] == meaning
        begun: list[Meaning] = [id for spelling, id in spellings.items() if spelling.startswith(typed)]
        return key == "campaign:id" or (len(typed) > 2 and meaning in begun)

    def _attempt(
        self, entry: Entry, stored: StoredCommand, known: WordMeanings, thorough: bool
    ) -> tuple[Decision | None, Finding | None]:
        world, number, command = self._world, entry.number, Command.from_data(stored)
        past = self._past.until(number - 1, thorough=True) if thorough else self._past
        world.begin()
        try:
            dice = dice_for(world, command, partial(_roll_as_logged, _faces_thrown_in(entry)), entry.by)
            decision = decide(world, number, command, dice, past, known, entry.revision)
        except Refused as refusal:
            return None, unexplained(number, "refused", why=refusal)
        events = [e for e in decision.events if not e.hidden] if entry.withheld else decision.events
        if events != entry.events:
            expected, actual = next(pair for pair in zip_longest(events, entry.events) if pair[0] != pair[1])
            return decision, unexplained(number, "differs", expected, actual)
        if decision.read != entry.read:
            return decision, unexplained(number, "misread")
        if (decision.secret or entry.secret) and not self._as_secret_as_due(entry, decision):
            return decision, unexplained(number, "false_opening")
        return decision, None

    def _as_secret_as_due(self, entry: Entry, decision: Decision) -> bool:
        if entry.revision == 1 and (entry.is_correction or self._past.players):
            # Such a correction was withheld if it replayed any secret, even an unrelated one.
            return entry.secret or self._past.players
        if entry.withheld:
            return entry.shows_command
        due = decision.secret, sorted(decision.about), decision.readers, decision.shows_command
        return (entry.secret, entry.about, entry.readers, entry.shows_command) == due


def _faces_thrown_in(entry: Entry) -> Iterator[int]:
    """The faces that the ledger rolled, as opposed to those that were typed."""
    for event in entry.events:
        if (roll := event.thrown) and roll["source"] == "app":
            yield from roll["dice"]


def _roll_as_logged(faces: Iterator[int], die: Die) -> int:
    face = next(faces, die.lowest)
    return face if die.lowest <= face <= die.highest else die.lowest
