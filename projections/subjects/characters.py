"""Dice that were rolled ahead of a new character."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.game.characters.model import NewcomerChanged
from projections.telling.lines import LogLine, details
from projections.telling.registry import in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


@in_log(NewcomerChanged)
def _newcomer(words: Vocabulary, data: NewcomerChanged) -> list[LogLine]:
    player, before, after = data["key"], data["before"], data["after"]
    if data.get("cause") == "used":
        return details(words.say("newcomer_used", player=player))
    if after is None:
        return [LogLine(words.say("newcomer_discarded", player=player))]
    new = after["totals"].keys() - (before["totals"] if before else ())
    key = "newcomer_stats" if "strength" in new else "newcomer_kit" if new else "newcomer_corrected"
    return [LogLine(words.say(key, player=player))]


@in_story(NewcomerChanged)
def _newcomer_clauses(draft: BeatDraft, data: NewcomerChanged) -> None:
    """Only a full recap mentions the dice. Any other starts when the character joins."""
    if draft.wording.full and data.get("cause") != "used":
        draft.verbatim()
