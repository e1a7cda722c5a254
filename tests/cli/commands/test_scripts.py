"""`run`: a script is recorded whole or not at all, however its file was saved."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest

from cli.language.lines import split
from ledger import Refused
from projections.telling.command_lines import quoted
from tests.support.terminal import MLEDGER, environment


def script(text, encoding="utf-8"):
    Path("scene.txt").write_bytes(text.encode(encoding))
    return "run scene.txt"


def stress(table):
    return [sheet["stress"] for sheet in table.json("crew")]


def test_each_line_is_an_entry_so_undo_takes_back_one(crew):
    out = crew.do(script("# A scene\n\nmledger stress ana 1\nbo stress 2  # short\nbo stress 9\nundo\n"))
    assert "Entries recorded: 4." in out
    assert stress(crew) == [3, 4]


def test_every_bad_line_is_reported_and_nothing_is_recorded_or_printed(crew):
    line = script('ana stress 1\nsave zed fear\nnote "open\nbo stress 1\nsave ana fear --nope\ninit Again\n')
    error = crew.refuse(line)
    assert re.findall(r"scene.txt, line (\d)", error) == ["2", "3", "5", "6"]
    assert "save zed fear" in error and "Bad lines: 4." in error
    assert crew.run(line).out == ""


def test_all_that_is_said_of_a_bad_line_is_indented_under_it(crew):
    first, *said, last = crew.refuse(script("ana takes 2\n")).splitlines()
    assert first.endswith("line 1: ana takes 2") and last.startswith("Bad lines: 1.")
    assert "    damage ana 2" in said and all(line.startswith("  ") for line in said)


@pytest.mark.parametrize("line", ["run scene.txt", "play", "demo", "restore x", "crew -c other.mledger"])
def test_a_script_stays_in_its_campaign(crew, line):
    assert "cannot be used inside" in crew.refuse(script(line))


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "crew",
        "ana",
        "ana sheet",
        "ficha ana",
        '"Ana" log',
        "bo stress 5 --dry-run",
        "note Hello --key once",
    ],
)
def test_a_script_is_recorded_twice_only_with_again(crew, ending):
    crew.do("note Hello --key once")
    line = script(f"ana stress 1\n{ending}\n")
    crew.do(line)
    assert "--again" in crew.refuse(line)
    assert "--again" in crew.refuse(script(f"# The same, tidied\r\nana   stress 1\r\n{ending}", "utf-16"))
    crew.do(f"{line} --again")
    assert stress(crew) == [4, 2]


def test_a_dry_run_shows_the_answers_and_leaves_no_trace(crew):
    line = script("ana stress 1\nexport -o copy.jsonl")
    assert "Stress 2 → 3" in crew.do(f"{line} --dry-run")
    assert stress(crew) == [2, 2] and not Path("copy.jsonl").exists()
    crew.do(line)


def test_json_lines_with_reading_commands_that_see_the_lines_above(crew):
    out = crew.do(script("sheet ana\nana fear 77\nowed\n20\nsheet ana\nverify") + " --json")
    before, save, owed, panic, after, verified = map(json.loads, out.splitlines())
    assert (before["stress"], after["stress"]) == (2, 3)
    assert (save["entry"], owed[0]["kind"], panic["events"][0]["panicked"]) == (4, "panic", False)
    assert (verified["ok"], verified["entries"]) == (True, 5)


def test_files_appear_only_when_the_script_commits(crew, tmp_path):
    Path("copy.jsonl").write_text("older")
    lines = "ana stress 1\nexport -o copy.jsonl --force\nbackup copy.mledger\n"
    crew.refuse(script(lines + "nonsense"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["campaign.mledger", "copy.jsonl", "scene.txt"]
    assert Path("copy.jsonl").read_text() == "older"
    crew.do(script(lines))
    for copy in ("copy.jsonl", "copy.mledger"):
        assert type(crew)(copy).sheet("ana")["stress"] == 3


def test_a_script_that_only_reads_works_on_an_export_and_may_be_repeated(crew):
    crew.do("export -o copy.jsonl")
    copy = type(crew)("copy.jsonl")
    for table in (copy, crew, crew):
        assert "Fear 40" in table.do(script("ana\nbo sheet\ntripulación\ncrew"))


def test_standard_input(crew):
    done = subprocess.run([*MLEDGER, "run", "-"], input="bo estrés 2".encode(), env=environment())
    assert (done.returncode, stress(crew)) == (0, [2, 4])


SCENE = (
    'note "O\'Brien dijo: señal"\nana miedo 47 --note "Dos palabras"\n'
    "bo daño 3 --type disparo\nana stress -1\n"
)
SAVED = {
    "bom": SCENE.encode("utf-8-sig"),
    "crlf": SCENE.replace("\n", "\r\n").encode(),
    "cr": SCENE.replace("\n", "\r").encode(),
    "utf-16": SCENE.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without a mark": SCENE.encode("utf-16-be"),
    "windows-1252": SCENE.encode("cp1252"),
    "decomposed": SCENE.replace("ñ", "n\u0303").encode(),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", SCENE).encode("cp1252"),
    "guillemets": re.sub(r'"(.*?)"', r"«\1»", SCENE).encode(),
    "single quotes": SCENE.replace('"', "'").encode(),
    "dashes": SCENE.replace("--", "—").replace("-1", "–1").encode(),
    "odd spaces": SCENE.replace("ana ", "\t ana\u00a0").replace("\n", "  \n\n").rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_equals_a_clean_one(crew, form):
    Path("scene.txt").write_bytes(SAVED[form])
    out = crew.do("run scene.txt --json")
    assert [json.loads(line)["command"] for line in out.splitlines()] == [
        {"do": "note", "text": "O'Brien dijo: señal"},
        {"do": "save", "who": "ana", "stat": "fear", "dice": [47], "note": "Dos palabras"},
        {"do": "damage", "who": "bo", "amount": "3", "type": "disparo"},
        {"do": "stress", "who": "ana", "amount": "-1"},
    ]


def test_an_apostrophe_in_a_name_opens_no_quotation(crew):
    crew.add("O'Brien")
    crew.do(script("o'brien stress 1\nstress O’Brien 1 --note it's\nnote The crew's luck isn't good"))
    assert crew.sheet("o'brien")["stress"] == 4
    assert "The crew's luck isn't good" in crew.do("log -n 1")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"PK\x03\x04\0\0\x81\x8d" * 9, "not a text file"), (None, "Cannot read")]
)
def test_a_file_that_is_no_script(crew, content, cause):
    if content:
        Path("scene.txt").write_bytes(content)
    assert cause in crew.refuse("run scene.txt")


def test_any_line_splits_or_is_refused_and_quoting_reads_back():
    chance = random.Random(6)
    for _ in range(3000):
        text = "".join(chance.choices("ab \"'\\#$`!-–“”‘’«»\t", k=chance.randrange(9)))
        try:
            assert all(isinstance(word, str) for word in split(text))
        except Refused as refusal:
            assert refusal.key == "cli.open_quote"
        assert split(f"note {quoted(text)}") == ["note", text]


def test_a_mangled_script_is_recorded_whole_or_not_at_all(crew):
    chance = random.Random(6)
    statuses = set()
    for _ in range(80):
        data = bytearray(SCENE.encode())
        for _ in range(chance.randrange(1, 3)):
            data[chance.randrange(len(data))] = chance.choice([chance.randrange(256), *b" \"'-#\n7"])
        Path("scene.txt").write_bytes(data)
        before = crew.json("log -n 1")[0]["entry"]
        result = crew.run("run scene.txt --again --json")
        recorded = [line for line in map(json.loads, result.out.splitlines()) if "recorded" in line]
        assert crew.json("log -n 1")[0]["entry"] == before + len(recorded)
        assert (result.status, bool(result.err), bool(result.out)) in ((0, False, True), (2, True, False))
        statuses.add(result.status)
    assert statuses == {0, 2}


def test_a_script_takes_the_options_of_a_recording_command(crew):
    Path("post.txt").write_text("stress ana 1\nstress bo 1 --note own\n")
    Path("other.txt").write_text("stress ana 2\n")
    for _ in range(2):
        crew.do("run post.txt --key post-9 --note shared --played-at 2026-03-14")
    recorded = [(entry["note"], entry["played_at"]) for entry in crew.json("log")[3:]]
    assert recorded == [("shared", "2026-03-14"), ("own", "2026-03-14")]
    assert "#4" in crew.refuse("run other.txt --key post-9")


@pytest.mark.parametrize("line", ["ana damage 17", "ana daño 3d10 6 4 7"])
def test_the_total_of_owed_damage_is_not_dealt_to_the_attacker(crew, line):
    crew.do('attack ana bo --weapon "pulse rifle" -d 20')
    Path("line.txt").write_text(line, encoding="utf-8")
    assert "settle ana" in crew.refuse("run line.txt")


def test_a_type_and_a_face_settle_a_wound_that_had_no_type(crew):
    Path("line.txt").write_text("wound bo\nbo wound gore 6")
    crew.do("run line.txt")
    assert [crew.sheet("bo")[field] for field in ("wounds", "bleeding", "owed")] == [1, 5, []]


@pytest.mark.parametrize("line", ["note " + "a " * 5_000, "note " + "a" * 500_000], ids=["words", "letters"])
def test_a_line_beyond_the_limit_is_refused_before_it_is_parsed(crew, line):
    Path("line.txt").write_text(line)
    assert "500,000 characters and 5,000 words" in crew.refuse("run line.txt")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r'import "\\nas\games\crew.csv"', [r"\\nas\games\crew.csv"]),
        (r'import "\\\\nas\\games\\crew.csv"', [r"\\nas\games\crew.csv"]),
        (r'recap -o "C:\My Vault\"', ["-o", "C:\\My Vault\\"]),
        (r'recap -o "C:\My Vault\" --format "obsidian"', ["-o", "C:\\My Vault\\", "--format", "obsidian"]),
        (r'note "She said \"run\" and ran"', ['She said "run" and ran']),
    ],
)
def test_a_windows_path_keeps_its_backslashes(line, words):
    assert split(line)[1:] == words
