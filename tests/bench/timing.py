"""Timing processes, and writing tables. A failed job takes NaN seconds, so only its own rows are lost."""

import math
import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from tests.bench import FLOOR

MLEDGER = Path(sys.executable).with_name("mledger")
# The headings of the cells that `against` gives.
VERDICT = ("Measured", "Target", "Holds")


class Cost(NamedTuple):
    seconds: float
    mib: float


def failed(what, why):
    print(f"Failed: {what}: {why}".strip(), file=sys.stderr, flush=True)
    return math.nan


def attempt(what, job, *arguments, otherwise=math.nan):
    try:
        return job(*arguments)
    except Exception as error:
        failed(what, repr(error))
        return otherwise


@contextmanager
def stopwatch():
    """Gives a list, which holds the block's seconds once it ends."""
    taken, start = [], time.perf_counter()
    yield taken
    taken.append(time.perf_counter() - start)


def measure(argv):
    """The wall time and peak memory of a process. Its peak is never reported below this process's."""
    start = time.perf_counter()
    try:
        process = subprocess.Popen(
            argv, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
    except FileNotFoundError:
        return Cost(failed(argv[0], "not installed"), math.nan)
    with process.stderr:
        complaint = process.stderr.read().decode()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        return Cost(failed(shlex.join(map(str, argv)), complaint or process.returncode), math.nan)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def floor():
    return measure(FLOOR).seconds


def mledger(campaign, line):
    return [MLEDGER, "-c", campaign, *shlex.split(line)]


def side_by_side(jobs, rounds):
    """The median seconds and the peak memory of each command line. They take turns, to meet the same load."""
    runs = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, argv in jobs.items():
            runs[name].append(measure(argv))
    return {name: _summed_up(costs) for name, costs in runs.items()}


def _summed_up(costs):
    seconds, memory = zip(*costs, strict=True)
    return Cost(math.nan, math.nan) if any(map(math.isnan, seconds)) else Cost(median(seconds), max(memory))


def p95(seconds):
    return quantiles(seconds, n=20, method="inclusive")[-1]


def duration(seconds):
    if math.isnan(seconds):
        return "failed"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def against(figure, most, unit="×", places=2):
    """Three cells: the figure, its target, and whether it holds."""
    if math.isnan(figure):
        return "failed", f"{most} {unit}", "**no**"
    return f"{figure:.{places}f} {unit}", f"{most} {unit}", "yes" if figure <= most else "**no**"


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)
