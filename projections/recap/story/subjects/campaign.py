"""Time, notes, secrets and house rules."""

from ledger.engine.streams import SECRET, stream_named
from ledger.game.campaign.model import (
    CampaignCreated,
    DiceChanged,
    FightEnded,
    LabelChanged,
    RoundPassed,
    RuleChanged,
    SessionEnded,
    SessionStarted,
    TimePassed,
)
from ledger.game.secrets.model import SecretRevealed
from ledger.game.story.model import NoteWritten
from projections.recap.story.clauses import Weight
from projections.recap.story.draft import Draft, tells

FRAME = (CampaignCreated, SessionStarted, SessionEnded)
_LONG_WAIT = 3600


@tells(*FRAME, FightEnded)
def _frame(draft: Draft, data: object) -> None:
    """A chapter's heading tells these, or the summary of a fight."""


@tells(DiceChanged, LabelChanged)
def _clerical(draft: Draft, data: object) -> None:
    if draft.wording.full:
        draft.verbatim()


@tells(TimePassed)
def _time(draft: Draft, change: TimePassed) -> None:
    seconds = change["after"] - change["before"]
    weight = Weight.NOTABLE if seconds >= _LONG_WAIT else Weight.ROUTINE
    journey = next((c for c in draft.sentences[-1].clauses if c.key in ("travels", "travels.for")), None)
    # A shore leave passes its days in two parts.
    clause = journey or draft.said("time") or draft.say("time", weight)
    clause.sums["seconds"] += seconds
    clause.fields["length"], plural = draft.wording.duration(clause.sums["seconds"])
    if journey:
        journey.key = "travels.for"
    else:
        clause.plural = plural


@tells(RoundPassed)
def _round(draft: Draft, change: RoundPassed) -> None:
    draft.add("rounds", 1)


@tells(NoteWritten)
def _note(draft: Draft, note: NoteWritten) -> None:
    draft.quote(note["text"])
    if draft.who:
        draft.figure(draft.wording.say("about", name=draft.wording.name(draft.who)))


@tells(SecretRevealed)
def _secret(draft: Draft, revealed: SecretRevealed) -> None:
    secret, history = stream_named(revealed["secret"]), draft.wording.history
    if secret.kind == SECRET:
        draft.full_stop()
        # The secret is told again just before, unless it was struck out.
        stands = history.corrected(history.entry(secret.number))
        draft.say("comes_out.recalled" if stands else "comes_out", Weight.NOTABLE)


@tells(RuleChanged)
def _rule(draft: Draft, change: RuleChanged) -> None:
    draft.verbatim()
