"""`accounts` explains every balance, after corrections too, and keeps secrets."""

import csv
import io
import random

import pytest

from ledger import Ledger, Refused, commands
from ledger.game.money.rules import parse_sum
from projections import View
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary


def postings(table, line):
    return [(m["entry"], m["amount"], m["balance"]) for m in table.json(f"accounts {line}")["movements"]]


@pytest.fixture
def paid(crew):
    """Entries 4, 5 and 6."""
    crew.given('pay all 4kcr --note "The job"', 'buy ana "combat shotgun"', "pay bo 500 --from ana")
    return crew


def test_each_movement_has_its_entry_its_other_end_and_the_balance_it_left(paid):
    assert postings(paid, "ana") == [(4, 4_000, 4_000), (5, -1_400, 2_600), (6, -500, 2_100)]
    job, shotgun, loan = paid.json("accounts ana")["movements"]
    assert (job["note"], shotgun["for"], shotgun["what"], loan["other"]) == (
        "The job",
        "buy",
        "combat_shotgun",
        "Bo",
    )
    assert [(account["name"], account["credits"]) for account in paid.json("accounts")] == [
        ("Ana", 2_100),
        ("Bo", 4_500),
    ]
    assert paid.do("accounts").splitlines()[-1].split() == ["Total", "6.6kcr"]
    assert "compra: escopeta de combate" in paid.do("accounts ana --lang es")
    assert postings(paid, "ana --at 4") == [(4, 4_000, 4_000)]


def test_a_struck_entry_is_named_and_an_amended_one_counts_as_amended(paid):
    paid.do("void 5 --reason No --accept", 'amend 4 "pay all 5kcr" --reason Bonus --accept')
    assert postings(paid, "ana") == [(4, 5_000, 5_000), (6, -500, 4_500)]
    assert paid.json("accounts ana")["struck"] == [5]
    assert "as corrected by #8" in paid.do("accounts ana")


def test_a_debt_is_followed_to_its_end(paid):
    paid.do("debt add bo 2kcr --to Vance", "debt pay bo 500")
    account = paid.json("accounts bo")
    assert account["debts"] == [{"to": "Vance", "amount": 1_500}]
    assert [(c["entry"], c["amount"], c["left"]) for c in account["debt_changes"]] == [
        (7, 2_000, 2_000),
        (8, -500, 1_500),
    ]


def test_players_see_their_own_end_of_a_secret_dealing_and_no_more(paid):
    paid.do('npc add Fence "C:30 I:30 W:1" --hidden --as "a stranger"', "pay fence 300 --from bo --note Hush")
    assert "Fence [secret]" in paid.do("accounts")
    assert postings(paid, "bo --players")[-1] == (8, -300, 4_200)
    assert "to a stranger" in paid.do("accounts --players")
    for text in (paid.do("accounts --players"), paid.do("accounts --players --json")):
        assert "Fence" not in text and "Hush" not in text
    assert "Fence" not in paid.refuse("accounts fen --players")


def test_a_revealed_creature_brings_forward_what_is_still_secret(crew):
    crew.do(*(f'npc add {name} "C:30 I:30 W:1" --hidden' for name in ("Fence", "Boss")))
    crew.do("pay boss 900", "pay fence 700 --from boss", "reveal fence")
    [movement] = crew.json("accounts fence --players")["movements"]
    assert (movement["for"], movement["amount"], movement["other_id"]) == ("unseen", 700, None)
    assert "Boss" not in crew.do("accounts --players")


@pytest.mark.parametrize("seed", range(4))
def test_the_movements_add_up_to_every_balance_whatever_was_corrected(crew, seed):
    pick = random.Random(seed)
    crew.do('npc add Fence "C:30 I:30 W:1" --hidden', "ship add Magpie --thrusters 1 --battle 1 --systems 1")
    with Ledger.open(crew.where) as ledger:
        for _ in range(60):
            one, other = pick.sample(["ana", "bo", "fence", "magpie"], 2)
            amount, entry = pick.randrange(1, 900), pick.randint(min(6, ledger.last()), ledger.last())
            moves = [
                commands.Pay(one, amount),
                commands.Pay(one, amount, from_=other),
                commands.Buy(one, "flashlight"),
            ]
            corrections = [
                commands.Void(entry, reason="No", accept=True),
                commands.Amend(entry, moves[1], reason="No", accept=True),
                commands.Undo(),
            ]
            try:
                ledger.record(pick.choice(moves * 2 + corrections * (ledger.last() > 12)))
            except Refused:
                continue
        for players in (False, True):
            accounts = View(ledger, players=players).accounts()
            assert len(accounts) >= 3
            for account in accounts:
                assert sum(m["amount"] for m in account["movements"]) == account["credits"]
                assert "unseen" not in [m["for"] for m in account["movements"]]


