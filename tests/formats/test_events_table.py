"""The events and the states in docs/format.md are those that the code declares."""

import sqlite3
from contextlib import closing
from typing import get_args, get_type_hints, is_typeddict

import pytest

from ledger import Ledger, commands
from ledger.engine.stored_types import required_in
from ledger.engine.topics import TOPIC_NAMED
from ledger.game.core.model.character import Sheet
from ledger.game.counters.model import CounterState
from ledger.game.ships.model import ShipSheet
from ledger.history.caches import INDEX_KINDS, SNAPSHOT_EVERY
from tests.formats import events_table
from tests.formats.test_open_format import named, table_under
from tests.support.exports import SPECIFICATION


def test_the_table_is_current_and_gives_every_meaning():
    assert events_table.current(SPECIFICATION) == SPECIFICATION, "Run `python -m tests.formats.events_table`."
    assert [row[0] for row in table_under("Events") if not row[1]] == []


@pytest.mark.parametrize(
    ("heading", "fields"),
    [
        ("A character's optional fields", Sheet.__annotations__.keys() - required_in(Sheet)),
        ("A ship", ShipSheet.__annotations__.keys()),
        ("A counter", CounterState.__annotations__.keys()),
    ],
)
def test_every_field_of_a_state_is_specified(heading, fields):
    assert {name for row in table_under(heading) for name in named(row[0])} == set(fields)


def test_every_key_that_an_event_can_hold_at_any_depth_is_named():
    keys, seen, waiting = set(), set(), [topic.declaration for topic in TOPIC_NAMED.values()]
    while waiting:
        if not is_typeddict(declared := waiting.pop()):
            waiting += get_args(declared)
        elif declared not in seen:
            seen.add(declared)
            keys.update(hints := get_type_hints(declared))
            waiting += hints.values()
    assert {"holder", "shielded", "payee"} <= keys
    assert keys - named(SPECIFICATION) == set()


def test_the_caches_are_as_specified(crew):
    assert {row[0].strip("`") for row in table_under("The index")} == set(INDEX_KINDS)
    crew.do('npc add Rat "C:10 I:10 W:1"', 'set rat status dead --reason "A trap"')
    with Ledger.open(crew.where) as ledger, ledger.transaction():
        for filler in (commands.Roll("1d10", dice=[1]), commands.Pay("ana", 1), commands.Note("Quiet.")):
            for _ in range(SNAPSHOT_EVERY):
                ledger.record(filler)
    late = crew.json("session start --from 7")["entry"]
    with closing(sqlite3.connect(crew.where)) as database:
        snapshots = database.execute(
            "SELECT originator_id, originator_version FROM stored_snapshots"
        ).fetchall()
        adopted = database.execute("SELECT entry, name FROM entry_index WHERE kind = 'adopts'").fetchall()
    assert sorted(snapshots) == [("graves", 50), ("world", 50), ("world/2", 100), ("world/3", 150)]
    assert {id for id, _ in snapshots} == {
        id for row in table_under("Snapshots") for id in row[0].replace("`", "").split()
    }
    assert adopted == [(late, "1 7")]
