"""The commands that a line may mean when no pattern explains all of it, ranked by how much they explain.

Each pattern is filled from the line's mentions, in any order and skipping words. It loses points for each
word of its own that the line lacks, and for each mention that is out of order.
"""

from collections.abc import Iterator
from itertools import islice, permutations
from typing import NamedTuple

from cli.language.matcher.guesses import harms_the_attacker, is_guess, shares_a_sum, swallows_a_clause
from cli.language.matcher.matching import Fields, Pattern, Slot
from cli.language.matcher.mentions import FREE_TEXT, NAMELESS, Mention, Mentions
from cli.language.matcher.phrases import patterns_for
from cli.language.matcher.tokens import Sentence
from ledger import Refused
from ledger.engine.command import COMMANDS

_LACKING, _OUT_OF_ORDER, _GUESSED, _NAME_LEFT_OVER, _ANOTHER_COMMAND = 1.7, 0.9, 0.6, 0.5, 2.0
# Among equals, what a table does most often comes first.
_USUAL = (
    *("settle", "check", "attack", "damage", "stress", "give", "counter change"),
    *("heal", "charge", "pay", "rest", "move"),
)
_SKIPPED, _RARE = 0.08, 0.9
_BEAM, _PARTS, _MOST_COMMANDS, _MOST = 6, 24, 3, 60
# A candidate explains at least this share of the line.
_ENOUGH = 0.3


class Fit(NamedTuple):
    pattern: Pattern
    taken: tuple[tuple[Slot, Mention], ...] = ()
    places: int = 0
    score: float = 0
    # One of the pattern's words is not in the line.
    lacking: bool = False


class Candidate(NamedTuple):
    score: float
    commands: list[Fields]
    lacking: bool
    # Those of the words that it explains, apart from names and small words.
    places: int = -1


def candidates(line: Sentence) -> Iterator[Candidate]:
    """Best first. Each uses every number, and keeps the line as a remark if it has no place for a name."""
    mentions = Mentions(line)
    every = {
        (id(fit.pattern), *(m.places for _, m in fit.taken)): fit
        for each in patterns_for(line)
        for fit in _fits(each, mentions)
    }
    fits = sorted(
        (fit for fit in every.values() if not _is_denied(fit, mentions)), key=lambda fit: -fit.score
    )
    whole = [each for each in _combined(fits, mentions) if not mentions.numbers & ~each[1]]
    least = _ENOUGH * sum(mentions.weights)
    found: list[Candidate] = []
    items, idle = 0, mentions.names | mentions.places_of("link", "article", "filler")
    for score, places, parts in sorted(whole, key=lambda each: -each[0])[:_MOST]:
        # Other ways to share the same words among several commands are only worse.
        if len(parts) > 1 and any(len(each.commands) > 1 for each in found):
            continue
        if score < least or items & ~places or not (commands := _commands(line, parts)):
            continue
        # What the best candidate does with a list of items, no other may leave half done.
        items = items if found or len(parts) == 1 else places & mentions.places_of("item")
        if mentions.names & ~places:
            if commands[0]["do"] not in COMMANDS:
                continue
            commands[0]["note"], score = " ".join(line.typed), score - _NAME_LEFT_OVER
        score -= _LACKING * bool(mentions.names and _forgets_who(line, commands[0]))
        score -= _GUESSED * any(is_guess(line, fields) for fields in commands)
        found.append(Candidate(score, commands, any(part.lacking for part in parts), places & ~idle))
    return iter(sorted(found, key=lambda candidate: -candidate.score))


def _commands(line: Sentence, parts: tuple[Fit, ...]) -> list[Fields]:
    """In the order of the line, or none if one of them makes no sense in the campaign."""
    commands = []
    for part in sorted(parts, key=lambda part: part.places.bit_length()):
        try:
            fields = part.pattern.fields(line.world, [(slot, each.token) for slot, each in part.taken])
        except Refused:
            return []
        if not fields or harms_the_attacker(line, fields) or swallows_a_clause(line, fields):
            return []
        splits = fields["do"] in ("pay", "charge") and shares_a_sum(line, fields)
        commands.append({**fields, "split": ""} if splits else fields)
    # In `takes a rest and rolls 19 on the Rest Save`, both clauses tell of one command.
    return [] if any(a.items() <= b.items() for a, b in permutations(commands, 2)) else commands


def _forgets_who(line: Sentence, fields: Fields) -> bool:
    """In `Ana and Bo take 5 each`, `each` is not the whole crew."""
    return fields.get("who") == "all" and not any(
        line.of(at, "everyone") and not line.of(at, "each") for at in range(len(line.words))
    )


