"""`play`: one line after another, each recorded before it is answered."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cli.board import board
from cli.desk import Desk
from cli.dispatch import carry_out
from cli.lines import split
from cli.loose import spelt
from cli.requests import Request
from ledger import LedgerError
from ledger.rules.terms import plain
from ledger.textfile import decode, encoding_of


class Play(Request):
    def run(self, desk: Desk) -> None:
        desk.ledger.log.now()
        desk.nested, desk.program = True, ""
        with _closing_on_hangup():
            for line in _lines(desk):
                key = spelt("key").get(plain(line))
                if key == "quit":
                    break
                if key is None:
                    play_line(desk, line)
                elif desk.interactive:
                    desk.out.clear()


def play_line(desk: Desk, line: str) -> None:
    """Carry out a line. Whatever is wrong with it, the prompt goes on."""
    try:
        if words := split("help" if line.strip() == "?" else line, numbered=True):
            carry_out(desk, words)
    except LedgerError as error:
        desk.complain(error)
    except KeyboardInterrupt:
        desk.complain(LedgerError("cli.interrupted"))
    sys.stdout.flush()


def _lines(desk: Desk) -> Iterator[str]:
    if not desk.interactive:
        return _piped(desk)
    desk.out.line(desk.say("play.welcome"), "detail")
    if os.environ.get("TERM") in ("dumb", "unknown"):
        return _typed_plainly(desk)
    from cli.prompt import typed_lines

    return typed_lines(desk)


def _piped(desk: Desk) -> Iterator[str]:
    """Lines as they arrive, so that another program can wait for each answer."""
    stream = sys.stdin.buffer
    wide = isinstance(stream, io.BufferedReader) and encoding_of(stream.peek(4)) != "utf-8-sig"
    for raw in [stream.read()] if wide else stream:
        try:
            yield from decode(raw, "-").split("\n")
        except LedgerError as error:
            desk.complain(error)


def _typed_plainly(desk: Desk) -> Iterator[str]:
    """For a terminal that cannot move its cursor: the board is printed again whenever it has changed."""
    shown = ""
    while True:
        try:
            if shown != (shown := board(desk, desk.out.width or 80, 20, False)):
                desk.out.write(shown)
        except LedgerError as error:
            desk.complain(error)
        try:
            yield input("> ")
        except KeyboardInterrupt:
            desk.out.line()
        except EOFError:
            desk.out.line()
            return


@contextmanager
def _closing_on_hangup() -> Iterator[None]:
    """A closed terminal unwinds like any exit, which folds the write-ahead log into the campaign file."""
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
