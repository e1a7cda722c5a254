"""A progress bar that appears only once the work has taken a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

PATIENCE_SECONDS = 0.5


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the count done. Nothing is imported until the bar appears."""
    due, draw = time.monotonic() + PATIENCE_SECONDS, None

    def advance(done: int) -> None:
        nonlocal due, draw
        if (now := time.monotonic()) >= due:
            due, draw = now + 0.1, draw or _start(stack, label, total)
            draw(done)

    with ExitStack() as stack:
        yield advance


def _start(stack: ExitStack, label: str, total: int | None) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, ProgressColumn, TimeRemainingColumn

    count = "{task.completed:,}" + ("/{task.total:,}" if total else "")
    columns: list[str | ProgressColumn] = [label, BarColumn(), count, TimeRemainingColumn() if total else ""]
    console = Console(file=sys.stderr)
    bar = Progress(*columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=total or None)
    stack.enter_context(bar)
    return lambda done: bar.update(task, completed=done, refresh=True)