def _fits(pattern: Pattern, mentions: Mentions) -> list[Fit]:
    if sum(map(mentions.by_kind.keys().isdisjoint, pattern.needs)) > (not pattern.fixed):
        return []
    slots = pattern.own_slots
    if any(slot.field and not slot.optional and not mentions.for_slot(slot) for slot in slots):
        return []
    usual = (len(_USUAL) - _USUAL.index(pattern.command)) / 20 if pattern.command in _USUAL else 0
    usual -= _RARE * (
        pattern.command not in COMMANDS or pattern.command in ("set", "skill add", "hazard add")
    )
    beam = [Fit(pattern, score=usual - 0.1 * pattern.guess)]
    for slot in slots:
        grown = [longer for fit in beam for longer in _with_slot(fit, slot, mentions)]
        beam = sorted(grown, key=lambda fit: -fit.score)[:_BEAM]
    # In a line of several commands, a number that could be a face may belong to another of them.
    faces = (True, False) if mentions.is_compound else (True,)
    return [
        _with_options(fit, mentions, each) for fit in islice(filter(_says_enough, beam), 4) for each in faces
    ]


def _with_slot(fit: Fit, slot: Slot, mentions: Mentions) -> Iterator[Fit]:
    earlier = max((each.start for other, each in fit.taken if 0 <= other.stage < slot.stage), default=-1)
    for mention in mentions.for_slot(slot):
        # Any words at all can be a thing or a title, so they must directly follow what introduces them.
        adrift = mention.token.kind in NAMELESS and not fit.places << 1 >> mention.start & 1
        adrift = adrift or (mention.token.kind in NAMELESS and mention.start < earlier)
        if not mention.places & fit.places and not adrift:
            gain = mention.gain - _OUT_OF_ORDER * (mention.start < earlier)
            yield Fit(
                fit.pattern,
                (*fit.taken, (slot, mention)),
                fit.places | mention.places,
                fit.score + gain,
                fit.lacking,
            )
    if slot.optional:
        yield fit
    elif not slot.field and not fit.lacking and not fit.pattern.fixed:
        yield Fit(fit.pattern, fit.taken, fit.places, fit.score - _LACKING, True)


def _says_enough(fit: Fit) -> bool:
    """Without its verb, a pattern needs more than names, and cannot take any words for an item or a place."""
    kinds = {mention.token.kind for _, mention in fit.taken}
    enough = (
        kinds - {"name", "ship", "be", "become", "have", "everyone", "they"}
        and kinds.isdisjoint(FREE_TEXT - {"object"})
        and fit.pattern.command in COMMANDS
    )
    return not fit.lacking or bool(enough)


def _with_options(fit: Fit, mentions: Mentions, with_faces: bool) -> Fit:
    taken, places, score = list(fit.taken), fit.places, fit.score
    slots = (slot for slot in fit.pattern.option_slots if not mentions.by_kind.keys().isdisjoint(slot.kinds))
    # A number is a face only if no other option takes it.
    for slot in sorted(slots, key=lambda slot: (slot.field == "dice", "more_faces" in slot.kinds)):
        if slot.field in ("dice", "total") and not with_faces:
            continue
        if mention := next((each for each in mentions.for_slot(slot) if not each.places & places), None):
            taken.append((slot, mention))
            places, score = places | mention.places, score + mention.gain * 0.85
    skipped = places.bit_length() - (places & -places).bit_length() + 1 - places.bit_count()
    return Fit(fit.pattern, tuple(taken), places, score - _SKIPPED * skipped, fit.lacking)


def _is_denied(fit: Fit, mentions: Mentions) -> bool:
    """A question records nothing. A condition puts the whole line in doubt, and a negation its own clause."""
    if mentions.line.asks:
        return fit.pattern.command in COMMANDS
    return any(not word & fit.places and scope & fit.places for word, scope in mentions.doubts)


def _combined(fits: list[Fit], mentions: Mentions) -> Iterator[tuple[float, int, tuple[Fit, ...]]]:
    """Each fit alone, and with others that tell of something else. They may share a name or a verb."""
    latest: list[tuple[float, int, tuple[Fit, ...]]] = [(fit.score, fit.places, (fit,)) for fit in fits]
    yield from latest
    if not mentions.is_compound:
        return
    distinct = {(fit.pattern.command, fit.places): fit for fit in reversed(fits) if _can_be_part(fit)}
    parts = sorted(distinct.values(), key=lambda fit: -fit.score)[:_PARTS]
    own = {id(part): _own_places(part) for part in parts}
    latest = [(part.score, part.places, (part,)) for part in parts]
    for _ in range(_MOST_COMMANDS - 1):
        longer = (
            (
                score + part.score - mentions.weight_of(places & part.places) - _ANOTHER_COMMAND,
                places | part.places,
                (*some, part),
            )
            for score, places, some in latest
            for part in parts
            if own[id(part)] > own[id(some[-1])] > 0
            and not own[id(part)] & places
            and not any(own[id(other)] & part.places for other in some)
        )
        latest = sorted(longer, key=lambda each: -each[0])[:_PARTS]
        yield from latest


def _can_be_part(fit: Fit) -> bool:
    free = any(mention.token.kind in (*NAMELESS, "place") for _, mention in fit.taken)
    # A name and a Stat, with no verb and no face, are too little among other commands.
    told = any(not slot.field or slot.field in ("dice", "amount", "_how") for slot, _ in fit.taken)
    return fit.pattern.command in COMMANDS and told and not fit.lacking and not free


def _own_places(fit: Fit) -> int:
    """Those of its numbers and terms, which no other command may use."""
    return sum(
        each.places for slot, each in fit.taken if slot.field and each.token.kind not in ("name", "ship")
    )
