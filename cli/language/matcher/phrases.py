"""Lines in ordinary words that a pattern explains in full."""

from collections.abc import Iterator, Sequence
from functools import cache
from inspect import isfunction

from cli.language.matcher import campaign_completions, completions
from cli.language.matcher.grammar import generated, written
from cli.language.matcher.guesses import is_guess, may_count_hours
from cli.language.matcher.known_names import campaign_words
from cli.language.matcher.matching import Fields, Pattern
from cli.language.matcher.tokens import Sentence
from cli.language.requests.base import REQUESTS, Viewing
from cli.language.secrecy import wish_in
from cli.language.signatures import STANDALONE, all_commands
from cli.language.verbs import verb_kind
from ledger.engine.world import World
from ledger.game.secrets.wishes import wishes_secrecy
from ledger.words import LANGUAGES, catalogue
from ledger.words.pattern_files import subjects

# A longer line is story, unless it ends in free text. This also bounds the work.
LONGEST_LINE = 40
_VERBS = {"gain", "regain", "suffer", "give", "deal", "hit", "lose", "remove", "heal", "rise", "fall"}
# A word that is one of these too may as well report a roll: `ana got 8 damage`.
_NOUNS = {"damage", "wound_word", "score"}


@cache
def written_patterns() -> list[Pattern]:
    known = {**vars(completions), **vars(campaign_completions)}
    functions = {name: each for name, each in known.items() if isfunction(each)}
    return [pattern for subject in subjects() for pattern in written(subject, functions)]


def patterns_for(line: Sentence) -> Iterator[Pattern]:
    """The written patterns, and the generated ones of each command that the line names."""
    named = (name for name in all_commands() if verb_kind(name) in line.kinds)
    own = (each for name in named if name not in ("note", "say", *STANDALONE) for each in generated(name))
    for pattern in (*written_patterns(), *own):
        if not line.asks or _answers_questions(pattern.command):
            yield pattern


def _answers_questions(command: str) -> bool:
    viewing = command in REQUESTS and issubclass(REQUESTS[command], Viewing)
    return viewing or command in ("note", "help", "recap")


def sentences_of(world: World, words: Sequence[str]) -> list[Sentence]:
    """The line in each language."""
    own = campaign_words(world)
    if len(words) > LONGEST_LINE:
        words = [*words[: LONGEST_LINE - 1], " ".join(words[LONGEST_LINE - 1 :])]
    return [Sentence(world, own, words, lang, {}) for lang in LANGUAGES]


def verb_first(line: Sentence) -> list[str] | None:
    """`a Ana le curan 3` as `le curan a Ana 3`. Spanish may put whom it is done to before the verb."""
    pronouns = catalogue(line.lang, "vocabulary")["fronted"].split("|")
    for token in line.tokens[0]:
        if token.kind == "name" and "to" in token.links and "".join(line.lower[token.end :][:1]) in pronouns:
            whom, rest = line.typed[: token.end], line.typed[token.end :]
            return [*rest[:2], *whom, *rest[2:]] if len(rest) > 2 else None
    return None


def phrase_readings(lines: Sequence[Sentence]) -> list[Fields]:
    """The readings that understand the most of the line, without those that rest on a guess."""
    found = [
        (cost, line, fields)
        for line in lines
        for pattern in patterns_for(line)
        if not pattern.guess
        for cost, fields in pattern.fits(line)
    ]
    # Looking for a wish is slow. A reading with no cost has no free text in which one could hide.
    typed = lines[0].typed
    if wishes_secrecy(" ".join(typed)) or (all(cost for cost, _, _ in found) and wish_in(typed)):
        found = [
            each for each in found if each[2].keys() & {"secret", "hidden"} or each[2]["do"] == "whisper"
        ]
    # `secret Hale is infected` is a note, although `Hale is infected` is a Condition.
    story = (line for line in lines if not changes_a_figure(line) and "stat" not in line.kinds)
    if any(line.of(0, "secret_note") for line in story):
        found = [each for each in found if each[2]["do"] == "note"] or found
    least = min((cost for cost, _, _ in found), default=0)
    if any(may_count_hours(line, fields) for _, line, fields in found):
        return []
    return [fields for cost, line, fields in found if cost == least and not is_guess(line, fields)]


def has_verb(lines: Sequence[Sentence]) -> bool:
    """Whether the line says what happens, as `takes` does, and so does not merely report a roll."""
    kinds = ({token.kind for token in tokens} for line in lines for tokens in line.tokens)
    return any(here & _VERBS and not here & _NOUNS for here in kinds)


def changes_a_figure(line: Sentence) -> bool:
    """Whether the line rolls dice, or has a number and something on a sheet for it to count."""
    counted = {"stress", "damage", "health", "stat", "counter", "similar_counter", "money"}
    rolls = line.kinds >= {"roll", "dice"}
    return rolls or bool(line.kinds & {"face", "plus", "minus", "money"} and line.kinds & counted)
