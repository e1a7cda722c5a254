"""What is shown of any campaign, whatever was corrected or kept secret in it."""

import csv
import io
import re
from functools import cache

from ledger import Ledger
from ledger.words import LANGUAGES
from projections import View
from tests.ledger.test_properties import game_of, games
from tests.support.driver import Table


def readings(table):
    sheets = [f'sheet "{sheet["name"]}"' for sheet in table.json("crew --players")]
    return ["accounts", "crew --all", "crew --ships", "counter list", "owed", "replay", "stats", *sheets]


@cache
def played(seed):
    """Tests share it, so they only read it."""
    return game_of(seed, 160, campaign=0.75, corrections=0.1)


@games(6)
def test_accounts_explain_every_balance_and_debt(seed):
    game = played(seed)
    for players in (False, True):
        view = View(game.ledger, players=players)
        accounts = {account["id"]: account for account in view.accounts()}
        holders = [party for party in view.world.parties() if party.get("credits") or party.get("debts")]
        assert holders and all(party["id"] in accounts for party in holders)
        for account in accounts.values():
            balance = 0
            for movement in account["movements"]:
                balance += movement["amount"]
                assert movement["balance"] == balance
            assert balance == (account["credits"] or 0)
            left = {change["to"]: change["left"] for change in account["debt_changes"]}
            assert all(left.get(debt["to"], debt["amount"]) == debt["amount"] for debt in account["debts"])
            assert {to for to in left if left[to]} <= {debt["to"] for debt in account["debts"]}


@games(4)
def test_players_are_shown_only_what_their_own_copy_holds(seed):
    # A reveal that is taken back hides more than a copy can lack, so these games have no corrections.
    game = game_of(seed, 160, campaign=0.75)
    wardens, theirs = Table(game.export("wardens.jsonl", True)), Table(game.export("theirs.jsonl", False))
    with Ledger.open(theirs.where) as copy:
        assert any(entry["withheld"] for entry in View(copy, players=True).entries())
    lines = [f"{reading} --players{json}" for reading in readings(theirs) for json in ("", " --json")]
    for line in (*lines, "export --format csv"):
        assert wardens.do(line).replace("wardens.jsonl", "theirs.jsonl") == theirs.do(line), line


@games(4)
def test_no_id_or_python_value_reaches_a_reader(seed):
    played(seed).ledger.backup("game.mledger")
    table = Table("game.mledger")
    for lang in LANGUAGES:
        rows = csv.DictReader(io.StringIO(table.do(f"export --format csv --warden --lang {lang}")))
        texts = [row["text"] for row in rows]
        for reading in readings(table):
            texts += table.do(f"{reading} --lang {lang}").splitlines()
        raw = r"\b[a-z]+_[a-z]+\b|\bNone\b|[{}]|\b(?:c|ship|counter)\d+\b"
        assert [text for text in texts if re.search(raw, text)] == []
