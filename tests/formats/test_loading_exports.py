"""Loading an export reads it once, and checks a repeated part once without passing a look-alike."""

import random

import pytest

from ledger import Ledger
from ledger.history import schema
from ledger.store import export
from tests.support.random_play import Game, command


@pytest.fixture(scope="module")
def game():
    game = Game(random.Random(1), "app").with_crew()
    for _ in range(120):
        game.record(command("roll 1d10 -d 1"))
    return game


def test_an_export_is_read_once_and_repeated_events_are_checked_once(game, monkeypatch):
    name, calls = game.export("copy.jsonl", warden=True), {"_rows_of": [], "_for_event": []}
    for module, function in ((export, "_rows_of"), (schema, "_for_event")):
        real, noted = getattr(module, function), calls[function]
        monkeypatch.setattr(module, function, lambda x, real=real, noted=noted: (noted.append(x), real(x))[1])
    with Ledger.open(name) as copy:
        assert copy.head() == game.ledger.head()
    assert len(calls["_rows_of"]) == game.last and len(calls["_for_event"]) < game.last / 2


@pytest.mark.parametrize("total", [True, 1.0, "1"])
def test_an_equal_value_of_another_type_is_not_taken_for_a_repeat(game, total):
    entry = game.ledger.log.entry(game.last)
    assert schema.schema_of_decoded(entry) == entry.public["schema"]
    [roll] = entry.events
    forged = entry._replace(events=[roll._replace(data={**roll.data, "total": total})])
    assert schema.schema_of_decoded(forged) == 0
