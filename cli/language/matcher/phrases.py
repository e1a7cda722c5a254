"""The readings of a line that a pattern explains in full."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cli.language.matcher import completions
from cli.language.matcher.conditions import holds, is_doubted
from cli.language.matcher.grammar import generated
from cli.language.matcher.known_names import campaign_words
from cli.language.matcher.matching import Fields, Pattern, Tokens
from cli.language.matcher.short_form import short_tokens
from cli.language.matcher.tokens import Sentence
from cli.language.requests import REQUESTS, Viewing
from cli.language.secrecy import wish_in
from cli.language.signatures import STANDALONE, all_commands
from cli.language.verbs import verb_kind
from ledger.engine.world import World
from ledger.game.secrets.wishes import wishes_secrecy
from ledger.words import LANGUAGES
from ledger.words.pattern_files import lines_of, subjects

VERBS = {"gain", "regain", "suffer", "give", "deal", "hit", "lose", "remove", "heal", "rise", "fall"}
# These take any text, so a line means them only if it is in the short form.
_WITH_TEXT = ("note", "say", "about")
# A question can only look something up, or be quoted.
_FOR_QUESTIONS = {name for name, kind in REQUESTS.items() if issubclass(kind, Viewing)}
_FOR_QUESTIONS |= {"note", "say", "whisper", "help", "recap"}


class Found(NamedTuple):
    cost: int
    line: Sentence
    fields: Fields


def sentences_of(world: World, words: Sequence[str], dead: Sequence[str] | None = None) -> list[Sentence]:
    """The line in the campaign's language and, unless it is plainly in that one, in the others.

    `dead` are the names of dead creatures to recognise. Passing it also asks for every language.
    """
    first = Sentence(world, campaign_words(world, dead or ()), words, world.campaign.state["lang"], {})
    is_plain = dead is None and first.kinds & VERBS and not first.unknown()
    others = [lang for lang in LANGUAGES if lang != first.lang and not is_plain]
    return [first, *(Sentence(world, first.own, words, lang, {}) for lang in others)]


@cache
def written_patterns(*names: str) -> list[Pattern]:
    return [Pattern(line) for name in names or subjects() for line in lines_of(name)]


def patterns_for(line: Sentence, short: Tokens | None = None) -> list[Pattern]:
    """The phrases or the `short` form's patterns, with the generated ones of each command that is named."""
    kinds, left_out = (short.kinds, STANDALONE) if short else (line.kinds, STANDALONE + _WITH_TEXT)
    named = (name for name in all_commands() if verb_kind(name) in kinds and name not in left_out)
    patterns = written_patterns("short.txt") if short else written_patterns()
    patterns = [*patterns, *(pattern for name in named for pattern in generated(name))]
    return [pattern for pattern in patterns if pattern.command in _FOR_QUESTIONS] if line.asks else patterns


def completed(line: Sentence, pattern: Pattern, fields: Fields) -> Fields | None:
    """The reading after the pattern's conditions and completions, or None if one of them rules it out."""
    for step in (step for step in pattern.steps if "=" not in step):
        complete = getattr(completions, step, None)
        if not (done := complete(line.world, fields) if complete else holds(step, line, fields) and fields):
            return None
        fields = done
    return None if is_doubted(line, fields, "!") else fields


def _fitting(line: Sentence, tokens: Tokens, patterns: list[Pattern]) -> Iterator[Found]:
    for pattern in (each for each in patterns if not (each.guess or any(each.lacks(tokens.kinds)))):
        for cost, fit in pattern.fits(tokens):
            if fields := completed(line, pattern, fit):
                yield Found(cost, line, fields)


def short_readings(lines: Sequence[Sentence]) -> Iterator[Found]:
    """Each way to read the line in the short form. Its arguments may not be of their types."""
    line = min(lines, key=lambda line: len(line.unknown()))
    starts = [list(dict.fromkeys(short_tokens(lines, place))) for place in line.places]
    tokens = Tokens([*starts, []], frozenset(t.kind for each in starts for t in each), {len(starts)}, True)
    return _fitting(line, tokens, patterns_for(line, tokens))


def phrase_readings(lines: Sequence[Sentence]) -> list[Fields]:
    """The readings that understand the most of the line, without those that rest on a guess."""
    fits = (_fitting(line, Tokens(line.tokens, line.kinds, line.ends), patterns_for(line)) for line in lines)
    found = [each for fit in fits for each in fit]
    # Looking for a wish is slow. A reading with no cost has no free text in which one could hide.
    typed = lines[0].typed
    if wishes_secrecy(" ".join(typed)) or (all(each.cost for each in found) and wish_in(typed)):
        found = [f for f in found if f.fields.keys() & {"secret", "hidden"} or f.fields["do"] == "whisper"]
    # `secret Hale is infected` is a note, although `Hale is infected` is a Condition.
    story = (line for line in lines if not _changes_a_figure(line) and "stat" not in line.kinds)
    if any(line.of(0, "secret_note") for line in story):
        found = [each for each in found if each.fields["do"] == "note"] or found
    # `secret: ana takes 1 stress` may be a note, or the Stress.
    best = best_of(found)
    hushed = any("text" in fields and fields.keys() & {"secret", "_only"} for fields in best)
    return [] if hushed and any(map(_changes_a_figure, lines)) else best


def best_of(found: list[Found]) -> list[Fields]:
    least = min((cost for cost, _, _ in found), default=0)
    return [fields for cost, line, fields in found if cost == least and not is_doubted(line, fields)]


def _changes_a_figure(line: Sentence) -> bool:
    """Whether the line rolls dice, or has a number and something on a sheet for it to count."""
    counted = {"stress", "damage", "health", "stat", "counter", "similar_counter", "money"}
    rolls = line.kinds >= {"roll", "dice"}
    return rolls or bool(line.kinds & {"face", "plus", "minus", "money"} and line.kinds & counted)
