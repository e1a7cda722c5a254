"""Sheets as text: a forum post, or a Markdown note with front matter, headings, lists and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ledger.game.core.rules import terms
from ledger.importing import grids, hidden, nested
from ledger.importing.drafts import ITEMS, FileReading, phrase
from ledger.importing.fields import LISTS
from ledger.importing.forum import LineReader, plain_text, without_links
from ledger.importing.labels import field_of, is_bare_tier, is_group
from ledger.importing.sheets import Heading, Value, fields_in, is_creature, read_sheets
from ledger.importing.values import INVISIBLE
from ledger.importing.yamlfile import parse_yaml

LONGEST = 2_000_000
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n((?:.*\n){1,1000}?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_COMMENT = re.compile(r"(?:<!--|(?<!\S)%%)((?:[^<%]|%(?!%)){0,2000}?)(?:-->|%%)")
# Obsidian's Dataview and Meta Bind queries. They only repeat the front matter, which is read anyway.
_QUERY = re.compile(r"`(?:\$?=|INPUT\[|VIEW\[)[^`\n]{1,200}`")
_HAS_BLOCKS = re.compile(r"(?m)^[ >]*(?:#|===|```|\|? ?:?-+:? ?\||---)")
_BOLD_LINE = re.compile(
    r"(?i)\s*(?:[_*]*\*\*[^*:]{1,100}\*\*[_*]*|(?:\[[^\[]{1,20}\])*\[b\][^\[:]{1,100}(?:\[/\w+\])+)"
    r"(?: ?\([^():]{1,40}\))?\s*"
)
_BARRED_LINES = re.compile(r"(?m)(?:^ *\|.*\| *(?:\n|$)){2,}")
# The heading level given to a bold line, below Markdown's six.
_BOLD = 7


class _Block(NamedTuple):
    """A heading, a table or fenced YAML. `end` is the index of the line after it."""

    end: int
    heading: Heading | None = None
    rows: list[grids.Row] | None = None
    yaml: str = ""


def read_note(reading: FileReading, text: str) -> bool:
    """Read the sheets in a note, and return whether it has any."""
    if len(text) > LONGEST:
        raise reading.too_much("letters", LONGEST)
    text = INVISIBLE.sub("", text)
    reading.count(len(re.findall(r"(?m)^[^\S\n]*+\S", text)))
    values: list[Value] = []
    if (front := _FRONT_MATTER.match(text)) and (values := _yaml_values(reading, front[1], 1)):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    reading.all_hidden = any(hidden.in_value(value.label, value.text) for value in values)
    title = next((value for value in values if value.label.lower() in ("title", "título", "titulo")), None)
    if title:
        title.label = ""
    comments = [Value(phrase("line", number=1), "", None, found.strip()) for found in _COMMENT.findall(text)]
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    values += [*_values(reading, _QUERY.sub("-", text)), *comments]
    fields = fields_in(values)
    if "name" not in fields and len(fields) < 3 and not is_creature(fields):
        return False
    read_sheets(reading, values, title.text if title else "")
    return True


def _yaml_values(reading: FileReading, text: str, line: int) -> list[Value]:
    """The values in a YAML block. Empty if it is not YAML, like text between two rules in a forum post."""
    trees = parse_yaml(reading, without_links(text), strict=False)
    place = phrase("line", number=line)
    return [
        value for tree in trees if isinstance(tree, dict) for value in nested.values_in(reading, tree, place)
    ]


def _values(reading: FileReading, text: str) -> Iterator[Value]:
    if text.count("|") > 2 * ITEMS:
        raise reading.too_much("items", ITEMS)
    blocks = _tables_without_rule(text) | (_blocks(text) if _HAS_BLOCKS.search(text) else {})
    lines = LineReader(reading)
    under: tuple[Heading, ...] = ()
    end = 0
    hiding = _Hiding()
    for index, (before, raw) in enumerate(pairwise(["", *text.split("\n")])):
        if index < end or not (before.strip() or raw.strip()):
            continue
        block = blocks.get(index) or _bold_title(lines, index, raw)
        place = phrase("line", number=index + 1) if raw else lines.place
        found: list[Value] = []
        if block and block.heading:
            title, level = block.heading.title, block.heading.level
            if ":" in title and field_of(title.partition(":")[0]) and title.partition(":")[2]:
                found = lines.read(place, title)
            elif is_bare_tier(title):
                found = lines.open(place, f"{title} skills", "heading")
            elif field_of(title) or is_group(title):
                found = lines.open(place, title.rstrip(":"), "heading")
            else:
                under = (*(part for part in under if part.level < level), block.heading)
                found = [*lines.open(place, "", "heading"), Value(place, "", None, title)]
        elif block and block.rows:
            # A table under `Weapons` lists weapons, whatever its first column is called.
            last = lines.last
            above = [(block.rows[0][0] - 1, [last.label])] if last and last.field in LISTS else []
            found = [*lines.open(place, "", "heading"), *grids.values_in(reading, block.rows, "line", above)]
        elif not (block and (found := _yaml_values(reading, block.yaml, index + 1))):
            block, found = None, lines.read(place, raw)
        end = block.end if block else 0
        for value in found:
            value.under = (*under, *value.under)
        yield from hiding.mark(found, Value(place, "", None, raw, under), not before.strip())


class _Hiding:
    """Marks the values that follow a caption such as `Hidden creatures:`, or a line such as `Hidden: yes`."""

    def __init__(self) -> None:
        # The section that the last caption covers.
        self._section: tuple[Heading, ...] | None = None
        self._in_paragraph = False
        # The section that last had a creature's figures.
        self._of_creature: tuple[Heading, ...] | None = None

    def mark(self, found: list[Value], line: Value, starts_paragraph: bool) -> list[Value]:
        text = plain_text(line.text[:200])
        if starts_paragraph:
            # `Hidden: yes` may stand above the name that starts its sheet.
            self._in_paragraph = hidden.is_switch(text.partition(":")[0]) and hidden.in_value("", text)
        is_caption = hidden.is_caption(text) and not line.text.lstrip().startswith("#")
        if is_caption or (_BOLD_LINE.fullmatch(line.text) and hidden.is_caption(f"{text}:")):
            # At the end of one creature's section, a caption is meant for the sections after it.
            under = line.under[:-1] if is_caption and line.under == self._of_creature else line.under
            self._section = tuple(part for part in under if part.level < _BOLD)
            found = [replace(line, text=text.rstrip(":"))]
        in_section = self._section is not None and line.under[: len(self._section)] == self._section
        for value in found:
            value.hidden |= self._in_paragraph or in_section
        if is_creature(fields_in(found)):
            self._of_creature = line.under
        return found


def _bold_title(lines: LineReader, index: int, raw: str) -> _Block | None:
    bold = _BOLD_LINE.fullmatch(raw)
    title = plain_text(raw) if bold else ""
    if (
        not title
        or re.search(r"[0-9]{2}", title)
        or field_of(title)
        or lines.awaits()
        or terms.known("class", title)
    ):
        return None
    return _Block(index + 1, Heading(title, _BOLD))


def _tables_without_rule(text: str) -> dict[int, _Block]:
    """Find tables that lack the `|---|` line below their first row, and so are not Markdown tables."""
    blocks: dict[int, _Block] = {}
    start = offset = 0
    for found in _BARRED_LINES.finditer(text):
        start, offset = start + text.count("\n", offset, found.start()), found.start()
        lines = enumerate(found[0].strip().split("\n"), start + 1)
        rows = [(n, [plain_text(cell) for cell in line.strip()[1:-1].split("|")]) for n, line in lines]
        has_rule = all(re.fullmatch(r":?-+:?", cell) for cell in rows[1][1])
        if not has_rule and grids.figures_labelled(rows):
            blocks[start] = _Block(rows[-1][0], rows=rows)
    return blocks


def _blocks(text: str) -> dict[int, _Block]:
    """The note's blocks, by the index of their first line. Other text is read line by line."""
    from markdown_it import MarkdownIt

    parser = (
        MarkdownIt("zero").enable(["heading", "lheading", "table", "fence", "blockquote"]).disable("inline")
    )
    tokens = parser.parse(text)
    blocks: dict[int, _Block] = {}
    rows: list[grids.Row] | None = None
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            title = tokens[index + 1].content
            # Markdown takes any text above `---` for a heading, even a sheet's figures.
            if token.markup.startswith("#") or not re.search(r"[:\n0-9]", title):
                blocks[start] = _Block(end, Heading(plain_text(title), int(token.tag[1])))
        elif token.type == "fence" and token.info.strip().lower() in ("yaml", "yml", "statblock"):
            blocks[start] = _Block(end, yaml=token.content)
        elif token.type in ("table_open", "table_close"):
            rows = [] if token.nesting > 0 else None
            if rows is not None:
                blocks[start] = _Block(end, rows=rows)
        elif rows is not None and token.type == "tr_open":
            # Give the header the number of the `|---|` line, so that the rows are consecutive.
            rows.append((start + 1 + (not rows), []))
        elif rows and token.type == "inline":
            rows[-1][1].append(plain_text(token.content.replace("<br>", "; ")))
    return blocks
