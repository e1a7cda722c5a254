"""Help for the program and for each command, from the `help` catalogue."""

from __future__ import annotations

from collections.abc import Sequence

from cli.desk import Desk
from cli.parser import COMMON, fields_of, find_command, flags_of, metavar, usage
from cli.requests import Request, all_commands, value_type
from cli.screen import Screen
from cli.shorthand import ROLLED, action_in, command_in
from ledger.domain.commands import COMMANDS, Command
from ledger.rules.terms import plain
from ledger.words import catalogue

GROUPS = {
    "start": ("demo", "init", "import", "character add", "character roll", "npc add", "play"),
    "roll": ("check", "save", "panic", "stress", "roll", "settle", "waive"),
    "fight": ("attack", "damage", "wound", "round", "vitals", "stabilize", "reload"),
    "recover": ("heal", "stimpak", "rest", "recover", "shore-leave", "wait"),
    "story": ("session start", "session end", "note", "reveal", "move", "run"),
    "sheet": ("equip", "condition add", "condition remove", "skill add", "skill remove", "set"),
    "correct": ("undo", "void", "amend"),
    "look": ("crew", "sheet", "owed", "log", "show", "replay", "stats", "odds"),
    "share": ("recap", "export", "checkpoint", "verify", "verifier", "audit"),
    "rules": ("rules show", "rules set", "rules load", "rules reset"),
    "keep": ("backup", "restore", "rebuild", "completion", "help"),
}
# What every recording command takes.
RECORDING = (*Command.fields, "dry_run")
_SHORTHAND = ("shorthand", "atajos")
_EVERYTHING = ("all", "commands", "todo", "ordenes", "órdenes")
_WIDEST = 100


class Help(Request):
    topic: str | None = None
    word: str | None = None

    def run(self, desk: Desk) -> None:
        words = [word for word in (self.topic, self.word) if word]
        if (words and plain(words[0]) in _SHORTHAND) or (not words and not desk.program):
            _shorthand(desk, _screen(desk))
        elif not words or plain(words[0]) in _EVERYTHING:
            show_help(desk, "")
        elif (found := command_in(words)) or ((found := action_in(words)) and found[0] in ROLLED):
            show_help(desk, ROLLED.get(found[0], found[0]))
        else:
            show_help(desk, find_command([*words, "--help"])[0])


def about(lang: str, name: str) -> str:
    """One line on what a command is for."""
    return catalogue(lang, "help")[f"about.{name}"]


def examples(lang: str, name: str) -> list[str]:
    return catalogue(lang, "help")[f"example.{name}"].split("\n")


def explained(lang: str, name: str, field: str) -> str:
    """What an argument or option means to this command."""
    sentences = catalogue(lang, "help")
    return sentences.get(f"option.{name}.{field}") or sentences[f"option.{field}"]


def label(name: str, field: str) -> str:
    """An argument or option as it is typed."""
    if name and field in value_type(name).positional:
        return metavar(field)
    kind = (fields_of(name) if name else {**COMMON, **Command.fields}).get(field, "bool")
    value = "FACES" if kind == "Sequence[int]" else "N" if kind.startswith("int") else metavar(field)
    return ", ".join(flags_of(field)) + ("" if kind == "bool" else f" {value}")


def own_fields(name: str) -> list[str]:
    """A command's arguments and options, without those that every command of its sort takes."""
    shared = RECORDING if name in COMMANDS else ()
    return [field for field in value_type(name).fields if field not in shared]


def _screen(desk: Desk) -> Screen:
    """Help is wrapped even in a pipe, since it goes to a pager."""
    return Screen(desk.out.write, desk.out.colour, min(desk.out.width or 80, _WIDEST), hang=0)


def _section(screen: Screen, title: str, rows: Sequence[tuple[str, str]], width: int = 0) -> None:
    if rows:
        screen.line()
        screen.line(title, "title")
        width = width or max(len(name) for name, _ in rows)
        for name, text in rows:
            screen.line(text, lead=f"  {name.ljust(width)}  ", lead_tone="command")


def _examples(desk: Desk, screen: Screen, lines: Sequence[str]) -> None:
    screen.line()
    screen.line(desk.say("help.examples"), "title")
    for line in lines:
        screen.line(desk.program + line, "command", lead="  ")


def show_help(desk: Desk, name: str) -> None:
    """Help for a command, for a group such as `session`, or with no name for the program."""
    screen, lang = _screen(desk), desk.lang
    if name in all_commands():
        _command(desk, screen, name)
        return
    screen.line(desk.say("help.program"), "title")
    screen.line(desk.say("help.usage", usage=f"{desk.program}{name or 'COMMAND'} ..."))
    for group, names in GROUPS.items():
        listed = [n for n in names if n in all_commands() and (not name or n.startswith(f"{name} "))]
        rows = [(n, about(lang, n)) for n in listed]
        _section(screen, desk.say(f"help.group.{group}"), rows, max(map(len, all_commands())))
    if not name:
        for title, fields in (("everywhere", (*COMMON, "version")), ("recording", RECORDING)):
            _section(
                screen, desk.say(f"help.{title}"), [(label("", f), explained(lang, "", f)) for f in fields]
            )
        _examples(desk, screen, examples(lang, "program")[0 if desk.program else 2 :])
    screen.line()
    screen.line(desk.say("help.more", program=desk.program), "detail")


def _command(desk: Desk, screen: Screen, name: str) -> None:
    lang, positional = desk.lang, value_type(name).positional
    screen.line(desk.say("help.usage", usage=desk.program + usage(name)), "title")
    screen.line(f"{about(lang, name)}. {catalogue(lang, 'help').get(f'detail.{name}', '')}".strip())
    rows = {field: (label(name, field), explained(lang, name, field)) for field in own_fields(name)}
    width = max((len(row[0]) for row in rows.values()), default=0)
    _section(screen, desk.say("help.arguments"), [rows[f] for f in rows if f in positional], width)
    _section(screen, desk.say("help.options"), [rows[f] for f in rows if f not in positional], width)
    _examples(desk, screen, examples(lang, name))
    if short := catalogue(lang, "help").get(f"short.{name}"):
        screen.line(desk.say("help.short", line=short), lead="  ")
    shared = [flags_of(field)[-1] for field in fields_of(name) if field not in rows and field != "help"]
    screen.line()
    screen.line(desk.say("help.shared", options=shared, program=desk.program), "detail")


def _shorthand(desk: Desk, screen: Screen) -> None:
    screen.line(desk.say("help.shorthand"))
    lines = (line.partition(" = ") for line in desk.say("help.shorthand_lines").split("\n"))
    _section(screen, desk.say("help.examples"), [(typed, meaning) for typed, _, meaning in lines])
    screen.line()
    screen.line(desk.say("help.shorthand_more", program=desk.program), "detail")
