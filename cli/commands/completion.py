"""`completion`: Tab in bash, zsh and fish. Typer speaks each shell's protocol; `suggest` has the words."""

import io
import os
import re
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import typer
from typer.completion import shell_complete
from typer.core import TyperCommand

from cli.language.options import common_options
from cli.language.requests import Completion
from cli.language.suggest import suggest
from cli.terminal.context import Context
from ledger import Refused
from ledger.errors import excerpt
from ledger.game.core.rules import terms
from ledger.words import comparable

VARIABLE = "_MLEDGER_COMPLETE"
_SHELLS = ("bash", "zsh", "fish")
# zsh evaluates the answer and bash inserts it unquoted, so a name with any other character is left out.
_PLAIN = re.compile(r"[\w.,-]+")


class _WholeLine(TyperCommand):
    """Passes every word of the line, options included, to its one argument."""

    # `Any` is used because Typer has no public names for the types of `ctx` and of a completion.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        return self.params[0].shell_complete(ctx, incomplete)


def _next_words(context: typer.Context, incomplete: str) -> list[str]:
    ctx: Context = context.obj
    common = common_options(context.args)
    ctx.campaign = common.get("campaign")
    ctx.chosen_lang = terms.known("language", common.get("lang", ""))
    words = filter(_PLAIN.fullmatch, suggest(ctx.view_if_any(), ctx.lang, context.args, incomplete))
    # A shell drops a word that does not begin exactly as typed.
    same_length = len(comparable(incomplete)) == len(incomplete)
    return [incomplete + word[len(incomplete) :] if same_length else word for word in words]


def _speak(ctx: Context, action: str, shell: str) -> int:
    if shell not in _SHELLS:
        raise Refused("cli.bad_choice", option="SHELL", text=excerpt(shell), options=_SHELLS)
    app = typer.Typer()

    @app.command(cls=_WholeLine)
    def mledger(line: str = typer.Argument("", autocompletion=_next_words)) -> None: ...

    return shell_complete(typer.main.get_command(app), {"obj": ctx}, "mledger", VARIABLE, f"{action}_{shell}")


def print_script(ctx: Context, request: Completion) -> None:
    shell = request.shell or os.path.basename(os.environ.get("SHELL", "bash"))
    # Typer warns, in English, about this machine's bash, which need not be the one that loads the script.
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        _speak(ctx, "source", shell.lower())
    script = printed.getvalue().strip()
    if ctx.json:
        ctx.out.json({"shell": shell, "script": script})
    else:
        ctx.out.write(script + "\n")


def answer_shell(ctx: Context, instruction: str) -> int:
    """Answer the script that `completion` printed."""
    if instruction == "complete_bash" and not (
        "COMP_WORDS" in os.environ and os.getenv("COMP_CWORD", "").isdecimal()
    ):
        raise Refused("cli.not_from_shell", variable=VARIABLE)
    return _speak(ctx, "complete", instruction.removeprefix("complete_"))
