"""A campaign frozen at format 1. Every release must open it whole. Never regenerate these files."""

import json
import shutil
from hashlib import sha256

import pytest

from ledger.engine.topics import TOPIC_NAMED
from tests.support import REPOSITORY
from tests.support.driver import Table

FROZEN = REPOSITORY / "tests/fixtures/format-1"
EXPECTED = json.loads((FROZEN / "expected.json").read_text("utf-8"))
FILES = {"campaign.mledger": "", "warden.jsonl": "", "players.jsonl": "players_"}


def holds(actual, expected):
    """Equal, except that a later release may have added keys, and that time left stops at zero."""
    if isinstance(expected, dict):
        over = {key: 0 for key in ("seconds_left", "rounds_left") if (expected.get(key) or 0) < 0}
        expected = expected | over
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def copy_of(name):
    return Table(shutil.copy(FROZEN / name, name))


def test_the_files_are_the_ones_that_were_frozen():
    digest = sha256(b"".join((FROZEN / name).read_bytes() for name in (*FILES, "expected.json")))
    assert digest.hexdigest() == "f8d4e1cc423f8b9be2240443b3703a2300bf97864dae062f027d5bafbb713d36"


def test_it_uses_every_event_of_format_1():
    used = {event["type"] for entry in copy_of("campaign.mledger").json("log") for event in entry["events"]}
    assert len(used) == 45 and used <= TOPIC_NAMED.keys()


@pytest.mark.parametrize(("name", "reader"), FILES.items())
def test_it_opens_verifies_and_audits(name, reader):
    frozen = copy_of(name)
    verified = frozen.json(f"verify --checkpoint {EXPECTED['checkpoint']}")
    assert (verified["head"], verified["witnessed_through"]) == (EXPECTED["head"], EXPECTED["entries"])
    assert holds(frozen.json("crew --all"), EXPECTED[f"{reader}sheets"])
    assert frozen.findings() == [tuple(finding) for finding in EXPECTED[f"{reader}findings"]]
    for line in ("log --lang en", "replay --lang es", "recap --full", "stats", "owed"):
        assert frozen.do(line)


@pytest.mark.parametrize(("flag", "name"), [("--warden", "warden.jsonl"), ("", "players.jsonl")])
def test_it_exports_the_same_bytes(flag, name):
    assert copy_of("campaign.mledger").do(f"export {flag}").encode() == (FROZEN / name).read_bytes()


def test_play_goes_on_from_it():
    restored = Table("restored.mledger")
    restored.do(["restore", str(FROZEN / "warden.jsonl")])
    for table in (restored, copy_of("campaign.mledger")):
        table.do("settle ana -d 5,5,5", "reveal 88", "reveal stalker", "void 89 --reason late --accept")
        # 15 damage against DR 1 and AP 2.
        assert table.sheet("stalker")["health"] == 8
        assert table.json("audit")["ok"] and table.json(f"verify --checkpoint {EXPECTED['checkpoint']}")["ok"]
