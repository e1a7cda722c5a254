"""A correction reads and decides only what it affects, and gives what doing everything again would."""

import random

import pytest

from ledger import Refused, commands
from ledger.game.corrections import replay
from projections import View
from tests.support.random_play import Game, states


@pytest.fixture
def decided(monkeypatch):
    numbers = []
    again = replay.again
    monkeypatch.setattr(
        replay,
        "again",
        lambda world, entry, *a, **k: (numbers.append(entry.number), again(world, entry, *a, **k))[1],
    )
    return numbers


def test_only_the_entries_that_a_change_bears_on_are_decided_again(crew, decided):
    crew.do("note tpyo", "damage ana 5", "damage bo 1", "heal ana 20", "damage ana 1", "damage bo 1")
    crew.do('amend 4 "note typo" --reason x')
    assert decided == []
    crew.do('amend 5 "damage ana 6" --reason x --accept')
    assert set(decided) == {7}
    assert [sheet["health"] for sheet in crew.json("crew")] == [11, 10]


def test_a_doubt_is_raised_by_the_correction_that_causes_it_and_by_no_other(crew):
    crew.do("stress ana 5", "damage ana 1", "panic ana -d 5", "void 4 --reason x --accept")
    assert crew.events("void 5 --reason x", "ruling.questioned") == []


def game_of(seed):
    rng = random.Random(seed)
    return Game(rng).with_crew().play(70, corrections=0.25)


@pytest.mark.parametrize("seed", range(6))
def test_the_corrected_world_at_any_entry_is_the_corrected_history_up_to_it(seed):
    history = View(game_of(seed).ledger).history
    world = history.log.blank_world()
    for recorded in history.entries():
        if entry := history.corrected(recorded):
            history.log.apply(world, entry)
        assert states(history.corrected_world(recorded.number)) == states(world), recorded.number


@pytest.mark.parametrize("seed", range(4))
def test_skipping_unaffected_entries_gives_the_same_correction(seed, monkeypatch):
    game = game_of(seed)

    def previews():
        voids = (commands.Void(number, reason="x", accept=True) for number in range(2, game.last, 2))
        return [receipt and receipt.entry.events for receipt in map(tried, voids)]

    def tried(void):
        try:
            return game.ledger.record(void, dry_run=True)
        except Refused:
            return None

    spared = previews()
    every_entry = replay.Fork.later
    monkeypatch.setattr(replay.Fork, "later", lambda fork, thorough: every_entry(fork, True))
    assert previews() == spared and any(spared)
