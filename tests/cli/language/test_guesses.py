"""Lines that must not be recorded at once, and rows that a menu must not have."""

import pytest

from cli.language.lines import split
from cli.language.reader import read
from ledger import Ledger
from projections.view import View
from tests.cli.language.score import grade, set_scene


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return set_scene(tmp_path_factory.mktemp("scene") / "campaign.mledger")


@pytest.fixture
def view(scene):
    with Ledger.open(scene.where) as ledger:
        yield View(ledger)


def commands(view, line):
    return [command for choice in read(view, split(line)).choices for command in choice.commands]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("!c speed Lin 82", "check lin speed -d 82"),
        ("li speed 82", "check lin speed -d 82"),
        ("speed v,lin 12 82", "check vasquez,lin speed -d 12,82"),
        ("vasquez ataca c 27", "attack vasquez crawler -d 27"),
        ("La jugadora de Lin se ha tenido que ir, márcala como ausente", "away lin"),
        ("lin is called away", "away lin"),
        ("la petrel gasta 2 de conbustible", "ship burn petrel 2"),
        ("Docking fees come to 600 credits and the crew splits it evenly", "charge all 600 --split"),
        ("lin y tres pagan 600cr a partes iguales", "charge lin,tres 600 --split"),
        ("the crew pays 600cr between them", "charge all 600 --split"),
        ("vasquez shoots at it, 27", "attack vasquez crawler -d 27"),
        ("vasquez dispara 27", "attack vasquez crawler -d 27"),
        ("Lin takes 4 damage and Tres takes 2 stress", "damage lin 4\nstress tres 2"),
        ("lin recibe 4 de daño, vasquez gana 2 de estrés", "damage lin 4\nstress vasquez 2"),
        ("only lin sees it and takes 1 stress", "stress lin 1 --secret"),
        ("lin takes 5 damage, vasquez 3", "damage lin 5\ndamage vasquez 3"),
        ("lin pierde 2 de estrés y vasquez 1", "stress lin -2\nstress vasquez -1"),
        ("lin speed 30, vasquez strength 50", "check lin speed -d 30\ncheck vasquez strength -d 50"),
        ("crawler lin 6", "damage lin 6"),
        ("everyone finally sees the Stalker", "reveal stalker"),
        ("the crew meets the Stalker", "introduce stalker"),
        ("we meet Marlow", "npc add Marlow"),
        ("conocemos a Marlow", "npc add Marlow"),
        ("3 dmg to okonkwo not vasquez", "damage okonkwo 3"),
        ("Down on level 6, Vasquez rolls 40 on her Body save", "save vasquez body -d 40"),
        ("/r 1d100 # Tres Body save", "save tres body --roll"),
        ("/gmroll 1d10", "roll 1d10 --secret --roll"),
        ("!hp Lin -4 && !stress Lin +1", "damage lin 4\nstress lin 1"),
        ("Lin 5 damage, 1 stress", "damage lin 5\nstress lin 1"),
        ("lin 3 de daño y oxigeno -1", "damage lin 3\ncounter change oxygen -1"),
        ("tres goesto the smelter", "move tres smelter"),
        ("kitale 1 de estres a vasquez", "stress vasquez -1"),
        ("Lin cobra 400 a Okonkwo", "pay lin 400 --from okonkwo"),
        ("Crawler claws Lin, 13", "damage lin 13"),
        ("Okonkwo hit by Crawler, 6", "damage okonkwo 6"),
        ("Lin finds a screwdriver", "give lin screwdriver"),
        ("okonkwo finds a shiv", "give okonkwo shiv"),
        ("vasquez ows the fixer 2k", "debt add vasquez 2k --to fixer"),
        ("lin body save 26 no wait 62", "save lin body -d 62"),
        ("okonkwo saco 54 no perdon 45 en cuerpo", "save okonkwo body -d 45"),
        ("lin 2 stress no wait 3", "stress lin 3"),
        ("set tres stress 6", "set tres stress 6 --reason x"),
        ("Oxygen 12 -> 7", "counter set oxygen 7"),
        ("Vasquez Combat 1d100 (42) vs 45", "check vasquez combat -d 42"),
        ("lin is posioned now", "condition add lin poisoned --custom"),
        (
            "Here comes the Orderly, with Combat 50, Instinct 40 and 3 Wounds",
            'npc add Orderly "C:50 I:40 W:3"',
        ),
        ("Okonkwo sees all 12 bodies on deck 5 and gains 2 Stress", "stress okonkwo 2"),
        ("Prisoner 88 headbutts Vasquez for 3 damage", "damage vasquez 3"),
        ("tres takes 4 damage from the panel in corridor 9", "damage tres 4"),
        ("lin cae como cuatro metros, anotale 6 de daño", "damage lin 6"),
        ("lin stress 4 -> 7", "set lin stress 7 --reason x"),
        ("lin feels better, so take 2 off her stress", "stress lin -2"),
        ("please roll a speed check for lin, she has no dice", "check lin speed --roll"),
        ("vasquez se inyecta un stimpak sin pensárselo", "stimpak vasquez"),
        ("okonkwo goes to teh airlock", "move okonkwo airlock"),
        ("lin leaves the bridge", "away lin"),
        ("deuda Lin +1500 Helix", "debt add lin 1500 --to Helix"),
        ("tres gets 300 from vasquez", "pay tres 300 --from vasquez"),
        ("Lin only: the sample moved", 'whisper lin "the sample moved"'),
        ("Just between me and Tres, the voice is his own", 'whisper tres "the voice is his own"'),
        ("Solo a Vasquez: alguien te sigue", 'whisper vasquez "alguien te sigue"'),
        ("give vasq 1 strss", "stress vasquez 1"),
        ("give vasquez condtion deflated", "condition add vasquez deflated"),
        ("/r panic @Lin", "panic lin --roll"),
        ("debris hits the Petrel and she loses a point of hull", "set petrel hull 1 --reason x"),
        ("ojo, la clave del lab es 0912", 'note "la clave del lab es 0912"'),
        ("Ojo, que el oxígeno baja 1", "counter change oxygen -1"),
        ("en secreto: Stalker a la bodega", "move stalker bodega --secret"),
        ("lin takes [[2d10]] damage", "damage lin 2d10 --roll"),
        ("El pasillo huele a fruta podrida", 'note "El pasillo huele a fruta podrida"'),
        ("lin says I saw it", 'say "I saw it" --who lin'),
    ],
)
def test_a_guess_is_offered(view, line, meant):
    assert grade(view, line, meant.splitlines())[0] in ("first", "among")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("vas speed 82", "check vasquez speed -d 82"),
        ("check v speed -d 82", "check vasquez speed -d 82"),
        ("tres intellect ling 20", "check tres intellect --skill linguistics -d 20"),
        ("lin player sam", "set lin player sam"),
        ("el jugador de lin es Marta", "set lin player Marta"),
        ("vasquez fires 2", "fire vasquez --shots 2"),
        ("vasquez fire 2", "fire vasquez --shots 2"),
        ("lin say I saw it", 'say "I saw it" --who lin'),
        ("lin whisper the cook lies", 'whisper lin "the cook lies"'),
        ("only lin hears a scratching", 'whisper lin "a scratching"'),
        ("solo lin oye un ruido", 'whisper lin "un ruido"'),
        ("lin speed sixty-two", "check lin speed -d 62"),
        ("lin velocidad treinta y cinco", "check lin speed -d 35"),
        ("wait forty-five minutes", "wait 45m"),
        ("Vasquez combat 2d100kl1 (44, 87)", "check vasquez combat --adv -d 44,87"),
        ("vasquez pays lin two hundred and fifty credits", "pay lin 250 --from vasquez"),
        ("hp Lin 9/20", "set lin health 9 --reason x"),
        ("**Okonkwo** takes **7** damage", "damage okonkwo 7"),
        ("Tres.stress -= 1", "stress tres -1"),
        ("/pay 250 Okonkwo <- Tres", "pay okonkwo 250 --from tres"),
        ("new creature called Driller, with C:45 I:30 W:2(20)", 'npc add Driller "C:45 I:30 W:2(20)"'),
        ("vasquez munición -1", "fire vasquez"),
        ("okonkwo paga mil doscientos créditos", "charge okonkwo 1200"),
        ("add Larva with Combat 30, Instinct 40 and one Wound of 10", 'npc add Larva "C:30 I:40 W:1(10)"'),
        ("tres one less stress", "stress tres -1"),
        ("!check lin speed 30", "check lin speed -d 30"),
        ("!damage lin 3", "damage lin 3"),
        ("!damage lin 2d10 --total 7", "damage lin 2d10 --total 7"),
        ("/mover @Lin #hangar", "move lin hangar"),
        ("lin gains the condition Soggy", "condition add lin Soggy --custom"),
        ("add Husk with Combat 60, Instinct 45, 3 wounds and 30 health", 'npc add Husk "C:60 I:45 W:3(30)"'),
        (".stress lin 2", "stress lin 2"),
    ],
)
def test_a_line_with_no_guess_is_sure(view, line, meant):
    assert grade(view, line, [meant])[0] == "sure"


