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
_CHECKED: set[tuple[str, ...]] = set()
_new: Any = tuple.__new__


def encode(data: Data) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_SORT_KEYS)


def rows_of(number: int, public: Data, private: Data, events: Sequence[Event]) -> list[Row]:
    rows = [(ENTRIES, number, _OPENED, encode({**public, "schema": SCHEMA}))]
    if private:
        rows.append((HIDDEN + ENTRIES, number, _OPENED, encode(private)))
    return rows + [(id, version, topic, encode(data)) for id, version, topic, data in events]


def events_of(rows: Sequence[Row]) -> list[Event]:
    events = []
    for id, version, topic, state in rows:
        data = orjson.loads(state)
        # A log repeats a few dozen sets of fields, so each is checked once.
        if (shape := (topic, *data)) not in _CHECKED:
            _, required, allowed = TOPICS[topic]
            if not allowed >= data.keys() >= required:
                raise ValueError(topic)
            _CHECKED.add(shape)
        events.append(_new(Event, (id, version, topic, data)))
    return events


def entry_of(sealed: Sealed) -> Entry:
    number, rows, hidden, head = sealed
    try:
        stream, version, _, state = rows[0]
        public = orjson.loads(state)
        if public["schema"] != SCHEMA:
            if public["schema"] > SCHEMA:
                raise StorageTrouble("newer_entry", entry=number)
            raise ValueError(number)
        secret = hidden is not None
        opened = secret and len(rows) > 1 and rows[1][0] == HIDDEN + ENTRIES
        private = orjson.loads(rows[1][3]) if opened else {}
        command = (private if opened else public).get("command")
        at, session = public["at"], public["session"]
        if stream != ENTRIES or version != number or type(at) is not str:
            raise ValueError(number)
        if command is not None and command["do"] not in COMMANDS:
            raise ValueError(number)
        events = events_of(rows[1 + opened :])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damaged(number, "unreadable") from None
    entry: Entry = _new(
        Entry, (number, at, session, command, events, head, secret, secret != opened, public, private)
    )
    return entry


class ClosedMapper(Mapper[str]):
    """The library's own mapper imports whatever a row's topic names. This one imports nothing."""

    def __init__(self) -> None:
        pass

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        stored = stored_event
        return events_of(
            [(str(stored.originator_id), stored.originator_version, stored.topic, stored.state)]
        )[0]
