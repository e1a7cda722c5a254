"""Undone and amended entries, and the fields that they restate."""

from ledger.game.corrections.model import (
    CampaignCorrected,
    EntryAmended,
    EntryRetold,
    EntryUndone,
    EntryVoided,
    RulingQuestioned,
    SheetCorrected,
)
from ledger.words import Term
from projections.telling.changes import field_changed
from projections.telling.lines import LogLine
from projections.telling.registry import in_log
from projections.telling.vocabulary import Vocabulary

# ---- the log

in_log(EntryUndone)(lambda words, data: [LogLine(words.say("undone", entry=data["entry"]))])
in_log(EntryVoided)(lambda words, data: [LogLine(words.say("voided", entry=data["entry"]))])
in_log(EntryAmended)(lambda words, data: [LogLine(words.say("amended", entry=data["entry"]))])
in_log(EntryRetold)(lambda words, data: [LogLine(words.say("retold", entries=f"#{data['entry']}"))])
in_log(SheetCorrected, CampaignCorrected)(field_changed)


@in_log(RulingQuestioned)
def _question(words: Vocabulary, data: RulingQuestioned) -> list[LogLine]:
    roll = data.get("roll", "")
    named = words.optional(f"roll.{roll}") or words.optional(f"roll.{roll}.rolled")
    ids = {"played": data.get("played", ""), "would": data.get("would", "")}
    sides = {
        side: Term("verdict" if id in ("held", "panicked") else "outcome", id) for side, id in ids.items()
    }
    return [LogLine(words.say(f"question.{data['why']}", entry=data["entry"], roll=named, **sides), "owed")]
