"""Lines of text, and helpers that build them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from projections.telling.vocabulary import Vocabulary


class LogLine(NamedTuple):
    """Plain text, never markup. `tone` is `good`, `bad`, `alarm`, `owed`, `title`, `detail` or empty."""

    text: str
    tone: str = ""
    # The part of the text that the tone is about, if not all of it.
    loud: str = ""


Kind = TypeVar("Kind")


def runs(items: Iterable[Kind], key: Callable[[Kind], object]) -> Iterator[tuple[Kind, int]]:
    """Pairs of an item and a count. Three or more equal items in a row become one pair."""
    for _, group in groupby(items, key):
        alike = list(group)
        yield from [(alike[0], len(alike))] if len(alike) > 2 else ((item, 1) for item in alike)


def times(words: Vocabulary, text: str, count: int) -> str:
    return words.say("repeated", text=text, count=count) if count > 1 else text


def details(*texts: str | None) -> list[LogLine]:
    return [LogLine(text, "detail") for text in texts if text]


def because(text: str, *reasons: str) -> str:
    told = "; ".join(filter(None, reasons))
    return f"{text} ({told})" if told else text


def numbers(words: Vocabulary, entries: list[int]) -> list[str]:
    """`#3, #4, #9`, cut short when there are many."""
    more = [words.say("more", count=len(entries) - 12)] if entries[12:] else []
    return [f"#{n}" for n in entries[:12]] + more
