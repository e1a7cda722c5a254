"""Carrying out a choice that the reader offered."""

from cli.language.choices import Choice
from cli.terminal.context import Context
from cli.terminal.screen import Screen


def carry_out_choice(ctx: Context, choice: Choice) -> int:
    """Decide its commands afresh and record all of them, or none. Returns the exit status."""
    # A line with `--` is never read as anything but a full command.
    exact = [words if "--" in words else (*words, "--") for words in choice.words]
    if len(exact) == 1:
        return ctx.carry_out(ctx, exact[0])
    held: list[str] = []
    out = ctx.out
    # The answers wait for the commit, so that none is shown for an entry that a later refusal takes back.
    ctx.out = Screen(held.append, out.colour, out.width)
    try:
        with ctx.ledger.transaction():
            status = max(ctx.carry_out(ctx, words) for words in exact)
    finally:
        ctx.out = out
    for piece in held:
        out.write(piece)
    return status
