"""The audit: decide each entry again, and compare the result with its stored events."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ledger import Ledger
from ledger.deciding.decide import passes_time
from ledger.engine.entry import Entry
from ledger.engine.event import each
from ledger.engine.sealed_words import command_without_words
from ledger.engine.streams import CHARACTER, SHIP, stream_named
from ledger.errata.revisions import ERRATA
from ledger.errors import Damaged, Refused
from ledger.game.campaign.model import SessionEnded
from ledger.game.corrections.model import EntryAmended
from ledger.history.batches import Progress
from ledger.history.codec import encode
from ledger.history.corrected import History
from ledger.history.log import Log
from ledger.history.ranges import in_ranges
from ledger.history.remembered import RememberedEntries
from ledger.history.schema import MALFORMED, check_entry, schema_of_decoded
from ledger.store.base import Store
from projections.auditing.discretion import discretion_in
from projections.auditing.findings import Audit, Finding, unexplained
from projections.auditing.other_rules import by_the_book, by_todays_rules
from projections.auditing.redeciding import Redecider
from projections.auditing.remarks import Remarks
from projections.auditing.withheld import PlayersCheck
from projections.view import View

__all__ = ["Audit", "Finding", "audit"]


def audit(
    ledger: Ledger,
    session: int | None = None,
    against_book: bool = False,
    progress: Progress | None = None,
    *,
    discretion: bool = False,
    processes: int = 1,
) -> Audit:
    """Audit a campaign or one game session.

    `against_book` also lists what house rules changed, and `discretion` the calls that no die decided.
    A long campaign is shared among `processes`, for which a program needs a `__main__` guard.
    """
    findings: list[Finding] = []
    count = 0
    with ledger.reading():
        try:
            view = View(ledger)
            if session is None and (ranges := _in_ranges(view, against_book, processes, progress)):
                count, findings = view.at, [finding for found in ranges for finding in found]
            else:
                first, last = (1, view.at) if session is None else view.session_span(session)
                # A players' audit starts at entry 1, because any earlier withheld entry may explain a later
                # mismatch.
                auditor = _Auditor(view.history, 1 if view.players else first, against_book)
                for entry, found in auditor.through(last):
                    if entry.number >= first and session in (None, entry.session, auditor.session):
                        count += 1
                        findings += found
                    if progress and entry.number % 500 == 0:
                        progress(entry.number)
            calls = list(discretion_in(view, session)) if discretion else None
        except Damaged as damage:
            return Audit(count, [*findings, unexplained(damage.entry, "damaged", why=damage)])
    return Audit(count, findings, calls)


def _in_ranges(
    view: View, against_book: bool, processes: int, progress: Progress | None
) -> list[list[Finding]] | None:
    store = view.log.store

    def cuts() -> Iterator[int]:
        # `Remarks` forgets the rolls that were struck out when a game session starts, and only then.
        yield from (number for number, _ in store.index_rows("session", 1, view.at))

    return in_ranges(store, partial(_audit_range, view.at, against_book), cuts(), processes, progress)


def _audit_range(end: int, against_book: bool, store: Store, first: int, last: int) -> list[Finding] | None:
    """`end` is the campaign's last entry. A finding may name a correction that lies beyond the range."""
    auditor = _Auditor(History(Log(store), end), first, against_book)
    findings = [finding for _, found in auditor.through(last) for finding in found]
    return findings if not auditor.failed and (last == end or auditor.proves_next_start()) else None


def _may_show_command(entry: Entry) -> bool:
    """Whether an entry with a secret part may have this command in its public opening."""
    if not (entry.command and entry.revision >= ERRATA["open_time"] and passes_time(entry.events)):
        return False
    shown = entry.command if entry.by else command_without_words(entry.command)
    return (entry.public.get("command"), entry.public.get("read", {})) == (shown, entry.read)


