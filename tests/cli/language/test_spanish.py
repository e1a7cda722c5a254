"""Every command and option has a Spanish name, which the help, the errors and Tab use."""

import re
from pathlib import Path

import pytest

from cli.language.lines import split
from cli.language.options import HELP_FLAGS, TAKE_VALUES, VERSION_FLAGS
from cli.language.parser import find_command, parse
from cli.language.signatures import COMMON, all_commands, fields_of, value_type
from cli.language.suggest import suggest
from cli.language.translation import english_options
from cli.language.verbs import command_in
from ledger import Ledger
from ledger import words as catalogues
from ledger.words import catalogue, comparable
from projections.telling.command_lines import flag_of, flags_in, name_in, settling
from projections.view import View
from tests.support.driver import Table, mledger

SPANISH = catalogue("es", "names")


@pytest.mark.parametrize("name", all_commands())
def test_a_command_and_each_of_its_options_have_spanish_names(name):
    for spelling in SPANISH[f"name.{name}"].split("|"):
        for typed in (spelling, comparable(spelling), spelling.upper()):
            assert find_command(typed.split()) == command_in(typed.split()) == (name, [])
    for field in fields_of(name).keys() - value_type(name).positional:
        assert f"flag.{field}" in SPANISH, field
        for flag in flags_in("es", name, field):
            assert (
                english_options(name, [flag]) == english_options(name, [comparable(flag)]) == [flag_of(field)]
            )


def test_the_options_that_are_looked_for_in_every_line_are_those_of_the_catalogue():
    fields = [field for field in (*COMMON, "version") if field != "json"]
    assert {flag for f in fields for flag in flags_in("es", "", f)} <= {
        *TAKE_VALUES,
        *HELP_FLAGS,
        *VERSION_FLAGS,
    }


def test_a_value_that_looks_like_a_spanish_option_stays_as_it_is():
    assert (
        parse(split("nota hola --clave --secreta")).value == parse(split("note hola --key=--secreta")).value
    )


def test_a_whole_evening_in_the_shell(tmp_path):
    assert mledger("inicializar Cosecha --idioma es --dados mesa").status == 0
    table = Table(tmp_path / "campaign.mledger")
    numbers = "--fuerza 30 --velocidad 31 --intelecto 32 --combate 33"
    numbers += " --cordura 20 --miedo 21 --cuerpo 22 --salud 12"
    table.do(f"personaje añadir Íñigo {numbers} --clase marine", "iniciar sesión El pecio", "iñigo miedo 47")
    assert "Íñigo" in table.do("ficha iñigo")
    assert (table.sheet("inigo")["saves"]["fear"], table.sheet("inigo")["stress"]) == (21, 3)
    table.do("deshacer")
    assert mledger("--campaña", table.where, "ficha", "iñigo", "--json").json["stress"] == 2
    assert "dispensar QUIÉN --motivo TEXTO" in table.refuse("dispensar iñigo")
    assert "--motivo" in table.refuse("anular 3 --motibo x")
    assert "empezar, terminar" in table.refuse("sesión")
    assert "mledger salvación ana miedo" in table.do("salvación --ayuda")
    assert "--habilidad HABILIDAD" in table.do("ayuda chequeo")


def test_each_spanish_hint_settles_its_roll(crew):
    crew.do("save ana fear", "panic ana", "wound bo", "stress bo 3", "shore-leave bo --port C -d 10,2")
    faces = {"<d100>": "12", "<d20>": "20", "<d10>": "2", "<tipo>": "desgarro", "<salvación>": "miedo"}
    for left in (3, 2, 1, 0):
        with Ledger.open(crew.where) as ledger:
            words = split(settling(View(ledger).dues()[-1], "es"))
        assert words[0] in {name_in("es", name) for name in ("save", "panic", "settle")}
        crew.do([faces.get(word, word) for word in words])
        assert len(crew.json("owed")) == left


def test_tab_offers_spanish_and_still_knows_english():
    assert suggest(None, "es", [], "anu") == ["anular"]
    assert suggest(None, "es", [], "voi") == ["void"]
    assert suggest(None, "es", ["sesión"], "") == ["empezar", "terminar"]
    assert suggest(None, "es", ["anular", "3"], "--mo") == ["--motivo"]
    assert suggest(None, "es", ["daño", "ana", "3", "--tipo"], "desg") == ["desgarro"]


