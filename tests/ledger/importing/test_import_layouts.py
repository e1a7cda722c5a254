"""Unusual labels and layouts. The expected sheets are model-labelled."""

import json
from pathlib import Path

import pytest

from ledger.game.core.rules.terms import STATS_AND_SAVES
from tests.ledger.importing.reading import FIGURES, NUMBERS, SHEET, check, saved

EDGE_CASES = Path(__file__).parent / "edge_cases"
SAVES = "SAN 21 FEAR 44 BODY 30\nHealth: 17"
TIERED = {"zero_g": "trained", "geology": "trained", "piloting": "expert"}
XAN = {"name": "Xan Pell", "pronouns": "he/him", "numbers": [33, 36, 30, 44, 22, 43, 34], "ap": 2}


def sample(name):
    return (EDGE_CASES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("empty-tier.json", {"skills": {"zero_g": "trained", "piloting": "expert"}}),
        ("tier-keys.md", {"skills": TIERED}),
        ("extra-stat.txt", {"numbers": [37, 42, 33, 45, 24, 40, 32], "health": (16, 16)}),
        ("class-as-label.txt", {"name": "Tally Nine", "class": "android", "health": (13, 15)}),
        ("grid.md", XAN | {"health": (14, 14)}),
    ],
)
def test_samples(table, name, expected):
    check(table, saved(sample(name), name), expected)


@pytest.mark.parametrize(
    ("line", "left_out"),
    [
        ("STR 36 SPD 41 INT 33 CMB 52 SOC 30", "SOC: 30"),
        ("Luck 3, STR 36, SPD 41, INT 33, CMB 52", "Luck: 3"),
        ("Stats: STR 36 SPD 41 PSI 12 INT 33 CMB 52", "PSI: 12"),
        ("STR 36 SPD 41 INT 33 CMB 52 Luck high", "Luck high"),
        ("Luck: 3 STR: 36 SPD: 41 PSI: 12 INT: 33 CMB: 52", "PSI: 12"),
    ],
)
def test_an_unknown_label_costs_only_its_own_value(table, line, left_out):
    assert left_out in check(table, saved(f"Name: Ilse\n{line}\n{SAVES}"), {"numbers": NUMBERS})


@pytest.mark.parametrize(
    "text",
    [
        f"{SHEET}Trained: Zero-G, Geology\nExpert: Piloting\nMaster: none",
        f"{SHEET}Entrenadas: Zero-G y Geology | Expertas: Piloting",
        f"{SHEET}**Trained**\n- Zero-G\n- Geology\n\n**Expert**\n- Piloting",
        f"{SHEET}trained: [Zero-G, Geology]\nexpert: [Piloting]\nmaster: []",
        f"{SHEET}Skills: Trained: Zero-G, Geology; Expert: Piloting; Master: n/a",
        f"{SHEET}Skills: Zero-G, Geology (Trained), Piloting (Expert)",
        "Name,STR,SPD,INT,CMB,SAN,FEAR,BODY,Health,Trained,Expert,Master\n"
        'Ilse,36,41,33,52,21,44,30,17,"Zero-G, Geology",Piloting,-',
    ],
)
def test_skills_under_their_tiers(table, text):
    check(table, saved(text), {"skills": TIERED})


@pytest.mark.parametrize("trained", [" (Trained)", " [+10]", " (Trained Skills)", ", (trained)"])
def test_a_tier_in_brackets_serves_the_list_before_it(table, trained):
    skills = {"Cooking": "trained", "Poker": "trained", "Knots": "expert", "hacking": "expert"}
    check(
        table, saved(f"{SHEET}Skills: Cooking, Poker{trained}; Knots, Hacking (Expert)"), {"skills": skills}
    )


def test_a_misspelt_skill_takes_no_tier_from_the_next(table):
    assert "Firearms" in table.refuse(saved(f"{SHEET}Skills: Firarms, Art (Trained)"))


