"""What can go wrong, as a catalogue key and its fields, so that it reads in either language."""

from __future__ import annotations

from ledger.messages import Message, without_passwords


class LedgerError(Message, Exception):
    """Any failure that the ledger explains. Its text gives the cause and the remedy. Nothing was recorded."""

    exit_status = 2


class Refused(LedgerError):
    """Bad input."""


class NeedsDice(Refused):
    """A roll has no faces and cannot be left owed. `sides` has those of each of its dice."""

    def __init__(self, sides: list[int]) -> None:
        dice = [f"{sides.count(kind)}d{kind}" for kind in dict.fromkeys(sides)]
        super().__init__("needs_dice", dice=dice)
        self.sides = sides


class StorageTrouble(LedgerError):
    """The campaign is locked, damaged, unreachable or of a newer format."""

    exit_status = 3


class Damaged(StorageTrouble):
    """An entry is not what was sealed. `entry` is the first such entry."""

    def __init__(self, entry: int, why: str) -> None:
        super().__init__("damaged_entry", entry=entry, why=Message(f"damage_{why}"))
        self.entry = entry
        self.why = why


def excerpt(text: object) -> str:
    """Enough of a user's text to recognise it in an error."""
    shown = without_passwords(str(text))
    return shown if len(shown) <= 70 else shown[:69] + "…"
