"""`undo`, `void` and `amend`: a marker, and explicit corrections worked out by replay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING

from ledger.deciding.decide import decide
from ledger.deciding.decision import Decision, decides
from ledger.deciding.dice import BorrowedDice, Dice
from ledger.engine.command import Command, Rolling
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each, facts
from ledger.engine.fields import EntryNumber, Prose
from ledger.engine.kinds import AnyAggregate, kind_of
from ledger.engine.sealed_words import events_without_words
from ledger.engine.streams import CAMPAIGN
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.campaign.decide import StartSession
from ledger.game.campaign.model import SessionStarted
from ledger.game.core.overruling import need_reason
from ledger.game.corrections.kept_dice import rolls_of
from ledger.game.corrections.model import (
    CORRECTIONS,
    EntryAmended,
    EntryRetold,
    EntryUndone,
    EntryVoided,
    FieldCorrected,
    Replacement,
    RulingQuestioned,
)
from ledger.game.corrections.secrecy import (
    as_secret,
    brings_own_words,
    has_secret_words,
    hidden_arrivals,
    is_kept,
    is_wholly_secret,
    open_if_known,
    secrets_in,
)
from ledger.game.downtime.model import MotivationNoted
from ledger.words import Cited

if TYPE_CHECKING:
    from ledger.game.corrections.replay import Fork

_FRAMING = ("init", "session start", "session end")


class Undo(Command, words="undo"):
    _: KW_ONLY
    reason: Prose | None = None


@decides(Undo)
def _undo(decision: Decision, command: Undo) -> None:
    entry = decision.past.entry(decision.number - 1)
    while undone := [marker["entry"] for marker in each(entry.events, EntryUndone)]:
        entry = decision.past.entry(min(undone[0], entry.number) - 1)
    if entry.number == 1:
        raise Refused("nothing_to_undo")
    _append_marker(decision, entry, EntryUndone, command.reason)
    # Everything after that entry has been undone, so the sheets go back to how they were before it.
    _restate(decision, _before(decision, entry))
    open_if_known(decision, entry)


def _before(decision: Decision, entry: Entry) -> dict[str, AnyAggregate | None]:
    """What the entry changed, as it was before, found by reversing its events."""
    earlier: dict[str, AnyAggregate | None] = {}
    for event in reversed(entry.events):
        stream = event.originator_id
        if event.whole_state:
            earlier[stream] = _copy_in(decision.past.log.world(entry.number - 1), stream)
        elif (change := event.assignment) and (
            found := earlier.setdefault(stream, _copy_in(decision.world, stream))
        ):
            found.assign(change.field, change.key, change.before)
    return earlier


def _copy_in(world: World, stream: str) -> AnyAggregate | None:
    aggregate = world.aggregate(stream)
    return aggregate and aggregate.copy()


def _append_marker(
    decision: Decision, entry: Entry, kind: type[EntryUndone | EntryVoided], reason: str | None
) -> None:
    """Append the correction's marker.

    It is public if any of the entry is public, and includes the reason only if the entry involves no secret.
    """
    hidden = [event.hidden for event in entry.events]
    decision.about.update(secrets_in(decision, entry))
    decision.secret = entry.secret or bool(decision.about)
    public = not decision.secret or not all(hidden)
    marker: EntryVoided = {"entry": entry.number}
    if reason and not decision.secret:
        marker["reason"] = reason
    decision.append(CAMPAIGN if public else decision.secret_stream, kind, marker)


def _target(decision: Decision, command: Void | Amend) -> Entry:
    """The entry to correct, as it now stands."""
    need_reason(command.reason)
    entry = decision.past.entry(command.entry)
    entry_status = decision.past.status_of(entry.number)
    if entry.is_correction:
        raise Refused("is_correction", entry=entry.number)
    if entry_status.undone_by or (entry_status.voided_by and isinstance(command, Void)):
        raise Refused("already_struck", entry=entry.number, by=entry_status.struck_by)
    was = entry.command["do"] if entry.command else None
    becomes = command.command.words if isinstance(command, Amend) else None
    if (was in _FRAMING or becomes in _FRAMING) and not was == becomes == "session start":
        raise Refused("frames_the_log")
    if becomes and (becomes in (*CORRECTIONS, "reveal") or was == "reveal"):
        raise Refused("cannot_replace")
    return decision.past.corrected(entry) or (
        entry if entry_status.events is None else entry._replace(events=entry_status.events)
    )


def _fork_at(decision: Decision, entry: Entry) -> Fork:
    # Imported late, because only `void` and `amend` replay anything.
    from ledger.game.corrections.replay import Fork

    return Fork(decision.past, entry.number, decision.applies("kept_dice"))


class Void(Command, words="void"):
    entry: EntryNumber
    _: KW_ONLY
    reason: Prose
    accept: bool = False


@decides(Void)
def _void(decision: Decision, command: Void) -> None:
    entry = _target(decision, command)
    _append_marker(decision, entry, EntryVoided, command.reason)
    fork = _fork_at(decision, entry)
    fork.advance(entry.number, entry.events, None)
    _replay(decision, fork, entry)


class Amend(Command, words="amend"):
    entry: EntryNumber
    command: Command
    _: KW_ONLY
    reason: Prose
    accept: bool = False


@decides(Amend)
def _amend(decision: Decision, command: Amend) -> None:
    entry = _target(decision, command)
    new = command.command
    if isinstance(new, Rolling) and new.roll:
        raise Refused("amend_never_rolls")
    if isinstance(new, StartSession):
        new = _with_the_same_start(entry, new)
    if command.keep or is_kept(decision, entry.number):
        new = new.replace(keep=True)
    secrets = secrets_in(decision, entry)
    kept = (
        bool(secrets)
        and decision.applies("secret_amendments")
        and not all(map(decision.past.is_revealed, secrets))
    )
    if secrets and not kept and decision.revision > 1 and has_secret_words(new):
        raise Refused("amends_revealed", entry=entry.number)
    if is_wholly_secret(entry) and decision.applies("secret_amendments"):
        new = as_secret(decision, new)
    fork = _fork_at(decision, entry)
    redone = _in_place_of(decision, fork, entry, new)
    # Refuse, because the earlier reveal would show the players what the amendment asks to hide.
    asked = (
        secrets
        and not kept
        and decision.revision > 1
        and as_secret(decision, command.command) == command.command
    )
    if asked and hidden_arrivals(redone.events) - hidden_arrivals(entry.events):
        raise Refused("amends_revealed", entry=entry.number)
    # An entry that was secret only because it involved something hidden needs `--secret` or `--hidden` once
    # it no longer does.
    hidden = [event.hidden for event in entry.events]
    worded = any(hidden) and as_secret(decision, new) != new and brings_own_words(redone.events)
    unseen = kept and (is_wholly_secret(entry) or all(hidden) or worded)
    if unseen and not redone.secret:
        redone = _in_place_of(decision, fork, entry, new := as_secret(decision, new))
    if unseen and not redone.secret:
        hiring = "motivation" in new.fields and any(event.kind is MotivationNoted for event in entry.events)
        key = "motivation_left_out" if hiring else "cannot_stay_secret"
        raise Refused(key, entry=entry.number, command=Cited(new.words))
    decision.read, decision.readers = redone.read, redone.readers
    decision.about.update(secrets, redone.about)
    typed: Replacement = {"command": new.to_data(), "read": redone.read}
    secret = bool(decision.about) or redone.secret or entry.secret
    public: Replacement = (
        {} if redone.secret or kept else typed if secret else {**typed, "reason": command.reason}
    )
    _retell(decision, EntryAmended, entry, redone.events, public, typed if secret else None)
    replacement = entry._replace(
        events=redone.events, command=typed["command"], private={"about": sorted(redone.about)}
    )
    fork.advance(entry.number, entry.events if decision.past.stands(entry.number) else (), replacement)
    fork.touched.update(event.originator_id for event in entry.events if event.assigns)
    _replay(decision, fork, entry)


def _with_the_same_start(entry: Entry, new: StartSession) -> StartSession:
    """Only the title of a game session can change."""
    first = next((started["after"].get("from") for started in each(entry.events, SessionStarted)), None)
    if new.from_ not in (None, first):
        raise Refused("frames_the_log")
    return new if first is None else new.replace(from_=first)


def _in_place_of(decision: Decision, fork: Fork, entry: Entry, new: Command) -> Decision:
    played = entry.events
    if decision.applies("kept_dice"):
        # Drop the last version's command: that version differs only if an earlier entry was corrected, so its
        # dice were not typed again.
        played = rolls_of([*decision.past.versions_of(entry.number), entry._replace(command=None)])
    dice: Dice = BorrowedDice(played)
    if isinstance(new, Rolling) and new.is_typed:
        dice = Dice(new.dice, totals=new.total)
    fork.now.begin()
    redone = decide(fork.now, entry.number, new, dice, decision.past, decision.known, entry.revision)
    fork.now.roll_back()
    return redone


def _retell(
    decision: Decision,
    kind: type[EntryRetold],
    old: Entry,
    new: Sequence[Event],
    public: Replacement,
    hidden: Replacement | None,
) -> None:
    """Store an entry's new events: the public ones in public, and all of them in the secret stream."""
    changed = facts(new, hidden=False) != facts(old.events, hidden=False)
    if kind is EntryRetold and decision.applies("sealed_words"):
        # Leave a note's text in its original entry, where a later correction can withdraw it.
        new = events_without_words(new, hidden_too=True)
    known = facts(new, hidden=False)
    if public or changed or (known and kind is EntryAmended):
        decision.append(CAMPAIGN, kind, {"entry": old.number, "events": known, **public})
    if hidden is not None:
        decision.append(decision.secret_stream, kind, {"entry": old.number, "events": facts(new), **hidden})


