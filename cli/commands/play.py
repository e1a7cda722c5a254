"""`play`: one line after another, each recorded before it is answered."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from cli.commands.bot import BotNews, beside_prompt
from cli.commands.choices import carry_out_choice
from cli.commands.serve import announcing, closing_on_hangup, invite, served
from cli.language.choices import Choice
from cli.language.lines import split
from cli.language.requests import Play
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
    ctx.nested, ctx.shared_screen, ctx.program = True, True, ""
    board = BoardSetting()
    with closing_on_hangup(), ExitStack() as running:
        news = _open_table(ctx, request, running)
        if ctx.interactive:
            ctx.out.line(ctx.say("play.welcome"), "detail")
        if news:
            from cli.terminal.prompt import converse

            converse(ctx, board, news, partial(answer, ctx, board))
            return
        encoding = request.encoding or PIPE_ENCODING
        for line in _typed_plainly(ctx, board) if ctx.interactive else _piped(ctx, encoding):
            try:
                if not answer(ctx, board, line):
                    break
            except LedgerError as error:
                ctx.complain(error)


def answer(ctx: Context, board: BoardSetting, line: str | Choice) -> bool:
    """Carry out a line, or a choice from the menu. Returns False if the line asks to leave."""
    try:
        if isinstance(line, Choice):
            carry_out_choice(ctx, line)
        elif key := spelt("key").get(plain(line)):
            if key == "quit":
                return False
            if ctx.interactive:
                ctx.out.clear()
        elif not board.take(ctx, line) and (
            words := split(re.sub(r"^\s*\?\s*$", "help", line), numbered=True)
        ):
            ctx.carry_out(ctx, words)
    except KeyboardInterrupt:
        ctx.complain(Message("cli.interrupted"))
    finally:
        sys.stdout.flush()
    return True


def _open_table(ctx: Context, request: Play, running: ExitStack) -> News | None:
    """Start the server and the bot if they are wanted. Only a terminal that can redraw gets news."""
    server = running.enter_context(served(ctx, request)) if request.serve else None
    news = BotNews(ctx, ctx.ledger, server, request.lan) if ctx.moves_cursor else None
    if server:
        if not news:
            running.enter_context(announcing(ctx, server, request.lan))
        invite(ctx, server.seating, request)
    if request.bot:
        running.enter_context(beside_prompt(ctx, news))
    return news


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
