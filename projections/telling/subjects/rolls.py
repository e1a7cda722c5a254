"""Dice being thrown."""

from ledger.game.core.model import rolls
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.ships.model import ShipRolled
from ledger.words import Term
from projections.telling.arithmetic import check_working, kept_die
from projections.telling.lines import Line, because, details, tells
from projections.telling.vocabulary import MARK, Vocabulary


def _ruling(words: Vocabulary, data: rolls.JudgedRoll, kind: str) -> list[Line]:
    roll = words.ruling(kind, data["stat"], data.get("purpose"))
    return judged(words, data, because(roll, words.cause({"cause": data.get("against", "")})))


def judged(
    words: Vocabulary, data: rolls.JudgedRoll | ShipRolled, roll: str, unrolled: str = ""
) -> list[Line]:
    """`unrolled` is what settled it without dice, if the Warden did not."""
    result, kept = data["outcome"], data["kept"]
    outcome = words.term("outcome", result).upper()
    tone = "good" if result in SUCCESSES else "alarm" if result == "critical_failure" else "bad"
    if kept is None:
        text = words.say("unrolled", roll=roll, outcome=outcome)
        return [Line(text, tone, outcome), *details(unrolled or words.reasoned("ruled", data["reason"]))]
    text = words.say("rolled", roll=roll, kept=f"{kept:02}", target=data["target"], outcome=outcome)
    return [Line(text, tone, outcome), *details(*check_working(words, data, kept))]


def table_row(words: Vocabulary, data: rolls.TableRow, key: str) -> list[Line]:
    name = words.row(data)
    return [Line(words.say(key, row=data["row"], name=name), "alarm", name), *details(data.get("text"))]


tells(rolls.CheckRolled)(lambda words, data: _ruling(words, data, "check"))
tells(rolls.SaveRolled)(lambda words, data: _ruling(words, data, "save"))
tells(rolls.PanicSuffered)(lambda words, data: table_row(words, data, "panic_row"))
tells(rolls.DeathSaveRolled)(lambda words, data: table_row(words, data, "death_row"))


@tells(rolls.PanicRolled)
def _panic(words: Vocabulary, data: rolls.PanicRolled) -> list[Line]:
    outcome = words.term("verdict", "panicked" if data["panicked"] else "held").upper()
    text = words.say("panic_rolled", kept=data["kept"], stress=data["stress"], outcome=outcome)
    return [Line(text, "alarm" if data["panicked"] else "good", outcome), *details(*kept_die(words, data))]


@tells(rolls.WoundRolled)
def _wound_row(words: Vocabulary, data: rolls.WoundRolled) -> list[Line]:
    name, mode = words.row(data), data.get("mode")
    type, severity = Term("wound", data["wound_type"]), Term("severity", data["severity"])
    kept = mode and words.say("wound_kept", mark=MARK[mode], dice=data["dice"], kept=data["row"])
    text = words.say("wound_row", type=type, row=data["row"], name=name, severity=severity)
    return [Line(text, "bad", name), *details(kept, data.get("text"))]


@tells(rolls.TableRolled)
def _own_table(words: Vocabulary, data: rolls.TableRolled) -> list[Line]:
    name = words.row(data)
    text = words.say("table_row", table=data["table"], row=data["row"], name=name)
    return [Line(text, "title", name), *details(data.get("text"))]


@tells(rolls.ChanceRolled)
def _chance(words: Vocabulary, data: rolls.ChanceRolled) -> list[Line]:
    outcome = words.say("chance_happens" if data["happened"] else "chance_passes")
    risk = because(words.say("owes.chance", percent=data["percent"]), words.cause({"cause": data["cause"]}))
    text = words.say("chance_rolled", risk=risk, dice=data["dice"], outcome=outcome)
    return [Line(text, "alarm" if data["happened"] else "good", outcome)]


@tells(rolls.DiceRolled)
def _dice(words: Vocabulary, data: rolls.DiceRolled) -> list[Line]:
    dice, total, totals = data["dice"] or words.say("none"), data["total"], data.get("totals")
    unit = data.get("unit", "")
    expr = data["expr"] + unit
    text = words.say("dice", purpose=words.purpose(data["for"]), expr=expr, dice=dice, total=f"{total}{unit}")
    if "bonus" in data:
        text = words.say("class_bonus", text=text, bonus=data["bonus"], total=total + data["bonus"])
    twice = words.say("dice_twice", mark=MARK[data["mode"]], totals=totals) if totals else None
    return [Line(text), *details(*words.advantages(data), twice)]
