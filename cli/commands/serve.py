"""`serve` and `seats`: the players' phones."""

from __future__ import annotations

import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypedDict

from cli.language.requests import FreeSeat, Listening, ListSeats, ResetSeats, Serve
from cli.seats.applications import Applications
from cli.seats.register import Register, Seating
from cli.terminal.context import Context
from cli.terminal.news import News, print_application
from ledger import Ledger, Refused
from ledger.game.core.model.character import OUT_OF_PLAY
from ledger.store.locations import export_at
from ledger.words import Cited
from projections.view import View

if TYPE_CHECKING:
    from cli.serve.server import Serving

_NEWS_SECONDS = 0.3


class _SeatJson(TypedDict):
    character: str
    taken: bool


def serve(ctx: Context, request: Serve) -> None:
    with closing_on_hangup(), suppress(KeyboardInterrupt), served(ctx, request) as server:
        news = News(ctx, ctx.ledger, server, request.lan)
        invite(ctx, server.seating, request)
        if ctx.json:
            # Keep standard output for the one line of JSON.
            ctx.out = ctx.err
        else:
            ctx.out.line(ctx.say("serve.running"), "detail")
        _follow(news, threading.Event())


@contextmanager
def served(ctx: Context, request: Listening) -> Iterator[Serving]:
    if export_at(ctx.place()):
        raise Refused("export_is_read_only", path=ctx.ledger.place)
    from cli.serve.server import serving

    with serving(ctx.place(), ctx.lang, request.lan, request.port, request.host) as server:
        yield server


@contextmanager
def announcing(ctx: Context, server: Serving, lan: bool) -> Iterator[None]:
    """Print the server's news from a thread, when the prompt has no board to print it above."""
    aside = Context(ctx.err if ctx.json else ctx.out, ctx.err, ctx.carry_out)
    aside.chosen_lang, aside.program = ctx.lang, ctx.program
    done = threading.Event()
    with Ledger.open(ctx.place()) as ledger:
        thread = threading.Thread(target=_follow, args=(News(aside, ledger, server, lan), done))
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def _follow(news: News, done: threading.Event) -> None:
    last = False
    while not last:
        # A closed pipe must not stop the server.
        with suppress(OSError):
            sys.stdout.flush()
        last = done.wait(_NEWS_SECONDS)
        with suppress(OSError):
            for tell in news.gather(others=False) or ():
                tell()


@contextmanager
def closing_on_hangup() -> Iterator[None]:
    """Exit normally when the terminal closes, so that the write-ahead log is moved into the campaign file."""
    ending = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    try:
        before = [signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in ending]
    except ValueError:
        # Only the main thread may handle signals.
        before = []
    try:
        yield
    finally:
        for number, handler in zip(ending, before, strict=False):
            signal.signal(number, handler)


def invite(ctx: Context, seating: Seating, request: Listening) -> None:
    if ctx.json:
        ctx.out.json({"url": seating.urls[0]})
    else:
        _print_link(ctx, seating)
        if "//127.0.0.1:" in seating.addresses[0] and request.host is None:
            ctx.out.line(ctx.say("serve.no_network" if request.lan else "serve.only_here"), "owed")
        elif request.lan:
            ctx.out.line(ctx.say("serve.exposed"), "detail")
    sys.stdout.flush()


def _print_link(ctx: Context, seating: Seating) -> None:
    import segno

    url, *others = seating.urls
    drawn = io.StringIO()
    segno.make_qr(url, error="l").terminal(drawn, border=2, compact=True)
    for line in drawn.getvalue().splitlines():
        # Fix the colours, because a camera needs a dark code on a light background.
        ctx.out.write(f"\x1b[97;40m{line}\x1b[0m\n" if ctx.out.colour else f"{line}\n")
    ctx.out.line(ctx.say("serve.scan"), "title")
    ctx.out.line(url, "command")
    if others:
        ctx.out.line(ctx.say("serve.other_addresses"))
    for other in others:
        ctx.out.line(other, "command")


def _seats_json(ctx: Context, seating: Seating) -> list[_SeatJson]:
    with ctx.ledger.reading():
        view = View(ctx.ledger, players=True)
        taken = seating.taken(view)
        return [
            {"character": sheet["name"], "taken": sheet["id"] in taken}
            for sheet in view.sheets()
            if sheet["kind"] == "player" and (sheet["id"] in taken or sheet["status"] not in OUT_OF_PLAY)
        ]


def _show(ctx: Context, seating: Seating) -> None:
    seats = _seats_json(ctx, seating)
    applications = Applications(ctx.ledger)
    waiting = applications.waiting()
    if ctx.json:
        names = {"waiting": [application.name for application in waiting]} if waiting else {}
        ctx.out.json({"url": next(iter(seating.urls), None), "seats": seats, **names})
        return
    if seating.urls:
        _print_link(ctx, seating)
    else:
        ctx.out.line(ctx.say("serve.no_link"))
    if seats:
        states = {True: ctx.say("serve.seat_taken"), False: ctx.say("serve.seat_free")}
        ctx.out.table([[seat["character"], states[seat["taken"]]] for seat in seats], heading=False)
    for application in waiting:
        print_application(ctx, application, applications.summary(application, ctx.lang))


def list_seats(ctx: Context, request: ListSeats) -> None:
    _show(ctx, Register(ctx.ledger).read())


def _outside_scripts(ctx: Context, command: str) -> Register:
    # A script must be all or nothing, and changes to the seats cannot be rolled back with it.
    if ctx.script is not None:
        raise Refused("cli.not_here", command=Cited(command))
    return Register(ctx.ledger)


def free_seat(ctx: Context, request: FreeSeat) -> None:
    register = _outside_scripts(ctx, "seats free")
    with ctx.ledger.reading():
        names = {sheet["id"]: sheet["name"] for sheet in View(ctx.ledger, players=True).named(request.who)}
    seats = [seat for seat in register.read().seats if seat.character in names]
    for seat in seats:
        register.free(seat)
    freed = [names[seat.character] for seat in seats]
    text = (
        ctx.say("serve.freed", names=freed) if freed else ctx.say("serve.not_seated", names=[*names.values()])
    )
    ctx.answer({"freed": freed}, text)


def reset_seats(ctx: Context, request: ResetSeats) -> None:
    seating = _outside_scripts(ctx, "seats reset").reset()
    if seating.link and not ctx.json:
        ctx.out.line(ctx.say("serve.reset"))
    _show(ctx, seating)
