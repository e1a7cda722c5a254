"""Arrivals, moves, Conditions, skills, weapons, what is owed, and changes by the Warden's hand."""

from ledger.engine.event import each
from ledger.engine.topics import FieldChange
from ledger.game.core.model import character as events
from ledger.game.core.model.character import GAUGES
from ledger.game.core.rules.effects import Caused
from ledger.game.core.rules.terms import ROLLABLE, SAVES, STATS
from ledger.game.gear.model import ItemUsed
from ledger.game.ships.rules import AFTER_BANKRUPTCY
from ledger.words import Term
from projections.recap.story.clauses import Weight
from projections.recap.story.draft import Draft, tells
from projections.recap.story.subjects.harm import FALLEN, tell_status
from projections.recap.story.subjects.rolls import caught
from projections.recap.story.subjects.ships import tell_ship_change


def _follows_a_row(change: Caused) -> bool:
    """Whether it is the small print of a table's row, whose name the sentence has already."""
    return change.get("cause", "").startswith(("wound:", "panic:", "death:", "megadamage:"))


@tells(events.CharacterAdded)
def _added(draft: Draft, added: events.CharacterAdded) -> None:
    sheet = added["state"]
    draft.say(f"arrives.{sheet['kind']}", Weight.NOTABLE)
    if sheet["class"]:
        draft.figure(draft.words.role(sheet))


@tells(events.CharacterRevealed)
def _revealed(draft: Draft, revealed: events.CharacterRevealed) -> None:
    draft.say("is_revealed", Weight.NOTABLE)


@tells(events.CharacterRenamed)
def _renamed(draft: Draft, change: events.CharacterRenamed) -> None:
    draft.say("renamed", Weight.CLERICAL, before=change["before"], after=change["after"])


@tells(events.CharacterMoved)
def _moved(draft: Draft, change: events.CharacterMoved) -> None:
    if change.get("cause") != "renamed":
        place = change["after"]
        key = "boards" if draft.wording.ship_named(place) else "moves" if place else "returns"
        draft.add(key, 0, Weight.NOTABLE, place=place and draft.wording.with_article(place))


@tells(events.SheetSet)
def _set(draft: Draft, change: FieldChange) -> None:
    if change["field"] == "status":
        tell_status(draft, str(change["after"]))
    else:
        _adjusted(draft, change, "set")


def _adjusted(draft: Draft, change: FieldChange, key: str) -> None:
    field = change["field"]
    before, after = draft.words.value(field, change["before"]), draft.words.value(field, change["after"])
    draft.say(key, Weight.CLERICAL, field=Term("field", field), before=before, after=after)


@tells(events.SheetChanged)
def _changed(draft: Draft, change: FieldChange) -> None:
    field, before, after, cause = change["field"], change["before"], change["after"], change.get("cause")
    if cause == "moved":
        return
    if draft.wording.is_ship(draft.event.originator_id):
        tell_ship_change(draft, change)
    elif field in ("armor", "ap", "dr") and ":" not in (cause or ""):
        if field == "armor" and after:
            draft.say("wears", armor=draft.wording.item(str(after), 1))
        elif cause == "repaired":
            draft.add("repairs", 0)
        elif draft.wording.full:
            _adjusted(draft, change, "set")
    elif before is None:
        draft.small_print()
    elif _follows_a_row(change) or field in (*GAUGES, "ap", "dr"):
        draft.side_effect()
    elif field in ROLLABLE and isinstance(before, int) and isinstance(after, int):
        _figure_moved(draft, change, after - before)
    else:
        draft.verbatim()


def _figure_moved(draft: Draft, change: FieldChange, amount: int) -> None:
    key, cause = "figure_up" if amount > 0 else "figure_down", change.get("cause", "")
    if cause == "overflow" and draft.last_stress:
        clause = caught(draft, draft.last_stress, key, 0, Weight.NOTABLE)
    else:
        clause = draft.add(key, 0, Weight.NOTABLE)
    clause.sums[change["field"]] += abs(amount)
    # "Gains 2 Fear" would be heard as the opposite of a better Save.
    clause.items = [
        draft.wording.say("points.fear" if id == "fear" else "points", count=count, field=Term("field", id))
        for id, count in clause.sums.items()
    ]
    if clause.sums == dict.fromkeys((*STATS, *SAVES), count := clause.sums["fear"]):
        clause.items = [draft.wording.say("points.all", count=count)]
    why = draft.words.cause(change) if cause == "overflow" or cause.startswith("condition:") else None
    if why and why not in clause.asides:
        clause.asides.append(why)


