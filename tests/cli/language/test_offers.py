"""What a menu offers for amendments, wrong names, several clauses and numbers with two meanings."""

import pytest

from cli.language.lines import split
from cli.language.reader import read
from ledger import Ledger
from projections.view import View
from tests.cli.language.score import grade, set_scene


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return set_scene(tmp_path_factory.mktemp("scene") / "campaign.mledger")


@pytest.fixture
def view(scene):
    with Ledger.open(scene.where) as ledger:
        yield View(ledger)


def rows(view, line):
    return [choice.lines() for choice in read(view, split(line)).choices]


@pytest.mark.parametrize("replacement", ["stress lin 2", "lin stress 2", "lin gana 2 de estrés"])
def test_a_replacement_uses_the_names_of_its_entry(tmp_path, replacement):
    table = set_scene(tmp_path / "campaign.mledger")
    number = table.json("stress lin 1")["entry"]
    table.do("rename lin Walrus", f"amend {number} '{replacement}' --reason slip --accept")
    assert table.sheet("walrus")["stress"] == 6


def test_an_unclear_replacement_is_offered_as_amendments(view):
    offered = rows(view, f"amend {view.at} 'lin takes 2' --reason slip")
    assert offered[:2] == [
        [f'amend {view.at} "{command} lin 2" --reason slip'] for command in ("damage", "stress")
    ]


@pytest.mark.parametrize("line", ["sheet ana", "stress cy 1", "ficha ana"])
def test_a_command_with_an_unknown_name_is_not_offered_as_a_note(view, line):
    reading = read(view, split(line))
    assert (list(reading.choices), reading.refusal.key) == ([], "error.unknown_name")


def test_choices_are_not_introduced_by_the_nearest_command(tmp_path):
    table = set_scene(tmp_path / "campaign.mledger")
    table.do("check lin speed")
    with Ledger.open(table.where) as ledger:
        reading = read(View(ledger), ["eighteen"])
    assert reading.choices and "not a command" not in str(reading.refusal)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("move lin to the bridge and give her 1 stress", ["move lin bridge", "stress lin 1"]),
        ("mueve a lin al puente y dale 1 de estrés", ["move lin puente", "stress lin 1"]),
        ("lin goes to the bridge and takes 2 damage", ["move lin bridge", "damage lin 2"]),
    ],
)
def test_no_offer_drops_a_clause_with_a_command_of_its_own(view, line, meant):
    assert [row for row in rows(view, line) if not row[0].startswith("note")] == [meant]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("crawler atacks vasquez 15 dmg", ["crawler", "vasquez"]),
        ("vasquez n lin take 4 dammage", ["vasquez", "lin"]),
        ("tanto Lin como Okonkwo ganan 1 de estrés", ["lin", "okonkwo"]),
        ("Vasquez's burst tears into the Crawler for 17 points of damage.", ["vasquez", "crawler"]),
        ("lin rests 8", ["lin"]),
    ],
)
def test_every_offer_has_every_name_in_its_command_or_its_remark(view, line, names):
    offered = [" ".join(row).lower() for row in rows(view, line)]
    assert len(offered) > 1 and all(name in row for row in offered for name in names)


@pytest.mark.parametrize("option", ["--note ouch", "--note=ouch", "--nota ouch"])
def test_a_typed_note_replaces_the_remark_and_stays_public(view, option):
    [command] = read(view, split(f"crawler atacks lin 5 dmg {option}")).choices[0].commands
    assert (command.words, command.who, command.note, command.keep) == ("damage", "lin", "ouch", False)


def test_the_remark_that_keeps_a_hidden_attackers_name_is_not_shown_to_players(tmp_path):
    table = set_scene(tmp_path / "campaign.mledger")
    with Ledger.open(table.where) as ledger:
        [line] = rows(View(ledger), "stalker deals 15 to okonwko")[0]
    number = table.json(line)["entry"]
    assert "stalker deals" in table.do(f"show {number}")
    assert "stalker" not in table.do("log --players --json").lower()


@pytest.mark.parametrize(
    "line",
    [
        *("power drops by 1", "reduce power by 3", "la energía baja 1", "sube la energía 2"),
        *("oxigen drops by 1", "lin helth goes up by 2", "la salud de lin baja 2"),
    ],
)
def test_a_change_is_not_offered_as_a_total(view, line):
    assert not [row for row in rows(view, line) if row[0].startswith(("set ", "counter set "))]


@pytest.mark.parametrize("line", ["counter add oxygen 5", "contador sumar oxygen 5"])
def test_adding_to_a_counter_does_not_set_it(view, line):
    assert grade(view, line, ["counter change oxygen 5"])[0] == "first"


@pytest.mark.parametrize(
    "line",
    [
        *(f"counter {verb} heat 2" for verb in ("remove", "lower", "raise", "spend", "list", "minus")),
        *(f"contador {verb} calor 2" for verb in ("quitar", "bajar", "subir")),
    ],
)
def test_a_verb_does_not_become_part_of_a_new_counters_name_unasked(view, line):
    assert not read(view, split(line)).sure


@pytest.mark.parametrize("line", ["tres stress 6", "Tres estrés 6"])
def test_stress_above_the_present_figure_may_be_a_total(view, line):
    assert grade(view, line, ["stress tres 6"])[0] == "first"
    assert grade(view, line, ["set tres stress 6 --reason x"])[0] == "among"
    assert read(view, split(line), can_ask=False).only()[::2] == ["stress", "6"]


@pytest.mark.parametrize(
    "line",
    ["lin stress 4", "lin stress +6", "lin takes 6 stress", "stress lin 6", "lin y tres ganan 1 de estrés"],
)
def test_a_clear_gain_is_not_asked_about(view, line):
    assert read(view, split(line)).sure


@pytest.mark.parametrize("line", ["Los otros tres ganan uno de estrés", "tres ganan 1 de estrés"])
def test_a_name_that_may_be_a_count_is_a_guess(view, line):
    assert not read(view, split(line)).sure


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Location: cargo bay", 'move all "cargo bay"'),
        ("lugar Hangar 7", 'move all "Hangar 7"'),
        ("van a la bodega", "move all bodega"),
        ("fuel 5", "set petrel fuel 5 --reason x"),
        ("vasquez herida +1", "wound vasquez"),
        ("||stalker -5 pv||", "damage stalker 5"),
        ("Lin no aguanta más y hace una tirada de pánico, le sale un 4", "panic lin -d 4"),
    ],
)
def test_a_guess_is_offered(view, line, meant):
    assert grade(view, line, [meant])[0] in ("first", "among")
