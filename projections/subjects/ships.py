"""Ships: their rolls, fights, journeys and upkeep."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import each
from ledger.game.core.model.character import OwedSettled, in_order
from ledger.game.ships.model import (
    FuelChanged,
    MegadamageSuffered,
    ShipAdded,
    ShipAttacked,
    ShipFigure,
    ShipHit,
    ShipMoved,
    ShipRevealed,
    ShipRewarded,
    ShipRolled,
    ShipSheet,
)
from ledger.game.ships.rules import CLASSES, SHIP_STATS
from ledger.words import Term
from projections.subjects.core.harm import aim, hit_by
from projections.subjects.core.rolls import judged, roll_name, struck, table_row, tell_outcome
from projections.telling.changes import changed
from projections.telling.lines import LogLine, because, details
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.sums import money
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft


# ---- the sheet


def ship_class(words: Vocabulary, ship: ShipSheet) -> str:
    numerals = dict(enumerate(CLASSES))
    numeral = numerals.get(ship["class"], ship["class"])
    rated = f"J{ship['jump_rating']}C-{numeral}" if "jump_rating" in ship else numeral
    return words.say("ship_class", numeral=rated)


def _listed(words: Vocabulary, ship: ShipSheet, *fields: ShipFigure) -> list[str]:
    return [f"{words.term('field', field)} {ship[field]}" for field in fields if ship[field] is not None]


def ship_gauges(words: Vocabulary, ship: ShipSheet) -> list[str]:
    """A ship's Hull, Megadamage, Fuel and cores. Any but Fuel is left out if the ship has none."""
    hull = [f"{words.term('field', 'hull')} {ship['hull']}/{ship['max_hull']}"] if ship["max_hull"] else []
    fields: tuple[ShipFigure, ...] = ("megadamage", "fuel", "cores")
    return hull + _listed(words, ship, *(field for field in fields if ship[field] or field == "fuel"))


def ship_figures(words: Vocabulary, ship: ShipSheet) -> list[list[str]]:
    deals = [words.say("ship_deals", damage=ship["damage"])] if ship["damage"] else []
    groups = _listed(words, ship, *SHIP_STATS, "bankruptcy"), ship_gauges(words, ship), deals
    return [group for group in groups if group]


def ship_notes(words: Vocabulary, ship: ShipSheet) -> list[str]:
    """What its row on the board says."""
    notes = [words.term("status", ship["status"]).upper()] if ship["status"] != "active" else []
    notes += ship_gauges(words, ship)
    notes += dict.fromkeys(words.term("condition", c["id"]) for _, c in in_order(ship["conditions"]))
    return notes + ([money(words, ship["credits"])] if "credits" in ship else [])


# ---- the log

in_log(ShipAttacked)(lambda words, data: [LogLine(words.say("ship_attacks", foe=words.name(data["foe"])))])
in_log(MegadamageSuffered)(lambda words, data: table_row(words, data, "megadamage_row"))


@in_log(ShipAdded)
def _added(words: Vocabulary, data: ShipAdded) -> list[LogLine]:
    text = words.say("ship_added", class_=ship_class(words, data["state"]))
    return [LogLine(text), *details(*map(", ".join, ship_figures(words, data["state"])))]


@in_log(ShipRevealed)
def _revealed(words: Vocabulary, data: ShipRevealed) -> list[LogLine]:
    return [LogLine(words.say("is_revealed")), *details(*map(", ".join, ship_figures(words, data["state"])))]


@in_log(ShipRolled)
def _rolled(words: Vocabulary, data: ShipRolled) -> list[LogLine]:
    roll = words.ship_ruling(data["stat"], data.get("purpose"), data.get("helper"))
    return judged(words, data, roll, words.term("condition", data.get("unrolled", "")))


@in_log(ShipHit)
def _hit(words: Vocabulary, data: ShipHit) -> list[LogLine]:
    by = words.name(data["by"]) if "by" in data else None
    text = words.say("megadamage_from" if by else "megadamage", amount=data["amount"], by=by)
    text = because(text, words.say("own_attack") * (data.get("cause") == "attack"))
    if not (data["hull"] and data["amount"]):
        return [LogLine(text)]
    key = "hull_holds" if data["amount"] < data["hull"] else "hull_through"
    return [LogLine(f"{text} · {words.say(key, **data)}")]


