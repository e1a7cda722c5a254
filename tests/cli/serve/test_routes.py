"""The server's contract: tokens, statuses, limits and faults."""

import json
import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

import pytest

from cli.serve import limits
from cli.serve.live import Live
from tests.cli.serve.hosting import NAME, STALKER, Host
from tests.support.driver import Table, mledger
from tests.support.engines import engine, postgres, server  # noqa: F401

API = ["table", "live", "log", "entries", "entries/1", "files", "nothing"]


@pytest.fixture
def waiting(monkeypatch):
    """Released once for each request that has begun to wait."""
    count, wait = threading.Semaphore(0), Live.wait

    async def counted(*arguments):
        count.release()
        return await wait(*arguments)

    monkeypatch.setattr(Live, "wait", counted)
    return count


def test_a_seat_plays_and_outlives_a_restart_on_either_engine(engine, waiting):  # noqa: F811
    table = engine.table()
    table.add("Ana")
    table.do(STALKER)
    with Host(table) as host, ThreadPoolExecutor() as pool:
        link, seat = host.link, host.sit("ana")
        assert host.get("/api/table") == {
            "entry": 3,
            "head": table.json("verify")["head"],
            "crew": table.json("crew --players"),
        }
        poll = pool.submit(host.get, "/api/live", seat, stamp=host.get("/api/live")["stamp"], after=3)
        assert waiting.acquire(timeout=60)
        table.do("save all fear")
        state = poll.result(limits.WAIT_SECONDS / 2)
        assert [json.loads(line)["entry"] for line in state["log"]["lines"]] == [4]
        assert [(owed["title"], owed["under"]) for owed in state["own"]["owed"]] == [("Fear Save", 40)]
        entry = host.do(seat, "39", key="tap")
        assert entry == table.json("log --players")[-1]
    with Host(table) as host:
        assert host.link == link
        assert host.do(seat, "39", key="tap") == entry
        assert host.request("POST", "/api/seats", json={"character": "Ana"}).status_code == 409
    assert table.json("owed") == []


def test_tokens_are_in_no_file_of_the_campaign_and_follow_it(crew, tmp_path):
    with Host(crew) as host:
        link, seat = host.link, host.sit("ana")
        host.do(seat, "note Hello")
    assert os.listdir(tmp_path) == ["campaign.mledger"]
    held = crew.where.read_bytes() + crew.do("export --warden").encode()
    assert link.encode() not in held and seat.encode() not in held
    [register] = Path(os.environ["MLEDGER_SEATS"]).iterdir()
    assert os.name == "nt" or register.stat().st_mode & 0o077 == 0
    with Host(Table(crew.where.rename("moved.mledger"))) as host:
        assert host.do(seat, "note Again")["by"] == "Ana"


def test_every_route_needs_a_token(host):
    asked = [("GET", f"/api/{route}") for route in API] + [("GET", "/files/players.jsonl?pass=00")]
    asked += [("POST", "/api/seats"), ("DELETE", "/api/seats"), ("POST", "/api/lines"), ("PUT", "/api/table")]
    for method, path in asked:
        for header in (
            "",
            "Bearer",
            "Bearer 00",
            f"Basic {host.link}",
            b"Bearer \xf1",
            f"Bearer {host.link}0",
        ):
            response = host.request(method, path, headers={"Authorization": header})
            assert (response.status_code, list(response.json())) == (401, ["error"]), path
    assert host.client.get("/api/table", params={"token": host.link}).status_code == 401
    assert "Take a seat" in host.refuse(host.link, "note Hello", 403)


