"""A secret counter hides only its own change when time passes."""

import pytest

from tests.projections.auditing.test_forgeries import Forger
from tests.support.campaign_play import FIGURES
from tests.support.driver import Table

TRAVEL = 7


@pytest.fixture
def voyage(crew):
    crew.do(f"ship add Tug {FIGURES} --fuel 9", "move all tug", "counter set Fuse 3 --every 1w --secret")
    crew.do("ship travel tug 2w --note walrus")
    return crew


def players(table):
    table.do("export -o players.jsonl --force")
    return Table("players.jsonl")


def test_players_check_a_journey_a_wait_and_a_round(voyage):
    voyage.do("wait 1w", "round 2")
    assert players(voyage).findings() == [(6, "not_checkable")]
    assert not [word for word in ("Fuse", "walrus", "counter") if word in voyage.do("export")]
    voyage.do("reveal fuse")
    assert players(voyage).findings() == voyage.findings() == []
    assert "walrus" in voyage.do("log --players")


def test_a_counter_that_is_revealed_beside_one_that_is_not_fails_no_audit(voyage):
    voyage.do("counter set Air 9 --every 1d --secret", "wait 2d", "reveal fuse", "wait 1w")
    assert {9, 11}.isdisjoint(entry for entry, _ in players(voyage).findings())


@pytest.mark.parametrize("line", ["undo", "void 7 --reason slip", "amend 7 'wait 1w' --reason slip"])
def test_a_corrected_journey_passes_both_audits(voyage, line):
    voyage.do(line)
    assert voyage.json("audit")["ok"] and players(voyage).json("audit")["ok"]


def test_a_copy_that_drops_the_fuel_fails_the_players_audit(voyage):
    forger = Forger(voyage, warden=False)
    assert forger.unexplained() == []
    forger.drop(TRAVEL, "fuel.changed")
    assert forger.unexplained() == [TRAVEL]


@pytest.mark.parametrize(("lang", "mark"), [("en", "[secret]"), ("es", "[secreto]")])
def test_the_wardens_recap_marks_only_the_counter_and_the_note(voyage, lang, mark):
    journey, counter = (
        line.replace("\\", "")
        for line in voyage.do(f"--lang {lang} recap --warden").splitlines()
        if "#7" in line
    )
    assert journey.startswith("Tug") and f"{mark} walrus" in journey and "Fuse" not in journey
    assert counter.startswith(mark) and "Fuse" in counter


@pytest.mark.parametrize("line", ["shore-leave ana --port C --pay", "ship travel tug 99w"])
def test_a_reason_is_as_public_as_it_is_without_the_counter(voyage, line):
    voyage.do(f"{line} --reason storm")
    assert "storm" in voyage.do("log --players")
    assert (8, "not_checkable") not in players(voyage).findings() and voyage.json("audit")["ok"]
