"""The public effects that a withheld `round` or `wait` must have. They depend on no secret."""

from collections import Counter
from collections.abc import Sequence

from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.world import World
from ledger.game.campaign.model import RoundPassed, TimePassed
from ledger.game.combat.rounds import Round
from ledger.game.core.rules.dice import DAY
from ledger.game.corrections.replay import again
from ledger.game.downtime.calendar import Wait
from ledger.history.corrected import History


def first_left_out(history: History, world: World, entry: Entry, public: Sequence[Event]) -> Event | None:
    """A change to a public sheet that the time which passes calls for, and that the entry lacks.

    What follows from a roll may depend on who was Close, which is withheld with the command.
    """
    if not public or any(event.thrown for event in public):
        return None
    command: Round | Wait
    if public[0].kind is RoundPassed:
        command = Round(len([*each(public, RoundPassed)]))
    elif passed := public[0].of(TimePassed):
        command = Wait("{}d {}s".format(*divmod(passed["after"] - passed["before"], DAY)))
    else:
        return None
    left = Counter((event.originator_id, event.topic) for event in public)
    for event in again(world, entry._replace(command=command.to_data(), events=public), history).events:
        left[event.originator_id, event.topic] -= 1
        if event.assigns and not event.hidden and left[event.originator_id, event.topic] < 0:
            return event
    return None
