"""The log as one reader may see it, and as its corrections left it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from ledger.engine.entry import Entry, HiddenOpening, Opening
from ledger.engine.event import Event, each
from ledger.engine.sealed_words import PLACEHOLDER, events_with_words
from ledger.engine.streams import THREAD, stream_named
from ledger.engine.world import World
from ledger.game.campaign.model import SessionStarted
from ledger.game.corrections.model import EntryAmended, EntryVoided
from ledger.game.secrets.model import SecretRevealed
from ledger.game.threads.model import ThreadAdded
from ledger.history.fixes import UNTOUCHED, EntryStatus, Fixes
from ledger.history.log import Log

if TYPE_CHECKING:
    from ledger.history.closed import ClosedReveal

__all__ = ["UNTOUCHED", "EntryStatus", "History"]


class History:
    """The log up to entry `last`. For `players`, secrets that are not revealed are left out."""

    def __init__(self, log: Log, last: int, players: bool = False, reader: str | None = None) -> None:
        self.log = log
        self.last = self._end = last
        self.players = players or not log.store.whole
        # Replay every later entry, however little changed, as corrections did under rules revision 1.
        self.thorough = False
        # The id of one of the players' characters. What was whispered to them is left in.
        self.reader = reader
        # Where runs of entries come from. An audit puts `RememberedEntries` here.
        self.read: Callable[[int, int], Iterator[Entry]] = log.entries
        self._withholding = players
        self._fixes = Fixes(log.store, last, self._as_exported)
        self._opened: dict[int, set[int]] = {}
        self._index: dict[str, dict[str, list[int]]] = {}
        self._replaced: Mapping[int, Entry | None] = {}

    def until(self, last: int, thorough: bool = False) -> History:
        """The Warden's history as it was earlier. The two share what they have looked up."""
        earlier = copy(self)
        earlier.last, earlier.thorough = last, thorough
        return earlier

    def replacing(self, entries: Mapping[int, Entry | None]) -> History:
        """The history with a correction that is still being worked out."""
        changed = copy(self)
        changed._replaced = entries
        return changed

    # ---- entries as they were recorded

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        entries = self.read(first, self.last if last is None else min(last, self.last))
        return map(self._seen, entries) if self._withholding or self._index_of("adopts") else entries

    def entry(self, number: int) -> Entry:
        return self._seen(self.log.entry(self.log.check_number(number, self.last)))

    def _seen(self, entry: Entry) -> Entry:
        if entry.session is None and (session := self._adopting(entry.number)):
            entry = entry._replace(session=session)
        if not self._withholding:
            return entry
        from ledger.history.closed import without_closed
        from ledger.history.struck_names import (
            without_lost_names,
            without_struck_names,
            without_struck_things,
        )

        if entry.secret and not (self.is_whispered(entry) or self.is_open(entry.number)):
            entry = entry.for_players()
        elif entry.audience and not self.shows_words(entry):
            entry = entry.public_part()
        if self._closed:
            entry = without_closed(entry, self._closed)
        latest = self._latest
        if (entry_status := latest.status_of(entry.number)).retold_by and entry_status.events is not None:
            fixes = (event for fix in latest.corrections_of(entry.number) for event in fix.events)
            struck = [latest.entry(marker["entry"]) for marker in each(fixes, EntryVoided, EntryAmended)]
            entry = without_lost_names(entry, [e for one in struck for e in one.events], entry_status.events)
        if entry_status != UNTOUCHED or entry.is_correction:
            entry = without_struck_things(entry, self._is_struck_thing)
        return without_struck_names(entry, latest.withdraws_words(entry))

    def _is_struck_thing(self, id: str) -> bool:
        """Whether it was public and is struck out, perhaps because it was meant to be hidden."""
        stream, latest = stream_named(id), self._latest
        if stream.hidden or not stream.number or latest.status_of(stream.number) == UNTOUCHED:
            return False
        thing = self.log.now()[0].aggregate(id)
        return bool(thing and thing.value("void") and thing.value("kind") != "player")

    def _as_exported(self, number: int) -> Entry:
        return self.entry(number) if self._withholding else self.log.entry(number)

    def indexed(self, kind: str, name: object) -> list[int]:
        return [number for number in self.log.store.indexed(kind, str(name)) if number <= self.last]

    def indexed_secrets(self, kind: str, name: object) -> list[int]:
        """Like `indexed`, for entries that are still secret. A player gets only those whispered to them."""
        numbers = self.indexed(kind, name)
        if not self._withholding:
            return numbers
        return sorted(set(numbers).intersection(self.indexed("tells", self.reader))) if self.reader else []

    def _index_of(self, kind: str) -> dict[str, list[int]]:
        """The entry numbers in the index for one kind of row, by name."""
        if kind not in self._index:
            self._index[kind] = {}
            for number, name in self.log.store.index_rows(kind, 1, self._end):
                self._index[kind].setdefault(name, []).append(number)
        return self._index[kind]

    # ---- game sessions

    def _adopting(self, number: int) -> int | None:
        """The game session that an entry was put in afterwards, by `session start --from`."""
        for span, starts in self._index_of("adopts").items():
            session, first = map(int, span.split())
            if any(first <= number < start <= self.last and self.stands(start) for start in starts):
                return session
        return None

    def session_start(self, session: int) -> int:
        """The first entry of a game session that has begun."""
        starts = self.indexed("session", session)
        [started] = each(self.log.entry(starts[-1]).events, SessionStarted)
        return min(starts[0], started["after"].get("from", starts[0]))

    # ---- secrets

    @cached_property
    def _latest(self) -> History:
        """For players, the Warden's full history: a secret that was hidden again is hidden at every entry."""
        return History(self.log, self.log.store.last()) if self._withholding else self

    @cached_property
    def _closed(self) -> list[ClosedReveal]:
        from ledger.history.closed import ClosedReveal

        latest = self._latest
        return [
            ClosedReveal(secret, reveal, latest.status_of(reveal).struck_by or reveal)
            for secret, reveals in latest._index_of("reveals").items()
            # Skip the reveal with which a correction of known facts opens itself: it has no secret to hide.
            if not latest.is_revealed(secret) and latest.indexed("about", secret)
            for reveal in reveals
        ]

    def is_open(self, number: int) -> bool:
        """Whether an entry's secret part has been revealed."""
        if self._withholding:
            latest = self._latest
            return latest.is_open(number) and latest.until(self.last).is_open(number)
        reveals = self.indexed("opens", number)
        if not any(number in self._opened_by(reveal) and self.stands(reveal) for reveal in reveals):
            return False
        # One of its secrets may have been hidden again since. Under revision 1 the entry stayed open anyway.
        entry = self.log.entry(number)
        return entry.revision == 1 or all(map(self.is_revealed, entry.about))

    def is_whispered(self, entry: Entry) -> bool:
        """Whether the reader may read an entry's secret part before it is revealed.

        A correction takes a whisper back, unless the reader wrote it.
        """
        if self.reader not in entry.readers:
            return False
        amended = [marker["entry"] for marker in each(entry.events, EntryAmended)]
        entry_status = self._latest.status_of(amended[0] if amended else entry.number)
        stands = not entry_status.struck_by and entry_status.amended_by == (entry.number if amended else None)
        return stands or entry.by == self.reader

    def _opened_by(self, reveal: int) -> set[int]:
        # The index is only a cache, so the sealed reveal itself must list the entry before a secret is shown.
        if reveal not in self._opened:
            reveals = each(self.log.entry(reveal).events, SecretRevealed)
            self._opened[reveal] = {number for revealed in reveals for number in revealed["entries"]}
        return self._opened[reveal]

    def reveals_of(self, secret: str) -> list[int]:
        return [number for number in self._index_of("reveals").get(secret, ()) if number <= self.last]

    def is_revealed(self, secret: str) -> bool:
        return any(map(self.stands, self.reveals_of(secret)))

    def kept_after(self, number: int) -> set[str]:
        """The unrevealed secrets that entries after `number` involve."""
        return {
            secret
            for secret, entries in self._index_of("about").items()
            if bisect_right(entries, number) < bisect_right(entries, self.last)
            and not self.is_revealed(secret)
        }

    def world(self, number: int) -> World:
        """The world after an entry as the table saw it then, without what the reader may not know."""
        if self.shows_closed_secret(number):
            return self.for_reader(self._latest.corrected_world(number))
        world = self.for_reader(self.log.world(number))
        if self._withholding and (fixes := self._latest._fixes.across(number, self.last)):
            self._take_names_back(world, fixes)
        return world

    def _take_names_back(self, world: World, fixes: list[int]) -> None:
        from ledger.history.struck_names import take_names_back

        changed = {named for fix in fixes for named in self._latest._fixes.changed_by(fix, world.entry)}
        for entry in map(self.log.entry, sorted(changed, reverse=True)):
            if self.withdraws_words(entry):
                standing = [event.fact() for event in self._events_of(entry)]
                take_names_back(
                    world, (event for event in entry.events[::-1] if event.fact() not in standing)
                )
        for id in [*filter(self._is_struck_thing, world.present)]:
            world.present[id].assign("void", None, True)

    def shows_closed_secret(self, number: int) -> bool:
        """Whether the stored world after an entry would show players a secret that was later hidden again."""
        return self._withholding and any(c.revealed_at <= number <= c.struck_at for c in self._closed)

    def for_reader(self, world: World) -> World:
        if not self.players:
            return world
        hidden_again = {closed.secret for closed in self._closed} if self._withholding else ()
        return world.copy(secrets=False, without=hidden_again)

    # ---- sealed words

    def shows_words(self, entry: Entry) -> bool:
        """Whether players may read an entry's sealed words. A correction withdraws them at every `--at`."""
        latest = self._latest if self._withholding else self
        if not entry.audience or latest.withdraws_words(entry):
            return False
        return entry.audience == "table" or self.is_open(entry.number)

    def withdraws_words(self, entry: Entry) -> bool:
        """Whether the entry is struck or amended. An amendment's words last while it is the standing one."""
        entry_status = self.status_of(entry.number)
        replaced = (self.status_of(amended["entry"]) for amended in each(entry.events, EntryAmended))
        superseded = any(target.struck_by or target.amended_by != entry.number for target in replaced)
        return bool(entry_status.struck_by or entry_status.amended_by or superseded)

    def keeps_words(self, entry: Entry) -> bool:
        """Whether the entry has words that the Warden can still share."""
        return entry.audience == "kept" and not (self.withdraws_words(entry) or self.is_open(entry.number))

    def worded(self, number: int) -> Entry:
        """The entry that holds the words of another as it now stands: its amendment, or else itself."""
        return self.entry(self.status_of(number).amended_by or number)

    def name_in(self, world: World, id: str) -> str | None:
        """A name from the world, or the text that a thread has now. None if the reader may not know it."""
        name, stream = world.name_of(id), stream_named(id)
        if name is None or stream.kind != THREAD:
            return None if self.players and self._is_struck_thing(id) else name
        if stream.number <= self.last and self._latest.status_of(stream.number) != UNTOUCHED:
            entry = self.entry(stream.number)
            added = each(_after(entry, self.status_of(entry.number)).events, ThreadAdded)
            name = next((thread["state"]["name"] for thread in added), None if self.players else name)
        return None if self.players and name == PLACEHOLDER else name

    # ---- corrections

    def status_of(self, number: int) -> EntryStatus:
        return self._fixes.status_of(number, self.last)

    def stands(self, number: int) -> bool:
        return not self.status_of(number).struck_by

    def corrections_of(self, number: int) -> list[Entry]:
        """Every correction that has targeted an entry, including those that were undone."""
        return [self.entry(fix) for fix in self._fixes.naming(number, self.last)]

    def amendments_of(self, number: int) -> list[Entry]:
        return [self.entry(fix) for fix in self._fixes.amending(number, self.last)]

    def versions_of(self, number: int) -> list[Entry]:
        """An entry as it was recorded and as each standing amendment left it, oldest first."""
        recorded = self.entry(number)
        amendments = filter(self.stands, self._fixes.amending(number, self.last))
        return [recorded, *(_after(recorded, self._fixes.status_of(number, fix)) for fix in amendments)]

    def corrected(self, entry: Entry) -> Entry | None:
        """The entry as it stands in the corrected history: None if it is struck, or is a correction."""
        if entry.number in self._replaced:
            return self._replaced[entry.number]
        entry_status = self.status_of(entry.number)
        return None if entry_status.struck_by or entry.is_correction else _after(entry, entry_status)

    def told(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """The corrected history."""
        return filter(None, map(self.corrected, self.entries(first, last)))

    def corrected_world(self, number: int) -> World:
        """The world after an entry, as if every corrected mistake had been typed right at first."""
        if self._withholding:
            return self.for_reader(self._latest.until(self.last).corrected_world(number))
        sound = self._fixes.sound_through(number, self.last)
        if not self.thorough and (world := self._patched_world(number, number - sound)):
            return world
        world = self.log.world(sound)
        for entry in self.told(sound + 1, number):
            self.log.apply(world, entry)
        world.entry = number
        return world

    def _patched_world(self, number: int, budget: int) -> World | None:
        """The corrected world, worked out from the changed entries alone.

        None if that is not possible, or would read more entries than `budget`.
        """
        from ledger.history.patching import patch_for

        changes = {}
        for fix in filter(self.stands, self._fixes.across(number, self.last)):
            changes[fix] = self._fixes.changed_by(fix, number)
            if (budget := budget - len(changes[fix])) < 0:
                return None
        patches = []
        for fix, numbers in changes.items():
            before, after = self.until(fix - 1), self.until(fix)
            changed = [self.log.entry(named) for named in numbers]
            patch = patch_for((before._events_of(entry), after._events_of(entry)) for entry in changed)
            if patch is None or any(self.status_of(entry.number).undone_by for entry in changed):
                return None
            patches += patch
        world = self.log.world(number)
        world.apply_entry(number, patches)
        return world

    def _events_of(self, entry: Entry) -> Sequence[Event]:
        return corrected.events if (corrected := self.corrected(entry)) else ()


def _after(entry: Entry, entry_status: EntryStatus) -> Entry:
    """The entry with the events and the command that corrections have given it."""
    if entry_status.events is not None:
        entry = entry._replace(events=entry_status.events)
    if entry_status.amendment is not None:
        command = entry_status.amendment.get("command")
        private: HiddenOpening = {**entry.private, "read": entry_status.amendment.get("read", {})}
        public: Opening = {**entry.public, "read": {}}
        entry = entry._replace(command=command, private=private, public=public, withheld=command is None)
    if entry_status.retold_by and entry.command:
        entry = entry._replace(events=events_with_words(entry.events, entry.command))
    return entry
