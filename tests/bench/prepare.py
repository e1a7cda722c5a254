"""Fill the folder of campaigns. Only the slow step, playing them, is kept from one run to the next."""

import hashlib
import shutil
import sys
from pathlib import Path

from ledger.errata.revisions import latest_revision
from ledger.history.schema import SCHEMA
from tests.bench import LARGE, MEDIUM, SMALL, campaigns, scene


def stamp():
    return f"{SCHEMA} {latest_revision()} {hashlib.sha256(Path(campaigns.__file__).read_bytes()).hexdigest()}"


def copy(source, target):
    """Copy a campaign that nobody has open, over one that a stopped run may have left a journal for."""
    for stale in target.parent.glob(f"{target.name}*"):
        stale.unlink()
    return Path(shutil.copy(source, target))


def prepare(folder, sizes=(SMALL, MEDIUM, LARGE)):
    """For each size N: played-N.mledger, and N.mledger, which is the same with the examples' scene."""
    for size in sizes:
        played, stamped = folder / f"played-{size}.mledger", folder / f"played-{size}.stamp"
        if not (played.exists() and stamped.exists() and stamped.read_text() == stamp()):
            print(f"Playing {size:,} entries.", file=sys.stderr)
            stamped.unlink(missing_ok=True)
            played.unlink(missing_ok=True)
            campaigns.play(played, size)
            stamped.write_text(stamp())
        scene.stage(copy(played, folder / f"{size}.mledger"))


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
    Path(sys.argv[1], "peers.journal").write_text(campaigns.journal(LARGE))
