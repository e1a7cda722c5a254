"""One roll by several, each with their own face: `ana fear 30, bo fear 71` or `fear: ana 30, bo 71`."""

from collections.abc import Sequence
from contextlib import suppress

from cli.language.owed import settled_by_faces
from cli.language.phrases.reading import lines_of, readings
from cli.language.trial import works
from cli.language.verbs import FACES
from ledger import Refused
from ledger.engine import names
from projections.view import View

_ROLLS = ("check", "save", "panic", "rest")
_MOST = 12


def one_face_each(view: View, words: Sequence[str]) -> list[str] | None:
    """The command for the group. A part that names no roll is for that of the first."""
    parts = _parts(words)
    if not 1 < len(parts) <= _MOST or not (first := _roll(view, parts[0])):
        return None
    command, _, *rest, _ = first
    rolls = [first]
    # In `ana 30 bo 71`, no roll is named, so each face must be for one that is owed.
    named = [] if _answers(view, parts[0]) else rest[:-1] or [command]
    for part in parts[1:]:
        rolls.append(_roll(view, [*part[:-1], *named, part[-1]] if _answers(view, part) else part))
    if any([*roll[:1], *roll[2:-1]] != [command, *rest] for roll in rolls):
        return None
    who = [id for roll in rolls for id in names.resolve_group(view.world, roll[1])]
    # Someone with [+] would take the next one's face, so each must be a whole roll alone.
    if len(who) != len(rolls) or len(set(who)) < len(who) or not all(works(view, roll) for roll in rolls):
        return None
    return [command, ",".join(roll[1] for roll in rolls), *rest, ",".join(roll[-1] for roll in rolls)]


def _parts(words: Sequence[str]) -> list[list[str]]:
    """The line, cut after each face."""
    parts: list[list[str]] = [[]]
    for word in words:
        if parts[-1] or word.lower() not in ("and", "y", "&"):
            parts[-1].append(word)
        if FACES.fullmatch(word):
            parts.append([])
    return [] if parts.pop() else parts


def _answers(view: View, words: list[str]) -> bool:
    """Whether the words are only a name and a face."""
    return [found[0] for found in readings(lines_of(view.world, words))] == ["settle"]


def _roll(view: View, words: list[str]) -> list[str]:
    """The roll with one face and no other option that the words stand for, or nothing."""
    found = readings(lines_of(view.world, words))
    roll = found[0] if len(found) == 1 else [""]
    if roll[0] == "settle" and roll[2:-1] == ["--dice"]:
        with suppress(Refused):
            roll = [*settled_by_faces(view, roll[1], roll[-1:])[:-2], *roll[-2:]]
    options = [word for word in roll if word.startswith("--")]
    return roll if roll[0] in _ROLLS and options == ["--dice"] and roll[-1].isdigit() else []
