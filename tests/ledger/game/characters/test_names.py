"""Renaming a character, and finding one by what people call them."""


def test_rename_changes_a_name_unless_it_is_taken(game):
    game.do('rename ana "Ana Okoro"')
    assert game["okoro"]["name"] == "Ana Okoro"
    assert "already" in game.refuse("rename ana bo")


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
