"""What a correction strikes out leaves the players' views, and its dice stay."""

import pytest

from tests.support.campaign_play import FIGURES
from tests.support.driver import Table

READINGS = (
    "log --players --json",
    "replay --players",
    "replay --players --json",
    "replay --players --json --from 6",
    "show 6 --players --json",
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
    "npc add Walrus 'C:30 I:30 W:1'": [
        "attack ana walrus -d 90",
        "say Hello --who walrus",
        "move walrus Vents",
    ],
    "move ana Walrus": ["stress ana 1", "move ana Bridge"],
    "rename bo Walrus": ["stress ana 1"],
    "ship travel tug 1w --to Walrus": ["stress ana 1"],
}


@pytest.mark.parametrize("how", ["undo", "undo all", "void"])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_struck_name_is_in_no_players_view(crew, slip, how):
    crew.do(f"ship add Tug {FIGURES} --fuel 9", slip)
    assert "Walrus" in crew.do("log --players")
    later = [] if how == "undo" else SLIPS[slip]
    crew.do(*later, *(["void 5 --reason slip --accept"] if how == "void" else ["undo"] * (len(later) + 1)))
    lang = "en" if how == "undo" else "es"
    assert [line for line in READINGS if "walrus" in crew.do(f"--lang {lang} {line}").lower()] == []
    assert crew.json("log --grep walrus --players") == crew.json("about walrus --players")["entries"] == []
    assert "Walrus" in crew.do("log")


def test_struck_dice_stay(crew):
    crew.do("save ana fear -d 87", "undo")
    assert "87" in crew.do("log --players")


def test_a_creature_that_is_amended_into_hiding_leaves_the_views_and_both_audits_pass(crew):
    creature = "npc add Walrus 'C:30 Claws 1d10 DMG I:30 W:1' --bio Walrus"
    crew.do(creature, "move walrus 'Walrus Den'", "attack walrus ana -d 12,3")
    crew.do(["amend", "4", f"{creature} --hidden", "--reason", "slip", "--accept"])
    assert [line for line in READINGS if "walrus" in crew.do(line).lower()] == []
    assert "3 damage from something unseen" in crew.do("show 6 --players")
    crew.do("audit", "export -o players.jsonl")
    assert (7, "not_checkable") in Table("players.jsonl").findings()
    crew.do("reveal walrus")
    assert "Walrus Den" in crew.do("log --players")


def test_an_earlier_sheet_keeps_what_the_table_saw_and_what_an_amendment_kept(crew):
    crew.do("give ana Rope", "move ana Walrus", "stress ana 1", "void 5 --reason slip")
    crew.do("amend 4 'give ana Rope --note long' --reason slip")
    assert crew.json("sheet ana --players --at 6")["place"] == "Walrus"
    [before] = crew.json("show 6 --players")["before"]
    assert (before["place"], before["items"]) == (None, [{"id": "Rope", "count": 1}])
