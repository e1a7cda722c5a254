"""The menu of what an unclear line could do, for the prompt and for the shell."""

from collections.abc import Callable, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from cli.language.choices import Choice, Unsure
from cli.language.effects import Effect, effect_of, masked
from cli.terminal.context import Context
from cli.terminal.screen import cut, one_line, width_of
from projections.view import View

FAINT = "ansibrightblack"


def fitted(effect: Effect, lang: str, width: int) -> str:
    """The effect in one or two lines. Only its text is cut, so that its audience is always shown."""
    audience = effect._replace(text="").told(lang)
    text, first = cut(effect.text, 2 * width), ""
    if width_of(text + audience) > width:
        first, space, _ = cut(text, width).rpartition(" ")
        text = text[len(first + space) :]
    last = cut(text, max(2, width - width_of(audience))) + audience
    return f"{first}\n  {last}" if first else last


def terminal_output() -> Output:
    output = create_output()
    if isinstance(output, Vt100_Output):
        # Asking where the cursor is costs a round trip for each line, and nothing here needs the answer.
        output.enable_cpr = False
    return output


def _told_apart(choices: Sequence[Choice], effects: list[Effect], lines: list[list[str]]) -> list[Effect]:
    """Make the rows distinct: show a row's commands if its effect says too little, and number any repeats."""
    told = [(effect.text, effect.audience) for effect in effects]
    texts = []
    for choice, effect, commands in zip(choices, effects, lines, strict=True):
        # A `--secret` command is safe to show: its masked line has only what the Warden just typed.
        by_flag = effect.veiled and all(getattr(command, "secret", False) for command in choice.commands)
        repeats = told.count((effect.text, effect.audience)) > 1
        texts.append("; ".join(commands) if by_flag or repeats else effect.text)
    return [
        effect._replace(text=f"({number}) {text}" if texts.count(text) > 1 else text)
        for number, (effect, text) in enumerate(zip(effects, texts, strict=True), 1)
    ]


class Menu:
    """No row starts selected, because the first is often wrong and Enter is pressed by habit."""

    def __init__(self, ctx: Context, choices: Sequence[Choice], typed: str = "") -> None:
        self._ctx, self._choices, self._typed = ctx, choices, typed
        self._lines: list[list[str]] = []
        self._effects: list[Effect] = []
        self._row: int | None = None

    @property
    def selected(self) -> Choice | None:
        return None if self._row is None else self._choices[self._row]

    def describe(self, view: View, secrets: bool) -> None:
        """Work out each row's effect on the campaign as it now stands."""
        self._effects = [effect_of(view, choice, self._ctx.lang, secrets) for choice in self._choices]
        self._lines = [choice.lines(self._ctx.lang) for choice in self._choices]
        if not secrets:
            self._lines = [[masked(view, line, self._typed) for line in lines] for lines in self._lines]
        self._effects = _told_apart(self._choices, self._effects, self._lines)

    def move(self, step: int) -> None:
        start = min(step, 0) if self._row is None else self._row + step
        self._row = start % len(self._choices)

    def shown(self, width: int) -> StyleAndTextTuples:
        """The rows, then the keys or the selected row's commands."""
        lang = self._ctx.lang
        lines: StyleAndTextTuples = []
        for row, effect in enumerate(self._effects):
            style, mark = ("reverse", "▸") if row == self._row else ("", "·")
            lines += [("", f"{mark} "), (style, fitted(effect, lang, width - 3)), ("", "\n")]
        last = self._ctx.say("play.menu_keys")
        if self._row is not None:
            last = self._ctx.say("play.menu_enter", lines="; ".join(self._lines[self._row]))
        return [*lines, (FAINT, f"  {cut(last, width - 3)}")]


def bind_moves(keys: KeyBindings, move: Callable[[int], None]) -> None:
    keys.add("tab")(lambda event: move(1))
    keys.add("s-tab")(lambda event: move(-1))


def echo(ctx: Context, line: str) -> None:
    ctx.out.write(ctx.out.styled(f"> {one_line(line)}", "title") + "\n")


def ask(ctx: Context, unsure: Unsure) -> Choice | None:
    """Show the menu in the shell, with secrets. None if nothing was chosen or there is no terminal."""
    if ctx.json or not ctx.moves_cursor:
        return None
    menu = Menu(ctx, unsure.choices)
    with ctx.ledger.reading():
        menu.describe(View(ctx.ledger), secrets=True)
    keys = KeyBindings()
    bind_moves(keys, menu.move)

    @keys.add("enter")
    def pick(event: KeyPressEvent) -> None:
        event.app.exit(result=menu.selected)

    @keys.add("<any>")
    @keys.add("<sigint>")
    def dismiss(event: KeyPressEvent) -> None:
        event.app.exit(result=None)

    output = terminal_output()
    why = one_line(unsure.why.text(ctx.lang))
    rows = FormattedTextControl(
        lambda: [("", f"{why}\n"), *menu.shown(output.get_size().columns)], show_cursor=False
    )
    layout = Layout(Window(rows, wrap_lines=True, dont_extend_height=True))
    app: Application[Choice | None] = Application(
        layout, key_bindings=keys, erase_when_done=True, output=output
    )
    try:
        choice = app.run()
    except EOFError:
        return None
    for line in choice.lines(ctx.lang) if choice else ():
        echo(ctx, line)
    return choice
