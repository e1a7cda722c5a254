"""`import`: what it reads, says and records."""

import io
import json
import sys
from pathlib import Path

import pytest

import ledger
from tests.ledger.importing.test_import_forms import EXAMPLE, FIXTURES

FIGURES = {"Strength": 35, "Speed": 35, "Intellect": 35, "Combat": 35, "Sanity": 30, "Fear": 40, "Body": 35}
FOUNDRY, ASSISTANT = (str(FIXTURES / name) for name in ("foundry.json", "assistant.json"))


def roster(*people):
    """Write crew.csv. Each person has the numbers of `Table.add`, but for the cells given."""
    rows = [{"Name": "Ana", **FIGURES, "Health": 12, **person} for person in people]
    header = list({label: None for row in rows for label in row})
    lines = [header, *([f'"{row.get(label, "")}"' for label in header] for row in rows)]
    Path("crew.csv").write_text("".join(",".join(line) + "\n" for line in lines), encoding="utf-8")
    return "import crew.csv"


def exported(tree):
    Path("export.json").write_text(json.dumps(tree))
    return "import export.json"


def actors():
    return json.loads(Path(FOUNDRY).read_text(encoding="utf-8"))


def pick(sheet, fields):
    return [sheet[field] for field in fields.split()]


# ---- rosters and forum sheets


def test_a_plain_character_is_one_entry_that_audits_clean(table):
    answer = table.json(["import", str(EXAMPLE)])
    assert pick(answer, "entries entry format encoding recorded") == [
        [2, 3, 4, 5],
        5,
        "roster",
        "UTF-8",
        True,
    ]
    assert [event["type"] for event in answer["events"]] == ["character.added"] * 4
    assert [told["sheet"] for told in answer["characters"]] == table.json("crew")
    assert table.findings() == []


def test_defaults_are_those_of_character_add_and_are_told(table):
    line = roster({}, {"Name": "Bo", "Class": "Marine", "Stress": 4})
    ana, bo = (told["defaults"] for told in table.json(f"{line} --dry-run")["characters"])
    assert ana == {"class": None, "armor": None, "wounds": 0, "max_wounds": 2, "stress": 2, "min_stress": 2}
    assert bo == {"armor": None, "wounds": 0, "max_wounds": 3, "min_stress": 2}
    assert "Defaults: no class, no armor, Wounds 0, Maximum Wounds 2, Stress 2, Minimum" in table.do(line)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"Health": "9 / 14"}, {"health": 9, "max_health": 14}),
        ({"Health": "9 of 14"}, {"health": 9, "max_health": 14}),
        ({"Health": "", "Max Health": 14}, {"health": 14, "max_health": 14}),
        ({"Health": 9, "Max": 14}, {"health": 9, "max_health": 14}),
        ({"Stress": "5/20"}, {"stress": 5, "min_stress": 2}),
        ({"Stress": "5/3"}, {"stress": 5, "min_stress": 3}),
        ({"Stress": "5 (min 4)"}, {"stress": 5, "min_stress": 4}),
        ({"Armor": "AP 10, DR 3"}, {"armor": {"ap": 10, "dr": 3}, "armor_name": None}),
        ({"Armor": "Riot gear (6)"}, {"armor": {"ap": 6, "dr": 0}, "armor_name": "Riot gear"}),
        ({"Armor": "Vaccsuit (2 AP)"}, {"armor": {"ap": 2, "dr": 0}, "armor_name": "vaccsuit"}),
        ({"Armor": "advanced battle dress", "AP": 0}, {"armor": {"ap": 0, "dr": 3}, "max_ap": 10}),
        ({"Armor": "none", "Class": "-"}, {"armor": {"ap": 0, "dr": 0}, "class": None}),
        ({"Skills": "Art (+20); Cooking: expert"}, {"skills": {"art": "master", "Cooking": "expert"}}),
        ({"Skills": "Zero-G +15, Arte (Maestra, +20)"}, {"skills": {"zero_g": "expert", "art": "master"}}),
        ({"Skills": "Expert: Art, Poker"}, {"skills": {"art": "expert", "Poker": "expert"}}),
        ({"Conditions": "Bleeding 2"}, {"bleeding": 2}),
    ],
)
def test_cells(table, cells, expected):
    table.do(roster(cells))
    sheet = table.sheet("ana")
    assert {field: sheet[field] for field in expected} == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Name: Ana (Player: Sam)\nHP: 9 (max: 14)", {"name": "Ana", "player": "Sam", "max_health": 14}),
        ("Name: Ana Player: Max Health: 12", {"player": "Max", "health": 12}),
        ("Name: Ana Pronouns: she Class: Marine HP: 12", {"name": "Ana", "class": "marine"}),
        ("1. Name: Ana\nHP: 12\nNotes: one fear: fire. Her real name: Eve", {"name": "Ana"}),
        ("Name:\nAna\nHP:\n12\nSkills:\nArt\nBotany", {"skills": {"art": "trained", "botany": "trained"}}),
        ("Name: Ana\nSkills: Hand-to-Hand Combat: 20 HP: 10", {"skills": {"hand_to_hand_combat": "master"}}),
        ("Name: Ana\nHP: 12\nArmor: Vaccsuit (AP: 2, DR: 1)", {"armor": {"ap": 2, "dr": 1}}),
    ],
)
def test_forum_labels_are_told_from_the_text_around_them(table, lines, expected):
    Path("post.txt").write_text("\n".join([lines, *(f"{label}: {n}" for label, n in FIGURES.items())]))
    table.do("import post.txt")
    (sheet,) = table.json("crew")
    assert {field: sheet[field] for field in expected} == expected


