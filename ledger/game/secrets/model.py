"""The event that opens a secret to the players."""

from typing import TypedDict

from ledger.engine.topics import event


@event("secret.revealed")
class SecretRevealed(TypedDict):
    secret: str
    # The entries whose hidden rows players may now see.
    entries: list[int]
