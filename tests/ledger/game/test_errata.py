"""Entries of rules revision 1 keep their rulings, and an audit lists only those that would now differ."""

import pytest

from ledger.errata.revisions import ERRATA
from ledger.words import LANGUAGES, catalogue
from projections import audit
from tests.ledger.game.engine import Engine


@pytest.fixture
def old(monkeypatch):
    """Records lines under revision 1, and returns the game with the errata that an audit finds, by entry."""

    def play(*lines):
        with monkeypatch.context() as patch:
            patch.setattr("ledger.deciding.resolver.latest_revision", lambda: 1)
            game = Engine()
            game.add("Cy", "--class scientist")
            assert {game.do(line).public["schema"] for line in lines} == {1}
        findings = audit(game.ledger).findings
        assert "unexplained" not in [finding.verdict for finding in findings]
        errata = [finding for finding in findings if finding.verdict == "erratum"]
        return game, {f.entry - 4: [reason.key.rpartition(".")[2] for reason in f.reasons] for f in errata}

    return play


def test_the_shotgun(old):
    attack = "attack ana bo --weapon shotgun --reason x --range"
    game, errata = old(f"{attack} long -d 10,1", f"{attack} extreme -d 10,1,1,1,1")
    assert (game["bo"]["health"], errata) == (7, {2: ["shotgun_range"]})


@pytest.mark.parametrize(("called", "faces"), [("--range long", "1"), ("--damage 2d10", "1,1")])
def test_an_owed_attack_keeps_the_damage_that_it_was_called_with(old, called, faces):
    attack = "attack ana bo --weapon shotgun"
    game, errata = old(f"{attack} {called}", f"{attack} -d 10,1,1,1,1")
    assert (game["bo"]["health"], errata) == (8, {2: ["called_attack"]})
    game.do(f"{attack} {called}")
    game.do(f"{attack} -d 10,{faces}")
    assert (game["bo"]["health"], game.owed("ana"), game.owed("bo")) == (8 - faces.count("1"), [], [])


def test_a_groups_shore_leave(old):
    game, errata = old("stress all 6", "shore-leave ana,cy,bo --port C -d 80,80,80", "rest ana,bo -d 80,80")
    assert (game["ana"]["stress"], game["bo"]["stress"], errata) == (5, 4, {2: ["group_order"]})


def test_weapon_effects(old):
    game, errata = old("attack ana bo --weapon baton -d 80", "attack ana bo --weapon baton -d 10,1")
    assert (game.owed("bo"), errata) == ([], {2: ["weapon_effects"]})


def test_overdose(old):
    game, errata = old(
        "stimpak ana -d 1,1", "wait 1h", "stimpak all -d 1,1,1,1,1,1", "wait 1d", "stimpak ana -d 1,1"
    )
    assert (game.owed("ana"), errata) == ([], {3: ["overdose"]})


def test_what_was_only_added_is_no_erratum(old):
    game, errata = old("session start", "round", "wait 1h", "stress ana 30", "session end")
    assert (game.look("ana", "high_score", "undamaged"), errata) == ((None, None), {})
    game.do("treat ana psychosurgery --choice sanity --free")
    assert game["ana"]["sanity"] == 30


def test_a_name_of_the_tables_own_stays_so_when_it_becomes_a_term(old):
    game, errata = old("skill add ana Ordenadores:trained", "condition add ana hunger --custom")
    game.do("check ana speed -d 10")
    assert (game["ana"]["skills"], errata) == ({"Ordenadores": "trained"}, {})


SHIP = "--thrusters 40 --battle 30 --systems 50 --fuel 3 --megadamage 1d5"


@pytest.mark.parametrize(
    ("lines", "erratum"),
    [
        (["debt add ana 5 --to Bank", 'debt add ana 5 --to "the bank"'], "one_creditor"),
        (["debt add ana 5 --to Bo"], "crewmate_debts"),
        (
            [f"ship add Tug {SHIP}", f"ship add Ark {SHIP} --class 2", "attack ark tug -d 10,1"],
            "ship_classes",
        ),
        (
            [f"ship add Tug {SHIP}", f"ship add Ark {SHIP} --class 3", "attack tug ark -d 10,1"],
            "ship_classes",
        ),
        ([f"ship add Tug {SHIP}", "move bo Dock", "check tug systems --by bo -d 10"], "helper_aboard"),
        ([f"ship add Tug {SHIP}", "ship travel tug 0d"], "wasted_spending"),
        (["give ana explosives", "use ana explosives"], "wasted_spending"),
        (["pay ana 6kcr", "treat ana medpod"], "wasted_spending"),
        (["train ana art --for 10s --free", "round"], "timely_endings"),
        (['give ana "Stimpak (x5)"'], "item_details"),
    ],
)
def test_a_ruling_of_revision_2_stands_and_is_listed(game, monkeypatch, lines, erratum):
    with monkeypatch.context() as patch:
        patch.setattr("ledger.deciding.resolver.latest_revision", lambda: 2)
        last = game.do(*lines)
    [finding] = [finding for finding in audit(game.ledger).findings if finding.verdict == "erratum"]
    assert (finding.entry, [r.key.rpartition(".")[2] for r in finding.reasons]) == (last.number, [erratum])


def test_a_fear_save_owed_since_revision_2_still_minds_the_android(game, monkeypatch):
    game.add("Unit", "--class android")
    with monkeypatch.context() as patch:
        patch.setattr("ledger.deciding.resolver.latest_revision", lambda: 2)
        game.do("save ana fear")
    assert game.events("settle ana -d 10,12", "save.rolled")[0]["kept"] == 12


def test_an_inert_item_of_revision_2_can_be_dropped_by_its_name(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ledger.deciding.resolver.latest_revision", lambda: 2)
        game.do('give ana "Stimpak (x5)"')
    game.do('give ana "Stimpak (x5)"', 'drop ana "Stimpak (x5)"')
    assert game.items("ana") == {"stimpak": 5}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_erratum_has_its_sentence(lang):
    assert [name for name in ERRATA if f"erratum.{name}" not in catalogue(lang, "audit")] == []
