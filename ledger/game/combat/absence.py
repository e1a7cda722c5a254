"""`away` and `back`: an absent player's character, or someone who has left the scene."""

from __future__ import annotations

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import Who
from ledger.errors import Refused
from ledger.game.combat.model import AwayChanged


class Away(Command, words="away", since=3):
    who: Who


@decides(Away)
def _away(decision: Decision, command: Away) -> None:
    sheets = decision.group(command.who)
    for sheet in sheets:
        if "away" not in sheet:
            decision.emit(sheet, AwayChanged, before=None, after=True)
    if not decision.events and not decision.replay:
        raise Refused("already_away", name=[sheet["name"] for sheet in sheets])


class Back(Command, words="back", since=3):
    """For this command, `all` means every player character who is away."""

    who: Who


@decides(Back)
def _back(decision: Decision, command: Back) -> None:
    sheets = decision.world.crew() if names.is_everyone(command.who) else decision.group(command.who)
    for sheet in sheets:
        decision.change(sheet, AwayChanged, None)
    if not decision.events and not decision.replay:
        raise Refused("not_away", name=[sheet["name"] for sheet in sheets] or command.who)
