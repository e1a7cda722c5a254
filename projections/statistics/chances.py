"""The exact chances of a roll before it is made.

No rule is written here. The ledger says which roll it would ask for, and the rules judge each face.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from typing import cast

from ledger.deciding.decide import decide
from ledger.deciding.decision import Decision
from ledger.deciding.dice import Dice
from ledger.deciding.probing import probe
from ledger.engine.event import each
from ledger.engine.stored_types import without_empty
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.campaign.rules.options import Judging
from ledger.game.core.answering import answers, oldest_owed
from ledger.game.core.checks import Check, check_step, how_called
from ledger.game.core.model.character import OwedCalled, OwedSettled, Sheet
from ledger.game.core.model.owed import CheckStep, Closeness, PanicStep
from ledger.game.core.model.rolls import CheckTerms, Terms
from ledger.game.core.panic import stressable
from ledger.game.core.rules.checks import OUTCOMES, SUCCESSES, judge_check, judge_panic, outcome_of
from ledger.game.core.rules.dice import D20, D100, Die
from ledger.game.core.rules.terms import ROLLABLE, SAVES, STATS, Mode, Outcome, one_of
from ledger.game.ships.model import Party, ShipRolled, ShipSheet, ShipTerms
from ledger.words import Cited, Term
from projections.sheets.as_json import narrowed
from projections.statistics.json_types import Kind, OddsJson, RollFacts
from projections.view import View

# Every chance of one or two d100 or d20 is a whole number of these parts, so sums of them stay exact.
PARTS = 10_000
_FACTS = ("stat", "base", "skill", "bonus", "no_bonus", "mod", "doomed", "target", "stress")


def _kept(die: Die, mode: Mode | None, keep: Callable[[Sequence[int]], int]) -> dict[int, int]:
    """How often each face is the one that counts, in `PARTS`."""
    faces = range(die.lowest, die.highest + 1)
    if mode is None:
        return dict.fromkeys(faces, PARTS // die.sides)

    def order(one: int, other: int) -> int:
        return 1 if keep((one, other)) == one else -1

    # Of all pairs of faces, a face is kept once against itself and twice against each worse face. Sorting the
    # faces needs a twentieth of the comparisons that trying every pair would.
    ranked = sorted(faces, key=cmp_to_key(order))
    return {face: (2 * below + 1) * PARTS // die.sides**2 for below, face in enumerate(ranked)}


@lru_cache(maxsize=4096)
def _check_parts(target: int, mode: Mode | None, doomed: bool, equal: bool, picks: str) -> dict[Outcome, int]:
    rules = Judging(equal_succeeds=equal, advantage_picks="number" if picks == "number" else "outcome")
    parts = dict.fromkeys(OUTCOMES, 0)
    kept = _kept(D100, mode, lambda two: judge_check(two, target, mode, rules, doomed)[0])
    for face, share in kept.items():
        parts[outcome_of(face, target, rules, doomed)] += share
    return parts


def check_parts(roll: Terms | CheckTerms | ShipTerms, rules: Judging) -> Mapping[Outcome, int]:
    """The chance of each outcome of a Check or Save, in `PARTS`."""
    options = rules["equal_succeeds"], rules["advantage_picks"]
    return _check_parts(roll["target"], roll.get("mode"), "doomed" in roll, *options)


@lru_cache(maxsize=1024)
def panic_parts(stress: int, mode: Mode | None) -> int:
    """The chance that a Panic Check is a panic, in `PARTS`."""
    kept = _kept(D20, mode, lambda two: judge_panic(two, stress, mode)[0])
    return sum(share for face, share in kept.items() if judge_panic([face], stress, None)[1])


def odds(
    view: View,
    who: str,
    stat: str,
    *,
    skill: str | None = None,
    adv: bool = False,
    dis: bool = False,
    mod: int = 0,
    straight: bool = False,
    by: str | None = None,
) -> list[OddsJson]:
    """The chances of a Stat, a Save, `rest` or `panic`, for each character that `who` names.

    Conditions, armor, house rules and the modifiers of an owed roll count, as they would in the roll.
    For a ship, `by` is who helps.
    """
    command = Check(who, stat, skill=skill, adv=adv, dis=dis, mod=mod, straight=straight)
    world = view.world_at(view.at)
    if ships := [party for party in view.parties(who) if party["kind"] == "ship"]:
        return [_ship_odds(world, ships[0], command.replace(by=by))]
    if by is not None:
        raise Refused("by_is_for_ships")
    decision = Decision(world, view.at + 1, Dice(), None, {})
    stat = decision.term("field", stat, (*ROLLABLE, "panic", "rest"))
    step: CheckStep | PanicStep
    if rolled := one_of(ROLLABLE, stat):
        sheets = decision.group(who)
        step = check_step(
            decision, command, sheets, "check" if stat in (*STATS, "instinct") else "save", rolled
        )
    elif skill is not None or (mod and stat == "panic"):
        option = "--mod" if skill is None else "--skill"
        raise Refused("stats.no_such_bonus", option=Cited(option), roll=Term("field", stat))
    elif stat == "rest":
        sheets = stressable(decision, who)
        step = check_step(decision, command, sheets, "save", SAVES[0], {"do": "rest"})
    else:
        sheets, called = stressable(decision, who), how_called(command)
        step = without_empty(PanicStep(do="panic", called=called, adv=adv, dis=dis, straight=straight))
    # Rolling back a trial roll replaces the sheet objects, so look each sheet up just before use.
    return [_odds(world, found, step) for sheet in sheets if (found := world.find(sheet["id"]))]


def _odds(world: World, sheet: Sheet, step: CheckStep | PanicStep) -> OddsJson:
    owed = oldest_owed(sheet, answers(step))
    close = owed[1].get("close") if owed else None
    roll, dice = probe(world, sheet, step, close)
    if step["do"] == "panic":
        panic = Fraction(panic_parts(roll["stress"], roll.get("mode")), PARTS)
        chances = {"held": 1 - panic, "panic": panic}
    else:
        chances = _chances_of(check_parts(roll, world.rules))
        if (after := _panic_after(world, sheet, step, close, len(dice))) is not None:
            chances["panic"] = chances["critical_failure"] * after
    kind = step["kind"] if step["do"] == "check" else "panic"
    return _odds_json(sheet, kind, roll, owed[1]["entry"] if owed else None, chances)


def _chances_of(parts: Mapping[Outcome, int]) -> dict[str, Fraction]:
    chances = {str(name): Fraction(parts.get(name, 0), PARTS) for name in OUTCOMES}
    chances["any_success"] = sum((chances[name] for name in SUCCESSES), Fraction())
    return {**chances, "any_failure": 1 - chances["any_success"]}


def _ship_odds(world: World, ship: ShipSheet, command: Check) -> OddsJson:
    """The odds of a ship's roll, found by deciding it and then rolling the world back."""
    unknown_save = ship["bankruptcy"] is None
    world.begin()
    try:
        events = decide(world, world.entry + 1, command, Dice(roller=lambda die: die.lowest), None).events
    finally:
        world.roll_back()
    roll = next(each(events, ShipRolled))
    if roll["stat"] == "bankruptcy" and unknown_save:
        raise Refused("stats.no_bankruptcy", name=ship["name"])
    parts: Mapping[Outcome, int] = (
        {"failure": PARTS} if "unrolled" in roll else check_parts(roll, world.rules)
    )
    owed_from = next((owed["before"]["entry"] for owed in each(events, OwedSettled) if owed["before"]), None)
    kind: Kind = "save" if roll["stat"] == "bankruptcy" else "check"
    shown = _odds_json(ship, kind, cast(Terms, roll), owed_from, _chances_of(parts))
    return {**shown, "unrolled": roll.get("unrolled")}


