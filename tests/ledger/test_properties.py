"""What must hold for any game at all."""

import os
import random
from collections import Counter

import pytest

from ledger import Ledger, commands, verify
from ledger.engine.command import COMMANDS
from projections import View, audit
from tests.support.random_play import Game, states


def games(count):
    return pytest.mark.parametrize("seed", range(count * int(os.environ.get("MLEDGER_TEST_GAMES", "1"))))


def game_of(seed, count, campaign=0.3, **how):
    """Every other game begins with the tour."""
    rng = random.Random(seed)
    game = Game(rng, rng.choice(["app", "table", "players"]), campaign)
    return game.with_crew().toured(seed % 2).play(count, **how)


def live(game):
    return states(game.ledger.log.now()[0])


def _differences(one, other):
    pairs = [(stream, one.get(stream, {}), other.get(stream, {})) for stream in {*one, *other}]
    return [(s, f, a.get(f), b.get(f)) for s, a, b in pairs for f in {*a, *b} if a.get(f) != b.get(f)]


def unexplained(ledger):
    return [finding for finding in audit(ledger).findings if finding.verdict == "unexplained"]


@games(12)
def test_live_rebuilt_and_restored_sheets_are_equal_and_the_audit_explains_everything(seed):
    game = game_of(seed, 150, corrections=0.12)
    log = game.ledger.log
    rebuilt = log.blank_world()
    for entry in log.entries(1, game.last):
        log.apply(rebuilt, entry)
    assert states(rebuilt) == live(game) == states(log.world(game.last))
    assert states(View(game.ledger).history.corrected_world(game.last)) == live(game)
    with Ledger.restore(game.export("warden.jsonl", warden=True), "restored.mledger") as restored:
        assert states(restored.log.now()[0]) == live(game)
        assert restored.checkpoint() == game.ledger.checkpoint()
    assert verify(game.store).ok
    assert unexplained(game.ledger) == []
    assert audit(game.ledger, against_book=True).ok


@games(8)
def test_a_players_copy_has_the_same_head_and_sheets_and_audits(seed):
    game = game_of(seed, 120, corrections=0.12)
    copy = game.export("players.jsonl", warden=False)
    assert verify(copy, [game.ledger.checkpoint()]).witnessed_through == game.last
    with Ledger.open(copy) as players:
        assert View(players, players=True).crew(True) == View(game.ledger, players=True).crew(True)
        # Once a reveal is taken back, the Warden's file keeps from view more than a copy can lack.
        history = View(game.ledger).history
        reveals = [entry.number for entry in history.entries() if entry.command["do"] == "reveal"]
        if not any(history.status_of(number).struck_by for number in reveals):
            theirs, ours = (list(View(ledger, players=True).entries()) for ledger in (players, game.ledger))
            assert theirs == ours
        assert unexplained(players) == []


@games(8)
def test_every_sheet_stays_in_bounds_and_every_entry_can_be_told(seed):
    game = game_of(seed, 120, corrections=0.1)
    for players in (False, True):
        view = View(game.ledger, players=players)
        for entry, world, sheets in view.replayed(view.span()):
            assert view.tell(entry.number, "es" if entry.number % 2 else "en")
            for sheet in sheets:
                if sheet["stress"] is not None:
                    assert 0 <= sheet["min_stress"] <= sheet["stress"] <= world.rules["max_stress"]
                if sheet["health"] is not None:
                    assert 0 <= sheet["health"] <= sheet["max_health"]
                assert 0 <= sheet["wounds"] <= sheet["max_wounds"]
                death_saves = [owed for owed in sheet["owed"].values() if owed["kind"] == "death_save"]
                assert len(death_saves) == (sheet["status"] == "down")
        assert all(view.teller().due(due) for due in view.dues())


@games(5)
def test_any_command_followed_by_undo_restores_every_sheet(seed):
    game = game_of(seed, 20)
    for _ in range(60):
        before = live(game)
        command = game.random_correction() if game.rng.random() < 0.2 else game.random_command()
        if not isinstance(command, commands.Undo) and game.record(command):
            game.ledger.record(commands.Undo())
            assert live(game) == before
        game.play(1)


