"""Rest, healing, stimpaks and shore leave."""

import pytest

from tests.ledger.game.sheets import changes, look, sway


@pytest.fixture
def worn(table):
    """Ana at Stress 12 and Health 3 of 12, with a Wound. Her lowest Save is Sanity 30."""
    table.add("Ana", stress=12, health=3, max_health=12, wounds=1)
    return table


@pytest.mark.parametrize(
    ("dice", "changed"),
    [
        ("-d 24", {"stress": 8}),
        ("-d 20", {}),
        ("-d 30", {"stress": 13}),
        ("-d 33", {"stress": 13, "owed": ["panic"]}),
        ("--adv -d 12,27", {"stress": 5}),
        ("--dis -d 12,27", {"stress": 10}),
        ("--adv -d 11,27", {"stress": 11}),
    ],
)
def test_a_rest_save(worn, dice, changed):
    assert changes(worn, f"rest ana {dice}").get("Ana", {}) == changed


def test_a_rest_save_is_against_the_lowest_save_as_it_is_when_rolled_and_takes_no_skill(worn):
    worn.do("skill add ana athletics", "rest ana", "set ana body 20 --reason burns")
    (roll,) = worn.events("save ana sanity --skill athletics -d 19", "save.rolled")
    assert (roll["stat"], roll["target"], look(worn, "ana", "stress")) == ("body", 20, 3)


def test_natural_healing_is_a_body_save_that_leaves_wounds(worn):
    assert changes(worn, "recover ana -d 35") == {"Ana": {"stress": 13}}
    assert changes(worn, "recover ana -d 34") == {"Ana": {"health": 12}}


def test_healing_stops_at_the_maximum_and_treatment_removes_wounds(worn):
    assert changes(worn, "heal ana 1d5 -d 4") == {"Ana": {"health": 7}}
    assert changes(worn, "heal ana 50") == {"Ana": {"health": 12}}
    assert changes(worn, "heal ana --wounds 5") == {"Ana": {"wounds": 0}}


def test_a_stimpak(worn):
    dosed = {"stress": 11, "health": 9, "conditions": {"stimpak": 2 * 60}}
    assert changes(worn, "stimpak ana -d 6,2") == {"Ana": dosed}
    assert sway(worn, "panic ana") == "[+]"


@pytest.mark.parametrize(
    ("port", "dice", "converted"),
    [
        ("C", "10,3", 3),
        ("B", "10,7", 7),
        ("A", "10,7,8", 15),
        ("X", "10,1,2,7,6", 13),
        ("S", "10", 18),
        ("C", "11", 5),
        ("b", "11", 10),
        ("A", "11", 18),
        ("X", "00", 18),
    ],
)
def test_shore_leave_converts_stress_above_the_minimum(table, port, dice, converted):
    table.add("Ana", stress=20)
    line = f"shore-leave ana --port {port} --into fear -d {dice}"
    assert changes(table, line) == {"Ana": {"stress": 2, "fear": 40 + converted}}


def test_a_failed_shore_leave_converts_nothing(worn):
    leave = "shore-leave ana --port S --into fear"
    assert changes(worn, f"{leave} -d 55") == {"Ana": {"stress": 13, "owed": ["panic"]}}
    assert changes(worn, f"{leave} -d 50") == {"Ana": {"stress": 3}}


def test_the_player_shares_out_the_points_afterwards(worn):
    worn.do("shore-leave ana --port B -d 10,6", "settle ana --choice body:1")
    shared = {"sanity": 32, "fear": 43, "owed": []}
    assert changes(worn, "settle ana --choice cordura:2,fear") == {"Ana": shared}
    assert look(worn, "ana", "body") == 36


def test_with_nothing_to_convert_nothing_is_owed(crew):
    assert changes(crew, "shore-leave ana --port B -d 10", "shore-leave bo --port B -d 10,6") == {}
