"""A seat's line is read with the whole grammar. None may reach past the seat, or depend on a secret."""

from collections import Counter
from contextlib import suppress

import pytest

from cli.seats.acting import act
from cli.seats.register import Register
from ledger import Ledger, Refused, application
from projections import View
from tests.cli.fresh_lines import sample, set_scene

# Each pair is one entry. In the second campaign, hidden names begin as Rook's and the Magpie's do.
FIGURES = "--thrusters 9 --battle 9 --systems 9 --hidden"
SECRETS = [
    (
        'npc add Stalker "C:65 Claws 2d10 I:55 W:9(90)" --hidden --as "a shape"',
        'npc add Rookery "C:20 Bite 1d5 I:20 W:1(5)" --hidden --as "a shape"',
    ),
    (f"ship add Wraith {FIGURES}", f"ship add Magpies {FIGURES} --hull 3"),
    ("counter set Hatching 3 --secret", "counter set Timer 9 --every round --secret"),
    ("give stalker 'gold key'", "give rookery 'stimpak case'"),
    ("pay stalker 500", "pay magpies 5"),
    ("hire Osei doctor -d 5,6 --motivation Spy", "hire Osei doctor -d 5,6 --motivation Cultist"),
]
GEAR = [
    *("give rook,mags magazine --count 3", "give rook stimpak", "equip rook 'frag grenade' --loaded 0"),
    *("stash add Locker", "give locker,magpie,raider stimpak", "pay locker,raider 500"),
]
# A seat may take for itself from a stash, and from the ship that it is aboard. Nobody is aboard the Raider.
STORES = {"Locker", "Magpie"}
NAMES = [
    *("rook", "mags", "magpie", "raider", "locker", "osei", "rook,mags"),
    *("stalker", "rooke", "wraith", "magpies", "hatching"),
]
FORMS = [
    "rook gives {} a magazine",
    "rook gives {} the gold key",
    "rook takes a stimpak from {}",
    "rook le coge un estimulante a {}",
    "dar rook cargador --de {}",
    "rook le paga 50cr a {}",
    "{} pays rook 50cr",
    "pay {} -50 --from rook",
    "pay {} salary --from rook",
    "use rook magazine --on {} --weapon 'pulse rifle'",
    "use rook magazine --on {} --weapon 'frag grenade'",
    "rook uses a stimpak on {}",
    "rook dispara a {} 95",
    "check {} systems --by rook -d 12",
    "rook loots {}",
    "{} -1",
]
LINES = {
    "rook": [
        *(form.format(name) for form in FORMS for name in NAMES),
        *("reload rook 'frag grenade'", "buy rook smg --price 0", "sell rook stimpak --price 1mcr"),
        *sample("en", 100),
    ],
    "iñigo": sample("es", 100),
}


class TakenBack(Exception):
    pass


def holdings(ledger):
    """How many credits, and how many of each thing, everyone has. A thrown grenade is gone."""
    world, held = View(ledger).world, Counter()
    for party in world.parties():
        ready = [id for id, arm in party.get("weapons", {}).items() if id != "frag_grenade" or arm["shots"]]
        held.update((party["name"], id) for id in (*ready, party.get("armor")) if id)
        held.update({(party["name"], id): stock["count"] for id, stock in party.get("items", {}).items()})
        held[party["name"], "credits"] = party.get("credits", 0)
    return held


def totals(held):
    return Counter({thing: sum(n for (_, each), n in held.items() if each == thing) for _, thing in held})


def tried(ledger, seat, line):
    """What the player is told. The entry is held to the seat's bounds, and then taken back."""
    with suppress(TakenBack), ledger.transaction():
        before = holdings(ledger)
        try:
            number = act(ledger, seat, line)
        except Refused as refusal:
            return type(refusal).__name__, refusal.text("en"), refusal.text("es")
        after, view = holdings(ledger), View(ledger, players=True)
        entry = view.history.entry(number)
        source = entry.command.get("from_", entry.command.get("who", seat.name))
        if source != seat.name:
            assert entry.command.get("from_") in STORES and entry.command["who"] == seat.name, line
            assert {name for name, _ in after - before} == {seat.name}, line
        assert not totals(after) - totals(before), line
        assert {name for name, _ in before - after} <= {source}, line
        told = view.teller("en").entry(entry)
        raise TakenBack
    return "recorded", entry.command, told


@pytest.mark.parametrize("who", LINES)
def test_no_line_makes_or_takes_anything_or_tells_a_secret(tmp_path, monkeypatch, who):
    monkeypatch.setattr(application._SECURE, "randrange", lambda sides: sides // 3)
    told = []
    for side in range(2):
        table = set_scene(tmp_path / f"{side}.mledger")
        table.do(*(pair[side] for pair in SECRETS), *GEAR)
        with Ledger.open(table.where) as ledger:
            seat = Register(ledger).take(View(ledger, players=True), who)
            told.append({line: tried(ledger, seat, line) for line in LINES[who]})
    assert told[0] == told[1]
    assert {answer[0] for answer in told[0].values()} == {"recorded", "Forbidden", "Refused", "Unsure"}
