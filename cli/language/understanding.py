"""From any line to a full command.

A line is first read as a full command or a short line, which is quick. If that fails on a word, it is read
as a phrase.
"""

from collections.abc import Sequence
from contextlib import suppress

from cli.language.lines import split
from cli.language.parser import Call, parse
from cli.language.requests.base import Viewing
from cli.language.requests.sharing import WriteRecap
from cli.language.shorthand import expand, leading_options
from cli.language.signatures import all_commands, takes_value
from cli.language.trial import refusal_of
from cli.language.verbs import FACES, command_in, is_option
from ledger import Refused
from ledger.engine.command import Command
from ledger.game.characters.creation import NewCharacter
from projections.telling.command_lines import quoted
from projections.view import View

# Refusals of a word, which the phrases may know. Any other is of what the line means, and stands.
_OF_A_WORD = {
    *(f"error.{key}" for key in ("nearest_name", "unknown_name", "ambiguous_name", "no_characters")),
    *(f"error.{key}" for key in ("nearest_term", "unknown_term", "bad_amount", "bad_duration", "bad_sum")),
    *(f"cli.{key}" for key in ("extra", "missing", "not_a_number", "option_twice", "not_recording")),
    *(f"cli.{key}" for key in ("unknown_command", "nearest_command", "needs_subcommand")),
    *(f"play.{key}" for key in ("nearest_action", "unknown_action", "nearest_word", "unknown_word")),
    *(f"play.{key}" for key in ("name_first", "stray", "nearest_term", "ambiguous_word", "secret_or_text")),
    *(f"play.{key}" for key in ("no_roll", "no_roll_but", "several_rolls", "several_own_rolls")),
}
_TAKE_NAMES = Command | Viewing | WriteRecap
_OF_THE_ROLL = ("error.is_a_save", "error.is_a_check")


def understand(view: View, words: Sequence[str]) -> list[str]:
    """The full command that a line means. The rules may still refuse it."""
    call = None
    try:
        full = as_short_line(view, words)
        call = parse(full)
    except Refused as refusal:
        if not may_be_phrase(words, call, refusal):
            raise
        return as_phrase(view, words, refusal)
    objection = refusal_of(view, call.value) if isinstance(call.value, Command) else None
    if objection and may_be_phrase(words, call, objection):
        try:
            return as_phrase(view, words, objection)
        except Refused as refusal:
            if refusal is not objection:
                raise
    return full


def as_short_line(view: View, words: Sequence[str]) -> list[str]:
    full = expand(view, words)
    start = leading_options(full)
    if full[start : start + 1] == ["amend"] and "--" not in full:
        flags = takes_value("amend")
        bare = [n for n in range(start + 1, len(full)) if not (is_option(full[n]) or flags.get(full[n - 1]))]
        if len(bare) == 2:
            full[bare[1]] = _replacement(view, full[bare[1]])
    return full


def _replacement(view: View, line: str) -> str:
    """The line inside `amend`. What is owed now was not owed then, so it answers nothing."""
    words = split(line)
    if len(words) < 2 or is_option(line):
        return line
    if command_in(words):
        with suppress(Refused):
            parse(words)
            return line
    elif FACES.fullmatch(words[1]):
        return line
    return " ".join(map(quoted, understand(view, words)))


def may_be_phrase(words: Sequence[str], call: Call | None, refusal: Refused) -> bool:
    """Whether a refused line deserves a second reading. `call` is what it was taken for, if anything."""
    start = leading_options(words)
    if start >= len(words) or "--" in words:
        return False
    if call and (isinstance(call.value, NewCharacter) or not isinstance(call.value, _TAKE_NAMES)):
        return False
    return refusal.key in _OF_A_WORD or (refusal.key in _OF_THE_ROLL and words[start] not in all_commands())


def as_phrase(view: View, words: Sequence[str], refusal: Refused) -> list[str]:
    """The full command for a line that `refusal` was the answer to, or else the best answer."""
    from cli.language.phrases.answers import command_for

    start = leading_options(words)
    return [*words[:start], *as_short_line(view, command_for(view, list(words[start:]), refusal))]
