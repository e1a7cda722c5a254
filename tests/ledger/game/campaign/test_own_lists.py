"""Rules files that extend or replace the lists and tables."""

import re
from pathlib import Path

import pytest

import ledger
from ledger import Refused
from ledger.game.campaign.decide import LoadRules
from ledger.game.campaign.rules.file import parse_rules

RULES = """
[items.estimulante]
price = "1.5kcr"

[items.revolver]
shots = "8"

[items.Harpoon]
price = 900
damage = "2d10"
range = "close"
on_hit = [{ do = "save", stat = "body", mode = "dis", fails = [{ do = "condition", id = "Hooked" }] }]

[items."Lead coat"]
price = 300
ap = 2
stops = ["radiation", "spores"]

[items.Moonshine]
drug = true
effects = [{ do = "chance", percent = 25, then = [{ do = "wounds", amount = 1 }] }]

[treatments.Sauna]
price = 40
choices.calm = [{ do = "stress", amount = -2 }]
choices.body = [{ do = "restore", field = "body", amount = "all" }]

[treatments.medpod]
price = 100

[hazards.Spores]
each_hour = [{ do = "stress", amount = 1 }]
levels = [[], [{ do = "damage", amount = 2 }]]

[hazards."frío extremo"]
each_hour = [{ do = "damage", amount = 1 }]

[tiers.Experto]
years = 1
price = 300
salary = "3kcr"

[ships]
fuel = [10, 20, 30, 40, "5kcr"]
core = 700
jump = 3
repair = "2d6"
bankruptcy = 15
debt = 2

[jobs.Cook]
roll = "60-69"
salary = "1kcr"
combat = 10
instinct = 45
wounds = 1

[ports.d]
price = "1d10x10"
converts = 1

[[megadamage]]
roll = "1-9"
name = "Shudder"
effects = [{ do = "condition", id = "Bent" }, { do = "stress", amount = 2, to = "crew" }]

[[tables."Cargo hold"]]
roll = "00-89"
name = "Crates"

[[tables."Cargo hold"]]
roll = "90-99"
name = "A nest"
effects = [{ do = "stress", amount = 3 }]
"""


@pytest.fixture
def house(game):
    assert game.do(LoadRules(parse_rules(RULES))).public["schema"] == 2
    game.do("pay ana 10kcr")
    return game


def test_a_listed_item_keeps_what_the_file_leaves_out(house):
    house.do("buy ana stimpak", "buy ana revolver", "damage ana 5", "stimpak ana -d 3,1")
    assert house.look("ana", "credits", "health") == (7750, 10)
    assert house["ana"]["weapons"]["revolver"]["shots"] == 8


def test_new_weapons_armor_and_drugs(house):
    house.do("buy ana harpoons", "attack ana bo -d 10,1,2,10,50", 'buy ana "lead coat"')
    assert (house["bo"]["health"], list(house.conditions("bo")), house["ana"]["ap"]) == (9, ["Hooked"], 2)
    assert house.reminders("hazard add ana radiation --level 3") == ["shielded"]
    house.do("give bo moonshine --count 2", "use bo moonshine -d 25")
    assert house.events("use bo moonshine -d 24,5", "overdose.rolled")[0]["doses"] == 2
    assert house["bo"]["wounds"] == 1


def test_new_treatments_jobs_and_ports(house):
    house.do(
        "stress ana 5", "treat ana sauna --choice calm", "treat ana medpod --reason x", "hire Pim cook -d 1,1"
    )
    assert house.look("ana", "stress", "credits") == (5, 9860)
    assert house.look("pim", "wages", "instinct") == (1000, 45)
    house.do("shore-leave ana --port D --pay --into fear -d 6,10,1,1")
    assert house.look("ana", "fear", "credits") == (41, 9800)


def test_a_job_takes_its_faces_from_the_books(house):
    jobs = [house.events(f"hire N{face} roll -d {face}", "job.rolled")[0]["job"] for face in (59, 60, 69, 70)]
    assert jobs == ["marine_grunt", "Cook", "Cook", "pioneer"]


def test_a_tiers_training_and_salary(house):
    house.do("skill add ana computers", "train ana hacking", "wait 1y", "pay ana salary")
    assert house["ana"]["credits"] == 10_000 - 300 + 500 + 3000


def test_new_and_changed_hazards(house):
    house.do('give bo "lead coat"', "hazard add all spores --level 2", "round", "wait 3h")
    assert [house.look(name, "health", "stress") for name in ("ana", "bo")] == [(10, 5), (12, 2)]
    house.do("hazard add ana cold", "wait 2h")
    assert house["ana"]["health"] == 8
    house.do("rules reset", "hazard remove ana cold", "wait 2h", "hazard remove all spores")
    assert (house["ana"]["stress"], house.conditions("ana")) == (7, {})


