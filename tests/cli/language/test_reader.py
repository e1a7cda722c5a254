"""What the reader is sure of, what it asks about, and what a choice records."""

from contextlib import closing
from pathlib import Path

import pytest

from cli.app import carry_out
from cli.commands.choices import carry_out_choice
from cli.language.choices import Choice
from cli.language.lines import split
from cli.language.reader import read
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import Ledger, Refused
from projections.view import View
from tests.cli.language.score import grade, graded, rates, set_scene
from tests.support.driver import Table


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return set_scene(tmp_path_factory.mktemp("scene") / "campaign.mledger")


@pytest.fixture
def ledger(scene):
    with Ledger.open(scene.where) as ledger:
        yield ledger


@pytest.fixture
def copy(ledger, tmp_path):
    ledger.backup(tmp_path / "copy.mledger")
    return Table(tmp_path / "copy.mledger")


def offered(ledger, line):
    return ["; ".join(choice.lines()) for choice in read(View(ledger), split(line)).choices]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("!stress @Lin +2", "stress lin 2"),
        ("tres+1stress", "stress tres 1"),
        ("secret: lin takes 1 stress", "stress lin 1 --secret"),
        ("crawler flees", "away crawler"),
        ("vasquez ammo -1", "fire vasquez"),
        ("Lin (Speed check – 33 vs. 12 – Success)", "check lin speed -d 12"),
        ("lin rename Anna", "rename lin Anna"),
        ("lin hazard add radiation", "hazard add lin radiation"),
        ("note Private Hudson is dead", 'note "Private Hudson is dead"'),
        ("vasquez attack crawler 10 18", "attack vasquez crawler -d 10 --total 18"),
        ("lin lends tres 200", "lend tres 200 --from lin"),
        ("lin presta 200 a tres", "lend tres 200 --from lin"),
        ("vasquez gives lin all her stimpaks", "give lin stimpak --from vasquez --all"),
        ("susurra a lin: el cocinero miente", 'whisper lin "el cocinero miente"'),
        ("fight the crawler", "fight start crawler"),
        ("what do we know about Xiang?", "about Xiang"),
        ('"who has the keycard?"', "about keycard"),
        ("'lin takes 2 stress' --secret", "stress lin 2 --secret"),
        ("Vasquez dead?", "sheet vasquez"),
        ("¿Okonkwo herido?", "sheet okonkwo"),
        ("!attack Crawler claws -t Lin 35", "attack crawler lin -d 35"),
        ("lin velocidad,saca 33", "check lin speed -d 33"),
        ("heal tres 5hp", "heal tres 5"),
        ("give vasquez 3stress", "stress vasquez 3"),
        ("give vasquez 9mm", "give vasquez 9mm"),
        ("log 10", "log --last 10"),
        ("susurra a lin: no lo mates", 'whisper lin "no lo mates"'),
        ("secret roll 1d10 -d 4", "roll 1d10 --secret -d 4"),
        ("tirada secreta de 1d10 -d 4", "roll 1d10 --secret -d 4"),
    ],
)
def test_a_line_with_no_guess_is_sure(ledger, line, meant):
    assert grade(View(ledger), line, [meant])[0] == "sure"


@pytest.mark.parametrize(
    ("line", "meanings"),
    [
        ("lin taks 4 damge", ["damage lin 4"]),
        (
            "lin combat + zoology",
            ["check lin combat --skill zoology", "check lin combat --skill zoology --adv"],
        ),
        ("round 3", ["round", "round 3"]),
        ("lin recupera 2", ["heal lin 2", "recover lin -d 2"]),
        ("lin rests 8", ["rest lin -d 8", "wait 8h"]),
        ("lin takes 2", ["damage lin 2", "stress lin 2"]),
        ("vasquez gives lin her stimpaks", ["give lin stimpak --from vasquez --count 2"]),
        ("oxígeno a 8", ["counter set Oxygen 8"]),
        ("los tres ganan 1 de estres", ["stress all 1", "stress tres 1"]),
        ("lin leaves", ["away lin"]),
        ("damage vasquez okonkwo lin 4", ["damage vasquez,okonkwo,lin 4"]),
        ("attack lin <- crawler", ["attack crawler lin"]),
        ("split 900cr between lin and tres", ["pay lin,tres 450", "charge lin,tres 900 --split"]),
        ("lin finds 2 stimpaks and a laser cutter", ['give lin stimpak --count 2\ngive lin "laser cutter"']),
        ("lin takes 5 damage and gains 1 stress", ["damage lin 5\nstress lin 1"]),
        ("everyone takes shore leave", ["shore-leave all --port B"]),
        ("dont tell em tres gets 1 stress", ["stress tres 1 --secret"]),
        ("whisper linn You hear ticking", ['whisper lin "You hear ticking"']),
        ("Tell Lin privately that the eggs are warm", ['whisper lin "the eggs are warm"']),
        ("cuéntale a Lin en secreto que la puerta cede", ['whisper lin "la puerta cede"']),
        ("loose end: the missing shuttle", ['thread add "the missing shuttle"']),
        ("trama abierta: el minero desaparecido", ['thread add "el minero desaparecido"']),
        ("vasquez combat 44 millitary training", ["check vasquez combat --skill military-training -d 44"]),
    ],
)
def test_a_guess_is_offered_and_not_recorded(ledger, line, meanings):
    grades = [grade(View(ledger), line, meant.splitlines())[0] for meant in meanings]
    assert set(grades) <= {"first", "among"}, offered(ledger, line)


