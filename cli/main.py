"""The entry point: one line in, an exit status out, and never a traceback for bad input."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from cli.desk import Desk
from cli.dispatch import carry_out
from cli.screen import Screen
from ledger import LedgerError

_INTERRUPTED = 130


def run(words: Sequence[str]) -> int:
    """Carry out a command line on the standard streams."""
    desk = Desk(Screen.on(sys.stdout), Screen.on(sys.stderr))
    try:
        try:
            return carry_out(desk, words)
        finally:
            sys.stdout.flush()
    except LedgerError as error:
        desk.complain(error)
        return error.exit_status
    except KeyboardInterrupt:
        desk.complain(LedgerError("cli.interrupted"))
        return _INTERRUPTED
    except OSError as error:
        # Python would flush the failed stream again on exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        desk.complain(LedgerError("cli.output_failed", why=error.strerror or error))
        return 3
    finally:
        desk.close()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
