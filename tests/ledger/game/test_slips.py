"""The slips of a real evening, names as people say them, and amounts as books print them."""

import pytest

from ledger import commands
from ledger.game.core.rules import terms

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
    assert game.world.copy(secrets=False).label_of("c4") == "the shape in the vents"
    assert game["shape"]["name"] == game["the shape in the vents"]["name"] == "Xeno"
    assert "Nobody" in game.refuse("damage the 1")
    assert "Xeno" not in str(game.do("label xeno Eyes").for_players())
    assert game.world.label_of("c4") == "Eyes"
    game.do("label eyes none")
    assert game.world.label_of("c4") is None
    assert "--hidden" in game.refuse(f"npc add Rat {THING} --as Squeak")
    assert "rename" in game.refuse("label ana Boss")


def test_rename(game):
    game.do('rename ana "Ana Okoro"')
    assert game["okoro"]["name"] == "Ana Okoro"
    assert "already" in game.refuse("rename ana bo")


def test_the_dice_mode_changes_from_the_next_entry(game):
    game.do("dice app")
    assert game.events("save ana fear", "save.rolled")[0]["source"] == "app"
    game.do("dice table", "check bo speed")
    assert game.owed("bo") == ["check"]


def test_with_players_dice_the_ledger_rolls_only_for_creatures_and_secrets(game):
    game.do("dice players", f"npc add Thing {THING}")
    assert [e.who for e in game.do("save ana,thing body").events if e.check] == [game["thing"]["id"]]
    game.do("settle ana --roll", "save bo fear")
    assert game.owed("bo") == ["save"]
    assert game.events("check bo speed --secret", "check.rolled")[0]["source"] == "app"
    assert "settles nothing" in game.refuse("settle bo")
    assert game.events("attack thing bo -d 10", "dice.rolled")[0]["source"] == "app"


def test_a_session_may_begin_at_an_entry_that_is_in_none(game):
    game.do("session start", "note one", "session end", "note two")
    assert "until entry #6" in game.refuse("session start --from 5")
    assert "from 1 to 7" in game.refuse("session start --from 8")
    assert game.do("session start --from 7").public["schema"] == 2
    assert game.campaign["session"] == {"number": 2, "title": None, "open": True, "from": 7}


def test_a_player_or_a_name_without_punctuation_finds_a_character(game):
    game.add("Unit-7", '--player "Jo March"')
    game.add("Cy", "--player Ana")
    assert game["unit7"]["name"] == game["jo"]["name"] == "Unit-7"
    assert game["ana"]["name"] == "Ana"
    game.do("set unit7 status dead --reason x")
    game.add("Di", "--player Jo")
    assert game["jo"]["name"] == "Di"
    game.add("Ed", "--player Jo")
    assert "Di, Ed" in game.refuse("stress jo 1")


@pytest.mark.parametrize("amount", ["2d10 DMG", "2d10dmg", "2d10 de daño", "2D10 DAÑO", "2d10 damage"])
def test_damage_as_books_print_it(game, amount):
    game.do(commands.Damage("ana", amount, dice=[2, 3]))
    assert game["ana"]["health"] == 7


def test_wounds_as_an_amount(game):
    game.do(f"npc add Thing {THING}", 'damage ana "1 Wound" --type Fire/Explosives -d 3')
    assert game.look("ana", "wounds", "health") == (1, 12)
    assert "burned" in game.conditions("ana")
    game.do('heal ana "1 herida"', 'attack ana thing --damage "1d5 Wounds" -d 10', "settle ana -d 2")
    assert (game["ana"]["wounds"], game["thing"]["wounds"]) == (0, 2)


@pytest.mark.parametrize(
    ("kind", "typed", "id"),
    [
        ("wound", "Fuerza bruta", "blunt"),
        ("wound", "contusión", "blunt"),
        ("wound", "Hemorragia", "bleeding"),
        ("wound", "Gore/Massive", "gore"),
        ("wound", "fueg", "fire"),
        ("class", "Tripulación", "teamster"),
        ("skill", "Maquinaria industrial", "industrial_equipment"),
        ("skill", "Reparaciones improvisadas", "jury_rigging"),
        ("skill", "Reparación mecánica", "mechanical_repair"),
        ("skill", "Conocimiento del Borde", "rimwise"),
        ("skill", "Ordenadores", "computers"),
    ],
)
def test_a_term_is_known_by_each_of_its_spellings(kind, typed, id):
    assert terms.pick(kind, typed) == id


def test_a_second_face_for_marks_that_cancel_is_explained(game):
    game.do("equip ana vaccsuit")
    assert "[+] from the Warden and [-] from vaccsuit cancel" in game.refuse("check ana speed --adv -d 71,22")


@pytest.mark.parametrize("between", [["wait 2w"], ["session end", "session start"]])
def test_a_new_fight_counts_its_rounds_from_one(game, between):
    game.do("session start", "round 2", *between)
    assert [data["number"] for data in game.events("round 2", "round.passed")] == [1, 2]


def test_a_skill_chosen_for_a_group_must_be_each_members(game):
    game.do("skill add ana firearms", "skill add bo art", "condition add all loss_of_confidence")
    assert "Bo does not have Firearms" in game.refuse("settle ana,bo --choice Firearms")


def test_an_amended_game_session_keeps_its_start(game):
    game.do("note a", "note b", "session start One --from 4")
    assert "keep their places" in game.refuse('amend 6 "session start One --from 5" --reason x')
    game.do('amend 6 "session start Two" --reason x')
    assert game.campaign["session"] == {"number": 1, "title": "Two", "open": True, "from": 4}
    assert game.unexplained() == []
