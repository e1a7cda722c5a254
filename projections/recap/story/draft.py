"""The sentences of one beat, as the subjects' `@in_story` functions build them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ledger.engine.entry import WITHHELD_REASON, Entry
from ledger.engine.event import Event
from ledger.engine.stored_command import StoredCommand
from ledger.game.core.model.harm import StressChanged
from ledger.history.schema import suspecting
from ledger.words import LANGUAGES, say
from projections.grammar import capitalised
from projections.recap.story.clauses import Clause
from projections.recap.wording import Wording
from projections.telling.registry import Weight, story_teller
from projections.telling.sentences import sentences

# Placeholder reasons, which are never quoted: the one for a withheld reason and the prompt's default.
_UNSAID = (WITHHELD_REASON, *(say(lang, "play.said") for lang in LANGUAGES))


@dataclass
class Sentence:
    entries: list[Entry] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    # The log's own text for events that have no clause.
    verbatim: list[str] = field(default_factory=list)
    # The dice and numbers behind it, by whose they are.
    figures: dict[str | None, list[str]] = field(default_factory=dict)
    # What someone typed: notes and reasons.
    quotes: list[str] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    secret: bool = False
    # The kind of roll that the sentence is about, so that a different one starts a new sentence.
    roll: object = None


class BeatDraft:
    """The sentences for a thread: an entry, and those that follow straight on from it."""

    entry: Entry
    event: Event
    who: str | None
    # The latest change to Stress, which explains a Stat or Save lost to overflow.
    last_stress: StressChanged | None = None

    def __init__(self, wording: Wording, thread: list[Entry], crew: frozenset[str] = frozenset()) -> None:
        # The ids of the crew in play when the beat begins.
        self.crew = crew
        self.wording, self.words, self.thread = wording, wording.words, thread
        self.sentences = [Sentence()]
        self.notable = False
        # Whether it tells of a secret other than a counter that time has moved.
        self.secret = False
        for entry in thread:
            with suspecting(entry):
                self._read(entry)

    @property
    def clauses(self) -> list[Clause]:
        return [clause for sentence in self.sentences for clause in sentence.clauses]

    def _read(self, entry: Entry) -> None:
        self.entry, self._skipped, self._told = entry, False, False
        history, full = self.wording.history, self.wording.full
        note = (entry.command or {"do": ""}).get("note")
        hidden = entry.secret or any(event.hidden for event in entry.events)
        secret = hidden and not (history.players or history.is_open(entry.number))
        # In an entry that passes time or introduces someone, only the hidden events and the note are secret.
        # They are told apart from the rest.
        passes_time = entry.shows_command and not history.status_of(entry.number).amended_by
        apart = secret and (passes_time or (entry.command or {"do": ""})["do"] == "introduce")
        self._note = note and (f"{self.wording.say('secret')} {note}" if apart else self.marked_if_kept(note))
        self._secret = secret and not apart
        self.secret |= self._secret
        self._tell(event for event in entry.events if not (apart and event.hidden))
        if full and not entry.events:
            self._sentence().verbatim.append(self.words.say("withheld" if entry.withheld else "nothing"))
        self._annotate(entry.command or {"do": ""})
        if apart:
            self.full_stop()
            self._secret = True
            self._tell(event for event in entry.events if event.hidden)
            self.full_stop()

    def _tell(self, events: Iterable[Event]) -> None:
        for self.event in events:
            self.who = self.event.who
            teller = story_teller(self.event.kind)
            (teller or _verbatim)(self, self.event)
            if self.wording.full and teller:
                self.figure(*(line.text for line in sentences(self.words, self.event)[1:]))

    def _annotate(self, command: StoredCommand) -> None:
        """Attach a command's reason, note, date and link to the first sentence about its entry."""
        # If the entry is not told, neither is its reason.
        reason = command.get("reason") if self._told else None
        typed = [text for text in (reason, self._note) if text and text not in _UNSAID]
        if not self._told and self._skipped and not typed:
            return
        sentence = next((s for s in self.sentences if s.entries and s.entries[-1] is self.entry), None)
        sentence = sentence or self._sentence()
        sentence.quotes += typed
        sentence.played += [command["played_at"]] if "played_at" in command else []
        sentence.links += [command["link"]] if "link" in command else []
        self.notable |= bool(typed or sentence.played or sentence.links)

    def _sentence(self) -> Sentence:
        sentence, self._told = self.sentences[-1], True
        if not sentence.entries or sentence.entries[-1] is not self.entry:
            sentence.entries.append(self.entry)
        sentence.secret |= self._secret
        return sentence

    # ---- for the `@in_story` functions

    def about(self, who: str | None) -> "BeatDraft":
        """Make `who` the subject of this event's remaining clauses."""
        self.who = who
        return self

    def full_stop(self) -> None:
        if self.sentences[-1].clauses:
            self.sentences.append(Sentence())

    def said(self, key: str) -> Clause | None:
        """The current sentence's clause with this key about the event's character, if there is one."""
        clauses = self.sentences[-1].clauses
        return next((c for c in clauses if c.key == key and c.who == self.who), None)

    def say(self, key: str, weight: Weight = Weight.ROUTINE, /, **fields: object) -> Clause:
        """Add a clause about the event's character."""
        clause = Clause(key, fields, who=self.who, weight=weight, secret=self._secret and self.event.hidden)
        if weight == Weight.CLERICAL and not self.wording.full:
            self._skipped = True
        else:
            self._sentence().clauses.append(clause)
            self.notable |= weight == Weight.NOTABLE
        return clause

    def add(
        self,
        key: str,
        count: int,
        weight: Weight = Weight.ROUTINE,
        by: str | None = None,
        /,
        **fields: object,
    ) -> Clause:
        """Like `say`, but add `count` to a matching clause if the sentence already has one."""
        same = (key, self.who, by, fields)
        clause = next((c for c in self.sentences[-1].clauses if (c.key, c.who, c.by, c.fields) == same), None)
        if clause:
            self._sentence()
        clause = clause or self.say(key, weight, **fields)
        clause.count, clause.by = clause.count + count, by
        return clause

    def turn(self, clause: Clause, kind: str) -> None:
        """Make a clause a turning point."""
        clause.kind, self.notable = kind, True

    def figure(self, *texts: str) -> None:
        if texts:
            self._sentence().figures.setdefault(self.who, []).extend(texts)

    def marked_if_kept(self, words: str) -> str:
        """In the Warden's recap, words that the players cannot read are marked as secret."""
        history, entry = self.wording.history, self.entry
        may_be_kept = not history.players and "keep" in (entry.command or ())
        is_kept = may_be_kept and history.keeps_words(history.worded(entry.number))
        return f"{self.wording.say('secret')} {words}" if is_kept else words

    def quote(self, text: str) -> None:
        self._sentence().quotes.append(text)
        self.notable = True

    def take_note(self) -> str | None:
        """The entry's `--note`, for a clause that has a place for it. It is then not quoted again."""
        note, self._note = self._note, None
        return None if note == WITHHELD_REASON else note

    def logged(self) -> list[str]:
        """The log's own words for the event, if it has any."""
        return [line.text for line in sentences(self.words, self.event)[:1]]

    def side_effect(self) -> None:
        """Add the log's text to the figures, without its cause, which the sentence already gives."""
        self.figure(*(text.partition(" (")[0] for text in self.logged()))

    def small_print(self) -> None:
        """In a full recap, the log's own words go among the figures."""
        if self.wording.full:
            self.figure(*self.logged())

    def verbatim(self) -> None:
        """Tell the event as the log does."""
        for text in self.logged():
            key = "subject" if text[:1].islower() else "whose"
            named = self.wording.say(key, name=self.wording.name(self.who), does=text) if self.who else text
            self._sentence().verbatim.append(capitalised(named))
            self.notable = True


def _verbatim(draft: BeatDraft, event: Event) -> None:
    draft.verbatim()
