"""How long a line takes to preview."""

import json
import time
from pathlib import Path

from cli.language.effects import effect_of
from cli.language.lines import split
from cli.language.reader import read
from ledger import Ledger
from projections.view import View

_VOICES = Path(__file__).parents[1] / "cli" / "language"


def preview_times(place):
    """Seconds for each half-typed and whole line, with the effects of its choices, in order."""
    lines = [json.loads(case)["line"] for case in (_VOICES / "voices.jsonl").read_text("utf-8").splitlines()]
    times = []
    with Ledger.open(place) as ledger:
        for line in ["warm upp 1", *lines, *(line[: len(line) // 2] for line in lines)]:
            start = time.perf_counter()
            with ledger.reading():
                view = View(ledger)
                for choice in read(view, split(line)).choices:
                    effect_of(view, choice, "en")
            times.append(time.perf_counter() - start)
    return sorted(times[1:])


def scene():
    """The script that adds those whom the lines name."""
    return [line for line in (_VOICES / "scene.txt").read_text("utf-8").splitlines() if " add " in line]
