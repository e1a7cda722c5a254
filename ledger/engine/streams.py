"""The names of streams, such as `campaign`, `c7`, `c7-2` and `hidden/s9`."""

import re
from functools import lru_cache
from typing import NamedTuple, TypedDict

HIDDEN = "hidden/"
CAMPAIGN = "campaign"
CHARACTER = "c"
SHIP = "ship"
STASH = "stash"
COUNTER = "counter"
THREAD = "thread"
# The secret rolls, notes or correction markers of one entry. They assign nothing, so have no aggregate.
SECRET = "s"
# The words that one entry withholds with `--keep`. This is no real stream, only an id for `reveal`.
WORDS = "w"


class Stream(NamedTuple):
    kind: str
    # The entry that began the stream, or 0 for the campaign's.
    number: int = 0
    hidden: bool = False
    # The stream's position among those of its kind that the same entry began.
    ordinal: int = 1

    @property
    def id(self) -> str:
        """The name without `hidden/`, which is how events and secrets refer to it."""
        return f"{self.kind}{self.number or ''}" + (f"-{self.ordinal}" if self.ordinal > 1 else "")

    def __str__(self) -> str:
        return HIDDEN + self.id if self.hidden else self.id


@lru_cache(maxsize=4096)
def stream_named(name: str) -> Stream:
    """Parse a stream's name. A malformed name gives a stream whose kind is empty."""
    found = re.fullmatch(f"({HIDDEN})?([a-z]+)(?:([1-9][0-9]{{0,11}})(?:-([2-9]|[1-9][0-9]{{1,3}}))?)?", name)
    return Stream(found[2], int(found[3] or 0), bool(found[1]), int(found[4] or 1)) if found else Stream("")


class Named(TypedDict):
    """The fields that every aggregate's state has, except the campaign's."""

    id: str
    name: str
    hidden: bool
    void: bool


def stream_of(state: Named) -> str:
    return HIDDEN + state["id"] if state["hidden"] else state["id"]
