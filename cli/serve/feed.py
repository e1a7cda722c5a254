"""Entries as a page shows them, and the export lines with which it verifies the hash chain."""

from itertools import islice
from typing import TypedDict

from cli.serve import limits
from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.game.core.model.rolls import PanicRolled
from ledger.game.secrets.model import SecretRevealed
from ledger.game.ships.model import ShipRolled
from ledger.words import say
from projections.exports.json_lines import export_lines
from projections.plaintext import harmless
from projections.telling.command_lines import command_line
from projections.telling.entries import EntryTeller, rules_applied
from projections.telling.lines import LogLine
from projections.telling.vocabulary import faces
from projections.view import View

PAGE = 30
# How much of an entry the feed shows. Tapping the entry shows the rest.
_LINES, _LETTERS = 14, 600


class Throw(TypedDict):
    faces: list[str]
    # The face that counts, if only one does.
    kept: int | None
    what: str
    source: str


class FeedEntry(TypedDict):
    entry: int
    # Each line's text, its tone, and the part of the text that has that tone.
    lines: list[tuple[str, str, str]]
    struck: bool
    by: str | None
    # Whether the entry changes how earlier entries read.
    revises: bool
    # For a whisper: the lines that other phones show. The page shows them until the reader opens it.
    cover: list[tuple[str, str, str]] | None


class Explained(FeedEntry):
    dice: list[Throw]
    at: str
    typed: str | None
    rules: list[str]
    head: str


class Proof(TypedDict):
    """Lines of the players' export, from entry `after` + 1."""

    after: int
    # The head of entry `after`, and the number of the last entry.
    head: str
    last: int
    lines: list[str]


def _harmless(lines: list[LogLine]) -> list[tuple[str, str, str]]:
    return [(harmless(text), tone, harmless(loud)) for text, tone, loud in lines]


def _feed_entry(view: View, teller: EntryTeller, entry: Entry, whole: bool = False) -> FeedEntry:
    entry_status = view.history.status_of(entry.number)
    lines = teller.entry(entry)
    if not whole:
        lines = lines[:_LINES] + [LogLine("…", "detail")] * (len(lines) > _LINES)
        lines = [
            line._replace(text=f"{line.text[:_LETTERS]}…") if line.text[_LETTERS:] else line for line in lines
        ]
    whispered = entry.readers and not view.history.is_open(entry.number)
    return {
        "entry": entry.number,
        "lines": _harmless(lines + teller.corrections(entry_status)),
        "cover": _harmless(teller.entry(entry.for_players())) if whispered else None,
        "struck": bool(entry_status.struck_by or entry_status.amended_by),
        "by": entry.by,
        "revises": entry.is_correction or any(event.of(SecretRevealed) for event in entry.events),
    }


def feed(view: View, lang: str, before: int) -> list[FeedEntry]:
    """One page of the entries before number `before`, newest first."""
    teller, last = view.teller(lang, hints=False), min(before - 1, view.at)
    return [
        _feed_entry(view, teller, entry) for entry in view.history.entries(max(1, last - PAGE + 1), last)
    ][::-1]


def whispers(view: View, lang: str) -> list[FeedEntry]:
    """The latest whispers to and from the view's reader, newest first, without those that are revealed."""
    teller, numbers = view.teller(lang, hints=False), view.history.indexed("tells", view.history.reader)
    told = (_feed_entry(view, teller, view.history.entry(n), whole=True) for n in reversed(numbers))
    return list(islice((entry for entry in told if entry["cover"]), PAGE))


def _kept(event: Event) -> int | None:
    judged = event.check or event.of(PanicRolled) or event.of(ShipRolled)
    return judged["kept"] if judged else None


def explained(view: View, lang: str, number: int) -> Explained:
    entry, teller = view.history.entry(number), view.teller(lang, hints=False)
    dice: list[Throw] = [
        {
            "faces": faces(event.topic, thrown["dice"]),
            "kept": _kept(event),
            "what": teller.say(f"roll.{event.topic}"),
            "source": teller.term("source", thrown["source"] or ""),
        }
        for event in entry.events
        if (thrown := event.thrown) and thrown["dice"]
    ]
    typed = entry.command and command_line({**entry.command, "key": None})
    return {
        **_feed_entry(view, teller, entry, whole=True),
        "dice": dice,
        "at": entry.at,
        "typed": harmless(typed) if typed else None,
        "rules": [say(lang, f"audit.rule.{name}") for name in rules_applied(entry)],
        "head": entry.head,
    }


def proof(view: View, after: int | None) -> Proof:
    """The export's lines after entry `after`. With None, they start where the page's feed does."""
    after = max(0, view.at - PAGE) if after is None else min(after, view.at)
    lines: list[str] = []
    size = 0
    for line in export_lines(view, after + 1, min(view.at, after + limits.LOG_ENTRIES)):
        lines.append(line)
        if (size := size + len(line)) > limits.LOG_BYTES:
            break
    return {
        "after": after,
        "head": view.history.entry(after).head if after else "",
        "last": view.at,
        "lines": lines,
    }