@pytest.mark.parametrize(
    ("owed", "line", "meant"),
    [
        ("check lin speed", "Lin: Ugh, 58.", "check lin speed -d 58"),
        ("check lin speed", "@Lin 🎲 Result: 1d100 (58) Total: 58", "check lin speed -d 58"),
        ("check lin speed", "Lin Roll: [58] Result: 58", "check lin speed -d 58"),
        ("check all speed", "They all failed.", "check all speed --ruled failure --reason x"),
        ("heal lin 1d10+1", "lin total 7", "settle lin --total 7"),
        ("heal lin 1d10+1", "lin 7", "settle lin --total 7"),
        ("damage lin 2d10", "14", "settle lin --total 14"),
    ],
)
def test_an_answer_to_what_is_owed(copy, owed, line, meant):
    copy.do(owed)
    with Ledger.open(copy.where) as ledger:
        assert grade(View(ledger), line, [meant])[0] in ("sure", "first", "among"), offered(ledger, line)


def test_an_entry_and_its_right_face_amend_it(copy):
    number = copy.json("lin speed 83")["entry"]
    copy.do(f"{number} was 12")
    # The Check now succeeds, so it no longer costs a point of Stress.
    assert copy.sheet("lin")["stress"] == 4


def test_no_offer_drops_a_number_or_one_of_several_items(ledger):
    assert all("5" in row and "1" in row for row in offered(ledger, "lin takes 5 damage and gains 1 stress"))
    rows = offered(ledger, "lin finds 2 stimpaks and a laser cutter")
    assert all("stimpak" in row and "cutter" in row for row in rows)
    assert not any(row.startswith("set") for row in offered(ledger, "crawler does 10 damage"))


@pytest.mark.parametrize(
    "line",
    [
        "lin didnt take the 3 dmg",
        "if lin fails she takes 10 damage",
        "¿lin recibe 3 de daño?",
        "¿Me recuerdas qué ha pasado?",
    ],
)
def test_a_negation_a_condition_or_a_question_is_offered_no_recording(ledger, line):
    assert not any(choice.records for choice in read(View(ledger), split(line)).choices)


def test_a_script_is_refused_with_the_readings_and_takes_round_as_a_count(copy):
    refusal = copy.refuse("lin takes 2")
    assert "\n  damage lin 2" in refusal and "\n  stress lin 2" in refusal
    assert copy.json("round 3")["command"] == {"do": "round", "count": 3}


def test_a_choice_of_several_commands_records_all_or_none(copy):
    printed = []
    with closing(Context(Screen(printed.append), Screen(len), carry_out)) as ctx:
        ctx.campaign, ctx.nested = str(copy.where), True
        with pytest.raises(Refused):
            carry_out_choice(ctx, Choice.of(["stress", "lin", "1"], ["drop", "lin", "revolver"]))
        assert (printed, copy.sheet("lin")["stress"]) == ([], 4)
        carry_out_choice(ctx, Choice.of(["stress", "lin", "1"], ["damage", "lin", "5"]))
    assert (copy.sheet("lin")["stress"], copy.sheet("lin")["health"]) == (5, 9)


def test_a_preview_records_nothing_rolls_nothing_and_names_nothing_hidden(copy):
    before = copy.json("verify")["entries"]
    assert copy.json(["preview", "oxygen -4"]) == {
        "sure": True,
        "readings": [{"lines": ["counter change Oxygen -4"], "effect": "Oxygen · 12 → 8 · public"}],
    }
    assert copy.json(["preview", "lin speed roll"])["readings"][0]["effect"].startswith("will roll")
    assert copy.json(["preview", "lin takes 2"])["sure"] is False
    for line in ("stal", "stal takes 5 damage", "stalkr takes 5", "sheet stalkre x y", "who is stalkr?"):
        assert "stalker" not in copy.do(["preview", line]).lower(), line
    assert "Health 20 → 15" in copy.do(["preview", "stal takes 5 damage", "--secrets"])
    assert copy.json("verify")["entries"] == before


def test_lines_in_four_voices(ledger):
    """These were used for tuning, so the rates guard against a step back and say nothing of new lines."""
    found = [
        mark for _, mark, _ in graded(ledger, Path(__file__).with_name("voices.jsonl")) if mark != "void"
    ]
    shares = rates(found)
    assert shares["first"] > 0.85 and shares["wrong at once"] == 0


def test_an_item_that_was_named_in_the_plural_is_found_in_the_singular(copy):
    copy.do("lin picks up 2 flares", "lin drops a flare")
    assert copy.sheet("lin")["items"] == [{"id": "flares", "count": 1}]


def test_a_question_about_a_stimpak_is_about_the_item(copy):
    copy.do("stimpak lin --roll")
    assert "Vasquez" in copy.do(["who has a stimpak?"]).partition("#")[0]
