"""How a recap tells the events that `character` puts in the log."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import each
from ledger.engine.topics import FieldChange
from ledger.game.core.model.character import (
    GAUGES,
    CharacterAdded,
    CharacterMoved,
    CharacterRenamed,
    CharacterRevealed,
    ConditionAdded,
    ConditionRemoved,
    ConditionTimed,
    HighScoreChanged,
    OwedCalled,
    OwedDropped,
    OwedSettled,
    OwedWaived,
    SheetChanged,
    SheetSet,
    SkillChanged,
    StatLineGiven,
    StatusChanged,
    UndamagedChanged,
    WardenOverruled,
    WardenReminded,
    WeaponChanged,
)
from ledger.game.core.rules.effects import Caused
from ledger.game.core.rules.terms import ROLLABLE, SAVES, STATS
from ledger.game.gear.model import ItemUsed
from ledger.game.ships.rules import AFTER_BANKRUPTCY
from ledger.words import Term
from projections.subjects.core.harm import caught
from projections.telling.registry import Weight, in_story

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft

_FALLEN = ("down", "unconscious", "dying", "comatose")


def _follows_a_row(change: Caused) -> bool:
    """Whether the change is an effect of a table's row, which the sentence already names."""
    return change.get("cause", "").startswith(("wound:", "panic:", "death:", "megadamage:"))


@in_story(CharacterAdded)
def _added_clauses(draft: BeatDraft, added: CharacterAdded) -> None:
    sheet = added["state"]
    draft.say(f"arrives.{'person' if 'person' in sheet else sheet['kind']}", Weight.NOTABLE)
    if sheet["class"]:
        draft.figure(draft.words.role(sheet))


in_story(StatLineGiven)(lambda draft, data: None)


@in_story(CharacterRevealed)
def _revealed_clauses(draft: BeatDraft, revealed: CharacterRevealed) -> None:
    draft.say("is_revealed", Weight.NOTABLE)


@in_story(CharacterRenamed)
def _renamed_clauses(draft: BeatDraft, change: CharacterRenamed) -> None:
    draft.say("renamed", Weight.CLERICAL, before=change["before"], after=change["after"])


@in_story(CharacterMoved)
def _moved_clauses(draft: BeatDraft, change: CharacterMoved) -> None:
    if change.get("cause") != "renamed":
        place = change["after"]
        key = "boards" if draft.wording.ship_named(place) else "moves" if place else "returns"
        draft.add(key, 0, Weight.NOTABLE, place=place and draft.wording.with_article(place))


@in_story(SheetSet)
def _set_clauses(draft: BeatDraft, change: FieldChange) -> None:
    if change["field"] == "status":
        _tell_status(draft, str(change["after"]))
    else:
        _adjusted(draft, change, "set")


def _adjusted(draft: BeatDraft, change: FieldChange, key: str) -> None:
    field = change["field"]
    before, after = draft.words.value(field, change["before"]), draft.words.value(field, change["after"])
    draft.say(key, Weight.CLERICAL, field=Term("field", field), before=before, after=after)


@in_story(SheetChanged)
def _changed_clauses(draft: BeatDraft, change: FieldChange) -> None:
    field, before, after, cause = change["field"], change["before"], change["after"], change.get("cause")
    if cause == "moved":
        return
    if draft.wording.is_ship(draft.event.originator_id):
        _tell_ship_change(draft, change)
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


def _figure_moved(draft: BeatDraft, change: FieldChange, amount: int) -> None:
    key, cause = "figure_up" if amount > 0 else "figure_down", change.get("cause", "")
    if cause == "overflow" and draft.last_stress:
        clause = caught(draft, draft.last_stress, key, 0, Weight.NOTABLE)
    else:
        clause = draft.add(key, 0, Weight.NOTABLE)
    clause.sums[change["field"]] += abs(amount)
    # Fear has its own wording, because "gains 2 Fear" sounds worse and means a better Save.
    clause.items = [
        draft.wording.say("points.fear" if id == "fear" else "points", count=count, field=Term("field", id))
        for id, count in clause.sums.items()
    ]
    if clause.sums == dict.fromkeys((*STATS, *SAVES), count := clause.sums["fear"]):
        clause.items = [draft.wording.say("points.all", count=count)]
    why = draft.words.cause(change) if cause == "overflow" or cause.startswith("condition:") else None
    if why and why not in clause.asides:
        clause.asides.append(why)


