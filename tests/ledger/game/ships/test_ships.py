"""Ships: Checks, Megadamage, Fuel and upkeep."""

import pytest

from ledger.game.core.rules.dice import DAY

STATS = "--thrusters 40 --battle 30 --systems 50"


@pytest.fixture
def fleet(game):
    """Ana and Bo are aboard the Magpie."""
    game.do(
        f'ship add "The Magpie" {STATS} --class III --fuel 5 --cores 1 --megadamage 1d5 --bankruptcy 30',
        f"ship add Raider {STATS} --class III --hull 2 --megadamage 1d5",
        "move all magpie",
    )
    return game


def stress(game):
    return game["ana"]["stress"], game["bo"]["stress"]


def test_a_helper_adds_a_skill_and_their_own_advantage_or_disadvantage(fleet):
    fleet.do("skill add ana piloting", "condition add ana rattled")
    [roll] = fleet.events("check magpie thrusters --by ana --skill piloting -d 10,54", "ship.rolled")
    assert (roll["target"], roll["kept"], roll["outcome"], fleet.conditions("ana")) == (55, 54, "success", {})


def test_a_failure_stresses_everyone_aboard_who_is_awake(fleet):
    fleet.add("Cy", "--place Dock")
    fleet.add("Di")
    fleet.do("hazard add di cryosleep", "check magpie systems -d 60")
    assert (*stress(fleet), fleet["cy"]["stress"], fleet["di"]["stress"]) == (3, 3, 2, 2)
    assert len(fleet.events("save magpie systems -d 66,20,20", "panic.rolled")) == 2
    assert fleet.reminders("check raider systems -d 60") == ["nobody_aboard"]


@pytest.mark.parametrize("answer", ["settle bo -d 60", "settle magpie -d 60", "check magpie systems -d 60"])
def test_someone_aboard_owes_a_ships_roll(fleet, answer):
    fleet.do("check magpie systems --by bo --mod 5")
    assert fleet.owed("bo") == ["effect"]
    assert fleet.events(answer, "ship.rolled")[0]["target"] == 55
    assert (fleet.owed("bo"), stress(fleet)) == ([], (3, 3))


@pytest.mark.parametrize(("hit", "left"), [(1, (2, 0)), (2, (0, 0)), (3, (0, 1))])
def test_hull(fleet, hit, left):
    fleet.do(f'damage raider "{hit} MDMG"')
    assert fleet.look("raider", "hull", "megadamage") == left


def test_a_worn_hull_loses_one(fleet):
    fleet.do("rules set hull worn", "damage raider 3")
    assert fleet.look("raider", "hull", "megadamage") == (1, 1)


def test_a_critical_hit_doubles_and_only_the_new_totals_row_applies(fleet):
    fleet.do("damage magpie 3 -d 5", "attack raider magpie -d 11,3")
    assert fleet["magpie"]["megadamage"] == 9
    assert list(fleet.conditions("magpie")) == ["navigation_offline", "abandon_ship"]


@pytest.mark.parametrize(("faces", "taken"), [("50", 1), ("55,20,20", 2)])
def test_a_failed_attack_costs_the_attacker(fleet, faces, taken):
    fleet.do(f"attack magpie raider -d {faces}")
    assert (fleet["magpie"]["megadamage"], stress(fleet)) == (taken, (3, 3))


def test_a_ship_without_dice_deals_nothing_and_late_damage_lands(fleet):
    fleet.do(
        f"ship add Tug {STATS} --class 3",
        "attack tug magpie -d 10",
        "attack magpie raider -d 10",
        "settle ana -d 3",
    )
    assert (fleet["magpie"]["megadamage"], fleet["raider"]["megadamage"]) == (0, 1)


ROWS = (
    "fuel_leak weapons_offline navigation_offline fire breach life_support_offline radiation_leak adrift "
    "abandon_ship abandon_ship"
)


@pytest.mark.parametrize(("total", "id"), list(enumerate(ROWS.split(), 1)))
def test_a_megadamage_row(fleet, total, id):
    fleet.do(f"damage magpie {total}")
    assert list(fleet.conditions("magpie")) == [id]


