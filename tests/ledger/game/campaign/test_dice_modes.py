"""Who rolls when no faces are typed."""

THING = '"C:60 Claws 2d10 DMG I:40 W:3(20)"'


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