@tells(events.SkillChanged)
def _skill(draft: Draft, change: events.SkillChanged) -> None:
    skill = Term("skill", change["key"])
    if change["after"]:
        draft.say("learns", Weight.NOTABLE, skill=skill)
    else:
        draft.say("unlearns", Weight.CLERICAL, skill=skill)


@tells(events.WeaponChanged)
def _weapon(draft: Draft, change: events.WeaponChanged) -> None:
    weapon = Term("weapon", change["key"])
    if change.get("cause") in ("fired", "moved"):
        draft.small_print()
    elif change["before"] and change["after"]:
        draft.say(
            "readies" if change.get("cause") == "equipped" else "reloads", Weight.CLERICAL, weapon=weapon
        )
    else:
        draft.say("arms" if change["after"] else "disarms", weapon=draft.wording.item(change["key"], 1))


@tells(events.ConditionAdded)
def _condition_added(draft: Draft, change: events.ConditionAdded) -> None:
    id = change["after"]["id"] if change["after"] else ""
    name = draft.words.term("condition", id)
    if change.get("cause") in ("stimpak", f"gear:{id}") and any(each(draft.entry.events, ItemUsed)):
        return
    if id == "stimpak":
        draft.say("stimpak", Weight.NOTABLE)
        # The dose comes before what it does.
        clauses = draft.sentences[-1].clauses
        clauses.sort(key=lambda clause: clause.key != "stimpak")
    elif change["after"] and "exposure" in change["after"]:
        draft.say("sleeps" if id == "cryosleep" else "exposed", Weight.NOTABLE, hazard=name)
    elif id in AFTER_BANKRUPTCY.values() and change.get("cause") == "bankruptcy":
        draft.say("folds" if id == "folded" else "earns_reward", Weight.NOTABLE)
    elif not _follows_a_row(change):
        _list_condition(draft, "condition", name)
    elif id not in FALLEN and not change["cause"].endswith(f":{id}"):
        draft.figure(name)


@tells(events.ConditionRemoved)
def _condition_removed(draft: Draft, change: events.ConditionRemoved) -> None:
    id = change["before"]["id"] if change["before"] else ""
    # A countdown that runs out is told by what it leads to.
    counted_down = change["before"] and "then" in change["before"] and change.get("cause") == "expired"
    if change["before"] and "exposure" in change["before"]:
        draft.say("wakes" if id == "cryosleep" else "safe_from", Weight.NOTABLE, hazard=Term("condition", id))
    elif id not in FALLEN and not counted_down:
        worn_off = change.get("cause") in ("used", "expired", "status")
        name = draft.words.term("condition", id)
        _list_condition(draft, "free_of", name, Weight.CLERICAL if worn_off else Weight.NOTABLE)


def _list_condition(draft: Draft, key: str, name: str, weight: Weight = Weight.NOTABLE) -> None:
    clause, quoted = draft.add(key, 0, weight), draft.wording.say("quoted", text=name)
    if quoted not in clause.items:
        clause.items.append(quoted)
        clause.count += 1


@tells(events.ConditionTimed)
def _condition_timed(draft: Draft, change: events.ConditionTimed) -> None:
    draft.small_print()


@tells(events.OwedCalled)
def _called(draft: Draft, change: events.OwedCalled) -> None:
    own = (event for entry in draft.thread for event in entry.events if event.who == draft.who)
    answered = (other["key"] for other in each(own, events.OwedSettled, events.OwedWaived))
    if draft.wording.full and change["after"] and change["key"] not in answered:
        draft.say("owes", what=draft.words.owes(change["after"]["step"]))


@tells(events.OwedWaived)
def _waived(draft: Draft, change: events.OwedWaived) -> None:
    if change["before"]:
        draft.say("waived", Weight.CLERICAL, what=draft.words.owes(change["before"]["step"]))


@tells(events.OwedSettled, events.OwedDropped)
def _settled(draft: Draft, change: events.OwedSettled) -> None:
    """The roll that settles it tells it."""


@tells(events.HighScoreChanged, events.UndamagedChanged)
def _bookkeeping(draft: Draft, data: object) -> None:
    """The sheet shows it."""


@tells(events.WardenOverruled)
def _overruled(draft: Draft, overruled: events.WardenOverruled) -> None:
    draft.figure(draft.wording.say("ruled"))


@tells(events.WardenReminded)
def _reminded(draft: Draft, reminder: events.WardenReminded) -> None:
    if reminder["about"] in ("stabilized", "invulnerable"):
        draft.say(reminder["about"], Weight.NOTABLE)
    else:
        draft.small_print()
