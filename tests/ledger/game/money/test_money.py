"""Credits, pay and debt."""

import pytest

from ledger import Refused, commands
from ledger.game.money.rules import format_sum, parse_sum


@pytest.mark.parametrize(
    ("typed", "credits"),
    [
        ("1400", 1400), ("1,400cr", 1400), ("1.400", 1400), ("1 400 credits", 1400), ("1.4kcr", 1400),
        ("2,5 kcr", 2500), ("4K", 4000), ("1mcr", 10**6), ("1BCR", 10**9), ("1,000bcr", 10**12),
        ("1.125kcr", 1125), (".5kcr", 500), ("50 créditos", 50), ("1.000.000", 10**6),
        ("1,200.5kcr", 1_200_500),
    ],
)  # fmt: skip
def test_sums_as_people_write_them(typed, credits):
    assert parse_sum(typed).credits == credits
    assert parse_sum(format_sum(credits), "es").credits == credits


def test_three_digits_after_a_mark_are_not_guessed_at_in_spanish():
    with pytest.raises(Refused, match="decimals or thousands"):
        parse_sum("1.250kcr", "es")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("pay ana 1.5", "fraction"),
        ("pay ana 1.2345kcr", "fraction"),
        ("pay ana lots", "1.4kcr"),
        ("pay ana -5", "below zero"),
        ("pay ana 1001bcr", "1,000bcr"),
        ("pay ana 5 --from ana", "both ends"),
        ("pay ana 5 --from bo", "Bo has 0cr, and this takes 5cr"),
        ("charge ana 5", "--reason"),
        ("pay ana salary", "no skills"),
        ("debt add ana 0 --to Bank", "above 0"),
        ("debt pay ana 5 --to Bank", "no debts"),
        ("buy ana revolver --price 1d10", "fixed sum"),
    ],
)
def test_bad_sums(game, line, says):
    assert says in game.refuse(line)


def test_a_balance_stops_at_the_limit(game):
    game.do(commands.Pay("ana", 10**12))
    assert "1,000bcr" in game.refuse("pay ana 1")


def test_a_transfer_names_both_its_ends(game):
    assert "credits" not in game["ana"]
    game.do("pay all 4kcr")
    moves = game.events("pay bo 1.5kcr --from ana", "credits.moved")
    assert [(m["from"], m["to"], m["amount"], m["after"]) for m in moves] == [
        ("c2", "c3", 1500, 2500),
        ("c2", "c3", 1500, 5500),
    ]


def test_a_split_charge_loses_no_credit(game):
    game.do("pay all 100", "charge all 101 --split", "charge all 10")
    assert (game["ana"]["credits"], game["bo"]["credits"]) == (39, 40)


def test_the_warden_can_allow_an_overdraft(game):
    overruled = game.events("charge ana 30 --reason tab", "warden.overruled")
    assert (overruled, game["ana"]["credits"]) == ([{"about": "balance", "reason": "tab"}], -30)


def test_spending_stands_in_doubt_when_the_pay_before_it_is_voided(game):
    game.do("pay ana 100", "pay bo 60 --from ana")
    assert game.events("void 4 --reason x --accept", "ruling.questioned")[0]["why"] == "refused"
    assert (game["ana"]["credits"], game["bo"]["credits"]) == (-60, 60)


def test_starting_credits(game):
    game.add("Cy", "--credits roll --item crowbar -d 4,9")
    game.add("Di", "--credits roll -d 4,9")
    game.add("Ed", "--credits 2d10x10")
    game.do("settle ed -d 1,2")
    game.do("character roll Fay --class marine --skill firearms --credits 2d10x10 -d " + "1," * 15 + "4,9")
    assert [game[name]["credits"] for name in ("cy", "di", "ed", "fay")] == [130, 1300, 30, 130]


def test_salary_follows_skills(game):
    game.add("Cy", "--skill art --skill rimwise --skill firearms")
    game.add("Di", "--skill command")
    game.do("pay cy salary", 'pay di "sueldo x3"')
    assert (game["cy"]["credits"], game["di"]["credits"]) == (2000, 6000)


