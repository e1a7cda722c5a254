"""Secrets that are revealed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.streams import SECRET, stream_named
from ledger.game.secrets.model import SecretRevealed
from projections.telling.lines import LogLine, numbers
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the log


@in_log(SecretRevealed)
def _revealed(words: Vocabulary, data: SecretRevealed) -> list[LogLine]:
    entries = numbers(words, data["entries"])
    return [LogLine(words.say("secret_revealed" if entries else "secret_revealed_none", entries=entries))]


# ---- the story


@in_story(SecretRevealed)
def _secret_clauses(draft: BeatDraft, revealed: SecretRevealed) -> None:
    secret, history = stream_named(revealed["secret"]), draft.wording.history
    if secret.kind == SECRET:
        draft.full_stop()
        # The secret is told again just before, unless it was struck out.
        stands = history.corrected(history.entry(secret.number))
        draft.say("comes_out.recalled" if stands else "comes_out", Weight.NOTABLE)
