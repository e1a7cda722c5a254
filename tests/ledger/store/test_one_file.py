"""A campaign is one file: it can be copied, moved and replaced under an open prompt or server."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ledger import Ledger, Refused, StorageTrouble
from ledger.game.story.notes import Note
from ledger.store.base import Store
from tests.support import REPOSITORY
from tests.support.driver import Table
from tests.support.engines import needs_fork, played, together, verdict

posix = pytest.mark.skipif(os.name == "nt", reason="Windows does not move an open file")


def by_rename(source, target):
    os.replace(shutil.copy(source, "arriving"), target)


@pytest.fixture(params=[by_rename, shutil.copyfile, shutil.copy2], ids=["rename", "cp", "cp -p"])
def put(request):
    """A way to put one file in the place of another."""
    return request.param


def copy_of(table, name, *lines):
    copy = Table(Path(shutil.copyfile(table.where, name)))
    for line in lines:
        copy.do(line)
    return copy


def entries_in_the_file_alone(table):
    status, found = verdict(shutil.copyfile(table.where, "alone"))
    assert status == 0
    return found["entries"]


def beside(table):
    return list(table.where.parent.glob(f"{table.where.name}-*"))


@contextmanager
def prompt(table):
    """A function that types a note into a real `mledger play`, and gives the first line of its answer.

    Output is buffered as it is for any program that pipes `play`, so an answer arrives when its command has
    ended. Unbuffered, the first line would arrive while the command still has the file open.
    """
    with subprocess.Popen(
        [sys.executable, "-m", "cli", "-c", table.where, "play"],
        env={**os.environ, "PYTHONPATH": str(REPOSITORY), "PYTHONUNBUFFERED": ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        bufsize=1,
    ) as play:

        def note(text):
            play.stdin.write(f"note {text}\n")
            return play.stdout.readline()

        yield note


# ---- a real prompt


def test_a_copy_made_under_an_open_prompt_has_every_acknowledged_entry(table):
    with prompt(table) as note:
        for number in (2, 3, 4):
            assert f"#{number}" in note("hello")
            assert entries_in_the_file_alone(table) == number
            assert beside(table) == []
        os.rename(table.where, "moved")
        assert "moved, replaced or deleted" in note("lost")
    assert verdict("moved")[1]["entries"] == 4
    assert not table.where.exists()


def test_a_prompt_goes_on_in_a_copy_that_continues_its_history(table, put):
    with prompt(table) as note:
        assert "#2" in note("here")
        put(played(copy_of(table, "laptop"), notes=80).where, table.where)
        assert "#92" in note("back")
    table.do("verify --extends laptop", "audit")


@pytest.mark.parametrize("elsewhere", [0, 1, 30], ids=["older", "as long", "longer"])
def test_a_prompt_records_nothing_in_another_history(table, put, elsewhere):
    other = copy_of(table, "other", *["note elsewhere"] * elsewhere)
    with prompt(table) as note:
        assert "#2" in note("here")
        mine = copy_of(table, "mine")
        put(other.where, table.where)
        for _ in range(2):
            assert "was replaced" in note("astray")
        assert table.where.read_bytes() == other.where.read_bytes() and beside(table) == []
        put(mine.where, table.where)
        assert "#3" in note("home")
    table.do("verify --extends mine")


# ---- any ledger that stays open


def test_a_reader_sees_a_restored_backup_and_still_may_not_write_in_it(table, put):
    backup = copy_of(played(table), "backup")
    with Ledger.open(table.where) as ledger:
        before = ledger.head()
        table.do("stress ana 3", "note later")
        assert ledger.last() == 12
        put(backup.where, table.where)
        assert (ledger.last(), ledger.head()) == (10, before)
        assert ledger.verify().ok
        with pytest.raises(StorageTrouble, match="lacks entry #12"):
            ledger.record(Note("astray"))
        with pytest.raises(StorageTrouble, match="was replaced"), ledger.reading():
            ledger.record(Note("astray"))
    assert table.json("note afresh")["entry"] == 11


def test_a_reader_sees_another_campaign_of_the_same_length(table, put):
    other = Table.new(Path("other"))
    with Ledger.open(table.where) as ledger:
        ledger.head()
        put(other.where, table.where)
        assert ledger.head() == verdict(other.where)[1]["head"]
        with pytest.raises(StorageTrouble, match="was replaced"):
            ledger.record(Note("astray"))


def test_polling_an_old_file_opens_nothing_and_misses_nothing(table, put, monkeypatch):
    newer = copy_of(table, "newer", "note one")
    for path in (table.where, newer.where):
        os.utime(path, (0, 0))
    with Ledger.open(table.where) as ledger:
        assert ledger.last() == 1
        with monkeypatch.context() as patched:
            patched.delattr(sqlite3, "connect")
            assert ledger.last() == 1
        put(newer.where, table.where)
        assert ledger.last() == 2
        os.utime(table.where, (0, 0))
        with Ledger.open(table.where) as slow, slow.reading():
            assert slow.last() == ledger.last() == 2
            table.do("note two")
            assert ledger.last() == 3


@pytest.mark.parametrize("content", [b"", b"Dear crew,\n" * 100])
def test_what_is_no_campaign_is_not_written_in_or_called_damaged(table, content):
    with Ledger.open(table.where) as ledger:
        table.where.write_bytes(content)
        with pytest.raises(Refused, match="neither a campaign"):
            ledger.record(Note("astray"))
    assert table.where.read_bytes() == content and beside(table) == []


def test_a_copy_that_is_halfway_there_is_not_written_in_and_works_once_whole(table):
    whole = played(copy_of(table, "newer"), notes=80).where.read_bytes()
    with Ledger.open(table.where) as ledger, open(table.where, "wb", buffering=0) as arriving:
        arriving.write(whole[:20_000])
        with pytest.raises(StorageTrouble):
            ledger.record(Note("early"))
        with pytest.raises(StorageTrouble, match="changed while it was being read"), ledger.reading():
            arriving.write(whole[20_000:])
            ledger.last()
        assert table.where.read_bytes() == whole
        assert ledger.record(Note("now")).entry.number == 91


@posix
def test_a_file_that_is_replaced_in_the_middle_of_a_script_acknowledges_none_of_it(table):
    other = copy_of(table, "other", "note elsewhere")
    with (
        Ledger.open(table.where) as ledger,
        pytest.raises(StorageTrouble, match="replaced"),
        ledger.transaction(),
    ):
        ledger.record(Note("astray"))
        by_rename(other.where, table.where)
    assert verdict(table.where) == verdict(other.where)


def test_a_long_reader_holds_up_no_writer_and_leaves_the_file_whole(table, monkeypatch):
    monkeypatch.setattr(Store, "lock_seconds", 0)
    with Ledger.open(table.where) as reader:
        with reader.reading():
            assert reader.last() == 1
            table.do("note one", "note two")
            assert reader.last() == 1
        assert entries_in_the_file_alone(table) == 3 and beside(table) == []


def test_another_programs_idle_connection_keeps_no_entry_out_of_the_file(table):
    with closing(sqlite3.connect(table.where)) as browser:
        browser.execute("SELECT * FROM stored_events").fetchall()
        table.do("note one")
        assert entries_in_the_file_alone(table) == 2


def test_a_failed_verify_leaves_nothing_beside_the_file(table):
    with closing(sqlite3.connect(played(table).where)) as behind, behind:
        behind.execute("UPDATE stored_events SET topic = 'x' WHERE rowid = 9")
    with Ledger.open(table.where) as ledger:
        assert not ledger.verify().ok
        assert beside(table) == []


@needs_fork
def test_readers_and_writers_who_come_and_go_meet_no_error_and_leave_the_file_whole(table):
    def work(number):
        with Ledger.open(table.where) as ledger:
            for _ in range(60):
                assert ledger.verify().ok if number % 2 else ledger.record(Note("hello")).recorded

    together(4, work)
    assert entries_in_the_file_alone(table) == 121


# ---- SQLite's WAL-reset bug: a writer must not restart the log under a checkpoint


@pytest.fixture
def before_checkpoint(monkeypatch):
    """A list of functions, each called with the statement just before the ledger runs a checkpoint."""
    hooks, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def execute(self, statement, *values):
            for hook in hooks if "wal_checkpoint" in statement else ():
                hook(statement)
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", lambda *args, **named: connect(*args, **named, factory=Watched))
    return hooks


def test_the_log_is_moved_into_the_file_under_the_write_lock(table, before_checkpoint):
    locked = []

    def try_to_write(statement):
        if not locked:
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
            locked.append(statement)

    with closing(sqlite3.connect(table.where, timeout=0)) as other:
        other.execute("SELECT * FROM stored_events").fetchall()
        before_checkpoint.append(try_to_write)
        table.do("note one")
        assert locked and Path(f"{table.where}-wal").stat().st_size == 0
        assert entries_in_the_file_alone(table) == 2


def test_no_checkpoint_runs_while_another_writer_has_the_lock(table, before_checkpoint):
    checkpoints = []
    before_checkpoint.append(checkpoints.append)
    with closing(sqlite3.connect(table.where)) as other:
        other.execute("CREATE TABLE scribbles (text)")
        other.execute("BEGIN IMMEDIATE")
        table.do("crew")
    assert checkpoints == []


def test_nothing_is_copied_from_a_log_that_a_writer_restarts_just_before_it_is_emptied(
    table, before_checkpoint
):
    def restart(statement):
        if "TRUNCATE" in statement and not files:
            other.execute("CREATE TABLE scribbles (text)")
            other.execute("BEGIN IMMEDIATE")
            files.append(table.where.stat().st_size)

    files = []
    with closing(sqlite3.connect(table.where)) as other:
        before_checkpoint.append(restart)
        table.do("note one")
        assert files == [table.where.stat().st_size]
    assert entries_in_the_file_alone(table) == 2


def test_the_automatic_checkpoint_is_off(table):
    with Ledger.open(table.where) as ledger, ledger.transaction():
        assert ledger.log.store.sql("PRAGMA wal_autocheckpoint") == [(0,)]
