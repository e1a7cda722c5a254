"""`stats`: the figures of the corrected story."""

import pytest

from ledger import Ledger
from projections import View, stats
from projections.statistics.fairness import chance_beyond
from projections.statistics.totals import TRAIL_POINTS
from tests.support.driver import Table, mledger, sparkline


def figures(table, options=""):
    return table.json(f"stats ana {options}")["characters"][0]


def run(table, tmp_path, lines):
    (tmp_path / "script.txt").write_text("\n".join(lines))
    table.do("run script.txt")


def test_successes_stand_against_the_exact_expectation_of_each_roll(crew):
    crew.do("save ana fear -d 11", "save ana fear --adv -d 77,50", "check ana speed --dis -d 10,20")
    crew.do("save ana fear -d 88,20", "save bo fear -d 5")
    ana = figures(crew)
    assert (ana["rolls"], ana["successes"], ana["critical_successes"], ana["critical_failures"]) == (
        4,
        2,
        1,
        1,
    )
    assert ana["expected_successes"] == pytest.approx(0.4 + (1 - 0.6**2) + 0.35**2 + 0.4)
    assert (ana["panic_checks"], ana["panics"], ana["expected_panics"]) == (1, 0, 4 / 20)


def test_a_ruling_is_not_luck_but_its_die_was_thrown(crew):
    crew.do("save ana fear -d 80 --ruled success --reason brave", "save ana fear --ruled failure --reason no")
    found = crew.json("stats")
    assert (found["characters"][0]["rolls"], found["characters"][0]["ruled"]) == (0, 2)
    assert found["dice"][0]["throws"] == 1


def test_a_roll_has_the_chance_of_the_rules_that_it_was_played_under(crew):
    crew.do("save ana fear -d 1", "rules set equal_succeeds yes", "session start", "save ana fear -d 1")
    crew.do("rules set equal_succeeds no", "undo", "save ana fear -d 1")
    assert figures(crew)["expected_successes"] == pytest.approx(0.40 + 0.41 + 0.41)
    assert figures(crew, "--session 1")["expected_successes"] == pytest.approx(0.41 + 0.41)


def test_stress_is_told_by_cause_and_adds_up(crew):
    crew.do("save ana fear -d 50", "check ana speed -d 50 --stress 3", "stress ana 2", "panic ana -d 2")
    crew.do("rest ana -d 24", "set ana stress 18 --reason horror", "stress ana 5")
    ana = figures(crew)
    assert ana["stress_by_cause"] == {"warden": 2 + 13 + 2, "check": 3, "panic": 1, "save": 1, "rest": -4}
    assert ana["stress"] == {"start": 2, "end": 20, "peak": 20, "trail": [2, 3, 6, 8, 9, 5, 18, 20]}
    assert (ana["stress_gained"], ana["stress_relieved"], ana["stress_overflow"]) == (22, 4, 3)


def test_damage_taken_stopped_and_dealt(table):
    table.add("Ana", "--ap 7")
    table.do('npc add Thing "C:65 I:55 AP:2 W:3(20)"', "damage ana 6", "damage ana 20")
    table.do("attack ana thing --weapon revolver -d 10,8")
    ana = figures(table)
    assert [ana[key] for key in ("damage_taken", "damage_stopped", "damage_dealt", "wounds")] == [
        13,
        13,
        7,
        1,
    ]
    assert [character["name"] for character in table.json("stats")["characters"]] == ["Ana"]
    assert table.json("stats thing")["characters"][0]["damage_taken"] == 7
    assert "taken 7, stopped 2" in table.do("stats thing")


def test_corrections_count_and_what_they_struck_does_not(crew):
    crew.do("save ana fear -d 50", "rest ana -d 21", "save ana body -d 60", "undo", "check ana speed -d 70")
    crew.do("void 8 --reason mistake --accept", 'amend 4 "save ana fear -d 15" --reason mistyped --accept')
    ana = figures(crew)
    assert (ana["rolls"], ana["successes"], ana["stress"]["peak"], ana["stress_by_cause"]) == (2, 2, 2, {})
    assert crew.json("stats")["dice"][0]["counts"] == [0, 1, 1, 0, 0, 0, 0, 0, 0, 0]
    then = figures(crew, "--at 6")
    assert (then["rolls"], then["successes"]) == (3, 1)


def test_a_voided_character_is_gone(crew):
    crew.do("void 3 --reason typo --accept")
    assert [character["name"] for character in crew.json("stats")["characters"]] == ["Ana"]


def test_each_game_session_has_its_own_figures(crew):
    crew.do("session start Ice", "save ana,bo fear -d 50,10", "session end", "stress ana 4")
    crew.do("session start", "save ana fear -d 60")
    found = crew.json("stats")
    crew_rows = [
        (row["session"], row["title"], row["rolls"], row["stress_gained"]) for row in found["sessions"]
    ]
    assert crew_rows == [(1, "Ice", 2, 1), (2, None, 1, 1), (None, None, 0, 4)]
    assert [row["stress"]["trail"] for row in found["characters"][0]["sessions"]] == [[2, 3], [7, 8], [3, 7]]
    assert figures(crew, "--session 1")["stress"]["trail"] == [2, 3]
    (ana,) = crew.json("stats --session 2")["characters"]
    assert ana["stress"]["trail"] == [7, 8]
    assert "3" in crew.refuse("stats --session 3")


