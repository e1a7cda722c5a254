"""The vault's pages for people, places, ships, the table's own items and threads."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from ledger.engine.streams import THREAD, Stream
from projections.memory import Memory, Subject, Thread
from projections.recap.markup import one_line
from projections.recap.outline import Block, Passage, Span, text


class Page(NamedTuple):
    # What a link to it has as its target.
    id: str
    kind: str
    name: str
    # Reading the log for a page is put off until the page is written.
    passages: Callable[[], list[Passage]]


def pages_of(memory: Memory) -> list[Page]:
    def for_subject(subject: Subject) -> Page:
        id = subject.id if subject.has_sheet else f"{subject.kind} {subject.id}"
        return Page(id, subject.kind, subject.name, lambda: _about(memory, subject))

    def for_thread(thread: Thread) -> Page:
        return Page(_id_of(thread), "thread", thread.text, lambda: _thread(memory, thread))

    subjects = [*memory.people(), *memory.places(), *memory.ships(), *memory.items()]
    return [*map(for_subject, subjects), *map(for_thread, memory.threads(closed=True))]


def _id_of(thread: Thread) -> str:
    return Stream(THREAD, thread.entry).id


def _about(memory: Memory, subject: Subject) -> list[Passage]:
    about = memory.about(subject)
    facts, entries, _ = memory.summary(about, most=None)
    passages = [[text("item", one_line(fact)) for fact in facts]] if facts else []
    return passages + _entries(memory, [entry.number for entry in entries])


def _thread(memory: Memory, thread: Thread) -> list[Passage]:
    numbers = [thread.entry, *([thread.closed_by] if thread.closed_by else [])]
    return [[text("text", one_line(memory.thread_text(thread)))], *_entries(memory, numbers)]


def _entries(memory: Memory, numbers: list[int]) -> list[Passage]:
    history = memory.view.history
    mentions = [memory.mention(entry) for n in numbers if (entry := history.corrected(history.entry(n)))]
    passages: list[Passage] = []
    for session, group in groupby(mentions, lambda mention: mention.session):
        heading = Block("h2", [Span(memory.session_heading(session), "session", str(session))])
        passages += [[heading], [text("item", one_line(f"#{m.entry} {' · '.join(m.lines)}")) for m in group]]
    return passages