@in_log(FuelChanged)
def _fuel(words: Vocabulary, data: FuelChanged) -> list[LogLine]:
    return changed(words, data, "fuel", words.say("fuel_leaked") * ("leaked" in data))


@in_log(ShipMoved)
def _moved(words: Vocabulary, data: ShipMoved) -> list[LogLine]:
    key, place = ("ship_arrives", data["after"]) if data["after"] else ("ship_leaves", data["before"])
    return [LogLine(words.say(key, place=place))]


@in_log(ShipRewarded)
def _rewarded(words: Vocabulary, data: ShipRewarded) -> list[LogLine]:
    return [
        LogLine(
            words.say("great_reward" if data["critical"] else "reward", choice=Term("reward", data["choice"]))
        )
    ]


# ---- the story


@in_story(ShipAdded)
def _added_clauses(draft: BeatDraft, added: ShipAdded) -> None:
    draft.say("arrives.ship", Weight.NOTABLE, name=draft.wording.name(draft.who)).who = None


@in_story(ShipRevealed)
def _revealed_clauses(draft: BeatDraft, revealed: ShipRevealed) -> None:
    draft.say("is_revealed", Weight.NOTABLE)


@in_story(ShipAttacked)
def _attacked_clauses(draft: BeatDraft, attack: ShipAttacked) -> None:
    aim(draft, "attacks", [attack["foe"]])


@in_story(ShipRolled)
def _rolled_clauses(draft: BeatDraft, roll: ShipRolled) -> None:
    wording, purpose = draft.wording, roll.get("purpose")
    if purpose == "attack":
        steps = [owed["before"]["step"] for owed in each(draft.entry.events, OwedSettled) if owed["before"]]
        foes = [step["foe"] for step in steps if step["do"] == "ship_roll" and "foe" in step]
        clause = struck(draft, foes, roll["outcome"])
    else:
        kind = "save" if purpose == "bankruptcy" else "check"
        name = (
            wording.say("maintenance") if purpose == "maintenance" else roll_name(draft, kind, roll["stat"])
        )
        clause = draft.say(f"roll.{roll['outcome']}", Weight.NOTABLE, roll=name)
    draft.sentences[-1].roll = ShipRolled
    if "helper" in roll:
        draft.figure(wording.say("helped", name=wording.name(roll["helper"])))
    if "unrolled" in roll:
        draft.figure(draft.words.term("condition", roll["unrolled"]))
    tell_outcome(draft, clause, roll)


@in_story(ShipHit)
def _hit_clauses(draft: BeatDraft, hit: ShipHit) -> None:
    hit_by(draft, hit.get("by"))
    draft.add("megadamage" if hit["through"] else "hull_holds", hit["through"])


@in_story(MegadamageSuffered)
def _suffered_clauses(draft: BeatDraft, row: MegadamageSuffered) -> None:
    draft.add("megadamage", 0).asides.append(draft.words.row(row))
    draft.notable = True
    if "text" in row:
        draft.quote(row["text"])


@in_story(FuelChanged)
def _fuel_clauses(draft: BeatDraft, change: FuelChanged) -> None:
    key = {"travel": "travels", "refuel": "refuels"}.get(change.get("cause", ""), "burns")
    draft.add(key, abs(change["after"] - change["before"]), Weight.NOTABLE)
    draft.figure(draft.words.say("change", field=Term("field", "fuel"), **change))


@in_story(ShipMoved)
def _moved_clauses(draft: BeatDraft, change: ShipMoved) -> None:
    if change["after"]:
        draft.say("ship_arrives", Weight.NOTABLE, place=change["after"])


@in_story(ShipRewarded)
def _rewarded_clauses(draft: BeatDraft, reward: ShipRewarded) -> None:
    draft.say("rewarded", Weight.NOTABLE, reward=Term("reward", reward["choice"]))
