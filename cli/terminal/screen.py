"""Text on a terminal. Whatever users typed is shown as text, never as markup or control codes."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TextIO

import orjson

from projections.plaintext import harmless

_STYLES = {
    "good": "32",
    "bad": "31",
    "alarm": "1;31",
    "owed": "33",
    "detail": "2",
    "title": "1",
    "command": "36",
    "struck": "2;9",
}


def one_line(text: str) -> str:
    return harmless(text).replace("\n", "\\n")


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def cut(text: str, width: int) -> str:
    """One line of at most `width` columns."""
    from rich.cells import set_cell_size

    text = one_line(text[: width * 8])
    return text if width_of(text) <= width else set_cell_size(text, width - 1) + "…"


class Screen:
    """Writes through `write`. `width` is None when lines must not be wrapped, as in a pipe."""

    def __init__(
        self, write: Callable[[str], object], colour: bool = False, width: int | None = None, hang: int = 2
    ) -> None:
        self.write = write
        self.colour = colour
        self.width = width
        # How far a wrapped line is indented under its first part.
        self.hang = hang

    @classmethod
    def on(cls, stream: TextIO) -> Screen:
        if not stream.isatty():
            return cls(stream.write)
        from shutil import get_terminal_size

        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(stream.write, colour, max(40, get_terminal_size().columns))

    def styled(self, text: str, tone: str) -> str:
        return f"\x1b[{_STYLES[tone]}m{text}\x1b[0m" if self.colour and tone and text else text

    def line(
        self, text: str = "", tone: str = "", loud: str = "", lead: str = "", lead_tone: str = ""
    ) -> None:
        """One line after `lead`. What does not fit, or follows a line break, is indented under it."""
        margin = " " * width_of(lead)
        indent = " " * (len(text) - len(text.lstrip(" ")) + self.hang)
        first, *others = harmless(text).split("\n")
        # The bar keeps a note's second line from passing for a line of the ledger's own.
        pieces = [first, *(f"{indent}| {other}" for other in others)]
        if self.width and tone != "command" and (others or len(margin + first) > self.width):
            from textwrap import TextWrapper

            room = max(20, self.width - len(margin))
            wrapper = TextWrapper(
                room, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
            )
            pieces = [part for piece in pieces for part in wrapper.wrap(piece) or [""]]
        for index, piece in enumerate(pieces):
            start, found, end = piece.rpartition(loud) if loud else ("", piece, "")
            self.write(
                f"{margin if index else self.styled(lead, lead_tone)}{start}{self.styled(found, tone)}{end}\n"
            )

    def table(self, rows: Sequence[Sequence[str]], heading: bool = True) -> None:
        """Aligned columns, of which the last wraps. `rich.table` would add a third to the time of `crew`."""
        cells = [[one_line(cell) for cell in row] for row in rows]
        widths = [max(width_of(row[column]) for row in cells) for column in range(len(cells[0]) - 1)]
        for index, row in enumerate(cells):
            # A row with empty middle cells is not aligned, so its last cell can use their room.
            leading = zip(row if any(row[1:-1]) else row[:1], widths, strict=False)
            lead = "".join(cell + " " * (width - width_of(cell) + 2) for cell, width in leading)
            tone = "title" if heading and not index else ""
            self.line(row[-1], tone, lead=lead if row[-1] else lead.rstrip(), lead_tone=tone)

    def labelled(self, sections: Mapping[str, Iterable[str]], lead: str = "") -> None:
        """Each label stands beside the first of its lines."""
        width = max(map(len, sections)) + 2
        for label, lines in sections.items():
            for index, line in enumerate(filter(None, lines)):
                self.line(line, lead=lead + ("" if index else label).ljust(width), lead_tone="detail")

    def clear(self) -> None:
        """Clear the screen and the scrollback, which may hold a secret."""
        self.write("\x1b[H\x1b[2J\x1b[3J")

    def json(self, value: object) -> None:
        self.write(_json(value) + "\n")

    def json_list(self, values: Iterable[object]) -> None:
        """Write a JSON list one value at a time, without holding it all in memory."""
        opening = "["
        for value in values:
            self.write(opening + _json(value))
            opening = ","
        self.write("[]\n" if opening == "[" else "]\n")


def _json(value: object) -> str:
    # Escape to ASCII, so that the JSON is the same on a console of any encoding.
    text = orjson.dumps(value).decode()
    if text.isascii() and "\x7f" not in text:
        return text
    from json import dumps

    return re.sub("[^ -~]+", lambda run: dumps(run[0])[1:-1], text)
