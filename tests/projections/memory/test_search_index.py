"""The index only makes a search quicker: the answers are those of reading every entry."""

# ruff: noqa: F811
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.history import caches, search_index
from ledger.words import comparable
from projections import Memory, View
from projections.search import Search
from tests.support.engines import engine, postgres, server  # noqa: F401
from tests.support.random_play import Game


@pytest.mark.parametrize(("seed", "players", "lang"), [(0, False, "en"), (1, True, "es"), (2, False, "es")])
def test_every_word_of_the_log_is_found_wherever_it_is_said(seed, players, lang, monkeypatch):
    for module in (caches, search_index):
        monkeypatch.setattr(module, "BLOCK", 10)
    game = Game(random.Random(seed)).with_crew().toured().play(70, corrections=0.15)
    view = View(game.ledger, players=players)
    with game.ledger.reading():
        said = {number: comparable(" ".join(view.tell(number, lang))) for number in range(1, view.at + 1)}
        words = {word for text in said.values() for word in text.split()}
        narrowed = [word for word in sorted(words) if _is_indexed(view, word, lang)]
        assert len(narrowed) > 15
        for word in narrowed:
            expected = [number for number, text in said.items() if word in text]
            assert [entry.number for entry in view.search(words=word, lang=lang)] == expected, word
            assert [entry.number for entry in view.search(words=word, lang=lang, last=2)] == expected[-2:]
    assert game.ledger.verify().ok


def _is_indexed(view, word, lang):
    return bool(Search(view.history, view.world).choices_for(word, lang))


def long_campaign(table):
    """The word is in entries 50 and 230, and for the Warden in 150 too."""
    notes = {50: "note Zeppelin", 150: "note zeppelin --secret", 230: "note 'A zéppelin'"}
    Path("script").write_text("\n".join(notes.get(n, "note quiet") for n in range(2, 241)), encoding="utf-8")
    table.do("run script")
    return table


def found(table, options=""):
    return table.json(f"about zeppelin {options}")["entries"]


def blocks(engine, table):
    with engine.behind(table.where) as sql:
        return [entry for (entry,) in sql("SELECT entry FROM search_index ORDER BY entry")]


def test_a_search_tells_only_the_entries_that_may_match(monkeypatch):
    game = Game(random.Random(0)).with_crew().play(300)
    told = []
    monkeypatch.setattr(Memory, "mention", lambda self, entry: told.append(entry))
    assert (Memory(View(game.ledger)).search("zeppelin"), told) == ([], [])


@pytest.mark.parametrize("loss", ["DROP TABLE search_index", "DELETE FROM search_index WHERE entry = 200"])
def test_what_an_earlier_release_did_not_index_is_added_by_the_first_search(engine, loss):
    table = long_campaign(engine.table())
    assert blocks(engine, table) == [100, 200]
    with engine.behind(table.where) as sql:
        sql(loss)
    table.do("verify")
    assert (found(table, "--players"), found(table)) == ([50, 230], [50, 150, 230])
    assert blocks(engine, table) == [100, 200]
    table.do("verify")


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE search_index SET words = replace(words, 'zeppelin', '')",
        "UPDATE search_index SET words = NULL",
        "INSERT INTO search_index VALUES (300, ' quiet ')",
        "ALTER TABLE search_index RENAME COLUMN words TO other",
    ],
)
def test_a_changed_index_fails_verify_and_is_rebuilt(engine, change):
    table = long_campaign(engine.table())
    with engine.behind(table.where) as sql:
        sql(change)
    verdict = table.run("verify --json").json
    assert (verdict["faults"], verdict["entries"]) == (["bad_cache"], 240)
    table.do("rebuild", "verify")
    assert found(table) == [50, 150, 230]


def without_index(table):
    with closing(sqlite3.connect(long_campaign(table).where)) as database:
        database.execute("DROP TABLE search_index")
    return table


def test_a_read_only_campaign_is_searched_and_left_as_it_was(table, monkeypatch):
    before = without_index(table).where.read_bytes()
    # File modes do not stop the superuser, whom tests may run as.
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert found(table) == [50, 150, 230]
    assert table.where.read_bytes() == before


def test_a_search_does_not_need_the_lock_that_a_writer_holds(table):
    with closing(sqlite3.connect(without_index(table).where)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert found(table) == [50, 150, 230]


def test_a_dry_run_leaves_nothing_in_the_index(table):
    Path("more").write_text("note walrus\n" * 70 + "about walrus\n")
    without_index(table).do("run more --dry-run", "verify")
    assert table.json("about walrus")["entries"] == []
