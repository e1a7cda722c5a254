"""Starting worker processes. They are spawned, because a forked one would share the database connection."""

from __future__ import annotations

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Given = TypeVar("Given")
Made = TypeVar("Made")


def in_worker(stage: Callable[[Iterable[Given]], Iterable[Made]], items: Iterable[Given]) -> list[Made]:
    """`list(stage(items))`, worked out by another process while this one produces the items.

    If the stage fails, this raises `OSError` or `EOFError`.
    """
    from multiprocessing import get_context

    context = get_context("spawn")
    here, there = context.Pipe()
    worker = context.Process(target=_run_stage, args=(stage, there))
    with here, there, ExitStack() as stack:
        with starting_workers():
            worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
        there.close()
        for item in items:
            here.send(item)
        here.send(None)
        made: list[Made] = here.recv()
        return made


def _run_stage(stage: Callable[[Iterable[Given]], Iterable[Made]], pipe: Connection) -> None:
    prepare_worker()
    # The caller sees the pipe close.
    with suppress(Exception):
        pipe.send(list(stage(iter(pipe.recv, None))))


@contextmanager
def starting_workers() -> Iterator[None]:
    """What a new process must inherit, because it matters before `prepare_worker` can run."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        # Otherwise a file such as random.py in the user's folder would be run.
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = "1"
            stack.callback(os.environ.pop, "PYTHONSAFEPATH")
        yield


def prepare_worker() -> None:
    # Ctrl-C reaches every process. Only the caller answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(50_000)


def _end_with_parent() -> None:
    """If the caller is killed, a worker would otherwise wait for more work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
