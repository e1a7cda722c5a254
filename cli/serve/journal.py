"""The journal: people, places, threads and a search, as one seat knows them."""

from typing import TypedDict

from ledger import Refused
from ledger.words import say
from projections.memory import Memory, Subject
from projections.memory.subjects import Sightings
from projections.view import View

# The most results to show. A phone only has room for the latest few.
_MOST_FOUND = 30


class Mentioned(TypedDict):
    entry: int
    lines: list[str]


class Contents(TypedDict):
    threads: list[Mentioned]
    closed: list[Mentioned]
    # Names, by kind.
    subjects: dict[str, list[str]]


class Answer(TypedDict):
    title: str
    facts: list[str]
    entries: list[Mentioned]
    more: bool


def contents(view: View, lang: str, kept: dict[str | None, Sightings] | None = None) -> Contents:
    """The journal's index. `kept` caches each reader's results, because a phone asks after every entry."""
    memory, reader = Memory(view, lang), view.history.reader
    kept = {} if kept is None else kept
    if reader in kept:
        memory.resume(kept[reader])
    kept[reader] = memory.sightings
    threads = [
        (t.open, Mentioned(entry=t.entry, lines=[memory.thread_text(t)])) for t in memory.threads(True)
    ]
    kinds = {
        "people": memory.people(),
        "places": memory.places(),
        "ships": memory.ships(),
        "items": memory.items(),
    }
    return {
        "threads": [thread for is_open, thread in threads if is_open],
        "closed": [thread for is_open, thread in threads if not is_open],
        "subjects": {kind: _names(subjects) for kind, subjects in kinds.items()},
    }


def _names(subjects: list[Subject]) -> list[str]:
    return sorted({subject.name for subject in subjects}, key=str.casefold)


def answer(view: View, lang: str, typed: str) -> Answer:
    """What the ledger knows about a name. For other text, the entries that contain all of its words."""
    memory = Memory(view, lang)
    if not typed.strip():
        raise Refused("empty_subject")
    if (subject := memory.find(typed)).kind == "word":
        found = [mention.entry for mention in memory.search(typed, _MOST_FOUND + 1)]
        entries = _told(view, lang, found[-_MOST_FOUND:])
        return {"title": subject.name, "facts": [], "entries": entries, "more": len(found) > _MOST_FOUND}
    about = memory.about(subject, ends=True)
    facts, shown, _ = memory.summary(about, _MOST_FOUND)
    entries = _told(view, lang, [entry.number for entry in shown])
    return {
        "title": memory.heading(about),
        "facts": facts,
        "entries": entries,
        "more": shown != about.entries,
    }


def _told(view: View, lang: str, numbers: list[int]) -> list[Mentioned]:
    """The entries' lines, newest first. As in the feed, a whisper is hidden until the player opens it."""
    history, teller = view.history, view.teller(lang, hints=False)
    whispers = set(history.indexed("tells", history.reader))
    told = []
    for entry in filter(None, map(history.corrected, map(history.entry, reversed(numbers)))):
        covered = entry.number in whispers and not history.is_open(entry.number)
        lines = (
            [say(lang, "serve.journal_whisper")] if covered else [line.text for line in teller.entry(entry)]
        )
        told.append(Mentioned(entry=entry.number, lines=lines))
    return told
