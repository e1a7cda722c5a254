"""Many writers, crashes, locks and newer formats, on both engines."""

# The fixtures of tests.support.engines are imported, then named as arguments.
# ruff: noqa: F811

import os
import random
import select
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from ledger import Ledger, StorageTrouble
from ledger.game.core.panic import Stress
from ledger.game.story.notes import Note
from ledger.store.base import Store
from tests.support.driver import Table
from tests.support.engines import Worker, engine, needs_fork, played, postgres, server, together, verdict  # noqa: F401


def keys(where):
    """The key of each entry that has one."""
    with Ledger.open(where) as ledger:
        entries = ledger.log.entries(1, ledger.log.store.last())
        return {entry.number: entry.command["key"] for entry in entries if "key" in entry.command}


def assert_sound(table, entries, findings=()):
    status, found = verdict(table.where)
    assert (status, found["entries"]) == (0, entries)
    assert table.findings() == list(findings)


@needs_fork
def test_eight_writers_lose_double_and_fork_nothing(engine):
    table = engine.table()
    table.add("Ana", stress=10)

    def write(writer):
        """Stress goes up and down by one, so a writer that read a stale sheet leaves it off 10."""
        acknowledged = {}
        for batch in range(10):
            with Ledger.open(table.where) as ledger:
                for step in range(20):
                    key = f"{writer}/{batch}/{step}"
                    receipt = ledger.record(Stress("Ana", "-1" if step % 2 else "+1", key=key))
                    acknowledged[receipt.entry.number] = key
        return acknowledged

    acknowledged = {number: key for some in together(8, write) for number, key in some.items()}
    assert sorted(acknowledged) == list(range(3, 1603))
    assert keys(table.where) == acknowledged
    assert table.sheet("ana")["stress"] == 10
    assert_sound(table, 1602)


@needs_fork
def test_racing_retries_of_one_key_record_it_once(engine):
    table = engine.table()
    results = together(8, lambda _: table.json("roll 1d100 --roll --key once"))
    assert {(result["entry"], result["head"]) for result in results} == {(2, results[0]["head"])}
    assert_sound(table, 2)


def test_threads_can_share_one_ledger(engine):
    table = engine.table()
    with Ledger.open(table.where) as ledger, ThreadPoolExecutor(4) as threads:
        receipts = list(threads.map(lambda number: ledger.record(Note("hi", key=str(number))), range(120)))
    assert keys(table.where) == {receipt.entry.number: str(n) for n, receipt in enumerate(receipts)}
    assert_sound(table, 121)


@needs_fork
def test_a_hundred_kills_lose_no_acknowledged_entry_and_double_no_retry(engine):
    table = engine.table()
    table.add("Ana")
    chance = random.Random(9)
    reading, writing = os.pipe()

    def write(first):
        """Opens and closes too, since closing is when SQLite moves its log into the file."""
        for start in count(first, 3):
            with Ledger.open(table.where) as ledger:
                os.write(writing, b"\n")
                for step in range(start, start + 3):
                    entry = ledger.record(Stress("Ana", "-1" if step % 2 else "+1", key=str(step))).entry
                    os.write(writing, b"%d\n" % entry.number)

    def heard(seconds):
        return os.read(reading, 65_536) if select.select([reading], [], [], seconds)[0] else b""

    acknowledged = []
    for _ in range(100):
        # Each writer begins by retrying the command that was not acknowledged.
        writer = Worker(write, len(acknowledged))
        said, steps, started = b"", chance.randint(1, 4), time.monotonic()
        while said.count(b"\n") < steps and (more := heard(30)):
            said += more
        # Anywhere within about one more step, however fast this machine is.
        time.sleep(chance.random() * (time.monotonic() - started) / steps)
        writer.kill()
        acknowledged += map(int, (said + heard(0)).split())
    os.close(reading)
    os.close(writing)
    done = len(acknowledged)
    table.do(f"stress Ana {'-1' if done % 2 else '+1'} --key {done}")
    assert done and acknowledged == list(range(3, done + 3))
    assert keys(table.where) == {step + 3: str(step) for step in range(done + 1)}
    assert_sound(table, done + 3)


