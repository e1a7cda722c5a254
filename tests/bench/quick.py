"""Commands that must be quick however long the campaign is, as whole processes."""

import os
import sys
import tempfile
from pathlib import Path
from shutil import copy

from tests.bench import FLOOR, LARGE, SMALL
from tests.bench.timing import VERDICT, against, duration, mledger, side_by_side, table

ROUNDS = 31
# Each with its most, in floors. N is an entry just before a snapshot, and S a game session.
LINES = {
    "save ana fear --roll": 1.35,
    "undo": 1.35,
    "sheet ana": 1.35,
    "crew": 1.35,
    "log --last 20": 1.35,
    "ana loses 1 stress": 1.5,
    "show N": 3,
    "sheet ana --at N": 3,
    "replay --session S": 3,
    "recap --session S": 3,
    "recap --brief": 3,
    "about keycard": 3,
    "log --grep keycard": 3,
}
PAST = {SMALL: {"N": "99", "S": "1"}, LARGE: {"N": "50049", "S": "300"}}


def report(folder):
    with tempfile.TemporaryDirectory() as scratch:
        places = {size: copy(folder / f"{size}.mledger", scratch) for size in PAST}
        os.sync()
        jobs = {"floor": FLOOR}
        for line in LINES:
            for size, past in PAST.items():
                jobs[line, size] = mledger(
                    places[size], " ".join(past.get(word, word) for word in line.split())
                )
        taken = {name: cost.seconds for name, cost in side_by_side(jobs, ROUNDS).items()}
    rows = [
        [
            f"`{line}`",
            *(duration(taken[line, size]) for size in PAST),
            *against(taken[line, LARGE] / taken["floor"], most),
        ]
        for line, most in LINES.items()
    ]
    print(table([f"At 100,000 ÷ a floor of {duration(taken['floor'])}", "100", "100,000", *VERDICT], rows))


if __name__ == "__main__":
    report(Path(sys.argv[1]))
