"""`play`, in a real pseudo-terminal and through a pipe."""

import json
import os
import re
import subprocess

import pytest

from cli.terminal.board import draw_board
from cli.terminal.screen import width_of
from ledger import Ledger
from projections import View
from tests.support.terminal import MLEDGER, PATIENCE, Terminal, environment

STALKER = 'npc add Stalker "C:65 Claws 2d10 DMG I:55 W:3(20)" --hidden'


def row(terminal, name):
    return next(line.split() for line in terminal.board.split("\n") if line.startswith(f"{name}  "))


def test_a_whole_scene(crew, tmp_path):
    crew.do("skill add bo firearms")
    with Terminal("play", HOME=str(tmp_path)) as terminal:
        terminal.ready()
        assert row(terminal, "Ana") == ["Ana", "2", "12/12", "0/2", "0/0"]
        terminal.enter("session start The hold", "The hold")
        terminal.enter("ana feer 77", "Tab chooses")
        terminal.enter("ana fear 77", "CRITICAL FAILURE")
        assert row(terminal, "Ana")[1] == "3"
        assert "Panic Check, a d20 above 3" in terminal.board

        # Row 3 of the Panic table: Stress +1, and +2 for the Close crew.
        terminal.enter("3", "Jumpy")
        assert (row(terminal, "Ana")[1], row(terminal, "Bo")[1]) == ("4", "4")
        assert "Panic" not in terminal.board
        terminal.enter("undo", "Undoes #7")
        assert (row(terminal, "Ana")[1], row(terminal, "Bo")[1]) == ("3", "2")
        assert "Panic Check" in terminal.board
        terminal.enter("ana panic 13", "#9")

        terminal.enter("bo combat firearms + 23 44", "CRITICAL SUCCESS")
        terminal.enter("all sanity", "#11")
        terminal.enter("12", "Tab chooses")
        terminal.enter("bo 12", "#12")
        terminal.enter("29", "#13")
        terminal.enter("ana damage 14 gunshot", "WOUND")
        terminal.enter("4", "#15")
        assert row(terminal, "Ana") == ["Ana", "3", "10/12", "1/2", "0/0", "Bleeding", "2"]
        terminal.enter("round", "#16")
        terminal.press("\x04")
        assert terminal.end() == 0
    assert crew.sheet("ana")["health"] == 8
    assert crew.json("owed") == []
    assert os.listdir(tmp_path) == ["campaign.mledger"], "no history file, and no write-ahead log"


def test_the_board_follows_another_terminal_and_keeps_its_secrets(crew):
    crew.do(STALKER, "note 'The cook did it' --secret")
    with Terminal("play") as terminal:
        terminal.ready()
        terminal.press("ana fe")
        crew.do("check stalker combat", "save bo body --secret -d 99", "attack ana stalker", "stress bo 5")
        terminal.until(lambda: "#9" in terminal.board and terminal.current_line == "> ana fe")
        assert row(terminal, "Bo")[1] == "7"
        assert "From another terminal" in terminal.text
        terminal.press("\x15sheet \t")
        terminal.until(lambda: "bo" in terminal.board.rpartition("> sheet")[2])
        terminal.press("\x03" + "\x1b[A" * 9)
        terminal.until("character add Ana --strength 35")
        assert not re.search(b"(?i)stalker|cook|99|CRITICAL", terminal.raw)


def test_completion_history_and_ctrl_c(crew):
    crew.do("skill add ana firearms")
    with Terminal("play") as terminal:
        terminal.ready()
        terminal.press("an\tcomb\tfirea\t")
        terminal.until("> ana combat firearms")
        terminal.enter("49", "needed under 50")
        terminal.press("\x1b[A")
        terminal.until(lambda: terminal.current_line == "> ana combat firearms 49")
        terminal.press("\x03")
        terminal.ready()
        terminal.enter("\x03help", "Ctrl-R")
        terminal.enter("\x1b[200~bo stress 1\nnonsense here\nbo stress 2\x1b[201~", "Stress 3 → 5")
        terminal.enter("note It is the cook --secret", "#8")
        terminal.enter("clear", "\x1b[3J")
        assert "cook" not in terminal.text
        terminal.press("quit\r")
        assert terminal.end() == 0