@games(5)
def test_a_refusal_or_a_dry_run_changes_nothing(seed):
    game = game_of(seed, 30)
    for _ in range(60):
        before, last = live(game), game.last
        command = game.random_command()
        assert (live(game), game.last) == (before, last)
        if not game.record(command):
            assert (live(game), game.last) == (before, last)


@games(3)
def test_an_amendment_that_changes_no_later_ruling_equals_having_typed_it_right(seed):
    rng = random.Random(seed)
    compared = 0
    while compared < 15:
        wrong = Game(rng).with_crew().play(rng.randint(0, 25))
        number, right_command = wrong.last + 1, wrong.random_command()
        if not wrong.record(wrong.random_command()):
            continue
        typed = dict(wrong.play(rng.randint(1, 15)).commands)
        receipt = wrong.record(commands.Amend(number, right_command, reason="x", accept=True))
        if not receipt or any(event.topic == "ruling.questioned" for event in receipt.entry.events):
            continue
        if not getattr(right_command, "dice", True):
            continue
        # In the second game the ledger's own dice would fall otherwise, and later names would mean others.
        if {"dice", "rename"} & {command.words for command in (*typed.values(), right_command)}:
            continue
        # An amendment inherits the secrecy of what it replaces, and a reveal of that stands.
        inherits = {"secret", "hidden"} & right_command.fields.keys()
        revealed = "reveal" in (command.words for command in typed.values())
        if wrong.ledger.log.entry(number).secret and (inherits or revealed):
            continue
        right = Game(rng)
        for command in {**typed, number: right_command}.values():
            right.ledger.record(command)
        campaign = {"campaign": {**live(right)["campaign"], "id": live(wrong)["campaign"]["id"]}}
        assert _differences({**live(right), **campaign}, live(wrong)) == [], (number, right_command, typed)
        compared += 1


def _held(world):
    """All the credits and items on every sheet, counted without the engine's help."""
    held = Counter()
    for sheet in states(world).values():
        held["credits"] += sheet.get("credits", 0)
        held.update({id: stock["count"] for id, stock in sheet.get("items", {}).items()})
        weapons = sheet.get("weapons", {})
        held.update(id for id in weapons if id != "frag_grenade" or weapons[id]["shots"])
        held.update(filter(None, [sheet.get("armor")]))
    return {id: count for id, count in held.items() if count}


def _from_outside(events):
    """What the movements among some events say came in from beyond the ledger, or went out to it."""
    net = Counter()
    for event in events:
        if event.topic in ("credits.moved", "item.moved"):
            what, amount = event.data.get("id", "credits"), event.data.get("amount", event.data.get("count"))
            net[what] += amount * ((event.data["from"] is None) - (event.data["to"] is None))
    return net


@games(8)
def test_no_transfer_makes_or_loses_a_credit_or_an_item_even_after_corrections(seed):
    game = game_of(seed, 200, 0.75, corrections=0.15)
    world, net, transfers = game.ledger.log.blank_world(), Counter(), 0
    for entry in View(game.ledger).history.told():
        before = _held(world) if entry.number > 1 else {}
        game.ledger.log.apply(world, entry)
        net.update(_from_outside(entry.events))
        if entry.command["do"] in ("give", "loot", "drop", "buy", "sell", "pay", "charge", "debt pay"):
            expected = Counter(before)
            expected.update(_from_outside(entry.events))
            assert _held(world) == {id: count for id, count in expected.items() if count}, entry.command
            transfers += "from_" in entry.command
    assert transfers
    assert _held(game.ledger.log.now()[0]) == _held(world)
    assert _held(world).get("credits", 0) == net["credits"]
    assert unexplained(game.ledger) == []


def test_the_random_games_use_every_recording_command():
    unused = set(COMMANDS) - {"init"}
    # Those of even seeds have no tour.
    for seed in range(0, 60, 2):
        if unused:
            unused -= {
                command.words for command in game_of(seed, 250, 0.6, corrections=0.1).commands.values()
            }
    assert unused == set()


@pytest.mark.parametrize("seed", [1, 3])
def test_the_tour_alone_records_every_later_command(seed):
    used = {command.words for command in game_of(seed, 0).commands.values()}
    assert [words for words, kind in COMMANDS.items() if kind.since > 1 and words not in used] == []
