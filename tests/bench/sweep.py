"""Every example of the help, once through each interface that offers it, on a small and a large campaign.

Names after the folder choose interfaces or commands: `python -m tests.bench.sweep FOLDER prompt stats`.
"""

import math
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.bench import MEDIUM, SMALL, interfaces, remote
from tests.bench.scene import CAMPAIGN, all_examples, write_files
from tests.bench.timing import attempt, duration, table

INTERFACES = {
    "shell": interfaces.Shell(),
    "prompt": interfaces.Prompt(),
    "script": interfaces.Script(),
    "Python": interfaces.Python(),
    "phone": remote.Phone(),
    "bot": remote.Discord(),
}
# One timing varies, so a line is said to grow only if it takes this many times as long, and this much more.
GROWTH, GROWTH_SECONDS = 2, 0.15


def scene_of(campaign, folder):
    folder.mkdir()
    shutil.copy(campaign, folder / CAMPAIGN)
    write_files(folder)
    return folder


def sweep(interface, scenes, examples):
    """By line, its seconds in each scene."""
    if interface.warms_up:
        list(interface.times(scenes[0], examples))
    small, large = (dict(interface.times(scene, examples)) for scene in scenes)
    return {line: (small.get(line, math.nan), large.get(line, math.nan)) for line in {**small, **large}}


def grows(small, large):
    return large > max(GROWTH * small, small + GROWTH_SECONDS)


def summary(taken):
    rows = []
    for name, lines in taken.items():
        timed = {line: pair for line, pair in lines.items() if not math.isnan(sum(pair))}
        steady = {line: large for line, (small, large) in timed.items() if not grows(small, large)}
        figures = [duration(median(sizes)) for sizes in zip(*timed.values(), strict=True)] or ["failed"] * 2
        slowest = max(steady, key=steady.get, default=None)
        worst = f"`{slowest}`, {duration(steady[slowest])}" if slowest else ""
        rows.append([name, str(len(timed)), str(len(lines) - len(timed)), *figures, worst])
    heading = [
        "Interface",
        "Lines",
        "Failed",
        "Median at 100",
        "At 10,000",
        "Slowest line that does not grow",
    ]
    return table(heading, rows)


def growing(taken):
    """The worst interface of each line that grows."""
    worst = {}
    for name, lines in taken.items():
        for line, (small, large) in lines.items():
            if grows(small, large) and large > worst.get(line, (0,))[0]:
                worst[line] = large, small, name
    ranked = sorted(worst.items(), key=lambda item: item[1], reverse=True)
    rows = [[f"`{line}`", name, duration(small), duration(large)] for line, (large, small, name) in ranked]
    return table(["Lines that grow with the campaign", "Slowest in", "100", "10,000"], rows)


def in_full(taken):
    rows = [
        [f"`{line}`", *(" → ".join(map(duration, lines.get(line, ()))) for lines in taken.values())]
        for line in dict.fromkeys(line for lines in taken.values() for line in lines)
    ]
    return table(["At 100 → 10,000 entries", *taken], rows)


def report(folder, *chosen):
    names = [name for name in INTERFACES if name in chosen] or INTERFACES
    commands = set(chosen) - set(INTERFACES)
    examples = [example for example in all_examples() if example.command in commands] or all_examples()
    with tempfile.TemporaryDirectory() as scratch:
        scenes = [scene_of(folder / f"{size}.mledger", Path(scratch, str(size))) for size in (SMALL, MEDIUM)]
        taken = {
            name: attempt(
                name, sweep, INTERFACES[name], scenes, examples, otherwise={name: (math.nan, math.nan)}
            )
            for name in names
        }
    (folder / "every-line.md").write_text(in_full(taken), "utf-8")
    print(summary(taken), growing(taken), sep="\n")


if __name__ == "__main__":
    report(Path(sys.argv[1]).resolve(), *sys.argv[2:])
