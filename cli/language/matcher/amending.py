"""A correction that gives only what was wrong: `fix 29, it was 45` or `oops, that was Bo`."""

from collections.abc import Mapping

from cli.language.matcher.matching import Fields
from cli.language.verbs import is_faces
from ledger import Entry, Refused
from ledger.game.core.rules.dice import parse_faces
from ledger.words import say
from projections.telling.command_lines import command_line, quoted
from projections.view import View

# A mistyped face is noticed within about so many entries.
_RECENT = 20
_AMOUNTS = ("damage", "stress", "heal")
_RETYPED = (*_AMOUNTS, "check", "save", "panic", "attack", "wound", "pay", "charge", "give", "buy")


def corrected(view: View, fields: Fields) -> Fields:
    """A reading whose `command` is only the right number or name, with the entry's command put right."""
    named, history = fields["entry"], view.history
    number = view.at if named == "last" else int(named.lstrip("#"))
    # `change 54 to 45` may be about the roll that came up 54, and not about entry 54.
    recent = history.entries(max(1, history.last - _RECENT), history.last)
    if named.isdigit() and any(number in _typed_faces(entry) for entry in recent):
        raise Refused("play.entry_or_face", entry=number)
    entry = history.corrected(history.entry(number))
    right = entry and _put_right(entry, fields["command"], fields.get("_of"))
    if not entry or not entry.command or not right or (named != "last" and "dice" not in right):
        raise Refused("play.correct_how", entry=number)
    return {**fields, "entry": str(number), "command": command_line({**entry.command, **right, "key": None})}


def in_place_of_the_last(view: View, words: list[str]) -> list[str] | None:
    """`wrong person, Bo takes 5 damage` as an amendment, if the last entry is of its kind and stands."""
    entry = view.history.corrected(view.history.entry(view.at))
    if words[0] not in _RETYPED or not entry or not entry.command or entry.command["do"] != words[0]:
        return None
    return ["amend", str(view.at), " ".join(map(quoted, words)), "--reason", say(view.lang, "play.said")]


def _put_right(entry: Entry, number: str, of: str | None) -> dict[str, object] | None:
    """The one field of the entry's command that these words can be meant for."""
    command: Mapping[str, object] = entry.command or {}
    if not is_faces(number):
        alone = "target" not in command and "from_" not in command
        named = entry.read.get(f"who:{command.get('who')}")
        return {"who": number} if alone and isinstance(named, list) and len(named) == 1 else None
    faces, typed = list(parse_faces(number)), _typed_faces(entry)
    if str(command.get("amount")).isdigit() and command["do"] in _AMOUNTS:
        # Beside faces, a bare number may be either.
        return {"amount": number} if number.isdigit() and (of == command["do"] or not (of or typed)) else None
    return {"dice": faces} if len(faces) == len(typed) and not of else None


def _typed_faces(entry: Entry) -> list[int]:
    faces = entry.command and entry.command.get("dice")
    return faces if isinstance(faces, list) else []
