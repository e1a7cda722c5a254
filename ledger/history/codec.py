"""Converting between events and stored rows. Only registered topics are accepted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import orjson

from ledger.engine.command import COMMANDS
from ledger.engine.entry import Entry, HiddenOpening, Opening
from ledger.engine.event import Event, each
from ledger.engine.sealed_words import command_with_words, events_with_words
from ledger.engine.streams import HIDDEN
from ledger.engine.topics import TOPIC_NAMED
from ledger.errata.revisions import is_newer
from ledger.errors import Damaged, StorageTrouble
from ledger.game.campaign.model import CampaignCreated
from ledger.history.schema import MALFORMED, SCHEMA
from ledger.store.chain import Row, Sealed

ENTRIES = "entries"
_OPENED = "entry.opened"
_WORDS_ONLY = {"words", "salt"}
_CHECKED: set[tuple[str, ...]] = set()
_new: Any = tuple.__new__


def encode(data: object) -> bytes:
    return orjson.dumps(data, default=list, option=orjson.OPT_SORT_KEYS)


def rows_of(number: int, public: Opening, private: HiddenOpening, events: Sequence[Event]) -> list[Row]:
    rows = [(ENTRIES, number, _OPENED, encode(public))]
    if private:
        rows.append((HIDDEN + ENTRIES, number, _OPENED, encode(private)))
    return rows + [(id, version, topic, encode(data)) for id, version, topic, data in events]


def events_of(rows: Sequence[Row]) -> list[Event]:
    events = []
    for id, version, topic, state in rows:
        data = orjson.loads(state)
        # A log repeats a few dozen sets of fields, so each is checked once.
        if (shape := (topic, *data)) not in _CHECKED:
            if not TOPIC_NAMED[topic].allowed >= data.keys() >= TOPIC_NAMED[topic].required:
                raise ValueError(topic)
            _CHECKED.add(shape)
        events.append(_new(Event, (id, version, topic, data)))
    return events


def entry_of(sealed: Sealed) -> Entry:
    number, rows, hidden, head = sealed
    try:
        public = orjson.loads(rows[0][3])
        # Older schemas need no conversion, because a new field is absent until it is assigned.
        if public["schema"] > SCHEMA or is_newer(public["rules"]):
            raise StorageTrouble("newer_entry", entry=number)
        if public["schema"] < 1 or public["rules"] < 1:
            raise ValueError(number)
        secret = hidden is not None and "words" not in public
        opened = hidden is not None and len(rows) > 1 and rows[1][0] == HIDDEN + ENTRIES
        private = orjson.loads(rows[1][3]) if opened else {}
        command = (private if opened and secret else public).get("command")
        at, session = public["at"], public["session"]
        misplaced = rows[0][:3] != (ENTRIES, number, _OPENED) or (
            opened and rows[1][1:3] != (number, _OPENED)
        )
        if misplaced or type(at) is not str:
            raise ValueError(number)
        if command is not None and command["do"] not in COMMANDS:
            raise ValueError(number)
        events = events_of(rows[1 + opened :])
        if "words" in public:
            # Nothing else may hide behind the words, since the entry passes for one with no secret.
            if hidden is None or private.keys() - _WORDS_ONLY or any(event.hidden for event in events):
                raise ValueError(number)
            command = command_with_words(public["command"], private["words"] if opened else {})
        if opened and command:
            events = events_with_words(events, command)
    except MALFORMED:
        raise Damaged(number, "unreadable") from None
    entry: Entry = _new(
        Entry, (number, at, session, command, events, head, secret, secret and not opened, public, private)
    )
    return entry


def campaign_in(first: Entry) -> tuple[str, str]:
    """The campaign's id and language, from its first entry."""
    try:
        [created] = each(first.events[:1], CampaignCreated)
        return str(created["state"]["id"]), "es" if created["state"]["lang"] == "es" else "en"
    except MALFORMED:
        raise Damaged(1, "unreadable") from None
