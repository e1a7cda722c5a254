"""The weapon and armor lists."""

from __future__ import annotations

from typing import Any

Weapon = dict[str, Any]


def weapon(range: str | None, damage: str, shots: int | None, wound: str = "", **more: Any) -> Weapon:
    """`wound` is a type, or two joined by `&` (both) or `|` (either), perhaps followed by `+` or `-`."""
    types = wound.rstrip("+-")
    return {
        "range": range,
        "damage": damage,
        "shots": shots,
        "max_shots": shots,
        "types": types.replace("|", "&").split("&") if types else [],
        "wound_mode": {"+": "adv", "-": "dis"}.get(wound[-1:]),
        **({"either": True} if "|" in types else {}),
        **more,
    }


BY_STRENGTH = "strength/10"

WEAPONS = {
    "boarding_axe": weapon("adjacent", "2d10", None, "gore+"),
    "combat_shotgun": weapon("close", "4d10", 4, "gunshot", damage_at={"long": "1d10"}),
    "crowbar": weapon("adjacent", "1d5", None, "blunt+"),
    "flamethrower": weapon("close", "2d10", 4, "fire+"),
    "flare_gun": weapon("long", "1d5", 2, "fire-"),
    "foam_gun": weapon("close", "1", 3, "blunt"),
    "frag_grenade": weapon("close", "3d10", 1, "fire"),
    "machine_gun": weapon("long", "4d10", 5, "gunshot+"),
    "hand_welder": weapon("adjacent", "1d10", None, "bleeding"),
    "laser_cutter": weapon("long", "1d100", 6, "bleeding|gore+"),
    "nail_gun": weapon("close", "1d5", 32, "bleeding"),
    "pulse_rifle": weapon("long", "3d10", 5, "gunshot"),
    "revolver": weapon("close", "1d10+1", 6, "gunshot"),
    "rigging_gun": weapon("close", "1d10", 1, "bleeding+"),
    "scalpel": weapon("adjacent", "1d5", None, "bleeding+"),
    "smart_rifle": weapon("extreme", "4d10", 3, "gunshot+", anti_armor=True, dis_at=["adjacent", "close"]),
    "smg": weapon("long", "2d10", 5, "gunshot"),
    "stun_baton": weapon("adjacent", "1d5", None, "blunt"),
    "tranq_pistol": weapon("close", "1d5", 6, "blunt"),
    "unarmed": weapon("adjacent", BY_STRENGTH, None, "blunt"),
    "vibechete": weapon("adjacent", "3d10", None, "bleeding&gore", anti_armor=True),
}

ARMOR: dict[str, dict[str, Any]] = {
    "crew_attire": {"ap": 1, "dr": 0},
    "vaccsuit": {"ap": 3, "dr": 0, "modes": {"speed": "dis"}},
    "hazard_suit": {"ap": 5, "dr": 0},
    "standard_battle_dress": {"ap": 7, "dr": 0},
    "advanced_battle_dress": {"ap": 10, "dr": 3, "modes": {"speed": "dis", "strength": "adv"}},
}
