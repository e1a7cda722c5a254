"""Items, what they cost and what they do."""

import pytest

THING = 'npc add Thing "C:60 Claws 2d10 DMG I:40 W:3(40)"'
PRICES = """
combat shotgun 1400, crowbar 25, flamethrower 4000, foam gun 500, frag grenade 400, laser cutter 1200,
machine gun 4500, rigging gun 350, stun baton 150, tranq pistol 250, boarding axe 150, flare gun 25,
hand welder 250, nail gun 150, pulse rifle 2400, revolver 750, scalpel 50, smart rifle 5000, SMG 1000,
vibechete 1000, magazine 50, crew attire 100, vaccsuit 10000, hazard suit 4000, standard battle dress 2000,
advanced battle dress 12000, assorted tools 20, automed 1500, exoloader 100000, explosives 500,
first aid kit 75, jetpack 75000, jetpack refill 200, oxygen tank 50, patch kit 200, radiation pills 200,
MRE 70, rebreather 500, smart-link 10000, stimpak 1000, battery 500, binoculars 150, bioscanner 3000,
body cam 50, chemlights 5, cybernetic scanner 2000, electronic tools 100, emergency beacon 2000,
flashlight 30, Geiger counter 20, HUD 100, infrared goggles 1500, lockpicks 40, long-range comms 1000,
mag-boots 350, medscanner 8000, MoHab 1000, mylar blanket 10, paracord 10, personal locator 200,
portable terminal 1500, radio jammer 4000, rucksack 50, salvage drone 10000, sample kit 50,
short-range comms 100, stretcher 150, water filter 50, night vision 300, thermal vision 1000,
waterproof battery 500"""


def test_every_list_price(game):
    game.do("pay ana 1mcr")
    for name, _, price in (row.strip().rpartition(" ") for row in PRICES.split(",")):
        assert game.events(f'buy ana "{name}"', "credits.moved")[0]["amount"] == int(price), name
    packs = {"automed": 5, "patch_kit": 3, "radiation_pills": 5, "rations": 7, "chemlight": 5, "stimpak": 1}
    assert packs.items() <= game.items("ana").items()


def test_buying_and_selling(game):
    game.do("pay ana 3kcr", "buy ana estimulantes --count 2", 'buy ana "Lucky coin" --price 5')
    game.do("sell ana stimpak --price 400", "sell ana coin --price 1")
    assert (game["ana"]["credits"], game.items("ana")) == (1396, {"stimpak": 1})
    assert "Ana has 1396cr, and this takes 1.4kcr" in game.refuse("buy ana shotgun")
    assert "Did you mean: stimpak" in game.refuse("buy ana stimpk")
    assert "only 1 × stimpak" in game.refuse("sell ana stimpak --price 1 --count 2")
    assert "no rucksack" in game.refuse("drop ana rucksack")
    assert "from 1" in game.refuse("give ana stimpak --count 0")


def test_a_weapon_changes_hands_with_its_shots_and_is_not_made_twice(game):
    game.do(THING, "equip ana pulse_rifle", "attack ana thing -d 80", "give bo rifle --from ana")
    assert (game["ana"]["weapons"], game["bo"]["weapons"]["pulse_rifle"]["shots"]) == ({}, 4)
    assert "no pulse rifle" in game.refuse("attack ana thing --weapon pulse_rifle -d 80")
    assert "no pulse rifle" in game.refuse("give bo pulse_rifle --from ana")


def test_a_spare_weapon_of_the_tables_own_keeps_its_figures(game):
    game.do("equip all Harpoon --damage 3d10", "give bo harpoon --from ana", "give ana harpoon --from bo")
    assert [game[name]["weapons"]["Harpoon"]["damage"] for name in ("ana", "bo")] == ["3d10"] * 2


def test_armor_is_worn_if_none_is_and_swapped_by_equip(game):
    game.do("give ana vaccsuit", 'give ana "battle dress"', "damage ana 3")
    assert (game.look("ana", "armor", "ap"), game.items("ana")) == (
        ("vaccsuit", 0),
        {"standard_battle_dress": 1},
    )
    game.do("equip ana standard_battle_dress", "give bo vaccsuit --from ana")
    assert (game["ana"]["ap"], game.look("bo", "armor", "ap", "max_ap")) == (7, ("vaccsuit", 0, 3))


