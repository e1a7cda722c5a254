"""People, who have no stat line until they need one."""

import pytest


@pytest.fixture(autouse=True)
def audited(crew):
    yield
    crew.do("verify", "audit", "recap --full")


def on_board(table, options=""):
    return [sheet["name"] for sheet in table.json(f"crew {options}")]


def test_a_person_is_on_the_board_only_where_the_crew_is(crew):
    crew.do("npc add Hollis --bio 'Runs the docks.'", "move hollis Docks")
    assert on_board(crew) == ["Ana", "Bo"] and "Hollis" not in crew.do("crew")
    assert on_board(crew, "--all") == ["Ana", "Bo", "Hollis"]
    assert "Runs the docks." in crew.do("sheet hollis")
    crew.do("move ana docks")
    assert on_board(crew) == ["Ana", "Bo", "Hollis"]


def test_a_stat_line_given_later_keeps_the_person(crew):
    crew.do("npc add Hollis --bio Docker", "give hollis keycard")
    before = crew.sheet("hollis")
    crew.do("npc add hollis 'C:35 Wrench 1d10 DMG I:40 AP:2 W:2(10)'")
    after = crew.sheet("hollis")
    assert (after["id"], after["name"], after["items"]) == (before["id"], "Hollis", before["items"])
    assert (after["stats"]["combat"], after["health"], after["max_wounds"]) == (35, 10, 2)
    assert on_board(crew) == ["Ana", "Bo", "Hollis"]
    crew.do("attack hollis ana -d 10,3")
    assert crew.sheet("ana")["health"] == 9
    assert "Hollis" in crew.refuse("npc add Hollis 'C:50 I:50 W:1'")
    crew.do("undo", "undo")
    assert crew.sheet("hollis") == before


def test_a_hidden_person_stays_hidden_when_given_a_stat_line(crew):
    crew.do("npc add Hollis --hidden --bio Docker", "npc add Hollis 'C:35 I:40 W:1'")
    assert "Hollis" not in crew.do("export") and "Docker" not in crew.do("export")


def test_a_person_takes_one_wound(crew):
    crew.do("npc add Hollis", "damage hollis 3")
    assert crew.sheet("hollis")["status"] == "dead"


@pytest.mark.parametrize("line", ["npc add 'C:35 I:40 W:1'", "npc add Hollis --contractor"])
def test_a_missing_name_or_a_contractor_without_figures_is_refused(crew, line):
    assert "stat line" in crew.refuse(line)


def test_a_ship_is_at_its_destination_until_its_next_journey(crew):
    crew.do("ship add Tug --thrusters 35 --battle 20 --systems 40 --fuel 9 --cores 1")
    crew.do("ship travel tug 2w --to Prospero")
    assert "Here now: Tug" in crew.do("about prospero")
    assert "leaves Prospero" in crew.do("ship travel tug 1w")
    assert "Here now" not in crew.do("about prospero")
    assert "arrives at Ypsilon" in crew.do("ship jump tug --to Ypsilon --roll")


def test_a_person_is_in_a_fight_only_if_named(crew):
    crew.do("npc add Hollis", "npc add Rat 'C:10 I:10 W:1'", "fight start")
    assert "Hollis" not in crew.do("crew --fight")
    crew.do("fight end", "fight start hollis")
    assert "Hollis" in crew.do("crew --fight")
