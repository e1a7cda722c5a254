"""Sheets as people keep them: notes, posts, nested data and forms. The files in sheets/ are model-written."""

import json
from pathlib import Path

import pytest

from ledger.textfile import decode
from tests.ledger.importing.reading import FIGURES, NUMBERS, SHEET, check, saved
from tests.support import REPOSITORY

SHEET_FILES = Path(__file__).parent / "sheets"
SOLDIER = {"military_training": "trained", "athletics": "trained", "firearms": "expert"}

# fmt: off
EXPECTED = {
    "obsidian-properties.md": [{
        "name": "Tobias Rook", "player": "Sam", "numbers": [44, 39, 36, 40, 31, 33, 35], "health": (11, 17),
        "stress": 6, "credits": 1250, "high_score": 3, "pronouns": "he/him", "armor_name": "vaccsuit",
        "skills": {"industrial_equipment": "trained", "zero_g": "trained", "piloting": "expert"},
        "weapons": {"laser_cutter": "1d100"}, "trinket": "Snow globe, cracked",
        "items": {"patch_kit": 3, "stimpak": 2, "Toolbelt with Assorted Tools": 1},
        "bio": "Born on a tug. Owes money to everyone: the union, his sister, the bar. Has never seen rain.",
    }],
    "obsidian-dataview.md": [{
        "name": "Dr. Imani Vale", "numbers": [28, 33, 52, 30, 55, 21, 24], "health": (9, 13), "ap": 5,
        "wounds": (1, 2), "min_stress": 3, "credits": 2500, "items": {"bioscanner": 1, "stimpak": 4},
        "weapons": {"tranq_pistol": "1d5", "Bone Saw": "1d10"}, "loaded": {"tranq_pistol": (3, 6)},
    }],
    "discord-post.txt": [{
        "name": "CPL. DEX OKORO", "class": "marine", "pronouns": "he/him", "skills": SOLDIER, "ap": 7,
        "numbers": [41, 36, 29, 50, 24, 45, 37], "health": (15, 15), "credits": 110,
        "items": {"magazine": 3, "infrared_goggles": 1, "frag_grenade": 1},
        "loaded": {"pulse_rifle": (5, 5), "frag_grenade": (1, 1)},
    }],
    "discord-block.txt": [{
        "name": "Unit Nine", "class": "android", "numbers": [33, 25, 58, 35, 22, 81, 26], "wounds": (0, 3),
        "ap": 1, "loaded": {"revolver": (6, 6)}, "items": {"magazine": 1, "flashlight": 1},
    }],
    "discord-es.txt": [{
        "class": "teamster", "numbers": [37, 41, 35, 33, 30, 29, 34], "health": (13, 16), "wounds": (0, 2),
        "credits": 1200, "weapons": {"revolver": "1d10+1", "crowbar": "1d5"}, "patch": "«No toques nada»",
        "items": {"magazine": 2, "stimpak": 3, "flashlight": 1, "una baraja marcada": 1},
    }],
    "nota-es.md": [
        {"name": "Iñigo Arrieta", "class": "marine", "numbers": [42, 31, 28, 47, 22, 44, 36],
         "effects": {"Machete": "bleeding", "combat_shotgun": "gunshot"},
         "loaded": {"combat_shotgun": (2, 4)}},
        {"name": "Noa Quiroga", "class": "scientist", "numbers": [27, 34, 50, 29, 52, 20, 23]},
    ],
    "forum-pbp.txt": [{
        "name": 'Halvard "Hal" Brandt', "class": "teamster", "numbers": [43, 35, 38, 34, 28, 32, 30], "ap": 2,
        "effects": {"Shovel": "blunt [+]"}, "items": {"paracord": 1}, "credits": 80,
    }],
    "plain-equals.txt": [{
        "name": "Petra Lindgren", "class": "scientist", "numbers": [30, 32, 49, 28, 51, 24, 22],
        "armor_name": "Lab Coat", "weapons": {"scalpel": "1d5"}, "items": {"sample_kit": 1, "rations": 7},
    }],
    "sheets-form.csv": [{
        "name": "Mags Delacroix", "numbers": [40, 38, 35, 37, 29, 31, 33], "health": (10, 16), "stress": 5,
        "min_stress": 3, "high_score": 2, "credits": 1400, "items": {"salvage_drone": 1},
        "skills": {"zero_g": "trained", "rimwise": "trained", "piloting": "expert"},
    }],
    "sheets-columns.csv": [
        {"name": "Vera", "combat": 49, "credits": 90, "items": {"flashlight": 1}},
        {"name": "Tomás", "combat": 27, "credits": None, "items": {"first_aid_kit": 1}},
        {"name": "K-9", "combat": 34, "credits": 1500, "items": {}},
    ],
    "sheets-ticks.csv": [{
        "name": "Juno Park", "numbers": [39, 37, 30, 46, 23, 40, 36], "health": (12, 16), "ap": 7,
        "skills": {"athletics": "trained", "military_training": "trained"},
    }],
    "crew.yaml": [
        {"name": "Wren Adeyemi", "numbers": [38, 36, 30, 48, 22, 43, 35], "skills": SOLDIER, "ap": 7,
         "loaded": {"pulse_rifle": (2, 5)}, "items": {"magazine": 1, "stimpak": 2, "flashlight": 1},
         "bio": "Two tours. Remembers one."},
        {"name": "Duct Eel", "wounds": (0, 2), "weapons": {"Bite": "2d10"},
         "abilities": ["Slips through any vent."]},
    ],
    "builder.json": [{
        "name": "Sol Varga", "class": "android", "numbers": [31, 28, 55, 33, 19, 84, 22], "health": (10, 14),
        "items": {"magazine": 2, "mylar_blanket": 2}, "patch": "Factory Reset", "high_score": 1,
    }],
    "template.md": [{
        "name": "Oksana Bell", "numbers": [38, 35, 30, 49, 22, 41, 36], "skills": SOLDIER, "ap": 7,
        "weapons": {"combat_shotgun": "4d10", "Combat Knife": "1d5 [+]"}, "trinket": "Pressed flower",
        "items": {"rucksack": 1, "Camping Gear": 1},
    }],
    "obsidian-queries.md": [{"name": "Teo Marsh", "numbers": [30, 31, 54, 29, 20, 82, 24]}],
    "ficha-es.txt": [{
        "name": "Begoña Sáez", "numbers": [29, 33, 51, 30, 53, 21, 25], "armor_name": "Bata de laboratorio",
        "skills": {"chemistry": "trained", "pathology": "expert"}, "loaded": {"tranq_pistol": (3, 6)},
        "items": {"bioscanner": 1, "stimpak": 2}, "credits": 140,
    }],
    "ficha-es.yaml": [{
        "name": "Ximena Paz", "numbers": [30, 31, 54, 29, 20, 82, 24], "health": (9, 13), "ap": 3,
        "weapons": {"revolver": "1d10+1"}, "items": {"flashlight": 1}, "credits": 200,
    }],
    "sheets-pasted.tsv": [{"name": "Kit Orlov", "numbers": [40, 33, 29, 51, 20, 44, 38], "health": (14, 16)}],
    "sheets-merged.csv": [
        {"name": "Al", "health": (12, 16), "wounds": (1, 3), "items": {"magazine": 3, "stimpak": 2}},
        {"name": "Bea", "health": (14, 14), "wounds": (0, 3), "items": {}},
    ],
    "discord-bullets.txt": [{
        "name": "Marisol Vega", "numbers": [40, 33, 29, 51, 20, 44, 38], "wounds": (1, 3), "high_score": 3,
        "skills": {"athletics": "trained", "firearms": "expert"}, "ap": 2,
    }],
    "compact.json": [{
        "health": (12, 16), "skills": {"athletics": "trained"}, "loaded": {"revolver": (2, 6)}, "ap": 3,
    }],
    "contractors.md": [
        {"name": "Pike", "kind": "contractor", "loyalty": 22, "weapons": {"smg": "2d10"}},
        {"name": "Odd Tom", "kind": "contractor", "loyalty": 31, "weapons": {"revolver": "1d10+1"}},
    ],
    "criatura-es.md": [{
        "name": "El Inquilino", "wounds": (0, 3), "health": (20, 20), "ap": 5,
        "weapons": {"garras": "2d10", "mordisco": 1},
    }],
    "bestiary.md": [
        {"name": "The Tallyman", "combat": 55, "ap": 5, "health": (20, 20), "weapons": {"Hooks": "3d10"},
         "abilities": ["Tally: Sanity Save or gain 1d5 Stress."]},
        *({"name": f"Guards {number}", "weapons": {"stun_baton": "1d5"}} for number in (1, 2, 3)),
        {"name": "Mother", "invulnerable": True,
         "abilities": ["Hears everything on the ship.", "Cannot leave the core."]},
    ],
}
# fmt: on


