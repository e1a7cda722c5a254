"""Fights starting and ending, and who leaves the scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.game.combat.model import AwayChanged, FightStarted, FightStopped, FoeJoined, ShotsFired
from ledger.words import Term
from projections.telling.lines import LogLine, details
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft

# ---- the log

in_log(FightStopped)(lambda words, data: [LogLine(words.say("fight_stopped"))])
in_log(FoeJoined)(lambda words, data: [LogLine(words.say("foe_joined"))])
in_log(AwayChanged)(lambda words, data: [LogLine(words.say("away" if data["after"] else "back"))])


@in_log(FightStarted)
def _started(words: Vocabulary, data: FightStarted) -> list[LogLine]:
    before, after = data["before"], data["after"]
    assert after
    foes = [words.name(id) for id in after.get("foes", ()) if not before or id not in before.get("foes", ())]
    key = "fight_goes_on" if before else "fight_started"
    added = [option for option in ("surprise", "strict") if option in after and option not in (before or ())]
    rules = (words.say(f"fight_{option}") for option in added)
    return [LogLine(words.say(f"{key}.against" if foes else key, foes=foes)), *details(*rules)]


@in_log(ShotsFired)
def _fired(words: Vocabulary, data: ShotsFired) -> list[LogLine]:
    key = "fires_one" if data["shots"] == 1 else "fires"
    return [LogLine(words.say(key, count=data["shots"], weapon=Term("weapon", data["weapon"])))]


# ---- the story


@in_story(FightStarted, FightStopped, FoeJoined)
def _fight_clauses(draft: BeatDraft, data: object) -> None:
    """No clause: the fight's summary covers these events."""


@in_story(ShotsFired)
def _fired_clauses(draft: BeatDraft, data: ShotsFired) -> None:
    draft.say("fires", weapon=draft.words.term("weapon", data["weapon"]))


@in_story(AwayChanged)
def _away_clauses(draft: BeatDraft, change: AwayChanged) -> None:
    # A player's absence is no part of the story, but a monster's flight is.
    weight = Weight.CLERICAL if draft.wording.is_crew(draft.who) else Weight.NOTABLE
    draft.say("away" if change["after"] else "back", weight)
