"""Stat lines as books and zines print them. The expected readings are model-labelled."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Refused
from ledger.engine.stored_types import check_for
from ledger.game.characters.rules.stat_line import LONGEST, read_stat_line
from ledger.game.gear.rules.armory import WEAPONS, StatLine
from projections import audit
from tests.ledger.game.engine import Engine

VENOM = "Venom: Body Save [-] or 1d10 DMG/round."


def attacks(line):
    return {name: weapon.get("wounds", weapon["damage"]) for name, weapon in line["weapons"].items()}


@pytest.mark.parametrize(
    ("typed", "expected", "abilities"),
    [
        ("I:35; Body Save or fever (3d10 days)", {}, ["Body Save or fever (3d10 days)"]),
        (f"C:75 Hooks 4d10 DMG; I:75 AP:10 W:3(30); {VENOM}", {"Hooks": "4d10"}, [VENOM]),
        ("C:95 Spines 3d10 DMG; I:75 AP:10 W:3(30); Caustic Sap", {"Spines": "3d10"}, ["Caustic Sap"]),
        ("C:45 Jaws 1d5 Wounds I:75 W:2(10)", {"Jaws": "1d5"}, []),
        ("1d10 MDMG; I:80 W:100(1000)", {}, ["1d10 MDMG"]),
        (
            "Combat: 30, Instinct: 40, Loyalty: 45, Revolver, Work Overalls",
            {"revolver": "1d10+1"},
            ["Work Overalls"],
        ),
        ("COMBAT 55 (Ram 4d10 DMG) | INSTINCT 60 | HITS 3 (40)", {"Ram": "4d10"}, []),
        ("C:35 Ray 5d10 DMG; I:65 W:2(10); Glow Level 2", {"Ray": "5d10"}, ["Glow Level 2"]),
        (
            "C:65 Claws\n2d10 DMG I:55\nW:3(20)\nHates light\nBite 1d10",
            {"Claws": "2d10", "Bite": "1d10"},
            ["Hates light"],
        ),
        ("Combat 50 - Instinct 40 - Wounds 2 - Bite - 1d10 DMG", {"Bite": "1d10"}, []),
        ('C:30 I:25 W:1; "Roar: Combat 20; Bite 1d10 DMG"', {}, ["Roar: Combat 20; Bite 1d10 DMG"]),
    ],
)
def test_whole_lines(typed, expected, abilities):
    line = read_stat_line(typed)
    assert (attacks(line), line.get("abilities", [])) == (expected, abilities)


@pytest.mark.parametrize(
    ("words", "expected", "abilities"),
    [
        ("Claws or Bite 2d10 DMG", {"Claws": "2d10", "Bite": "2d10"}, []),
        ("SMG or Crowbar", {"smg": "2d10", "crowbar": "1d5"}, []),
        ("Revolver o Cuchillo 1d5 de daño", {"revolver": "1d10+1", "Cuchillo": "1d5"}, []),
        ("Claws 1d10 DMG and Bite 2d10+2d10", {"Claws": "1d10", "Bite": "2d10+2d10"}, []),
        ("Bite 1d10 DMG or 1 Wound", {"Bite": "1d10", "Bite 2": 1}, []),
        ("Bite 2d10 + 1d5 Stress", {"Bite": "2d10"}, ["Bite 2d10 + 1d5 Stress"]),
        ("Howl 1d5 Stress or Bite 1d10", {"Bite": "1d10"}, ["Howl 1d5 Stress"]),
        ("Spit 1d5 DMG/round, or Tail 1d10", {"Spit": "1d5", "Tail": "1d10"}, ["Spit 1d5 DMG/round"]),
        (
            "Bite 2d10 + Body Save or 1d10 DMG/round or Tail 3d10 DMG",
            {"Bite": "2d10", "Tail": "3d10"},
            ["Bite 2d10 + Body Save or 1d10 DMG/round"],
        ),
        ("Bite 1d10 DMG, Immune to fire", {"Bite": "1d10"}, ["Immune to fire"]),
        ("Spray 2d10 acid damage", {"Spray": "2d10"}, ["Spray 2d10 acid damage"]),
        ("Pulse Rifle (3 mags)", {"pulse_rifle": "3d10"}, ["Pulse Rifle (3 mags)"]),
    ],
)
@pytest.mark.parametrize(
    "pattern", ["[C:50 {} I:40 W:2]", "C:50 I:40 W:2; {}", "Combat 50, Instinct 40, Hits 2\nAttacks: {}"]
)
def test_attacks_wherever_they_stand(pattern, words, expected, abilities):
    line = read_stat_line(pattern.format(words))
    assert (attacks(line), line.get("abilities", [])) == (expected, abilities)


@pytest.mark.parametrize(
    "ability",
    [
        "Stuns for 1d10 rounds",
        "Lays 2d10 eggs",
        "Cannon 1d5 Megadamage",
        "Regenerates 1d10",
        "Bite: Body Save or 2d10 DMG",
        "Sanity Save, 1d10 DMG on a failure",
        "Explodes when killed, dealing 3d10 DMG to all nearby.",
        "Shell: while curled, AP:20.",
        "Acid reduces AP 2 with each hit",
        "Veneno: Salvación de Cuerpo o 1d10 de daño",
        "Aullido 1d5 de Estrés",
    ],
)
def test_an_ability_is_kept_whole_and_changes_nothing_else(ability):
    plain = "[C:50 I:40 W:2(10)]"
    assert read_stat_line(f"{plain} {ability}") == {**read_stat_line(plain), "abilities": [ability]}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("C:0 I:— W:—", {"combat": 0, "invulnerable": True, "instinct": None, "assumed_wounds": None}),
        ("C:30 I:40", {"max_wounds": 1, "assumed_wounds": True}),
        ("6 Sentries [C:35 stun baton 1d5 dmg I:35 w:1(10)]", {"count": 6, "health": 10, "abilities": None}),
        ("Seis guardias [C:35 I:35 H:1]", {"count": 6}),
        ("Guards x3 [C:35 I:35 W:1]", {"count": 3}),
        ("Guard [C:35 I:35 W:1]", {"count": None, "abilities": None}),
        (
            "COMBAT 55 | INSTINCT 60 | HITS 3 (40)",
            {"combat": 55, "instinct": 60, "max_wounds": 3, "health": 40},
        ),
        ("C:30% S:40% I:25% H:2(20)", {"combat": 30, "max_wounds": 2, "abilities": ["S:40%"]}),
        ("C:30 I:25 W:1, Standard Battle Dress", {"ap": 7}),
        ("C:30 I:25 W:1, Vaccsuit (AP 2)", {"ap": 2}),
        ("C:30 I:25 AP:30 W:1", {"ap": 30}),
    ],
)
def test_figures(typed, expected):
    line = read_stat_line(typed)
    assert {field: line.get(field) for field in expected} == expected


@pytest.mark.parametrize(
    "typed",
    [
        "C:50 Bite 1d10 INST:65 W:3(20)",
        "COM:50 Bite 1d10 Inst. 65 WND:3(20)",
        "C:50 Bite 1d10 I:65 3(20) Wounds",
        "C:50 I:65 Bite 1d10 DMG, 3 Wounds (20)",
        "C:50 I:65 3 Hits (20); Bite 1d10",
        "[3W(20) C:50 Bite 1d10 I:65]",
        "50 Combat, 65 Instinct, 3 Wounds, 20 Health, Bite 1d10",
        "Combate 50 · Instinto 65 · 3 Heridas (20) · Bite 1d10",
    ],
)
def test_abbreviated_labels_and_numbers_before_their_labels(typed):
    line = read_stat_line(typed)
    assert [line.get(field) for field in ("combat", "instinct", "max_wounds", "max_health")] == [
        50,
        65,
        3,
        20,
    ]
    assert (attacks(line), line.get("abilities")) == ({"Bite": "1d10"}, None)


@pytest.mark.parametrize(
    "words", ["Bite 2 Wounds", "Crush: Body Save, 2 Wounds", "Dies after 3 hits", "Heals, 2 Wounds per day"]
)
def test_wounds_in_an_attack_or_ability_are_not_the_creatures_own(words):
    assert read_stat_line(f"C:50 I:65; {words}")["assumed_wounds"]


def test_an_entry_of_revision_2_keeps_its_reading(monkeypatch):
    game = Engine()
    with monkeypatch.context() as patch:
        patch.setattr("ledger.deciding.resolver.latest_revision", lambda: 2)
        game.do("npc add Old 'C:50 INST:65 3 Hits'")
    game.do("npc add New 'C:50 INST:65 3 Hits'")
    assert [game.look(name, "instinct", "max_wounds") for name in ("old", "new")] == [(None, 1), (65, 3)]
    assert "unexplained" not in [finding.verdict for finding in audit(game.ledger).findings]


def test_a_spanish_block():
    line = read_stat_line(
        "Combate 40 · Instinto 45 · Heridas 2(13) · Armadura 3 (mono)\n"
        "Ataques: pistola de servicio (manual: 1d10+1, Disparo)"
    )
    pistol = line["weapons"]["pistola de servicio"]
    assert (line["ap"], len(line["weapons"]), pistol["damage"], pistol["types"]) == (
        3,
        1,
        "1d10+1",
        ["gunshot"],
    )


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ("Fire/Explosives [-] (AA)", {"types": ["fire"], "wound_mode": "dis", "anti_armor": True}),
        (", Bleeding or Gore", {"types": ["bleeding", "gore"], "either": True}),
        ("(Bleeding + Gore)", {"types": ["bleeding", "gore"], "either": None}),
        ("(Fuerza bruta [+])", {"types": ["blunt"], "wound_mode": "adv"}),
        ("(Long Range, 5 shots, Gunshot)", {"range": "long", "max_shots": 5, "types": ["gunshot"]}),
    ],
)
def test_what_follows_an_attack_is_kept_with_it(facts, expected):
    line = read_stat_line(f"C:50 Arm 2d10 DMG {facts} I:40 W:2")
    assert {fact: line["weapons"]["Arm"].get(fact) for fact in expected} == expected
    assert "abilities" not in line


def test_a_listed_name_is_that_weapon():
    assert read_stat_line("C:30 I:40 Revolver")["weapons"] == {"revolver": WEAPONS["revolver"]}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("C:45 Creeper 2d10 DMG; I:15 W:X(20)", "in place of X"),
        ("C:45 I:15 W:2(?)", r"in place of \?"),
        ("C:45 I:15 W:1d5", "in place of 1d5"),
        ("2d10 Rats [C:10 I:10 W:1]", "in place of 2d10"),
        ("[H:3 C:65 Long Gun 1d10dmg I:45 Armor:65]", "previous edition's Armor Save"),
        ("C:50 I:40 2 Wounds", "could be the creature's Wounds"),
        ("C:65 I:5 40", "cannot read “40”"),
        ("C:65 C:70", "cannot read “C:70”"),
        ("C:65 " + "x" * LONGEST, "4,000"),
    ],
)
def test_refusals_name_the_cause(typed, message):
    with pytest.raises(Refused, match=message) as refusal:
        read_stat_line(typed)
    assert refusal.value.text("es") != refusal.value.text("en")


PIECES = [
    *'[]();,:/+-—"\n. ',
    "C:5",
    "I 7",
    "W:",
    "AP",
    "3",
    "2d10",
    "DMG",
    " or ",
    "Wounds",
    "Save",
    "Gore",
    "SMG",
    "Bite",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12), st.sampled_from(["", " "]))
def test_any_line_is_refused_or_can_be_stored(pieces, between):
    with suppress(Refused):
        assert check_for(StatLine)(read_stat_line("C:30 " + between.join(pieces)))
