"""Where a campaign lives: creating, opening, transactions and copies, on both engines."""

# The fixtures of tests.support.engines are imported, then named as arguments.
# ruff: noqa: F811

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from ledger import Ledger, Refused, StorageTrouble, verify
from ledger.game.campaign.decide import StartSession
from ledger.game.story.notes import Note
from ledger.store.files import drafted
from ledger.store.sqlite import uri_of
from ledger.textfile import read_text
from tests.support import REPOSITORY
from tests.support.driver import Table, mledger
from tests.support.engines import engine, needs_fork, played, postgres, server, together, verdict  # noqa: F401

PROJECT = str(REPOSITORY)


def notes(ledger):
    return [entry.command["text"] for entry in ledger.log.entries(2, ledger.log.store.last())]


@pytest.mark.parametrize("line", ["crew", "note hello", "verify", "export", "rebuild", "backup copy.mledger"])
def test_only_init_restore_and_demo_create_a_campaign(engine, line):
    table = Table(engine.place())
    result = table.run(line)
    assert (result.status, result.out) == (2, "")
    assert "no campaign at" in result.err
    assert os.listdir() == []
    assert table.run("init Test").status == 0


def test_a_dry_run_of_init_creates_nothing(engine):
    table = Table(engine.place())
    table.do("init Test --dry-run")
    assert table.run("crew").status == 2


def test_nothing_is_created_over_a_campaign(engine):
    table = engine.table()
    table.do("export --warden -o all.jsonl", "note mine")
    for line in ("init Other", "restore all.jsonl", "demo"):
        assert "already exists" in table.refuse(line)


def test_a_restore_that_fails_halfway_leaves_no_campaign(engine):
    played(engine.table()).do("export --warden -o all.jsonl")
    Path("cut.jsonl").write_bytes(Path("all.jsonl").read_bytes()[:-40])
    before = sorted(os.listdir())
    table = Table(engine.place())
    assert table.run("restore cut.jsonl").status == 3
    assert sorted(os.listdir()) == before
    assert table.json("restore all.jsonl")["entries"] == 10


@needs_fork
def test_one_of_many_racing_inits_wins(engine):
    for _ in range(3):
        table = Table(engine.place())
        results = together(6, lambda number, table=table: table.run(f"init Racer{number}"))
        assert sorted(result.status for result in results) == [0, 2, 2, 2, 2, 2]
        assert all("already exists" in result.err for result in results if result.status)
        winner = [result.status for result in results].index(0)
        assert f"Racer{winner}" in table.do("log")
        assert verdict(table.where)[1]["entries"] == 1
    assert not [name for name in os.listdir() if not name.endswith(".mledger")]


def test_a_script_is_one_transaction(engine):
    table = engine.table()
    Path("game.txt").write_text("note one\nnote two\nstress nobody 1\n")
    table.refuse("run game.txt")
    Path("game.txt").write_text("note one\nnote two\nverify\nbackup inside.mledger\n")
    assert "Entries: 3" in table.do("run game.txt")
    assert verdict("inside.mledger") == verdict(table.where)


def test_nobody_sees_a_transaction_before_it_commits(engine):
    where = engine.table().where
    with Ledger.open(where) as writer, Ledger.open(where) as reader:
        with writer.transaction():
            writer.record(Note("one"))
            assert (notes(writer), notes(reader)) == (["one"], [])
        assert notes(reader) == ["one"]


def test_a_reader_keeps_one_view_and_holds_up_no_writer(engine):
    where = engine.table().where
    with Ledger.open(where) as writer, Ledger.open(where) as reader, reader.log.store.reading():
        assert notes(reader) == []
        writer.record(Note("one"))
        assert notes(reader) == []


def test_a_stale_view_cannot_be_written_from(engine):
    where = engine.table().where
    with Ledger.open(where) as writer, Ledger.open(where) as reader:
        with pytest.raises(StorageTrouble, match="locked"), reader.log.store.reading():
            assert notes(reader) == []
            writer.record(Note("one", key="k"))
            reader.rebuild()
        with reader.log.store.reading():
            reader.record(Note("two"))
        assert notes(writer) == ["one", "two"]
    assert verdict(where)[0] == 0


