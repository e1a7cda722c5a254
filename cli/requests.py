"""The commands that are not recorded themselves, declared as the recording ones are."""

from __future__ import annotations

from dataclasses import KW_ONLY
from importlib import import_module

from cli.desk import Desk
from ledger.domain.commands import COMMANDS
from ledger.domain.value import Value
from projections.view import View


class Request(Value):
    def run(self, desk: Desk) -> int | None:
        """Do the work, and return the exit status if it is not 0."""
        raise NotImplementedError


class Viewing(Request):
    _: KW_ONLY
    at: int | None = None
    players: bool = False

    def view(self, desk: Desk) -> View:
        view = View(desk.ledger, self.at, self.players)
        if self.at is not None and not desk.json:
            desk.out.line(desk.say("as_of", entry=self.at), "detail")
        return view


# Each is imported only when it is used.
REQUESTS = {
    "sheet": "sheets.ShowSheet",
    "crew": "sheets.ShowCrew",
    "owed": "sheets.ShowOwed",
    "rules show": "sheets.ShowRules",
    "log": "history.ShowLog",
    "show": "history.ShowEntry",
    "replay": "history.Replay",
    "audit": "trust.RunAudit",
    "verify": "trust.Verify",
    "checkpoint": "trust.ShowCheckpoint",
    "verifier": "verifier.WriteVerifier",
    "stats": "numbers.ShowStats",
    "odds": "numbers.ShowOdds",
    "export": "files.Export",
    "recap": "recap.WriteRecap",
    "backup": "files.Backup",
    "restore": "files.Restore",
    "rebuild": "files.Rebuild",
    "import": "importing.Import",
    "run": "script.Run",
    "demo": "demo.Demo",
    "play": "play.Play",
    "help": "help.Help",
    "completion": "completion.Completion",
}
# These choose or create their own campaign, or read their own lines.
STANDALONE = ("init", "restore", "demo", "run", "play")


def all_commands() -> list[str]:
    return [*COMMANDS, *REQUESTS]


def value_type(name: str) -> type[Value]:
    if name in COMMANDS:
        return COMMANDS[name]
    module, _, kind = REQUESTS[name].rpartition(".")
    found: type[Value] = getattr(import_module(f"cli.{module}"), kind)
    return found
