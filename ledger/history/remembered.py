"""Keeping decoded entries for a reader that passes over them many times."""

from collections.abc import Iterator
from functools import lru_cache

from ledger.engine.entry import Entry
from ledger.history.log import Log

_PAGE = 50
# An entry takes about 4 kB.
_PAGES_KEPT = 300


class RememberedEntries:
    """`Log.entries` within one transaction. In an audit, each correction reads all that follows it."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._page = lru_cache(_PAGES_KEPT)(lambda start: list(log.entries(start, start + _PAGE - 1)))

    def __call__(self, first: int, last: int) -> Iterator[Entry]:
        for start in range(first - (first - 1) % _PAGE, last + 1, _PAGE):
            if first <= start <= last - _PAGE + 1:
                yield from self._page(start)
            else:
                yield from self._log.entries(max(first, start), min(last, start + _PAGE - 1))
