"""What a correction strikes out leaves the players' views, and its dice stay."""

import pytest

from tests.support.campaign_play import FIGURES

READINGS = (
    "log --players --json",
    "replay --players",
    "recap --full",
    "recap --format html",
    "recap --brief",
)
READINGS += ("about ana --all --players", "threads --all --players", "export --format csv")
# Each line, and later ones that lose their effect with it.
SLIPS = {
    "counter set Walrus 3 --every 1h": ["wait 1h", "counter change walrus 1"],
    "condition add ana Walrus --custom": ["condition remove ana walrus"],
    "give ana Walrus --count 2": ["give bo walrus --from ana"],
    "thread add 'Walrus lives' --about ana": ["thread close walrus"],
    "move ana Walrus": ["stress ana 1"],
    "rename bo Walrus": ["stress ana 1"],
    "ship travel tug 1w --to Walrus": ["stress ana 1"],
}


@pytest.mark.parametrize("how", ["undo", "void"])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_struck_name_is_in_no_players_view(crew, slip, how):
    crew.do(f"ship add Tug {FIGURES} --fuel 9", slip)
    assert "Walrus" in crew.do("log --players")
    crew.do(*(["undo"] if how == "undo" else [*SLIPS[slip], "void 5 --reason slip --accept"]))
    lang = "en" if how == "undo" else "es"
    assert [line for line in READINGS if "walrus" in crew.do(f"--lang {lang} {line}").lower()] == []
    assert crew.json("log --grep walrus --players") == crew.json("about walrus --players")["entries"] == []
    assert "Walrus" in crew.do("log")


def test_struck_dice_stay(crew):
    crew.do("save ana fear -d 87", "undo")
    assert "87" in crew.do("log --players")
