"""The real bot in a process of its own, and the people who use it through the mock."""

import json
import os
import signal
import subprocess
import sys
import tempfile

from tests.support import REPOSITORY
from tests.support.discord_gateway import CHANNEL, GUILD, TOKEN


class Bot:
    def __init__(self, mock, campaign, words=("bot",), token=TOKEN, hurry=True):
        self.mock = mock
        self._errors = tempfile.NamedTemporaryFile()  # noqa: SIM115 - open until `stop`
        program = [sys.executable, "-m", "tests.support.confined_bot", str(mock.port), *["--hurry"] * hurry]
        self.process = subprocess.Popen(
            [*program, "-c", str(campaign), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env={**os.environ, "MLEDGER_DISCORD_TOKEN": token, "PYTHONPATH": str(REPOSITORY)},
        )

    @classmethod
    def connected(cls, mock, campaign, words=("bot",), hurry=True):
        mock.commands = []
        bot = cls(mock, campaign, [*words, "--json"], hurry=hurry)
        line = bot.process.stdout.readline()
        assert line, bot.terminal
        bot.announced = json.loads(line)
        return bot

    @property
    def terminal(self):
        """What it has told the Warden so far."""
        with open(self._errors.name, encoding="utf-8") as file:
            return file.read()

    def stop(self, how=signal.SIGINT):
        """Returns its exit status and the rest of what it printed. `how` is a signal, or None to wait."""
        if how and self.process.poll() is None:
            self.process.send_signal(how)
        try:
            printed = self.process.communicate(timeout=30)[0] + self.terminal
        finally:
            self.process.kill()
            self._errors.close()
        assert not any(
            text in printed for text in (TOKEN, "Traceback", "NOT THE MOCK", "fault of its own")
        ), printed
        return self.process.returncode, printed


def items_of(message):
    return [item for row in message["components"] for item in row["components"]]


def labels(message):
    return [item["label"] for item in items_of(message) if "label" in item]


class User:
    def __init__(self, mock, id, locale="en-GB", channel=CHANNEL):
        self.mock, self.id, self.locale, self.channel = mock, id, locale, channel
        # Every exchange of theirs.
        self.seen = []

    def _made(self, kind, data, message=None):
        self.seen.append(self.mock.interaction(kind, self.id, self.channel, self.locale, data, message))
        return self.seen[-1]

    def send(self, exchange):
        self.mock.deliver(exchange)
        self.mock.wait(lambda: exchange.answered_at)
        return exchange

    def command(self, line, kind=2):
        """A line such as `/r fear`, not yet sent."""
        name, _, text = line[1:].partition(" ")
        known = self.mock.wait(lambda: [one for one in self.mock.commands if one["name"] == name])[0]
        given = [
            {"name": option["name"], "type": 3, "value": text, "focused": kind == 4}
            for option in known["options"][: bool(text) or kind == 4]
        ]
        return self._made(
            kind, {"id": known["id"], "name": name, "type": 1, "guild_id": str(GUILD), "options": given}
        )

    def types(self, line):
        return self.send(self.command(line))

    def suggestions(self, line):
        return [choice["value"] for choice in self.send(self.command(line, 4)).callback["data"]["choices"]]

    def click(self, message, label):
        """A click on the button, or the menu's option, whose label begins so. It is not yet sent."""
        for item in items_of(message):
            for one in item.get("options", [item]):
                if one["label"].startswith(label):
                    data = {"custom_id": item["custom_id"], "component_type": item["type"]}
                    return self._made(
                        3, data | ({"values": [one["value"]]} if "value" in one else {}), message
                    )
        raise AssertionError(f"No {label} in {message}")

    def clicks(self, message, label):
        return self.send(self.click(message, label))

    def submits(self, opened, text):
        """Fill in the form that a click opened."""
        form = opened.callback["data"]
        field = {"type": 4, "custom_id": form["components"][0]["component"]["custom_id"], "value": text}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": field}]}
        return self.send(self._made(5, data, opened.payload["message"]))

    @property
    def direct_messages(self):
        return "\n".join(one["content"] for one in self.mock.channels.get(self.mock.direct.get(self.id), []))

    @property
    def everything(self):
        """All that the bot has sent to this user alone."""
        sent = [[one.callback, one.messages] for one in self.seen]
        return json.dumps(sent, ensure_ascii=False) + self.direct_messages
