"""`bot`: playing on Discord."""

from __future__ import annotations

import gc
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from cli.commands.serve import closing_on_hangup
from cli.language.requests import RunBot
from cli.terminal.context import Context
from cli.terminal.news import News, Printing
from ledger import LedgerError, Refused
from ledger.messages import Message

if TYPE_CHECKING:
    from cli.discord.bot.connection import Connection

# Wait in short steps, because on Windows Ctrl-C cannot interrupt a wait with no timeout.
_WAIT_SECONDS = 0.5


class BotNews(News):
    """`News` that also prints notices from the bot's threads."""

    @cached_property
    def notices(self) -> deque[tuple[Message, str]]:
        """Each line with its tone."""
        return deque()

    def gather(self, others: bool = True) -> list[Printing] | None:
        news = super().gather(others)
        while self.notices:
            notice, tone = self.notices.popleft()
            news = [*(news or ()), partial(self._ctx.out.line, notice.text(self._ctx.lang), tone)]
        return news


def run_bot(ctx: Context, request: RunBot) -> None:
    failures: list[LedgerError] = []
    with closing_on_hangup(), suppress(KeyboardInterrupt), _connected(ctx, None, failures.append) as bot:
        while not bot.ended.wait(_WAIT_SECONDS):
            pass
    if failures:
        raise failures[0]


@contextmanager
def beside_prompt(ctx: Context, news: BotNews | None) -> Iterator[None]:
    """For `play --bot`. If the bot fails, it says so and the prompt goes on."""
    with _connected(ctx, news, None) as bot:
        # Wait for the bot to connect: a program that pipes lines in needs the table's code before any answer.
        while not (news or bot.settled.wait(_WAIT_SECONDS)):
            pass
        yield


@contextmanager
def _connected(
    ctx: Context, news: BotNews | None, fail: Callable[[LedgerError], None] | None
) -> Iterator[Connection]:
    """With `news`, whatever the bot has to say is printed above the prompt."""
    if ctx.ledger.is_export:
        raise Refused("export_is_read_only", path=ctx.ledger.place)
    if find_spec("discord") is None:
        raise Refused("bot.no_extra")
    token = _token()
    from cli.commands.bot_console import CapturedConsole
    from cli.discord.bot.connection import Connection
    from cli.discord.bot.table import Table

    # Collect garbage more often than `cli.__main__` does. Rare collections delay an answer by 0.1 s.
    gc.freeze()
    gc.set_threshold(10_000)
    lang, as_json, out, err = ctx.lang, ctx.json, ctx.out, ctx.err

    def tell(message: Message) -> None:
        if news:
            news.notices.append((message, "owed"))
            return
        # A closed pipe must not stop the bot.
        with suppress(OSError):
            err.line(message.text(lang))

    def invite(url: str) -> None:
        lines = [
            (Message("bot.invite"), "title"),
            (Message("bot.verbatim", text=url), "command"),
            (Message("bot.to_rebind" if table.binding else "bot.to_bind"), "title"),
            (Message("bot.table_command", code=table.code), "command"),
        ]
        if news:
            news.notices.extend(lines)
        elif as_json:
            out.json({"invite": url, "code": table.code})
        else:
            for message, tone in lines:
                out.line(message.text(lang), tone)
        sys.stdout.flush()

    table = Table(ctx.place(), lang, CapturedConsole(ctx.place()), tell)
    bot = Connection(table, token, invite, fail or tell)
    bot.start()
    try:
        yield bot
    finally:
        bot.close()


def _token() -> str:
    # Windows keeps the quotes of `set NAME="…"`.
    token = os.environ.get("MLEDGER_DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise Refused("bot.no_token")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refused("bot.bad_token")
    return token
