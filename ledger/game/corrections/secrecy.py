"""How secret a correction is. The answer never depends on what a withheld entry holds."""

from __future__ import annotations

from collections.abc import Iterable

from ledger.deciding.decision import Decision
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.sealed_words import words_of
from ledger.engine.secret_options import Sealable
from ledger.engine.streams import CAMPAIGN, SECRET, Stream, stream_named
from ledger.game.secrets.model import SecretRevealed
from ledger.game.secrets.sealing import Whisper
from ledger.game.story.model import NoteWritten


def secrets_in(decision: Decision, entry: Entry) -> set[str]:
    """The secrets that an entry involves, as it was recorded or as it has been amended."""
    secrets = set(entry.about)
    if entry.is_correction:
        return secrets
    secrets.update(stream_named(event.originator_id).id for event in entry.events if event.hidden)
    if (amendments := decision.past.amendments_of(entry.number)) and decision.applies("secret_corrections"):
        secrets.update(secret for amendment in amendments for secret in amendment.about)
    return secrets


def is_wholly_secret(entry: Entry) -> bool:
    """Whether an entry creates a secret (a roll, a note or a hidden thing), and does not just involve one."""
    return any(
        event.hidden and stream_named(event.originator_id).number == entry.number for event in entry.events
    )


def as_secret(decision: Decision, command: Command) -> Command:
    """The command with `--secret` or `--hidden`, if it takes either."""
    if isinstance(command, Sealable) and not decision.applies("sealed_commands"):
        return command
    return command.replace(**{flag: True for flag in ("secret", "hidden") if flag in command.fields})


def has_secret_words(command: Command) -> bool:
    """Whether the command has free text that is meant to be kept from the players."""
    given = vars(command)
    keeps = command.keep and bool(words_of(command.to_data()))
    secret_note = isinstance(command, Whisper) or ("text" in given and "secret" in given)
    return keeps or secret_note or "motivation" in given


def is_kept(decision: Decision, number: int) -> bool:
    """Whether an entry's latest version has `--keep`, and has not been shared or revealed since."""
    past = decision.past
    command = past.versions_of(number)[-1].command
    return bool(command and "keep" in command) and not past.is_open(past.worded(number).number)


def hidden_arrivals(events: Iterable[Event]) -> set[str]:
    """The kinds of hidden aggregate that these events create."""
    return {stream_named(e.originator_id).kind for e in events if e.whole_state and e.hidden}


def brings_own_words(events: Iterable[Event]) -> bool:
    return any(event.whole_state or event.kind is NoteWritten for event in events)


def open_if_known(decision: Decision, target: Entry) -> None:
    """Make a correction public if all its secrets are revealed, unless it takes back one of those reveals."""
    closed = {revealed["secret"] for revealed in each(target.events, SecretRevealed)}
    if not decision.about or not all(map(decision.past.is_revealed, decision.about)):
        return
    if not closed or (closed.isdisjoint(decision.about) and decision.applies("secret_corrections")):
        decision.emit(
            CAMPAIGN, SecretRevealed, secret=Stream(SECRET, decision.number).id, entries=[decision.number]
        )
