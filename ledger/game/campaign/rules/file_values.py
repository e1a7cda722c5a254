"""Checking the values of a rules file, and saying where a bad one is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.core.rules.dice import parse_amount, parse_duration

# A section of the file, not yet checked.
Section = dict[str, object]
# By key, the function that checks a value and returns what to store.
Checks = Mapping[str, Callable[[object], object]]


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if error.key == "error.rules_place":
            raise Refused(
                "rules_place", place=f"{place}, {error.fields['place']}", why=error.fields["why"]
            ) from None
        raise Refused("rules_place", place=place, why=error) from None


def keys(value: object, needed: tuple[str, ...], allowed: tuple[str, ...] | None) -> Section:
    if not isinstance(value, dict):
        raise Refused("rules_section")
    for key in value:
        if allowed is not None and key not in needed + allowed:
            raise Refused("rules_key", key=excerpt(key), options=needed + allowed)
    for key in needed:
        if key not in value:
            raise Refused("rules_missing", key=key)
    return value


def checked(value: object, needed: Checks, allowed: Checks) -> Section:
    found = {}
    for key, item in keys(value, tuple(needed), tuple(k for k in allowed if k not in needed)).items():
        with at(key):
            found[key] = {**allowed, **needed}[key](item)
    return found


def text(value: object, longest: int = limits.NAME) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > longest:
        raise Refused("rules_text", limit=longest)
    return value.replace("\u00a0", " ").strip()


def amount(value: object) -> str:
    parse_amount(str(value))
    return str(value)


def loss(value: object) -> str:
    if parse_amount(str(value)).least < 0:
        raise Refused("negative_amount", text=excerpt(value))
    return str(value)


def duration(value: object) -> str:
    return "".join(parse_duration(str(value)))


def number(low: int, high: int = limits.AMOUNT) -> Callable[[object], int]:
    def check(value: object) -> int:
        if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value.strip()):
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            raise Refused("rules_number", text=excerpt(value), low=low, high=high)
        return value

    return check


def one_of(*allowed: object) -> Callable[[object], object]:
    def check(value: object) -> object:
        if not any(value == option and type(value) is type(option) for option in allowed):
            raise Refused("rules_value", text=excerpt(value), options=[str(o).lower() for o in allowed])
        return value

    return check


flag = one_of(True, False)


def as_list(value: object) -> list[object]:
    """The value as a list. A file may give a single item without brackets."""
    return value if isinstance(value, list) and value else [value]


def span(value: object, faces: range) -> range:
    """The faces in `7` or `"3-5"`."""
    found = re.fullmatch(r"([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?", str(value).strip())
    covered = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not covered or covered[0] not in faces or covered[-1] not in faces:
        raise Refused("rules_roll", text=excerpt(value), low=faces[0], high=faces[-1])
    return covered
