"""Sheets, entries and owed rolls as the JSON that the command line and the API both give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar, cast

import orjson

from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.engine.world import World
from ledger.game.core.dues import Due
from ledger.game.core.model.character import Condition, Contract, Sheet, Training, in_order
from ledger.game.core.model.holdings import Holdings
from ledger.game.core.model.owed import stat_of
from ledger.game.counters.model import CounterState
from ledger.game.ships.model import Party, ShipSheet
from ledger.history.fixes import STATUS_FIELDS, UNTOUCHED, EntryStatus
from projections.telling.command_lines import settling
from projections.telling.reasons import with_reasons
from projections.telling.vocabulary import Names

if TYPE_CHECKING:
    from projections.sheets import json_types as types
    from projections.sheets.json_types import ConditionJson, EntryJson, EventJson, OwedJson, SheetJson

Json = TypeVar("Json", bound=Mapping[str, object])
# The fields of events that hold the ids of characters or ships.
_NAMING = frozenset(("by", "foe", "also", "from", "to", "on", "helper"))


def detached(value: Json, option: int | None = None) -> Json:
    """A deep copy. Sheets share their lists with the rules and with the next entry."""
    copy: Json = orjson.loads(orjson.dumps(value, option=option))
    return copy


def narrowed(part: type[Json], whole: Json, order: Iterable[str] = ()) -> Json:
    """Only the fields that `part` declares, in its order unless another is given."""
    return cast(Json, {name: whole[name] for name in order or part.__annotations__ if name in whole})


def time_left(condition: Condition, world: World) -> int | None:
    """The time left, in the Condition's own unit. None if it is not timed, or its duration is still owed.

    It is never negative, although Conditions do not expire for characters who have left play.
    """
    if (until := condition.get("until")) is None:
        return None
    return max(0, until - (world.campaign.state["round"] if condition["unit"] == "rounds" else world.clock))


def _condition_json(condition: Condition, world: World) -> ConditionJson:
    from projections.sheets import json_types as types

    course: types.Course = {}
    if unit := condition.get("unit"):
        course["rounds_left" if unit == "rounds" else "seconds_left"] = time_left(condition, world)
    if "exposure" in condition and "level" in condition["exposure"]:
        course["level"] = condition["exposure"]["level"]
    return {**narrowed(types.ConditionFacts, condition), **course}


def holdings_json(held: Holdings) -> types.HoldingsJson:
    items, debts = sorted(held.get("items", {}).items()), sorted(held.get("debts", {}).items())
    return {
        "credits": held.get("credits"),
        "items": [{"id": id, "count": stock["count"]} for id, stock in items if stock["count"]],
        "debts": [{"to": creditor, "amount": debt["amount"]} for creditor, debt in debts],
    }


def sheet_json(sheet: Sheet, world: World) -> SheetJson:
    from projections.sheets import json_types as types

    weapons = detached(sheet["weapons"], orjson.OPT_SORT_KEYS)
    shown: SheetJson = {
        **narrowed(types.Heading, sheet),
        "stats": narrowed(types.Stats, sheet),
        "saves": narrowed(types.Saves, sheet),
        **narrowed(types.Gauges, sheet),
        "armor": {"ap": sheet["ap"], "dr": sheet["dr"]},
        "skills": dict(sorted(sheet["skills"].items())),
        "conditions": [_condition_json(condition, world) for _, condition in in_order(sheet["conditions"])],
        "owed": [{"kind": owed["kind"], "entry": owed["entry"]} for _, owed in in_order(sheet["owed"])],
        "weapons": [types.WeaponJson({"id": id, **weapon}) for id, weapon in weapons.items()],
        "armor_name": sheet["armor"],
        **narrowed(types.Particulars, sheet),
        "abilities": sheet.get("abilities", []),
        "invulnerable": sheet.get("invulnerable", False),
        "away": "away" in sheet,
        **holdings_json(sheet),
        "pronouns": sheet.get("pronouns"),
        "trinket": sheet.get("trinket"),
        "patch": sheet.get("patch"),
        "bio": sheet.get("bio"),
        "high_score": sheet.get("high_score", 0),
        "undamaged": dict(sorted(sheet.get("undamaged", {}).items())),
        "training": _training_json(sheet["training"], world) if "training" in sheet else None,
        "contract": _contract_json(sheet["contract"], sheet.get("wages", 0)) if "contract" in sheet else None,
    }
    return detached(shown)


def _training_json(training: Training, world: World) -> types.TrainingJson:
    return {
        "skill": training["skill"],
        "tier": training["tier"],
        "seconds_left": max(0, training["until"] - world.clock) if "until" in training else None,
        "sessions_left": training.get("sessions"),
    }


def _contract_json(contract: Contract, owed: int) -> types.ContractJson:
    return {"job": contract["job"], "salary": contract["salary"], "open": contract["open"], "owed": owed}


def ship_json(ship: ShipSheet, world: World) -> types.ShipJson:
    from projections.sheets import json_types as types

    return {
        **narrowed(types.ShipFacts, ship),
        "jump_rating": ship.get("jump_rating"),
        "stats": narrowed(types.ShipStats, ship),
        "conditions": [_condition_json(condition, world) for _, condition in in_order(ship["conditions"])],
        **holdings_json(ship),
        "aboard": [sheet["name"] for sheet in world.aboard(ship)],
    }


def party_json(party: Party, world: World) -> SheetJson | types.ShipJson | types.StashJson:
    if party["kind"] == "stash":
        return {"id": party["id"], "name": party["name"], "kind": "stash", **holdings_json(party)}
    return ship_json(party, world) if party["kind"] == "ship" else sheet_json(party, world)


def counter_json(counter: CounterState) -> types.CounterJson:
    pace = counter.get("pace")
    return {
        "name": counter["name"],
        "value": counter["value"],
        "change": pace["change"] if pace else None,
        "every": pace["every"] if pace else None,
        "id": counter["id"],
        "hidden": counter["hidden"],
    }


def due_json(due: Due) -> OwedJson:
    return {
        "character": due.name,
        "kind": due.kind,
        "entry": due.entry,
        "stat": stat_of(due.step),
        "dice": list(due.dice),
        "options": list(due.options),
        "command": settling(due),
    }


def event_json(event: Event, names: Names) -> EventJson:
    shown = {"type": event.topic, "character": names(event.who) if event.who else None, **event.data}
    shown.pop("of", None)
    for field in _NAMING.intersection(shown):
        ids = shown[field]
        shown[field] = [names(id) for id in ids] if isinstance(ids, list) else ids and names(str(ids))
    if "events" in shown:
        shown["events"] = [event_json(retold, names) for retold in event.retold]
    return {**shown, "hidden": True} if event.hidden else shown


def entry_json(entry: Entry, names: Names, entry_status: EntryStatus = UNTOUCHED) -> EntryJson:
    command = entry.command or {"do": ""}
    shown: EntryJson = {
        "entry": entry.number,
        "head": entry.head,
        "events": [event_json(event, names) for event in with_reasons(entry)],
        "at": entry.at,
        "session": entry.session,
        "command": entry.command,
        "note": command.get("note"),
        "played_at": command.get("played_at"),
        "link": command.get("link"),
        "secret": entry.secret,
        "withheld": entry.withheld,
        "by": names(entry.by) if entry.by else None,
    }
    for name in STATUS_FIELDS:
        if number := getattr(entry_status, name):
            shown[name] = number
    return detached(shown)
