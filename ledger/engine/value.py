"""The base of every command: a frozen value with checked fields.

It stands in for `dataclass`, which compiles code for each class and would add a fifth to the
start-up time of every command.
"""

from __future__ import annotations

import inspect
from functools import cache
from itertools import takewhile
from typing import ClassVar, Self, dataclass_transform, get_origin

from ledger import limits
from ledger.engine.fields import Field, field_for
from ledger.errors import Refused, excerpt


@cache
def _fields_of(owner: type) -> dict[str, Field]:
    """A class's own fields come first, and then those of its bases."""
    annotations = inspect.get_annotations(owner, eval_str=True)
    own = {
        name: field_for(annotation)
        for name, annotation in annotations.items()
        if name != "_" and ClassVar not in (annotation, get_origin(annotation))
    }
    fields = dict(own)
    for base in reversed(owner.__bases__):
        fields.update(_fields_of(base))
    return fields | own


class _Fields:
    """Reads a class's annotations when they are first needed. Reading every command's would slow start-up."""

    def __get__(self, instance: object, owner: type) -> dict[str, Field]:
        return _fields_of(owner)


@dataclass_transform(frozen_default=True)
class Value:
    """Declare fields as in a dataclass. Those after `_: KW_ONLY` are the command's options."""

    fields: ClassVar[_Fields] = _Fields()
    positional: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        own = takewhile(lambda name: name != "_", cls.__annotations__)
        arguments = (name for name in own if name not in ("options_since", *cls.positional))
        cls.positional = (*cls.positional, *arguments)

    def __init__(self, *args: object, **options: object) -> None:
        cls = type(self)
        given = dict(zip(cls.positional, args, strict=False))
        if len(given) < len(args) or given.keys() & options.keys() or options.keys() - cls.fields.keys():
            raise TypeError(f"{cls.__name__} takes {', '.join(cls.fields)}")
        given.update(options)
        for name, field in cls.fields.items():
            if name in given:
                value = _checked(name, field, given[name])
                default = getattr(cls, name, ...)
                if value != default:
                    self.__dict__[name] = value
            elif not hasattr(cls, name):
                raise TypeError(f"{cls.__name__} needs {name}")

    def replace(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return type(self)(**{**self.__dict__, **changes})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.__dict__.items())})"


def _checked(name: str, field: Field, value: object) -> object:
    if field.many and isinstance(value, list | tuple):
        return tuple(_checked(name, field._replace(many=False), item) for item in value)
    # The test is exact, because a bool is an int to `isinstance`.
    fits = isinstance(value, field.types) if isinstance(value, Value) else type(value) in field.types
    if field.many or not fits:
        wanted = "a list of " * field.many + " or ".join(kind.__name__ for kind in field.types)
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")
    if isinstance(value, int):
        if field.holds.kind in ("sum", "figure"):
            if abs(value) > limits.CREDITS:
                raise Refused("sum_too_big")
        elif abs(value) > limits.AMOUNT:
            raise Refused("amount_too_big", text=name, limit=limits.AMOUNT)
    if isinstance(value, str):
        if len(value) > limits.TEXT:
            raise Refused("text_too_long", limit=limits.TEXT)
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Refused("bad_text", text=excerpt(value.encode(errors="replace").decode())) from None
    return value
