"""`away` and `back`."""

import pytest

from tests.support.driver import Table


@pytest.fixture
def table(tmp_path):
    table = Table.new(str(tmp_path / "a.ledger"))
    table.add("Ana", "--class scientist")
    table.add("Bo", "--class android")
    table.do("away bo")
    return table


def test_someone_away_is_not_in_all_or_close_and_catches_no_stress(table):
    # With the android Close, the Fear Save would take two faces.
    table.do("save all fear -d 10", "save ana sanity -d 80", "hazard add all cold")
    bo = table.sheet("bo")
    assert (bo["away"], bo["stress"], bo["owed"], bo["conditions"]) == (True, 2, [], [])
    table.do("back all", "save ana sanity -d 80")
    assert (table.sheet("bo")["away"], table.sheet("bo")["stress"]) == (False, 3)


def test_a_failed_ship_check_spares_someone_away(table):
    table.do("ship add Magpie --class 1 --thrusters 20 --battle 20 --systems 20", "move ana,bo Magpie")
    table.do("check magpie systems -d 80")
    assert (table.sheet("ana")["stress"], table.sheet("bo")["stress"]) == (3, 2)
    assert "is away" in table.refuse("check magpie systems --by bo -d 10")


def test_someone_away_earns_no_high_score_and_is_not_listed_as_present(table):
    table.do("back bo", "session start", "away bo", "save ana fear -d 10", "session end")
    assert (table.sheet("ana")["high_score"], table.sheet("bo")["high_score"]) == (1, 0)
    [present] = [line for line in table.do("recap").splitlines() if "Who was there:" in line]
    assert "Ana" in present
    assert "Bo" not in present


def test_time_passes_for_someone_away(table):
    table.do("set bo bleeding 2 --reason x", "round")
    assert table.sheet("bo")["health"] == 10


@pytest.mark.parametrize(
    "line", ["save bo fear", "check ana,bo speed", "panic bo", "rest bo", "attack ana bo", "fire bo"]
)
def test_a_roll_for_someone_away_is_refused(table, line):
    assert "`back bo`" in table.refuse(line)


def test_saying_it_twice_is_refused(table):
    assert "Already away" in table.refuse("away bo")
    assert "Not away" in table.refuse("back ana")


def test_a_creature_that_acts_is_back(table):
    table.do("npc add Crawler 'C:50 Claws 1d10 DMG I:50 W:1'", "fight start", "away crawler")
    assert [one["name"] for one in table.json("crew --fight")["order"]] == ["Ana"]
    table.do("attack crawler ana -d 80")
    assert not table.sheet("crawler")["away"]


def test_a_roll_that_was_played_stands_when_a_correction_sends_them_away(table):
    table.do("back bo", "save bo body -d 80", "void 5 --reason mistake --accept")
    assert (table.sheet("bo")["away"], table.sheet("bo")["stress"]) == (True, 3)
