"""Turning a decided command into the rows of one sealed entry, with what is public apart from what is not."""

from __future__ import annotations

import os
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from ledger.deciding.decision import Decision
from ledger.engine.command import Command
from ledger.engine.entry import CommandAsTyped, Entry, HiddenOpening, Opening, ScriptMark
from ledger.engine.event import each
from ledger.engine.sealed_words import command_without_words, events_without_words, words_of
from ledger.game.campaign.model import SessionEnded
from ledger.game.corrections.model import EntryAmended
from ledger.history import codec
from ledger.history.schema import SCHEMA, schema_needed
from ledger.store import chain
from ledger.store.chain import Sealed

if TYPE_CHECKING:
    from ledger.history.fingerprint import Fingerprint

_SALT_BYTES = 16


class Original(NamedTuple):
    """What a merged entry keeps from the other copy. Ids and entry numbers are already this copy's."""

    identity: str
    at: str
    by: str | None
    script: ScriptMark | None
    # A script's fingerprint covers the salts of its secret entries, so they must not change.
    salt: str | None


def seal_entry(
    decision: Decision,
    command: Command,
    head: str,
    script: Fingerprint | None,
    by: str | None,
    original: Original | None,
) -> tuple[Sealed, Entry]:
    session = decision.world.campaign.state["session"]
    ended = any(event.of(SessionEnded) for event in decision.events)
    typed: CommandAsTyped = (
        {"command": command.to_data(), "read": decision.read}
        if decision.read
        else {"command": command.to_data()}
    )
    private: HiddenOpening = {}
    public: Opening = {
        "at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "session": session["number"] if session["open"] or ended else None,
        "rules": decision.revision,
        "schema": SCHEMA,
    }
    salt = (original and original.salt) or os.urandom(_SALT_BYTES).hex()
    # A player's own words stay public, so that the Warden cannot erase an objection.
    seals_words = not by and decision.applies("sealed_words")
    if decision.secret:
        private = {"about": sorted(decision.about), "salt": salt, "command": typed["command"]}
        if decision.read:
            private["read"] = decision.read
        if decision.readers:
            private["readers"] = decision.readers
        if decision.shows_command:
            public = {**public, **typed}
            if seals_words:
                public["command"] = command_without_words(typed["command"])
    elif seals_words and (words := words_of(typed["command"])):
        public = {**public, **typed, "command": command_without_words(typed["command"])}
        public["words"] = "kept" if _keeps(command, decision) else "table"
        private = {"words": words, "salt": salt}
    else:
        public = {**public, **typed}
    if script and (mark := script.note(decision.number, private.get("salt"))):
        public["script"] = mark
    if by:
        (private if decision.readers else public)["by"] = by
    if original:
        public["at"], public["merged"] = original.at, original.identity
        if original.script:
            public["script"] = original.script
    draft = Entry(
        decision.number,
        "",
        None,
        typed["command"],
        decision.events,
        "",
        decision.secret,
        False,
        public,
        private,
    )
    public["schema"] = schema_needed(draft)
    if not public["schema"]:
        raise TypeError(f"{command!r} gave events that do not fit their declarations")
    events = events_without_words(decision.events) if seals_words else decision.events
    sealed = chain.seal(head, decision.number, codec.rows_of(decision.number, public, private, events))
    # Decode the sealed rows, so that the returned entry shares no mutable data with the world.
    return sealed, codec.entry_of(sealed)


def _keeps(command: Command, decision: Decision) -> bool:
    """An amendment may have inherited `--keep` from the entry that it replaces."""
    amendments = each(decision.events, EntryAmended)
    return command.keep or any("keep" in amended.get("command", ()) for amended in amendments)
