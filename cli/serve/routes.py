"""The HTTP routes. Each identifies the caller, then delegates to `cli.seats` or the players' view."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from hmac import compare_digest
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.seats.acting import Unseated, act, recorded_with
from cli.seats.applications import Applications
from cli.seats.interview import LONGEST_ANSWER
from cli.seats.permissions import Forbidden
from cli.seats.register import Seat, Seating
from cli.serve import feed, files, journal, limits
from cli.serve.assets import Assets
from cli.serve.guard import Guard, Handler, NotFound, fields, json, number
from cli.serve.live import Live
from ledger import Ledger, Refused
from ledger import limits as ledger_limits
from projections.memory.subjects import Sightings
from projections.sheets.json_types import EntryJson
from projections.view import View

# A shorter key could be guessed by another player, who would be given the same seat.
_SHORTEST_SEAT_KEY = 16


class Caller(NamedTuple):
    seating: Seating
    # None for someone who has only the link.
    seat: Seat | None

    @property
    def name(self) -> str:
        return self.seat.character if self.seat else "link"


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


class Routes:
    def __init__(self, live: Live, guard: Guard) -> None:
        self._live, self._guard = live, guard
        self._allowances = limits.Allowances()
        # By character, the keys of lines that must not be recorded if they arrive late.
        self._withdrawn: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=limits.WITHDRAWN))
        self._sightings: dict[str | None, Sightings] = {}
        # Whether any request has arrived with a valid token.
        self.visited = False

    def application(self) -> Starlette:
        @asynccontextmanager
        async def watching(_: Starlette) -> AsyncIterator[None]:
            task = asyncio.create_task(self._live.watch())
            yield
            task.cancel()

        handlers: list[tuple[str, str, Handler]] = [
            ("GET", "/api/table", self._table),
            ("GET", "/api/live", self._state),
            ("GET", "/api/log", self._log),
            ("GET", "/api/entries", self._feed),
            ("GET", "/api/entries/{entry}", self._entry),
            ("GET", "/api/journal", self._journal),
            ("GET", "/api/journal/about", self._about),
            ("GET", "/api/files", self._files),
            ("POST", "/api/seats", self._sit),
            ("DELETE", "/api/seats", self._leave),
            ("POST", "/api/claims", self._claim),
            ("POST", "/api/newcomer", self._newcomer),
            ("POST", "/api/newcomer/answers", self._newcomer_answer),
            ("POST", "/api/newcomer/back", self._newcomer_back),
            ("POST", "/api/lines", self._line),
            ("POST", "/api/withdrawals", self._withdraw),
            ("GET", "/files/{name}", self._file),
            ("GET", "/api/{rest:path}", self._unknown),
            ("GET", "/{name:path}", Assets().send),
        ]
        routes = [
            Route(path, self._guard.around(handler), methods=[verb]) for verb, path, handler in handlers
        ]
        unknown = self._guard.around(self._unknown)

        async def wrong_method(request: Request, _: Exception) -> Response:
            return await unknown(request)

        return Starlette(routes=routes, lifespan=watching, exception_handlers={405: wrong_method})

    async def _caller(self, request: Request, rate: limits.Rate = limits.REQUESTS) -> Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        seating = self._live.register.read()
        caller = Caller(seating, seating.seat_of(token.strip()))
        if scheme.lower() != "bearer" or not (caller.seat or seating.is_link(token.strip())):
            raise Unseated("serve.no_token")
        self._allowances.spend(rate, caller.name)
        # A seat is valid only while its character exists. An undo or a restored backup may remove them.
        if caller.seat and not await self._live.read(caller.seat.sheet):
            raise Unseated("serve.no_token")
        self.visited = True
        return caller

    async def _unknown(self, request: Request) -> Response:
        await self._caller(request)
        raise NotFound("serve.not_found")

    # ---- reading

    async def _answer(self, request: Request, question: Callable[[View], object]) -> Response:
        return json(await self._live.read(question, (await self._caller(request)).seat))

    async def _table(self, request: Request) -> Response:
        return await self._answer(
            request,
            lambda view: {"entry": view.at, "head": view.history.entry(view.at).head, "crew": view.crew()},
        )

    async def _state(self, request: Request) -> Response:
        """Everything that a page shows. If the page's `stamp` is current, wait for a change first."""
        live, lang, after = self._live, self._guard.lang(request), number(request, "after")
        seconds = min(number(request, "wait") or limits.WAIT_SECONDS, limits.WAIT_SECONDS)
        deadline, waiting = time.monotonic() + seconds, True
        while True:
            change = live.next_change()
            # Check the caller on every pass, because a seat may be freed while its request waits.
            seating, seat = await self._caller(request)
            state = await live.read(lambda view: live.state(view, seating, seat, lang, after))  # noqa: B023
            if not waiting or state["stamp"] != request.query_params.get("stamp"):
                return json(state)
            waiting = await live.wait(change, deadline, _hang_up(request))

    async def _log(self, request: Request) -> Response:
        return await self._answer(request, lambda view: feed.proof(view, number(request, "after") or 0))

    async def _feed(self, request: Request) -> Response:
        lang = self._guard.lang(request)
        return await self._answer(
            request, lambda view: feed.feed(view, lang, number(request, "before") or view.at + 1)
        )

    async def _entry(self, request: Request) -> Response:
        lang = self._guard.lang(request)
        return await self._answer(
            request, lambda view: feed.explained(view, lang, number(request, "entry") or 0)
        )

    async def _journal(self, request: Request) -> Response:
        return await self._look_up(request, lambda view, lang: journal.contents(view, lang, self._sightings))

    async def _about(self, request: Request) -> Response:
        subject = request.query_params.get("subject", "")
        return await self._look_up(request, lambda view, lang: journal.answer(view, lang, subject))

    async def _look_up(self, request: Request, question: Callable[[View, str], object]) -> Response:
        """Answer on a separate thread, because a search may read much of the log and would delay the feed."""
        seat, lang = (await self._caller(request)).seat, self._guard.lang(request)
        reader = seat.character if seat else None
        return json(
            await self._live.apart(lambda ledger: question(View(ledger, players=True, reader=reader), lang))
        )

    async def _files(self, request: Request) -> Response:
        (seating, seat), lang = await self._caller(request), self._guard.lang(request)
        token = seat.token if seat else seating.link or ""
        return json(await self._live.read(lambda view: files.listed(view, lang, token)))

    async def _file(self, request: Request) -> Response:
        name, seating = request.path_params["name"], self._live.register.read()
        shown = request.query_params.get("pass", "").encode()

        def is_pass_of(token: str | None) -> bool:
            return token is not None and compare_digest(shown, files.pass_for(token, name).encode())

        seat = next((seat for seat in seating.seats if is_pass_of(seat.token)), None)
        if not (await self._live.read(seat.sheet) if seat else is_pass_of(seating.link)):
            seat = (await self._caller(request)).seat
        reader, lang = seat.character if seat else None, self._guard.lang(request)
        self._allowances.spend(limits.FILES, "everyone")
        return await self._live.apart(lambda ledger: files.made(ledger, name, lang, reader))

    # ---- acting

    async def _sit(self, request: Request) -> Response:
        leaving = (await self._caller(request)).seat
        self._allowances.spend(limits.SEATS, "everyone")
        given = await fields(request, "character", {"character": ledger_limits.NAME, "key": limits.KEY})
        key = given["key"] if len(given.get("key", "")) >= _SHORTEST_SEAT_KEY else None
        # Check again, because the link may have been replaced while the body was being read.
        await self._caller(request)
        seat = await self._live.read(
            lambda view: self._live.register.take(view, given["character"], key, leaving)
        )
        return json({"seat": seat.token})

    async def _claim(self, request: Request) -> Response:
        await self._caller(request)
        self._allowances.spend(limits.SEATS, "everyone")
        given = await fields(request, "character", {"character": ledger_limits.NAME, "key": limits.KEY})
        if len(key := given.get("key", "")) < _SHORTEST_SEAT_KEY:
            raise Refused("serve.short_key", least=_SHORTEST_SEAT_KEY)
        await self._caller(request)
        claim = await self._live.read(lambda view: self._live.register.claim(view, given["character"], key))
        return json({"code": claim.code})

    async def _applicant(self, request: Request, **more: int) -> tuple[str, str, dict[str, str]]:
        """The key and the language of someone who is making a character, and the request's other fields."""
        await self._caller(request)
        given = await fields(request, "key", {"key": limits.KEY, **more})
        if len(given["key"]) < _SHORTEST_SEAT_KEY:
            raise Refused("serve.short_key", least=_SHORTEST_SEAT_KEY)
        await self._caller(request, limits.ANSWERS)
        return given["key"], self._guard.lang(request), given

    async def _newcomer(self, request: Request) -> Response:
        key, lang, _ = await self._applicant(request)
        return json(await self._live.apart(lambda ledger: Applications(ledger).page(key, lang), writes=True))

    async def _newcomer_answer(self, request: Request) -> Response:
        key, lang, given = await self._applicant(request, step=limits.KEY, text=LONGEST_ANSWER)
        answer = key, lang, given.get("step", ""), given.get("text", "")
        return json(await self._live.apart(lambda ledger: Applications(ledger).answer(*answer), writes=True))

    async def _newcomer_back(self, request: Request) -> Response:
        key, lang, _ = await self._applicant(request)
        return json(await self._live.apart(lambda ledger: Applications(ledger).back(key, lang), writes=True))

    async def _seat(self, request: Request, rate: limits.Rate = limits.REQUESTS) -> Seat:
        if (seat := (await self._caller(request, rate)).seat) is None:
            raise Forbidden("serve.no_seat")
        return seat

    async def _leave(self, request: Request) -> Response:
        self._live.register.free(await self._seat(request))
        return json({"seat": None})

    async def _line(self, request: Request) -> Response:
        await self._seat(request, limits.LINES)
        given = await fields(request, "line", {"line": limits.LINE, "key": limits.KEY, "owed": limits.KEY})
        seat = await self._seat(request, limits.ENTRIES)

        def record(ledger: Ledger) -> tuple[EntryJson, bool]:
            if given.get("key") in self._withdrawn[seat.character]:
                raise Refused("serve.withdrawn")
            last = ledger.last()
            entry = act(ledger, seat, given["line"], given.get("key"), given.get("owed"))
            view = View(ledger, entry, players=True, reader=seat.character)
            return view.entry_json(view.history.entry(view.at)), view.at > last

        new = False
        try:
            entry, new = await self._live.apart(record, writes=True)
        finally:
            if not new:
                self._allowances.spend(limits.ENTRIES, seat.character, -1)
        return json(entry)

    async def _withdraw(self, request: Request) -> Response:
        """The entry that a key recorded. If there is none, a line with that key is refused from now on."""
        seat = await self._seat(request, limits.LINES)
        key = (await fields(request, "key", {"key": limits.KEY}))["key"]

        def look(ledger: Ledger) -> int | None:
            if (entry := recorded_with(ledger, seat, key)) is None:
                self._withdrawn[seat.character].append(key)
            return entry

        # Use the writers' queue, because the line itself may still be waiting for the lock.
        return json({"entry": await self._live.apart(look, writes=True)})