def test_the_csv_has_the_payers_amounts_below_zero(paid):
    rows = csv.DictReader(io.StringIO(paid.do("export --format csv")))
    amounts = [row["amount"] for row in rows if (row["type"], row["character"]) == ("credits.moved", "Ana")]
    assert amounts == ["4000", "-1400", "-500"]


@pytest.mark.parametrize(
    ("credits", "english", "spanish"),
    [
        (570, "570cr", "570cr"),
        (1_400, "1.4kcr", "1,4kcr"),
        (12_345, "12,345cr", "12.345cr"),
        (2_500_000, "2.5mcr", "2,5mcr"),
        (1_234_560, "1,234,560cr", "1.234.560cr"),
        (10**12, "1000bcr", "1000bcr"),
    ],
)
def test_a_sum_is_written_exactly_and_can_be_typed_back(credits, english, spanish):
    for lang, text in (("en", english), ("es", spanish)):
        assert money(Vocabulary(lang, {}.get), credits) == text
        assert parse_sum(text, lang).credits == credits


def test_only_a_sum_that_a_correction_changed_is_marked(paid):
    paid.do(
        "set bo status dead --reason Fell", "loot ana bo", 'amend 4 "pay all 5kcr" --reason Bonus --accept'
    )
    movements = paid.json("accounts ana")["movements"]
    assert [(m["entry"], m["amount"], m["corrected_by"]) for m in movements] == [
        (4, 5_000, 9),
        (5, -1_400, None),
        (6, -500, None),
        (8, 5_500, 9),
    ]


def test_an_entry_amended_away_from_an_account_is_still_named_there(paid):
    paid.do("pay ana 70", 'amend 7 "pay bo 70" --reason "Wrong name"')
    assert paid.json("accounts ana")["struck"] == [7]
    assert "no longer counted here: #7" in paid.do("accounts ana")
    assert paid.json("accounts bo")["movements"][-1]["corrected_by"] == 8


def test_a_movement_keeps_its_reason_and_the_note_of_the_entry_that_called_for_it(crew):
    crew.do("pay ana 2d10x100 --note Salvage", "settle ana -d 4,9", 'charge ana 2kcr --reason "A fine"')
    assert crew.do("accounts ana").splitlines()[1:] == [
        "  #5  +1.3kcr  = 1.3kcr  paid in · Salvage",
        "  #6    -2kcr  = -700cr  charged · Reason: A fine",
    ]


def test_an_account_is_written_in_one_notation_and_a_repayment_on_one_line(crew):
    crew.do("pay ana 40kcr", "debt add ana 5kcr --to Vance", "debt pay ana 334")
    assert crew.do("accounts ana").splitlines() == [
        "Ana · 39,666cr · owes 4,666cr to Vance",
        "  #4  +40,000cr  = 40,000cr  paid in",
        "  #5                         debt to Vance: 0cr → 5kcr",
        "  #6     -334cr  = 39,666cr  debt to Vance: 5,000cr → 4,666cr",
    ]


def test_a_creditor_and_a_contractor_see_what_they_are_owed(crew):
    crew.do(
        'npc add Fence "C:30 I:30 W:1" --hidden', "debt add fence 9kcr --to Bo", "debt add ana 2kcr --to Bo"
    )
    crew.do("hire Wren pilot --loyalty 21")
    owed = {
        account["name"]: (account["lent"], account["pay_owed"]) for account in crew.json("accounts --players")
    }
    assert owed == {"Ana": ([], 0), "Bo": ([{"by": "Ana", "amount": 2_000}], 0), "Wren": ([], 3_000)}
    assert "is owed 2kcr by Ana · is owed 9kcr by Fence" in crew.do("accounts bo")
    assert "se le deben 3kcr de paga" in crew.do("accounts wren --lang es")


def test_the_csv_says_what_moved_why_and_between_whom(paid):
    paid.do("give ana stimpak --count 3", "give bo stimpak --from ana", "debt add bo 2kcr --to Vance")
    paid.do("debt pay bo 500")
    rows = list(csv.DictReader(io.StringIO(paid.do("export --format csv"))))

    def cells(type, *columns):
        return [tuple(row[name] for name in ("character", *columns)) for row in rows if row["type"] == type]

    assert cells("credits.moved", "amount", "purpose", "what", "other")[2:5] == [
        ("Ana", "-1400", "buy", "combat_shotgun", ""),
        ("Ana", "-500", "pay", "", "Bo"),
        ("Bo", "500", "pay", "", "Ana"),
    ]
    assert cells("item.changed", "what", "before", "after", "amount")[-3:] == [
        ("Ana", "stimpak", "0", "3", "3"),
        ("Ana", "stimpak", "3", "2", "-1"),
        ("Bo", "stimpak", "0", "1", "1"),
    ]
    assert cells("debt.changed", "what", "after", "amount") == [
        ("Bo", "Vance", "2000", "2000"),
        ("Bo", "Vance", "1500", "-500"),
    ]