class _Auditor:
    def __init__(self, history: History, first: int, against_book: bool) -> None:
        # Worked out from the events, because a forged entry may carry the wrong session number.
        self.session: int | None = None
        self.failed = False
        self._history = history
        self._log = history.log
        self._world = history.log.world(first - 1)
        self._past = history.until(first - 1)
        self._past.read = RememberedEntries(history.log)
        self._against_book = against_book
        self._redecider = Redecider(self._world, self._past)
        self._remarks = Remarks(history, self._world)
        self._players = PlayersCheck(self._world, history) if history.players else None

    def through(self, last: int) -> Iterator[tuple[Entry, list[Finding]]]:
        for entry in self._history.entries(self._world.entry + 1, last):
            yield entry, self._findings(entry)

    def proves_next_start(self) -> bool:
        """Whether an auditor that starts at the next entry would know what this one does."""
        mine, stored = self._world, self._log.world(self._world.entry)
        same_world = encode(mine.snapshot()) == encode(stored.snapshot()) and mine.archive == stored.archive
        return same_world and not self._remarks.awaits_rolls

    def _findings(self, entry: Entry) -> list[Finding]:
        self._past.last = entry.number - 1
        try:
            house = by_the_book(self._world, entry, self._past) if self._against_book else None
            doubt = self._doubt(entry)
            if fault := self._false_opening(entry):
                doubt = fault
            if doubt and doubt.verdict == "unexplained":
                self.failed = True
            found = self._remarks.on(entry)
        except (*MALFORMED, Refused):
            if not self.failed:
                check_entry(entry)
                raise
            # A forged entry can leave state that makes the rules raise any exception.
            raise Damaged(entry.number, "unreadable") from None
        return [*filter(None, (doubt, house)), *found] if doubt or house else found

    def _doubt(self, entry: Entry) -> Finding | None:
        """Decide the entry again, and leave the world as the stored events leave it."""
        world = self._world
        decision, doubt = self._redecider.decide(entry)
        if decision and not (doubt or decision.missed_errata or entry.withheld):
            world.commit()
        else:
            world.roll_back()
            if decision and not doubt and decision.missed_errata:
                doubt = by_todays_rules(world, entry, self._past, decision.missed_errata)
            elif doubt and self._players:
                doubt = self._players.judge(entry, decision) or doubt
            self._log.apply(world, entry)
        if self._players:
            self._players.passed(entry)
        self._log.arrive(world, entry.number)
        return doubt

    def _false_opening(self, entry: Entry) -> Finding | None:
        opening, world = entry.public, self._world
        current = world.campaign.state.get("session")
        inside = current and (current["open"] or any(event.of(SessionEnded) for event in entry.events))
        self.session = current["number"] if current and inside else None
        if opening["session"] != self.session:
            return unexplained(entry.number, "false_session")
        if entry.by is not None and not self._could_issue(entry.by):
            return unexplained(entry.number, "false_opening")
        if entry.audience and entry.by:
            return unexplained(entry.number, "false_opening")
        if entry.audience and not entry.private and self._owes_words(entry):
            return unexplained(entry.number, "words_missing")
        if entry.secret and ("command" in opening or "read" in opening) and not _may_show_command(entry):
            return unexplained(entry.number, "false_opening")
        # No released version wrote event schema 2 under rules revision 1, so such an entry is forged.
        if opening["schema"] > 1 and entry.revision == 1:
            return unexplained(entry.number, "false_opening")
        if opening["schema"] > 1 and not entry.withheld and opening["schema"] != schema_of_decoded(entry):
            return unexplained(entry.number, "false_opening")
        return None

    def _owes_words(self, entry: Entry) -> bool:
        """Whether a players' copy must hold the entry's words."""
        history = self._history
        targets = (history.entry(amended["entry"]) for amended in each(entry.events, EntryAmended))
        standing = history.corrected(next(targets, entry))
        # Correcting an entry that has no public event may leave no public marker.
        could_be_corrected = standing is not None and all(event.hidden for event in standing.events)
        return history.shows_words(entry) and not could_be_corrected

    def _could_issue(self, id: str) -> bool:
        known = self._world.find(id) or self._world.aggregate(id)
        return bool(known) and stream_named(id).kind in (CHARACTER, SHIP)
