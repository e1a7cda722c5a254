"""`odds`, against the rules written out plainly and every face tried."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from ledger import Ledger, Refused
from ledger.game.campaign.rules.options import BOOK
from ledger.game.core.checks import Save
from projections import View, odds
from projections.statistics.chances import PARTS, check_parts, panic_parts

WORST_FIRST = ["critical_failure", "failure", "success", "critical_success"]


def outcome(face, target, equal=False, doomed=False):
    success = face == 0 or (face < 90 and (face <= target if equal else face < target))
    if face // 10 != face % 10:
        return "success" if success else "failure"
    return "critical_success" if success and not doomed else "critical_failure"


def enumerated(target, mode, equal=False, doomed=False, by_number=False):
    """Of the 10,000 pairs of faces, how many give each outcome."""
    ranks = [WORST_FIRST.index(outcome(face, target, equal, doomed)) for face in range(100)]
    pairs = product(range(100), repeat=2)
    if mode is None:
        kept = (ranks[first] for first, _ in pairs)
    elif by_number:
        kept = (ranks[face] for face in map(min if mode == "adv" else max, pairs))
    else:
        kept = map(max if mode == "adv" else min, product(ranks, repeat=2))
    counts = Counter(kept)
    return {name: counts[rank] for rank, name in enumerate(WORST_FIRST)}


def exact(shown, name):
    return Fraction(shown["exact"][name])


def outcomes(shown):
    return {name: exact(shown, name) * 10_000 for name in WORST_FIRST}


@pytest.mark.parametrize("mode", [None, "adv", "dis"])
def test_every_target_has_the_chances_that_enumeration_gives(mode):
    assert PARTS == 100 * 100
    for target in range(-2, 103):
        assert check_parts({"target": target, "mode": mode}, BOOK) == enumerated(target, mode)


@pytest.mark.parametrize("mode", [None, "adv", "dis"])
def test_the_chances_match_enumeration_under_every_house_rule_and_doomed(mode):
    for target, equal, doomed, by_number in product((0, 1, 33, 44, 89, 90, 99), *[(False, True)] * 3):
        rules = {**BOOK, "equal_succeeds": equal, "advantage_picks": "number" if by_number else "outcome"}
        roll = {"target": target, "mode": mode, **({"doomed": True} if doomed else {})}
        assert check_parts(roll, rules) == enumerated(target, mode, equal, doomed, by_number)


def test_panic_has_the_chances_that_enumeration_gives():
    for stress in range(25):
        pairs = [(one <= stress, other <= stress) for one, other in product(range(1, 21), repeat=2)]
        for mode, panics in ((None, lambda pair: pair[0]), ("adv", all), ("dis", any)):
            assert Fraction(panic_parts(stress, mode), PARTS) == Fraction(sum(map(panics, pairs)), 400)


def test_the_odds_are_what_the_ledger_does_with_every_face(crew):
    crew.do("stress ana 6")
    shown = crew.json("odds ana fear")
    seen = Counter()
    with Ledger.open(crew.where) as ledger:
        for face in range(100):
            rolled = ledger.record(Save("ana", "fear", dice=[face]), dry_run=True).entry.events[0]
            seen[rolled.data["outcome"]] += 100
            for d20 in range(1, 21) if rolled.data["outcome"] == "critical_failure" else ():
                events = ledger.record(Save("ana", "fear", dice=[face, d20]), dry_run=True).entry.events
                seen["panic"] += 5 * any(event.data.get("panicked") for event in events)
    assert {name: exact(shown, name) * 10_000 for name in seen} == seen
    # 44 to 99 are the six critical failures, and the failure itself takes Stress from 8 to 9.
    assert exact(shown, "panic") == Fraction(6, 100) * Fraction(9, 20)


def test_a_skill_and_a_modifier_move_the_target(table):
    table.add("Ana", "--skill firearms")
    shown = table.json("odds ana combat --skill firearms --mod -5 --adv")
    assert (shown["kind"], shown["target"], shown["mode"]) == ("check", 45, "adv")
    assert outcomes(shown) == enumerated(45, "adv")
    assert shown["chances"]["any_success"] == pytest.approx(1 - 0.55**2)


def test_armor_conditions_and_an_android_count_unless_rolled_straight(table):
    table.add("Ana", "--armor vaccsuit")
    table.add("Kit", "--class android")
    assert outcomes(table.json("odds ana speed")) == enumerated(35, "dis")
    assert outcomes(table.json("odds ana fear")) == enumerated(40, "dis")
    assert outcomes(table.json("odds ana fear --straight")) == enumerated(40, None)
    assert outcomes(table.json("odds ana fear --adv")) == enumerated(40, None)
    table.do("condition add ana doomed", "condition add ana spiraling")
    shown = table.json("odds ana body")
    assert outcomes(shown) == enumerated(35, None, doomed=True)
    assert exact(shown, "panic") == Fraction(10, 100) * (1 - Fraction(17, 20) ** 2)


def test_house_rules_count_from_the_entry_that_set_them(crew):
    crew.do("rules set equal_succeeds yes")
    assert exact(crew.json("odds ana fear"), "any_success") == Fraction(41, 100)
    assert exact(crew.json("odds ana fear --at 3"), "any_success") == Fraction(40, 100)


def test_an_owed_roll_keeps_the_modifiers_that_it_was_called_with(crew):
    called = crew.json("save ana fear --dis --mod 5")["entry"]
    shown = crew.json("odds ana fear")
    assert (shown["owed_from"], outcomes(shown)) == (called, enumerated(45, "dis"))


def test_panic_is_not_quoted_when_the_cost_of_failing_is_still_to_be_rolled(crew):
    crew.do("save ana fear --stress 1d5")
    assert "panic" not in crew.json("odds ana fear")["chances"]


def test_a_panic_check_and_a_rest_save(crew):
    crew.do("stress ana 3")
    assert crew.json("odds ana panic")["exact"] == {"held": "3/4", "panic": "1/4"}
    assert crew.json("odds ana pánico --adv")["exact"]["panic"] == "1/16"
    rest = crew.json("odds ana rest")
    assert (rest["stat"], rest["target"]) == ("sanity", 30)


def test_each_of_a_group_is_judged_on_the_sheets_as_they_are(table):
    table.add("Ana", "--class scientist")
    table.add("Bo")
    before = table.json("checkpoint"), table.json("crew")
    # Ana's failure would cost Bo a point of Stress, which must not reach Bo's own chances.
    assert [exact(shown, "panic") for shown in table.json("odds all sanity")] == [Fraction(7 * 3, 2000)] * 2
    assert (table.json("checkpoint"), table.json("crew")) == before


def test_a_hidden_creature_has_odds_for_the_warden_alone(crew):
    crew.do('npc add Thing "C:65 I:55 W:3(20)" --hidden')
    shown = crew.json("odds thing speed")
    assert shown["target"] == 55
    assert "panic" not in shown["chances"]
    assert crew.do("odds thing combat").startswith("[secret] Thing")
    assert "Thing" not in crew.refuse("odds thing combat --players")
    assert "Thing" in crew.refuse("odds thing panic")


def test_it_reads_in_both_languages(crew):
    assert "Success 64% (critical 7.84%)" in crew.do("odds ana fear --adv")
    assert "Éxito 64 % (crítico 7,84 %)" in crew.do("odds ana miedo --adv --lang es")
    crew.do("stress ana 18")
    assert "Holds 0%, panics 100%" in crew.do("odds ana panic")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("odds ana faer", "Fear"),
        ("odds ana panic --skill firearms", "--skill"),
        ("odds ana panic --mod 2", "--mod"),
        ("odds ana rest --skill firearms", "--skill"),
        ("odds ana combat --skill firarms", "Firearms"),
        ("odds ana loyalty", "Loyalty"),
        ("odds ana", "STAT"),
    ],
)
def test_bad_input_is_refused_with_a_hint(crew, line, hint):
    assert hint in crew.refuse(line)


def test_the_api_gives_what_the_command_prints(crew):
    crew.do("set bo status dead --reason vacuum")
    with Ledger.open(crew.where) as ledger:
        assert odds(View(ledger), "ana", "fear", dis=True) == [crew.json("odds ana fear --dis")]
        with pytest.raises(Refused, match="Bo"):
            odds(View(ledger), "bo", "fear")
