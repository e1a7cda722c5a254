"""A recap as linked notes: the campaign, its game sessions and characters, and the wiki's pages."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from pathlib import Path

from ledger.words import comparable
from projections.recap.markup import Markdown, one_line
from projections.recap.model import Arc, Chapter, RecapContent
from projections.recap.outline import Block, Outline, Passage, Span, text
from projections.recap.vault import Note, Properties
from projections.recap.wiki import Page

_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?")
_NAME_BYTES = 120


def file_name(name: str) -> str:
    """A name that is safe on any disk and inside a [[link]]."""
    letters = unicodedata.normalize("NFC", name)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "-.,'()" else " " for c in letters)
    short = " ".join(kept.split()).strip(". ").encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ")
    return f"({short})" if _DEVICES.fullmatch(short) else short


class _Mentions:
    """Finds the names of the wiki's pages in a text, except names that are not safe inside a link."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self.targets = {page.name.lower(): page.id for page in pages if file_name(page.name) == page.name}
        names = "|".join(map(re.escape, sorted(self.targets, key=len, reverse=True))) or "(?!)"
        # After a "!", a link would embed the whole page.
        self.pattern = re.compile(rf"(?<![\w!])(?:{names})(?!\w)", re.IGNORECASE)


class _Linking(Markdown):
    """The links of one note. They are relative, since another folder of the vault may have the same names."""

    def __init__(self, paths: dict[str, str], source: str, mentions: _Mentions | None = None) -> None:
        self.paths, self.source, self.mentions = paths, source, mentions
        self.up = "../" * source.count("/") or "./"

    def link(self, target: object) -> str:
        path = self.paths[str(target)]
        return f"[[{self.up}{path}|{path.rpartition('/')[2]}]]"

    def span(self, span: Span) -> str:
        if span.target not in self.paths:
            return self._with_links(span.text) if self.mentions and not span.style else super().span(span)
        link = self.link(span.target)
        # Nothing can be escaped inside a link, so a name that differs from its note's is written beside it.
        return link if link.endswith(f"|{span.text}]]") else f"{super().span(span)} ({link})"

    def _with_links(self, words: str) -> str:
        assert self.mentions
        written, start = "", 0
        for found in self.mentions.pattern.finditer(words):
            path = self.paths.get(self.mentions.targets.get(found[0].lower(), ""), self.source)
            if path != self.source:
                written += f"{super().span(Span(words[start : found.start()]))}[[{self.up}{path}|{found[0]}]]"
                start = found.end()
        return written + super().span(Span(words[start:]))


