"""`export --format csv`, read back as a spreadsheet reads it."""

import codecs
import csv
import io
import json
from pathlib import Path

import pytest

from ledger import Ledger
from projections import export_csv
from projections.exports.spreadsheet import COLUMNS
from tests.support.driver import Table, mledger


def rows_of(table, options="", delimiter=","):
    table.do(f"export --format csv -o log.csv --force {options}")
    with open("log.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def test_each_event_of_the_demo_is_one_row(tmp_path):
    assert mledger("demo").status == 0
    demo = Table(next(tmp_path.rglob("campaign.mledger")))
    events = [(str(entry["entry"]), event["type"]) for entry in demo.json("log") for event in entry["events"]]
    rows = rows_of(demo, "--warden")
    assert [(row["entry"], row["type"]) for row in rows] == events
    assert all(tuple(row) == COLUMNS and None not in row.values() for row in rows)


def test_a_roll_and_its_consequence_fill_their_columns(crew):
    crew.do("session start", "save ana fear --dis -d 7,50 --note why --played-at 2026-03-01", "stress bo -1")
    roll, stress, relief = rows_of(crew)[-3:]
    wanted = {"entry": "5", "event": "1", "session": "1", "character": "Ana", "stat": "fear", "mode": "dis"}
    wanted |= {"dice": "7 | 50", "kept": "50", "target": "40", "outcome": "failure", "source": "table"}
    assert roll.items() >= {**wanted, "note": "why", "played_at": "2026-03-01"}.items()
    assert stress.items() >= {"event": "2", "field": "stress", "before": "2", "after": "3"}.items()
    assert relief["amount"] == "-1"


def test_excel_gets_a_byte_order_mark_windows_line_ends_and_accents(table):
    table.add("Íñigo")
    table.do("stress inigo 1")
    assert rows_of(table, "--lang es")[-1]["text"] == "Estrés 2 → 3"
    raw = Path("log.csv").read_bytes()
    assert raw.startswith(codecs.BOM_UTF8 + b"entry,event,")
    assert raw.count(b"\r\n") == raw.count(b"\n") == 4
    assert "Íñigo".encode() in raw


@pytest.mark.parametrize(("option", "delimiter"), [("semicolon", ";"), ("';'", ";"), ("TAB", "\t")])
def test_another_separator_gives_the_same_rows(crew, option, delimiter):
    crew.do('note "one; two, three"')
    assert rows_of(crew, f"--separator {option}", delimiter) == rows_of(crew)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", "＝1", "007", "1/2", "1e5", "TRUE"])
def test_what_a_spreadsheet_would_run_or_convert_gains_an_apostrophe(crew, text):
    crew.do(
        ["move", "--note", f" {text}", "--", "ana", text], ["set", "--reason=x", "--", "bo", "name", text]
    )
    moved, renamed = rows_of(crew)[-2:]
    assert (moved["after"], moved["note"], renamed["character"]) == (f"'{text}", f"' {text}", f"'{text}")
    assert not any(cell.lstrip()[:1] in tuple("=+-@") for cell in (*moved.values(), *renamed.values()))


@pytest.mark.parametrize("text", ['say "hi", twice', "two\nlines", "<script>", "*x* | y", "7 of Nine", "💀"])
def test_other_text_reads_as_typed(crew, text):
    crew.do(["stress", "ana", "1", "--note", text])
    assert rows_of(crew)[-1]["note"] == text


@pytest.mark.parametrize("written", ["comma", "semicolon", "tab"])
def test_no_cell_is_a_formula_when_the_file_is_opened_with_another_separator(crew, written):
    text = 'a;=1+1;b,@SUM(A1),c\n-2+3;"+4'
    crew.do(["note", text], f"export --format csv --separator {written} -o log.csv")
    for delimiter in ",;\t":
        with open("log.csv", encoding="utf-8-sig", newline="") as file:
            assert not [
                c for row in csv.reader(file, delimiter=delimiter) for c in row if c[:1] in set("=+-@")
            ]
    assert json.loads(rows_of(crew)[-1]["data"])["text"] == text


def test_control_codes_are_spelt_out(crew):
    crew.do(["note", "\x1b[2J\x9b\u202e", "--note", "\t=1\r=2"])
    row = rows_of(crew)[-1]
    assert (row["text"], row["note"]) == ("Note: \\x1b[2J\\x9b\\u202e", "' =1\\r=2")
    assert all(cell.isprintable() for cell in row.values())


def test_no_cell_is_longer_than_excel_can_hold(crew):
    crew.do(["note", "💀" * 20_000])
    row = rows_of(crew)[-1]
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in row.values()) <= 32_767
    assert row["text"].endswith("💀 […]")


def test_struck_entries_stay_and_are_marked(crew):
    crew.do("save ana fear -d 50", "stress bo 1", "stress bo 2", "undo", "void 5 --reason no --accept")
    crew.do('amend 4 "save ana fear -d 15" --reason mistyped --accept')
    rows = rows_of(crew)
    struck = {(row["entry"], row["struck"], row["corrected_by"]) for row in rows if row["struck"]}
    assert struck == {("4", "amended", "9"), ("5", "voided", "8"), ("6", "undone", "7")}
    assert "15, needed under 40" in next(row["text"] for row in rows if row["type"] == "entry.amended")


def test_players_get_the_same_rows_whatever_the_secrets(tmp_path):
    seen = []
    for face in (10, 99):
        table = Table.new(tmp_path / f"{face}.mledger")
        table.add("Ana")
        table.do(f"save ana fear --secret -d {face} --note Clue{face}")
        table.do(f'npc add Thing{face} "C:{face} I:55 W:3(20)" --hidden', "attack thing ana --damage 3 -d 5")
        seen.append([{**row, "recorded_at": ""} for row in rows_of(table)[1:]])
    assert seen[0] == seen[1]
    assert [row["secret"] for row in seen[0] if row["entry"] == "3"] == ["withheld"]
    assert "withheld part: 3" in table.do("export --format csv -o log.csv")
    assert rows_of(table, "--warden")[2].items() >= {"secret": "secret", "note": "Clue99"}.items()
    table.do("reveal 3")
    assert rows_of(table)[2].items() >= {"secret": "revealed", "dice": "99"}.items()


def test_the_api_standard_output_and_json_agree_with_the_file(crew):
    rows = rows_of(crew)
    with Ledger.open(crew.where) as ledger, io.BytesIO() as file:
        assert export_csv(ledger, file).entries == 3
        assert file.getvalue() == Path("log.csv").read_bytes() == crew.do("export --format csv").encode()
    assert [row["text"] for row in crew.json("export --format csv")] == [row["text"] for row in rows]


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ("--format xlsx", "csv"),
        ("--format csv --separator x", "semicolon"),
        ("--format csv --salvage", "jsonl"),
        ("--separator tab", "csv"),
    ],
)
def test_bad_options_write_nothing(crew, options, hint):
    assert hint in crew.refuse(f"export -o log.csv {options}")
    assert not Path("log.csv").exists()
