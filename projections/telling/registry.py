"""Which function tells which event, and what the subjects need in order to declare one."""

from collections.abc import Callable
from enum import IntEnum
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ledger.engine.event import Event, each
from projections.telling.lines import LogLine
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft

Kind = TypeVar("Kind")
LogTeller = Callable[[Vocabulary, Kind], list[LogLine]]
LogTellerWithWho = Callable[[Vocabulary, Kind, str | None], list[LogLine]]
StoryTeller = Callable[["BeatDraft", Kind], None]
LOG_TELLERS: dict[type, LogTeller[Event]] = {}
STORY_TELLERS: dict[type, StoryTeller[Event]] = {}


class Weight(IntEnum):
    """How much a clause matters to the story."""

    # Told only in a full recap.
    CLERICAL = 0
    # Told as part of a beat.
    ROUTINE = 1
    # Enough for a beat by itself.
    NOTABLE = 2


class Occasion(NamedTuple):
    """Something that several characters did at once.

    It opens the sentence, and each gets a `short` clause.
    """

    opening: str
    short: str
    # Leave out the short clause of a character who has any other clause.
    implied: bool = False


def in_log(*kinds: type[Kind]) -> Callable[[LogTeller[Kind]], LogTeller[Kind]]:
    """Register the log's lines for these events. Every event needs them."""

    def register(teller: LogTeller[Kind]) -> LogTeller[Kind]:
        for kind in kinds:
            LOG_TELLERS[kind] = lambda words, event: teller(words, next(each([event], *kinds)))
        return teller

    return register


def in_log_with_who(*kinds: type[Kind]) -> Callable[[LogTellerWithWho[Kind]], LogTellerWithWho[Kind]]:
    """As `in_log`, for a function that also takes the id of the event's character."""

    def register(teller: LogTellerWithWho[Kind]) -> LogTellerWithWho[Kind]:
        for kind in kinds:
            LOG_TELLERS[kind] = lambda words, event: teller(words, next(each([event], *kinds)), event.who)
        return teller

    return register


def in_story(*kinds: type[Kind]) -> Callable[[StoryTeller[Kind]], StoryTeller[Kind]]:
    """Register a recap's clauses for these events. For any other event, a recap quotes the log."""

    def register(teller: StoryTeller[Kind]) -> StoryTeller[Kind]:
        for kind in kinds:
            STORY_TELLERS[kind] = lambda draft, event: teller(draft, next(each([event], *kinds)))
        return teller

    return register


def log_teller(kind: type) -> LogTeller[Event]:
    _import_subject(kind)
    return LOG_TELLERS[kind]


def story_teller(kind: type) -> StoryTeller[Event] | None:
    _import_subject(kind)
    import_module("projections.subjects.core.character_story")
    return STORY_TELLERS.get(kind)


def _import_subject(kind: type) -> None:
    if kind not in LOG_TELLERS:
        subject = kind.__module__.removeprefix("ledger.game.").replace(".model", "")
        import_module(f"projections.subjects.{subject}")
