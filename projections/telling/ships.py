"""A ship's figures in words, for its sheet, the board and its arrival."""

from ledger.game.ships.model import ShipFigure, ShipSheet
from ledger.game.ships.rules import CLASSES, SHIP_STATS
from projections.telling.vocabulary import Vocabulary


def ship_class(words: Vocabulary, ship: ShipSheet) -> str:
    numerals = dict(enumerate(CLASSES))
    numeral = numerals.get(ship["class"], ship["class"])
    rated = f"J{ship['jump_rating']}C-{numeral}" if "jump_rating" in ship else numeral
    return words.say("ship_class", numeral=rated)


def _listed(words: Vocabulary, ship: ShipSheet, *fields: ShipFigure) -> list[str]:
    return [f"{words.term('field', field)} {ship[field]}" for field in fields if ship[field] is not None]


def ship_gauges(words: Vocabulary, ship: ShipSheet) -> list[str]:
    """What runs down in play. A ship that never had Hull, Megadamage or cores is not told so."""
    hull = [f"{words.term('field', 'hull')} {ship['hull']}/{ship['max_hull']}"] if ship["max_hull"] else []
    fields: tuple[ShipFigure, ...] = ("megadamage", "fuel", "cores")
    return hull + _listed(words, ship, *(field for field in fields if ship[field] or field == "fuel"))


def ship_figures(words: Vocabulary, ship: ShipSheet) -> list[list[str]]:
    deals = [words.say("ship_deals", damage=ship["damage"])] if ship["damage"] else []
    groups = _listed(words, ship, *SHIP_STATS, "bankruptcy"), ship_gauges(words, ship), deals
    return [group for group in groups if group]
