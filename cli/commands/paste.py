"""`crew` and `owed` as a block to paste in a forum or a chat."""

import re
from collections.abc import Iterator

from cli.terminal.board import heading_of, in_brief, owed_line
from cli.terminal.context import Context
from cli.terminal.screen import Screen, cut
from cli.terminal.sheets import crew_cells
from ledger import Refused
from ledger.errors import excerpt
from ledger.words import Cited
from projections.sheets.board import board_of, crew_rows, other_rows, owings
from projections.view import View

FENCES = {"discord": ("```text", "```"), "markdown": ("```text", "```"), "bbcode": ("[code]", "[/code]")}
# Discord refuses a message of more than 2,000 UTF-16 units. The rest is room for the fences.
_DISCORD_ROOM = 1_980
_WIDTH = 72
# Lookalike characters that cannot close a code block, mention anyone or open an HTML tag.
_TWINS = str.maketrans("`@<", "ˋ＠‹")
_TAG = re.compile(r"\[(?![+-]\])")


def _inert(text: str, format: str) -> str:
    # "@ Bridge" is the ledger's own mark for a place, and mentions nobody.
    text = "@ ".join(part.translate(_TWINS) for part in text.split("@ "))
    return _TAG.sub("［", text) if format == "bbcode" else text


def _messages(lines: list[str], format: str) -> Iterator[list[str]]:
    start = size = 0
    for index, line in enumerate(lines):
        length = len(line.encode("utf-16-le")) // 2 + 1
        if format == "discord" and size + length > _DISCORD_ROOM:
            yield lines[start:index]
            start, size = index, 0
        size += length
    yield lines[start:]


def paste(
    ctx: Context, format: str, at: int | None, crew: bool, everyone: bool = False, who: str | None = None
) -> None:
    """What is owed, after the crew if `crew`, always as the players see it."""
    if (format := format.lower()) not in FENCES:
        raise Refused(
            "cli.bad_choice", option=Cited("--format"), text=excerpt(format), options=["text", *FENCES]
        )
    view = View(ctx.ledger, at, players=True)
    teller = view.teller(ctx.lang)
    pieces: list[str] = []
    screen = Screen(pieces.append, width=_WIDTH)
    screen.line(_inert(heading_of(board_of(view.world, ctx.lang), ctx.lang), format))
    if crew and (sheets := view.sheets(everyone)):
        rows = crew_cells(
            teller,
            crew_rows(teller, sheets, owes=False) + other_rows(teller, view.world, False, wrecks=everyone),
        )
        screen.table([[_inert(cell, format) for cell in (cut(row[0], 24), *row[1:])] for row in rows])
    owed = [owed_line(owing) for owing in in_brief(teller, owings(teller, view.dues(who)))]
    for line in owed or [ctx.say("nothing_owed")]:
        screen.line(_inert(line, format))
    opening, closing = FENCES[format]
    lines = "".join(pieces).removesuffix("\n").split("\n")
    messages = ["\n".join((opening, *part, closing)) for part in _messages(lines, format)]
    if ctx.json:
        ctx.out.json({"messages": messages})
    else:
        ctx.out.write("\n\n".join(messages) + "\n")
