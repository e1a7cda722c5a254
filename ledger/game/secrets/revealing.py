"""Revealing a secret roll, a secret note, or a hidden creature, ship or counter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from typing import ClassVar

from ledger.deciding.decision import Decision, decides
from ledger.deciding.steps import Task
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.fields import Prose
from ledger.engine.streams import CAMPAIGN, SECRET, WORDS, Stream, stream_named
from ledger.errors import Refused
from ledger.game.core.advantage import use_up
from ledger.game.core.checks import aftermath
from ledger.game.core.free_rolls import after_table
from ledger.game.core.model.character import OUT_OF_PLAY
from ledger.game.core.model.rolls import CheckRolled, PanicRolled, TableRolled
from ledger.game.core.panic import after_panic
from ledger.game.secrets.model import CommandSealed, SecretRevealed
from ledger.game.secrets.sealing import unseal
from ledger.game.secrets.unhiding import Hideable, hideable, hideable_named, unhide


class Reveal(Command, words="reveal"):
    options_since: ClassVar = {"reason": 3}
    what: str | int
    _: KW_ONLY
    # Overrules a shortage of credits or items that has arisen since the command was sealed.
    reason: Prose | None = None


@decides(Reveal)
def _reveal(decision: Decision, command: Reveal) -> None:
    typed = str(command.what).strip().removeprefix("#")
    if not (typed.isascii() and typed.isdigit() and len(typed) < 12):
        _reveal_hidden(decision, [hideable_named(decision, str(command.what))])
        return
    number = int(typed)
    recorded = decision.past.entry(number)
    if _share_words(decision, recorded):
        return
    standing = decision.past.corrected(recorded)
    # A secret that was struck out can be shown too, so that players can see what was rolled again.
    entry = standing or recorded
    if number >= decision.number:
        raise Refused("not_secret", entry=number)
    secret = Stream(SECRET, number, hidden=True)
    events = [event for event in entry.events if event.originator_id == str(secret)]
    arrivals = [event.who for event in entry.events if event.whole_state and event.hidden and event.who]
    if entry.is_correction:
        _reveal_correction(decision, entry)
    elif not events and (hidden := _still_hidden(decision, arrivals)):
        # The entry may have been a secret of another kind before it was amended.
        earlier = decision.revision > 1 and secret.id in _secrets_of(decision, recorded)
        _reveal_hidden(decision, hidden, [secret.id] * earlier)
    else:
        _reveal_entry(decision, recorded, entry, [secret.id] if events else [])
        _take_effect(decision, events if standing else ())
        if standing and any(event.kind is CommandSealed for event in events):
            unseal(decision, entry, command.reason)


def _share_words(decision: Decision, recorded: Entry) -> bool:
    """Share the words that an entry withheld with `--keep`, and return whether it had any."""
    if decision.replay:
        played = each(decision.replay.events, SecretRevealed)
        shared = [revealed for revealed in played if stream_named(revealed["secret"]).kind == WORDS]
    else:
        holder = decision.past.worded(recorded.number)
        words = SecretRevealed(secret=Stream(WORDS, holder.number).id, entries=[holder.number])
        shared = [words] if decision.past.keeps_words(holder) else []
    for revealed in shared:
        decision.emit(CAMPAIGN, SecretRevealed, **revealed)
    return bool(shared)


def _still_hidden(decision: Decision, ids: Iterable[str]) -> list[Hideable]:
    return [state for id in ids if (state := hideable(decision, id)) and state["hidden"]]


def _secrets_of(decision: Decision, recorded: Entry) -> set[str]:
    return {
        id for version in (recorded, *decision.past.corrections_of(recorded.number)) for id in version.about
    }


def _reveal_entry(decision: Decision, recorded: Entry, entry: Entry, secrets: list[str]) -> None:
    if hidden := _still_hidden(decision, sorted({*entry.about, *(e.who for e in entry.events if e.who)})):
        raise Refused("reveal_creature", entry=entry.number, name=hidden[0]["name"])
    if decision.revision > 1:
        # Include every secret that the entry or its amendments created, so that each one can be revealed.
        involved = _secrets_of(decision, recorded)
        secrets = sorted({*secrets, *(id for id in involved if stream_named(id).number == entry.number)})
        if not decision.replay:
            # The reveal itself has a secret part if the entry also involves a secret that is still kept.
            decision.about.update(
                id for id in involved if id not in secrets and not decision.past.is_revealed(id)
            )
    if not decision.replay:
        secrets = [secret for secret in secrets if not decision.past.is_revealed(secret)]
    if not secrets:
        raise Refused("not_secret", entry=entry.number)
    _open(decision, secrets, itself=False)


def _reveal_correction(decision: Decision, entry: Entry) -> None:
    """Open a correction that is withheld although all its secrets are now revealed."""
    if not decision.replay:
        if not entry.secret or decision.past.is_open(entry.number):
            raise Refused("not_secret", entry=entry.number)
        if kept := [stream_named(id).number for id in entry.about if not decision.past.is_revealed(id)]:
            raise Refused("reveal_first", entry=entry.number, entries=[f"#{n}" for n in sorted({*kept})[:12]])
    decision.emit(CAMPAIGN, SecretRevealed, secret=Stream(SECRET, entry.number).id, entries=[entry.number])


def _take_effect(decision: Decision, secrets: Iterable[Event]) -> None:
    tasks: list[Task] = []
    for event in secrets:
        sheet = decision.world.find(event.who or "")
        if sheet is None or sheet["status"] in OUT_OF_PLAY:
            continue
        if check := event.check:
            use_up(decision, sheet, check)
            tasks.append(
                (sheet, aftermath("check" if event.of(CheckRolled) else "save", check, check.get("cost")))
            )
        elif panic := event.of(PanicRolled):
            use_up(decision, sheet, panic)
            tasks += after_panic(decision, sheet, panic)
        elif rolled := event.of(TableRolled):
            tasks += after_table(decision, sheet, rolled)
    for task in tasks:
        decision.run([task])


def _reveal_hidden(decision: Decision, states: list[Hideable], also: Sequence[str] = ()) -> None:
    for state in states:
        unhide(decision, state)
    _open(decision, [*(state["id"] for state in states), *also], itself=True)


def _open(decision: Decision, secrets: list[str], itself: bool) -> None:
    """Reveal each secret, listing the entries that involve it and no secret that is still kept."""
    if decision.replay:
        for revealed in each(decision.replay.events, SecretRevealed):
            decision.emit(CAMPAIGN, SecretRevealed, **revealed)
        return
    past = decision.past
    for secret in secrets:
        entries = [
            number
            for number in past.indexed("about", secret)
            if all(other in secrets or past.is_revealed(other) for other in past.log.entry(number).about)
        ]
        decision.emit(CAMPAIGN, SecretRevealed, secret=secret, entries=entries + [decision.number] * itself)
