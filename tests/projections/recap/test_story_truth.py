"""A recap puts each event in the right place and order, and says it of the right person."""

import pytest

from tests.projections.recap.test_recap import in_order
from tests.projections.recap.test_story import LURKER, story

SHIP = "ship add Heron --thrusters 35 --battle 45 --systems 40"
KILL = "set ana status dead --reason Vacuum"


def headings(table, options=""):
    """The place that each sentence stands under."""
    place, under = None, {}
    for line in story(table, options):
        place = line[4:] if line.startswith("### ") else None if line.startswith("#") else place
        under[line] = place
    return under


@pytest.mark.parametrize(
    ("lines", "sentence", "place"),
    [
        (["move ana Dock", "move bo Bridge", KILL], "Ana dies. “Vacuum”", "Dock"),
        (["move bo Bridge", KILL], "Ana dies. “Vacuum”", "Where the crew started"),
        (
            ["move ana Dock", "move bo Bridge", "move bo none"],
            "Bo returns to where the crew started.",
            "Where the crew started",
        ),
        (["move ana Dock", "move bo Bridge", "give ana crowbar"], "Ana gets a crowbar.", "Dock"),
        (["move ana Dock", "move bo Bridge", "wait 2h"], "2 hours pass.", "Bridge"),
        (
            ["move ana Dock", "condition add ana Dazed --custom --for 1h", "move bo Bridge", "wait 2h"],
            "2 hours pass.",
            "Bridge",
        ),
        (["move all Dock", "session start", KILL], "Ana dies. “Vacuum”", "Dock"),
        (
            ["move all Dock", "hire Rook pilot -d 3,4", "damage rook 1"],
            "Rook signs on for 3kcr a month.",
            "Dock",
        ),
        (
            ["move ana Dock", "move bo Bridge", LURKER, "note Claws", "attack lurker ana -d 31,2,3"],
            "Lurker enters the story.",
            "Dock",
        ),
        (
            ["move ana Dock", LURKER, "attack lurker ana -d 31,2,3", "move bo Bridge", "damage lurker 30"],
            "Lurker dies",
            "Dock",
        ),
        (
            ["move ana Dock", "move bo Bridge", "attack bo ana --damage 14 --type blunt -d 12,0"],
            "Ana takes a Wound",
            "Dock",
        ),
        (
            [SHIP, "move ana Heron", "move bo Dock", "ship refuel heron 1 --free"],
            "Heron takes on 1 Fuel.",
            "Heron",
        ),
    ],
)
def test_a_beat_stands_under_the_place_where_it_happened(crew, lines, sentence, place):
    crew.do(*lines)
    assert headings(crew)[sentence] == place


def test_a_routine_roll_begins_no_scene(crew):
    crew.do("move ana Dock", "move bo Bridge", "check ana speed -d 12", "stress bo 1")
    assert [line for line in story(crew) if line in ("### Dock", "### Bridge")] == ["### Dock", "### Bridge"]


def test_an_arrival_or_a_creature_is_where_the_warden_put_it(crew):
    crew.do("move all Dock", LURKER, "attack lurker ana -d 31,2,3", "move lurker Vents")
    crew.add("Cy", "--place Brig")
    crew.do("damage lurker 30")
    under = headings(crew)
    assert (under["Cy joins the crew."], under["Lurker dies"]) == ("Brig", "Vents")


def test_the_starting_place_has_a_spanish_heading(crew):
    crew.do("move bo Puente", "stress ana 1")
    assert headings(crew, "--lang es")["Ana suma 1 de Estrés."] == "El punto de partida"


def test_a_fight_opens_with_its_summary_and_tells_a_death_once(crew):
    crew.do(LURKER, "attack lurker ana -d 31,2,3", "attack ana,bo lurker --damage 4 -d 12,80")
    crew.do("attack ana lurker --damage 30 -d 12")
    told = "\n".join(story(crew))
    assert in_order(told, "Ana lands 2 hits; Lurker lands a hit. In all", "Lurker dies")
    assert "killed" not in told
    assert in_order(
        crew.do("recap --lang es"), "Ana acierta 2 veces; Lurker acierta una vez.", "Lurker muere"
    )


