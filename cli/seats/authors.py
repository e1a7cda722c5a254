"""Distinguishing a player's entries from the Warden's."""

import os

from ledger import Entry

# A player with no character yet cannot be an entry's `by`, so their entries' keys get this prefix.
_NEWCOMER = "newcomer/"


def newcomer_key() -> str:
    return _NEWCOMER + os.urandom(8).hex()


def is_players(entry: Entry) -> bool:
    return bool(entry.by or (entry.command and entry.command.get("key", "").startswith(_NEWCOMER)))
