"""The crew, and whatever else is in the scene, in the words that a page shows."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from ledger.engine.world import World
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet, in_order
from ledger.game.ships.model import ShipSheet
from ledger.game.ships.rules import SHIP_STATS
from ledger.words import say
from projections.sheets.board import board_of, fight_title
from projections.sheets.fight import standing_of
from projections.sheets.holdings import holdings_of
from projections.sheets.rows import Row
from projections.subjects.counters import pace_of
from projections.telling.entries import EntryTeller
from projections.view import View

# A `label` is all that players know of a hidden creature.
Kind = Literal["player", "creature", "contractor", "ship", "counter", "label"]


class Gauge(TypedDict):
    id: str
    label: str
    now: int
    most: int | None


class Card(TypedDict):
    id: str
    name: str
    kind: Kind
    about: str
    out: bool
    gauges: list[Gauge]
    notes: list[str]
    facts: list[tuple[str, str]]
    owed: list[str]


class FightCard(TypedDict):
    title: str
    order: list[dict[str, object]]


def fight_card(view: View, lang: str) -> FightCard | None:
    fight = standing_of(view.world, view.history, secrets=False)
    return fight and {"title": fight_title(lang, fight), "order": [one._asdict() for one in fight.order]}


def cards(view: View, lang: str) -> list[Card]:
    world, words = view.world, view.teller(lang)
    board = board_of(world, lang)
    shown = {row.id: _blank(row.id, row.name, "label") for row in board.crew if row.id}
    for row in board.crew:
        if sheet := world.find(row.id):
            shown[row.id] = _character(words, sheet, row, world.rules["max_stress"])
    for owing in board.owed:
        shown[owing.due.who]["owed"].append(words.due(owing.due))
    shown.update((ship["id"], _ship(words, ship, world)) for ship in world.ships() if ship["id"] in shown)
    for counter in world.counters():
        count: Gauge = {"id": "count", "label": "", "now": counter["value"], "most": None}
        card = _blank(counter["id"], counter["name"], "counter")
        shown[counter["id"]] = {**card, "about": pace_of(words, counter.get("pace")), "gauges": [count]}
    return list(shown.values())


def _blank(id: str, name: str, kind: Kind) -> Card:
    return Card(id=id, name=name, kind=kind, about="", out=False, gauges=[], notes=[], facts=[], owed=[])


def _gauges(words: EntryTeller, figures: Mapping[str, tuple[int | None, int | None]]) -> list[Gauge]:
    return [
        {"id": id, "label": words.term("field", id), "now": now, "most": most}
        for id, (now, most) in figures.items()
        if now is not None
    ]


def _character(words: EntryTeller, sheet: Sheet, row: Row, max_stress: int) -> Card:
    what = words.role(sheet)
    return {
        **_blank(row.id, row.name, sheet["kind"]),
        "about": " · ".join(filter(None, (what, sheet["player"]))),
        "out": sheet["status"] in OUT_OF_PLAY,
        "gauges": _gauges(
            words, {"stress": (row.stress, max_stress), "health": row.health, "wounds": row.wounds}
        ),
        "notes": row.notes,
    }


def _ship(words: EntryTeller, ship: ShipSheet, world: World) -> Card:
    figures = {
        "hull": (ship["hull"] if ship["max_hull"] else None, ship["max_hull"]),
        "megadamage": (ship["megadamage"], None),
        "fuel": (ship["fuel"], None),
        "cores": (ship["cores"], None),
    }
    held = holdings_of(words, ship, world)
    facts = {
        **{words.term("field", stat): str(ship[stat]) for stat in SHIP_STATS},
        say(words.lang, "cli.cargo"): "".join(held["items"]),
        words.term("field", "debts"): "\n".join(held["debts"]),
    }
    return {
        **_blank(ship["id"], ship["name"], "ship"),
        "about": "".join(held["credits"]),
        "out": ship["status"] != "active",
        "gauges": _gauges(words, figures),
        "notes": [words.term("condition", condition["id"]) for _, condition in in_order(ship["conditions"])],
        "facts": [fact for fact in facts.items() if fact[1]],
    }
