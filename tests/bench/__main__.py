"""The benchmark behind docs/speed.md: `make bench`, or `python -m tests.bench [FOLDER]`.

It times whole processes, taking turns so that each ratio's two sides meet the same machine. Given a
folder, it keeps the generated scripts there for the next run.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from ledger import Ledger
from tests.bench import FLOOR, bot, campaigns, reading, serve

BIN = Path(sys.executable).parent
SMALL, MEDIUM, LARGE = 100, 10_000, 100_000
QUICK_ROUNDS, LONG_ROUNDS, PLAY_LINES, AMENDMENTS = 21, 3, 200, 100


def measure(argv, stdin=os.devnull):
    """Seconds and peak MiB of one process."""
    with open(stdin) as source:
        start = time.perf_counter()
        process = subprocess.Popen(argv, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        complaint = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{argv} failed: {complaint.decode()}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def side_by_side(jobs, rounds):
    """The median seconds and the peak MiB of each job."""
    runs = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {name: (median(r[name][0] for r in runs), max(r[name][1] for r in runs)) for name in jobs}


def mledger(campaign, line, stdin=os.devnull):
    return lambda: measure([BIN / "mledger", "-c", campaign, *line.split()], stdin)


def generate(folder):
    """In a process of its own, because a child's peak memory starts from its parent's."""
    for name, entries, creatures in (
        (SMALL, SMALL, 1),
        (MEDIUM, MEDIUM, 10),
        (LARGE, LARGE, 10),
        ("graveyard", LARGE, 1_000),
    ):
        if not (folder / f"{name}.txt").exists():
            (folder / f"{name}.txt").write_text(campaigns.script(entries, creatures))
    for name in ("journal", "beancount"):
        (folder / f"peers.{name}").write_text(campaigns.journal(LARGE, name == "beancount"))


def recording(folder, name):
    def job():
        path = folder / f"{name}.mledger"
        path.unlink(missing_ok=True)
        mledger(path, "init Bench --dice table")()
        return mledger(path, f"run {folder / f'{name}.txt'}")()

    return job


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def long_work(folder):
    sizes = (MEDIUM, LARGE, "graveyard")
    ran = side_by_side({("run", size): recording(folder, size) for size in sizes}, 1)
    jobs = {}
    for work in ("verify", "audit", "export"):
        jobs.update({(work, size): mledger(folder / f"{size}.mledger", work) for size in sizes})
    peers = {
        "ledger bal": ["ledger", "-f", folder / "peers.journal", "bal"],
        "hledger check": ["hledger", "-f", folder / "peers.journal", "check"],
        "bean-check": [BIN / "bean-check", "--no-cache", folder / "peers.beancount"],
    }
    peers = {
        name: argv for name, argv in peers.items() if shutil.which(argv[0]) or print(f"Not installed: {name}")
    }
    jobs.update({name: lambda argv=argv: measure(argv) for name, argv in peers.items()})
    taken = {**ran, **side_by_side(jobs, LONG_ROUNDS)}
    heading("Work", "10,000", "100,000", "Growth", "1,000 dead", "Peak memory")
    for work in ("verify", "audit", "export", "run"):
        (medium, _), (large, memory), (graveyard, more) = (taken[work, size] for size in sizes)
        times = f"{medium:.2f} s", f"{large:.2f} s", f"{large / medium:.1f} ×", f"{graveyard:.2f} s"
        row(f"`{work}`", *times, f"{max(memory, more):.0f} MiB")
    heading("Peer, at 100,000", "Time", "Peak memory", "`verify` ÷ peer", "`audit` ÷ peer")
    for name in peers:
        seconds, memory = taken[name]
        ratios = (f"{taken[work, LARGE][0] / seconds:.2f}" for work in ("verify", "audit"))
        row(f"`{name}`", f"{seconds:.2f} s", f"{memory:.0f} MiB", *ratios)


def corrected_work(folder):
    clean, amended = folder / f"{MEDIUM}.mledger", folder / "amended.mledger"
    shutil.copy(clean, amended)
    subprocess.run([sys.executable, "-m", "tests.bench", "--amendments", folder], check=True)
    amending, _ = mledger(amended, f"run {folder / 'amendments.txt'}")()
    taken = side_by_side({path: mledger(path, "audit") for path in (clean, amended)}, LONG_ROUNDS)
    heading("`audit` at 10,000", "Time", "÷ clean", "Peak memory")
    for name, path in (("clean", clean), (f"after {AMENDMENTS} amendments", amended)):
        seconds, memory = taken[path]
        row(name, f"{seconds:.2f} s", f"{seconds / taken[clean][0]:.2f}", f"{memory:.0f} MiB")
    print(f"\nRecording them: {amending / AMENDMENTS * 1000:.0f} ms each.")


def quick_work(folder):
    recording(folder, SMALL)()
    sizes = (SMALL, LARGE, "graveyard")
    places = {size: folder / f"{size}.mledger" for size in sizes}
    for place in places.values():
        mledger(place, "set ana status active --reason bench")()
    (folder / "play.txt").write_text("check ana speed --roll --ruled success --reason bench\n" * PLAY_LINES)
    lines = ["save ana fear --roll", "undo", "sheet ana", "crew", "log --last 20"]
    past = ["show {n}", "sheet ana --at {n}", "replay --session {s}", "recap --session {s}"]
    past += ["recap --brief", "about zeppelin", "log --grep zeppelin"]
    jobs = {"floor": lambda: measure(FLOOR)}
    for line in lines + past:
        for size, place in places.items():
            jobs[line, size] = mledger(
                place, line.format(n=99, s=1) if size == SMALL else line.format(n=50_049, s=300)
            )
    taken = {name: seconds for name, (seconds, _) in side_by_side(jobs, QUICK_ROUNDS).items()}
    heading("Command", "100,000 ÷ floor", "1,000 dead ÷ floor", "100,000 ÷ its time at 100")
    for line in lines + past:
        small, large, graveyard = (taken[line, size] for size in sizes)
        ratios = large / taken["floor"], graveyard / taken["floor"], large / small
        row(f"`{line.format(n='N', s='S')}`", *(f"{ratio:.2f}" for ratio in ratios))
    play = {"floor": jobs["floor"]}
    for size, place in places.items():
        play[size, "empty"], play[size, "full"] = (
            mledger(place, "play"),
            mledger(place, "play", folder / "play.txt"),
        )
    played = {name: seconds for name, (seconds, _) in side_by_side(play, 5).items()}
    small, large, graveyard = ((played[size, "full"] - played[size, "empty"]) / PLAY_LINES for size in sizes)
    row(
        "a line in `play`",
        *(f"{r:.3f}" for r in (large / played["floor"], graveyard / played["floor"])),
        f"{large / small:.2f}",
    )
    megabytes = places[LARGE].stat().st_size / 1e6
    print(f"\nThe floor: {taken['floor'] * 1000:.0f} ms. File at 100,000: {megabytes:.0f} MB.")


def reading_work(folder):
    place = folder / "reading.mledger"
    place.unlink(missing_ok=True)
    (folder / "reading.txt").write_text("\n".join([campaigns.script(MEDIUM, 10), *reading.scene()]))
    mledger(place, "init Bench --dice table")()
    mledger(place, f"run {folder / 'reading.txt'}")()
    times = reading.preview_times(place)
    jobs = {"floor": lambda: measure(FLOOR), "phrase": mledger(place, "lin loses 1 stress")}
    taken = {name: seconds for name, (seconds, _) in side_by_side(jobs, QUICK_ROUNDS).items()}
    heading("Reading a line, at 10,000 entries", "Measured", "Target")
    row("a preview, 95th percentile", f"{times[len(times) * 95 // 100] * 1000:.0f} ms", "30 ms")
    row("a phrase in the shell ÷ floor", f"{taken['phrase'] / taken['floor']:.2f}", "1.5")


def main():
    if sys.argv[1:2] == ["--generate"]:
        generate(Path(sys.argv[2]))
        return
    if sys.argv[1:2] == ["--amendments"]:
        with Ledger.open(Path(sys.argv[2], f"{MEDIUM}.mledger")) as ledger:
            Path(sys.argv[2], "amendments.txt").write_text(campaigns.amendments(ledger, AMENDMENTS))
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}", flush=True)
        # As an installation does.
        subprocess.run([sys.executable, "-m", "compileall", "-q", "ledger", "projections", "cli"], check=True)
        subprocess.run([sys.executable, "-m", "tests.bench", "--generate", folder], check=True)
        long_work(folder)
        corrected_work(folder)
        quick_work(folder)
        reading_work(folder)
        serve.report(folder)
        bot.report(folder)


if __name__ == "__main__":
    main()
