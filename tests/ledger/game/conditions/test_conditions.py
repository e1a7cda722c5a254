"""Conditions on later rolls, the crew's effect on each other, and time."""

import pytest

from tests.ledger.game.sheets import changes, explained, look, rolled, sway

ROLLS = ("check ana combat", "save ana fear", "panic ana", "rest ana")


@pytest.mark.parametrize(
    ("condition", "marks"),
    [
        ("adrenaline_rush", ["[+]"] * 4),
        ("stimpak", ["[+]"] * 4),
        ("overwhelmed", ["[-]"] * 4),
        ("heart_attack", ["[-]"] * 4),
        ("spiraling", ["", "", "[-]", ""]),
        ("nightmares", ["", "", "", "[-]"]),
        ("rage", [""] * 4),
        ("Drunk --dis --on combat --on pánico", ["[-]", "", "[-]", ""]),
    ],
)
def test_a_condition_gives_advantage_or_disadvantage_to_the_rolls_that_it_names(crew, condition, marks):
    crew.do(f"condition add ana {condition}")
    assert [sway(crew, roll) for roll in ROLLS] == marks


def test_the_answer_names_the_source_and_straight_sets_it_aside_for_the_audit(crew):
    crew.do("condition add ana spiraling")
    assert "[-] from Spiraling" in crew.do("panic ana -d 12,13")
    assert "Set aside: Spiraling" in crew.do("panic ana --straight -d 12")
    assert crew.findings() == [(6, "overridden")]
    crew.do("condition remove ana spiraling")
    assert sway(crew, "panic ana") == ""


def test_any_advantage_cancels_any_number_of_disadvantages(crew):
    crew.do("condition add ana spiraling", "condition add ana overwhelmed")
    assert sway(crew, "panic ana --adv") == ""


@pytest.mark.parametrize("cell", ["fire -d 2", "gore -d 0"])
def test_next_roll_means_one_roll(crew, cell):
    crew.do(f"wound ana --type {cell}", "check ana speed -d 12,13")
    assert sway(crew, "check ana speed") == ""


def test_doomed_turns_criticals_before_two_dice_are_compared(crew):
    crew.do("condition add ana doomed")
    assert rolled(crew, "check ana combat -d 00")["outcome"] == "critical_failure"
    assert rolled(crew, "check ana combat --adv -d 11,80")["kept"] == 80


def test_loss_of_confidence_takes_the_bonus_of_the_skill_that_the_player_chooses(table):
    table.add("Ana", "--skill athletics --skill art", stress=8)
    table.do("panic ana -d 8")
    assert "Athletics" in table.refuse("settle ana --choice hacking")
    table.do("settle ana --choice art")
    assert rolled(table, "check ana speed --skill art -d 1")["target"] == 35
    assert rolled(table, "check ana speed --skill athletics -d 1")["target"] == 45


def test_nobody_owes_the_choice_of_more_skills_than_they_have(table):
    table.add("Ana", "--skill art", stress=18)
    table.do("panic ana -d 18,8,8")
    assert look(table, "ana", "owed") == ["choice"]


def test_a_loss_of_confidence_given_by_hand_keeps_its_time(table):
    table.add("Ana", "--skill art")
    table.do("condition add ana loss_of_confidence --for 1h")
    assert "Art gives no bonus" in table.do("settle ana --choice art")
    assert changes(table, "wait 1h") == {"Ana": {"conditions": {}}}


def test_what_only_the_warden_can_judge_is_a_reminder(crew):
    crew.do(*(f"condition add ana {id}" for id in ("coward", "frightened", "death_wish", "catatonic")))
    assert "flee" in crew.do("attack ana bo -d 50")
    assert "cannot act" in crew.do("check ana speed -d 1")
    sheet = " ".join(crew.do("sheet ana").split())
    assert "1d5 Stress" in sheet
    assert "Sanity Save" in sheet


# ---- the crew


