"""What every line has in common: `~` in a path, and few connections to the campaign."""

import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.terminal import environment


def test_a_tilde_is_the_home_folder_in_every_path_at_the_prompt(crew, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (home / "scene.txt").write_text("ana stress 1\n")
    (home / "house.toml").write_text("[options]\nmax_stress = 15\n")
    (home / "crew.csv").write_text(
        "name,strength,speed,intellect,combat,sanity,fear,body,health\nCy,30,30,30,30,20,20,20,12\n"
    )
    written = {
        "export -o": "log.jsonl",
        "backup": "copy.mledger",
        "recap -o": "recap.md",
        "recap --format obsidian -o": "vault",
        "sheet ana --format html -o": "ana.html",
        "verifier -o": "verify.html",
    }
    lines = ["run ~/scene.txt", 'rules load "~/house.toml"', "import ~/crew.csv"]
    lines += [f"{command} ~/{name}" for command, name in written.items()]
    lines += ["verify --extends ~/log.jsonl"]
    result = subprocess.run(
        [sys.executable, "-m", "cli", "play"],
        input="\n".join(lines),
        env={**environment(), "HOME": str(home), "USERPROFILE": str(home)},
        capture_output=True,
        text=True,
    )
    assert result.stderr == ""
    assert all((home / name).exists() for name in written.values()) and not Path("~").exists()
    assert (crew.sheet("ana")["stress"], crew.sheet("cy")["stress"]) == (3, 2)


@pytest.mark.parametrize(
    "line",
    [
        *("crew", "ana", "ana hp", "owed", "log", "show 4", "replay", "stats", "odds ana fear", "accounts"),
        *("rules", "counter list", "recap", "export", "audit", "verify", "checkpoint"),
    ],
)
def test_a_reading_command_does_not_connect_for_each_query(crew, monkeypatch, line):
    crew.do(*["ana fear 47"] * 5)
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **more: opened.append(1) or connect(*args, **more))
    crew.do(line)
    # To open the campaign, to read its language, to understand the line, and to answer it.
    assert 0 < len(opened) <= 5
