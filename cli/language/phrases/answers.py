"""The one command that a phrase means. Failing that, the nearest line that works, or the line as a note."""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cli.language.names import is_called
from cli.language.offers import Offers
from cli.language.owed import LOOKALIKES, answer_in, instead_of, settled_by_faces
from cli.language.parser import parse
from cli.language.phrases.amending import corrected, in_place_of_the_last
from cli.language.phrases.clauses import without_story
from cli.language.phrases.known_names import campaign_words
from cli.language.phrases.questions import looked_up
from cli.language.phrases.reading import lines_of, readings, verb_first
from cli.language.phrases.several import one_face_each
from cli.language.phrases.tokens import Line
from cli.language.phrases.unquoted import amend_quoted, name_apart, values_joined
from cli.language.phrases.vocabulary import key_of, vocabulary
from cli.language.phrases.words import DOUBTS
from cli.language.shorthand import expand
from cli.language.trial import works
from cli.language.verbs import command_in, is_option
from ledger import Refused
from ledger.engine import names
from ledger.errors import excerpt
from ledger.messages import Message
from ledger.words import say
from projections.view import View

# These say only that the line is no short line. Every other refusal says something more useful.
_VAGUE = (
    "play.unknown_action",
    "play.unknown_word",
    "play.name_first",
    "play.stray",
    "play.nearest_action",
    "play.nearest_word",
)
_OF_A_NAME = ("error.nearest_name", "error.unknown_name")
_OF_A_FACE = ("play.no_roll", "play.no_roll_but")
_VERBS = {"gain", "regain", "suffer", "give", "deal", "hit", "lose", "remove", "heal", "rise", "fall"}
# A word that is one of these too may as well report a roll: `ana got 8 damage`.
_NOUNS = {"damage", "wound_word", "score"}
_MOST_SLIPS = 2


def command_for(view: View, words: list[str], refusal: Refused) -> list[str]:
    words = name_apart(words) if refusal.key == "cli.missing" else words
    joined = values_joined(words)
    if amend := amend_quoted(joined, say(view.lang, "play.said")):
        return amend
    if joined != words:
        with suppress(Refused):
            parse(full := expand(view, joined))
            return full
    # A full command that lacks a part, such as its reason, is not completed.
    named = command_in(words)
    if refusal.key == "cli.missing" and named and all(is_called(view.world, word) for word in named[1][:1]):
        raise refusal
    end = next((place for place, word in enumerate(joined) if is_option(word)), len(joined))
    lines = lines_of(view.world, joined[:end])
    read = readings(lines)
    if not read and (turned := next(filter(None, map(verb_first, lines)), None)):
        read = readings(lines_of(view.world, turned))
    if not read and (each := one_face_each(view, joined[:end])):
        read = [each]
    found = [[*reading, *joined[end:]] for reading in _distinct(view, read)]
    if len(found) > 1:
        found = [reading for reading in found if works(view, reading)] or found[:1]
        if len(found) > 1:
            raise Refused("play.two_readings", lines=Offers(found[:4]))
    if found:
        return _answering(view, found[0], lines)
    if asked := next(filter(None, map(looked_up, sorted(lines, key=lambda line: len(line.unknown())))), None):
        return [*asked, *joined[end:]]
    raise _no_reading(view, lines, joined[end:], refusal)


def _distinct(view: View, read: list[list[str]]) -> list[list[str]]:
    """`the thing` and `thing` are one reading if they name the same creature."""

    def meant(word: str) -> str:
        with suppress(Refused):
            return ",".join(names.resolve_group(view.world, word))
        return word

    return list({tuple(map(meant, words)): words for words in read}.values()) if read[1:] else read


def _answering(view: View, words: list[str], lines: Sequence[Line]) -> list[str]:
    """A phrase with no verb of its own may answer what is owed, as its short line would."""
    command, who, *rest = [*words, ""] if len(words) < 2 else words
    bare = [word for word in rest if word not in ("--dice", "--type")]
    if command == "pay" and "--from" in rest and any("loan_word" in line.kinds for line in lines):
        debt = ["debt", "add", who, rest[0], "--to", rest[rest.index("--from") + 1]]
        if works(view, words) and works(view, debt):
            raise Refused("play.a_loan", lines=Offers([words, debt]))
    if command == "amend":
        return [command, *corrected(view, who, rest[0]), *rest[1:]]
    if (command, who) == ("settle", "--dice"):
        return settled_by_faces(view, None, rest)
    if command == "settle" and rest[:1] == ["--dice"] and "--type" not in rest:
        return settled_by_faces(view, who, rest[1:])
    if command == "settle" and rest[:1] == ["--choice"]:
        return answer_in(view, who, [*rest[1].split(), *rest[2:]]) or words
    if any("retraction" in line.kinds for line in lines) and (amend := in_place_of_the_last(view, words)):
        raise Refused("play.two_readings", lines=Offers([amend, words]))
    kinds = ({token.kind for token in tokens} for line in lines for tokens in line.tokens)
    if command in LOOKALIKES and not any(here & _VERBS and not here & _NOUNS for here in kinds):
        # `ana stress now 7` says where it stands, as likely as what is added.
        if command == "stress" and rest[0].isdigit() and any("at_present" in line.kinds for line in lines):
            total = ["set", who, "stress", rest[0], "--reason", say(view.lang, "play.said")]
            raise Refused("play.two_readings", lines=Offers([w for w in (words, total) if works(view, w)]))
        return instead_of(view, command, who, bare) or words
    return words