def test_close_means_the_same_place_unless_the_command_says_otherwise(crew):
    crew.add("Cy")
    jumpy = "panic ana -d 3"
    crew.do("stress ana 1", "move cy Bridge")
    assert changes(crew, jumpy) == {"Ana": {"stress": 4}, "Bo": {"stress": 4}}
    assert changes(crew, f"{jumpy} --close cy") == {"Ana": {"stress": 5}, "Cy": {"stress": 4}}
    assert changes(crew, f"{jumpy} --close none") == {"Ana": {"stress": 6}}
    assert changes(crew, "move ana bridge", jumpy) == {"Ana": {"stress": 7}, "Cy": {"stress": 6}}


@pytest.mark.parametrize("back", ["bo", "none"])
def test_one_who_left_can_rejoin_the_crew_where_it_started(crew, back):
    crew.do("stress ana 1", "move ana Lab", f"move ana {back}", "panic ana -d 3")
    assert look(crew, "bo", "stress") == 4


def test_rage_reaches_all_the_living_crew_wherever_they_are(crew):
    crew.add("Cy")
    crew.do("stress ana 14", "move bo Lab", "wound cy --type gore -d 9")
    assert set(changes(crew, "panic ana -d 16,1")) == {"Ana", "Bo"}


def test_deflated_answers_only_a_failed_save_of_close_crew(crew):
    crew.do("condition add bo deflated")
    assert changes(crew, "save ana body -d 50") == {"Ana": {"stress": 3}, "Bo": {"stress": 3}}
    for line in ("save ana body -d 10", "check ana speed -d 50", "save ana body -d 50 --close none"):
        assert "Bo" not in changes(crew, line)
    assert changes(crew, "save bo body -d 50") == {"Bo": {"stress": 4}}


def test_a_marines_panic_spreads(crew):
    crew.add("Max", "--class marine", stress=12)
    assert changes(crew, "panic max -d 13") == {}
    assert changes(crew, "panic max -d 12")["Bo"] == {"owed": ["save"]}
    assert changes(crew, "save ana,bo fear -d 10,77,3") == {
        "Ana": {"owed": [], "stress": 4},
        "Bo": {"owed": [], "stress": 4},
        "Max": {"stress": 14},
    }


def test_a_marine_who_retires_still_shakes_the_crew(crew):
    crew.add("Max", "--class marine", stress=20)
    assert changes(crew, "panic max -d 20,10,50") == {"Bo": {"stress": 3}, "Max": {"status": "retired"}}


def test_an_android_hinders_the_fear_saves_of_close_crew(crew):
    crew.add("Unit", "--class android")
    rolls = ("save ana fear", "save ana sanity", "save unit fear", "save ana fear --close bo")
    assert [sway(crew, roll) for roll in rolls] == ["[-]", "", "", ""]


def test_a_scientists_failed_sanity_save_stresses_close_crew(crew):
    crew.add("Doc", "--class scientist")
    crew.do("move bo Lab")
    assert changes(crew, "save doc sanity -d 50") == {"Doc": {"stress": 3}, "Ana": {"stress": 3}}
    assert changes(crew, "save doc fear -d 50", "save doc sanity -d 10") == {"Doc": {"stress": 4}}


def test_a_teamster_has_advantage_on_one_panic_check_a_session_when_asked(crew):
    crew.add("Tam", "--class teamster")
    crew.do("session start")
    assert sway(crew, "panic tam") == ""
    assert not crew.events("panic tam --trauma -d 2,15", "panic.rolled")[0]["panicked"]
    assert "already used" in crew.refuse("panic tam --trauma -d 2,15")
    assert "teamster" in crew.refuse("panic ana --trauma -d 2,15")
    crew.do("session end", "session start")
    assert sway(crew, "panic tam --trauma") == "[+]"
    assert explained(crew)


# ---- time


