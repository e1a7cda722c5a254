"""What corrections cost: the audit that follows them, and the wait of someone who records meanwhile."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from shutil import copy

from ledger import Ledger, commands
from projections import View
from tests.bench import MEDIUM
from tests.bench.timing import (
    VERDICT,
    against,
    attempt,
    duration,
    floor,
    mledger,
    side_by_side,
    stopwatch,
    table,
)
from tests.support.random_play import command

ROUNDS, PAYMENTS, EARLY_VOIDS, AMENDMENTS = 3, 30, 10, 100


def void(ledger, number):
    ledger.record(commands.Void(number, reason="slip", accept=True))


def voided_payments(path, count):
    with Ledger.create(path, "Payments") as ledger, ledger.transaction():
        ledger.record(command("character roll Ana --class marine --skill firearms"))
        for number in [ledger.record(commands.Pay("ana", 100)).entry.number for _ in range(count)]:
            void(ledger, number)


def early(ledger, name):
    """The public entries of one command that still stand, among the first 4,000."""
    told = View(ledger).history.told(20, 4_000)
    return [
        entry.number for entry in told if entry.command["do"] == name and entry.events and not entry.secret
    ]


def void_early_payments(path):
    with Ledger.open(path) as ledger:
        for number in early(ledger, "pay")[:EARLY_VOIDS]:
            void(ledger, number)


def amend_early_notes(path):
    with Ledger.open(path) as ledger, ledger.transaction():
        for number in early(ledger, "note")[:AMENDMENTS]:
            ledger.record(
                commands.Amend(number, commands.Note("It was on deck 0."), reason="slip", accept=True)
            )


def longest_wait(path):
    """The slowest entry that this process records while another previews the void of an early payment."""
    waits = []
    with Ledger.open(path) as ledger:
        line = f"void {early(ledger, 'pay')[0]} --reason slip --dry-run"
        with subprocess.Popen(mledger(path, line), stdout=subprocess.DEVNULL) as preview:
            while preview.poll() is None:
                with stopwatch() as taken:
                    ledger.record(commands.Roll("d10", roll=True))
                waits += taken
                time.sleep(0.05)
    assert preview.returncode == 0, line
    return max(waits)


def audit_after(path, correct, *arguments):
    """The audit's command line, which fails too if the corrections did."""
    if attempt(correct.__name__, correct, path, *arguments) is not None:
        Path(path).unlink(missing_ok=True)
    return mledger(path, "audit")


def report(folder):
    clean = folder / f"{MEDIUM}.mledger"
    few, many = f"the same with {PAYMENTS}", f"`audit` of {2 * PAYMENTS} payments, all voided"
    plain = "the clean audit"
    voided, amended = (
        f"`audit` at 10,000 after {EARLY_VOIDS} voids of early payments",
        f"`audit` at 10,000 after {AMENDMENTS} amendments of early notes",
    )
    with tempfile.TemporaryDirectory() as scratch:
        jobs = {
            few: audit_after(Path(scratch, "few"), voided_payments, PAYMENTS),
            many: audit_after(Path(scratch, "many"), voided_payments, 2 * PAYMENTS),
            plain: mledger(clean, "audit"),
            voided: audit_after(copy(clean, Path(scratch, "voided")), void_early_payments),
            amended: audit_after(copy(clean, Path(scratch, "amended")), amend_early_notes),
        }
        taken = {name: cost.seconds for name, cost in side_by_side(jobs, ROUNDS).items()}
        waiting = "the slowest roll during a correction's preview"
        taken[waiting] = attempt("preview", longest_wait, copy(clean, Path(scratch, "previewed")))
    taken["floor"] = floor()
    bases = {many: (few, 4.5), voided: (plain, 3), amended: (plain, 3), waiting: ("floor", 1)}
    rows = [
        [
            name,
            duration(taken[name]),
            f"{base}: {duration(taken[base])}",
            *against(taken[name] / taken[base], most),
        ]
        for name, (base, most) in bases.items()
    ]
    print(table(["Corrections", "Time", "Divided by", *VERDICT], rows))


if __name__ == "__main__":
    report(Path(sys.argv[1]))
