"""What happens to files: full disks, locks, truncation, damage and read-only folders."""

import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from ledger import Ledger, StorageTrouble
from ledger.game.story.notes import Note
from ledger.store.base import Store
from ledger.words import catalogue
from tests.support.driver import Table
from tests.support.engines import ROOT, Worker, needs_fork, played, verdict

PAGE = 4096
NOBODY = 65534


def with_room(size, work):
    """Run `work` in a process that can write no file beyond `size` bytes."""

    def limited():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        return work()

    return Worker(limited).result()


@needs_fork
def test_a_disk_that_fills_up_keeps_every_acknowledged_entry(table):
    results = with_room(200_000, lambda: [table.run(["note", "x" * 30_000]) for _ in range(20)])
    kept = sum(result.status == 0 for result in results)
    assert 0 < kept < 20
    assert all(result.status == 3 and "free some space" in result.err for result in results if result.status)
    assert table.json("note again")["entry"] == kept + 2
    assert verdict(table.where)[0] == 0


@needs_fork
def test_a_disk_with_no_room_at_all_can_still_be_read(table):
    sound = verdict(played(table).where)
    lines = ["note hello", "backup copy.mledger", "export -o all.jsonl", "verify", "export --warden"]
    results = with_room(
        0, lambda: [table.run(line) for line in lines] + [Table("new.mledger").run("init New")]
    )
    assert [result.status for result in results] == [3, 3, 3, 0, 0, 3]
    assert all("space" in result.err for result in results if result.status)
    assert results[4].out == table.do("export --warden")
    assert verdict(table.where) == sound
    assert os.listdir() == ["campaign.mledger"]


def test_a_transaction_that_met_a_full_disk_is_not_recorded_in_part(table):
    with Ledger.open(table.where) as ledger:
        with suppress(StorageTrouble), ledger.transaction():
            ledger.log.store.sql("PRAGMA max_page_count = 12")
            ledger.record(Note("before"))
            with pytest.raises(StorageTrouble, match="no room left"):
                ledger.record(Note("x" * 90_000))
            ledger.record(Note("after"))
        # SQLite may give up either the statement or the whole transaction.
        texts = [entry.command["text"] for entry in ledger.log.entries(2, ledger.log.store.last())]
        assert texts in ([], ["before", "after"])
        assert ledger.record(Note("small")).recorded
    assert verdict(table.where)[0] == 0


def test_a_file_that_another_program_holds_whole_is_locked_not_damaged(table, monkeypatch):
    monkeypatch.setattr(Store, "lock_seconds", 0.05)
    with closing(sqlite3.connect(table.where, isolation_level=None)) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        for line in ("note hello", "crew", "verify"):
            result = table.run(line)
            assert result.status == 3 and "has locked" in result.err, line
    assert table.json("note hello")["entry"] == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows does not move an open file")
def test_a_file_that_is_moved_while_open_takes_no_more_entries(table):
    with Ledger.open(table.where) as ledger:
        os.rename(table.where, "away")
        with pytest.raises(StorageTrouble, match="moved, replaced or deleted"):
            ledger.record(Note("into the void"))
        os.rename("away", table.where)
        assert ledger.record(Note("back")).entry.number == 2


def test_bytes_after_the_end_of_a_file_are_not_damage(table):
    sound = verdict(played(table).where)
    table.where.write_bytes(table.where.read_bytes() + b"\x1a")
    assert verdict(table.where) == sound
    table.do("note onwards", "verify")


@pytest.mark.parametrize("statement", ["SELECT zeroblob(2000000000)", "SELEKT", "SELECT ?", "COMMIT"])
def test_a_query_that_fails_for_another_reason_is_not_damage(table, statement):
    with Ledger.open(table.where) as ledger, pytest.raises(StorageTrouble, match="SQLite could not"):
        ledger.log.store.sql(statement)


