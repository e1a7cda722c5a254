"""`character roll` on a terminal."""

import pytest

from tests.support.terminal import Terminal


def test_it_asks_until_the_character_is_finished(table):
    with Terminal("character", "roll", "Kestrel") as terminal:
        terminal.until("Who is playing?")
        for answer, reply, question in (
            ("Kim", "8 totals", "Health?"),
            ("5 5 5", "15 faces", "Health?"),
            ("5 " * 15, "Strength 35", "class?"),
            ("wizard", "is not a class", "class?"),
            ("marine", "Firearms", "skill?"),
            ("<", "Android", "class?"),
            ("2", "35 → 25", "-10?"),
            ("speed", "An android chooses", "skill?"),
            ("firearms", "Military Training, Rimwise", "skill?"),
            ("art, botany", "4 totals", "kit?"),
            ("13 3 00 52", "row 03", "loadout?"),
            ("Vaccsuit, Stimpak x2", "row 00", "trinket?"),
            ("A coin", "row 52", "patch?"),
            ("", "pronouns", "pronouns?"),
        ):
            terminal.answer(answer, reply, question)
        terminal.press("she/her\r")
        assert terminal.end() == 0
    sheet = table.sheet("kestrel")
    assert sheet["stats"] == {"strength": 35, "speed": 25, "intellect": 55, "combat": 35}
    assert {"art", "botany"} < set(sheet["skills"])
    told = [sheet[field] for field in ("player", "pronouns", "credits", "trinket", "patch")]
    assert told == ["Kim", "she/her", 130, "A coin", None]


@pytest.mark.parametrize(
    ("options", "status", "entries"),
    [("--class marine --skill firearms --roll", 0, 2), ("--armor tin", 2, 1)],
)
def test_a_complete_line_or_a_mistaken_one_asks_nothing(table, options, status, entries):
    with Terminal("character", "roll", "Kestrel", *options.split()) as terminal:
        assert terminal.end() == status
    assert len(table.json("log")) == entries


@pytest.mark.parametrize(
    ("options", "keys", "status"), [((), "\x04", 130), (("--dry-run",), "\r1\r1\r\r\r\r\r", 0)]
)
def test_stopping_before_the_dice_or_a_dry_run_records_nothing(table, options, keys, status):
    with Terminal("character", "roll", "Kestrel", "--roll", *options) as terminal:
        terminal.until("Who is playing?")
        terminal.press(keys)
        assert terminal.end() == status
    assert len(table.json("log")) == 1
