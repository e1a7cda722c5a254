"""A campaign in memory, driven through the Python API and read from its raw sheets."""

import random

import pytest

from ledger import Refused
from ledger.engine import names
from projections import audit
from tests.support.driver import NUMBERS
from tests.support.random_play import Game, command


class Engine(Game):
    """It waits for the table's dice. Ana and Bo have no class and the numbers of `NUMBERS`."""

    def __init__(self, dice="table"):
        super().__init__(random.Random(1), dice)
        self.add("Ana")
        self.add("Bo")

    def add(self, name, options="", **numbers):
        figures = " ".join(f"--{f.replace('_', '-')} {value}" for f, value in {**NUMBERS, **numbers}.items())
        return self.do(f'character add "{name}" {figures} {options}')

    def do(self, *lines):
        """Record lines or commands, and return the last entry."""
        for line in lines:
            entry = self.ledger.record(command(line) if isinstance(line, str) else line).entry
        return entry

    def events(self, line, topic):
        return [event.data for event in self.do(line).events if event.topic == topic]

    def reminders(self, line):
        return [data["about"] for data in self.events(line, "warden.reminded")]

    def refuse(self, line):
        """The English of a refusal that records nothing, and has its Spanish too."""
        last = self.last
        with pytest.raises(Refused) as refusal:
            self.do(line)
        assert self.last == last
        assert refusal.value.text("es") != refusal.value.text("en")
        return refusal.value.text("en")

    @property
    def world(self):
        return self.ledger.log.now()[0]

    @property
    def campaign(self):
        return self.world.campaign.state

    def __getitem__(self, name):
        return self.world.party(names.resolve(self.world, name))

    def look(self, name, *fields):
        values = tuple(self[name].get(field) for field in fields)
        return values if fields[1:] else values[0]

    def conditions(self, name):
        """Each Condition's length, in its own unit, or None if it lasts."""
        held = self[name]["conditions"].values()
        return {c["id"]: c["until"] - c["since"] if c.get("until") else None for c in held}

    def items(self, name):
        return {id: stock["count"] for id, stock in self[name].get("items", {}).items() if stock["count"]}

    def owed(self, name):
        return [owed["kind"] for owed in self[name]["owed"].values()]

    def unexplained(self):
        return [finding for finding in audit(self.ledger).findings if finding.verdict == "unexplained"]
