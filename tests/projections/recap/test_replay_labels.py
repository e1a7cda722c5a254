"""The replay says so whenever its sheets lack the correction that its lines tell of."""

import json
import re

import pytest

LABEL = "The sheets below are as the table saw them then. The correction reaches them at #6."


def lines_of(crew, number, options=""):
    page = crew.do(f"recap --format html {options}")
    replay = json.loads(re.search(r'<script[^>]*id="frames"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    return [text for text, _ in replay["frames"][number - replay["first"]][0]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("condition add ana doomed", "condition add bo doomed"),
        ("move ana Bridge", "move ana Hold"),
        ("charge ana 10", "charge ana 20"),
        ("note x", "move ana Hold"),
    ],
)
def test_an_amended_entry_without_dice_is_labelled(crew, typed, meant):
    crew.do("pay ana 100", typed, f'amend 5 "{meant}" --reason r')
    assert lines_of(crew, 5)[-1] == LABEL
    assert "the sheets below follow this" in lines_of(crew, 5, "--warden")[0]


@pytest.mark.parametrize("options", ["", "--warden"])
def test_a_struck_entry_is_labelled_only_if_it_changed_a_sheet(crew, options):
    crew.do("note x", "stress ana 1", "undo", "undo")
    assert lines_of(crew, 5, options)[-1] == LABEL
    assert not any("sheets below" in line for line in lines_of(crew, 4, options))