def test_statuses_and_languages(host):
    seat = host.sit("ana")
    assert "only for Ana" in host.refuse(seat, "bo fear 12", 403)
    assert "fear" in host.refuse(seat, "ana feer 12", 422)
    host.refuse(seat, "settle ana --roll", 409, owed="9.save.check.1")
    host.refuse(seat, "note " + "x" * limits.LINE, 413)
    host.refuse(seat, "note x", 413, key="k" * (limits.KEY + 1))
    for line in ("", "   ", "# nothing", "\0", '"', "--json", "-", "roll 99999d10", "ana fear 100000"):
        assert host.send(seat, line).status_code in (403, 422), line
    spanish = host.request("POST", "/api/lines?lang=es", seat, json={"line": "bo fear 12"})
    assert "solo actúa por Ana" in spanish.json()["error"]
    for body in (b"", b"[]", b"{", b"\xff", b'{"line": 1}', b'{"line": "note x", "by": "Bo"}', b"[" * 9000):
        assert host.request("POST", "/api/lines", seat, content=body).status_code == 422, body
    for body in (b" " * (limits.BODY_BYTES + 1), iter([b" " * limits.BODY_BYTES, b" "])):
        assert host.request("POST", "/api/lines", seat, content=body).status_code == 413
    for path in (
        "entries/0",
        "entries/99",
        "entries/x",
        "log?after=-1",
        "live?after=²",
        "log?after=" + "9" * 30,
    ):
        assert host.request("GET", f"/api/{path}").status_code == 422, path
    for path in (
        "/api/nothing",
        "/files/warden.jsonl",
        "/..%2Froutes.py",
        "/campaign.mledger",
        "/__init__.py",
    ):
        assert host.request("GET", path).status_code == 404, path
    assert host.get("/api/table")["entry"] == 3


def test_an_unknown_host_header_is_refused(host):
    for name in ("localhost", "192.168.1.20", "[::1]", NAME, NAME.upper()):
        assert host.request("GET", "/api/table", headers={"Host": f"{name}:{host.port}"}).status_code == 200
    for name in ("other.test", f"{NAME}.other.test", "127.0.0.1.other.test", "", "["):
        for path in ("/", "/api/table"):
            response = host.request("GET", path, headers={"Host": name})
            assert response.status_code == 403 and "--host" in response.json()["error"]


