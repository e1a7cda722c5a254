import pytest

from tests.support.driver import Table, mledger


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_demo_records_a_campaign_that_audits_for_warden_and_players(lang):
    result = mledger(f"demo --lang {lang}")
    assert result.status == 0, result.err
    demo = Table("mledger-demo")
    assert len(demo.json("crew")) == 4
    told = {event["type"] for entry in demo.json("log") for event in entry["events"]}
    assert {"attack.made", "panic.suffered", "death_save.rolled", "secret.revealed", "entry.amended"} <= told
    assert demo.json("log")[-1]["session"] == 4
    assert {"credits.moved", "item.moved", "treatment.given", "megadamage.suffered"} <= told
    # 8kcr of pay, less a shotgun at 1.4kcr, or a medpod at 6kcr.
    assert [demo.sheet(who)["credits"] for who in ("ana", "bo")] == [6_600, 2_000]
    demo.do("export -o players.jsonl")
    assert Table("players.jsonl").json("audit")["ok"]


def test_a_second_demo_goes_to_a_fresh_folder():
    assert mledger("demo --json").json["path"] != mledger("demo --json").json["path"]


@pytest.mark.parametrize("line", ["demo", "demostración", "demostración --idioma es"])
def test_the_demo_leaves_the_campaign_in_this_folder_alone(table, line):
    assert mledger(line).status == 0
    assert len(table.json("log")) == 1
    assert len(Table("mledger-demo").json("crew")) == 4
