"""Readings that answer what is owed, and the shortest line that does."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from cli.language.verbs import spoken
from ledger import Refused
from ledger.engine import names
from ledger.errors import excerpt
from ledger.game.core.dues import Due
from ledger.game.core.model.owed import RULING_KINDS, lacks_wound_type, stat_of
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_amount
from ledger.game.core.rules.terms import plain
from ledger.game.ships.model import is_character
from ledger.messages import Spoken
from projections.telling.command_lines import quoted, settling
from projections.view import View

Fields = dict[str, str]
# A Death Save waits, often for a whole fight, until someone checks the vitals.
_NOT_FACES = ("choice", "death_save")
# The owed steps whose faces could be taken for the amount of each command.
_LOOKALIKES = {"damage": ("damage", "strike"), "stress": ("stress",), "heal": ("heal",)}


def given_what_is_owed(view: View, fields: Fields, has_verb: bool = False) -> list[Fields]:
    """What a reading can mean now. There are several if it may be for more than one roll, or for a new one.

    A line that `has_verb`, as `ana takes 6 damage` does, is about something new.
    """
    command = fields["do"]
    if command == "settle" and "_named" not in fields and "choice" not in fields:
        return _settled(view, fields)
    if has_verb or not any(sheet["owed"] for sheet in view.world.sheets()):
        return [fields]
    if command == "wound":
        return _wound_or_its_roll(view, fields)
    if command in _LOOKALIKES and not fields.keys() - {"do", "who", "amount", "dice", "_named"}:
        for due in view.dues(fields["who"]):
            if due.step["do"] in _LOOKALIKES[command] and (faces := _faces_for(due, fields)):
                return [*_faces_or_total(due, {"dice": faces}), fields]
    return [fields]


def _settled(view: View, fields: Fields) -> list[Fields]:
    """A line with only faces, which are for the one roll that is owed, or for one roll each."""
    who = fields.get("who")
    owed = view.dues(who)
    rolls = [due for due in owed if due.kind not in _NOT_FACES]
    # A dice bot calls the face of a Save its total.
    if "total" in fields and "dice" not in fields and not any("expr" in due.roll for due in rolls):
        fields = {"dice" if field == "total" else field: text for field, text in fields.items()}
    if "total" in fields:
        rolls = [due for due in rolls if "expr" in due.roll]
    if "type" in fields:
        return [_settling(due, fields) for due in rolls if lacks_wound_type(due.step)][: 1 if who else None]
    if not rolls and owed:
        more = "\n  …" * (len(owed) > 8)
        lines = Spoken(lambda lang: "".join(f"\n  {settling(due, lang)}" for due in owed[:8]) + more)
        raise Refused("play.no_roll_but", commands=lines)
    if not rolls:
        crew = (quoted(names.handle(view.world, s["id"], s["name"])) for s in view.world.crew())
        typed = excerpt(fields.get("dice") or fields.get("total"))
        raise Refused("play.no_roll", text=typed, who=next(crew, "ana"))
    if len(rolls) == 1 and "expr" in rolls[0].roll:
        return _faces_or_total(rolls[0], fields)
    if len(rolls) == 1 or (who and _one_each(rolls)):
        return [_together(view, rolls, fields)]
    group = [_together(view, rolls, fields)] if _one_each(rolls) and "," in fields.get("dice", "") else []
    for due in rolls[:8]:
        group += _faces_or_total(due, fields) if "expr" in due.roll else [_together(view, [due], fields)]
    return group


def _faces_or_total(due: Due, fields: Fields) -> list[Fields]:
    """One number for several dice is their total. For `1d10+1` it may be the face or the total."""
    number, amount = fields.get("dice", ""), parse_amount(due.roll["expr"])
    if not number.isdigit() or (len(due.dice) == 1 and not amount.constant and amount.times == 1):
        return [_settling(due, fields)]
    faces = [fields] * (len(due.dice) == 1 and int(number) <= due.dice[0])
    total = [as_total(fields)] * (amount.can_give(int(number)) or not faces)
    return [_settling(due, each) for each in faces + total]


def as_total(fields: Fields) -> Fields:
    """The same reading, with its last face taken for a total."""
    faces, _, total = fields["dice"].rpartition(",")
    return {f: text for f, text in (fields | {"dice": faces, "total": total}).items() if text or f != "dice"}


def _together(view: View, rolls: list[Due], fields: Fields) -> Fields:
    first = rolls[0]
    if first.kind not in RULING_KINDS or not (first.first or rolls[1:]):
        return _settling(first, fields)
    owing = {due.who: due.handle for due in rolls}
    order = names.resolve_group(view.world, fields["who"]) if "who" in fields else list(owing)
    group = {**fields, "who": ",".join(owing[id] for id in order if id in owing)}
    if len({(due.kind, stat_of(due.step)) for due in rolls}) > 1:
        return group
    return {**group, "do": first.kind, **({"stat": stat} if (stat := stat_of(first.step)) else {})}


def _one_each(rolls: list[Due]) -> bool:
    """Faces go round a group only if they are for dice of one sort."""
    alike = len({due.kind == "panic" for due in rolls}) == 1
    one_each = len({due.who for due in rolls}) == len(rolls)
    return alike and one_each and all(due.kind in RULING_KINDS for due in rolls)


def _settling(due: Due, fields: Fields) -> Fields:
    return {**fields, "do": "settle", "who": due.handle, **({} if due.first else {"which": str(due.which)})}


def _wound_or_its_roll(view: View, fields: Fields) -> list[Fields]:
    """`bo wound 4` while Bo owes a roll on the Wounds table must not deal him another Wound."""
    owed = [due for due in view.dues(fields["who"]) if due.step["do"] == "wound_roll"]
    if owed and "dice" in fields and ("type" in fields) == lacks_wound_type(owed[0].step):
        return [_settling(owed[0], fields)]
    for due in owed:
        if lacks_wound_type(due.step):
            return [_settling(due, fields), fields]
        if "dice" in fields and due.step.get("type") == fields.get("type"):
            return [_settling(due, {"dice": fields["dice"]}), fields]
    return [fields]


def _faces_for(due: Due, fields: Fields) -> str:
    """The line's numbers, if they could be an owed amount's faces or total."""
    amount, named = fields.get("amount", ""), fields.get("amount", "").lower() == due.roll.get("expr")
    faces = re.findall(r"[0-9]+", f"{'' if named else amount} {fields.get('dice', '')}")
    if not faces or not due.dice or not (named or amount.isdigit()):
        return ""
    if len(faces) == 1 and not named:
        limits = parse_amount(due.roll["expr"])
        return amount if int(amount) <= max(limits.most, -limits.least, *due.dice) else ""
    return ",".join(faces) if len(faces) >= len(due.dice) and int(faces[0]) <= max(due.dice) else ""


def choices_made(view: View, who: str, words: Sequence[str]) -> list[Fields]:
    """The readings of the words after a name as an owed choice, such as the Save to improve."""
    sheets = [party for party in view.parties(who) if is_character(party)]
    if not any(sheet["owed"] for sheet in sheets):
        return []
    owed = list({due.who: due for due in reversed(view.dues_of(sheets)) if due.kind == "choice"}.values())
    choice = _choice(owed[0], words) if owed and words else None
    improves = bool(owed) and owed[0].step["do"] == "improve"
    # `all fear` calls for a Save, even if one of them has a Save to improve.
    if not choice or (improves and len(owed) < len(sheets)):
        return []
    return [{"do": "settle", "who": ",".join(due.handle for due in reversed(owed)), "choice": choice}]


def _choice(due: Due, words: Sequence[str]) -> str | None:
    if due.step["do"] != "improve":
        typed = " ".join(words)
        skill = terms.known("skill", typed) or typed
        return next((id for id in due.options if plain(id) == plain(skill)), None)
    parts = re.findall(r"[^\W\d]+|[0-9]{1,3}|[^\s,:+]", " ".join(words))
    saves = [terms.known("field", part) for part in parts if not part.isdigit()]
    points = [part for part in parts if part.isdigit()]
    if not saves or not set(saves) <= set(due.options) or len(points) not in (len(saves) - 1, len(saves)):
        return None
    if sum(map(int, points)) > due.step["points"] or (len(points) < len(saves) and parts[-1].isdigit()):
        return None
    return ",".join(":".join(filter(None, pair)) for pair in zip_longest(saves, points))


def short_line(lang: str, due: Due, owed: Sequence[Due]) -> str:
    """The fewest words that settle one of the rolls in `owed`, or nothing if it needs its full command."""
    rolls = [other for other in owed if other.who == due.who and other.kind not in _NOT_FACES]
    wounds = [other for other in rolls if other.step["do"] == "wound_roll"]
    is_named = (due.first and due.kind in RULING_KINDS) or wounds[:1] == [due]
    if due.kind == "death_save":
        action = "vitals"
    elif "expr" in due.roll and len(due.dice) > 1 and len(rolls) == 1:
        return f"{quoted(due.handle)} <total>"
    elif due.options or not 0 < len(due.dice) <= 4 or (rolls[1:] and not is_named):
        return ""
    else:
        action = "" if len(rolls) == 1 else "wound" if due in wounds else stat_of(due.step) or "panic"
    words = (quoted(due.handle), action and spoken(lang, action), *(f"<d{sides}>" for sides in due.dice))
    return " ".join(filter(None, words))
