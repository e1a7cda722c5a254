"""How the command line behaves among other programs, and what it says of a mistyped line."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import REPOSITORY
from tests.support.driver import mledger
from tests.support.terminal import MLEDGER, Terminal, environment


def shell(line, **settings):
    line = line.replace("mledger", shlex.join(MLEDGER))
    done = subprocess.run(line, shell=True, capture_output=True, env=environment(**settings))
    assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr
    return done


def test_the_version_is_the_distribution_s():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    assert mledger("--version") == (0, f"mledger {project['version']}\n", "")
    assert mledger("--version --json").json == {"version": project["version"]}


MISTAKES = {
    "sve ana fear": "\n  save ana fear",
    "xyzzy": "--help",
    "session": "start, end",
    "session stat": "session start",
    "save ana": "save WHO STAT",
    "save ana fear 47 zzz": "zzz",
    "save ana fear --skil art": "--skill",
    "save ana fear --zzz": "save --help",
    "save ana fear -d": "needs a value",
    "save ana fear --adv -d": "needs a value",
    "stress ana 1 --note": "needs a value",
    "save ana fear -d 4x": "-d 47",
    "save ana fear --adv=yes": "takes no value",
    "save ana fear --mod ten": "whole number",
    "save ana fear --mod 1 --mod 2": "twice",
    "stress ana -2 --overflw fear": "--overflow",
    "set ana fear 3": "--reason",
    "amend 2 crew --reason x": "not a recording command",
    "crew --lang fr": "English, Spanish",
    "help sve": "save",
    "completion csh": "bash, zsh, fish",
}


def test_a_mistyped_line_gets_its_cause_and_a_remedy_in_either_language(crew):
    for line, remedy in MISTAKES.items():
        english = crew.refuse(line)
        assert remedy in english, line
        assert "--lang" in line or crew.refuse(f"--lang es {line}") != english, line


def test_common_options_go_before_or_after_the_command(crew):
    for line in ("--json --lang=es sheet ana", "sheet --json ana", f"sheet ana --json -c {crew.where}"):
        assert mledger(line).json["name"] == "Ana"
    assert crew.events("stress ana -1d5 -d 2", "dice.rolled")[0]["total"] == -2


@pytest.mark.parametrize(
    ("line", "status"), [("log", 0), ("--help", 0), ("stress ana 1", 0), ("sheet zed", 2)]
)
def test_a_closed_pipe_is_no_error_and_hides_none(crew, line, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MLEDGER, *line.split()], stdout=writer, stderr=writer, env=environment())
    os.close(writer)
    assert done.returncode == status


@pytest.mark.parametrize("line", ["run - <&-", "play <&-", "replay --step <&-", "export >&-", "crew 2>&-"])
def test_closed_streams(crew, line):
    assert shell(f"mledger {line}").returncode == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_says_that_the_entry_stands(crew):
    done = shell("mledger stress ana 1 >/dev/full")
    assert done.returncode == 3 and b"stays recorded" in done.stderr
    assert crew.sheet("ana")["stress"] == 3


@pytest.mark.parametrize(
    ("encoding", "shown"), [("ascii", "Ibanez ? - Estres 2 -> 3"), ("cp1252", "Ibáñez ? · Estrés 2 -> 3")]
)
def test_a_console_without_unicode_gets_the_nearest_characters(table, encoding, shown):
    table.add("Ibáñez 💀")
    assert shown in shell("mledger stress iba 1 --lang es", PYTHONIOENCODING=encoding).stdout.decode(encoding)
    assert (
        json.loads(shell("mledger crew --json", PYTHONIOENCODING=encoding).stdout)[0]["name"] == "Ibáñez 💀"
    )


@pytest.mark.parametrize("line", ["crew", "save ana fear --roll", "undo", "sheet ana", "log --last 5"])
def test_an_ordinary_command_imports_nothing_heavy(crew, line):
    code = f"import sys; from cli.app import run; assert not run({line.split()}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment(), text=True).split()
    heavy = {"rich", "prompt_toolkit", "pydantic", "eventsourcing.application", "cli.commands.help"}
    assert not {*heavy, "rapidfuzz", "cli.language.matcher"} & set(loaded)


def impatient(seconds):
    code = f"import cli.__main__ as m, cli.terminal.progress as p; p.PATIENCE_SECONDS = {seconds}; m.main()"
    return [sys.executable, "-c", code]


def test_a_progress_bar_shows_only_for_long_work_on_a_terminal(crew):
    Path("scene.txt").write_text("ana stress 1\nverify\n")
    words = ["run", "scene.txt", "--again"]
    for patience, drawn in ((0, True), (3600, False)):
        with Terminal(*words, program=impatient(patience)) as terminal:
            assert terminal.end() == 0
            assert (b"Working" in terminal.raw) == drawn
            assert "Working" not in terminal.text and "Entries recorded: 1" in terminal.text
    assert subprocess.run([*impatient(0), *words], capture_output=True, env=environment()).stderr == b""


SHELLS = {
    "bash": (["--norc"], 'eval "$(mledger completion bash)"'),
    "zsh": (["-f"], 'autoload compinit; compinit -u -D; eval "$(mledger completion zsh)"'),
    "fish": (["--no-config", "--private"], "mledger completion fish | source"),
}


@pytest.mark.parametrize("name", SHELLS)
def test_tab_completes_commands_names_and_options_in_a_real_shell(crew, tmp_path, name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    crew.add("Ibáñez $(touch gotcha)")
    program = tmp_path / "bin" / "mledger"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.join(MLEDGER)} "$@"\n')
    program.chmod(0o755)
    options, setup = SHELLS[name]
    path = f"{program.parent}:{os.environ['PATH']}"
    with Terminal(*options, program=[name], PATH=path, HOME=str(tmp_path)) as terminal:
        terminal.press(f"{setup}; echo rea''dy\r")
        # Keys that arrive before the next prompt are echoed by the terminal, and push the line past its edge.
        terminal.until(lambda: terminal.text.partition("ready\n")[2])
        terminal.press("mledger sav\tIb\tfe\t--sec\t")
        terminal.until("mledger save Ibanez fear --secret")
    assert not Path("gotcha").exists()


def test_the_shell_is_offered_no_hidden_name_and_needs_no_campaign(crew, monkeypatch):
    crew.do('npc add Ambusher "C:30 I:30 W:1" --hidden')
    monkeypatch.setenv("_MLEDGER_COMPLETE", "complete_bash")
    for words, offered in (
        ("sheet a", ["ana", "all"]),
        ("-c nowhere sheet a", []),
        ("-c nowhere und", ["undo"]),
    ):
        monkeypatch.setenv("COMP_WORDS", f"mledger {words}")
        monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
        assert mledger("").out.split() == offered


def test_names_line_up_whatever_their_script(table):
    widths = {"Ana": 3, "สมศักดิ์": 5, "👩\u200d🚀 Bo": 5, "乗組員": 6}
    for name in widths:
        table.add(name)
    for row, (name, width) in zip(table.do("crew").splitlines()[1:], widths.items(), strict=True):
        assert row.startswith(f"{name}{' ' * (8 - width)}2  "), row


def test_an_encoding_can_be_named_wherever_text_is_read(crew):
    files = {
        "run": "note Привет",
        "import": "Name,Strength,Speed,Intellect,Combat,Sanity,Fear,Body,Health\nЮра,30,30,30,30,30,30,30,12",
        "rules load": "# Правила\n[options]\nmax_stress = 15",
    }
    for command, text in files.items():
        Path("saved.txt").write_bytes(text.encode("cp1251"))
        assert "klingon" in crew.refuse(f"{command} saved.txt --encoding klingon")
        crew.do(f"{command} saved.txt --encoding cp1251")
    piped = [*MLEDGER, "play", "--encoding", "cp1251"]
    subprocess.run(piped, input="note Пока".encode("cp1251"), env=environment(), check=True)
    assert all(word in crew.do("log") for word in ("Привет", "Юра", "maximum Stress", "Пока"))


def test_a_short_line_with_no_campaign_says_how_to_start_one():
    result = mledger("ana fear 47")
    assert result.status == 2 and "mledger init NAME" in result.err
