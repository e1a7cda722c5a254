"""Two campaigns that differ only in their secrets give the same bytes."""

import re

from ledger import Ledger
from projections import View
from tests.cli.serve.hosting import STALKER, Host
from tests.support.driver import Table

SHIP = "--thrusters 40 --battle 40 --systems 40"
# Each pair is one entry. The second campaign's creature is frail, and shares its name's start with Bo's.
SCENE = [
    ("session start Hold",) * 2,
    ("equip ana 'pulse rifle'",) * 2,
    ("equip ana flamethrower",) * 2,
    ("give ana stimpak --count 9",) * 2,
    ("pay ana 900",) * 2,
    ('npc add Drone "C:30 I:30 W:9(90)"',) * 2,
    (
        'npc add Stalker "C:65 Claws 2d10 DMG I:55 W:9(90)" --hidden --as "a shape"',
        'npc add Bogey "C:20 Bite 1d5 DMG I:20 W:4(5)" --hidden --as "a shape"',
    ),
    ('npc add Andante "C:65 I:55 W:3(20)" --hidden', 'npc add Droner "C:10 I:10 W:1(1)" --hidden'),
    ("note 'The cook did it' --secret --key 3", "save bo body --secret -d 99"),
    ("check stalker combat", "damage droner 50 --type gore"),
    ("attack ana stalker --weapon 'pulse rifle'", "attack ana bogey --weapon 'pulse rifle'"),
    ("attack ana stalker --weapon 'pulse rifle'", "attack ana bogey --weapon 'pulse rifle'"),
    ("attack ana stalker --weapon flamethrower", "attack ana bogey --weapon flamethrower"),
    ("save ana fear",) * 2,
    ("roll d100 --secret -d 3", "note 'It is in the vents' --secret"),
    ("void 18 --reason Slip", "void 18 --reason Another"),
    ("hire Osei doctor -d 5,6 --motivation 'The cook pays'", "hire Osei doctor -d 5,6 --motivation Cultist"),
    (f"ship add Magpie {SHIP}",) * 2,
    (
        f"ship add Raider {SHIP} --hidden --as 'a blip'",
        f"ship add Mag {SHIP} --hull 3 --hidden --as 'a blip'",
    ),
    ("counter set Hatching 9 --every 1h --secret", "counter set Timer 2 --every 1h --secret"),
    ("wait 3h",) * 2,
]
NAMES = [
    "stalker",
    "Stalker",
    "stalkr",
    "bogey",
    "andante",
    "droner",
    "shape",
    '"a shape"',
    "c10",
    "an,stalker",
]
LINES = [
    *(
        line.format(name)
        for name in NAMES
        for line in (
            "attack ana {} --weapon unarmed -d 95",
            "{} fear 12",
            "give {} stimpak --from ana",
            "damage {} 5",
        )
    ),
    *(f"use ana stimpak --on {name}" for name in NAMES),
    *(f"pay bo 1 --from {name}" for name in NAMES),
    "give b stimpak --from a",
    "pay dro 5 --from an",
    "pay mag 5 --from an",
    "ana le paga 5cr a osei",
    "reveal 11",
    "amend 11 'note x' --reason y",
    "void 17 --reason z",
    "12",
    # One face too many would be the creature's Wound, in the campaign where it is frail.
    "settle ana -d 12,9,9,9,4",
    "check ana combat -d 12,9,9,9,4",
    "settle ana -d 12,9,9",
    "settle ana -d 12,9,9,9",
    "settle ana -d 12",
    "settle ana -d 9,9,9,4",
    "settle ana --which 3 -d 9,9,9,4",
    "settle ana --which 3 -d 9,9,9",
    "settle ana -d 12,9,9,4",
    "settle ana -d 12,9,9,40,50",
    "settle ana -d 12,9,9",
    "ana fear 77",
    "note Help",
]
READS = [
    "/api/table",
    "/api/live",
    "/api/live?after=0",
    "/api/log",
    "/api/entries",
    "/api/files",
    "/api/journal",
    "/api/journal/about?subject=ana",
    "/",
    "/words.js",
]
FILES = ["/files/players.jsonl", "/files/recap-1.html"]