def test_the_first_three_rows_apply_themselves(fleet):
    fleet.do("damage magpie 1", "ship burn magpie 1", "damage magpie 1")
    assert fleet["magpie"]["fuel"] == 3
    [roll] = fleet.events("check magpie battle", "ship.rolled")
    assert (roll["outcome"], roll["dice"]) == ("failure", [])
    fleet.do("damage magpie 1 -d 0")
    assert "charts_lost" in fleet.conditions("magpie")
    assert "navigation" in fleet.refuse("check magpie thrusters -d 10")


def test_a_breach(fleet):
    fleet.add("Cy")
    fleet.do("damage magpie 5 -d 10,50,55,3,3,20")
    assert [fleet[name]["wounds"] for name in ("ana", "bo", "cy")] == [0, 1, 1]
    assert ["spaced" in fleet.conditions(name) for name in ("bo", "cy")] == [False, True]


def test_travel_burns_a_fuel_for_each_month_begun(fleet):
    fleet.do("ship travel magpie 31d")
    assert (fleet["magpie"]["fuel"], fleet.world.day) == (3, 32)
    assert "has 3 Fuel, and this takes 4" in fleet.refuse("ship travel magpie 4mo")
    fleet.do("ship burn magpie 9 --reason fumes")
    assert fleet["magpie"]["fuel"] == 0


def test_a_jump(fleet):
    fleet.do("ship jump magpie", "settle ana -d 3,4")
    assert (fleet["magpie"]["cores"], fleet.world.clock) == (0, 7 * DAY)
    assert "no warp core" in fleet.refuse("ship jump magpie -d 1,1")
    fleet.do("pay magpie 1mcr", "ship refuel magpie 1 --cores")
    assert fleet.look("magpie", "cores", "credits") == (1, 0)


@pytest.mark.parametrize(("class_", "price"), [(1, 1000), (2, 2000), (3, 5000), (4, 50_000), (5, 100_000)])
def test_the_price_of_fuel(game, class_, price):
    game.do(f"ship add Tug {STATS} --class {class_}", "pay ana 1mcr", "ship refuel tug 2 --from ana")
    assert (game["tug"]["fuel"], game["ana"]["credits"]) == (2, 10**6 - 2 * price)


def test_major_repairs(fleet):
    fleet.do("damage magpie 1", "damage magpie 1", "pay magpie 20mcr", "ship repair magpie -d 2,4")
    assert fleet.look("magpie", "credits", "megadamage", "conditions") == (2 * 10**6, 0, {})
    fleet.do("damage raider 3", "ship repair raider --hull 1 --free")
    assert (fleet.look("raider", "hull", "megadamage"), fleet.conditions("raider")) == (
        (1, 1),
        {"fuel_leak": None},
    )


def test_maintenance(fleet):
    fleet.do("ship maintain magpie -d 10", 'ship maintain magpie --fault "Jammed airlock" -d 66,20,20')
    assert list(fleet.conditions("magpie")) == ["Jammed airlock", "fault"]
    fleet.do("ship repair magpie --fault airlock", "condition remove magpie avería")
    assert fleet.conditions("magpie") == {}


def test_a_failed_bankruptcy_save_is_a_creditor_of_the_whole_crew(fleet):
    fleet.do("ship bankruptcy magpie --to Company -d 50,4")
    assert fleet["magpie"]["debts"]["Company"]["amount"] == 4 * 10**6
    assert fleet.look("bo", "min_stress", "stress") == (3, 4)
    fleet.do("pay magpie 4mcr", "debt pay magpie all", "ship bankruptcy magpie -d 55,20,20")
    assert (fleet["bo"]["min_stress"], list(fleet.conditions("magpie"))) == (2, ["folded"])


def test_the_rewards_of_a_bankruptcy_save(fleet):
    fleet.do("skill add ana art", "ship bankruptcy magpie -d 10", "ship reward magpie pay -d 2,3")
    fleet.do("ship bankruptcy magpie --choice pay -d 11,2")
    assert fleet["ana"]["credits"] == 5 * 500 + 200_000
    fleet.do("ship bankruptcy magpie --choice save -d 10,5", "ship bankruptcy magpie --choice save -d 11,10")
    fleet.do("ship bankruptcy magpie --choice upgrade -d 10", "ship bankruptcy magpie --choice mejora -d 11")
    assert (fleet["magpie"]["bankruptcy"], fleet.items("magpie")) == (
        45,
        {"minor_upgrade": 1, "major_upgrade": 1},
    )
    fleet.do("damage magpie 4", "condition add magpie Rust", "ship bankruptcy magpie --choice repair -d 10")
    fleet.do("ship bankruptcy magpie --choice repair -d 11,3")
    assert (fleet["magpie"]["megadamage"], fleet.conditions("magpie")) == (1, {})
    assert "no reward" in fleet.refuse("ship reward magpie pay")


