"""Carrying out a choice that the reader offered."""

from cli.language.choices import Choice
from cli.terminal.context import Context
from cli.terminal.screen import Screen


def carry_out_choice(ctx: Context, choice: Choice) -> int:
    """Decide its commands afresh and record all of them, or none. Returns the exit status."""
    # Add `--`, so that each line is read as a full command and never as a phrase.
    exact = [words if "--" in words else (*words, "--") for words in choice.words]
    if len(exact) == 1:
        return ctx.carry_out(ctx, exact[0])
    held: list[str] = []
    out = ctx.out
    # Hold the output until the commit, because a later refusal would roll back the earlier entries.
    ctx.out = Screen(held.append, out.colour, out.width)
    try:
        with ctx.ledger.transaction():
            status = max(ctx.carry_out(ctx, words) for words in exact)
    finally:
        ctx.out = out
    for piece in held:
        out.write(piece)
    return status
