"""Stress, attacks, damage, Wounds and healing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.engine.event import each
from ledger.game.core.model.character import OwedSettled
from ledger.game.core.model.harm import (
    ArmorDestroyed,
    AttackMade,
    DamageTaken,
    HealthChanged,
    StressChanged,
    WoundHealed,
    WoundTaken,
)
from ledger.game.core.rules.effects import Caused, Distance
from ledger.words import Term
from projections.telling.arithmetic import damage_working
from projections.telling.changes import changed
from projections.telling.lines import LogLine, because, details
from projections.telling.registry import Weight, in_log, in_story
from projections.telling.vocabulary import Vocabulary

if TYPE_CHECKING:
    from projections.recap.story.clauses import Clause
    from projections.recap.story.draft import BeatDraft


# ---- the log

in_log(HealthChanged)(lambda words, data: changed(words, data, "health"))
in_log(WoundHealed)(lambda words, data: changed(words, data, "wounds"))
in_log(WoundTaken)(lambda words, data: [LogLine(words.say("wound_taken", **data), "bad")])
in_log(ArmorDestroyed)(lambda words, data: [LogLine(words.say("armor_destroyed", **data), "bad")])


@in_log(StressChanged)
def _stress(words: Vocabulary, data: StressChanged) -> list[LogLine]:
    if "overflow" in data:
        return changed(words, data, "stress", words.say("stress_overflow", overflow=data["overflow"]))
    stopped = data["after"] - data["before"] != data["amount"]
    return changed(words, data, "stress", words.say("stress_floor", amount=data["amount"]) if stopped else "")


def _range(words: Vocabulary, data: Distance) -> str | None:
    if "range" not in data:
        return None
    key = "metres_gap" if "gap" in data else "metres" if "metres" in data else "range"
    return words.say(key, metres=data.get("metres"), range=Term("range", data["range"]))


@in_log(AttackMade)
def _attack(words: Vocabulary, data: AttackMade) -> list[LogLine]:
    weapon = words.item(data["weapon"])
    foes = [words.name(id) for id in (data["foe"], *data.get("also", ()))]
    text = words.say("attacks", foe=foes, weapon=weapon)
    allowed = data.get("reason") and words.reasoned("allowed", data["reason"])
    return [LogLine(text), *details(_range(words, data), allowed)]


@in_log(DamageTaken)
def _damage(words: Vocabulary, data: DamageTaken) -> list[LogLine]:
    by = words.name(data["by"]) if "by" in data else None
    kinds = [words.term("wound", data.get("wound_type", ""))]
    kinds += [words.say(flag) for flag in ("anti_armor", "direct") if flag in data]
    text = words.say("damage_from" if by else "damage", amount=data["amount"], by=by)
    cause = words.cause({"cause": data.get("cause", "")})
    text = because(text, cause, words.say("halved") * ("halved" in data)) if cause else because(text, *kinds)
    if working := damage_working(words, data):
        text += f" · {working}"
    critical = data.get("critical") and words.say("critical_damage", rule=Term("setting", data["critical"]))
    broken = [LogLine(words.say("cover_destroyed"), "bad")] if "cover_destroyed" in data else []
    return [LogLine(text), *details(None if by else _range(words, data), critical), *broken]


# ---- the story


@in_story(StressChanged)
def _stress_clauses(draft: BeatDraft, change: StressChanged) -> None:
    amount, draft.last_stress = change["after"] - change["before"], change
    if not amount:
        draft.small_print()
        return
    if change.get("cause") == "limit":
        draft.figure(*draft.logged())
        return
    # Stress from a roll is covered by the count of routine rolls. Other Stress must be told.
    rolled = any(event.check for entry in draft.thread for event in entry.events)
    weight = Weight.ROUTINE if rolled else Weight.NOTABLE
    clause = caught(draft, change, "stress_up" if amount > 0 else "stress_down", abs(amount), weight)
    # Put the total last, after the clauses that added to it.
    draft.sentences[-1].clauses.sort(key=lambda other: other is clause)


def caught(draft: BeatDraft, change: StressChanged, key: str, count: int, weight: Weight) -> Clause:
    """Add a clause for Stress or its effect, linked to the character or ship that caused it."""
    clauses = draft.sentences[-1].clauses
    # Stress from a ship's roll is caused by the ship, which is the subject of the first clause.
    by = clauses[0].who if change.get("cause") == "ship" and clauses else change.get("by")
    clause = draft.add(key, count, weight, by)
    if change.get("cause") in ("scientist", "condition:deflated", "ship"):
        clause.link = "so_failure"
    return clause


def attacker(damage: Caused) -> str | None:
    """The attacker, if any. When there is a `cause`, `by` is whose Panic or Wound it was instead."""
    return None if "cause" in damage else damage.get("by")


def aim(draft: BeatDraft, key: str, foes: list[str]) -> Clause:
    clause = draft.say(key, foe=[draft.wording.name(id) for id in foes])
    clause.targets = foes
    return clause


@in_story(AttackMade)
def _attack_clauses(draft: BeatDraft, attack: AttackMade) -> None:
    aim(draft, "attacks", [attack["foe"], *attack.get("also", ())])
    if attack["weapon"] != "attack":
        draft.figure(draft.words.term("weapon", attack["weapon"]))


def hit_by(draft: BeatDraft, by: str | None) -> None:
    """Name an attacker whose Check is the Warden's secret, or was made in an earlier entry."""
    if by and not any(c.who == by and draft.who in c.targets for c in draft.sentences[-1].clauses):
        owed = (change["before"] for change in each(draft.entry.events, OwedSettled))
        late = any(item and item["step"]["do"] in ("strike", "ship_amount") for item in owed)
        aim(draft, "finishes" if late else "strike.success", [draft.who or ""]).who = by


@in_story(DamageTaken)
def _damage_clauses(draft: BeatDraft, damage: DamageTaken) -> None:
    hit_by(draft, by := attacker(damage))
    if damage["through"]:
        clause = draft.add("damage", damage["through"])
    else:
        clause = draft.said("damage") or draft.add("unharmed" if by else "struck_unharmed", 0)
    if (cause := draft.words.cause({"cause": damage.get("cause", "")})) and cause not in clause.asides:
        clause.asides.append(cause)
    draft.small_print()


@in_story(ArmorDestroyed)
def _armor_clauses(draft: BeatDraft, change: ArmorDestroyed) -> None:
    draft.figure(draft.wording.say("armor_destroyed"))


@in_story(HealthChanged)
def _health_clauses(draft: BeatDraft, change: HealthChanged) -> None:
    gain = (change["after"] or 0) - (change["before"] or 0)
    # Do not tell the Health left after a blow. It says little, since a Wound resets it.
    if change.get("cause") not in ("damage", "limit") and gain > 0:
        draft.add("heals", gain, Weight.NOTABLE)
    else:
        draft.small_print()


@in_story(WoundTaken)
def _wound_clauses(draft: BeatDraft, change: WoundTaken) -> None:
    clause = draft.add("wounds", change["after"] - change["before"], Weight.NOTABLE)
    if draft.wording.is_crew(draft.who):
        draft.turn(clause, "wound")
    figures = draft.sentences[-1].figures.get(draft.who, [])
    if (earlier := draft.wording.counted("wounds_in_all", change["before"])) in figures:
        figures.remove(earlier)
    draft.figure(draft.wording.counted("wounds_in_all", change["after"]))


@in_story(WoundHealed)
def _healed_clauses(draft: BeatDraft, change: WoundHealed) -> None:
    if healed := change["before"] - change["after"]:
        draft.add("mends", healed, Weight.NOTABLE)