def test_each_creditor_raises_minimum_stress_until_paid(game):
    game.do("debt add ana 1kcr --to Bank", "debt add ana 500 --to bank")
    assert game.look("ana", "min_stress", "stress", "credits") == (3, 3, None)
    game.do("debt add ana 10 --to Bo", "pay ana 2kcr", "debt pay ana 1kcr --to bank")
    assert game["ana"]["min_stress"] == 3
    assert "owes 500cr" in game.refuse("debt pay ana 501 --to Bank")
    assert "Bank, Bo" in game.refuse("debt pay ana 5")
    game.do("debt pay ana all --to Bank", "debt pay ana 10")
    assert game.look("ana", "min_stress", "stress", "credits", "debts") == (2, 3, 490, None)
    assert game["bo"]["credits"] == 10


def test_a_debt_can_be_forgiven(game):
    game.do("debt add ana 1kcr --to Bank", "debt pay ana all --free")
    assert game.look("ana", "min_stress", "credits", "debts") == (2, None, None)


def test_setting_credits_is_a_movement(game):
    game.do("pay ana 100")
    [move] = game.events("set ana credits 40 --reason recount", "credits.moved")
    assert (move["from"], move["to"], move["amount"], move["after"]) == ("c2", None, 60, 40)


def test_texts_and_high_score(game):
    game.add("Cy", '--pronouns they --trinket "a brass key" --patch Lucky --bio Drifter --high-score 2')
    game.do(
        "set cy patch none --reason x", "set ana pronouns she --reason x", "set bo status retired --reason x"
    )
    game.do("session start", "session end")
    assert game.look("cy", "pronouns", "trinket", "patch", "bio") == ("they", "a brass key", None, "Drifter")
    assert [game.look(name, "high_score") for name in ("ana", "bo", "cy")] == [1, None, 3]


def test_a_creditor_is_paid_whatever_they_are_called_by_then(game):
    game.do("debt add ana 10 --to Bo", "rename bo Boris", "pay ana 10", "debt pay ana all")
    assert game["boris"]["credits"] == 10


@pytest.mark.parametrize("typed", ["500cr", "500", "credits"])
def test_money_is_not_taken_for_an_item(game, typed):
    assert "`pay`" in game.refuse(commands.Give("ana", typed))


@pytest.mark.parametrize("renaming", ["rename bo Vega", "set bo name Vega --reason typo"])
def test_a_creditor_who_is_renamed_is_still_one_creditor(table, renaming):
    table.add("Ana")
    table.add("Bo")
    table.do("pay ana 2kcr", "debt add ana 1kcr --to Bo", renaming, "debt add ana 1kcr --to Vega")
    ana = table.sheet("ana")
    assert (ana["debts"], ana["min_stress"]) == ([{"to": "Vega", "amount": 2000}], 2)
    table.do("debt pay ana all --to vega")
    assert (table.sheet("vega")["credits"], table.sheet("ana")["min_stress"]) == (2000, 2)
    assert table.do("recap").count("clears") == 1 and table.json("audit")["ok"]


def test_a_debt_to_a_ship_follows_its_name(table):
    table.add("Ana")
    table.do("ship add Magpie --thrusters 30 --battle 30 --systems 30", "debt add ana 1kcr --to Magpie")
    assert "The debt is now to Heron" in table.do("rename magpie Heron")
    assert table.sheet("ana")["debts"] == [{"to": "Heron", "amount": 1000}]


def test_clearing_a_retired_characters_debt_lowers_minimum_stress(game):
    game.do("pay ana 1kcr", "debt add bo 1kcr --to Vance", "set bo status retired --reason x")
    game.do("debt pay bo 1kcr --from ana", "set bo status active --reason x")
    assert game["bo"]["min_stress"] == 2


def test_an_owed_price_beyond_the_balance_names_a_remedy_that_exists(game):
    game.do("pay ana 10kcr", "charge ana 2d10kcr")
    assert "`waive`" in game.refuse("settle ana -d 9,9")
    game.do("waive ana --reason x", "charge ana 18kcr --reason x")
    assert game["ana"]["credits"] == -8000


def test_the_salary_that_falls_due_is_that_of_the_skills_before_the_wait(game):
    game.do("skill add ana zero-g", "pay ana salary", "train ana piloting --free")
    [due] = game.events("wait 6y", "due.fell")
    assert due["credits"] == 72 * 500


def test_a_groups_leave_keeps_its_days_when_one_of_them_retires(game):
    game.do("pay all 5kcr", "shore-leave all --port C --pay", "set ana status retired --reason x")
    assert "elapse" in [owed["step"]["do"] for owed in game["bo"]["owed"].values()]
