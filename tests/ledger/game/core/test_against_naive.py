"""The whole input space, against a second implementation that is written as the rules are worded."""

from itertools import product

import pytest

from ledger.game.campaign.rules.options import BOOK
from ledger.game.core.rules.checks import judge_check, judge_panic
from ledger.game.core.rules.damage import absorb, lose_health

DOUBLES = (0, 11, 22, 33, 44, 55, 66, 77, 88, 99)
BEST_FIRST = ["critical_success", "success", "failure", "critical_failure"]


def naive_outcome(face, target, equal_succeeds=False, doomed=False):
    if face == 0:
        outcome = "critical_success"
    elif face == 99:
        outcome = "critical_failure"
    elif face >= 90:
        outcome = "failure"
    elif face < target or (equal_succeeds and face == target):
        outcome = "critical_success" if face in DOUBLES else "success"
    else:
        outcome = "critical_failure" if face in DOUBLES else "failure"
    return "critical_failure" if doomed and outcome == "critical_success" else outcome


def naive_kept(one, other, target, mode, doomed=False, rest=False):
    first, second = (BEST_FIRST.index(naive_outcome(face, target, doomed=doomed)) for face in (one, other))
    if first != second:
        better, worse = (one, other) if first < second else (other, one)
    elif rest and BEST_FIRST[first] == "success" and str(one)[-1] != str(other)[-1]:
        better, worse = (one, other) if str(one)[-1] > str(other)[-1] else (other, one)
    else:
        better, worse = sorted((one, other))
    return better if mode == "adv" else worse


@pytest.mark.parametrize(("equal", "doomed"), list(product((False, True), repeat=2)))
def test_every_face_against_every_target(equal, doomed):
    rules = {**BOOK, "equal_succeeds": equal}
    for face, target in product(range(100), range(-5, 131)):
        expected = naive_outcome(face, target, equal, doomed)
        assert judge_check([face], target, None, rules, doomed) == (face, expected), (face, target)


@pytest.mark.parametrize("mode", ["adv", "dis"])
@pytest.mark.parametrize(
    ("target", "doomed", "rest"),
    [*((t, False, False) for t in (0, 14, 44, 45, 90, 110)), (45, True, False), (45, False, True)],
)
def test_every_pair_of_faces_is_judged_right_under_advantage_and_disadvantage(mode, target, doomed, rest):
    for pair in product(range(100), repeat=2):
        kept = naive_kept(*pair, target, mode, doomed, rest)
        expected = kept, naive_outcome(kept, target, doomed=doomed)
        assert judge_check(pair, target, mode, BOOK, doomed, rest) == expected, pair


def test_every_pair_when_the_number_picks():
    rules = {**BOOK, "advantage_picks": "number"}
    for pair in product(range(100), repeat=2):
        assert judge_check(pair, 45, "adv", rules) == (min(pair), naive_outcome(min(pair), 45))
        assert judge_check(pair, 45, "dis", rules) == (max(pair), naive_outcome(max(pair), 45))


def test_every_panic_check():
    for stress, one, other in product(range(21), range(1, 21), range(1, 21)):
        low, high = sorted((one, other))
        # Only when both dice panic is the lower one the better.
        better, worse = (low, high) if high <= stress else (high, low)
        assert judge_panic([one], stress, None) == (one, one <= stress)
        assert judge_panic([one, other], stress, "adv") == (better, high <= stress)
        assert judge_panic([one, other], stress, "dis") == (worse, low <= stress)


def naive_hit(damage, ap, dr, cover, anti_armor, layered, holds_on_equal):
    damage -= dr
    if damage <= 0:
        return 0, False, False
    if anti_armor:
        return damage, ap > 0, cover > 0
    broken = set()
    for layer in [{"cover": cover}, {"ap": ap}] if layered else [{"cover": cover, "ap": ap}]:
        protection = sum(layer.values())
        if damage == 0 or damage < protection + holds_on_equal:
            damage = 0
            break
        damage -= protection
        broken |= {name for name, points in layer.items() if points}
    return damage, "ap" in broken, "cover" in broken


def test_every_small_hit():
    either = (False, True)
    for case in product(range(26), (0, 1, 7), (0, 3), (0, 5, 10), either, either, either):
        *hit, layered, holds = case
        rules = {**BOOK, "cover": "layered" if layered else "added", "armor_holds_on_equal": holds}
        assert absorb(*hit, rules) == naive_hit(*case), case


def test_health_is_lost_as_if_one_point_at_a_time():
    for damage, health, wounds in product(range(1, 40), range(1, 9), range(3)):
        left, taken = health, 0
        for _ in range(damage):
            if wounds + taken < 3:
                left -= 1
                if left == 0:
                    taken += 1
                    left = 8 if wounds + taken < 3 else 0
        assert lose_health(damage, health, 8, wounds, 3) == (left, taken, wounds + taken == 3)
