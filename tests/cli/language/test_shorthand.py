"""Short lines: each is the full command that it stands for, or is refused."""

import random
import re

import pytest

from cli.app import carry_out
from cli.language.lines import split
from cli.language.owed import short_line
from cli.language.parser import parse
from cli.language.signatures import all_commands, fields_of, flags_of
from cli.language.suggest import suggest
from cli.language.verbs import spelt
from cli.terminal.context import Context
from cli.terminal.screen import Screen
from ledger import Refused
from ledger.engine.command import COMMANDS
from ledger.words import LANGUAGES
from projections.view import View
from tests.cli.fresh_lines import understand
from tests.support import REPOSITORY


@pytest.fixture
def ctx(crew):
    crew.do(
        'npc add "Rime Crawler" "C:55 I:45 W:2(15)"',
        "equip ana 'pulse rifle'",
        "skill add bo Cooking:trained",
    )
    ctx = Context(Screen(len), Screen(len), carry_out)
    ctx.nested = True
    yield ctx
    ctx.close()


def meaning(ctx, line):
    return parse(understand(View(ctx.ledger), split(line)))


def refusal(ctx, line):
    with pytest.raises(Refused) as caught:
        meaning(ctx, line)
    return str(caught.value)


SHORT = {
    "ana fear 47": "save ana fear -d 47",
    "ana MIEDO 47": "save ana fear -d 47",
    "fear ana 47": "save ana fear -d 47",
    "save ana fear 47": "save ana fear -d 47",
    "ana salvación miedo 47": "save ana fear -d 47",
    "ana san 00": "save ana sanity -d 0",
    "all sanity": "save all sanity",
    "todos cordura 1, 2": "save all sanity -d 1,2",
    "ana, bo body": "save ana,bo body",
    "bo combat firearms + 23 44": "check bo combat --skill firearms --adv -d 23,44",
    "bo combate armas de fuego ventaja 23 44": "check bo combat --skill firearms --adv -d 23,44",
    "bo speed 23 zero g [-] 44": "check bo speed --skill zero_g --dis -d 23,44",
    "bo int cook - -d 5 6 --mod -10": "check bo intellect --skill Cooking --dis -d 5,6 --mod -10",
    "ana body secret roll --note 'Spores 2'": "save ana body --secret --roll --note 'Spores 2'",
    "--json ana pánico 4 --dry-run": "panic ana -d 4 --json --dry-run",
    "ana stress -1d5 3": "stress ana -1d5 -d 3",
    "ana estrés +2": "stress ana +2",
    "ana damage 14 gunshot": "damage ana 14 --type gunshot",
    "ana daño 2d10 fuego ligera 9 6": "damage ana 2d10 --type fire --cover light -d 9,6",
    "ana damage 9 anti-armor 15m": "damage ana 9 --anti-armor --range 15m",
    "ana attack rime crawler rifle firearms 27 6 4 7": (
        'attack ana "rime crawler" --weapon pulse_rifle --skill firearms -d 27,6,4,7'
    ),
    "rime crawler ataca bo desgarro": 'attack "rime crawler" bo --type gore',
    "ana ataca rim 27": "attack ana rim -d 27",
    "crawler instinct 3": "check crawler instinct -d 3",
    "bo prone": "condition add bo prone",
    "bo condition add loss of confidence": "condition add bo loss_of_confidence",
    "bo condition add Drunk -": "condition add bo Drunk --dis",
    "bo estado quitar prone": "condition remove bo prone",
    "ana move Hold 3": 'move ana "Hold 3"',
    "ana note Hears it too --secret": 'note "Hears it too" --who ana --secret',
    "nota Se va la luz": 'note "Se va la luz"',
    "sesión empezar La bodega": 'session start "La bodega"',
    "wait 2 hours": 'wait "2 hours"',
    "2d10+1 4 5": "roll 2d10+1 -d 4,5",
    "ana move Hold --note went up": 'move ana Hold --note "went up"',
    "deshacer": "undo",
    "ana": "sheet ana",
    "ana log -n 3": "log ana -n 3",
    'amend 4 "ana fear 24" --reason Misread': 'amend 4 "save ana fear -d 24" --reason Misread',
}


def test_a_short_line_is_its_full_command(ctx):
    for short, full in SHORT.items():
        assert meaning(ctx, short) == parse(split(full)), short


