"""The base of every aggregate: a state that changes only when an event assigns to it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import ClassVar, Generic, TypeVar, cast

from ledger.engine.stored_types import is_keyed, required_in, type_in

State = TypeVar("State", bound=Mapping[str, object], covariant=True)


class Aggregate(Generic[State]):
    """Optional fields are absent until assigned, so adding one leaves stored states unchanged."""

    declaration: ClassVar[type]

    def __init__(self, id: str, version: int, state: State) -> None:
        self.id = id
        self.version = version
        self.state = state

    @classmethod
    @cache
    def keyed_fields(cls) -> frozenset[str]:
        """The fields that are dictionaries of items, such as skills. The items' order means nothing."""
        fields = cls.declaration.__annotations__
        return frozenset(field for field in fields if is_keyed(type_in(cls.declaration, field)))

    def is_gone(self) -> bool:
        """Whether it has left play for good. Such an aggregate is loaded only when a command names it."""
        return bool(self.state.get("void"))

    def value(self, field: str, key: str | None = None) -> object:
        """A field or one item of it, with None for what is absent."""
        return self.state.get(field) if key is None else self.items(field).get(key)

    def items(self, field: str) -> Mapping[str, object]:
        return cast("Mapping[str, object]", self.state.get(field, {}))

    def mechanics(self) -> Mapping[str, object]:
        """The state as corrections compare it, which is without any sealed words."""
        return self.state

    def differences(self, other: "Aggregate[State]") -> Iterator[tuple[str, str | None]]:
        """Each field in which the two differ, with the item's key if it holds items."""
        one, another = self.mechanics(), other.mechanics()
        for field in sorted(one.keys() | another.keys()):
            if one.get(field) == another.get(field):
                continue
            if field not in self.keyed_fields():
                yield field, None
                continue
            mine, theirs = self.items(field), other.items(field)
            yield from ((field, key) for key in sorted({*mine, *theirs}) if mine.get(key) != theirs.get(key))

    def assign(self, field: str, key: str | None, value: object) -> None:
        """Set a field or one item of it. Items are copied on write, so a shallow copy of a state is safe."""
        state = cast("dict[str, object]", self.state)
        if key is not None:
            items = {**self.items(field), key: value}
            if value is None:
                del items[key]
            value = items
        state[field] = value
        if not value and value in (None, {}) and field not in required_in(self.declaration):
            del state[field]

    def become(self, state: Mapping[str, object]) -> None:
        if not self.declaration.__annotations__.keys() >= state.keys() >= required_in(self.declaration):
            raise ValueError(self.id)
        self.restore(dict(state))

    def restore(self, state: Mapping[str, object]) -> None:
        self.state = cast("State", state)

    def copy(self) -> "Aggregate[State]":
        return type(self)(self.id, self.version, cast("State", dict(self.state)))
