"""Whatever a file holds, an import gives a result or a clear refusal, with bounded work."""

import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Ledger, Refused, import_file
from ledger.importing import drafts
from ledger.textfile import decode
from projections.view import View
from tests.ledger.importing.test_import import HEADER
from tests.ledger.importing.test_import_forms import CLEAN, FIXTURES, ROWS, saved
from tests.ledger.importing.test_import_sheets import SHEET_FILES

TEXTS = [
    CLEAN,
    *(path.read_text(encoding="utf-8") for path in sorted([*FIXTURES.iterdir(), *SHEET_FILES.iterdir()])),
]
TREES = [json.loads(text) for text in TEXTS if text.startswith(("[\n", "{"))]

PIECES = [
    *"\"',;:\t\n|/()[]{}*_+-%. 0²é\u0301\u200b",
    "35",
    "9/14",
    "1e9",
    "-1",
    "1d10",
    "Max",
    "AP 3",
    "none",
]
PIECES += [
    "Name: ",
    "Skills: ",
    "Weapons: ",
    "Conditions: ",
    "expert",
    "Bleeding",
    "armor",
    "all",
    "Art",
    "SMG",
    "Vaccsuit",
    " x2",
    "(2 mags)",
    "Gear: ",
    "# ",
]
words = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=5).map("".join)
leaves = st.none() | st.booleans() | st.integers(-2, 120) | st.integers() | st.floats() | words
values = st.recursive(
    leaves | st.sampled_from(["\ud83d", "x" * 300, "skill", "weapon", "creature", "lossOfConfidence"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "type"]), inner),
    max_leaves=3,
)


class Undone(Exception):
    pass


@pytest.fixture
def book(table):
    with Ledger.open(table.where) as book:
        import_file(book, FIXTURES / "foundry.json")
        yield book


def survives(book, raw):
    """Import with --update, and take it back. What was shown must be what was recorded, and be final."""
    Path("fuzzed").write_bytes(raw)
    last = book.log.store.last()
    with pytest.raises(Undone), book.transaction():
        try:
            done = import_file(book, "fuzzed", update=True)
        except Refused as refusal:
            told = [refusal]
            assert book.log.store.last() == last
        else:
            told = [remark for part in (done, *done.characters) for remark in part.remarks]
            world = View(book).world
            for outcome in done.characters:
                assert world.find(outcome.sheet["id"]) == outcome.sheet
            assert not import_file(book, "fuzzed", update=True).recorded
        assert all(each.text(lang).encode() for each in told for lang in ("en", "es"))
        raise Undone


@settings(max_examples=60)
@given(st.binary(max_size=60) | words.map(lambda text: text.encode(errors="replace")))
def test_any_bytes(book, raw):
    survives(book, raw)


@settings(max_examples=120)
@given(
    st.sampled_from(TEXTS), st.lists(st.tuples(st.integers(0, 9_999), st.integers(0, 9), words), max_size=3)
)
def test_any_damage_to_a_good_file(book, text, edits):
    for place, length, word in edits:
        place %= len(text)
        text = text[:place] + word + text[place + length :]
    survives(book, text.encode(errors="replace"))


@settings(max_examples=120)
@given(
    st.sampled_from([*ROWS[0], "Weapons", "Conditions", "Gear", "Credits", "Patch", "AP", "Max Wounds"]),
    words,
    st.booleans(),
)
def test_any_cell(book, label, cell, as_forum):
    sheet = {**dict(zip(*ROWS[:2], strict=True)), label: cell}
    text = "\n".join(map(": ".join, sheet.items())) if as_forum else saved([sheet, sheet.values()])
    survives(book, text.encode(errors="replace"))


def slots(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from slots(tree[key])


@settings(max_examples=150)
@given(st.sampled_from(TREES), st.lists(st.tuples(st.integers(0, 9_999), values), min_size=1, max_size=2))
def test_any_value_anywhere_in_json(book, tree, edits):
    tree = json.loads(json.dumps(tree))
    places = list(slots(tree))
    for place, value in edits:
        parent, key = places[place % len(places)]
        parent[key] = value
    survives(book, json.dumps(tree).encode())


@pytest.mark.parametrize("text", ["\ud83d", "\ud83d" * 300])
def test_half_an_emoji_in_a_figure(book, text):
    survives(book, json.dumps({"name": "Cy\ud83d", "strength": text}).encode())


def rows(count, skills=""):
    header = HEADER.replace("Notes", "Skills")
    return header + "".join(f'P{n},35,35,35,35,30,40,35,12,"{skills}"\n' for n in range(count))


HUGE = {
    "at most 1,000 characters": lambda: rows(drafts.CHARACTERS + 1),
    "at most 50,000 rows": lambda: rows(100, ",".join(["Art"] * 600)),
    "more than 30,000 letters": lambda: rows(200).replace("\nP", "\n" + "x" * 190),
    "longer than 100,000": lambda: HEADER + "," * 200_000,
    "more than 1,100,000 lines": lambda: HEADER + "\n" * 1_200_000,
    "too long for forum sheets": lambda: "Name: Ana\n" * 300_000,
    "more than 2,000,000 JSON values": lambda: "[" + "[]," * 1_100_000,
    "holds neither": lambda: "[" * 500_000,
    "There may be more faults": lambda: rows(500, "Cooking"),
}


@pytest.mark.parametrize("message", HUGE)
@pytest.mark.usefixtures("deep_recursion")
def test_too_much_is_refused_briefly(table, message):
    Path("huge").write_text(HUGE[message]())
    error = table.refuse("import huge")
    assert message in error
    assert len(error.splitlines()) <= 21


def test_an_endless_run_of_accents_is_not_sorted():
    accents = "\u0301\u0316" * 1_000
    assert decode(f"e\u0301 x{accents} n\u0303".encode(), "file") == f"é x{accents} ñ"


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), max_size=15))
def test_ordinary_text_is_composed(text):
    assert decode(text.encode("utf-8-sig"), "file") == unicodedata.normalize("NFC", text)
