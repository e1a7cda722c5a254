"""The Discord bot against the mock. Alone: `python -m tests.bench.bot FOLDER [ROUNDS]`. It needs Linux.

The folder holds 10000.mledger, which is left as it is.
"""

import os
import re
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from ledger import Ledger
from tests.bench.serve import floor
from tests.support.discord_gateway import CHANNEL, MockGateway
from tests.support.discord_table import Bot, User

ROUNDS = 100
# The channel is sent each entry before the next interaction, as at a real table.
PAUSE_SECONDS = 0.1


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def timed(mock, bot, campaign, rounds):
    """By line, the seconds from each interaction to its answer, and the floor's."""
    warden, player = User(mock, 1), User(mock, 2)
    warden.types(f"/table {bot.announced['code']}")
    warden.types("/w set ana status active --reason bench")
    player.types("/seat ana")
    mock.wait(lambda: any("plays" in message["content"] for message in mock.channels[CHANNEL]))
    with Ledger.open(campaign) as ledger:
        before = ledger.last()
    times, floors = defaultdict(list), []
    for turn in range(rounds):
        for name, user, line, kind in (
            ("`/r speed 1`", player, "/r speed 1", 2),
            ("`/w stress ana 1`", warden, f"/w stress ana {-1 if turn % 2 else 1}", 2),
            ("`/sheet`", player, "/sheet", 2),
            ("`/about revolver`", player, "/about revolver", 2),
            ("`/about ana`, a character who plays throughout", player, "/about ana", 2),
            ("`/recap`", player, "/recap", 2),
            ("autocomplete for `/r`", player, "/r attack ", 4),
            ("autocomplete for `/w`", warden, "/w stress a", 4),
        ):
            exchange = user.send(user.command(line, kind))
            times[name].append(exchange.answered_at - exchange.sent_at)
            time.sleep(PAUSE_SECONDS)
        floors += [floor()] if turn % 10 == 0 else []
    with Ledger.open(campaign) as ledger:
        assert ledger.last() == before + 2 * rounds, "A line was refused, so its time means nothing."
    return times, median(floors)


def report(folder, rounds=ROUNDS):
    """Print a table for docs/speed.md."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.dict(os.environ, MLEDGER_SEATS=scratch, MLEDGER_STATE=scratch),
        closing(MockGateway()) as mock,
    ):
        campaign = shutil.copy(Path(folder) / "10000.mledger", scratch)
        bot = Bot.connected(mock, campaign, hurry=False)
        try:
            times, least = timed(mock, bot, campaign, rounds)
            pid, idle_seconds = bot.process.pid, rounds * 0.3
            time.sleep(4)
            before = cpu_seconds(pid)
            time.sleep(idle_seconds)
            idle = (cpu_seconds(pid) - before) / idle_seconds
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
        finally:
            bot.stop()
    rows = [
        ["The Discord bot, 10,000 entries", "Measured", f"÷ the floor of {least * 1000:.0f} ms", "Target"]
    ]
    rows.append(["---"] * 4)
    for name, seconds in times.items():
        slow = quantiles(seconds, n=20, method="inclusive")[-1]
        rows.append([f"{name}, 95th percentile", f"{slow * 1000:.0f} ms", f"{slow / least:.2f} ×", "1 ×"])
    rows.append(["Peak memory", f"{peak:.0f} MiB", "", "150 MiB"])
    rows.append(["CPU while the table is idle", f"{idle:.1%} of a core", "", "idle"])
    print("", *("| " + " | ".join(row) + " |" for row in rows), sep="\n", flush=True)


if __name__ == "__main__":
    report(sys.argv[1], *map(int, sys.argv[2:]))
