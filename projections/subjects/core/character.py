"""Arrivals, moves, Conditions, skills, weapons, owed rolls and other changes to a sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import each
from ledger.engine.streams import SHIP, stream_named
from ledger.engine.topics import FieldChange, ItemChange
from ledger.game.core.model.character import (
    GAUGES,
    CharacterAdded,
    CharacterMoved,
    CharacterRenamed,
    CharacterRevealed,
    Condition,
    ConditionAdded,
    ConditionRemoved,
    ConditionTimed,
    Figure,
    HighScoreChanged,
    OwedCalled,
    OwedDropped,
    OwedSettled,
    OwedWaived,
    Sheet,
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
from ledger.game.core.model.owed import Owed
from ledger.game.core.rules.effects import Caused
from ledger.game.core.rules.skills import PREREQUISITES
from ledger.game.core.rules.terms import ROLLABLE, SAVES, STATS, item_term
from ledger.game.gear.model import ItemUsed
from ledger.game.ships.rules import AFTER_BANKRUPTCY
from ledger.words import Term
from projections.subjects.core.harm import caught
from projections.telling.changes import changed, field_changed
from projections.telling.lines import LogLine, because, details
from projections.telling.registry import Weight, in_log, in_log_with_who, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.draft import BeatDraft

_PLAIN_REMINDERS = ("stabilized", "already", "invulnerable", "unaffected", "shielded")
FALLEN = ("down", "unconscious", "dying", "comatose")


# ---- the log


def _figures(words: Vocabulary, sheet: Sheet) -> list[LogLine]:
    def listed(*fields: Figure) -> str:
        shown = [field for field in fields if sheet[field] or (sheet[field] == 0 and field in STATS)]
        return ", ".join(f"{words.term('field', field)} {sheet[field]}" for field in shown)

    weapons = sorted(sheet["weapons"].items())
    attacks = ", ".join(f"{words.term('weapon', id)} {words.damage(weapon)}" for id, weapon in weapons)
    gauges = listed("health", "max_wounds", "stress", "ap", "dr")
    gauges += f", {words.term('field', 'invulnerable')}" if sheet.get("invulnerable") else ""
    abilities = (words.say("ability", text=text) for text in sheet.get("abilities", ()))
    return details(listed(*STATS, "instinct", "loyalty"), listed(*SAVES), gauges, attacks, *abilities)


@in_log(CharacterAdded)
def _added(words: Vocabulary, data: CharacterAdded) -> list[LogLine]:
    sheet = data["state"]
    bio = details(sheet.get("bio")) if sheet["kind"] != "player" else []
    if "person" in sheet:
        return [LogLine(words.say("appears_as_person")), *bio]
    key = "appears" if sheet["kind"] != "player" else "joins_as" if sheet["class"] else "joins"
    text = words.say(key, kind=Term("kind", sheet["kind"]), class_=words.role(sheet))
    return [LogLine(text), *_figures(words, sheet), *bio]


@in_log(StatLineGiven)
def _stat_line(words: Vocabulary, data: StatLineGiven) -> list[LogLine]:
    field, value = data["field"], data["after"]
    if field == "person":
        return [LogLine(words.say("gets_stat_line"))]
    if isinstance(value, list):
        return details(*(words.say("ability", text=text) for text in value))
    figure = f"{words.term('field', field)} {words.value(field, value)}"
    return [] if field in ("kind", "max_ap") else details(figure)


@in_log(CharacterRevealed)
def _revealed(words: Vocabulary, data: CharacterRevealed) -> list[LogLine]:
    return [LogLine(words.say("is_revealed")), *_figures(words, data["state"])]


@in_log(CharacterMoved)
def _moved(words: Vocabulary, data: CharacterMoved) -> list[LogLine]:
    if data.get("cause") == "renamed":
        return []
    return [LogLine(words.say("moves" if data["after"] else "moves_back", place=data["after"]))]


@in_log(StatusChanged)
def _status(words: Vocabulary, data: StatusChanged) -> list[LogLine]:
    status = words.term("status", data["after"]).upper()
    cause = "" if data.get("cause", "").startswith("death:") else words.cause(data)
    tone = "good" if data["after"] == "active" else "alarm"
    return [LogLine(because(words.say("status", status=status), cause), tone, status)]


in_log(CharacterRenamed)(lambda words, data: changed(words, data, "name"))
in_log(HighScoreChanged)(lambda words, data: changed(words, data, "high_score"))
in_log(UndamagedChanged)(lambda words, data: [])
in_log(SheetChanged)(field_changed)
in_log(SheetSet)(lambda words, data: changed(words, data, data["field"], key="set"))


@in_log(SkillChanged)
def _skill(words: Vocabulary, data: SkillChanged) -> list[LogLine]:
    skill, tier = Term("skill", data["key"]), Term("tier", data["after"] or "")
    return [LogLine(words.say("skill_gained" if tier.id else "skill_lost", skill=skill, tier=tier))]


@in_log(WeaponChanged)
def _weapon(words: Vocabulary, data: WeaponChanged) -> list[LogLine]:
    after, weapon = data["after"], Term("weapon", data["key"])
    if after is None:
        return [] if data.get("cause") == "moved" else [LogLine(words.say("weapon_lost", weapon=weapon))]
    shots = details(words.say("shots", weapon=weapon, **after)) if after["max_shots"] else []
    if data.get("cause") == "fired":
        return shots
    # A correction gives no cause, and may have changed more than the shots.
    new = "cause" not in data and {**(data["before"] or {}), "shots": 0} != {**after, "shots": 0}
    if shots and not new and data.get("cause") not in ("equipped", "moved"):
        return [LogLine(shots[0].text)]
    return [LogLine(f"{words.say('weapon_gained', weapon=weapon)} · {words.damage(after)}"), *shots]


@in_log_with_who(ConditionAdded, ConditionTimed, ConditionRemoved)
def _condition(words: Vocabulary, data: ItemChange[Condition], who: str | None) -> list[LogLine]:
    before, after = data["before"], data["after"]
    name = Term("condition", after["id"] if after else before["id"] if before else data["key"])
    if after is None:
        return [LogLine(because(words.say("condition_ends", condition=name), words.cause(data)))]
    if data.get("cause") == "waited":
        return []
    if before and (until := after.get("until")) is not None and until != before.get("until"):
        lasts = words.span(until - after["since"], after["unit"])
        return [LogLine(words.say("condition_lasts", condition=name, length=lasts))]
    if before and "skill" in after:
        return [LogLine(words.say("condition_skill", condition=name, skill=Term("skill", after["skill"])))]
    text = words.condition(after, of_ship=stream_named(who or "").kind == SHIP)
    # A ship's Condition arrives with its length already known.
    if not before and (until := after.get("until")) is not None:
        text += f" · {words.span(until - after['since'], after['unit'])}"
    return [LogLine(words.say("condition_added", condition=text))]


def _owed(words: Vocabulary, data: ItemChange[Owed], ended: str = "owed_dropped") -> list[LogLine]:
    owed, key, tone = (data["after"], "owed", "owed") if data["after"] else (data["before"], ended, "")
    return [LogLine(words.say(key, what=words.owes(owed["step"])), tone)] if owed else []


in_log(OwedCalled, OwedDropped)(_owed)
in_log(OwedWaived)(lambda words, data: _owed(words, data, "owed_waived"))


@in_log(OwedSettled)
def _settled(words: Vocabulary, data: OwedSettled) -> list[LogLine]:
    return details(words.say("owed_settled", entry=data["before"]["entry"])) if data["before"] else []


@in_log(WardenOverruled)
def _overruled(words: Vocabulary, data: WardenOverruled) -> list[LogLine]:
    return [LogLine(words.reasoned("waives", data["reason"], about=words.say(f"objection.{data['about']}")))]


@in_log(WardenReminded)
def _reminder(words: Vocabulary, data: WardenReminded) -> list[LogLine]:
    about, id = data["about"], data["id"] or ""
    kind = {"status": "status", "prerequisite": "skill", "blast": "weapon", "slow": "weapon"}.get(
        about, "condition"
    )
    named = item_term(id) if about == "as_listed" else id if about == "details_left_out" else Term(kind, id)
    needs = [Term("skill", need) for need in PREREQUISITES.get(id, ())]
    key = "remind.opt_in.panic" if (about, id) == ("opt_in", "panic") else f"remind.{about}"
    text = words.say(key, id=named, about=words.optional(f"about.{id}"), needs=needs)
    return [LogLine(text, "" if about in _PLAIN_REMINDERS else "owed")]


# ---- the story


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
    elif id not in FALLEN and not change["cause"].endswith(f":{id}"):
        draft.figure(name)


@in_story(ConditionRemoved)
def _condition_removed_clauses(draft: BeatDraft, change: ConditionRemoved) -> None:
    id = change["before"]["id"] if change["before"] else ""
    # A countdown that runs out is told by what it leads to.
    counted_down = change["before"] and "then" in change["before"] and change.get("cause") == "expired"
    if change["before"] and "exposure" in change["before"]:
        draft.say("wakes" if id == "cryosleep" else "safe_from", Weight.NOTABLE, hazard=Term("condition", id))
    elif id not in FALLEN and not counted_down:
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
    """The roll that settles it tells it."""


@in_story(HighScoreChanged, UndamagedChanged)
def _bookkeeping_clauses(draft: BeatDraft, data: object) -> None:
    """The sheet shows it."""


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
    if status in ("dead", "destroyed", *FALLEN):
        draft.turn(clause, "fall" if status in FALLEN else "death")


def _tell_ship_change(draft: BeatDraft, change: FieldChange) -> None:
    """Tell a `SheetChanged` of a ship. Ships and characters share that event."""
    key = {"jump": "jumps", "repaired": "is_repaired", "refuel": "takes_cores"}.get(change.get("cause", ""))
    if key:
        draft.add(key, 0, Weight.NOTABLE)
    if change["field"] != "void":
        draft.side_effect()
