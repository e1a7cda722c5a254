"""What a line would mean without the story that is told around it. Such a reading is only suggested."""

from collections.abc import Iterator

from cli.language.phrases.reading import lines_of, readings
from cli.language.phrases.tokens import Line
from cli.language.verbs import command_in
from ledger.engine.command import COMMANDS
from ledger.engine.world import World

_LONGEST_LINE = 24
# Any words at all fit these, or too few.
_NO_HAPPENING = ("note", "undo", "settle", "amend", "void")
_DONE_TO_ANOTHER = ("damage", "wound", "heal", "stress", "stabilize", "set", "condition")


def without_story(world: World, line: Line) -> Iterator[list[str]]:
    """The longest run of clauses comes first. A clause with no name is about the only one in the line."""
    last = len(line.typed)
    if last > _LONGEST_LINE:
        return
    cuts = [0, *(place for place in range(1, last) if _begins_clause(line, place)), last]
    spans = [(start, end) for start in cuts for end in cuts if 0 < end - start < last]
    named = {token.value for tokens in line.tokens for token in tokens if token.kind == "name"}
    subjects = [[], [*named]] if len(named) == 1 else [[]]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1])[:12]:
        if any(_qualifies(line, place) for place in range(last) if not start <= place < end):
            continue
        for subject in subjects:
            found = filter(_is_happening, readings(lines_of(world, [*subject, *line.typed[start:end]])))
            # In `ana stabs the guard, 8 damage`, the only name is not that of whoever is hurt.
            is_doer = subject and line.subject_end()
            yield from (words for words in found if not (is_doer and words[0] in _DONE_TO_ANOTHER))


def _qualifies(line: Line, place: int) -> bool:
    """`on a failure`, `every round` and `halved` are no story."""
    return line.is_link(place, "every") or bool(line.of(place, "verdict", "terms", "alters"))


def _begins_clause(line: Line, place: int) -> bool:
    return line.typed[place - 1].endswith((",", ":", ";", ".", "!")) or bool(line.of(place, "and"))


def _is_happening(words: list[str]) -> bool:
    found = command_in(words)
    return found is not None and found[0] in COMMANDS and found[0] not in _NO_HAPPENING
