"""Checks, Saves, Stress and Panic Checks."""

import pytest

from tests.ledger.game.sheets import changes, look, rolled


@pytest.mark.parametrize(
    ("combat", "options", "target", "kept", "outcome"),
    [
        (35, "--skill athletics --adv -d 66,43", 45, 43, "success"),
        (14, "--adv -d 22,56", 14, 56, "failure"),
        (36, "--skill athletics --dis -d 54,77", 46, 77, "critical_failure"),
        (45, "--adv -d 23,44", 45, 44, "critical_success"),
        (40, "--dis -d 66,74", 40, 66, "critical_failure"),
        (44, "-d 44", 44, 44, "critical_failure"),
        (95, "-d 92", 95, 92, "failure"),
        (0, "-d 00", 0, 0, "critical_success"),
        (0, "-d 100", 0, 0, "critical_success"),
        (35, "-d 07", 35, 7, "success"),
        (120, "-d 99", 120, 99, "critical_failure"),
        (35, "--mod -10 -d 25", 25, 25, "failure"),
        (35, "--mod +10 --adv --dis -d 43", 45, 43, "success"),
    ],
)
def test_a_check(table, combat, options, target, kept, outcome):
    table.add("Ana", "--skill athletics", combat=combat)
    (roll,) = table.events(f"check ana combat {options}", "check.rolled")
    assert (roll["target"], roll["kept"], roll["outcome"], roll["source"]) == (target, kept, outcome, "table")
    stress = 3 if "failure" in outcome else 2
    assert look(table, "ana", "stress", "owed") == (stress, ["panic"] * (outcome == "critical_failure"))


def test_each_tier_gives_its_bonus_to_checks_and_saves(table):
    table.add("Ana", "--skill athletics --skill firearms --skill command --skill Cooking:expert")
    for skill, bonus in {"athletics": 10, "firearms": 15, "command": 20, "cooking": 15}.items():
        assert rolled(table, f"check ana speed --skill {skill} -d 1")["target"] == 35 + bonus
        assert rolled(table, f"save ana fear --skill {skill} -d 1")["target"] == 40 + bonus


def test_a_skill_that_is_lacking_gives_nothing_and_the_answer_says_so(crew):
    answer = crew.do("check ana intellect --skill hacking -d 40")
    assert "needed under 35" in answer
    assert "Hacking is not on the sheet" in answer


def test_the_answer_shows_the_arithmetic(table):
    table.add("Ana", "--skill firearms")
    answer = table.do("check ana combat --skill firearms --mod -5 --adv -d 55,56")
    for part in ("45 = Combat 35 + Firearms 15 - modifier 5", "55, 56", "doubles are critical", "2 → 3"):
        assert part in answer


def test_the_warden_sets_the_cost_of_a_failure(crew):
    assert changes(crew, "save ana fear --stress 3 -d 50") == {"Ana": {"stress": 5}}
    assert changes(crew, "save ana fear --stress 1d5 -d 50,4") == {"Ana": {"stress": 9}}
    assert changes(crew, "save ana fear --stress 0 -d 50", "save ana fear --stress 3 -d 10") == {}


def test_a_critical_failure_adds_its_stress_before_the_panic_check(crew):
    (panic,) = crew.events("save ana fear -d 77,3", "panic.rolled")
    assert (panic["stress"], panic["kept"], panic["panicked"]) == (3, 3, True)


def test_a_ruling_counts_with_or_without_dice(crew):
    assert changes(crew, "check ana combat -d 71 --ruled success --reason luck") == {}
    ruled = "save bo fear --ruled critical-failure --reason ambush"
    assert changes(crew, ruled) == {"Bo": {"stress": 3, "owed": ["panic"]}}
    assert crew.findings() == [(4, "overridden"), (5, "overridden")]


@pytest.mark.parametrize(("flag", "total"), [("--adv", 9), ("--dis", 4)])
def test_an_amount_is_rolled_twice(crew, flag, total):
    assert crew.events(f"roll 2d10+1 {flag} -d 1,2,3,5", "dice.rolled")[0]["total"] == total
    assert changes(crew, f"damage ana 2d10+1 {flag} -d 1,2,3,5") == {"Ana": {"health": 12 - total}}


def test_stress_takes_every_form_of_amount_and_stops_at_the_minimum(crew):
    assert look(crew, "ana", "stress", "min_stress") == (2, 2)
    for amount, stress in (("2", 4), ("+2", 6), ("1d5 -d 5", 11), ("-3", 8), ("-1d10 -d 0", 2)):
        assert changes(crew, f"stress ana {amount}") == {"Ana": {"stress": stress}}


def test_the_minimum_may_be_zero_and_lifts_stress_when_raised(table):
    table.add("Ana", min_stress=0, stress=1)
    assert changes(table, "stress ana -5") == {"Ana": {"stress": 0}}
    assert changes(table, "set ana min_stress 6 --reason scar") == {"Ana": {"stress": 6, "min_stress": 6}}


def test_stress_beyond_twenty_wears_down_what_was_rolled(table):
    table.add("Ana", stress=19)
    assert changes(table, "check ana speed --stress 3 -d 50") == {"Ana": {"stress": 20, "speed": 33}}
    assert changes(table, "save ana body -d 50") == {"Ana": {"body": 34}}
    assert changes(table, "stress ana 2") == {"Ana": {"sanity": 28}}
    assert changes(table, "stress ana 99 --overflow fear") == {"Ana": {"fear": 0}}


@pytest.mark.parametrize(
    ("dice", "kept", "panicked"),
    [
        ("-d 13", 13, False),
        ("-d 12", 12, True),
        ("--adv -d 5,13", 13, False),
        ("--dis -d 5,13", 5, True),
        ("--adv -d 5,12", 5, True),
        ("--dis -d 5,12", 12, True),
        ("--adv -d 14,19", 19, False),
        ("--dis -d 14,19", 14, False),
    ],
)
def test_a_panic_check_holds_above_stress_and_costs_none(table, dice, kept, panicked):
    table.add("Ana", stress=12)
    (roll,) = table.events(f"panic ana {dice}", "panic.rolled")
    assert (roll["kept"], roll["panicked"]) == (kept, panicked)
    conditions = {{5: "coward", 12: "haunted"}[kept]: None} if panicked else {}
    assert look(table, "ana", "stress", "conditions") == (12, conditions)


def test_only_the_dice_that_pick_a_row_read_from_zero(crew):
    assert crew.events("roll 1d10 -d 0", "dice.rolled")[0]["total"] == 10
    assert crew.events("roll 1d100 -d 00", "dice.rolled")[0]["total"] == 100
    assert crew.events("wound ana --type blunt -d 10", "wound.rolled")[0]["row"] == 0


def test_a_second_face_for_advantage_and_disadvantage_that_cancel_is_explained(game):
    game.do("equip ana vaccsuit")
    assert "[+] from the Warden and [-] from vaccsuit cancel" in game.refuse("check ana speed --adv -d 71,22")
