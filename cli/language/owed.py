"""Lines that answer what is owed, and the shortest line that does."""

import re
from collections.abc import Sequence

from cli.language.bare_words import place_words
from cli.language.names import someone
from cli.language.translation import typed_in
from cli.language.trial import works
from cli.language.verbs import FACES, is_option, spoken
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

# A Death Save waits, often for a whole fight, until someone checks the vitals.
_NOT_FACES = ("choice", "death_save")
# The owed steps whose faces could be taken for the amount of each command.
LOOKALIKES = {
    "damage": ("damage", "strike"),
    "stress": ("stress",),
    "heal": ("heal",),
    "wound": ("wound_roll",),
}


def _full(view: View, name: str, rest: list[str], first: Sequence[str]) -> list[str]:
    return [name, *place_words(name, rest, first, view)]


def settled_by_faces(view: View, who: str | None, rest: list[str]) -> list[str]:
    """The command for the one roll that these faces can be meant for, or for one roll each."""
    owed = view.dues(who)
    rolls = [due for due in owed if due.kind not in _NOT_FACES]
    if not rolls:
        if owed:
            raise Refused("play.no_roll_but", commands=_commands_for(owed))
        raise Refused("play.no_roll", text=excerpt(rest[0]), who=someone(view.world))
    first = rolls[0]
    if len(rolls) > 1 and not (who is not None and _one_each(rolls)):
        raise _several(view, rolls, rest)
    if first.kind not in RULING_KINDS:
        return _settling(view, first, rest)
    owing = {due.who: due.handle for due in rolls}
    order = names.resolve_group(view.world, who) if who else list(owing)
    group = ",".join(owing[id] for id in order if id in owing)
    if len({(due.kind, stat_of(due.step)) for due in rolls}) > 1:
        return _full(view, "settle", rest, [group])
    return _full(view, first.kind, rest, [group, *filter(None, [stat_of(first.step)])])


def _one_each(rolls: list[Due]) -> bool:
    """Faces go round a group only if they are for dice of one sort."""
    alike = len({due.kind == "panic" for due in rolls}) == 1
    return (
        alike
        and all(due.kind in RULING_KINDS for due in rolls)
        and len({due.who for due in rolls}) == len(rolls)
    )


def _several(view: View, rolls: list[Due], rest: list[str]) -> Refused:
    handles = list(dict.fromkeys(due.handle for due in rolls))
    if len(handles) == 1:
        return Refused("play.several_own_rolls", count=len(rolls), commands=_commands_for(rolls))
    faces = sum(len(re.findall("[0-9]+", word)) for word in rest if FACES.fullmatch(word))
    alone = [due.handle for due in reversed(rolls) if [other.who for other in rolls].count(due.who) == 1]
    group = [",".join(handles)] if _one_each(rolls) and faces >= len(rolls) else []
    for who in (*group, *alone[:8]):
        try:
            if works(view, settled_by_faces(view, who, rest)):
                line = " ".join(map(quoted, [who, *rest]))
                return Refused(
                    "play.several_rolls", count=len(rolls), commands=_commands_for(rolls), line=line
                )
        except Refused:
            continue
    return Refused("play.several_own_rolls", count=len(rolls), commands=_commands_for(rolls))


def answer_in(view: View, who: str, rest: list[str]) -> list[str] | None:
    """The command that gives an owed choice or a Wound's type, if that is what the words after a name are."""
    sheets = [party for party in view.parties(who) if is_character(party)]
    asked = ("choice", "wound")
    if not any(owed["kind"] in asked for sheet in sheets for owed in sheet["owed"].values()):
        return None
    bare = rest[: next((place for place, word in enumerate(rest) if is_option(word)), len(rest))]
    options, owed = rest[len(bare) :], view.dues(who)
    untyped = [due for due in owed if lacks_wound_type(due.step)]
    if (
        untyped
        and len(sheets) == 1
        and terms.known("wound", " ".join(w for w in bare if not FACES.fullmatch(w)))
    ):
        return _settling(view, untyped[0], rest)
    choices = list({due.who: due for due in reversed(owed) if due.kind == "choice"}.values())
    choice = _choice(choices[0], bare) if choices and bare else None
    if not choice or {"-d", "--dice", "--roll", "--dados", "--tirar"} & set(options):
        return None
    settle = ["settle", ",".join(due.handle for due in reversed(choices)), "--choice", choice, *options]
    # `fear 2` may give two points to Fear, or be a Save that came up 2.
    doubtful = bool(re.fullmatch(r"[^,]+:[0-9]+", choice)) and FACES.fullmatch(bare[-1])
    if choices[0].step["do"] == "improve" and len(choices) < len(sheets):
        # `all fear` calls for a Save, even if one of them has a Save to improve.
        return None
    if choices[0].step["do"] == "improve" and doubtful:
        raise owed_or_new(
            view, settle, _full(view, "save", bare[1:] + options, [who, choice.partition(":")[0]])
        )
    return settle


