"""What `-o` and `backup` replace, and what they leave alone."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.driver import Table

RECAPS = [f"recap --format {format}" for format in ("markdown", "discord", "bbcode", "html")]
EXPORTS = ["export", "export --format csv"]
DOCUMENTS = [*RECAPS, "recap --brief", "sheet ana", "verifier"]
OUTPUTS = [*(f"{command} -o out" for command in (*EXPORTS, *DOCUMENTS)), "backup out"]
OUT = Path("out")


@pytest.fixture
def game(crew):
    crew.given("session start", "note Hush --secret", "save ana fear -d 64", "note Dark")
    return crew


@pytest.fixture(params=["recorded", "unrecorded"])
def write(request):
    """Run a line that writes a file, here or as if on another machine, which leaves no record here."""

    def writing(table, line):
        table.do(line)
        if request.param == "unrecorded":
            forget()

    return writing


def forget():
    shutil.rmtree(os.environ["MLEDGER_STATE"], ignore_errors=True)


def refused(table, line):
    before = OUT.read_bytes()
    error = table.refuse(line)
    assert OUT.read_bytes() == before and not list(Path().glob(".*"))
    return error


@pytest.mark.parametrize("line", [*OUTPUTS, *(f"{line} --warden -o out" for line in (*EXPORTS, *RECAPS))])
def test_the_same_output_is_written_again_as_the_campaign_goes_on(game, write, line):
    OUT.touch()
    write(game, line)
    write(game, line)
    game.do("stress ana 3", "note Quiet --secret", "reveal 5", "session end", "session start", "damage bo 2")
    game.do(line, line.replace(" out", " fresh"))
    if line.startswith("backup"):
        assert Table(OUT).json("checkpoint") == game.json("checkpoint")
    else:
        assert OUT.read_bytes() == Path("fresh").read_bytes()


@pytest.mark.parametrize("content", [b"# Test\n\nMy own notes\n", b"\xff\x00\x81"])
@pytest.mark.parametrize("line", OUTPUTS)
def test_the_users_own_file_is_replaced_only_by_force(game, line, content):
    OUT.write_bytes(content)
    assert "--force" in refused(game, line)
    game.do(f"{line} --force")
    assert OUT.read_bytes() != content
    game.do("note Later", line)


@pytest.mark.parametrize("command", [*EXPORTS, *RECAPS])
def test_the_wardens_copy_and_the_players_never_replace_each_other(game, write, command):
    write(game, f"{command} --warden -o out")
    assert "is the Warden's copy" in refused(game, f"{command} -o out")
    write(game, f"{command} -o out --force")
    assert "is the players' copy" in refused(game, f"{command} --warden -o out")


@pytest.mark.parametrize("command", EXPORTS)
def test_a_file_written_before_the_first_secret_is_still_the_players(crew, command):
    crew.do(f"{command} -o out", f"{command} --warden -o out", "note Hush --secret")
    assert "is the players' copy" in refused(crew, f"{command} --warden -o out")


def test_a_players_sheet_is_not_replaced_by_the_wardens(game):
    game.do("sheet ana --players -o out", "stress ana 1")
    assert "is the players' copy" in refused(game, "sheet ana -o out")


def test_a_players_copy_cannot_pass_for_the_wardens(game, write):
    game.do("export -o players.jsonl")
    write(game, "export --warden -o out")
    assert "is the Warden's copy" in refused(Table("players.jsonl"), "export --warden -o out")


def test_one_kind_of_output_does_not_replace_another(game, write):
    lines = [line for line in OUTPUTS if "discord" not in line and "brief" not in line]
    for first in lines:
        OUT.unlink(missing_ok=True)
        write(game, first)
        for second in set(lines) - {first}:
            assert "left as it is" in refused(game, second)


@pytest.mark.parametrize("line", [f"{command} -o out" for command in (*EXPORTS, *RECAPS)] + ["backup out"])
def test_an_output_is_not_replaced_from_an_older_copy_another_history_or_another_campaign(game, write, line):
    older = Table(shutil.copy(game.where, "older"))
    game.do("note Later", "note Latest")
    write(game, line)
    assert "lacks" in refused(older, line)
    older.do("note Otherwise")
    assert "lacks" in refused(older, line)
    assert "another campaign" in refused(Table.new("other"), line)


@pytest.mark.parametrize("where", [2, 999], ids=["inside", "at the end"])
@pytest.mark.parametrize("command", RECAPS[:3])
def test_a_recap_with_the_users_notes_in_it_is_left_alone(game, write, command, where):
    write(game, f"{command} -o out")
    lines = OUT.read_text("utf-8").splitlines(True)
    lines.insert(where, "Remember the quartermaster's grudge\n")
    OUT.write_text("".join(lines), "utf-8")
    assert "changed since" in refused(game, f"{command} -o out")


def test_an_edit_that_only_the_record_shows_is_refused_and_without_a_record_is_kept(game):
    game.do("recap -o out")
    OUT.write_bytes(edited := OUT.read_bytes().replace(b"\n\n", b"\n\nAna: 500\n\n", 1))
    assert "changed since" in refused(game, "recap -o out")
    forget()
    error = game.run("recap -o out").err
    [kept] = Path(os.environ["MLEDGER_STATE"], "replaced").iterdir()
    assert kept.read_bytes() == edited and str(kept) in error


def test_a_salvage_does_not_replace_a_longer_export(game, write):
    write(game, "export --warden -o out")
    with closing(sqlite3.connect(game.where)) as behind, behind:
        behind.execute("UPDATE stored_events SET topic = 'x' WHERE rowid = 9")
    before = OUT.read_bytes()
    assert "lacks" in game.run("export --warden --salvage -o out").err and OUT.read_bytes() == before
    game.do(*["export --warden --salvage -o saved"] * 2)


@pytest.mark.parametrize("line", OUTPUTS)
def test_force_never_replaces_a_campaign(game, line):
    Table.new(OUT)
    refused(game, f"{line} --force")
    refused(Table(OUT), f"{line} --force")


def test_a_backup_that_another_program_has_open_is_not_replaced(game):
    game.do("backup out", "note Later")
    with closing(sqlite3.connect(OUT)) as browser:
        browser.execute("SELECT * FROM stored_events").fetchall()
        assert "in use" in game.refuse("backup out")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among its files")
def test_what_is_not_a_file_is_not_replaced(game):
    os.mkfifo(OUT)
    assert "not an ordinary file" in game.refuse("export -o out --force") and OUT.is_fifo()


def test_a_failed_script_leaves_its_output_replaceable(game, write):
    write(game, "recap -o out")
    Path("night.txt").write_text("note Fresh\nrecap -o out\nheal nobody 1\n")
    for _ in range(2):
        refused(game, "run night.txt")
    game.do("note Other", "recap -o out")
    assert "Other" in OUT.read_text("utf-8")


def test_exports_need_no_folder_for_records(game, monkeypatch):
    monkeypatch.setenv("MLEDGER_STATE", str(game.where))
    game.do("export -o all.jsonl", "recap -o out", "note Later", "export -o all.jsonl")
    assert "MLEDGER_STATE" in refused(game, "recap -o out")


def test_force_is_spelt_in_spanish(game):
    OUT.write_text("Mis notas")
    assert "--forzar" in refused(game, "recap -o out --lang es")
    game.do("recap -o out --lang es --forzar")


def test_a_script_that_writes_a_file_twice_leaves_the_later_version_for_the_same_audience(game):
    Path("night.txt").write_text("recap -o out\nnote Fresh\nrecap -o out\n")
    game.do("run night.txt")
    assert "Fresh" in OUT.read_text("utf-8")
    game.do("note Later", "recap -o out")
    Path("night.txt").write_text("export -o new.jsonl\nexport --warden -o new.jsonl\n")
    assert "is the players' copy" in game.refuse("run night.txt") and not Path("new.jsonl").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
@pytest.mark.parametrize("line", ["export --warden -o out", "backup out"])
def test_a_private_file_stays_private(game, line):
    game.do(line)
    OUT.chmod(0o600)
    game.do("note Later", line)
    assert OUT.stat().st_mode & 0o777 == 0o600