def test_looting_the_dead(game):
    game.do('npc add Guard "C:30 Revolver, Bite 1d5 DMG I:30 W:1"', "equip guard revolver", "pay guard 90")
    game.do("give guard Keycard")
    assert "still active" in game.refuse("loot ana guard")
    game.do("damage guard 5", "loot ana guard")
    assert (list(game["ana"]["weapons"]), game.items("ana")) == (["revolver"], {"Keycard": 1})
    assert (game["ana"]["credits"], game["guard"]["credits"]) == (90, 0)
    assert "nothing to take" in game.refuse("loot bo guard")


def test_magazines_and_stimpaks_run_out_only_where_they_are_counted(game):
    game.do(
        "equip all revolver", "give ana magazine", "give ana stimpak", "reload all", "stimpak all -d 1,1,1,1"
    )
    assert "no magazine" in game.refuse("reload ana")
    assert "no stimpak" in game.refuse("stimpak ana")
    game.do("reload bo", "reload ana --reason scavenged")
    assert "items" not in game["bo"]


def test_armor_repair_costs_half_its_price_if_asked(game):
    game.do(
        "equip ana standard_battle_dress", "damage ana 7", "pay ana 1.5kcr", "equip ana armor --repair --pay"
    )
    assert game.look("ana", "ap", "credits") == (7, 500)
    assert "no such damage" in game.refuse("equip ana armor --repair --pay")
    assert "--repair" in game.refuse("equip ana vaccsuit --pay")


def test_a_patch_makes_a_vaccsuit_airtight(game):
    game.do("equip bo vaccsuit", 'give ana "kits de parches" --count 3')
    assert "holed vaccsuit" in game.refuse("use ana patch --on bo")
    game.do("damage bo 3", "use ana patch --on bo")
    assert (game["bo"]["ap"], game.items("ana")) == (1, {"patch_kit": 2})


def test_a_first_aid_kit_stops_bleeding_and_is_kept(game):
    game.do("give ana botiquín", "set bo bleeding 3 --reason x", "use ana botiquin --on bo")
    assert (game["bo"]["bleeding"], game.items("ana")) == (0, {"first_aid_kit": 1})
    assert "no first aid kit" in game.refuse("use bo medkit")


def test_automed_helps_one_body_save(game):
    game.do("give ana automed", "use ana automed")
    assert game.events("save ana body -d 80,10", "save.rolled")[0]["outcome"] == "success"
    assert game.conditions("ana") == {}


def test_radiation_pills_skip_armor(game):
    game.do("equip ana advanced_battle_dress", "give ana radiation_pills", "use ana pills -d 2,3,4")
    assert (game.look("ana", "health", "ap"), game.conditions("ana")) == ((10, 10), {"radiation_pills": 420})


def test_explosives(game):
    game.do(THING, "give ana explosives", "use ana explosives --on thing,bo -d 50,10")
    assert (game["thing"]["wounds"], game["bo"]["wounds"], game.items("ana")) == (1, 0, {})


def test_tools_that_strike(game):
    game.do(THING, "give ana tools", "give ana exoloader", "attack ana thing --weapon tools -d 10,4")
    game.do("attack ana thing --weapon exoloader -d 10", "equip ana vaccsuit")
    assert game.look("thing", "health", "wounds") == (36, 1)
    assert "only over" in game.refuse("attack ana thing --weapon exoloader -d 10")


def test_a_smart_link_adds_five(game):
    game.do(
        THING,
        "give ana smart-link --count 2",
        "give ana smg",
        "use ana smart-link",
        "attack ana thing -d 10,1,2",
    )
    assert game["thing"]["health"] == 32
    assert "none yet" in game.refuse("use ana smart-link")


