"""The live preview under the prompt, for the labelled lines of the reader's tests, whole and half typed."""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from shutil import copy
from statistics import median

from cli.terminal.preview import preview_of
from ledger import Ledger, Refused
from projections.view import View
from tests.bench import MEDIUM
from tests.bench.timing import VERDICT, against, duration, p95, stopwatch, table
from tests.support import REPOSITORY
from tests.support.random_play import command

_VOICES = REPOSITORY / "tests/cli/language"


def preview_times(ledger, lines):
    times = []
    for line in lines:
        # Half a line may end inside quotes.
        with stopwatch() as taken, suppress(Refused), ledger.reading():
            preview_of(View(ledger), line, "en", False, 100)
        times += taken
    return times


def report(folder):
    lines = [json.loads(case)["line"] for case in (_VOICES / "voices.jsonl").read_text("utf-8").splitlines()]
    lines += [line[: len(line) // 2] for line in lines]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Ledger.open(copy(folder / f"played-{MEDIUM}.mledger", scratch)) as ledger,
    ):
        for line in (_VOICES / "scene.txt").read_text("utf-8").splitlines():
            if not line.startswith("#"):
                ledger.record(command(line))
        # As the prompt does when it opens.
        preview_times(ledger, ["note ready", "warm upp 1"])
        times = preview_times(ledger, lines)
    row = [
        f"{len(lines):,} lines, whole and half typed",
        duration(median(times)),
        *against(p95(times) * 1000, 30, "ms", 0),
    ]
    print(table(["The live preview at 10,000", "Median", "95th percentile", *VERDICT[1:]], [row]))


if __name__ == "__main__":
    report(Path(sys.argv[1]))
