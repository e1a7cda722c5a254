"""Damage, Wounds, ranges and the Death Save."""

import pytest

from ledger import commands
from tests.ledger.game.sheets import changes, look
from tests.support.driver import Table


@pytest.mark.parametrize(
    ("ap", "dr", "hit", "lost", "ap_left"),
    [
        (7, 0, "6", 0, 7),
        (7, 0, "7", 0, 0),
        (7, 0, "10", 3, 0),
        (10, 3, "12", 0, 10),
        (10, 3, "13", 0, 0),
        (10, 3, "15", 2, 0),
        (10, 3, "15 --anti-armor", 12, 0),
        (10, 3, "3 --anti-armor", 0, 10),
        (0, 3, "5", 2, 0),
        (10, 3, "2 --direct", 2, 10),
        (7, 3, "15 --direct", 15, 7),
        (7, 0, "11 --cover insignificant", 0, 7),
        (7, 0, "12 --cover insignificant", 0, 0),
        (7, 0, "20 --cover light", 3, 0),
        (7, 0, "31 --cover heavy", 0, 7),
        (7, 3, "36 --cover heavy", 1, 0),
        (7, 0, "10 --cover 2", 1, 0),
        (7, 0, "9 --cover heavy --anti-armor", 4, 0),
    ],
)
def test_a_hit_goes_through_dr_then_protection(table, ap, dr, hit, lost, ap_left):
    table.add("Ana", health=20, ap=ap, dr=dr)
    answer = table.do(f"damage ana {hit}")
    assert look(table, "ana", "health", "ap", "dr") == (20 - lost, ap_left, dr)
    assert ("cover is destroyed" in answer) == ("--cover" in hit and ap_left == 0)


@pytest.mark.parametrize("other", ["--anti-armor", "--cover light"])
def test_direct_damage_does_not_accept_armor_or_cover_options(table, other):
    table.add("Ana", ap=3)
    assert "not both" in table.refuse(f"damage ana 4 --direct {other}")


def test_a_total_typed_for_an_owed_damage_roll_comes_with_the_line_that_waives_it(table):
    table.add("Ana", "--weapon revolver")
    table.add("Bo")
    table.do('npc add Drone "C:30 I:30 W:3(20)"', "attack ana drone -d 2")
    assert "still owes" not in table.do("damage bo 1")
    *_, hint, line = table.do("damage drone 6").splitlines()
    assert hint.startswith("Ana still owes the damage of #5")
    table.do(line[line.index("waive") :])
    assert table.json("owed") == []


def test_the_answer_shows_what_came_off(table):
    table.add("Ana", ap=10, dr=3)
    assert "15 - DR 3 - AP 10 = 2" in table.do("damage ana 15")


@pytest.mark.parametrize(
    ("health", "max_health", "max_wounds", "damage", "wounds", "left"),
    [(4, 4, 2, 5, 1, 3), (5, 12, 2, 5, 1, 12), (5, 12, 3, 20, 2, 9)],
)
def test_damage_carries_over_a_wound(table, health, max_health, max_wounds, damage, wounds, left):
    table.add("Ana", health=health, max_health=max_health, max_wounds=max_wounds)
    table.do(f"damage ana {damage} --type gunshot")
    assert look(table, "ana", "wounds", "health", "owed") == (wounds, left, ["wound"] * wounds)


def test_at_maximum_wounds_the_last_row_is_rolled_and_one_death_save_is_due(crew):
    down = {"health": 0, "wounds": 2, "bleeding": 3, "status": "down", "owed": ["death_save"]}
    assert changes(crew, "damage ana 500 --type gunshot -d 1,4") == {"Ana": down}
    assert changes(crew, "damage ana 5", "wound ana --type gore") == {}


def test_later_damage_calls_another_death_save_only_if_it_empties_health(crew):
    crew.do("damage ana 24 --type gunshot -d 2,3", "waive ana --reason medic", "heal ana 5")
    assert changes(crew, "damage ana 4") == {"Ana": {"health": 1}}
    assert changes(crew, "damage ana 1") == {"Ana": {"health": 0, "status": "down", "owed": ["death_save"]}}


