"""Dice rolled ahead of a character, the skills on offer, and a rules file's classes."""

from itertools import combinations

import pytest

from ledger import Refused
from ledger.game.characters.rules.skill_choices import SkillChoices
from ledger.game.core.rules.skills import CLASSES, SKILLS, starting_skills
from tests.support.driver import Table
from tests.test_manual import blocks

STATS = "character dice Kim --total 27,30,35,45,12,20,30,15"
KIT = "character dice kim --kit marine -d 4,9,0,17,52"
MARINE = "character roll Ana --rolled KIM --class marine --skill firearms"


def load(table, text):
    (path := table.where.parent / "rules.toml").write_text(text, "utf-8")
    return ["rules", "load", str(path)]


@pytest.mark.parametrize(("gear", "credits"), [("--item crowbar", 130), ("", 1300)])
def test_a_character_takes_the_dice_that_were_kept(table, gear, credits):
    table.do(STATS, KIT, f"{MARINE} {gear}")
    sheet = table.sheet("ana")
    assert sheet["stats"] == {"strength": 27, "speed": 30, "intellect": 35, "combat": 55}
    assert (sheet["saves"], sheet["credits"]) == ({"sanity": 12, "fear": 40, "body": 40}, credits)
    assert "No dice are kept" in table.refuse(MARINE.replace("Ana", "Bo"))
    table.do("export -o players.jsonl")
    assert table.findings() == Table("players.jsonl").findings() == []


def test_dice_are_rolled_once_unless_the_warden_discards_them(table):
    table.do(STATS)
    assert "Kim has already rolled" in table.refuse("character dice KIM --roll")
    assert "thrown away" in table.do("character dice Kim --discard")
    table.do("character dice Kim --roll")
    assert "five faces" in table.refuse("character dice Kim --kit marine")
    assert "27" in table.refuse("character dice Lee --total 26,30,35,45,12,20,30,15")


def test_corrections_reach_the_dice_and_the_character(table):
    table.do(STATS, MARINE, "undo", MARINE)
    table.do(["amend", "2", STATS.replace("27", "37"), "--reason", "Misheard", "--accept"])
    assert table.sheet("ana")["stats"]["strength"] == 37
    table.do("verify", "log", "recap --full", "export --format csv -o out", "stats")


def reachable(choices, chosen=frozenset()):
    found, pending, seen = set(), [chosen], set()
    while pending:
        if (chosen := pending.pop()) not in seen:
            seen.add(chosen)
            offered = choices.offered(chosen)
            pending += [chosen | {skill} for skill in offered]
            found |= set() if offered else {chosen}
    return found


@pytest.mark.parametrize("name", CLASSES)
def test_the_skills_on_offer_lead_to_every_legal_choice_and_no_other(name):
    free = [skill for skill in SKILLS if skill not in CLASSES[name]["skills"]]
    tiers = [[skill for skill in free if SKILLS[skill] == tier] for tier in ("trained", "expert", "master")]
    candidates = [*combinations(free, 1), *combinations(free, 2)]
    candidates += [(*two, e, m) for two in combinations(tiers[0], 2) for e in tiers[1] for m in tiers[2]]
    legal = set()
    for chosen in candidates:
        try:
            starting_skills(name, CLASSES[name], chosen)
        except Refused:
            continue
        legal.add(frozenset(chosen))
    assert reachable(SkillChoices(CLASSES[name])) == legal


def test_a_rules_file_adds_a_class_and_changes_one(table):
    table.do(load(table, blocks("docs/house-rules.md", "toml")[-1] + "[classes.marine]\nmax_wounds = 4"))
    pilot = "character roll Bo --class pil --stat speed -d " + ",".join("5" * 15)
    assert "0 Trained, 1 Expert and 0 Master, or 2 Trained" in table.refuse(pilot)
    assert "Computers" in table.refuse(f"{pilot} --skill hacking")
    table.do(f"{pilot} --skill piloting", STATS, MARINE)
    bo = table.sheet("bo")
    assert (bo["class"], bo["stats"]["speed"], bo["saves"]["fear"]) == ("pilot", 50, 30)
    assert set(bo["skills"]) == {"zero_g", "piloting"}
    assert table.sheet("ana")["max_wounds"] == 4
    assert "pilot" in table.do("rules show")
    table.do(
        "rules reset", "rules set fragility yes", "rules set fragility no", "sheet bo", "recap", "verify"
    )
    assert table.findings() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("picks = { master = 1 }", "prerequisites"),
        ("picks = { trained = 4, expert = 4 }", "0 to 6"),
        ("modifiers = { luck = 5 }", "luck"),
        ("modifiers = { fear = -40 }", "-12"),
        ('skills = ["juggling"]', "juggling"),
    ],
)
def test_a_bad_class_is_refused_with_its_place(table, text, cause):
    error = table.refuse(load(table, f"[classes.pilot]\n{text}"))
    assert "[classes] pilot" in error and cause in error
