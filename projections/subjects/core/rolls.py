"""Checks, Saves, Panic and other dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import each
from ledger.game.core.model.character import OwedSettled
from ledger.game.core.model.rolls import (
    ChanceRolled,
    CheckRolled,
    DeathSaveRolled,
    DiceRolled,
    JudgedRoll,
    PanicRolled,
    PanicSuffered,
    SaveRolled,
    TableRolled,
    TableRow,
    WoundRolled,
)
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.core.rules.terms import Outcome
from ledger.game.ships.model import ShipRolled
from ledger.words import Term
from projections.subjects.core.harm import aim
from projections.telling.arithmetic import check_working, kept_die
from projections.telling.lines import LogLine, because, details
from projections.telling.registry import Occasion, Weight, in_log, in_story
from projections.telling.vocabulary import MARK, Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.clauses import Clause
    from projections.recap.story.draft import BeatDraft

_TURNS = {"critical_success": "triumph", "critical_failure": "blunder"}
# The purposes that have clauses of their own, as `does.rest.success`.
_RESPITES = ("rest", "recover", "shore_leave")


# ---- the log


def _ruling(words: Vocabulary, data: JudgedRoll, kind: str) -> list[LogLine]:
    roll = words.ruling(kind, data["stat"], data.get("purpose"))
    return judged(words, data, because(roll, words.cause({"cause": data.get("against", "")})))


def judged(words: Vocabulary, data: JudgedRoll | ShipRolled, roll: str, unrolled: str = "") -> list[LogLine]:
    """The lines for a d100 roll. `unrolled` is why it failed without dice, if the Warden did not rule."""
    result, kept = data["outcome"], data["kept"]
    outcome = words.term("outcome", result).upper()
    tone = "good" if result in SUCCESSES else "alarm" if result == "critical_failure" else "bad"
    if kept is None:
        text = words.say("unrolled", roll=roll, outcome=outcome)
        return [LogLine(text, tone, outcome), *details(unrolled or words.reasoned("ruled", data["reason"]))]
    text = words.say("rolled", roll=roll, kept=f"{kept:02}", target=data["target"], outcome=outcome)
    return [LogLine(text, tone, outcome), *details(*check_working(words, data, kept))]


def table_row(words: Vocabulary, data: TableRow, key: str) -> list[LogLine]:
    name = words.row(data)
    return [LogLine(words.say(key, row=data["row"], name=name), "alarm", name), *details(data.get("text"))]


in_log(CheckRolled)(lambda words, data: _ruling(words, data, "check"))
in_log(SaveRolled)(lambda words, data: _ruling(words, data, "save"))
in_log(PanicSuffered)(lambda words, data: table_row(words, data, "panic_row"))
in_log(DeathSaveRolled)(lambda words, data: table_row(words, data, "death_row"))


@in_log(PanicRolled)
def _panic(words: Vocabulary, data: PanicRolled) -> list[LogLine]:
    outcome = words.term("verdict", "panicked" if data["panicked"] else "held").upper()
    text = words.say("panic_rolled", kept=data["kept"], stress=data["stress"], outcome=outcome)
    return [LogLine(text, "alarm" if data["panicked"] else "good", outcome), *details(*kept_die(words, data))]


@in_log(WoundRolled)
def _wound_row(words: Vocabulary, data: WoundRolled) -> list[LogLine]:
    name, mode = words.row(data), data.get("mode")
    type, severity = Term("wound", data["wound_type"]), Term("severity", data["severity"])
    kept = mode and words.say("wound_kept", mark=MARK[mode], dice=data["dice"], kept=data["row"])
    text = words.say("wound_row", type=type, row=data["row"], name=name, severity=severity)
    return [LogLine(text, "bad", name), *details(kept, data.get("text"))]


@in_log(TableRolled)
def _own_table(words: Vocabulary, data: TableRolled) -> list[LogLine]:
    name = words.row(data)
    text = words.say("table_row", table=data["table"], row=data["row"], name=name)
    return [LogLine(text, "title", name), *details(data.get("text"))]


@in_log(ChanceRolled)
def _chance(words: Vocabulary, data: ChanceRolled) -> list[LogLine]:
    outcome = words.say("chance_happens" if data["happened"] else "chance_passes")
    risk = because(words.say("owes.chance", percent=data["percent"]), words.cause({"cause": data["cause"]}))
    text = words.say("chance_rolled", risk=risk, dice=data["dice"], outcome=outcome)
    return [LogLine(text, "alarm" if data["happened"] else "good", outcome)]


@in_log(DiceRolled)
def _dice(words: Vocabulary, data: DiceRolled) -> list[LogLine]:
    dice, total, totals = data["dice"] or words.say("none"), data["total"], data.get("totals")
    unit = data.get("unit", "")
    expr = data["expr"] + unit
    key = "dice_total" if "faces_unknown" in data else "dice"
    text = words.say(key, purpose=words.purpose(data["for"]), expr=expr, dice=dice, total=f"{total}{unit}")
    if "bonus" in data:
        text = words.say("class_bonus", text=text, bonus=data["bonus"], total=total + data["bonus"])
    twice = words.say("dice_twice", mark=MARK[data["mode"]], totals=totals) if totals else None
    return [LogLine(text), *details(*words.advantages(data), twice)]


# ---- the story


@in_story(CheckRolled, SaveRolled)
def _check_clauses(draft: BeatDraft, roll: JudgedRoll) -> None:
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
    tell_outcome(draft, clause, roll)


def tell_outcome(draft: BeatDraft, clause: Clause, roll: JudgedRoll | ShipRolled) -> None:
    """Add a d100 roll's turning point, ruling and dice to its clause."""
    if roll["outcome"] in _TURNS:
        draft.turn(clause, _TURNS[roll["outcome"]])
    if "reason" in roll:
        clause.asides.append(draft.wording.say("ruled"))
        draft.notable = True
    _dice_figure(draft, roll)


