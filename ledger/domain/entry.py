"""An entry: one command, the events that it gave, and its seal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ledger.domain.events import MARKERS, Data, Event


class Entry(NamedTuple):
    """One numbered entry of the log."""

    number: int
    # When it was recorded, in UTC, as ISO 8601.
    at: str
    session: int | None
    # The command as parsed, or None if it is withheld.
    command: Data | None
    events: Sequence[Event]
    head: str
    # It has a secret part; `withheld` says that the reader cannot see that part.
    secret: bool
    withheld: bool
    # The stored openings, public and hidden: see docs/format.md.
    public: Data
    private: Data

    @property
    def read(self) -> Data:
        """What each typed name and term was taken to mean."""
        return self.private.get("read") or self.public.get("read") or {}

    @property
    def about(self) -> list[str]:
        """The secrets that must all be revealed before its secret part is shown."""
        return list(self.private.get("about", ()))

    @property
    def is_correction(self) -> bool:
        return any(event.topic in MARKERS for event in self.events)

    def for_players(self) -> Entry:
        """The entry without its secret part."""
        if not self.secret:
            return self
        events = [event for event in self.events if not event.hidden]
        return self._replace(command=self.public.get("command"), events=events, withheld=True, private={})
