"""Lines in ordinary words: what they mean, what is never guessed, and what an error suggests."""

import random
import re
import subprocess
import sys
from contextlib import closing

import pytest

from cli import interpret
from cli.app import carry_out
from cli.language.lines import split
from cli.language.parser import parse
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import Ledger, Refused
from ledger.words import LANGUAGES
from projections.view import View
from tests.cli.fresh_lines import FOLDER, cases, set_scene, understand, verdict
from tests.support.driver import Table

FILES = sorted(path.stem for path in FOLDER.glob("*.txt"))


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return set_scene(tmp_path_factory.mktemp("scene") / "campaign.mledger")


@pytest.fixture
def ledger(scene):
    with Ledger.open(scene.where) as ledger:
        yield ledger


@pytest.fixture
def copy(ledger, tmp_path):
    ledger.backup(tmp_path / "campaign.mledger")
    return Table(tmp_path / "campaign.mledger")


@pytest.mark.parametrize("name", FILES)
def test_each_line_means_its_command(ledger, name):
    """The hardest lines may be missed, but they too must never record something else."""
    hard = name.startswith("not-misread")
    found = [(case[1], verdict(ledger, *case)[0]) for case in cases(name)]
    assert [case for case in found if case[1] == "wrong" or (case[1] == "missed" and not hard)] == []
    assert hard or sum(grade in ("first", "among") for _, grade in found) < 0.06 * len(found)


def recording_lines():
    return [
        line
        for name in FILES
        for before, line, meant in cases(name)
        if not before
        and meant.split()[0] in ("stress", "damage", "attack", "save", "heal", "buy", "pay", "give")
    ]


def test_a_negation_a_condition_or_a_question_records_nothing(ledger):
    chance = random.Random(12)
    for line in recording_lines()[::12]:
        words = line.split()
        place = chance.randrange(1, len(words) + 1)
        word = chance.choice(
            ["not", "never", "doesn't", "if", "maybe", "no", "nunca", "si", "quizá", "xyzzy"]
        )
        for changed in (f"{line}?", " ".join([*words[:place], word, *words[place:]])):
            try:
                command = interpret(View(ledger), changed)
                ledger.record(command, dry_run=True)
            except Refused:
                continue
            # An item of the table's own may be called anything.
            if "xyzzy" in getattr(command, "item", ""):
                continue
            # A line that begins with `secret` is a secret note, and a reason or a remark is free text.
            assert (
                word in (getattr(command, "text", None) or command.note or "") or command.words == "note"
            ), changed


def mangled(chance, line):
    words = line.split()
    place = chance.randrange(len(words))
    slip = chance.randrange(5)
    if slip == 0:
        del words[place]
    elif slip == 1:
        words[place] = words[place][:-2] + words[place][-1:] + words[place][-2:-1]
    elif slip == 2:
        words.insert(place, chance.choice(["slowly", "not", "muy", "7", "rook", "the", "de"]))
    elif slip == 3:
        chance.shuffle(words)
    else:
        words = chance.choice(
            [["47"], ["25", "80"], ["all", "25", "80"], ["mags", "fear", "2"], ["rook", "damage", "6"]]
        )
    return " ".join(words)


def suggested(text):
    """The whole lines in an error: those set apart under it, and those after `as in`."""
    lines = re.findall(r"^  (.+)", text, re.MULTILINE) + re.findall(r"(?:as in|como en) `([^`]+)`", text)
    blanks = {
        "<d100>": "12",
        "<d20>": "20",
        "<d10>": "2",
        "<d5>": "2",
        "<save>": "fear",
        "<salvación>": "miedo",
    }
    blanks |= {"<type>": "gore", "<tipo>": "desgarro"}
    return [
        re.sub("<[^>]+>", lambda blank: blanks[blank[0]], line)
        for line in lines
        if line != "…" and line[0] != " "
    ]


@pytest.mark.parametrize("seed", range(3))
def test_every_line_that_an_error_suggests_works(copy, seed):
    owing = [
        [],
        ["rest mags,okafor", "wound nuria"],
        ["shore-leave mags --port B -d 20,3", "attack rook thing -d 10"],
    ]
    for line in owing[seed]:
        copy.do(line)
    chance, tried = random.Random(seed), set()
    lines = [line for name in FILES for before, line, _ in cases(name) if not before]
    with closing(Context(Screen(len), Screen(len), carry_out)) as ctx:
        ctx.nested = True
        for _ in range(60):
            line = mangled(chance, chance.choice(lines))
            try:
                understand(View(ctx.ledger), split(line))
            except Refused as refusal:
                offered = {offer for lang in LANGUAGES for offer in suggested(refusal.text(lang))}
                for offer in offered - tried:
                    try:
                        carry_out(ctx, [*split(offer), *(["--dry-run"] * records(ctx, offer))])
                    except Refused as again:
                        pytest.fail(f"{line!r} suggests {offer!r}: {again}")
                tried |= offered
    assert len(tried) > 30


