"""What a person would sum up is summed up, and what they would keep apart is kept apart."""

import re
from pathlib import Path

import pytest

from tests.projections.recap.test_recap import everything, in_order
from tests.projections.recap.test_story import brief, story
from tests.projections.recap.test_story_downtime import SHIP
from tests.support.driver import Table

DRONE = 'npc add Drone "C:50 Cutter 1d10 I:30 W:1(10)"'


def told(table, options=""):
    return "\n".join(story(table, options))


@pytest.mark.parametrize(
    ("lines", "english", "spanish"),
    [
        (
            ["give ana stimpak", "give bo crowbar", "pay bo 5", "give ana stimpak", "give ana revolver"],
            "Ana gets 2 stimpaks and a revolver; Bo gets a crowbar.",
            "Ana consigue 2 estimulantes y un revólver; Bo consigue una palanca.",
        ),
        (
            ["buy ana revolver", "check ana intellect -d 12", "note x --secret", "buy ana stimpak --count 2"],
            "Ana buys a revolver and 2 stimpaks for 2.75kcr.",
            "Ana compra un revólver y 2 estimulantes por 2,75kcr.",
        ),
        (
            ["charge ana 50", "charge bo 30", "charge bo 20"],
            "Ana and Bo pay 50cr each.",
            "Ana y Bo pagan 50cr por cabeza.",
        ),
        (
            ["give all flashlight", "give all crowbar"],
            "Ana and Bo each get a flashlight and a crowbar.",
            "Ana y Bo consiguen una linterna y una palanca por cabeza.",
        ),
        (
            ["roll 2d10x10 -d 4,9 --note Winnings"],
            "“Winnings”: the dice say 130.\n",
            "«Winnings»: los dados dan 130.\n",
        ),
        (
            ["counter set Air 30 --every 1h", "wait 6h", "counter change air 10"],
            "“Air” starts counting down from 30.\n\n6 hours pass and “Air” drops to 24.\n\n"
            "“Air” goes up to 34.",
            "«Air» empieza a bajar desde 30.\n\nPasan 6 horas y «Air» baja a 24.\n\n«Air» sube a 34.",
        ),
        (
            ["counter set Bomb 5 --secret", "reveal bomb"],
            "“Bomb” turns out to be at 5.",
            "Resulta que «Bomb» va por 5.",
        ),
        (
            ["check ana speed -d 12"],
            "Along the way, Ana passes a routine roll.",
            "Por el camino, Ana supera una tirada de rutina.",
        ),
        (
            ["check ana speed -d 71", "check ana speed -d 72"],
            "Along the way, Ana fails 2 routine rolls.",
            "Por el camino, Ana falla 2 tiradas de rutina.",
        ),
        (
            ["rest ana,bo -d 12,91"],
            "During a rest, Ana passes the Save; Bo fails the Save",
            "Durante un descanso, Ana supera la Salvación; Bo falla la Salvación",
        ),
    ],
)
def test_it_is_told_as_a_person_would(crew, lines, english, spanish):
    crew.do("pay all 5kcr --note Advance", *lines)
    assert english in told(crew) and spanish in told(crew, "--lang es")


def test_a_sum_keeps_its_entries_and_who_paid_what(crew):
    crew.do(f"ship add Heron {SHIP}", "pay all 5kcr --note Advance")
    crew.do("pay heron 3kcr --from ana", "pay heron 1kcr --from bo", "pay heron 500 --from ana")
    summed = "Heron gets 4.5kcr from Ana and Bo for its purse. (Ana: 3.5kcr; Bo: 1kcr · #6–#8)"
    assert summed in crew.do("recap")
    assert "Heron gets 500cr from Ana" in crew.do("recap --full")


def test_a_sum_takes_in_no_typed_words_and_does_not_cross_the_story(crew):
    crew.do("give ana crowbar", "give ana revolver --note Found", "give ana stimpak", "move ana Bridge")
    crew.do("give ana flashlight", "damage ana 2", "give ana scalpel")
    beats = [
        "a crowbar.",
        "a revolver. “Found”",
        "a stimpak.",
        "Bridge",
        "a flashlight.",
        "2 damage",
        "a scalpel.",
    ]
    assert in_order(told(crew), *beats)


def test_nothing_is_parted_with_before_it_is_got(crew):
    crew.do("give bo scalpel --note Old", "give ana scalpel --from bo", "give bo crowbar")
    crew.do("give ana crowbar --from bo")
    assert in_order(told(crew), "Bo gets a crowbar.", "Ana gets a crowbar from Bo.")


