"""Notes."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger.deciding.decision import Decision, decides
from ledger.engine.command import Command
from ledger.engine.fields import Open, Own, Prose, Who
from ledger.engine.secret_options import MayBeSecret
from ledger.engine.stored_types import without_empty
from ledger.engine.streams import CAMPAIGN
from ledger.errors import Refused
from ledger.game.story.model import NoteWritten
from ledger.words import comparable


class Note(MayBeSecret, words="note"):
    word_fields = ("text", *Command.word_fields)
    text: Open[Prose]
    _: KW_ONLY
    who: Own[Who | None] = None


class Say(Command, words="say", since=3):
    """A note for the whole table. Unlike `note`, it never asks who should read it."""

    word_fields = Note.word_fields
    text: Open[Prose]
    _: KW_ONLY
    who: Own[Who | None] = None


@decides(Say)
def _say(decision: Decision, command: Say) -> None:
    _note(decision, Note(command.text, who=command.who))


@decides(Note)
def _note(decision: Decision, command: Note) -> None:
    if not comparable(command.text):
        raise Refused("empty_note")
    sheet = None if command.who is None else decision.one_party(command.who, in_play=False)
    if command.secret:
        note = without_empty(NoteWritten(text=command.text, of=sheet["id"] if sheet else ""))
        decision.emit(decision.keep_secret(), NoteWritten, **note)
    else:
        decision.emit(sheet or CAMPAIGN, NoteWritten, text=command.text)
