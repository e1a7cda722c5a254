"""A creature that its file marks as hidden enters hidden."""

import json
from pathlib import Path

import pytest

from tests.ledger.importing.reading import SHEET, check, saved

EDGE_CASES = Path(__file__).parent / "edge_cases"
RAT = "Combat: 10\nInstinct: 15\n"
THING = "Combat: 50\nInstinct: 40\n"
CSV = "Name,Combat,Instinct"
RAT_TREE = {"name": "Rat", "combat": 10, "instinct": 15}
THING_TREE = {"name": "Thing", "combat": 50, "instinct": 40}
ACTORS = [
    {"name": name, "type": "creature", "system": {"stats": {"combat": {"value": 50}}}}
    for name in ("Rat", "Thing (Hidden)")
]


@pytest.mark.parametrize("name", ["hidden-key.yaml", "hidden-column.csv"])
def test_a_hidden_creature_is_not_in_the_players_export(table, name):
    check(table, saved((EDGE_CASES / name).read_bytes()), {"hidden": True})
    table.do("export -o players.jsonl")
    assert not {"Creeper", "Lurker"} & set(Path("players.jsonl").read_text().split('"'))


@pytest.mark.parametrize(
    "text",
    [
        f"{CSV},Hidden\nRat,10,15,no\nThing,50,40,TRUE",
        f"{CSV},¿Oculto?\nRat,10,15,\nThing,50,40,sí",
        f"{CSV},Hidden\nRat,10,15,0\nThing,50,40,until act 2",
        f"{CSV},Visible\nRat,10,15,yes\nThing,50,40,no",
        f"{CSV},Status\nRat,10,15,not hidden\nThing,50,40,hidden",
        f"{CSV}\nRat,10,15\nThing (hidden),50,40",
        f"{CSV}\nRat,10,15\nThing [oculta],50,40",
        f"{CSV}\nRat,10,15\nHidden creatures,,\nThing,50,40",
        "Name,Rat,Thing\nCombat,10,50\nInstinct,15,40\nHidden,,x",
        "# Foes\n|Name|Combat|Instinct|Hidden|\n|-|-|-|-|\n|Rat|10|15||\n|Thing|50|40|x|",
        f"Name: Rat\n{RAT}Hidden: no\n\nName: Thing\n{THING}Hidden: yes",
        f"Name: Rat\n{RAT}\nName: Thing\n{THING}Oculto",
        f"Name: Rat\n{RAT}\nHidden: yes\nName: Thing\n{THING}",
        f"Name: Rat\n{RAT}\nHidden creatures\n\nName: Thing\n{THING}",
        *(
            f"Name: Rat\n{RAT}- [ ] Hidden\n\nName: Thing\n{THING}{mark}"
            for mark in ("Hidden = true", "**Hidden** yes", "\n**Hidden**", "Notes: keep hidden until act 2")
        ),
        f"Name: Rat\n{RAT}Abilities: Stays hidden in vents\nName: Thing (hidden from players)\n{THING}",
        f"## Rat\n{RAT}\nHidden creatures\n\n## Thing\n{THING}",
        f"{CSV},Hidden (y/n)\nRat,10,15,n\nThing,50,40,y",
        f"{CSV},Oculto al empezar\nRat,10,15,no\nThing,50,40,sí",
        f"Rat\n{RAT}\nThing (hidden)\n{THING}",
        f"# Rat\n{RAT}# Thing (hidden)\n{THING}",
        f"# Rat\n{RAT}# Thing\n{THING}Tags: #boss #hidden",
        f"# Rat\n{RAT}# Thing\n{THING}## Abilities\n- Spits\n- Hidden: true",
        f"# Seen\n## Rat\n{RAT}# Criaturas ocultas\n## Thing\n{THING}",
        f"**Rat**\n{RAT}\n**Hidden**\n\n**Thing**\n{THING}",
        "Rat [C:10 I:15 W:1]\nThing (hidden) [C:50 I:40 W:2]",
        "Rat [C:10 I:15 W:1]\nThing [C:50 I:40 W:2] hidden",
        "Rat [C:10 I:15 W:1]\nHidden:\nThing [C:50 I:40 W:2]",
        "Rat [C:10 I:15 W:1]\n## Hidden\n- Thing [C:50 I:40 W:2]",
        json.dumps([RAT_TREE | {"hidden": False}, THING_TREE | {"isHidden": True}]),
        json.dumps([RAT_TREE, THING_TREE | {"tags": ["boss", "hidden"]}]),
        json.dumps([RAT_TREE, THING_TREE | {"meta": {"hidden": True}}]),
        json.dumps([RAT_TREE, THING_TREE | {"visibility": "gm"}]),
        json.dumps({"seen": [RAT_TREE], "hidden_creatures": [THING_TREE]}),
        json.dumps({"deck1": [RAT_TREE], "deck2": {"hidden": True, "foes": [THING_TREE]}}),
        json.dumps({"Rat": "C:10 I:15", "ocultos": {"Thing": "C:50 I:40"}}),
        json.dumps(ACTORS),
    ],
)
def test_only_the_marked_creature_is_hidden(table, text):
    check(table, saved(text), {"name": "Rat", "hidden": False}, {"name": "Thing", "hidden": True})


def test_front_matter_hides_every_creature_of_its_note(table):
    text = f"---\nhidden: true\n---\n# Rat\n{RAT}# Thing\n{THING}"
    check(table, saved(text), {"hidden": True}, {"hidden": True})


def test_a_player_character_is_never_hidden(table):
    assert "Hidden: yes" in check(table, saved(f"{SHEET}Hidden: yes"), {"hidden": False})


def test_a_creature_that_the_players_have_seen_is_named_in_a_warning(table):
    table.do(saved(f"Name: Thing\n{THING}"))
    assert "can already see it" in check(table, saved(f"Name: Thing (hidden)\n{THING}"), {"hidden": False})
