"""The rows of the board below the crew: ships, the day and counters. Only a campaign with any loads it."""

from ledger.engine.world import World
from ledger.game.core.model.character import in_order
from ledger.game.counters.model import CounterState
from ledger.game.ships.model import ShipSheet
from projections.sheets.rows import Row, plain_row
from projections.subjects.counters import pace_of
from projections.telling.lines import because
from projections.telling.ships import ship_gauges
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary


def ship_row(words: Vocabulary, ship: ShipSheet) -> Row:
    notes = [words.term("status", ship["status"]).upper()] if ship["status"] != "active" else []
    notes += ship_gauges(words, ship)
    notes += dict.fromkeys(words.term("condition", c["id"]) for _, c in in_order(ship["conditions"]))
    notes += [money(words, ship["credits"])] if "credits" in ship else []
    return plain_row(ship["id"], ship["name"], notes, ship["hidden"])


def counter_text(words: Vocabulary, counter: CounterState, paced: bool = False) -> str:
    text = because(f"{counter['name']} {counter['value']}", pace_of(words, counter.get("pace")) * paced)
    return f"{text} {words.say('secret')}" if counter["hidden"] else text


def time_rows(words: Vocabulary, world: World, secrets: bool) -> list[Row]:
    told = [counter_text(words, counter) for counter in world.counters() if secrets or not counter["hidden"]]
    return [plain_row("", words.say("day", day=world.day), told)] if told or world.day > 1 else []
