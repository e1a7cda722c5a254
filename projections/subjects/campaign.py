"""Game sessions, time and house rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.topics import Change
from ledger.game.campaign.model import (
    CampaignCreated,
    DiceChanged,
    FightEnded,
    GameSession,
    LabelChanged,
    RoundPassed,
    RuleChanged,
    SessionEnded,
    SessionStarted,
    TimePassed,
)
from ledger.words import Term
from projections.telling.house_rules import rule_name, rule_value
from projections.telling.lines import LogLine, details
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft

_LONG_WAIT = 3600


# ---- the log

in_log(FightEnded)(lambda words, data: [])


@in_log(CampaignCreated)
def _created(words: Vocabulary, data: CampaignCreated) -> list[LogLine]:
    return [
        LogLine(words.say("created", name=data["state"]["name"], dice=Term("source", data["state"]["dice"])))
    ]


@in_log(SessionStarted, SessionEnded)
def _session(words: Vocabulary, data: Change[GameSession]) -> list[LogLine]:
    session = data["after"]
    if not session["open"]:
        return [LogLine(words.say("session_ended", **session))]
    backdated = words.say("session_from", entry=session["from"]) if "from" in session else None
    begun = words.say("session_titled" if session["title"] else "session_started", **session)
    return [LogLine(begun), *details(backdated)]


@in_log(RuleChanged)
def _rule(words: Vocabulary, data: RuleChanged) -> list[LogLine]:
    name, before, after = data["key"], data["before"], data["after"]
    rule = rule_name(words, name)
    if after is None:
        told = words.say("rule_dropped", rule=rule)
    else:
        told = words.say("rule_changed", rule=rule, value=rule_value(words, name, after))
    was = None if before is None else words.say("rule_before", value=rule_value(words, name, before))
    return [LogLine(told), *details(was)]


@in_log(DiceChanged)
def _dice(words: Vocabulary, data: DiceChanged) -> list[LogLine]:
    return [LogLine(words.say("dice_changed", dice=Term("source", data["after"])))]


@in_log(LabelChanged)
def _label(words: Vocabulary, data: LabelChanged) -> list[LogLine]:
    if data.get("cause") == "introduced" and not data["before"]:
        key = "label_introduced"
    elif words.knows(data["key"]):
        key = "labelled" if data["after"] else "unlabelled"
    else:
        key = "label_gone" if not data["after"] else "label_changed" if data["before"] else "label_seen"
    return [LogLine(words.say(key, name=words.name(data["key"]), label=data["after"], before=data["before"]))]


@in_log(RoundPassed)
def _round(words: Vocabulary, data: RoundPassed) -> list[LogLine]:
    return [LogLine(words.say("round_passed", number=data.get("number", data["after"])))]


@in_log(TimePassed)
def _time(words: Vocabulary, data: TimePassed) -> list[LogLine]:
    return [LogLine(words.say("time_passed", length=words.span(data["after"] - data["before"], "seconds")))]


# ---- the story


@in_story(CampaignCreated, SessionStarted, SessionEnded, FightEnded)
def _frame_clauses(draft: BeatDraft, data: object) -> None:
    """No clause: a chapter's heading or a fight's summary covers these events."""


@in_story(DiceChanged)
def _clerical_clauses(draft: BeatDraft, data: object) -> None:
    if draft.wording.full:
        draft.verbatim()


@in_story(LabelChanged)
def _label_clauses(draft: BeatDraft, change: LabelChanged) -> None:
    if draft.wording.full or change.get("cause") == "introduced":
        draft.verbatim()


@in_story(TimePassed)
def _time_clauses(draft: BeatDraft, change: TimePassed) -> None:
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


@in_story(RoundPassed)
def _round_clauses(draft: BeatDraft, change: RoundPassed) -> None:
    draft.add("rounds", 1)


@in_story(RuleChanged)
def _rule_clauses(draft: BeatDraft, change: RuleChanged) -> None:
    draft.verbatim()
