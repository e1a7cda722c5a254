"""`make bench`, or `python -m tests.bench [PART ...]`. `--fill` copies the latest figures to docs/speed.md.

Campaigns and figures are kept in the folder that MLEDGER_BENCH names, by default .bench_cache.
"""

import argparse
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

from tests.bench.timing import duration, stopwatch
from tests.support import REPOSITORY

PAGE = REPOSITORY / "docs/speed.md"
# Each runs in a process of its own, so that none inherits another's memory or stops the run.
PARTS = {"quick": [], "reading": [], "long": [], "corrections": [], "serve": [], "bot": ["30"], "sweep": []}


def run(module, *arguments):
    """What a module of the benchmark printed, or None if it failed."""
    argv = [sys.executable, "-m", f"tests.bench.{module}", *arguments]
    with stopwatch() as taken:
        done = subprocess.run(argv, stdout=subprocess.PIPE, encoding="utf-8", cwd=REPOSITORY)
    print(f"{module} {'failed after' if done.returncode else 'took'} {duration(taken[0])}.", file=sys.stderr)
    return None if done.returncode else done.stdout.strip()


def machine():
    return f"Measured with Python {platform.python_version()} on {os.cpu_count()} {platform.machine()} cores."


def filled(page, figures):
    """The page with the figures of each part between that part's markers."""
    for name, text in figures.items():
        opening = f"<!-- measured: {name} -->\n"
        before, rest = page.split(opening)
        page = f"{before}{opening}\n{text}\n\n{rest[rest.index('<!-- end -->') :]}"
    return page


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--fill", action="store_true", help="measure nothing, and write docs/speed.md")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"{', '.join(unknown)}: the parts are {', '.join(PARTS)}")
    folder = Path(os.environ.get("MLEDGER_BENCH") or REPOSITORY / ".bench_cache").resolve()
    results = folder / "figures"
    if asked.fill:
        if not (figures := {file.stem: file.read_text("utf-8") for file in results.glob("*.md")}):
            parser.error(f"{results} holds no figures: run the benchmark first")
        PAGE.write_text(filled(PAGE.read_text("utf-8"), figures), encoding="utf-8", newline="\n")
        return 0
    # A run in the background ignores Ctrl-C, and so would the bot, which is stopped that way.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    results.mkdir(parents=True, exist_ok=True)
    # As an installation does.
    subprocess.run([sys.executable, "-m", "compileall", "-q", "ledger", "projections", "cli"], cwd=REPOSITORY)
    if run("prepare", folder) is None:
        return 1
    (results / "machine.md").write_text(machine(), "utf-8")
    print(machine(), end="\n\n", flush=True)
    status = 0
    for name in asked.parts or PARTS:
        if (figures := run(name, folder, *PARTS[name])) is None:
            figures, status = f"The part `{name}` failed.", 1
        (results / f"{name}.md").write_text(figures, "utf-8")
        print(figures, end="\n\n", flush=True)
    print(f"The figures are in {results}, and the sweep's whole table is beside it.", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
