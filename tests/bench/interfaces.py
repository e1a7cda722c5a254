"""The ways to give a command on the Warden's own computer. `run` gives a line's seconds, or raises."""

import io
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import chdir, closing, contextmanager, nullcontext
from pathlib import Path
from unittest.mock import patch

from cli.app import carry_out
from cli.commands.play import answer
from cli.language.signatures import STANDALONE
from cli.terminal.board import BoardSetting, draw_board
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import Ledger, import_file, verify
from ledger.engine.command import COMMANDS
from projections import Memory, Recap, View, audit, export, export_csv, odds, stats
from tests.bench.scene import CAMPAIGN, set_up
from tests.bench.timing import MLEDGER, attempt, stopwatch
from tests.support.discord import MockDiscord
from tests.support.driver import mledger, parse, split

# These run until they are stopped. `serve` and `bot` have parts of their own.
STAY_OPEN = ("serve", "bot", "--follow", "--serve", "--bot")


class _RealClock:
    @property
    def now(self):
        return time.monotonic()


@contextmanager
def _webhook():
    with closing(MockDiscord(_RealClock())) as mock, patch.dict(os.environ, MLEDGER_DISCORD_WEBHOOK=mock.url):
        yield


class Local:
    """Each example runs in a fresh copy of the scene."""

    # Whether an example first runs untimed, to load its modules.
    warms_up = True

    def times(self, scene, examples):
        with Ledger.open(scene / CAMPAIGN) as ledger:
            last = ledger.last()
        for example in filter(self.offers, examples):
            with tempfile.TemporaryDirectory() as scratch, chdir(shutil.copytree(scene, f"{scratch}/table")):
                yield example.line, attempt(example.line, self._prepared, example, last, scratch)

    def _prepared(self, example, last, scratch):
        with patch.dict(os.environ, MLEDGER_SEATS=scratch, MLEDGER_STATE=scratch):
            set_up(example.command, CAMPAIGN)
            # The copy must be on the disk, or the command would wait for that too.
            with open(CAMPAIGN, "rb+") as copied:
                os.fsync(copied.fileno())
            return self.run(example.typed(last))


class Shell(Local):
    """A whole process."""

    warms_up = False

    def offers(self, example):
        return not set(STAY_OPEN) & set(split(example.line))

    def run(self, line):
        argv = [MLEDGER, *split(line), *(["-c", "new.mledger"] if line.startswith("init") else [])]
        with _webhook() if line.startswith("post") else nullcontext(), stopwatch() as taken:
            done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return taken[0]


class Prompt(Local):
    """From Enter to the redrawn board, in a prompt that is already open."""

    def offers(self, example):
        return example.command == "run" or (
            example.command not in STANDALONE and "-c" not in example.line.split()
        )

    def run(self, line):
        screen = Screen([].append, False, 100)
        ctx = Context(screen, screen, carry_out)
        ctx.ledger.head()
        ctx.nested, ctx.program = True, ""
        try:
            with stopwatch() as taken:
                answer(ctx, BoardSetting(), line)
                with ctx.ledger.reading():
                    draw_board(View(ctx.ledger), ctx.lang, 100, 20, False)
        finally:
            ctx.close()
        return taken[0]


class Script(Local):
    """`run` on a file of one line, without Python's start."""

    # What these change cannot be rolled back with a script.
    _REFUSED = ("seats", "backup", "rebuild", "merge")

    def offers(self, example):
        return example.command not in STANDALONE and example.command.split()[0] not in self._REFUSED

    def run(self, line):
        Path("line.txt").write_text(line, "utf-8")
        with stopwatch() as taken:
            result = mledger("run line.txt")
        assert result.status == 0, result.err
        return taken[0]


def _view(ledger, asked):
    return View(ledger, asked.at, asked.players)


def _recap(ledger, asked):
    recap = Recap(ledger, session=asked.session, recent=asked.brief)
    return recap.brief() if asked.brief else getattr(recap, asked.format or "markdown")()


# The public call for each command that is not recorded.
CALLS = {
    "about": lambda ledger, asked: Memory(_view(ledger, asked)).ask(
        asked.subject, " ".join(asked.words) or None
    ),
    "accounts": lambda ledger, asked: _view(ledger, asked).accounts(asked.who),
    "audit": lambda ledger, asked: audit(ledger, asked.session, bool(asked.against)),
    "backup": lambda ledger, asked: ledger.backup(asked.file),
    "checkpoint": lambda ledger, asked: ledger.checkpoint(),
    "counter list": lambda ledger, asked: _view(ledger, asked).clock(),
    "crew": lambda ledger, asked: _view(ledger, asked).crew(asked.all),
    "export": lambda ledger, asked: (export_csv if asked.format == "csv" else export)(
        ledger, io.BytesIO(), asked.warden
    ),
    "import": lambda ledger, asked: import_file(ledger, asked.file, dry_run=asked.dry_run),
    "init": lambda ledger, asked: Ledger.create("new.mledger", asked.name).close(),
    "log": lambda ledger, asked: list(
        _view(ledger, asked).entries(asked.who, asked.session, asked.kind, asked.grep, asked.last)
    ),
    "odds": lambda ledger, asked: odds(
        _view(ledger, asked), asked.who, asked.stat, skill=asked.skill, by=asked.by
    ),
    "owed": lambda ledger, asked: _view(ledger, asked).owed(asked.who),
    "rebuild": lambda ledger, asked: ledger.rebuild(),
    "recap": _recap,
    "replay": lambda ledger, asked: list(View(ledger).replay(asked.session, asked.from_, asked.to)),
    "restore": lambda ledger, asked: Ledger.restore(asked.file, "restored.mledger").close(),
    "rules show": lambda ledger, asked: _view(ledger, asked).rules(),
    "sheet": lambda ledger, asked: _view(ledger, asked).sheet(asked.who),
    "show": lambda ledger, asked: View(ledger).show(asked.entry),
    "stats": lambda ledger, asked: stats(_view(ledger, asked), asked.who, asked.session),
    "threads": lambda ledger, asked: Memory(_view(ledger, asked)).threads(asked.all),
    "verify": lambda ledger, asked: verify(CAMPAIGN, extends=asked.extends),
}
# The API has no call for these.
NO_CALL = (
    "bot",
    "completion",
    "demo",
    "help",
    "merge",
    "play",
    "post",
    "preview",
    "run",
    "seats",
    "serve",
    "verifier",
)


class Python(Local):
    """One call of the API, on an open ledger."""

    def offers(self, example):
        return example.command in CALLS or example.command in COMMANDS

    def run(self, line):
        call = parse(split(line))
        with Ledger.open(CAMPAIGN) as ledger, stopwatch() as taken:
            CALLS.get(call.name, Ledger.record)(ledger, call.value)
        return taken[0]