def test_a_full_command_is_left_as_it_is(ctx):
    for full in SHORT.values():
        assert meaning(ctx, full) == parse(split(full)), full


def test_what_is_doubtful_or_mistyped_is_refused_with_a_remedy(ctx):
    for line, remedy in {
        "ana fear +10 47": "--mod +10",
        "ana combat firarms 3": "--skill firearms",
        "ana feer 3": "fear",
        "anna fear 3": "save ana fear -d 3",
        "sav ana fear": "save",
        "panic": "WHO",
        "zzzz": "--help",
        "ana fear 3 --skil art": "--skill",
        "note secret The cook did it": "--secret",
        "nota Fue el cocinero secreto": "--secret",
        "note The cook did it (secret)": "--secret",
        "47": "ana fear 47",
    }.items():
        assert remedy in refusal(ctx, line), line


def test_a_word_that_begins_two_skills_is_refused(ctx):
    error = refusal(ctx, "ana intellect com 3")
    assert "--skill command" in error and "--skill computers" in error


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("ana rename Anna", "rename ana Anna"),
        ("ana renombrar Anna", "rename ana Anna"),
        ("ana label Sarge", "label ana Sarge"),
        ("ana hazard add vacuum", "hazard add ana no_air"),
        ("ana debt add 5kcr --to Bank", "debt add ana 5kcr --to Bank"),
        ("ana com 45", "check ana combat -d 45"),
        ("ana pay 50", "charge ana 50"),
    ],
)
def test_a_command_can_follow_a_name(crew, ctx, line, command):
    assert meaning(ctx, line) == parse(split(command))


def test_names_that_look_like_commands_or_faces(crew, ctx):
    crew.add("Rest")
    crew.do('npc add "Drone 1" "C:30 I:30 W:1"')
    assert meaning(ctx, "rest fear 47") == parse(split("save rest fear -d 47"))
    crew.add("Note")
    assert 'save note fear -d 47\n  note "fear 47"' in refusal(ctx, "note fear 47")
    assert meaning(ctx, "rest ana 24") == parse(split("rest ana -d 24"))
    crew.add("Ronda")
    assert "sheet ronda\n  round" in refusal(ctx, "ronda")
    assert meaning(ctx, "round 4") == meaning(ctx, "round -- 4") == parse(["round", "4"])
    assert 'attack ana "drone 1" -d 7' in refusal(ctx, "ana attack drone 1 7")
    crew.do('npc add "Drone 2" "C:30 I:30 W:1"')
    assert meaning(ctx, "ana attack drone 1 27") == parse(split('attack ana "drone 1" -d 27'))
    assert meaning(ctx, "drone 2 combat 27") == parse(split('check "drone 2" combat -d 27'))


def test_bare_faces_settle_the_only_roll_that_they_can_be_for(crew, ctx):
    crew.do("save ana fear")
    assert meaning(ctx, "47") == parse(split("save ana fear -d 47"))
    crew.do("save bo fear")
    assert "save ana fear -d 47\n  save bo fear -d 47" in refusal(ctx, "47")
    assert meaning(ctx, "bo 47") == parse(split("save bo fear -d 47"))
    assert meaning(ctx, "bo,ana 1 2") == parse(split("save bo,ana fear -d 1,2"))
    crew.do("panic bo")
    assert "panic bo -d 4" in refusal(ctx, "bo 4")
    assert "more than one thing" in refusal(ctx, "all 1 2")


def test_a_bare_face_never_rolls_a_death_save(crew, ctx):
    crew.do("damage bo 24 --type blunt -d 0,0")
    assert "vitals bo" in refusal(ctx, "4")
    crew.do("wound ana")
    assert meaning(ctx, "4 gore") == parse(split("settle ana -d 4 --type gore"))


