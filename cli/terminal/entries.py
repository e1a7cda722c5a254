"""Entries and owed rolls on the screen."""

from collections.abc import Iterable, Iterator, Sequence

from cli.terminal.context import Context
from cli.terminal.screen import one_line, width_of
from ledger.game.core.dues import Due
from ledger.words import Term
from projections.telling.command_lines import quoted, settling
from projections.telling.entries import EntryTeller
from projections.telling.lines import LogLine, runs, times

_OPTION_KINDS = {"choose_skill": "skill", "improve": "field", "wound_roll": "wound"}


def lead_of(number: int) -> str:
    return f"#{number}".ljust(3) + "  "


def print_lines(ctx: Context, number: int, lines: Sequence[LogLine], struck: bool = False) -> None:
    lead = lead_of(number)
    for index, (text, tone, loud) in enumerate(lines):
        text = f"  {text}" if index and tone == "detail" else text
        shown = (text, "struck", "") if struck else (text, tone, loud)
        ctx.out.line(*shown, lead=" " * len(lead) if index else lead, lead_tone="title")


def folded(dues: Iterable[Due]) -> Iterator[tuple[Due, int]]:
    return runs(dues, lambda due: (due.who, due.entry, due.step, due.roll))


def program_of(ctx: Context) -> str:
    """What comes before a command that we offer, for it to reach this campaign."""
    return ctx.program + (f"-c {quoted(ctx.ledger.place)} " if ctx.campaign and ctx.program else "")


def print_due(
    ctx: Context, teller: EntryTeller, due: Due, lead: str, named: bool = True, count: int = 1
) -> None:
    """What is owed, then the exact command that settles it."""
    text = times(teller, teller.say("owed", what=teller.due(due)), count)
    if named:
        text = f"{teller.say('secret') + ' ' if due.hidden else ''}{due.name} · {text}"
    if due.options:
        options = [Term(_OPTION_KINDS[due.step["do"]], id) for id in due.options]
        text += f"; {ctx.say('options', options=options)}"
    command = one_line(program_of(ctx) + settling(due, ctx.lang))
    if len(lead) + width_of(text + command) + 4 <= (ctx.out.width or 1_000):
        ctx.out.write(
            f"{lead}{ctx.out.styled(one_line(text), 'owed')}    {ctx.out.styled(command, 'command')}\n"
        )
    else:
        ctx.out.line(text, "owed", lead=lead)
        ctx.out.line(command, "command", lead=" " * (len(lead) + 2))
