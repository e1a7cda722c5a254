"""A campaign frozen at format 3: chain 1, schema 3, rules 3. Never regenerate these files."""

import json
import lzma
from hashlib import sha256
from pathlib import Path

import pytest

from ledger.engine.command import COMMANDS
from ledger.engine.topics import TOPIC_NAMED
from tests.formats.test_format_1 import holds
from tests.support import REPOSITORY
from tests.support.driver import Table

FROZEN = REPOSITORY / "tests/fixtures/format-3"
EXPORTS = {"warden": "--warden", "players": "", "ana": "--as ana"}
READINGS = {
    "sheets": "crew --all",
    "ships": "crew --ships",
    "accounts": "accounts",
    "threads": "threads --all",
}
# The fields, steps and values that schema 3 added, apart from the fields that its own events assign.
ADDED = """
merged words readers keep total faces_unknown androids surprise turn_order loan outclasses
away person place ashore no_target no_benefit details_left_out class.pilot split all bio to rolled
"""


def frozen(name):
    return lzma.decompress((FROZEN / f"{name}.xz").read_bytes())


def thaw(name):
    Path(name).write_bytes(frozen(name))
    return Table(name)


def test_the_files_are_the_ones_that_were_frozen():
    digest = sha256(b"".join(path.read_bytes() for path in sorted(FROZEN.iterdir())))
    assert digest.hexdigest() == "7e6a2e7a58dc436d3fbd0604bcda3a7904dd65817d7a7a2d2f6c6ac2c5239309"


def test_it_uses_every_event_command_and_field_that_schema_3_added():
    log = thaw("campaign.mledger").json("log")
    topics = {event["type"] for entry in log for event in entry["events"]}
    assert {name for name, topic in TOPIC_NAMED.items() if topic.since == 3} - topics == set()
    assert {do for do, c in COMMANDS.items() if c.since == 3} - {
        entry["command"]["do"] for entry in log
    } == set()
    stored = frozen("warden.jsonl").decode().replace("\\", "")
    assert [name for name in ADDED.split() if f'"{name}"' not in stored] == []


@pytest.mark.parametrize(
    ("name", "reader"), [("campaign.mledger", "warden"), *((f"{reader}.jsonl", reader) for reader in EXPORTS)]
)
def test_it_opens_verifies_and_audits(name, reader):
    campaign, expected = thaw(name), json.loads(frozen("expected.json"))
    verified = campaign.json(f"verify --checkpoint {expected['checkpoint']}")
    assert (verified["head"], verified["witnessed_through"]) == (expected["head"], expected["entries"])
    for part, line in READINGS.items():
        assert holds(campaign.json(line), expected[reader][part]), line
    findings = campaign.json("audit --against book")["findings"]
    # A later revision may add errata.
    found = [[f["entry"], f["verdict"], f["reasons"]] for f in findings if f["verdict"] != "erratum"]
    assert found == expected[reader]["findings"]
    for line in ("log --lang en", "replay --lang es", "recap --full", "stats", "owed", "about hollis"):
        assert campaign.do(line)


@pytest.mark.parametrize(("reader", "options"), EXPORTS.items())
def test_it_exports_the_same_bytes(reader, options):
    assert thaw("campaign.mledger").do(f"export {options}").encode() == frozen(f"{reader}.jsonl")


def test_play_goes_on_from_it():
    campaign = thaw("campaign.mledger")
    before = campaign.sheet("ana")["credits"]
    campaign.do("pay ana 1kcr", "reveal queen", "fight end", "void 11 --reason late --accept", "undo")
    assert campaign.sheet("ana")["credits"] == before + 1_000
    assert campaign.json("audit")["ok"] and campaign.json("verify")["ok"]