@pytest.mark.parametrize(
    ("weapon", "damage", "failing", "conditions"),
    [
        ("flamethrower", "1,1", "10,40", {"burning": None}),
        ("foam_gun", "", "40", {"stuck": None}),
        ("rigging_gun", "1", "40", {"entangled": None}),
        ("stun_baton", "1", "40", {"stunned": 1}),
        ("tranq_pistol", "1", "40,7", {"unconscious": 7}),
    ],
)
def test_a_weapons_save_follows_a_hit_and_a_creature_makes_it_on_instinct(
    game, weapon, damage, failing, conditions
):
    hit = f"attack ana thing --weapon {weapon} -d " + ",".join(filter(None, ["10", damage]))
    game.do(THING, f"{hit},39" + ",39" * (weapon == "flamethrower"))
    assert game.conditions("thing") == {}
    assert game.do(f"{hit},{failing} --reason x").public["schema"] == 2
    assert game.conditions("thing") == conditions


def test_a_weapons_save_is_owed_when_no_face_is_left(game):
    game.do("attack ana bo --weapon stun_baton -d 10,1")
    assert game.owed("bo") == ["save"]
    game.do("save bo body -d 50")
    assert (game.conditions("bo"), game["bo"]["stress"]) == ({"stunned": 1}, 3)


def test_a_dart_that_armor_stops_does_nothing(game):
    game.do("equip bo standard_battle_dress", "attack ana bo --weapon tranq_pistol -d 10,5")
    assert game.owed("bo") == []


def test_getting_free_of_foam_and_of_a_harpoon(game):
    game.do("condition add bo stuck", "check bo strength -d 10,50")
    assert "stuck" in game.conditions("bo")
    game.do(
        "check bo strength -d 10,20", "condition add bo entangled", "condition remove bo entangled -d 2,3"
    )
    assert (game.conditions("bo"), game["bo"]["health"]) == ({}, 7)


def test_a_grenade_is_rolled_once_for_all_and_is_spent(game):
    game.do(THING, "give ana grenades --count 2", "attack ana thing,bo -d 10,1,2,3")
    assert (game["thing"]["health"], game["bo"]["health"]) == (34, 6)
    assert game.reminders("attack ana thing -d 80") == ["blast"]
    assert "no shots" in game.refuse("attack ana thing -d 80")
    assert "no frag grenade" in game.refuse("reload ana")
    assert "Name one" in game.refuse("attack bo thing,ana --weapon revolver")


def test_the_shotgun_reaches_extreme_range(game):
    game.do(THING, "attack ana thing --weapon shotgun --range extreme -d 10,7")
    assert game["thing"]["health"] == 33


@pytest.mark.parametrize(
    ("doses", "face", "status"), [(2, 1, "down"), (2, 2, "active"), (4, 3, "down"), (4, 4, "active")]
)
def test_overdose(game, doses, face, status):
    game.do("stimpak ana -d 1,1", *["stimpak ana -d 1,1,10"] * (doses - 2), f"stimpak ana -d 1,1,{face}")
    assert game["ana"]["status"] == status


def test_doses_count_for_a_day(game):
    game.do("stimpak ana -d 1,1", "wait 12h", "stimpak ana -d 1,1,9", "wait 13h")
    assert game.events("stimpak ana -d 1,1,2", "overdose.rolled")[0]["doses"] == 2


def test_the_overdose_die_may_read_from_zero(game):
    game.do("rules set overdose_die from_zero", "stimpak ana -d 1,1", "stimpak ana -d 1,1,10")
    assert game["ana"]["status"] == "down"


@pytest.mark.parametrize(("line", "stress"), [("shore-leave {} --port C", 4), ("rest {}", 9)])
def test_the_order_of_a_resting_group_changes_nothing(game, line, stress):
    game.add("Cy", "--class scientist")
    game.do("stress all 6", line.format("ana,cy,bo") + " -d 80,80,80")
    assert game["ana"]["stress"] == game["bo"]["stress"] == stress


def test_a_laser_cutter_reminds_of_its_pause(game):
    assert game.reminders("attack ana bo --weapon laser_cutter -d 80") == ["slow"]


