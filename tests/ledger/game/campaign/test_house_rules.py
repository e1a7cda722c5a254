"""Options, rules files, and auditing under the rules of the day."""

import re
from pathlib import Path

import pytest

from ledger import Ledger, Refused, read_rules
from ledger.game.campaign.decide import LoadRules
from ledger.game.campaign.rules.file import parse_rules
from ledger.game.campaign.rules.options import OPTIONS
from ledger.game.core.panic import Panic
from ledger.store.locations import open_store
from tests.ledger.game.sheets import changes, explained, look
from tests.support import REPOSITORY

ROOT = REPOSITORY
EXAMPLE = ROOT / "examples" / "house-rules.toml"
CRITICAL_HIT = "attack bo ana --weapon revolver --anti-armor -d 11"


def load(table, text):
    Path("rules.toml").write_text(text, encoding="utf-8")
    return table.do("rules load rules.toml")


def panic_table(effects):
    return f'[[panic]]\nroll = "1-20"\nname = "Odd"\neffects = [{effects}]\n'


@pytest.mark.parametrize(
    ("rule", "line", "changed"),
    [
        ("equal_succeeds yes", "check ana combat -d 35", {}),
        ("skill_bonuses 5,10,15", "check ana combat --skill art -d 40", {"stress": 6}),
        ("skills_on_saves no", "save ana fear --skill art -d 45", {"stress": 6}),
        ("advantage_picks number", "check ana combat --adv -d 55,56", {"stress": 6, "owed": ["panic"]}),
        ("max_stress 10", "stress ana 7", {"stress": 10, "sanity": 28}),
        ("panic_row new_roll", "panic ana -d 2,14", {"min_stress": 4}),
        ("cover layered", "damage ana 12 --cover light", {}),
        ("armor_holds_on_equal sí", "damage ana 7", {}),
        ("max_wounds death", "wound ana --type bleeding -d 1", {"wounds": 2, "status": "dead"}),
        ("critical_damage advantage", f"{CRITICAL_HIT},2,6", {"ap": 0, "health": 13}),
        ("critical_damage double", f"{CRITICAL_HIT},6", {"ap": 0, "health": 6}),
        ("critical_damage maximum", CRITICAL_HIT, {"ap": 0, "health": 9}),
    ],
)
def test_an_option_changes_a_ruling_and_the_audit_can_say_so(table, rule, line, changed):
    table.add("Ana", "--skill art", stress=5, ap=7, health=20, wounds=1)
    table.add("Bo")
    table.do(f"rules set {rule}")
    assert changes(table, line).get("Ana", {}) == changed
    table.do("check bo speed -d 10", "rules reset")
    assert table.findings() == []
    assert table.findings("--against book") == [(5, "house_rule")]


def test_rules_shows_what_differs_and_book_puts_one_option_back(crew):
    crew.do("check ana combat -d 35", "rules set equal_succeeds yes", "rules set cover layered")
    crew.do("rules set cover book")
    assert crew.json("rules")["house"] == {"equal_succeeds": True}
    assert (look(crew, "ana", "stress"), crew.findings("--against book")) == (3, [])


def test_a_lower_maximum_brings_stress_down_to_it(table):
    table.add("Ana", stress=15, min_stress=12)
    assert changes(table, "rules set max_stress 10") == {"Ana": {"stress": 10, "min_stress": 10}}


def test_the_example_file(crew):
    crew.do(["rules", "load", str(EXAMPLE)], "stress ana 10")
    assert "saying your name" in crew.do("panic ana -d 12")
    crew.do("wound ana --type fire -d 5,4", "round 4 -d 1,2,3")
    assert look(crew, "ana", "body", "health", "conditions") == (31, 6, {"haunted": None})
    crew.do("wound ana --type fire -d 9")
    assert "You cough" in crew.do("vitals ana -d 2,3,7")
    assert look(crew, "ana", "status", "health") == ("active", 9)
    assert "[-] from Groggy" in crew.do("check ana speed -d 1,2")
    crew.do("set ana status down --reason x")
    assert changes(crew, "vitals ana -d 7")["Bo"] == {"owed": ["save"]}
    assert explained(crew)


def test_the_manual_names_every_option_and_its_files_load(table):
    page = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
    assert [name for name in OPTIONS if f"`{name}`" not in page] == []
    files = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert files
    for text in files:
        assert "House rule" in load(table, text)


def test_the_log_holds_the_table_so_the_file_may_go(crew):
    load(crew, panic_table('{ do = "change", field = "fuerza", amount = -5, to = "crew" }'))
    Path("rules.toml").unlink()
    crew.do('npc add Beast "C:65 I:55 W:1"')
    assert changes(crew, "panic ana -d 1") == {"Bo": {"strength": 30}}
    assert crew.findings("--against book") == [(6, "house_rule")]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
        lambda text: f"```toml\n{text}```\n".encode(),
        lambda text: re.sub(r'"(.*?)"', r"“\1”", text).replace(" = ", "\u00a0= ").encode(),
    ],
)
def test_a_file_as_people_save_it_equals_a_clean_one(saved):
    text = EXAMPLE.read_text(encoding="utf-8").replace("Fading", "Agonía")
    Path("clean.toml").write_bytes(text.encode())
    Path("saved.toml").write_bytes(saved(text))
    assert read_rules("saved.toml") == read_rules("clean.toml")


