"""The server's access to the campaign: always through the players' view, and never on the event loop."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict, TypeVar

from cli.seats.register import Register, Seat, Seating, campaign_id
from cli.seats.watcher import Watcher
from cli.serve import limits
from cli.serve.cards import Card, FightCard, cards, fight_card
from cli.serve.feed import PAGE, FeedEntry, Proof, feed, proof, whispers
from cli.serve.own_sheet import OwnSheet, own_sheet
from ledger import Ledger, StorageTrouble
from ledger.store.address import is_postgres
from projections.view import View

T = TypeVar("T")
# How often to look for an entry from another process, in a file and on a database server.
_FILE_TICK, _SERVER_TICK = 0.02, 0.1


class Shared(TypedDict):
    """What every page in one language is shown."""

    campaign: str
    id: str
    session: int | None
    day: int
    entry: int
    head: str
    crew: list[Card]
    fight: FightCard | None
    feed: list[FeedEntry]


class Private(TypedDict):
    """What one seat is shown, and no other page."""

    own: OwnSheet | None
    whispers: list[FeedEntry]
    feed: list[FeedEntry]


class State(Shared):
    # Changes whenever the head, the seats or the claims change.
    stamp: str
    taken: list[str]
    # The codes of the claims that wait for the Warden.
    claims: list[str]
    own: OwnSheet | None
    whispers: list[FeedEntry]
    log: Proof


class Live:
    def __init__(self, place: str) -> None:
        self._place = place
        self._ledger = Ledger.open(place)
        self.register = Register(self._ledger)
        self._watcher = Watcher(self._ledger, self.register)
        # Separate threads, so that a writer waiting for the lock, or a slow download, never delays the feed.
        self._reader, self._writer, self._filer = (ThreadPoolExecutor(1) for _ in range(3))
        self._views: dict[str | None, View] = {}
        self._shared: dict[str, Shared] = {}
        self._own: dict[tuple[str, str], Private] = {}
        self._cached_at = ("", 0.0)
        self._changed, self._wanted = asyncio.Event(), asyncio.Event()
        self._waiting = 0
        self._closing = False

    def _view(self, ledger: Ledger, reader: str | None = None) -> View:
        view = View(ledger, players=True, reader=reader)
        if campaign_id(view) != self.register.campaign:
            raise StorageTrouble("serve.other_campaign", path=ledger.place)
        return view

    def _current(self, reader: str | None) -> View:
        """A reader's view, cached until the next entry because every phone asks for it."""
        head = self._ledger.head_after(self._ledger.last())
        # Expire the caches, so that seals are checked again: editing the file breaks them without changing
        # the head.
        if head != self._cached_at[0] or time.monotonic() - self._cached_at[1] > limits.WAIT_SECONDS / 2:
            self._forget()
            self._cached_at = head, time.monotonic()
        if reader not in self._views:
            self._views[reader] = self._view(self._ledger, reader)
        return self._views[reader]

    async def read(self, question: Callable[[View], T], seat: Seat | None = None) -> T:
        """Answer from the players' view, which for a `seat` also holds what was whispered to it."""

        def answer() -> T:
            with self._ledger.reading():
                return question(self._current(seat.character if seat else None))

        return await asyncio.wrap_future(self._reader.submit(answer))

    async def apart(self, work: Callable[[Ledger], T], writes: bool = False) -> T:
        """Run slow work on a newly opened ledger, so that writes go to a restored backup if there is one."""

        def done() -> T:
            with Ledger.open(self._place) as ledger, ledger.transaction() if writes else ledger.reading():
                self._view(ledger)
                return work(ledger)

        return await asyncio.wrap_future((self._writer if writes else self._filer).submit(done))

    def state(self, view: View, seating: Seating, seat: Seat | None, lang: str, after: int | None) -> State:
        head = view.history.entry(view.at).head
        if lang not in self._shared:
            campaign = view.world.campaign.state
            self._shared[lang] = {
                "campaign": campaign["name"],
                "id": campaign["id"][:8],
                "session": campaign["session"]["number"] if campaign["session"]["open"] else None,
                "day": view.world.day,
                "entry": view.at,
                "head": head,
                "crew": cards(view, lang),
                "fight": fight_card(view, lang),
                "feed": feed(view, lang, view.at + 1),
            }
        shared = self._shared[lang]
        private: Private = {"own": None, "whispers": [], "feed": shared["feed"]}
        if sheet := seat.sheet(view) if seat else None:
            view = self._current(sheet["id"])
            if (sheet["id"], lang) not in self._own:
                told = whispers(view, lang)
                # Only a whisper among the latest entries makes the seat's feed differ from everyone's.
                differs = told and told[0]["entry"] > view.at - PAGE
                self._own[sheet["id"], lang] = {
                    "own": own_sheet(view, lang, sheet),
                    "whispers": told,
                    "feed": feed(view, lang, view.at + 1) if differs else private["feed"],
                }
            private = self._own[sheet["id"], lang]
        taken, claims = seating.taken(view), [claim.code for claim in seating.claims]
        return {
            **shared,
            "stamp": ".".join((head, *taken, *claims)),
            "taken": taken,
            "claims": claims,
            **private,
            "log": proof(view, after),
        }

    def _forget(self) -> None:
        self._views.clear()
        self._shared.clear()
        self._own.clear()

    # ---- waiting for the next entry

    def next_change(self) -> asyncio.Event:
        """Get this event before reading, so that no change is missed between the read and the wait."""
        return self._changed

    async def wait(
        self, change: asyncio.Event, deadline: float, hang_up: Coroutine[object, None, None]
    ) -> bool:
        """False once the time is up, the client has hung up or the server is closing."""
        ends = [asyncio.create_task(change.wait()), asyncio.create_task(hang_up)]
        self._waiting += 1
        self._wanted.set()
        try:
            if self._waiting > limits.WAITING:
                raise limits.TooMany("serve.too_many")
            seconds = 0 if self._closing else deadline - time.monotonic()
            await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._waiting -= 1
            for end in ends:
                end.cancel()
        return change.is_set() and not self._closing

    async def watch(self) -> None:
        """Wake the waiting requests at each change. The loop sleeps while no request is waiting."""
        tick = _SERVER_TICK if is_postgres(self._place) else _FILE_TICK
        while await self._wanted.wait():
            if not self._watcher.is_quiet() and await asyncio.wrap_future(self._reader.submit(self._look)):
                self._wake()
            await asyncio.sleep(tick)
            if not self._waiting:
                self._wanted.clear()

    def _look(self) -> bool:
        head = self._watcher.beat[0]
        changed = self._watcher.changed()
        if changed and head == self._watcher.beat[0]:
            self._forget()
        return changed

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def release_waiting(self) -> None:
        self._closing = True
        self._wake()

    def close(self) -> None:
        for thread in (self._reader, self._writer, self._filer):
            thread.shutdown(cancel_futures=True)
        self._ledger.close()
