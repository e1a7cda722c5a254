"""Sealed commands, and secrets that are revealed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import Event, each
from ledger.engine.streams import SECRET, stream_named
from ledger.game.core.model.holdings import Stock
from ledger.game.gear.model import ItemChanged
from ledger.game.secrets.model import CommandLapsed, CommandSealed, LabelPrepared, SecretRevealed
from projections.telling.lines import LogLine, details, numbers
from projections.telling.registry import Weight, in_log, in_log_with_who, in_story
from projections.telling.sentences import sentences
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the log


@in_log(SecretRevealed)
def _revealed(words: Vocabulary, data: SecretRevealed) -> list[LogLine]:
    entries = numbers(words, data["entries"])
    return [LogLine(words.say("secret_revealed" if entries else "secret_revealed_none", entries=entries))]


@in_log_with_who(CommandSealed)
def _sealed(words: Vocabulary, data: CommandSealed, who: str | None) -> list[LogLine]:
    events = [Event(stream, 0, topic, fields) for stream, topic, fields in data["events"]]
    told = [line.text for event in events for line in sentences(words, event)[:1]]
    # A handover is stored under the receiver, so the giver's only event may be a smaller stock.
    given = [stock for stock in each(events, ItemChanged) if _count(stock["after"]) < _count(stock["before"])]
    effects = "; ".join(told or [_stock_left(words, stock) for stock in given])
    spends = given or (who and any(event.data.get("from") == who for event in events))
    return [
        LogLine(words.say("sealed", effects=effects or words.say("sealed_nothing")), "owed"),
        *details(words.say("not_reserved") if spends else None),
    ]


def _count(stock: Stock | None) -> int:
    return stock["count"] if stock else 0


def _stock_left(words: Vocabulary, change: ItemChanged) -> str:
    before, after = _count(change["before"]), _count(change["after"])
    return words.say("stock", item=words.item(change["key"]), before=before, after=after)


@in_log(LabelPrepared)
def _prepared(words: Vocabulary, data: LabelPrepared) -> list[LogLine]:
    key = "label_waits" if data["after"] else "label_dropped"
    return [] if "cause" in data else [LogLine(words.say(key, label=data["after"]))]


in_log(CommandLapsed)(lambda words, data: [LogLine(words.say("lapsed"))])


# ---- the story


in_story(LabelPrepared)(lambda draft, data: draft.small_print())


@in_story(SecretRevealed)
def _secret_clauses(draft: BeatDraft, revealed: SecretRevealed) -> None:
    secret, history = stream_named(revealed["secret"]), draft.wording.history
    if secret.kind == SECRET:
        draft.full_stop()
        # The secret is retold just before this clause, unless it was struck out or is a sealed command.
        stands = history.corrected(history.entry(secret.number))
        recalled = stands and not any(each(stands.events, CommandSealed))
        draft.say("comes_out.recalled" if recalled else "comes_out", Weight.NOTABLE)


@in_story(CommandSealed)
def _sealed_clauses(draft: BeatDraft, sealed: CommandSealed) -> None:
    # A revealed command is told at its `reveal`, where it takes effect.
    if not draft.wording.history.is_open(draft.entry.number):
        draft.verbatim()