def test_a_ship_without_a_bankruptcy_save_rolls_one(fleet):
    fleet.do("ship bankruptcy raider -d 4,5,10")
    assert fleet["raider"]["bankruptcy"] == 19


def test_cargo_and_the_purse(fleet):
    fleet.do("pay magpie 3kcr", "buy magpie revolver --count 2", "give ana revolver --from magpie")
    fleet.do("pay all 500 --from magpie", "buy bo flashlight --from magpie")
    assert (fleet["magpie"]["credits"], fleet.items("magpie")) == (470, {"revolver": 1})
    assert list(fleet["ana"]["weapons"]) == ["revolver"]


def test_a_renamed_ship_keeps_its_crew(fleet):
    fleet.do("rename magpie Crow", "set crow hull 3 --reason upgrade")
    assert (fleet["ana"]["place"], fleet.look("crow", "hull", "max_hull")) == ("Crow", (3, 3))


def test_a_hidden_ship_shows_players_only_its_label_and_what_it_does(fleet):
    entries = [
        fleet.do(line)
        for line in (
            "ship add Nemesis --thrusters 71 --battle 72 --systems 73 --class 3 "
            "--megadamage 1d5 --hidden --as blip",
            "attack blip magpie -d 10,1",
            "attack magpie nemesis -d 10,1",
            "ship travel nemesis 1w --reason plot",
            "move bo nemesis",
        )
    ]
    seen = str([(entry.for_players().events, entry.public) for entry in entries])
    assert not [secret for secret in ("emesis", ": 71", ": 72", ": 73", "plot") if secret in seen]
    assert (fleet["magpie"]["megadamage"], fleet["bo"]["place"], fleet.world.clock) == (1, "blip", 0)
    assert "cannot be left owed" in fleet.refuse("attack nemesis magpie -d 10")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("attack ana magpie", "is a ship"),
        ("attack magpie ana", "not a ship"),
        ("stress magpie 1", "is a ship"),
        ("check magpie fear", "Thrusters"),
        ("check magpie systems --skill art", "--by"),
        ("check ana speed --by bo", "--adv"),
        ("damage magpie 1 --type fire", "no --type"),
        (f"ship add Ana {STATS}", "already"),
        (f"ship add Tug {STATS} --class 6", "I to V"),
        ("ship repair magpie", "no such damage"),
        ("ship refuel magpie 1", "0cr"),
        ("buy magpie fuel", "ship refuel"),
        ("ship burn ana", "not a ship"),
    ],
)
def test_bad_input(fleet, line, says):
    assert says in fleet.refuse(line)


def test_megadamage_to_the_crews_ship_calls_for_maintenance(fleet):
    assert (fleet.reminders("damage magpie 1"), fleet.reminders("damage raider 3")) == (["maintenance"], [])


def test_a_leak_costs_one_more_for_a_whole_journey(fleet):
    fleet.do("damage magpie 1", "ship travel magpie 3mo")
    assert fleet["magpie"]["fuel"] == 1


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        (["move all tug", "pay hulk 5"], ["Tug"]),
        (["move all tug", "move bo hulk"], ["Tug", "Hulk"]),
        (["pay tug 5"], ["Tug"]),
        (["set hulk bankruptcy 20 --reason x"], ["Hulk"]),
        ([], []),
    ],
)
def test_maintenance_falls_due_only_for_the_crews_ships(game, lines, kept):
    game.do(f"ship add Tug {STATS}", f"ship add Hulk {STATS} --hidden", "reveal hulk", *lines)
    due = [event.who for event in game.do("wait 2y").events if event.data.get("what") == "maintenance"]
    assert due == [game[name]["id"] for name in kept]


@pytest.mark.parametrize(
    ("typed", "read"),
    [("J1C-II", (2, 1)), ("j0c-i", (1, 0)), ("J-3 C-IV", (4, 3)), ("J2C5", (5, 2)), ("C-III", (3, None))],
)
def test_a_class_as_the_game_writes_it(game, typed, read):
    game.do(f'ship add Tug {STATS} --class "{typed}"', f"ship add Hulk {STATS}")
    game.do(f'set hulk class "{typed}" --reason refit')
    assert game.look("tug", "class", "jump_rating") == game.look("hulk", "class", "jump_rating") == read