def plain(response):
    text = f"{response.status_code} {response.headers['content-type']} {response.text}"
    text = re.sub(r'ml1-[0-9a-f-]+|[0-9a-f]{32,}|(?<="id":")[0-9a-f]{8}(?=")', "HASH", text)
    return re.sub(r"\d{4}-\d\d-\d\d(T[\d:]{8}Z)?", "TIME", text)


def everything(folder, side):
    table = Table.new(folder / f"{side}.mledger")
    table.add("Ana")
    table.add("Bo")
    for pair in SCENE:
        table.json(pair[side])
    with Host(table) as host:
        seat = host.sit("an")
        said = {f"sit {name}": host.request("POST", "/api/seats", json={"character": name}) for name in NAMES}
        for number, line in enumerate([None, *LINES]):
            if line:
                said[f"{number} {line}"] = host.send(seat, line, key=str(number))
            if not line or said[f"{number} {line}"].is_success:
                said[f"{number} state"] = host.request("GET", "/api/live", seat)
        entries = [f"/api/entries/{number}" for number in range(host.get("/api/table")["entry"] + 2)]
        for path in (*READS, *FILES, *entries):
            for lang, token in (("en", None), ("es", seat)):
                said[f"{path} {lang}"] = host.request(
                    "GET", f"{path}{'&' if '?' in path else '?'}lang={lang}", token
                )
    return {what: plain(response) for what, response in said.items()}, table


def test_no_route_depends_on_a_secret(tmp_path):
    (one, sturdy), (other, frail) = (everything(tmp_path, side) for side in range(2))
    assert one.keys() == other.keys()
    for what in one:
        assert one[what] == other[what], what
    assert not [what for what, text in one.items() if text.startswith("5")]
    assert not re.search("Claws|cook|the vents", "".join([*one.values(), *other.values()]))
    # The blows did land, and did different harm.
    assert sturdy.sheet("stalker")["health"] == 90 - 27 - 27 - 18
    assert frail.sheet("bogey")["wounds"] > 0


def test_a_blow_at_a_hidden_creature_is_withheld_and_recorded_once(host, crew):
    crew.do(STALKER, "equip ana revolver", "attack ana stalker")
    seat = host.sit("ana")
    entry = host.do(seat, "settle ana -d 12,9", key="tap")
    assert (entry["withheld"], entry["by"], entry["command"]) == (True, "Ana", None)
    assert host.do(seat, "settle ana -d 12,9", key="tap") == entry == crew.json("log --players")[-1]
    assert crew.sheet("stalker")["health"] == 20 - (9 + 1)


def test_a_ships_blow_tells_nothing_of_the_hidden_ship_that_it_hits(tmp_path):
    def answers(hull):
        table = Table.new(tmp_path / f"{hull}.mledger")
        table.add("Ana")
        figures = "--thrusters 40 --battle 40 --systems 40"
        table.do(
            f"ship add Magpie {figures} --megadamage 1d10",
            f"ship add Raider {figures} --hull {hull} --hidden",
        )
        table.do(f"counter set Hatching {hull + 1} --secret", "counter set Air 6", "move ana Magpie")
        said = []
        with Host(table) as host:
            seat = host.sit("ana")
            for face in (1, 1, 1, 1, 1, 1):
                table.do("attack magpie raider --by ana")
                for faces in (f"12,{face},5", f"12,{face}"):
                    said += [
                        host.send(seat, f"settle ana -d {faces}"),
                        host.request("GET", "/api/live", seat),
                    ]
                assert said[-2].status_code == 200
        with Ledger.open(table.where) as ledger:
            return list(map(plain, said)), View(ledger).world.ships()[1]["megadamage"]

    (whole, none), (holed, some) = answers(9), answers(0)
    assert whole == holed and (none, some) == (0, 6)
    assert '"name":"Air"' in whole[-1] and '"name":"Magpie"' in whole[-1] and "Hatching" not in whole[-1]


def test_a_reveal_opens_old_entries_and_its_undoing_closes_them(host, crew):
    def told():
        return "".join(host.request("GET", path).text for path in ("/api/live", "/api/log", "/api/entries/4"))

    crew.do("note 'The cook did it' --secret")
    assert "cook" not in told()
    crew.do("reveal 4")
    assert told().count("The cook did it") >= 4
    crew.do("undo")
    assert "cook" not in told()
