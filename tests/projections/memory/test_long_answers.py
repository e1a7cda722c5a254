"""A long answer shows its ends, and does not read its middle."""

import re

import pytest

from ledger import Ledger, commands


@pytest.mark.parametrize(("notes", "left_out"), [(99, "80 more not shown"), (100, "Many more are not shown")])
def test_it_shows_the_first_five_and_the_last_fifteen(crew, notes, left_out):
    with Ledger.open(crew.where) as ledger, ledger.transaction():
        for _ in range(notes):
            ledger.record(commands.Say("Ana hums."))
    last = 3 + notes
    told = crew.do("about ana")
    assert [int(n) for n in re.findall(r"(?m)^#(\d+)", told)] == [2, 4, 5, 6, 7, *range(last - 14, last + 1)]
    assert left_out in told
    assert crew.json("about ana")["entries"] == [2, *range(4, last + 1)]
