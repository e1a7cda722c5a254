"""The preview under the prompt's line, the menu, and the refused line that comes back."""

import re
import sys

import pytest

from cli.language.effects import Effect
from cli.terminal.menu import fitted
from cli.terminal.screen import width_of
from ledger import Ledger
from tests.support.terminal import Terminal

STALKER = 'npc add Stalker "C:65 Claws 2d10 DMG I:55 W:3(20)" --hidden'
UNCLEAR = "the lights go out, bo takes 2 stress"
CTRL_U, LEFT = "\x15", "\x1b[D"


@pytest.fixture
def prompt(crew):
    with Terminal("play", rows=24) as terminal:
        terminal.ready()
        yield terminal


def typed(terminal, keys, below):
    terminal.press(keys)
    terminal.until(lambda: re.search(below, terminal.below))


def test_the_preview_gives_the_effect_and_its_audience_and_records_nothing(crew, prompt):
    typed(prompt, "ana stress 3", "Stress 2 → 5 · public")
    typed(prompt, f"{CTRL_U}ana fear roll", "will roll")
    typed(prompt, f"{CTRL_U}note {'very ' * 12}long --secret", "· secret$")
    typed(prompt, f"{CTRL_U}quit", "records nothing")
    typed(prompt, f'{CTRL_U}note "open', "Not understood yet")
    typed(prompt, f"{CTRL_U}{UNCLEAR}", "will ask")
    assert len(crew.json("log")) == 3


def test_the_preview_follows_another_terminal(crew, prompt):
    typed(prompt, "ana stress 3", "2 → 5")
    crew.do("stress ana 4")
    prompt.until(lambda: "6 → 9" in prompt.below)


def test_the_preview_names_nothing_hidden_until_the_board_does(crew, prompt):
    crew.do(STALKER)
    typed(prompt, "stal damage 3", "details hidden")
    typed(prompt, f"{CTRL_U}stalkr damage 3", "Not understood|will ask")
    assert not re.search(b"Stalker|20 \xe2\x86\x92", prompt.raw)
    prompt.enter(f"{CTRL_U}board secrets", "now shows hidden")
    typed(prompt, "stal damage 3", "Stalker.*20 → 17")


def test_the_preview_does_not_wait_for_a_writer(crew, prompt):
    with Ledger.open(crew.where) as ledger, ledger.transaction():
        typed(prompt, "ana stress 3", "2 → 5")


def test_a_long_effect_keeps_its_audience():
    first, last = fitted(Effect("乗組員 \x1b[31m\n" * 40, "secret"), "en", 60).split("\n  ")
    assert last.endswith("… · secret") and max(width_of(first), width_of(last)) <= 60
    assert "\x1b" not in first + last


def test_the_menu_records_only_what_tab_chose_and_decides_it_afresh(crew, prompt):
    typed(prompt, f"{UNCLEAR}\r", "Stress 2 → 4 · public")
    # This Enter finds nothing selected.
    typed(prompt, "\r\t", "Enter: stress bo 2")
    assert crew.sheet("bo")["stress"] == 2
    crew.do("stress bo 3")
    prompt.until(lambda: "5 → 7" in prompt.below)
    prompt.enter("", "Stress 5 → 7")
    assert crew.sheet("bo")["stress"] == 7


def test_a_digit_is_a_face_and_never_picks_a_row(crew, prompt):
    prompt.enter("ana fear", "Owed")
    typed(prompt, f"{UNCLEAR}\r", "Tab chooses")
    prompt.enter("1", "SUCCESS")
    assert crew.json("owed") == [] and crew.sheet("bo")["stress"] == 2


def test_a_refused_line_comes_back_for_editing(crew, prompt):
    typed(prompt, "set ana speed 33\r", "Tab")
    assert prompt.current_line == "> set ana speed 33"
    prompt.enter(" --reason knee", "33")
    assert crew.sheet("ana")["stats"]["speed"] == 33
    typed(prompt, "save ana fear -d 470\r", "←")
    prompt.enter(f"{LEFT}\x1b[3~", "FAILURE")
    assert crew.sheet("ana")["stress"] == 3


def test_only_the_refused_lines_of_a_pasted_block_come_back(crew, prompt):
    typed(prompt, "\x1b[200~bo stress 1\nvoid 99 --reason x\nbo stress 2\x1b[201~\r", "←")
    assert prompt.current_line == "> void 99 --reason x"
    assert crew.sheet("bo")["stress"] == 5
    prompt.press("\x04")
    assert prompt.end() == 0


def test_clearing_the_screen_takes_the_refused_line_and_its_menu(prompt):
    prompt.enter("ana suspects the cook", "ana suspects")
    prompt.press("\x0c")
    prompt.until(lambda: "cook" not in prompt.text and prompt.current_line == ">")


def test_escape_closes_the_menu_and_keeps_the_line(prompt):
    typed(prompt, f"{UNCLEAR}\r", "Tab chooses")
    typed(prompt, "\x1b", "←")
    assert prompt.current_line == f"> {UNCLEAR}"


ASKING = """
import sys
from cli.app import carry_out
from cli.language.choices import Choice, Unsure
from cli.terminal.context import Context
from cli.terminal.menu import ask
from cli.terminal.screen import Screen

choices = [Choice.of(["stress", "ana", "2"]), Choice.of(["damage", "ana", "2"], ["damage", "bo", "2"])]
ctx = Context(Screen.on(sys.stdout), Screen.on(sys.stderr), carry_out)
choice = ask(ctx, Unsure(choices))
sys.exit(choices.index(choice) + 1 if choice else 0)
"""


@pytest.mark.parametrize(
    ("keys", "row"), [("\t\r", 1), ("\t\t\r", 2), ("\x1b[Z\r", 2), ("\r", 0), ("1", 0), ("\t\x03", 0)]
)
def test_the_shells_menu_takes_tab_then_enter_and_any_other_key_closes_it(crew, keys, row):
    with Terminal(program=[sys.executable, "-c", ASKING]) as terminal:
        terminal.until("Tab chooses")
        assert "Stress 2 → 4 · public" in terminal.text
        terminal.press(keys)
        assert terminal.end() == row
        assert "Tab chooses" not in terminal.text


def test_round_3_asks_once_at_a_terminal_and_never_in_a_script(crew, prompt):
    typed(prompt, "round 3\r", "Tab chooses")
    typed(prompt, "\t\t", "Enter: round 3")
    prompt.enter("", "Round 3 ends")
    assert crew.json("round 3")["entry"] == 5
