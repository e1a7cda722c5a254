"""The Warden's `undo`, at a table where players record too."""

import pytest

from tests.support.terminal import Terminal


@pytest.fixture
def seat(host, crew):
    """The Warden's slip is entry 4, and Ana's roll is entry 5."""
    crew.do("stress bo 3")
    token = host.sit("ana")
    host.do(token, "ana fear 12")
    return token


@pytest.mark.parametrize("line", ["undo", "undo --json", "undo that", "run undo.txt"])
def test_where_nobody_can_be_asked_a_players_entry_is_not_undone(crew, seat, tmp_path, line):
    (tmp_path / "undo.txt").write_text("undo\n")
    result = crew.run(line)
    assert result.status == 2 and "void 5 --reason" in result.err and "void 4 --reason" in result.err
    assert len(crew.json("log")) == 5


def test_the_wardens_own_entry_is_undone_without_a_question_and_once_for_a_key(host, crew, seat):
    crew.do("stress bo 1", "undo --key again")
    host.do(seat, "note Later")
    assert crew.json("undo --key again")["entry"] == 7


def test_on_a_terminal_it_asks_and_asks_again_for_a_newer_entry(host, crew, seat):
    with Terminal("play", rows=80) as warden:
        warden.ready()
        warden.answer("undo", "Fear Save", "[y/N]")
        warden.enter("", "Nothing was undone")
        warden.answer("undo", "#5 was not typed here", "[y/N]")
        host.do(seat, "note Newer")
        warden.answer("y", "#6 was not typed here", "[y/N]")
        assert len(crew.json("log")) == 6
        warden.enter("y", "#7")
    assert [entry.get("undone_by") for entry in crew.json("log")[3:6]] == [None, None, 7]


def test_the_token_of_an_undone_character_opens_nothing(host, crew):
    crew.add("Cy")
    token = host.sit("cy")
    crew.do("undo")
    for path in ("table", "live", "log", "entries", "entries/1", "files"):
        assert host.request("GET", f"/api/{path}", token).status_code == 401
    assert host.request("GET", "/files/players.jsonl", token).status_code == 401
    assert host.request("POST", "/api/seats", token, json={"character": "bo"}).status_code == 401
