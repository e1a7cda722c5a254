"""`cli.interpret`: what a line means to a reader, with no terminal."""

import random
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cli import interpret
from cli.language.parser import parse
from cli.language.signatures import fields_of
from ledger import Ledger, Refused, commands
from ledger.engine.command import COMMANDS
from ledger.words import LANGUAGES
from projections import View
from projections.sheets.board import board_of
from tests.support import REPOSITORY
from tests.support.driver import Table

STATS = "C:30 Claws 1d10 DMG I:30 W:1(10)"
on_message = runpy.run_path(str(REPOSITORY / "examples/bot.py"))["on_message"]


@pytest.fixture
def ledger(crew):
    crew.do(f'npc add "Xeno Drone" "{STATS}"', f'npc add "Xenomorph Queen" "{STATS}" --hidden')
    with Ledger.open(crew.where) as ledger:
        yield ledger


def meant(ledger, line, players=True):
    return interpret(View(ledger, players=players), line)


def test_a_line_is_a_command_and_records_nothing(ledger):
    for line in ("ana fear 47", "mledger save ana fear -d 47", "ana miedo 47  # de susto"):
        assert meant(ledger, line, players=False) == commands.Save("ana", "fear", dice=[47])
    assert meant(ledger, "queen combat 3", players=False) == commands.Check("queen", "combat", dice=[3])
    assert ledger.last() == 5


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((line, "records nothing") for line in ("", "crew", "ana", "save --help", "run x", "import x")),
        ("ana fear 47 --dry-run", "`--dry-run` cannot"),
        ("ana fear 47 -c other", "`--campaign` cannot"),
        ("init Again", "`init` cannot"),
        ("rules load house.toml", "`rules load` cannot"),
        ("amend 2 'rules load house.toml' --reason x", "`rules load` cannot"),
    ],
)
def test_what_is_no_command_to_record_is_refused(ledger, players, line, cause):
    Path("house.toml").write_text("[options]\nmax_stress = 15\n")
    with pytest.raises(Refused, match=cause):
        meant(ledger, line, players)


def test_the_players_names_are_made_exact_everywhere(crew, ledger):
    crew.do("stress bo 1")
    assert meant(ledger, "attack an xeno -d 11 --close b") == commands.Attack(
        "Ana", "Xeno Drone", dice=[11], close="Bo"
    )
    assert meant(ledger, "note Hm --who xeno") == commands.Note("Hm", who="Xeno Drone")
    assert meant(ledger, "save b,a fear --close none") == commands.Save("Bo,Ana,", "fear", close="none")
    assert meant(ledger, "amend 6 'damage xeno 1' --reason x").command == commands.Damage("Xeno Drone", "1")
    # To the Warden, `xeno` could be either creature.
    with pytest.raises(Refused, match="Queen"):
        ledger.record(meant(ledger, "damage xen 1", players=False))
    assert "Xeno Drone" in on_message(ledger, "1", "damage xen 1")


def test_a_dead_creature_s_name_does_not_reach_its_hidden_heir(crew, ledger):
    crew.do("set drone status dead --reason x", f'npc add "Xeno Drone" "{STATS}" --hidden')
    with pytest.raises(Refused, match="out of play"):
        meant(ledger, "note Hm --who drone")


def test_a_replacement_names_those_who_were_there_then(ledger):
    with pytest.raises(Refused, match="“drone”"):
        meant(ledger, "amend 4 'damage drone 1' --reason x")


def test_a_name_with_a_comma_stays_whole(crew, ledger):
    crew.add("Xen, Li")
    assert meant(ledger, "li fear").who == "Xen, Li"
    with pytest.raises(Refused, match="line of its own"):
        meant(ledger, "li,bo fear")