@needs_fork
def test_an_open_ledger_reads_on_when_the_disk_fills_and_records_again_when_there_is_room(table):
    def play():
        import resource

        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        with Ledger.open(table.where) as ledger:
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
            assert ledger.verify().ok
            with pytest.raises(StorageTrouble, match="free some space"):
                ledger.record(Note("no room"))
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            return ledger.record(Note("room")).entry.number

    assert Worker(play).result() == 2


# ---- damage


@pytest.fixture
def long(table):
    """A campaign of 201 entries, one of them longer than a page."""
    played(table).do(["note", "static " * 3_000])
    Path("days.txt").write_text("".join(f'note "day {day} {"drift " * 40}"\n' for day in range(190)))
    table.do("run days.txt")
    os.unlink("days.txt")
    return table


def salvaged(table, whole):
    """How many entries a salvage saves. They must be the first ones of the `whole` export."""
    result = table.run("export --warden --salvage")
    assert result.status in (0, 3) and whole.startswith(result.out)
    return max(0, result.out.count("\n") - 1)


def intact_through(content, heads):
    """The entries whose seals are all in some bytes."""
    return next((number for number, head in enumerate(heads) if head.encode() not in content), len(heads))


def heads_of(table):
    with Ledger.open(table.where) as ledger:
        return [entry.head for entry in ledger.log.entries(1, 201)]


