"""The full commands that a line in ordinary words can stand for."""

from collections.abc import Sequence
from functools import cache

from cli.language.phrases.known_names import campaign_words, weapons_called
from cli.language.phrases.matching import Fields, Pattern
from cli.language.phrases.patterns import PATTERNS, by_name
from cli.language.phrases.senses import keeps_the_sense
from cli.language.phrases.tokens import Line
from cli.language.requests.base import REQUESTS, Viewing
from cli.language.signatures import all_commands, value_type
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, catalogue, say
from projections.telling.command_lines import flag_of

# A longer line is story, unless it ends in free text. This also bounds the work.
LONGEST_LINE = 40


@cache
def _patterns() -> list[Pattern]:
    commands = all_commands()
    return [
        *(pattern for pattern in PATTERNS if pattern.command in commands),
        *filter(None, map(by_name, commands)),
    ]


def lines_of(world: World, words: Sequence[str]) -> list[Line]:
    """The line in each language."""
    own = campaign_words(world)
    if len(words) > LONGEST_LINE:
        words = [*words[: LONGEST_LINE - 1], " ".join(words[LONGEST_LINE - 1 :])]
    return [Line(world, own, words, lang) for lang in LANGUAGES]


def verb_first(line: Line) -> list[str] | None:
    """`a Ana le curan 3` as `le curan a Ana 3`. Spanish may put whom it is done to before the verb."""
    pronouns = catalogue(line.lang, "vocabulary")["fronted"].split("|")
    for token in line.tokens[0]:
        if token.kind == "name" and "to" in token.links and "".join(line.lower[token.end :][:1]) in pronouns:
            whom, rest = line.typed[: token.end], line.typed[token.end :]
            return [*rest[:2], *whom, *rest[2:]] if len(rest) > 2 else None
    return None


def readings(lines: Sequence[Line], unsure: bool = False) -> list[list[str]]:
    """The full commands that understand the most of the line. With `unsure`, those to suggest instead."""
    found: dict[tuple[str, ...], int] = {}
    for line in lines:
        for pattern in _patterns():
            if pattern.unsure != unsure or (line.asks and not _answers_questions(pattern.command)):
                continue
            for cost, fields in pattern.fits(line):
                if keeps_the_sense(line, fields) and (words := _written_out(line, fields)):
                    found[words] = min(cost, found.get(words, cost))
    return [list(words) for words, cost in found.items() if cost == min(found.values())]


def _answers_questions(command: str) -> bool:
    return command in ("note", "help", "recap") or (
        command in REQUESTS and issubclass(REQUESTS[command], Viewing)
    )


def _written_out(line: Line, fields: Fields) -> tuple[str, ...]:
    """Nothing if the command has no place for a field. One that begins with `_` was only there to be read."""
    command = fields["do"]
    kind = value_type(command)
    given = {field: text for field, text in fields.items() if field != "do" and not field.startswith("_")}
    if given.keys() - kind.fields.keys():
        return ()
    if given.get("reason") == "":
        # Not the line itself, which may name something hidden.
        given["reason"] = say(line.world.campaign.state["lang"], "play.said")
    if "weapon" in given and "who" in given:
        given["weapon"] = _weapon(line.world, given["who"], given["weapon"])
    words = [*command.split(), *(given.pop(field) for field in kind.positional if field in given)]
    for field, text in sorted(given.items()):
        if (field, text) == ("count", "1") and command != "npc add":
            continue
        words += [flag_of(field)] if kind.fields[field].is_flag else [flag_of(field), text]
    return tuple(words)


def _weapon(world: World, who: str, word: str) -> str:
    """The one that they carry, if the word is enough for it."""
    try:
        sheets = filter(None, map(world.find, names.resolve_group(world, who)))
    except Refused:
        return word
    carried = {id for sheet in sheets for id in weapons_called(sheet, word)}
    return carried.pop() if len(carried) == 1 else terms.known("weapon", word) or word