def _no_reading(view: View, lines: Sequence[Line], options: list[str], refusal: Refused) -> Refused:
    line = min(lines, key=lambda line: len(line.unknown()))
    if line.unclear_name and not line.unknown():
        return line.unclear_name
    unknown = [line.words[place] for place in line.unknown()]
    # The short line may have stumbled on a word that the phrases know well.
    at_fault = refusal.fields.get("text") in unknown
    # A number among other words need not have been a face.
    an_amount = line.kinds & {"damage", "duration", "wound"} or (
        line.words[0].isdigit() and "name" in line.kinds
    )
    # `crew found the body` begins with a command only by chance.
    of_the_crew = refusal.key == "cli.extra" and line.of(0, "everyone") and len(line.words) > 3
    vague = refusal.key in _VAGUE or (refusal.key in _OF_A_FACE and an_amount) or of_the_crew
    if not vague and (at_fault or refusal.key not in _OF_A_NAME or len(line.words) < 3 or unknown):
        return refusal
    why: Message = refusal
    if line.asks or line.kinds & set(DOUBTS):
        why = Message("play.asked" if line.asks else "play.not_said")
        # `is no longer a coward` does say that something happened.
        for near in readings(lines, unsure=True) if "no_longer" in line.kinds else ():
            if _works_as_typed(view, [*near, *options]):
                why = Message("play.negated")
                return Refused("play.nearest_line", why=why, lines=Offers([[*near, *options]]))
    else:
        if len(line.words) > 1 and not (at_fault and (len(line.words) < 4 or refusal.key == "play.stray")):
            why = (
                Message("play.not_understood", text=excerpt(unknown[0]))
                if unknown
                else Message("play.no_pattern")
            )
        # A line that is understood in every word may still mean either of two things.
        either = [[*near, *options] for near in readings(lines, unsure=True)[:2]]
        if len(either) > 1 and all(_works_as_typed(view, near) for near in either):
            return Refused("play.two_readings", lines=Offers(either))
        for near in _near(view, lines, line):
            if _works_as_typed(view, [*near, *options]):
                return Refused("play.nearest_line", why=why, lines=Offers([[*near, *options]]))
    # A note about something hidden is offered as a secret.
    hidden = any(
        sheet["hidden"]
        for tokens in line.tokens
        for token in tokens
        if token.kind == "name" and token.value != "all"
        for sheet in view.parties(token.value)
    )
    secret = hidden or line.hushed or "flag_secret" in line.kinds
    note = ["note", " ".join(line.typed), *(["--secret"] if secret else [])]
    if len(line.words) < 2 or options or not works(view, note):
        return refusal
    return Refused("play.as_note", why=why, lines=Offers([note]))


def _works_as_typed(view: View, words: list[str]) -> bool:
    try:
        return works(view, expand(view, words))
    except Refused:
        return False


def _near(view: View, lines: Sequence[Line], line: Line) -> Iterator[list[str]]:
    """What the line may have meant: as it is, with its slips mended, or without some of its words."""
    yield from readings(lines, unsure=True)
    if line.hushed:
        return
    yield from _mended(view, line)
    yield from without_story(view.world, line)


def _mended(view: View, line: Line) -> Iterator[list[str]]:
    unknown = line.unknown()
    if not 0 < len(unknown) <= _MOST_SLIPS:
        return
    known = [*campaign_words(view.world), *vocabulary(line.lang)]
    applies = list(line.typed)
    for place in unknown:
        typed = key_of(applies[place])[:40]
        alike = [
            word
            for word in known
            if abs(len(word) - len(typed)) < 3 and (word[:1] == typed[:1] or word[-2:] == typed[-2:])
        ]
        applies[place] = next(
            iter(difflib.get_close_matches(typed, alike, 1, 0.74 if len(typed) > 3 else 0.85)), applies[place]
        )
    shortened = [word for place, word in enumerate(line.typed) if place not in unknown]
    if applies != list(line.typed):
        yield from readings(lines_of(view.world, applies))
    # Without its verb, `ana shakes off Doomed` or `bill 5cr to ana` would say the opposite.
    found = readings(lines_of(view.world, shortened)) if len(shortened) > 1 else []
    yield from (
        words for words in found if words[0] not in ("condition", "hazard", "set", "sheet", "pay", "heal")
    )
