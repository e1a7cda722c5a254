"""Characters anywhere in YAML or JSON of the author's own design. Its keys are labels."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ledger.importing import hidden
from ledger.importing.creatures import is_stat_line
from ledger.importing.drafts import FileReading, phrase
from ledger.importing.fields import LISTS, NUMBERS, Field
from ledger.importing.forum import bare_figures
from ledger.importing.labels import detail, field_of, is_bare_tier, is_bound, is_group, tier_in
from ledger.importing.sheets import Value, fields_in, is_sheet, is_whole, read_sheet
from ledger.importing.trees import SHOWN, is_hidden, members_of, words_of
from ledger.messages import Message

_DEEPEST = 12
_Found = list[tuple[str, list[Value]]]


def read_nested(reading: FileReading, trees: list[Any]) -> bool:
    """Read the characters in the parsed documents, and return whether there are any."""
    unread: list[str] = []
    found = _characters(reading, trees, "", 0, unread)
    for number, (title, values) in enumerate(found, 1):
        place = phrase("character", number=number)
        read_sheet(reading, [replace(value, place=place) for value in values], title)
    if found:
        reading.unread += unread
    return bool(found)


def _characters(reading: FileReading, tree: Any, key: str, depth: int, unread: list[str]) -> _Found:
    """Find the characters in a tree: mappings with a name and figures, or with all the figures and a key."""
    place = phrase("character", number=0)
    if isinstance(tree, str) and is_stat_line(tree[:SHOWN]):
        return [(key, [Value(place, key, "line", tree)])]
    values = list(values_in(reading, tree, place)) if isinstance(tree, dict) and depth < _DEEPEST else []
    fields = fields_in(values)
    names = [value for value in values if value.field == "name"]
    if names and is_sheet(fields) and sum(value.field == "combat" for value in values) < 2:
        return [(key if hidden.in_heading(key) else "", values)]
    inner: list[str] = []
    members = members_of(tree) if depth < _DEEPEST else []
    reading.count(len(members))
    found = [
        sheet
        for name, member in members
        for sheet in _characters(reading, member, name if not is_group(name) else "", depth + 1, inner)
    ]
    # Figures found under a key that is not a name, such as `stats`, belong to this mapping.
    if is_whole(fields) and len(found) < 2 and not any(title or "name" in fields_in(v) for title, v in found):
        return [(key, values)]
    if found:
        unread += inner
        if hidden.in_heading(key) or is_hidden(tree):
            for _, sheet in found:
                sheet[0].hidden = True
    elif shown := words_of(tree):
        unread.append(f"{key}: {shown}" if key else shown)
    return found


def values_in(reading: FileReading, tree: Any, place: Message, depth: int = 0) -> Iterator[Value]:
    """The labelled values of one character's mapping, with those of the groups inside it."""
    reading.count(len(tree))
    for key, member in members_of(tree):
        field = "skills" if is_bare_tier(key) else field_of(key)
        if field == "armor" and isinstance(member, list) and member:
            # The first armor is worn, and the rest are items.
            yield from values_in(reading, {key: member[0]}, place, depth + 1) if depth < _DEEPEST else ()
            yield from _listed(reading, Value(place, key, "items"), member[1:], 1) if member[1:] else ()
        elif field in ("health", "wounds", "stress") and isinstance(member, list):
            yield Value(place, key, field, _pair(member))
        elif field in LISTS:
            yield from _listed(reading, Value(place, key, field), member)
        elif isinstance(member, str):
            line = None if field or not is_stat_line(member[:SHOWN]) else Value(place, key, "line", member)
            figures = bare_figures(place, member) if is_group(key) else []
            yield from figures or [line or Value(place, key, field, member)]
        elif field and isinstance(member, dict):
            yield from _parts(Value(place, key, field), member)
        elif field or not isinstance(member, dict | list) or depth > 3:
            yield Value(place, key, field, words_of(member))
        else:
            yield from _group(reading, Value(place, key, None), member, depth + 1)


