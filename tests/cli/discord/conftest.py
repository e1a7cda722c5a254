import json

import pytest

from ledger import Ledger
from tests.support.discord_gateway import CHANNEL, MockGateway
from tests.support.discord_table import Bot, User
from tests.support.driver import Table

CREW = ("Ana", "Bo", "Cy")


class Game:
    """A campaign with three characters, its bot, and a Warden and three players on the mock."""

    def __init__(self, place, options="--dice table", crew=CREW):
        self.table = Table.new(place, options)
        for name in crew:
            self.table.add(name)
        self.mock, self.bot = MockGateway(), None
        self.warden, self.ana, self.bo, self.cy, self.stranger = (User(self.mock, id) for id in range(1, 6))

    def start(self, *words):
        self.bot = Bot.connected(self.mock, self.table.where, words or ("bot",))

    def stop(self, *how):
        bot, self.bot = self.bot, None
        return bot.stop(*how)

    def open(self):
        """Start the bot, bind the table and seat the players."""
        self.start()
        self.warden.types(f"/table {self.bot.announced['code']}")
        self.posted()
        for name, user in zip(CREW, (self.ana, self.bo, self.cy), strict=True):
            user.types(f"/seat {name}")
            self.shown(f"plays **{name}**")
        return self

    def close(self):
        try:
            if self.bot:
                self.stop()
        finally:
            self.mock.close()
        assert self.mock.offences == []

    @property
    def last(self):
        with Ledger.open(self.table.where) as ledger:
            return ledger.last()

    @property
    def channel(self):
        return self.mock.channels[CHANNEL]

    @property
    def public(self):
        return json.dumps(self.channel, ensure_ascii=False)

    def shown(self, text, channel=CHANNEL):
        """Wait for a message with this text, and return the latest."""
        return self.mock.wait(lambda: [one for one in self.mock.channels[channel] if text in one["content"]])[
            -1
        ]

    def posted(self):
        """Wait until the log and the board have the latest entry, and return its message."""
        last = self.last
        self.mock.wait(lambda: any(one["pinned"] and f"#{last} " in one["content"] for one in self.channel))
        return self.shown(f"**#{last}**")

    def call(self):
        """The message that calls the rolls of the latest entry."""
        entry = self.posted()
        after = self.channel.index(entry)
        return self.mock.wait(lambda: [one for one in self.channel[after:] if one["components"]])[0]

    def told(self, text):
        self.mock.wait(lambda: text in self.bot.terminal)


@pytest.fixture
def new_game(tmp_path, monkeypatch):
    monkeypatch.setenv("MLEDGER_SEATS", str(tmp_path / "seats"))
    games = []

    def made(*options, place=None, crew=CREW):
        monkeypatch.setenv("MLEDGER_STATE", str(tmp_path / f"state-{len(games)}"))
        games.append(Game(place or tmp_path / f"{len(games)}.mledger", *options, crew=crew))
        return games[-1]

    yield made
    for game in games:
        game.close()


@pytest.fixture
def game(new_game):
    return new_game().open()
