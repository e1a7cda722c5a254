"""The sentences that tell an event. The first is the event; any others show its arithmetic."""

import projections.telling.subjects  # noqa: F401
from ledger.engine.event import Event, topic_of
from ledger.engine.topics import TOPIC_NAMED
from ledger.game.core.model.character import ConditionRemoved, OwedDropped
from projections.telling.lines import TELLINGS, Line, Telling, numbers
from projections.telling.vocabulary import Vocabulary

__all__ = ["Line", "numbers", "sentences", "telling_of"]
# The fields whose correction reads as their own event does.
_TOLD_WHOLE = ("training", "contract", "wages", "value", "pace")
# For the fields that several events assign.
_TOLD_AS = {"conditions": ConditionRemoved, "owed": OwedDropped}


def telling_of(kind: type) -> Telling[Event]:
    return TELLINGS[kind]


def _topic_for(field: str) -> str:
    """The event that a correction of this field reads as."""
    if field in _TOLD_AS:
        return topic_of(_TOLD_AS[field])
    [only] = (topic.name for topic in TOPIC_NAMED.values() if topic.field == field)
    return only


def sentences(words: Vocabulary, event: Event) -> list[Line]:
    change = event.assignment if "field" in event.data else None
    if change and (change.key is not None or change.field in _TOLD_WHOLE):
        event = event._replace(topic=_topic_for(change.field))
    return telling_of(event.kind)(words, event)
