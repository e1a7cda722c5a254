"""The phones' journal."""

import pytest


@pytest.fixture
def story(crew):
    crew.do("npc add Hollis --bio Dockmaster", "move all Dock", "thread add 'Pay Hollis back'")
    crew.do("say 'A walrus barks'", "whisper ana 'Hollis is a spy'", "npc add Xiang --hidden")
    crew.do("thread add 'Hollis sells them out' --secret")


def test_each_seat_finds_only_what_it_knows(host, story):
    ana, bo = host.sit("ana"), host.sit("bo")
    for seat in (ana, bo):
        journal = host.get("/api/journal", seat)
        assert [thread["lines"] for thread in journal["threads"]] == [["Pay Hollis back"]]
        assert (journal["subjects"]["people"], journal["subjects"]["places"]) == (
            ["Ana", "Bo", "Hollis"],
            ["Dock"],
        )
    found = [host.get("/api/journal/about", seat, subject="hollis")["entries"] for seat in (ana, bo)]
    assert [[told["entry"] for told in entries] for entries in found] == [[8, 6, 4], [6, 4]]
    assert host.get("/api/journal/about", ana, subject="xiang")["entries"] == []
    assert found[0][0]["lines"] == ["A whisper. Tap to open it."]


def test_a_player_reads_and_searches_the_journal(host, story, phone):
    bo = phone(host.url, width=320).sit("Bo")
    bo.tap("Journal", "#tabs")
    bo.sees("Pay Hollis back", "#journal")
    assert bo.page.evaluate("document.documentElement.scrollWidth") == 320
    bo.tap("Hollis", "#journal .chips")
    bo.sees("Dockmaster", "dialog")
    bo.tap("Close", "dialog")
    bo.page.get_by_label("Name or words").fill("barks walrus")
    bo.tap("Search", "#journal")
    bo.sees("A walrus barks", "dialog")
