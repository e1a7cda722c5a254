"""How a hidden creature, its label and its abilities are shown."""

import pytest

from ledger import Ledger
from projections import View
from projections.sheets.board import board_of

THING = "the thing in the vents"


@pytest.fixture
def stalked(crew):
    crew.do(
        f'npc add Stalker "C:65 Claws 1d10 DMG I:55 W:1(20)" --hidden --as "{THING}"', "introduce stalker"
    )
    return crew


def board(table, **options):
    with Ledger.open(table.where) as ledger:
        return board_of(View(ledger).world, "en", **options)


@pytest.mark.parametrize(
    "line", ["log --players", "crew --players", "crew --format discord", "export --format csv"]
)
def test_players_read_the_label_and_never_the_name(stalked, line):
    stalked.do("attack stalker ana -d 10,4", "attack ana stalker -d 80")
    text = stalked.do(line)
    assert THING in text
    assert "Stalker" not in text and "unseen" not in text


def test_the_board_shows_a_label_without_numbers_and_secrets_only_when_asked(stalked):
    row = board(stalked).crew[-1]
    assert (row.name, row.health, row.wounds, row.ap) == (THING, (None, None), (None, None), None)
    row = board(stalked, secrets=True).crew[-1]
    assert (row.name, row.hidden, row.health) == ("Stalker", True, (20, 20))


def test_a_label_on_the_board_does_not_betray_a_death(stalked):
    stalked.do("damage stalker 20")
    assert board(stalked).crew[-1].name == THING
    stalked.do("label stalker none")
    assert [row.name for row in board(stalked).crew] == ["Ana", "Bo"]


def test_a_revealed_creature_takes_the_place_of_its_label(stalked):
    stalked.do("reveal stalker")
    assert [row.name for row in board(stalked).crew] == ["Ana", "Bo", "Stalker"]


def test_abilities_are_in_the_answer_and_on_the_sheet(crew):
    assert "Acid blood" in crew.do('npc add Bug "C:40 Bite 1d10 DMG I:30 W:1(10). Acid blood: it burns"')
    assert "Acid blood" in crew.do("sheet bug")
    assert len(crew.sheet("bug")["abilities"]) == 1
    assert crew.sheet("ana")["abilities"] == []


def test_a_late_start_says_where_the_session_began(crew):
    assert "It counts from #2" in crew.do("session start --from 2")
