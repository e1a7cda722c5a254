"""Credits, items, Fuel and time out of nothing, sealed afresh behind an unrelated secret."""

import pytest

from tests.projections.auditing.test_forgeries import CRAWLER, HUSH, Forger
from tests.support import REPOSITORY
from tests.support.driver import Table

PAY, GIVE, TRAVEL = "pay bo 300 --from ana", "give bo stimpak --from ana", "ship travel magpie 2w"
LAST = 9


def drop_the_giver(forger):
    forger.rows(LAST)[:] = [row for row in forger.rows(LAST) if row[0] != "c2"]


def receive_more(forger):
    forger.rows(LAST)[-1][3].update(amount=800, after=2800)


def paid_by(id):
    return lambda forger: (drop_the_giver(forger), forger.data(LAST, "credits.moved").update({"from": id}))


def adding(stream, topic, **data):
    return lambda forger: forger.add(LAST, stream, topic, **data)


LOADER = {"key": "exoloader", "before": None, "after": {"count": 1}}
FORGERIES = {
    "nobody pays": (PAY, drop_the_giver),
    "more arrives than was paid": (PAY, receive_more),
    "a payer who is yet to come": (PAY, paid_by("c77")),
    "a payer added by a public entry": (PAY, paid_by("c5")),
    "paid by themselves": (PAY, paid_by("c3")),
    "no movement": (PAY, adding("c3", "sheet.changed", field="credits", before=2300, after=9000)),
    "nobody gives": (GIVE, drop_the_giver),
    "the giver keeps it": (GIVE, lambda forger: forger.data(LAST, "item.changed")["after"].update(count=2)),
    "a second item": (GIVE, adding("c3", "item.changed", **LOADER, cause="moved")),
    "an item gained by use": (GIVE, adding("c3", "item.changed", **LOADER, cause="used")),
    "a gun is copied": ("give bo revolver --from ana", drop_the_giver),
    "travel fills the tank": (TRAVEL, lambda forger: forger.data(LAST, "fuel.changed").update(after=9)),
    "a ship's dice add up to more": (
        "ship jump magpie --reason x -d 1,1",
        lambda forger: forger.data(LAST, "dice.rolled").update(total=99),
    ),
    "time runs back": (TRAVEL, lambda forger: forger.data(LAST, "time.passed").update(after=-5)),
}


@pytest.fixture
def stocked(crew):
    crew.given(HUSH, "pay all 2kcr", "give ana stimpak --count 2", "give ana revolver")
    crew.given("ship add Magpie --thrusters 35 --battle 20 --systems 40 --fuel 6")
    return crew


@pytest.mark.parametrize("copy", ["warden", "players", "withheld"])
@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_gain_with_no_source_fails_the_audit(stocked, name, copy):
    line, change = FORGERIES[name]
    stocked.do(line)
    forger = Forger(stocked, warden=copy == "warden")
    if copy == "withheld":
        forger.withhold(LAST)
    assert forger.unexplained() == []
    change(forger)
    assert forger.unexplained() == [LAST]


def players_audit(table, options=""):
    table.do("export -o players.jsonl")
    return Table("players.jsonl").do(f"audit {options}")


def test_what_comes_from_something_unseen_is_named(stocked):
    stocked.do(CRAWLER, "pay crawler 50", "give crawler egg", "give crawler vaccsuit")
    stocked.do("give crawler revolver --from ana", "set crawler status dead --reason x", "loot bo crawler")
    report = players_audit(stocked)
    for change in ("Stock of egg: 0 → 1", "Armor none → vaccsuit", "Weapon removed: revolver", "50cr"):
        assert any("Taken on trust" in line and change in line for line in report.splitlines()), change


def test_a_hiring_with_a_motivation_is_named_once_and_amended_with_it(crew):
    crew.do("hire Wren pilot -d 5,6 --motivation mole")
    report = players_audit(crew)
    assert "Taken on trust: Wren · enters play as a contractor" in report
    assert "none →" not in report
    assert {change[0] for change in Forger(crew, warden=False).changes(4)} == {"Wren"}
    assert "--motivation again" in crew.refuse('amend 4 "hire Wren doctor" --reason x')
    crew.do('amend 4 "hire Wren doctor --motivation mole" --reason x')
    assert "mole" not in crew.do("export") + players_audit(crew)


RULES = f'rules load "{(REPOSITORY / "examples/house-rules.toml").as_posix()}"'


@pytest.mark.parametrize(
    ("lines", "topic", "lie"),
    [
        (["set ana status down --reason x", "vitals ana -d 9"], "death_save.rolled", {"dice": [0]}),
        (["set ana status down --reason x", "vitals ana -d 9"], "death_save.rolled", {"id": "unconscious"}),
        (["hire Wren roll -d 99,1,1"], "job.rolled", {"job": "captain"}),
        (["treat ana counselor --free -d 50"], "chance.rolled", {"dice": [0]}),
        (["stimpak ana -d 1,1", "stimpak ana -d 1,1,5"], "overdose.rolled", {"dice": [1]}),
        ([RULES, 'roll "Cargo hold" --who ana -d 1'], "table.rolled", {"dice": [6]}),
    ],
)
def test_a_withheld_part_does_not_excuse_a_misread_die(crew, lines, topic, lie):
    crew.do(HUSH, *lines)
    forger = Forger(crew, warden=False)
    last = len(forger.entries)
    forger.withhold(last)
    assert forger.unexplained() == []
    forger.data(last, topic).update(lie)
    assert forger.unexplained() == [last]


@pytest.mark.parametrize("lie", [{"by": "campaign"}, {"rules": 1}])
def test_an_opening_that_no_release_could_have_written(crew, lie):
    crew.do("pay ana 5")
    forger = Forger(crew, warden=True)
    forger.data(4, "entry.opened").update(lie)
    assert forger.unexplained() == [4]
