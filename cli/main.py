"""The entry point: one line in, an exit status out, and never a traceback for bad input."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from cli import streams
from cli.desk import Desk
from cli.dispatch import carry_out
from cli.screen import Screen
from ledger import LedgerError

_INTERRUPTED = 130


def run(words: Sequence[str]) -> int:
    """Carry out a command line on the standard streams."""
    desk = Desk(Screen.on(sys.stdout), Screen.on(sys.stderr))
    status = 0
    try:
        try:
            status = _answer(desk, words)
        finally:
            sys.stdout.flush()
    except LedgerError as error:
        status = _complain(desk, error, error.exit_status)
    except KeyboardInterrupt:
        status = _complain(desk, LedgerError("cli.interrupted"), _INTERRUPTED)
    except OSError as error:
        streams.silence(sys.stdout)
        if isinstance(error.__context__, LedgerError):
            status = _complain(desk, error.__context__, error.__context__.exit_status)
        elif not isinstance(error, BrokenPipeError):
            status = _complain(desk, LedgerError("cli.output_failed", why=error.strerror or error), 3)
    finally:
        desk.close()
    return status


def _answer(desk: Desk, words: Sequence[str]) -> int:
    if instruction := os.environ.get("_MLEDGER_COMPLETE"):
        from cli.completion import answer_shell

        return answer_shell(desk, instruction)
    return carry_out(desk, words)


def _complain(desk: Desk, error: LedgerError, status: int) -> int:
    try:
        desk.complain(error)
    except OSError:
        streams.silence(sys.stderr)
    return status


def run_process() -> int:
    """`run` for this process's own arguments. Only here is an unforeseen error kept from the user."""
    streams.prepare()
    try:
        return run(sys.argv[1:])
    except Exception as error:
        if os.environ.get("MLEDGER_DEBUG"):
            raise
        desk = Desk(Screen.on(sys.stdout), Screen.on(sys.stderr))
        return _complain(desk, LedgerError("cli.unexpected", why=type(error).__name__), 3)
