"""An honest players' copy passes its audit after a reveal is taken back. The first line is entry 4."""

import pytest

from tests.support.driver import Table


@pytest.mark.parametrize("back", ["undo", "void {reveal} --reason r --accept"])
@pytest.mark.parametrize(
    "secret", ["note y --secret", "save ana fear -d 78 --secret", "counter set Air 3 --secret"]
)
@pytest.mark.parametrize(
    "lines",
    [
        ["note x"],
        ["stress ana 1"],
        # The amendment of an entry that has lost its effect shows no marker to the players.
        ["stress bo 1", 'amend 3 "note nobody" --reason r --accept'],
    ],
)
def test_a_public_entry_amended_into_a_secret_revealed_and_closed_again(crew, lines, secret, back):
    crew.do(*lines, f'amend 4 "{secret}" --reason r --accept')
    reveal = crew.json("reveal 4")["entry"]
    crew.do(back.format(reveal=reveal), "export -o players.jsonl")
    assert Table("players.jsonl").json("audit")["ok"]
