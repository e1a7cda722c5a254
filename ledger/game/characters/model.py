"""The event for dice that were rolled ahead of a new character. The campaign holds them."""

from ledger.engine.topics import ItemChange, event
from ledger.game.campaign.model import KeptDice


@event("newcomer.changed", "newcomers", since=3)
class NewcomerChanged(ItemChange[KeptDice]):
    """The key is the player's name. The cause `used` means that a character was made from the dice."""
