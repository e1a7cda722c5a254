"""Starting and ending the `mledger` process."""

import atexit
import gc
import os
import sys
from importlib import import_module


def main() -> None:
    status: list[int] = []
    # Registered first, so it runs after every library's own handler.
    atexit.register(_leave, status)
    # Collecting while modules load costs a tenth of a quick command and frees nothing.
    gc.disable()
    # Import the ledger first. From deep inside other imports, its libraries load at a boundary of Python's
    # frame stack, where a block is mapped and unmapped hundreds of times. That adds 5% to start-up.
    import_module("ledger")
    from cli.app import run_process

    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    status.append(run_process())
    sys.exit(status[0])


def _leave(status: list[int]) -> None:
    """Exit without Python's slow module teardown. The campaign is closed and the output is flushed by now."""
    if status:
        os._exit(status[0])


if __name__ == "__main__":
    main()