def test_a_ships_costs(house):
    house.do("ship add Tug --thrusters 1 --battle 1 --systems 1 --class II", "pay tug 20mcr", "damage tug 2")
    house.do("ship refuel tug 3", "ship refuel tug 1 --cores", "ship jump tug", "ship repair tug -d 1,1,1,6")
    house.do("ship bankruptcy tug -d 15")
    assert house.look("tug", "credits", "bankruptcy") == (2 * 10**6 - 60 - 700, 15)
    assert (house.world.day, [debt["amount"] for debt in house["tug"]["debts"].values()]) == (4, [2 * 10**6])


def test_a_new_megadamage_table(house):
    house.do("ship add Tug --thrusters 1 --battle 1 --systems 1", "move ana tug", "damage tug 2")
    assert (list(house.conditions("tug")), house["ana"]["stress"], house["bo"]["stress"]) == (["Bent"], 4, 2)
    house.do("ship repair tug --megadamage 1 --free")
    assert list(house.conditions("tug")) == ["Bent"]
    house.do("ship repair tug --free")
    assert house.conditions("tug") == {}


def test_a_group_rolls_on_a_table_before_anything_follows(game):
    rows = '[[tables.Hold]]\nroll = "1-5"\nname = "Dust"\n[[tables.Hold]]\nroll = "6"\nname = "Eyes"\n'
    game.do(LoadRules(parse_rules(rows + 'effects = [{ do = "save", stat = "fear" }]')))
    rolled = game.events("roll hold --who ana,bo -d 6,2", "table.rolled")
    assert ([roll["name"] for roll in rolled], game.owed("ana")) == (["Eyes", "Dust"], ["save"])


def test_a_table_of_the_campaigns_own(house):
    assert house.events("roll cargo -d 100", "table.rolled")[0]["name"] == "Crates"
    house.do('roll "cargo hold" --who ana -d 90')
    assert house["ana"]["stress"] == 5
    assert house.do("roll cargo --secret -d 95").for_players().events == []
    assert house.events("roll 1d6 -d 4", "dice.rolled")[0]["total"] == 4
    assert "choose from: Cargo hold" in house.refuse("roll galley -d 1")
    house.do("rules reset")
    assert "not an amount" in house.refuse("roll cargo -d 1")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[items.x]\nprice = 1.5", "[items] x, price: “1.5” leaves a fraction"),
        ("[items.x]\nshots = 3", "`damage` is missing"),
        ("[items.revolver]\nap = 3", "both a weapon and armor"),
        ("[items.x]\ncolour = 3", "“colour” means nothing here"),
        ("[items.axe]\n[items.hacha]", "already names this"),
        ('[items.x]\neffects = [{ do = "chance", percent = 5, then = [{ do = "save" }] }]', "not an effect"),
        ("[jobs.Cook]\nsalary = 5", "`combat` is missing"),
        ('[jobs.pilot]\nroll = "1-5"\n[jobs.doctor]\nroll = 5', "faces: 5"),
        ("[jobs.pilot]\nroll = 100", "between 0 and 99"),
        ('[items.x]\nstops = "spores"', "[items] x, stops"),
        ("[hazards.radiation]\neach_round = []", "not both"),
        ("[hazards.no_air]\neach_round = []", "means nothing here"),
        ("[hazards.x]\nlevels = 3", "one for each level"),
        ("[tiers.legend]\nyears = 1", "tier"),
        ("[ships]\nfuel = [1, 2]", "five prices"),
        ('[ships]\nrepair = "1d5+1"', "nothing added"),
        ("[ships]\ndebt = 0", "less than 1"),
        ("[ships]\nhull = 3", "means nothing here"),
        ("[jobs.pilot]\nwounds = 0", "from 1 to 100"),
        ('[[tables.x]]\nroll = "2-6"\nname = "a"', "[[tables.x]]: No row covers these faces: 1"),
        ('[[tables.d6]]\nroll = "1-6"\nname = "a"', "for dice"),
        ('[[megadamage]]\nroll = "1-9"\nname = "a"\neffects = [{ do = "death_save" }]', 'to = "crew"'),
    ],
)
def test_a_bad_file_says_where(text, says):
    with pytest.raises(Refused) as refusal:
        parse_rules(text)
    assert says in refusal.value.text("en")
    assert refusal.value.text("es")


def test_the_manuals_examples_load():
    manual = (Path(ledger.__file__).parents[1] / "docs/house-rules.md").read_text("utf-8")
    names = {name for block in re.findall(r"(?s)```toml\n(.*?)```", manual) for name in parse_rules(block)}
    assert {"table.panic", "roll.Cargo hold", "item.stimpak", "item.Lead coat"} <= names
