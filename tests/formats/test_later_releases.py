"""The domain can grow: each test adds to a copy of the source, as a later release would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Ledger, commands
from ledger.deciding import decision
from ledger.engine.topics import TOPIC_NAMED
from ledger.errata import revisions
from ledger.game.core.rules.effects import StressEffect
from projections import audit
from tests.formats.test_format_1 import FROZEN, copy_of
from tests.formats.test_format_1_games import thaw
from tests.support import REPOSITORY

GROWTH = {
    "ledger/game/core/model/character.py": (
        "    owed: dict[str, Owed]\n",
        "    luck: NotRequired[Annotated[int, Since(99)]]\n",
    ),
    "ledger/history/schema.py": ("\nSCHEMA = ", "99  # "),
    "ledger/engine/kinds.py": (
        "KINDS = {\n",
        '    "station": Kind(Station, StationAdded, StationCorrected, since=99),\n',
    ),
}
STATION = """
from typing import TypedDict
from ledger.engine.aggregate import Aggregate
from ledger.game.corrections.model import FieldCorrected
from ledger.engine.topics import NAMED, WHOLE, Change, event
from ledger.engine.streams import Named

class StationState(Named):
    air: int

class Station(Aggregate):
    declaration = StationState

@event("station.added", WHOLE, since=99)
class StationAdded(TypedDict):
    state: StationState

@event("air.changed", "air", since=99)
class AirChanged(Change[int]): ...

@event("station.corrected", NAMED, since=99)
class StationCorrected(FieldCorrected): ...
"""
PLAY = """
from __future__ import annotations
import json, sys
from ledger import Ledger, commands, verify
from ledger.deciding.decision import decides
from ledger.game.station import *
from projections import View, audit

class Dock(commands.Command, words="dock", since=99): ...
class Vent(commands.Command, words="vent", since=99): ...
class Bless(commands.Command, words="bless"): ...

@decides(Dock)
def dock(decision, command):
    state = StationState(id=f"station{decision.number}", name="Ypsilon", hidden=False, void=False, air=10)
    decision.emit(state, StationAdded, state=state)

@decides(Vent)
def vent(decision, command):
    for station in decision.world.all_of(Station):
        decision.change(station, AirChanged, station["air"] - 1)

@decides(Bless)
def bless(decision, command):
    decision.change_field(decision.world.crew()[0], "luck", 7)

for path in sys.argv[1:]:
    with Ledger.open(path) as ledger:
        sound, sheet = verify(path).ok and audit(ledger).ok, dict(View(ledger).world.crew()[0])
        played = [Bless(), commands.Undo(), Dock(), Vent(), Vent(), *[commands.Note("n")] * 50]
        entries = [ledger.record(command).entry for command in played]
        ledger.record(commands.Void(entries[3].number, reason="x", accept=True))
    with Ledger.open(path) as ledger:
        world = View(ledger).world
        print(json.dumps({
            "sound": [sound, verify(path).ok, audit(ledger).ok],
            "schemas": [entry.public["schema"] for entry in entries[:6]],
            "undone": world.crew()[0] == sheet,
            "air": [station["air"] for station in world.all_of(Station)],
        }))