@pytest.mark.parametrize("name", sorted(path.name for path in SHEET_FILES.iterdir()))
@pytest.mark.parametrize("saving", ["as it is", "unnamed, from Windows"])
def test_each_sample_sheet_is_imported_whole(table, name, saving):
    text = (SHEET_FILES / name).read_text(encoding="utf-8")
    line = saved(text, name) if saving == "as it is" else saved(text.replace("\n", "\r\n").encode("utf-16"))
    check(table, line, *EXPECTED[name])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            SHEET + "\nSKILLS\nAthletics\nMilitary Training\nFirearms\n\nWEAPONS\nPulse Rifle\n\n"
            "ARMOR\nStandard Battle Dress (AP 7)\n",
            {"skills": SOLDIER, "weapons": {"pulse_rifle": "3d10"}, "ap": 7},
        ),
        (SHEET + "Skills: Athletics, Military Training, and Firearms", {"skills": SOLDIER}),
        (SHEET + "Habilidades: Atletismo, Entrenamiento militar y Armas de fuego", {"skills": SOLDIER}),
        (SHEET + "Skills: Art, Poker (all expert)", {"skills": {"art": "expert", "Poker": "expert"}}),
        (SHEET + "Wounds: 3", {"wounds": (0, 3)}),
        (SHEET + "Hits: 9", {"wounds": (0, 3)}),
        (SHEET + "Cat: C:10 I:60 W:1\nCredits: 5", {"kind": "player", "credits": 5}),
        (SHEET + "Background: miner | Skills: Art", {"bio": "miner", "skills": {"art": "trained"}}),
        (f"Name:\nPatch\n{FIGURES}Stress:\n5\nTotal: 200", {"name": "Patch", "stress": 5}),
        (SHEET + "Skills: Command and Control: expert", {"skills": {"Command and Control": "expert"}}),
        (SHEET + "Weapons:\nPipe 1d5 | Stress: 7", {"weapons": {"Pipe": "1d5"}, "stress": 7}),
        (
            f"Name,Ilse\n{FIGURES.replace(': ', ',')}Gear,,,checked\nVaccsuit,,,\nFlashlight,,,\n",
            {"ap": 3, "items": {"flashlight": 1}},
        ),
        (SHEET + "Wounds: 2", {"wounds": (2, 3)}),
        (SHEET + "Wounds: 3/3", {"wounds": (3, 3)}),
        (SHEET.replace("33", "43 (33 + 10 for class)"), {"intellect": 43}),
        (SHEET.replace("33", "33 + 10 = 43"), {"intellect": 43}),
        (
            "Name: Ilse\nSTR: 36, SPD: 41, INT: 33, CMB: 52\nSAN: 21, FER: 44, BOD: 30\nHealth: 17",
            {"numbers": NUMBERS},
        ),
        (
            f"Nombre: Ilse\nClase: Tripulación\n{FIGURES}Habilidades: Reparaciones improvisadas (entrenada), "
            "Conocimiento del Borde (entrenada), Maquinaria industrial, Reparación mecánica (experta)",
            {
                "class": "teamster",
                "skills": dict.fromkeys(["jury_rigging", "rimwise", "industrial_equipment"], "trained")
                | {"mechanical_repair": "expert"},
            },
        ),
        (
            "## Ilse Roca — la cabo\n\nClase **Marine** · Estrés 4\n\n"
            "| Fuerza | Velocidad | Intelecto | Combate | Cordura | Miedo | Cuerpo | Salud | Heridas |\n"
            f"{'|--:' * 9}|\n| 36 | 41 | 33 | 52 | 21 | 44 | 30 | 17 | 3 |\n\n"
            "**Habilidades:** Atletismo (entrenada).\n",
            {"name": "Ilse Roca", "class": "marine", "numbers": NUMBERS, "stress": 4, "wounds": (0, 3)}
            | {"skills": {"athletics": "trained"}},
        ),
        (
            'crew:\n  - id: "i"\n    name: "Ilse"\n    class: "Scientist"\n    stats:\n      strength: 36\n'
            "      speed: 41\n      intellect: 33\n      combat: 52\n    saves:\n      sanity: 21\n"
            "      fear: 44\n      body: 30\n    health:\n      current: 7\n      max: 13\n",
            {"name": "Ilse", "class": "scientist", "numbers": NUMBERS, "health": (7, 13)},
        ),
        (
            "---\ntitle: Lump\n---\n## **LUMP**\n\n- **Combat**: 60\n- **Speed**: 20\n- **Instinct**: 25\n"
            "- **Hits**: 2(30)\n- **Attacks**:\n  - **Slam**: 1d10+1d10 damage\n  - **Fold**: 3d10 damage\n",
            {"name": "Lump", "kind": "creature", "combat": 60, "instinct": 25, "wounds": (0, 2)}
            | {"health": (30, 30), "weapons": {"Slam": "1d10+1d10", "Fold": "3d10"}},
        ),
        (
            "Nombre;Clase;Fuerza;Velocidad;Intelecto;Combate;Cordura;Miedo;Cuerpo;Salud;Salud máxima\r"
            "Ramón Núñez;Científico;36;41;33;52;21;44;30;8;14\r".encode("mac_roman"),
            {"name": "Ramón Núñez", "class": "scientist", "health": (8, 14)},
        ),
        (
            json.dumps(
                {
                    "name": "Ilse",
                    "class": "Marine",
                    **dict(line.lower().split(": ") for line in FIGURES.splitlines()),
                }
            ),
            {"class": "marine", "numbers": NUMBERS},
        ),
    ],
    ids=lambda value: "" if isinstance(value, dict) else ascii(value[-30:]),
)
def test_kinds_of_sheet(table, text, expected):
    check(table, saved(text), expected)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("Wounds: 3", "Wounds 3 is the maximum of a marine"),
        ("Skills: Poker (trained)", "come in as your own: Poker"),
        ("Motto: never again", "Motto: never again"),
        ("\nShe hums when she lies.", "She hums when she lies."),
        ("Gear: Paracord (100m)", "details of Paracord: 100m"),
        ("Credits: plenty", "“plenty”"),
        ("Credits: 2d10x10", "an import rolls none"),
        ("Stress: 4 (after the vents)", "“after the vents” after Stress"),
    ],
)
def test_what_is_assumed_or_left_out_is_named_by_its_content(table, lines, told):
    assert told in check(table, saved(SHEET + lines), {"numbers": NUMBERS})


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("crew.yaml", lambda text: f"```yaml\n{text}```\n"),
        ("crew.yaml", lambda text: text.replace(": ", ":\u00a0")),
        ("crew.yaml", lambda text: text.replace("  ", "\t")),
        ("builder.json", lambda text: json.dumps(json.loads(text, parse_int=float))),
    ],
    ids=["fenced", "hard spaces", "tabs", "floats"],
)
def test_nested_data_is_the_same_however_it_is_saved(table, name, change):
    check(table, saved(change((SHEET_FILES / name).read_text(encoding="utf-8")), name), *EXPECTED[name])


