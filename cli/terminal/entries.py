"""Entries and owed rolls on the screen."""

from collections.abc import Iterable, Iterator, Sequence

from cli.terminal.context import Context
from cli.terminal.screen import one_line, width_of
from ledger.game.core.dues import Due
from ledger.words import Term, comparable
from projections.telling.command_lines import quoted, settling
from projections.telling.entries import EntryTeller
from projections.telling.lines import LogLine, runs, times
from projections.telling.vocabulary import MARK
from projections.view import View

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
    """The prefix that makes a suggested command reach this campaign."""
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
    _print_owed(ctx, text, settling(due, ctx.lang), lead)


def is_group_roll(teller: EntryTeller, dues: Sequence[Due]) -> bool:
    """Whether several characters, none of them hidden, each owe the same Check or Save once."""
    return (
        len({due.who for due in dues}) == len(dues) > 1
        and all("target" in due.roll and not due.hidden for due in dues)
        and len({teller.owes(due.step) for due in dues}) == 1
    )


def print_group_roll(ctx: Context, view: View, dues: Sequence[Due], lead: str) -> None:
    """Everyone's target, then the shortest line that settles the first one's roll."""
    from cli.language.owed import short_line

    teller, first = view.teller(ctx.lang), dues[0]
    what = teller.owes(first.step)
    targets = []
    for due in dues:
        name = next((word for word in due.name.split() if comparable(word) == due.handle), due.name)
        mark = MARK.get(due.roll.get("mode", ""), "")
        targets.append(f"{name} {due.roll['target']} {mark * (mark not in what)}".strip())
    text = teller.say("owed", what=ctx.say("group_owes", what=what, targets=targets))
    _print_owed(ctx, text, short_line(ctx.lang, first, view.dues()) or settling(first, ctx.lang), lead)


def _print_owed(ctx: Context, text: str, line: str, lead: str) -> None:
    command = one_line(program_of(ctx) + line)
    if len(lead) + width_of(text + command) + 4 <= (ctx.out.width or 1_000):
        ctx.out.write(
            f"{lead}{ctx.out.styled(one_line(text), 'owed')}    {ctx.out.styled(command, 'command')}\n"
        )
    else:
        ctx.out.line(text, "owed", lead=lead)
        ctx.out.line(command, "command", lead=" " * (len(lead) + 2))
