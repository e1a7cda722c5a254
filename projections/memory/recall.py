"""Answering a question from the corrected history. Every text is read through the reader's view."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice, takewhile

from ledger import limits
from ledger.engine.entry import Entry
from ledger.engine.streams import THREAD, stream_named
from ledger.game.core.model.character import OUT_OF_PLAY, has_condition
from ledger.game.core.rules.terms import belonging, plain
from ledger.game.ships.model import Party
from ledger.game.threads import model
from ledger.history.search_index import needle_for
from ledger.words import comparable, say
from projections.memory import traces
from projections.memory.model import About, Holder, Mention, Subject, Thread
from projections.memory.naming import Names, is_article, key_words
from projections.memory.subjects import Subjects
from projections.search import words_of
from projections.telling.entries import EntryTeller
from projections.view import involved

# How many entries an answer shows unless all are asked for, and how many of those are the earliest.
MOST_SHOWN = 20
_EARLIEST = 5
# How many entries are read at each end of a long answer, to choose the shown ones from.
_READ_AT_AN_END = 50
# The most words that an unquoted name may have after its first.
_LONGEST_NAME = 3
# The topic prefixes of routine events, which only record the numbers of a fight or a roll.
_ROUTINE = frozenset(("check", "save", "dice", "stress", "health", "damage", "attack", "owed", "weapon"))


class Memory(Subjects):
    """What a view's reader knows of people, places, things and threads, in `lang` or the campaign's."""

    def _say(self, key: str, /, **fields: object) -> str:
        return say(self.lang, f"memory.{key}", **fields)

    # ---- threads

    def threads(self, closed: bool = False) -> list[Thread]:
        """The open threads, oldest first. With `closed`, all of them."""
        return [self._thread(state) for state in self._thread_states(closed)]

    def _thread_states(self, closed: bool) -> list[model.ThreadState]:
        world = self.view.world
        gone = (world.aggregate(stream) for stream in (world.gone(THREAD) if closed else ()))
        states = [*world.all_of(model.Thread), *(a.state for a in gone if isinstance(a, model.Thread))]
        states.sort(key=lambda state: stream_named(state["id"]).number)
        return [{**state, "name": text} for state in states if (text := self.view.name(state["id"]))]

    def _thread(self, state: model.ThreadState) -> Thread:
        history, closed_by = self.view.history, state.get("closed")
        closing = history.corrected(history.entry(closed_by)) if closed_by else None
        note = closing.command.get("note") if closing and closing.command else None
        number = stream_named(state["id"]).number
        return Thread(number, state["name"], not closed_by, state["hidden"], state["about"], closed_by, note)

    def thread_text(self, thread: Thread) -> str:
        """One line, without its number."""
        names = ", ".join(map(self._teller.name, thread.about))
        parts = [
            thread.secret and self._teller.say("secret"),
            thread.text,
            names and f"({names})",
            thread.closed_by and f"· {self._say('closed', entry=thread.closed_by)}",
        ]
        text = " ".join(part for part in parts if isinstance(part, str) and part)
        return f"{text}: {thread.note}" if thread.note else text

    # ---- entries

    def mention(self, entry: Entry) -> Mention:
        return Mention(entry.number, entry.session, [line.text for line in self._teller.entry(entry)])

    def search(self, words: str, last: int | None = None) -> list[Mention]:
        """The entries whose sentences have all the words, oldest first. `last` keeps only the newest."""
        entries = self._told(self._search.choices_for(words, self.lang), backwards=True)
        found = (mention for mention in map(self.mention, entries) if _has_all(mention, words.split()))
        return list(islice(found, last))[::-1]

    @cached_property
    def _nameless(self) -> EntryTeller:
        """A teller that leaves out all names, so any name in its output comes from text that was typed."""
        view = self.view
        return EntryTeller(
            self.lang,
            lambda id: view.name(id) if stream_named(id).kind == THREAD else "·",
            view.history,
            hints=False,
        )

    def _says(self, entry: Entry, names: Names, teller: EntryTeller) -> bool:
        return any(names.are_in(line.text) for line in teller.entry(entry))

    # ---- one subject

    def ask(self, subject: str, words: str | None = None, ends: bool = False) -> About:
        """`about` for typed text. The start of `words` may be the rest of an unquoted name."""
        rest = (words or "").split()
        for taken in range(min(len(rest), _LONGEST_NAME), 0, -1):
            name = " ".join([subject, *rest[:taken]])
            if len(name) <= limits.NAME and (found := self.find(name)).kind != "word":
                return self.about(found, " ".join(rest[taken:]), ends)
        if rest and is_article(subject):
            subject = f"{subject} {rest.pop(0)}"
        return self.about(subject, " ".join(rest), ends)

    def about(self, subject: Subject | str, words: str | None = None, ends: bool = False) -> About:
        """What the record holds on a subject. `words` narrow its entries and threads.

        With `ends`, the middle of a long answer is not read, which is enough for `summary`.
        """
        if isinstance(subject, str):
            subject = self.find(subject)
        called = self._called(subject)
        others = (other.name for other in self._parties.values() if other != subject)
        names = Names(called, others if subject.has_sheet else None)
        threads = [
            self._thread(state)
            for state in self._thread_states(closed=True)
            if subject.id in state["about"] or names.are_in(state["name"])
        ]
        found = partial(self._entries_on, subject, names, called, threads, words or "")
        # A custom item may be a clue, so read all its entries to list everyone who has held it.
        is_clue = subject.kind == "item" and belonging(subject.id) != subject.id
        entries, is_cut = _ends_of(found) if ends and not is_clue else (list(found(False)), False)
        holders = self._holders(subject, entries)
        facts = list(self._standing(subject, called, holders))
        facts += [] if words else self._past(subject, entries, is_cut)
        shown = {entry.number for entry in entries}
        threads = [thread for thread in threads if not words or {thread.entry, thread.closed_by} & shown]
        return About(subject, facts, entries, holders, threads, is_cut)

    def _called(self, subject: Subject) -> list[str]:
        """The subject's current name, its former names and its label."""
        if subject.id not in self._parties or not subject.has_sheet:
            return [subject.id if subject.kind == "word" else subject.name]
        renames = self._told([[needle_for(subject.id)], [" renamed "]])
        former = [name for entry in renames for id, name in traces.names_in(entry) if id == subject.id]
        label = self.view.world.label_of(subject.id)
        return list(dict.fromkeys(filter(None, (subject.name, *former, label))))

    def _entries_on(
        self,
        subject: Subject,
        names: Names,
        called: list[str],
        threads: list[Thread],
        words: str,
        backwards: bool,
    ) -> Iterator[Entry]:
        in_threads = {number for thread in threads for number in (thread.entry, thread.closed_by)}
        needles = [*names.needles(), *(f" {THREAD}{thread.entry} " for thread in threads)]
        if subject.kind == "word":
            word = max(words_of(subject.id), key=len)
            needles += self._search.needles_for(word, self.lang)[1:] if len(word) > 2 else []
        else:
            needles.append(needle_for(subject.id))
        teller = self._teller if subject.kind == "word" else self._nameless
        narrowing = key_words(words)
        choices = [needles, *self._search.choices_for(" ".join(narrowing), self.lang)]
        return (
            entry
            for entry in self._told(choices, backwards)
            if entry.number in in_threads
            or _is_in(subject, called, entry)
            or self._says(entry, names, teller)
            if not narrowing or _has_all(self.mention(entry), narrowing)
        )

    def _holders(self, subject: Subject, entries: Sequence[Entry]) -> list[Holder]:
        world = self.view.world
        parties: list[Party] = world.parties()
        if subject.kind == "condition":
            afflicted = (
                p for p in parties if has_condition(p, subject.id) and p["status"] not in OUT_OF_PLAY
            )
            return [Holder(party["name"], 1) for party in afflicted]
        if subject.kind != "item":
            return []
        # A dead creature keeps what it was carrying.
        ids = dict.fromkeys(
            [*(party["id"] for party in parties), *(id for e in entries for id in involved(e))]
        )
        counts = ((p["name"], traces.count_held(p, subject.id)) for p in map(world.party, ids) if p)
        return [Holder(name, count) for name, count in counts if count]

    def _standing(self, subject: Subject, called: list[str], holders: list[Holder]) -> Iterator[str]:
        world = self.view.world
        if party := world.party(subject.id) if subject.has_sheet else None:
            status = party["status"] != "active" and self._teller.term("status", party["status"])
            said = (party["hidden"] and self._teller.say("secret"), status, party.get("bio"))
            yield from (text for text in said if isinstance(text, str))
            if place := party.get("place"):
                yield self._say("at", place=place)
        if former := [name for name in called[1:] if name != world.label_of(subject.id)]:
            yield self._say("formerly", names=former)
        if subject.kind in ("place", "ship"):
            places = set(map(plain, called))
            present = (p for p in world.parties() if p["status"] not in (*OUT_OF_PLAY, "destroyed"))
            if here := [p["name"] for p in present if plain(str(p.get("place") or "")) in places]:
                yield self._say("here", names=here)
        if subject.kind in ("item", "condition"):
            held = [name if count == 1 else f"{name} ×{count}" for name, count in holders]
            yield self._say("held", names=held) if held else self._say("not_held")

    def _past(self, subject: Subject, entries: Sequence[Entry], is_cut: bool) -> Iterator[str]:
        if subject.kind == "item" and not is_cut:
            hands = [self._teller.name(id) for entry in entries for id in traces.hands_on(entry, subject.id)]
            if len(passed := list(dict.fromkeys(hands))) > 1:
                yield self._say("passed", names=passed)
        if subject.kind == "person" and entries:
            first = entries[0]
            when = self._say("in_session", session=first.session) if first.session else ""
            crew = self.view.history.corrected_world(first.number).crew()
            places = list(dict.fromkeys(sheet["place"] for sheet in crew if sheet["place"]))
            yield self._say("first_place" if places else "first", entry=first.number, when=when, place=places)

    # ---- as text

    def heading(self, about: About) -> str:
        return f"{about.subject.name} · {self._say(f'kind.{about.subject.kind}')}"

    def summary(
        self, about: About, most: int | None = MOST_SHOWN
    ) -> tuple[list[str], list[Entry], list[str]]:
        """The lines before the entries, up to `most` entries, and the lines after them."""
        shown = about.entries
        if most is not None and len(shown) > most:
            shown = [entry for entry in shown if not _is_routine(entry)] or shown
            earliest = min(_EARLIEST, most // 2)
            shown = shown[:earliest] + shown[earliest:][earliest - most :]
        before = about.facts + [
            self._say("thread" if t.open else "thread_closed", entry=t.entry, text=self.thread_text(t))
            for t in sorted(about.threads, key=lambda thread: not thread.open)
        ]
        left_out = len(about.entries) - len(shown)
        after = (
            [self._say("many_left_out" if about.is_cut else "left_out", count=left_out)] if left_out else []
        )
        return before, shown, after if about.entries else [self._say("nothing")]

    def session_heading(self, session: int | None) -> str:
        return self._say("session", session=session) if session else self._say("between")

    def lines(self, about: About, most: int | None = MOST_SHOWN) -> list[str]:
        """The whole answer as plain text."""
        before, shown, after = self.summary(about, most)
        lines = [self.heading(about), *before]
        session = None
        for mention in map(self.mention, shown):
            if mention.session != session:
                session = mention.session
                lines.append(self.session_heading(session))
            lines += [
                f"  {text}" if n else f"#{mention.entry} {text}" for n, text in enumerate(mention.lines)
            ]
        return lines + after


def _ends_of(found: Callable[[bool], Iterator[Entry]]) -> tuple[list[Entry], bool]:
    """The first and the last entries, and whether any lie between them. `found(True)` reads backwards."""
    first = list(islice(found(False), _READ_AT_AN_END))
    if len(first) < _READ_AT_AN_END:
        return first, False
    last = list(
        islice(takewhile(lambda entry: entry.number > first[-1].number, found(True)), _READ_AT_AN_END + 1)
    )
    return first + last[:_READ_AT_AN_END][::-1], len(last) > _READ_AT_AN_END


def _is_in(subject: Subject, called: list[str], entry: Entry) -> bool:
    """Whether the entry's events involve the subject, whatever its words say."""
    if subject.has_sheet and subject.id in traces.parties_in(entry):
        return True
    if subject.kind in ("place", "ship"):
        return not set(map(plain, called)).isdisjoint(map(plain, traces.places_in(entry)))
    if subject.kind == "item":
        return subject.id in traces.items_in(entry)
    return subject.kind == "condition" and subject.id in traces.conditions_in(entry)


def _has_all(mention: Mention, words: Sequence[str]) -> bool:
    text = comparable(" ".join(mention.lines))
    return all(comparable(word) in text for word in words)


def _is_routine(entry: Entry) -> bool:
    has_note = entry.command is not None and "note" in entry.command
    return not has_note and all(event.topic.partition(".")[0] in _ROUTINE for event in entry.events)
