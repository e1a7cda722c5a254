"""Arrivals, moves, Conditions, skills, weapons, owed rolls and other changes to a sheet."""

from __future__ import annotations

from ledger.engine.streams import SHIP, stream_named
from ledger.engine.topics import ItemChange
from ledger.game.core.model.character import (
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
from ledger.game.core.rules.skills import PREREQUISITES
from ledger.game.core.rules.terms import SAVES, STATS, item_term
from ledger.game.gear.rules.armory import Weapon
from ledger.words import Term, say
from projections.telling.changes import changed, field_changed
from projections.telling.lines import LogLine, because, details
from projections.telling.registry import in_log, in_log_with_who
from projections.telling.vocabulary import MARK, Vocabulary

_PLAIN_REMINDERS = ("stabilized", "already", "invulnerable", "unaffected", "shielded")


# ---- the sheet


def weapon_text(words: Vocabulary, id: str, weapon: Weapon) -> str:
    types = ("/" if weapon.get("either") else " + ").join(
        words.term("wound", type) for type in weapon["types"]
    )
    mark = MARK[weapon["wound_mode"]] if weapon["wound_mode"] else ""
    facts = [
        words.damage(weapon),
        weapon.get("anti_armor") and words.say("anti_armor"),
        weapon["range"] and words.term("range", weapon["range"]),
        f"{types} {mark}".strip(),
        weapon["max_shots"] and say(words.lang, "cli.shots", **weapon),
    ]
    return f"{words.term('weapon', id)}: {', '.join(fact for fact in facts if fact)}"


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
