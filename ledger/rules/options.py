"""House-rule options, and the rules as the book has them."""

from __future__ import annotations

import re
from typing import Any

from ledger.errors import Refused, excerpt
from ledger.rules import terms
from ledger.rules.tables import TABLES

# Raised only when a fix changes a ruling. The old behaviour then stays, for entries of the old revision.
REVISION = 1

# The first value is the book's.
CHOICES = {
    "advantage_picks": ("outcome", "number"),
    "panic_row": ("same_die", "new_roll"),
    "cover": ("added", "layered"),
    "max_wounds": ("death_save", "death"),
    "critical_damage": ("none", "advantage", "double", "maximum"),
}
OPTIONS: dict[str, Any] = {
    "equal_succeeds": False,
    "skill_bonuses": [10, 15, 20],
    "skills_on_saves": True,
    "max_stress": 20,
    "armor_holds_on_equal": False,
    **{name: values[0] for name, values in CHOICES.items()},
}
BOOK: dict[str, Any] = {**OPTIONS, **{f"table.{name}": rows for name, rows in TABLES.items()}}


def option_named(typed: str) -> str:
    return terms.pick("option", typed, own=OPTIONS)


def option_value(name: str, typed: object) -> Any:
    """The stored value for what was typed, or written in a rules file."""
    text = ",".join(map(str, typed)) if isinstance(typed, list) else str(typed).strip()
    if terms.known("setting", text) == "book":
        return OPTIONS[name]
    if name in CHOICES:
        return terms.pick("setting", text, CHOICES[name])
    if isinstance(OPTIONS[name], bool):
        return terms.pick("setting", text, ("yes", "no")) == "yes"
    if name == "max_stress":
        if re.fullmatch(r"[0-9]{1,3}", text) and int(text):
            return int(text)
    elif found := re.fullmatch(r"[,/ ]+".join([r"\+?([0-9]{1,2})"] * 3), text):
        return [int(bonus) for bonus in found.groups()]
    raise Refused(f"bad_{name}", text=excerpt(text))