def test_a_bonus_means_the_tier_that_the_campaign_gives_it(table):
    table.do("rules set skill_bonuses 5,10,15", roster({"Skills": "Art (+15)"}))
    assert table.sheet("ana")["skills"] == {"art": "master"}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Fear": ""}, "Row 3 (Bo): No value is given for: Fear"),
        ({"Name": ""}, "Row 3: No value is given for: Name"),
        ({"Speed": "fast"}, "Row 3 (Bo), Speed: “fast” is not a whole number"),
        ({"Speed": "35.5"}, "Row 3 (Bo), Speed: “35.5” is not a whole number"),
        ({"Speed": "1.000"}, "Row 3 (Bo), Speed: “1.000” could be a decimal"),
        ({"Speed": "-5"}, "Row 3 (Bo): Speed cannot be -5"),
        ({"Health": "9/14/2026"}, "Row 3 (Bo), Health: “9/14/2026” is neither"),
        ({"Health": "14-Sep"}, "Row 3 (Bo), Health: “14-Sep” is neither"),
        ({"Health": "14/9"}, "Row 3 (Bo): Health cannot be 14"),
        ({"Health": "9/14", "Max Health": 15}, "Maximum Health is given both as 14 and as 15"),
        ({"Armor": "7/3"}, "Row 3 (Bo), Armor: “7/3” could be AP and DR"),
        (
            {"Skills": "Firarms"},
            "Row 3 (Bo), Skills: “Firarms” is not a listed skill. Did you mean: Firearms",
        ),
        ({"Skills": "Art (+12)"}, "Row 3 (Bo), Skills: “Art (+12)” gives no single tier"),
        ({"Skills": "Art (expert +10)"}, "gives no single tier"),
        ({"Name": "ÁNA"}, "Row 3 (ÁNA): This name is already used above (Row 2)"),
        ({"Name": "all"}, "Row 3 (all): “all” is the word for a whole group"),
    ],
)
def test_one_bad_cell_is_named_and_nothing_is_recorded(table, cells, message):
    assert message in table.refuse(roster({}, {"Name": "Bo", **cells}))


def test_every_fault_is_told_at_once_in_spanish_too(table):
    error = table.refuse(roster({"Fear": "x"}, {"Name": "Bo", "Body": ""}) + " --lang es")
    assert "Fila 2 (Ana), Miedo: «x»" in error
    assert "Fila 3 (Bo): Falta el valor de: Cuerpo" in error


HEADER = "Name,Strength,Speed,Intellect,Combat,Sanity,Fear,Body,Health,Notes\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "Ana,35,0,35,35,35,30,40,35,12,calm\n", "Row 2: It has more cells than the header"),
        (HEADER + 'Ana,1,1,1,1,1,1,1,1,"tall\nBo,1,1,1,1,1,1,1,1,short\n', "Row 2: A cell opens a quote"),
        (HEADER + "Ana,1,1,1,1,1,1,1,1,\nBo;1;1;1;1;1;1;1;1\n", "Row 3"),
        (HEADER.replace("Fear", "Faer"), "no column for: Fear. Add each one, or rename one of those"),
        (HEADER, "has a header but no characters"),
        (" \n", "is empty"),
        ("Dear diary", "I find no characters"),
        ("Name: Ana\nFear: 30\n\nFear: 35", "Line 4 (Ana), Fear: Fear is given both as 30 and as 35"),
        ("Hello\nStrength: 30\nFear: 30\nBody: 30", "Line 2: No value is given for: Name, Speed"),
        ('{"name": "Ana",\n "type"', "not valid JSON at line 2"),
        ('{"entry": 1}', "holds neither Foundry actors"),
        ("PK\x03\x04", "save it as CSV"),
    ],
)
def test_a_bad_file_is_explained(table, text, message):
    Path("file").write_text(text)
    assert message in table.refuse("import file")


