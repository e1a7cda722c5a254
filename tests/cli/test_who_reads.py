"""Who reads something is never guessed: a doubt is questioned or refused before anything is recorded."""

from pathlib import Path

import pytest

from ledger import Ledger, Refused, commands
from ledger.game.secrets.wishes import wishes_secrecy
from tests.support.driver import Table
from tests.support.terminal import Terminal

WISHES = """
SECRET: the cook did it | secret the cook did it | gm the cook did it | GM only: the cook | [GM] the cook
the cook did it (secret) | the cook did it - private | the cook did it #secret | warden only, the cook did it
hidden: the cook | private: the cook | private the cook did it | note to self, the cook | for my eyes only
don't tell the players about the cook | the cook, but the players don’t know yet | not for the players
she is secretly infected | unbeknownst to them, the cook | keep this secret: the cook | Warden: the cook
the cook did it, keep it from the players | psst, the cook | spoiler the cook | the cook did it. Secret.
oculta el cocinero | secreto: el cocinero | nota secreta, el cocinero | solo para el director: el cocinero
DJ: el cocinero | el cocinero (oculto) | está infectada en secreto | los jugadores aún no lo saben
no se lo digas a los jugadores | privada fue el cocinero | para mí, el cocinero | que no se enteren
whisper ana you hear ticking | I whisper to Ana: run | (whisper) run | between us, the cook did it
susurro a Ana: corre | le susurro a Ana que corra | susúrrale a Ana que corra | entre nosotros: el cocinero
/w ana run | msg ana run | only Ana hears the ticking | tell Ana privately to run | solo Ana oye el tictac
dile a Ana en privado que corra | keep this from Ana: the cook | don't tell Ana about the cook
secrta el cocinero | sercet the cook did it | hiden the cook | el cocinero, esto solo pa mi
he smiles, but they don't know that he lies | sonríe, aunque ellos no saben que miente
"""
STORY = """
They find a secret door | The lights fail | Private Hudson opens fire | The key was hidden in the vent
The warden of the prison waves | Ana tells the crew her secret plan | The director lands
Encuentran una puerta secreta | La llave estaba oculta en el conducto | El director de la mina los recibe
Whispers in the vents | A whisper of steam | Ana whispers a prayer | Un susurro en los conductos
Between us and the door stands a guard | Entre nosotros hay un traidor
Only Ana survives | Solo queda una bala | They keep it from exploding | The logs don't tell much
Secta del ojo | Secretary Lee lands | Hides cover the floor | They don't know the way
"""


def phrases(text):
    return [phrase.strip() for line in text.strip().splitlines() for phrase in line.split("|")]


@pytest.fixture
def table():
    table = Table.new("campaign.mledger")
    table.add("Ana")
    table.do("npc add 'Vent Crawler' 'C:50 I:40 W:2' --hidden")
    return table


def test_wishes_for_secrecy_are_told_from_the_story():
    assert [wish for wish in phrases(WISHES) if not wishes_secrecy(wish)] == []
    assert [text for text in phrases(STORY) if wishes_secrecy(text)] == []


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("note 'SECRET: the cook did it'", "--keep"),
        ("note gm the cook did it", "--keep"),
        ("nota oculta fue el cocinero", "--keep"),
        ("note 'secretly infected' --who ana", "--secret"),
        ("stress ana 1 --note 'she is secretly infected'", "--keep"),
        ("note 'The Crawler waits'", "--keep"),
        ("say 'The Crawler waits'", "--keep"),
        ("amend 4 'note \"gm only: the cook\"' --reason x", "--keep"),
        ("npc add 'Thing (hidden)' 'C:50 I:40 W:2'", "--hidden"),
        ("npc add Thing 'C:50 I:40 W:2 Hidden'", "--hidden"),
        ("counter set 'Infección (oculta)' 3", "--secret"),
        ("condition add ana 'Infected (secret)' --custom", "--secret"),
        ("condition add ana 'secretly infected' --custom", "--secret"),
        ("give ana 'Transmisor [oculto]'", "--secret"),
        ("move ana 'GM: the nest'", "--secret"),
    ],
)
def test_a_doubt_is_refused_and_both_remedies_work(table, line, remedy):
    table.do("say first")
    assert f"`{remedy}`" in table.refuse(line)
    table.refuse(f"{line} --dry-run")
    table.do(f"{line} {remedy}", "undo")
    assert "public" not in str(table.json(f"{line} --public")["command"])


