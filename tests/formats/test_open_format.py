"""docs/format.md is true, and the verifier written from it agrees with `mledger verify`."""

import json
import re
import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from ledger import Ledger, commands
from ledger.engine.topics import NAMED, TOPIC_NAMED, WHOLE
from ledger.errata.revisions import latest_revision
from ledger.game.core.model.character import blank_sheet
from ledger.history.caches import SNAPSHOT_EVERY
from ledger.history.schema import SCHEMA
from ledger.store.chain import FORMAT
from tests.support.driver import Table, mledger
from tests.support.exports import (
    KEYS,
    PLAYERS,
    ROOT,
    SPECIFICATION,
    TOKEN,
    WARDENS,
    cases,
    ledgers_verdict,
    saved_again,
    tampered,
)

SCRIPT = ROOT / "examples" / "verify_export.py"
EXAMPLE = runpy.run_path(str(SCRIPT))


def agreed_verdict(raw, tokens=()):
    ours = ledgers_verdict(raw, tokens)
    try:
        theirs = EXAMPLE["verify"]("tried.jsonl", tokens)
    except EXAMPLE["Unusable"]:
        theirs = None
    assert theirs == ours, raw
    return ours


def table_under(heading):
    """The cells of the first table under a heading."""
    table = re.search(rf"# {heading}\n.*?\n\|---.*?\n(.*?)(?:\n\n|\Z)", SPECIFICATION, re.DOTALL)[1]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]


def named(cell):
    return set(re.findall(r"`(\w+)`", cell))


# ---- the specification


def test_the_vectors_hash_to_what_the_exports_and_the_checkpoint_hold():
    vectors = re.findall(r"^bytes   (.*)\nsha256  (.*)$", SPECIFICATION, re.MULTILINE)
    digests = [sha256(text.encode()).hexdigest() for text, _ in vectors]
    assert digests == [digest for _, digest in vectors]
    first, second = map(json.loads, WARDENS.splitlines()[1:])
    assert digests[:3] == [first["head"], second["hidden"], second["head"]]
    assert f"{vectors[3][0]}-{digests[3][:4]}" == TOKEN


def test_the_ledger_reads_the_vectors_and_writes_them_back_byte_for_byte(tmp_path):
    Path("vectors.jsonl").write_bytes(WARDENS.encode())
    table = Table(tmp_path / "restored.mledger")
    table.do("restore vectors.jsonl")
    assert (table.do("export --warden"), table.do("export")) == (WARDENS, PLAYERS)
    assert table.json("checkpoint") == {"checkpoint": TOKEN}


def test_every_topic_is_specified_with_its_fields():
    assigns = {None: "", NAMED: "its `field`", WHOLE: "everything"}
    specified = {row[0].strip("`"): (row[2], named(row[3]), named(row[4])) for row in table_under("Events")}
    assert specified == {
        name: (assigns.get(topic.field, f"`{topic.field}`"), topic.required, topic.allowed - topic.required)
        for name, topic in TOPIC_NAMED.items()
    }
    explained = {name for row in table_under("Fields") for name in named(row[0])}
    assert explained == {name for schema in TOPIC_NAMED.values() for name in schema.allowed}
    assert {name for row in table_under("States") for name in named(row[0])} == set(blank_sheet("", ""))


def test_the_tables_openings_and_versions_are_as_specified(crew):
    Path("script.txt").write_text("note Run. --secret\nstress ana 1")
    crew.do("whisper ana Hide.", "say Quiet.", "backup other.mledger", "run script.txt")
    Table("other.mledger").do("stress bo 1")
    crew.do("merge other.mledger --accept")
    with Ledger.open(crew.where) as ledger:
        ledger.record(commands.Stress("ana", 1), by="ana")
    with closing(sqlite3.connect(crew.where)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = {name: {row[1] for row in database.execute(f"PRAGMA table_info({name})")} for name in names}
        openings = database.execute("SELECT state FROM stored_events WHERE topic = 'entry.opened'").fetchall()
        (application,) = database.execute("PRAGMA application_id").fetchone()
    assert tables == {row[0].strip("`"): named(row[1]) for row in table_under("The database")}
    keys = {key for (state,) in openings for key in json.loads(state)}
    assert keys == {key for row in table_under("Openings") for key in named(row[0])}
    assert [int(row[1]) for row in table_under("The three versions")] == [FORMAT, SCHEMA, latest_revision()]
    assert f"0x{application:X}" in SPECIFICATION
    assert f"Every {SNAPSHOT_EVERY} entries" in SPECIFICATION


# ---- the independent verifier


@pytest.mark.parametrize("name", cases())
@pytest.mark.usefixtures("deep_recursion")
def test_both_verifiers_give_the_verdict_of_the_specification(name):
    raw, tokens, expected = cases()[name]
    verdict = agreed_verdict(raw, tokens)
    assert (verdict and (verdict["faults"], verdict["first_bad_entry"])) == expected


@pytest.mark.parametrize("how", saved_again(WARDENS))
def test_an_export_saved_again_equals_the_clean_one(how):
    verdict = agreed_verdict(saved_again(WARDENS)[how], [TOKEN])
    assert verdict == agreed_verdict(WARDENS.encode(), [TOKEN])
    assert (verdict["ok"], verdict["witnessed_through"]) == (True, 2)


def test_every_position_tampered_with_is_caught_at_its_entry():
    for entry, raw in tampered():
        assert agreed_verdict(raw)["first_bad_entry"] == entry, raw


@pytest.mark.parametrize("whose", ["", "--warden"])
def test_both_verifiers_agree_on_the_demo_and_on_each_changed_entry(tmp_path, whose):
    assert mledger("demo --lang es").status == 0
    demo = Table(next(tmp_path.rglob("campaign.mledger")))
    demo.do(["note", "line\u2028break\x85 💀"])
    token = demo.json("checkpoint")["checkpoint"]
    lines = demo.do(f"export {whose}").encode().splitlines(keepends=True)
    verdict = agreed_verdict(b"".join(lines), [token])
    assert verdict == {key: demo.json(f"verify --checkpoint {token}")[key] for key in KEYS}
    assert verdict["witnessed_through"] == len(lines) - 1
    for number in range(1, len(lines)):
        changed = lines[number].replace(b'at\\":\\"2', b'at\\":\\"1', 1)
        for instead in (changed, b""):
            raw = b"".join([*lines[:number], instead, *lines[number + 1 :]])
            assert agreed_verdict(raw, [token])["first_bad_entry"] == number


@pytest.mark.parametrize(("name", "status"), [("the players'", 0), ("forged", 1), ("mistyped", 2)])
def test_the_script_needs_nothing_installed_and_exits_as_the_ledger_does(name, status):
    raw, tokens, _ = cases()[name]
    Path("export.jsonl").write_bytes(raw)
    # -I and -S leave it no path to the project, or to any other package.
    ran = subprocess.run([sys.executable, "-I", "-S", SCRIPT, "export.jsonl", *tokens], capture_output=True)
    ours = mledger("-c", "export.jsonl", "verify", *(f"--checkpoint={token}" for token in tokens))
    assert (ran.returncode, ours.status) == (status, status)
    assert b"Traceback" not in ran.stderr


@pytest.mark.parametrize("words", [[], ["missing.jsonl"], ["."], ["campaign.mledger"]])
def test_the_script_explains_bad_input(table, capsys, words):
    assert EXAMPLE["main"](words) == 2
    said = capsys.readouterr()
    assert said.err
    assert not said.out
