"""The rows of a menu can be told apart, and name nothing hidden."""

from types import SimpleNamespace

from cli.language.choices import Choice
from cli.language.lines import split
from cli.language.reader import read
from cli.terminal.menu import Menu
from ledger import Ledger
from projections.view import View
from tests.cli.language.score import set_scene


def rows(view, choices, typed):
    menu = Menu(SimpleNamespace(lang="en", say=lambda key: ""), choices, typed)
    menu.describe(view, secrets=False)
    return "".join(text for _, text in menu.shown(100)).splitlines()[:-1]


def test_secret_rows_differ_and_hold_only_what_was_typed(tmp_path):
    with Ledger.open(set_scene(tmp_path / "campaign.mledger").where) as ledger:
        view, line = View(ledger), "tres takes 1 stress because he is secretly infected"
        wished = rows(view, read(view, split(line)).choices, line)
        hidden = rows(view, [Choice.of(["damage", "Stalker", n]) for n in "344"], "it takes 3 or 4")
    assert wished[0] == "· stress tres 1 --secret · secret"
    assert [len(set(wished)), len(set(hidden))] == [len(wished), 3]
    assert "Stalker" not in "".join(hidden)
