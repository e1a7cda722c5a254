"""The registry of event topics, filled by `@event`. A stored topic that is not here is refused.

An event either reports something or assigns one value, from `before` to `after`. So loading an aggregate runs
no rule, and any event can be reversed.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from ledger.engine.stored_types import required_in
from ledger.game.core.rules.effects import Caused

# Special values of `assigns`. NAMED: the event's `field` says which. WHOLE: it carries the whole state.
NAMED = "*"
WHOLE = "**"


Value = TypeVar("Value")
Declaration = TypeVar("Declaration", bound=type)


class Topic(NamedTuple):
    name: str
    declaration: type
    # The field that it assigns, if any.
    field: str | None
    # The event schema that added it.
    since: int
    required: frozenset[str]
    allowed: frozenset[str]


TOPIC_NAMED: dict[str, Topic] = {}
TOPIC_OF: dict[object, Topic] = {}


def event(name: str, assigns: str | None = None, since: int = 1) -> Callable[[Declaration], Declaration]:
    def declare(declaration: Declaration) -> Declaration:
        fields = required_in(declaration), frozenset(declaration.__annotations__)
        TOPIC_NAMED[name] = TOPIC_OF[declaration] = Topic(name, declaration, assigns, since, *fields)
        return declaration

    return declare


class Change(Caused, Generic[Value]):
    before: Value
    after: Value


class ItemChange(Caused, Generic[Value]):
    """A change to one skill, weapon or the like. `before` is None when added, and `after` when removed."""

    key: str
    before: Value | None
    after: Value | None


class FieldChange(Change[object]):
    field: str