DEATH_ROW = '[[death]]\nname = "x"\nroll = "{}"\n'.format
BAD_FILES = {
    "empty": ("# nothing", "sets no rule"),
    "syntax": ("[options]\ncover = layered", "line 2"),
    "section": ("[option]\ncover = 1", "[option]"),
    "option": ("[options]\nluck = 3", "[options] luck: “luck” is not a house-rule option"),
    "value": ('[options]\ncover = "thick"', "[options] cover"),
    "bonuses": ("[options]\nskill_bonuses = [1, 2]", "three numbers"),
    "gap": (DEATH_ROW("0-3") + DEATH_ROW("6-9"), "[[death]]: No row covers these faces: 4, 5"),
    "overlap": (DEATH_ROW("0-5") + DEATH_ROW("5-9"), "[[death]] #2: An earlier row already covers"),
    "face": (DEATH_ROW("1-10"), "between 0 and 9"),
    "nameless": ('[[wounds.gore]]\nroll = "0-9"', "[[wounds.gore]] #1: `name` is missing"),
    "blank": ('[[death]]\nroll = "0-9"\nname = ""', "[[death]] #1, name"),
    "column": ('[[wounds.acid]]\nroll = "0-9"', "[wounds] acid"),
    "wording": ('[wording]\nhunted = "x"', "Haunted"),
    "effect": (panic_table('{ do = "explode" }'), "[[panic]] #1, effects[1]: “explode” is not an effect"),
    "key": (panic_table('{ do = "stress", amount = 1, who = "x" }'), "“who” means nothing"),
    "amount": (panic_table('{ do = "death_save" }, { do = "stress", amount = "x" }'), "effects[2], amount"),
    "mode": (panic_table('{ do = "condition", id = "x", once = true }'), "`mode` is missing"),
    "scope": (panic_table('{ do = "condition", id = "x", mode = "dis", on = [] }'), "effects[1], on"),
    "bleeding": (panic_table('{ do = "condition", id = "Bleeding" }'), 'field = "bleeding"'),
    "long number": ("max_stress = 0x" + "f" * 5000, "too long a number"),
    "long key": ("a." * 50_000 + "a = 1", "too deeply nested"),
    "deep": ("a = " + "[" * 5000, "too deeply nested"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
@pytest.mark.usefixtures("deep_recursion")
def test_a_bad_file_is_refused_with_its_place(kind):
    text, told = BAD_FILES[kind]
    Path("bad.toml").write_text(text)
    with pytest.raises(Refused) as refusal:
        read_rules("bad.toml")
    assert str(refusal.value).startswith("bad.toml")
    assert told in str(refusal.value)
    assert refusal.value.text("es") != str(refusal.value)


def test_a_file_that_is_bad_in_one_place_changes_no_rule(table):
    Path("bad.toml").write_text('[options]\ncover = "layered"\n' + DEATH_ROW("0-8"))
    assert "faces: 9" in table.refuse("rules load bad.toml")


@pytest.mark.parametrize("house", [None, '{ do = "panic_rows", count = 3 }'])
def test_a_chain_ends_even_when_every_die_keeps_it_going(table, house):
    for name in ("Max", "Mia", "Mo"):
        table.add(name, "--class marine", stress=20)
    if house:
        load(table, panic_table(house))
    with Ledger(open_store(table.where), lambda die: 99 if die.sides == 100 else 2) as ledger:
        receipt = ledger.record(Panic("max", roll=True))
    assert 50 < sum("dice" in event.data for event in receipt.entry.events) <= 101
    assert receipt.owed
    assert table.findings() == []


def test_a_row_counts_down_and_leaves_play_last_without_being_told(game):
    rows = {
        "Doom": '{ do = "status", status = "dying" }',
        "Gash": '{ do = "condition", id = "lethal_wound" }',
        "Quit": '{ do = "status", status = "retired" }, { do = "stress", amount = 3 }',
    }
    file = "".join(f'[[tables.{n}]]\nroll = "1-2"\nname = "{n}"\neffects = [{e}]\n' for n, e in rows.items())
    game.add("Cy")
    game.do(LoadRules(parse_rules(file)))
    game.do("roll Doom --who ana -d 1,4", "roll Gash --who bo -d 1,9", "roll Quit --who cy -d 1")
    assert (game.conditions("ana"), game.conditions("bo")) == ({"dying": 4}, {"lethal_wound": 9})
    assert game.look("cy", "status", "stress") == ("retired", 5)


def test_wording_for_an_unknown_row_is_refused():
    with pytest.raises(Refused, match="the id of a table row"):
        parse_rules('[wording]\nzzzzzz = "New words"')
