"""A question about someone who arrived late skips the earlier entries, and loses nothing by it."""

import random

import pytest

from projections import View, stats
from projections.statistics import totals
from projections.view import involved
from tests.support.random_play import Game


@pytest.mark.parametrize("seed", range(2))
def test_skipping_earlier_entries_changes_no_answer(seed, monkeypatch):
    game = Game(random.Random(seed), "app").with_crew().play(40, corrections=0.1).toured()
    game.play(100, corrections=0.1)
    for view in (View(game.ledger), View(game.ledger, players=True)):
        late = [party for party in view.world.parties() if party["name"].startswith("N")]
        accounts, figures = {account["id"]: account for account in view.accounts()}, {}
        assert accounts.keys() & {party["id"] for party in late}
        for party in late:
            name, id = party["name"], party["id"]
            about = [entry.number for entry in view.history.entries() if id in involved(entry)]
            assert [entry.number for entry in view.search(name)] == about
            assert id not in accounts or view.accounts(name) == [accounts[id]]
            figures[name] = stats(view, name)
        with monkeypatch.context() as patch:
            patch.setattr(totals, "_first_entry_for", lambda view, named: 1)
            assert {name: stats(view, name) for name in figures} == figures
