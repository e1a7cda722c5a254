"""The Thread aggregate and its events."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from ledger.engine.aggregate import Aggregate
from ledger.engine.topics import NAMED, WHOLE, Change, event
from ledger.game.corrections.model import FieldCorrected


class ThreadState(TypedDict):
    # `thread` and the number of the entry that added it.
    id: str
    # The text as first recorded. `History.name_in` gives it as corrected.
    name: str
    hidden: bool
    # It was struck out, or it has been revealed and goes on as a public stream.
    void: bool
    # The ids of the characters and ships that it concerns.
    about: list[str]
    # The entry that closed it.
    closed: NotRequired[int]


class Thread(Aggregate[ThreadState]):
    declaration = ThreadState

    def is_gone(self) -> bool:
        return self.state["void"] or "closed" in self.state

    def mechanics(self) -> Mapping[str, object]:
        """Leave out a public thread's text: correcting it with an event would publish both versions."""
        return self.state if self.state["hidden"] else {**self.state, "name": None}


def on_one_line(text: str) -> str:
    return " ".join(text.split())


@event("thread.added", WHOLE, since=3)
class ThreadAdded(TypedDict):
    state: ThreadState


@event("thread.revealed", WHOLE, since=3)
class ThreadRevealed(TypedDict):
    state: ThreadState


@event("thread.closed", "closed", since=3)
class ThreadClosed(Change[int | None]):
    pass


@event("thread.replaced", "void", since=3)
class ThreadReplaced(Change[bool]):
    """Ends a secret thread's hidden stream when the thread is revealed."""


@event("thread.corrected", NAMED, since=3)
class ThreadCorrected(FieldCorrected):
    pass
