"""Bad input gets a cause and a remedy in both languages, and records nothing."""

from pathlib import Path

import pytest

from tests.support.driver import NUMBERS, Table, mledger

FIGURES = " ".join(f"--{field} {value}" for field, value in NUMBERS.items())
BAD = {
    "save anna fear -d 1": "Did you mean Ana?",
    "save zzz fear -d 1": "Choose from: Ana",
    "save bo fear -d 1": "Bob, Boris",
    "save ana feer -d 1": "Did you mean: Fear",
    "check ana fear -d 1": "save ana fear",
    "save ana speed -d 1": "check ana speed",
    "check ana combat --skill firarms -d 1": "Did you mean: Firearms",
    f"character add ANÁ {FIGURES}": "already a character called Ana",
    f"character add all {FIGURES}": "another name",
    f"character add Cy {FIGURES} --stress 21": "from 2 to 20",
    f"character add Cy {FIGURES} --skill cooking": "Cooking:trained",
    "save ana fear -d 101": "from 0 to 99",
    "panic ana -d 0": "from 1 to 20",
    "stress ana 1d5 -d 6": "from 1 to 5",
    "wound ana --type gore -d 11": "from 0 to 9",
    "save ana fear -d 4x": "-d 47",
    "save ana fear --dis -d 47": "needs 2 faces",
    "save ana fear -d 10,12": "over: 12",
    "save ana,bob fear -d 77,10,3,4": "over: 4",
    "check ana combat --ruled success": "--reason",
    "save boris fear -d 1": "Boris is dead",
    "attack ana boris -d 1": "Boris is dead",
    "vitals ana -d 1": "no Death Save pending",
    "settle ana -d 1": "Nothing is owed",
    "damage ana -3": "0 or more",
    "damage ana 2d": "2d10+1",
    "damage ana 3 --type acid": "gunshot",
    "damage ana 3 --range far": "Extreme",
    "attack ana bob --weapon spoon": "--damage",
    "condition add ana spirling": "Spiraling",
    "condition add ana rage --for soon": "30m",
    "condition remove ana rage": "does not have Rage",
    "shore-leave ana --port Z": "C, B, A, X, S",
    "set ana health 13 --reason x": "from 0 to 12",
    "rules set max_stress 0": "from 1 to 999",
    "round 0": "from 1 to",
    "wait 30": "30m",
    'wait "1 5m"': "30m",
    "wait 2d10m": "could be dice",
    "wait 3rounds": "round 3",
    "roll 1001d6 --roll": "1,000 dice",
    "roll 600d6+401d6 --roll": "1,000 dice",
    "damage ana 1000001": "1,000,000",
    "roll 1000d1001 --roll": "1,000,000",
    "check ana combat --mod 1000001": "1,000,000",
    "damage ana 1 --cover 1000001": "1,000,000",
    "wait 1000001m": "1,000,000",
    f"note {'x' * 100_001}": "100,000",
    f"character add {'x' * 201} {FIGURES}": "200",
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    table = Table.new(tmp_path_factory.mktemp("bad") / "campaign.mledger")
    for name in ("Ana", "Bob", "Boris"):
        table.add(name)
    table.do("wound boris --type gore -d 9")
    return table


@pytest.mark.parametrize("line", BAD, ids=lambda line: line[:45])
def test_a_refusal(shared, line):
    english, spanish = (shared.run(f"--lang {lang} {line}") for lang in ("en", "es"))
    assert (english.status, english.out, spanish.status, spanish.out) == (2, "", 2, "")
    assert BAD[line] in english.err
    assert spanish.err != english.err
    assert shared.json("log -n 1")[0]["entry"] == 5


def test_the_limits_themselves_are_accepted(table):
    table.add("x" * 200, max_wounds=100, health=1)
    assert len(table.events("roll 1000d1000 --roll", "dice.rolled")[0]["dice"]) == 1000
    assert len(table.events(["note", "y" * 100_000], "note.written")[0]["text"]) == 100_000
    table.do("stress x 1000000", "damage x 1000000")
    assert (table.sheet("x")["wounds"], table.sheet("x")["saves"]["sanity"]) == (100, 0)


def test_a_missing_campaign_is_not_created():
    for where in ([], ["-c", "typo.mledger"]):
        result = mledger(*where, "roll", "1d10")
        assert (result.status, "mledger init" in result.err) == (2, True)
    assert list(Path().iterdir()) == []


def test_a_file_that_is_no_campaign_is_left_as_it_was():
    Path("notes.txt").write_bytes(b"milk, eggs\n")
    assert mledger("-c", "notes.txt", "roll", "1d10").status == 2
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("notes.txt", b"milk, eggs\n")]
