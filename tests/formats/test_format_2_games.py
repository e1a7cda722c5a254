"""Games recorded at format 2, with what that release said of them. Never regenerate these files.

`game-1` to `game-4` are seeded random games with gear, money, ships, secrets and corrections.
`spellings` types the same words under rules revisions 1 and 2. Many were names of the table's own in the
first and terms in the second, so its audit fails if an old spelling changes its meaning.
"""

import json
import lzma
from hashlib import sha256
from pathlib import Path

import pytest

from tests.formats.test_format_1 import holds
from tests.support import REPOSITORY
from tests.support.driver import Table

GAMES = REPOSITORY / "tests/fixtures/format-2-games"
NAMES = ["spellings", *(f"game-{number}" for number in range(1, 5))]


def thaw(name):
    Path(f"{name}.mledger").write_bytes(lzma.decompress((GAMES / f"{name}.mledger.xz").read_bytes()))
    return Table(f"{name}.mledger"), json.loads(lzma.decompress((GAMES / f"{name}.json.xz").read_bytes()))


def test_the_files_are_the_ones_that_were_frozen():
    digest = sha256(b"".join(path.read_bytes() for path in sorted(GAMES.iterdir())))
    assert digest.hexdigest() == "18205b5b6d02621d960f66014731c4c2ff6259c7c8ad3c2367efaf2106b6ce18"


@pytest.mark.parametrize("reader", ["warden", "players"])
@pytest.mark.parametrize("name", NAMES)
def test_it_verifies_exports_and_audits_as_it_did(name, reader):
    game, expected = thaw(name)
    seen = expected[reader]
    game.do(f"export -o copy.jsonl {'--warden' * (reader == 'warden')}")
    assert sha256(Path("copy.jsonl").read_bytes()).hexdigest() == seen["export_sha256"]
    read = game if reader == "warden" else Table("copy.jsonl")
    verified = read.json(f"verify --checkpoint {expected['checkpoint']}")
    assert (verified["head"], verified["witnessed_through"]) == (expected["head"], expected["entries"])
    assert holds(read.json("crew --all"), seen["sheets"])
    assert holds(read.json("accounts"), seen["accounts"])
    findings = read.run("audit --against book --json").json["findings"]
    # A later revision may add errata. Every entry is honest, though that release doubted one stat line.
    found = [[f["entry"], f["verdict"], f["reasons"]] for f in findings if f["verdict"] != "erratum"]
    assert found == [finding for finding in seen["findings"] if finding[1] not in ("erratum", "unexplained")]