def test_implausible_figures_are_recorded_with_a_warning(table):
    out = table.do(roster({"Strength": 6, "Fear": 10, "Body": 350, "Wounds": 2}))
    assert "Warning: these are 10 or less, and the game rolls a d100 against them: Strength, Fear." in out
    assert "Warning: Body 350 is unusually high" in out
    assert "Warning: Wounds are at their maximum" in out
    assert table.sheet("ana")["stats"]["strength"] == 6


def test_what_is_left_out_is_told(table):
    out = table.do(
        roster({"Motto": "Onward", "Class": "Cook", "Armor": "Apron", "Weapons": "SMG, Ladle, Pan 1d5"})
    )
    for told in ("these columns: Motto", "the class “Cook”", "the armor “Apron”", "the weapon “Ladle”"):
        assert f"Left out: {told}" in out
    assert {w["id"]: w["damage"] for w in table.sheet("ana")["weapons"]} == {"smg": "2d10", "Pan": "1d5"}


def test_a_files_text_cannot_drive_the_terminal(table):
    out = table.do(roster({"Name": "Ana\x1b[2J", "Class": "\x1b]0;x\x07", "\x1b[1A": "x"}))
    assert "\x1b" not in out + table.refuse(roster({"Name": "\x1b[2J", "Fear": "\x1b[2J"}))


# ---- importing again


@pytest.mark.parametrize("path", [EXAMPLE, *sorted(FIXTURES.iterdir())], ids=lambda path: path.name)
def test_the_same_file_again_records_nothing(table, path):
    table.do(["import", str(path)])
    again = table.json(["import", str(path), "--update"])
    assert {told["action"] for told in again["characters"]} == {"unchanged"}
    assert pick(again, "entry entries recorded") == [None, [], False]


def test_differences_are_shown_and_recorded_only_with_update(crew):
    line = roster({"Name": "ANA", "Fear": 45, "Health": "15/16", "Skills": "Art"}, {"Name": "Cy"})
    out = crew.do(line)
    for told in (
        "Fear 40 → 45",
        "Maximum Health 12 → 16",
        "Health 12 → 15",
        "Art: none → Trained",
        "--update",
    ):
        assert told in out
    assert [crew.sheet("ana")["saves"]["fear"], crew.sheet("cy")["health"]] == [40, 12]
    ana, cy = crew.json(f"{line} --update")["characters"]
    assert [ana["action"], cy["action"]] == ["updated", "unchanged"]
    assert ana["differences"][0] == {"field": "fear", "key": None, "before": 40, "after": 45}
    assert pick(crew.sheet("ana"), "name health max_health skills") == ["Ana", 15, 16, {"art": "trained"}]


def test_an_update_leaves_alone_what_the_file_does_not_give(table):
    table.add("Ana", "--class marine --stress 9 --skill art --armor vaccsuit --weapon smg")
    before = table.sheet("ana")
    table.do(roster({"Body": 36, "Stress": "", "Skills": ""}) + " --update")
    assert table.sheet("ana") == {**before, "saves": {**before["saves"], "body": 36}}


def test_an_update_takes_away_what_the_file_no_longer_lists(table):
    table.do(["import", FOUNDRY], "condition add ana rage --for 2h")
    ana = actors()[0]
    ana["items"] = [item for item in ana["items"] if item["name"] in ("Firearms", "Arc Lance")]
    ana["items"][1]["system"].update(antiArmor=False, woundEffect="Gore", curShots=1)
    assert "Arc Lance: anti-armor, fire, [-], 2/2 shots → gore, 1/2 shots" in table.do(
        f"{exported(ana)} --update"
    )
    sheet = table.sheet("ana")
    assert pick(sheet, "skills bleeding armor armor_name") == [
        {"firearms": "expert"},
        0,
        {"ap": 1, "dr": 0},
        None,
    ]
    assert [weapon["id"] for weapon in sheet["weapons"]] == ["Arc Lance"]
    assert [condition["id"] for condition in sheet["conditions"]] == ["rage"]


