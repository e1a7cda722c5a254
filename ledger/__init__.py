"""Record a Mothership campaign. docs/api.md describes everything named in `__all__`."""

import os
import sys

if "eventsourcing.domain" not in sys.modules and (_zone := os.environ.pop("TZINFO_TOPIC", None)) is not None:
    # The library imports whatever this names, as soon as it is itself imported.
    __import__("eventsourcing.domain")
    os.environ["TZINFO_TOPIC"] = _zone

from ledger.application import Ledger, NeedsAccept, Receipt
from ledger.domain import commands
from ledger.domain.entry import Entry
from ledger.domain.events import Event
from ledger.errors import LedgerError, Refused, StorageTrouble
from ledger.history.verify import Verification, verify


def read_rules(path: str | os.PathLike[str]) -> commands.LoadRules:
    """The command that loads a TOML file of house rules. A bad file is refused with its place."""
    from ledger.rules.housefile import parse_rules
    from ledger.textfile import read_text

    text = read_text(path)
    try:
        return commands.LoadRules(parse_rules(text))
    except Refused as error:
        raise Refused("rules_place", place=os.fspath(path), why=error) from None


__all__ = [
    "Entry",
    "Event",
    "Ledger",
    "LedgerError",
    "NeedsAccept",
    "Receipt",
    "Refused",
    "StorageTrouble",
    "Verification",
    "commands",
    "read_rules",
    "verify",
]