def test_a_direct_wound_leaves_health_and_armor_alone_and_waits_for_its_type(table):
    table.add("Ana", ap=7)
    assert changes(table, "wound ana") == {"Ana": {"wounds": 1, "owed": ["wound"]}}
    assert "--type" in table.refuse("settle ana -d 4")
    assert changes(table, "settle ana --type gunshot -d 4") == {"Ana": {"bleeding": 2, "owed": []}}


@pytest.mark.parametrize(("flag", "bleeding"), [("--adv", 4), ("--dis", 1)])
def test_a_wound_with_advantage_favours_the_attacker(crew, flag, bleeding):
    crew.do(f"wound ana --type bleeding {flag} -d 3,6")
    assert look(crew, "ana", "bleeding") == bleeding


UNCONSCIOUS = {"status": "unconscious", "max_health": 9, "health": 9, "conditions": {"unconscious": 9 * 60}}
DYING = {"status": "dying", "conditions": {"dying": "4 rounds"}}
DEATH_TABLE = {
    "0,3,4,5": UNCONSCIOUS,
    "10,3,4,5": UNCONSCIOUS,
    **dict.fromkeys(("1,4", "2,4"), DYING),
    **{face: {"status": "comatose"} for face in "34"},
    **{face: {"status": "dead"} for face in "56789"},
}


@pytest.mark.parametrize("dice", DEATH_TABLE)
def test_the_death_table(crew, dice):
    crew.do("wound ana --type blunt -d 9")
    assert changes(crew, f"vitals ana -d {dice}") == {"Ana": {**DEATH_TABLE[dice], "owed": []}}


def test_only_vitals_rolls_a_death_save_even_with_the_ledgers_dice():
    table = Table.new("app.mledger", "--dice app")
    table.add("Ana")
    table.do("wound ana --type blunt -d 9", "round", "wait 1h", "stabilize ana")
    assert "vitals" in table.refuse("settle ana")
    assert look(table, "ana", "status", "owed") == ("down", ["death_save"])
    (roll,) = table.events("vitals ana", "death_save.rolled")
    assert roll["source"] == "app"
    assert roll["row"] in range(10)


def test_waiving_a_death_save_makes_the_character_active(crew):
    crew.do("wound ana --type blunt -d 9")
    assert changes(crew, "waive ana --reason mercy") == {"Ana": {"status": "active", "owed": []}}


def test_metres_become_a_band_and_a_gap_goes_to_the_farther(crew):
    bands = {
        "0.5m": "adjacent",
        "5": "close",
        "10m": "close",
        "20m": "long",
        "100": "long",
        "101m": "extreme",
    }
    gaps = {"1m": "close", "4,5m": "close", "11m": "long", "19metros": "long"}
    for typed, band in {**bands, **gaps}.items():
        line = f"damage ana 1 --range {typed} --dry-run"
        assert crew.events(line, "damage.taken")[0]["range"] == band
        assert ("between two bands" in crew.do(line)) == (typed in gaps)


@pytest.mark.parametrize("amount", ["2d10 DMG", "2d10dmg", "2d10 de daño", "2D10 DAÑO", "2d10 damage"])
def test_damage_as_books_print_it(game, amount):
    game.do(commands.Damage("ana", amount, dice=[2, 3]))
    assert game["ana"]["health"] == 7


def test_wounds_as_an_amount(game):
    game.do(
        'npc add Thing "C:60 Claws 2d10 DMG I:40 W:3(20)"', 'damage ana "1 Wound" --type Fire/Explosives -d 3'
    )
    assert game.look("ana", "wounds", "health") == (1, 12)
    assert "burned" in game.conditions("ana")
    game.do('heal ana "1 herida"', 'attack ana thing --damage "1d5 Wounds" -d 10', "settle ana -d 2")
    assert (game["ana"]["wounds"], game["thing"]["wounds"]) == (0, 2)
