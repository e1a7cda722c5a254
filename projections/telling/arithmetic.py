"""The working behind a roll or a hit, so that the table can check it by hand."""

from ledger.game.core.model.harm import DamageTaken
from ledger.game.core.model.rolls import JudgedRoll, PanicRolled
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.ships.model import ShipRolled
from ledger.words import Term
from projections.telling.vocabulary import Vocabulary


def kept_die(words: Vocabulary, data: JudgedRoll | ShipRolled | PanicRolled, digits: int = 1) -> list[str]:
    """The lines that explain a roll's [+] or [-], and which die was kept."""
    if len(data["dice"]) < 2:
        return words.advantages(data)
    kept, *dice = (f"{face:0{digits}}" for face in (data["kept"], *data["dice"]))
    return [*words.advantages(data), words.say(f"kept.{data['mode']}", dice=dice, kept=kept)]


def check_working(words: Vocabulary, data: JudgedRoll | ShipRolled, kept: int) -> list[str]:
    """The parts of the target, the kept die, and whatever overrode the plain comparison."""
    target, dice = data["target"], data["dice"]
    notes: list[str] = []
    parts = f"{words.term('field', data['stat'])} {data['base']}"
    skill = words.term("skill", data.get("skill", ""))
    for name, bonus in ((skill, data.get("bonus")), (words.say("modifier"), data.get("mod"))):
        parts += f" {'+' if bonus > 0 else '-'} {name} {abs(bonus)}" if bonus else ""
    if data.get("bonus") or data.get("mod"):
        notes.append(words.say("target", target=target, parts=parts))
    if "no_bonus" in data:
        notes.append(words.say(f"no_bonus.{data['no_bonus']}", skill=Term("skill", data["skill"])))
    notes += kept_die(words, data, digits=2)
    if dice[1:] and kept != (min(dice) if data["mode"] == "adv" else max(dice)):
        notes.append(words.say("by_relief" if all(face % 11 for face in dice) else "by_outcome"))
    succeeded = data.get("rolled", data["outcome"]) in SUCCESSES
    if 90 <= kept < target:
        notes.append(words.say("always_fails"))
    elif succeeded and kept >= target:
        notes.append(words.say("equal_succeeds" if kept else "always_succeeds"))
    elif "doomed" in data and kept % 11 == 0 and kept < max(target, 1):
        notes.append(words.say("doomed"))
    if "reason" in data:
        notes.append(
            words.reasoned("overruled", data["reason"], rolled=Term("outcome", data["rolled"] or ""))
        )
    return notes


def damage_working(words: Vocabulary, data: DamageTaken) -> str | None:
    """What came off a hit on its way to Health, if anything did."""
    dr = data["dr"] + data.get("cover_dr", 0)
    reduced = [str(data["amount"]), *([words.say("dr", dr=dr)] if dr else [])]
    worn = () if "anti_armor" in data else ("cover", "ap")
    layers = [words.say(name, **data) for name in worn if data.get(name)]
    if data["through"]:
        steps = reduced + layers
        return words.say("through", sum=" - ".join(steps), through=data["through"]) if steps[1:] else None
    if data["amount"] > dr:
        return words.say("absorbed", left=" - ".join(reduced), protection=" + ".join(layers))
    return words.say("stopped", sum=reduced[1]) if dr else None