@pytest.mark.parametrize("name", ["Ana,Bo", "Ana,Bo,", "ana, bo"])
def test_a_hidden_creature_named_like_a_group_does_not_take_its_place(crew, ledger, name):
    crew.do(f'npc add "{name}" "{STATS}" --hidden')
    for line in ("ana,bo stress 1", "ana, bo stress 1", "ana and bo take 1 stress", f'stress "{name}" 1'):
        assert not ledger.record(meant(ledger, line)).entry.secret
    assert [crew.sheet(who)["stress"] for who in ("ana", "bo")] == [6, 6]


def test_every_field_that_is_called_who_or_target_is_known_to_hold_names():
    named = [(name, f) for name in COMMANDS for f in fields_of(name) if f in ("who", "target", "close")]
    assert named and all(fields_of(name)[field].names_someone for name, field in named)


def test_no_answer_to_the_players_depends_on_a_secret(tmp_path):
    secrets = {"one": ["Xenomorph Queen", "Anaconda", "Rest", "47"], "two": ["Zed", "Bob", "Drone 2", "Fear"]}
    names = [
        "ana",
        "an",
        "bo",
        "b",
        "all",
        "none",
        "ana,bo",
        "xeno",
        "queen",
        "drone",
        "zed",
        "zzz",
        "rest",
        "47",
        "2",
    ]
    forms = [
        *(
            "{} fear 12",
            "{} {}",
            "{}",
            "{} attack {} 20",
            "{} damage 1 --close {}",
            "note Hm --who {}",
            "reveal {}",
        ),
        *(
            "{} feer",
            "settle {} -d 3",
            "{} wound 4",
            "amend 13 'stress {} 1' --reason x",
            "{} combat claws 3",
        ),
    ]
    answers = []
    for file, hidden in secrets.items():
        table = Table.new(tmp_path / file)
        table.add("Ana")
        table.add("Bo")
        table.do(f'npc add "Xeno Drone" "{STATS}"')
        for name in hidden:
            table.do(f'npc add "{name}" "{STATS}" --hidden', f'check "{name}" combat')
        table.do("stress bo 1", "save ana fear")
        chance, said = random.Random(4), []
        with Ledger.open(table.where) as ledger:
            for _ in range(500):
                line = chance.choice(forms).format(*chance.choices(names, k=2))
                try:
                    command = meant(ledger, line)
                    said.append((line, command))
                    receipt = ledger.record(command, dry_run=True)
                    assert line.startswith("amend") or not receipt.entry.secret, line
                except Refused as refusal:
                    said.append((line, [refusal.text(lang) for lang in LANGUAGES]))
            said.append(board_of(View(ledger, players=True).world, "en"))
        answers.append(said)
    assert answers[0] == answers[1]
    assert sum(isinstance(answer[1], commands.Command) for answer in answers[0]) > 50


def test_the_board_is_data_without_secrets(crew, ledger):
    crew.do("damage ana 3", "save bo fear", "check queen combat", "session start")
    board = board_of(View(ledger).world, "en")
    assert (board.campaign, board.session, board.entry) == ("Test", 1, 9)
    assert [(row.name, row.health) for row in board.crew] == [
        ("Ana", (9, 12)),
        ("Bo", (12, 12)),
        ("Xeno Drone", (10, 10)),
    ]
    assert [(owing.due.name, owing.text) for owing in board.owed] == [
        ("Bo", "Owed: Fear Save, a d100 under 40")
    ]


def test_the_bot_takes_any_short_line_once_and_names_no_secret(crew, ledger):
    for key, line in enumerate(["ana fear 77", "13", "bo daño 3", "ana,bo stress 1", "note The lights fail"]):
        for _ in range(2):
            on_message(ledger, str(key), line)
    assert (ledger.last(), crew.sheet("ana")["stress"], crew.sheet("bo")["health"]) == (10, 4, 9)
    answer = on_message(ledger, "typo", "zzz fear 12")
    assert "Ana" in answer and "Queen" not in answer


def test_threads_do_not_get_each_other_s_words():
    with ThreadPoolExecutor(4) as pool:
        texts = [str(number) for number in range(2000)]
        assert list(pool.map(lambda text: parse(["note", text]).value.text, texts)) == texts
