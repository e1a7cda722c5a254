"""Markdown and BBCode. All of a recap's text passes through `escape`, even the ledger's own."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import quote

from projections.plaintext import harmless
from projections.recap.outline import Block, Passage, Span

# An invisible character that stops a chat or a forum from reading a mention or a tag.
ZERO_WIDTH = "\u200b"
_MARKDOWN = re.compile(
    r"""[\\`*_\[\]|~$^{]
    | \#(?![0-9]+(?![\w/-]))      # an entry's number is neither a heading nor a tag
    | (?<==)=|=(?==)|(?<=%)%|%(?=%)  # Obsidian's highlights and comments
    | :(?=//|:|[\w+-]+:(?![0-9]))    # bare addresses, Dataview's fields and emoji
    | &(?=\#?\w+;)""",
    re.VERBOSE,
)
_CALL_TO_ALL = re.compile("@(?=everyone|here)")
_LINE_START = re.compile(r"^(?:[-+=:]|[0-9]+[.)](?=\s|$))")


def one_line(text: str) -> str:
    return harmless(text).replace("\n", " ↵ ").strip()


def address(link: str) -> str | None:
    """A URL escaped so that it cannot end a tag.

    None for anything but a web link, which only a forged campaign would contain.
    """
    if not re.match(r"(?i)https?://", link):
        return None
    encoded = quote(link, safe="%/:?#@!$&+,;=~", errors="replace")
    return _CALL_TO_ALL.sub("%40", encoded)


class Markup:
    def escape(self, text: str) -> str:
        raise NotImplementedError

    def span(self, span: Span) -> str:
        raise NotImplementedError

    def block(self, block: Block) -> str:
        raise NotImplementedError

    def line(self, text: str) -> str:
        return self.block(Block("text", [Span(text)]))

    def inline(self, block: Block) -> str:
        return "".join(map(self.span, block.spans)).strip()

    def passage(self, passage: Passage) -> str:
        written = ""
        for index, block in enumerate(passage):
            tight = block.kind == "item" and passage[index - 1].kind == "item"
            written += ("" if not index else "\n" if tight else "\n\n") + self.block(block)
        return written

    def document(self, passages: Iterable[Passage]) -> str:
        return "\n\n".join(map(self.passage, passages)) + "\n"


class Markdown(Markup):
    # CommonMark needs a mark to keep a line break.
    line_break = "\\\n"

    def escape(self, text: str) -> str:
        escaped = _MARKDOWN.sub(r"\\\g<0>", harmless(text)).replace("<", "&lt;").replace(">", "&gt;")
        # Markdown gets pasted into chats, where @everyone would notify the whole channel.
        return _CALL_TO_ALL.sub("&#64;", escaped)

    def span(self, span: Span) -> str:
        if span.style == "code":
            return f"`{span.text}`"
        if span.style == "link" and (link := address(span.text)):
            return f"<{link}>"
        if span.style in ("strong", "character"):
            return f"**{self.escape(one_line(span.text))}**"
        return self.escape(span.text)

    def block(self, block: Block) -> str:
        if block.kind[0] == "h":
            return f"{'#' * int(block.kind[1])} {self.escape(one_line(block.spans[0].text))}"
        first, others = {"quote": ("> ", "> "), "item": ("- ", "  ")}.get(block.kind, ("", ""))
        return first + (self.line_break + others).join(map(self._line, self.inline(block).split("\n")))

    def _line(self, line: str) -> str:
        """Escape a line so that it cannot begin a list, a rule or a block of code."""
        bare = line.lstrip(" ")
        escaped = _LINE_START.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", bare)
        return "\N{NO-BREAK SPACE}" * (len(line) - len(bare)) + escaped


class BBCode(Markup):
    def escape(self, text: str) -> str:
        # Break tags with an invisible character: not all forums have [noparse], and a user could end it.
        return re.sub(r"[\[@<]", rf"\g<0>{ZERO_WIDTH}", harmless(text))

    def span(self, span: Span) -> str:
        if span.style == "link" and (link := address(span.text)):
            return f"[url]{link}[/url]"
        if span.style in ("strong", "character"):
            return f"[b]{self.escape(one_line(span.text))}[/b]"
        return self.escape(span.text)

    def block(self, block: Block) -> str:
        if block.kind[0] == "h":
            # Headings avoid [size], which is a percentage on some forums and a step on others.
            words = self.escape(one_line(block.spans[0].text))
            return f"[b][i]{words}[/i][/b]" if block.kind == "h3" else f"[b][u]{words}[/u][/b]"
        words = self.inline(block)
        return {"quote": f"[quote]{words}[/quote]", "item": f"[*]{words}"}.get(block.kind, words)

    def passage(self, passage: Passage) -> str:
        lines: list[str] = []
        for index, block in enumerate(passage):
            listed = [0 <= i < len(passage) and passage[i].kind == "item" for i in (index - 1, index + 1)]
            item = block.kind == "item"
            lines += ["[list]"] * (item and not listed[0])
            lines += [self.block(block), *["[/list]"] * (item and not listed[1])]
        return "\n".join(lines)