def test_players_learn_nothing_from_a_secret_until_it_is_revealed(tmp_path):
    seen = []
    for face in (10, 99):
        table = Table.new(tmp_path / f"{face}.mledger")
        table.add("Ana")
        table.do(
            f"save ana fear --secret -d {face}",
            f'npc add Thing{face} "C:6 I:5 AP:{face // 10} W:3(20)" --hidden',
        )
        table.do("attack ana thing --weapon revolver -d 10,5", f"export -o {face}.jsonl")
        seen.append((table.do("stats --players"), table.json("stats --players")))
        assert mledger(f"-c {face}.jsonl stats --json").json == seen[-1][1]
    assert seen[0] == seen[1]
    assert (figures(table)["rolls"], figures(table, "--players")["rolls"]) == (2, 1)
    assert "[secret]" in table.do("stats ana")
    assert table.do("stats thing").startswith("[secret] Thing99")
    table.do("reveal 3")
    revealed = figures(table, "--players")
    assert (revealed["critical_failures"], revealed["secret_events"]) == (1, 0)


def test_a_long_trail_stays_short_and_keeps_its_peak(crew, tmp_path):
    calm = ["stress ana 1", "stress ana -1"] * 30
    run(crew, tmp_path, [*calm, "stress ana 15", "stress ana -15", *calm])
    stress = figures(crew)["stress"]
    assert TRAIL_POINTS // 2 <= len(stress["trail"]) <= TRAIL_POINTS
    assert (stress["start"], stress["peak"], stress["end"], stress["trail"].count(17)) == (2, 17, 2, 1)


def test_the_sparkline_runs_from_nothing_to_the_maximum():
    assert sparkline([0, 10, 20], 20) == "▁▄█"


def test_too_few_rolls_are_said_to_be_too_few(crew):
    assert "No dice" in crew.do("stats")
    crew.do(f"roll 49d10 -d {','.join(['7'] * 49)}")
    (die,) = crew.json("stats")["dice"]
    assert (die["verdict"], die["p"], die["needed"]) == ("too_few", None, 50)
    assert "Too few rolls to tell: 49 of the 50" in crew.do("stats")
    assert "Muy pocas tiradas" in crew.do("stats --lang es")
    crew.do("roll 1d10 -d 7")
    assert "Uneven in 50 rolls (p < 0.001)" in crew.do("stats")


def test_each_source_and_die_is_tested_apart(crew):
    crew.do(f"roll 30d5 -d {','.join('1' * 10 + '2' * 5 + '3' * 5 + '4' * 5 + '5' * 5)}", "roll 3d5 --roll")
    crew.do("roll 1d10+1d20 --adv -d 10,20,1,1", "wound ana --type blunt -d 0", "roll 1d100 -d 100")
    dice = {(die["source"], die["sides"]): die for die in crew.json("stats")["dice"]}
    assert list(dice) == [("table", 100), ("table", 20), ("table", 10), ("table", 5), ("app", 5)]
    assert dice["table", 100]["counts"] == [1] + [0] * 9
    assert dice["table", 10]["counts"] == [1] + [0] * 8 + [2]
    assert (dice["table", 5]["chi_squared"], dice["table", 5]["verdict"]) == (pytest.approx(20 / 6), "even")
    assert [die["throws"] for die in crew.json("stats ana")["dice"]] == [1]


@pytest.mark.parametrize(
    ("freedom", "at_5_percent", "at_1_percent"),
    [(1, 3.841, 6.635), (4, 9.488, 13.277), (9, 16.919, 21.666), (19, 30.144, 36.191)],
)
def test_the_tail_meets_the_critical_values_of_chi_squared(freedom, at_5_percent, at_1_percent):
    assert chance_beyond(at_5_percent, freedom) == pytest.approx(0.05, abs=1e-4)
    assert chance_beyond(at_1_percent, freedom) == pytest.approx(0.01, abs=1e-4)
    assert (chance_beyond(0, freedom), chance_beyond(1e7, freedom)) == (1, 0)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_demo_adds_up_to_its_sheets(tmp_path, lang):
    assert mledger(f"demo --lang {lang}").status == 0
    demo = Table(next(tmp_path.rglob("campaign.mledger")))
    found = demo.json("stats")
    with Ledger.open(demo.where) as ledger:
        assert stats(View(ledger)) == found
    assert len(found["characters"]) > 2
    for character in found["characters"]:
        stress = character["stress"]
        assert stress["end"] == demo.sheet(character["name"])["stress"]
        assert sum(character["stress_by_cause"].values()) == stress["end"] - stress["start"]
        assert character["name"] in demo.do("stats")


def test_an_empty_campaign_and_a_quiet_session_say_so(table):
    assert "no characters" in table.do("stats")
    table.add("Ana")
    table.do("session start")
    assert "No player character rolled" in table.do("stats --session 1")
