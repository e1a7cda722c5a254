"""`.xlsx` workbooks, and the limits on files that expand."""

import csv
import io
import re
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from ledger.importing import workbook
from tests.ledger.importing.reading import NUMBERS, check, saved
from tests.ledger.importing.test_import_sheets import EXPECTED, SHEET_FILES

HEADER = ["Name", "Strength", "Speed", "Intellect", "Combat", "Sanity", "Fear", "Body", "Health"]
ROSTER = [HEADER, ["Ilse", *NUMBERS, "9/14"]]


def book_of(**tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    return book


def packed(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("name", sorted(path.name for path in SHEET_FILES.glob("*.csv")))
def test_a_workbook_gives_what_its_csv_gives(table, name):
    text = (SHEET_FILES / name).read_text(encoding="utf-8")
    typed = {"": None, "TRUE": True, "FALSE": False}
    rows = [
        [int(cell) if cell.isdigit() else typed.get(cell, cell) for cell in row]
        for row in csv.reader(io.StringIO(text), delimiter=";" if text[0] == ";" else ",")
    ]
    check(table, saved(packed(book_of(Sheet1=rows))), *EXPECTED[name])


def test_a_tab_names_its_character_and_other_tabs_are_named(table):
    form = list(zip(HEADER[1:], [*NUMBERS, 12], strict=True))
    book = book_of(Crew=ROSTER, Bo=form, Prices=[["Rope", 10]], Secrets=[HEADER, ["Spy", *NUMBERS, 9]])
    book["Secrets"].sheet_state = "hidden"
    told = check(
        table, saved(packed(book)), {"name": "Ilse", "health": (9, 14)}, {"name": "Bo", "numbers": NUMBERS}
    )
    assert "hold no character: Prices" in told
    assert "the hidden tab Secrets" in told


def test_a_percentage_is_the_figure_that_is_shown(table):
    book = book_of(Crew=[HEADER, ["Ilse", 0.36, *NUMBERS[1:], 12]])
    book["Crew"]["B2"].number_format = "0%"
    check(table, saved(packed(book)), {"numbers": NUMBERS})


@pytest.mark.parametrize(
    ("cell", "message"), [(date(2026, 9, 14), "turned it into a date"), ("=B2+1", "formula")]
)
def test_a_cell_that_lost_its_figure_is_explained(table, cell, message):
    assert message in table.refuse(saved(packed(book_of(Crew=[HEADER, ["Ilse", *NUMBERS, cell]]))))


@pytest.mark.parametrize("column", ["Stress", "Wounds", "Skills", "Max Health"])
def test_a_formula_without_its_result_is_not_an_empty_cell(table, column):
    rows = [[*HEADER, column], ["Ilse", *NUMBERS, 12, "=B2/9"]]
    assert "without its result" in table.refuse(saved(packed(book_of(Crew=rows))))


@pytest.mark.parametrize(("cell", "stress"), [("><f>B2/9</f><v>4</v>", 4), (' t="str"><f>""</f><v></v>', 2)])
def test_a_formula_counts_as_its_saved_result(table, cell, stress):
    book = packed(book_of(Crew=[[*HEADER, "Stress"], ["Ilse", *NUMBERS, 12, "=B2/9"]]))
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        xml = archive.read("xl/worksheets/sheet1.xml").decode()
    xml, found = re.subn(r'<c r="J2".*?</c>', f'<c r="J2"{cell}</c>', xml)
    assert found == 1
    check(table, saved(with_tab(xml, book)), {"stress": stress})


@pytest.mark.parametrize("others", [{}, {"Seen": [["Name", "Combat", "Instinct"], ["Rat", 10, 10]]}])
def test_the_creatures_on_a_tab_called_hidden_enter_hidden(table, others):
    book = book_of(Hidden=[["Name", "Combat", "Instinct"], ["Lurker", 50, 40]], **others)
    check(table, saved(packed(book)), {"hidden": True}, *[{"hidden": False}] * len(others))


def with_tab(xml, book=None):
    with zipfile.ZipFile(io.BytesIO(book or packed(book_of(Crew=ROSTER)))) as source:
        parts = {name: source.read(name) for name in source.namelist()} | {"xl/worksheets/sheet1.xml": xml}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def tab_of(rows):
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return f'<worksheet xmlns="{space}"><sheetData>{rows}</sheetData></worksheet>'


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
BAD = {
    "unpacks large": (lambda: with_tab(b" " * (workbook.BYTES + 1)), "unpacks to more than 10 MB"),
    "wide": (
        lambda: with_tab(tab_of("".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(1, 200)))),
        "2,000,000 cells",
    ),
    "formatted": (lambda: with_tab(tab_of("<row>" + "<c/>" * 400_000 + "</row>")), "400,000 XML elements"),
    "long": (lambda: with_tab(tab_of('<row r="900000000"/>')), "2,000,000 cells"),
    "entities": (lambda: with_tab('<!DOCTYPE w [<!ENTITY a "aa">]>' + tab_of("&a;")), "damaged workbook"),
    "cut short": (lambda: packed(book_of(Crew=ROSTER))[:-200], "damaged workbook"),
    "old workbook": (lambda: b"\xd0\xcf\x11\xe0", "save it as CSV or .xlsx"),
    "aliases": (lambda: ALIASES, "more than 200,000 values"),
    "an alias of itself": (lambda: "a: &a [*a]", "more than 200,000 values"),
    "deep": (lambda: "a: " + "[" * 100 + "]" * 100, "40 levels"),
    "bad YAML": (lambda: "name: Ilse\n  class: [", "not valid YAML at line 2"),
    "a key twice": (lambda: "name: Ilse\nname: Bo", "“name” a second time on line 2"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_file_that_expands_or_is_broken_is_refused(table, kind):
    make, message = BAD[kind]
    assert message in table.refuse(saved(make(), "file.yaml"))