def _group(reading: FileReading, outer: Value, tree: Any, depth: int) -> list[Value]:
    """The values in a group such as `stats`. A mapping with its own name, such as a ship, is left out."""
    values: list[Value] = []
    known = is_group(outer.label)
    for member in tree if isinstance(tree, list) and known else [tree]:
        if not isinstance(member, dict):
            figures = bare_figures(outer.place, member) if isinstance(member, str) else []
            values += figures or [Value(outer.place, outer.label, None, words_of(member))]
        elif isinstance(name := member.get("name"), str) and field_of(name) in NUMBERS:
            # `{name: Strength, value: 38}`
            rest = {key: part for key, part in member.items() if key != "name"}
            values += _parts(Value(outer.place, name, field_of(name)), rest)
        else:
            values += values_in(reading, member, outer.place, depth)
    fields = fields_in(values)
    if known or ("name" not in fields and len(fields) > 2):
        return values
    return [Value(outer.place, outer.label, None, words_of(tree), hidden=is_hidden(tree))]


def _parts(outer: Value, tree: dict[str, Any]) -> Iterator[Value]:
    """`health: {current: 8, max: 12}`, or `armor: {name: Vaccsuit, ap: 3}`."""
    members = members_of(tree)
    total = any(key.lower() == "total" for key, _ in members)
    for key, member in members:
        field: Field | None = field_of(f"{outer.label} {key}")
        if total and key.lower() != "total":
            field = None
        elif outer.field not in NUMBERS and field_of(key) in ("name", "ap", "dr"):
            field = outer.field if field_of(key) == "name" else field_of(key)
        text = member if isinstance(member, str) else words_of(member)
        yield Value(outer.place, f"{outer.label} {key}", field, text)


def _listed(reading: FileReading, outer: Value, tree: Any, depth: int = 0) -> Iterator[Value]:
    """Each item as a person would write it in a line: `Knife (1d5, adjacent)`."""
    members = members_of(tree)
    reading.count(len(members))
    name = next((member for key, member in members if field_of(key) in ("name", outer.field)), None)
    if isinstance(tree, str) or (tree == [] and not depth):
        yield replace(outer, text=tree or "none")
    elif isinstance(name, str):
        yield from _described(outer, name, [pair for pair in members if pair[1] is not name])
    elif depth > 3 or not members:
        yield Value(outer.place, outer.label, None, words_of(tree))
    for key, member in () if isinstance(name, str) or depth > 3 else members:
        if not key or tier_in(key) or field_of(key) in LISTS:
            label = key if tier_in(key) else outer.label
            yield from _listed(reading, Value(outer.place, label, outer.field), member, depth + 1)
        elif field_of(key) in ("armor", "credits", "trinket", "patch"):
            yield from values_in(reading, {key: member}, outer.place)
        elif isinstance(member, dict):
            yield from _described(outer, key, members_of(member))
        elif (text := member if isinstance(member, str) else words_of(member)).lower() not in ("false", "no"):
            yield replace(
                outer, text=key if text.lower() in ("", "true", "yes") else _with(outer, key, [text])
            )


def _pair(tree: Any) -> str:
    """`2/6` for `[2, 6]` or `{current: 2, max: 6}`. Anything else as it is."""
    parts = sorted(members_of(tree), key=lambda pair: pair[0].lower().startswith("m"))
    if len(parts) == 2 and all(
        (not key or is_bound(key)) and words_of(part).isdigit() for key, part in parts
    ):
        return "/".join(part for _, part in parts)
    return words_of(tree)


def _described(outer: Value, name: str, members: list[tuple[str, Any]]) -> Iterator[Value]:
    details = []
    for key, member in members:
        text = member if isinstance(member, str) else _pair(member)
        if (said := text if outer.field == "abilities" else detail(key, text)) is None:
            yield Value(outer.place, f"{name[:SHOWN]}, {key}", None, text)
        elif said:
            details.append(said)
    yield replace(outer, text=_with(outer, name, details) if details else name)


def _with(outer: Value, name: str, details: list[str]) -> str:
    if outer.field == "abilities":
        return " ".join(f"{name}: {' '.join(details)}".split())
    return f"{name} ({', '.join(details)})"
