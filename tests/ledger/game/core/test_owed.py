"""The order of dice, groups, owed rolls, and the three ways that dice arrive."""

import re

import pytest

from ledger import Ledger
from ledger.store.locations import open_store
from tests.ledger.game.sheets import changes, everyone, look
from tests.support.driver import Table, parse, split


def test_a_group_rolls_in_turn_and_the_consequences_follow_in_member_order(crew):
    events = crew.json("save bo,ana fear -d 77,88,19,20")["events"]
    assert [(e["character"], e["kept"]) for e in events if "kept" in e] == [
        ("Bo", 77),
        ("Ana", 88),
        ("Bo", 19),
        ("Ana", 20),
    ]


def test_a_group_that_settles_takes_its_dice_in_the_same_order(crew):
    crew.do("save all fear")
    assert [roll["kept"] for roll in crew.events("settle all -d 77,20", "save.rolled")] == [77, 20]


def test_a_group_is_judged_on_the_sheets_as_they_were(crew):
    crew.do("stress ana 1")
    assert [roll["panicked"] for roll in crew.events("panic all -d 3,3", "panic.rolled")] == [True, False]
    assert look(crew, "bo", "stress") == 4


def test_each_member_takes_the_faces_that_their_own_roll_needs(crew):
    crew.do("condition add ana overwhelmed")
    assert [roll["dice"] for roll in crew.events("save all body -d 1,2,3", "save.rolled")] == [[1, 2], [3]]


def test_a_called_save_is_owed_blocks_nothing_and_is_settled_oldest_first(crew):
    crew.do("save all fear --mod 10", "save ana fear", "check ana speed -d 1", "save ana body -d 1")
    crew.do("set ana fear 20 --reason x")
    assert crew.sheet("ana")["owed"] == [{"kind": "save", "entry": 4}, {"kind": "save", "entry": 5}]
    assert [crew.events("save ana fear -d 1", "save.rolled")[0]["target"] for _ in range(2)] == [30, 20]
    assert [due["character"] for due in crew.json("owed")] == ["Bo"]


@pytest.mark.parametrize("roll", ["save all fear", "panic all", "rest all"])
def test_too_few_dice_for_a_group_leave_one_roll_owed_not_two(crew, roll):
    crew.do(roll, f"{roll} -d 10")
    assert [(due["character"], due["entry"]) for due in crew.json("owed")] == [("Bo", 4)]


def test_an_owed_roll_keeps_who_was_close(crew):
    crew.do("stress ana 1", "panic ana --close none")
    assert "Bo" not in changes(crew, "panic ana -d 3")


def test_waiving_takes_the_oldest_and_the_audit_lists_it(crew):
    crew.do("panic ana", "save ana fear", "waive ana --reason forgotten")
    assert (look(crew, "ana", "owed"), crew.findings()) == (["save"], [(6, "overridden")])


def test_an_effect_whose_duration_is_owed_is_in_force_and_counts_from_its_cause(crew):
    crew.do("stimpak ana -d 1", "wait 3m")
    assert "[+] from Stimpak" in crew.do("check ana speed -d 1,2")
    assert changes(crew, "settle ana -d 5") == {"Ana": {"conditions": {"stimpak": 120}, "owed": []}}
    crew.do("wound bo --type blunt -d 7", "round 3", "settle bo -d 2")
    assert look(crew, "bo", "status") == "down"


def test_the_ledger_rolls_only_when_it_should(crew):
    def sources(table, line):
        return [event["source"] for event in table.json(line)["events"] if "source" in event]

    app = Table.new("app.mledger", "--dice app")
    app.add("Ana")
    assert sources(app, "stimpak ana") == ["app", "app"]
    assert sources(app, "stimpak ana -d 3") == ["table"]
    assert sources(crew, "stimpak ana") == []
    assert sources(crew, "stimpak bo -d 3 --roll") == ["table", "app"]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_suggested_command_settles_the_roll_that_it_stands_beside(table, lang):
    table.add("Ana O'Neil", "--class marine --skill art", stress=20, max_wounds=9)
    table.add("Ana Bo", "--class android", stress=9)
    table.do(
        'npc add Beast "C:65 Claws 2d10 DMG I:55 W:3(20)"',
        "panic neil -d 18,8,18",
        "check neil speed --adv",
        "check neil speed --mod 5",
        "panic neil --dis",
        "rest neil",
        "wound neil --adv",
        "wound neil --type fire -d 7",
        "round",
        "attack beast neil",
        'attack bo beast --weapon "pulse rifle" -d 10',
        "shore-leave bo --port X -d 10",
        "stimpak bo",
        "wound bo --type blunt -d 9",
    )
    answers = {"d100": "10", "d20": "2", "d10": "3", "d5": "3", "type": "gunshot", "skill": "art"}
    kinds = set()
    # Taking the newest first proves that a suggestion reaches past older rolls.
    while owed := table.json(f"--lang {lang} owed"):
        due = owed[-1]
        line = re.sub(r"<(\w+)>", lambda blank: answers.get(blank[1], "fear"), due["command"])
        settled = table.events(line, "owed.settled")[0]
        assert (settled["character"], settled["before"]["kind"], settled["before"]["entry"]) == (
            due["character"],
            due["kind"],
            due["entry"],
        ), line
        kinds.add(due["kind"])
    assert kinds == {"check", "save", "panic", "wound", "death_save", "effect", "choice"}
    assert table.findings() == []


# Each line with its faces, then the commands that bring the same faces late.
SCENES = {
    "a panic that spreads": [
        ("save ana fear", [77, 1, 4, 5, 6, 88, 2], ["ana 77", "ana 1", "ana 4", "ana 5,6", "bo 88", "bo 2"]),
        ("check ana combat", [60, 20], ["ana 60,20"]),
    ],
    "a fight": [
        (
            "attack bo ana --weapon flamethrower",
            [10, 9, 8, 2, 7, 3, 10, 20],
            ["bo 10", "bo 9,8", "ana 2,7", "ana 10,20", "ana 3"],
        ),
        ("round", [5, 5, 5, 4, 6], ["ana 5,5", "ana 5", "ana 4,6"]),
    ],
    "recovery": [
        ("stimpak ana", [4, 9], ["ana 4,9"]),
        ("rest bo", [13], ["bo 13"]),
        ("shore-leave ana --port A --into body", [10, 50, 2, 3], ["ana 10,50", "ana 2,3"]),
    ],
}


@pytest.mark.parametrize("scene", SCENES)
def test_typed_late_and_generated_dice_give_the_same_sheets(scene):
    typed, late, generated = tables = [Table.new(f"{n}.mledger") for n in range(3)]
    for table in tables:
        table.add("Ana", "--class marine", stress=9)
        table.add("Bo", stress=6)
    start = everyone(typed)
    for line, faces, settlings in SCENES[scene]:
        typed.do(f"{line} -d {','.join(map(str, faces))}")
        late.do(line, *("settle {} -d {}".format(*settling.split()) for settling in settlings))
        with Ledger(open_store(generated.where), lambda die, left=[*faces]: left.pop(0)) as ledger:
            ledger.record(parse(split(f"{line} --roll")).value)
    assert everyone(typed) == everyone(late) == everyone(generated) != start
    assert [table.findings() for table in tables] == [[], [], []]
