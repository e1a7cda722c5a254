"""A plain line is split without Typer, and must come out as Typer would split it."""

import random
import subprocess
import sys

import pytest

from cli.language.options import read_plain
from cli.language.signatures import all_commands, takes_value
from cli.language.typer_app import read_with_typer
from tests.support import REPOSITORY

WORDS = ["ana", "47", "", "two words", "-2", "- text", "-", "--", "--mod=5", "-d47", "--nonsense"]


@pytest.mark.parametrize("name", all_commands())
def test_a_plain_line_is_split_as_typer_splits_it(name):
    rng, flags = random.Random(name), list(takes_value(name))
    lines = [[rng.choice(rng.choice([WORDS, flags])) for _ in range(rng.randrange(6))] for _ in range(40)]
    plain = [(words, typed) for words in lines if (typed := read_plain(name, words)) is not None]
    assert plain
    assert plain == [(words, read_with_typer(name, words)) for words, _ in plain]


@pytest.mark.parametrize(
    "line",
    ["save ana fear -d 47", "ana fear 47", "stress ana -1", "ana loses 1 stress", "undo", "log --last 2"],
)
def test_a_quick_command_does_not_import_typer(crew, line):
    program = "import sys; from cli.app import run; sys.exit(run(sys.argv[1:]) or 'typer' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", program, "-c", crew.where, *line.split()], cwd=REPOSITORY, check=True
    )


@pytest.mark.parametrize("line", ["audit p.jsonl", "verify old.mledger", "verificar p.jsonl --json"])
def test_a_campaign_named_without_its_flag_is_refused_with_the_flag(crew, line):
    refusal = crew.refuse(line)
    assert f"-c {line.split()[1]}" in refusal and "note" not in refusal
