"""What a rules file adds is spoken of, and completed, as the book's own lists are."""

import pytest

from cli.language.lines import split
from cli.language.parser import parse
from cli.language.suggest import suggest
from ledger import Ledger, Refused
from projections.view import View
from tests.cli.fresh_lines import set_scene, understand

RULES = """
[[tables."Cargo hold"]]
roll = "1-6"
name = "Crates"
[[tables.bodega]]
roll = "1-6"
name = "Cajas"
[items."Lead coat"]
price = 300
ap = 2
[items."rail gun"]
price = 300
damage = "3d10"
[items."café solo"]
price = 3
[treatments."Gene splice"]
price = 100
[jobs.Smuggler]
salary = 1000
combat = 20
instinct = 30
wounds = 1
[hazards.Spores]
each_hour = [{ do = "stress", amount = 1 }]
"""


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "house.toml").write_text(RULES, encoding="utf-8")
    table = set_scene(folder / "campaign.mledger")
    table.do(["rules", "load", str(folder / "house.toml")], "hazard add mags spores")
    return table


@pytest.fixture
def view(scene):
    with Ledger.open(scene.where) as ledger:
        yield View(ledger)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("roll cargo hold", 'roll "Cargo hold"'),
        ("roll cargo hold 2", 'roll "Cargo hold" -d 2'),
        ("roll on cargo hold secret", 'roll "Cargo hold" --secret'),
        ("roll on the cargo hold table", 'roll "Cargo hold"'),
        ("rook rolls on cargo hold", 'roll "Cargo hold" --who rook'),
        ("roll cargo hold for everyone", 'roll "Cargo hold" --who all'),
        ("tira en bodega", "roll bodega"),
        ("iñigo tira en la tabla de bodega y saca 4", "roll bodega --who iñigo -d 4"),
        ("rook buys a lead coat", 'buy rook "Lead coat"'),
        ("rook buys 2 rail guns", 'buy rook "rail gun" --count 2'),
        ("mags finds a lead coat", 'give mags "Lead coat"'),
        ("iñigo compra un cafe solo", 'buy iñigo "café solo"'),
        ("rook gets a gene splice", 'treat rook "Gene splice"'),
        ("treat rook gene splice", 'treat rook "Gene splice"'),
        ("we hire a smuggler called Dex", "hire Dex Smuggler"),
        ("rook is exposed to spores", "hazard add rook Spores"),
        ("mags leaves the spores", "hazard remove mags Spores"),
    ],
)
def test_a_phrase_names_an_added_row(view, line, meant):
    assert parse(understand(view, split(line))).value == parse(split(meant)).value


@pytest.mark.parametrize("line", ["rook checks the cargo hold", "rook does not roll on cargo hold"])
def test_the_name_of_a_table_is_not_enough_for_a_roll(view, line):
    with pytest.raises(Refused):
        understand(view, split(line))


@pytest.mark.parametrize(
    ("before", "begun", "offered"),
    [
        ("roll", "car", "cargo-hold"),
        ("buy rook", "lea", "lead-coat"),
        ("buy rook", "rai", "rail-gun"),
        ("buy rook", "caf", "cafe-solo"),
        ("treat rook", "gen", "gene-splice"),
        ("hire Dex", "smu", "smuggler"),
        ("hazard add rook", "spo", "spores"),
    ],
)
def test_tab_offers_an_added_row_in_a_form_that_works(scene, view, before, begun, offered):
    assert suggest(view, "en", before.split(), begun) == [offered]
    dice = "--roll" if before.startswith(("roll", "hire")) else ""
    assert scene.run(f"{before} {offered} --dry-run {dice}").status == 0
