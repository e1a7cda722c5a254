"""Places and items found a few entries at a time are those that a fresh reading finds."""

import random

import pytest

from projections import Memory, View
from tests.support.random_play import Game, command


def resumed(view, earlier):
    memory = Memory(view)
    memory.resume(earlier)
    return memory


@pytest.mark.parametrize("seed", range(3))
def test_resuming_agrees_with_a_fresh_reading(seed):
    game = Game(random.Random(seed), "app", campaign=0.5).with_crew()
    readers = (None, View(game.ledger).sheet("Ana")["id"])
    kept = {reader: Memory(View(game.ledger, players=True, reader=reader)).sightings for reader in readers}
    for turn in range(40):
        secret = game.rng.choice(["", "--secret", "--secret --to Ana"])
        game.record(command(game.rng.choice([f"move Bo Deck{turn}", f"give Bo Thing{turn}"]) + f" {secret}"))
        game.play(2, corrections=0.2)
        for reader in readers:
            view = View(game.ledger, players=True, reader=reader)
            kept[reader] = resumed(view, kept[reader]).sightings
            assert kept[reader] == Memory(view).sightings, game.last


def test_only_new_entries_are_read_and_another_history_starts_afresh():
    game, other = (Game(random.Random(0)).with_crew() for _ in range(2))
    planted = Memory(View(game.ledger)).sightings._replace(places={"attic": "Attic"})
    for one in (game, other):
        one.record(command("move Ana Bridge"))
    assert [place.name for place in resumed(View(game.ledger), planted).places()] == ["Attic", "Bridge"]
    assert [place.name for place in resumed(View(other.ledger), planted).places()] == ["Bridge"]
