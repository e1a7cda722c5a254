"""JSON that another program wrote, in which any part may be missing or of an unexpected type."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from ledger import limits
from ledger.errors import Refused
from ledger.game.core.rules import terms
from ledger.game.gear.rules.armory import ARMOR
from ledger.importing import cells, hidden
from ledger.importing.drafts import FileReading, SheetDraft, apart, refusal
from ledger.importing.fields import Field, Number
from ledger.importing.loadout import take_labelled
from ledger.importing.values import tidy, whole

# Parsed JSON takes many times the memory of its text, so the values are counted first.
_VALUES = 2_000_000
# How many characters are shown of a key, or of a text that is left out.
SHOWN = 200
_SPACE = re.compile(r"\s*")


def parse(reading: FileReading, text: str) -> list[Any]:
    """The members of a list, or the values in a file or in several files joined. Numbers stay text."""
    if sum(map(text.count, ",[{")) > _VALUES:
        raise reading.too_much("values", _VALUES)
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    found: list[Any] = []
    place = 0
    try:
        while (space := _SPACE.match(text, place)) and space.end() < len(text):
            value, place = decoder.raw_decode(text, space.end())
            members = value if isinstance(value, list) else [value]
            reading.count(len(members) or 1)
            found += members
    except json.JSONDecodeError as error:
        raise refusal("bad_json", path=reading.path, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise refusal("unknown_json", path=reading.path) from None
    return found


def at(tree: Any, path: str) -> Any:
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def text_at(tree: Any, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    texts = (tidy(value) for path in paths if isinstance(value := at(tree, path), str))
    return next(filter(None, texts), "")


def number_at(tree: Any, path: str) -> int | None:
    """None where the file has nothing, null or an empty string."""
    value = at(tree, path)
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if not isinstance(value, str):
        raise Refused("not_a_number", text=str(value).lower() if isinstance(value, bool) else "{…}")
    return whole(value)


def flag_at(tree: Any, path: str) -> bool | None:
    value = at(tree, path)
    if isinstance(value, str):
        return value.strip().lower() in ("true", "1")
    return value if isinstance(value, bool) else None


def list_at(reading: FileReading, tree: Any, path: str) -> list[Any]:
    value = at(tree, path)
    if value is not None and not isinstance(value, list):
        raise refusal("not_a_list", key=path)
    reading.count(len(value or ()))
    return value or []


def take_numbers(reading: FileReading, draft: SheetDraft, tree: Any, paths: dict[Number, str]) -> None:
    for field, path in paths.items():
        with reading.field(draft, field):
            if (number := number_at(tree, path)) is not None:
                draft.give(field, number)


def take_armor(draft: SheetDraft, pieces: Sequence[tuple[str, Any]], base: int = 0) -> None:
    """Add up the named pieces that are worn."""
    worn = [(name, piece) for name, piece in pieces if flag_at(piece, "equipped")]
    points = [number_at(piece, "armorPoints") or 0 for _, piece in worn]
    draft.numbers["ap"] = base + sum(points)
    draft.numbers["dr"] = sum(number_at(piece, "damageReduction") or 0 for _, piece in worn)
    # A sheet names one armor. Prefer one that gives [+] or [-] on rolls, then the highest AP.
    names = [terms.known("armor", name) or name for name, _ in worn]
    ranked = [("modes" in ARMOR.get(name, ()), ap, name) for name, ap in zip(names, points, strict=True)]
    draft.texts["armor"] = (max(ranked)[2] or None) if ranked else None
    for name, piece in pieces:
        if not flag_at(piece, "equipped"):
            listed, ap = terms.known("armor", name), number_at(piece, "armorPoints") or 0
            draft.add_item(listed or f"{name[:100]} (AP {ap})".strip(), 1)
            if listed in ARMOR and ap != ARMOR[listed]["ap"]:
                draft.leave_out("details", name=name, details=f"AP {ap}")


def take_item(reading: FileReading, draft: SheetDraft, name: str, facts: Any) -> None:
    with reading.field(draft, "items"):
        count = number_at(facts, "quantity")
        if name and not take_labelled(reading, draft, name):
            draft.add_item(name, 1 if count is None else max(0, count))
            leave_details(draft, name, facts, "subtitle", "description")


def leave_details(draft: SheetDraft, name: str, facts: Any, *paths: str) -> None:
    """Report a custom item's description as left out. A listed item's is only the program's stock text."""
    if not terms.belonging(name) and (details := unkept(facts, *paths)):
        draft.leave_out("details", name=name, details=details)


def take_extras(reading: FileReading, draft: SheetDraft, tree: Any, paths: dict[Field, str]) -> None:
    for field, path in paths.items():
        if isinstance(value := at(tree, path), str):
            cells.take(reading, draft, field, _without_markup(value) if field == "bio" else value)


def _without_markup(text: str) -> str:
    """Strip the HTML in which Foundry keeps its longer texts."""
    text = re.sub(r"(?i)</(?:p|li|div|h[1-6]|t[dh])>|<br ?/?>", " ", text[: limits.TEXT])
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text))


def prose_at(tree: Any, *paths: str) -> str:
    """The text at the first of these paths that has any, without HTML and without a name's length limit."""
    texts = (_without_markup(value) for path in paths if isinstance(value := at(tree, path), str))
    return tidy(next(filter(str.strip, texts), ""), limits.TEXT)


def words_of(tree: Any, depth: int = 0) -> str:
    """A short text for any parsed value, to identify it in a message."""
    if isinstance(tree, str):
        return tidy(tree[:SHOWN])
    if not isinstance(tree, dict | list) or depth > 3:
        return "" if tree is None else str(tree).lower() if isinstance(tree, bool) else "…"
    words = ((key, words_of(member, depth + 1)) for key, member in islice(members_of(tree), 8))
    return ", ".join(f"{key} {text}".strip() for key, text in words if text)


def members_of(tree: Any) -> list[tuple[str, Any]]:
    """The key and value of each member of a mapping or list. In a list the keys are empty."""
    if isinstance(tree, dict):
        return [(tidy(key[:SHOWN]), member) for key, member in tree.items()]
    return [("", member) for member in tree] if isinstance(tree, list) else []


def is_hidden(tree: Any) -> bool:
    """Whether a mapping has a key such as `hidden: true`."""
    switches = ((key, member) for key, member in members_of(tree) if isinstance(member, str | bool))
    return any(hidden.is_switch(key) and hidden.in_value(key, words_of(member)) for key, member in switches)


def unkept(tree: Any, *paths: str) -> str:
    """The non-empty values at these paths, as text for a message about what was left out."""
    found = []
    for path in paths:
        parts = value if isinstance(value := at(tree, path), list) else [value]
        for part in parts[:SHOWN]:
            text = prose_at({"text": part}, "text", "text.name", "text.description") or words_of(part)
            if _without_markup(text).strip() not in ("", "0"):
                found.append(f"{path.partition('.')[0]}: {text}")
    return apart(found)
