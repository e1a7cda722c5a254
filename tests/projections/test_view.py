"""What a view hands out: whose it is, who issued it, whose reasons it tells, and what counts as damage."""

import copy
import csv
import io

import pytest

from ledger import Ledger
from ledger import commands as c
from ledger.errors import Damaged
from ledger.game.core.model.harm import StressChanged
from ledger.game.gear.rules.armory import WEAPONS
from projections import View, audit, export_csv, odds, stats
from projections.statistics import totals
from projections.telling.registry import LOG_TELLERS, log_teller


@pytest.fixture
def ledger(crew, tmp_path):
    with Ledger.open(tmp_path / "campaign.mledger") as ledger:
        yield ledger


def csv_texts(ledger, warden=True):
    file = io.BytesIO()
    export_csv(ledger, file, warden)
    return [row["text"] for row in csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig")))]


def wreck(value):
    """Empty every list and mapping in it, and leave rubbish there."""
    if isinstance(value, dict | list):
        for item in list(value.values() if isinstance(value, dict) else value):
            wreck(item)
        value.clear()
        value.update(wrecked=1) if isinstance(value, dict) else value.append("wrecked")


READINGS = {
    "sheet": lambda view: [view.sheet("ana")],
    "crew": lambda view: [view.crew(everyone=True)],
    "owed": lambda view: [view.owed()],
    "entries": lambda view: view.entries(),
    "show": lambda view: map(view.show, range(1, view.at + 1)),
    "replay": lambda view: view.replay(),
    "rules": lambda view: [view.rules()],
    "stats": lambda view: [stats(view)],
    "odds": lambda view: [odds(view, "ana", stat) for stat in ("fear", "panic", "rest")],
}
PLAY = (
    c.Equip("ana", "smart rifle"),
    c.Equip("ana", "combat shotgun"),
    c.AddCondition("ana", "shaky", custom=True, dis=True, on=["fear"]),
    c.SetRule("skill_bonuses", "5,10,15"),
    c.Stress("bo", 1),
    c.Amend(8, c.Stress("bo", 2), reason="misheard"),
    c.Wound("bo"),
    c.Save("ana", "fear"),
)


def assert_play_goes_on(ledger):
    receipt = ledger.record(c.Attack("ana", "bo", weapon="smart rifle", range="long", dice=[95]))
    fired = next(
        event for event in View(ledger).receipt(receipt)["events"] if event["type"] == "weapon.changed"
    )
    assert (
        fired["after"].items() >= {"types": ["gunshot"], "dis_at": ["adjacent", "close"], "shots": 2}.items()
    )
    assert WEAPONS["combat_shotgun"]["damage_at"] == {"long": "1d10"}
    assert audit(ledger).ok


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("reading", READINGS)
def test_changing_what_a_view_returns_corrupts_nothing(ledger, reading, players):
    for command in PLAY:
        ledger.record(command)
    view = View(ledger, players=players)
    before = {name: copy.deepcopy(list(read(view))) for name, read in READINGS.items()}
    # One by one, since a replay goes on from what it has already handed out.
    for value, wanted in zip(READINGS[reading](view), before[reading], strict=True):
        assert value == wanted
        wreck(value)
    for again in (view, View(ledger, players=players)):
        assert {name: list(read(again)) for name, read in READINGS.items()} == before
    assert_play_goes_on(ledger)


def test_changing_a_receipts_json_corrupts_nothing(ledger):
    for command in PLAY:
        receipt = ledger.record(command)
        before = copy.deepcopy(View(ledger).receipt(receipt))
        wreck(View(ledger).receipt(receipt))
        assert View(ledger).receipt(receipt) == before
    assert_play_goes_on(ledger)


def buggy(*_):
    raise KeyError("stres")


@pytest.mark.parametrize("read", [lambda ledger: View(ledger).tell(4), csv_texts])
def test_a_bug_in_a_sentence_is_not_damage(ledger, monkeypatch, read):
    ledger.record(c.Stress("ana", 1))
    log_teller(StressChanged)
    monkeypatch.setitem(LOG_TELLERS, StressChanged, buggy)
    with pytest.raises(KeyError, match="stres"):
        read(ledger)


def test_a_bug_in_the_statistics_is_not_damage(ledger, monkeypatch):
    ledger.record(c.Save("ana", "fear", dice=[5]))
    monkeypatch.setattr(totals, "check_parts", buggy)
    with pytest.raises(KeyError, match="stres"):
        stats(View(ledger))


def test_an_event_that_does_not_fit_its_type_is_damage(ledger):
    entry = ledger.record(c.Stress("ana", 1)).entry
    forged = entry.events[0]._replace(data={**entry.events[0].data, "after": "three"})
    with pytest.raises(Damaged):
        View(ledger).teller().entry(entry._replace(events=[forged]))


@pytest.mark.parametrize("players", [False, True])
def test_an_entry_says_whose_player_recorded_it(ledger, players):
    receipt = ledger.record(c.Stress("bo", 1), by="ana")
    assert View(ledger).receipt(receipt)["by"] == "Ana"
    view = View(ledger, players=players)
    assert [entry["by"] for entry in view.entries()] == [None, None, None, "Ana"]
    assert view.tell(4) == ["Bo · Stress 2 → 3", "Recorded by Ana's player"]
    assert view.tell(4, "es")[-1] == "Registrado por quien juega con Ana"
    assert not any("Recorded" in line for line in view.tell(3))


def test_a_label_is_told_to_players_without_the_name(ledger):
    ledger.record(c.AddNpc("Queen", "C:50 I:50 W:2(20)", hidden=True))
    ledger.record(c.Label("queen", "the thing"))
    assert View(ledger).tell(5) == ["Label for Queen: “the thing”"]
    assert "Queen" not in str(View(ledger, players=True).tell(5))


RULED = c.Attack("ana", "queen", damage=1, ruled="failure", reason="it is a hologram")


@pytest.mark.parametrize("dice", [(), (5,)])
@pytest.mark.parametrize("amended", [False, True])
def test_a_reason_is_told_only_to_those_who_see_the_command(ledger, dice, amended):
    ledger.record(c.AddNpc("Queen", "C:50 I:50 W:2(20)", hidden=True))
    ledger.record(RULED.replace(dice=dice, reason="a slip") if amended else RULED.replace(dice=dice))
    if amended:
        ledger.record(c.Amend(5, RULED.replace(dice=dice), reason="misheard"))
    number = View(ledger).at
    warden, players = View(ledger), View(ledger, players=True)
    assert any(line.endswith("Ruled by the Warden: it is a hologram") for line in warden.tell(number))
    assert "…" not in str(warden.show(number)["events"])
    assert any("it is a hologram" in text for text in csv_texts(ledger))
    assert any(line.endswith("Ruled by the Warden") for line in players.tell(number))
    told = " ".join([*players.tell(number), *players.tell(number, "es"), *csv_texts(ledger, warden=False)])
    assert "…" not in told and "hologram" not in told + str(players.show(number))
    ledger.record(c.Reveal("queen"))
    assert any("it is a hologram" in line for line in View(ledger, players=True).tell(number))
