"""An owed Fear Save keeps the androids who were Close when it was called."""

import pytest


@pytest.mark.parametrize("answer", ["settle ana", "save ana fear"])
@pytest.mark.parametrize(
    "leaving",
    [
        "move unit Hold",
        "move ana Hold",
        "set unit status dead --reason x",
        "set unit class marine --reason x",
    ],
)
def test_an_owed_fear_save_keeps_its_disadvantage_when_the_android_is_gone(game, answer, leaving):
    game.add("Unit", "--class android")
    game.do("save ana fear", leaving)
    [roll] = game.events(f"{answer} -d 10,12", "save.rolled")
    assert (roll["mode"], roll["kept"]) == ("dis", 12)


@pytest.mark.parametrize("answer", ["settle ana", "save ana fear"])
def test_an_owed_fear_save_gains_no_disadvantage_when_an_android_arrives(game, answer):
    game.add("Unit", "--class android --place Hold")
    game.do("save ana fear", "move unit ana")
    game.add("Other", "--class android")
    [roll] = game.events(f"{answer} -d 10", "save.rolled")
    assert "mode" not in roll


def test_close_on_the_answer_overrides_the_androids_that_were_close(game):
    game.add("Unit", "--class android")
    game.do("save ana fear")
    [roll] = game.events("save ana fear --close none -d 10", "save.rolled")
    assert "mode" not in roll
