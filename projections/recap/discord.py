"""A recap as chat messages: each within Discord's limit, cut between beats, and pinging nobody."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from projections.plaintext import harmless
from projections.recap.markup import ZERO_WIDTH, Markdown
from projections.recap.outline import Block, Passage, Span

LIMIT = 2_000
_SPECIAL = re.compile(r"[\\`*_\[\]|~<>]|#(?![0-9])|:(?=//|[\w+-]+:(?![0-9]))")


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way in which a client counts."""
    return len(text.encode("utf-16-le")) // 2


class Chat(Markdown):
    line_break = "\n"

    def escape(self, text: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", harmless(text)).replace("@", f"@{ZERO_WIDTH}")

    def passage(self, passage: Passage) -> str:
        return "\n".join(map(self.block, passage))


_CHAT = Chat()


def messages(passages: Iterable[Passage]) -> list[str]:
    sent = [""]
    for gap, piece in _pieces(passages):
        if sent[-1] and _length(sent[-1] + gap + piece) <= LIMIT:
            sent[-1] += gap + piece
        else:
            sent.append(piece)
    return sent[1:]


def _pieces(passages: Iterable[Passage]) -> Iterator[tuple[str, str]]:
    """The pieces that must stay in one message, each with the gap that goes before it."""
    headings: Passage = []
    for passage in passages:
        if all(block.kind[0] == "h" for block in passage):
            headings += passage
            continue
        # A heading goes with what follows it, unless that would force a cut inside the beat.
        together = headings + passage
        for part in [together] if _fits(together) else filter(None, (headings, passage)):
            if _fits(part):
                yield "\n\n", _CHAT.passage(part)
            else:
                blocks = (piece for block in part for piece in _cut(block))
                yield from (("\n" if n else "\n\n", _CHAT.block(block)) for n, block in enumerate(blocks))
        headings = []
    yield from (("\n\n", _CHAT.block(piece)) for block in headings for piece in _cut(block))


def _fits(passage: Passage) -> bool:
    return sum(len(span.text) for block in passage for span in block.spans) <= LIMIT and (
        _length(_CHAT.passage(passage)) <= LIMIT
    )


def _cut(block: Block) -> Iterator[Block]:
    """Split a block into blocks that fit. Text is split before it is escaped, so no escape is cut in two."""
    held: list[Span] = []
    waiting = block.spans[::-1]
    while waiting:
        span = waiting.pop()
        if _fits([Block(block.kind, [*held, span])]):
            held.append(span)
            continue
        if not held or not _fits([Block(block.kind, [span])]):
            room = _room(block.kind, held, span.text)
            held.append(Span(span.text[:room]))
            span = Span(span.text[room:])
        if "".join(part.text for part in held).strip():
            yield Block(block.kind, held)
        held = []
        waiting.append(span)
    if "".join(part.text for part in held).strip():
        yield Block(block.kind, held)


def _room(kind: str, held: list[Span], text: str) -> int:
    """How much of the text fits after `held`, cut at the end of a line or a word if one is near."""
    low, high = 0, min(len(text), LIMIT)
    while low < high:
        middle = (low + high + 1) // 2
        fits = _fits([Block(kind, [*held, Span(text[:middle])])])
        low, high = (middle, high) if fits else (low, middle - 1)
    ends = (text.rfind(gap, low // 2, low) for gap in "\n ")
    return next((end + 1 for end in ends if end >= 0), low)
