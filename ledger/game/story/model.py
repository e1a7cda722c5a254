"""What the Warden and the players write down."""

from typing import NotRequired, TypedDict

from ledger.engine.topics import event


@event("note.written")
class NoteWritten(TypedDict):
    text: str
    # Whom a secret note is about. A public one is in their own stream.
    of: NotRequired[str]
