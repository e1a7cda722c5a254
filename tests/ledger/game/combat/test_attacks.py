"""Attacks, every weapon and armor, and creatures."""

import pytest

from tests.ledger.game.sheets import changes, explained, look, sway

BANDS = ["adjacent", "close", "long", "extreme"]
# Range; the highest faces and their total; shots; and the wound with its mark.
WEAPONS = {
    "boarding axe": ("adjacent", [10] * 2, 20, None, "gore", "+"),
    "combat shotgun": ("close", [10] * 4, 40, 4, "gunshot", ""),
    "crowbar": ("adjacent", [5], 5, None, "blunt", "+"),
    "flamethrower": ("close", [10] * 2, 20, 4, "fire", "+"),
    "flare gun": ("long", [5], 5, 2, "fire", "-"),
    "foam gun": ("close", [], 1, 3, "blunt", ""),
    "frag grenade": ("close", [10] * 3, 30, 1, "fire", ""),
    "machine gun": ("long", [10] * 4, 40, 5, "gunshot", "+"),
    "hand welder": ("adjacent", [10], 10, None, "bleeding", ""),
    "laser cutter": ("long", [100], 100, 6, "gore", "+"),
    "nail gun": ("close", [5], 5, 32, "bleeding", ""),
    "pulse rifle": ("long", [10] * 3, 30, 5, "gunshot", ""),
    "revolver": ("close", [10], 11, 6, "gunshot", ""),
    "rigging gun": ("close", [10], 10, 1, "bleeding", "+"),
    "scalpel": ("adjacent", [5], 5, None, "bleeding", "+"),
    "smart rifle": ("extreme", [10] * 4, 40, 3, "gunshot", "+"),
    "SMG": ("long", [10] * 2, 20, 5, "gunshot", ""),
    "stun baton": ("adjacent", [5], 5, None, "blunt", ""),
    "tranq pistol": ("close", [5], 5, 6, "blunt", ""),
    "unarmed": ("adjacent", [], 3, None, "blunt", ""),
    "vibechete": ("adjacent", [10] * 3, 30, None, "bleeding gore", ""),
}


@pytest.fixture
def fight(crew):
    crew.given('npc add Beast "[C:65 Claws 2d10 DMG I:55 AP:7 W:3(20)]"')
    return crew


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapon(table, weapon):
    reach, faces, damage, shots, wounds, mark = WEAPONS[weapon]
    table.add("Ana", strength=39)
    table.add("Bo", health=1, max_health=200)
    attack = f'attack ana bo --weapon "{weapon}"' + " --type gore" * (weapon == "laser cutter")
    for beyond in BANDS[BANDS.index(reach) + 1 + 2 * (weapon == "combat shotgun") :][:1]:
        assert "--reason" in table.refuse(f"{attack} --range {beyond} -d 50")
    rows = [2, 3] if mark else [3] * len(wounds.split())
    dice = ",".join(map(str, [10, *faces, *rows]))
    events = table.json(f"{attack} --range {reach} -d {dice}")["events"]
    (hit,) = [e for e in events if e["type"] == "damage.taken"]
    assert (hit["amount"], hit.get("anti_armor", False)) == (damage, weapon in ("smart rifle", "vibechete"))
    assert [(e["wound_type"], e["row"]) for e in events if e["type"] == "wound.rolled"] == [
        (type, 2 if mark == "-" else 3) for type in wounds.split()
    ]
    assert [carried["shots"] for carried in table.sheet("ana")["weapons"]] == ([shots - 1] if shots else [])
    if faces:
        assert f"d{faces[0]} has no face" in table.refuse(f"{attack} --reason x -d 10" + ",101" * len(faces))


def test_range_changes_the_shotgun_and_the_smart_rifle(fight):
    assert changes(fight, "attack ana bo --weapon shotgun --range long -d 10,7") == {"Bo": {"health": 5}}
    assert "[-] from smart rifle" in fight.do('attack ana bo --weapon "smart rifle" --range close -d 10,50')


def test_the_laser_cutter_leaves_the_choice_of_wound_to_the_table(fight):
    fight.do('attack ana bo --weapon "laser cutter" -d 10,12')
    assert [(due["options"], due["dice"]) for due in fight.json("owed")] == [(["bleeding", "gore"], [10, 10])]