def test_a_truncated_file_is_reported_left_alone_and_salvaged(long):
    sound, whole, heads = long.where.read_bytes(), long.do("export --warden"), heads_of(long)
    for size in (
        len(sound) - 1,
        len(sound) - PAGE,
        len(sound) // 2 + 7,
        len(sound) // 3 // PAGE * PAGE,
        PAGE,
        100,
    ):
        long.where.write_bytes(sound[:size])
        for line in ("crew", "note hello", "rebuild", "backup copy.mledger", "export --warden -o all.jsonl"):
            result = long.run(line)
            assert result.status == 3 and "--salvage" in result.err, (size, line)
        assert verdict(long.where)[0] == 1
        # A page fills from its end, so the one that is cut through may have lost its first rows.
        assert salvaged(long, whole) >= intact_through(sound[: size // PAGE * PAGE], heads)
        assert os.listdir() == ["campaign.mledger"] and long.where.read_bytes() == sound[:size]


def test_half_a_file_restores_to_a_campaign_that_goes_on(long):
    heads = heads_of(long)
    os.truncate(long.where, long.where.stat().st_size // 2)
    long.do("export --warden --salvage -o saved.jsonl")
    saved = Table("saved.mledger")
    restored = saved.json("restore saved.jsonl")
    assert 11 < restored["entries"] < 201 and restored["head"] == heads[restored["entries"] - 1]
    saved.do("note onwards", "verify", "audit")


def test_every_page_that_is_wiped_fails_verify_and_spares_what_came_before(long):
    sound, whole, heads = long.where.read_bytes(), long.do("export --warden"), heads_of(long)
    # The first page keeps its header, without which the file is not a campaign.
    for start in (100, *range(PAGE, len(sound), PAGE)):
        end = (start // PAGE + 1) * PAGE
        content = sound[:start] + bytes(end - start) + sound[end:]
        long.where.write_bytes(content)
        assert verdict(long.where)[0] == 1, start
        hit = [number for number, head in enumerate(heads) if head.encode() in sound[start:end]]
        expected = min([*hit, 10 if b"static " in sound[start:end] else 201])
        assert salvaged(long, whole) >= expected, start
        assert long.where.read_bytes() == content


def sqlite_reads_the_log(path):
    with closing(sqlite3.connect(path)) as behind, suppress(sqlite3.Error, UnicodeError):
        behind.text_factory = bytes
        return behind.execute(
            "SELECT originator_id, originator_version, topic, state FROM stored_events"
        ).fetchall()
    return False


def test_random_damage_is_never_a_traceback_or_a_changed_history(table):
    played(table, notes=45)
    sound, whole, crew = table.where.read_bytes(), table.do("export --warden"), table.json("crew")
    used = [place for place, byte in enumerate(sound) if byte]
    chance = random.Random(7)
    for _ in range(80):
        content = bytearray(sound)
        place = chance.choice(
            used if chance.random() < 0.6 else [p for p in used if p % PAGE < 30 or p < PAGE]
        )
        content[place] ^= 1 << chance.randrange(8)
        table.where.write_bytes(content)
        verified = table.run("verify --json")
        if verified.status == 0:
            assert (table.do("export --warden"), table.json("crew")) == (whole, crew), place
        assert whole.startswith(table.run("export --warden --salvage").out), place
        audited = table.run("audit")
        if verified.status != 1:
            # Sound, no longer a campaign, or of a newer format: the two agree.
            assert audited.status == verified.status, place
        elif (entry := verified.json["first_bad_entry"]) is not None:
            # It fails at the same entry, unless it first meets a page that SQLite cannot read.
            if sqlite_reads_the_log(table.where) or audited.out:
                assert audited.status == 1 and f"#{entry}" in audited.out, place
            else:
                assert audited.status == 3 and "is damaged" in audited.err, place
        else:
            # Every entry is sound. An audit meets a cache or one of SQLite's indexes only by chance.
            assert verified.json["faults"] in (["bad_cache"], ["unsound_file"]), place
            assert verified.json["entries"] == 55, place


# ---- read-only


@pytest.fixture
def shelf():
    """A folder that any user can reach, which pytest's own is not."""
    folder = Path(tempfile.mkdtemp(prefix="mledger-shelf-"))
    yield folder
    folder.chmod(0o700)
    shutil.rmtree(folder)


def as_visitor(table, lines):
    """Run lines as a user whom permissions bind."""

    def visit():
        if ROOT:
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
        return [table.run(line) for line in lines]

    # Python may be installed where that user cannot read it, so load all that the lines need first.
    rehearsal = played(Table.new("rehearsal.mledger"))
    for line in [*lines, "show 99"]:
        rehearsal.run(line)
    for area in ("error", "storage", "cli"):
        catalogue("en", area)
    return Worker(visit).result()


READING = [
    "crew --json",
    "log --json",
    "verify --json",
    "audit --json",
    "export --warden",
    "note hi --dry-run",
]


@needs_fork
@pytest.mark.parametrize(
    ("folder", "file", "beside"),
    [
        (0o555, 0o444, []),
        (0o555, 0o666, []),
        (0o777, 0o444, []),
        # Copied during a long read, so that its last entries are still in the write-ahead log.
        (0o555, 0o444, ["-wal"]),
        (0o777, 0o444, ["-wal"]),
        (0o555, 0o444, ["-wal", "-shm"]),
    ],
)
def test_a_read_only_campaign_can_be_read_and_is_not_touched(table, shelf, folder, file, beside):
    played(table)
    with Ledger.open(table.where) as reader, reader.reading():
        if beside:
            reader.last()
            table.do('note "the latest"')
            assert os.path.getsize(f"{table.where}-wal")
        for suffix in ("", *beside):
            shutil.copy(f"{table.where}{suffix}", shelf / f"copy{suffix}")
            (shelf / f"copy{suffix}").chmod(file)
    shelf.chmod(folder)
    before = {path: path.read_bytes() for path in shelf.iterdir()}
    *read, noted, rebuilt = as_visitor(Table(shelf / "copy"), [*READING, "note hello", "rebuild"])
    assert read == [table.run(line) for line in READING]
    for result in (noted, rebuilt):
        assert result.status == 3 and "read-only" in result.err
    assert {path: path.read_bytes() for path in shelf.iterdir()} == before


@needs_fork
@pytest.mark.parametrize(("name", "line"), [("new", "init Test"), ("private", "crew")])
def test_a_location_without_permission_is_refused(table, shelf, name, line):
    shutil.copy(table.where, shelf / "private")
    (shelf / "private").chmod(0)
    shelf.chmod(0o555)
    [result] = as_visitor(Table(shelf / name), [line])
    assert result.status == 3 and "permissions" in result.err
    assert os.listdir(shelf) == ["private"]