@pytest.mark.parametrize(
    ("lines", "english", "spanish"),
    [
        (["stress ana 2"], "Ana gains 2 Stress.", "Ana suma 2 de Estrés."),
        (["stress ana 1", "stress bo 1"], "Ana and Bo gain 1 Stress.", "Ana y Bo suman 1 de Estrés."),
        (["stress ana 3", "stress ana -1"], "Ana sheds 1 Stress.", "Ana se quita 1 de Estrés."),
        (["stress ana 1d5", "note x", "settle ana -d 4"], "Ana gains 4 Stress.", "Ana suma 4 de Estrés."),
    ],
)
def test_stress_without_a_save_is_told(crew, lines, english, spanish):
    crew.do(*lines)
    assert english in story(crew) and spanish in story(crew, "--lang es")


@pytest.mark.parametrize(
    ("cause", "sequel", "recalled"),
    [
        (
            "save ana,bo fear -d 88,99",
            "panic bo -d 20",
            "Bo critically fails a Fear Save and gains 1 Stress.",
        ),
        ("save ana,bo fear -d 12,99", "panic bo -d 1", "Bo critically fails a Fear Save and gains 1 Stress."),
        ("wound ana,bo --type blunt", "settle ana -d 2", "Ana takes a Wound."),
    ],
)
def test_earlier_retells_only_whoever_owed_the_roll(crew, cause, sequel, recalled):
    crew.do("stress all 5", cause, "session start", sequel)
    assert [line for line in story(crew) if "Earlier" in line] == [f"Earlier: {recalled}"]
    [spanish] = (line for line in story(crew, "--lang es") if "Antes:" in line)
    assert [name for name in ("Ana", "Bo") if name in spanish] == recalled.split()[:1]


def test_earlier_retells_the_ship_whose_roll_made_the_crew_owe_one(crew):
    crew.do(SHIP, "move all Heron", "check heron thrusters -d 88", "session start", "panic bo -d 20")
    [recalled] = (line for line in story(crew) if "Earlier" in line)
    assert "Heron critically fails a Thrusters Check" in recalled and "Ana" not in recalled


@pytest.mark.parametrize(
    ("lang", "name", "sentences"),
    [
        ("en", "the rats", ["The rats enter the story.", "the rats suffer 30 damage", "The rats die"]),
        ("en", "the swarm of rats", ["The swarm of rats enters the story.", "The swarm of rats dies"]),
        ("es", "las ratas", ["Las ratas entran en escena.", "reciben 30 de daño y", "Las ratas mueren"]),
    ],
)
def test_a_verb_agrees_with_a_plural_name(crew, lang, name, sentences):
    crew.do(f'npc add "{name}" "C:55 Bite 2d10 I:45 W:2(15)"', f'attack "{name}" ana -d 31,2,3')
    crew.do(f'attack ana "{name}" --damage 30 -d 12')
    for reader in ("", "--warden"):
        told = crew.do(f"recap --lang {lang} {reader}")
        assert [sentence for sentence in sentences if sentence not in told] == []


def test_a_change_of_credits_is_in_one_unit(crew):
    crew.do("pay ana 2150", "pay bo 2kcr", "session start", "charge ana 1500", "pay bo 1500")
    told = crew.do("recap --session 1")
    assert "Credits 2,150cr → 650cr" in told and "Credits 2kcr → 3.5kcr" in told
    assert "Créditos 2.150cr → 650cr" in crew.do("recap --session 1 --lang es")
    assert "Credits 2,150cr → 650cr" in crew.do("log")
    assert "Credits 0 → 3.5kcr" in crew.do("recap")
