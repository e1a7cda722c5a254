"""Ana and Bo are entries 2 and 3, so each test's first line is entry 4."""

import pytest


def test_undo_reverses_the_latest_entry_with_what_it_left_owed_and_names_it(crew):
    crew.do("save ana fear -d 77")
    answer = crew.do("undo")
    assert "#4" in answer and "Fear Save" in answer
    assert (crew.sheet("ana")["stress"], crew.sheet("ana")["owed"]) == (2, [])


def test_repeated_undo_walks_back_and_stops_at_the_beginning(crew):
    crew.do("stress ana 1", "stress ana 2", "undo", "stress ana 4")
    assert crew.events("undo", "entry.undone")[0]["entry"] == 7
    assert crew.events("undo", "entry.undone")[0]["entry"] == 4
    assert crew.sheet("ana")["stress"] == 2
    crew.do("undo", "undo")
    assert crew.json("crew") == []
    assert "nothing left to undo" in crew.refuse("undo")


def test_a_name_is_free_again_once_its_character_is_undone(crew):
    crew.do("undo")
    crew.add("Bo", fear=60)
    assert crew.sheet("bo")["saves"]["fear"] == 60


def test_amending_a_failure_before_a_rest_stops_at_the_floor(crew):
    crew.do("save ana fear -d 61", "rest ana -d 21")
    assert crew.sheet("ana")["stress"] == 2
    amend = 'amend 4 "save ana fear -d 16" --reason misread'
    assert "--accept" in crew.refuse(amend)
    crew.do(f"{amend} --accept")
    assert crew.sheet("ana")["stress"] == 2


def test_voiding_stress_that_overflowed_gives_the_stat_back(crew):
    crew.do("stress ana 17", "stress ana 3")
    assert crew.sheet("ana")["saves"]["sanity"] == 28
    crew.do("void 4 --reason wrong --accept")
    assert (crew.sheet("ana")["stress"], crew.sheet("ana")["saves"]["sanity"]) == (5, 30)


def test_a_correction_that_nothing_depends_on_needs_no_accept(crew):
    crew.do("stress ana 3", "stress bo 1", "note later", "void 4 --reason wrong")
    assert [sheet["stress"] for sheet in crew.json("crew")] == [2, 3]


def test_the_preview_shows_sheets_and_rulings_that_would_have_gone_otherwise(crew):
    crew.do("stress ana 5", "panic ana -d 5")
    result = crew.run("void 4 --reason wrong")
    assert result.status == 2
    assert "Stress 7 → 2" in result.out
    assert "#5 stands as played (panic)" in result.out and "held" in result.out
    crew.do("void 4 --reason wrong --accept")
    assert [condition["id"] for condition in crew.sheet("ana")["conditions"]] == ["coward"]


def test_a_dry_run_previews_a_correction(crew):
    crew.do("stress ana 5", "stress ana 1")
    before = crew.json("checkpoint")
    assert "Stress 8 → 3" in crew.do("void 4 --reason maybe --dry-run")
    assert crew.json("checkpoint") == before


def test_a_wound_that_vanishes_takes_its_consequences_with_it(crew):
    crew.do("damage ana 14 --type bleeding", "settle ana -d 5", "round")
    assert [crew.sheet("ana")[field] for field in ("wounds", "bleeding", "health")] == [1, 3, 7]
    crew.do('amend 4 "damage ana 4 --type bleeding" --reason typo --accept')
    assert [crew.sheet("ana")[field] for field in ("wounds", "bleeding", "health")] == [0, 0, 8]


def test_a_wound_that_is_newly_needed_is_owed_even_when_the_ledger_rolls(tmp_path, table):
    app = type(table).new(tmp_path / "app.mledger", "--dice app")
    app.add("Ana")
    app.do("damage ana 1 --type blunt", "damage ana 6 --type blunt")
    app.do('amend 3 "damage ana 9 --type blunt" --reason typo --accept')
    sheet = app.sheet("ana")
    assert (sheet["wounds"], sheet["health"], sheet["owed"]) == (1, 9, [{"kind": "wound", "entry": 4}])


