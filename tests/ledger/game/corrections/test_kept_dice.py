"""Dice that were played survive every correction. Ana and Bo are entries 2 and 3."""

import pytest

from ledger import Ledger, commands
from ledger.engine.command import Rolling
from projections import View
from tests.ledger.test_properties import game_of, games, live, unexplained
from tests.support.driver import Table
from tests.support.random_play import command

TUG = "ship add Tug --thrusters 40 --battle 55 --systems 45 --hull 0 --fuel 9 --cores 1"


def amend(table, number, *lines):
    table.do(*(f'amend {number} "{line}" --reason r --accept' for line in lines))


def faces(table):
    """Of every roll in the corrected history, by the entry."""
    with Ledger.open(table.where) as ledger:
        return {
            entry.number: thrown
            for entry in View(ledger).history.told()
            if (thrown := [face for event in entry.events if event.thrown for face in event.thrown["dice"]])
        }


@pytest.fixture(autouse=True)
def both_audits_pass(crew):
    yield
    crew.do("audit", "export -o players.jsonl")
    Table("players.jsonl").do("audit")


def test_an_attack_amended_into_a_check_and_back_keeps_its_damage(crew):
    crew.do("equip ana revolver", "attack ana bo -d 12 -d 4")
    amend(crew, 5, "check ana combat", "attack ana bo")
    assert (crew.sheet("bo")["health"], crew.json("owed")) == (12 - (4 + 1), [])


def test_a_member_who_is_amended_out_of_a_group_and_back_keeps_their_own_die(crew):
    crew.do("save ana,bo fear -d 12 -d 78")
    amend(crew, 4, "save bo fear", "save ana,bo fear")
    assert [sheet["stress"] for sheet in crew.json("crew")] == [2, 3]


@pytest.mark.parametrize("between", ["save bo fear", "save ana fear -d 16"])
def test_a_die_that_was_passed_on_or_retyped_is_not_used_again(crew, between):
    crew.do("save ana fear -d 12")
    amend(crew, 4, between, "save ana,bo fear")
    assert len(faces(crew)[4]) == len(crew.json("owed")) == 1


def test_the_dice_of_an_undone_amendment_are_not_kept(crew):
    crew.do("note x")
    amend(crew, 4, "save ana fear -d 12")
    crew.do("undo")
    amend(crew, 4, "save ana fear")
    assert faces(crew) == {}


def test_retyping_the_dice_and_leaving_one_owed_discards_the_old_one(crew):
    crew.do("equip ana revolver", "attack ana bo -d 12 -d 4")
    amend(crew, 5, "attack ana bo -d 13", "attack ana bo")
    assert faces(crew) == {5: [13]}


@pytest.mark.parametrize(
    ("number", "lines"),
    [(7, ["ship repair Tug --free", "ship repair Tug"]), (6, ["damage Tug 1", "damage Tug 2"])],
)
def test_a_repair_keeps_its_dice_through_two_amendments(crew, number, lines):
    crew.do(TUG, "pay Tug 20mcr", "damage Tug 2", "ship repair Tug -d 3 -d 4")
    amend(crew, number, *lines)
    tug = crew.sheet("tug")
    assert (tug["credits"], tug["megadamage"], faces(crew)) == ((20 - 3 - 4) * 10**6, 0, {7: [3, 4]})


def test_a_roll_that_lost_its_effect_comes_back_with_its_die(crew):
    crew.do("note x", "save ana fear -d 78")
    amend(crew, 4, "set ana status dead --reason r", "note x")
    assert (crew.sheet("ana")["stress"], crew.json("owed")) == (3, [])


def test_a_weapon_that_a_correction_swapped_stays_swapped_until_it_is_swapped_back(crew):
    crew.do("note x", "equip ana revolver", "attack ana bo -d 12 -d 4")
    amend(crew, 5, "equip ana scalpel")
    amend(crew, 4, "damage bo 1")
    assert faces(crew) == {6: [12]}
    amend(crew, 5, "equip ana revolver")
    assert crew.sheet("bo")["health"] == 12 - 1 - (4 + 1)


@pytest.mark.parametrize(
    ("called", "answer", "kept"),
    [
        ("check Tug thrusters", "settle {who} -d 12", {8: [12]}),
        ("check Tug thrusters", "settle Tug -d 12", {8: [12]}),
        ("check Tug thrusters", "waive {who} --reason r", {}),
        ("ship jump Tug", "settle {who} -d 3 -d 4", {8: [3, 4]}),
    ],
)
@pytest.mark.parametrize("dies", ["by mistake", "after all"])
def test_a_ships_roll_stays_answered_when_another_crewmate_would_have_owed_it(
    crew, called, answer, kept, dies
):
    versions = ["set ana status dead --reason r", "note x"]
    first, second = versions if dies == "by mistake" else reversed(versions)
    crew.do(TUG, "move all Tug", first, called, answer.format(who="bo" if dies == "by mistake" else "ana"))
    said = crew.do(f'amend 6 "{second}" --reason r --accept')
    assert (faces(crew), crew.json("owed")) == (kept, [])
    assert "becomes owed" not in said


@games(4)
def test_correcting_any_entry_and_putting_it_back_restores_every_sheet(seed):
    game = game_of(seed, 50, secrets=False)
    before, restored = live(game), 0
    for number, typed in game.rng.sample(sorted(game.commands.items()), 6):
        other = command(game.rng.choice(["note z", "set Ana status dead --reason x"]))
        if game.record(commands.Amend(number, other, reason="x", accept=True)):
            same = typed.replace(dice=[], total=[], roll=False) if isinstance(typed, Rolling) else typed
            game.ledger.record(commands.Amend(number, same, reason="x", accept=True))
            assert live(game) == before, number
            restored += 1
    assert restored and unexplained(game.ledger) == []