@pytest.mark.parametrize("text", ["Notes: Fear 10, Body 20 when drunk", "## Gear\nArmor 3, Rope 50"])
def test_figures_among_other_words_change_no_figure(table, text):
    check(table, saved(f"{SHEET}{text}"), {"numbers": NUMBERS, "ap": 0})


@pytest.mark.parametrize("line", ["\x1b[32m{}\x1b[0m", "\u200b{}"])
def test_colour_codes_and_invisible_marks_hide_no_label(table, line):
    check(table, saved("\n".join(map(line.format, sample("grid.md").splitlines()))), XAN)


def test_a_game_master_is_not_a_skill(table):
    assert "Master: Bob" in check(table, saved(f"{SHEET}Master: Bob"), {"skills": {}})


def test_classes_as_labels_tell_sheets_apart(table):
    text = f"# Crew\nMarine: Ilse\n{FIGURES}\nAndroide: Tally\n{FIGURES}"
    check(table, saved(text), {"name": "Ilse", "class": "marine"}, {"name": "Tally", "class": "android"})


@pytest.mark.parametrize("form", ["bars", "table", "csv"])
def test_current_and_maximum_below_a_merged_label(table, form):
    text = sample("grid.md").replace("14 | 14", "9 | 14")
    if form == "table":
        text = text.replace("\n", "\n" + "|---" * 7 + "|\n", 1)
    if form == "csv":
        text = "\n".join(line[1:-1].replace("|", ",") for line in text.splitlines())
    check(table, saved(text), XAN | {"health": (9, 14)})


@pytest.mark.parametrize(
    "text", ["Thing [COM:50 INST:65 W:3(20)]", "# Thing\nCombat 50, Instinct 65, 3(20) Wounds"]
)
def test_a_creatures_abbreviated_or_late_labels(table, text):
    check(table, saved(text), {"name": "Thing", "instinct": 65, "wounds": (0, 3), "health": (20, 20)})


@pytest.mark.parametrize(("health", "wounds"), [(12, 0), (5, 2)])
def test_an_unhurt_foundry_sheet_that_began_at_its_maximum_has_no_wounds(table, health, wounds):
    stats = {stat: {"value": 30} for stat in STATS_AND_SAVES}
    system = {"stats": stats, "health": {"value": health, "max": 12}, "hits": {"value": 2, "max": 2}}
    actor = {"name": "Ilse", "type": "character", "system": system}
    assert "Wounds" in check(table, saved(json.dumps(actor)), {"wounds": (wounds, 2)})


def test_spare_magazines_run_out(table):
    check(table, saved(sample("spare-magazines.json")), {"items": {"magazine": 3}})
    for _ in range(3):
        table.do("equip ilse 'pulse rifle' --loaded 0")
        table.do("reload ilse")
    table.do("equip ilse 'pulse rifle' --loaded 0")
    assert "magazine" in table.refuse("reload ilse")


@pytest.mark.parametrize(
    ("facts", "loaded", "magazines"),
    [
        ({"shots": 30, "curShots": 10, "shotsPerFire": 3, "ammo": 60}, (4, 10), 2),
        ({"shots": 5, "curShots": 2, "shotsPerFire": 1, "ammo": 5}, (2, 5), 1),
        ({"curShots": 2, "ammo": 15}, (2, 5), 3),
    ],
)
def test_foundrys_bursts_and_spare_shots(table, facts, loaded, magazines):
    stats = {stat: {"value": 30} for stat in STATS_AND_SAVES}
    rifle = {"name": "Pulse Rifle", "type": "weapon", "system": {"useAmmo": True, **facts}}
    system = {"stats": stats, "health": {"value": 12, "max": 12}}
    actor = {"name": "Ilse", "type": "character", "system": system, "items": [rifle]}
    check(
        table, saved(json.dumps(actor)), {"loaded": {"pulse_rifle": loaded}, "items": {"magazine": magazines}}
    )