@pytest.mark.parametrize(
    "line",
    [
        "Lin's player had to leave",
        "Lin's player is late",
        "move lin to the bridge and give her 1 stress",
        "rename lin to Anna and give her a rifle",
        "start session, lin takes 1 stress",
        "npc add C:55 Claws 2d10 DMG I:40 W:2(10)",
    ],
)
def test_story_is_not_taken_for_a_name(view, line):
    assert not read(view, split(line)).sure
    names = [
        vars(each).get(field, "") for each in commands(view, line) for field in ("name", "place", "value")
    ]
    assert all(len(str(name).split()) < 3 for name in names)


@pytest.mark.parametrize(
    "line",
    [
        "Just between us, Okonkwo quietly pockets the data chip",
        "between you and me lin takes 1 stress",
        "Only Vasquez should know this: the signature is forged",
        "Tres gains a point of Stress, but I don't want the table to see that",
        "Just for my own notes, the computer chooses who wakes up",
        "ojo esto oculto el gerente es un androide",
        "Esto que lo sepa únicamente Okonkwo: el cobrador es su hermano",
        "Lin only: the sleeper has your face",
        "/tiradaoculta miedo Tres 74",
        "/blindroll Okonkwo sanity save",
        "Esto solo lo sabe Okonkwo: el guardia miente",
        "solo a Okonkwo: alguien respira detrás de ti",
        "Just between me and Tres, he knows the voice",
        "lin takes 1 stress, keep it quiet",
        "on the quiet, lin gains 1 stress",
        "Entre nosotros, Okonkwo se guarda el chip",
        "lin gana 1 de estrés, entre tú y yo: está infectada",
    ],
)
def test_a_wish_for_secrecy_gets_only_secret_rows(view, line):
    assert {each.words == "whisper" or each.secret for each in commands(view, line)} == {True}


