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
from ledger.engine.world import World
from ledger.errors import Refused, excerpt
from ledger.game.threads.model import Thread, ThreadAdded, ThreadClosed, ThreadState
from ledger.words import comparable


class AddThread(Command, words="thread add", since=3):
    text: Prose
    _: KW_ONLY
    about: Who | None = None
    secret: bool = False


@decides(AddThread)
def _add(decision: Decision, command: AddThread) -> None:
    text = " ".join(command.text.split())
    if not comparable(text):
        raise Refused("empty_thread")
    if len(text) > limits.THREAD_TEXT:
        raise Refused("thread_too_long", limit=limits.THREAD_TEXT)
    if len(decision.world.all_of(Thread)) >= limits.OPEN_THREADS:
        raise Refused("too_many_threads", limit=limits.OPEN_THREADS)
    parties = [] if command.about is None else decision.parties(command.about, in_play=False)
    id = Stream(THREAD, decision.number).id
    # Words about a hidden creature would give it away, and a correction must not publish a secret thread.
    hidden = command.secret or any(party["hidden"] for party in parties) or id in decision.replayed_secrets
    thread = ThreadState(id=id, name=text, hidden=hidden, void=False, about=[p["id"] for p in parties])
    decision.emit(thread, ThreadAdded, state=thread)


class CloseThread(Command, words="thread close", since=3):
    # The number of the entry that added it, or words of its text.
    thread: Annotated[str, Holds("text", "THREAD")]


@decides(CloseThread)
def _close(decision: Decision, command: CloseThread) -> None:
    typed = command.thread
    id = decision.understand("thread", typed, lambda: _find(decision.world, typed))
    thread = decision.world.state_of(Thread, id)
    if thread is None:
        raise Refused("unknown_thread", text=excerpt(typed))
    if "closed" in thread:
        raise Refused("thread_is_closed", thread=_cited(thread), entry=thread["closed"])
    decision.emit(thread, ThreadClosed, before=None, after=decision.number)


def _find(world: World, typed: str) -> str:
    """The id of the thread with that number, or of the one open thread that has all those words."""
    if number := re.fullmatch(r"#?0*([1-9][0-9]{0,10})", typed.strip()):
        return Stream(THREAD, int(number[1])).id
    wanted = re.findall(r"\w+", comparable(typed))
    texts = [(thread, re.findall(r"\w+", comparable(thread["name"]))) for thread in world.all_of(Thread)]
    found = (
        [thread for thread, words in texts if words == wanted]
        or [thread for thread, words in texts if set(wanted) <= set(words)]
        or [t for t, words in texts if all(any(w.startswith(start) for w in words) for start in wanted)]
    )
    if not (wanted and found):
        raise Refused("unknown_thread", text=excerpt(typed))
    if len(found) > 1:
        raise Refused("ambiguous_thread", text=excerpt(typed), options=[*map(_cited, found[:12])])
    return found[0]["id"]


def _cited(thread: ThreadState) -> str:
    return f"#{stream_named(thread['id']).number} {excerpt(thread['name'])}"
