"""Every row of the Panic table and every cell of the Wounds table: all that it changes, and nothing else."""

from pathlib import Path

import pytest

from ledger.game.core.rules import terms
from tests.ledger.game.sheets import changes, explained, look, sway

MINUTE, HOUR, DAY = 60, 3600, 86400


def lasting(id, **more):
    return {"conditions": {id: None}, **more}


# For Ana at Stress 20: the dice after the d20, then what changes for her and for Bo, who is Close.
PANIC = {
    1: (",4,3,5", {"stress": 16, "conditions": {"adrenaline_rush": 8 * MINUTE}}, {}),
    2: ("", {"sanity": 29}, {}),
    3: ("", {"sanity": 29}, {"stress": 4}),
    4: (",7", {"min_stress": 3, "conditions": {"overwhelmed": 7 * MINUTE}}, {}),
    5: ("", lasting("coward"), {}),
    6: ("", lasting("frightened"), {}),
    7: ("", lasting("nightmares"), {}),
    8: ("", lasting("loss_of_confidence"), {}),
    9: ("", lasting("deflated"), {}),
    10: ("", lasting("doomed"), {}),
    11: ("", {"conditions": {"suspicious": 7 * DAY}}, {}),
    12: ("", lasting("haunted"), {}),
    13: ("", {"conditions": {"death_wish": 24 * HOUR}}, {}),
    14: ("", {"min_stress": 4}, {}),
    15: (",0,3,5", {"stress": 10, "conditions": {"catatonic": 8 * MINUTE}}, {}),
    16: (",7", {"conditions": {"rage": 7 * HOUR}}, {"stress": 3}),
    17: ("", lasting("spiraling"), {}),
    18: (",14,12", lasting("haunted", min_stress=5), {}),
    19: (",7", {"max_wounds": 1, "min_stress": 3, "conditions": {"heart_attack": 7 * HOUR}}, {}),
    20: ("", {"status": "retired"}, {}),
}
# Story and reminders leave a mark on the sheet, whose name is ours and not the game's.
MARK = {"conditions": 1}
DEATH_SAVE = {"status": "down", "owed": ["death_save"]}
EVERY_ROLL = ("check ana speed", "check ana strength", "save ana body", "panic ana")
# The dice after the d10, what changes for Ana, and the rolls that take [-] afterwards.
WOUNDS = {
    "blunt": [
        ("", MARK, ()),
        ("", MARK, EVERY_ROLL),
        ("", MARK, ("check ana speed",)),
        ("", MARK, ()),
        ("", MARK, ("check ana speed",)),
        ("", MARK, ()),
        ("", MARK, ("check ana strength",)),
        (",6", MARK, EVERY_ROLL),
        (",6", MARK, EVERY_ROLL),
        ("", DEATH_SAVE, ()),
    ],
    "bleeding": [
        ("", MARK, ()),
        ("", {}, ()),
        ("", MARK, EVERY_ROLL),
        *(("", {"bleeding": amount}, ()) for amount in (1, 2, 3, 4)),
        (",6", {"bleeding": 5}, ()),
        (",6", {"bleeding": 6}, ()),
        ("", DEATH_SAVE, ()),
    ],
    "gunshot": [
        ("", MARK, ()),
        ("", {"bleeding": 1}, ()),
        ("", MARK, ()),
        ("", MARK, ()),
        ("", {"bleeding": 2}, ()),
        ("", MARK, ()),
        ("", MARK, ()),
        (",6", {"bleeding": 4}, ()),
        (",6", {"bleeding": 5}, ()),
        ("", DEATH_SAVE, ()),
    ],
    "fire": [
        (",4", {"stress": 6}, ()),
        ("", {"min_stress": 3, "stress": 3}, ()),
        ("", MARK, EVERY_ROLL),
        ("", MARK, ()),
        (",0", {"strength": 25}, ()),
        (",3,4", {"body": 28}, ()),
        (",3,0", {"body": 22}, ()),
        (",6", MARK, ()),
        (",6", MARK, ()),
        ("", DEATH_SAVE, ()),
    ],
    "gore": [
        ("", MARK, EVERY_ROLL),
        ("", {"min_stress": 3, "stress": 3}, ()),
        ("", MARK, ()),
        ("", MARK, ()),
        (",7", {"strength": 28}, ()),
        ("", MARK, ()),
        ("", {"bleeding": 5}, ()),
        (",6", {"bleeding": 6}, ()),
        (",6", {"bleeding": 7}, ()),
        ("", {"status": "dead"}, ()),
    ],
}
SEVERITY = ["flesh", "minor", "minor", "minor", "minor", "major", "major", "lethal", "lethal", "fatal"]