def test_a_name_that_only_begins_another_is_a_new_character(table):
    table.add("Ana Ibáñez", fear=20)
    table.do(roster({}) + " --update", roster({"Fear": 50}) + " --update")
    assert [sheet["saves"]["fear"] for sheet in table.json("crew")] == [20, 50]


def test_a_dead_character_does_not_stop_an_update(crew):
    crew.do("set ana status dead --reason vented")
    out = crew.do(roster({"Skills": "Art"}, {"Name": "Bo", "Skills": "Art"}) + " --update")
    assert "since the character is dead" in out
    assert [crew.sheet(who)["skills"] for who in ("ana", "bo")] == [{}, {"art": "trained"}]


def test_a_creature_never_becomes_a_character(table):
    table.do('npc add Ana "C:30 I:30 W:1"')
    assert "another kind of character (creature)" in table.refuse(roster({}) + " --update")


# ---- the common options, scripts and the API


def test_a_dry_run_shows_the_sheets_and_records_nothing(table):
    before = table.json("checkpoint")
    dry = table.json(["import", FOUNDRY, "--dry-run"])
    assert table.json("checkpoint") == before
    table.do(["import", FOUNDRY])
    assert [told["sheet"] for told in dry["characters"]] == table.json("crew")


def test_every_entry_carries_the_note_date_and_link(table):
    line = roster({}, {"Name": "Bo"})
    assert "is not a link" in table.refuse(f"{line} --link nowhere --dry-run")
    table.do(f"{line} --note aboard --played-at 2020-03-14 --link https://example.org/1")
    told = [pick(entry, "note played_at link") for entry in table.json("log")[1:]]
    assert told == [["aboard", "2020-03-14", "https://example.org/1"]] * 2


def test_a_key_makes_a_retry_harmless(table):
    line = roster({}, {"Name": "Bo"}) + " --key k --update"
    first = table.json(line)
    table.do("set ana fear 10 --reason shaken")
    assert table.json(line) == {**first, "recorded": False, "repeated": True}
    assert table.sheet("ana")["saves"]["fear"] == 10
    for people in ([{}], [{}, {"Name": "Bo", "Fear": 41}], [{}, {"Name": "Bo"}, {"Name": "Cy"}]):
        assert "belongs to entry #2" in table.refuse(roster(*people) + " --key k --update")


def test_a_failure_while_recording_keeps_no_entry(table):
    table.do("note taken --key k/import/2")
    assert "belongs to entry #2" in table.refuse(roster({}, {"Name": "Bo"}) + " --key k")
    assert table.json("crew") == []


def test_standard_input(table, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(EXAMPLE.read_text("utf-8").encode("utf-16")))
    )
    assert pick(table.json("import - --encoding utf-16"), "encoding entries") == ["UTF-16", [2, 3, 4, 5]]


def test_in_a_script_it_stands_or_falls_with_the_other_lines(table):
    line = roster({}, {"Name": "Bo"})
    Path("bad.txt").write_text(f"{line}\nstress nobody 1\n")
    table.refuse("run bad.txt")
    Path("good.txt").write_text(f"{line} --dry-run\nnote aboard\n{line}\n")
    assert [json.loads(answer)["entry"] for answer in table.do("run good.txt --json").splitlines()] == [
        None,
        2,
        4,
    ]
    assert "#4" in table.refuse("run good.txt")


def test_a_script_can_rehearse_and_then_import_its_standard_input(table, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(EXAMPLE.read_bytes())))
    Path("script.txt").write_text("import - --dry-run\nimport -\n")
    table.do("run script.txt")
    assert len(table.json("crew")) == 4


def test_a_suspicious_character_is_reminded_of_newcomers(crew):
    crew.do("condition add bo suspicious")
    assert "matters to Bo (Suspicious)" in crew.do(roster({"Name": "Cy"}))


def test_the_python_api(table):
    with ledger.Ledger.open(table.where) as book:
        done = ledger.import_file(book, FOUNDRY, note="aboard")
        with pytest.raises(ledger.Refused, match="Cannot read"):
            ledger.import_file(book, "missing.csv")
    assert [(outcome.name, outcome.action) for outcome in done.characters][2] == ("Mags", "added")
    assert done.receipts[0].entry.command["note"] == "aboard"
    assert done.remarks[0].text("es") == "The Long Haul, que es una nave"
