"""Checking an entry against the annotation types, and finding the event schema that it needs.

A valid seal does not prove that the data is well formed, so a copy from elsewhere is checked as it is loaded.
Checking is slower than loading, so a campaign's own entries are checked when they are written, and again only
if one causes an error.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, get_args, get_origin

import orjson

from ledger.engine.command import Command
from ledger.engine.entry import Entry, HiddenOpening, Opening
from ledger.engine.event import Assignment, Event
from ledger.engine.kinds import KINDS, Kind
from ledger.engine.stored_command import StoredCommand
from ledger.engine.stored_types import Check, all_of, check_for, is_keyed, required_in, type_in
from ledger.engine.streams import SECRET, stream_named
from ledger.engine.topics import TOPIC_NAMED
from ledger.errors import Damaged, Refused
from ledger.game.campaign.rules.options import HouseRules
from ledger.game.corrections.model import EntryAmended

# The latest event schema. An entry of a later one is refused, never guessed at.
SCHEMA = 3
# By rules revision, the schema that every entry with a secret part is stamped with, so that the public
# stamp reveals nothing about the secret.
_SECRET_SCHEMA = {2: 2, 3: 3}
# What Python raises when sealed data has the wrong shape, which happens only in a forged entry.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_KNOWN_PARTS: dict[tuple[object, ...], int] = {}


def schema_needed(entry: Entry) -> int:
    """The lowest event schema that can hold an entry, or 0 if none can."""
    openings = check_for(Opening)(entry.public), check_for(HiddenOpening)(entry.private)
    lowest = _SECRET_SCHEMA.get(entry.revision, 1) if entry.secret else 1
    return all_of(*openings) and all_of(
        lowest, *openings, _for_command(entry.command), *map(_for_event, entry.events)
    )


def schema_of_decoded(entry: Entry) -> int:
    """`schema_needed` for a long read. A log repeats itself, so each distinct part is checked once.

    The entry must come from stored rows, so that equal JSON means equal types.
    """
    if len(_KNOWN_PARTS) > 50_000:
        _KNOWN_PARTS.clear()
    try:
        # The time and the game session keep changing. Decoding has checked the time's type.
        opening = _as_text([{**entry.public, "at": "", "session": 0}, entry.private])
        events = [(stream_named(id).kind, topic, _as_text(data)) for id, _, topic, data in entry.events]
    except orjson.JSONEncodeError:
        # It is nested too deeply.
        return 0
    key = entry.secret, type(entry.public["session"]), opening
    needed = _KNOWN_PARTS.get(key) or _KNOWN_PARTS.setdefault(key, schema_needed(entry._replace(events=())))
    for event, part in zip(entry.events, events, strict=True):
        of_event = needed and (_KNOWN_PARTS.get(part) or _KNOWN_PARTS.setdefault(part, _for_event(event)))
        needed = of_event and max(needed, of_event)
    return needed


def _as_text(data: object) -> str:
    # However short they are, the bytes from orjson keep its whole buffer allocated.
    return orjson.dumps(data).decode()


def check_entry(entry: Entry, needed: Callable[[Entry], int] = schema_needed) -> None:
    if not 0 < needed(entry) <= entry.public["schema"]:
        raise Damaged(entry.number, "unreadable") from None


@contextmanager
def suspecting(entry: Entry) -> Iterator[None]:
    """Report a Python error in the block as damage if the entry is malformed. Otherwise it is a bug."""
    try:
        yield
    except MALFORMED:
        check_entry(entry)
        raise


def _for_command(stored: StoredCommand | None) -> int:
    if stored is None:
        return 1
    try:
        command = Command.from_data(stored).replace()
    except (*MALFORMED, Refused):
        return 0
    commands = [value.to_data() for value in vars(command).values() if isinstance(value, Command)]
    rules = [check_for(HouseRules)(value) for value in vars(command).values() if isinstance(value, dict)]
    return all_of(command.schema(), *map(_for_command, commands), *rules)


def _for_event(event: Event) -> int:
    topic = TOPIC_NAMED.get(event.topic)
    stream = stream_named(event.originator_id)
    if topic is None or not (needed := check_for(topic.declaration)(event.data)):
        return 0
    needs = [needed, topic.since]
    if kind := KINDS.get(stream.kind):
        needs.append(kind.since)
        if change := event.assignment:
            needs.append(_for_assignment(kind, change))
        elif state := event.whole_state:
            needs.append(check_for(kind.aggregate.declaration)(state))
    elif stream.kind != SECRET or topic.field:
        return 0
    if amended := event.of(EntryAmended):
        needs.append(_for_command(amended.get("command")))
    if "events" in event.data:
        needs += map(_for_event, event.retold)
    return all_of(*needs)


def _for_assignment(kind: Kind, change: Assignment) -> int:
    if change.field not in kind.aggregate.declaration.__annotations__:
        return 0
    check = _assignment_check(kind.aggregate.declaration, change.field, change.key is not None)
    return all_of(check(change.before), check(change.after))


@cache
def _assignment_check(state: type, field: str, of_item: bool) -> Check:
    """The check for an assigned value. None is allowed for an absent item or optional field."""
    annotation = type_in(state, field)
    if of_item != is_keyed(annotation):
        return lambda value: 0
    annotation, since = (
        (get_args(annotation)[0], int(get_args(annotation)[1]))
        if get_origin(annotation) is Annotated
        else (annotation, 1)
    )
    check = check_for(get_args(annotation)[1] if of_item else annotation)
    may_lack = of_item or field not in required_in(state)
    return lambda value: since if value is None and may_lack else all_of(check(value), since)
