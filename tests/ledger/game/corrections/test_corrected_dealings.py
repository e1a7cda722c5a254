"""What a later entry meant stays the same when a correction changes what was held or owed."""

import pytest

GHOST = "ship add Ghostship --thrusters 35 --battle 20 --systems 40 --hidden --as"


@pytest.fixture
def game(game):
    yield game
    assert game.unexplained() == []


def void(game, entry):
    game.do(f"void {entry.number} --reason x --accept")


def amend(game, entry, line):
    game.do(f'amend {entry.number} "{line}" --reason x --accept')


def test_each_owed_roll_keeps_its_own_dice(game):
    first = game.do("pay ana 2d10x100")
    game.do("pay ana 2d10x10", "settle ana -d 5,5", "settle ana -d 1,1")
    void(game, first)
    assert (game["ana"]["credits"], game.owed("ana")) == (20, [])


def test_an_overdose_stays_with_its_dose(game):
    game.do("stimpak ana -d 5,5")
    second = game.do("stimpak ana -d 5,5")
    game.do("stimpak ana -d 5,5", "settle ana -d 9", "settle ana -d 1")
    void(game, second)
    assert game["ana"]["status"] == "down"


def test_a_wound_that_moves_to_a_later_hit_keeps_its_roll(game):
    game.do("damage ana 6 --type blunt")
    second = game.do("damage ana 6 --type blunt")
    game.do("damage ana 6 --type blunt", "settle ana -d 0")
    void(game, second)
    assert (game["ana"]["wounds"], game.owed("ana")) == (1, [])


@pytest.mark.parametrize(
    "use", ["attack ana bo -d 80", "attack ana bo --weapon revolver -d 80", "reload ana"]
)
def test_a_weapon_that_was_never_bought_cannot_be_sold_after_use(game, use):
    bought = game.do("buy ana revolver --price 0")
    game.do(use, "sell ana revolver --price 400")
    amend(game, bought, "buy bo revolver --price 0")
    assert (game["ana"].get("credits", 0), game["ana"]["weapons"]) == (0, {})


@pytest.mark.parametrize(
    "lines",
    [["attack ana bo -d 10,7", "reload ana"], ["attack ana bo", "attack ana bo -d 10,7", "reload ana"]],
)
def test_an_attack_keeps_its_weapon_when_they_come_to_have_two(game, lines):
    game.do("give ana revolver")
    gift = game.do("give bo crowbar")
    game.do(*lines)
    amend(game, gift, "give ana crowbar")
    assert (game["bo"]["health"], game["ana"]["weapons"]["revolver"]["shots"]) == (12 - 8, 6)


def test_an_attack_stands_when_a_correction_removes_its_weapon(game):
    gift = game.do("give ana revolver")
    game.do("attack ana bo -d 10,7")
    void(game, gift)
    assert (game["bo"]["health"], game["ana"]["weapons"]) == (12 - 8, {})


def test_a_repayment_keeps_its_creditor_when_they_come_to_have_two(game):
    game.do("pay ana 1kcr", "debt add ana 1kcr --to Vance")
    other = game.do("debt add bo 2kcr --to Sully")
    game.do("debt pay ana 1kcr")
    amend(game, other, "debt add ana 2kcr --to Sully")
    assert game.look("ana", "credits", "debts") == (0, {"Sully": {"amount": 2000}})


def test_a_debt_stays_with_a_creditor_whose_name_is_corrected(game):
    game.do("pay ana 5kcr", "debt add ana 1kcr --to Bo")
    renamed = game.do("rename bo Robert")
    game.do("debt add ana 1kcr --to Robert", "debt pay ana 500 --to Robert")
    void(game, renamed)
    debts = {name: debt["amount"] for name, debt in game["ana"]["debts"].items()}
    assert (debts, game["ana"]["min_stress"], game["bo"]["credits"]) == ({"Bo": 1500}, 2, 500)


def test_a_repayment_goes_to_nobody_who_was_not_meant(game):
    game.do("pay ana 9kcr")
    vance = game.do("debt add ana 1kcr --to Vance")
    game.do("debt add ana 1kcr --to Kim")
    kim = game.do("debt pay ana all --to Kim")
    game.do("debt pay ana 500")
    void(game, kim)
    void(game, vance)
    assert game.look("ana", "credits", "debts") == (9000, {"Kim": {"amount": 1000}})


def test_a_repayment_follows_a_creditor_who_was_mistyped(game):
    game.do("pay ana 1kcr")
    debt = game.do("debt add ana 1kcr --to Vnace")
    game.do("debt pay ana 400")
    amend(game, debt, "debt add ana 1kcr --to Vance")
    assert game["ana"]["debts"] == {"Vance": {"amount": 600}}


def doubts(game):
    return [e.data["why"] for e in game.ledger.log.entry(game.last).events if e.topic == "ruling.questioned"]


def test_a_check_that_nothing_calls_for_is_listed_beside_a_settled_amount(game):
    game.do("stress ana 1d5")
    attack = game.do("attack ana bo --weapon revolver")
    game.do("settle ana -d 3,10,6")
    void(game, attack)
    assert "no_longer_owed" in doubts(game)


def test_one_name_is_one_counter(game):
    game.do("counter set Air 12 --every 1h")
    removal = game.do("counter remove air")
    game.do("counter set Air 6", "counter change air -1")
    void(game, removal)
    assert [(counter["name"], counter["value"]) for counter in game.world.counters()] == [("Air", 5)]


def test_a_hazard_for_all_spares_whoever_was_not_there(game):
    retirement = game.do("set bo status retired --reason y")
    game.do("hazard add all radiation --level 2")
    void(game, retirement)
    assert (game.conditions("bo"), doubts(game)) == ({}, ["other_group"])


def test_those_aboard_follow_a_label_that_is_corrected_and_revealed(game):
    ship = game.do(f"{GHOST} wreck")
    game.do("introduce ghostship", "move ana wreck")
    amend(game, ship, f"{GHOST} hulk")
    assert game["ana"]["place"] == "hulk"
    game.do("reveal ghostship", "move bo hulk")
    assert game["ana"]["place"] == game["bo"]["place"] == "Ghostship"


def test_a_move_to_a_crewmate_stands_when_their_name_is_corrected(game):
    game.do("move ana Hold")
    renamed = game.do("rename ana Zed")
    game.do("move bo zed")
    void(game, renamed)
    assert game["bo"]["place"] == "Hold"
