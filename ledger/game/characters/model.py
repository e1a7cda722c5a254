"""The event for dice that were rolled ahead of a new character. The campaign holds them."""

from ledger.engine.topics import ItemChange, event
from ledger.game.campaign.model import KeptDice


@event("newcomer.changed", "newcomers", since=3)
class NewcomerChanged(ItemChange[KeptDice]):
    """The key is the name of whoever rolled. With the cause `used`, a character was made from the dice."""
