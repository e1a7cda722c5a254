"""Checking stored values against their declared types.

The types are `TypedDict`s, which are plain dicts at run time, so they do not affect the stored bytes. A
module that declares them must not use `from __future__ import annotations`, which would hide `NotRequired`.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Literal, NotRequired, TypeVar, Union, cast, get_args, get_origin, is_typeddict

Record = TypeVar("Record", bound=Mapping[str, object])
# Gives the lowest event schema that can hold a value, or 0 if the value is not of the type.
Check = Callable[[object], int]
_PLAIN = (str, int, bool, NoneType)


class Since(int):
    """`Annotated[int, Since(2)]` is a field, or one choice of a union, that event schema 2 added."""


def without_empty(record: Record) -> Record:
    """The record without its empty fields, which the log does not store."""
    return cast(Record, {name: value for name, value in record.items() if value})


def required_in(declaration: type) -> frozenset[str]:
    required: frozenset[str] = vars(declaration)["__required_keys__"]
    return required


def type_in(declaration: type, field: str) -> object:
    """The type of a field, whether or not it is required."""
    annotation = declaration.__annotations__[field]
    origin: object = get_origin(annotation)
    return get_args(annotation)[0] if origin is NotRequired else annotation


def is_keyed(annotation: object) -> bool:
    """Whether a type holds items by key."""
    origin = get_origin(annotation)
    return is_keyed(get_args(annotation)[0]) if origin is Annotated else origin is dict


def all_of(*schemas: int) -> int:
    return 0 if 0 in schemas else max((1, *schemas))


@cache
def check_for(annotation: object) -> Check:
    origin: object = get_origin(annotation)
    parts = get_args(annotation)
    if annotation in _PLAIN:
        return lambda value: 1 if type(value) is annotation else 0
    if annotation is object or isinstance(annotation, TypeVar):
        return lambda value: 1
    if isinstance(annotation, type) and is_typeddict(annotation):
        return _record_check(annotation)
    if origin is Literal:
        return lambda value: 1 if value in parts else 0
    if origin is Annotated:
        check, since = check_for(parts[0]), int(parts[1])
        return lambda value: all_of(check(value), since)
    checks = [check_for(part) for part in parts]
    if origin in (Union, UnionType):
        return partial(_first_that_fits, checks)
    if origin is list:
        return lambda value: all_of(*map(checks[0], value)) if type(value) is list else 0
    if origin is tuple:
        return lambda value: (
            all_of(*(check(item) for check, item in zip(checks, value, strict=True)))
            if isinstance(value, list | tuple) and len(value) == len(checks)
            else 0
        )
    if origin is dict:
        keys, items = checks
        return lambda value: (
            all_of(*map(keys, value), *map(items, value.values())) if type(value) is dict else 0
        )
    raise TypeError(f"{annotation} cannot be stored")


def _first_that_fits(checks: list[Check], value: object) -> int:
    for check in checks:
        if schema := check(value):
            return schema
    return 0


def _record_check(declaration: type) -> Check:
    # A generic base, such as `Change[int]`, gives the type that its type variable stands for.
    given = [argument for base in getattr(declaration, "__orig_bases__", ()) for argument in get_args(base)]
    types = {field: type_in(declaration, field) for field in declaration.__annotations__}
    types = {
        field: given[0] if given and isinstance(kind, TypeVar) else kind for field, kind in types.items()
    }
    checks = {field: check_for(kind) for field, kind in types.items()}
    # Most fields are of these types, and testing for them here saves a call each.
    plain = {field: kind for field, kind in types.items() if kind in _PLAIN}
    required = required_in(declaration)
    # Steps and commands (the records with `do`) may have extra fields: a step stores all its arguments, and a
    # command's fields are checked by its own class.
    open_ended = "do" in checks

    def check(value: object) -> int:
        if type(value) is not dict or not value.keys() >= required:
            return 0
        needed = 1
        for field, item in value.items():
            if type(item) is not plain.get(field):
                schema = checks[field](item) if field in checks else int(open_ended)
                if not schema:
                    return 0
                needed = schema if schema > needed else needed
        return needed

    return check
