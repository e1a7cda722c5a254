"""Long, realistic campaigns as scripts with typed dice, and journals of the same length for the peers."""

import random
from datetime import date, timedelta

from ledger.engine.command import Rolling
from ledger.game.core.model.harm import WoundTaken
from projections import View
from projections.telling.command_lines import command_line
from tests.support.random_play import SAVES, STATS, TYPES, Game, command, new_character

CREW = {
    "Ana": "marine",
    "Bo": "scientist",
    "Cy": "android",
    "Di": "teamster",
    "Ed": "marine",
    "Flo": "teamster",
}
SESSION = 120


def _ordinary(rng, foe):
    pick = rng.choice
    who = pick(list(CREW))
    mode = pick(["", "", "", "", "--adv", "--dis"])
    weighted = {
        f"check {who} {pick(STATS)} {mode} {pick(['', '--skill athletics'])}": 32,
        f"save {who} {pick(SAVES)} {mode}": 18,
        f"save all {pick(SAVES)}": 2,
        f"panic {who}": 2,
        f"stress {who} {pick(['1', '1', '1d5', '-2'])}": 5,
        f"damage {who} 1d10 --type {pick(TYPES)}": 3,
        f"attack {who} {foe} --weapon crowbar": 6,
        f"attack {foe} {who} --type {pick(TYPES)}": 3,
        "round": 3,
        f"heal {who} 1d10": 3,
        f"rest {who}": 4,
        f"move {who} {pick(['Bridge', 'Hold', 'Airlock'])}": 3,
        f'note "Something scrapes along the hull on deck {rng.randint(1, 9)}, and then it stops."': 9,
        f"save {who} body --secret": 1,
        'note "The company knew all along." --secret': 1,
        "roll 2d10": 3,
        "wait 2h": 1,
        "undo": 1,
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
            if sheet[field] > fit + (4 if "stress" in field else 0):
                yield f"set {name} {field} {fit} --reason treatment"
        for field, low in {**dict.fromkeys(STATS + SAVES, 20), "max_wounds": 2, "max_health": 8}.items():
            if sheet[field] < low:
                yield f"set {name} {field} {2 * low} --reason treatment"
        for id in sorted({condition["id"] for condition in sheet["conditions"].values()}):
            yield f"condition remove {name} {id}"
        yield from [f"waive {name} --reason downtime"] * len(sheet["owed"])


def script(entries, creatures):
    """Lines that take a new campaign to `entries` entries, in which `creatures` die."""
    rng = random.Random(entries + creatures)
    game = Game(rng, "app")
    lines = []

    def do(line):
        if len(lines) + 1 < entries and (receipt := game.record(called := command(line))):
            faces = [face for event in receipt.entry.events for face in event.data.get("dice", ())]
            lines.append(
                command_line(
                    (called.replace(dice=faces) if isinstance(called, Rolling) else called).to_data()
                )
            )
            game.commands.clear()

    foes = 0
    with game.ledger.transaction():
        for name, class_ in CREW.items():
            do(new_character(name, class_, rng))
        while len(lines) + 1 < entries:
            do("session start")
            for _ in range(SESSION):
                if foes <= creatures * len(lines) // entries:
                    do(f"damage Foe{foes} 1000000")
                    foes += 1
                    do(f'npc add Foe{foes} "C:45 Claws 1d10 DMG I:40 W:3(100000)"')
                    do("note Contact")
                do(_ordinary(rng, f"Foe{foes}"))
            for line in list(_downtime(game.ledger.log.now()[0])):
                do(line)
            do("session end")
    return "\n".join(lines) + "\n"


def amendments(ledger, count):
    """Lines that amend early notes, and early hits that were later healed before they could cause a Wound."""
    notes, hits = [], []
    for entry in list(View(ledger).history.told(1, 4_000)):
        stored, amend = entry.command, f"amend {entry.number} '{{}}' --reason slip --accept\n"
        if stored["do"] == "note" and not entry.secret:
            notes.append(amend.format('note "It was on deck 0."'))
        elif stored["do"] == "damage" and stored["amount"] == "1d10" and len(hits) < count // 2:
            line = amend.format(f"damage {stored['who']} {stored['dice'][0] - 1} --type {stored['type']}")
            if len(stored["dice"]) == 1 and _is_healed(ledger, entry, command(line)):
                hits.append(line)
    lines = hits + notes[: count - len(hits)]
    random.Random(count).shuffle(lines)
    return "".join(lines)


def _is_healed(ledger, hit, amendment):
    correction = ledger.record(amendment, dry_run=True).entry.events
    retold = [event for marker in correction for event in marker.retold]
    wounded = any(event.of(WoundTaken) for event in (*hit.events, *retold))
    return not wounded and all(event.marker for event in correction) and len(correction) > 1


def journal(transactions, beancount):
    rng = random.Random(transactions)
    accounts = [f"Expenses:{name}" for name in CREW]
    start = date(2000, 1, 1)
    lines = [f"{start} open {account}" for account in (*accounts, "Assets:Cash")] if beancount else []
    for number in range(transactions):
        day = start + timedelta(number // 20)
        lines.append(f'{day} * "Entry {number}"' if beancount else f"{day} Entry {number}")
        lines += [f"  {rng.choice(accounts)}  {rng.randint(1, 99)} USD", "  Assets:Cash", ""]
    return "\n".join(lines) + "\n"