class Notebook:
    """The notes of a recap. `names` has everyone, even outside its scope, so file names never vary."""

    def __init__(self, content: RecapContent, names: dict[str, str], pages: list[Page]) -> None:
        self.content = content
        self.outline = Outline(content)
        self.say = self.outline.say
        self._sessions = [chapter for chapter in content.chapters if chapter.session is not None]
        self._notes = {str(c.session): self.say("session", number=c.session) for c in self._sessions}
        taken: set[str] = set()
        for id, name in {"campaign": content.campaign, **names}.items():
            note = file_name(name)
            like_a_session = re.fullmatch(comparable(self.say("session", number="[0-9]+")), comparable(note))
            if not note or comparable(note) in taken or like_a_session:
                note = f"{note} ({id})".strip()
            taken.add(comparable(note))
            if id == "campaign" or any(arc.id == id for arc in content.ending.arcs):
                self._notes[id] = note
        folders = {"campaign": "", **{str(c.session): f"{self.say('sessions')}/" for c in self._sessions}}
        others = f"{self.say('characters')}/"
        self._paths = {id: folders.get(id, others) + note for id, note in self._notes.items()}
        self._mentions = _Mentions(pages)
        self._pages = [page for page in pages if page.id not in names]
        taken = set(map(comparable, self._paths.values()))
        for page in self._pages:
            folder, name = self.say(f"folder.{page.kind}"), file_name(page.name) or "-"
            numbered = (f"{folder}/{name} ({n})" if n > 1 else f"{folder}/{name}" for n in count(1))
            self._paths[page.id] = next(path for path in numbered if comparable(path) not in taken)
            taken.add(comparable(self._paths[page.id]))

    def notes(self, every_session: bool, everyone: bool, folder: Path) -> Iterator[Note]:
        yield self._index(partial=not (every_session and everyone))
        for chapter in self._sessions:
            yield self._session(chapter, partial=not everyone)
        for arc in self.content.ending.arcs:
            if arc.id in self._notes:
                yield self._character(arc, partial=not every_session)
        for page in self._pages:
            if (every_session and everyone) or not (folder / f"{self._paths[page.id]}.md").exists():
                properties = {
                    "type": page.kind,
                    "campaign": self._link("campaign"),
                    "name": one_line(page.name),
                }
                yield self._note(
                    page.id, properties, [self.outline.opening(page.name), *page.passages()], False
                )

    def _note(self, id: object, properties: Properties, passages: list[Passage], partial: bool) -> Note:
        path = self._paths[str(id)]
        body = _Linking(self._paths, path, self._mentions).document(passages)
        return Note(f"{path}.md", properties, body, partial)

    def _link(self, target: object) -> str:
        """A link for the front matter of a note that is one folder down, as sessions and characters are."""
        return _Linking(self._paths, "/").link(target)

    def _entry(self, chapter: Chapter) -> Block:
        if chapter.session is None:
            return text("text", chapter.heading, "strong")
        link = Span(self._notes[str(chapter.session)], "session", str(chapter.session))
        return Block("text", [link, *([Span(f": {one_line(chapter.title)}")] if chapter.title else [])])

    def _index(self, partial: bool) -> Note:
        content = self.content
        passages = [self.outline.opening(content.campaign)]
        for chapter in content.chapters:
            passages.append([self._entry(chapter)])
            if chapter.session is None:
                passages += self.outline.chapter(chapter, "h3")
        passages += self.outline.ending(content.ending, "h2", final=True)
        for kind, pages in groupby(self._pages, lambda page: page.kind):
            links = [
                Block("item", [Span(self._paths[page.id].partition("/")[2], target=page.id)])
                for page in pages
            ]
            passages += [[text("h2", self.say(f"folder.{kind}"))], links]
        properties: Properties = {"type": "campaign", "title": one_line(content.campaign)}
        return self._note("campaign", properties, passages, partial)

    def _session(self, chapter: Chapter, partial: bool) -> Note:
        properties: Properties = {
            "type": "session",
            "campaign": self._link("campaign"),
            "session": chapter.session,
            "title": chapter.title and one_line(chapter.title),
            "played": chapter.played,
            "crew": [self._link(arc.id) for arc in chapter.present if arc.id in self._notes],
            "checkpoint": chapter.ending.checkpoint,
        }
        passages = [
            self.outline.opening(chapter.name),
            *self.outline.chapter(chapter, "h2"),
            *self.outline.ending(chapter.ending, "h2"),
        ]
        return self._note(chapter.session, properties, passages, partial)

    def _character(self, arc: Arc, partial: bool) -> Note:
        passages = [self.outline.opening(arc.name), [text("text", self.outline.arc(arc))]]
        passages[0] += [text("text", arc.about)] if arc.about else []
        sessions = []
        for chapter in self.content.chapters:
            then = next((other for other in chapter.present if other.id == arc.id), None)
            beats = [beat for scene in chapter.scenes for beat in scene.beats if beat.turns_for(arc.id)]
            if then is None or not (chapter.session or beats or any(f.changed for f in then.figures)):
                continue
            sessions += [self._link(chapter.session)] if chapter.session else []
            passages.append([self._entry(chapter), text("text", self.outline.arc(then))])
            passages += map(self.outline.beat, beats)
        properties: Properties = {
            "type": "character",
            "campaign": self._link("campaign"),
            "name": one_line(arc.name),
            "status": arc.status,
            "sessions": sessions,
        }
        return self._note(arc.id, properties, passages, partial)