@needs_fork
@pytest.mark.parametrize("creating", [False, True])
def test_a_writer_killed_before_it_commits_leaves_nothing_and_frees_the_lock(engine, creating):
    table = Table(engine.place()) if creating else engine.table()
    reading, writing = os.pipe()

    def hang(*_):
        os.write(writing, b".")
        time.sleep(60)

    def write():
        if creating:
            Store.add_index_rows = hang
            table.run("init Lost")
        with Ledger.open(table.where) as ledger, ledger.transaction():
            for _ in range(60):
                ledger.record(Note("lost " * 10_000))
            hang()

    writer = Worker(write)
    select.select([reading], [], [], 30)
    writer.kill()
    os.close(reading)
    os.close(writing)
    table.do("init Test" if creating else "note kept")
    assert_sound(table, 1 if creating else 2)


@needs_fork
def test_a_backup_during_writes_verifies_and_is_a_beginning_of_the_campaign(engine):
    table = played(engine.table(), notes=100)

    def write():
        with Ledger.open(table.where) as ledger:
            while not os.path.exists("enough"):
                ledger.record(Note("meanwhile"))
                time.sleep(0.002)

    writer = Worker(write)
    sizes = set()
    try:
        for number in range(200):
            sizes.add(table.json(f"backup {number}.copy")["entries"])
            assert verdict(f"{number}.copy")[0] == 0
            table.do(f"verify --extends {number}.copy")
            if len(sizes) == 3:
                break
    finally:
        Path("enough").touch()
        writer.result()
    assert len(sizes) == 3


def test_a_locked_campaign_can_be_read_but_not_written(engine, monkeypatch):
    monkeypatch.setattr(Store, "lock_seconds", 0.1)
    table = engine.table()
    with Ledger.open(table.where) as holder, Ledger.open(table.where) as waiter:
        # The lock is held from the start, before anything is written.
        with holder.transaction():
            assert "has locked" in table.refuse("note hello", status=3)
            assert "ha bloqueado" in table.refuse("note hola --lang es", status=3)
            table.do("crew", "verify", "backup copy.mledger")
            with pytest.raises(StorageTrouble, match="has locked"):
                waiter.record(Note("hello"))
        assert waiter.record(Note("hello")).entry.number == 2


def test_a_newer_format_is_refused_untouched(engine):
    table = played(engine.table())
    sound = verdict(table.where)
    with Ledger.open(table.where) as ledger:
        engine.set_format(table.where, 2)
        with pytest.raises(StorageTrouble, match="Upgrade"):
            ledger.record(Note("from an old program"))
    for line in (
        "crew",
        "note hello",
        "verify",
        "audit",
        "rebuild",
        "export --salvage",
        "backup copy.mledger",
    ):
        result = table.run(line)
        assert (result.status, result.out) == (3, ""), line
        assert "format 2" in result.err and "Upgrade" in result.err
    engine.set_format(table.where, 1)
    assert verdict(table.where) == sound


def test_the_sound_beginning_of_a_damaged_log_can_be_saved(engine):
    table = played(engine.table())
    head = table.json("show 7")["head"]
    with engine.behind(table.where) as sql:
        sql("UPDATE stored_events SET topic = 'x' WHERE originator_id = 'entries' AND originator_version = 8")
    for line in ("crew", "note hello", "export --warden -o all.jsonl", "backup copy.mledger"):
        result = table.run(line)
        assert result.status == 3 and "#8" in result.err and "--salvage" in result.err, line
    assert not os.path.exists("all.jsonl") and not os.path.exists("copy.mledger")
    table.do("export --warden --salvage -o saved.jsonl")
    saved = Table(engine.place())
    assert saved.json("restore saved.jsonl")["head"] == head
    saved.do("note onwards")
    assert_sound(saved, 8, [(6, "unrevealed")])


def test_a_log_whose_table_is_gone_is_damaged(engine):
    table = played(engine.table())
    with engine.behind(table.where) as sql:
        sql("DROP TABLE stored_events")
    assert verdict(table.where)[0] == 1
    assert [table.run(line).status for line in ("crew", "note hello", "rebuild", "init Other")] == [
        3,
        3,
        3,
        2,
    ]
