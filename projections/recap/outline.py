"""A recap as headings, paragraphs and lists of plain text, for the formats that are text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from projections.recap.model import Arc, Beat, Chapter, Ending, Moment, RecapContent
from projections.recap.wording import RecapText
from projections.telling.vocabulary import played


class Span(NamedTuple):
    text: str
    # `strong`, `code`, `link`, `character`, `session` or empty.
    style: str = ""
    # The id of the character or the number of the game session, for a format that links to them.
    target: str = ""


class Block(NamedTuple):
    # `h1` to `h3`, `text`, `quote` or `item`.
    kind: str
    spans: list[Span]


# Blocks that belong together, such as one beat.
Passage = list[Block]


def text(kind: str, words: str, style: str = "") -> Block:
    return Block(kind, [Span(words, style)])


class Outline:
    def __init__(self, content: RecapContent) -> None:
        self.content = content
        self.grammar = RecapText(content.lang)
        self.say = self.grammar.say

    def passages(self, one_session: bool) -> Iterator[Passage]:
        content = self.content
        yield self.opening(content.title)
        for chapter in content.chapters:
            if not one_session:
                yield [text("h2", chapter.name)]
            yield from self.chapter(chapter, "h2" if one_session else "h3")
            if content.closes(chapter):
                yield from self.ending(chapter.ending, "h3")
        if not content.chapters:
            yield [text("text", self.say("empty"))]
        yield from self.ending(content.ending, "h2", final=True)

    def opening(self, title: str) -> Passage:
        warning = [text("text", self.say("warden"), "strong")] if self.content.warden else []
        return [text("h1", title), *warning]

    def chapter(self, chapter: Chapter, level: str) -> Iterator[Passage]:
        when = " · ".join(
            filter(None, (chapter.played and played(self.content.lang, chapter.played), chapter.days))
        )
        facts = [text("text", when)] if when else []
        facts += [Block("text", [Span(link, "link")]) for link in chapter.links]
        if chapter.session is not None and chapter.present:
            spans = [Span(self.say("present"), "strong")]
            for index, arc in enumerate(chapter.present):
                spans += [Span(", " if index else " "), Span(arc.name, "character", arc.id)]
                spans += [Span(f" ({arc.about})")] if arc.about else []
            facts.append(Block("text", spans))
        if facts:
            yield facts
        for scene in chapter.scenes:
            if scene.place:
                yield [text(level, scene.place)]
            yield from map(self.beat, scene.beats)
        if chapter.routine:
            yield [text("text", chapter.routine)]

    def beat(self, beat: Beat) -> Passage:
        headline = [text("text", beat.headline, "strong")] if beat.headline else []
        return [*headline, *map(self._moment, beat.moments)]

    def _moment(self, moment: Moment) -> Block:
        marks = {"secret": moment.secret, "recalled": moment.recalled}
        spans = [Span(f"{self.say(key)} ") for key, marked in marks.items() if marked]
        if moment.text:
            quotes = "".join(f" {self.say('quoted', text=quote)}" for quote in moment.quotes)
            spans += [Span(moment.text, "strong" if moment.loud else ""), Span(quotes)]
        else:
            spans.append(Span("\n".join(moment.quotes)))
        facts = ["; ".join(moment.figures), *moment.played]
        if moment.text or moment.links or any(facts):
            spans.append(Span(f" ({' · '.join(filter(None, [*facts, moment.numbers]))})"))
        spans += [span for link in moment.links for span in (Span(" "), Span(link, "link"))]
        return Block("text" if moment.text else "quote", spans)

    def arc(self, arc: Arc) -> str:
        return " · ".join([*map(str, arc.figures), *arc.remarks])

    def ending(self, ending: Ending, level: str, final: bool = False) -> Iterator[Passage]:
        crew = [
            Block("item", [Span(arc.name, "character", arc.id), Span(f": {self.arc(arc)}")])
            for arc in ending.arcs
        ]
        whole = final and self.content.has_parts
        sections = {
            "first_to_last" if whole else "before_after": crew,
            "ships": [text("item", line) for line in ending.ships],
            "still_owed" if final else "left_owed": [text("item", line) for line in ending.owed],
            "dead": [text("item", line) for line in ending.dead],
        }
        for key, blocks in sections.items():
            if blocks:
                yield [text(level, self.say(key)), *blocks]
        corrected = [text("text", ending.corrected)] if ending.corrected else []
        token = Block("text", [Span(f"{self.say('checkpoint')}: "), Span(ending.checkpoint, "code")])
        yield [*corrected, token]