def test_a_miss_costs_a_shot_and_stress_and_an_empty_weapon_needs_a_reload(fight):
    fight.do('equip ana "flare gun"')
    assert changes(fight, "attack ana beast -d 50", "attack ana beast -d 50") == {"Ana": {"stress": 4}}
    assert "reload" in fight.refuse("attack ana beast -d 50")
    fight.do("reload ana")
    assert fight.sheet("ana")["weapons"][0]["shots"] == 2


def test_the_warden_may_allow_an_attack_beyond_its_range(fight):
    line = "attack ana bo --weapon crowbar --range long --reason thrown -d 10,4"
    assert changes(fight, line) == {"Bo": {"health": 8}}
    assert fight.findings() == [(5, "overridden")]


def test_a_critical_hit_adds_nothing_and_rage_rolls_damage_twice(fight):
    assert changes(fight, "attack ana bo --weapon revolver -d 11,2") == {"Bo": {"health": 9}}
    fight.do("condition add ana rage")
    assert changes(fight, "attack ana bo -d 10,2,6") == {"Bo": {"health": 2}}


def test_an_attack_that_is_owed_spends_one_shot_however_it_is_settled(fight):
    fight.do("equip ana,bo revolver", "attack ana,bo beast", "attack ana,bo beast -d 50")
    assert look(fight, "bo", "owed") == ["check"]
    fight.do("check bo combat -d 10,9")
    assert [fight.sheet(who)["weapons"][0]["shots"] for who in ("ana", "bo")] == [5, 5]
    assert look(fight, "beast", "health") == 17


def test_a_weapon_of_the_tables_own(fight):
    fight.do("equip ana Harpoon --damage 2d5+1 --range close --shots 2 --type gore --anti-armor")
    assert changes(fight, "attack ana beast -d 10,1,2") == {"Beast": {"health": 16, "ap": 0}}
    assert changes(fight, "attack bo beast --weapon chair --damage 1d5 -d 10,5") == {"Beast": {"health": 11}}
    fight.do("equip ana harpoon --remove")
    assert fight.sheet("ana")["weapons"] == []


@pytest.mark.parametrize(
    ("armor", "ap", "dr", "speed", "strength"),
    [
        ("crew attire", 1, 0, "", ""),
        ("vaccsuit", 3, 0, "[-]", ""),
        ("hazard suit", 5, 0, "", ""),
        ("standard battle dress", 7, 0, "", ""),
        ("advanced battle dress", 10, 3, "[-]", "[+]"),
    ],
)
def test_an_armor(table, armor, ap, dr, speed, strength):
    table.add("Ana", f'--armor "{armor}"')
    assert look(table, "ana", "ap", "dr") == (ap, dr)
    assert (sway(table, "check ana speed"), sway(table, "check ana strength")) == (speed, strength)


def test_armor_is_repaired_replaced_and_taken_off(crew):
    crew.do('equip ana "advanced battle dress"', "damage ana 13")
    for flag in ("--repair", "--remove"):
        assert "not wearing" in crew.refuse(f"equip ana vaccsuit {flag}")
    assert changes(crew, "equip ana armor --repair") == {"Ana": {"ap": 10}}
    assert changes(crew, "equip ana armor --dr 5") == {"Ana": {"dr": 5}}
    assert changes(crew, "equip ana Scrap --ap 4") == {"Ana": {"ap": 4, "dr": 0}}
    assert sway(crew, "check ana speed") == ""
    assert changes(crew, "equip ana scrap --remove") == {"Ana": {"ap": 0}}


def test_a_creature_attacks_with_its_own_line(fight):
    wounded = {"health": 9, "wounds": 1, "bleeding": 5}
    assert changes(fight, "attack beast ana --type gore -d 64,10,5,6") == {"Ana": wounded}


def test_a_creature_rolls_instinct_has_no_stress_and_dies_at_maximum_wounds(fight):
    for roll in ("check beast speed", "save beast fear", "check beast instinct"):
        assert "needed under 55" in fight.do(f"{roll} -d 99")
    for line in ("stress beast 1", "panic beast -d 1", "rest beast -d 1", "shore-leave beast --port A"):
        assert "no Stress" in fight.refuse(line)
    sheet = fight.sheet("beast")
    assert (sheet.keys(), sheet["stress"], sheet["owed"]) == (fight.sheet("ana").keys(), None, [])
    fight.do("damage beast 67 --type gore")
    assert look(fight, "beast", "status", "wounds", "owed") == ("dead", 3, [])
    assert explained(fight)


