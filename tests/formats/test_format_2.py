"""A campaign frozen at format 2: chain 1, schema 2, rules 2. Never regenerate these files."""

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

FROZEN = REPOSITORY / "tests/fixtures/format-2"
READERS = {"campaign.mledger": "warden", "warden.jsonl": "warden", "players.jsonl": "players"}


def frozen(name):
    return lzma.decompress((FROZEN / f"{name}.xz").read_bytes())


def thaw(name):
    Path(name).write_bytes(frozen(name))
    return Table(name)


@pytest.fixture
def expected():
    return json.loads(frozen("expected.json"))


def test_the_files_are_the_ones_that_were_frozen():
    digest = sha256(b"".join(path.read_bytes() for path in sorted(FROZEN.iterdir())))
    assert digest.hexdigest() == "2afaad6105eb003453ca884d91dfc586d49f65b4822b6f69018eaa13cbf7bc45"


def test_it_uses_every_event_and_command_that_schema_2_added():
    log = thaw("campaign.mledger").json("log")
    topics = {event["type"] for entry in log for event in entry["events"]}
    assert topics >= {name for name, topic in TOPIC_NAMED.items() if topic.since == 2}
    assert {entry["command"]["do"] for entry in log} >= {do for do, c in COMMANDS.items() if c.since == 2}


@pytest.mark.parametrize(("name", "reader"), READERS.items())
def test_it_opens_verifies_and_audits(name, reader, expected):
    campaign, seen = thaw(name), expected[reader]
    verified = campaign.json(f"verify --checkpoint {expected['checkpoint']}")
    assert (verified["head"], verified["witnessed_through"]) == (expected["head"], expected["entries"])
    for part, line in {"sheets": "crew --all", "ship": "sheet magpie", "accounts": "accounts"}.items():
        assert holds(campaign.json(line), seen[part]), line
    findings = campaign.json("audit --against book")["findings"]
    # A later revision may add errata.
    found = [[f["entry"], f["verdict"], f["reasons"]] for f in findings if f["verdict"] != "erratum"]
    assert found == seen["findings"]
    for line in ("log --lang en", "replay --lang es", "recap --full", "stats", "owed"):
        assert campaign.do(line)


@pytest.mark.parametrize(("flag", "name"), [("--warden", "warden.jsonl"), ("", "players.jsonl")])
def test_it_exports_the_same_bytes(flag, name):
    assert thaw("campaign.mledger").do(f"export {flag}").encode() == frozen(name)


def test_play_goes_on_from_it(expected):
    campaign = thaw("campaign.mledger")
    before = campaign.sheet("ana")["credits"]
    campaign.do("pay ana 1kcr", "reveal crawler", "void 12 --reason late --accept", "undo")
    assert campaign.sheet("ana")["credits"] == before + 1_000
    assert (
        campaign.json("audit")["ok"] and campaign.json(f"verify --checkpoint {expected['checkpoint']}")["ok"]
    )