"""


def test_a_new_sheet_field_and_a_new_kind_of_aggregate_leave_old_campaigns_whole():
    for package in ("ledger", "projections"):
        shutil.copytree(REPOSITORY / package, Path("later", package))
    for name, (place, addition) in GROWTH.items():
        source = Path("later", name).read_text("utf-8")
        assert place in source
        source = source.replace(place, place + addition)
        source = source.replace("\nAnyAggregate =", "\nfrom ledger.game.station import *\nAnyAggregate =")
        Path("later", name).write_text(source, "utf-8")
    Path("later/ledger/game/station.py").write_text(STATION)
    campaigns = [copy_of("campaign.mledger"), thaw("game-3")[0]]
    later = {**os.environ, "PYTHONPATH": "later"}
    command = [sys.executable, "-c", PLAY, *(campaign.where for campaign in campaigns)]
    played = subprocess.run(command, env=later, capture_output=True, text=True)
    assert played.stderr == ""
    expected = {"sound": [True] * 3, "schemas": [99, 99, 99, 99, 99, 3], "undone": True, "air": [9]}
    assert list(map(json.loads, played.stdout.splitlines())) == [expected] * 2
    refused = campaigns[0].run("crew")
    assert refused.status == 3 and "Upgrade" in refused.err and "damaged" not in refused.err


@pytest.fixture
def harsher_saves(monkeypatch):
    """Call it for a later rules revision, in which a failed Save costs 2 Stress."""
    take_stress = decision.STEPS["stress"]

    def stress(decision, sheet, step):
        if step.get("cause") == "save" and step["amount"] == "1" and decision.applies("harsher_saves"):
            step = StressEffect({**step, "amount": "2"})
        return take_stress(decision, sheet, step)

    def mend():
        monkeypatch.setitem(revisions.ERRATA, "harsher_saves", revisions.latest_revision() + 1)
        monkeypatch.setitem(decision.STEPS, "stress", stress)

    return mend


def errata_in(table):
    with Ledger.open(table.where) as ledger:
        found = audit(ledger).to_json()
    assert found["ok"]
    return [f["entry"] for f in found["findings"] if "erratum.harsher_saves" in f["reasons"]]


def test_an_erratum_is_listed_only_where_the_rule_matters(crew, harsher_saves):
    crew.do("save ana fear -d 85", "save ana fear -d 12", "check ana speed -d 85", "stress bo 1")
    harsher_saves()
    crew.do("save bo fear -d 85")
    assert [sheet["stress"] for sheet in crew.json("crew")] == [4, 5]
    assert errata_in(crew) == [4]


def test_a_correction_leaves_old_rulings_under_their_old_rules(crew, harsher_saves):
    crew.do("note unrelated", "stress ana 3", "save ana fear -d 85", "save bo fear -d 12")
    harsher_saves()
    crew.do("void 4 --reason x")
    assert crew.sheet("ana")["stress"] == 6
    crew.do("void 5 --reason x --accept", 'amend 7 "save bo fear -d 85" --reason x')
    assert [sheet["stress"] for sheet in crew.json("crew")] == [3, 3]
    assert errata_in(crew) == [6]


def test_a_later_revision_leaves_the_frozen_campaigns_whole(harsher_saves):
    harsher_saves()
    for frozen in (copy_of("campaign.mledger"), thaw("game-2")[0]):
        assert frozen.json("verify")["ok"]
        saves = {
            entry["entry"]
            for entry in frozen.json("log")
            if any(event.get("cause") == "save" for event in entry["events"])
        }
        assert set() < set(errata_in(frozen)) <= saves


def test_an_entry_is_stamped_with_the_lowest_schema_that_it_needs(crew):
    with Ledger.open(crew.where) as ledger:
        played = [
            commands.Stress("ana", 1),
            commands.Rename("ana", "Cy"),
            commands.Undo(),
            commands.Note("n"),
        ]
        entries = [ledger.record(command).entry for command in played]
        entries.append(ledger.record(commands.Note("n"), by="bo").entry)
    assert [entry.public["schema"] for entry in entries] == [1, 2, 1, 3, 2]


def test_a_bug_in_a_rule_is_not_called_damage(monkeypatch):
    monkeypatch.setitem(decision.STEPS, "stress", lambda decision, sheet, step: sheet["stres"])
    with pytest.raises(KeyError, match="stres"), Ledger.open(FROZEN / "warden.jsonl") as ledger:
        audit(ledger)


MISTAKES = [
    'sheet["stres"]',
    'decision.change_field(sheet, "stres", 1)',
    "decision.emit(sheet, harm.StresChanged, before=2, after=3, amount=1)",
    'decision.emit(sheet, "stress.changed", before=2, after=3, amount=1)',
    "decision.emit(sheet, harm.StressChanged, before=2, after=3)",
    "decision.emit(harm.StressChanged, sheet, before=2, after=3, amount=1)",
    'decision.run_for([sheet], {"do": "pannic"})',
]
SOUND = ['sheet["stress"]', "decision.emit(sheet, harm.StressChanged, before=2, after=3, amount=1)"]


def test_mypy_rejects_a_misspelt_field_topic_or_step_and_an_event_that_lacks_a_field(cache):
    head = [
        "from ledger.deciding.decision import Decision",
        "from ledger.game.core.model.character import Sheet",
        "from ledger.game.core.model import harm",
        "def decide(decision: Decision, sheet: Sheet) -> None:",
    ]
    lines = [
        *head,
        *(f"    {line}" for line in (*SOUND, 'decision.run_for([sheet], {"do": "panic"})', *MISTAKES)),
    ]
    Path("mistakes.py").write_text("\n".join(lines))
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        f"--cache-dir={cache.mkdir('mypy')}",
        "-O",
        "json",
        "mistakes.py",
    ]
    checked = subprocess.run(command, env={**os.environ, "MYPYPATH": str(REPOSITORY)}, capture_output=True)
    errors = map(json.loads, checked.stdout.splitlines())
    assert {lines[error["line"] - 1].strip() for error in errors} == set(MISTAKES)


def test_no_topic_is_spelt_outside_its_declaration():
    """So a misspelt one is a misspelt name, which mypy sees."""
    spelt = [
        (path.name, topic)
        for package in ("ledger", "projections", "cli")
        for path in (REPOSITORY / package).rglob("*.py")
        if "model" not in (path.parent.name, path.stem)
        for source in [path.read_text("utf-8")]
        for topic in TOPIC_NAMED
        if f'"{topic}"' in source
    ]
    assert spelt == []
