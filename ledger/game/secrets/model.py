"""The events of sealed commands and waiting labels, and the one that opens a secret to the players."""

from typing import NotRequired, TypedDict

from ledger.engine.topics import Change, event
from ledger.game.corrections.model import Fact


@event("secret.revealed")
class SecretRevealed(TypedDict):
    secret: str
    # The entries whose hidden rows players may now see.
    entries: list[int]


@event("label.prepared", "label", since=3)
class LabelPrepared(Change[str | None]):
    """What players will call a hidden creature or ship once they meet it."""


@event("command.sealed", since=3)
class CommandSealed(TypedDict):
    """What a sealed command would do to one character, ship or counter, if it were revealed at once."""

    events: list[Fact]
    of: NotRequired[str]


@event("command.lapsed", since=3)
class CommandLapsed(TypedDict):
    """A sealed command was revealed after its subject left play, and had no effect on them."""

    of: str
