"""The line editor of `play`, with the crew board above it."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions, has_focus
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.widgets import SearchToolbar

from cli.language.lines import split
from cli.language.suggest import suggest
from cli.terminal.board import BoardSetting, draw_board
from cli.terminal.context import Context
from cli.terminal.news import News, Printing
from cli.terminal.screen import cut, one_line, width_of
from ledger import LedgerError
from projections.plaintext import harmless
from projections.telling.command_lines import command_line, quoted
from projections.view import View

_PROMPT = "> "
_WATCH_SECONDS = 0.4
_RECALLED = 100
_STYLE = re.compile(r"\x1b\[[0-9;]*m")


class _Words(Completer):
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        if not document.text and self._ctx.offered:
            yield from (Completion(line) for line in self._ctx.offered if harmless(line) == line)
            return
        line = document.current_line_before_cursor
        begun = re.split(r"\s", line)[-1]
        with suppress(LedgerError):
            before = split(line.removesuffix(begun), numbered=True)
            for word in suggest(self._ctx.view_if_any(), self._ctx.lang, before, begun, shorthand=True):
                if harmless(word) == word:
                    yield Completion(quoted(word), -len(begun))


def _history(ctx: Context) -> InMemoryHistory:
    """The Warden's latest public commands. There is no history file, because it would hold secrets."""
    lines = []
    with suppress(LedgerError):
        view = View(ctx.ledger, players=True)
        commands = (e.command for e in view.span(first=max(1, view.at - _RECALLED + 1)) if not e.by)
        lines = [command_line(c) for c in commands if c and c["do"] not in ("init", "rules load")]
    return InMemoryHistory([line for line in lines if one_line(line) == line])


class _Prompt:
    def __init__(self, ctx: Context, board: BoardSetting, news: News) -> None:
        self.ctx, self._board, self._news = ctx, board, news
        news.has_key = True
        # The board as printed, and the window's size then.
        self._drawn = ""
        self._size = (0, 0)
        self.buffer = Buffer(completer=_Words(ctx), history=_history(ctx), multiline=False)
        search = SearchToolbar()
        line = Window(
            BufferControl(self.buffer, search_buffer_control=search.control, preview_search=True),
            get_line_prefix=lambda number, wraps: [
                ("bold", " " * len(_PROMPT) if number or wraps else _PROMPT)
            ],
            wrap_lines=True,
            dont_extend_height=True,
        )
        menu = ConditionalContainer(MultiColumnCompletionsMenu(min_rows=1, show_meta=False), has_completions)
        output = create_output()
        if isinstance(output, Vt100_Output):
            # Asking where the cursor is costs a round trip for each line, and nothing here needs the answer.
            output.enable_cpr = False
        self.app: Application[str | None] = Application(
            Layout(HSplit([line, search, menu]), line),
            key_bindings=self._keys(),
            erase_when_done=True,
            output=output,
            max_render_postpone_time=0,
        )

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        typing = has_focus(self.buffer)

        @keys.add("enter", filter=typing)
        def accept(event: KeyPressEvent) -> None:
            self.buffer.append_to_history()
            event.app.exit(result=self.buffer.text)

        @keys.add("c-c", filter=typing)
        @keys.add("<sigint>")
        def abandon(event: KeyPressEvent) -> None:
            if not self.buffer.text:
                self.above(lambda: self.ctx.out.line(self.ctx.say("play.leaving"), "detail"))
            self.buffer.text = ""

        @keys.add("c-d", filter=typing & Condition(lambda: not self.buffer.text))
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(result=None)

        @keys.add("c-l")
        def clear(event: KeyPressEvent) -> None:
            self.above(self.ctx.clear)

        @keys.add("c-y", filter=Condition(lambda: self._news.claim is not None))
        def hand_seat_back(event: KeyPressEvent) -> None:
            self.above(self._news.grant_claim)

        @keys.add("tab", filter=typing)
        def complete(event: KeyPressEvent) -> None:
            if self.buffer.complete_state:
                self.buffer.complete_next()
                return
            found = list(self.buffer.completer.get_completions(self.buffer.document, CompleteEvent()))
            if len(found) == 1:
                self.buffer.apply_completion(found[0])
                self.buffer.insert_text(" ")
            elif found:
                self.buffer.start_completion(insert_common_part=True)

        return keys

    def draw(self) -> None:
        """Print the board. It stays outside the editor, which would lay it out again for every key."""
        self._size = rows, columns = self.app.output.get_size()
        self.ctx.out.width = self.ctx.err.width = max(40, columns)
        try:
            with self.ctx.ledger.reading():
                room = max(40, columns), max(6, rows // 2)
                view, colour = View(self.ctx.ledger), self.ctx.out.colour
                text = draw_board(view, self.ctx.lang, *room, colour, self._board.secrets)
        except LedgerError as error:
            text = cut(error.text(self.ctx.lang), columns - 1) + "\n"
        self._drawn = text
        self.ctx.out.write(text)
        sys.stdout.flush()

    def erase(self) -> None:
        output = self.app.output
        columns = max(1, output.get_size().columns)
        lines = _STYLE.sub("", self._drawn).splitlines()
        output.cursor_up(sum(max(1, -(-width_of(line) // columns)) for line in lines))
        output.erase_down()
        output.flush()
        self._drawn = ""

    def above(self, show: Callable[[], object]) -> Awaitable[None]:
        """Print something above the board, keeping what has been typed."""

        def between() -> None:
            self.erase()
            try:
                show()
            finally:
                self.draw()

        return run_in_terminal(between)

    async def watch(self) -> None:
        """Follow what is recorded from phones and other terminals."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if (news := self._news.gather()) is not None or self.app.output.get_size() != self._size:
                await self.above(partial(_tell, news))

    def ask(self, loop: asyncio.AbstractEventLoop) -> str | None:
        """The next line, or None to leave."""
        if self.ctx.offered:
            self.ctx.out.line(self.ctx.say("play.tab_takes_it"), "detail")
        # The Warden has seen the answer to their own line, but not what a player did meanwhile.
        _tell(self._news.gather(others=False))
        self.draw()
        self.buffer.reset()
        try:
            line = loop.run_until_complete(
                self.app.run_async(pre_run=self._start_watching, set_exception_handler=False)
            )
        except EOFError:
            return None
        self.erase()
        return line

    def _start_watching(self) -> None:
        self.app.create_background_task(self.watch())


def _tell(news: list[Printing] | None) -> None:
    for tell in news or ():
        tell()


def typed_lines(ctx: Context, board: BoardSetting, news: News) -> Iterator[str]:
    """Each line that the Warden enters, until Ctrl-D. A pasted block is several lines."""
    prompt = _Prompt(ctx, board, news)
    with asyncio.Runner() as runner:
        while (text := prompt.ask(runner.get_loop())) is not None:
            for line in text.splitlines():
                if line.strip():
                    ctx.out.write(ctx.out.styled(_PROMPT + one_line(line), "title") + "\n")
                    yield line