def test_the_whole_crew_is_not_listed_and_a_part_of_it_is(crew):
    crew.add("Cy")
    crew.do("move all Bridge", "pay all 5", "hire Rook pilot -d 3,4", "move all Hold", "note On")
    crew.do("move all Dock", "move rook Dock")
    english = ["The crew goes to Bridge.", "Each of the crew is paid 5cr.", "Ana, Bo and Cy go to Hold."]
    assert in_order(told(crew), *english, "The crew goes to Dock.")
    assert in_order(told(crew, "--lang es"), "La tripulación va a Bridge.", "Cada tripulante cobra 5cr.")


def test_a_secret_routine_roll_marks_the_wardens_tally(crew):
    crew.do(f"{DRONE} --hidden", "check drone instinct -d 12")
    assert "[secret] Along the way" in told(crew, "--warden") and "routine" not in told(crew)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (2, 3, 0, 1), (0, 2, 1, 3), (2, 0, 1, 3)])
def test_a_fight_on_foot_and_a_battle_between_ships_are_two_fights(crew, order):
    crew.do(f"ship add Heron {SHIP}", f"ship add Jackal {SHIP}", DRONE)
    attacks = [
        "attack drone ana -d 12,4",
        "attack drone bo -d 12,4",
        "attack jackal heron -d 12,3",
        "attack heron jackal -d 12,3",
    ]
    crew.do(*(attacks[place] for place in order))
    assert {
        "Ana and Bo fight Drone, with 2 attacks by one side. Drone lands 2 hits. "
        "In all, Ana and Bo each suffer 4 damage.",
        "Jackal and Heron clash, trading 2 attacks. Jackal and Heron each land a hit. "
        "In all, Jackal and Heron each suffer 1 Megadamage.",
    } <= set(story(crew))


def test_one_blow_at_a_drone_is_no_part_of_a_battle_between_ships(crew):
    crew.do(f"ship add Heron {SHIP}", f"ship add Jackal {SHIP}", DRONE, "attack drone ana -d 12,4")
    crew.do("attack jackal heron -d 12,3", "round", "move bo Engines", "attack heron jackal -d 12,3")
    assert "Drone hits Ana, who suffers 4 damage." in story(crew)
    assert "Jackal and Heron clash for 2 rounds." in told(crew)


def test_a_new_foe_after_a_victory_is_a_new_fight(crew):
    for foe in ("Drone", "Hound"):
        crew.do(DRONE.replace("Drone", foe), f"attack {foe} ana -d 12,2")
        crew.do(f"attack ana {foe} --damage 20 --type blunt -d 12")
    assert in_order(
        told(crew), "Ana fights Drone, trading 2 attacks.", "Ana fights Hound, trading 2 attacks."
    )


def test_the_brief_ends_its_story_on_the_last_note_that_all_may_hear(crew):
    crew.do("session start", "note Early", "damage ana 2", "note 'The door opens.'", "note Trap --secret")
    for warden in (False, True):
        assert brief(crew, warden=warden)[1:3] == ["Ana suffers 2 damage.", "“The door opens.”"]


def played(lang):
    script = Path(__file__).with_name("long_campaign.txt").read_text("utf-8")
    table = Table.new(f"{lang}.mledger", f"--dice table --lang {lang}")
    Path("script.txt").write_text(
        re.sub(r"\{(.*?)\|(.*?)\}", r"\1" if lang == "en" else r"\2", script), "utf-8"
    )
    table.do("run script.txt")
    return table


@pytest.mark.parametrize(
    ("lang", "secrets", "sentences"),
    [
        (
            "en",
            ["Rockfall", "Reports to the Company"],
            [
                "Ruth Calder buys a combat shotgun, standard battle dress and 2 stimpaks for 5.4kcr. Mack",
                "Doc Osei is paid 2kcr by Ines Hale, is still owed 14kcr",
                "Status: dead\n",
                "- Tom Voss (#97)\n- The mining drone (#60)",
                "Still owed by Ines Hale: Body Save. Mack Oduya owes 1.5kcr to Vance; Heron owes 900kcr",
                "Heron is still damaged (Megadamage 1, Fuel leak).\n",
            ],
        ),
        (
            "es",
            ["Derrumbe", "Informa a la Compañía"],
            [
                "La tripulación va al comedor.",
                "Cada tripulante paga 150cr.",
                "Chacal impacta en Garza",
                "Garza pasa por reparaciones y se libra de «Armas fuera de línea».",
                "Garza debe 900kcr al Sindicato del Muelle.",
            ],
        ),
    ],
)
def test_a_long_campaign_reads_well_and_keeps_its_secrets(lang, secrets, sentences):
    table = played(lang)
    read_aloud = table.do("recap") + table.do("recap --brief")
    assert [sentence for sentence in sentences if sentence not in read_aloud] == []
    for secret in secrets:
        assert secret in table.do("recap --warden")
        assert not any(secret in text for text in (read_aloud, *everything(table)))
