"""Markers, doubts about later entries, and restated fields."""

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
from projections.telling.lines import Line, tells
from projections.telling.vocabulary import Vocabulary

tells(EntryUndone)(lambda words, data: [Line(words.say("undone", entry=data["entry"]))])
tells(EntryVoided)(lambda words, data: [Line(words.say("voided", entry=data["entry"]))])
tells(EntryAmended)(lambda words, data: [Line(words.say("amended", entry=data["entry"]))])
tells(EntryRetold)(lambda words, data: [Line(words.say("retold", entries=f"#{data['entry']}"))])
tells(SheetCorrected, CampaignCorrected)(field_changed)


@tells(RulingQuestioned)
def _question(words: Vocabulary, data: RulingQuestioned) -> list[Line]:
    roll = data.get("roll", "")
    named = words.optional(f"roll.{roll}") or words.optional(f"roll.{roll}.rolled")
    ids = {"played": data.get("played", ""), "would": data.get("would", "")}
    sides = {
        side: Term("verdict" if id in ("held", "panicked") else "outcome", id) for side, id in ids.items()
    }
    return [Line(words.say(f"question.{data['why']}", entry=data["entry"], roll=named, **sides), "owed")]
