"""The cells of an `.xlsx` workbook, as the text that the spreadsheet shows."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any

from ledger import limits
from ledger.errors import LedgerError
from ledger.importing import hidden
from ledger.importing.cells import NO_RESULT
from ledger.importing.drafts import FileReading, refusal
from ledger.importing.grids import Row

# `BYTES` is the unpacked size without pictures. `CELLS` includes empty cells, since each is visited.
BYTES = 10_000_000
CELLS = 2_000_000
TABS = 200
# Parsing time follows the number of XML elements. Even an empty cell with a colour is an element.
ELEMENTS = 400_000


def tabs_in(reading: FileReading, raw: bytes) -> list[tuple[str, list[Row]]]:
    """The name of each tab and its rows that hold something."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tabs = list(_tabs(reading, raw))
    except LedgerError:
        raise
    except Exception:
        # The library has no error of its own for a damaged file, and raises whatever its parsers do.
        raise refusal("bad_workbook", path=reading.path) from None
    reading.all_hidden = all(hidden.in_heading(name) for name, rows in tabs if rows)
    return tabs


def _tabs(reading: FileReading, raw: bytes) -> Iterator[tuple[str, list[Row]]]:
    too_much = reading.too_much("workbook", BYTES // 1_000_000, cells=CELLS, tabs=TABS, elements=ELEMENTS)
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("workbook", path=reading.path)
        # The declared sizes can be trusted, because `zipfile` never unpacks more than a part declares.
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        whole = sum(part.file_size for part in archive.infolist())
        if sum(part.file_size for part in parts) > BYTES or whole > limits.FILE_BYTES:
            raise too_much
        if sum(xml.count(b"<") - xml.count(b"</") for xml in map(archive.read, parts)) > ELEMENTS:
            raise too_much
        has_formulas = any(re.search(rb"<(?:\w+:)?f[ >]", archive.read(part)) for part in parts)
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    # openpyxl gives either a cell's result or its formula, so telling that a result is missing takes both.
    formulas = load_workbook(io.BytesIO(raw), read_only=True, keep_links=False) if has_formulas else None
    if len(book.worksheets) > TABS:
        raise too_much
    walked = 0
    for tab in book.worksheets:
        if tab.sheet_state != "visible":
            reading.leave_out("hidden_tab", name=tab.title)
            continue
        # Some programs declare a tab smaller than it is, and others as large as it can be.
        tab.reset_dimensions()
        if formulas:
            formulas[tab.title].reset_dimensions()
        sources = formulas[tab.title].iter_rows() if formulas else iter(())
        rows = []
        for number, cells in enumerate(tab.iter_rows(), 1):
            walked += len(cells) + 1
            if walked > CELLS:
                raise too_much
            row = list(map(_shown, cells, next(sources, cells)))
            if any(map(str.strip, row)):
                reading.count()
                rows.append((number, row))
        yield tab.title, rows


def _shown(cell: Any, source: Any) -> str:
    if cell.value is None:
        # A formula whose result is empty text is saved with the type `str`.
        return NO_RESULT if source.data_type == "f" and cell.data_type != "str" else ""
    value, number_format = cell.value, cell.number_format or ""
    if isinstance(value, date):
        # Probably a pair such as 9/14. `cells.figure` recognises this form and explains it.
        return f"{value.day}-{value:%b}"
    if type(value) in (int, float) and isinstance(value, int | float):
        percent = "%" in number_format and not any(mark in number_format for mark in '"\\')
        return f"{value * 100:.12g}%" if percent else f"{value:.12g}"
    return str(value).replace("_x000D_", "").replace("\r", "")
