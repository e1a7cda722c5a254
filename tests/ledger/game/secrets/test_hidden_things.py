"""Hidden ships, secret counters and motivations, as a players' copy has them."""

import pytest

from ledger import Ledger
from ledger.game.campaign.decide import LoadRules
from ledger.game.campaign.rules.file import parse_rules
from projections import audit

STATS = "--thrusters 40 --battle 30 --systems 50"
HIDDEN_THING = 'npc add Thing "C:60 Claws 2d10 DMG I:40 W:3(40)" --hidden'
NEST = '[[tables.hold]]\nroll = "1-6"\nname = "Nest"\neffects = [{ do = "stress", amount = 3 }]'


def players_verdicts(game):
    with Ledger.open(game.export("players.jsonl", warden=False)) as players:
        return {finding.entry: finding.verdict for finding in audit(players).findings}


def test_a_motivation_may_be_the_first_secret_of_a_campaign(game):
    game.do("condition add ana suspicious", "hire Pim pilot --motivation spy -d 5,6")
    assert players_verdicts(game) == {5: "not_checkable"}
    game.do("reveal 5")
    assert players_verdicts(game) == {}


@pytest.mark.parametrize("option", ["armor_wears", "lethality", "no_carryover"])
def test_a_hit_from_a_hidden_creature_is_audited_under_the_house_rules(game, option):
    game.do(f"rules set {option} yes", "equip ana vaccsuit", HIDDEN_THING, "attack thing ana -d 10,9,9")
    assert players_verdicts(game) == {6: "not_checkable", 7: "not_checkable"}


def test_revealing_a_creature_does_not_show_that_a_secret_counter_exists(game):
    game.do(HIDDEN_THING, "counter set Fuse 3 --secret")
    assert game.do("reveal thing").read == {"who:thing": ["c4"]}
    assert players_verdicts(game) == {5: "not_checkable"}
    game.do("reveal fuse")
    assert players_verdicts(game) == {}


def test_a_hidden_ship_does_not_change_what_a_place_name_means(game):
    game.do(f'ship add "Iron Crow" {STATS}', f'ship add "Black Crow" {STATS} --hidden', "move ana crow")
    assert (game["ana"]["place"], players_verdicts(game)) == ("Iron Crow", {5: "not_checkable"})


def test_a_stowaway_does_not_change_a_ship_check(game):
    game.do(f"ship add Tug {STATS}", HIDDEN_THING, "move thing tug")
    assert game.reminders("check tug systems -d 80") == ["nobody_aboard"]


def test_the_hidden_are_neither_creditors_nor_counted_in_public(game):
    guards = 'npc add Guard "C:30 I:30 W:1" --count 2'
    game.do(HIDDEN_THING, f"{guards} --hidden", f"{guards} --hidden")
    assert "players see creditors" in game.refuse("debt add ana 5 --to thing")
    assert "another name" in game.refuse(guards)
    game.do("reveal 6")
    assert "unexplained" not in players_verdicts(game).values()


def test_a_secret_roll_on_a_table_takes_effect_when_it_is_revealed(game):
    game.do(LoadRules(parse_rules(NEST)), "roll hold --who all --secret -d 1,2")
    game.do("roll hold --who ana --secret -d 1")
    assert game["ana"]["stress"] == 2
    game.do("reveal 5", "rules reset")
    assert game.reminders("reveal 6") == ["row_replaced"]
    assert (game["ana"]["stress"], game["bo"]["stress"]) == (5, 5)