def test_an_inner_transaction_that_raises_loses_only_its_own_entries(engine):
    where = engine.table().where
    with Ledger.open(where) as ledger:
        with ledger.transaction():
            ledger.record(Note("before"))
            with suppress(KeyError), ledger.transaction():
                ledger.record(Note("inside"))
                raise KeyError
            ledger.record(Note("after"))
        assert notes(ledger) == ["before", "after"]
    assert verdict(where)[0] == 0


def test_half_an_entry_is_not_kept_by_a_caller_that_swallows_the_error(engine):
    where = engine.table().where
    with engine.behind(where) as sql:
        sql("INSERT INTO entry_index VALUES ('session', 2, '1')")
    with Ledger.open(where) as ledger:
        with ledger.transaction(), pytest.raises(StorageTrouble, match="rebuild"):
            ledger.record(StartSession())
        assert ledger.log.store.last() == 1


def test_a_closed_ledger_says_so(engine):
    ledger = Ledger.open(engine.table().where)
    ledger.close()
    with pytest.raises(Refused, match="has been closed"):
        ledger.record(Note("late"))


def test_a_backup_is_one_sqlite_file_with_the_same_head(engine):
    table = played(engine.table(), notes=60)
    table.do("backup copy.mledger")
    assert Path("copy.mledger").read_bytes().startswith(b"SQLite format 3\0")
    assert not list(Path().glob("copy.mledger-*"))
    assert verdict("copy.mledger") == verdict(table.where)
    table.do("note later", "backup copy.mledger")
    assert verdict("copy.mledger") == verdict(table.where)


def test_text_is_stored_as_it_was_typed(engine):
    text = "'); DROP TABLE stored_events; -- %s ? $1 \\ Ñandú 💀"
    table = engine.table()
    first = table.json(["note", text, "--key", text])
    assert table.json(["note", text, "--key", text])["entry"] == first["entry"] == 2
    with Ledger.open(table.where) as ledger:
        assert notes(ledger) == [text]


def test_the_librarys_environment_variables_change_nothing(engine):
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "INFRASTRUCTURE_FACTORY": "nowhere:Factory",
        "SQLITE_DBNAME": "elsewhere.db",
        "SQLITE_LOCK_TIMEOUT": "never",
        "POSTGRES_DBNAME": "elsewhere",
        "POSTGRES_SCHEMA": "elsewhere",
        "POSTGRES_LOCK_TIMEOUT": "never",
        "COMPRESSOR_TOPIC": "eventsourcing.compressor:ZlibCompressor",
        "CIPHER_TOPIC": "nowhere:Cipher",
        "CIPHER_KEY": "key",
        "MAPPER_TOPIC": "nowhere:Mapper",
        "TRANSCODER_TOPIC": "nowhere:Transcoder",
        "APPLICATION_RECORDER_TOPIC": "nowhere:Recorder",
        "TZINFO_TOPIC": "nowhere:zone",
        "ORIGINATOR_ID_TYPE": "uuid",
        "CREATE_TABLE": "no",
        "IS_SNAPSHOTTING_ENABLED": "yes",
        "AGGREGATE_CACHE_MAXSIZE": "many",
    }
    env = {**os.environ, **settings, **{f"LOG_{name}": value for name, value in settings.items()}}
    where = engine.place()
    done = subprocess.run(
        [sys.executable, "-m", "cli", "-c", where, "demo"],
        env={**env, "PYTHONPATH": PROJECT},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    status, found = verdict(where)
    assert status == 0 and found["head"] in done.stdout
    assert os.listdir() == ([Path(where).name] if engine.name == "sqlite" else [])


# ---- files


@pytest.mark.parametrize(
    "name", ["#1.mledger", "why?mode=memory", "two  words", "campaña ñ.mledger", "100%41", "file:x", "a=b&c"]
)
def test_a_path_is_taken_as_it_is_written(name):
    os.mkdir(name)
    table = Table.new(os.path.join(name, name))
    table.do("note hello", ["backup", f"{name}.copy"])
    assert os.listdir(name) == [name]
    assert verdict(f"{name}.copy")[1]["entries"] == verdict(table.where)[1]["entries"] == 2


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my crew.mledger"), "file:////nas/games/my crew.mledger"),
        (PureWindowsPath(r"C:\games\crew.mledger"), "file:///C:/games/crew.mledger"),
        (PurePosixPath("/games/crew.mledger"), "file:///games/crew.mledger"),
    ],
)
def test_sqlite_is_never_given_a_host(path, uri):
    assert uri_of(path.as_posix(), "rw") == f"{uri}?mode=rw"


