"""The closed table of topics, which fills as the events are declared.

An event either tells something or assigns one value, from `before` to `after`. That is all that loading
an aggregate needs, so it runs no rule, and any event can be reversed.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from ledger.engine.stored_types import required_in
from ledger.game.core.rules.effects import Caused

# In place of a field's name: the event names its field, or it carries the whole state.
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
    """To one skill, weapon or the like. None before it is added, and after it is removed."""

    key: str
    before: Value | None
    after: Value | None


class FieldChange(Change[object]):
    field: str