def test_a_flamethrowers_victim_burns_each_round(game):
    game.do(THING, "attack ana thing --weapon flamethrower -d 10,1,1,50,50", "round -d 3,4")
    assert game["thing"]["health"] == 40 - 2 - 7


def test_a_reload_loses_the_shots_left_in_the_old_magazine(game):
    game.do("give ana revolver", "give ana magazine", "attack ana bo -d 80", "reload ana")
    assert (game["ana"]["weapons"]["revolver"]["shots"], game.items("ana")) == (6, {})


@pytest.mark.parametrize(
    ("item", "says"),
    [
        ("crowbar", "[+] on a Strength Check"),
        ("laser_cutter", "1 hour, or in 6"),
        ("machine_gun", "both hands"),
        ("vaccsuit", "12 hours"),
        ("hazard_suit", "1 hour, and makes a litre of water last 4 days"),
        ("advanced_battle_dress", "1 hour"),
        ("exoloader", "48 hours"),
        ("jetpack", "2 hours. If it is destroyed, it deals 1d100 [+]"),
        ("oxygen_tank", "12 hours, or 4"),
        ("rebreather", "20 minutes"),
    ],
)
def test_a_rule_that_only_the_warden_can_apply_is_told_with_the_item(crew, item, says):
    assert says in crew.do(f"give ana {item}")


@pytest.mark.parametrize(
    ("given", "equipped", "id"),
    [
        ("shard", "Shard --damage 1d5", "shard"),
        ("assorted-tools", '"herramientas variadas" --damage 1d10', "assorted_tools"),
        ("plate", "Plate --ap 4", "plate"),
        ("rebreather", "rebreather --dr 1", "rebreather"),
    ],
)
def test_figures_for_something_carried_make_no_second_one(game, given, equipped, id):
    game.do(f"give ana {given} --count 2", f"equip ana {equipped}", f"equip ana {equipped}")
    assert (game.items("ana"), id in (*game["ana"]["weapons"], game["ana"]["armor"])) == ({id: 1}, True)
    game.do(f"drop ana {given}", f"equip ana {given} --remove")
    assert (game.items("ana"), game["ana"]["weapons"], game["ana"]["armor"]) == ({id: 1}, {}, None)


def test_spare_armor_takes_the_figures_that_are_typed(game):
    game.do("give ana crew-attire", "give ana vaccsuit", "equip ana vaccsuit --ap 5")
    assert (game.look("ana", "armor", "ap"), game.items("ana")) == (("vaccsuit", 5), {"crew_attire": 1})
    game.do("equip ana crew-attire --dr 2")
    assert game.look("ana", "armor", "ap", "dr") == ("crew_attire", 1, 2)


def test_a_count_in_an_items_name_is_its_count(game):
    game.do("pay ana 3kcr", 'give ana "stimpak x4"', 'buy ana "2 stimpaks"', 'drop ana "stimpak:3"')
    game.do('sell ana "stimpak x2" --price 5', 'give ana "door code: 1234"')
    assert (game.items("ana"), game["ana"]["credits"]) == ({"stimpak": 1, "door code: 1234": 1}, 1010)


def test_breathing_from_an_oxygen_tank_does_not_spend_it(game):
    game.do('give ana "oxygen tank"', "hazard add ana no-air", 'use ana "oxygen tank"', "wait 10m")
    assert (game["ana"]["status"], game.items("ana")) == ("active", {"oxygen_tank": 1})


@pytest.mark.parametrize("item", ["exoloader", "flashlight"])
def test_a_carried_tool_is_not_for_equipping(table, item):
    table.add("Ana")
    table.do(f"give ana {item}")
    assert "is carried already" in table.refuse(f"equip ana {item}")


def test_the_warden_is_told_when_a_spare_copy_loses_its_own_figures(table):
    table.add("Ana")
    table.add("Bo")
    table.do("give ana smg", "give ana smart-link", "use ana smart-link")
    assert "as the list has it" not in table.do("give bo smg --count 2", "give bo smg")
    assert "each spare SMG is now as the list has it" in table.do("give bo smg --from ana")
