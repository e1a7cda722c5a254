"""Notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.sealed_words import PLACEHOLDER
from ledger.game.story.model import NoteWritten
from projections.telling.lines import LogLine
from projections.telling.registry import in_log, in_story

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the log

in_log(NoteWritten)(lambda words, data: [LogLine(words.say("note", text=data["text"]))])


# ---- the story


@in_story(NoteWritten)
def _note_clauses(draft: BeatDraft, note: NoteWritten) -> None:
    if note["text"] == PLACEHOLDER:
        return
    draft.quote(draft.marked_if_kept(note["text"]))
    if draft.who:
        draft.figure(draft.wording.say("about", name=draft.wording.name(draft.who)))