def test_the_page_is_under_a_strict_policy_and_sets_no_cookie(host):
    page = host.client.get("/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in page.text
    assert not {"set-cookie", "server", "access-control-allow-origin"} & set(page.headers)
    assert host.client.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304


def test_many_taps_at_once_record_once_and_many_claims_seat_one(host, crew):
    with ThreadPoolExecutor(8) as pool:
        claims = list(
            pool.map(lambda _: host.request("POST", "/api/seats", json={"character": "ana"}), range(8))
        )
        assert sorted(claim.status_code for claim in claims) == [200] + [409] * 7
        [seat] = [claim.json()["seat"] for claim in claims if claim.is_success]
        entries = list(pool.map(lambda _: host.do(seat, "save ana fear --roll", key="tap"), range(8)))
    assert entries == [crew.json("log")[-1]] * 8 and entries[0]["entry"] == 4
    assert host.do(host.sit("bo"), "note Mine", key="tap")["entry"] == 5


def test_a_claim_whose_answer_was_lost_gets_the_same_seat(host):
    def claim(key):
        return host.request("POST", "/api/seats", json={"character": "ana", "key": key})

    assert claim("a" * 32).json() == claim("a" * 32).json()
    assert claim("b" * 32).status_code == 409


def test_asking_for_a_taken_seat_gives_nothing_and_lapses(host, monkeypatch):
    host.sit("ana")
    body = {"character": "ana", "key": "a" * 32}
    assert host.request("POST", "/api/claims", json={**body, "key": "short"}).status_code == 422
    code = host.request("POST", "/api/claims", json=body).json()["code"]
    assert host.get("/api/live")["claims"] == [code]
    assert host.request("POST", "/api/seats", json=body).status_code == 409
    monkeypatch.setattr("cli.seats.register._CLAIM_SECONDS", 0)
    assert host.get("/api/live")["claims"] == []


def test_a_flood_is_refused_and_holds_up_no_other_seat(host, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", limits.Rate("entries", 3, 0))
    ana, bo = host.sit("ana"), host.sit("bo")
    host.refuse(ana, "nonsense", 422)
    assert [host.send(ana, "note Hi").status_code for _ in range(5)] == [200, 200, 200, 429, 429]
    host.do(bo, "note Hi")


def test_too_many_waiting_are_refused_and_stopping_wakes_the_rest(crew, monkeypatch):
    monkeypatch.setattr(limits, "WAITING", 2)
    with ThreadPoolExecutor() as pool, Host(crew) as host:
        stamp = host.get("/api/live")["stamp"]
        polls = [pool.submit(host.request, "GET", "/api/live", params={"stamp": stamp}) for _ in range(3)]
        answers = as_completed(polls)
        assert next(answers).result().status_code == 429
        host.stop()
        assert [poll.result().json()["entry"] for poll in answers] == [3, 3]


def test_the_warden_frees_a_seat_and_makes_a_new_link(host, crew, waiting):
    ana, bo = host.sit("ana"), host.sit("bo")
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(
            host.request, "GET", "/api/live", ana, params={"stamp": host.get("/api/live")["stamp"]}
        )
        assert waiting.acquire(timeout=60)
        assert crew.json("seats free ana") == {"freed": ["Ana"]}
        assert poll.result(limits.WAIT_SECONDS / 2).status_code == 401
    seats = [{"character": "Ana", "taken": False}, {"character": "Bo", "taken": True}]
    assert crew.json("seats") == {"url": host.url, "seats": seats}
    assert host.url in crew.do("seats")
    export = "/" + host.get("/api/files")["export"]
    link = crew.json("seats reset")["url"].partition("#")[2]
    assert [host.request("GET", "/api/table", token).status_code for token in (host.link, bo, link)] == [
        401,
        401,
        200,
    ]
    assert host.client.get(export).status_code == 401


def test_a_player_whose_character_dies_takes_a_new_one(host, crew):
    old = host.sit("ana")
    crew.do("set ana status dead --reason Eaten", 'npc add Drone "C:30 I:30 W:1(9)"')
    crew.add("Cy")
    host.refuse(old, "ana fear 12", 422)
    for name in ("ana", "drone", "all"):
        assert host.request("POST", "/api/seats", json={"character": name}).status_code == 422
    new = host.request("POST", "/api/seats", old, json={"character": "cy"}).json()["seat"]
    assert host.do(new, "cy fear 12")["by"] == "Cy"
    host.refuse(old, "note Boo", 401)


def test_downloads_use_the_players_view(host, crew):
    crew.do("session start Hold", "note 'The cook did it' --secret", "note Lights")
    files = host.get("/api/files")
    assert host.client.get("/" + files["export"]).text == crew.do("export")
    [recap] = files["recaps"]
    assert recap["title"] == "Session 1: Hold"
    assert host.client.get("/" + recap["url"]).text == crew.do("recap --session 1 --format html")
    assert host.client.get("/files/players.jsonl?" + recap["url"].partition("?")[2]).status_code == 401


def test_a_restored_backup_is_served_and_gives_no_seat_to_a_stranger(host, crew):
    crew.do("backup old.mledger")
    crew.add("Cy")
    ana, cy = host.sit("ana"), host.sit("cy")
    os.replace("old.mledger", crew.where)
    assert host.get("/api/table")["entry"] == 3
    crew.add("Dev")
    host.refuse(cy, "dev fear 12", 401)
    assert host.do(ana, "note Hello")["entry"] == 5
    host.sit("dev")


def test_trouble_with_storage_is_told_to_the_warden_alone(host, crew):
    seat = host.sit("ana")
    crew.where.rename("away.mledger")
    for response in (host.request("GET", "/api/live"), host.send(seat, "note Hi")):
        assert response.status_code == 503 and "mledger" not in response.text
    assert "campaign.mledger" in str(host.server.troubles.get_nowait())
    mledger("init Other")
    assert host.request("GET", "/api/table").status_code == host.send(seat, "note Hi").status_code == 503
    os.replace("away.mledger", crew.where)
    host.do(seat, "note Lights")
    with closing(sqlite3.connect(crew.where)) as db, db:
        db.execute("UPDATE stored_events SET state = CAST(replace(state, 'Lights', 'Nights') AS BLOB)")
    assert host.request("GET", "/api/live").json()["damaged"] == 4
