"""`import` of Foundry VTT actors and mothership-assistant exports."""

import json
from pathlib import Path

import pytest

from tests.ledger.importing.reading import check, saved
from tests.ledger.importing.test_import import ASSISTANT, FIGURES, FOUNDRY, actors, exported, pick


def remarks(answer):
    return [remark["id"] for told in (*answer["characters"], answer) for remark in told["remarks"]]


# ---- Foundry


def test_a_foundry_character(table):
    answer = table.json(["import", FOUNDRY])
    ana = table.sheet("ana")
    assert ana["stats"] == {"strength": 38, "speed": 35, "intellect": 31, "combat": 43 + 5}
    assert ana["saves"] == {"sanity": 22, "fear": 41, "body": 33}
    assert pick(ana, "class health max_health wounds max_wounds") == ["marine", 9, 14, 1, 3]
    assert pick(ana, "stress min_stress bleeding armor") == [5, 3, 2, {"ap": 1 + 7 + 2, "dr": 1}]
    assert ana["skills"] == {"military_training": "trained", "firearms": "expert", "Card Tricks": "master"}
    assert [condition["id"] for condition in ana["conditions"]] == ["nightmares", "Hull Cough"]
    lance, crowbar, rifle = ana["weapons"]
    assert pick(lance, "damage anti_armor types wound_mode shots") == ["2d10+1", True, ["fire"], "dis", 2]
    assert pick(crowbar, "id shots") + pick(rifle, "id shots max_shots") == [
        "crowbar",
        None,
        "pulse_rifle",
        3,
        5,
    ]
    assert remarks(answer) == ["own_skills", "ship"]
    assert [item["id"] for item in ana["items"]] == ["flashlight", "vaccsuit"]
    assert {verdict for _, verdict in table.findings()} == {"overridden"}


def test_a_foundry_creature_has_only_its_enabled_figures(table):
    table.do(["import", FOUNDRY])
    fields = "kind instinct loyalty armor health max_health wounds max_wounds"
    assert pick(table.sheet("vent"), fields) == ["creature", 55, None, {"ap": 7, "dr": 0}, 12, 20, 1, 3]
    assert pick(table.sheet("mags"), fields) == ["contractor", 30, 24, {"ap": 0, "dr": 0}, None, None, 0, 1]


@pytest.mark.parametrize(("contractor", "loyalty"), [(True, 24), (False, None)])
def test_a_creature_without_switches_has_loyalty_only_as_a_contractor(table, contractor, loyalty):
    stats = {"combat": {"value": 25, "mod": 5}, "loyalty": {"value": 24}, "armor": {"value": 3}}
    table.do(
        exported({"name": "Mags", "type": "creature", "system": {"stats": stats, "contractor": contractor}})
    )
    mags = table.sheet("mags")
    assert [mags["stats"]["combat"], mags["loyalty"], mags["armor"]["ap"]] == [30, loyalty, 3]


def test_calm_is_refused_by_name(table):
    listed = actors()
    listed[0]["system"]["other"]["stress"].update(label="Calm", value=85)
    assert "Actor 1 (Ana Ibáñez), Stress: This actor uses Calm" in table.refuse(exported(listed))


def test_a_hurt_actor_with_wounds_at_maximum_gets_a_warning(table):
    ana = actors()[0]
    ana["system"]["hits"] = {"value": 2, "max": 2}
    assert "Wounds are at their maximum" in table.do(exported(ana))
    assert pick(table.sheet("ana"), "wounds status owed") == [2, "active", []]


def test_creatures_of_one_name_are_numbered(table):
    table.do(exported([actors()[1]] * 3))
    assert [sheet["name"] for sheet in table.json("crew")] == [f"Vent Crawler{n}" for n in ("", " 2", " 3")]


def test_hidden_creatures_stay_out_of_the_players_copy(table):
    table.do(["import", FOUNDRY, "--hidden"], "export -o players.jsonl")
    copy = Path("players.jsonl").read_text(encoding="utf-8") + table.do("log --players")
    assert "Ana" in copy
    assert not any(secret in copy for secret in ("Crawler", "Claws", "Mags"))


def actor(*items, system=None, **others):
    stats = {label.lower(): {"value": figure} for label, figure in FIGURES.items()}
    body = {
        "health": {"value": 12, "max": 12},
        "stats": {**stats, "instinct": {"value": 43}},
        **(system or {}),
    }
    return {"name": "Ilse", "type": "character", "system": body, "items": items, **others}


def item(type, name, **facts):
    return {"name": name, "type": type, "system": facts}


def foundry(*actors):
    return saved(json.dumps(actors))


