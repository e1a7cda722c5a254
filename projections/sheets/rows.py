"""One line of the board."""

from typing import NamedTuple


class Row(NamedTuple):
    id: str
    name: str
    hidden: bool
    stress: int | None
    # Each is the present value and its maximum.
    health: tuple[int | None, int | None]
    wounds: tuple[int | None, int | None]
    # None in a row that has only a name and notes.
    ap: int | None
    dr: int | None
    # Status, Bleeding, Conditions and place, in the reader's language.
    notes: list[str]
    # Formatted. None if the character has never had credits.
    credits: str | None = None


def plain_row(id: str, name: str, notes: list[str], hidden: bool = False) -> Row:
    """A row that is not a character's: a label, a ship or the day."""
    return Row(id, name, hidden, None, (None, None), (None, None), None, None, notes)
