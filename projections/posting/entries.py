"""Entries as passages for a chat."""

from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.engine.event import each
from ledger.game.campaign.model import SessionStarted
from ledger.game.corrections.model import EntryAmended, EntryUndone, EntryVoided
from ledger.game.secrets.model import SecretRevealed
from ledger.history.corrected import History
from projections.recap.outline import Block, Passage, Span
from projections.telling.entries import EntryTeller


def passage_of(teller: EntryTeller, history: History, entry: Entry) -> Passage:
    spans = [Span(f"#{entry.number}", "strong")]
    lines = [*teller.entry(entry), *teller.corrections(history.status_of(entry.number))]
    # A game session gets a heading, so that it is easy to find in a long channel.
    if any(each(entry.events, SessionStarted)):
        lines[0] = lines[0]._replace(loud=lines[0].text)
    for index, line in enumerate(lines):
        # Indented, so that no line of a note can pass for an entry or a checkpoint.
        text = ("\n" if index else " ") + line.text
        text = text.replace("\n", "\n    ")
        before, loud, after = text.partition(line.loud) if line.loud else (text, "", "")
        spans += [Span(before), Span(loud, "strong"), Span(after)] if loud else [Span(before)]
    return [Block("text", spans)]


def opened_by(history: History, entry: Entry) -> list[int]:
    """The entries whose secrets this entry revealed, unless they have been hidden again."""
    reveals = (
        reveal for opener in _openers(history, entry) for reveal in each(opener.events, SecretRevealed)
    )
    return sorted({number for reveal in reveals for number in reveal["entries"] if history.is_open(number)})


def _openers(history: History, entry: Entry) -> Iterator[Entry]:
    yield entry
    # Undoing the correction that struck out a reveal opens its secret again.
    for undone in each(entry.events, EntryUndone):
        for struck in each(history.entry(undone["entry"]).events, EntryVoided, EntryAmended):
            yield history.entry(struck["entry"])
