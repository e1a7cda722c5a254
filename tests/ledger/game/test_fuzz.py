"""Our parsers give a result or a refusal that reads in both languages, whatever they are given."""

import random
import re

import orjson
import pytest

from ledger import Refused
from ledger.errata.first_stat_line import parse_stat_line
from ledger.game.campaign.rules.file import parse_rules
from ledger.game.core.rules.dice import parse_amount, parse_duration, parse_faces, parse_wait
from tests.support import REPOSITORY

EXAMPLE = (REPOSITORY / "examples" / "house-rules.toml").read_text(encoding="utf-8")
ODD = [*"d%x*+-−[]():;,.={}\"' \n\t\0²٣İßſKñ", "[+]", "0", "00", "9" * 12, "9" * 5000, "1d10", "true", "1.5"]
ODD += ["[]", "{}", "[[1]]", "1979-05-27", "nan", '""', '"close"', "DMG", "Wound", "fire", "m", "r"]


def mangled(rng, text):
    pieces = re.findall(r'"[^"\n]*"|\d+|[^\W\d]+|.|\n', text)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(pieces) + 1)
        pieces[place : place + rng.randint(0, 1)] = rng.choice(
            [[], [rng.choice(ODD)], [rng.choice([*pieces, ""])]]
        )
    return "".join(pieces)


def check_amount(amount):
    assert -1_000_000 <= amount.least <= amount.most <= 1_000_000
    assert parse_amount(amount.text)[1:5] == amount[1:5]


def check_duration(duration):
    assert parse_duration("".join(duration)) == duration


def check_creature(fields):
    assert all(parse_amount(weapon["damage"]).most >= 0 for weapon in fields["weapons"].values())
    check_stored(fields)


def check_stored(value):
    assert orjson.loads(orjson.dumps(value)) == (list(value) if isinstance(value, tuple) else value)


@pytest.mark.parametrize(
    ("parser", "samples", "check", "runs"),
    [
        (parse_amount, ["2d10+1", "-1d5", "d% x10 [+]", "3d6-1d4+2"], check_amount, 3000),
        (parse_faces, ["47,12", "00 7;3"], check_stored, 1000),
        (parse_duration, ["2d10 minutes", "1w", "1d5r", "1h30m"], check_duration, 3000),
        (parse_wait, ["30m", "2 días, 6 horas"], check_stored, 2000),
        (
            parse_stat_line,
            ["[C:65 Claws 2d10 DMG (gore) or Bite 1 Wound I:55 W:3(20)]"],
            check_creature,
            3000,
        ),
        (parse_rules, [re.sub(r"#.*\n", "", EXAMPLE)], check_stored, 700),
    ],
)
def test_a_parser_never_crashes(parser, samples, check, runs):
    rng = random.Random(1)
    accepted = 0
    for _ in range(runs):
        try:
            result = parser(mangled(rng, rng.choice(samples)))
        except Refused as refusal:
            assert refusal.text("en") != refusal.text("es")
        else:
            check(result)
            accepted += 1
    assert 0 < accepted < runs


def test_a_dice_expression_adds_up():
    rng = random.Random(2)
    for _ in range(500):
        text, faces, total = "", [], 0
        for _ in range(rng.randint(1, 4)):
            sign, count, sides = rng.choice("+-"), rng.randint(0, 3), rng.choice([5, 10, 20, 100])
            thrown = [rng.randint(1, sides) for _ in range(count)]
            text += f"{sign} {count}{rng.choice('dD')}{sides} " if count else f"{sign}{sides}"
            faces += thrown
            total += int(f"{sign}{sum(thrown) or sides}")
        assert parse_amount(text).total(faces) == total, text


@pytest.mark.parametrize("text", ["0", "7", "007", "-3", "-0", "999999", "1000000", "-1000000"])
def test_a_whole_number_is_the_same_amount_with_spaces_around_it(text):
    assert parse_amount(text).total([]) == int(text)
    assert parse_amount(text) == parse_amount(f" {text} ")


@pytest.mark.parametrize("text", ["1000001", "-1000001", "--3", "-", "٣", "²"])
def test_a_number_beyond_the_limit_or_in_other_digits_is_no_amount(text):
    with pytest.raises(Refused):
        parse_amount(text)
