"""Threads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.game.threads.model import (
    ThreadAdded,
    ThreadClosed,
    ThreadCorrected,
    ThreadReplaced,
    ThreadRevealed,
    ThreadState,
)
from projections.telling.lines import LogLine, because
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the log

in_log(ThreadAdded)(lambda words, data: _arrives(words, data["state"], "thread_added"))
in_log(ThreadRevealed)(lambda words, data: _arrives(words, data["state"], "thread_revealed"))
in_log(ThreadClosed)(lambda words, data: [LogLine(words.say("thread_closed"))])
in_log(ThreadReplaced)(lambda words, data: [])


def _arrives(words: Vocabulary, thread: ThreadState, key: str) -> list[LogLine]:
    return [LogLine(because(words.say(key), ", ".join(map(words.name, thread["about"]))))]


@in_log(ThreadCorrected)
def _corrected(words: Vocabulary, data: ThreadCorrected) -> list[LogLine]:
    keys = {"void": ("restored", "struck"), "closed": ("reopened", "closed")}
    key = keys[data["field"]][bool(data["after"])] if data["field"] in keys else "changed"
    return [LogLine(words.say(f"thread_{key}"))]


# ---- the story


def _of_thread(draft: BeatDraft, key: str) -> None:
    text = draft.words.name(draft.who or "")
    draft.about(None).say(f"thread.{key}", Weight.NOTABLE, text=text)


in_story(ThreadAdded)(lambda draft, data: _of_thread(draft, "added"))
in_story(ThreadRevealed)(lambda draft, data: _of_thread(draft, "revealed"))
in_story(ThreadClosed)(lambda draft, data: _of_thread(draft, "closed"))
in_story(ThreadReplaced)(lambda draft, data: None)
