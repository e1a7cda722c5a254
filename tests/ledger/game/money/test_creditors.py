"""Who counts as one creditor, and which debts raise Minimum Stress."""

import pytest

SHIP = 'ship add "The Magpie" --thrusters 40 --battle 30 --systems 50 --bankruptcy 30'


def debts(game, name):
    return {creditor: debt["amount"] for creditor, debt in game[name].get("debts", {}).items()}


@pytest.mark.parametrize(
    ("first", "second"),
    [("Bank", "the bank"), ("the bank", "BANK"), ("Banco", "the bank"), ("La Compañía", "compania")],
)
def test_an_article_makes_no_second_creditor(game, first, second):
    game.do(f'debt add ana 5 --to "{first}"', f'debt add ana 7 --to "{second}"')
    assert (debts(game, "ana"), game["ana"]["min_stress"]) == ({first: 12}, 3)
    game.do(f'debt pay ana all --to "{second}" --free')
    assert (debts(game, "ana"), game["ana"]["min_stress"]) == ({}, 2)


def test_a_failed_bankruptcy_save_owes_the_same_bank(game):
    game.do(SHIP, "debt add ana 5 --to Bank", "ship bankruptcy magpie -d 50,2")
    assert (debts(game, "magpie"), game["ana"]["min_stress"]) == ({"Bank": 2_000_000}, 3)


@pytest.mark.parametrize("line", ["ana 5 --to Bo", "ana 5 --to ruiz", "magpie 5 --to Bo"])
def test_a_debt_to_a_crewmate_does_not_raise_minimum_stress(game, line):
    game.add("Cy Ruiz")
    game.do(SHIP, f"debt add {line}")
    assert [game[name]["min_stress"] for name in ("ana", "bo", "cy")] == [2, 2, 2]
