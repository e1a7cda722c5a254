"""What the page's slider shows, worked out here so that the page holds no rule and no sentence."""

from __future__ import annotations

from typing import TypedDict

from ledger.engine.entry import WITHHELD_REASON, Entry
from ledger.engine.event import Event
from ledger.engine.world import World
from ledger.game.core.model import harm
from ledger.game.core.model.character import GAUGES, Figure, Sheet, StatusChanged, in_order
from ledger.game.core.rules.terms import SAVES, STATS
from ledger.game.corrections.model import EntryAmended
from ledger.game.ships.model import ShipFigure, ShipSheet
from ledger.game.ships.rules import SHIP_STATS
from ledger.words import catalogue
from projections.plaintext import harmless
from projections.recap.markup import one_line
from projections.recap.sheet_page import skills_of, with_time_left
from projections.recap.story.endings import about
from projections.recap.wording import Wording
from projections.sheets.holdings import holdings_of
from projections.subjects.ships import ship_class
from projections.telling.entries import rules_applied
from projections.telling.sentences import LogLine
from projections.view import View

FIGURES: tuple[Figure, ...] = (*STATS, *SAVES, "instinct", "loyalty", "ap", "dr", "bleeding")
SHIP_FIGURES: tuple[ShipFigure, ...] = (*SHIP_STATS, "bankruptcy", "cores")
_NUMBERS = (harm.StressChanged, harm.DamageTaken, harm.HealthChanged, harm.WoundTaken, StatusChanged)
# A card's values, by the name of the slot in the page that shows each.
Card = dict[str, int | str | list[str] | None]


class Replay(TypedDict):
    first: int
    # For each entry: its lines with their tones, its rules, and what changed on each card.
    frames: list[tuple[list[list[str]], list[str], dict[str, Card | None]]]
    rules: dict[str, str]


def replay(view: View, wording: Wording, first: int, last: int) -> Replay:
    """A frame for each entry as it was recorded: its lines, its rules, and what it changed on the cards."""
    cards = _Cards(wording)
    stated = catalogue(wording.lang, "audit").items()
    rules = {key.removeprefix("rule."): text for key, text in stated if key.startswith("rule.")}
    frames = []
    for entry, world, changed in view.replayed(view.history.entries(first, last)):
        standing = view.history.corrected(entry)
        lines = [[harmless(line.text), line.tone] for line in _lines(view, wording, entry, standing)]
        applied = rules_applied(standing or entry) if standing or entry.is_correction else []
        frames.append((lines, applied, cards.changes(world, changed)))
    return {"first": first, "frames": frames, "rules": rules}


def _lines(view: View, wording: Wording, entry: Entry, standing: Entry | None) -> list[LogLine]:
    """An entry's lines. Players see that an entry was struck but not its text, which may be a secret."""
    words = wording.words
    entry_status = view.history.status_of(entry.number)
    if standing:
        lines = words.entry(standing)
        if not (correction := max(entry_status.amended_by or 0, entry_status.retold_by or 0)):
            return lines
        recorded = _dice_of(wording, entry, standing) if view.players else words.entry(entry)
        corrected = [LogLine(wording.say("page.as_corrected", entry=correction), "version"), *lines]
        if recorded:
            return [LogLine(wording.say("page.first_recorded"), "version"), *recorded, *corrected]
        return corrected + _uncorrected(wording, correction, entry, standing)
    if entry_status.struck_by:
        said = [] if view.players else words.entry(entry)
        return said + words.corrections(entry_status) + _uncorrected(wording, entry_status.struck_by, entry)
    if not view.players:
        return words.entry(entry) + words.corrections(entry_status)
    quoting = words.say("was", text="")
    entry = entry._replace(events=[_if_standing(view, entry.number, event) for event in entry.events])
    return [line for line in words.entry(entry) if not line.text.startswith(quoting)]


def _uncorrected(wording: Wording, correction: int, *versions: Entry) -> list[LogLine]:
    """A note that the sheets shown are from before the correction."""
    if not any(event.assigns and event.who for version in versions for event in version.events):
        return []
    return [LogLine(wording.say("page.sheets_uncorrected", entry=correction), "version")]


