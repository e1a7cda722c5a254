"""Adding several creatures at once, and labelling hidden ones."""

import pytest

THING = '"C:60 Claws 2d10 DMG I:40 W:3(20)"'


def test_creatures_alike_are_numbered_and_separate(game):
    game.do(f"npc add Guard {THING} --count 3", 'damage "guard 2" 5', f"npc add Guard {THING} --count 2")
    guards = game.world.sheets()[2:]
    assert [sheet["name"] for sheet in guards] == [f"Guard {n}" for n in range(1, 6)]
    assert [sheet["health"] for sheet in guards] == [20, 15, 20, 20, 20]
    game.do("void 4 --reason x --accept")
    assert len(game.world.sheets()) == 4
    assert "from 1 to 100" in game.refuse(f"npc add Rat {THING} --count 0")


def test_one_of_several_hidden_creatures_is_revealed_by_name(game):
    game.do(f"npc add Guard {THING} --count 2 --hidden", 'reveal "guard 2"')
    assert (game["guard 1"]["hidden"], game["guard 2"]["hidden"]) == (True, False)


def test_a_label_is_public_and_names_its_creature(game):
    entry = game.do(f'npc add Xeno {THING} --hidden --as "the shape in the vents"')
    assert "Xeno" not in str(entry.for_players())
    game.do("introduce xeno")
    assert game.world.copy(secrets=False).label_of("c4") == "the shape in the vents"
    assert game["shape"]["name"] == game["the shape in the vents"]["name"] == "Xeno"
    assert "Nobody" in game.refuse("damage the 1")
    assert "Xeno" not in str(game.do("label xeno Eyes").for_players())
    assert game.world.label_of("c4") == "Eyes"
    game.do("label eyes none")
    assert game.world.label_of("c4") is None
    assert "--hidden" in game.refuse(f"npc add Rat {THING} --as Squeak")
    assert "rename" in game.refuse("label ana Boss")


@pytest.mark.parametrize("field", ["combat", "instinct", "loyalty", "max_wounds", "max_ap", "ap", "dr"])
def test_each_of_a_creatures_figures_can_be_set(table, field):
    table.do('npc add Thing "C:50 I:40 W:2(10)"', f"set thing {field} 7 --reason molted")
    sheet = table.sheet("thing")
    assert (sheet | sheet["stats"] | sheet["armor"])[field] == 7