def _replay(decision: Decision, fork: Fork, target: Entry) -> None:
    """Replay later entries until the correction makes no more difference, then update the real sheets."""
    applies = decision.applies("secret_corrections")
    if applies and not (fork.rejoined or fork.only_threads_differ):
        # Depend on every later secret. Listing only the affected ones would reveal which they are.
        decision.about.update(decision.past.kept_after(target.number))
    for entry in fork.later(decision.past.thorough):
        played = fork.only_new(entry, fork.play(entry)) if applies else fork.play(entry)
        changed = facts(played.events) != facts(entry.events)
        fork.advance(entry.number, entry.events, entry._replace(events=played.events) if changed else entry)
        if not changed and not played.questions:
            continue
        secrets = secrets_in(decision, entry) | played.about
        decision.about.update(secrets)
        if changed:
            _retell(decision, EntryRetold, entry, played.events, {}, {} if secrets else None)
        for question in played.questions:
            decision.emit(
                decision.secret_stream if secrets else CAMPAIGN,
                RulingQuestioned,
                entry=entry.number,
                **question,
            )
    if decision.past.thorough or not fork.rejoined:
        _restate(decision, {stream: fork.now.aggregate(stream) for stream in fork.touched})
    open_if_known(decision, target)


def _restate(decision: Decision, right: Mapping[str, AnyAggregate | None]) -> None:
    """Correct each aggregate to its right state. None means that it should never have existed."""
    for stream in sorted(right):
        wanted, held, kind = right[stream], _copy_in(decision.world, stream), kind_of(stream)
        if held is None:
            if wanted is not None:
                decision.append(stream, kind.added, {"state": dict(wanted.state)})
            continue
        if wanted is None:
            wanted = held.copy()
            wanted.assign("void", None, True)
        for field, key in held.differences(wanted):
            change: FieldCorrected = {
                "field": field,
                "before": held.value(field, key),
                "after": wanted.value(field, key),
            }
            decision.append(stream, kind.corrected, change if key is None else {**change, "key": key})
