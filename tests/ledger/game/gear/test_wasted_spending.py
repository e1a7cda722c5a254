"""Nothing is spent to no effect, refusals count rightly, and what is timed ends on time."""

import pytest

from projections import View

SHIP = "ship add Tug --thrusters 40 --battle 30 --systems 50 --fuel 3"


@pytest.mark.parametrize("length", ["0d", "0s", '"0h 0m"'])
def test_a_journey_of_no_time_is_refused(game, length):
    game.do(SHIP)
    assert "ship burn" in game.refuse(f"ship travel tug {length}")


@pytest.mark.parametrize(("who", "item"), [("ana", "explosives"), ("tug", "stimpak"), ("tug", "magazine")])
def test_an_item_that_would_fall_on_nobody_needs_a_target_or_a_reason(game, who, item):
    game.do(SHIP, f"give {who} {item}")
    assert "--on" in game.refuse(f"use {who} {item}")
    game.do(f"use {who} {item} --reason door")
    assert game.items(who) == {}


@pytest.mark.parametrize(
    "treatment",
    ["medpod", "nanogel", "counselor", "pseudoflesh --choice body", "psychosurgery --choice min_stress"],
)
def test_a_treatment_with_nothing_to_restore_is_not_sold(game, treatment):
    game.do("pay ana 1mcr", "debt add ana 1 --to Bank")
    assert "would pay for nothing" in game.refuse(f"treat ana {treatment}")


@pytest.mark.parametrize("line", ["use ana stimpak --on bo,cy", "give bo,cy stimpak --from ana"])
def test_too_few_to_share_says_how_many_there_are(game, line):
    game.add("Cy")
    game.do("give ana stimpak")
    assert "Ana has only 1 × stimpak, and this takes 2" in game.refuse(line)


@pytest.mark.parametrize("line", ["pay bo,cy 50 --from ana", "buy bo,cy magazine --from ana"])
def test_too_little_for_a_group_gives_the_real_balance(game, line):
    game.add("Cy")
    game.do("pay ana 70")
    refusal = game.refuse(line)
    assert "Ana has 70cr" in refusal and "100cr" in refusal


def test_rounds_end_training_and_a_ships_conditions(game):
    game.do(SHIP, "condition add tug Jammed --for 20s", "train ana art --for 20s --free", "round")
    assert (game.conditions("tug"), game["ana"]["skills"]) == ({"Jammed": 20}, {})
    game.do("round", "train bo art --for 0d --free")
    assert (game.conditions("tug"), game["ana"]["skills"]) == ({}, {"art": "trained"})
    assert game["bo"]["skills"] == {"art": "trained"}


def test_time_left_stops_at_zero_for_the_dead(game):
    game.do(
        "condition add ana Dazed --custom --for 1m",
        "condition add ana Slow --custom --for 1r",
        "train ana art --for 1m --free",
    )
    game.do("set ana status dead --reason x", "round 3", "wait 1h")
    sheet = View(game.ledger).sheet("ana")
    dazed, slow = sheet["conditions"]
    assert (dazed["seconds_left"], slow["rounds_left"], sheet["training"]["seconds_left"]) == (0, 0, 0)