@pytest.fixture
def room(crew):
    """Ana, with no class and no skill; Bo beside her; and a creature that no row may touch."""
    return crew.given('npc add Beast "C:65 I:55 W:3(20)"')


@pytest.mark.parametrize("row", range(1, 21))
def test_a_panic_row(room, row):
    dice, ana, bo = PANIC[row]
    room.do("stress ana 18")
    assert changes(room, f"panic ana -d {row}{dice}") == {"Ana": ana, **({"Bo": bo} if bo else {})}


@pytest.mark.parametrize(("dice", "stress"), [("2", 6), ("3", 6), ("1,5,1,1", 2), ("4,1", 5)])
def test_the_rows_that_a_calmer_character_can_reach(table, dice, stress):
    table.add("Ana", stress=5)
    table.do(f"panic ana -d {dice}")
    assert look(table, "ana", "stress", "sanity") == (stress, 30)


def test_compounding_problems_reads_both_dice_before_either_row_takes_its_own(table):
    table.add("Ana", stress=18)
    table.do("panic ana -d 18,19,4,2,9")
    assert look(table, "ana", "conditions") == {"heart_attack": 2 * HOUR, "overwhelmed": 9 * MINUTE}


def test_a_heart_attack_calls_a_death_save_when_wounds_reach_the_new_maximum(table):
    table.add("Ana", stress=19, wounds=1)
    table.do("panic ana -d 19,1")
    assert look(table, "ana", "max_wounds", "status", "owed") == (1, "down", ["death_save"])


@pytest.mark.parametrize("face", range(10))
@pytest.mark.parametrize("type", WOUNDS)
def test_a_wound_cell(room, type, face):
    dice, expected, hindered = WOUNDS[type][face]
    line = f"wound ana --type {type} -d {face}{dice}"
    assert room.events(f"{line} --dry-run", "wound.rolled")[0]["severity"] == SEVERITY[face]
    changed = changes(room, line)
    ana = changed.pop("Ana")
    conditions = ana.pop("conditions", {})
    assert conditions.pop("lethal_wound", None) == ("6 rounds" if face in (7, 8) else None)
    assert {**ana, **({"conditions": len(conditions)} if conditions else {})} == {"wounds": 1, **expected}
    assert changed == ({"Bo": {"stress": 3}} if (type, face) == ("bleeding", 1) else {})
    for roll in EVERY_ROLL if conditions else ():
        assert sway(room, roll) == ("[-]" if roll in hindered else ""), roll


@pytest.mark.parametrize("type", WOUNDS)
def test_a_creature_takes_a_wound_and_rolls_on_no_table(room, type):
    assert "over" in room.refuse(f"wound beast --type {type} -d 9")
    assert changes(room, f"wound beast --type {type}") == {"Beast": {"wounds": 1}}
    assert explained(room)


def test_a_creature_takes_any_condition_and_any_death_row_that_the_warden_gives_it(room):
    given = [f"condition add beast {id} --roll" for id in terms.spellings("condition").values()]
    lines = [line for line in dict.fromkeys(given) if " bleeding " not in line and " dying " not in line]
    Path("script.txt").write_text("\n".join([*lines, "stabilize beast", "save beast fear --roll", "wait 1w"]))
    room.do("run script.txt", "set beast status down --reason x")
    for face, status in {0: "unconscious", 1: "dying", 3: "comatose", 5: "dead"}.items():
        assert room.events(f"vitals beast -d {face} --dry-run", "status.changed")[0]["after"] == status
    assert explained(room)
