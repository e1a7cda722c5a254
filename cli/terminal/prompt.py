"""The line editor of `play`, with the crew board above it and the preview or the menu below."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import ConditionalKeyBindings, KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.widgets import SearchToolbar

from cli.language.choices import Choice, Unsure
from cli.language.effects import without_hidden_names
from cli.language.lines import split
from cli.language.suggest import suggest
from cli.terminal.board import BoardSetting, draw_board
from cli.terminal.context import Context
from cli.terminal.menu import FAINT, Menu, bind_moves, echo, terminal_output
from cli.terminal.news import News, Printing
from cli.terminal.preview import NOTHING, Previewer
from cli.terminal.screen import cut, one_line, width_of
from ledger import LedgerError, Refused
from projections.plaintext import harmless
from projections.telling.command_lines import command_line, quoted
from projections.view import View

_PROMPT = "> "
_WATCH_SECONDS = 0.4
# How long the preview of an earlier keystroke may stay, which keeps it from flickering.
_STALE_SECONDS = 0.1
_RECALLED = 100
_STYLE = re.compile(r"\x1b\[[0-9;]*m")


class _Words(Completer):
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.current_line_before_cursor
        begun = re.split(r"\s", line)[-1]
        with suppress(LedgerError):
            before = split(line.removesuffix(begun), numbered=True)
            for word in suggest(self._ctx.view_if_any(), self._ctx.lang, before, begun):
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
    def __init__(self, ctx: Context, board: BoardSetting, news: News, previewer: Previewer) -> None:
        self.ctx, self._board, self._news, self._previewer = ctx, board, news, previewer
        news.has_key = True
        # The board as printed, and the window's size then.
        self._drawn = ""
        self._size = (0, 0)
        self._preview = NOTHING
        self._outdated = asyncio.Event()
        # A refused line that was put back in the editor and not yet edited, and its menu of readings.
        self._returned = ""
        self._menu: Menu | None = None
        self.buffer = Buffer(
            completer=_Words(ctx),
            history=_history(ctx),
            multiline=False,
            on_text_changed=self._edited,
            on_cursor_position_changed=self._edited,
        )
        search = SearchToolbar()
        line = Window(
            BufferControl(self.buffer, search_buffer_control=search.control, preview_search=True),
            get_line_prefix=lambda number, wraps: [
                ("bold", " " * len(_PROMPT) if number or wraps else _PROMPT)
            ],
            wrap_lines=True,
            dont_extend_height=True,
        )
        words = ConditionalContainer(MultiColumnCompletionsMenu(min_rows=1, show_meta=False), has_completions)
        below = ConditionalContainer(
            Window(FormattedTextControl(self._below), dont_extend_height=True),
            has_focus(self.buffer) & ~has_completions & Condition(lambda: bool(self.buffer.text)),
        )
        self.app: Application[str | Choice | None] = Application(
            Layout(HSplit([line, search, words, below]), line),
            key_bindings=merge_key_bindings([self._keys(), self._returned_keys(), self._menu_keys()]),
            erase_when_done=True,
            output=terminal_output(),
            max_render_postpone_time=0,
        )

    def _below(self) -> StyleAndTextTuples:
        if self._menu:
            return self._menu.shown(self._size[1])
        style, text = (FAINT, self.ctx.say("play.returned")) if self._returned else self._preview
        return [(style, f"  {text}")]

    def _edited(self, buffer: Buffer) -> None:
        self._returned, self._menu = "", None
        self._outdated.set()

    def _returned_keys(self) -> ConditionalKeyBindings:
        """Keys for a refused line.

        Typing replaces it, since `14` means an owed roll's face and not more text.
        """
        keys = KeyBindings()

        @keys.add("<any>")
        @keys.add("<bracketed-paste>")
        def replace(event: KeyPressEvent) -> None:
            if event.data != " ":
                self.buffer.text = ""
            event.key_processor.feed_multiple(event.key_sequence, first=True)
            self._edited(self.buffer)

        @keys.add("right")
        @keys.add("end")
        @keys.add("c-e")
        def keep(event: KeyPressEvent) -> None:
            self._edited(self.buffer)

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(result=None)

        return ConditionalKeyBindings(keys, has_focus(self.buffer) & Condition(lambda: bool(self._returned)))

    def _menu_keys(self) -> ConditionalKeyBindings:
        keys = KeyBindings()
        bind_moves(keys, lambda step: self._menu.move(step) if self._menu else None)

        @keys.add("enter")
        def pick(event: KeyPressEvent) -> None:
            if self._menu and self._menu.selected:
                event.app.exit(result=self._menu.selected)

        @keys.add("escape", eager=True)
        def dismiss(event: KeyPressEvent) -> None:
            self._menu = None

        return ConditionalKeyBindings(keys, has_focus(self.buffer) & Condition(lambda: bool(self._menu)))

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
            if self._returned:
                self.buffer.text = ""
            self.above(self.ctx.out.clear)

        @keys.add("c-y", filter=Condition(lambda: self._news.claim is not None))
        def hand_seat_back(event: KeyPressEvent) -> None:
            self.above(self._news.grant_claim)

        @keys.add("c-o", filter=Condition(lambda: self._news.application is not None))
        def admit(event: KeyPressEvent) -> None:
            self.above(self._news.admit)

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
                if self._menu:
                    self._menu.describe(view, self._board.secrets)
        except LedgerError as error:
            text = cut(error.text(self.ctx.lang), columns - 1) + "\n"
            self._menu = None
        self._outdated.set()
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

    async def _follow_typing(self) -> None:
        """Keep the preview current. Keys typed while one is being built trigger just one more."""
        while True:
            await self._outdated.wait()
            self._outdated.clear()
            preview = self._previewer.start(self.buffer.text, self._board.secrets, self._size[1] - 3)
            if (await asyncio.wait([preview], timeout=_STALE_SECONDS))[1]:
                self._preview = NOTHING
                self.app.invalidate()
            await asyncio.wait([preview])
            # Ignore an error in the reader, which must not crash the prompt while a line is being typed.
            self._preview = NOTHING if preview.exception() else preview.result()
            self.app.invalidate()

    def ask(
        self, loop: asyncio.AbstractEventLoop, returned: str, choices: Sequence[Choice]
    ) -> str | Choice | None:
        """The next line, or the choice picked in place of the refused line `returned`, or None to leave."""
        # Show what players did meanwhile. The Warden has already seen the answer to their own line.
        _tell(self._news.gather(others=False))
        self.buffer.reset(Document(returned))
        self._returned, self._preview = returned, NOTHING
        self._menu = Menu(self.ctx, choices, returned) if choices else None
        self.draw()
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
        self.app.create_background_task(self._follow_typing())


def _tell(news: list[Printing] | None) -> None:
    for tell in news or ():
        tell()


def converse(ctx: Context, board: BoardSetting, news: News, answer: Callable[[str | Choice], bool]) -> None:
    """Give `answer` each line or choice, until it returns False or Ctrl-D. A paste is several lines."""
    with closing(Previewer(ctx.place(), ctx.lang)) as previewer, asyncio.Runner() as runner:
        prompt = _Prompt(ctx, board, news, previewer)
        refused: list[str] = []
        choices: Sequence[Choice] = ()
        while (entered := prompt.ask(runner.get_loop(), "\n".join(refused), choices)) is not None:
            block = [entered] if isinstance(entered, Choice) else [*filter(str.strip, entered.splitlines())]
            refused, choices = [], ()
            for each in block:
                lines = each.lines(ctx.lang) if isinstance(each, Choice) else [each]
                for line in lines:
                    echo(ctx, line)
                try:
                    if not answer(each):
                        return
                except LedgerError as error:
                    refused += lines
                    if isinstance(error, Unsure) and len(block) == 1:
                        choices = error.choices
                    why = error.why if isinstance(error, Unsure) and choices else error
                    if ctx.shared_screen and isinstance(error, Refused) and (view := ctx.view_if_any()):
                        for told in without_hidden_names(view, why.text(ctx.lang), lines[0]).split("\n"):
                            ctx.err.line(told)
                    else:
                        ctx.complain(why)