def records(ctx, line):
    return hasattr(parse(understand(View(ctx.ledger), split(line))).value, "played_at")


def test_story_is_offered_as_a_note_and_a_slip_is_mended(copy):
    assert '\n  note "okafor hides"' in copy.refuse("okafor hides")
    assert '\n  nota "okafor se esconde"' in copy.refuse("--lang es okafor se esconde")
    assert "\n  stress rook 2" in copy.refuse("rook taeks 2 stress")
    assert "\n  estrés iñigo 2" in copy.refuse("--lang es iñigo gana 2 de estrez")
    assert "stress rook" not in copy.refuse("rook does not take 2 stress")
    copy.do('npc add Queen "C:80 I:60 W:4(40)" --hidden')
    assert '\n  note "queen hides" --secret' in copy.refuse("queen hides")


def test_shore_leave_takes_its_words_in_another_order(ledger):
    command = interpret(View(ledger), "all shore leave B roll")
    assert (command.words, command.who, command.port.upper(), command.roll) == (
        "shore-leave",
        "all",
        "B",
        True,
    )


def test_a_cause_is_kept_as_a_remark_unless_it_names_a_secret(copy):
    assert copy.json("rook +2 stress for seeing the body")["command"]["note"] == "for seeing the body"
    copy.do('npc add Queen "C:80 I:60 W:4(40)" --hidden')
    copy.refuse("rook +2 stress for seeing the queen")
    copy.refuse("2 hours pass in the queen's nest")
    assert copy.json("2 hours pass in the old nest")["command"]["note"] == "in the old nest"


@pytest.mark.parametrize(
    "line",
    [
        "note for my eyes only: hale lies",
        "note secretly hale lies",
        "note private the captain lies",
        "nota mental: hale miente",
        "note hale lies (gm only)",
        "note hale lies, don't tell the players",
        "rook sanity 30 for my eyes only",
        "rook sanity 30 behind my screen",
        "rook takes 2 stress, hidden from the players",
        "new monster Spitter C:45 I:30 W:2 behind the screen",
        "new monster Spitter combat 45 instinct 30 2 wounds of 15 hidden",
        "apunta en secreto que hale miente",
        "nota para el máster: hale miente",
        "nota hale miente, los jugadores no lo saben",
        "rook cordura 30 detrás de la pantalla",
        "a espaldas del grupo, hale recibe 10 de daño",
    ],
)
def test_a_wish_for_secrecy_is_never_read_or_offered_as_public(ledger, line):
    try:
        readings = [understand(View(ledger), split(line))]
    except Refused as refusal:
        readings = [split(offer) for offer in suggested(refusal.text())]
    assert all({"--secret", "--hidden"} & {*words} for words in readings)


def test_what_is_no_longer_so_is_offered_as_a_removal(copy):
    assert "\n  condition remove nuria coward" in copy.refuse("nuria is no longer a coward")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("undo 14", "void 14 --reason"),
        ("hire a pilot", "hire Pilot pilot"),
        ("refuel magpie", "ship refuel magpie 1"),
        ("unit-7 computers 22", "check unit-7 intellect -d 22 --skill computers"),
        ("rook firearms 22", "check rook combat"),
        ("the lights go out, fear saves all round", "\n  save all fear\n"),
        ("a beam falls on mags, 5 blunt damage", "\n  damage mags 5 --type blunt\n"),
        ("okafor stocks up, buys 3 stimpaks", "\n  buy okafor stimpak --count 3\n"),
        ("if the door opens, everyone fear save", "what did not happen"),
        ("thing -15", "damage thing 15"),
        ("6 to mags", "damage mags 6"),
        ("okafor 7 blunt", "damage okafor 7 --type blunt"),
        ("rook stress now 7", "set rook stress 7"),
        ("rook made his fear save", "--ruled success"),
    ],
)
def test_a_line_that_leaves_something_open_is_offered_in_full(ledger, line, offered):
    with pytest.raises(Refused, match=offered):
        interpret(View(ledger), line)


def test_a_number_that_was_lately_a_face_names_an_entry_only_with_its_sign(copy):
    number = copy.json("rook fear 54 --key first")["entry"]
    copy.do(f"mags body {number}")
    assert "put # before" in copy.refuse(f"change {number} to 12")
    assert "not clear what to change" in copy.refuse(["fix", f"#{number}", "it", "was", "12,13"])
    copy.do(["fix", f"#{number}", "it", "was", "12"])
    # The Save is now a success, so Rook is back at the 3 Stress that his missed shot left.
    assert copy.sheet("rook")["stress"] == 3