def _odds_json(
    party: Party, kind: Kind, roll: Terms, owed_from: int | None, chances: Mapping[str, Fraction]
) -> OddsJson:
    return {
        "character": party["name"],
        "hidden": party["hidden"],
        "kind": kind,
        "purpose": roll.get("purpose"),
        "owed_from": owed_from,
        "mode": roll.get("mode"),
        "unrolled": None,
        **narrowed(RollFacts, roll, (*_FACTS, "adv", "dis", "set_aside")),
        "chances": {name: float(chance) for name, chance in chances.items()},
        "exact": {name: str(chance) for name, chance in chances.items()},
    }


def _panic_after(
    world: World, sheet: Sheet, step: CheckStep, close: Closeness | None, count: int
) -> Fraction | None:
    """The chance of panic after a critical failure, found by trying that failure.

    None for characters who never panic, and when the failure's Stress depends on further dice.
    """
    if sheet["kind"] != "player":
        return None
    decision = Decision(world, world.entry + 1, Dice([D100.highest] * count), None, {})
    decision.close = close
    world.begin()
    try:
        decision.run([(sheet, step)])
        called = [owed["after"]["step"] for owed in each(decision.events, OwedCalled) if owed["after"]]
        if [following["do"] for following in called] != ["panic"]:
            return None
        roll, _ = probe(world, sheet, called[0], close)
        return Fraction(panic_parts(roll["stress"], roll.get("mode")), PARTS)
    finally:
        world.roll_back()
