"""What only a server has: campaign names, moving, rights, and going away."""

# The fixtures of tests.support.engines are imported, then named as arguments.
# ruff: noqa: F811

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from ledger import Ledger, StorageTrouble
from ledger.game.story.notes import Note
from ledger.store.base import Store
from tests.support import REPOSITORY
from tests.support.driver import Table, mledger
from tests.support.engines import PASSWORD, own, own_cluster, played, pooled, postgres, server, verdict  # noqa: F401

PROJECT = str(REPOSITORY)


def test_names_that_postgresql_would_fold_or_cut_stay_apart(postgres):
    long = "x" * 120
    names = ["crew", "Crew", "crew ", "crëw", "cr-ew", "cr_ew", f"{long}a", f"{long}b", 'a";--%s$BODY$', "船"]
    tables = [Table(postgres.place(quote(name))) for name in names]
    for number, table in enumerate(tables):
        table.do(f"init Number{number}")
    for number, table in enumerate(tables):
        assert f"Number{number}" in table.do("log")
    assert len(postgres.schemas()) == len(names)
    # The same letter, composed or not, is the same name.
    assert "Number3" in Table(postgres.place("cre\u0308w")).do("log")


def test_a_mistyped_name_lists_the_campaigns_that_are_there(own):
    Table.new(own.place("Cosecha%20fr%C3%ADa"))
    result = Table(own.place("cosecha")).run("crew")
    assert result.status == 2 and "Cosecha fría" in result.err and "?campaign=NAME" in result.err


def test_a_url_without_a_name_means_main_by_either_scheme(own):
    with own.behind() as sql:
        sql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    url = own.url.removesuffix("postgres") + "latin"
    Table.new(url).do("note 💀")
    assert verdict(f"{url.replace('postgresql', 'postgres')}?campaign=main")[1]["entries"] == 2
    Table.new(f"{url}?campaign=船").do("verify")


@pytest.mark.parametrize("name", ["", "%20", "x" * 201, "a&campaign=b"])
def test_a_url_names_exactly_one_campaign(server, name):
    result = Table(f"{server.partition('?')[0]}?campaign={name}").run("init Test")
    assert result.status == 2 and "?campaign=" in result.err


def test_one_campaigns_lock_does_not_hold_up_another(postgres, monkeypatch):
    monkeypatch.setattr(Store, "lock_seconds", 0.1)
    one, other = postgres.table(), postgres.table()
    with Ledger.open(one.where) as ledger, ledger.transaction():
        ledger.record(Note("held"))
        assert other.json("note free")["entry"] == 2
        postgres.table()


def test_a_campaign_moves_either_way_and_reads_the_same(postgres):
    file, there, back = Table("file.mledger"), Table(postgres.place()), Table("back.mledger")
    file.do("demo", "export --warden -o out.jsonl")
    there.do("restore out.jsonl", "export --warden -o back.jsonl")
    back.do("restore back.jsonl")
    assert Path("out.jsonl").read_bytes() == Path("back.jsonl").read_bytes()
    for line in (
        *("verify", "audit", "checkpoint", "crew", "owed", "sheet ana --at 20", "rules show"),
        *("log", "log --players", "show 16", "replay --session 2", "export"),
    ):
        assert there.json(line) == file.json(line) == back.json(line), line
    there.do("undo", "rebuild")
    copy = Table(postgres.place())
    copy.do(["restore", there.where])
    assert verdict(copy.where) == verdict(there.where)
    file.do(["verify", "--checkpoint", back.json("checkpoint")["checkpoint"]])
    assert file.run(["verify", "--extends", there.where]).status == 1


def test_a_full_server_disk_records_nothing(postgres):
    table = postgres.table()
    with postgres.behind(table.where) as sql:
        # The server's own error, raised after the entry's rows are in.
        sql(
            "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS "
            "$$BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END$$"
        )
        sql("CREATE TRIGGER fill BEFORE INSERT ON entry_index EXECUTE FUNCTION full_disk()")
        assert "free some space" in table.refuse("note hello --key k", status=3)
        sql("DROP TRIGGER fill ON entry_index")
    assert table.json("note hello --key k")["entry"] == 2
    assert verdict(table.where)[0] == 0


def test_a_read_only_server_can_be_read(postgres):
    table = played(postgres.table())
    standby = Table(f"{table.where}&options=-c%20default_transaction_read_only%3Don")
    assert "does not allow" in standby.refuse("note hello", status=3)
    standby.do("crew", "audit", "note hello --dry-run", "backup copy.mledger")
    assert verdict(standby.where) == verdict(table.where) == verdict("copy.mledger")