@pytest.mark.parametrize(("name", "shots"), [("Knuckles", 1), ("Knuckles", 6), ("Pulse Rifle", 5)])
def test_a_weapon_that_uses_no_ammunition_never_runs_out(table, name, shots):
    weapon = item("weapon", name, damage="2", shots=shots, curShots=1, ammo=10, useAmmo=False)
    check(table, foundry(actor(weapon, type="creature")), {"loaded": {}, "items": {}})


@pytest.mark.parametrize(
    ("system", "name", "effect", "expected", "told"),
    [
        ("mosh", "Crowbar", "Blunt Force [-]", {"crowbar": "blunt [+]"}, ""),
        ("mosh", "Crowbar", "Blunt Force [+]", {"crowbar": "blunt [+]"}, ""),
        ("mosh", "Flare Gun", "Fire & Explosives [+]", {"flare_gun": "fire [-]"}, ""),
        ("mosh", "Saw", "Gore [-]", {"Saw": "gore [+]"}, "that of Saw is read as [+]"),
        ("mosh", "Saw", "Gore [+]", {"Saw": "gore [-]"}, "that of Saw is read as [-]"),
        ("mothershiprpg", "Saw", "Gore [+]", {"Saw": "gore [+]"}, ""),
        ("mothershiprpg", "Crowbar", "Blunt Force [-]", {"crowbar": "blunt [+]"}, "keeps the wound sign"),
        (None, "Saw", "Gore [-]", {"Saw": "gore [-]"}, ""),
        ("mosh", "Saw", "Bleeding or Gunshot", {"Saw": "bleeding or gunshot"}, ""),
        ("mosh", "Saw", "Bleeding + Gore", {"Saw": "bleeding and gore"}, ""),
    ],
)
def test_wound_effects(table, system, name, effect, expected, told):
    ilse = actor(item("weapon", name, damage="1d5", woundEffect=effect), _stats={"systemId": system})
    remarked = check(table, foundry(ilse), {"effects": expected})
    assert told in remarked if told else not remarked


def test_a_tenth_of_strength_is_unarmed(table):
    ilse = actor(item("weapon", "Unarmed", damage="Str/10"))
    assert not check(table, foundry(ilse), {"weapons": {"unarmed": "strength/10"}})


@pytest.mark.parametrize(("disabled", "ap"), [(False, 0), (True, 5)])
def test_broken_armor_has_no_points_until_it_is_repaired(table, disabled, ap):
    suit = item("armor", "Hazard Suit", armorPoints=5, equipped=True)
    ilse = actor(suit, effects=[{"name": "Broken", "statuses": ["qol-broken-armor"], "disabled": disabled}])
    check(table, foundry(ilse), {"ap": ap, "max_ap": 5})


def test_a_stash_is_left_out_by_name(table):
    stash = actor(name="Footlocker", system={"health": {"value": 0, "max": 0}})
    assert "Footlocker, which is a stash" in check(table, foundry(actor(), stash), {"name": "Ilse"})


def test_a_swarm_fights_with_its_remaining_wounds(table):
    system = {"hits": {"value": 1, "max": 4}, "swarm": {"enabled": True, "combat": {"value": 15}}}
    check(table, foundry(actor(type="creature", system=system)), {"combat": 15 * 3})


def test_an_adventure_brings_its_actors(table):
    spit = item("ability", "Spit", description='<p>Body Save, or "melt".</p>')
    eel = actor(spit, type="creature", system={"biography": "<p>Was the cook.</p>"})
    adventure = {"name": "Module", "actors": [eel], "journal": [{"name": "Handout"}]}
    expected = {"combat": 35, "instinct": 43, "abilities": ["Spit: Body Save, or “melt”."], "bio": None}
    told = check(table, foundry(adventure), expected)
    assert "journal: Handout" in told
    assert "biography: Was the cook." in told


def test_foundry_gear_credits_and_texts(table):
    system = {
        "credits": {"value": "1.5kcr"},
        "attributes": {"level": {"value": 4}},
        "biography": "<p>Salt &amp; rust.</p><p>No kin.</p>",
    }
    gear = [
        item("item", "Stimpak", quantity=3),
        item("item", "Trinket: a comb"),
        item("weapon", "SMG", damage="2d10", shots=5, curShots=1, ammo=12, useAmmo=True),
        item("armor", "Vaccsuit", armorPoints=3, equipped=False),
    ]
    expected = {"credits": 1500, "high_score": 4, "bio": "Salt & rust. No kin.", "trinket": "a comb", "ap": 0}
    items = {"stimpak": 3, "magazine": 2, "vaccsuit": 1}
    assert "fill no magazine: 2" in check(
        table, foundry(actor(*gear, system=system)), expected | {"items": items}
    )


