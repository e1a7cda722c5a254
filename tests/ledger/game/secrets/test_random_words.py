"""Random games in which most entries have words, some kept, among secrets and corrections."""

import os
import random
import re
from pathlib import Path

import pytest

from ledger import Ledger, commands
from projections import View, audit
from tests.support.random_play import Game

GAMES = 3 * int(os.environ.get("MLEDGER_TEST_GAMES", "1"))


class WordyGame(Game):
    def random_command(self, secrets=True):
        rng, word = self.rng, f"word{self.last + 1}x"
        if rng.random() < 0.15:
            return commands.Reveal(rng.randint(max(2, self.last - 10), self.last))
        if rng.random() < 0.25:
            return commands.Note(word, who=rng.choice([None, "ana"]), keep=rng.random() < 0.5)
        return super().random_command(secrets).replace(note=word, keep=rng.random() < 0.3)


def readable(game):
    """The words that players may read outside secrets, worked out from the Warden's log."""
    log = {entry["entry"]: entry for entry in View(game.ledger).entries()}
    standing = {n for n, entry in log.items() if not {"undone_by", "voided_by"} & entry.keys()}
    reveals = [event for n in standing for event in log[n]["events"] if event["type"] == "secret.revealed"]
    shared = {number for reveal in reveals for number in reveal["entries"]}
    versions = [log[log[n].get("amended_by", n)] for n in standing if log[n]["command"]["do"] != "amend"]
    for entry in versions:
        typed = next((event["command"] for event in entry["events"] if "command" in event), entry["command"])
        if not entry["secret"] and (entry["entry"] in shared or "keep" not in typed):
            yield from re.findall(r"word\d+x", str(typed))


@pytest.mark.parametrize("seed", range(GAMES))
def test_players_read_exactly_the_standing_words_and_both_audits_pass(seed):
    game = WordyGame(random.Random(seed)).with_crew().play(120, corrections=0.25)
    secret = {f"word{entry.number}x" for entry in View(game.ledger).history.entries() if entry.secret}
    copy = game.export("players.jsonl", warden=False)
    expected = set(readable(game))
    assert len(expected) > 5
    assert set(re.findall(r"word\d+x", Path(copy).read_text("utf-8"))) - secret == expected
    assert (
        set(re.findall(r"word\d+x", str([*View(game.ledger, players=True).entries()]))) - secret <= expected
    )
    assert audit(game.ledger).ok
    with Ledger.open(copy) as players:
        assert (players.head(), audit(players).ok) == (game.ledger.head(), True)
