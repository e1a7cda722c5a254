"""What a character or a ship can own and owe."""

from typing import Annotated, NotRequired, TypedDict

from ledger.engine.stored_types import Since
from ledger.game.gear.rules.armory import Weapon, Worn


class Stock(TypedDict):
    """So many of one item, apart from a weapon that is in hand and the armor that is worn.

    A count of 0 is not a possession. It stays for a weapon, armor, magazines or stimpaks, to say that this
    sheet counts them, so that they can run out.
    """

    count: int
    # Its figures, if they are not those of the list.
    weapon: NotRequired[Weapon]
    armor: NotRequired[Worn]


class Debt(TypedDict):
    amount: int
    # The id of the creditor, if that is a character or a ship.
    holder: NotRequired[str]
    # For a ship's debt, the ids of the player characters whose Minimum Stress it raises.
    crew: NotRequired[list[str]]


class Holdings(TypedDict, total=False):
    # Below zero only if the Warden allowed it, or after a correction.
    credits: Annotated[int, Since(2)]
    # By the id of a listed item, or a name of the table's own.
    items: Annotated[dict[str, Stock], Since(2)]
    # By creditor.
    debts: Annotated[dict[str, Debt], Since(2)]
