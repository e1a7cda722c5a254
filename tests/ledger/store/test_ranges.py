"""`verify` and `audit` give the same report whether a campaign is one range or several."""

import os
import random
import subprocess
import sys
from concurrent.futures import Future

import pytest

from ledger import Ledger, commands, verify
from ledger.history import ranges
from projections import audit
from tests.support.engines import engine, postgres, server  # noqa: F401
from tests.support.random_play import Game, command


@pytest.fixture(scope="module")
def game():
    game = Game(random.Random(3), "app").with_crew()
    while game.last < 420:
        game.record(command("session start"))
        game.play(45, corrections=0.06)
        # A roll that is struck out and made again is found only by an auditor that has seen both.
        for line in ("roll 1d100", "undo", "note pause", "roll 1d100", "session end"):
            game.record(command(line))
    return game


@pytest.fixture
def where(game, engine, monkeypatch):  # noqa: F811
    monkeypatch.setattr(ranges, "LONG", 300)
    game.ledger.backup(place := engine.place())
    return place


@pytest.fixture
def shared(monkeypatch):
    """The result of each attempt to share out the work."""
    results, share_out = [], ranges._share_out

    def noting(*arguments):
        results.append(share_out(*arguments))
        return results[-1]

    monkeypatch.setattr(ranges, "_share_out", noting)
    return results


@pytest.fixture
def no_workers(monkeypatch):
    """Leaves every range to the calling process, which is much quicker than starting another."""
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor.submit", lambda *_: Future())


def told(result):
    findings = [(f.to_json(), [reason.text("es") for reason in f.reasons]) for f in result.findings]
    return result.entries, findings


def reports(where, processes, *checks):
    verified = verify(where, *checks, processes=processes)
    with Ledger.open(where) as ledger:
        return verified.to_json(), verified.lang, told(audit(ledger, against_book=True, processes=processes))


def test_spawned_workers_give_the_same_reports(where, game, shared, monkeypatch):
    monkeypatch.setattr(Future, "cancel", lambda future: False)
    pins = [game.ledger.checkpoint()]
    whole = reports(where, 1, pins)
    assert whole[0]["witnessed_through"] == game.last and "rolled_again" in str(whole[2])
    assert reports(where, 2, pins) == whole
    assert len(shared) == 2 and all(len(results) > 3 for results in shared)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM stored_events WHERE originator_id = 'entries' AND originator_version = 201",
        "DELETE FROM stored_events WHERE originator_id = 'seals' AND originator_version = 200",
        "INSERT INTO stored_events (originator_id, originator_version, topic, state) "
        "VALUES ('x', 1, 'x', 'x')",
        "DELETE FROM stored_snapshots WHERE originator_version = 200",
        "UPDATE stored_snapshots SET state = "
        "(SELECT state FROM stored_snapshots WHERE originator_version = 50 AND originator_id LIKE 'world%') "
        "WHERE originator_version IN (100, 150, 200) AND originator_id LIKE 'world%'",
        "INSERT INTO entry_index VALUES ('key', 9999, 'x')",
        "DELETE FROM entry_index WHERE kind = 'session' AND name = '2'",
        "UPDATE search_index SET words = ' x ' WHERE entry = 200",
        "INSERT INTO search_index VALUES (9900, ' x ')",
    ],
)
def test_damage_is_reported_as_by_one_range(where, engine, no_workers, statement):  # noqa: F811
    with engine.behind(where) as sql:
        sql(statement)
    whole = reports(where, 1)
    assert not whole[0]["ok"]
    assert reports(where, 2) == whole


def test_a_copy_that_diverged_is_reported_as_by_one_range(where, no_workers):
    with Ledger.open(where) as ledger:
        ledger.backup("other.mledger")
        ledger.record(commands.Note("here"))
    with Ledger.open("other.mledger") as other:
        other.record(commands.Note("there"))
    assert verify(where, extends="other.mledger", processes=2).to_json()["faults"] == ["diverged"]


def test_entries_that_are_not_yet_committed_are_audited_by_one_process(where, game, shared):
    with Ledger.open(where) as ledger, ledger.transaction():
        ledger.record(commands.Note("pending"))
        assert audit(ledger, processes=2).entries == game.last + 1
    assert shared == []


def test_progress_counts_up_to_the_last_entry(where, game, no_workers):
    counts = []
    assert verify(where, progress=counts.append, processes=2).ok
    assert counts == sorted(counts) and counts[-1] == game.last


def test_a_program_without_a_main_guard_runs_once_and_workers_run_nothing_from_its_folder(game, tmp_path):
    game.ledger.backup("long.mledger")
    (tmp_path / "programs").mkdir()
    start = "import ledger, ledger.history.ranges as r\nr.LONG = 300\n"
    programs = {
        "plain": "print(ledger.verify('long.mledger').ok)",
        "guarded": "if __name__ == '__main__': print(ledger.verify('long.mledger', processes=2).ok)",
    }
    with open("signal.py", "w") as file:
        file.write("print('run by mistake')")
    root = os.path.dirname(os.path.dirname(sys.modules["ledger"].__file__))
    for name, program in programs.items():
        (path := tmp_path / "programs" / f"{name}.py").write_text(start + program)
        environment = {**os.environ, "PYTHONPATH": root}
        done = subprocess.run([sys.executable, path], capture_output=True, text=True, env=environment)
        assert (done.stdout, done.stderr) == ("True\n", "")