@pytest.mark.parametrize(
    "line", ["whisper ana you hear ticking", "susurro ana oyes un tictac", "susurrar a ana que corra"]
)
def test_a_whisper_to_nobody_is_never_offered_as_a_public_note(line):
    table = Table.new("empty.mledger")
    offered = [row for row in table.refuse(line).splitlines() if line in row]
    assert [row for row in offered if "--secret" not in row] == []
    assert "`--keep`" in table.refuse(f"note '{line}'")


def test_a_reason_cannot_be_kept(table):
    line = "save ana fear --ruled failure --reason 'the crawler is near'"
    assert "Reword" in table.refuse(f"{line} --keep")


def test_what_is_no_giveaway_is_recorded(table):
    table.do("say 'SECRET: that is what the door says'", "note 'The Crawler waits' --secret")
    table.do("attack ana crawler --damage 1 --ruled success --reason 'the crawler is slow'")
    table.do("void 4 --reason 'secret, not public'", "label crawler Crawler --public", "note 'The Crawler'")


def test_a_script_with_a_doubt_records_nothing(table):
    Path("script.txt").write_text("stress ana 1\nnote gm the cook did it\n")
    assert "reads like a secret" in table.refuse("run script.txt")


def test_the_api_refuses_a_wish_and_tells_of_hidden_names_only_when_asked(table):
    with Ledger.open(table.where) as ledger:
        with pytest.raises(Refused, match="reads like a secret"):
            ledger.record(commands.Note("SECRET: the cook"))
        with pytest.raises(Refused, match="Vent Crawler"):
            ledger.record(commands.Note("a crawler?"), check_names=True)
        assert ledger.record(commands.Note("a crawler?")).recorded
        assert ledger.record(commands.Note("a crawler?"), by="ana", check_names=True).recorded


@pytest.mark.parametrize(
    ("words", "answers", "status", "read"),
    [
        (["note", "walrus"], [""], 0, False),
        (["note", "walrus"], ["t"], 0, True),
        (["--lang", "es", "nota", "walrus"], ["m"], 0, True),
        (["note", "walrus"], ["c"], 2, False),
        (["say", "walrus Crawler"], [""], 0, False),
        (["say", "walrus Crawler"], ["t"], 0, True),
        (["npc", "add", "walrus (hidden)", "C:50 I:40 W:2"], [""], 0, False),
        (["give", "ana", "walrus Crawler"], [""], 2, False),
    ],
)
def test_a_terminal_asks_and_enter_publishes_nothing(table, words, answers, status, read):
    with Terminal(*words) as terminal:
        for answer in answers:
            terminal.until("›")
            terminal.press(f"{answer}\r")
        assert terminal.end() == status
    assert ("walrus" in table.do("log"), "walrus" in table.do("export")) == (status == 0, read)


def test_the_end_of_a_session_lists_what_is_kept_and_shares_what_is_chosen(table):
    table.do("session start", "note beluga --keep")
    assert "mledger reveal 5" in table.do("session end")
    table.do("session start", "note walrus --keep", "stress ana 1 --note narwhal --keep")
    with Terminal("session", "end") as terminal:
        terminal.until("Share which?")
        assert ["beluga" in terminal.text, "narwhal" in terminal.text] == [False, True]
        terminal.press("8\r")
        assert terminal.end() == 0
    recap = table.do("recap --full")
    assert ["walrus" in recap, "narwhal" in recap] == [True, False]


def test_a_tagged_name_that_cannot_be_secret_is_refused_and_an_ordinary_one_is_not(table):
    for line in ("session start 'SECRET: the cook'", "debt add ana 5 --to 'Company (secret)'"):
        assert "Reword it" in table.refuse(line)
    table.do("session start 'Hidden Depths'", "move ana 'Secret Lab'", "give ana 'Hidden Blade'")
