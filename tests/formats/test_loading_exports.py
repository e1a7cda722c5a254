"""Loading an export: each part is read and checked once, and two processes give what one does."""

import random
from pathlib import Path

import pytest

from ledger import Ledger, LedgerError
from ledger.history import loading, schema
from ledger.store import export
from tests.support.forge import forge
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


@pytest.fixture
def loads(monkeypatch):
    """Every export counts as long. Lists what each attempt to load one was given to work out its caches."""
    attempts, load = [], loading._load
    monkeypatch.setattr(loading, "LONG_BYTES", 0)
    monkeypatch.setattr(loading, "_load", lambda path, how: (attempts.append(how), load(path, how))[1])
    return attempts


def tables(ledger):
    store = ledger.log.store
    names = store.events_table, store.snapshots_table, store.index_table
    return ledger.is_whole, [store.sql(f"SELECT * FROM {name}") for name in names]


def test_two_processes_load_what_was_recorded(loads):
    game = Game(random.Random(2), "app").with_crew()
    assert game.record(command("npc add Rat 'C:20 I:20 W:1(1)'")) and game.record(command("damage rat 9"))
    killed = game.last
    game.play(110, corrections=0.05)
    # The creature was archived at a snapshot, and now comes back.
    assert "Rat" in game.ledger.log.now()[0].gone().values()
    assert game.record(command(f"void {killed} --reason x --accept"))
    game.play(60, corrections=0.05)
    with Ledger.open(game.export("warden.jsonl", warden=True), processes=2) as copy:
        assert tables(copy) == tables(game.ledger)
    players = game.export("players.jsonl", warden=False)
    with Ledger.open(players, processes=2) as by_two:
        assert loading.caches_of not in loads
        with Ledger.open(players) as by_one:
            assert tables(by_two) == tables(by_one) and not by_two.is_whole


@pytest.mark.parametrize(("forged", "cut", "first"), [(20, None, 20), (None, 110, 110), (105, 110, 105)])
def test_two_processes_report_the_first_damaged_entry(game, loads, capfd, forged, cut, first):
    path = Path(game.export("copy.jsonl", warden=True))
    if forged:
        forge(path, path, forged, "dice.rolled", lambda data: data.update(total="1"))
    if cut:
        lines = path.read_bytes().splitlines(keepends=True)
        path.write_bytes(b"".join(lines[:cut] + lines[cut + 1 :]))
    with pytest.raises(LedgerError, match=rf"\b{first}\b") as raised:
        Ledger.open(path, processes=2)
    assert raised.value.entry == first and len(loads) == 2 and capfd.readouterr() == ("", "")
