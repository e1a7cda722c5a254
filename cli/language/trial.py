"""Trying a command on a reader's own copy of the campaign, which knows no more than they do."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.language.parser import parse
from ledger import Refused
from ledger.deciding.decide import decide, dice_for
from ledger.deciding.decision import Decision
from ledger.engine.command import Command
from ledger.engine.value import Value
from ledger.game.core.rules.dice import Die
from ledger.game.corrections.model import CORRECTIONS
from ledger.game.secrets.revealing import Reveal
from projections.view import View


class Outcome(NamedTuple):
    decision: Decision
    # The ledger would roll, so the decision's figures are those of stand-in faces.
    rolls: bool


def outcomes(view: View, values: Sequence[Value | None]) -> list[Outcome | None]:
    """What each command would do after those before it, or the rules' refusal.

    None stands for one that records nothing, or that reaches into the log and is not tried.
    """
    world = view.world.copy()
    found: list[Outcome | None] = []
    rolled: list[Die] = []

    def stand_in(die: Die) -> int:
        rolled.append(die)
        return die.highest

    for value in values:
        reveals = view.players and isinstance(value, Reveal)
        if not isinstance(value, Command) or value.words in CORRECTIONS or reveals:
            found.append(None)
            continue
        decision = decide(world, world.entry + 1, value, dice_for(world, value, stand_in), view.history)
        world.entry += 1
        found.append(Outcome(decision, bool(rolled)))
    return found


def consequences(view: View, values: Sequence[Value | None]) -> object:
    """Equal for two lists of commands that do the same, however they spell it. The rules may refuse them."""
    found: list[object] = []
    for value, outcome in zip(values, outcomes(view, values), strict=True):
        if outcome:
            found += outcome.decision.events
        elif value and "who" in vars(value):
            found.append((type(value), view.parties(vars(value)["who"]), {**vars(value), "who": None}))
        else:
            found.append(value)
    return found


def refusal_of(view: View, words: Sequence[str]) -> Refused | None:
    """What the parser or the rules would say against a full command."""
    try:
        outcomes(view, [parse(words).value])
    except Refused as refusal:
        return refusal
    return None
