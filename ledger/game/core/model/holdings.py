"""What a character or a ship can own and owe."""

from typing import Annotated, NotRequired, TypedDict

from ledger.engine.stored_types import Since
from ledger.game.gear.rules.armory import Weapon, Worn


class Stock(TypedDict):
    """A quantity of one item, not counting the weapon in hand or the armor that is worn.

    A count of 0 is kept for weapons, armor, magazines and stimpaks. It records that this sheet tracks the
    item, so that the character can run out of it.
    """

    count: int
    # The item's figures, if they differ from the equipment list's.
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
