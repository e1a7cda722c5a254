"""What can be bought, and what it does. The figures of weapons and armor are in armory.py."""

from typing import TypedDict

from ledger.game.core.rules.effects import Effect, PlainEffect, SaveEffect
from ledger.game.gear.rules.armory import Armor, Weapon, weapon


class ListedItem(TypedDict, total=False):
    # The price of one pack, and how many items are in it.
    price: int
    pack: int
    # What `use` does, and whether the item is kept afterwards.
    effects: list[Effect]
    kept: bool
    # The effects fall only on those named with `--on`, and never on the user by default.
    aimed: bool
    # A second dose within a day risks an overdose.
    drug: bool
    # The damage that it adds to the ranged weapon that it is fitted to.
    bonus: int
    # The hazards that the item blocks while it is carried or, for armor, worn and unbroken.
    stops: list[str]
    # For a tool, its figures as a weapon. `over` lists the only armor that the item can be used over.
    strikes: Weapon
    over: list[str]
    # For a weapon: the effects of any hit, and of a hit that gets through armor.
    on_hit: list[Effect]
    on_harm: list[Effect]
    # It also hits everyone Adjacent to its target.
    blast: bool
    # An attack spends the weapon itself.
    thrown: bool
    # It fires every other round.
    slow: bool
    # The figures of a weapon or armor from a rules file.
    weapon: Weapon
    armor: Armor


def _body_save_or(*fails: PlainEffect) -> SaveEffect:
    return {"do": "save", "stat": "body", "fails": list(fails)}


_WEAPON_PRICES = {
    "boarding_axe": 150, "combat_shotgun": 1_400, "crowbar": 25, "flare_gun": 25, "hand_welder": 250,
    "machine_gun": 4_500, "nail_gun": 150, "pulse_rifle": 2_400, "revolver": 750, "scalpel": 50,
    "smart_rifle": 5_000, "smg": 1_000, "vibechete": 1_000,
    "crew_attire": 100, "standard_battle_dress": 2_000,
}  # fmt: skip
_TOOL_PRICES = {
    "binoculars": 150, "bioscanner": 3_000, "body_cam": 50, "cybernetic_scanner": 2_000,
    "electronic_tools": 100, "emergency_beacon": 2_000, "flashlight": 30, "geiger_counter": 20, "hud": 100,
    "infrared_goggles": 1_500, "jetpack": 75_000, "lockpicks": 40, "long_range_comms": 1_000,
    "mag_boots": 350, "medscanner": 8_000, "mohab": 1_000, "mylar_blanket": 10, "paracord": 10,
    "personal_locator": 200, "portable_terminal": 1_500, "radio_jammer": 4_000, "rucksack": 50,
    "salvage_drone": 10_000, "sample_kit": 50, "short_range_comms": 100, "stretcher": 150,
    "water_filter": 50, "night_vision": 300, "thermal_vision": 1_000,
}  # fmt: skip
_AIR: list[str] = ["no_air", "toxic_air"]

ITEMS: dict[str, ListedItem] = {
    **{id: {"price": price} for id, price in _WEAPON_PRICES.items()},
    **{id: {"price": price, "kept": True} for id, price in _TOOL_PRICES.items()},
    "flamethrower": {
        "price": 4_000,
        "on_hit": [
            {"do": "save", "stat": "body", "mode": "dis", "fails": [{"do": "condition", "id": "burning"}]}
        ],
    },
    "foam_gun": {"price": 500, "on_hit": [_body_save_or({"do": "condition", "id": "stuck"})]},
    "frag_grenade": {"price": 400, "blast": True, "thrown": True},
    "laser_cutter": {"price": 1_200, "slow": True},
    "rigging_gun": {"price": 350, "on_hit": [_body_save_or({"do": "condition", "id": "entangled"})]},
    "stun_baton": {
        "price": 150,
        "on_hit": [_body_save_or({"do": "condition", "id": "stunned", "for": "1r"})],
    },
    "tranq_pistol": {
        "price": 250,
        "on_harm": [
            _body_save_or(
                {"do": "status", "status": "unconscious", "from": "active"},
                {"do": "condition", "id": "unconscious", "for": "1d10r"},
            )
        ],
    },
    "vaccsuit": {"price": 10_000, "stops": [*_AIR, "radiation"]},
    "hazard_suit": {"price": 4_000, "stops": [*_AIR, "radiation", "cold", "heat"]},
    "advanced_battle_dress": {"price": 12_000, "stops": [*_AIR, "radiation"]},
    "assorted_tools": {"price": 20, "kept": True, "strikes": weapon("adjacent", "1d5", None, "blunt")},
    "automed": {"price": 1_500, "pack": 5, "effects": [{"do": "condition", "id": "automed"}]},
    "battery": {"price": 500},
    "chemlight": {"price": 5, "pack": 5},
    "exoloader": {
        "price": 100_000,
        "kept": True,
        "strikes": {**weapon("adjacent", "0", None), "wounds": 1},
        "over": ["crew_attire", "standard_battle_dress"],
    },
    "explosives": {
        "price": 500,
        "aimed": True,
        "effects": [_body_save_or({"do": "wounds", "amount": "1", "type": "fire"})],
    },
    "first_aid_kit": {"price": 75, "kept": True, "effects": [{"do": "cure", "id": "bleeding"}]},
    "jetpack_fuel": {"price": 200},
    "magazine": {"price": 50},
    "oxygen_tank": {"price": 50, "kept": True, "stops": _AIR},
    "patch_kit": {"price": 200, "pack": 3, "effects": [{"do": "patch"}]},
    "radiation_pills": {
        "price": 200,
        "pack": 5,
        "effects": [
            {"do": "damage", "amount": "1d5", "direct": True},
            {"do": "condition", "id": "radiation_pills", "for": "2d10m"},
        ],
    },
    "rations": {"price": 70, "pack": 7, "effects": [{"do": "cure", "id": "hunger"}]},
    "rebreather": {"price": 500, "kept": True, "stops": ["toxic_air"]},
    "smart_link": {"price": 10_000, "bonus": 5},
    "stimpak": {
        "price": 1_000,
        "drug": True,
        "effects": [
            {"do": "stress", "amount": "-1"},
            {"do": "heal", "amount": "1d10"},
            {"do": "condition", "id": "stimpak", "for": "1d10m"},
            {"do": "cure", "id": "cryosickness"},
        ],
    },
    "waterproof_battery": {"price": 500},
}
