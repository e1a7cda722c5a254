"""What a sheet owns and owes, in words."""

from ledger.engine.world import World
from ledger.game.ships.model import Party
from projections.subjects.gear import items_of
from projections.subjects.money import debts_of
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary


def holdings_of(words: Vocabulary, party: Party, world: World) -> dict[str, list[str]]:
    """Lines of text, by the field that heads them."""
    return {
        "items": [", ".join(items_of(words, party, world))],
        "credits": [money(words, party["credits"])] if "credits" in party else [],
        "debts": debts_of(words, party, world),
    }
