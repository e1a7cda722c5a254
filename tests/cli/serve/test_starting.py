"""`serve`, `play --serve` and `seats` as commands."""

import json
import re
import signal
import socket
import subprocess
from types import SimpleNamespace

import httpx
import pytest
import segno

from cli.serve import addresses
from cli.terminal import news
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import Ledger
from tests.cli.serve.hosting import STALKER
from tests.support.terminal import MLEDGER, PATIENCE, Terminal, environment


def play_as_ana(url):
    address, _, link = url.partition("#")
    with httpx.Client(base_url=address, trust_env=False, timeout=PATIENCE) as client:
        seat = client.post(
            "/api/seats", json={"character": "ana"}, headers={"Authorization": f"Bearer {link}"}
        )
        headers = {"Authorization": f"Bearer {seat.json()['seat']}"}
        return client.post("/api/lines", json={"line": "ana fear 77", "key": "a"}, headers=headers).json()


@pytest.mark.parametrize("command", [["serve"], ["play", "--serve"]])
def test_with_json_the_link_is_the_one_line(crew, command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*MLEDGER, *command, "--port", "0", "--json"], env=environment(), **pipes
    ) as process:
        try:
            [(key, url)] = json.loads(process.stdout.readline()).items()
            assert key == "url" and re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9a-f]{32}", url)
            assert play_as_ana(url)["by"] == "Ana"
            assert b"Ana's player has joined" in process.stderr.readline()
            assert b"CRITICAL FAILURE" in process.stderr.readline()
            if command == ["serve"]:
                process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, out) == (0, b"")
    assert url.partition("#")[2].encode() not in err and b"Traceback" not in err


def test_the_code_on_the_terminal_is_the_links(crew):
    with Terminal("serve", "--port", "0", rows=40) as terminal:
        terminal.until("the server.")
        url = re.search(r"http://\S+", terminal.text)[0]
        assert "add --lan" in terminal.text
        dark = [
            [cell in half for cell in line[:width]]
            for line in terminal.screen.display
            if (width := len(line.rstrip())) and line.startswith(("█", "▀"))
            for half in (" ▄", " ▀")
        ]
        code = [list(map(bool, row)) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
        assert dark[: len(code)] == code
        terminal.press("\x03")
        assert terminal.end() == 0


def test_a_prompt_hears_of_a_server_in_another_process(host, crew):
    crew.do(STALKER)
    with Terminal("play", rows=60) as terminal:
        terminal.ready()
        play_as_ana(f"http://127.0.0.1:{host.port}/#{host.link}")
        terminal.until("Ana's player has joined")
        terminal.until("Recorded by Ana's player")
        terminal.ready()
        terminal.enter("seats free ana", "Freed: Ana")
        terminal.enter("seats reset", "old link no longer works")
        assert host.request("GET", "/api/table").status_code == 401


def test_only_lan_listens_beyond_loopback(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda address: address)
    assert addresses.listen(False, 8000) == ("127.0.0.1", 8000)
    assert addresses.listen(True, 8000) == ("0.0.0.0", 8000)


def test_every_address_is_given_with_the_likeliest_first(monkeypatch):
    def adapters(**named):
        found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.4", wlan0="192.168.1.9", v6=("fe80::1", 0, 2))
    found = ["http://192.168.1.9:80", "http://10.0.0.4:80", "http://172.17.0.1:80"]
    assert addresses.addresses(True, 80, None) == found
    assert addresses.addresses(True, 80, addresses.Host.parse("Table.test")) == [
        "http://table.test:80",
        *found,
    ]
    assert addresses.addresses(False, 80, addresses.Host.parse("https://table.test/")) == [
        "https://table.test"
    ]
    adapters(lo="127.0.0.1", eth0="169.254.3.3")
    assert addresses.addresses(True, 80, None) == ["http://127.0.0.1:80"]


def test_connection_advice_is_given_once_if_nobody_joins(host, crew, monkeypatch):
    def told():
        said = []
        ctx = Context(Screen(said.append), Screen(said.append), None)
        ctx.chosen_lang = "en"
        with Ledger.open(crew.where) as ledger:
            heard = news.News(ctx, ledger, host.server, lan=True)
            for tell in [*(heard.gather() or ()), *(heard.gather() or ())]:
                tell()
        return "".join(said)

    monkeypatch.setattr(news, "_LONELY_SECONDS", -1)
    assert told().count("guest Wi-Fi") == 1
    host.get("/api/table")
    assert told() == ""


def test_bad_options_are_refused_with_their_remedy(host, crew, tmp_path, monkeypatch):
    assert "--port" in crew.refuse(f"serve --port {host.port}")
    assert "65535" in crew.refuse("serve --port 70000").replace(",", "")
    assert "table.local" in crew.refuse("serve --host 'my table'")
    assert "--serve" in crew.refuse("play --lan")
    (tmp_path / "script.txt").write_text("seats reset\n")
    crew.refuse("run script.txt --dry-run")
    assert crew.json("seats")["url"] == host.url
    monkeypatch.setenv("MLEDGER_SEATS", "script.txt")
    assert "MLEDGER_SEATS" in crew.refuse("serve --port 0", 3)


def test_other_commands_import_no_server(crew):
    program = "import sys; from cli.app import run; run(['play']); run(['seats']); print(*sys.modules)"
    loaded = subprocess.run([MLEDGER[0], "-c", program], input=b"", capture_output=True, env=environment())
    assert b"cli.commands.serve" in loaded.stdout
    assert not re.search(b"starlette|uvicorn|segno", loaded.stdout)
