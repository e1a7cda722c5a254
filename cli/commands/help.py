"""Help for the program and for each command, from the `help` catalogue.

Lists of commands and the names of the manual's pages are in the English catalogue only.
"""

from collections.abc import Sequence

from cli.language.parser import find_command
from cli.language.requests import Help
from cli.language.signatures import COMMON, all_commands, fields_of, flags_of, value_type
from cli.language.translation import described, line_in, metavar, placeholder, prose_in, usage
from cli.language.verbs import ROLLED, action_in, command_in
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger.engine.command import COMMANDS, Command
from ledger.game.core.rules.terms import plain
from ledger.words import catalogue
from projections.telling.command_lines import name_in

# What every recording command takes.
RECORDING = (*Command.fields, "dry_run")
_SHORTHAND = ("shorthand", "atajos")
_EVERYTHING = ("all", "commands", "todo", "ordenes", "órdenes")
_WIDEST = 100


def explain(ctx: Context, request: Help) -> None:
    words = [word for word in (request.topic, request.word) if word]
    if (words and plain(words[0]) in _SHORTHAND) or (not words and not ctx.program):
        _shorthand(ctx, _screen(ctx))
    elif not words:
        show_help(ctx, "")
    elif plain(words[0]) in _EVERYTHING:
        _listing(ctx, _screen(ctx), "")
    elif (found := command_in(words)) or ((found := action_in(words)) and found[0] in ROLLED):
        show_help(ctx, ROLLED.get(found[0], found[0]))
    else:
        show_help(ctx, find_command([*words, "--help"])[0])


def groups() -> dict[str, list[str]]:
    """The commands under each heading. `commands.look.gear` adds to those of `commands.look`."""
    entries = catalogue("en", "help")
    found: dict[str, list[str]] = {key.split(".")[1]: [] for key in entries if key.startswith("group.")}
    for key in sorted(key for key in entries if key.startswith("commands.")):
        found[key.split(".")[1]] += entries[key].split(", ")
    return found


def about(lang: str, name: str) -> str:
    """One line on what a command is for."""
    return prose_in(lang, catalogue(lang, "help")[f"about.{name}"], name)


def meaning(lang: str, name: str, field: str) -> str:
    return prose_in(lang, described(name, field, lang), name)


def examples(lang: str, name: str) -> list[str]:
    return [line_in(lang, line) for line in catalogue(lang, "help")[f"example.{name}"].split("\n")]


def label(name: str, field: str, lang: str = "en") -> str:
    """An argument or option as it is typed."""
    if name and field in value_type(name).positional:
        return metavar(name, field, lang)
    kind = (fields_of(name) if name else COMMON | Command.fields).get(field)
    value = f" {metavar(name, field, lang)}" if kind and not kind.is_flag else ""
    return ", ".join(flags_of(field, lang, name)) + value


def own_fields(name: str) -> list[str]:
    """A command's arguments and options, without those that every command of its sort takes."""
    shared = RECORDING if name in COMMANDS else ()
    kind = value_type(name)
    fields = [f for f in fields_of(name) if f not in shared and (f in kind.fields or f not in COMMON)]
    return sorted(fields, key=lambda field: field not in kind.positional)


def _screen(ctx: Context) -> Screen:
    """Help is wrapped even in a pipe, since it goes to a pager."""
    return Screen(ctx.out.write, ctx.out.colour, min(ctx.out.width or 80, _WIDEST), hang=0)


def _section(screen: Screen, title: str, rows: Sequence[tuple[str, str]], width: int = 0) -> None:
    if rows:
        screen.line()
        screen.line(title, "title")
        width = width or max(len(name) for name, _ in rows)
        for name, text in rows:
            screen.line(text, lead=f"  {name.ljust(width)}  ", lead_tone="command")


def _examples(ctx: Context, screen: Screen, lines: Sequence[str]) -> None:
    screen.line()
    screen.line(ctx.say("help.examples"), "title")
    for line in lines:
        screen.line(ctx.program + line, "command", lead="  ")


def show_help(ctx: Context, name: str) -> None:
    """Help for a command, for a group such as `session`, or with no name for the program."""
    if name in all_commands():
        _command(ctx, _screen(ctx), name)
    elif name:
        _listing(ctx, _screen(ctx), name)
    else:
        _first_evening(ctx, _screen(ctx))


def _first_evening(ctx: Context, screen: Screen) -> None:
    screen.line(ctx.say("help.program"), "title")
    names = catalogue("en", "help")["first_evening"].split(", ")
    rows = [(name_in(ctx.lang, name), about(ctx.lang, name)) for name in names]
    usage_line = ctx.say("help.usage", usage=f"{ctx.program}{placeholder('COMMAND', ctx.lang)} ...")
    _section(screen, usage_line, rows)
    screen.line()
    screen.line(ctx.say("help.more", program=ctx.program), "detail")


def _listing(ctx: Context, screen: Screen, name: str) -> None:
    """The commands that begin with `name`, or with no name every command and the common options."""
    lang = ctx.lang
    screen.line(ctx.say("help.program"), "title")
    begun = (name_in(lang, n).split()[0] for n in all_commands() if n.startswith(f"{name} "))
    screen.line(ctx.say("help.usage", usage=f"{ctx.program}{next(begun, placeholder('COMMAND', lang))} ..."))
    width = max(len(name_in(lang, n)) for n in all_commands())
    for group, names in groups().items():
        listed = [n for n in names if not name or n.startswith(f"{name} ")]
        rows = [(name_in(lang, n), about(lang, n)) for n in listed]
        _section(screen, ctx.say(f"help.group.{group}"), rows, width)
    if not name:
        for title, fields in (("everywhere", (*COMMON, "version")), ("recording", RECORDING)):
            _section(
                screen,
                ctx.say(f"help.{title}"),
                [(label("", f, lang), meaning(lang, "", f)) for f in fields],
            )
        _examples(ctx, screen, examples(lang, "program")[0 if ctx.program else 2 :])
    screen.line()
    screen.line(ctx.say("help.more_all", program=ctx.program), "detail")


def _command(ctx: Context, screen: Screen, name: str) -> None:
    lang, positional = ctx.lang, value_type(name).positional
    screen.line(ctx.say("help.usage", usage=ctx.program + usage(name, lang)), "title")
    detail = prose_in(lang, catalogue(lang, "help").get(f"detail.{name}", ""), name)
    screen.line(f"{about(lang, name)}. {detail}".strip())
    rows = {field: (label(name, field, lang), meaning(lang, name, field)) for field in own_fields(name)}
    width = max((len(row[0]) for row in rows.values()), default=0)
    _section(screen, ctx.say("help.arguments"), [rows[f] for f in rows if f in positional], width)
    _section(screen, ctx.say("help.options"), [rows[f] for f in rows if f not in positional], width)
    _examples(ctx, screen, examples(lang, name))
    if short := catalogue(lang, "help").get(f"short.{name}"):
        screen.line(ctx.say("help.short", line=short), lead="  ")
    shared = [
        flags_of(field, lang, name)[-1] for field in fields_of(name) if field not in rows and field != "help"
    ]
    screen.line()
    screen.line(ctx.say("help.shared", options=shared, program=ctx.program), "detail")


def _shorthand(ctx: Context, screen: Screen) -> None:
    screen.line(ctx.say("help.shorthand"))
    lines = (line.partition(" = ") for line in ctx.say("help.shorthand_lines").split("\n"))
    _section(screen, ctx.say("help.examples"), [(typed, meaning) for typed, _, meaning in lines])
    screen.line()
    screen.line(ctx.say("help.shorthand_more", program=ctx.program), "detail")
