"""House rules from a TOML file, checked and resolved to the values that the log will hold."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable

from ledger.errors import Refused, excerpt
from ledger.game.campaign.rules import file_classes, file_lists, file_values, options
from ledger.game.campaign.rules.file_tables import own_table, replacement
from ledger.game.campaign.rules.file_values import Section, at
from ledger.game.campaign.rules.options import HouseRules, RuleValue
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import is_amount

_LONGEST = 1_000_000
_MOST_DOTS = 500
_TABLES = ("panic", "death", "megadamage")
# By section: the prefix of its house rules' names, and the function that reads one row.
_LISTS: dict[str, tuple[str, Callable[[str, object], tuple[str, RuleValue]]]] = {
    "items": ("item", file_lists.item),
    "treatments": ("treatment", file_lists.treatment),
    "jobs": ("job", file_lists.job),
    "ports": ("port", file_lists.port),
    "tiers": ("tier", file_lists.tier),
    "hazards": ("hazard", file_lists.hazard),
    "classes": ("class", file_classes.character_class),
    "ships": ("ship", file_lists.upkeep),
}
_SECTIONS = ("options", "wounds", "wording", "tables", *_LISTS)


def _toml(text: str) -> Section:
    if len(text) > _LONGEST:
        raise Refused("text_too_long", limit=_LONGEST)
    # tomllib's time and memory grow with the square of a dotted key's length.
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise Refused("rules_tangled")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Word processors and chat apps add curly quotes, non-breaking spaces and code fences.
            text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
            return tomllib.loads(text.translate(str.maketrans("“”\u00a0", '"" ')))
    except tomllib.TOMLDecodeError as error:
        what, mark, where = str(error).rpartition(" (at ")
        raise Refused("rules_toml", why=excerpt(what) + mark.replace(" (", ", ") + where[:-1]) from None


def parse_rules(text: str) -> HouseRules:
    """The rules that a file sets, by the names that `HouseRules` describes."""
    try:
        return _rules(_toml(text))
    except (ValueError, RecursionError):
        raise Refused("rules_tangled") from None


def _rules(sections: Section) -> HouseRules:
    rules: HouseRules = {}
    for section, value in sections.items():
        if section in _TABLES:
            rules[f"table.{section}"] = replacement(section, value)
            continue
        with at(f"[{excerpt(section)}]"):
            if section not in (*_SECTIONS, *options.OPTIONS):
                raise Refused("rules_key", key=excerpt(section), options=[*_SECTIONS, *_TABLES])
            items = {section: value} if section in options.OPTIONS else file_values.keys(value, (), None)
        for key, item in items.items():
            with at(f"[{section}] {excerpt(key)}"):
                name, rule = _rule(section, key, item)
                if name in rules and section in (*_LISTS, "tables"):
                    raise Refused("rules_twice")
            # Errors in a table already say where they are.
            if section == "wounds":
                rule = replacement(name.removeprefix("table."), item)
            elif section == "tables":
                rule = own_table(f"tables.{excerpt(key)}", item)
            rules[name] = rule
    if not rules:
        raise Refused("rules_empty")
    _tie_together(rules)
    return rules


def _tie_together(rules: HouseRules) -> None:
    """Check what spans rows: which hazards an item stops, and that no two jobs claim the same face."""
    whole = options.rules_with(rules)
    for id, item in whole["items"].items():
        if f"item.{id}" in rules and "stops" in item:
            with at(f"[items] {excerpt(id)}, stops"):
                item["stops"] = [terms.pick("hazard", name, whole["hazards"]) for name in item["stops"]]
    claimed: set[int] = set()
    for id, job in whole["jobs"].items():
        faces = range(job["roll"][0], job["roll"][1] + 1) if "roll" in job else ()
        if twice := sorted(claimed.intersection(faces)):
            with at(f"[jobs] {excerpt(id)}"):
                raise Refused("rules_overlap", faces=twice[:20])
        claimed.update(faces)


def _rule(section: str, key: str, item: object) -> tuple[str, RuleValue]:
    """A house rule's name and value. A table's value is left empty for the caller to read."""
    if section == "wounds":
        return f"table.wounds.{terms.pick('wound', key)}", []
    if section == "tables":
        if is_amount(key):
            raise Refused("rules_table_name")
        return f"roll.{file_values.text(key)}", []
    if section == "wording":
        return f"wording.{terms.pick('row', key)}", file_values.text(item, 2_000)
    if section in _LISTS:
        prefix, read = _LISTS[section]
        id, row = read(file_values.text(key), item)
        return f"{prefix}.{id}", row
    name = options.option_named(key)
    return name, options.option_value(name, item)