def test_armor_is_recomputed(table):
    table.add("Ana", "--ap 7")
    table.do("damage ana 10", "damage ana 5")
    table.do('amend 3 "damage ana 1" --reason typo --accept')
    assert (table.sheet("ana")["armor"]["ap"], table.sheet("ana")["health"]) == (7, 12)


def test_an_amendment_without_dice_keeps_the_dice_that_were_played(crew):
    crew.do("save ana fear -d 38")
    [amended] = crew.events('amend 4 "save bo sanity" --reason "wrong character"', "entry.amended")
    assert {"character": "Bo", "dice": [38], "outcome": "failure"}.items() <= amended["events"][0].items()
    assert [sheet["stress"] for sheet in crew.json("crew")] == [2, 3]


def test_the_replacement_is_judged_on_the_sheet_and_rules_of_its_day(crew):
    crew.do("save ana fear -d 10", "rules set equal_succeeds yes", "set ana fear 80 --reason grown")
    [amended] = crew.events('amend 4 "save ana fear -d 40" --reason typo', "entry.amended")
    assert (amended["events"][0]["target"], amended["events"][0]["outcome"]) == (40, "failure")


def test_a_panic_check_that_was_played_stands_when_its_cause_is_amended(crew):
    crew.do("save ana fear -d 77", "panic ana -d 2")
    crew.do('amend 4 "save ana fear -d 17" --reason typo --accept')
    assert (crew.sheet("ana")["stress"], crew.sheet("ana")["owed"]) == (3, [])


def test_a_second_correction_builds_on_the_first(crew):
    crew.do("stress ana 1", "stress ana 2", "stress ana 4", "void 4 --reason x --accept")
    crew.do('amend 5 "stress ana 8" --reason x --accept')
    assert crew.sheet("ana")["stress"] == 14
    crew.do("undo")
    assert crew.sheet("ana")["stress"] == 8
    crew.do("undo")
    assert crew.sheet("ana")["stress"] == 9


def test_the_original_stays_in_the_log_struck_and_at_shows_what_the_table_saw(crew):
    crew.do("stress ana 3", "void 4 --reason wrong")
    assert crew.json("log")[3]["voided_by"] == 5
    assert "voided by #5" in crew.do("log")
    assert crew.json("sheet ana --at 4")["stress"] == 5
    assert "voided_by" not in crew.json("log --at 4")[3]
    assert crew.findings() == [(4, "corrected"), (5, "corrected")]


def test_the_audit_points_out_a_roll_that_was_undone_and_rolled_again(crew):
    crew.do("save ana fear -d 77", "undo", "save ana fear -d 12", "save ana fear -d 13")
    findings = {finding["entry"]: finding["reasons"] for finding in crew.json("audit")["findings"]}
    assert findings == {4: ["corrected_by"], 5: ["undoes"], 6: ["rolled_again"]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 99 --reason x", "no entry #99"),
        ("void 1 --reason x", "keep their places"),
        ("void 4 --reason x", "already struck"),
        ("void 5 --reason x", "itself a correction"),
        ('void 2 --reason " "', "reason cannot be empty"),
        ("amend 2 undo --reason x", "cannot be amended"),
        ("amend 2 crew --reason x", "not a recording command"),
        ('amend 3 "save ana fear --roll" --reason x', "never rolls again"),
        ('amend 3 "save bo fear -d 10" --reason x', "Nobody is called"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(crew, line, cause):
    crew.do("stress ana 1", "undo")
    assert cause in crew.refuse(line)


def test_a_ruling_that_nothing_calls_for_any_more_is_listed(crew):
    crew.do("save ana fear -d 77", "panic ana -d 20")
    assert "#5 stands as played, though nothing calls for a Panic Check" in crew.do(
        "void 4 --reason x --dry-run"
    )


def test_an_amended_amount_keeps_the_faces_of_the_same_dice(crew):
    crew.do("damage bo 1d10 -d 3", 'amend 4 "damage bo 1d10+1" --reason x')
    assert (crew.sheet("bo")["health"], crew.sheet("bo")["owed"]) == (8, [])
