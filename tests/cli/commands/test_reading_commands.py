from pathlib import Path

import pytest

from tests.support.driver import Table


@pytest.fixture
def played(crew):
    crew.given(
        "session start First",  # 4
        "save ana fear -d 77",
        'note "La compuerta está sellada"',
        "panic ana -d 2",
        "session end",  # 8
        "stress bo 1",
        "session start Second",
        "damage bo 5",  # 11
    )
    return crew


def numbers(entries):
    return [entry["entry"] for entry in entries]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("ana", [2, 5, 7]),
        ("--session 1", [4, 5, 6, 7, 8]),
        ("bo --session 2", [11]),
        ("--kind pánico", [7]),
        ('--grep "ESTA compuerta"', [6]),
        ("--last 2", [10, 11]),
        ("ana --last 2", [5, 7]),
        ("ana --at 6", [2, 5]),
    ],
)
def test_the_log_can_be_filtered(played, filters, expected):
    assert numbers(played.json(f"log {filters}")) == expected


def test_sheets_and_what_is_owed_can_be_read_as_of_any_entry(played):
    assert [played.json(f"sheet ana --at {at}")["stress"] for at in (4, 5, 7)] == [2, 3, 4]
    assert [owed["kind"] for owed in played.json("owed --at 6")] == ["panic"]
    assert len(played.json("crew --at 2")) == 1
    for line in ("crew --at 0", "crew --at 12", "show 12", "replay --session 3", "replay --from 5 --to 4"):
        played.refuse(line)


def test_at_is_right_on_both_sides_of_a_snapshot_and_for_archived_creatures(crew):
    crew.do('npc add Rat "C:10 I:10 W:1"', "damage rat 1")
    Path("long.txt").write_text("stress ana 1\nstress ana -1\n" * 50)
    crew.do("run long.txt")
    assert [crew.json(f"sheet ana --at {at}")["stress"] for at in (49, 50, 51, 100)] == [2, 3, 2, 3]
    assert crew.sheet("ra")["status"] == "dead"
    assert [sheet["name"] for sheet in crew.json("crew --all")] == ["Ana", "Bo", "Rat"]
    crew.do("void 5 --reason missed")
    assert crew.sheet("rat")["status"] == "active" and crew.json("verify")["ok"]


def test_show_gives_the_sheet_as_it_was_the_dice_the_rule_and_the_causes(played):
    assert (played.json("show 5")["caused"], played.json("show 7")["caused_by"]) == ([7], [5])
    assert played.json("show 7")["before"][0]["stress"] == 3
    shown = played.do("show 7")
    for part in ("panic ana -d 2", "the table's dice", "d20 above current Stress", "#5 Ana · Fear Save"):
        assert part in shown


def test_replay_tells_a_game_session_with_the_sheets_changing(played):
    steps = played.json("replay --session 1")
    assert [[sheet["stress"] for sheet in step["sheets"]] for step in steps] == [[], [3], [], [4], []]
    assert numbers(played.json("replay --from 9 --to 10")) == [9, 10]
    assert "= Bo: Stress 3 (min 2), Health 7/12" in played.do("replay --session 2")


def test_the_audit_lists_overrides_waivers_and_manual_changes(played):
    played.do("save bo fear", "waive bo --reason calm", "set bo fear 50 --reason grown")
    played.do("check ana speed --ruled failure --reason slipped")
    assert played.findings() == [(13, "overridden"), (14, "overridden"), (15, "overridden")]
    assert played.json("audit --session 1") == {"ok": True, "entries": 5, "findings": []}


@pytest.mark.parametrize(
    "line",
    [
        "crew",
        "sheet ana --at 5",
        "owed",
        "log",
        "show 7",
        "replay",
        "audit",
        "verify",
        "checkpoint",
        "export",
    ],
)
def test_every_reading_command_opens_an_export(played, line):
    played.do("export -o copy.jsonl")
    assert Table("copy.jsonl").json(line) == played.json(line)


def test_an_export_cannot_be_written_to_nor_written_over_a_campaign(played):
    played.do("export -o copy.jsonl")
    assert "restore" in Table("copy.jsonl").refuse("note hello")
    assert "is a campaign" in played.refuse("export -o campaign.mledger")


def test_a_refused_line_is_not_carried_out_a_second_time(crew):
    result = crew.run("sheet zed --players --at 2")
    assert (result.status, result.out.count("As of entry")) == (2, 1)


def test_a_sheet_says_what_bare_hands_deal_in_its_readers_language(crew):
    crew.do("equip ana unarmed")
    assert "Fuerza/10" in crew.do("sheet ana --lang es")
