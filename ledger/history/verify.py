"""Checking the bytes: the chain, the checkpoints that witness it, and the caches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple, TypedDict

from ledger.errors import Damaged, Refused, StorageTrouble
from ledger.history.batches import Progress, in_batches
from ledger.history.cache_check import DAMAGE, CacheCheck, Totals, totals_match
from ledger.history.caches import BLOCK
from ledger.history.checkpoints import Checkpoint
from ledger.history.codec import campaign_in, entry_of
from ledger.history.ranges import in_ranges
from ledger.messages import Message
from ledger.store import chain, export, locations
from ledger.store.base import FIRST_POSITION, Store
from ledger.store.chain import Sealed
from ledger.store.locations import Where


class VerificationJson(TypedDict):
    ok: bool
    entries: int
    head: str | None
    first_bad_entry: int | None
    witnessed_through: int
    withheld: int
    faults: list[str]


class Verification(NamedTuple):
    """The result of verifying. `entries` and `head` describe the part before the first fault."""

    entries: int
    head: str | None
    first_bad_entry: int | None
    # The last entry that a given checkpoint vouches for, or 0.
    witnessed_through: int
    # Entries whose secret part is absent, so that only its digest was checked.
    withheld: int
    faults: list[Message]
    lang: str = "en"

    @property
    def ok(self) -> bool:
        return not self.faults

    def to_json(self) -> VerificationJson:
        return {
            "ok": self.ok,
            "entries": self.entries,
            "head": self.head,
            "first_bad_entry": self.first_bad_entry,
            "witnessed_through": self.witnessed_through,
            "withheld": self.withheld,
            "faults": [fault.key.partition(".")[2] for fault in self.faults],
        }


@contextmanager
def walking(where: Where | Store) -> Iterator[tuple[Iterator[Sealed], Store | None]]:
    """Every entry of a campaign or export, checked as it is read, and the store if it has one."""
    if isinstance(where, Store):
        with where.reading():
            yield chain.walk(where.rows(), whole=where.whole), where
    elif path := locations.export_at(where):
        yield export.read(path), None
    else:
        with closing(locations.open_store(where)) as store, walking(store) as opened:
            yield opened


def verify(
    where: Where | Store,
    checkpoints: Sequence[str] = (),
    extends: Where | None = None,
    progress: Progress | None = None,
    *,
    processes: int = 1,
) -> Verification:
    """Check a campaign or export, and that it continues each checkpoint and the older copy `extends`.

    A long campaign is shared among `processes`, for which a program needs a `__main__` guard.
    """
    pins = [Checkpoint.parse(token) for token in checkpoints]
    older = _read_older(extends) if extends is not None else None
    if older:
        pins.append(older.checkpoint)
    check = _Check({pin.entries for pin in pins}, older, progress)
    try:
        with walking(where) as (entries, store):
            if store:
                check.run_on_store(entries, store, processes)
            else:
                check.run(entries, None)
    except Damaged as damage:
        check.fail(damage, damage.entry)
    except StorageTrouble as trouble:
        if trouble.key not in DAMAGE:
            raise
        check.fail(trouble, check.entries + 1)
    witnessed = max((pin.entries for pin in pins if check.confirms(pin)), default=0)
    return Verification(
        check.entries, check.head, check.first_bad, witnessed, check.withheld, check.faults, check.lang
    )


class _Older(NamedTuple):
    """The copy that `--extends` names."""

    checkpoint: Checkpoint
    # The first 16 digits of each head, which is enough to find where two histories diverge.
    heads: bytes
    # The last entry with each opening, by `_opening_of`.
    openings: dict[int, int]


def _opening_of(sealed: Sealed) -> int:
    """Equal for entries with the same command and time, wherever they stand in a history."""
    return hash((sealed.rows[0][3], sealed.hidden))


def _read_older(where: Where) -> _Older:
    heads, openings = bytearray(), {}
    try:
        with walking(where) as (entries, _):
            for sealed in entries:
                if sealed.number == 1:
                    campaign = campaign_in(entry_of(sealed))[0]
                heads += sealed.head[:16].encode()
                openings[_opening_of(sealed)] = sealed.number
    except Damaged as damage:
        raise Refused("older_copy_damaged", why=damage) from None
    return _Older(Checkpoint.of(campaign, sealed.number, sealed.head), bytes(heads), openings)


class _Proved(NamedTuple):
    """What a range without faults leaves for the whole."""

    check: _Check
    totals: Totals


def _prove(pinned: set[int], store: Store, first: int, last: int) -> _Proved | None:
    check, cached = _Check(pinned, None, None), CacheCheck(store, first, last)
    check.run(store.sealed(first, last), cached)
    totals = cached.totals()
    return totals and _Proved(check, totals)


class _Check:
    def __init__(self, pinned: set[int], older: _Older | None, progress: Progress | None) -> None:
        self.entries = self.withheld = 0
        self.head: str | None = None
        self.first_bad: int | None = None
        self.faults: list[Message] = []
        self.campaign: str | None = None
        self.lang = "en"
        self._heads = dict.fromkeys(pinned, "")
        self._older = older
        self._parted_at: int | None = None
        # Whether an entry of the older copy reappears with another head. Normal play never causes that.
        self._resealed = False
        self._progress = progress
        self._broken = False

    def fail(self, fault: Message, entry: int | None) -> None:
        self.faults.append(fault)
        self._broken = self._broken or isinstance(fault, StorageTrouble)
        if entry is not None:
            self.first_bad = min(entry, self.first_bad or entry)

    def run_on_store(self, entries: Iterable[Sealed], store: Store, processes: int) -> None:
        store.start_file_check()
        if not (processes > 1 and self._run_in_ranges(store, processes)):
            self.run(entries, cached := CacheCheck(store))
            if not totals_match(store, [cached.totals()]):
                self.faults.append(Message("bad_cache", path=store.name))
                return
        if not store.check_file():
            self.faults.append(Message("unsound_file", path=store.name))

    def _run_in_ranges(self, store: Store, processes: int) -> bool:
        try:
            last, older = store.last(), self._older and self._older.checkpoint
            # No range holds a row before the first entry or after the last seal.
            strays = any(store.rows(FIRST_POSITION, 0)) or any(store.rows(store.seal_of(last)[0] + 1))
            # It takes one pass to find where two copies diverge.
            if strays or (older and store.seal_of(older.entries)[1][:32] != older.head):
                return False
        except (StorageTrouble, OverflowError):
            return False
        prove = partial(_prove, set(self._heads))
        proved = in_ranges(store, prove, range(BLOCK, last, BLOCK), processes, self._progress)
        if not proved or not totals_match(store, [totals for _, totals in proved]):
            return False
        self.campaign, self.lang = proved[0].check.campaign, proved[0].check.lang
        for check, _ in proved:
            self.entries, self.head = check.entries, check.head
            self._heads.update((number, head) for number, head in check._heads.items() if head)
        return True

    def run(self, entries: Iterable[Sealed], cached: CacheCheck | None) -> None:
        for sealed in in_batches(entries):
            number, head = sealed.number, sealed.head
            if number == 1:
                self.campaign, self.lang = campaign_in(entry_of(sealed))
            if cached:
                cached.follow(sealed)
            self.entries, self.head = number, head
            if sealed.hidden and sealed.withheld:
                self.withheld += 1
            if number in self._heads:
                self._heads[number] = head
            if self._older and not self._parted_at:
                older = self._older.heads[16 * number - 16 : 16 * number]
                self._parted_at = number if older and older != head[:16].encode() else None
            if self._older and self._parted_at:
                self._resealed |= self._older.openings.get(_opening_of(sealed), 0) >= self._parted_at
            if self._progress and number % 500 == 0:
                self._progress(number)

    def confirms(self, pin: Checkpoint) -> bool:
        """Whether the history continues a checkpoint. If not, the reason is added to `faults`."""
        if self.campaign is not None and pin.campaign != self.campaign[:8]:
            raise Refused("other_campaign", text=str(pin))
        if pin.entries > self.entries and not self._parted_at:
            if not self._broken:
                self.fail(Message("tail_cut", pinned=pin.entries, entries=self.entries), self.entries + 1)
            return False
        if self._heads[pin.entries][:32] != pin.head:
            parted = self._parted_at or pin.entries
            if self._older and pin is self._older.checkpoint and parted > 1 and not self._resealed:
                self.fail(Message("diverged", shared=parted - 1), self._parted_at)
            else:
                self.fail(Message("rewritten", pinned=parted), self._parted_at)
            return False
        return True