def _choice(due: Due, words: list[str]) -> str | None:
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
    return ",".join(
        ":".join(filter(None, [save, *points[place : place + 1]])) for place, save in enumerate(saves)
    )


def owed_or_new(view: View, settle: list[str] | Due, anew: list[str]) -> Refused:
    lines = [words for words in (settle, anew) if isinstance(words, Due) or works(view, words)]
    return Refused(
        "play.owed_or_new",
        commands=Spoken(
            lambda lang: "".join(
                f"\n  {settling(line, lang) if isinstance(line, Due) else typed_in(lang, line)}"
                for line in lines
            )
        ),
    )


def instead_of(view: View, action: str, who: str, rest: list[str]) -> list[str] | None:
    """`bo wound 4` while Bo owes a roll on the Wounds table must not deal him another Wound."""
    faces = [face for word in rest if FACES.fullmatch(word) for face in re.findall(r"[0-9]+", word)]
    others = [word for word in rest if not FACES.fullmatch(word)]
    owed = [due for due in view.dues(who) if due.step["do"] in LOOKALIKES[action]]
    if action == "wound":
        # Its face if it has a type; its type and face if it has none.
        if owed and faces and len(others) == lacks_wound_type(owed[0].step):
            return _settling(view, owed[0], rest)
        types = {terms.known("wound", word) for word in others}
        owed = [
            due for due in owed if lacks_wound_type(due.step) or (faces and due.step.get("type") in types)
        ]
    else:
        owed = [due for due in owed if _could_be_for(due, faces, others)]
    if owed:
        raise owed_or_new(view, owed[0], _full(view, action, rest, [who]))
    return None


def _could_be_for(due: Due, faces: list[str], others: list[str]) -> bool:
    """Whether the words could be an owed amount's faces or total, with or without its dice named."""
    if not faces or not due.dice or any(word.lower() != due.roll.get("expr") for word in others):
        return False
    if len(faces) == 1 and not others:
        amount = parse_amount(due.roll["expr"])
        return int(faces[0]) <= max(amount.most, -amount.least, *due.dice)
    return len(faces) >= len(due.dice) and int(faces[0]) <= max(due.dice)


def _settling(view: View, due: Due, rest: list[str]) -> list[str]:
    return [*_full(view, "settle", rest, [due.handle]), *([] if due.first else ["--which", str(due.which)])]


def short_line(lang: str, due: Due, owed: Sequence[Due]) -> str:
    """The fewest words that settle one of the rolls in `owed`, or nothing if it needs its full command."""
    rolls = [other for other in owed if other.who == due.who and other.kind not in _NOT_FACES]
    wounds = [other for other in rolls if other.step["do"] == "wound_roll"]
    if due.kind == "death_save":
        action = "vitals"
    elif due.options or not 0 < len(due.dice) <= 4:
        return ""
    elif len(rolls) == 1:
        action = ""
    elif due.first and due.kind in RULING_KINDS:
        action = stat_of(due.step) or "panic"
    elif wounds[:1] == [due]:
        action = "wound"
    else:
        return ""
    words = (quoted(due.handle), action and spoken(lang, action), *(f"<d{sides}>" for sides in due.dice))
    return " ".join(filter(None, words))


def _commands_for(owed: Sequence[Due]) -> Spoken:
    return Spoken(
        lambda lang: "".join(f"\n  {settling(due, lang)}" for due in owed[:8]) + "\n  …" * (len(owed) > 8)
    )
