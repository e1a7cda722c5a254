"""The Panic, Wounds and Death tables, and the Conditions that they give, as data.

A row has an `id` and a list of `effects`. docs/house-rules.md describes the vocabulary of effects,
which replacement tables share.
"""

from __future__ import annotations

from typing import get_args

from ledger.game.core.rules.effects import Changeable, ConditionEffect, Effect, Row, StressEffect, Traits
from ledger.game.core.rules.terms import Scope, Status

SCOPES: tuple[Scope, ...] = get_args(Scope)
# The Conditions that count down to something worse, and how long each countdown lasts.
COUNTDOWNS = {"lethal_wound": "1d10r", "dying": "1d5r"}

_ALL_DIS: Traits = {"mode": "dis", "on": ["all"]}
_ALL_ADV: Traits = {"mode": "adv", "on": ["all"]}

# What each Condition does by itself. One that has no entry here is a reminder for the Warden.
CONDITIONS: dict[str, Traits] = {
    "adrenaline_rush": _ALL_ADV,
    "stimpak": _ALL_ADV,
    "overwhelmed": _ALL_DIS,
    "heart_attack": _ALL_DIS,
    "winded": _ALL_DIS,
    "blood_in_eyes": _ALL_DIS,
    "broken_back": _ALL_DIS,
    "cracked_skull": _ALL_DIS,
    "rattled": {**_ALL_DIS, "once": True},
    "sprained": {"mode": "dis", "on": ["speed"]},
    "broken_leg": {"mode": "dis", "on": ["speed"]},
    "broken_shoulder": {"mode": "dis", "on": ["strength"]},
    "nightmares": {"mode": "dis", "on": ["rest"]},
    "spiraling": {"mode": "dis", "on": ["panic"]},
    "rage": {"mode": "adv", "on": ["damage"]},
    "coward": {"remind": "attack"},
    "catatonic": {"remind": "action"},
    "suspicious": {"remind": "arrival"},
    "burning": {"damage": "2d10"},
    "lethal_wound": {"then": {"do": "death_save"}},
    "dying": {"then": {"do": "status", "status": "dead"}},
    "unconscious": {"then": {"do": "status", "status": "active", "from": "unconscious"}},
}


# The Conditions that rules revision 2 added. Before that, these names had no built-in effect.
LATER_CONDITIONS: dict[str, Traits] = {
    "stuck": {"mode": "dis", "on": ["strength"], "ends_on": "strength"},
    "entangled": {"ending": {"do": "damage", "amount": "2d10", "type": "bleeding"}},
    "stunned": {"remind": "action"},
    "automed": {"mode": "adv", "on": ["body"], "once": True},
    "side_effects": _ALL_DIS,
    "cryosickness": _ALL_DIS,
    "cryosleep": {"ending": {"do": "condition", "id": "cryosickness", "for": "1w"}},
    "exhausted": _ALL_DIS,
    "hunger": _ALL_DIS,
    "thirst": {**_ALL_DIS, "remind": "action"},
    "succumbed": {"remind": "action"},
    "suffocating": {"then": {"do": "status", "status": "dead"}},
    "lethal_dose": {"then": {"do": "status", "status": "dead"}},
    "recuperating": {**_ALL_DIS, "then": {"do": "condition", "id": "convalescent", "for": "4w"}},
    "convalescent": {"remind": "action"},
    "scrambled": {"mode": "dis", "on": ["intellect", "sanity", "fear"]},
    "trapped": {"remind": "action"},
}


def _stress(amount: str) -> StressEffect:
    return {"do": "stress", "amount": amount}


def _change(field: Changeable, amount: str) -> Effect:
    return {"do": "change", "field": field, "amount": amount}


def _condition(id: str, duration: str | None = None) -> ConditionEffect:
    effect: ConditionEffect = {"do": "condition", "id": id}
    return {**effect, "for": duration} if duration else effect


def _status(status: Status) -> Effect:
    return {"do": "status", "status": status}


def _bleed(amount: int) -> Effect:
    return _change("bleeding", str(amount))


def _row(id: str, *effects: Effect) -> Row:
    return {"id": id, "effects": list(effects)}


def _lasting(id: str) -> Row:
    return _row(id, _condition(id))


_MINIMUM = _change("min_stress", "1")
_LETHAL = _condition("lethal_wound", COUNTDOWNS["lethal_wound"])
_DEATH_SAVE: Effect = {"do": "death_save"}

