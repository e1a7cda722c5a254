"""What an answer tells the Warden beyond the entry: the dice to type, and names that would slip out."""

import shlex

import pytest

from tests.support import REPOSITORY

STATS = "--thrusters 35 --battle 20 --systems 40 --hull 2 --megadamage 1d5"
WARNING = "still hidden"


@pytest.fixture
def hunted(crew):
    crew.given(f"ship add Magpie {STATS}", "move all magpie", f"ship add Ghost {STATS} --hidden")
    crew.given('npc add "The Pale Stalker" "C:40 I:40 W:2(10)" --hidden --as "the shadow"')
    crew.given("counter set Reactor 6 --secret", "damage magpie 3")
    return crew


@pytest.mark.parametrize(
    ("line", "dice", "ending"),
    [
        ("ship repair magpie", "3d5", "ship repair magpie -d <d5>,<d5>,<d5>"),
        ("attack ghost magpie", "1d100", "attack ghost magpie -d <d100>"),
        ("attack ghost magpie -d 5", "1d5", "attack ghost magpie -d 5,<d5>"),
        ("save ana fear --secret --adv", "2d100", " -d <d100>,<d100>"),
        ("debt add ana 2d10kcr --to Vance", "2d10", " -d <d10>,<d10>"),
        ("hire Wren roll", "1d100", "hire Wren roll -d <d100>"),
        ('amend 9 "roll 1d20" --reason x', "1d20", 'amend 9 "roll 1d20 -d <d20>" --reason x'),
    ],
)
def test_a_roll_that_cannot_be_owed_names_its_dice_and_its_line(hunted, line, dice, ending):
    why, offered = hunted.refuse(line).splitlines()
    assert f"needs {dice}." in why
    assert ending in offered


def test_a_pile_of_owed_rolls_comes_with_the_lines_that_clear_it(crew):
    answer = crew.do("hazard add all cold", "wait 30d")
    assert "`settle ana,bo --roll`, or `waive ana,bo --all --reason" in answer
    assert "All at once" not in crew.do("waive ana,bo --all --reason shelter", "wait 2h")
    assert crew.do("audit").count("was waived") == 1


def test_a_recount_is_set_by_hand_and_overrules_nothing(crew):
    assert "overrules" not in crew.do("set ana credits 20kcr --reason Recount")
    report = crew.do("audit")
    assert "set by hand, 0cr → 20kcr: Recount" in report
    assert "would refuse" not in report


def test_rules_names_what_a_file_added_and_replaced(crew):
    crew.do(["rules", "load", str(REPOSITORY / "examples/house-rules.toml")])
    english, spanish = crew.do("rules"), crew.do("rules --lang es")
    assert "Added: “Harpoon”" in english
    assert "Replaced: the price of a warp core" in english
    assert "Se sustituye: «estimulante»" in spanish
    assert not any(raw in english + spanish for raw in ("ship.", "item.", "table.", "wording."))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('note "the ghost\'s engines flare"', "Ghost"),
        ('note "A stalker is near"', "The Pale Stalker"),
        ('stress ana 1 --note "She saw the Pale one"', "The Pale Stalker"),
        ('set ana fear 30 --reason "the STALKER"', "The Pale Stalker"),
        ('session start "Enter the Ghost"', "Ghost"),
        ('give ana "stalker tooth"', "The Pale Stalker"),
        ('move ana "Reactor room"', "Reactor"),
        ('label stalker "the stalker"', "The Pale Stalker"),
        ('undo --reason "it was the Ghost"', "Ghost"),
        ('amend 9 "damage magpie 2 --note Ghost" --reason x', "Ghost"),
        ('note "Ghost" --dry-run', "Ghost"),
    ],
)
def test_public_words_that_name_something_hidden_are_refused(hunted, line, name):
    assert f"{WARNING}: {name}." in hunted.refuse(line)
    hunted.do(f"{line} --public")
    assert WARNING not in hunted.do("log --players") + hunted.do("log")


@pytest.mark.parametrize(
    "lines",
    [
        ['note "The Ghost" --secret'],
        ['note "Ana turns pale at the shadow, which is ghostly"'],
        ['damage stalker 1 --type blunt --note "The Stalker reels"'],
        ["reveal ghost", 'note "The Ghost"'],
    ],
)
def test_words_that_name_nothing_hidden_are_recorded(hunted, lines):
    assert WARNING not in hunted.do(*lines)


@pytest.mark.parametrize(
    "line",
    [
        'wait "2 hours"',
        'ship travel magpie "2 hours" --reason drifting',
        'condition add ana Dazed --custom --for "1d5 hours"',
        'counter set Air 9 --every "2 Hours"',
        "save ana fear --ruled failure --reason dozing",
        "shore-leave ana c --into sanity",
        "damage ana 3 --type blunt --cover heavy",
    ],
)
def test_a_duration_or_a_term_of_the_rules_does_not_mention_a_hidden_ship(crew, line):
    crew.given(f"ship add Magpie {STATS}")
    crew.given(
        *(
            f'ship add "{name}" {STATS} --hidden'
            for name in ("Late Hours", "No Failure", "Lost Sanity", "Top Heavy")
        )
    )
    assert WARNING not in crew.do(line)
    assert WARNING in crew.refuse([*shlex.split(line), "--note", "The Late Hours draws near"])


def test_other_words_in_the_place_of_a_length_of_time_are_guarded(hunted):
    assert WARNING in hunted.refuse('counter set Air 9 --change 0 --every "Stalker hour"')


def test_a_note_is_guarded_though_it_repeats_a_term_of_its_command(hunted):
    hunted.given('npc add Heavy "C:40 I:40 W:2(10)" --hidden')
    assert WARNING in hunted.refuse("damage ana 3 --type blunt --cover Heavy --note Heavy")


def test_a_hidden_name_is_guarded_after_its_death_and_under_json(hunted):
    hunted.do("set stalker status dead --reason x")
    assert WARNING in hunted.refuse('note "The Stalker is dead"')
    hunted.refuse('note "The Ghost" --json')


def test_a_correction_names_the_weapon_that_it_brings(crew):
    crew.do("give bo crowbar")
    corrected = crew.do('amend 4 "give bo revolver" --reason x').partition("before → corrected")[2]
    assert "Weapon: revolver" in corrected


def test_a_pack_of_hidden_creatures_is_named_once(crew):
    crew.do('npc add Leech "C:10 I:10 W:1" --count 30 --hidden')
    assert f"{WARNING}: Leech." in crew.refuse('note "A leech drops"')
