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
# In characters. Each may take two of the UTF-16 units that Discord counts.
_LONGEST_CODE_LINE = 900

escaped = Chat().escape


class Button(NamedTuple):
    label: str
    # Its parts are separated by colons, and the first names the handler. Anyone who sees it can read it.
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
    """Join lines or pages into as few pages as they fit in. Each is already escaped, and fits by itself."""
    pages: list[str] = []
    for line in lines:
        if pages and length(pages[-1]) + 1 + length(line) <= room:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages


def fenced(printed: str) -> list[str]:
    """A terminal's text as code blocks, which keep its columns. Nothing in it can close one."""
    inert = re.sub(r"@(?=\S)", f"@{ZERO_WIDTH}", harmless(printed).replace("`", "ˋ"))
    lines = re.findall(rf"(?m).{{1,{_LONGEST_CODE_LINE}}}|^$", inert.rstrip()) if inert.strip() else []
    return [_FENCE.format(page) for page in paged(lines, LIMIT - len(_FENCE))]