def test_bleeding_adds_up_ignores_armor_and_dr_and_wounds_as_bleeding(table):
    table.add("Ana", ap=10, dr=3, max_wounds=5)
    table.do("wound ana --type gunshot -d 4", "wound ana --type bleeding -d 5")
    assert changes(table, "round 2") == {"Ana": {"health": 2}}
    assert changes(table, "round -d 3") == {"Ana": {"health": 9, "wounds": 3, "bleeding": 6}}


@pytest.mark.parametrize(("face", "dice"), [(7, "10,9"), (8, "10,5,4")])
def test_burning_is_an_ordinary_hit_that_wounds_as_fire(table, face, dice):
    table.add("Ana", ap=3, dr=1, max_wounds=3)
    table.do(f"wound ana --type fire -d {face},9", f"round -d {dice},4,5")
    assert look(table, "ana", "ap", "health", "wounds", "strength") == (0, 9, 2, 30)


def test_a_lethal_wound_counts_down_to_a_death_save_and_the_dying_to_death(crew):
    crew.do("wound ana --type blunt -d 7,3", "round 2")
    assert look(crew, "ana", "status") == "active"
    crew.do("round")
    assert look(crew, "ana", "status", "owed") == ("down", ["death_save"])
    crew.do("vitals ana -d 1,2", "round")
    assert look(crew, "ana", "status") == "dying"
    crew.do("round")
    assert look(crew, "ana", "status") == "dead"


def test_stabilizing_stops_bleeding_burning_and_countdowns(table):
    table.add("Ana", max_wounds=4)
    table.do("wound ana --type fire -d 7,2", "wound ana --type gore -d 8")
    assert changes(table, "stabilize ana") == {"Ana": {"bleeding": 0, "conditions": {}, "owed": []}}
    table.do("wound ana --type blunt -d 9", "vitals ana -d 2,1", "stabilize ana", "round 20")
    assert look(table, "ana", "status", "health") == ("unconscious", 12)


def test_the_unconscious_wake_on_time(crew):
    crew.do("wound ana --type blunt -d 9", "vitals ana -d 0,1,2,3", "wait 4m", "round 5")
    assert look(crew, "ana", "status") == "unconscious"
    assert changes(crew, "round") == {"Ana": {"status": "active", "conditions": {}}}


def test_waiting_ends_timed_effects_and_leaves_danger_to_rounds(crew):
    crew.do("condition add ana rage --for 1h30m", "condition add ana Dazed --custom --for 9r")
    crew.do("condition add ana coward", "wound bo --type gore -d 7,2", "wait 1m")
    assert look(crew, "ana", "conditions") == {"rage": 89 * 60, "Dazed": "3 rounds", "coward": None}
    assert changes(crew, 'wait "1 hora 29 minutos"') == {"Ana": {"conditions": {"coward": None}}}
    assert "still in danger" in crew.do("wait 1w")
    assert explained(crew)


def test_a_condition_that_goes_with_a_status_brings_it_and_takes_it_away(crew):
    dying = {"status": "dying", "conditions": {"dying": "3 rounds"}}
    assert changes(crew, "condition add ana dying -d 3") == {"Ana": dying}
    assert changes(crew, "condition remove ana dying")["Ana"]["status"] == "unconscious"
    assert changes(crew, "condition add bo unconscious --for 5m")["Bo"]["status"] == "unconscious"
    assert changes(crew, "condition remove bo unconscious")["Bo"]["status"] == "active"
    assert changes(crew, "condition add bo lethal -d 1", "round")["Bo"]["status"] == "down"


@pytest.mark.parametrize("between", [["wait 2w"], ["session end", "session start"]])
def test_a_new_fight_counts_its_rounds_from_one(game, between):
    game.do("session start", "round 2", *between)
    assert [data["number"] for data in game.events("round 2", "round.passed")] == [1, 2]


def test_a_skill_chosen_for_a_group_must_be_each_members(game):
    game.do("skill add ana firearms", "skill add bo art", "condition add all loss_of_confidence")
    assert "Bo does not have Firearms" in game.refuse("settle ana,bo --choice Firearms")