@pytest.mark.parametrize("word", ["ü", "鄙练苟哗"])
def test_one_foreign_word_in_utf_8_is_never_taken_for_another_encoding(word):
    for path in SHEET_FILES.iterdir():
        text = f"{path.read_bytes().decode('ascii', 'ignore')}\nName: {word}\n"
        assert decode(text.encode(), "file") == text


def test_untitled_sheets_take_the_names_above_them(table):
    text = f"Friday Crew\n\nIlse Roca\nMarine\n{FIGURES}\nBo Tan\nAndroid\n{FIGURES}"
    told = check(
        table, saved(text), {"name": "Ilse Roca", "class": "marine"}, {"name": "Bo Tan", "class": "android"}
    )
    assert "Friday Crew" in told


# ---- gear


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "Weapons: Smart Rifle (2 mags), Combat Shotgun (4 rounds), Tranq Pistol (3 shots), "
            "Shiv (as Scalpel)",
            {
                "weapons": {
                    "smart_rifle": "4d10",
                    "combat_shotgun": "4d10",
                    "tranq_pistol": "1d5",
                    "Shiv": "1d5",
                },
                "loaded": {"smart_rifle": (3, 3), "combat_shotgun": (4, 4), "tranq_pistol": (3, 6)},
                "items": {"magazine": 2},
            },
        ),
        (
            "Weapons: Zip Gun (1d10, 2 shots, 3 mags)",
            {"loaded": {"Zip Gun": (2, 2)}, "items": {"magazine": 3}},
        ),
        (
            "Weapons: Saw 2d10 DMG Gore [+], Adjacent",
            {"effects": {"Saw": "gore [+]"}, "ranges": {"Saw": "adjacent"}},
        ),
        ("Weapons: Maul (1 Wound, Contusión)", {"weapons": {"Maul": 1}, "effects": {"Maul": "blunt"}}),
        ("Weapons: SMG, SMG", {"weapons": {"smg": "2d10"}, "items": {"smg": 1}}),
        ("Weapons: 44 Magnum 2d10", {"weapons": {"44 Magnum": "2d10"}, "items": {}}),
        ("Gear: 12, Credits, rope\nAttack: +5", {"items": {"rope": 1}}),
        ("Weapons: Ladle", {"weapons": {}, "items": {"Ladle": 1}}),
        ("Gear: SMG (2 mags)\nWeapons: SMG", {"weapons": {"smg": "2d10"}, "items": {"magazine": 2}}),
        ("Gear: Crowbar, Explosives", {"effects": {"crowbar": "blunt [+]"}, "items": {"explosives": 1}}),
        ("Gear: Vaccsuit, Hazard Suit", {"armor_name": "vaccsuit", "items": {"hazard_suit": 1}}),
        ("Gear: Vaccsuit (AP 3)\nArmor: 7", {"ap": 7, "armor_name": None, "items": {"vaccsuit": 1}}),
        ("Gear: Vaccsuit\nArmor: none", {"ap": 0, "armor_name": None, "items": {"vaccsuit": 1}}),
        ("Gear: 2xStimpak, 50 m rope, Dice (6)", {"items": {"stimpak": 2, "50 m rope": 1, "Dice": 6}}),
        (
            "Gear:\n- Flashlight\n- Trinket: a comb, bent\n- 1,500cr\n- Rucksack",
            {"items": {"flashlight": 1, "rucksack": 1}, "trinket": "a comb, bent", "credits": 1500},
        ),
        ("Puntuación máxima: 4\nCréditos: 2,5 kcr", {"high_score": 4, "credits": 2500}),
    ],
    ids=lambda value: "" if isinstance(value, dict) else ascii(value[:40]),
)
def test_loadouts(table, lines, expected):
    check(table, saved(SHEET + lines), expected)


