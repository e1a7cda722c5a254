"""Grouping entries into beats, and turning a drafted beat into the text that every format shows."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.engine.entry import Entry
from ledger.engine.event import each
from ledger.engine.streams import SECRET, stream_named
from ledger.game.campaign.model import RoundPassed
from ledger.game.core.model.character import CharacterAdded, CharacterMoved, OwedSettled, OwedWaived
from ledger.game.core.model.harm import StressChanged
from ledger.game.core.model.rolls import SaveRolled
from ledger.game.secrets.model import SecretRevealed
from projections.recap.model import Beat, Moment
from projections.recap.story.clauses import GRAVE, HARM, KINDS, Clause, sentence
from projections.recap.story.draft import BeatDraft, Sentence
from projections.recap.wording import Wording
from projections.telling.vocabulary import played


def causes(entry: Entry) -> set[int]:
    """The earlier entries that called for this one's rolls, or whose secrets it reveals."""
    answered = (change["before"] for change in each(entry.events, OwedSettled, OwedWaived))
    secrets = (stream_named(revealed["secret"]) for revealed in each(entry.events, SecretRevealed))
    numbers = {owed["entry"] for owed in answered if owed} | {s.number for s in secrets if s.kind == SECRET}
    return numbers - {entry.number}


def _turn_taken(entry: Entry) -> tuple[str, str | None] | None:
    """The kind of action and who took it, for actions that the crew often record one after another."""
    for event in () if entry.secret else entry.events:
        if save := event.of(SaveRolled):
            return save.get("purpose", save["stat"]), event.who
        if event.kind is StressChanged and event is entry.events[0]:
            return "stress", event.who
        if (added := event.of(CharacterAdded)) and added["state"]["kind"] == "player":
            return "joins", event.who
        if (moved := event.of(CharacterMoved)) and event is entry.events[0]:
            return f"moves to {moved['after']}", event.who
    return None


def continues(thread: Sequence[Entry], entry: Entry) -> bool:
    """Whether an entry belongs to the beat just before it. Joining an earlier one would reorder events."""
    if called_for := causes(entry):
        return any(earlier.number in called_for for earlier in thread)
    if thread and all(any(each(other.events, RoundPassed)) for other in (thread[0], thread[-1], entry)):
        return True
    turn = _turn_taken(entry)
    taken = [other for other in map(_turn_taken, thread) if other] if turn else []
    # An entry with a note or a reason stays apart, or its words would seem to be about another's roll.
    typed = any({"note", "reason"} & (other.command or {}).keys() for other in (*thread, entry))
    return bool(turn and taken and turn[0] == taken[0][0] and turn not in taken and not typed)


def _gravity(clause: Clause) -> int:
    return KINDS.index(clause.kind) if clause.kind else -1


def _moment(wording: Wording, drafted: Sentence, crew: frozenset[str]) -> Moment:
    told = [sentence(wording, drafted.clauses, crew=crew)] if drafted.clauses else []
    # Name the owner of each figure, except in a single attack, where it is obvious.
    owners = {clause.who for clause in drafted.clauses if not clause.by} | set(drafted.figures)
    targets = {id for clause in drafted.clauses for id in clause.targets}
    named = len(owners - {None, *targets}) > 1 or len(targets) > 1 or not (drafted.clauses or drafted.quotes)
    # Figures that several characters share are given once.
    alike: dict[str, list[str]] = {}
    for who, own in drafted.figures.items():
        alike.setdefault(", ".join(own), []).extend([wording.name(who)] if who and named else [])
    figures = [wording.say("whose", name=names, does=own) if names else own for own, names in alike.items()]
    told += drafted.verbatim
    if not told and not drafted.quotes:
        told, figures = figures, []
    return Moment(
        [entry.number for entry in drafted.entries],
        " ".join(text if text.endswith((".", "!", "?", "…")) else f"{text}." for text in told),
        figures,
        drafted.quotes,
        list(dict.fromkeys(played(wording.lang, when) for when in drafted.played)),
        list(dict.fromkeys(drafted.links)),
        drafted.secret,
        turns={c.who: c.kind for c in sorted(drafted.clauses, key=_gravity) if c.who and c.kind},
        harmed=[c.who for c in drafted.clauses if c.who and c.key in HARM],
    )


def moments_of(draft: BeatDraft) -> list[Moment]:
    moments = (_moment(draft.wording, drafted, draft.crew) for drafted in draft.sentences)
    return [moment for moment in moments if moment.text or moment.quotes or moment.links or moment.played]


def _gravest(turning: Sequence[Clause]) -> list[Clause]:
    """The clauses of the gravest kind, one for each character."""
    worst = max(map(_gravity, turning))
    last = {clause.who: clause for clause in turning if clause.kind == KINDS[worst]}
    return [replace(clause, asides=[], by=None, occasion=None) for clause in last.values()]


def beat_of(draft: BeatDraft, cast: frozenset[str] | None) -> Beat:
    wording, moments, clauses = draft.wording, moments_of(draft), draft.clauses
    turning = [clause for clause in clauses if clause.kind]
    if not turning:
        return Beat("plain" if any(moment.text for moment in moments) else "note", None, moments)
    # A character's own recap leads with what happened to them.
    gravest = _gravest([clause for clause in turning if cast and clause.who in cast] or turning)
    kind, headline = gravest[0].kind or "", None
    # A short sentence that starts with the turning point needs no separate headline.
    direct = clauses[0].kind == kind or (len(clauses) == 2 and kind == "fall")
    if kind in GRAVE and not (direct and len(clauses) <= len(gravest) + 2 and len(moments) == 1):
        mark = f"{wording.say('secret')} " if any(clause.secret for clause in gravest) else ""
        headline = mark + sentence(wording, gravest)
    elif kind in GRAVE:
        moments[0].loud = True
    return Beat(kind, headline, moments)