@pytest.mark.parametrize(
    "line",
    [
        "crawler does 10 damage",
        "the crawler deals 10 damage",
        "crawler bites for 10",
        "el crawler hace 10 de daño",
    ],
)
def test_an_attacker_is_not_offered_its_own_damage(view, line):
    assert [command.words for command in commands(view, line)] == ["note"]


@pytest.mark.parametrize(
    "line",
    [
        "did lin take 3 damage",
        "did lin take 2 stress and vasquez 1",
        "can lin buy a rifle",
        "does the crawler take 5",
        "cuanto daño recibe lin con 3",
    ],
)
def test_a_question_without_its_mark_is_offered_no_recording(view, line):
    assert not any(choice.records for choice in read(view, split(line)).choices)


@pytest.mark.parametrize("command", ["play", "serve", "crew"])
def test_a_mistyped_option_is_refused_for_the_command_that_was_typed(scene, command):
    assert f"`{command}` has no option --bott" in scene.run(["-c", str(scene.where), command, "--bott"]).err


@pytest.mark.parametrize(
    "line",
    [
        "speed: lin 30, tres 20 never",
        "speed: lin 30, tres maybe 20",
        "lin 30 tres 20",
        "vasquez shoots crawler 25?",
        "lin+1stress?",
    ],
)
def test_tidying_a_line_never_drops_its_doubt(view, line):
    assert not read(view, split(line)).sure


