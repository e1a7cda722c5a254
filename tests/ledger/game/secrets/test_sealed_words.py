"""The Warden's words can be kept, shared and withdrawn, and the head never changes for it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Ledger, Refused, commands
from tests.support import REPOSITORY, forge
from tests.support.driver import Table
from tests.support.engines import engine, postgres, server  # noqa: F401

READINGS = (
    "export",
    "export --format csv",
    "log --players",
    "log --players --json",
    "replay --players --json",
    "recap --full",
    "recap --format html",
    "accounts --players",
)


@pytest.fixture
def table():
    table = Table.new("campaign.mledger")
    table.add("Ana")
    return table


def players_read(table, word):
    """Whether the word reaches the players. Both audits must pass, and their copy must have the same head."""
    table.do("export -o players.jsonl --force", "audit", "verify")
    copy = Table("players.jsonl")
    verdicts = {verdict for _, verdict in copy.findings()}
    assert "unexplained" not in verdicts
    assert copy.json("verify")["head"] == table.json("verify")["head"]
    seen = {line: word in table.do(line) for line in READINGS}
    assert seen["export"] == seen["log --players"] == (word in copy.do("log")) == any(seen.values()), seen
    assert word in table.do("log")
    return seen["export"]


WORDED = [
    "note walrus",
    "say walrus",
    "pay ana 5 --note walrus",
    "stress ana 1 --link https://walrus.example",
]
CORRECTIONS = ["undo", "void 3 --reason slip", "amend 3 'stress ana 2' --reason slip"]


@pytest.mark.parametrize("correction", CORRECTIONS)
@pytest.mark.parametrize("line", WORDED)
def test_a_correction_withdraws_words_and_undoing_it_restores_them(table, line, correction):
    assert table.json(line)["secret"] is False
    assert players_read(table, "walrus")
    assert "already exported, posted or seen" in " ".join(table.do(correction).split())
    assert not players_read(table, "walrus")
    assert "walrus" not in table.do("log --players --at 3")
    if correction != "undo":
        table.do("undo")
        assert players_read(table, "walrus")


@pytest.mark.parametrize("line", WORDED)
def test_kept_words_wait_for_a_reveal(table, line):
    assert "Only you can read" in table.do(f"{line} --keep")
    assert not players_read(table, "walrus")
    assert Table("players.jsonl").findings() == []
    table.do("reveal 3")
    assert players_read(table, "walrus")
    assert "walrus" not in table.do("log --players --at 3")
    assert "no secret" in table.refuse("reveal 3")
    table.do("undo")
    assert not players_read(table, "walrus")


def test_the_mechanics_of_an_entry_with_kept_words_are_public(table):
    table.do("stress ana 1 --note walrus --keep")
    assert table.json("sheet ana --players")["stress"] == 3
    assert "[secret] walrus" in table.do("recap --warden --full").replace("\\", "")


def test_struck_words_cannot_be_shared(table):
    table.do("note walrus --keep", "undo")
    table.refuse("reveal 3")


def test_an_amendment_inherits_keep_until_the_words_are_shared(table):
    table.do("stress ana 1 --note walrus --keep", "amend 3 'stress ana 2' --reason slip")
    table.do("amend 3 'stress ana 3 --note narwhal' --reason slip")
    assert not players_read(table, "narwhal")
    table.do("reveal 3")
    assert players_read(table, "narwhal")
    assert not players_read(table, "walrus")
    table.do("amend 3 'stress ana 4 --note beluga' --reason slip")
    assert players_read(table, "beluga")
    assert not players_read(table, "narwhal")


def test_an_amendments_words_go_with_the_entry_that_it_amends(table):
    table.do("note walrus", "amend 3 'note narwhal' --reason slip", "void 3 --reason slip")
    assert not players_read(table, "narwhal")


def test_sharing_words_does_not_open_a_secret_that_later_replaces_them(table):
    table.do("note walrus --keep", "reveal 3", "amend 3 'note narwhal --secret' --reason slip --accept")
    assert not players_read(table, "narwhal")


def test_a_correction_that_retells_a_note_does_not_copy_its_words(table):
    table.do("npc add Cook 'C:30 I:30 W:1'", "note walrus --who cook --keep", "void 3 --reason slip --accept")
    table.do("amend 3 \"npc add Cook 'C:35 I:30 W:1'\" --reason slip --accept")
    assert not players_read(table, "walrus")
    assert "walrus" in table.do("recap --warden")
    table.do("reveal 4")
    assert "walrus" in table.do("recap")


def test_a_withheld_amendment_does_not_publish_its_words_in_its_marker(table):
    table.do("stress ana 1", "note later --secret", "amend 3 'note walrus --keep' --reason slip --accept")
    assert not players_read(table, "walrus")


def test_a_revealed_entry_cannot_be_amended_into_kept_words(table):
    table.do("save ana fear -d 12 --secret", "reveal 3")
    table.refuse("amend 3 'save ana fear -d 13 --note walrus --keep' --reason slip --accept")


def test_reasons_and_a_players_words_are_never_withdrawn(table):
    with Ledger.open(table.where) as ledger:
        ledger.record(commands.Note("walrus"), by="ana")
        with pytest.raises(Refused, match="always public"):
            ledger.record(commands.Note("beluga", keep=True), by="ana")
    table.do("void 3 --reason x", "save ana fear --ruled success --reason narwhal", "undo")
    assert players_read(table, "walrus")
    assert players_read(table, "narwhal")


@pytest.mark.parametrize("lines", [["note walrus"], ["note walrus --keep", "reveal 3"]])
def test_a_copy_that_drops_words_with_no_correction_fails_the_audit(table, lines):
    table.do(*lines, "export -o players.jsonl")
    header, *entries = map(json.loads, Path("players.jsonl").read_text().splitlines())
    entries[2]["rows"] = [row for row in entries[2]["rows"] if not row["id"].startswith("hidden/")]
    Path("cut.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in (header, *entries)))
    assert Table("cut.jsonl").json("verify")["ok"]
    result = Table("cut.jsonl").run("audit --json")
    assert (result.status, [found["entry"] for found in result.json["findings"]]) == (1, [3])


def test_a_secret_cannot_hide_behind_words(table):
    table.do("note walrus", "export --warden -o warden.jsonl")
    entries = forge.opened("warden.jsonl")
    entries[2]["rows"].append(["hidden/s3", 1, "note.written", {"text": "narwhal"}])
    assert Table(forge.reseal(entries, "forged.jsonl")).run("log").status == 3


def test_the_standalone_verifier_reaches_the_same_head(table):
    table.do("note a", "note b --keep", "note c", "undo", "export -o players.jsonl")
    script = REPOSITORY / "examples" / "verify_export.py"
    verdict = json.loads(subprocess.check_output([sys.executable, script, "players.jsonl"]))
    assert (verdict["ok"], verdict["head"]) == (True, table.json("verify")["head"])


def test_a_script_with_words_is_recognised_but_cannot_be_guessed(table):
    Path("script.txt").write_text("note walrus --keep\nstress ana 1\n")
    table.do("run script.txt")
    assert "--again" in table.refuse("run script.txt")
    with Ledger.open(table.where) as ledger:
        assert ledger.log.entry(4).public["script"]["salts"] == [3]


def test_a_retry_of_kept_words_records_nothing(table):
    table.do("note walrus --keep --key k")
    assert table.json("note walrus --keep --key k")["recorded"] is False
    table.refuse("note narwhal --keep --key k")


def test_merged_words_keep_their_audience(table):
    table.do("backup other.mledger", "stress ana 1")
    Table("other.mledger").do("note walrus --keep", "note narwhal", "undo", "note beluga --keep", "reveal 6")
    table.do("merge other.mledger --accept")
    assert [players_read(table, word) for word in ("walrus", "narwhal", "beluga")] == [False, False, True]


@pytest.mark.parametrize("correction", CORRECTIONS)
@pytest.mark.parametrize(
    "line",
    [
        "counter set Walrus 3",
        "condition add ana Walrus --custom",
        "move ana Walrus",
        "rename ana Walrus",
        "give ana Walrus",
        "npc add Walrus 'C:30 I:30 W:1'",
    ],
)
def test_a_struck_name_is_in_no_players_view(table, line, correction):
    table.do(line, f"{correction} --accept" if correction != "undo" else correction)
    assert [line for line in READINGS[1:] if "walrus" in table.do(line).lower()] == []
    assert "walrus" in table.do("log").lower()


def test_a_superseded_amendment_shows_its_dice_and_not_its_names(table):
    table.do("stress ana 1", "amend 3 'condition add ana Walrus --custom --for 1d10m -d 7' --reason x")
    table.do("amend 3 'move ana Bridge' --reason x")
    log = table.do("log --players")
    assert ["walrus" in log.lower(), "rolled 7" in log, "Bridge" in log] == [False, True, True]
    assert list(table.json("replay --players"))[-1]["sheets"][0]["place"] == "Bridge"


def test_words_are_kept_shared_and_withdrawn_on_either_database(engine):  # noqa: F811
    table = Table.new(engine.place())
    table.do("note walrus --keep", "note narwhal --keep", "note beluga", "undo", "reveal 3")
    assert [players_read(table, word) for word in ("walrus", "narwhal", "beluga")] == [False, True, False]


def test_a_players_export_is_replaced_by_the_next_and_the_wardens_is_not(table):
    table.do("note walrus", "export -o players.jsonl", "undo", "export -o players.jsonl")
    table.do("export --warden -o warden.jsonl")
    table.refuse("export -o warden.jsonl")
