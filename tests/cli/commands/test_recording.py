"""What every recording command shares."""

import re
from collections import Counter
from pathlib import Path

import pytest
from freezegun import freeze_time

from ledger import Ledger, commands
from tests.support.driver import Table, mledger


def test_the_dice_of_a_solo_game_give_its_result(table):
    table.add("Reyes", "--class marine", combat=30, fear=30)
    table.do("session start", 'check reyes combat -d 71 --ruled success --reason "a hit at the table"')
    table.do(*(f"check reyes combat -d {face}" for face in (96, 21, 89, 59, 51)))
    table.do("save reyes fear -d 21", "save reyes fear -d 58", "session end")
    assert (table.sheet("reyes")["stress"], table.json("owed")) == (7, [])
    assert table.findings() == [(4, "overridden")]


def test_the_answer_shows_the_arithmetic_and_ends_with_the_command_that_settles(crew):
    crew.do("stress ana 3")
    assert mledger("save ana fear -d 77").out.splitlines() == [
        "#5   Ana · Fear Save · 77, needed under 40 · CRITICAL FAILURE",
        "     Stress 5 → 6",
        "     Owed: Panic Check, a d20 above 6    mledger panic ana -d <d20>",
    ]


def test_json_has_the_keys_of_the_contract_in_any_language(crew):
    answer = crew.json("save ana miedo -d 77 --lang es")
    roll = {
        "type": "save.rolled",
        "character": "Ana",
        "dice": [77],
        "kept": 77,
        "target": 40,
        "source": "table",
    }
    assert (answer["entry"], answer["head"]) == (4, crew.json("verify")["head"])
    assert {**roll, "outcome": "critical_failure"}.items() <= answer["events"][0].items()
    assert {"type": "stress.changed", "before": 2, "after": 3}.items() <= answer["events"][1].items()


def test_each_entry_has_the_time_it_was_recorded_in_utc(crew):
    with freeze_time("2031-05-04 20:15:09", tz_offset=0):
        answer = crew.json("note hello --played-at yesterday")
    assert answer["at"] == "2031-05-04T20:15:09Z"
    assert answer["played_at"] in ("2031-05-03", "2031-05-04")


def test_a_clock_that_goes_back_does_not_reorder_entries(crew):
    for moment, amount in (("2031-01-02", 5), ("2030-01-01", -2)):
        with freeze_time(moment):
            crew.do(f"stress ana {amount}")
    assert [entry["entry"] for entry in crew.json("log")] == [1, 2, 3, 4, 5]
    assert crew.sheet("ana")["stress"] == 5 and crew.json("verify")["ok"]


def test_a_dry_run_answers_and_records_nothing(crew):
    assert crew.events("stress ana 2 --dry-run", "stress.changed")[0]["after"] == 4
    assert (crew.sheet("ana")["stress"], crew.json("verify")["entries"]) == (2, 3)
    assert mledger("-c new.mledger init X --dry-run").status == 0 and not Path("new.mledger").exists()


def test_a_key_records_once_and_belongs_to_one_command(crew):
    first = crew.json("save ana fear --roll --key post-17")
    again = crew.json("save AN fear --roll --key post-17")
    assert (again["entry"], again["events"], again["recorded"]) == (4, first["events"], False)
    assert "#4" in crew.refuse("save bo fear --roll --key post-17")
    assert "#4" in crew.refuse("save ana body --roll --key post-17")


def test_a_retry_with_a_key_is_recognised_on_a_later_day(crew):
    for day in ("2031-05-04 12:00", "2031-05-05 12:00"):
        with freeze_time(day):
            assert crew.json("note hello --played-at today --key k")["entry"] == 4


def test_the_ledgers_own_dice_are_marked_and_reach_every_face():
    with Ledger.create("app.mledger", "App") as ledger:
        [roll] = ledger.record(commands.Roll("1000d10")).entry.events
    assert roll.data["source"] == "app"
    assert Counter(roll.data["dice"]).keys() == set(range(1, 11))


def test_the_campaign_is_found_from_a_subfolder_or_the_environment(crew, tmp_path, monkeypatch):
    (tmp_path / "deep").mkdir()
    monkeypatch.chdir(tmp_path / "deep")
    assert len(mledger("crew --json").json) == 2
    Table.new("other.mledger")
    monkeypatch.setenv("MLEDGER_CAMPAIGN", "other.mledger")
    assert mledger("crew --json").json == []
    assert len(crew.json("crew")) == 2


def test_only_init_creates_a_campaign_and_never_over_another(tmp_path):
    assert mledger("crew").status == mledger("-c typo.mledger note hello").status == 2
    assert list(tmp_path.iterdir()) == []
    mledger("init One")
    before = Path("campaign.mledger").read_bytes()
    assert mledger("init Two").status == 2
    assert Path("campaign.mledger").read_bytes() == before