PANIC = [
    _row("adrenaline_rush", _stress("-1d5"), _condition("adrenaline_rush", "2d10m")),
    _row("nervous", _stress("1")),
    _row("jumpy", _stress("1"), {**_stress("2"), "to": "close"}),
    _row("overwhelmed", _MINIMUM, _condition("overwhelmed", "1d10m")),
    _lasting("coward"),
    _lasting("frightened"),
    _lasting("nightmares"),
    _row("loss_of_confidence", {"do": "lose_skill"}),
    _lasting("deflated"),
    _lasting("doomed"),
    _row("suspicious", _condition("suspicious", "1w")),
    _lasting("haunted"),
    _row("death_wish", _condition("death_wish", "24h")),
    _row("prophetic_vision", _change("min_stress", "2")),
    _row("catatonic", _stress("-1d10"), _condition("catatonic", "2d10m")),
    _row("rage", {**_stress("1"), "to": "crew"}, _condition("rage", "1d10h")),
    _lasting("spiraling"),
    _row("compounding_problems", _MINIMUM, {"do": "panic_rows", "count": 2}),
    _row("heart_attack", _change("max_wounds", "-1"), _MINIMUM, _condition("heart_attack", "1d10h")),
    _row("retire", _status("retired")),
]

_WOUND_EFFECTS: dict[str, list[list[Effect]]] = {
    "blunt": [
        [_condition("prone")],
        [_condition("winded")],
        [_condition("sprained")],
        [_condition("concussed")],
        [_condition("broken_leg")],
        [_condition("broken_hand")],
        [_condition("broken_shoulder")],
        [_condition("broken_back"), _LETHAL],
        [_condition("cracked_skull"), _LETHAL],
        [_DEATH_SAVE],
    ],
    "bleeding": [
        [_condition("dropped_item")],
        [{**_stress("1"), "to": "close"}],
        [_condition("blood_in_eyes")],
        [_bleed(1)],
        [_bleed(2)],
        [_bleed(3)],
        [_bleed(4)],
        [_bleed(5), _LETHAL],
        [_bleed(6), _LETHAL],
        [_DEATH_SAVE],
    ],
    "gunshot": [
        [_condition("prone")],
        [_bleed(1)],
        [_condition("hurt_ribs")],
        [_condition("hurt_limb")],
        [_bleed(2)],
        [_condition("needs_surgery")],
        [_condition("hurt_neck")],
        [_bleed(4), _LETHAL],
        [_bleed(5), _LETHAL],
        [_DEATH_SAVE],
    ],
    "fire": [
        [_stress("1d5")],
        [_MINIMUM],
        [_condition("rattled")],
        [_condition("burned")],
        [_change("strength", "-1d10")],
        [_change("body", "-2d10")],
        [_change("body", "-2d10")],
        [_condition("burning"), _LETHAL],
        [{**_condition("burning"), "damage": "3d10"}, _LETHAL],
        [_DEATH_SAVE],
    ],
    "gore": [
        [_condition("rattled")],
        [_MINIMUM],
        [_condition("hurt_finger")],
        [_condition("hurt_eyes")],
        [_change("strength", "-1d10")],
        [_condition("hurt_legs")],
        [_bleed(5)],
        [_bleed(6), _LETHAL],
        [_bleed(7), _LETHAL],
        [_status("dead")],
    ],
}

DEATH = [
    _row(
        "unconscious",
        _status("unconscious"),
        _change("max_health", "-1d5"),
        _condition("unconscious", "2d10m"),
    ),
    *[_row("dying", _status("dying"), _condition("dying", COUNTDOWNS["dying"]))] * 2,
    *[_row("comatose", _status("comatose"))] * 2,
    *[_row("dead", _status("dead"))] * 5,
]

# Each table has one row for each face, lowest first.
TABLES: dict[str, list[Row]] = {
    "panic": PANIC,
    "death": DEATH,
    **{
        f"wounds.{type}": [_row(f"{type}_{face}", *effects) for face, effects in enumerate(column)]
        for type, column in _WOUND_EFFECTS.items()
    },
}

# The rows of the book's Panic table that stay until they are treated.
LASTING = [PANIC[face - 1] for face in (5, 6, 7, 8, 9, 10, 12, 17)]

# The Stress that shore leave converts, by port class. None means all of it.
PORTS = {"C": "1d5", "B": "1d10", "A": "2d10", "X": "2d10[+]", "S": None}