def test_a_later_command_s_name_does_not_take_a_character_s_short_lines(crew):
    for name in ("Dice", "Ship", "Copia", "Post"):
        crew.add(name)
        assert crew.events(f"{name.lower()} fear 12", "save.rolled")[0]["character"] == name


# The keys of a rules file are English in every language.
RULES_KEYS = {"error.rules_gap", "error.rules_roll", "error.rules_ship_effect"}
# This cites a flag of pipx.
NOT_OURS = {"bot.no_extra"}
AREAS = {path.stem.partition("-")[0] for path in (Path(catalogues.__file__).parent / "es").glob("*.json")}


def english_in(text):
    """The commands and flags in a Spanish text that have another name in Spanish."""
    commands = {name.split()[0] for name in all_commands()} - {
        name_in("es", name).split()[0] for name in all_commands()
    }
    fields = [key.rpartition(".")[2] for key in SPANISH if key.startswith("flag.")]
    flags = {flag_of(field) for field in fields if flags_in("es", "", field)[0] != flag_of(field)}
    quoted = " ` ".join(text.split("`")[1::2])
    cited = re.findall(r"(?:^|` |\{program\}|ayuda )([a-z-]+)", quoted)
    cited += re.findall(r"mledger ([a-z-]+)", text) + re.findall(r"ayuda ([a-z-]+)", quoted)
    return sorted(commands & set(cited) | flags & set(re.findall(r"--[\w-]+", text)))


def test_english_names_are_found():
    text = "Usa `pay ana`, `ayuda ship`, «mledger audit» o --dry-run, y no `pagar` ni --motivo."
    assert english_in(text) == ["--dry-run", "audit", "pay", "ship"]


def test_no_spanish_message_cites_an_english_command_or_flag():
    texts = {
        f"{area}.{key}": text for area in AREAS - {"help"} for key, text in catalogue("es", area).items()
    }
    assert {
        key: found for key in texts.keys() - RULES_KEYS - NOT_OURS if (found := english_in(texts[key]))
    } == {}


def test_no_spanish_help_cites_an_english_command_or_flag():
    for topic in ("órdenes", "atajos", *all_commands()):
        text = " ".join(mledger("--idioma", "es", "ayuda", *topic.split()).out.split())
        assert "Ejemplos" in text
        assert english_in(text) == [], topic


@pytest.mark.parametrize(
    ("line", "cited"),
    [
        ("cobrar ana 100kcr", "`pagar`. O permítelo con --motivo"),
        ("exportar --formato xyz", "--formato"),
        ("exportar --separador ;", "--separador"),
        ("resumen --breve --completo", "--completo"),
        ("reproducir --sesión 1 --desde 2", "--desde"),
        ("dar ana linterna --cantidad 0", "--cantidad"),
        ("anular 2 --motivo", "--motivo"),
        ("jugar --red-local", "--red-local"),
    ],
)
def test_an_error_cites_the_spanish_option_that_was_typed(crew, line, cited):
    said = " ".join(crew.refuse(f"--idioma es {line}").split())
    assert cited in said
    assert english_in(said) == []


def test_the_overview_describes_and_never_gives_orders():
    """In the third person a verb ends in a or e, and takes no pronoun after it."""
    for name in all_commands():
        text = catalogue("es", "help")[f"about.{name}"]
        assert text.split()[0].rstrip(",:")[-1] in "ae", text
        assert not re.search(r"[áéíóú]\w+[ae]l[aeo]s?\b", text), text


@pytest.mark.parametrize(
    ("lang", "jargon"), [("en", r"\bhead\b|witness|seal|digest"), ("es", r"sell[aoó]|\bfe\b")]
)
def test_verify_answers_in_plain_words(crew, lang, jargon):
    token = crew.json("checkpoint")["checkpoint"]
    crew.do("note hush --secret", "export -o copy.jsonl")
    said = mledger("-c", "copy.jsonl", "verify", "--checkpoint", token, "--lang", lang).out
    assert crew.json("verify")["head"] in said
    faults = ("rewritten", "tail_cut", "older_copy_damaged", "damage_changed", "damage_unsealed")
    assert not re.search(jargon, " ".join([said, *map(catalogue(lang, "error").get, faults)]).lower())
