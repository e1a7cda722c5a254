"""Bytes to text: the forms that people save, and `--encoding` for a wrong guess."""

import unicodedata

import pytest

from ledger import Refused, limits
from ledger.textfile import decode, decode_named, read_text

ROSTER = "Nombre;Clase;Fuerza;Salud máxima\nInés Ibáñez;Científico;33;15\nJosé Muñoz;Androide;41;12\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("utf-16-le", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("utf-32", "UTF-32"),
        ("cp1252", "Windows-1252"),
        ("mac-roman", "Mac Roman"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(encoding, shown, end):
    raw = ROSTER.replace("\n", end).encode(encoding)
    assert decode_named(raw, "crew.csv") == (ROSTER, shown)
    assert decode(raw, "crew.csv", encoding) == ROSTER


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "MZ fear 4",
        "note \x1b[31mred",
        "undo",
        "{}",
        "ñ",
        "bo estrés 2",
        "note ¡¿Qué?!",
        'note "☠☠☠ → ★★★"',
        "note 👾👾👾",
        "note 李 and Иван meet Inés",
        "note <<<>>>|||$$$^^^~~~==",
        "# coding: mac_roman\nnote Inés",
    ],
)
def test_short_or_odd_lines_of_utf_8_are_read_as_such(text):
    assert decode_named(text.encode(), "-") == (text, "UTF-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["'", "note ☠", "note ÁÉÍÓÚ", "“{}”"])
def test_a_byte_order_mark_is_believed(text, encoding):
    assert decode(text.encode(encoding), "-") == text


def test_accents_are_composed_and_the_end_mark_of_dos_is_dropped():
    assert decode(unicodedata.normalize("NFD", ROSTER).encode() + b"\x1a", "crew.csv") == ROSTER


def test_a_given_encoding_overrules_the_guess(tmp_path):
    (tmp_path / "crew.csv").write_bytes(ROSTER.encode("cp850"))
    assert read_text(tmp_path / "crew.csv", "cp850") == ROSTER
    assert decode_named(b"In\x8es", "-", "macroman") == ("Inés", "Mac Roman")


@pytest.mark.parametrize("raw", [b"", b"Ana"])
@pytest.mark.parametrize("encoding", ["klingon", "", "base64", "rot13", "a\0b", "\udcff", "undefined"])
def test_an_unknown_encoding_is_refused_with_some_that_are_known(raw, encoding):
    with pytest.raises(Refused, match=r"not an encoding .* windows-1252"):
        decode(raw, "crew.csv", encoding)


@pytest.mark.parametrize(("saved", "given"), [("cp1252", "utf-8"), ("utf-16", "cp1252"), ("utf-8", "ascii")])
def test_a_wrong_encoding_is_refused(saved, given):
    with pytest.raises(Refused, match=f"crew.csv is not text in {given}. Give --encoding"):
        decode(ROSTER.encode(saved), "crew.csv", given)


@pytest.mark.parametrize("raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), bytes(100)])
def test_what_is_not_text_is_refused(raw):
    with pytest.raises(Refused, match="not a text file"):
        decode(raw, "map.png")


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refused) as refusal:
        decode(bytes(limits.FILE_BYTES + 1), "big.csv")
    assert refusal.value.key == "error.file_too_big"
