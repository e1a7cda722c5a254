"""Long, realistic campaigns, played with seeded dice, and a journal of the same length for the peers."""

import random
from contextlib import suppress
from datetime import date, timedelta

from ledger import Refused
from tests.support.random_play import SAVES, STATS, TYPES, Game, command, new_character

CREW = {
    "Ana": "marine",
    "Bo": "scientist",
    "Cass": "android",
    "Dev": "teamster",
    "Ed": "marine",
    "Flo": "teamster",
}
SESSION, SESSIONS_A_FOE = 120, 2
GEAR = ("stimpak", "rations", "flashlight", "revolver", "crowbar")


def _ordinary(rng, foe, last):
    pick = rng.choice
    who, other = rng.sample(list(CREW), 2)
    mode, item = pick(["", "", "", "", "--adv", "--dis"]), pick(GEAR)
    weighted = {
        f"check {who} {pick(STATS)} {mode} {pick(['', '--skill athletics'])}": 28,
        f"save {who} {pick(SAVES)} {mode}": 16,
        f"save all {pick(SAVES)}": 2,
        f"panic {who}": 2,
        f"stress {who} {pick(['1', '1', '1d5', '-2'])}": 5,
        f"damage {who} 1d10 --type {pick(TYPES)}": 3,
        f"attack {who} {foe} --weapon crowbar": 6,
        f"attack {foe} {who} --type {pick(TYPES)}": 3,
        "round": 3,
        f"heal {who} 1d10": 3,
        f"rest {who}": 3,
        f"move {who} {pick(['Bridge', 'Hold', 'Airlock'])}": 3,
        f'note "Something scrapes along the hull on deck {rng.randint(1, 9)}, and then it stops."': 8,
        "roll 2d10": 2,
        "wait 2h": 1,
        f"pay {who} 2d10x100": 2,
        f"pay {who} 50 --from {other}": 1,
        f"charge {who} 150": 1,
        f"buy {who} {item}": 2,
        f"give {who} {item} --from {other}": 1,
        f"drop {who} {item}": 1,
        f"sell {who} {item} --price 30": 1,
        f"check Perpetua thrusters --by {who}": 1,
        pick(["ship burn Perpetua 1", "ship refuel Perpetua 1 --free"]): 1,
        f"save {who} body --secret": 1,
        'note "The company knew all along." --secret': 1,
        f'whisper {who} "You hear your name in the vents."': 0.5,
        f"stress {who} 1 --secret": 0.3,
        "undo": 1,
        f"void {last - rng.randint(0, 5)} --reason slip": 0.3,
        f'amend {last} "stress {who} 1" --reason slip': 0.3,
    }
    return rng.choices(list(weighted), list(weighted.values()))[0]


def _downtime(world):
    """What keeps six characters playable for years."""
    for sheet in world.sheets():
        if sheet["kind"] != "player":
            continue
        name = sheet["name"]
        if sheet["status"] != "active":
            yield f"set {name} status active --reason rescued"
        for field, fit in {"wounds": 0, "min_stress": 2, "stress": 2, "bleeding": 0}.items():
            if sheet[field] > fit + (4 if field == "stress" else 0):
                yield f"set {name} {field} {fit} --reason treatment"
        for field, low in {**dict.fromkeys(STATS + SAVES, 20), "max_wounds": 2, "max_health": 8}.items():
            if sheet[field] < low:
                yield f"set {name} {field} {2 * low} --reason treatment"
        for id in sorted({condition["id"] for condition in sheet["conditions"].values()}):
            yield f"condition remove {name} {id}"
        yield from [f"waive {name} --reason downtime"] * len(sheet["owed"])


def _session(rng, game, number, length):
    """Its lines, each made after the one before it is recorded. A foe is first hidden, and dies at last."""
    foe, age = f"Foe{number // SESSIONS_A_FOE}", number % SESSIONS_A_FOE
    yield "session start"
    if not age:
        yield f'npc add {foe} "C:45 Claws 1d10 DMG I:40 W:3(100000)" --hidden'
        yield f'thread add "Salvage contract {number:04}"'
    for turn in range(length):
        if not age and turn == length // 10:
            yield f"reveal {foe}"
        yield _ordinary(rng, foe, game.last)
    if age == SESSIONS_A_FOE - 1 or length < SESSION:
        yield f"damage {foe} 1000000"
        yield f'thread close "Salvage contract {number - age:04}"'
    yield from list(_downtime(game.ledger.log.now()[0]))
    yield "session end"


def play(path, entries):
    """Write a campaign of a little over `entries` entries. All lengths begin with the same play."""
    rng = random.Random(1)
    game = Game(rng, "app")
    opening = [new_character(name, class_, rng) for name, class_ in CREW.items()]
    opening += ["pay all 20kcr", "ship add Perpetua --thrusters 45 --battle 20 --systems 40 --fuel 9"]
    with game.ledger.transaction():
        for line in opening:
            game.ledger.record(command(line))
        number = 0
        while game.last < entries:
            for line in _session(rng, game, number, min(SESSION, entries - game.last)):
                with suppress(Refused):
                    game.ledger.record(command(line))
            number += 1
    game.ledger.backup(path)


def journal(transactions):
    rng = random.Random(transactions)
    lines = []
    for number in range(transactions):
        lines.append(f"{date(2000, 1, 1) + timedelta(number // 20)} Entry {number}")
        lines += [f"  Expenses:{rng.choice(list(CREW))}  {rng.randint(1, 99)} USD", "  Assets:Cash", ""]
    return "\n".join(lines) + "\n"
