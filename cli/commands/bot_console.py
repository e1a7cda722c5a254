"""The terminal's own answers, printed into a string for the Discord bot."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from importlib import import_module

from cli.commands.help import show_help
from cli.commands.recording import record
from cli.commands.sheets import show_sheet
from cli.language.parser import Call
from cli.language.requests import Request, ShowSheet, Viewing
from cli.terminal.board import draw_board
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import Ledger, Refused
from ledger.engine.command import Command
from ledger.words import Cited
from projections.view import View

# With its line breaks, a board of this size fits in one message.
_BOARD_WIDTH, _BOARD_HEIGHT = 64, 28


def _no_further_lines(ctx: Context, words: Sequence[str]) -> int:
    raise Refused("bot.not_from_discord", command=Cited(words[0]))


class _Captured(Context):
    """A context that prints into a string. Its screen has no width, so commands never ask questions."""

    def __init__(self, ledger: Ledger, lang: str, write: Callable[[str], object], view: View | None = None):
        super().__init__(Screen(write), Screen(write), _no_further_lines)
        self._ledger, self._view = ledger, view
        self.chosen_lang, self.nested, self.program = lang, True, ""

    def view_for(self, request: Viewing) -> View:
        return self._view or super().view_for(request)


class CapturedConsole:
    def __init__(self, place: str) -> None:
        self._place = place

    def run(self, ledger: Ledger, lang: str, call: Call, write: Callable[[str], object]) -> None:
        ctx = _Captured(ledger, call.lang or lang, write)
        ctx.campaign, ctx.json, ctx.dry_run = self._place, call.json, call.dry_run
        if isinstance(call.value, Command):
            record(ctx, call.value)
        elif isinstance(call.value, Request):
            module, function = call.value.handler.split(".")
            handler = getattr(import_module(f"cli.commands.{module}"), function)
            with ledger.reading() if call.value.reads_at_once() else nullcontext():
                handler(ctx, call.value)
        else:
            show_help(ctx, call.name)

    def sheet(self, ledger: Ledger, view: View, lang: str, who: str) -> str:
        printed: list[str] = []
        show_sheet(_Captured(ledger, lang, printed.append, view), ShowSheet(who, players=True))
        return "".join(printed)

    def board(self, view: View, lang: str) -> str:
        return draw_board(view, lang, _BOARD_WIDTH, _BOARD_HEIGHT, colour=False)
