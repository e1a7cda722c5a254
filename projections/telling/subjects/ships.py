"""Ships."""

from ledger.game.ships.model import (
    FuelChanged,
    MegadamageSuffered,
    ShipAdded,
    ShipAttacked,
    ShipHit,
    ShipRevealed,
    ShipRewarded,
    ShipRolled,
)
from ledger.words import Term
from projections.telling.changes import changed
from projections.telling.lines import Line, because, details, tells
from projections.telling.ships import ship_class, ship_figures
from projections.telling.subjects.rolls import judged, table_row
from projections.telling.vocabulary import Vocabulary

tells(ShipAttacked)(lambda words, data: [Line(words.say("ship_attacks", foe=words.name(data["foe"])))])
tells(MegadamageSuffered)(lambda words, data: table_row(words, data, "megadamage_row"))


@tells(ShipAdded)
def _added(words: Vocabulary, data: ShipAdded) -> list[Line]:
    text = words.say("ship_added", class_=ship_class(words, data["state"]))
    return [Line(text), *details(*map(", ".join, ship_figures(words, data["state"])))]


@tells(ShipRevealed)
def _revealed(words: Vocabulary, data: ShipRevealed) -> list[Line]:
    return [Line(words.say("is_revealed")), *details(*map(", ".join, ship_figures(words, data["state"])))]


@tells(ShipRolled)
def _rolled(words: Vocabulary, data: ShipRolled) -> list[Line]:
    roll = words.ship_ruling(data["stat"], data.get("purpose"), data.get("helper"))
    return judged(words, data, roll, words.term("condition", data.get("unrolled", "")))


@tells(ShipHit)
def _hit(words: Vocabulary, data: ShipHit) -> list[Line]:
    by = words.name(data["by"]) if "by" in data else None
    text = words.say("megadamage_from" if by else "megadamage", amount=data["amount"], by=by)
    text = because(text, words.say("own_attack") * (data.get("cause") == "attack"))
    if not (data["hull"] and data["amount"]):
        return [Line(text)]
    key = "hull_holds" if data["amount"] < data["hull"] else "hull_through"
    return [Line(f"{text} · {words.say(key, **data)}")]


@tells(FuelChanged)
def _fuel(words: Vocabulary, data: FuelChanged) -> list[Line]:
    return changed(words, data, "fuel", words.say("fuel_leaked") * ("leaked" in data))


@tells(ShipRewarded)
def _rewarded(words: Vocabulary, data: ShipRewarded) -> list[Line]:
    return [
        Line(
            words.say("great_reward" if data["critical"] else "reward", choice=Term("reward", data["choice"]))
        )
    ]
