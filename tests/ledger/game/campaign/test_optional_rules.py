"""The house rules that the game itself offers."""

import pytest


def test_armor_wears(game):
    game.do("rules set armor_wears yes", "equip ana vaccsuit", "damage ana 2", "damage ana 5")
    assert game.look("ana", "ap", "health") == (2, 10)


def test_critical_relief(game):
    game.do("rules set critical_relief yes", "stress ana 3", "check ana speed -d 11", "check ana speed -d 12")
    assert game["ana"]["stress"] == 4


def test_opt_in_stress(game):
    game.do("rules set opt_in_stress yes")
    assert game.reminders("save ana fear -d 55") == ["opt_in"]
    assert (game["ana"]["stress"], game.owed("ana")) == (2, [])
    game.do("save ana fear --stress 2 -d 50")
    assert game["ana"]["stress"] == 4


@pytest.mark.parametrize(("skill", "sessions"), [("art", 3), ("hacking", 5), ("command", 10)])
def test_rapid_skills(game, skill, sessions):
    game.do("rules set rapid_skills yes", f"train ana {skill} --free --reason x", "wait 9y")
    game.do(*["session start", "session end"] * (sessions - 1))
    assert game["ana"]["skills"] == {}
    game.do("session start", "session end")
    assert list(game["ana"]["skills"]) == [skill]


def test_a_game_session_in_cryosleep_trains_nobody(game):
    game.do("rules set rapid_skills yes", "train ana art --free", "hazard add ana cryosleep")
    game.do("session start", "session end")
    assert game["ana"]["training"]["sessions"] == 3


def test_lethality(game):
    game.do("rules set lethality yes", "equip ana vaccsuit", "damage ana 2", "damage bo 1")
    assert (game["ana"]["wounds"], game.look("bo", "wounds", "health")) == (0, (1, 12))


def test_fragility(game):
    game.do("rules set fragility yes")
    game.add("Cy", "--class android")
    assert (game["ana"]["max_wounds"], game["cy"]["max_wounds"]) == (1, 5)
    game.do("rules reset")
    assert (game["ana"]["max_wounds"], game["cy"]["max_wounds"]) == (2, 3)


def test_no_carryover(game):
    game.do("rules set no_carryover yes", "damage ana 40")
    assert game.look("ana", "wounds", "health") == (1, 12)


def test_simple_skills(game):
    game.do("rules set simple_skills yes", "skill add ana art")
    [roll] = game.events("check ana intellect --skill art -d 50,20", "check.rolled")
    assert (roll["target"], roll["outcome"]) == (35, "success")
    assert "mode" not in game.events("check bo intellect --skill art -d 50", "check.rolled")[0]


def test_only_a_later_option_needs_the_later_schema(game):
    assert [game.do(f"rules set {o} yes").public["schema"] for o in ("equal_succeeds", "lethality")] == [1, 2]
