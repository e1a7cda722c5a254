"""Driving `mledger` from a test, in the words that a Warden would type."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from cli.app import run
from cli.commands.statistics import sparkline
from cli.language import parser
from cli.language.lines import split
from ledger import read_rules

# Tests of other areas take what they need of `cli` from here.
__all__ = ["INIT", "NUMBERS", "Result", "Table", "adding", "mledger", "parse", "sparkline", "split"]

INIT = "init Test --dice table"
NUMBERS = {
    "strength": 35,
    "speed": 35,
    "intellect": 35,
    "combat": 35,
    "sanity": 30,
    "fear": 40,
    "body": 35,
    "health": 12,
}


def parse(words):
    return parser.parse(words, read_rules)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def mledger(*words):
    """Run one command line in this process. A single string is split as a script line is."""
    words = split(words[0]) if len(words) == 1 else [str(word) for word in words]
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = run(words)
    out.flush()
    err.flush()
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def adding(name, options="", **numbers):
    """The words that add a character with the numbers of `NUMBERS`, except for those that are named."""
    figures = [f"--{field.replace('_', '-')}={value}" for field, value in {**NUMBERS, **numbers}.items()]
    return ["character", "add", name, *figures, *split(options)]


# The content and permissions of a campaign's file, by its earlier content and the lines recorded since.
_RECORDED = {}


class Table:
    """One campaign, at a path or a URL."""

    def __init__(self, where):
        self.where = where

    @classmethod
    def new(cls, where, options="--dice table"):
        table = cls(where)
        table.do(f"init Test {options}")
        return table

    def run(self, line):
        """`line` is a string, or a list of words."""
        return mledger("-c", self.where, *(split(line) if isinstance(line, str) else line))

    def do(self, *lines):
        """Run lines that must succeed, and return the last one's output."""
        for line in lines:
            result = self.run(line)
            assert result.status == 0, f"{line}: {result.err}"
        return result.out

    def given(self, *lines):
        """`do` for a fixture: the lines run once, and later tests get a copy of the file that they left.

        So the lines may only record entries, and nothing else may have the file open.
        """
        file = Path(self.where)
        key = file.exists() and file.read_bytes(), repr(lines)
        if key in _RECORDED:
            content, mode = _RECORDED[key]
            file.write_bytes(content)
            file.chmod(mode)
        else:
            self.do(*lines)
            _RECORDED[key] = file.read_bytes(), file.stat().st_mode
        return self

    def json(self, line):
        return json.loads(self.do(["--json", *(split(line) if isinstance(line, str) else line)]))

    def refuse(self, line, status=2):
        """Run a line that must fail and record nothing, and return its error."""
        before = self.json("checkpoint")
        result = self.run(line)
        assert result.status == status, f"{line}: {result}"
        assert self.json("checkpoint") == before
        return result.err

    def add(self, name, options="", **numbers):
        return self.json(adding(name, options, **numbers))["entry"]

    def sheet(self, who):
        return self.json(["sheet", who])

    def events(self, line, type):
        """Record a line, and return its events of one type."""
        return [event for event in self.json(line)["events"] if event["type"] == type]

    def findings(self, options=""):
        return [
            (finding["entry"], finding["verdict"]) for finding in self.json(f"audit {options}")["findings"]
        ]
