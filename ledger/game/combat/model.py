"""Fights, and leaving the scene. Who has acted is not stored: it is read from the fight's entries."""

from typing import TypedDict

from ledger.engine.topics import Change, event
from ledger.game.campaign.model import Fight


@event("fight.started", "fight", since=3)
class FightStarted(Change[Fight | None]):
    """With a `before`, it adds foes, surprise or strict order to the fight that is going on."""


@event("fight.stopped", "fight", since=3)
class FightStopped(Change[Fight | None]):
    pass


@event("foe.joined", since=3)
class FoeJoined(TypedDict):
    """A hidden creature is a foe. The fight itself is public, so it cannot list that one."""


@event("shots.fired", since=3)
class ShotsFired(TypedDict):
    """Without an attack."""

    weapon: str
    shots: int


@event("away.changed", "away", since=3)
class AwayChanged(Change[bool | None]):
    pass