def test_a_user_has_the_rights_that_the_manual_grants(own):
    table = played(own.table())
    guest = Table(table.where.replace("warden:", "guest:"))
    [schema] = own.schemas()
    with own.behind() as sql:
        sql(f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'")
        for result in (guest.run("crew"), Table(own.place().replace("warden:", "guest:")).run("init Mine")):
            assert result.status == 3 and "does not allow" in result.err
        sql(f"GRANT USAGE ON SCHEMA {schema} TO guest")
        sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO guest")
        assert "the pilot lies" in guest.do("verify", "log")
        assert "does not allow" in guest.refuse("note hello", status=3)
        sql(f"GRANT INSERT ON ALL TABLES IN SCHEMA {schema} TO guest")
        sql(f"GRANT USAGE ON ALL SEQUENCES IN SCHEMA {schema} TO guest")
        sql(f"GRANT UPDATE ON {schema}.campaign TO guest")
        table.do("rebuild")
        guest.do("note hello --key k", "verify")
        sql(f"CREATE SCHEMA {schema}_2 AUTHORIZATION guest")
        Table.new(f"{guest.where}_2").do("verify")


def test_a_server_that_goes_away_and_comes_back(own, request):
    cluster = own_cluster(request.config)
    table = own.table()
    with Ledger.open(table.where) as busy, Ledger.open(table.where) as idle:
        busy.record(Note("acknowledged"))
        try:
            with pytest.raises(StorageTrouble, match="was lost"), busy.transaction():
                busy.record(Note("never committed"))
                cluster.crash()
            with pytest.raises(StorageTrouble, match="was lost"):
                busy.record(Note("while it is away"))
            for line in ("crew", "note hello", "verify", "init Other"):
                result = table.run(line)
                assert result.status == 3 and "Cannot connect" in result.err, line
                assert PASSWORD not in result.err
        finally:
            cluster.crash()
            cluster.start()
        assert busy.record(Note("back")).entry.number == 3
        assert idle.log.store.last() == 3
        assert idle.record(Note("never noticed")).entry.number == 4
    assert verdict(table.where)[0] == 0


def test_a_transaction_does_not_go_on_over_a_new_connection(postgres):
    table = postgres.table()
    with Ledger.open(table.where) as ledger, postgres.behind() as sql:
        [(backend,)] = ledger.log.store.sql("SELECT pg_backend_pid()")
        with pytest.raises(StorageTrouble, match="was lost"), ledger.transaction():
            ledger.record(Note("first half"))
            sql("SELECT pg_terminate_backend(?::integer, 5000)", backend)
            for _ in range(2):
                with pytest.raises(StorageTrouble, match="was lost"):
                    ledger.record(Note("second half"))
        assert ledger.record(Note("afresh")).entry.number == 2


def test_an_entry_is_flushed_even_where_the_server_would_not(postgres):
    with (
        Ledger.open(f"{postgres.table().where}&options=-c%20synchronous_commit%3Doff") as ledger,
        ledger.transaction(),
    ):
        assert ledger.log.store.sql("SHOW synchronous_commit") == [("on",)]


def test_ssl_true_asks_for_encryption(own):
    where = own.table().where
    result = Table(f"{where}&ssl=true").run("crew")
    assert result.status == 3 and "SSL was required" in result.err and "&ssl=true" in result.err
    Table(f"{where}&ssl=true&sslmode=prefer").do("crew")
    assert Table(f"{where}&ssl=perhaps").run("crew").status == 2


def test_a_pooler_in_transaction_mode_serves_every_command_and_keeps_nothing_of_ours(own):
    # The pooler itself sets the program's name for each client, and a language adds its settings as it loads.
    settings = (
        "SELECT pg_backend_pid(), name, setting FROM pg_settings WHERE name !~ 'application_name|^plpgsql'"
    )
    with pooled(own) as pool:
        with pool.behind() as sql:
            before = sql(settings)
        table = played(pool.table(), notes=60)
        table.do("note one", "crew", "undo", "log", "audit", "rebuild", "backup copy.mledger")
        with Ledger.open(table.where) as one, Ledger.open(table.where) as other:
            for _ in range(10):
                assert one.record(Note("mine")).entry.number == other.last()
            with pool.behind() as sql:
                assert sql(settings) == before
                assert sql("SELECT name FROM pg_prepared_statements") == []
        assert verdict(table.where)[1]["entries"] == 82


@pytest.mark.parametrize(
    ("state", "damaged"),
    [
        ("42P05", False),
        ("26000", False),
        ("XX000", False),
        ("57014", False),
        ("XX001", True),
        ("XX002", True),
    ],
)
def test_only_corruption_on_a_server_is_called_damage(postgres, state, damaged):
    table = postgres.table()
    with postgres.behind(table.where) as sql:
        sql(
            f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$BEGIN RAISE SQLSTATE '{state}'; END$$"
        )
        sql("CREATE TRIGGER fail BEFORE INSERT ON stored_events EXECUTE FUNCTION fail()")
    assert ("is damaged" if damaged else "The server failed") in table.refuse("note hello", status=3)


def test_a_missing_database_is_not_created(own):
    result = mledger("-c", own.url + "_not", "init", "Test")
    assert result.status == 3 and "createdb" in result.err and "does not exist" in result.err


def test_the_driver_is_needed_only_for_a_url():
    program = (
        "import sys; sys.modules['psycopg'] = None; from cli.app import run;"
        "print(run(['init', 'Test']), run(['verify']), run(['-c', 'postgresql://ana:sesame@/db', 'crew']))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        env={**os.environ, "PYTHONPATH": PROJECT},
        capture_output=True,
        text=True,
    )
    assert done.stdout.endswith("0 0 3\n")
    assert "`postgres` extra" in done.stderr and "sesame" not in done.stderr