@pytest.mark.parametrize("typed", ["J1", "J1C-VI", "J12", "-2", "II-J1"])
def test_an_unknown_ship_class_is_refused(game, typed):
    assert "not a class" in game.refuse(f"ship add Tug {STATS} --class={typed}")


@pytest.mark.parametrize(
    ("line", "faces", "field", "value"),
    [
        ("attack raider magpie -d 10", "1", "megadamage", 1),
        ("ship bankruptcy magpie --to Vance -d 50", "4", "debts", 4_000_000),
        ("check magpie systems --by ana --skill piloting", "10", "megadamage", 0),
    ],
)
@pytest.mark.parametrize("status", ["dead", "retired"])
def test_a_ships_roll_outlives_whoever_owed_it(fleet, status, line, faces, field, value):
    fleet.do("skill add ana piloting", line, f"set ana status {status} --reason x")
    assert (fleet.owed("ana"), fleet.owed("bo")) == ([], ["effect"])
    entry = fleet.do(f"settle bo -d {faces}")
    assert not any("helper" in event.data or "bonus" in event.data for event in entry.events)
    found = fleet["magpie"][field]
    assert (found["Vance"]["amount"] if field == "debts" else found) == value
    assert (fleet.owed("bo"), fleet.unexplained()) == ([], [])


def test_the_days_of_a_jump_outlive_whoever_owed_them(fleet):
    fleet.do("ship jump magpie", "set ana status dead --reason x", "settle bo -d 3,4")
    assert fleet.world.clock == 7 * DAY


@pytest.mark.parametrize("repair", ["", "--megadamage 2"])
def test_a_repair_stands_for_the_damage_that_a_correction_leaves(fleet, repair):
    fleet.do("pay magpie 50mcr", "damage magpie 1")
    hit = fleet.do("damage magpie 1").number
    fleet.do(f"ship repair magpie {repair} -d 2,4", f"void {hit} --reason x --accept")
    # One point on class III, with the first die.
    assert fleet.look("magpie", "megadamage", "credits", "conditions") == (0, 44_000_000, {})
    assert fleet.unexplained() == []


def test_a_repair_mends_no_more_than_was_paid_for(fleet):
    fleet.do("pay magpie 50mcr")
    hit = fleet.do("damage magpie 1").number
    fleet.do("ship repair magpie -d 2", f'amend {hit} "damage magpie 2" --reason x --accept')
    assert fleet.look("magpie", "megadamage", "credits") == (1, 44_000_000)
    assert fleet.unexplained() == []


def test_an_attack_is_owed_once_the_weapons_were_never_offline(fleet):
    hit = fleet.do("damage magpie 2").number
    fleet.do("attack magpie raider", f"void {hit} --reason x --accept")
    assert (fleet["magpie"]["megadamage"], stress(fleet), fleet.owed("ana")) == (0, (2, 2), ["effect"])
    assert fleet.unexplained() == []


def test_those_who_board_before_and_after_a_reveal_are_close(fleet):
    fleet.do(f"ship add Hulk {STATS} --hidden --as blip", "move bo hulk", "reveal hulk", "move ana hulk")
    # Row 3 of the Panic table: Stress +1, and +2 for the Close crew.
    fleet.do("stress ana 3", "panic ana -d 3")
    assert (stress(fleet), fleet["bo"]["place"]) == ((6, 4), "Hulk")


def test_another_crews_debt_raises_nobodys_minimum_stress(fleet):
    fleet.do("debt add raider 1mcr --to Vance")
    assert fleet["ana"]["min_stress"] == 2
    fleet.do("debt add magpie 1mcr --to Vance")
    assert fleet["ana"]["min_stress"] == 3


def test_a_folded_business_makes_no_more_bankruptcy_saves(fleet):
    def due():
        return {data["what"] for data in fleet.events("wait 1y", "due.fell")}

    assert "bankruptcy" in due()
    fleet.do("ship bankruptcy magpie -d 99,20,20")
    assert due() == {"maintenance"}


@pytest.mark.parametrize("line", ["attack magpie raider -d 80", "check magpie battle -d 80"])
def test_a_die_for_weapons_that_are_offline_is_refused_as_that(fleet, line):
    fleet.do("damage magpie 2")
    assert "fails without a roll" in fleet.refuse(line)
