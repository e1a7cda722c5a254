"""Encodings at the command line: a pipe is never guessed at, and a wrong guess garbles no name."""

import io
import sys
from pathlib import Path

import pytest

HEADER = "Nombre;Fuerza;Velocidad;Intelecto;Combate;Cordura;Miedo;Cuerpo;Salud\n"


def roster(*names):
    return HEADER + "".join(f"{name};30;30;30;30;20;20;20;12\n" for name in names)


def pipe(monkeypatch, raw):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))


def names(table):
    return [sheet["name"] for sheet in table.json("crew")]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("command", ["play", "run -", "import -"])
def test_a_pipe_takes_utf_8_or_the_named_encoding(crew, monkeypatch, command, encoding):
    raw = (roster("Inés") if command == "import -" else "rename ana Inés\n").encode(encoding)
    pipe(monkeypatch, raw)
    assert "not text in UTF-8. Give --encoding" in crew.run(command).err
    assert names(crew) == ["Ana", "Bo"]
    pipe(monkeypatch, raw)
    crew.do(f"{command} --encoding {encoding}")
    assert "Inés" in names(crew)


@pytest.mark.parametrize("name", ["Muñoz", "María", "José", "Ramón", "Germán", "IBÁÑEZ"])
@pytest.mark.parametrize(("saved", "guess"), [("mac-roman", "cp1252"), ("cp1252", "mac-roman")])
def test_a_name_that_a_wrong_guess_garbles_is_refused(table, monkeypatch, name, saved, guess):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": guess})
    Path("crew.csv").write_bytes(roster(name).encode(saved))
    assert f"--encoding {saved.replace('cp', 'windows-')}" in table.refuse("import crew.csv")
    table.do(f"import crew.csv --encoding {saved}")
    assert names(table) == [name]


def test_rows_added_in_another_encoding_are_refused(table):
    Path("crew.csv").write_bytes(roster("Inés").encode() + roster("Muñoz")[len(HEADER) :].encode("cp1252"))
    assert "--encoding" in table.refuse("import crew.csv")


def test_ordinary_punctuation_in_a_name_is_not_garbling(table):
    crew = ["Inés O’Brien", "María Smith–Jones", "Ripley’s cat", "José “Pepe” Muñoz", "Mª Ángeles", "Ka$h"]
    Path("crew.csv").write_bytes(roster(*crew).encode("cp1252"))
    table.do("import crew.csv")
    assert names(table) == crew


@pytest.mark.parametrize(("encoding", "option"), [("utf-8", ""), ("cp1252", "--encoding cp1252")])
def test_a_symbol_in_a_name_is_kept_when_the_encoding_is_certain(table, encoding, option):
    Path("crew.csv").write_bytes(roster("Gal·la").encode(encoding))
    table.do(f"import crew.csv {option}")
    assert names(table) == ["Gal·la"]
