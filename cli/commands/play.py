"""`play`: one line after another, each recorded before it is answered."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack

from cli.commands.serve import announcing, closing_on_hangup, invite, served
from cli.language.lines import split
from cli.language.offers import offered_by
from cli.language.requests.playing import Play
from cli.language.verbs import spelt
from cli.terminal.board import BoardSetting, draw_board
from cli.terminal.context import Context
from cli.terminal.news import News
from ledger import LedgerError, Refused, limits
from ledger.game.core.rules.terms import plain
from ledger.messages import Message
from ledger.textfile import PIPE_ENCODING, known_encoding, normalized
from ledger.words import Cited
from projections.telling.command_lines import flag_of
from projections.view import View


def play(ctx: Context, request: Play) -> None:
    for option in ("lan", "port", "host"):
        if option in vars(request) and not request.serve:
            raise Refused("serve.needs_serve", option=Cited(flag_of(option)))
    ctx.ledger.head()
    ctx.nested, ctx.program = True, ""
    board = BoardSetting()
    with closing_on_hangup(), ExitStack() as running:
        for line in _lines(ctx, request, board, running):
            key = spelt("key").get(plain(line))
            if key == "quit":
                break
            if key is None and not board.take(ctx, line):
                play_line(ctx, line)
            elif key and ctx.interactive:
                ctx.clear()


def play_line(ctx: Context, line: str) -> None:
    """Carry out a line. An error is printed, and never ends the prompt."""
    ctx.offered = []
    try:
        if words := split("help" if line.strip() == "?" else line, numbered=True):
            ctx.carry_out(ctx, words)
    except LedgerError as error:
        ctx.complain(error)
        ctx.offered = offered_by(error, ctx.lang)
    except KeyboardInterrupt:
        ctx.complain(Message("cli.interrupted"))
    sys.stdout.flush()


def _lines(ctx: Context, request: Play, board: BoardSetting, running: ExitStack) -> Iterator[str]:
    server = running.enter_context(served(ctx, request)) if request.serve else None
    edited = ctx.interactive and os.environ.get("TERM") not in ("dumb", "unknown")
    news = News(ctx, ctx.ledger, server, request.lan) if edited else None
    if server:
        if not news:
            running.enter_context(announcing(ctx, server, request.lan))
        invite(ctx, server.seating, request)
    if not ctx.interactive:
        return _piped(ctx, request.encoding or PIPE_ENCODING)
    ctx.out.line(ctx.say("play.welcome"), "detail")
    if not news:
        return _typed_plainly(ctx, board)
    from cli.terminal.prompt import typed_lines

    return typed_lines(ctx, board, news)


def _piped(ctx: Context, encoding: str) -> Iterator[str]:
    """Lines as they arrive, so that another program can wait for each answer."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=known_encoding(encoding), errors="surrogateescape", newline=None)
    wrong_encoding = Refused("storage.wrong_encoding", path=ctx.say("import.stdin"), encoding=encoding)
    try:
        while line := stream.readline(limits.LINE + 1):
            if len(line.removesuffix("\n")) > limits.LINE:
                ctx.complain(Refused("cli.line_too_long", letters=limits.LINE, words=limits.LINE_WORDS))
                while line and not line.endswith("\n"):
                    line = stream.readline(limits.LINE)
            elif re.search("[\0\udc80-\udcff]", line):
                ctx.complain(wrong_encoding)
            else:
                yield normalized(line.rstrip("\n\x1a"))
    except UnicodeError:
        ctx.complain(wrong_encoding)


def _typed_plainly(ctx: Context, board: BoardSetting) -> Iterator[str]:
    """For a terminal that cannot move its cursor: the board is printed again whenever it has changed."""
    shown = ""
    while True:
        try:
            drawn = draw_board(View(ctx.ledger), ctx.lang, ctx.out.width or 80, 20, False, board.secrets)
            if shown != (shown := drawn):
                ctx.out.write(shown)
        except LedgerError as error:
            ctx.complain(error)
        try:
            yield input("> ")
        except KeyboardInterrupt:
            ctx.out.line()
        except EOFError:
            ctx.out.line()
            return
