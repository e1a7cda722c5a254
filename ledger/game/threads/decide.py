"""Opening and closing threads."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import Annotated

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine.command import Command
from ledger.engine.fields import Holds, Prose, Who
from ledger.engine.streams import THREAD, Stream, stream_named
from ledger.errors import Refused, excerpt
from ledger.game.threads.model import Thread, ThreadAdded, ThreadClosed, ThreadState, on_one_line
from ledger.words import comparable


class AddThread(Command, words="thread add", since=3):
    word_fields = ("text", *Command.word_fields)
    text: Prose
    _: KW_ONLY
    about: Who | None = None
    secret: bool = False


@decides(AddThread)
def _add(decision: Decision, command: AddThread) -> None:
    text = on_one_line(command.text)
    if not comparable(text):
        raise Refused("empty_thread")
    if len(text) > limits.THREAD_TEXT:
        raise Refused("thread_too_long", limit=limits.THREAD_TEXT)
    if len(decision.world.all_of(Thread)) >= limits.OPEN_THREADS:
        raise Refused("too_many_threads", limit=limits.OPEN_THREADS)
    parties = [] if command.about is None else decision.parties(command.about, in_play=False)
    id = Stream(THREAD, decision.number).id
    # `--keep` makes the whole thread secret, because a thread is little more than its text.
    asked = command.secret or command.keep
    # Words about a hidden creature would give it away, and a correction must not publish a secret thread.
    hidden = asked or any(party["hidden"] for party in parties) or id in decision.replayed_secrets
    thread = ThreadState(id=id, name=text, hidden=hidden, void=False, about=[p["id"] for p in parties])
    decision.emit(thread, ThreadAdded, state=thread)


class CloseThread(Command, words="thread close", since=3):
    # The number of the entry that added it, or words of its text.
    thread: Annotated[str, Holds("text", "THREAD")]


@decides(CloseThread)
def _close(decision: Decision, command: CloseThread) -> None:
    typed = command.thread
    id = decision.understand("thread", typed, lambda: _find(decision, typed))
    thread = decision.world.state_of(Thread, id)
    if thread is None:
        raise Refused("unknown_thread", text=excerpt(typed))
    if "closed" in thread:
        raise Refused("thread_is_closed", thread=_cited(decision, thread), entry=thread["closed"])
    decision.emit(thread, ThreadClosed, before=None, after=decision.number)


def _find(decision: Decision, typed: str) -> str:
    """The id of the thread with that number, or of the one open thread that has all those words."""
    if number := re.fullmatch(r"#?0*([1-9][0-9]{0,10})", typed.strip()):
        return Stream(THREAD, int(number[1])).id
    wanted = re.findall(r"\w+", comparable(typed))
    texts = [
        (thread, re.findall(r"\w+", comparable(_text(decision, thread))))
        for thread in decision.world.all_of(Thread)
    ]
    found = (
        [thread for thread, words in texts if words == wanted]
        or [thread for thread, words in texts if set(wanted) <= set(words)]
        or [t for t, words in texts if all(any(w.startswith(start) for w in words) for start in wanted)]
    )
    if not (wanted and found):
        raise Refused("unknown_thread", text=excerpt(typed))
    if len(found) > 1:
        options = [_cited(decision, thread) for thread in found[:12]]
        raise Refused("ambiguous_thread", text=excerpt(typed), options=options)
    return found[0]["id"]


def _text(decision: Decision, thread: ThreadState) -> str:
    return decision.past.name_in(decision.world, thread["id"]) or ""


def _cited(decision: Decision, thread: ThreadState) -> str:
    return f"#{stream_named(thread['id']).number} {excerpt(_text(decision, thread))}"
