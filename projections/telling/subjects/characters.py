"""Characters arriving, and changes to their sheets other than harm."""

from ledger.engine.streams import SHIP, stream_named
from ledger.engine.topics import ItemChange
from ledger.game.core.model import character as events
from ledger.game.core.model.character import Condition, Figure, Sheet
from ledger.game.core.model.owed import Owed
from ledger.game.core.rules.skills import PREREQUISITES
from ledger.game.core.rules.terms import SAVES, STATS, item_term
from ledger.words import Term
from projections.telling.changes import changed, field_changed
from projections.telling.lines import Line, because, details, tells, tells_of
from projections.telling.vocabulary import Vocabulary

_PLAIN_REMINDERS = ("stabilized", "already", "invulnerable", "unaffected", "shielded")


def _figures(words: Vocabulary, sheet: Sheet) -> list[Line]:
    def listed(*fields: Figure) -> str:
        shown = [field for field in fields if sheet[field] or (sheet[field] == 0 and field in STATS)]
        return ", ".join(f"{words.term('field', field)} {sheet[field]}" for field in shown)

    weapons = sorted(sheet["weapons"].items())
    attacks = ", ".join(f"{words.term('weapon', id)} {words.damage(weapon)}" for id, weapon in weapons)
    gauges = listed("health", "max_wounds", "stress", "ap", "dr")
    gauges += f", {words.term('field', 'invulnerable')}" if sheet.get("invulnerable") else ""
    abilities = (words.say("ability", text=text) for text in sheet.get("abilities", ()))
    return details(listed(*STATS, "instinct", "loyalty"), listed(*SAVES), gauges, attacks, *abilities)


@tells(events.CharacterAdded)
def _added(words: Vocabulary, data: events.CharacterAdded) -> list[Line]:
    sheet = data["state"]
    key = "appears" if sheet["kind"] != "player" else "joins_as" if sheet["class"] else "joins"
    text = words.say(key, kind=Term("kind", sheet["kind"]), class_=words.role(sheet))
    return [Line(text), *_figures(words, sheet)]


@tells(events.CharacterRevealed)
def _revealed(words: Vocabulary, data: events.CharacterRevealed) -> list[Line]:
    return [Line(words.say("is_revealed")), *_figures(words, data["state"])]


@tells(events.CharacterMoved)
def _moved(words: Vocabulary, data: events.CharacterMoved) -> list[Line]:
    if data.get("cause") == "renamed":
        return []
    return [Line(words.say("moves" if data["after"] else "moves_back", place=data["after"]))]


@tells(events.StatusChanged)
def _status(words: Vocabulary, data: events.StatusChanged) -> list[Line]:
    status = words.term("status", data["after"]).upper()
    cause = "" if data.get("cause", "").startswith("death:") else words.cause(data)
    tone = "good" if data["after"] == "active" else "alarm"
    return [Line(because(words.say("status", status=status), cause), tone, status)]


tells(events.CharacterRenamed)(lambda words, data: changed(words, data, "name"))
tells(events.HighScoreChanged)(lambda words, data: changed(words, data, "high_score"))
tells(events.UndamagedChanged)(lambda words, data: [])
tells(events.SheetChanged)(field_changed)
tells(events.SheetSet)(lambda words, data: changed(words, data, data["field"], key="set"))


@tells(events.SkillChanged)
def _skill(words: Vocabulary, data: events.SkillChanged) -> list[Line]:
    skill, tier = Term("skill", data["key"]), Term("tier", data["after"] or "")
    return [Line(words.say("skill_gained" if tier.id else "skill_lost", skill=skill, tier=tier))]


@tells(events.WeaponChanged)
def _weapon(words: Vocabulary, data: events.WeaponChanged) -> list[Line]:
    after, weapon = data["after"], Term("weapon", data["key"])
    if after is None:
        return [] if data.get("cause") == "moved" else [Line(words.say("weapon_lost", weapon=weapon))]
    shots = details(words.say("shots", weapon=weapon, **after)) if after["max_shots"] else []
    if data.get("cause") == "fired":
        return shots
    # A correction gives no cause, and may have changed more than the shots.
    new = "cause" not in data and {**(data["before"] or {}), "shots": 0} != {**after, "shots": 0}
    if shots and not new and data.get("cause") not in ("equipped", "moved"):
        return [Line(shots[0].text)]
    return [Line(f"{words.say('weapon_gained', weapon=weapon)} · {words.damage(after)}"), *shots]


@tells_of(events.ConditionAdded, events.ConditionTimed, events.ConditionRemoved)
def _condition(words: Vocabulary, data: ItemChange[Condition], who: str | None) -> list[Line]:
    before, after = data["before"], data["after"]
    name = Term("condition", after["id"] if after else before["id"] if before else data["key"])
    if after is None:
        return [Line(because(words.say("condition_ends", condition=name), words.cause(data)))]
    if data.get("cause") == "waited":
        return []
    if before and (until := after.get("until")) is not None and until != before.get("until"):
        lasts = words.span(until - after["since"], after["unit"])
        return [Line(words.say("condition_lasts", condition=name, length=lasts))]
    if before and "skill" in after:
        return [Line(words.say("condition_skill", condition=name, skill=Term("skill", after["skill"])))]
    text = words.condition(after, of_ship=stream_named(who or "").kind == SHIP)
    # A ship's Condition arrives with its length already known.
    if not before and (until := after.get("until")) is not None:
        text += f" · {words.span(until - after['since'], after['unit'])}"
    return [Line(words.say("condition_added", condition=text))]


def _owed(words: Vocabulary, data: ItemChange[Owed], ended: str = "owed_dropped") -> list[Line]:
    owed, key, tone = (data["after"], "owed", "owed") if data["after"] else (data["before"], ended, "")
    return [Line(words.say(key, what=words.owes(owed["step"])), tone)] if owed else []


tells(events.OwedCalled, events.OwedDropped)(_owed)
tells(events.OwedWaived)(lambda words, data: _owed(words, data, "owed_waived"))


@tells(events.OwedSettled)
def _settled(words: Vocabulary, data: events.OwedSettled) -> list[Line]:
    return details(words.say("owed_settled", entry=data["before"]["entry"])) if data["before"] else []


@tells(events.WardenOverruled)
def _overruled(words: Vocabulary, data: events.WardenOverruled) -> list[Line]:
    return [Line(words.reasoned("waives", data["reason"], about=words.say(f"objection.{data['about']}")))]


@tells(events.WardenReminded)
def _reminder(words: Vocabulary, data: events.WardenReminded) -> list[Line]:
    about, id = data["about"], data["id"] or ""
    kind = {"status": "status", "prerequisite": "skill", "blast": "weapon", "slow": "weapon"}.get(
        about, "condition"
    )
    named = item_term(id) if about == "as_listed" else id if about == "details_left_out" else Term(kind, id)
    needs = [Term("skill", need) for need in PREREQUISITES.get(id, ())]
    key = "remind.opt_in.panic" if (about, id) == ("opt_in", "panic") else f"remind.{about}"
    text = words.say(key, id=named, about=words.optional(f"about.{id}"), needs=needs)
    return [Line(text, "" if about in _PLAIN_REMINDERS else "owed")]
