"""Between events and stored rows, through the closed table of topics."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import orjson
from eventsourcing.persistence import Mapper, StoredEvent

from ledger.domain.commands import COMMANDS
from ledger.domain.entry import Entry
from ledger.domain.events import HIDDEN, TOPICS, Data, Event
from ledger.errors import Damaged, StorageTrouble
from ledger.store.chain import Row, Sealed

# The version of the events' fields. An entry of a later one is refused, never guessed at.
SCHEMA = 1
ENTRIES = "entries"
_OPENED = "entry.opened"
_new_event: Any = tuple.__new__


def encode(data: Data) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_SORT_KEYS)


def rows_of(number: int, public: Data, private: Data, events: Sequence[Event]) -> list[Row]:
    rows = [(ENTRIES, number, _OPENED, encode({**public, "schema": SCHEMA}))]
    if private:
        rows.append((HIDDEN + ENTRIES, number, _OPENED, encode(private)))
    return rows + [(id, version, topic, encode(data)) for id, version, topic, data in events]


def event_of(row: Row) -> Event:
    id, version, topic, state = row
    data = orjson.loads(state)
    _, required, allowed = TOPICS[topic]
    if not (allowed.issuperset(data) and data.keys() >= required):
        raise ValueError(topic)
    event: Event = _new_event(Event, (id, version, topic, data))
    return event


def entry_of(sealed: Sealed) -> Entry:
    number, rows, hidden, head = sealed
    try:
        public = orjson.loads(rows[0][3])
        if rows[0][0] != ENTRIES or rows[0][1] != number or public["schema"] < 1:
            raise ValueError(number)
        if public["schema"] > SCHEMA:
            raise StorageTrouble("newer_entry", entry=number)
        opened = hidden is not None and len(rows) > 1 and rows[1][0] == HIDDEN + ENTRIES
        private = orjson.loads(rows[1][3]) if opened else {}
        events = list(map(event_of, rows[1 + opened :]))
        command = private.get("command") or public.get("command")
        if type(public["at"]) is not str or (command is not None and command["do"] not in COMMANDS):
            raise ValueError(number)
        secret = hidden is not None
        return Entry(
            number,
            public["at"],
            public["session"],
            command,
            events,
            head,
            secret,
            secret != opened,
            public,
            private,
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damaged(number, "unreadable") from None


class ClosedMapper(Mapper[str]):
    """The library's own mapper imports whatever a row's topic names. This one imports nothing."""

    def __init__(self) -> None:
        pass

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        stored = stored_event
        return event_of((str(stored.originator_id), stored.originator_version, stored.topic, stored.state))
