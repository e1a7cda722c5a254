"""A voided payment changes a balance for good, yet only what may read that balance is decided again."""

import random

import pytest

from ledger import Refused, commands
from ledger.game.corrections import replay
from ledger.history import fixes, log
from projections import View, audit
from tests.support.random_play import Game, command


def calls_to(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *a, **k: (calls.append(a), function(*a, **k))[1])
    return calls


def record(game, *lines):
    return [game.ledger.record(command(line)).entry.number for line in lines]


def test_only_entries_that_may_read_the_balance_are_decided_again(monkeypatch):
    game = Game(random.Random(1), "app").with_crew()
    [voided] = record(game, "pay ana 100")
    record(game, "save ana fear", "pay bo 5", "round", "note quiet")
    reading = record(game, "charge ana 50", "pay ana 1 --from bo", "wait 1d")
    decided = calls_to(monkeypatch, replay, "again")
    record(game, f"void {voided} --reason x --accept")
    assert {call[1].number for call in decided} == set(reading)


def test_a_body_is_looted_for_the_credits_that_a_void_gives_back():
    game = Game(random.Random(1), "app").with_crew()
    record(game, "set bo credits 70 --reason x", "set ana credits 0 --reason x", "give bo crowbar")
    [voided] = record(game, "charge bo 70")
    record(game, "set bo status dead --reason x", "loot ana bo", f"void {voided} --reason x --accept")
    assert View(game.ledger).sheet("ana")["credits"] == 70


@pytest.mark.parametrize("seed", range(3))
def test_sparing_entries_gives_the_same_correction_as_deciding_them_all(seed, monkeypatch):
    game = Game(random.Random(seed), campaign=0.8).with_crew().toured().play(60, corrections=0.1)
    told = View(game.ledger).history.told()
    payments = [e.number for e in told if any(event.topic == "credits.moved" for event in e.events)]

    def preview(number):
        try:
            return game.ledger.record(commands.Void(number, reason="x"), dry_run=True).entry.events
        except Refused:
            return None

    spared = [preview(number) for number in payments]
    monkeypatch.setattr(replay.Fork, "_is_spared", lambda fork, entry: False)
    assert [preview(number) for number in payments] == spared and any(spared)


def test_twice_the_voids_cost_an_audit_about_four_times_the_work(monkeypatch):
    work = []
    for count in (15, 30):
        game = Game(random.Random(1), "app").with_crew()
        payments = record(game, *["pay ana 100"] * count)
        record(game, *(f"void {number} --reason x --accept" for number in payments))
        with monkeypatch.context() as patch:
            counted = calls_to(patch, fixes, "_after"), calls_to(patch, log, "entry_of")
            assert audit(game.ledger).ok
        work.append([len(calls) for calls in counted])
    assert all(large <= 4.5 * small for small, large in zip(*work, strict=True))


def test_an_audit_does_not_read_the_log_again_for_each_void(monkeypatch):
    game = Game(random.Random(1), "app").with_crew()
    payments = record(game, *["pay ana 100"] * 10)
    record(game, *["note quiet"] * 1000, *(f"void {number} --reason x --accept" for number in payments))
    decoded = calls_to(monkeypatch, log, "entry_of")
    assert audit(game.ledger).ok
    assert len(decoded) < 4 * game.last
