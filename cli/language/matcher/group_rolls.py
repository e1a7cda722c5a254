"""One roll by several, each with their own face: `ana fear 30, bo fear 71` or `fear: ana 30, bo 71`."""

from collections.abc import Sequence
from contextlib import suppress

from cli.language.matcher.grammar import written_out
from cli.language.matcher.matching import Fields
from cli.language.matcher.phrases import phrase_readings, sentences_of
from cli.language.owed import given_what_is_owed
from cli.language.trial import works
from cli.language.verbs import FACES
from ledger import Refused
from ledger.engine import names
from projections.view import View

_ROLLS = ("check", "save", "panic", "rest")
_MOST = 12


def one_face_each(view: View, words: Sequence[str]) -> list[Fields]:
    """The reading for the group, if there is one. A part that names no roll is for that of the first."""
    parts = _parts(words)
    rolls: list[Fields] = []
    named: Fields = {}
    for part in parts if 1 < len(parts) <= _MOST else ():
        roll, *others = phrase_readings(sentences_of(view.world, part)) or [{}]
        if "who" not in roll or any(other["do"] != roll["do"] for other in others):
            return []
        if roll["do"] != "settle":
            named = named or roll
        elif named:
            roll = {**named, "who": roll["who"], "dice": roll["dice"]}
        else:
            with suppress(Refused, ValueError):
                [roll] = given_what_is_owed(view, roll)
        rolls.append({field: text for field, text in roll.items() if not field.startswith("_")})
    if len({(roll["do"], roll.get("stat")) for roll in rolls}) != 1 or rolls[0]["do"] not in _ROLLS:
        return []
    who = [id for roll in rolls for id in names.resolve_group(view.world, roll["who"])]
    # Someone with [+] would take the next one's face, so each must be a whole roll alone.
    whole = (
        roll.keys() - {"stat"} == {"do", "who", "dice"} and works(view, written_out(view.world, roll))
        for roll in rolls
    )
    if not len(set(who)) == len(who) == len(rolls) or not all(whole):
        return []
    return [{**rolls[0], **{field: ",".join(roll[field] for roll in rolls) for field in ("who", "dice")}}]


def _parts(words: Sequence[str]) -> list[list[str]]:
    """The line, cut after each face."""
    parts: list[list[str]] = [[]]
    for word in words:
        if parts[-1] or word.lower() not in ("and", "y", "&"):
            parts[-1].append(word)
        if FACES.fullmatch(word):
            parts.append([])
    return [] if parts.pop() else parts