def test_a_sheet_with_gear_is_one_entry_that_audits_clean(table):
    lines = "Gear: Vaccsuit, SMG (2 mags), Stimpak x2\nCredits: 90\nPatch: Lucky\nHigh Score: 2"
    assert table.json(saved(SHEET + lines))["entries"] == [2]
    assert table.findings() == []


@pytest.mark.parametrize("count", [0, 2])
def test_magazines_run_out(table, count):
    table.do(saved(f"{SHEET}Weapons: SMG ({count} mags)"), *["reload ilse"] * count)
    assert "magazine" in table.refuse("reload ilse")


def test_an_update_brings_gear_and_credits_into_line(table):
    table.do(saved(SHEET + "Gear: Stimpak x3, Lucky Coin, SMG, Rucksack\nCredits: 90\nPatch: Lucky"))
    line = saved(
        SHEET + "Gear: stimpaks (1), lucky coins x2, Flashlight, Crowbar\nCredits: 40\nPatch: Unlucky"
    )
    out = table.do(line)
    assert all(told in out for told in ("stimpak: 3 → 1", "Credits 90 → 40", "Patch Lucky → Unlucky"))
    items = {"stimpak": 1, "Lucky Coin": 2, "flashlight": 1}
    expected = {"items": items, "weapons": {"crowbar": "1d5"}, "credits": 40, "patch": "Unlucky"}
    check(table, [*line, "--update"], expected)
    check(
        table,
        [*saved(SHEET + "Weapons: Crowbar, SMG (1 mag)"), "--update"],
        {"items": items | {"magazine": 1}},
    )


def test_the_note_in_the_manual(table):
    manual = (REPOSITORY / "docs/import.md").read_text(encoding="utf-8")
    note = manual.partition("## Posts and notes")[2].split("```")[1]
    check(table, saved(note), {"name": "Ana Ibáñez", "combat": 48, "ap": 7, "items": {"magazine": 3}})


def test_a_weapon_of_the_campaigns_own_list_goes_to_hand(table):
    Path("house.toml").write_text('[items.Harpoon]\ndamage = "2d10"\n')
    table.do("rules load house.toml")
    assert not check(table, saved(SHEET + "Weapons: Harpoon"), {"weapons": {"Harpoon": "2d10"}, "items": {}})
