"""Checks, Saves, Stress and Panic."""

from ledger.engine.event import each
from ledger.game.core.model.character import OwedSettled
from ledger.game.core.model.harm import StressChanged
from ledger.game.core.model.rolls import (
    ChanceRolled,
    CheckRolled,
    DiceRolled,
    JudgedRoll,
    PanicRolled,
    PanicSuffered,
    SaveRolled,
    TableRolled,
)
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.core.rules.terms import Outcome
from ledger.game.ships.model import ShipRolled
from ledger.words import Term
from projections.recap.story.clauses import Clause, Occasion, Weight
from projections.recap.story.draft import Draft, tells
from projections.recap.story.subjects.harm import aim

_TURNS = {"critical_success": "triumph", "critical_failure": "blunder"}
# The purposes that have clauses of their own, as `does.rest.success`.
_RESPITES = ("rest", "recover", "shore_leave")


@tells(CheckRolled, SaveRolled)
def _check(draft: Draft, roll: JudgedRoll) -> None:
    purpose, outcome = roll.get("purpose"), roll["outcome"]
    which = (draft.event.kind, purpose or roll["stat"])
    sentence = draft.sentences[-1]
    again = any(c.who == draft.who and c.key.endswith(("success", "failure")) for c in sentence.clauses)
    if sentence.roll not in (None, which) or again:
        draft.full_stop()
    draft.sentences[-1].roll = which
    if purpose == "strike":
        clause = struck(draft, _owed_foes(draft), outcome)
    elif purpose in _RESPITES:
        clause = draft.say(f"{purpose}.{outcome}", Weight.NOTABLE)
        opening = draft.wording.say(f"opening.{purpose}")
        clause.occasion = Occasion(opening, f"unwinds.{outcome}", implied=outcome == "success")
    else:
        clause = _plain(draft, roll)
    draft.notable |= "of" in roll
    judged(draft, clause, roll)


def judged(draft: Draft, clause: Clause, roll: JudgedRoll | ShipRolled) -> None:
    """What any d100 against a target adds to its clause."""
    if roll["outcome"] in _TURNS:
        draft.turn(clause, _TURNS[roll["outcome"]])
    if "reason" in roll:
        clause.asides.append(draft.wording.say("ruled"))
        draft.notable = True
    _dice(draft, roll)


def roll_name(draft: Draft, kind: str, stat: str) -> str:
    name = draft.words.term("field", stat)
    return draft.wording.say(f"{kind}.vowel" if name[0] in "AEIOU" else kind, stat=name)


def _plain(draft: Draft, roll: JudgedRoll) -> Clause:
    kind = "check" if draft.event.kind is CheckRolled else "save"
    name = roll_name(draft, kind, roll["stat"])
    # A Save that several make together is part of the story.
    draft.notable |= kind == "save" and any(clause.occasion for clause in draft.sentences[-1].clauses)
    clause = draft.say(f"roll.{roll['outcome']}", roll=name)
    clause.occasion = Occasion(draft.wording.say("opening.roll", roll=name), f"short.{roll['outcome']}")
    return clause


def _owed_foes(draft: Draft) -> list[str]:
    """Whom an attack was declared on in an earlier entry, where it waited for its dice."""
    own = (event for event in draft.entry.events if event.who == draft.who)
    for step in (change["before"]["step"] for change in each(own, OwedSettled) if change["before"]):
        if step["do"] == "check" and (then := step.get("then")) and then["do"] == "strike":
            return [then["foe"], *then.get("also", ())]
    return []


def struck(draft: Draft, owed_foes: list[str], outcome: Outcome) -> Clause:
    clause = draft.said("attacks") or aim(draft, "attacks", owed_foes or [""])
    clause.key = f"strike.{outcome}"
    if outcome not in SUCCESSES:
        clause.targets = []
    return clause


def _dice(draft: Draft, roll: JudgedRoll | ShipRolled) -> None:
    if roll["kept"] is None:
        return
    skill = Term("skill", roll.get("skill", ""))
    key = "dice_skill" if roll.get("bonus") else "dice"
    dice = draft.wording.say(key, kept=f"{roll['kept']:02}", target=roll["target"], skill=skill)
    if (rolled := roll.get("rolled")) and rolled != roll["outcome"]:
        dice = draft.wording.say("dice_overruled", dice=dice, outcome=Term("outcome", rolled))
    draft.figure(dice)


@tells(PanicRolled)
def _panic(draft: Draft, roll: PanicRolled) -> None:
    if draft.said("panics") or draft.said("holds"):
        draft.full_stop()
    sentence = draft.sentences[-1]
    # Any Save that follows is the Panic's doing, and gets a sentence of its own.
    sentence.roll = PanicRolled
    clause = draft.say("panics" if roll["panicked"] else "holds")
    draft.turn(clause, "panic" if roll["panicked"] else "held")
    draft.figure(draft.wording.say("dice_panic", kept=roll["kept"], stress=roll["stress"]))


@tells(PanicSuffered)
def _panic_row(draft: Draft, row: PanicSuffered) -> None:
    clause = draft.said("panics") or draft.add("panic_row", 0, Weight.NOTABLE)
    clause.asides.append(draft.words.row(row))
    if "text" in row:
        draft.quote(row["text"])


@tells(StressChanged)
def _stress(draft: Draft, change: StressChanged) -> None:
    amount, draft.last_stress = change["after"] - change["before"], change
    if not amount:
        draft.small_print()
        return
    if change.get("cause") == "limit":
        draft.figure(*draft.logged())
        return
    clause = caught(draft, change, "stress_up" if amount > 0 else "stress_down", abs(amount), Weight.ROUTINE)
    # The sum comes after all that added to it.
    draft.sentences[-1].clauses.sort(key=lambda other: other is clause)


def caught(draft: Draft, change: StressChanged, key: str, count: int, weight: Weight) -> Clause:
    """A clause for what Stress does, which follows from whoever spread it."""
    clauses = draft.sentences[-1].clauses
    # Those aboard catch it from the ship, whose roll opens the sentence.
    by = clauses[0].who if change.get("cause") == "ship" and clauses else change.get("by")
    clause = draft.add(key, count, weight, by)
    if change.get("cause") in ("scientist", "condition:deflated", "ship"):
        clause.link = "so_failure"
    return clause


@tells(ChanceRolled)
def _chance(draft: Draft, roll: ChanceRolled) -> None:
    if roll["happened"]:
        draft.say("unlucky", Weight.NOTABLE)
    draft.figure(draft.wording.say("dice_chance", face=roll["dice"][0], percent=roll["percent"]))


@tells(TableRolled)
def _table(draft: Draft, roll: TableRolled) -> None:
    draft.say(
        "rolls_on" if draft.who else "table", Weight.NOTABLE, table=roll["table"], row=draft.words.row(roll)
    )
    if "text" in roll:
        draft.quote(roll["text"])


@tells(DiceRolled)
def _amount(draft: Draft, roll: DiceRolled) -> None:
    if roll["for"] == "roll":
        about = draft.take_note()
        draft.say("rolls.for" if about else "rolls", about=about, total=roll["total"])
        draft.figure(roll["expr"])
        draft.notable |= draft.event.hidden or bool(about)
    else:
        draft.small_print()
