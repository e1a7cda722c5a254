"""Fights, and leaving the scene. Who has acted is not stored: it is read from the fight's entries."""

from typing import TypedDict

from ledger.engine.topics import Change, event
from ledger.game.campaign.model import Fight


@event("fight.started", "fight", since=3)
class FightStarted(Change[Fight | None]):
    """If `before` is set, the event adds foes, surprise or strict order to the current fight."""


@event("fight.stopped", "fight", since=3)
class FightStopped(Change[Fight | None]):
    pass


@event("foe.joined", since=3)
class FoeJoined(TypedDict):
    """A hidden creature joined the fight. It cannot be listed in `Fight.foes`, which is public."""


@event("shots.fired", since=3)
class ShotsFired(TypedDict):
    """Shots were spent without an attack."""

    weapon: str
    shots: int


@event("away.changed", "away", since=3)
class AwayChanged(Change[bool | None]):
    pass
