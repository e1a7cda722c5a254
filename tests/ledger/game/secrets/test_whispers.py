"""A whisper is a secret that some characters' players may read."""

import json
from pathlib import Path

import pytest

from ledger import Ledger, commands
from projections import View
from tests.support.driver import Table
from tests.support.engines import engine, postgres, server  # noqa: F401

WHISPERS = [
    "whisper ana Marker",
    "note Marker --to ana",
    "nota Marker --a ana",
    "give ana Marker --to ana",
    "move bo Marker --secret --to ana",
    "save ana fear -d 9 --to ana --note Marker",
    "roll 1d10 -d 3 --to ana --note Marker",
]


@pytest.fixture
def table():
    table = Table.new("c.mledger")
    table.add("Ana")
    table.add("Bo")
    return table


def copy_for(table, who):
    table.do(f"export --as {who} -o {who}.jsonl")
    return Path(f"{who}.jsonl").read_text()


@pytest.mark.parametrize("line", WHISPERS)
def test_only_its_reader_gets_it_and_reaches_the_same_head(table, line):
    table.do(line, "note Other --secret")
    assert "Marker" in copy_for(table, "ana") and "Other" not in copy_for(table, "ana")
    assert copy_for(table, "bo") == table.do("export")
    assert "Marker" not in table.do("export") + table.do("log --players") + table.do("recap --full")
    anas = Table("ana.jsonl")
    assert anas.json("verify")["head"] == table.json("verify")["head"]
    assert anas.findings() == [(5, "not_checkable")]
    assert "Marker" not in anas.do("export")


def test_a_view_holds_what_its_reader_was_told(table):
    table.do("whisper ana,bo Both", "whisper bo One", "stress bo 2 --to bo")
    with Ledger.open(table.where) as ledger:
        views = [View(ledger, players=True, reader=reader) for reader in (None, "c2", "c3")]
        read = [
            [entry["entry"] for entry in view.entries(kind="secret") if entry["events"]] for view in views
        ]
        assert read == [[], [4], [4, 5, 6]]
        assert [len(view.sheet("bo")["pending"]) for view in views] == [0, 0, 1]


def test_each_store_indexes_whispers_and_sealed_commands(engine):  # noqa: F811
    table = Table.new(engine.place())
    table.add("Ana")
    table.do(
        "stress ana 2 --to ana", "whisper ana Marker", "amend 3 'stress ana 3 --to ana' --reason x", "rebuild"
    )
    assert table.sheet("ana")["pending"] == [{"entry": 3, "command": "stress ana 3 --secret --to ana"}]
    assert "Marker" in table.do("export --as ana") and "Marker" not in table.do("export")
    table.do("reveal 3", "verify", "audit")
    assert table.sheet("ana")["stress"] == 5


def test_sealed_words_open_with_the_secret_and_are_withdrawn_around_it(table):
    table.do("say Gone", "stress ana 1 --secret --note Inside", "whisper ana Marker", "note Kept --keep")
    table.do("void 4 --reason slip")
    assert not any(word in copy_for(table, "ana") for word in ("Gone", "Inside", "Kept"))
    assert Table("ana.jsonl").json("audit")["ok"]
    table.do("reveal 5", "reveal 7")
    assert all(word in copy_for(table, "ana") for word in ("Inside", "Marker", "Kept"))
    assert "Marker" not in table.do("about ana --players") + table.do("log --players --grep marker")


def test_a_players_whisper_looks_like_any_other_secret(table):
    with Ledger.open(table.where) as ledger:
        ledger.record(commands.Whisper("ana", "I take the key"), by="ana")
    table.do("roll 1d10 -d 1 --secret")
    [whisper], [roll] = (json.loads(line)["rows"] for line in table.do("export").splitlines()[-2:])
    assert {**json.loads(whisper["state"]), "at": 0} == {**json.loads(roll["state"]), "at": 0}
    assert "whispered to the Warden by Ana" in table.do("show 4")
    assert table.json("audit")["ok"]


def test_a_correction_cannot_take_a_players_own_whisper_from_them(table):
    with Ledger.open(table.where) as ledger:
        ledger.record(commands.Whisper("ana", "I object"), by="ana")
    table.do("void 4 --reason no")
    assert "I object" in copy_for(table, "ana")


@pytest.mark.parametrize("correction", ["undo", "void 4 --reason Why", "amend 4 'note Why' --reason Why"])
def test_a_correction_takes_it_back_until_that_is_undone(table, correction):
    table.do("whisper ana Marker", correction)
    assert copy_for(table, "ana") == table.do("export")
    if correction != "undo":
        table.do("undo")
        assert "Marker" in table.do("export --as ana") and "Why" not in table.do("export --as ana")


def test_an_amendment_goes_to_its_own_readers(table):
    table.do("whisper ana First", "amend 4 'whisper bo Second' --reason slip")
    assert "First" not in copy_for(table, "ana") + copy_for(table, "bo")
    assert "Second" in copy_for(table, "bo") and "Second" not in copy_for(table, "ana")
    assert "Second" in Table("bo.jsonl").do("log")
    assert table.json("audit")["ok"] and Table("bo.jsonl").json("audit")["ok"]


def test_reveal_shows_it_to_everyone(table):
    table.do("whisper ana Marker", "reveal 4")
    assert "Marker" in table.do("log --players")


@pytest.mark.parametrize(
    "line",
    [
        "note Marker --who crawler --to ana",
        "check crawler combat -d 9 --to ana",
        "move crawler Vents --secret --to ana",
        "give ana Egg --from crawler --reason x --to ana",
        "counter change doom -1 --to ana",
    ],
)
def test_it_cannot_carry_another_secret(table, line):
    table.do("npc add Crawler 'C:50 I:40 W:2(10)' --hidden", "counter set Doom 3 --secret")
    assert "still secret" in table.refuse(line)


def test_it_cannot_carry_kept_words(table):
    assert "--secret" in table.refuse("stress ana 1 --to ana --note infected --keep")


def test_bad_readers_and_empty_words_are_refused(table):
    table.do("npc add Crawler 'C:50 I:40 W:2(10)'")
    assert "Crawler" in table.refuse("whisper crawler hello")
    assert "Crawler" in table.refuse("export --as crawler")
    assert "empty" in table.refuse("whisper ana ' '")
    assert "--warden" in table.refuse("export --as ana --warden")
    table.refuse("export --as ana,bo")


def test_to_is_not_mistaken_for_the_receiver(table):
    assert "--secret" in table.refuse("pay ana 100 --to bo")


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("first, then", [("--as ana", ""), ("--as ana", "--as bo"), ("", "--as ana")])
def test_one_readers_copy_never_replaces_anothers(table, first, then, moved):
    table.do("whisper ana Marker", f"export {first} -o copy.jsonl")
    name = Path("copy.jsonl").rename("moved.jsonl") if moved else "copy.jsonl"
    assert "another reader" in table.refuse(f"export {then} -o {name}")
    table.do("whisper ana More", f"export {first} -o {name}")
