"""Overruling a refusal, and correcting what later transfers rest on. Ana and Bo are entries 2 and 3."""

import pytest

from ledger import commands
from projections import audit
from tests.support.random_play import command

TUG = "ship add Tug --thrusters 40 --battle 30 --systems 50"


@pytest.mark.parametrize(
    ("before", "line", "about"),
    [
        ([], "pay bo 5 --from ana", "balance"),
        ([], "buy ana revolver", "balance"),
        (["set ana wounds 1 --reason x"], "treat ana medpod", "balance"),
        ([], "train ana art", "balance"),
        ([], "shore-leave ana --port C --pay -d 1,1", "balance"),
        (["debt add ana 5 --to Bank"], "debt pay ana all", "balance"),
        ([TUG], "ship refuel tug 1", "balance"),
        ([TUG, "damage tug 1"], "ship repair tug -d 1", "balance"),
        ([], "give bo Key --from ana", "item"),
        ([], "drop ana Key", "item"),
        ([], "sell ana Key --price 5", "item"),
        ([], "use ana rations", "item"),
        ([], "train ana hacking --free", "prerequisite"),
        (["train ana art --free"], "train ana rimwise --free", "training"),
        (["treat ana nanogel --free"], "treat ana nanogel --free", "weekly"),
        (["hazard add ana cryosleep"], "rest ana", "cryosleep"),
        ([TUG], "ship burn tug 1", "fuel"),
        ([TUG], "ship travel tug 1d", "fuel"),
        ([TUG], "ship jump tug -d 1,1", "cores"),
        ([TUG, "damage tug 3 -d 5"], "check tug thrusters -d 10", "navigation"),
    ],
)
def test_the_warden_overrules_with_a_reason_that_the_audit_lists(game, before, line, about):
    game.do("note start", *before)
    assert "--reason" in game.refuse(line)
    assert game.events(f"{line} --reason because", "warden.overruled") == [
        {"about": about, "reason": "because"}
    ]
    [finding] = [finding for finding in audit(game.ledger).findings if finding.entry == game.last]
    assert finding.verdict == "overridden"
    assert finding.reasons[0].text("en").endswith(": because")


def test_what_an_overruled_giver_lacks_comes_from_outside(game):
    game.do("give ana Key")
    moves = game.events("give bo Key --from ana --count 3 --reason pockets", "item.moved")
    assert [(m["from"], m["to"], m["count"]) for m in moves] == [(None, "c2", 2), ("c2", "c3", 3)]
    assert (game.items("ana"), game.items("bo")) == ({}, {"Key": 3})


def test_voiding_a_gift_takes_back_what_was_handed_on_and_sold(game):
    game.do("give ana Key --count 2", "give bo Key --from ana --count 2", "sell bo Key --price 50")
    doubts = game.events("void 4 --reason x --accept", "ruling.questioned")
    assert [(doubt["entry"], doubt["why"]) for doubt in doubts] == [(5, "refused"), (6, "refused")]
    assert (game.items("ana"), game.items("bo"), game.look("bo", "credits")) == ({}, {}, None)
    game.do("undo")
    assert (game.items("ana"), game.items("bo"), game.look("bo", "credits")) == ({}, {"Key": 1}, 50)


def test_amending_a_gift_leaves_no_more_than_was_given(game):
    game.do("give ana Key --count 3", "give bo Key --from ana", "give bo Key --from ana --count 2")
    game.do(commands.Amend(4, command("give ana Key --count 2"), reason="x", accept=True))
    assert (game.items("ana"), game.items("bo")) == ({"Key": 1}, {"Key": 1})


def test_voiding_a_death_gives_the_loot_back(game):
    game.do("give bo revolver", "pay bo 70", "set bo status dead --reason x", "loot ana bo")
    game.do("void 6 --reason x --accept")
    held = [(list(game[name]["weapons"]), game.look(name, "credits")) for name in ("ana", "bo")]
    assert held == [([], None), (["revolver"], 70)]