def test_without_health_each_damaging_hit_is_one_wound(table):
    table.do('npc add Drone "C:30 I:30 AP:3 W:2"', "damage drone 2", "damage drone 500")
    assert look(table, "drone", "health", "wounds", "status") == (None, 1, "active")
    table.do("damage drone 1")
    assert look(table, "drone", "status") == "dead"


def test_a_creature_with_nothing_to_strike_with_is_refused_before_it_rolls(crew):
    crew.do('npc add Turret "C:50"')
    assert "--damage" in crew.refuse("attack turret ana")


def test_a_contractor_rolls_loyalty(table):
    table.do('npc add Hand "C:25 I:25 W:1" --contractor -d 4,0')
    assert table.events("save hand loyalty -d 23", "save.rolled")[0]["target"] == 24


@pytest.mark.parametrize(
    "line",
    [
        "C:65 Claws 2d10 DMG I:55 AP:7 DR:3 W:3(20)",
        "[C: 65 Claws 2D10 DMG I: 55 AP: 7 DR: 3 W: 3 (20)]",
        "**C:**65% Claws (2d10 DMG)\n**I:**55%\u00a0**AP:**7 **DR:**3 **W:**3(20)",
        "Combat: 65, Claws: 2d10 damage, Instinct: 55, Armor: 7, Damage Reduction: 3, Wounds: 3(20)",
        "C:65 Claws 2d10 I:55 AP:7 DR:3 W:3 Health:20",
        "[C:65 Claws 2d10 DÑO I:55 PA:7 RD:3 H:3(20)]",
        "Combate 65 Claws 2d10 de daño; Instinto 55; Protección 7; Reducción de Daño 3; Heridas 3(20)",
    ],
)
def test_a_stat_line_as_published(table, line):
    table.do(["npc", "add", "Beast", line])
    sheet = table.sheet("beast")
    assert look(table, "beast", "combat", "ap", "dr", "max_wounds", "health") == (65, 7, 3, 3, 20)
    assert (sheet["instinct"], [(w["id"], w["damage"]) for w in sheet["weapons"]]) == (
        55,
        [("Claws", "2d10")],
    )


@pytest.mark.parametrize(
    ("attacks", "dice", "ana"),
    [
        ("Claws 1d10 DMG or Tail 1d5+1 DMG", "4", {"health": 7}),
        ("Tail 1d10 DMG [+]", "2,7", {"health": 5}),
        ("Tail 3 DMG", "", {"health": 9}),
        ("Tail 1d5x2 DMG", "4", {"health": 4}),
        ("Tail 1 Wound", "", {"wounds": 1, "owed": ["wound"]}),
        ("Garra 1d10 o Tail 1 Herida (disparo)", "4", {"wounds": 1, "bleeding": 2}),
        ("Tail 2d10 DMG Gore [+] or Bite 1d5", "6,6,2,6", {"wounds": 1, "bleeding": 5}),
        ("Spit 1d5 DMG/round, or Tail 1d10", "4", {"health": 8}),
        ("Bite 1d5 Fire Tail 1d10", "4", {"health": 8}),
    ],
)
def test_the_attacks_of_a_stat_line(crew, attacks, dice, ana):
    crew.do(f'npc add Beast "C:65 {attacks} I:55 W:3(20)"')
    weapon = '"fire tail"' if "Fire" in attacks else "tail"
    assert changes(crew, f"attack beast ana --weapon {weapon} -d 10,{dice}") == {"Ana": ana}


@pytest.mark.parametrize(
    "line", ["", "big teeth", "C:65 C:70", "C:65 X:3", "C:65(2)", "C:65 I:5 40", "C:1 W:0"]
)
def test_a_stat_line_that_is_not_understood_is_refused(table, line):
    assert table.refuse(["npc", "add", "Beast", line])


@pytest.mark.parametrize("reloading", ["reload ana", "use ana magazine"])
def test_the_only_weapon_with_shots_need_not_be_named(crew, reloading):
    crew.do("equip ana crowbar", "equip ana revolver", "give ana magazine", "fire ana --shots 2")
    assert crew.sheet("ana")["weapons"][1]["shots"] == 4
    crew.do(reloading)
    assert crew.sheet("ana")["weapons"][1]["shots"] == 6
    crew.do("equip ana smg")
    assert "several weapons" in crew.refuse("reload ana")
