"""What happens to the table as a whole."""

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
from ledger.game.secrets.model import SecretRevealed
from ledger.game.story.model import NoteWritten
from ledger.words import Term
from projections.telling.house_rules import rule_name, rule_value
from projections.telling.lines import Line, details, numbers, tells
from projections.telling.vocabulary import Vocabulary

tells(FightEnded)(lambda words, data: [])
tells(NoteWritten)(lambda words, data: [Line(words.say("note", text=data["text"]))])


@tells(CampaignCreated)
def _created(words: Vocabulary, data: CampaignCreated) -> list[Line]:
    return [
        Line(words.say("created", name=data["state"]["name"], dice=Term("source", data["state"]["dice"])))
    ]


@tells(SessionStarted, SessionEnded)
def _session(words: Vocabulary, data: Change[GameSession]) -> list[Line]:
    session = data["after"]
    if not session["open"]:
        return [Line(words.say("session_ended", **session))]
    backdated = words.say("session_from", entry=session["from"]) if "from" in session else None
    begun = words.say("session_titled" if session["title"] else "session_started", **session)
    return [Line(begun), *details(backdated)]


@tells(RuleChanged)
def _rule(words: Vocabulary, data: RuleChanged) -> list[Line]:
    name, before, after = data["key"], data["before"], data["after"]
    rule = rule_name(words, name)
    if after is None:
        told = words.say("rule_dropped", rule=rule)
    else:
        told = words.say("rule_changed", rule=rule, value=rule_value(words, name, after))
    was = None if before is None else words.say("rule_before", value=rule_value(words, name, before))
    return [Line(told), *details(was)]


@tells(DiceChanged)
def _dice(words: Vocabulary, data: DiceChanged) -> list[Line]:
    return [Line(words.say("dice_changed", dice=Term("source", data["after"])))]


@tells(LabelChanged)
def _label(words: Vocabulary, data: LabelChanged) -> list[Line]:
    if words.knows(data["key"]):
        key = "labelled" if data["after"] else "unlabelled"
    else:
        key = "label_gone" if not data["after"] else "label_changed" if data["before"] else "label_seen"
    return [Line(words.say(key, name=words.name(data["key"]), label=data["after"], before=data["before"]))]


@tells(RoundPassed)
def _round(words: Vocabulary, data: RoundPassed) -> list[Line]:
    return [Line(words.say("round_passed", number=data.get("number", data["after"])))]


@tells(TimePassed)
def _time(words: Vocabulary, data: TimePassed) -> list[Line]:
    return [Line(words.say("time_passed", length=words.span(data["after"] - data["before"], "seconds")))]


@tells(SecretRevealed)
def _revealed(words: Vocabulary, data: SecretRevealed) -> list[Line]:
    entries = numbers(words, data["entries"])
    return [Line(words.say("secret_revealed" if entries else "secret_revealed_none", entries=entries))]
