"""The sentences that tell an event. The first is the event; any others show its arithmetic."""

from ledger.engine.event import Event, topic_of
from ledger.engine.topics import TOPIC_NAMED
from ledger.game.core.model.character import ConditionRemoved, OwedDropped
from projections.telling.lines import LogLine, numbers
from projections.telling.registry import log_teller
from projections.telling.vocabulary import Vocabulary

__all__ = ["LogLine", "numbers", "sentences"]
# A correction of one of these fields is told as the event that normally assigns it.
_TOLD_WHOLE = ("training", "contract", "wages", "value", "pace")
# Which event to tell it as, where several assign the same field.
_TOLD_AS = {"conditions": ConditionRemoved, "owed": OwedDropped}


def _topic_for(field: str) -> str:
    """The event that a correction of this field reads as."""
    if field in _TOLD_AS:
        return topic_of(_TOLD_AS[field])
    [only] = (topic.name for topic in TOPIC_NAMED.values() if topic.field == field)
    return only


def sentences(words: Vocabulary, event: Event) -> list[LogLine]:
    change = event.assignment if "field" in event.data else None
    if change and (change.key is not None or change.field in _TOLD_WHOLE):
        event = event._replace(topic=_topic_for(change.field))
    return log_teller(event.kind)(words, event)
