"""Ships: their rolls, their fights, their journeys and their upkeep."""

from ledger.engine.event import each
from ledger.engine.topics import FieldChange
from ledger.game.core.model.character import OwedSettled
from ledger.game.ships import model as events
from ledger.words import Term
from projections.recap.story.clauses import Weight
from projections.recap.story.draft import Draft, tells
from projections.recap.story.subjects.harm import aim, hit_by
from projections.recap.story.subjects.rolls import judged, roll_name, struck


@tells(events.ShipAdded)
def _added(draft: Draft, added: events.ShipAdded) -> None:
    draft.say("arrives.ship", Weight.NOTABLE, name=draft.wording.name(draft.who)).who = None


@tells(events.ShipRevealed)
def _revealed(draft: Draft, revealed: events.ShipRevealed) -> None:
    draft.say("is_revealed", Weight.NOTABLE)


@tells(events.ShipAttacked)
def _attacked(draft: Draft, attack: events.ShipAttacked) -> None:
    aim(draft, "attacks", [attack["foe"]])


@tells(events.ShipRolled)
def _rolled(draft: Draft, roll: events.ShipRolled) -> None:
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
    draft.sentences[-1].roll = events.ShipRolled
    if "helper" in roll:
        draft.figure(wording.say("helped", name=wording.name(roll["helper"])))
    if "unrolled" in roll:
        draft.figure(draft.words.term("condition", roll["unrolled"]))
    judged(draft, clause, roll)


@tells(events.ShipHit)
def _hit(draft: Draft, hit: events.ShipHit) -> None:
    hit_by(draft, hit.get("by"))
    draft.add("megadamage" if hit["through"] else "hull_holds", hit["through"])


@tells(events.MegadamageSuffered)
def _suffered(draft: Draft, row: events.MegadamageSuffered) -> None:
    draft.add("megadamage", 0).asides.append(draft.words.row(row))
    draft.notable = True
    if "text" in row:
        draft.quote(row["text"])


@tells(events.FuelChanged)
def _fuel(draft: Draft, change: events.FuelChanged) -> None:
    key = {"travel": "travels", "refuel": "refuels"}.get(change.get("cause", ""), "burns")
    draft.add(key, abs(change["after"] - change["before"]), Weight.NOTABLE)
    draft.figure(draft.words.say("change", field=Term("field", "fuel"), **change))


@tells(events.ShipRewarded)
def _rewarded(draft: Draft, reward: events.ShipRewarded) -> None:
    draft.say("rewarded", Weight.NOTABLE, reward=Term("reward", reward["choice"]))


def tell_ship_change(draft: Draft, change: FieldChange) -> None:
    """A ship's figures change by the same event as a character's."""
    key = {"jump": "jumps", "repaired": "is_repaired", "refuel": "takes_cores"}.get(change.get("cause", ""))
    if key:
        draft.add(key, 0, Weight.NOTABLE)
    if change["field"] != "void":
        draft.side_effect()
