"""`Event` carries any of the events that the subjects' `model` modules declare."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar, cast

from ledger.engine.streams import CAMPAIGN, HIDDEN, SECRET, stream_named
from ledger.engine.topics import NAMED, TOPIC_NAMED, TOPIC_OF, WHOLE
from ledger.game.core.model.rolls import CheckRolled, JudgedRoll, SaveRolled, Thrown
from ledger.game.corrections.model import EntryAmended, EntryRetold, EntryUndone, EntryVoided, Fact, Marker

__all__ = ["MARKERS", "Assignment", "Event", "each", "topic_of"]

Kind = TypeVar("Kind")
Fields = Mapping[str, object]


def topic_of(kind: object) -> str:
    """The stored name of an event's declaration."""
    return TOPIC_OF[kind].name


MARKERS = frozenset(map(topic_of, (EntryUndone, EntryVoided, EntryAmended, EntryRetold)))


class Assignment(NamedTuple):
    field: str
    key: str | None
    before: object
    after: object


class Event(NamedTuple):
    """One fact about one aggregate. `data` must be treated as read-only."""

    originator_id: str
    originator_version: int
    topic: str
    data: Fields

    @property
    def kind(self) -> type:
        """Its declaration, such as `StressChanged`."""
        return TOPIC_NAMED[self.topic].declaration

    def of(self, *kinds: type[Kind]) -> Kind | None:
        """The data, if it is one of these events."""
        return cast(Kind, self.data) if TOPIC_NAMED[self.topic].declaration in kinds else None

    @property
    def hidden(self) -> bool:
        return self.originator_id.startswith(HIDDEN)

    @property
    def who(self) -> str | None:
        """The id of the character that it is about, if any."""
        stream = stream_named(self.originator_id)
        return cast("str | None", self.data.get("of")) if stream.kind in (CAMPAIGN, SECRET) else stream.id

    # ---- what several kinds of event share

    @property
    def thrown(self) -> Thrown | None:
        """The faces of any roll."""
        return cast(Thrown, self.data) if "dice" in self.data else None

    @property
    def given_total(self) -> int | None:
        """The total of a roll that was typed as a total, without its faces."""
        return cast(int, self.data["total"]) if "faces_unknown" in self.data else None

    @property
    def check(self) -> JudgedRoll | None:
        """A Check or a Save."""
        return self.of(CheckRolled, SaveRolled)

    @property
    def marker(self) -> Marker | None:
        return cast(Marker, self.data) if self.topic in MARKERS else None

    @property
    def assigns(self) -> bool:
        """Whether it changes its aggregate."""
        return TOPIC_NAMED[self.topic].field is not None

    @property
    def whole_state(self) -> Fields | None:
        """The initial state, if this event creates its aggregate."""
        return cast(Fields, self.data["state"]) if TOPIC_NAMED[self.topic].field == WHOLE else None

    @property
    def assignment(self) -> Assignment | None:
        """The field, or item of a field, that this event changes."""
        field, data = TOPIC_NAMED[self.topic].field, self.data
        if field is None or field == WHOLE:
            return None
        field = cast(str, data["field"]) if field == NAMED else field
        return Assignment(field, cast("str | None", data.get("key")), data["before"], data["after"])

    # ---- corrections

    def fact(self) -> Fact:
        # Use a list, as JSON gives when it is read back, so that new and stored facts compare equal.
        return cast(Fact, [self.originator_id, self.topic, self.data])

    @property
    def retold(self) -> list["Event"]:
        """For a correction's marker, the events that now stand for the entry that it names."""
        facts = cast("list[Fact]", self.data.get("events", ()))
        return [Event(id, 0, topic, data) for id, topic, data in facts]


def each(events: Iterable[Event], *kinds: type[Kind]) -> Iterator[Kind]:
    """The data of those events that are of these kinds."""
    return (cast(Kind, event.data) for event in events if TOPIC_NAMED[event.topic].declaration in kinds)


def texts_in(value: object, skipped: tuple[str, ...] = ()) -> Iterator[str]:
    """Every string in stored data, except under the `skipped` keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from () if key in skipped else texts_in(inner, skipped)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from texts_in(inner, skipped)


def facts(events: Iterable[Event], hidden: bool = True) -> list[Fact]:
    return [event.fact() for event in events if hidden or not event.hidden]
