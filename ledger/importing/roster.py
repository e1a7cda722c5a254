"""A roster, in CSV, TSV or a workbook: a header, then one character a row."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from ledger import limits
from ledger.importing import hidden
from ledger.importing.drafts import REQUIRED, FileReading, phrase, refusal, some
from ledger.importing.fields import Field
from ledger.importing.grids import Row
from ledger.importing.labels import FIGURES, field_of, is_bare_tier, is_bound
from ledger.importing.sheets import Value, is_creature, read_sheet
from ledger.words import Term, comparable

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=([^\s"\w]|\t)', re.IGNORECASE)
# The most rows to search for the header, and the most columns to read.
TOP_ROWS = 200
_COLUMNS = 1_000
# Room for every field twice. Further columns are left out.
_FIELDS = 60
# A spreadsheet can save a million empty rows.
_LINES = 1_100_000
_SUMS = ("total", "totals", "totales", "sum", "suma", "average", "mean", "media", "promedio")


class Header(NamedTuple):
    row: int
    separator: str
    cells: list[str]
    # The field of each column that has one.
    fields: dict[int, Field]


class _BadRow(Exception):
    """The number of a row that cannot be parsed, and the reason. No later row can be read."""


def top_rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(_BadRow):
        for number, row in islice(_rows(text[: 2 * limits.TEXT], separator), TOP_ROWS):
            rows.append((number, row[:_COLUMNS]))
    return rows


def find_header(text: str) -> Header | None:
    """The row near the top that names the most fields, under whichever separator."""
    declared = _DECLARED.match(text[:100])
    separators = dict.fromkeys((declared[1] if declared else "") + _SEPARATORS)
    return _fullest(header_among(top_rows(text, separator), separator) for separator in separators)


def header_among(rows: Sequence[Row], separator: str) -> Header | None:
    pairs = pairwise([(0, []), *rows[:TOP_ROWS]])
    return _fullest(
        Header(number, separator, row, _fields(row, above)) for (_, above), (number, row) in pairs
    )


def _fullest(headers: Iterable[Header | None]) -> Header | None:
    enough = [header for header in headers if header and len(set(header.fields.values())) > 2]
    return max(enough, key=lambda header: len(set(header.fields.values())), default=None)


def _fields(row: list[str], above: list[str]) -> dict[int, Field]:
    fields: dict[int, Field] = {}
    # A merged cell, such as Health over Current and Max, is saved in its first column.
    merged = ""
    for column, cell in enumerate(row[:_COLUMNS]):
        merged = "".join(above[column : column + 1]).strip() or merged
        field = field_of(f"{merged} {cell}") if merged and is_bound(cell) else None
        if len(fields) < _FIELDS and (field := field or field_of(cell, fields.get(column - 1))):
            if cell.rstrip().endswith(":") and "".join(row[column + 1 : column + 2]).strip()[:1].isdigit():
                # A forum line with tabs in it: the label has its value beside it.
                return {}
            fields[column] = field
    return fields


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold something, numbered as a spreadsheet numbers them."""
    number = 1
    start = end = 0

    def lines() -> Iterator[str]:
        nonlocal end
        while end < len(text):
            begun, end = end, text.find("\n", end) + 1 or len(text)
            if end - start > limits.TEXT:
                raise _BadRow(number, refusal("long_row", limit=limits.TEXT))
            yield text[begun:end]

    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if "\n" in (joined := "".join(row)):
                # The lenient reader lets a stray quote swallow the rows below it.
                list(csv.reader([text[start:end]], delimiter=separator, skipinitialspace=True, strict=True))
            if joined and not joined.isspace():
                yield number, row
            number, start = number + 1, end
    except csv.Error:
        raise _BadRow(number, refusal("open_quote")) from None


def rows_of(reading: FileReading, text: str, separator: str) -> Iterator[Row]:
    if text.count("\n") > _LINES:
        raise reading.too_much("lines", _LINES)
    try:
        for row in _rows(text, separator):
            reading.count()
            yield row
    except _BadRow as bad:
        reading.fault(phrase("row", number=bad.args[0]), bad.args[1])


def read_roster(reading: FileReading, rows: Iterable[Row], header: Header) -> None:
    named = {field.removeprefix("max_") for field in header.fields.values()}
    unread = {column: cell.strip() for column, cell in enumerate(header.cells) if column not in header.fields}
    required = ("name",) if is_creature(set(header.fields.values())) else ("name", *REQUIRED)
    if missing := [Term("field", field) for field in required if field not in named]:
        others = some([cell for cell in unread.values() if cell])
        why = refusal("no_column_among" if others else "no_column", fields=missing, others=others)
        reading.fault(phrase("row", number=header.row), why)
        return
    skipped: list[str] = []
    # The first non-empty cell of each column.
    used: dict[int, str] = {}
    below_caption = False
    for number, row in rows:
        if number > header.row and _is_character(row, header):
            _read_row(reading, header, number, row, below_caption)
            used = {column: cell.strip() for column, cell in enumerate(row[:_COLUMNS]) if cell.strip()} | used
        elif number != header.row and not _is_layout(row, header):
            skipped.append(" ".join(" ".join(row)[:200].split()))
            below_caption |= hidden.in_heading(skipped[-1])
    unused = sorted(c for c in used.keys() - header.fields.keys() if not _is_read_later(unread.get(c, "")))
    if columns := [unread.get(c) or f"#{c + 1} ({used[c][:40]})" for c in unused]:
        reading.leave_out("columns", columns=some(columns))
    if skipped:
        reading.leave_out("rows", rows=some(skipped))


def _is_read_later(label: str) -> bool:
    """Whether `read_sheet` decides what a column means, and reports it if it has no use."""
    return hidden.is_switch(label) or is_bare_tier(label)


def _is_layout(row: list[str], header: Header) -> bool:
    """Excel's `sep=` line, the rule of a Markdown table, or the header again."""
    joined = "".join(row).strip()
    return row == header.cells or not joined.strip("-: ") or joined[:4].lower() == "sep="


def _is_character(row: list[str], header: Header) -> bool:
    """Whether a row is a character, and not a caption, footnote or total."""
    filled = {field: row[c].strip() for c, field in header.fields.items() if c < len(row) and row[c].strip()}
    if _is_layout(row, header) or comparable(filled.get("name", "")[:20]).strip(" :") in _SUMS:
        return False
    if len(filled) == 1 and len(row) < len(header.cells):
        # A row that uses another separator counts as a character, so that it is reported as a fault.
        return any(row[0].count(separator) >= len(REQUIRED) for separator in _SEPARATORS)
    return len(filled) > 1 if "name" in filled else bool(filled.keys() & FIGURES)


def _read_row(reading: FileReading, header: Header, number: int, row: list[str], below_caption: bool) -> None:
    place = phrase("row", number=number)
    width = len("".join("x" if cell.strip() else " " for cell in header.cells[:_COLUMNS]).rstrip())
    if header.separator and len(row) > len(header.cells) and "".join(row[width:]).strip():
        reading.fault(place, refusal("extra_cells", separator=header.separator.replace("\t", "Tab")))
        return
    cells = enumerate(zip_longest(header.cells[:_COLUMNS], row[:_COLUMNS], fillvalue=""))
    values = [Value(place, label.strip(), header.fields.get(c), cell) for c, (label, cell) in cells]
    kept = [value for value in values if value.field or _is_read_later(value.label)]
    kept[0].hidden = below_caption or any(hidden.in_value(v.label, v.text) for v in values if not v.field)
    read_sheet(reading, kept)
