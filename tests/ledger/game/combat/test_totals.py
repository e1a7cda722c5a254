"""Totals in place of the faces of summed dice."""

import shutil

import pytest

from tests.support.driver import Table


@pytest.fixture
def table(tmp_path):
    table = Table.new(str(tmp_path / "a.ledger"))
    table.add("Ana", health=50)
    table.add("Bo", health=50)
    return table


def players_findings(table):
    copy = f"{table.where}.jsonl"
    table.do(["export", "-o", copy, "--force"])
    return Table(copy).findings()


def health(table, who):
    return table.sheet(who)["health"]


def test_an_owed_sum_takes_a_total_that_its_dice_can_give(table):
    table.do("damage ana 4d10")
    for impossible in (3, 41):
        assert "from 4 to 40" in table.refuse(f"settle ana --total {impossible}")
    assert "faces unknown · 18" in table.do("settle ana --total 18")
    assert health(table, "ana") == 32
    assert table.findings() == players_findings(table) == []
    assert table.json("stats")["dice"] == []


@pytest.mark.parametrize(
    ("amount", "total", "lost"),
    [("1d10+1", 7, 7), ("2d10[+]", 20, 20), ("2d10[-]", 2, 2), ("1d5x10", 30, 30), ("1d10-3", -2, 0)],
)
def test_a_total_includes_modifiers_and_follows_the_pick(table, amount, total, lost):
    table.do(f"damage ana {amount} --total {total}")
    assert health(table, "ana") == 50 - lost


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("damage ana 1d10+1 --total 1", "from 2 to 11"),
        ("damage ana 1d5x10 --total 25", "multiple of 10"),
        ("damage ana 2d10 --total 5,6", "these totals: 6"),
        ("damage ana 5 --total 5", "these totals: 5"),
        ("damage ana 2d10 --total many", "not a total"),
        ("save ana fear --total 47", "with -d"),
        ("save ana fear --roll --total 47", "with -d"),
        ("attack ana bo --damage 2d10 -d 80 --total 9", "these totals: 9"),
    ],
)
def test_a_total_that_fits_no_roll_is_refused(table, line, reason):
    assert reason in table.refuse(line)


def test_a_total_is_doubled_afterwards_and_credited_to_the_attacker(table):
    table.do("rules set critical_damage double")
    [hit] = table.events("attack ana bo --damage 2d10 -d 11 --total 9", "damage.taken")
    assert (health(table, "bo"), hit["by"]) == (32, "Ana")


def test_a_total_passes_over_an_owed_save(table):
    table.do("save ana fear")
    assert "owes no summed dice" in table.refuse("settle ana --total 9")
    table.do("damage ana 2d10", "settle ana --total 9")
    assert (health(table, "ana"), table.sheet("ana")["owed"]) == (41, [{"kind": "save", "entry": 4}])


def test_a_new_characters_stats_can_be_totals(table):
    skills = "--skill linguistics --skill zoology"
    table.do(f"character roll Cy --class marine {skills} --total 27,45,30,31,12,30,20,15")
    sheet = table.sheet("cy")
    assert sheet["stats"] == {"strength": 27, "speed": 45, "intellect": 30, "combat": 41}
    assert (sheet["saves"], sheet["health"]) == ({"sanity": 12, "fear": 50, "body": 30}, 15)


def test_totals_survive_corrections(table):
    table.do("damage ana 5", "damage ana 2d10", "settle ana --total 12", "damage ana 3d10 --total 20")
    table.do("void 4 --reason mistake --accept", "amend 7 'damage bo 3d10' --reason Bo --accept")
    assert (health(table, "ana"), health(table, "bo")) == (38, 30)
    table.do("amend 7 'damage bo 3d10 --total 21' --reason misheard --accept")
    assert health(table, "bo") == 29
    assert "unexplained" not in {verdict for _, verdict in table.findings() + players_findings(table)}


def test_totals_survive_a_merge(table, tmp_path):
    other = Table(shutil.copy(table.where, str(tmp_path / "b.ledger")))
    table.do("save ana fear")
    other.do("damage ana 2d10", "settle ana --total 12", "attack ana bo --damage 4d10 -d 20 --total 18")
    table.do(["merge", other.where, "--accept"])
    assert (health(table, "ana"), health(table, "bo"), len(table.sheet("ana")["owed"])) == (38, 32, 1)
    assert table.findings() == []


def test_players_can_check_a_total_against_a_hidden_creature(table):
    table.do(
        "npc add Crawler 'C:50 I:50 W:3(30)' --hidden", "attack ana crawler --damage 4d10 -d 20 --total 18"
    )
    assert health(table, "crawler") == 12
    assert "unexplained" not in {verdict for _, verdict in players_findings(table)}
