"""Whispers on the players' phones."""

import json
from pathlib import Path

import pytest

from cli.serve import feed
from tests.support.driver import Table
from tests.support.terminal import Terminal

ROUTES = ("/api/live", "/api/log", "/api/entries", "/api/entries/4", "/api/table", "/files/players.jsonl")


def export_link(host, token):
    return "/" + host.get("/api/files", token)["export"]


@pytest.mark.parametrize("line", ["whisper ana Marker", "give ana Marker --to ana"])
def test_every_route_gives_it_to_its_seat_and_to_nobody_else(crew, host, line):
    ana, bo = host.sit("ana"), host.sit("bo")
    crew.do(line)
    for route in ROUTES:
        anas, bos, links = (host.request("GET", route, token).text for token in (ana, bo, None))
        assert "Marker" in anas or (route, line) == ("/api/table", "whisper ana Marker"), route
        assert "Marker" not in bos + links, route
    anas, bos, links = (host.client.get(export_link(host, token)).text for token in (ana, bo, None))
    assert bos == links == crew.do("export") and anas == crew.do("export --as ana")
    Path("ana.jsonl").write_text(anas)
    assert Table("ana.jsonl").json("verify")["head"] == host.get("/api/table")["head"]


def test_its_cover_is_what_the_other_phones_show(crew, host):
    ana, bo = host.sit("ana"), host.sit("bo")
    crew.do("whisper ana Marker")
    assert host.get("/api/live", ana)["feed"][0]["cover"] == host.get("/api/live", bo)["feed"][0]["lines"]


def test_it_leaves_the_phone_when_it_is_undone_or_the_seat_is_left(crew, host):
    ana = host.sit("ana")
    crew.do("whisper ana First", "whisper ana Second", "undo")
    assert [told["entry"] for told in host.get("/api/live", ana)["whispers"]] == [4]
    assert "Second" not in json.dumps(host.get("/api/live", ana))
    link = export_link(host, ana)
    host.request("DELETE", "/api/seats", ana)
    assert host.client.get(link).status_code == 401


def test_a_player_whispers_only_to_the_warden(crew, host):
    ana, bo = host.sit("ana"), host.sit("bo")
    assert host.do(ana, 'whisper ana "I take the key"')["by"] == "Ana"
    assert "I take the key" in crew.do("show 4")
    seen = host.get("/api/live", bo)
    assert (seen["feed"][0]["by"], seen["whispers"]) == (None, [])
    assert "by" not in json.loads(json.loads(seen["log"]["lines"][-1])["rows"][0]["state"])
    for line in (
        "whisper bo psst",
        "note psst --to ana",
        "roll 1d10 --to ana",
        "give bo Key --from ana --secret",
    ):
        host.refuse(ana, line, 403)


def test_the_wardens_prompt_announces_it_without_showing_it(crew, host):
    ana = host.sit("ana")
    with Terminal("play", rows=60) as terminal:
        terminal.ready()
        host.do(ana, 'whisper ana "I take the key"')
        terminal.until("A player has whispered to you. To read it: show 4")
        assert "I take the key" not in terminal.text


def test_the_page_covers_a_whisper_and_sends_one_back(crew, host, phone):
    ana, bo = (phone(host.url).sit(name) for name in ("Ana", "Bo"))
    crew.do("whisper ana 'The cook lies'")
    assert ana.checked(4) and bo.checked(4)
    assert ana.text("#ticker") == bo.text("#ticker") and "cook" not in ana.text()
    assert "cook" not in ana.page.evaluate("JSON.stringify(localStorage)")
    ana.tap("Whispers •")
    assert not ana.page.get_by_text("The cook lies").is_visible()
    ana.page.locator("dialog summary").click()
    ana.sees("The cook lies", "dialog")
    ana.tap("Whisper to the Warden", "dialog")
    ana.page.locator("dialog textarea").fill("I know")
    ana.page.locator("dialog form button").click()
    ana.sees("#5 · Tap to read", "dialog")
    assert "I know" in crew.do("show 5") and bo.checked(5) and "I know" not in bo.text()
    assert "•" not in ana.text("#sheet") and ana.fits()


def test_a_phone_checks_an_older_whisper_against_the_head_that_it_knows(crew, host, phone, monkeypatch):
    crew.do("whisper ana 'The cook lies'", "note later")
    ana = phone(host.url)
    assert ana.checked(5)
    true_lines = feed.export_lines
    monkeypatch.setattr(
        feed, "export_lines", lambda *span: (line.replace("cook", "pilot") for line in true_lines(*span))
    )
    ana.sit("Ana").page.locator(".status.alarm").wait_for()
