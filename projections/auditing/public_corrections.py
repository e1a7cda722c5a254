"""Checking the public part of a correction that depends on a secret."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.event import Event, each, facts
from ledger.engine.streams import stream_named
from ledger.engine.world import World
from ledger.errata.revisions import ERRATA
from ledger.game.corrections.model import EntryUndone, EntryVoided
from ledger.game.corrections.replay import Fork
from ledger.game.secrets.model import SecretRevealed
from ledger.history.corrected import History


class Checked(NamedTuple):
    sound: bool
    # An entry that it replays cannot be decided without a secret, so its new events are taken on trust.
    on_trust: bool = False


def check_correction(history: History, world: World, correction: Entry) -> Checked:
    """Check the new events of each entry that the correction replays, and the changes to the sheets."""
    number = correction.number
    named = [marker["entry"] for event in correction.events if (marker := event.marker)]
    if not named or not 1 < min(named) <= max(named) < number:
        return Checked(False)
    restated = world.copy()
    restated.apply_entry(number, correction.events)
    if any(each(correction.events, EntryUndone)):
        return Checked(_public(restated) == _public(history.log.world(named[0] - 1)))
    before, after = history.until(number - 1), history.until(number)
    fork = Fork(before, min(named), correction.revision >= ERRATA["kept_dice"])
    on_trust = False
    for recorded in before.entries(min(named)):
        old, new = before.corrected(recorded), after.corrected(recorded)
        changed = recorded.number in named
        if _hides_again(after, fork):
            on_trust = True
        elif (
            old
            and new
            and after.status_of(recorded.number).amended_by != number
            and _in_the_open(history, old)
        ):
            played = fork.play(old)
            allowed = played.events, fork.only_new(old, played).events
            if facts(new.events, hidden=False) not in (facts(events, hidden=False) for events in allowed):
                if facts(new.events, hidden=False) or not _may_clash(history, correction, played.events):
                    return Checked(False)
                on_trust = True
        elif changed and new:
            on_trust = True
        if old or new:
            fork.advance(recorded.number, old.events if old else (), new)
        if fork.rejoined and recorded.number >= max(named):
            return Checked(_public(restated) == _public(world), on_trust)
    return Checked(_public(restated) == _public(fork.now), on_trust)


def _may_clash(history: History, correction: Entry, events: Sequence[Event]) -> bool:
    """Whether the entry gives a name that a corrected secret may have taken, which would cancel the entry."""
    voided = (history.log.entry(void["entry"]) for void in each(correction.events, EntryVoided))
    of_a_secret = correction.withheld and all(entry.secret for entry in voided)
    fields = (change.field for event in events if (change := event.assignment))
    return of_a_secret and (any(event.whole_state for event in events) or "name" in fields)


def _hides_again(history: History, fork: Fork) -> bool:
    """Whether the correction hides something, so that entries about it now depend on a secret."""
    for id in _public(fork.was).keys() - _public(fork.now).keys():
        arrival = stream_named(id).number
        amendment = history.status_of(arrival).amendment
        if history.log.entry(arrival).secret or (amendment and "command" not in amendment):
            return True
    return False


def _in_the_open(history: History, entry: Entry) -> bool:
    """Whether its public events can be worked out with no secret at all."""
    amendments = history.amendments_of(entry.number)
    return not (
        entry.command is None
        or entry.secret
        # An earlier correction may have left a reveal with no events.
        or entry.command["do"] == "reveal"
        or any(each(entry.events, SecretRevealed))
        or any(amendment.secret for amendment in amendments)
        or any(event.hidden for event in entry.events)
    )


def _public(world: World) -> dict[str, Mapping[str, object]]:
    aggregates = (world.campaign, *world.present.values())
    return {a.id: a.mechanics() for a in aggregates if not a.is_gone() and not stream_named(a.id).hidden}
