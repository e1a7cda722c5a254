"""Fights: starting and ending them, surprise, strict order, and what the board shows of them."""

import shutil

import pytest

from cli.terminal.board import draw_board
from ledger import Ledger
from projections.view import View
from tests.support.driver import Table

CRAWLER = "npc add Crawler 'C:50 Claws 1d10 DMG I:50 W:3(30)'"


@pytest.fixture
def table(tmp_path):
    table = Table.new(str(tmp_path / "a.ledger"))
    table.add("Ana", "--weapon revolver", health=50)
    table.add("Bo", health=50)
    return table


def order(table, options=""):
    return [(one["name"], one["acted"]) for one in table.json(f"crew --fight {options}")["order"]]


def board(table, secrets=False):
    with Ledger.open(table.where) as ledger:
        return draw_board(View(ledger), "en", 80, 12, False, secrets)


def test_an_attack_starts_a_fight_and_each_round_clears_who_has_acted(table):
    table.do(CRAWLER, "round 2")
    assert table.json("crew --fight") is None
    table.do("attack ana crawler")
    assert table.json("crew --fight")["round"] == 1
    assert order(table) == [("Ana", True), ("Bo", False), ("Crawler", False)]
    assert "Round 1 ends" in table.do("round")
    table.do("settle ana -d 80", "check bo strength -d 10", "save crawler body -d 10")
    assert table.json("crew --fight")["round"] == 2
    assert order(table) == [("Ana", False), ("Bo", True), ("Crawler", False)]


@pytest.mark.parametrize("ending", ["fight end", "wait 10m", "session end"])
def test_a_fight_ends(table, ending):
    table.do("session start", CRAWLER, "fight start", "round", ending)
    assert table.json("crew --fight") is None
    assert "No fight" in table.refuse("fight end")
    table.do("fight start crawler")
    assert table.json("crew --fight")["round"] == 1


def test_the_surprised_take_stress_and_miss_only_the_first_round(table):
    table.do(CRAWLER, "fight start crawler --surprise", "save bo fear -d 10", "save ana fear -d 80")
    assert (table.sheet("ana")["stress"], table.sheet("bo")["stress"]) == (3, 2)
    assert order(table) == [("Bo", False), ("Crawler", False)]
    assert "surprised" in board(table)
    table.do("round")
    assert [name for name, _ in order(table)] == ["Ana", "Bo", "Crawler"]


def test_strict_order_is_shown_and_not_enforced(table):
    table.do(CRAWLER, "fight start --strict -d 80,10", "attack ana crawler -d 80")
    assert order(table) == [("Bo", False), ("Crawler", False), ("Ana", True)]
    assert table.sheet("ana")["stress"] == 4
    table.do("amend 5 'fight start --strict -d 10,80' --reason swapped --accept")
    assert [name for name, _ in order(table)] == ["Ana", "Crawler", "Bo"]


def test_a_second_start_must_add_something(table):
    table.do(CRAWLER, "fight start crawler", "npc add Husk 'C:30 I:30 W:1'")
    assert "already going on" in table.refuse("fight start crawler")
    table.do("fight start husk", "round")
    assert [name for name, _ in order(table)] == ["Ana", "Bo", "Crawler", "Husk"]
    assert "first round" in table.refuse("fight start --surprise")


def test_corrections_move_the_start_of_a_fight(table):
    table.do(CRAWLER, "attack ana crawler -d 80", "undo")
    assert table.json("crew --fight") is None
    table.do("attack ana crawler -d 80", "attack bo crawler -d 80", "void 7 --reason mistake --accept")
    assert order(table) == [("Ana", False), ("Bo", True), ("Crawler", False)]


def test_a_fight_survives_a_merge(table, tmp_path):
    table.do(CRAWLER)
    other = Table(shutil.copy(table.where, str(tmp_path / "b.ledger")))
    table.add("Cy")
    other.do("away bo", "fight start crawler", "fire ana")
    table.do(["merge", other.where, "--accept"])
    assert order(table) == [("Ana", True), ("Cy", False), ("Crawler", False)]


def test_a_fight_tells_players_nothing_of_a_hidden_creature(table):
    table.do(f"{CRAWLER} --hidden", "attack crawler ana -d 80")
    assert table.json("crew --fight --players") is None
    table.do("fight start crawler", "attack crawler ana -d 80", "check bo speed --secret -d 10")
    assert order(table) == [("Ana", False), ("Bo", False), ("Crawler", True)]
    assert order(table, "--players") == [("Ana", False), ("Bo", False)]
    assert "Crawler" in board(table, secrets=True)
    assert "Crawler" not in board(table) + table.do("log --players") + table.do("export")
    assert "✓" not in board(table)
    table.do("label crawler 'A shape'", "attack crawler ana -d 10,4")
    assert order(table, "--players") == [("Ana", False), ("Bo", False), ("A shape", True)]
    assert not table.json("fight end")["secret"]


def test_a_small_board_keeps_the_foes_and_drops_the_dead_and_the_distant(table):
    for name in ("Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"):
        table.add(name)
    table.do("move cy,di Bridge", "set ivy status dead --reason x", CRAWLER, "npc add Husk 'C:30 I:30 W:1'")
    table.do("fight start --surprise")
    lines = board(table).splitlines()
    assert len(lines) == 12
    assert "Round 1" in lines[0]
    assert [line.split()[0] for line in lines[2:10]] == [
        "Ana",
        "Bo",
        "Ed",
        "Flo",
        "Gus",
        "Hal",
        "Crawler",
        "Husk",
    ]
    assert not table.sheet("cy")["owed"]
    table.do("fight end", "waive all --all --reason x")
    assert "Ivy" not in board(table)


def test_fire_spends_shots_without_starting_a_fight(table):
    table.do("fire ana --shots 4")
    assert table.sheet("ana")["weapons"][0]["shots"] == 2
    assert table.json("crew --fight") is None
    assert "Fire no more" in table.refuse("fire ana --shots 3")
    assert "--shots" in table.refuse("fire ana --shots 0")
    assert "takes no shots" in table.refuse("fire bo")
    assert "does not carry" in table.refuse("fire bo --weapon revolver")


def test_the_end_of_a_session_lists_what_is_owed_and_a_line_that_waives_it(table):
    table.do("session start", "save all fear", "away bo")
    said = table.do("session end")
    assert said.count("Fear Save") == 2
    table.do(next(line for line in said.splitlines() if "waive " in line).strip().removeprefix("mledger "))
    assert table.json("owed") == []
