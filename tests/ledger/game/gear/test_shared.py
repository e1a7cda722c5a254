"""Shared money and gear: split pay, loans, stashes and salaries. Ana and Bo are entries 2 and 3."""

import pytest

from ledger import Ledger
from projections import Recap
from tests.support.driver import Table


def credits(table, *names):
    return [table.sheet(name)["credits"] for name in names]


def items(table, name):
    return {item["id"]: item["count"] for item in table.sheet(name)["items"] if item["count"]}


def test_a_split_payment_shares_the_sum_and_the_first_gets_the_odd_credit(crew):
    crew.do("pay ana,bo 901 --split")
    assert credits(crew, "ana", "bo") == [451, 450]


def test_the_payer_takes_no_share_of_their_own_split_payment(crew):
    crew.add("Cy")
    crew.do("pay cy 100", "pay all 100 --split --from cy")
    assert credits(crew, "ana", "bo", "cy") == [50, 50, 0]


def test_a_split_sum_is_rolled_once(crew):
    crew.do("pay all 2d10x100 --split -d 3,4")
    assert credits(crew, "ana", "bo") == [350, 350]


def test_a_crewmates_loan_moves_the_credits_and_can_be_paid_back(crew):
    crew.do("pay ana 500", "lend bo 200 --from ana")
    bo = crew.sheet("bo")
    assert (credits(crew, "ana", "bo"), bo["debts"], bo["min_stress"]) == (
        [300, 200],
        [{"to": "Ana", "amount": 200}],
        2,
    )
    crew.do("debt pay bo all")
    assert credits(crew, "ana", "bo") == [500, 0]


def test_an_outsiders_loan_raises_minimum_stress_and_one_undo_takes_all_of_it_back(crew):
    crew.do('lend bo 5kcr --from "the Bank"')
    assert (credits(crew, "bo"), crew.sheet("bo")["min_stress"]) == ([5000], 3)
    with Ledger.open(crew.where) as ledger:
        assert "Bo borrows 5kcr from the Bank" in Recap(ledger).markdown()
    crew.do("undo")
    assert (credits(crew, "bo"), crew.sheet("bo")["debts"], crew.sheet("bo")["min_stress"]) == ([None], [], 2)


def test_a_loan_beyond_the_lenders_balance_records_no_debt(crew):
    assert "Ana has 0cr" in crew.refuse("lend bo 200 --from ana")
    assert "both ends" in crew.refuse("lend ana 200 --from ana")


def test_give_all_hands_over_the_stock_and_the_one_in_hand(crew):
    crew.do("give ana stimpak --count 3", "give ana revolver --count 2")
    crew.do("give bo stimpak --from ana --all", "give bo revolver --from ana --all")
    assert (items(crew, "ana"), crew.sheet("ana")["weapons"]) == ({}, [])
    assert items(crew, "bo") == {"stimpak": 3, "revolver": 1}
    assert "Ana has no" in crew.refuse("give bo stimpak --from ana --all")


@pytest.mark.parametrize("options", ["", "--from ana --count 2"])
def test_give_all_needs_a_giver_and_no_count(crew, options):
    crew.do("give ana stimpak --count 3")
    assert "--from" in crew.refuse(f"give bo stimpak --all {options}")


def test_a_stash_holds_items_and_credits_and_wields_nothing(crew):
    crew.do("stash add Locker", "give ana revolver", "pay ana 90", "attack ana bo --weapon revolver -d 90")
    crew.do("give locker revolver --from ana", "pay locker 60 --from ana")
    assert (items(crew, "locker"), credits(crew, "locker", "ana")) == ({"revolver": 1}, [60, 30])
    assert "revolver" in crew.do("sheet locker") and "Locker" in crew.do("crew")
    assert [account["name"] for account in crew.json("accounts")] == ["Ana", "Locker"]
    crew.do("rename locker Hold", "give bo revolver --from hold")
    assert [weapon["shots"] for weapon in crew.sheet("bo")["weapons"]] == [5]
    assert crew.json("crew --ships") == []


@pytest.mark.parametrize(
    "line",
    [
        "save locker fear",
        "damage locker 3",
        "attack ana locker",
        "hazard add locker cold",
        "lend locker 5 --from Bank",
    ],
)
def test_a_stash_is_no_character(crew, line):
    crew.do("stash add Locker")
    assert "Locker is a stash" in crew.refuse(line)


def test_a_stash_can_be_corrected_shown_and_audited_by_players(crew):
    crew.do("stash add Locker", "pay locker 70", "shop open", "give locker Key")
    crew.do('amend 4 "stash add Crate" --reason r --accept', "void 6 --reason r", "export -o players.jsonl")
    assert credits(crew, "crate") == [70]
    assert "No shop is open" in crew.refuse("shop close")
    players = Table("players.jsonl")
    assert players.json("audit")["ok"]
    for line in (
        "log",
        "show 5",
        "replay",
        "recap --full",
        "recap --format html",
        "sheet crate --format html",
        "stats",
    ):
        assert players.do(line)


def test_a_salary_falls_due_only_for_whoever_has_been_paid_one(crew):
    crew.do("skill add ana art", "skill add bo art", "pay all 50")
    assert crew.events("wait 1mo", "due.fell") == []
    crew.do("pay ana salary")
    assert [(due["character"], due["credits"]) for due in crew.events("wait 2mo", "due.fell")] == [
        ("Ana", 1000)
    ]


def test_shore_leave_says_its_price_and_gives_a_line_that_charges_it(crew):
    crew.do("pay ana 20kcr")
    said = crew.do("shore-leave ana --port B -d 90")
    assert "Port B costs" in said
    crew.do(said.splitlines()[-1].strip().removeprefix("mledger ") + " -d 3,8")
    assert credits(crew, "ana") == [9000]
