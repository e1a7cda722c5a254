"""Commands read an item's count, magazines and figures as `import` does."""

from pathlib import Path

import pytest

from tests.support.driver import NUMBERS

GEAR = ("weapons", "armor", "ap", "max_ap", "dr")
WRITTEN = [
    "Stimpak (x5)", "Pulse Rifle (3 mags)", "Vaccsuit (AP 3)", "Vaccsuit (AP 1)", "Revolver (14 rounds)",
    "Knife (as Scalpel)", "Machete (1d10 DMG, Bleeding [+], Adjacent)", "Riot gear (AP 6, DR 1)",
    "Frag Grenades (x3)", "Keycard (level 3)", "44 Magnum", "Flashlight (dim)",
    "Fusil de pulsos (2 cargadores)",
]  # fmt: skip


def write_roster(items):
    numbers = ",".join(map(str, NUMBERS.values()))
    Path("crew.csv").write_text(f'name,{",".join(NUMBERS)},items\nAna,{numbers},"{items}"\n')


@pytest.mark.parametrize("item", WRITTEN)
def test_import_give_and_item_agree(table, item):
    write_roster(item)
    table.do("import crew.csv")
    table.add("Bo")
    table.do(f'give bo "{item}"')
    table.add("Cy", f'--item "{item}"')
    ana, bo, cy = (
        {k: v for k, v in table.sheet(n).items() if k not in ("name", "id")} for n in ("ana", "bo", "cy")
    )
    assert ana == bo == cy


@pytest.mark.parametrize("line", ["give ana {}", "buy ana {} --price 1 --reason x"])
def test_counts_magazines_and_armor(game, line):
    game.do(*(line.format(f'"{item}"') for item in WRITTEN[:3]))
    assert game.items("ana") == {"stimpak": 5, "magazine": 3}
    assert (list(game["ana"]["weapons"]), game.look("ana", "armor", "ap")) == (
        ["pulse_rifle"],
        ("vaccsuit", 3),
    )


def test_weapon_armor_and_equip_read_item_details(game):
    game.add("Cy", '--weapon "Pulse Rifle (3 mags)" --armor "Vaccsuit (AP 2)"')
    game.do('equip ana "Pulse Rifle (3 mags)"', 'equip ana "Vaccsuit (AP 2)"', 'equip bo "Shard (1d5 DMG)"')
    assert game.look("ana", *GEAR) == game.look("cy", *GEAR)
    assert (game.items("ana"), game.items("cy"), game["ana"]["ap"]) == ({"magazine": 3}, {"magazine": 3}, 2)
    assert game["bo"]["weapons"]["Shard"]["damage"] == "1d5"


def test_magazines_are_paid_for_and_go_with_the_weapon(game):
    game.do("pay ana 1kcr", 'buy ana "Revolver (3 mags)"', 'give bo "Revolver (2 mags)" --from ana')
    assert (game["ana"]["credits"], game.items("ana"), game.items("bo")) == (
        100,
        {"magazine": 1},
        {"magazine": 2},
    )
    game.do('sell bo "Revolver (1 mag)" --price 9', 'drop bo "Magazine (x1)"')
    assert (game.items("bo"), game.look("bo", "weapons", "credits")) == ({}, ({}, 9))


def test_use_takes_one(game):
    game.do('give ana "Rations (x2)"')
    assert "takes one" in game.refuse('use ana "Rations (x2)"')
    game.do('use ana "Rations (x1)"')
    assert game.items("ana") == {"rations": 1}


def test_a_detail_that_is_not_kept_is_named(game):
    assert game.events('give ana "Flashlight (dim)"', "warden.reminded") == [
        {"about": "details_left_out", "id": "dim"}
    ]


def test_the_weapons_of_the_dead_can_be_handed_over(game):
    game.do("equip ana revolver --loaded 2", "set ana status dead --reason x", "give bo revolver --from ana")
    assert (game["ana"]["weapons"], game["bo"]["weapons"]["revolver"]["shots"]) == ({}, 2)


def test_importing_the_same_items_again_records_nothing(table):
    items = "Vaccsuit, Riot gear (AP 6), 44 Magnum, Dice (2) x3"
    write_roster(items)
    table.do("import crew.csv")
    head = table.json("verify")["head"]
    table.do("import crew.csv --update")
    assert table.json("verify")["head"] == head
    held = {item["id"]: item["count"] for item in table.sheet("ana")["items"]}
    assert held == {"44 Magnum": 1, "Dice (2)": 3, "Riot gear": 1}


def test_magazines_need_no_brackets(game):
    game.do('give ana "Pulse Rifle 3 mags"')
    assert (list(game["ana"]["weapons"]), game.items("ana")) == (["pulse_rifle"], {"magazine": 3})


@pytest.mark.parametrize(
    "item", [item for item in WRITTEN if item.endswith(")") and "Keycard" not in item and "dim" not in item]
)
def test_the_prompt_needs_no_quotes(table, item):
    table.add("Ana")
    table.add("Bo")
    Path("script.txt").write_text(f'give ana {item}\ngive bo "{item}"\n')
    table.do("run script.txt")
    assert {**table.sheet("ana"), "name": "", "id": ""} == {**table.sheet("bo"), "name": "", "id": ""}