def test_a_closed_terminal_loses_nothing(crew, tmp_path):
    with Terminal("play") as terminal:
        terminal.ready()
        terminal.enter("ana stress 3", "#4")
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
    assert os.listdir(tmp_path) == ["campaign.mledger"]
    assert crew.sheet("ana")["stress"] == 5


@pytest.mark.parametrize(("settings", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_optional(crew, settings, coloured):
    with Terminal("play", "--lang", "es", **settings) as terminal:
        terminal.ready()
        terminal.enter("ana miedo 77", "FALLO CRÍTICO")
        assert "Pánico" in terminal.board
        colours = {cell.fg for line in terminal.screen.buffer.values() for cell in line.values()}
        assert (colours != {"default"}) == coloured


def test_a_dumb_terminal_gets_the_board_without_control_codes(crew):
    with Terminal("play", TERM="dumb") as terminal:
        terminal.ready()
        terminal.enter("ana stress 3", "#4")
        assert row(terminal, "Ana")[1] == "5"
        terminal.press("\x04")
        assert terminal.end() == 0
        assert b"\x1b" not in terminal.raw


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_crowded_board_fits_its_room(table, lang):
    for number in range(14):
        table.add(f"{'乗組員' * 9} {number}" if number % 2 else f"Long\x1b[31m {'x' * 60} {number}")
    table.do("save all fear", *(f"condition add all {id}" for id in ("doomed", "coward", "haunted", "prone")))
    with Ledger.open(table.where) as ledger:
        for width, height in ((80, 6), (80, 12), (80, 20), (80, 60), (60, 12), (60, 60)):
            lines = draw_board(View(ledger), lang, width, height, False).splitlines()
            assert len(lines) <= height
            assert max(map(width_of, lines)) <= width
            assert "\x1b" not in "".join(lines)


def piped(data, *words):
    return subprocess.run([*MLEDGER, "play", *words], input=data, capture_output=True, env=environment())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_piped_lines_are_each_recorded_and_an_error_ends_nothing(crew, encoding):
    done = piped(
        'ana estrés 1\r\nnope\r\ninit X\r\n"open\r\nbo daño 3\r\nsalir\r\nbo daño 3'.encode(encoding),
        "--json",
        f"--encoding={encoding}",
    )
    assert done.returncode == 0
    assert [json.loads(line)["entry"] for line in done.stdout.splitlines()] == [4, 5]
    assert len(done.stderr.splitlines()) == 3
    assert crew.sheet("bo")["health"] == 9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_short_piped_lines_keep_their_letters(crew, encoding):
    texts = ["☠", "Sí", "ñ", "€", "乗", "😱", "ĊĠ"]
    done = piped("".join(f"nota {text}\r\n" for text in texts).encode(encoding), "--json")
    assert [json.loads(line)["command"]["text"] for line in done.stdout.splitlines()] == texts


def test_a_named_encoding_is_kept_to(crew):
    done = piped("nota Sí\r".encode("mac-roman"), "--json", "--encoding", "mac-roman")
    assert json.loads(done.stdout)["command"]["text"] == "Sí"
    done = piped(b"nota S\xed\nnota No\n", "--json", "--encoding", "utf-8")
    assert json.loads(done.stdout)["command"]["text"] == "No" and b"utf-8" in done.stderr
    for data, words in ((b"note x", ("--encoding", "runes")), ("note x".encode("utf-16")[:-1], ())):
        done = piped(data, *words)
        assert b"encoding" in done.stderr and not done.stdout


def test_the_board_shows_hidden_creatures_only_when_asked(crew):
    crew.do(STALKER)
    with Terminal("play") as terminal:
        terminal.ready()
        for show, hide in (("board secrets", "board players"), ("Tablero secretos", "tablero")):
            assert "Stalker" not in terminal.text
            terminal.enter(show, "now shows hidden")
            assert "Stalker" in terminal.board and "20/20" in terminal.board
            terminal.enter(hide, "only what the players know")
        assert "Stalker" not in terminal.text


def test_the_prompt_runs_a_script_whole_or_not_at_all(crew, tmp_path):
    (tmp_path / "good.txt").write_text("ana stress 1\nbo stress 1\n")
    (tmp_path / "bad.txt").write_text("ana stress 5\nbo strss 1\n")
    done = piped(b"run bad.txt\nrun good.txt\nrun -\nana stress 1\n")
    assert b"bad.txt, line 2" in done.stderr
    assert [sheet["stress"] for sheet in crew.json("crew")] == [4, 3]
