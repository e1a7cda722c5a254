"""What the Warden and the players write down."""

from typing import NotRequired, TypedDict

from ledger.engine.topics import event


@event("note.written")
class NoteWritten(TypedDict):
    text: str
    # The character that a secret note is about. A public note is stored in that character's stream.
    of: NotRequired[str]
