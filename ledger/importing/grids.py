"""A table or a spreadsheet that is laid out as a form: each value is beside its label, or below it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile

from ledger.game.core.rules import terms
from ledger.importing import hidden
from ledger.importing.drafts import REQUIRED, FileReading, phrase
from ledger.importing.fields import LISTS, NUMBERS, Field
from ledger.importing.forum import LineReader, bare_figures
from ledger.importing.labels import LONGEST, detail, field_of, is_column, is_group, tier_in
from ledger.importing.sheets import Heading, Value

# A row's number, and its cells.
Row = tuple[int, list[str]]
_Spot = tuple[int, int]
# Merged cells leave empty ones between a label and its value.
_REACH = 4
_PAIRS = ("health", "wounds", "stress")
_TICKED = ("true", "verdadero", "yes", "sí", "si", "x", "✓", "✔", "☑", "☒")
_UNTICKED = ("false", "falso", "no", "☐", "")
_NUMERIC = re.compile(r"['+-]?[0-9]|[—–]$")


def figures_labelled(rows: Sequence[Row]) -> set[Field]:
    """The required figures whose labels appear in these rows."""
    labels = {field_of(cell) for _, row in rows for cell in row}
    return {field for field in (*REQUIRED, "instinct") if field in labels}


def values_in(reading: FileReading, rows: Sequence[Row], unit: str, above: Sequence[Row] = ()) -> list[Value]:
    """The values in a table. `unit` is a row's name in messages, and `above` a list label over the table."""
    reading.count(sum(bool(cell) for _, row in rows for cell in row))
    header = {field_of(cell) for cell in rows[0][1]} - {None}
    if "name" in header and len(header & set(NUMBERS)) > 1 and unit == "line" and len(rows) > 2:
        parts = [[(number - 1, rows[0][1]), (number, row)] for number, row in rows[1:]]
    else:
        parts = _by_columns(rows) or [list(rows) if figures_labelled(rows) else [*above, *rows]]
    values: list[Value] = []
    for part in parts:
        found = list(_Form(reading, part, unit).values())
        heading = (Heading(""),) * (len(parts) > 1)
        values += [replace(value, under=heading) for value in found]
    return values


def _by_columns(rows: Sequence[Row]) -> list[list[Row]]:
    """One form for each character, if they stand side by side with one column of labels."""
    first = next((c for _, row in rows for c, cell in enumerate(row) if field_of(cell) in REQUIRED), 0)
    for index, (number, row) in enumerate(rows):
        others = [column for column, cell in enumerate(row) if cell.strip() and column > first]
        if len(others) < 2 or any(
            field_of(row[c]) or is_column(row[c]) or _NUMERIC.match(row[c]) for c in others
        ):
            continue
        if not row[first].strip() and not any(field_of(cell) for _, above in rows[:index] for cell in above):
            # The corner above the labels is often left empty.
            rows = [*rows[:index], (number, [*row[:first], "name", *row[first + 1 :]]), *rows[index + 1 :]]
        elif field_of(row[first]) != "name":
            continue

        forms = [_column(rows, first, column) for column in others]
        return forms if all(len(figures_labelled(each)) > 1 for each in forms) else []
    return []


def _column(rows: Sequence[Row], labels: int, column: int) -> list[Row]:
    # A row with an empty cell is left out, or its label would take the value below.
    return [
        (n, [cells[labels], cells[column]])
        for n, cells in rows
        if "".join(cells[column : column + 1]).strip()
    ]


