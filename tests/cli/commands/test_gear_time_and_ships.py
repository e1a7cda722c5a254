"""Gear, time and ships on sheets, the board and in answers."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from cli.terminal.board import draw_board
from ledger import Ledger
from ledger.words import LANGUAGES
from projections import View
from projections.sheets.board import board_of
from tests.support import REPOSITORY

MAGPIE = "ship add Magpie --thrusters 35 --battle 20 --systems 40 --hull 2 --fuel 6 --megadamage 1d5"


def board(table, **options):
    with Ledger.open(table.where) as ledger:
        return {row.name: row.notes for row in board_of(View(ledger).world, "en", **options).crew}


@pytest.fixture
def aboard(crew):
    crew.do(MAGPIE, "move all magpie")
    return crew


def test_gear_time_and_ships_are_not_shown_to_a_table_that_does_not_use_them(crew):
    crew.do("session start", "wait 6h", "stimpak ana -d 3,3")
    for line in ("crew", "sheet ana", "crew --format discord", "replay"):
        assert not re.search("Credits|Items|Debts|Day|Training|High Score", crew.do(line)), line
    assert list(board(crew)) == ["Ana", "Bo"]
    sheet = crew.sheet("ana")
    assert [sheet[key] for key in ("credits", "items", "debts", "high_score", "training")] == [
        None,
        [],
        [],
        0,
        None,
    ]


def test_quick_commands_load_no_words_for_what_a_campaign_does_not_use(crew):
    program = (
        "import sys; from cli.app import run\n"
        "for line in ('crew', 'sheet ana', 'owed', 'save ana fear -d 47'): run(line.split())\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    settings = {"cwd": crew.where.parent, "env": {"PYTHONPATH": str(REPOSITORY)}}
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True, **settings
    )
    assert "projections.subjects.core.rolls" in loaded.stderr
    assert not re.findall(
        r"projections\S*(?:ships|holdings|downtime|counters|accounts|sums|recap|gear|money)",
        loaded.stderr,
    )


def test_a_sheet_holds_gear_money_and_a_story(table):
    table.add(
        "Ana",
        '--credits 12kcr --item "stimpak x2" --pronouns she/her --trinket Spoon --patch Skull --bio Miner',
    )
    table.do("debt add ana 5kcr --to Vance", "train ana zero-g", "session start", "session end", "wait 1y")
    sheet = table.sheet("ana")
    assert (sheet["credits"], sheet["items"]) == (2_000, [{"id": "stimpak", "count": 2}])
    assert (sheet["debts"], sheet["high_score"]) == ([{"to": "Vance", "amount": 5_000}], 1)
    assert sheet["training"] == {
        "skill": "zero_g",
        "tier": "trained",
        "seconds_left": 360 * 86_400,
        "sessions_left": None,
    }
    text = table.do("sheet ana")
    for fact in ("she/her", "Spoon", "Skull", "Miner", "2 × stimpak", "2kcr", "Vance: 5kcr", "until day 721"):
        assert fact in text
    table.do("drop ana stimpak --count 2")
    assert table.sheet("ana")["items"] == []
    assert "stimpak (none left)" in table.do("sheet ana")


def test_a_ship_has_a_sheet_and_a_row_and_is_in_show_and_replay(aboard):
    assert "3 - Hull 2 = 1 gets through" in aboard.do("damage magpie 3")
    ship = aboard.sheet("magpie")
    assert (ship["kind"], ship["stats"]) == ("ship", {"thrusters": 35, "battle": 20, "systems": 40})
    assert [ship[key] for key in ("hull", "megadamage", "fuel", "cores", "aboard")] == [
        0,
        1,
        6,
        0,
        ["Ana", "Bo"],
    ]
    assert [condition["id"] for condition in ship["conditions"]] == ["fuel_leak"]
    assert aboard.json("crew --ships") == [ship]
    # Only a current sheet lists the sealed commands that wait for it.
    assert ship.pop("pending") == []
    assert aboard.json("replay --from 6")[0]["ships"] == [ship]
    assert [sheet["name"] for sheet in aboard.json("crew")] == ["Ana", "Bo"]
    assert aboard.json("show 6")["ships_before"][0]["hull"] == 2
    assert [entry["entry"] for entry in aboard.json("log magpie")] == [4, 6]
    assert board(aboard)["Magpie"] == ["Hull 0/2", "Megadamage 1", "Fuel 6", "Fuel leak"]
    assert "Fuel leak" in aboard.do("crew --format bbcode")


def test_a_ships_roll_is_listed_for_the_ship(aboard):
    aboard.do("save ana fear", "check magpie systems --by bo")
    assert [owed["character"] for owed in aboard.json("owed magpie")] == ["Bo"]
    assert "Systems Check with Bo, for Magpie, a d100 under 40" in aboard.do("sheet magpie")


def test_secret_ships_counters_and_motivations_stay_off_the_players_views(aboard):
    aboard.do("ship add Raider --thrusters 1 --battle 60 --systems 1 --megadamage 1 --hidden")
    aboard.do("counter set Bomb 9 --every 1h --secret", "hire Wren pilot --loyalty 20 --motivation Spy")
    aboard.do("attack raider magpie -d 12", "attack magpie raider -d 12", "wait 2h")
    assert list(board(aboard)) == ["Ana", "Bo", "Wren", "Magpie"]
    assert board(aboard, secrets=True)["Day 1"] == ["Bomb 7 [secret]"]
    assert "Spy" in aboard.do("sheet wren")
    views = (
        "crew",
        "crew --ships",
        "counter list",
        "sheet wren,magpie,ana",
        "owed",
        "log",
        "replay",
        "show 9",
    )
    lines = [f"{view} --players{json}" for view in views for json in ("", " --json")]
    for line in (*lines, "crew --format discord", "export --format csv"):
        assert not re.search("Raider|Bomb|Spy", aboard.do(line)), line


def test_the_board_has_the_day_and_the_counters(crew):
    crew.do("counter set Air 50 --every 1h", "wait 2d")
    assert board(crew)["Day 3"] == ["Air 2"]
    assert crew.json("counter list")["counters"][0]["value"] == 2
    assert "REACHES ZERO (day 3, 02:00)" in crew.do("wait 6mo")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_is_owed_and_what_is_undone_can_be_told(aboard, lang):
    aboard.do(
        "pay all 900kcr", "pay magpie 30mcr", "ship refuel magpie 1 --cores", "give ana stimpak --count 2"
    )
    aboard.do("stimpak ana -d 1,1", "hire Osei doctor -d 5,5", "counter set Air 9 --every 1h")
    lines = (
        "pay ana 2d10x100", "shore-leave bo --port B --pay", "use ana stimpak", "treat ana counselor --free",
        "treat ana pseudoflesh --choice body --free", "hire Wren roll -d 66",
        "dismiss osei --danger -d 2 --loyalty 1d5",
        "train bo zero-g", "ship jump magpie", "damage magpie 1d5", "damage magpie 5", "damage magpie 7",
        "ship bankruptcy magpie -d 5,5,64", "ship maintain magpie", "hazard add ana cold", "wait 2y",
        "counter set Air 3 --change 0", "counter remove air", "rename magpie Heron",
        "debt add magpie 1mcr --to Vance",
    )  # fmt: skip
    for line in lines:
        for step in (line, "undo"):
            told = aboard.do(f"{step} --lang {lang}").replace(str(aboard.where), "")
            # An id that has no word of its own would show its underscore.
            assert told and not re.search(r"[a-z]_[a-z]|None", told), (line, told)
    assert aboard.run("stats").status == 0


def test_a_sheet_is_written_as_a_page(crew):
    crew.do("pay ana 2kcr", "sheet ana -o ana.html")
    page = Path("ana.html").read_text("utf-8")
    assert "<h1>Ana</h1>" in page and "2kcr" in page
    assert crew.do("sheet ana --format html") == page == crew.json("sheet ana --format html")["text"]
    assert "text, html" in crew.refuse("sheet ana --format pdf")
    assert "--format html" in crew.refuse("sheet ana --format text -o ana.txt")


def drawn(table, lang="en", width=80, height=15):
    with Ledger.open(table.where) as ledger:
        return draw_board(View(ledger), lang, width, height, colour=False).splitlines()


def test_a_ship_has_the_whole_width_of_the_board_and_long_rows_the_spare_lines(aboard):
    aboard.do("pay all 900", "damage magpie 3", "hazard add ana radiation --level 2", "hazard add ana hunger")
    aboard.do("hazard add ana toxic-air", "equip bo vaccsuit", "hazard add bo toxic-air")
    text = " ".join(" ".join(drawn(aboard, "es")).split())
    assert "Magpie Casco 0/2, Megadaño 1, Combustible 6, Fuga de combustible" in text
    assert "Radiación 2, Inanición, Atmósfera tóxica" in text
    assert "Atmósfera tóxica (sin efecto)" in text


@pytest.mark.parametrize("width", [40, 60, 80, 120])
@pytest.mark.parametrize("height", [7, 9, 15])
def test_the_board_keeps_to_its_room(aboard, width, height):
    aboard.do("pay all 38416", "damage magpie 4", "ship maintain magpie -d 99", "counter set Air 9")
    aboard.do(
        *(f"hazard add all {hazard}" for hazard in ("cold", "hunger", "thirst", "exhaustion")), "wait 9h"
    )
    lines = drawn(aboard, "es", width, height)
    assert len(lines) <= height and max(map(len, lines)) <= width


def test_a_wreck_leaves_the_board_with_the_crew(aboard):
    aboard.do("set magpie status destroyed --reason Rammed")
    assert board(aboard)["Magpie"][0] == "DESTROYED"
    aboard.do("move all Lifeboat")
    assert list(board(aboard)) == ["Ana", "Bo"]
    assert "Magpie" not in aboard.do("crew") and "Magpie" in aboard.do("crew --all")


def test_a_ships_odds_count_its_helper_its_damage_and_what_is_owed(aboard):
    aboard.do("skill add bo piloting")
    odds = aboard.json("odds magpie thrusters --by bo --skill piloting")
    assert (odds["target"], odds["exact"]["any_success"], odds["unrolled"]) == (35 + 15, "1/2", None)
    called = aboard.json("check magpie systems --adv")["entry"]
    odds = aboard.json("odds magpie systems")
    # Either of two dice under 40.
    assert (odds["owed_from"], odds["exact"]["any_success"]) == (called, "16/25")
    aboard.do("damage magpie 4")
    assert aboard.json("odds magpie battle")["exact"]["failure"] == "1"
    assert "It fails unrolled: Weapons offline" in aboard.do("odds magpie battle")
    assert "no Bankruptcy Save yet" in aboard.refuse("odds magpie bankruptcy")
    assert "--by" in aboard.refuse("odds ana fear --by bo")
    assert len(aboard.json("owed")) == 1


def test_a_ships_stats_count_its_rolls_and_its_megadamage(aboard):
    aboard.do("ship add Raider --thrusters 1 --battle 60 --systems 1 --hull 1 --megadamage 1d5")
    aboard.do("attack magpie raider -d 12,2", "check magpie systems -d 70", "attack raider magpie -d 12,4")
    # Its weapons are offline by now, so this one fails unrolled and costs 1. The face is for the charts.
    aboard.do("attack magpie raider -d 5")
    [ship] = aboard.json("stats magpie")["characters"]
    assert (ship["rolls"], ship["successes"], ship["expected_successes"]) == (2, 1, (20 + 40) / 100)
    assert (ship["damage_taken"], ship["damage_stopped"], ship["damage_dealt"]) == (2 + 1, 2, 1)
    assert "Megadamage  taken 3, stopped by Hull 2, dealt 1" in aboard.do("stats magpie")


def test_the_manual_names_every_key_of_the_json(aboard):
    aboard.do("pay ana 12kcr", "debt add ana 1kcr --to Bo", "counter set Air 9", "give magpie Ore")
    table = (REPOSITORY / "docs/commands.md").read_text("utf-8").partition("## JSON")[2]
    named = {
        row.split("|")[1].strip(): set(re.findall(r"`(\w+)`", row)) for row in re.findall(r"\|.*", table)
    }
    account, clock = aboard.json("accounts ana"), aboard.json("counter list")
    ship = aboard.sheet("magpie")
    assert named["a ship's sheet"] == {*ship, *ship["stats"]}
    assert named["an account"] == {*account, *aboard.json("accounts bo")["lent"][0]}
    assert named["a movement"] == set(account["movements"][0])
    assert named["a change to a debt"] == set(account["debt_changes"][0])
    assert named["the clock"] == {*clock, *clock["counters"][0]}
    added = {"credits", "items", "debts", "high_score", "training", "pronouns", "trinket", "patch", "bio"}
    assert added <= named["a character's sheet adds"] & set(aboard.sheet("ana"))


def test_the_log_finds_each_new_kind_of_entry(aboard):
    kinds = {
        "credits créditos": "pay ana 900",
        "debt deuda": "debt add bo 5kcr --to Vance",
        "item objeto": "give ana flashlight",
        "treatment tratamiento": "treat ana nanogel --free",
        "training entrenamiento": "train ana art --free",
        "contract contrato": "hire Wren pilot --loyalty 20",
        "time tiempo": "wait 1h",
        "counter contador": "counter set Air 9",
        "fuel combustible": "ship burn magpie 1",
    }
    entries = {words: aboard.json(line)["entry"] for words, line in kinds.items()}
    for words, number in {**entries, "ship nave": 4}.items():
        for word in words.split():
            assert [entry["entry"] for entry in aboard.json(f"log --kind {word}")] == [number], word


def test_a_spanish_answer_names_spanish_commands(crew):
    crew.do("pay ana 900", "pay bo 500 --from ana")
    assert "pagar bo 500 --de ana" in crew.do("show 5 --lang es")