# ---- mothership-assistant


def test_an_assistant_character_and_their_contractor(table):
    table.do(["import", ASSISTANT])
    doctor = table.sheet("okafor")
    assert doctor["saves"] == {"sanity": 51, "fear": 19, "body": 24}
    assert pick(doctor, "class stress min_stress health max_health") == ["scientist", 6, 3, 7, 12]
    assert pick(doctor, "wounds max_wounds bleeding armor owed") == [1, 2, 1, {"ap": 5, "dr": 0}, []]
    assert list(doctor["skills"]) == ["archaeology", "mysticism", "xenoesotericism", "zero_g"]
    held = [(condition["id"], condition.get("skill")) for condition in doctor["conditions"]]
    assert held == [("loss_of_confidence", "mysticism"), ("death_wish", None)]
    assert pick(table.sheet("pell"), "kind instinct loyalty max_wounds max_ap") == [
        "contractor",
        25,
        21,
        1,
        1,
    ]
    assert table.findings() == []


def assistant(**fields):
    body = {"health": 12, "maxHealth": 12, **{label.lower(): figure for label, figure in FIGURES.items()}}
    character = {"name": "Ilse", "characterClass": "marine", **body, **fields}
    return saved(json.dumps({"k": {"id": "k", "value": character}}))


def test_assistant_weapons_come_as_the_program_has_them(table):
    keys = ("weaponType", "weaponRange", "damageString", "shots", "magazineSize", "magazines", "critical")
    rows = [
        ("Revolver", "close", "1d10 DMG", 2, 6, 1, "Gunshot"),
        ("SMG", "long", "2d10 DMG", 0, 4, 2, "Gunshot"),
        ("Boot Knife", "adjacent", "1d5 DMG [+]", None, None, None, "Bleeding [+]"),
        ("Drill", "adjacent", "2d10 DMG (AA)", None, None, None, "Bleeding [+] or Gore [+]"),
        ("Frag Grenade", "long", "1d5-1 Wounds", 0, 1, 2, "Fire/Explosives"),
    ]
    line = assistant(weapons=[dict(zip(keys, row, strict=True)) for row in rows])
    damage = {
        "revolver": "1d10",
        "smg": "2d10",
        "Boot Knife": "1d5 [+]",
        "Drill": "2d10",
        "frag_grenade": "1d5-1",
    }
    loaded = {"revolver": (2, 6), "smg": (0, 4), "frag_grenade": (1, 1)}
    assert not check(
        table, line, {"weapons": damage, "loaded": loaded, "items": {"magazine": 3, "frag_grenade": 1}}
    )
    knife, drill, *_ = table.sheet("ilse")["weapons"]
    assert pick(knife, "range types wound_mode") == ["adjacent", ["bleeding"], "adv"]
    assert pick(drill, "anti_armor either types") == [True, True, ["bleeding", "gore"]]


def test_assistant_gear_phobia_and_wound_effects(table):
    line = assistant(
        conditions=[{"conditionType": "phobia"}],
        equipment=[{"name": "Stimpak", "quantity": 2}],
        items=[{"title": "Red Key", "quantity": 1, "description": "Opens the lab."}],
        woundEffects=[{"description": "Two ribs are cracked.", "woundType": "blunt"}],
        **(given := {"credits": 120, "pronouns": "she", "trinket": "A comb", "patch": "Lucky"}),
        highScore=3,
    )
    expected = {"conditions": ["frightened"], "items": {"stimpak": 2, "Red Key": 1}, "high_score": 3, **given}
    told = check(table, line, expected)
    assert "woundEffects: Two ribs are cracked." in told
    assert "Red Key: description: Opens the lab." in told


def test_an_assistant_game_brings_its_creatures_as_secret_as_they_were(table):
    porter = {"name": "Porter", "combat": 15, "instinct": 25, "maxWounds": 1, "visibleToAll": True}
    bite = {"name": "Bite", "damage": {"damageType": "xd10", "amount": 2, "rollMode": "normal"}}
    eel = {**porter, "name": "Eel", "health": 8, "maxHealth": 20, "attacks": [bite], "visibleToAll": False}
    line = saved(
        json.dumps({"k": {"id": "k", "value": {"title": "Run", "npcs": [porter], "monsters": [eel]}}})
    )
    seen = {"name": "Porter", "kind": "creature", "instinct": 25, "hidden": False}
    told = check(table, line, seen, {"health": (8, 20), "weapons": {"Bite": "2d10"}, "hidden": True})
    assert "stays hidden" in told
    assert "Eel" not in table.do("log --players")
