"""`set` asks for a reason only where it overrules the rules."""

import pytest

from tests.support.driver import mledger


@pytest.mark.parametrize("field", ["name", "player", "place", "pronouns", "trinket", "patch", "bio"])
def test_a_routine_change_needs_no_reason_and_overrides_nothing(crew, field):
    crew.do(f"set ana {field} Marta")
    assert crew.json("crew")[0][field] == "Marta"
    assert crew.findings() == []


def test_a_ship_takes_a_new_name_without_a_reason(crew):
    crew.do("ship add Tug --thrusters 40 --battle 30 --systems 50", "set tug name Magpie")
    assert "--reason" in mledger("set magpie fuel 9").err


@pytest.mark.parametrize("change", ["speed 33", "stress 9", "status dead", "class marine", "credits 5"])
def test_any_other_change_needs_a_reason_and_is_listed_by_the_audit(crew, change):
    refusal = mledger(f"set ana {change}")
    assert refusal.status == 2 and "--reason" in refusal.err
    crew.do(f"set ana {change} --reason agreed")
    assert crew.findings() == [(4, "overridden")]


def test_a_routine_change_can_be_amended_and_undone(crew):
    crew.do("set ana player Marta", "amend 4 'set ana player Marcos' --reason typo")
    assert crew.sheet("ana")["player"] == "Marcos"
    crew.do("undo")
    assert crew.sheet("ana")["player"] == "Marta"
    assert "unexplained" not in dict(crew.findings()).values()
