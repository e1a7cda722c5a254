"""A whole entry as lines of text."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from ledger.engine.entry import WITHHELD_REASON, Entry
from ledger.engine.event import Event, each
from ledger.game.campaign.model import RoundPassed
from ledger.game.core.model.character import (
    HighScoreChanged,
    OwedCalled,
    OwedDropped,
    OwedSettled,
    OwedWaived,
)
from ledger.game.core.model.harm import HealthChanged, WoundTaken
from ledger.game.corrections.model import (
    EntryAmended,
    EntryRetold,
    EntryUndone,
    EntryVoided,
    RulingQuestioned,
    SheetCorrected,
)
from ledger.game.secrets.model import SecretRevealed
from ledger.game.story.model import NoteWritten
from ledger.game.threads.model import ThreadAdded
from ledger.history.corrected import EntryStatus, History
from ledger.history.fixes import STATUS_FIELDS
from ledger.history.schema import suspecting
from ledger.words import catalogue
from projections.telling.lines import LogLine, details, numbers, runs, times
from projections.telling.reasons import with_reasons
from projections.telling.sentences import sentences
from projections.telling.vocabulary import Names, Vocabulary, played

_TOLD_APART = (RulingQuestioned, SecretRevealed)


def _same_owed(event: Event) -> object:
    """A key that groups repeats of the same owed roll. Any other event gets a unique key."""
    change = event.of(OwedCalled, OwedDropped, OwedWaived)
    owed = change and (change["after"] or change["before"])
    return (event.originator_id, event.topic, owed["step"]) if owed else object()


def _without_changes_of_side(events: Sequence[Event]) -> list[Event]:
    """Drop the pair of `void` changes that moves a sheet between its public and hidden streams."""
    voids = [event for event in events if (data := event.of(SheetCorrected)) and data["field"] == "void"]
    moved = {e.who for e in voids if e.hidden} & {e.who for e in voids if not e.hidden}
    return [event for event in events if not (event.who in moved and event in voids)]


class EntryTeller(Vocabulary):
    def __init__(
        self,
        lang: str,
        names: Names,
        history: History | None = None,
        labels: Names = lambda id: None,
        hints: bool = True,
    ) -> None:
        super().__init__(lang, names, labels, hints)
        self._history = history

    def events(self, events: Sequence[Event], revealed: bool = False) -> list[LogLine]:
        """Events in order. A line names its character when that changes, and marks what is secret."""
        lines: list[LogLine] = []
        subject: tuple[str | None, bool] | None = None
        folded = list(runs(events, _same_owed))
        for (event, count), following in zip_longest(folded, [event.kind for event, _ in folded[1:]]):
            told = sentences(self, event)
            if not told or event.kind is following is RoundPassed:
                continue
            first = told[0]._replace(text=times(self, told[0].text, count))
            if following is WoundTaken and (health := event.of(HealthChanged)) and health["after"]:
                first = first._replace(text=f"{first.text} ({self.say('health_reset')})")
            if subject != (event.who, event.hidden):
                subject = (event.who, event.hidden)
                mark = f"{self.say('revealed' if revealed else 'secret')} " if event.hidden else ""
                name = f"{self._name_at(event, event.who)} · " if event.who else ""
                first = first._replace(text=mark + name + first.text)
            lines += [first, *told[1:]]
        return lines

    def _name_at(self, event: Event, id: str) -> str:
        """The name to show: a new thread's text as this event has it, or anything else's current name."""
        added = event.of(ThreadAdded)
        return added["state"]["name"] if added else self.name(id)

    def entry(self, entry: Entry, owed: bool = True) -> list[LogLine]:
        """An entry's lines, as it was recorded. Without `owed`, the caller must tell what it left owed."""
        with suspecting(entry):
            return list(self._lines(entry, owed))

    def headline(self, entry: Entry) -> str:
        """An entry's first line, without building the others."""
        with suspecting(entry):
            [line] = islice(self._lines(entry, owed=True), 1)
            return line.text

    def _lines(self, entry: Entry, owed: bool) -> Iterator[LogLine]:
        entry = entry._replace(events=with_reasons(entry))
        history, number = self._history, entry.number
        revealed = bool(entry.secret and history and number <= history.last and history.is_open(number))
        line = None
        for line in (
            self._correction(entry, revealed) if entry.is_correction else self._play(entry, revealed, owed)
        ):
            yield line
        if entry.withheld:
            yield from details(self.say("withheld_part" if line else "withheld"))
        elif entry.command is None:
            yield from details(self.say("words_withdrawn"))
        elif not entry.events:
            yield LogLine(self.say("nothing"))
        yield from self._remarks(entry)

    def _play(self, entry: Entry, revealed: bool, owed: bool) -> Iterator[LogLine]:
        untold = (OwedSettled, HighScoreChanged, *(() if owed else (OwedCalled,)))
        yield from self.events([event for event in entry.events if event.kind not in untold], revealed)
        yield from self._high_scores(entry.events)
        calls = {data["before"]["entry"] for data in each(entry.events, OwedSettled) if data["before"]}
        yield from details(*(self.say("owed_settled", entry=call) for call in sorted(calls - {entry.number})))

    def _high_scores(self, events: Sequence[Event]) -> list[LogLine]:
        """The whole crew's new High Scores, on one line."""
        scores = [
            f"{self.name(event.who)} {score['after']}"
            for event in events
            if (score := event.of(HighScoreChanged)) and event.who
        ]
        return details(self.say("high_scores", scores=scores)) if scores else []

    def _remarks(self, entry: Entry) -> list[LogLine]:
        command = entry.command or {"do": ""}
        # A roll or an attack shows its own reason, so do not repeat it here.
        given = [event for event in entry.events if "reason" in event.data]
        marked = (marker["reason"] for marker in each(given, EntryUndone, EntryVoided, EntryAmended))
        reason = next(marked, None) if given else command.get("reason")
        replacements = [data["command"] for data in each(entry.events, EntryAmended) if "command" in data]
        typed = [*replacements[-1:], command]
        return details(
            self.say("reason", reason=reason) if reason not in (None, WITHHELD_REASON) else None,
            *(self.say("note", text=one["note"]) for one in typed if "note" in one),
            played(self.lang, command["played_at"]) if "played_at" in command else None,
            *(self.say("link", link=one["link"]) for one in typed if "link" in one),
            self._audience(entry),
            self._speaker(entry),
        )

    def _speaker(self, entry: Entry) -> str | None:
        if entry.by:
            return self.say("whispered_by" if entry.readers else "recorded_by", name=self.name(entry.by))
        return self.say("whispered_to", names=[*map(self.name, entry.readers)]) if entry.readers else None

    def _audience(self, entry: Entry) -> str | None:
        """A remark on the entry's words: that they are kept, for the Warden, or why they are missing."""
        if not (entry.audience and (history := self._history)):
            return None
        if not history.players:
            is_kept = self._hints and history.keeps_words(entry)
            return self.say("words_kept", entry=entry.number) if is_kept else None
        if entry.private or entry.command is None or not any(each(entry.events, NoteWritten)):
            return None
        return self.say("withheld" if history.keeps_words(entry) else "words_withdrawn")

    def _withdrawal(self, correction: Entry, struck: int) -> list[LogLine]:
        """A warning for the Warden, if the correction withdraws words that players could read until then."""
        if not self._history or self._history.players:
            return []
        before = self._history.until(correction.number - 1)
        return details(self.say("words_taken_back")) if before.shows_words(before.worded(struck)) else []

    def corrections(self, entry_status: EntryStatus) -> list[LogLine]:
        """What later corrections did to an entry."""
        by = {name: getattr(entry_status, name) for name in STATUS_FIELDS}
        return [
            LogLine(self.say(f"fate.{name}", entry=number), "owed") for name, number in by.items() if number
        ]

    def _correction(self, entry: Entry, revealed: bool) -> Iterator[LogLine]:
        marker = [event for event in entry.events if event.marker and event.kind is not EntryRetold][-1:]
        yield from self.events(marker, revealed)
        for event in marker:
            yield from _indented(self.events(event.retold, revealed))
            if self._history and event.marker and (struck := event.marker["entry"]) < entry.number:
                yield from details(self.say("was", text=self.headline(was := self._history.entry(struck))))
                yield from self._withdrawal(entry, struck)
                if not self._history.players and any(each(was.events, SecretRevealed)):
                    yield LogLine(self.say("closed_again"), "owed")
        if retold := sorted({data["entry"] for data in each(entry.events, EntryRetold)}):
            yield from details(self.say("retold", entries=numbers(self, retold)))
        yield from self.events([event for event in entry.events if event.kind is RulingQuestioned], revealed)
        changes = [event for event in entry.events if not event.marker and event.kind not in _TOLD_APART]
        if told := self.events(_without_changes_of_side(changes), revealed):
            yield from details(self.say("sheets_corrected")) + _indented(told)


def _indented(lines: list[LogLine]) -> list[LogLine]:
    return [line._replace(text=f"  {line.text}") for line in lines]


def rules_applied(entry: Entry) -> list[str]:
    """The rules behind an entry. The catalogue states each as `audit.rule.NAME`."""
    names = []
    for event in entry.events:
        names.append("check" if event.check else event.topic.partition(".")[0])
        if "mode" in event.data:
            names.append("mode")
    return [name for name in dict.fromkeys(names) if f"rule.{name}" in catalogue("en", "audit")]