def roll_name(draft: BeatDraft, kind: str, stat: str) -> str:
    name = draft.words.term("field", stat)
    return draft.wording.say(f"{kind}.vowel" if name[0] in "AEIOU" else kind, stat=name)


def _plain(draft: BeatDraft, roll: JudgedRoll) -> Clause:
    kind = "check" if draft.event.kind is CheckRolled else "save"
    name = roll_name(draft, kind, roll["stat"])
    # A Save is notable if several characters make it together.
    draft.notable |= kind == "save" and any(clause.occasion for clause in draft.sentences[-1].clauses)
    clause = draft.say(f"roll.{roll['outcome']}", roll=name)
    clause.occasion = Occasion(draft.wording.say("opening.roll", roll=name), f"short.{roll['outcome']}")
    return clause


def _owed_foes(draft: BeatDraft) -> list[str]:
    """The targets of an owed attack that this entry settles."""
    own = (event for event in draft.entry.events if event.who == draft.who)
    for step in (change["before"]["step"] for change in each(own, OwedSettled) if change["before"]):
        if step["do"] == "check" and (then := step.get("then")) and then["do"] == "strike":
            return [then["foe"], *then.get("also", ())]
    return []


def struck(draft: BeatDraft, owed_foes: list[str], outcome: Outcome) -> Clause:
    clause = draft.said("attacks") or aim(draft, "attacks", owed_foes or [""])
    clause.key = f"strike.{outcome}"
    if outcome not in SUCCESSES:
        clause.targets = []
    return clause


def _dice_figure(draft: BeatDraft, roll: JudgedRoll | ShipRolled) -> None:
    if roll["kept"] is None:
        return
    skill = Term("skill", roll.get("skill", ""))
    key = "dice_skill" if roll.get("bonus") else "dice"
    dice = draft.wording.say(key, kept=f"{roll['kept']:02}", target=roll["target"], skill=skill)
    if (rolled := roll.get("rolled")) and rolled != roll["outcome"]:
        dice = draft.wording.say("dice_overruled", dice=dice, outcome=Term("outcome", rolled))
    draft.figure(dice)


@in_story(PanicRolled)
def _panic_clauses(draft: BeatDraft, roll: PanicRolled) -> None:
    if draft.said("panics") or draft.said("holds"):
        draft.full_stop()
    sentence = draft.sentences[-1]
    # Mark the sentence, so that any Save caused by the Panic starts a new one.
    sentence.roll = PanicRolled
    clause = draft.say("panics" if roll["panicked"] else "holds")
    draft.turn(clause, "panic" if roll["panicked"] else "held")
    draft.figure(draft.wording.say("dice_panic", kept=roll["kept"], stress=roll["stress"]))


@in_story(PanicSuffered)
def _panic_row_clauses(draft: BeatDraft, row: PanicSuffered) -> None:
    clause = draft.said("panics") or draft.add("panic_row", 0, Weight.NOTABLE)
    clause.asides.append(draft.words.row(row))
    if "text" in row:
        draft.quote(row["text"])


@in_story(ChanceRolled)
def _chance_clauses(draft: BeatDraft, roll: ChanceRolled) -> None:
    if roll["happened"]:
        draft.say("unlucky", Weight.NOTABLE)
    draft.figure(draft.wording.say("dice_chance", face=roll["dice"][0], percent=roll["percent"]))


@in_story(TableRolled)
def _table_clauses(draft: BeatDraft, roll: TableRolled) -> None:
    draft.say(
        "rolls_on" if draft.who else "table", Weight.NOTABLE, table=roll["table"], row=draft.words.row(roll)
    )
    if "text" in roll:
        draft.quote(roll["text"])


@in_story(DiceRolled)
def _amount_clauses(draft: BeatDraft, roll: DiceRolled) -> None:
    if roll["for"] == "roll":
        about = draft.take_note()
        draft.say("rolls.for" if about else "rolls", about=about, total=roll["total"])
        draft.figure(roll["expr"])
        draft.notable |= draft.event.hidden or bool(about)
    else:
        draft.small_print()


@in_story(WoundRolled)
def _wound_row_clauses(draft: BeatDraft, row: WoundRolled) -> None:
    clause = draft.said("wounds") or draft.add("wound_row", 0, Weight.NOTABLE)
    clause.asides.append(draft.words.row(row))
    draft.small_print()
    if "text" in row:
        draft.quote(row["text"])


@in_story(DeathSaveRolled)
def _death_save_clauses(draft: BeatDraft, row: DeathSaveRolled) -> None:
    if draft.said("status.down"):
        draft.full_stop()
    draft.say("death_save", Weight.NOTABLE)
    draft.figure(draft.wording.say("dice_death", face=row["row"], row=draft.words.row(row)))
    if "text" in row:
        draft.quote(row["text"])
