"""Rolls made again and the Warden's calls, among contractors and a campaign's own tables."""

from pathlib import Path

import pytest

TABLES = """
[[tables.Cargo]]
roll = "1-6"
name = "Crates"

[[tables.Weather]]
roll = "1-4"
name = "Rain"
"""


@pytest.fixture
def own_tables(crew):
    Path("tables.toml").write_text(TABLES)
    crew.do("rules load tables.toml")
    return crew


def marine(name, face):
    return f"character roll {name} --class marine --skill firearms -d {','.join([face] * 15)}"


@pytest.mark.parametrize(
    ("first", "second", "again"),
    [
        ("hire Wren roll -d 99,1,1", "hire wren roll -d 35,9,9", True),
        ("hire Wren roll -d 99,1,1", "hire Pim roll -d 35,9,9", False),
        (marine("Cy", "1"), marine("Cy", "9"), True),
        (marine("Cy", "1"), marine("Di", "9"), False),
        (
            "character dice Kim --kit marine -d 1,1,1,1,1",
            "character dice kim --kit marine -d 9,9,9,9,9",
            True,
        ),
        (
            "character dice Kim --kit marine -d 1,1,1,1,1",
            "character dice Lee --kit marine -d 9,9,9,9,9",
            False,
        ),
        ("roll Cargo -d 1", "roll Cargo -d 2", True),
        ("roll Cargo -d 1", "roll Weather -d 2", False),
    ],
)
def test_a_roll_is_made_again_only_for_the_same_newcomer_or_table(own_tables, first, second, again):
    assert ("ROLLED AGAIN" in own_tables.do(first, "undo", second, "audit")) == again


def test_an_amendment_borrows_no_face_that_its_die_lacks(own_tables):
    own_tables.do("roll Cargo -d 6")
    assert "needs 1d4" in own_tables.refuse('amend 5 "roll Weather" --reason x')


def test_terms_that_the_warden_named_are_listed(crew):
    crew.do("hire Wren pilot -d 5,6", "hire Pim pilot --loyalty 99", "dismiss wren --loyalty 5")
    crew.do("hire Kit pilot --salary 1 -d 5,6", "train ana art --free --for 1d", "train bo art --free")
    calls = crew.json("audit --discretion")["discretion"]
    assert [call["entry"] for call in calls if call["kind"] == "terms"] == [5, 6, 7, 8]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("treat ana slicksim --choice fear --free -d 3,50", "price"),
        ("damage bo 2d10 --type gore --wound-dis -d 9,9,1,2", "disadvantage"),
        ("wound bo --type gore --adv -d 1,2", "advantage"),
        ("attack ana bo --weapon revolver --anti-armor -d 12,3", "gear"),
    ],
)
def test_a_wardens_choice_that_its_roll_does_not_show_is_listed(crew, line, kind):
    crew.do(line)
    assert kind in [call["kind"] for call in crew.json("audit --discretion")["discretion"]]
