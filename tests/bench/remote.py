"""The ways to give a command from afar. One server or bot answers every example, each voided afterwards."""

import json
import math
import os
import shutil
import tempfile
from contextlib import closing, contextmanager, nullcontext, suppress
from unittest.mock import patch

from cli.language.requests import REQUESTS
from cli.language.signatures import STANDALONE
from cli.seats.permissions import is_open_to_seats
from ledger import Ledger, Refused, commands
from ledger.engine.command import COMMANDS
from ledger.words import catalogue
from tests.bench.scene import CAMPAIGN, KEY, NEWCOMER, SEATED, set_up
from tests.bench.serve import Client, served
from tests.bench.timing import attempt, stopwatch
from tests.support.discord_gateway import MockGateway
from tests.support.discord_table import Bot, User
from tests.support.random_play import command

# These cannot be taken back, so they come after the others, in this order.
_LAST = ("reveal", "amend", "void", "undo")
# A line for each command of the seats whose examples only the Warden may give.
SEAT_LINES = {"check": ["check ana speed -d 23"]}
PAGES = (
    "api/table",
    "api/live",
    "api/log?after={recent}",
    "api/entries",
    "api/entries/{recent}",
    "api/journal",
    "api/journal/about?subject=keycard",
    "api/files",
    "files/recap-1.html",
    "files/players.jsonl",
)


@contextmanager
def _voided_afterwards(ledger):
    before = ledger.last()
    try:
        yield
    finally:
        for number in range(ledger.last(), before, -1):
            with suppress(Refused):
                ledger.record(commands.Void(number, reason="bench", accept=True))


class Phone:
    """One request to the players' server."""

    warms_up = False

    def offers(self, example):
        return example.command in COMMANDS and is_open_to_seats(COMMANDS[example.command])

    def times(self, scene, examples):
        with served(scene / CAMPAIGN) as (url, _, ledger):
            door = Client(url)
            for line in ("reveal crawler", "shop open", "pay cass 1kcr"):
                ledger.record(command(line))
            seats = [
                Client(url, json.loads(door.fetch("api/seats", {"character": who}))["seat"]) for who in SEATED
            ]
            for page in PAGES:
                path = page.format(recent=ledger.last() - 5)
                yield f"GET /{page.format(recent='N')}", attempt(page, self._fetch, seats[0], path)
            offered = list(filter(self.offers, examples))
            for name in dict.fromkeys(example.command for example in offered):
                lines = SEAT_LINES.get(name) or [one.line for one in offered if one.command == name]
                yield from attempt(name, self._lines, ledger, seats, lines, otherwise=[(name, math.nan)])
            yield "making a character, the slowest answer", attempt("newcomer", self._newcomer, door)

    def _fetch(self, client, path, body=None):
        # The server closes a connection that has been idle.
        client.connection.close()
        with stopwatch() as taken:
            client.fetch(path, body)
        return taken[0]

    def _lines(self, ledger, seats, lines):
        """Those of the lines that any seat may give, of which there has to be one."""
        timed, refusals = [], []
        for line in lines:
            for seat in seats:
                try:
                    with _voided_afterwards(ledger):
                        timed.append((line, self._fetch(seat, "api/lines", {"line": line})))
                    break
                except AssertionError as refusal:
                    refusals.append(refusal)
        assert timed, refusals[:2]
        return timed

    def _newcomer(self, door):
        times = []
        door.connection.close()
        for text in NEWCOMER:
            step = json.loads(door.fetch("api/newcomer", {"key": KEY}))["step"]
            times.append(self._fetch(door, "api/newcomer/answers", {"key": KEY, "step": step, "text": text}))
        return max(times)


class Discord:
    """From the Warden's `/w` to the first message of its answer. The players' commands are in bot.py."""

    warms_up = False
    _NOT_OFFERED = catalogue("en", "bot")["not_from_discord"].removeprefix("{command}")

    def offers(self, example):
        """The bot refuses more, such as whatever names a file. Those are found by asking it."""
        # The one newcomer of the run has been admitted by then, so `seats decline` is left to the others.
        return example.command not in (*STANDALONE, "rules load", "seats decline")

    def times(self, scene, examples):
        in_order = sorted(examples, key=lambda one: _LAST.index(one.command) if one.command in _LAST else -1)
        with (
            tempfile.TemporaryDirectory() as scratch,
            patch.dict(os.environ, MLEDGER_SEATS=scratch, MLEDGER_STATE=scratch),
            closing(MockGateway()) as mock,
            Ledger.open(campaign := shutil.copy(scene / CAMPAIGN, scratch)) as ledger,
        ):
            last, bot, warden = ledger.last(), Bot.connected(mock, campaign), User(mock, 1)
            try:
                warden.types(f"/table {bot.announced['code']}")
                for example in filter(self.offers, in_order):
                    with nullcontext() if example.command in _LAST else _voided_afterwards(ledger):
                        seconds = attempt(example.line, self._answer, warden, ledger, campaign, example, last)
                    if seconds is not None:
                        yield example.line, seconds
            finally:
                bot.stop()

    def _answer(self, warden, ledger, campaign, example, last):
        set_up(example.command, campaign)
        before, exchange = ledger.last(), warden.types(f"/w {example.typed(last)}")
        message = warden.mock.wait(lambda: exchange.messages)[0]
        if self._NOT_OFFERED[:30] in exchange.text:
            return None
        # What a command prints is fenced, and a refusal is not. A question has buttons.
        is_answered = (
            "```" in exchange.text or example.command == "recap"
            if example.command in REQUESTS
            else ledger.last() > before
        )
        assert is_answered or message["components"], exchange.text
        return exchange.answered_at - exchange.sent_at
