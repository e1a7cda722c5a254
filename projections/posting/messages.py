"""The messages of one post. They are all built first, so the ledger is not read while sending."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger import Ledger
from ledger.engine.entry import Entry
from ledger.game.campaign.model import SessionEnded
from ledger.words import say
from projections.posting.entries import opened_by, passage_of
from projections.recap import Recap, discord
from projections.recap.outline import Block, Passage, Span, text
from projections.view import View


class Message(NamedTuple):
    text: str
    # By entry number, the chain heads of the entries that are fully posted once this message is sent.
    heads: dict[int, str]

    def passages(self) -> list["Message"]:
        """Each entry or beat as a message of its own. The lines inside an entry are indented."""
        *leading, last = re.split(r"\n\n(?=\S)", self.text)
        return [*(Message(words, {}) for words in leading), Message(last, self.heads)]

    def entry(self) -> int | None:
        """The number of the entry that the message begins with, if any."""
        found = re.match(r"\*\*#([0-9]+)\*\*", self.text)
        return int(found[1]) if found else None


class _Part(NamedTuple):
    """Messages that must all be sent before their entries count as posted."""

    heads: dict[int, str]
    passages: list[Passage]
    # A recap's messages, which follow the passages.
    story: list[str]

    def texts(self) -> list[str]:
        return [*discord.messages(self.passages), *self.story]


class PostDraft:
    """A post being built. Use it inside `ledger.reading()`, and ask for its `messages` outside."""

    def __init__(self, ledger: Ledger, lang: str, always_checkpoint: bool = True) -> None:
        """Without `always_checkpoint`, only a post that holds a recap ends with the checkpoint."""
        self._always_checkpoint = always_checkpoint
        self.view = View(ledger, players=True)
        self.campaign = self.view.world.campaign.state["id"]
        self.checkpoint = ledger.checkpoint()
        # The numbers of the entries in the post, not counting older ones that a reveal repeats.
        self.entries: list[int] = []
        self._ledger, self._lang = ledger, lang
        self._opening: list[Passage] = []
        self._parts: list[_Part] = []
        self._base: dict[int, str] = {}

    def add_title(self) -> None:
        self._opening.append([text("h2", self.view.world.campaign.state["name"])])

    def add_remark(self, remark: str) -> None:
        self._opening.append([text("text", remark, "strong")])

    def add_entries_from(self, first: int, recaps: bool = False) -> None:
        """Every entry from `first` on. With `recaps`, a game session's end is followed by its story."""
        if first > 1:
            self._base = {first - 1: self.view.log.store.seal_of(first - 1)[1]}
        self._add(self.view.history.entries(first), recaps)

    def add_session(self, session: int) -> None:
        self._add(self.view.span(session), recaps=False)

    def add_story(self, session: int | None) -> None:
        self._parts.append(_Part({}, [], self._story(session)))

    def _story(self, session: int | None) -> list[str]:
        return Recap(self._ledger, session=session, lang=self._lang).discord()

    def _add(self, entries: Iterable[Entry], recaps: bool) -> None:
        history, teller = self.view.history, self.view.teller(self._lang, hints=False)
        retold: set[int] = set()
        for entry in entries:
            self.entries.append(entry.number)
            # Entries in this same post were already shown with their secrets revealed.
            opened = [n for n in opened_by(history, entry) if n < self.entries[0] and n not in retold]
            retold.update(opened)
            passages = [passage_of(teller, history, told) for told in (entry, *map(history.entry, opened))]
            ends = recaps and any(event.kind is SessionEnded for event in entry.events)
            story = self._story(entry.session) if ends else []
            self._parts.append(_Part({entry.number: entry.head}, passages, story))

    def messages(self) -> Iterator[Message]:
        """In order, with the checkpoint last. An entry that fits in one message is never cut."""
        first, *others = self._parts or [_Part({}, [], [])]
        *parts, last = _Part(self._base | first.heads, self._opening + first.passages, first.story), *others
        label = f"{say(self._lang, 'post.checkpoint', entry=self.view.at)} "
        closing = [Block("text", [Span(label), Span(self.checkpoint, "code")])]
        # The checkpoint joins the last entry's part, so that no post counts as done without it.
        if not last.story and (self._always_checkpoint or any(part.story for part in parts)):
            last = last._replace(passages=[*last.passages, closing])
        elif last.story and self.checkpoint not in last.story[-1]:
            last = last._replace(story=[*last.story, *discord.messages([closing])])
        for part in _joined([*parts, last]):
            *leading, final = part.texts()
            yield from (Message(words, {}) for words in leading)
            yield Message(final, part.heads)


def _joined(parts: list[_Part]) -> Iterator[_Part]:
    """Merge consecutive parts that fit in one message."""
    held = parts[0]
    for part in parts[1:]:
        both = _Part(held.heads | part.heads, held.passages + part.passages, part.story)
        if not held.story and len(both.texts()) == 1:
            held = both
        else:
            yield held
            held = part
    yield held
