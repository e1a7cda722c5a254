"""Two random games that differ only in their secrets look the same to the players."""

import os
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from freezegun import freeze_time

from cli.serve import journal
from ledger import Ledger, commands
from ledger.engine.streams import stream_named
from ledger.game.ships.rules import SHIP_STATS
from projections import View, audit
from tests.support.campaign_play import FIGURES
from tests.support.driver import Table
from tests.support.random_play import Game

GAMES = 5 * int(os.environ.get("MLEDGER_TEST_GAMES", "1"))
CREW = ("ana", "bo")
READINGS = ("export", "log --players --json", "replay --players", "export --format csv", "recap --full")
SUBJECTS = ("ana", "pim", "key", "tug", "foe", "words", "ThingA", "bo key")
READINGS += (*(f"about {subject} --all --players" for subject in SUBJECTS), "threads --all --players")
READINGS += ("log --grep key --players", "recap --brief")
# A script's fingerprint that no salt went into is left as it is, so it has to be the same in both games.
HASHES = re.compile(r'ml1-[0-9a-f-]+|(?<![0-9a-f])[0-9a-f]{12,}+(?!\\",\\"salts\\":\[\])')


class Evening:
    """`shared` decides all that the players may learn, and `own` the rest."""

    def __init__(self, seed, which):
        self.shared, self.own = random.Random(seed), random.Random(f"{seed} {which}")
        self.table = Table.new(f"{which}.mledger")
        self.table.add("Ana")
        self.table.add("Bo")
        self.word = f"Thing{which}"
        self.table.do(self.creature("Foe", health=100_000))
        self.table.do(self.ship("Raider", hull=100_000), self.counter("Fuse"))
        self.table.do(f"ship add Tug {FIGURES}", "move all tug", "pay all 1mcr", "pay foe 1mcr")
        self.table.do(f"hire Pim pilot --loyalty 20 --motivation {self.word}")
        self.table.do(f"npc add 'Spy {self.word}' --bio {self.word} --hidden --as stranger")
        self.last = 12
        # Entries by what they are: public, secret for good, or secret and to be revealed.
        self.public, self.kept, self.to_reveal = [], [], []
        self.script = []

    def creature(self, name, health):
        combat, instinct, extra = (self.own.randint(30, 80) for _ in range(3))
        numbers = f"C:{combat} I:{instinct} W:2({health + extra})"
        return f"npc add '{name} {self.word}' '{numbers}' --hidden {self.label(name)}"

    def label(self, name):
        """Only the Foe and the Raider ever meet the crew."""
        if name in ("Foe", "Raider"):
            return f"--as {name[::-1]}"
        return self.own.choice(["", f"--as shape{self.own.randint(1, 99)}"])

    def ship(self, name, hull):
        stats = " ".join(f"--{stat} {self.own.randint(30, 80)}" for stat in SHIP_STATS)
        return f"ship add '{name} {self.word}' {stats} --hull {hull} --fuel 999 --hidden {self.label(name)}"

    def counter(self, name):
        value, every = self.own.randint(1, 99), self.own.choice(["1r", "1h", "1w"])
        return f"counter set '{name} {self.word}' {value} --every {every} --secret"

    def secret(self, rng):
        who = rng.choice(CREW)
        lines = [
            f"save {who} fear -d {rng.randint(0, 99)} --secret",
            f"panic {who} -d {rng.randint(1, 20)} --secret",
            f"note {rng.random()} --who {who} --secret",
            f"roll 1d10 -d {rng.randint(1, 10)} --secret",
        ]
        return rng.choice(lines)

    def kept_secret(self):
        own = self.own
        others = [
            self.creature(f"N{self.last}", 5),
            f"damage foe {own.randint(1, 9)}",
            "check foe speed -d 9",
            self.ship(f"N{self.last}", 1),
            self.counter(f"N{self.last}"),
            f"counter change fuse {own.randint(-9, 9)}",
            f"ship travel raider {own.randint(1, 9)}w",
            f"ship maintain raider -d {own.randint(0, 99)}",
            f"give raider Cargo{self.word} --count {own.randint(1, 9)}",
            f"debt add foe {own.randint(1, 9)} --to {self.word}",
            "move foe tug",
            f"thread add 'Ask Ana for the Key {self.word}' --about {own.choice(CREW)} --secret",
            f"npc add 'N{self.last} {self.word}' --bio words --hidden",
            "give foe Key",
            "note 'Pim has the Key on the Tug, and words' --secret",
        ]
        return own.choice([self.secret(own)] * 5 + others)

    def public_line(self):
        pick, who = self.shared.choice, self.shared.choice(CREW)
        return pick(
            [
                f"stress {who} {pick([1, 3, -20])}",
                f"save {who} fear -d {pick([12, 85])}",
                f"panic {who} -d 20",
                f"heal {who} 20",
                f"damage {who} 2",
                "note words",
                f"note {self.word} --keep",
                f"stress {who} 1 --note '{self.word} {self.own.random()}' --keep",
                f"attack foe {who} --damage 1 -d {self.own.randint(1, 10)}",
                f"attack {who} foe --weapon crowbar -d 12,3 --range long --reason {self.word}",
                f"wait {pick(['5m', '3d', '2mo'])}",
                f"attack raider tug --damage 1 -d {self.own.randint(1, 10)}",
                "attack tug raider --damage 1 --ruled success --reason aimed",
                f"check tug systems -d {pick([12, 85])}",
                f"pay {who} 50 --from foe",
                f"pay raider 70 --from {who}",
                f"give {who} Key",
                "pay pim salary",
                "introduce spy --as visitor",
                "ship travel tug 1w --reason far",
                f"thread add 'Find the Key' --about {who}",
            ]
        )

    def do(self, line, *into):
        """Whether a line is refused may show too: it leaves no entry."""
        if self.table.run(line).status == 0:
            self.last += 1
            for entries in into:
                entries.append(self.last)

    def correct(self, number, replacement, why):
        rng = self.shared
        line = f"void {number}" if rng.random() < 0.4 else f'amend {number} "{replacement}"'
        self.do(f"{line} --reason {why} --accept")

    def run_script(self):
        """The same script, with a line more each time."""
        line = self.secret(self.own) if self.shared.random() < 0.5 else "note scripted"
        self.script.append(f"{line} --key k{len(self.script)}")
        Path("script.txt").write_text("\n".join(self.script))
        self.do("run script.txt")

    def step(self):
        rng = self.shared
        act = rng.choice(
            ["public"] * 6
            + ["kept"] * 3
            + ["shown", "reveal", "fix", "fix", "fix secret", "undo", "slip", "script"]
        )
        if act == "kept":
            self.do(self.kept_secret(), self.kept)
        elif act == "shown":
            self.do(self.secret(rng), self.to_reveal)
        elif act == "reveal" and self.to_reveal:
            self.public.append(number := self.to_reveal.pop(0))
            self.do(f"reveal {number}", self.public)
        elif act == "fix" and self.public:
            self.correct(rng.choice(self.public), self.public_line(), "slip")
        elif act == "fix secret" and self.kept:
            self.correct(rng.choice(self.kept), self.secret(self.own), self.word)
        elif act == "undo" and self.public:
            self.do("undo")
        elif act == "slip":
            self.do(f"{rng.choice(['say', 'pay bo 1 --note'])} {self.word} --public")
            self.do("undo")
        elif act == "script":
            self.run_script()
        else:
            self.do(self.public_line(), self.public)

    def seen(self):
        self.table.do("export -o players.jsonl --force")
        seen = {line: self.table.do(line) for line in READINGS}
        with TemporaryDirectory() as vault:
            self.table.do(f"recap --format obsidian -o {vault}")
            # The stamp hashes each line, and a line may hold a checkpoint.
            for note in Path(vault).rglob("*.md"):
                seen[note.relative_to(vault).as_posix()] = re.sub("mledger: .*", "", note.read_text("utf-8"))
        with Ledger.open(self.table.where) as ledger:
            view = View(ledger, players=True)
            answers = [journal.answer(view, "en", subject) for subject in SUBJECTS]
            seen["journal"] = repr([journal.contents(view, "en"), *answers])
        seen["audit"] = Table("players.jsonl").do("audit --discretion")
        return {line: HASHES.sub("HASH", text).splitlines() for line, text in seen.items()}


@freeze_time("2031-05-04 20:00")
@pytest.mark.parametrize("seed", range(GAMES))
def test_games_that_differ_only_in_secrets_look_the_same_to_players(seed):
    one, other = evenings = [Evening(seed, which) for which in "AB"]
    for evening in evenings:
        for _ in range(45):
            evening.step()
    assert one.last > 42
    for (line, mine), theirs in zip(one.seen().items(), other.seen().values(), strict=True):
        assert mine == theirs, line


@pytest.mark.parametrize("seed", range(GAMES))
def test_with_every_secret_revealed_players_can_check_everything(seed):
    game = Game(random.Random(seed)).with_crew().toured(seed % 2).play(90, corrections=0.15)
    for _ in range(3):
        for entry in list(game.ledger.log.entries(1, game.last)):
            for number in (
                {entry.number, *(stream_named(id).number for id in entry.about)} if entry.secret else ()
            ):
                game.record(commands.Reveal(number))
    with Ledger.open(game.export("players.jsonl", warden=False)) as players:
        verdicts = {(finding.entry, finding.verdict) for finding in audit(players).findings}
    assert sorted(found for found in verdicts if found[1] in ("not_checkable", "unexplained")) == []
