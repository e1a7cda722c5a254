"""The short lines of the prompt and of scripts, such as `ana fear 47`, written out as full commands.

Nothing is decided here: the result goes to the same parser as any other line. A line that could
mean two things is refused.
"""

import difflib
import re
from collections.abc import Sequence
from functools import lru_cache

from cli.language import verbs
from cli.language.bare_words import place_words
from cli.language.names import is_called, someone, take_name
from cli.language.owed import LOOKALIKES, answer_in, instead_of, settled_by_faces
from cli.language.owed import short_line as short_line
from cli.language.signatures import TAKE_VALUES, spoken_name
from cli.language.translation import english_name, english_options
from cli.language.verbs import FACES, ROLLED, action_in, command_in, is_option, spoken
from ledger import Refused
from ledger.engine import names
from ledger.engine.command import COMMANDS
from ledger.errors import excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.terms import plain
from ledger.messages import Spoken
from projections.telling.command_lines import name_in, quoted
from projections.view import View

_DICE = re.compile(r"[0-9]*[dD][0-9%]")


def leading_options(words: Sequence[str]) -> int:
    """How many words come before the line proper, as `--json` can."""
    start = 0
    while start < len(words) and is_option(words[start]):
        start += 2 if words[start] in TAKE_VALUES else 1
    return start


def expand(view: View, words: Sequence[str]) -> list[str]:
    """The full command that a line stands for. A full command is left as it is."""
    start = leading_options(words)
    if start >= len(words) or "--" in words:
        return list(words)
    return [*words[:start], *_expand(view, list(words[start:]))]


def _expand(view: View, words: list[str]) -> list[str]:
    if (found := command_in(words)) and not _is_name(view, words):
        if len(found[1]) == len(words) - 1:
            _refuse_namesake(view, words, found[0])
        return _full(view, *found)
    if english_name("", words[0]) in verbs.groups():
        alone_or_faces = not words[1:] or FACES.fullmatch(words[1])
        if not ((alone_or_faces or action_in(words[1:])) and is_called(view.world, words[0])):
            return words
    elif FACES.fullmatch(words[0]) and not (action_in(words[1:]) and is_called(view.world, words[0])):
        return settled_by_faces(view, None, words)
    world = view.world
    if not is_called(world, words[0]):
        if _DICE.match(words[0]):
            return _full(view, "roll", words)
        if (stat := terms.known("field", words[0])) in ROLLED and words[1:] and not action_in(words[1:]):
            who, rest = take_name(world, words[1:])
            return _answer(view, who, [stat, *rest]) or _full(view, ROLLED[stat], rest, [who, stat])
    who, rest = take_name(world, words)
    try:
        names.resolve_group(world, who)
    except Refused as refusal:
        raise _stranger(view, refusal, words) from None
    return _for_character(view, who, rest)


def _is_name(view: View, words: list[str]) -> bool:
    """Whether a command's word is someone's name, as in `rest fear 47`. A note may begin with any word."""
    return (
        verbs.command_words().get(plain(words[0])) != "note"
        and verbs.spelt_first(words[1:], verbs.action_words()) is not None
        and is_called(view.world, words[0])
        and not is_called(view.world, words[1])
    )


def _answer(view: View, who: str, rest: list[str]) -> list[str] | None:
    return answer_in(view, who, rest) if any(sheet["owed"] for sheet in view.world.sheets()) else None


def _for_character(view: View, who: str, rest: list[str]) -> list[str]:
    if not rest:
        return ["sheet", who]
    if answer := _answer(view, who, rest):
        return answer
    if FACES.fullmatch(rest[0]):
        return settled_by_faces(view, who, rest)
    if not (found := action_in(rest)):
        if (condition := terms.known("condition", " ".join(rest))) and condition not in terms.STATUSES:
            return ["condition", "add", who, condition]
        options = verbs.actions_begun(rest[0]) or _actions_like(plain(rest[0])[:40])
        key = "play.nearest_action" if options else "play.unknown_action"
        shown = list(map(_spoken, options))
        raise Refused(key, text=excerpt(rest[0]), who=excerpt(quoted(who)), options=shown)
    action, rest = found
    if action in ROLLED:
        return _full(view, ROLLED[action], rest, [who, action])
    if action == "note":
        return [*_full(view, action, rest), "--who", who]
    if action in LOOKALIKES and (settled := instead_of(view, action, who, rest)):
        return settled
    return _full(view, action, rest, [who])


# Every phrase passes through here before it is read as one.
@lru_cache(maxsize=512)
def _actions_like(word: str) -> tuple[str, ...]:
    near = difflib.get_close_matches(word, verbs.action_words(), 3, 0.7)
    return tuple(dict.fromkeys(verbs.action_words()[spelling] for spelling in near))


def _full(view: View, name: str, rest: list[str], first_arguments: Sequence[str] = ()) -> list[str]:
    if name not in COMMANDS:
        return [*name.split(), *first_arguments, *rest]
    return [*name.split(), *place_words(name, english_options(name, rest), first_arguments, view)]


def _spoken(action: str) -> Spoken:
    return Spoken(lambda lang: spoken(lang, action) if action in ROLLED else name_in(lang, action))


def _refuse_namesake(view: View, words: list[str], command: str) -> None:
    """`note fear 47` when someone is called Note, or `ronda 4` when someone is called Ronda."""
    following = "".join(words[1:2])
    as_name = verbs.spelt_first(words[1:], verbs.action_words()) or FACES.fullmatch(following)
    if not as_name and (following or words[0] == command):
        return
    world = view.world
    if not is_called(world, words[0]) or is_called(world, following):
        return
    # A full command keeps its meaning, unless the number could be the face for a roll that they owe.
    if words[0] != command or not FACES.fullmatch(following) or view.dues(words[0]):
        raise Refused("play.name_or_command", text=excerpt(words[0]), command=spoken_name(command))


def _stranger(view: View, refusal: Refused, words: list[str]) -> Refused:
    """A first word that names nobody may be a mistyped command."""
    if refusal.key in ("error.ambiguous_name", "error.nobody_active") or "," in words[0]:
        return refusal
    near = difflib.get_close_matches(plain(words[0])[:40], verbs.command_words(), 3, 0.7)
    if action_in(words[1:]) and not near:
        return refusal
    if plain(words[0]) in verbs.action_words():
        return Refused("play.name_first", text=excerpt(words[0]), who=someone(view.world))
    options: list[Spoken | str] = [
        *map(spoken_name, dict.fromkeys(verbs.command_words()[word] for word in near))
    ]
    if refusal.key == "error.nearest_name":
        name = str(refusal.fields["name"])
        options = [name, *options] if action_in(words[1:]) else [*options, name]
    return Refused(
        "play.nearest_word" if options else "play.unknown_word", text=excerpt(words[0]), options=options
    )
