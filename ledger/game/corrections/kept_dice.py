"""Keeping the dice that were played with their entry, however often it is corrected."""

from collections.abc import Iterable, Sequence

from ledger.deciding.dice import purpose_of
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.world import World
from ledger.game.core.model.character import OwedCalled, OwedSettled, OwedWaived
from ledger.game.core.model.owed import OwedStep
from ledger.game.core.model.rolls import DiceRolled


def rolls_of(versions: Iterable[Entry]) -> list[Event]:
    """The rolls of an entry's last version, then those of earlier versions that nothing has replaced."""
    rolls: list[Event] = []
    for version in versions:
        typed = version.command and (version.command.get("dice") or version.command.get("total"))
        if typed and any(each(version.events, OwedCalled)):
            # The Warden typed the dice again and left some owed, so the older faces were a mistake.
            rolls = []
        own = [event for event in version.events if event.thrown and event.thrown["source"]]
        for roll in own:
            purpose = purpose_of(roll.topic, roll.data)
            if alike := [old for old in rolls if purpose_of(old.topic, old.data) == purpose]:
                rolls.remove(
                    max(alike, key=lambda old: (old.data["dice"] == roll.data["dice"], old.who == roll.who))
                )
        rolls = own + rolls
    return rolls


def answers_in(events: Sequence[Event]) -> tuple[int, int]:
    """How many faces and totals the events use, and how many rolls they make, settle or waive."""
    rolls = [event.thrown for event in events if event.thrown]
    faces = sum(len(roll["dice"]) + ("faces_unknown" in roll) for roll in rolls)
    return faces, len([*rolls, *each(events, OwedSettled, OwedWaived)])


def is_for_a_ship(step: OwedStep) -> bool:
    """Whether the step belongs to a ship, and is owed by whichever crewmate stands in for it."""
    return "ship" in step or (step["do"] == "elapse" and step.get("cause") == "jump")


def with_present_stand_ins(entry: Entry, world: World) -> Entry:
    """Readdress a `settle` or `waive` of a ship's roll to the crewmate who owes that roll in `world`."""
    moved: dict[str, str] = {}
    events = list(entry.events)
    for place, event in enumerate(events):
        answer = event.of(OwedSettled, OwedWaived)
        if not (answer and answer["before"] and event.who and is_for_a_ship(answer["before"]["step"])):
            continue
        owing = next((sheet["id"] for sheet in world.crew() if answer["key"] in sheet["owed"]), event.who)
        if owing != event.who:
            moved[event.who] = owing
            events[place] = event._replace(originator_id=owing)
    if not moved or not entry.command or entry.command["do"] not in ("settle", "waive"):
        return entry
    for place, event in enumerate(events):
        # A jump's duration is the only ship's roll that is recorded under the crewmate and not the ship.
        if event.who in moved and (rolled := event.of(DiceRolled)) and rolled.get("cause") == "jump":
            events[place] = event._replace(originator_id=moved[event.who])
    answering = {event.who for event in events if event.of(OwedSettled, OwedWaived, OwedCalled)}
    read = dict(entry.read)
    for key in (f"{kind}:{entry.command.get('who')}" for kind in ("who", "owing")):
        if isinstance(ids := read.get(key), list) and (added := [moved[id] for id in moved if id in ids]):
            staying = [id for id in map(str, ids) if id not in moved or id in answering or id in added]
            read[key] = list(dict.fromkeys([*staying, *added]))
    return entry._replace(events=events, private={**entry.private, "read": read})
