"""Checking a long campaign as several ranges of entries, on several cores.

A range starts from the stored world before it, and proves the one after it, so together they prove what one
pass would. They are only a faster way to find that all is well: after any fault the caller checks everything
as one range, so the report never depends on how the work was split.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ledger.history.batches import Progress
from ledger.history.workers import prepare_worker, starting_workers
from ledger.store.base import Store

T = TypeVar("T")
# Checks the entries from a first to a last, and gives None after a fault. It must be picklable.
RangeCheck = Callable[[Store, int, int], T | None]

# With fewer entries, starting a process costs more than it saves.
LONG = 15_000
# Small ranges move the progress bar, and let Ctrl-C stop the work soon.
_RANGES_EACH = 32


class _Range(NamedTuple):
    first: int
    last: int
    # The heads before and after it, as the caller's transaction sees them.
    heads: tuple[str, str]


def in_ranges(
    store: Store, check: RangeCheck[T], cuts: Iterable[int], processes: int, progress: Progress | None
) -> list[T] | None:
    """The result of each range, in order, or None if the caller must check the whole campaign itself.

    A range may end only at one of `cuts`, or at the last entry. Call it inside a read transaction.
    """
    if processes < 2 or not (opener := store.opener()):
        return None
    try:
        if store.last() < LONG:
            return None
        return _share_out(store, opener, check, _ranges(store, cuts, processes), processes, progress)
    except Exception:
        # Damage, a lost worker or a system without processes. One range reports whatever is a real fault.
        return None


def _ranges(store: Store, cuts: Iterable[int], processes: int) -> list[_Range]:
    last, ends = store.last(), [0]
    for cut in cuts:
        # A worker has up to three ranges in hand. The last ones shrink, so that all processes end together.
        size = min(last / _RANGES_EACH, (last - ends[-1]) / 3) / processes
        if ends[-1] + size <= cut < last:
            ends.append(cut)
    return [_Range(a + 1, b, _heads(store, a + 1, b)) for a, b in pairwise([*ends, last])]


def _heads(store: Store, first: int, last: int) -> tuple[str, str]:
    return store.seal_of(first - 1)[1], store.seal_of(last)[1]


def _share_out(
    store: Store,
    opener: Callable[[], Store],
    check: RangeCheck[T],
    ranges: list[_Range],
    processes: int,
    progress: Progress | None,
) -> list[T] | None:
    """Every range is offered to the workers, and this process takes back each that none has begun."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    here: dict[_Range, T | None] = {}
    with ExitStack() as stack:
        with starting_workers():
            pool = ProcessPoolExecutor(processes - 1, get_context("spawn"), prepare_worker)
            stack.callback(pool.shutdown, cancel_futures=True)
            elsewhere: Callable[[_Range], T | None] = partial(_check_elsewhere, opener, check)
            futures = {span: pool.submit(elsewhere, span) for span in ranges}
        for span in (span for span in ranges if futures[span].cancel()):
            here[span] = check(store, span.first, span.last)
            if here[span] is None:
                return None
            if progress:
                progress(sum(r.last - r.first + 1 for r in ranges if futures[r].done()))
        results = [here[span] if span in here else futures[span].result() for span in ranges]
    sound = [result for result in results if result is not None]
    return sound if len(sound) == len(ranges) else None


def _check_elsewhere(opener: Callable[[], Store], check: RangeCheck[T], span: _Range) -> T | None:
    with closing(opener()) as store, store.reading():
        # The file may have been replaced since the caller began to read it.
        is_same = _heads(store, span.first, span.last) == span.heads
        return check(store, span.first, span.last) if is_same else None
