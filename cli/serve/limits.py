"""The server's size and rate limits. docs/api.md links here."""

import time
from typing import NamedTuple

from ledger import Refused

BODY_BYTES = 16_384
BODY_SECONDS = 10
LINE = 2_000
KEY = 200
CONNECTIONS = 256
# How many requests may wait for the next entry, and for how long.
WAITING = 100
WAIT_SECONDS = 25
# How many of each seat's withdrawn keys are remembered.
WITHDRAWN = 100
# The size of one page of the log. A page always has at least one entry.
LOG_ENTRIES = 500
LOG_BYTES = 500_000


class TooBig(Refused):
    pass


class TooMany(Refused):
    pass


class Rate(NamedTuple):
    name: str
    at_once: int
    per_second: float


REQUESTS = Rate("requests", 1_000, 100)
LINES = Rate("lines", 200, 5)
ENTRIES = Rate("entries", 60, 1)
SEATS = Rate("seats", 30, 0.5)
# The answers given while making a character.
ANSWERS = Rate("answers", 300, 5)
FILES = Rate("files", 20, 0.2)


class Allowances:
    """What is left of each rate limit for each caller. Addresses are not used: a tunnel shares one."""

    def __init__(self) -> None:
        self._left: dict[tuple[Rate, str], tuple[float, float]] = {}

    def spend(self, rate: Rate, asker: str, cost: int = 1) -> None:
        """Spend from an allowance, or refuse if too little is left. A negative `cost` is a refund."""
        now = time.monotonic()
        left, then = self._left.get((rate, asker), (rate.at_once, now))
        left = min(rate.at_once, left + (now - then) * rate.per_second)
        if left < cost:
            raise TooMany("serve.too_many")
        self._left[rate, asker] = left - cost, now
