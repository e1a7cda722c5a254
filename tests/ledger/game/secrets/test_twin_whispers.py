"""Games that differ in their sealed commands and whispers look the same to a seat that reads neither."""

import json
import random
from pathlib import Path

import pytest
from freezegun import freeze_time

from cli.serve import feed
from ledger import Ledger, commands
from projections import View, audit, export
from tests.ledger.game.secrets.test_twin_games import CREW, GAMES, HASHES, Evening
from tests.support.driver import Table
from tests.support.random_play import Game, command, sealed_line


class WhisperedEvening(Evening):
    """Ana is told different things in the two games, and Bo the same."""

    def secret(self, rng):
        reader = "ana" if rng is self.own else "bo"
        who = rng.choice(CREW)
        lines = [
            f"stress {who} 1d5 -d {rng.randint(1, 5)}",
            f"pay {who} {rng.randint(1, 9)}",
            f"charge {who} {rng.randint(1, 9)} --reason x",
            f"give {who} Key{rng.randint(1, 9)}",
            f"condition add {who} Sick{rng.randint(1, 9)} --custom --for 1h",
            f"move {who} Deck{rng.randint(1, 9)}",
        ]
        sealed, other = f"{rng.choice(lines)} --secret", super().secret(rng)
        return rng.choice(
            [
                sealed,
                other,
                f"{sealed} --to {reader}",
                f"{other} --to {reader}",
                f"whisper {reader} {rng.random()}",
            ]
        )

    def correct(self, number, replacement, why):
        """What tells of something hidden cannot become a whisper, so the Warden leaves the reader out."""
        if "still secret" in self.table.run(f'amend {number} "{replacement}" --reason x --dry-run').err:
            replacement = "note unread --secret"
        super().correct(number, replacement, why)

    def seen(self):
        self.table.do("export --as bo -o bo.jsonl --force")
        with Ledger.open(self.table.where) as ledger:
            view = View(ledger, players=True, reader="c3")
            phone = [view.crew(), feed.whispers(view, "en"), feed.feed(view, "es", view.at + 1)]
        bos = {
            "Bo's export": Path("bo.jsonl").read_text(),
            "Bo's audit": Table("bo.jsonl").do("audit --discretion"),
            "Bo's phone": json.dumps(phone, indent=0),
        }
        return {
            **super().seen(),
            **{name: HASHES.sub("HASH", text).splitlines() for name, text in bos.items()},
        }


@freeze_time("2031-05-04 20:00")
@pytest.mark.parametrize("seed", range(GAMES))
def test_the_table_and_another_seat_find_no_difference(seed):
    one, other = evenings = [WhisperedEvening(seed, which) for which in "AB"]
    for evening in evenings:
        evening.do(f"whisper ana {evening.word}", evening.kept)
        evening.do("whisper bo Same", evening.to_reveal)
        for _ in range(45):
            evening.step()
    assert one.last > 42
    for (name, mine), theirs in zip(one.seen().items(), other.seen().values(), strict=True):
        assert mine == theirs, name


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_readers_copy_of_a_random_game_passes_the_audit(seed):
    rng = random.Random(seed)
    game = Game(rng, "app").with_crew().toured()
    for _ in range(25):
        sealed = game.record(
            command(sealed_line(rng, rng.choice(["Ana", "Bo", "all"]), rng.choice(["Ana", "Bo"])))
        )
        game.play(3, corrections=0.25)
        if sealed and rng.random() < 0.6:
            game.record(commands.Reveal(sealed.entry.number))
    assert audit(game.ledger).ok
    for reader in (None, "c2", "c3"):
        with open(f"{reader}.jsonl", "wb") as file:
            assert export(game.ledger, file, reader=reader).head == game.ledger.head()
        with Ledger.open(f"{reader}.jsonl") as copy:
            assert [found for found in audit(copy).findings if found.verdict == "unexplained"] == []
