"""What must hold when two copies of any game are merged."""

import os
import random
from pathlib import Path

import pytest

from ledger import Ledger, commands, verify
from ledger.merging.merge import Conflicts, merge
from ledger.merging.other_copy import read_other_copy
from projections import View, audit
from tests.support.random_play import Game

games = pytest.mark.parametrize("seed", range(3 * int(os.environ.get("MLEDGER_TEST_GAMES", "1"))))


def two_copies(seed):
    rng = random.Random(seed)
    here = Game(rng, ["app", "table", "players"][seed % 3]).with_crew().toured(seed % 2)
    here.play(15, corrections=0.1)
    there = Game(rng)
    there.store = type(here.store).scratch("copy")
    there.ledger = Ledger(there.store, lambda die: rng.randint(die.lowest, die.highest))
    with there.store.writing(), here.ledger.reading():
        there.ledger.log.fill(here.store.sealed(1, here.last))
    return here, there


def merged(here, there):
    return merge(here.ledger, read_other_copy(here.ledger, there.export("other.jsonl", warden=True)), str)


def merged_after_voiding_conflicts(here, there):
    """Follow the refusal's advice until the merge goes through."""
    for _ in range(20):
        head = here.ledger.head()
        try:
            return merged(here, there)
        except Conflicts as conflicts:
            assert here.ledger.head() == head
            for entry, _ in reversed(conflicts.refused):
                there.record(commands.Void(entry.number, reason="x", accept=True))
    raise AssertionError("Voiding the conflicts did not let the merge through.")


def identities(game):
    return sorted(entry.identity for entry in game.ledger.log.entries(1, game.last))


def assert_sound(game):
    assert verify(game.store).ok
    assert [f for f in audit(game.ledger).findings if f.verdict == "unexplained"] == []


@games
def test_copies_merged_both_ways_hold_each_entry_once_and_audit(seed):
    here, there = two_copies(seed)
    for game in (here, there):
        game.play(20, corrections=0.12)
    merged_after_voiding_conflicts(here, there)
    assert merged(here, there).entries == []
    there.play(8, corrections=0.2)
    merged_after_voiding_conflicts(here, there)
    merged_after_voiding_conflicts(there, here)
    merged_after_voiding_conflicts(here, there)
    assert identities(here) == identities(there) == sorted(set(identities(here)))
    for game in (here, there):
        assert_sound(game)


@games
def test_a_game_merged_after_unrelated_notes_keeps_its_dice_sheets_and_secrets(seed):
    here, there = two_copies(seed)
    shared = here.last
    for _ in range(3):
        here.record(commands.Note("only here"))
    there.record(commands.Note("only there"))
    for _ in range(4):
        there.play(12, corrections=0.12).record(commands.Note("only there"))
    result = merged(here, there)
    theirs = list(there.ledger.log.entries(shared + 1, there.last))
    assert [m.differences for m in result.entries if m.differences] == []

    def kept(entry):
        return (
            entry.at,
            entry.secret,
            [(e.thrown["dice"], e.thrown["source"]) for e in entry.events if e.thrown],
        )

    assert [kept(m.entry) for m in result.entries if not m.entry.is_correction] == [
        kept(entry) for entry in theirs if not entry.is_correction
    ]

    def figures(game, players):
        fields = ("name", "status", "stress", "health", "wounds", "credits", "items", "weapons", "place")
        return [
            [sheet.get(field) for field in fields]
            for sheet in View(game.ledger, players=players).sheets(True)
        ]

    assert figures(here, False) == figures(there, False)
    assert figures(here, True) == figures(there, True)
    shown = [Path(game.export("players.jsonl", warden=False)).read_text("utf-8") for game in (here, there)]
    # Only a secret's hidden opening has `about`. The unrelated notes have one too, for their words.
    assert shown[0].count(r"{\"about\":[") == shown[1].count(r"{\"about\":[")
    assert_sound(here)