def test_the_face_for_an_owed_roll_is_not_taken_for_new_harm(crew, ctx):
    crew.do("save bo fear", "wound bo --type gore", "attack ana crawler -d 11", "stress ana 1d5")
    assert meaning(ctx, "bo wound 4") == parse(split("settle bo --which 2 -d 4"))
    for line in ("bo wound gore 4", "ana damage 6 4 7", "ana stress 3"):
        assert "\n  settle " in refusal(ctx, line)
    assert meaning(ctx, "ana damage 6 gunshot") == parse(split("damage ana 6 --type gunshot"))
    assert meaning(ctx, "ana stress +3") == parse(split("stress ana +3"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_hint_on_the_board_settles_its_roll(crew, ctx, lang):
    crew.do("save bo fear", "wound bo --type gore", "panic bo", "attack ana crawler -d 11")
    for left in (3, 2, 1, 0):
        owed = View(ctx.ledger).dues()
        hint = short_line(lang, owed[len(owed) // 2], owed)
        hint = hint.replace("<total>", "6")
        carry_out(ctx, split(hint.replace("<d100>", "3").replace("<d20>", "20").replace("<d10>", "2")))
        assert len(crew.json("owed")) == left


def test_no_word_of_the_shorthand_hides_a_command():
    assert set(spelt("verb").values()) <= set(all_commands())
    assert all(spelt("verb").get(name, name) == name for name in all_commands())


def test_suggestions_follow_the_line(crew, ctx):
    crew.do('npc add Ambusher "C:30 I:30 W:1" --hidden', "condition add bo nightmares")

    def after(line, begun=""):
        return suggest(View(ctx.ledger), ctx.lang, line.split(), begun)

    assert after("sheet", "A") == ["ana", "all"]
    assert after("save", "ana,b") == ["ana,bo"]
    assert after("save ana") == ["sanity", "fear", "body", "loyalty"]
    assert after("bo intellect") == ["cooking"]
    assert after("ana attack crawler --weapon")[0] == "pulse-rifle"
    assert after("bo condition remove") == after("condition remove bo") == ["nightmares"]
    assert after("ana damage 3", "gu") == ["gunshot"]
    assert after("ana fear", "--sk") == ["--skill"]
    ctx.chosen_lang = "es"
    assert after("ana", "pá") == ["panico"]


WORDS = [
    *(
        "ana",
        "bo",
        "all",
        "ana,bo",
        "ana,",
        ",",
        "crawler",
        "rime",
        "fear",
        "combat",
        "miedo",
        "firearms",
        "rifle",
    ),
    *(
        "gunshot",
        "light",
        "close",
        "prone",
        "secret",
        "roll",
        "+",
        "-",
        "[+]",
        "+5",
        "-3",
        "1d5",
        "2d10",
        "d%",
    ),
    *(
        "0",
        "1",
        "4",
        "4",
        "47",
        "77",
        "100",
        "101",
        "3,4",
        "9" * 30,
        "²",
        "٤٧",
        "15m",
        "30m",
        "#4",
        "--",
        "-d",
    ),
    *(
        '""',
        '" "',
        '"a b"',
        "'",
        "“x”",
        "\\",
        "é",
        "💀",
        "\x1b[2J",
        "\0",
        "{x}",
        "--x",
        "-x",
        "--lang",
        "--json",
    ),
]
# These write files, create campaigns or wait for input.
LEFT_OUT = {"init", "demo", "restore", "backup", "export", "recap", "verifier", "replay"}


@pytest.mark.parametrize("seed", range(4))
def test_any_line_gives_a_result_or_a_clear_error(crew, ctx, seed):
    chance = random.Random(seed)
    commands = sorted(set(all_commands()) - LEFT_OUT)
    recorded = 0
    with ctx.ledger.transaction():
        for _ in range(150):
            name = chance.choice(commands if chance.random() < 0.3 else sorted(set(COMMANDS) - LEFT_OUT))
            flags = [flag for field in fields_of(name) for flag in flags_of(field)]
            start = chance.choice([[name], [name, "ana"], ["bo", name], ["ana", "fear"], ["ana"], []])
            rest = [
                chance.choice(flags if chance.random() < 0.15 else WORDS) for _ in range(chance.randrange(4))
            ]
            line = " ".join([*start, *rest])
            before = ctx.ledger.last()
            suggest(View(ctx.ledger), ctx.lang, line.split(), chance.choice(["", "a", "-"]))
            try:
                carry_out(ctx, split(line, numbered=True))
            except Refused as refused:
                assert all(refused.text(lang) for lang in LANGUAGES), line
                assert ctx.ledger.last() == before, line
            recorded += ctx.ledger.last() - before
    assert recorded > 3
    assert crew.json("verify")["ok"]


def test_the_manual_s_table_of_short_lines_is_true(ctx):
    page = (REPOSITORY / "docs/guide/table.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \| `([^`]+)` \|$", page, re.MULTILINE)
    assert len(rows) > 10
    for english, spanish, full in rows:
        assert meaning(ctx, english) == parse(split(full))
        assert meaning(ctx, spanish).name == parse(split(full)).name
