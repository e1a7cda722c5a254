"""Every command has help in both languages and a place in the reference, and every example works."""

import re
import shutil
from dataclasses import KW_ONLY
from pathlib import Path
from typing import Annotated

import pytest

from cli.commands.help import examples, groups, meaning, own_fields
from cli.language.lines import split
from cli.language.signatures import all_commands
from cli.language.suggest import suggest
from ledger.engine.command import COMMANDS, Command
from ledger.engine.fields import Holds, Who
from ledger.game.core.rules.checks import OUTCOMES
from ledger.game.core.rules.tables import PORTS
from ledger.words import LANGUAGES, catalogue
from projections.telling.command_lines import name_in
from tests.cli import reference
from tests.support.driver import Table, mledger, parse

ROSTER = "Name,Strength,Speed,Intellect,Combat,Sanity,Fear,Body,Health\nCy,30,30,30,30,30,30,30,12\n"
FILES = {
    "session.txt": "ana fear 47\n",
    **dict.fromkeys(("house.toml", "casa.toml"), "[options]\nmax_stress = 15\n"),
    **dict.fromkeys(("crew.csv", "grupo.csv"), ROSTER),
}


@pytest.fixture(scope="module", params=LANGUAGES)
def scene(request, tmp_path_factory):
    """The language, and a folder with the campaign and the files that the examples speak of."""
    folder = tmp_path_factory.mktemp("scene")
    table = Table.new(folder / "campaign.mledger", f"--dice table --lang {request.param}")
    table.add("Ana", "--skill firearms --weapon 'pulse rifle' --ap 1")
    for name in ("Bo", "Cass", "Dev"):
        table.add(name)
    creature = "Crawler" if request.param == "en" else "Reptador"
    table.do(
        f'npc add {creature} "C:55 I:45 W:2(15)" --hidden', "session start", "condition add bo nightmares"
    )
    table.do(
        "damage dev 24 --type blunt -d 0,0", "save cass fear", "save ana fear -d 64", "note Hush --secret"
    )
    table.do("pay ana,bo,dev 900kcr", "give ana stimpak", "debt add bo 2kcr --to Vance")
    table.do("ship add Magpie --thrusters 35 --battle 20 --systems 40 --fuel 6 --cores 1 --bankruptcy 30")
    table.do(
        "pay magpie 9mcr", "damage magpie 1", "ship bankruptcy magpie -d 12", "hire Wren pilot --loyalty 21"
    )
    table.do("hazard add bo radiation", f"counter set {'Water' if request.param == 'en' else 'Agua'} 9")
    for name in ("last-week.jsonl", "anterior.jsonl"):
        table.do(["export", "--warden", "-o", str(folder / name)])
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return request.param, folder


def fresh(folder, monkeypatch, place):
    monkeypatch.chdir(shutil.copytree(folder, place))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_plain_help_shows_a_first_evening_on_one_screen(lang):
    text = mledger("--help", "--lang", lang).out
    assert text == mledger("--lang", lang).out == mledger("help", "--lang", lang).out
    listed = {name for name in all_commands() if f"\n  {name_in(lang, name)}  " in text}
    assert {"init", "play", "save", "undo"} <= listed and len(listed) == 15
    assert len(text.splitlines()) < 24 and max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("lang", LANGUAGES)
def test_help_all_lists_every_command_once_and_fits_80_columns(lang):
    assert sorted(name for names in groups().values() for name in names) == sorted(all_commands())
    text = mledger("help", "all", "--lang", lang).out
    assert all(f"\n  {name_in(lang, name)}  " in text for name in all_commands())
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_explains_its_options_and_gives_an_example(lang):
    for name in all_commands():
        text = mledger(*name.split(), "--help", "--lang", lang).out
        assert text == mledger("help", *name.split(), "--lang", lang).out
        for field in own_fields(name):
            told = meaning(lang, name, field)
            assert told and " ".join(told.split()) in " ".join(text.split()), (name, field)
        assert f"mledger {examples(lang, name)[0]}" in text
        assert all(len(line) <= 80 or line.startswith("  mledger") for line in text.splitlines())


NEEDS_FIRST = {
    "session start": "session end",
    "back": "away bo",
    "fight end": "fight start",
    "shop close": "shop open",
}


def test_every_example_runs(scene, tmp_path, monkeypatch):
    lang, folder = scene
    for name in all_commands():
        short = catalogue(lang, "help").get(f"short.{name}")
        for index, line in enumerate([*examples(lang, name), *filter(None, [short])]):
            fresh(folder, monkeypatch, tmp_path / f"{name}-{index}")
            if index == len(examples(lang, name)):
                Path("short.txt").write_text(line, encoding="utf-8")
                line = "run short.txt"
            else:
                assert parse(split(line)).name == name
            if name == "init":
                Path("campaign.mledger").unlink()
            if name == "thread close":
                mledger(examples(lang, "thread add")[0])
            if first := NEEDS_FIRST.get(name):
                mledger(first)
            # These have tests of their own.
            if name not in ("play", "demo", "post", "bot", "serve", "seats admit", "seats decline"):
                result = mledger(line)
                assert result.status == 0, f"{name}: {line}: {result.err}"


def test_every_line_of_the_shorthand_help_runs(scene, tmp_path, monkeypatch):
    lang, folder = scene
    for index, explained_line in enumerate(catalogue(lang, "help")["shorthand_lines"].split("\n")):
        fresh(folder, monkeypatch, tmp_path / str(index))
        line = explained_line.partition(" = ")[0]
        Path("short.txt").write_text(f"cass 3\nana body\n{line}", encoding="utf-8")
        assert (result := mledger("run short.txt")).status == 0, result.err
        assert line in mledger("help shorthand").out


def test_help_for_a_group_or_a_spanish_word():
    assert re.findall(r"\n  (session \w+)", mledger("session --help").out) == ["session start", "session end"]
    assert mledger("help daño").out == mledger("damage -h").out
    assert mledger("help fear").out == mledger("save -h").out


def test_the_reference_is_current():
    text = reference.PAGE.read_text(encoding="utf-8")
    assert text == reference.current(text), "Run `python -m tests.cli.reference`."
    assert sorted(re.findall(r"^### `(.+)`", text, re.MULTILINE)) == sorted(all_commands())


def test_the_choices_in_the_help_are_those_of_the_rules():
    assert COMMANDS["shore-leave"].fields["port"].holds.words == tuple(PORTS)
    assert COMMANDS["save"].fields["ruled"].holds.terms == tuple(f"outcome.{id}" for id in OUTCOMES)


def test_a_new_command_needs_only_its_class_and_its_help(monkeypatch, request):
    entries = {
        "commands.story.test": "salute",
        "about.salute": "Greet someone",
        "example.salute": "salute ana --style stiff",
        "option.salute.style": "How",
    }
    for key, text in entries.items():
        monkeypatch.setitem(catalogue("en", "help"), key, text)
    style = Annotated[str, Holds("word", "MANNER", words=("stiff", "lazy"))]
    fields = {"who": Who, "_": KW_ONLY, "style": style | None}
    salute = type("Salute", (Command,), {"__annotations__": fields, "style": None, "words": "salute"})
    monkeypatch.setitem(COMMANDS, "salute", salute)
    assert parse(split("salute ana --style stiff")).value == salute("ana", style="stiff")
    assert re.search(r"Tell the story\n(  .*\n)+  salute +Greet someone", mledger("help all").out)
    assert "--style MANNER" in mledger("salute --help").out
    assert suggest(None, "en", ["salute", "ana", "--style"], "") == ["stiff", "lazy"]
