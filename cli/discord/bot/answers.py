"""What the bot says, as plain data that fits Discord's limits."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from projections.plaintext import harmless
from projections.recap.discord import LIMIT, Chat, messages
from projections.recap.markup import ZERO_WIDTH
from projections.recap.outline import text

# The most options in a menu or in autocomplete.
MOST_OPTIONS = 25
_FENCE = "```text\n{}\n```"
# In characters. A character may take two of the UTF-16 units that Discord counts.
_LONGEST_CODE_LINE = 900

escaped = Chat().escape


class Button(NamedTuple):
    label: str
    # Colon-separated parts, of which the first names the handler. Users can read it, so it holds no secret.
    id: str
    main: bool = False


class Option(NamedTuple):
    label: str
    value: str
    about: str = ""


class Menu(NamedTuple):
    id: str
    options: Sequence[Option]


class Answer(NamedTuple):
    # Each page is one message, already escaped. The buttons and menus go on the last.
    pages: Sequence[str]
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()


def length(words: str) -> int:
    return len(words.encode("utf-16-le")) // 2


def clipped(words: str, most: int) -> str:
    """One line of at most `most` UTF-16 units."""
    line = " ".join(harmless(words).split())
    if length(line) <= most:
        return line
    return line.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def plain(*lines: str) -> list[str]:
    """Pages in which nothing is formatted and nobody is mentioned."""
    return messages([[text("text", line) for line in lines if line.strip()]])


def paged(lines: Iterable[str], room: int = LIMIT) -> list[str]:
    """Join lines into as few pages as possible. Each line must already be escaped and fit on a page."""
    pages: list[str] = []
    for line in lines:
        if pages and length(pages[-1]) + 1 + length(line) <= room:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages


def fenced(printed: str) -> list[str]:
    """Terminal text as code blocks, to keep its columns.

    Backticks are replaced, or they could end a block.
    """
    inert = re.sub(r"@(?=\S)", f"@{ZERO_WIDTH}", harmless(printed).replace("`", "ˋ"))
    lines = re.findall(rf"(?m).{{1,{_LONGEST_CODE_LINE}}}|^$", inert.rstrip()) if inert.strip() else []
    return [_FENCE.format(page) for page in paged(lines, LIMIT - len(_FENCE))]
