"""Record a Mothership campaign. docs/api.md describes everything named in `__all__`."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

# Imported before `eventsourcing`, whose `typing_extensions` makes every later type declaration slower.
from ledger import commands

if "eventsourcing.domain" not in sys.modules and (_zone := os.environ.pop("TZINFO_TOPIC", None)) is not None:
    # The library imports whatever this names, as soon as it is itself imported.
    __import__("eventsourcing.domain")
    os.environ["TZINFO_TOPIC"] = _zone

# Imported here, so that it loads near the top of Python's frame stack: see `cli.__main__`.
import eventsourcing.persistence  # noqa: F401

from ledger.application import Ledger, NeedsAccept, Receipt
from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.errors import LedgerError, Refused, StorageTrouble
from ledger.game.campaign.decide import LoadRules

if TYPE_CHECKING:
    from ledger.history.verify import Verification, verify
    from ledger.importing.recording import Imported
else:

    def __getattr__(name: str) -> object:
        """Verifying is imported on first use, so that a quick command does not pay for it."""
        if name not in ("Verification", "verify"):
            raise AttributeError(name)
        return getattr(import_module("ledger.history.verify"), name)


def read_rules(path: str | os.PathLike[str], encoding: str | None = None) -> LoadRules:
    """The command that loads a TOML file of house rules. A bad file is refused with its place."""
    from ledger.game.campaign.rules.file import parse_rules
    from ledger.textfile import read_text

    text = read_text(path, encoding)
    try:
        return LoadRules(parse_rules(text))
    except Refused as error:
        raise Refused("rules_place", place=os.fspath(path), why=error) from None


def import_file(
    ledger: Ledger,
    path: str | os.PathLike[str],
    *,
    update: bool = False,
    dry_run: bool = False,
    hidden: bool = False,
    note: str | None = None,
    key: str | None = None,
    played_at: str | None = None,
    link: str | None = None,
    encoding: str | None = None,
) -> "Imported":
    """Record the characters in a roster, a forum sheet or a JSON export, all of them or none.

    The options are those of `mledger import`. docs/import.md describes the files and the answer.
    """
    from ledger.importing.recording import import_bytes
    from ledger.textfile import read_bytes

    common = {"note": note, "key": key, "played_at": played_at, "link": link}
    raw = read_bytes(path)
    return import_bytes(ledger, raw, os.fspath(path), common, update, dry_run, hidden, encoding=encoding)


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
    "import_file",
    "read_rules",
    "verify",
]
