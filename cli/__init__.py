"""The `mledger` command, and `interpret`, which lends its language to any other front end."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.engine.command import Command
    from projections.view import View

__all__ = ["interpret"]


def interpret(view: View, line: str) -> Command:
    """The recording command that a line, full or shorthand, means to the view's reader, or `Refused`.

    It records nothing and reads no file. With a players' view, no answer depends on a secret.
    """
    from cli.language.meaning import command_meant

    return command_meant(view, line)