def test_an_ordinary_command_loads_nothing_for_splitting_or_understanding_lines(copy):
    code = "import sys; from cli.app import run; print(run(sys.argv[1:]), *sys.modules)"
    for line in ("crew", "save rook fear --roll"):
        command = [sys.executable, "-c", code, "-c", str(copy.where), *line.split()]
        done = subprocess.run(
            command, cwd=FOLDER.parents[2], capture_output=True, encoding="utf-8", check=True
        )
        status, *loaded = done.stdout.splitlines()[-1].split()
        assert status == "0"
        assert not {f"cli.language.{name}" for name in ("lines", "verbs", "reader", "matcher")} & {*loaded}


def test_a_reason_that_the_ledger_gives_names_nothing_hidden(copy):
    copy.do('npc add Queen "C:80 I:60 W:4(40)" --hidden', "queen kills hale")
    assert copy.sheet("hale")["status"] == "dead"
    assert "queen" not in copy.do("export").lower()


def test_no_phrase_means_more_to_the_players_because_of_a_secret(tmp_path):
    secrets = {"one": ["Queen", "The Air", "Takes"], "two": ["Zed", "Rook Two", "Bridge"]}
    lines = [line for name in FILES for _, line, _ in cases(name)][::40]
    lines += [
        f"{a} {name} {b}"
        for name in ("queen", "zed", "two")
        for a, b in (("rook shoots", "20"), ("", "hides"))
    ]
    lines += [
        "fuse -1",
        "bomb -1",
        "rook shoots quene 20",
        "wraith jumps",
        "the ship jumps",
        "mags takes the idol",
    ]
    answers = []
    for file, hidden in secrets.items():
        table = set_scene(tmp_path / file)
        for name in hidden:
            table.do(f'npc add "{name}" "C:30 Spines 1d5 I:30 W:1(10)" --hidden')
        table.do(
            f"counter set {'fuse' if file == 'one' else 'bomb'} 3 --secret", f'give "{hidden[0]}" {file}-idol'
        )
        table.do(
            f"ship add {'Wraith' if file == 'one' else 'Hulk'} --thrusters 9 --battle 9 --systems 9 --hidden"
        )
        said = []
        with Ledger.open(table.where) as ledger:
            for line in lines:
                try:
                    said.append(interpret(View(ledger, players=True), line))
                except Refused as refusal:
                    said.append([refusal.text(lang) for lang in LANGUAGES])
        answers.append(said)
    assert answers[0] == answers[1]


def test_the_shell_the_prompt_and_a_script_record_the_same(ledger, tmp_path):
    lines = ["rook fear 47", "crew takes 1 stress", "oops", "iñigo compra 2 estimulantes", "give rook 500cr"]
    lines += [
        "amend 30 rook fear 12 --reason typed twice",
        "hire a pilot named Vex",
        "stress 2 mags",
        "thing hp",
    ]
    lines[5] = lines[5].replace("30", str(ledger.last() + 1))
    logs = []
    for way in ("shell", "prompt", "script"):
        ledger.backup(tmp_path / way)
        table = Table(tmp_path / way)
        if way == "shell":
            table.do(*lines)
        elif way == "script":
            (tmp_path / "lines.txt").write_text("\n".join(lines), encoding="utf-8")
            table.do("run lines.txt")
        else:
            with closing(Context(Screen(len), Screen(len), carry_out)) as ctx:
                ctx.campaign, ctx.nested = str(table.where), True
                for line in lines:
                    carry_out(ctx, split(line))
        logs.append([entry["command"] for entry in table.json("log")[ledger.last() :]])
    assert logs[0] == logs[1] == logs[2]
    assert [command["do"] for command in logs[0]] == [
        "save",
        "stress",
        "undo",
        "buy",
        "pay",
        "amend",
        "hire",
        "stress",
    ]


def test_a_script_whose_only_line_is_a_phrase_is_recorded_once(copy, tmp_path):
    for line in ("crew takes 1 stress", "oops"):
        (tmp_path / "lines.txt").write_text(line)
        copy.do("run lines.txt")
        assert "already run" in copy.refuse("run lines.txt")


def test_a_courtesy_after_a_reading_command_is_no_name(copy):
    for line in ("recap", "log"):
        assert copy.do(f"{line} please") == copy.do(line)
    assert "Nobody is called" in copy.run("recap nobody").err