class _Form:
    def __init__(self, reading: FileReading, rows: Sequence[Row], unit: str) -> None:
        self._reading, self._unit = reading, unit
        # The cells that are still unread.
        self._cells = {(n, c): cell.strip() for n, row in rows for c, cell in enumerate(row) if cell.strip()}
        self._filled = set(self._cells)
        # `_headers`: the rows that are labels side by side. `_heads`: each column's heading, such as `Max`.
        self._headers = {
            n for n, c in self._cells if field_of(self._cells[n, c]) and self._is_label((n, c + 1))
        }
        self._headers -= {n for (n, _), cell in self._cells.items() if _NUMERIC.match(cell)}
        self._heads: dict[int, str] = {}

    def values(self) -> Iterator[Value]:
        previous = None
        for spot in list(self._cells):
            if (label := self._cells.pop(spot, None)) is None:
                continue
            place = phrase(self._unit, number=spot[0])
            field = field_of(label, previous)
            if is_column(label):
                self._heads[spot[1]] = label
            if field:
                value = Value(place, label.rstrip(":"), field)
                yield from self._list(value, spot) if field in LISTS else self._single(value, spot)
            elif ":" in label.rstrip(":") and field_of(label.partition(":")[0]):
                lines = LineReader(self._reading)
                yield from [value for line in label.split("\n") for value in lines.read(place, line)]
            elif figures := bare_figures(place, label):
                yield from figures
            elif hidden.is_switch(label) and spot[0] in self._headers:
                yield Value(place, label, None, self._cells.pop((spot[0] + 1, spot[1]), ""))
            elif not is_group(label) and not (
                is_column(label) and not self._below(spot, spot[0] in self._headers)
            ):
                beside = self._below(spot) if spot[0] in self._headers else self._beside(spot)
                yield (
                    Value(place, label.rstrip(":"), None, self._cells.pop(beside))
                    if beside
                    else Value(place, "", None, label)
                )
            previous = field

    def _is_label(self, spot: _Spot) -> bool:
        text = self._cells.get(spot, "")
        return bool(field_of(text.partition(":")[0]) or is_group(text))

    def _is_value(self, spot: _Spot) -> bool:
        return spot in self._cells and not self._is_label(spot)

    def _beside(self, spot: _Spot) -> _Spot | None:
        spots = ((spot[0], spot[1] + step) for step in range(1, _REACH + 1))
        found = next((other for other in spots if other in self._cells), None)
        return found if found and self._is_value(found) else None

    def _below(self, spot: _Spot, wanted: bool = True) -> _Spot | None:
        below = (spot[0] + 1, spot[1])
        return below if wanted and self._is_value(below) else None

    def _single(self, value: Value, spot: _Spot) -> Iterator[Value]:
        beside, below = self._beside(spot), self._below(spot)
        if spot[0] in self._headers:
            beside = None
        elif below and self._beside(below) and not _NUMERIC.match(self._cells[below]):
            # The cell below is an unknown label with a value of its own.
            below = None
        spots = [other for other in (beside, below) if other]
        if value.field in NUMBERS:
            spots.sort(key=lambda other: not _NUMERIC.match(self._cells[other]))
        if spots and spots[0] == beside and value.field in NUMBERS:
            yield from self._figures(value, spots[0])
        elif spots:
            text = self._cells.pop(spots[0])
            # A label merged across two columns has the current figure and the maximum below it.
            second = (spots[0][0], spots[0][1] + 1)
            is_merged = value.field in _PAIRS and (spot[0], spot[1] + 1) not in self._filled
            if is_merged and text.isdigit() and self._cells.get(second, "").isdigit():
                text += f"/{self._cells.pop(second)}"
            yield replace(value, text=text)

    def _figures(self, value: Value, first: _Spot) -> Iterator[Value]:
        """The numbers after a label, such as a current and a maximum, or the parts of a total."""
        following = ((first[0], column) for column in count(first[1] + 1))
        spots = [
            first,
            *takewhile(lambda other: re.match(r"[+-]?[0-9]|/$", self._cells.get(other, "")), following),
        ]
        figures = [(self._heads.get(spot[1], ""), self._cells.pop(spot)) for spot in spots]
        figures = [figure for figure in figures if figure[1] != "/"]
        if len(figures) == 2 and value.field in _PAIRS and not figures[1][0]:
            figures = [("", f"{figures[0][1]}/{figures[1][1]}")]
        total = next((figure for figure in figures if figure[0].lower() == "total"), None)
        for index, figure in enumerate(figures):
            label = f"{value.label} {figure[0]}".strip()
            field = field_of(label) if len(figures) > 1 else value.field
            wanted = figure is total if total else figure[0] or not index
            yield Value(value.place, label, field if wanted else None, figure[1])

    def _list(self, value: Value, spot: _Spot) -> Iterator[Value]:
        row, column = spot
        beside = self._beside(spot)
        first = self._cells.get((row + 1, column), "").partition("(")[0][:LONGEST]
        if beside != (row, column + 1) and (terms.known("skill", first) or terms.belonging(first)):
            # The list is below its label, and what stands further along the row is something else.
            beside = None
        if (
            beside
            and row not in self._headers
            and not (is_column(head := self._cells[beside]) or tier_in(head))
        ):
            items = [self._cells.pop(beside)]
            while (row := row + 1, column) not in self._cells and self._is_value((row, beside[1])):
                items.append(self._cells.pop((row, beside[1])))
            yield replace(value, text="\n".join(items))
            return
        # The list may have a header of its own below the label: `Name | Damage`.
        if field_of(self._cells.get((row + 1, column), "")) in ("name", value.field):
            row += 1
            del self._cells[row, column]
        beside_it = (self._cells.get((row, other), "") for other in count(column + 1))
        heads = list(takewhile(lambda head: is_column(head) or tier_in(head), beside_it))
        for step in range(len(heads)):
            del self._cells[row, column + step + 1]
        rows = list(takewhile(lambda below: self._is_value((below, column)), count(row + 1)))
        after = [self._cells.get((row, column + 1), "") for row in rows]
        if any(after) and all(text.lower() in (*_TICKED, *_UNTICKED) for text in after):
            # A checklist: only the ticked rows count.
            for row, tick in zip(rows, after, strict=True):
                name = self._cells.pop((row, column))
                self._cells.pop((row, column + 1), None)
                if tick.lower() in _TICKED:
                    yield replace(value, text=name)
            return
        if (
            not heads
            and any(after)
            and all(re.fullmatch(r"\+?[0-9]{0,4}", text) or tier_in(text) for text in after)
        ):
            heads = {"skills": ["bonus"], "items": ["quantity"]}.get(value.field or "", [])
        for row in rows:
            name, details = self._cells.pop((row, column)), []
            for step, head in enumerate(heads, 1):
                text = self._cells.pop((row, column + step), "")
                if (said := detail(head, text)) is None:
                    yield Value(value.place, f"{name}, {head}", None, text)
                elif said:
                    details.append(said)
            yield replace(value, text=f"{name} ({', '.join(details)})" if details else name)
