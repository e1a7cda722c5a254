"""The commands that a line may mean when no pattern explains all of it, ranked by how much they explain.

Each pattern is filled from the line's mentions, in any order and skipping words. It loses points for each
word of its own that the line lacks, and for each mention that is out of order.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cli.language.matcher.conditions import is_doubted
from cli.language.matcher.matching import Fields, Pattern, Slot
from cli.language.matcher.mentions import FREE_TEXT, NAMELESS, Mention, Mentions
from cli.language.matcher.phrases import completed, patterns_for
from cli.language.matcher.tokens import Sentence
from ledger import Refused
from ledger.engine.command import COMMANDS

_LACKING, _OUT_OF_ORDER, _GUESSED, _LEFT_OVER, _SKIPPED, _RARE = 1.7, 0.9, 0.6, 0.5, 0.08, 0.9
# Among equals, what a table does most often comes first.
_USUAL = (
    *("settle", "check", "attack", "damage", "stress", "give", "counter change"),
    *("heal", "charge", "pay", "rest", "move"),
)
_BEAM, _MOST = 6, 60
# A candidate explains at least this share of the line.
_ENOUGH = 0.3
# A candidate that scores this many points less than the best is not offered.
FAR_BEHIND = 3.2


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


def candidates(line: Sentence) -> list[Candidate]:
    """Best first. If a command leaves out a name, or a number of the story, the line is its remark."""
    mentions, found = Mentions(line), list[Candidate]()
    least = _ENOUGH * sum(mentions.weights)
    idle = mentions.names | mentions.places_of("link", "article", "filler")
    fits = (fit for pattern in patterns_for(line) for fit in _fits(pattern, mentions) if fit.score >= least)
    whole = (fit for fit in fits if not mentions.numbers & ~fit.places and not _is_denied(fit, mentions))
    for fit in sorted(whole, key=lambda fit: -fit.score)[:_MOST]:
        if any(each.score - fit.score > FAR_BEHIND for each in found):
            break
        left_over = bool((mentions.names | mentions.story) & ~fit.places)
        with suppress(Refused):
            fields = completed(line, fit.pattern, fit.pattern.fields([(s, m.token) for s, m in fit.taken]))
            if not fields or (left_over and (fields["do"] not in COMMANDS or fields["do"] == "settle")):
                continue
            score = fit.score - _LEFT_OVER * left_over - _GUESSED * is_doubted(line, fields)
            # In `Ana and Bo take 5 each`, `each` is not the whole crew.
            score -= _LACKING if mentions.names and fields.get("who") == "all" else 0
            unrecorded = sum(mention.places for slot, mention in fit.taken if slot.field.startswith("_"))
            remark = {"note": " ".join(line.typed)} if left_over or mentions.names & unrecorded else {}
            found.append(Candidate(score, [fields | remark], fit.lacking, fit.places & ~idle))
    return sorted(found, key=lambda each: -each.score)


def _fits(pattern: Pattern, mentions: Mentions) -> list[Fit]:
    # A word that says what a field is, as `kills` does, cannot be done without.
    may_lack = all("{" in text for text in pattern.fixed.values())
    if sum(pattern.lacks(mentions.kinds)) > may_lack:
        return []
    if any(slot.field and not slot.optional and not mentions.for_slot(slot) for slot in pattern.own_slots):
        return []
    usual = (len(_USUAL) - _USUAL.index(pattern.command)) / 20 if pattern.command in _USUAL else 0
    rare = pattern.command not in COMMANDS or pattern.command in ("set", "skill add", "hazard add")
    beam = [Fit(pattern, score=usual - _RARE * rare - 0.1 * pattern.guess)]
    for slot in (slot for slot in pattern.own_slots if not slot.optional or mentions.for_slot(slot)):
        grown = (longer for fit in beam for longer in _with_slot(fit, slot, mentions, may_lack))
        beam = beam and sorted(grown, key=lambda fit: -fit.score)[:_BEAM]
    return [each for fit in islice(filter(_says_enough, beam), 4) for each in _with_options(fit, mentions)]


def _with_slot(fit: Fit, slot: Slot, mentions: Mentions, may_lack: bool) -> Iterator[Fit]:
    earlier = max((each.start for other, each in fit.taken if 0 <= other.stage < slot.stage), default=-1)
    for mention in mentions.for_slot(slot):
        # Any words at all can be a thing or a title, so they must directly follow what introduces them.
        follows = fit.places << 1 >> mention.start & 1 and mention.start >= earlier
        if not mention.places & fit.places and (follows or mention.token.kind not in NAMELESS):
            yield _taking(fit, slot, mention, mention.gain - _OUT_OF_ORDER * (mention.start < earlier))
    if slot.optional:
        yield fit
    elif may_lack and not slot.field and not fit.lacking:
        yield fit._replace(score=fit.score - _LACKING, lacking=True)


def _taking(fit: Fit, slot: Slot, mention: Mention, gain: float) -> Fit:
    taken = (*fit.taken, (slot, mention))
    return Fit(fit.pattern, taken, fit.places | mention.places, fit.score + gain, fit.lacking)


def _says_enough(fit: Fit) -> bool:
    """Without its verb, a pattern needs more than names, and cannot take any words for an item or a place."""
    kinds = {mention.token.kind for _, mention in fit.taken}
    enough = kinds - {"name", "ship", "be", "become", "have", "everyone", "they"}
    is_free = kinds & (FREE_TEXT - {"object"})
    return not fit.lacking or (bool(enough) and not is_free and fit.pattern.command in COMMANDS)


def _with_options(fit: Fit, mentions: Mentions) -> Iterator[Fit]:
    # A number is a face only if no other option takes it, and one of the story may be none.
    for slot in fit.pattern.option_slots(mentions.kinds):
        if mention := next((each for each in mentions.for_slot(slot) if not each.places & fit.places), None):
            if mention.places & mentions.story:
                yield fit
            fit = _taking(fit, slot, mention, mention.gain * 0.85)
    yield fit._replace(score=fit.score - _SKIPPED * f"{fit.places:b}".strip("0").count("0"))


def _is_denied(fit: Fit, mentions: Mentions) -> bool:
    """A question records nothing. A condition puts the whole line in doubt, and a negation its own clause."""
    if mentions.line.asks:
        return fit.pattern.command in COMMANDS
    return any(not word & fit.places and scope & fit.places for word, scope in mentions.doubts)
