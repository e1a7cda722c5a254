"""An entry: one command, the events that it gave, and its seal."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from ledger.engine.event import Event
from ledger.engine.sealed_words import Audience, Words, events_without_words
from ledger.engine.stored_command import StoredCommand, WordMeanings
from ledger.engine.stored_types import Since
from ledger.errata.revisions import ERRATA

# Replaces the reason in a public event when the real reason belongs to a hidden command.
WITHHELD_REASON = "…"


class CommandAsTyped(TypedDict, total=False):
    """The command and what its words meant. Stored in the hidden opening if any, else in the public one."""

    command: StoredCommand
    read: WordMeanings


class ScriptMark(TypedDict):
    hash: str
    # The entries whose salts went into the hash.
    salts: list[int]


class Opening(CommandAsTyped):
    # When it was recorded, in UTC, as ISO 8601.
    at: str
    session: int | None
    # The lowest event schema that can hold the entry, and the rules revision that decided it.
    schema: int
    rules: int
    # Only on a script's last entry.
    script: NotRequired[ScriptMark]
    # The id of the character whose player gave the command. Absent if the Warden gave it.
    by: NotRequired[Annotated[str, Since(2)]]
    # Only on an entry that `merge` recorded: the head that it had in the copy where it was first recorded.
    merged: NotRequired[Annotated[str, Since(3)]]
    # Only on an entry whose hidden part holds nothing but the Warden's words: who reads them.
    words: NotRequired[Annotated[Audience, Since(3)]]


class HiddenOpening(CommandAsTyped, total=False):
    # The secrets that must all be revealed before the hidden rows are shown.
    about: list[str]
    salt: str
    words: Annotated[Words, Since(3)]
    # Only on a whisper: the ids of the characters whose players may read the hidden rows.
    readers: Annotated[list[str], Since(3)]
    # Who sent a whisper. It is not in the public opening, where it would mark the secret as a whisper.
    by: Annotated[str, Since(3)]


class Entry(NamedTuple):
    """One numbered entry of the log."""

    number: int
    at: str
    session: int | None
    # The command as parsed, or None if it is withheld.
    command: StoredCommand | None
    events: Sequence[Event]
    head: str
    # `secret`: the entry has a secret part. `withheld`: this reader cannot see that part.
    secret: bool
    withheld: bool
    public: Opening
    # Empty if the entry has neither a secret part nor sealed words, or if they are withheld.
    private: HiddenOpening

    @property
    def by(self) -> str | None:
        return self.public.get("by") or self.private.get("by")

    @property
    def readers(self) -> list[str]:
        return self.private.get("readers", [])

    @property
    def identity(self) -> str:
        """The same in every copy of the campaign that holds this entry, whatever its number there."""
        return self.public.get("merged", self.head)

    @property
    def revision(self) -> int:
        return self.public["rules"]

    @property
    def read(self) -> WordMeanings:
        return self.private.get("read") or self.public.get("read") or {}

    @property
    def about(self) -> list[str]:
        return list(self.private.get("about", ()))

    @property
    def audience(self) -> Audience | None:
        """Who its sealed words are for. None if it has none, or if they belong to a secret part."""
        return self.public.get("words")

    @property
    def shows_command(self) -> bool:
        """Whether the command is public despite a secret part. That part then only moves secret counters."""
        return self.secret and "command" in self.public

    @property
    def is_correction(self) -> bool:
        return any(event.marker for event in self.events)

    def for_players(self) -> "Entry":
        """The entry without its secret part."""
        return self.public_part() if self.secret else self

    def public_part(self) -> "Entry":
        """The entry as its public rows hold it, without any secret part or sealed words."""
        events = [event for event in self.events if not event.hidden]
        if self.audience or (self.secret and self.revision >= ERRATA["sealed_words"] and not self.by):
            events = events_without_words(events)
        command = self.public.get("command")
        return self._replace(command=command, events=events, withheld=self.secret, private={})
