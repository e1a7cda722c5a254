"""What a ship's class does, and who may help with its rolls."""

import pytest

from tests.ledger.game.engine import Engine

STATS = "--thrusters 40 --battle 20 --systems 50 --megadamage 1d5"


def ships(game, own, other):
    game.do(f"ship add Magpie {STATS} --class {own}", f"ship add Raider {STATS} --class {other}")


@pytest.mark.parametrize(("own", "other"), [("II", "I"), ("I", "0"), ("V", "I")])
@pytest.mark.parametrize("helper", ["", "--by ana"])
def test_a_higher_class_has_advantage_on_the_check_and_the_megadamage(game, own, other, helper):
    ships(game, own, other)
    [roll] = game.events(f"attack magpie raider {helper} -d 61,12,2,4", "ship.rolled")
    assert (roll["kept"], roll["outcome"], game["raider"]["megadamage"]) == (12, "success", 4)


def test_an_owed_attack_keeps_the_advantage_that_it_was_called_with(game):
    ships(game, 2, 1)
    game.do("attack magpie raider", "set raider class 5 --reason x", "attack magpie raider -d 61,12")
    game.do("settle ana -d 2,4")
    assert game["raider"]["megadamage"] == 4


@pytest.mark.parametrize(
    ("own", "other", "option"), [(1, 1, ""), (1, 2, ""), (2, 1, "--straight"), (1, 3, "--reason x")]
)
def test_any_other_attack_takes_one_die(game, own, other, option):
    ships(game, own, other)
    game.do(f"attack magpie raider {option} -d 12,2")
    assert game["raider"]["megadamage"] == 2


def test_a_ship_two_classes_above_cannot_be_attacked_without_a_reason(game):
    ships(game, 0, 2)
    assert "2 classes above" in game.refuse("attack magpie raider -d 12,2")


def test_overruling_a_hidden_ships_class_is_secret(game):
    game.do(f"ship add Magpie {STATS}", f"ship add Raider {STATS} --class 4 --hidden")
    entry = game.do("attack magpie raider --reason x -d 12,2")
    assert [event.hidden for event in entry.events if event.topic == "warden.overruled"] == [True]


def test_class_0_pays_as_class_1(game):
    ships(game, "J0C-0", 1)
    game.do("pay magpie 4mcr", "ship refuel magpie 2", "damage magpie 1", "ship repair magpie -d 3")
    assert game.look("magpie", "class", "credits") == (0, 998_000)


@pytest.mark.parametrize("move", ["move all Dock", "move ana magpie"])
@pytest.mark.parametrize("roll", ["check magpie systems", "attack magpie raider", "ship maintain magpie"])
def test_a_helper_who_is_ashore_needs_a_reason(game, move, roll):
    ships(game, 1, 1)
    game.do(move)
    assert "Bo is not aboard Magpie" in game.refuse(f"{roll} --by bo -d 12")
    assert game.events(f"{roll} --by bo --reason radio -d 12", "ship.rolled")[0]["helper"] == game["bo"]["id"]


def test_a_helper_rolls_their_own_dice_when_nobody_is_aboard():
    game = Engine("players")
    ships(game, 1, 1)
    assert game.events("attack magpie raider --by bo", "ship.rolled") == []
    game.do("settle bo -d 12")
    assert (game.owed("bo"), game["raider"]["megadamage"]) == (["effect"], 0)
    assert len(game.events("check raider systems", "ship.rolled")) == 1
    assert game.unexplained() == []
