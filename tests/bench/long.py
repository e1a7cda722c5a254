"""Work that reads a whole campaign, beside two accounting ledgers that read as many transactions."""

import sys
import tempfile
from pathlib import Path

from tests.bench import LARGE
from tests.bench.timing import VERDICT, against, duration, measure, mledger, side_by_side, table

ROUNDS = 3
ON_EXPORT = "`sheet ana` on the export"
TARGETS = {"`verify`": ("`ledger bal`", 2), "`audit`": ("`hledger check`", 1.3), ON_EXPORT: ("`verify`", 2)}


def report(folder):
    campaign, journal = folder / f"{LARGE}.mledger", folder / "peers.journal"
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "warden.jsonl")
        taken = {"`export --warden`": measure([*mledger(campaign, "export --warden -o"), exported])}
        jobs = {
            "`verify`": mledger(campaign, "verify"),
            "`audit`": mledger(campaign, "audit"),
            ON_EXPORT: mledger(exported, "sheet ana"),
            "`ledger bal`": ["ledger", "-f", journal, "bal"],
            "`hledger check`": ["hledger", "-f", journal, "check"],
        }
        taken |= side_by_side(jobs, ROUNDS)
    rows = []
    for name, (seconds, mib) in taken.items():
        base, most = TARGETS.get(name, ("", None))
        verdict = against(seconds / taken[base].seconds, most) if base else [""] * len(VERDICT)
        rows.append([name, duration(seconds), f"{mib:.0f} MiB" if mib > 0 else "", base, *verdict])
    heading = f"At 100,000 entries, a file of {campaign.stat().st_size / 1e6:.0f} MB"
    print(table([heading, "Time", "Peak memory", "Divided by", *VERDICT], rows))


if __name__ == "__main__":
    report(Path(sys.argv[1]))