def _dice_of(wording: Wording, entry: Entry, standing: Entry) -> list[LogLine]:
    """What players see of an entry's first version: its rolls and numbers, and none of its typed words."""
    if standing.withheld and not entry.withheld:
        return []
    events = [
        event._replace(data={**event.data, "reason": WITHHELD_REASON}) if "reason" in event.data else event
        for event in entry.events
        if event.thrown or event.kind in _NUMBERS
    ]
    return wording.words.events(events, revealed=True)


def _if_standing(view: View, number: int, event: Event) -> Event:
    """Remove an amendment's events if a later correction undid or replaced it."""
    if not (amended := event.of(EntryAmended)):
        return event
    entry_status = view.history.status_of(amended["entry"])
    stands = entry_status.amended_by == number and not entry_status.struck_by
    return event if stands else event._replace(data={**event.data, "events": []})


class _Cards:
    """The sheets as the page prints them."""

    world: World

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._shown: dict[str, tuple[Sheet | ShipSheet, Card]] = {}
        self._debts: object = None
        self._clock: tuple[int, int] | None = None

    def _may_show(self, sheet: Sheet | ShipSheet) -> bool:
        """Hide a struck-out creature or ship from players, as it may have been meant to be hidden."""
        known = sheet["kind"] == "player" or self.wording.now.party(sheet["id"]) is not None
        return known or not self.wording.history.players

    def changes(self, world: World, changed: list[Sheet]) -> dict[str, Card | None]:
        """By character or ship, the fields that differ from the last call's; None for one who is gone."""
        self.world = world
        clock = (world.clock, world.campaign.state["round"])
        ticked, self._clock = clock != self._clock, clock
        # Include `changed`, so that a creature is still shown in the entry that kills it.
        parties: list[Sheet | ShipSheet] = [*world.sheets(), *changed, *world.ships()]
        sheets = {sheet["id"]: sheet for sheet in parties if self._may_show(sheet)}
        changes: dict[str, Card | None] = dict.fromkeys(id for id in self._shown if id not in sheets)
        for id in changes:
            del self._shown[id]
        # A ship's debt is on the cards of its crew too.
        debts = [(ship["name"], ship.get("debts")) for ship in world.ships()]
        debts_changed, self._debts = debts != self._debts, debts
        for id, sheet in sheets.items():
            was, old = self._shown.get(id, (None, {}))
            if sheet != was or debts_changed or (ticked and sheet["conditions"]):
                card = self._card(sheet)
                self._shown[id] = (sheet.copy(), card)
                if differing := {k: value for k, value in card.items() if k not in old or old[k] != value}:
                    changes[id] = differing
        return changes

    def _card(self, party: Sheet | ShipSheet) -> Card:
        words = self.wording.words
        return {
            **(self._ship(party) if party["kind"] == "ship" else self._character(party)),
            "conditions": [
                one_line(with_time_left(self.wording, words.term("condition", held["id"]), held, self.world))
                for _, held in in_order(party["conditions"])
            ],
            "holdings": [
                one_line(self.wording.say("whose", name=words.term("field", field), does=", ".join(lines)))
                for field, lines in holdings_of(words, party, self.world).items()
                if any(lines)
            ],
            "name": one_line(party["name"] + f" {self.wording.say('secret')}" * party["hidden"]),
            "state": party["status"],
            "status": words.term("status", party["status"]),
        }

    def _ship(self, ship: ShipSheet) -> Card:
        words = self.wording.words
        return {
            **{field: ship[field] for field in (*SHIP_FIGURES, "hull", "max_hull", "megadamage", "fuel")},
            "template": "ship",
            "about": ship_class(words, ship),
        }

    def _character(self, sheet: Sheet) -> Card:
        words = self.wording.words
        lists = {
            "owed": [words.say("owed", what=words.owes(owed["step"])) for _, owed in in_order(sheet["owed"])],
            "skills": skills_of(self.wording, sheet),
            "weapons": [
                words.term("weapon", id)
                + (f" {held['shots']}/{held['max_shots']}" if held["max_shots"] else "")
                for id, held in sorted(sheet["weapons"].items())
            ],
        }
        return {
            **{field: sheet[field] for field in (*FIGURES, *GAUGES)},
            **{field: [one_line(item) for item in items] for field, items in lists.items()},
            "about": one_line(about(self.wording, sheet)),
            "place": one_line(sheet["place"] or ""),
        }
