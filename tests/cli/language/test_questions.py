"""Questions about the story, and lines that open and close its threads."""

import pytest

from cli.language.lines import split
from cli.language.parser import parse
from cli.language.reader import read
from ledger import Ledger
from projections.view import View
from tests.cli.language.score import set_scene


@pytest.fixture(scope="module")
def view(tmp_path_factory):
    table = set_scene(tmp_path_factory.mktemp("scene") / "campaign.mledger")
    table.do("npc add Hollis", "npc add Xiang", "give lin keycard", "condition add lin nightmares")
    table.do('thread add "feed the walrus" --about hollis', 'thread add "buscar la morsa"')
    with Ledger.open(table.where) as ledger:
        yield View(ledger)


MEANINGS = {
    "about keycard": ["who has the keycard?", "where is the keycard?", "who had the keycard?"],
    "about tarjeta": ["¿quién tiene la tarjeta?", "¿dónde está la tarjeta?", "¿quién tenía la tarjeta?"],
    "about Lin nightmares": [
        "when did Lin get Nightmares?",
        "¿cuándo le dieron Pesadillas a Lin?",
        "¿desde cuándo tiene Lin Pesadillas?",
    ],
    "about Xiang": [
        "what do we know about Xiang?",
        "¿qué sabemos de Xiang?",
        "where did we meet Xiang?",
        "¿dónde conocimos a Xiang?",
    ],
    "stats": [
        "who rolled worst?",
        "who is the unluckiest?",
        "¿quién tiró peor?",
        "¿quién tiene peor suerte?",
    ],
    "about Hollis": [
        "what did we promise Hollis?",
        "¿qué le prometimos a Hollis?",
        "who is Hollis?",
        "¿quién es Hollis?",
        "tell me about Hollis",
        "háblame de Hollis",
    ],
    "about nightmares": ["who has Nightmares?", "¿quién tiene Pesadillas?"],
    "about stimpak": ["who has stimpaks?", "¿quién tiene estimulantes?"],
    "about Prospero": ["what happened at Prospero?", "when were we at Prospero?"],
    "about Próspero": ["¿qué pasó en Próspero?", "¿cuándo estuvimos en Próspero?"],
    "about Petrel": ["where has the Petrel been?", "¿dónde ha estado la Petrel?"],
    "about Xiang keycard": ["when did Xiang get the keycard?"],
    "about Xiang tarjeta": ["¿cuándo consiguió Xiang la tarjeta?"],
    "about reactor": ["what was that about the reactor?", "¿qué era lo del reactor?"],
    "threads": [
        "what is still open?",
        "what is the job?",
        "open threads",
        "¿cuál es el encargo?",
        "hilos abiertos",
    ],
    'thread add "find the survey team"': ["new job: find the survey team"],
    'thread add "encontrar al equipo"': ["nuevo encargo: encontrar al equipo"],
    'thread close "the walrus"': ["thread close the walrus", "close the walrus thread"],
    'thread close "la morsa"': ["hilo cerrar la morsa", "cierra el hilo de la morsa"],
    "ship travel Petrel 6w --to Prospero": ["Petrel travels 6w to Prospero"],
    "ship jump Petrel --to Próspero": ["la Petrel salta a Próspero"],
}


@pytest.mark.parametrize(("full", "line"), [(full, line) for full in MEANINGS for line in MEANINGS[full]])
def test_a_line_about_the_story_is_its_command(view, full, line):
    assert parse(read(view, split(line)).only()) == parse(split(full))


@pytest.mark.parametrize("line", ["we promise Hollis to bring his tags", "le prometemos a Hollis sus placas"])
def test_a_promise_is_offered_as_a_thread(view, line):
    reading = read(view, split(line))
    assert not reading.sure
    assert reading.choices[0].commands == [parse(["thread", "add", line, "--about", "Hollis"]).value]
