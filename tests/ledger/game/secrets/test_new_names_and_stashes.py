"""Secrets together with new names, loans and stashes."""

import pytest

from tests.support.driver import Table


@pytest.fixture
def table():
    table = Table.new("c.mledger")
    table.add("Ana")
    table.do(
        'npc add Zorgax "C:60 I:70 W:2(20)" --hidden', "stash add Locker", "give locker stimpak --count 3"
    )
    return table


@pytest.mark.parametrize(
    "line",
    [
        'stash add "Zorgax nest"',
        'npc add "Zorgax spawn" "C:10 I:10 W:1"',
        'npc add "Zorgax spawn" "C:10 I:10 W:1" --count 2',
        'rename ana "Zorgax host"',
        'counter set "Zorgax hunger" 3',
        'lend ana 5 --from "Zorgax Corp"',
        "amend 5 \"stash add 'Zorgax nest'\" --reason slip --accept",
    ],
)
def test_a_new_public_name_may_not_give_a_hidden_one_away(table, line):
    assert "still hidden: Zorgax" in table.refuse(line)
    table.do(f"{line} --public")


def test_a_word_that_players_already_know_may_be_used_again(table):
    table.do('stash add "Zorgax nest" --public', 'stash add "Zorgax hoard"')
    table.do('counter set "Zorgax hunger" 3', 'counter change "Zorgax hunger" 1')
    assert "Zorgax hoard" in table.do("log --players")


@pytest.mark.parametrize(("how_many", "left"), [("--all", "3 → 0"), ("--count 2", "3 → 1")])
def test_a_sealed_handover_shows_what_the_giver_will_lose(table, how_many, left):
    told = table.do(f"give ana stimpak --from locker {how_many} --secret")
    assert left in told and "Nothing is reserved" in told
    assert "no change" not in told
