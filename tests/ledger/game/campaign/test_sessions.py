"""Starting a game session late, at an earlier entry."""


def test_a_session_may_begin_at_an_entry_that_is_in_none(game):
    game.do("session start", "note one", "session end", "note two")
    assert "until entry #6" in game.refuse("session start --from 5")
    assert "from 1 to 7" in game.refuse("session start --from 8")
    assert game.do("session start --from 7").public["schema"] == 2
    assert game.campaign["session"] == {"number": 2, "title": None, "open": True, "from": 7}


def test_an_amended_game_session_keeps_its_start(game):
    game.do("note a", "note b", "session start One --from 4")
    assert "keep their places" in game.refuse('amend 6 "session start One --from 5" --reason x')
    game.do('amend 6 "session start Two" --reason x')
    assert game.campaign["session"] == {"number": 1, "title": "Two", "open": True, "from": 4}
    assert game.unexplained() == []
