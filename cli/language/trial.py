"""Trying a command on a reader's own copy of the campaign, which knows no more than they do."""

from collections.abc import Sequence

from cli.language.parser import parse
from ledger import Refused
from ledger.deciding.decide import decide, dice_for
from ledger.engine.command import Command
from ledger.game.corrections.model import CORRECTIONS
from ledger.game.secrets.revealing import Reveal
from projections.view import View


def refusal_of(view: View, command: Command) -> Refused | None:
    """What the rules would say against a command. One that reaches into the log is not tried."""
    if command.words in CORRECTIONS or (view.players and isinstance(command, Reveal)):
        return None
    world = view.world.copy()
    try:
        decide(
            world, world.entry + 1, command, dice_for(world, command, lambda die: die.highest), view.history
        )
    except Refused as refusal:
        return refusal
    return None


def works(view: View, words: Sequence[str]) -> bool:
    """Whether a full command can be suggested."""
    try:
        value = parse(words).value
    except Refused:
        return False
    return not isinstance(value, Command) or refusal_of(view, value) is None