@in_story(SkillChanged)
def _skill_clauses(draft: BeatDraft, change: SkillChanged) -> None:
    skill = Term("skill", change["key"])
    if change["after"]:
        draft.say("learns", Weight.NOTABLE, skill=skill)
    else:
        draft.say("unlearns", Weight.CLERICAL, skill=skill)


@in_story(WeaponChanged)
def _weapon_clauses(draft: BeatDraft, change: WeaponChanged) -> None:
    weapon = Term("weapon", change["key"])
    if change.get("cause") in ("fired", "moved"):
        draft.small_print()
    elif change["before"] and change["after"]:
        draft.say(
            "readies" if change.get("cause") == "equipped" else "reloads", Weight.CLERICAL, weapon=weapon
        )
    else:
        draft.say("arms" if change["after"] else "disarms", weapon=draft.wording.item(change["key"], 1))


@in_story(ConditionAdded)
def _condition_added_clauses(draft: BeatDraft, change: ConditionAdded) -> None:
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
    elif id not in _FALLEN and not change["cause"].endswith(f":{id}"):
        draft.figure(name)


@in_story(ConditionRemoved)
def _condition_removed_clauses(draft: BeatDraft, change: ConditionRemoved) -> None:
    id = change["before"]["id"] if change["before"] else ""
    # Skip a countdown that ran out, because its consequence is told instead.
    counted_down = change["before"] and "then" in change["before"] and change.get("cause") == "expired"
    if change["before"] and "exposure" in change["before"]:
        draft.say("wakes" if id == "cryosleep" else "safe_from", Weight.NOTABLE, hazard=Term("condition", id))
    elif id not in _FALLEN and not counted_down:
        worn_off = change.get("cause") in ("used", "expired", "status")
        name = draft.words.term("condition", id)
        _list_condition(draft, "free_of", name, Weight.CLERICAL if worn_off else Weight.NOTABLE)


def _list_condition(draft: BeatDraft, key: str, name: str, weight: Weight = Weight.NOTABLE) -> None:
    clause, quoted = draft.add(key, 0, weight), draft.wording.say("quoted", text=name)
    if quoted not in clause.items:
        clause.items.append(quoted)
        clause.count += 1


@in_story(ConditionTimed)
def _condition_timed_clauses(draft: BeatDraft, change: ConditionTimed) -> None:
    draft.small_print()


@in_story(OwedCalled)
def _called_clauses(draft: BeatDraft, change: OwedCalled) -> None:
    own = (event for entry in draft.thread for event in entry.events if event.who == draft.who)
    answered = (other["key"] for other in each(own, OwedSettled, OwedWaived))
    if draft.wording.full and change["after"] and change["key"] not in answered:
        draft.say("owes", what=draft.words.owes(change["after"]["step"]))


@in_story(OwedWaived)
def _waived_clauses(draft: BeatDraft, change: OwedWaived) -> None:
    if change["before"]:
        draft.say("waived", Weight.CLERICAL, what=draft.words.owes(change["before"]["step"]))


@in_story(OwedSettled, OwedDropped)
def _settled_clauses(draft: BeatDraft, change: OwedSettled) -> None:
    """No clause: the roll itself is told, and a dropped one is not worth telling."""


@in_story(HighScoreChanged, UndamagedChanged)
def _bookkeeping_clauses(draft: BeatDraft, data: object) -> None:
    """No clause: these values are shown on the sheet."""


@in_story(WardenOverruled)
def _overruled_clauses(draft: BeatDraft, overruled: WardenOverruled) -> None:
    draft.figure(draft.wording.say("ruled"))


@in_story(WardenReminded)
def _reminded_clauses(draft: BeatDraft, reminder: WardenReminded) -> None:
    if reminder["about"] in ("stabilized", "invulnerable"):
        draft.say(reminder["about"], Weight.NOTABLE)
    else:
        draft.small_print()


@in_story(StatusChanged)
def _status_clauses(draft: BeatDraft, change: StatusChanged) -> None:
    _tell_status(draft, change["after"])


def _tell_status(draft: BeatDraft, status: str) -> None:
    clause = draft.say(f"status.{status}", Weight.NOTABLE)
    if status in ("dead", "destroyed", *_FALLEN):
        draft.turn(clause, "fall" if status in _FALLEN else "death")


def _tell_ship_change(draft: BeatDraft, change: FieldChange) -> None:
    """Tell a `SheetChanged` of a ship. Ships and characters share that event."""
    key = {"jump": "jumps", "repaired": "is_repaired", "refuel": "takes_cores"}.get(change.get("cause", ""))
    if key:
        draft.add(key, 0, Weight.NOTABLE)
    if change["field"] != "void":
        draft.side_effect()
