"""Stress, attacks, damage and Wounds."""

from ledger.game.core.model import harm
from ledger.game.core.rules.effects import Distance
from ledger.words import Term
from projections.telling.arithmetic import damage_working
from projections.telling.changes import changed
from projections.telling.lines import Line, because, details, tells
from projections.telling.vocabulary import Vocabulary

tells(harm.HealthChanged)(lambda words, data: changed(words, data, "health"))
tells(harm.WoundHealed)(lambda words, data: changed(words, data, "wounds"))
tells(harm.WoundTaken)(lambda words, data: [Line(words.say("wound_taken", **data), "bad")])
tells(harm.ArmorDestroyed)(lambda words, data: [Line(words.say("armor_destroyed", **data), "bad")])


@tells(harm.StressChanged)
def _stress(words: Vocabulary, data: harm.StressChanged) -> list[Line]:
    if "overflow" in data:
        return changed(words, data, "stress", words.say("stress_overflow", overflow=data["overflow"]))
    stopped = data["after"] - data["before"] != data["amount"]
    return changed(words, data, "stress", words.say("stress_floor", amount=data["amount"]) if stopped else "")


def _range(words: Vocabulary, data: Distance) -> str | None:
    if "range" not in data:
        return None
    key = "metres_gap" if "gap" in data else "metres" if "metres" in data else "range"
    return words.say(key, metres=data.get("metres"), range=Term("range", data["range"]))


@tells(harm.AttackMade)
def _attack(words: Vocabulary, data: harm.AttackMade) -> list[Line]:
    weapon = words.item(data["weapon"])
    foes = [words.name(id) for id in (data["foe"], *data.get("also", ()))]
    text = words.say("attacks", foe=foes, weapon=weapon)
    allowed = data.get("reason") and words.reasoned("allowed", data["reason"])
    return [Line(text), *details(_range(words, data), allowed)]


@tells(harm.DamageTaken)
def _damage(words: Vocabulary, data: harm.DamageTaken) -> list[Line]:
    by = words.name(data["by"]) if "by" in data else None
    kinds = [words.term("wound", data.get("wound_type", ""))]
    kinds += [words.say(flag) for flag in ("anti_armor", "direct") if flag in data]
    text = words.say("damage_from" if by else "damage", amount=data["amount"], by=by)
    cause = words.cause({"cause": data.get("cause", "")})
    text = because(text, cause, words.say("halved") * ("halved" in data)) if cause else because(text, *kinds)
    if working := damage_working(words, data):
        text += f" · {working}"
    critical = data.get("critical") and words.say("critical_damage", rule=Term("setting", data["critical"]))
    broken = [Line(words.say("cover_destroyed"), "bad")] if "cover_destroyed" in data else []
    return [Line(text), *details(None if by else _range(words, data), critical), *broken]