def test_no_row_gives_one_character_the_face_of_another(view):
    """Tres is an android, so Lin has [-] and needs two faces."""
    assert [command.words for command in commands(view, "lin fear 30, tres fear 71")] == ["note"]


@pytest.mark.parametrize(
    "line",
    [
        "only for me about Lin: she is infected",
        "secret about Lin: she is infected",
        "unbeknownst to Lin, the cook lies",
        "don't tell Lin: the cook lies",
        "solo para mí, Lin está infectada",
    ],
)
def test_a_secret_is_not_offered_as_a_whisper_to_its_subject(view, line):
    assert "whisper" not in [command.words for command in commands(view, line)]


@pytest.mark.parametrize("line", ["!check lin speed", "/daño lin 2d10", "!stress lin +1d5", "/panic lin"])
def test_a_dice_bots_line_asks_who_rolls_but_a_script_calls_for_the_roll(view, line):
    assert [command.roll for command in commands(view, line)] == [False, True]
    reading = read(view, split(line), can_ask=False)
    assert reading.sure and not reading.choices[0].commands[0].roll


def test_nobody_is_asked_who_rolls_where_the_ledger_always_does(tmp_path):
    table = set_scene(tmp_path / "campaign.mledger")
    table.do("dice app")
    with Ledger.open(table.where) as ledger:
        assert read(View(ledger), split("!check lin speed")).sure


def test_a_number_of_the_story_stays_with_the_entry(view):
    [choice, *_] = read(view, split("Prisoner 88 headbutts Vasquez for 3 damage")).choices
    assert "Prisoner 88" in choice.commands[0].note


@pytest.mark.parametrize(
    "line",
    [
        "okonkwo 2000 owes company",
        "lin gets 2 for drinking",
        "toma un stimpak vasquez",
        "bump counter 2",
        "!pnj nuevo Centinela combate=50 instinto=30 heridas=2",
        "tres compra una linterna x 3",
        "el general gana 1 de estrés",
        "lin takes 2 stress I think",
        "/dar Okonkwo revólver @Tres",
        "lin se pone 500 de deuda",
        "lin runs the reactor",
        "lin is cold",
    ],
)
def test_words_in_an_unusual_order_or_role_are_not_recorded_at_once(view, line):
    assert grade(view, line, [])[0] == "sure"


@pytest.mark.parametrize("cause", ["because she is secretly infected", "because of that awful smell there"])
def test_a_gain_is_not_offered_as_a_loss(view, cause):
    stress = [each for each in commands(view, f"lin takes 1 stress {cause}") if each.words == "stress"]
    assert [str(each.amount) for each in stress] == ["1"]


@pytest.mark.parametrize("command", ["/note", "!say", "/nota"])
def test_a_comment_after_a_bots_command_is_not_published(view, command):
    [recorded] = commands(view, f"{command} the door opens # the cook is behind it")
    assert recorded.text == "the door opens"


def test_a_secret_note_is_offered_as_it_was_typed(view):
    [note] = commands(view, "the code is X:45 or 3d6+1, behind the screen")
    assert (note.text, note.secret) == ("the code is X:45 or 3d6+1", True)