def test_the_language_comes_from_the_flag_then_the_environment_then_the_campaign(monkeypatch):
    spanish = Table.new("es.mledger", "--lang es")
    assert "Nadie se llama" in spanish.run("sheet x").err
    monkeypatch.setenv("MLEDGER_LANG", "en")
    assert "Nobody is called" in spanish.run("sheet x").err
    assert "Nadie se llama" in spanish.run("sheet x --lang es").err


@pytest.mark.parametrize("text", ["[/] :skull: [adv]", "{entry} %s", "'); DROP TABLE stored_events; --"])
def test_users_text_is_printed_as_typed(crew, text):
    assert text in crew.do(["note", text])
    assert text in crew.do("log")


def test_control_codes_and_line_breaks_cannot_forge_output(crew):
    shown = crew.do(["note", "\x1b[2Jgone\n#99  Ana · Fear Save"])
    assert "\x1b" not in shown and "\\x1b[2Jgone" in shown
    assert not any(line.lstrip().startswith("#99") for line in shown.splitlines())


def test_half_a_roll_is_refused_with_the_reason_for_the_second_die(crew):
    crew.add("Cy", "--class android")
    crew.do("condition add ana winded")
    assert "[-] from Winded, an android close by" in crew.refuse("save ana fear -d 77")


@pytest.mark.parametrize("line", ["wound ana -d 7", "damage ana 14 -d 7"])
def test_a_face_for_a_wound_with_no_type_is_refused_with_the_right_remedy(crew, line):
    assert "Add --type" in crew.refuse(line)


def test_an_attack_hints_at_the_skill_that_suits_its_weapon(crew):
    crew.do(
        'npc add Thing "C:30 I:30 W:3(40)"',
        "equip ana 'pulse rifle'",
        "equip ana crowbar",
        "skill add ana firearms",
    )
    answer = crew.do("ana attack thing rifle 91")
    assert "under 35" in answer and "`firearms`" in answer
    for line in ("ana attack thing rifle firearms 91", "ana attack thing crowbar 91", "bo attack thing 91"):
        assert "No skill was counted" not in crew.do(line)


def test_fifty_entries_in_no_game_session_get_one_hint_that_works(crew):
    for first in (2, 58):
        hints = [hint for _ in range(52) for hint in re.findall("`mledger (.+?)`", crew.do("note Hm"))]
        assert hints == [f"session start --from {first}"]
        crew.do(hints[0], "session end")


def test_a_repeated_key_says_that_its_entry_was_undone(crew):
    crew.do("stress ana 2 --key k", "undo")
    assert re.search(r"(?is)#4 .*undone.*#5", crew.do("stress ana 2 --key k"))
    again = crew.json("stress ana 2 --key k")
    assert (again["entry"], again["undone_by"], again["recorded"], crew.sheet("ana")["stress"]) == (
        4,
        5,
        False,
        2,
    )


def test_a_dry_run_inside_an_amendment_records_nothing(crew):
    crew.do("save ana fear -d 47")
    assert "--dry-run" in crew.refuse('amend 4 "save ana fear -d 12 --dry-run" --reason x')
    assert "--dry-run" in crew.refuse('amend 4 "ana fear 12 --dry-run" --reason x')
    assert not crew.json("amend 4 ana fear 12 --dry-run")["recorded"]


def test_undoing_the_end_of_a_game_session_says_that_it_is_open_again(crew):
    crew.do("session start", "session end")
    assert "Game session 1 (ended) → 1" in crew.do("undo")


def test_rolls_that_move_up_the_queue_are_offered_again(crew):
    assert "settle ana --which 2 -d <d10>" in crew.do("stimpak ana")
    assert "settle ana -d <d10>" in crew.do("settle ana -d 3")


def test_no_time_is_left_on_the_sheet_of_the_dead(crew):
    crew.do("stimpak ana -d 3,5", "set ana status dead --reason x", "wait 1d")
    for line in ("sheet ana", "sheet ana --format html"):
        assert "Stimpak" in crew.do(line) and "-1 d" not in crew.do(line)


def test_a_called_group_save_is_one_line_with_an_answer_that_works(crew):
    assert mledger("save all fear").out == "#4   Owed: Fear Save under Ana 40, Bo 40    mledger ana <d100>\n"
    assert "SUCCESS" in mledger("ana 39").out
    crew.add("Unit Nine", "--class android")
    [line] = mledger("save ana,unit fear").out.splitlines()
    assert "Ana 40 [-], Unit 40    mledger ana <d100> <d100>" in line


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("line", ["condition add ana", "skill add ana", "equip ana", "buy ana"])
def test_an_unknown_term_of_a_long_list_gets_only_the_nearest_few(crew, line, lang):
    refusal = mledger(f"{line} xyzzy --lang {lang}")
    assert (
        refusal.status == 2
        and refusal.err.splitlines()[0].rpartition(":")[2].count(",") == 3
        and "Tab" in refusal.err
    )
