"""Help for the program and for each command."""

from __future__ import annotations

from cli.desk import Desk
from cli.parser import fields_of, flags_of, usage
from cli.requests import all_commands, value_type


def show_help(desk: Desk, name: str) -> None:
    if name not in all_commands():
        for command in all_commands():
            if command.startswith(name):
                desk.out.line(usage(command))
        return
    desk.out.line(desk.program + usage(name), "title")
    for field in fields_of(name):
        if field not in value_type(name).positional:
            desk.out.line(", ".join(flags_of(field)), lead="  ")
