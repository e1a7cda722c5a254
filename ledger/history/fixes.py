"""How corrections have changed earlier entries, found through the index."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, get_args

from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.game.corrections.model import EntryAmended, EntryUndone, EntryVoided
from ledger.store.base import Store


class EntryStatus(NamedTuple):
    """Which corrections changed an entry, and the events that now replace its own."""

    undone_by: int | None = None
    voided_by: int | None = None
    amended_by: int | None = None
    # The correction of an earlier entry that made this one's amounts come out differently.
    retold_by: int | None = None
    events: Sequence[Event] | None = None
    amendment: EntryAmended | None = None

    @property
    def struck_by(self) -> int | None:
        return self.undone_by or self.voided_by


UNTOUCHED = EntryStatus()
StatusField = Literal["undone_by", "voided_by", "amended_by", "retold_by"]
STATUS_FIELDS: tuple[StatusField, ...] = get_args(StatusField)
# A reader who asks about more old entries than this is going through the log, and gets all its corrections.
_MOST_LOOKUPS = 100


class _Fix(NamedTuple):
    # By corrected entry. Where there are two, the hidden marker replaces the public one: it is complete.
    markers: dict[int, Event]
    # From this entry on, the correction makes no difference to the world.
    reach: int
    amended: set[int]


class Fixes:
    """The corrections up to entry `last`, loaded with `read`. Each method can stop at an earlier `last`."""

    def __init__(self, store: Store, last: int, read: Callable[[int], Entry]) -> None:
        self._store = store
        self._read = read
        self._naming: dict[int, list[int]] = {}
        self._first_named: dict[int, int] = {}
        self._known_from = last + 1
        self._lookups = 0
        self._fixes: dict[int, _Fix] = {}
        # The corrections that undo another, in order.
        self._undoings: list[int] = []
        # By entry and by the latest of `_undoings`: its status after none, one, two… of its corrections.
        self._statuses: dict[tuple[int, int], list[EntryStatus]] = {}

    def naming(self, number: int, last: int) -> list[int]:
        """The corrections that name an entry, oldest first."""
        if number < self._known_from:
            self._lookups += 1
            is_old = number < self._known_from - 1_000
            if is_old and self._lookups <= _MOST_LOOKUPS and not self._store.indexed("fixes", str(number)):
                return []
            self._learn(max(0, number - 200))
        fixes = self._naming.get(number)
        return fixes[: bisect_right(fixes, last)] if fixes else []

    def status_of(self, number: int, last: int) -> EntryStatus:
        if not (fixes := self.naming(number, last)):
            return UNTOUCHED
        undoings = bisect_right(self._undoings, last)
        statuses = self._statuses.setdefault((number, undoings and self._undoings[undoings - 1]), [UNTOUCHED])
        for fix in fixes[len(statuses) - 1 :]:
            marker = self._fix(fix).markers.get(number)
            if marker and not self.status_of(fix, last).undone_by:
                statuses.append(_after(statuses[-1], fix, marker))
            else:
                statuses.append(statuses[-1])
        return statuses[len(fixes)]

    def amending(self, number: int, last: int) -> list[int]:
        """The amendments of an entry, including those that were undone, oldest first."""
        return [fix for fix in self.naming(number, last) if number in self._fix(fix).amended]

    def across(self, number: int, last: int) -> list[int]:
        """The corrections after an entry that name it or an earlier one, oldest first."""
        if number < self._known_from:
            self._learn(number)
        return sorted(fix for fix, first in self._first_named.items() if first <= number < fix <= last)

    def sound_through(self, number: int, last: int) -> int:
        """The latest entry up to `number` that no later correction reaches back to."""
        while across := self.across(number, last):
            number = min(self._first_named[fix] for fix in across) - 1
        return number

    def changed_by(self, fix: int, number: int) -> list[int]:
        """The entries that a correction changed up to `number`, unless its effect had worn off by then."""
        markers, reach, _ = self._fix(fix)
        return sorted(named for named in markers if named <= number) if number < reach else []

    def _learn(self, first: int) -> None:
        for fix, target in reversed(self._store.index_rows("fixes", first, self._known_from - 1)):
            if target.isdecimal() and 0 < int(target) < fix:
                self._naming.setdefault(int(target), []).insert(0, fix)
                self._first_named[fix] = min(int(target), self._first_named.get(fix, fix))
        self._known_from = first
        self._undoings = sorted(
            {fix for named in self._naming.keys() & self._first_named for fix in self._naming[named]}
        )

    def _fix(self, number: int) -> _Fix:
        if number not in self._fixes:
            events = self._read(number).events
            markers = {marker["entry"]: event for event in events if (marker := event.marker)}
            restates = any(event.assigns for event in events)
            amended = {named for named, marker in markers.items() if marker.of(EntryAmended)}
            self._fixes[number] = _Fix(markers, number if restates else max(markers, default=0), amended)
        return self._fixes[number]


def _after(entry_status: EntryStatus, fix: int, marker: Event) -> EntryStatus:
    if marker.of(EntryUndone):
        return entry_status._replace(undone_by=fix)
    if marker.of(EntryVoided):
        return entry_status._replace(voided_by=fix)
    if amendment := marker.of(EntryAmended):
        return EntryStatus(amended_by=fix, events=marker.retold, amendment=amendment)
    return entry_status._replace(retold_by=fix, events=marker.retold)