@pytest.mark.skipif(os.name == "nt", reason="there, the two slashes would name a real machine")
def test_sqlite_takes_the_form_of_a_network_path(table):
    with closing(sqlite3.connect(uri_of(f"/{table.where}", "rw"), uri=True)) as opened:
        assert opened.execute("SELECT COUNT(*) FROM stored_snapshots").fetchall() == [(0,)]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows few of these in a name")
@pytest.mark.parametrize("name", ["what?mode=ro", "#1", "100%", "%41", "a&b=c", "año\\1", "two words\n"])
def test_a_campaign_is_the_file_that_was_named_whatever_marks_it_has(table, tmp_path, name):
    (folder := tmp_path / name).mkdir()
    with Ledger.open(table.where) as ledger:
        ledger.backup(folder / name)
    Table(folder / name).do("note Hello")
    assert [path.name for path in folder.iterdir()] == [name]
    with Ledger.open(folder / name) as ledger:
        assert ledger.last() == 2


def test_a_tilde_is_the_home_folder_wherever_a_path_is_taken(monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    with Ledger.create("~/one.mledger", "Test") as ledger:
        ledger.backup(Path("~/two.mledger"))
    Ledger.restore("~/two.mledger", "~/three.mledger").close()
    assert verify("~/three.mledger", extends="~/one.mledger").ok
    with drafted(Path("~/notes.txt")) as draft:
        draft.write_text("hello")
    assert read_text("~/notes.txt") == "hello"
    assert os.listdir() == ["home"] and len(os.listdir(home)) == 4


def test_a_commit_is_flushed_past_the_drives_cache(table):
    with Ledger.open(table.where) as ledger, ledger.transaction():
        assert ledger.log.store.sql("PRAGMA fullfsync") == [(1,)]
        assert ledger.log.store.sql("PRAGMA synchronous") == [(2,)]


def test_a_link_and_its_target_are_one_campaign(table):
    os.mkdir("elsewhere")
    os.symlink(table.where, "elsewhere/link.mledger")
    with Ledger.open("elsewhere/link.mledger") as linked, Ledger.open(table.where) as direct:
        linked.record(Note("one"))
        direct.record(Note("two"))
        assert notes(linked) == ["one", "two"]


def foreign_database(journal):
    with closing(sqlite3.connect("other.db", isolation_level=None)) as other:
        other.execute(f"PRAGMA journal_mode = {journal}")
        other.execute("CREATE TABLE stored_events (a)")
        other.execute("INSERT INTO stored_events VALUES (zeroblob(20000))")
        files = {path.name.replace("other.db", "theirs"): path.read_bytes() for path in Path().iterdir()}
    os.unlink("other.db")
    return files


NOT_CAMPAIGNS = {
    "empty": lambda: {"theirs": b""},
    "text": lambda: {"theirs": b"Session 4: everyone died.\n"},
    "json": lambda: {"theirs": b'{"format": "another", "version": 1}\n'},
    "binary": lambda: {"theirs": bytes(range(256)) * 40},
    "database": lambda: foreign_database("DELETE"),
    "database with a log": lambda: foreign_database("WAL"),
    "database cut short": lambda: {"theirs": foreign_database("DELETE")["theirs"][:9000]},
}


@pytest.mark.parametrize("kind", NOT_CAMPAIGNS)
def test_a_file_that_is_not_a_campaign_is_left_byte_for_byte(kind):
    files = NOT_CAMPAIGNS[kind]()
    for name, content in files.items():
        Path(name).write_bytes(content)
    for line in ("crew", "note hello", "verify", "rebuild", "export --salvage", "init Test", "demo"):
        result = Table("theirs").run(line)
        assert result.status == 2 and "left as it is" in result.err, (line, result)
    assert mledger("restore theirs").status == 2
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == files


def test_a_new_campaign_does_not_inherit_a_stray_log():
    Path("campaign.mledger-wal").write_bytes(b"the last entries of another")
    result = mledger("init Test")
    assert result.status == 2 and "campaign.mledger-wal" in result.err
    assert os.listdir() == ["campaign.mledger-wal"]


def test_a_folder_without_hard_links_takes_a_campaign(monkeypatch):
    def refuse(*paths):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    table = Table.new("stick.mledger")
    assert "already exists" in table.refuse("init Other")
    assert os.listdir() == ["stick.mledger"]
