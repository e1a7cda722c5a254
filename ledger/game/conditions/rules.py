"""What each hazard does. Those that only give [+] or [-] are Conditions in core/rules/tables.py."""

from typing import TypedDict

from ledger.game.core.rules.dice import DAY
from ledger.game.core.rules.effects import ConditionEffect, DamageEffect, Effect, PlainEffect, SaveEffect
from ledger.game.core.rules.terms import STATS_AND_SAVES


class Hazard(TypedDict, total=False):
    each_round: list[Effect]
    each_hour: list[Effect]
    # In place of `each_round`, for each level from 1.
    levels: list[list[Effect]]
    spares_androids: bool


BREATH_SECONDS = 15
# Hunger begins after one day unfed, and kills at about three weeks.
STARVATION = 20 * DAY
# Exhaustion begins after twelve hours of activity, and gives every roll [-] after twelve more.
HOURS_TO_EXHAUSTED = 12
# A character who has succumbed to one of these makes no more Saves against either.
EXTREMES = ("cold", "heat")
# These hazards build up over time. Cryosleep pauses them but does not reset them.
BUILDING_UP = ("exhaustion", "hunger")
CRYOSICKNESS: ConditionEffect = {"do": "condition", "id": "cryosickness", "for": "1w"}


def _body_save_or(fails: PlainEffect) -> SaveEffect:
    return {"do": "save", "stat": "body", "fails": [fails]}


_POISON: DamageEffect = {"do": "damage", "amount": "1d10", "direct": True}
_EXTREME: Hazard = {"each_hour": [_body_save_or({"do": "condition", "id": "succumbed"})]}
HAZARD_LIST: dict[str, Hazard] = {
    "no_air": {"spares_androids": True},
    "toxic_air": {
        "spares_androids": True,
        "each_round": [
            SaveEffect({**_body_save_or(_POISON), "passes": [DamageEffect({**_POISON, "halved": True})]})
        ],
    },
    "corrosive_air": {"levels": [[{"do": "damage", "amount": str(n), "type": "fire"}] for n in range(1, 11)]},
    "radiation": {
        "levels": [
            [],
            [{"do": "change", "field": field, "amount": "-1"} for field in STATS_AND_SAVES],
            [_body_save_or({"do": "condition", "id": "lethal_dose", "for": "1d5d"})],
        ]
    },
    "cryosleep": {},
    "cryosickness": {},
    "exhaustion": {"each_hour": [_body_save_or(DamageEffect({**_POISON, "amount": "1"}))]},
    "hunger": {"spares_androids": True},
    "thirst": {"spares_androids": True},
    "cold": _EXTREME,
    "heat": _EXTREME,
}


def suffocation(since: int) -> list[Effect]:
    return [
        {"do": "status", "status": "unconscious", "from": "active"},
        {"do": "condition", "id": "suffocating", "for": "1d5m", "since": since},
    ]


def each_round(hazard: Hazard, level: int) -> list[Effect]:
    """A hazard's effects at a level.

    Pills can lower the level to 0, and a rules file can remove top levels.
    """
    levels = hazard.get("levels")
    return [[], *levels][min(level, len(levels))] if levels else hazard.get("each_round", [])
