"""The calendar, hazards and counters."""

import cProfile
import gc

import pytest

from ledger.game.core.rules.dice import DAY, HOUR, WEEK
from tests.support.random_play import command


@pytest.mark.parametrize(
    ("typed", "days"), [("3d", 3), ("2w", 14), ("6mo", 180), ("4y", 1440), ("1 año 2 meses", 420), ("6m", 0)]
)
def test_lengths_of_time(game, typed, days):
    game.do(f'wait "{typed}"')
    assert game.world.day == days + 1


def test_waiting_lists_what_fell_due_once_and_pays_nothing(game):
    game.do(
        "skill add all art",
        "pay ana salary",
        "ship add Tug --thrusters 1 --battle 1 --systems 1 --bankruptcy 20",
    )
    assert game.events("wait 6y", "due.fell") == [
        {"what": "salary", "times": 72, "credits": 36_000},
        {"what": "maintenance", "times": 6},
        {"what": "bankruptcy", "times": 6},
    ]
    assert game["ana"]["credits"] == 500


def test_a_condition_may_last_months(game):
    game.do("condition add ana haunted --for 1d5mo -d 2")
    assert game.conditions("ana") == {"haunted": 60 * DAY}


def test_no_air_by_rounds(game):
    game.do("hazard add all no_air", "round")
    assert game["ana"]["status"] == "active"
    game.do("round -d 2,2", "wait 119s", "hazard remove bo no_air")
    assert game["ana"]["status"] == "unconscious"
    game.do("wait 1s")
    assert (game["ana"]["status"], game["bo"]["status"], game.conditions("bo")) == ("dead", "active", {})


def test_no_air_by_waiting(game):
    game.do("hazard add ana vacuum", "wait 6m -d 5")
    assert game["ana"]["status"] == "dead"


def test_a_holed_vaccsuit_keeps_its_air_for_a_few_rounds(game):
    game.do("equip ana vaccsuit")
    assert game.reminders("hazard add ana no_air") == ["shielded"]
    game.do("wait 1h", "damage ana 3 -d 2", "round 3")
    assert game["ana"]["status"] == "active"
    game.do("round -d 1")
    assert game["ana"]["status"] == "unconscious"


def test_toxic_air_skips_armor_and_is_halved_by_a_save(game):
    game.add("Cy", "--item rebreather")
    game.add("Di", "--class android")
    game.do("equip ana standard_battle_dress", "hazard add all toxic_air", "round -d 10,7,50,7")
    assert [game[name]["health"] for name in ("ana", "bo", "cy", "di")] == [9, 5, 12, 12]
    assert game.reminders("wait 1m") == ["exposed", "exposed"]


def test_corrosive_air_is_an_ordinary_hit(game):
    game.do("equip ana hazard_suit", "hazard add all corrosive_air --level 4", "round")
    assert (game["ana"]["health"], game["bo"]["health"]) == (12, 8)
    assert "from 1 to 10" in game.refuse("hazard add ana corrosive_air")
    assert "no levels" in game.refuse("hazard add ana cold --level 2")


def test_radiation(game):
    game.do("equip bo vaccsuit", "hazard add all radiation --level 1", "round")
    game.do("hazard add all radiación --level 2", "round 2")
    figures = ("strength", "speed", "intellect", "combat", "sanity", "fear", "body")
    assert game.look("ana", *figures) == (33, 33, 33, 33, 28, 38, 33)
    game.do("hazard add all radiation --level 3", "round -d 50,2", "round", "wait 2d")
    assert (game.look("ana", "status", "body"), game.look("bo", "status", "body")) == (
        ("dead", 33),
        ("active", 35),
    )


def test_pills_lower_radiation_by_a_level(game):
    game.do(
        "give ana radiation_pills", "use ana pills -d 1,1,1", "hazard add ana radiation --level 2", "round"
    )
    assert game["ana"]["body"] == 35


def test_cryosickness_lasts_a_week_or_until_a_stimpak(game):
    game.do("hazard add all cryosleep")
    assert "cryosleep" in game.refuse("rest ana")
    game.do("hazard remove all cryosleep", "stimpak bo -d 1,1")
    assert (game.conditions("ana"), list(game.conditions("bo"))) == ({"cryosickness": WEEK}, ["stimpak"])
    assert game.events("check ana speed -d 1,2", "check.rolled")[0]["mode"] == "dis"


def test_exhaustion(game):
    game.do("equip ana advanced_battle_dress", "hazard add ana exhaustion", "wait 90m -d 50")
    assert game.look("ana", "stress", "health") == (3, 11)
    game.do("wait 10h -d " + ",".join(["10"] * 10))
    assert "exhausted" not in game.conditions("ana")
    game.do("wait 30m -d 10")
    assert game.events("check ana combat -d 1,2", "check.rolled")[0]["mode"] == "dis"
    game.do("hazard remove ana exhaustion")
    assert game.conditions("ana") == {}


def test_cryosleep_stops_the_hours_of_exhaustion_and_is_no_rest(game):
    game.do("hazard add ana exhaustion", "wait 11h -d " + ",".join(["10"] * 11))
    game.do("hazard add ana cryosleep", "wait 1w", "hazard remove ana cryosleep", "wait 59m")
    assert ("exhausted" in game.conditions("ana"), game.owed("ana")) == (False, [])
    game.do("wait 1m -d 10,10")
    assert "exhausted" in game.conditions("ana")


@pytest.mark.parametrize("hazard", ["hunger", "thirst"])
def test_hunger_and_thirst_hinder_every_roll_but_an_androids(game, hazard):
    game.add("Cy", "--class android")
    assert game.reminders(f"hazard add ana,cy {hazard}") == ["unaffected"]
    assert game.events("check ana speed -d 1,2", "check.rolled")[0]["mode"] == "dis"


def test_starvation_is_a_reminder_and_a_ration_ends_it(game):
    game.do("hazard add ana hunger", "give ana rations")
    assert (game.reminders("wait 19d"), game.reminders("wait 1d")) == ([], ["starving"])
    game.do("use ana mre")
    assert game.conditions("ana") == {}


@pytest.mark.parametrize("hazard", ["cold", "heat"])
def test_cold_and_heat_call_a_save_each_hour_until_one_fails(game, hazard):
    game.do("equip bo hazard_suit", f"hazard add all {hazard}", "wait 5h -d 10,50")
    assert (list(game.conditions("ana")), game.owed("ana"), game.owed("bo")) == (
        [hazard, "succumbed"],
        [],
        [],
    )


def test_a_long_wait_calls_a_days_saves_and_lists_the_rest(game):
    game.do("hazard add ana cold")
    assert game.events("wait 1y", "due.fell") == [{"what": "cold", "times": 360 * 24 - 24}]
    assert len(game.owed("ana")) == 24


def test_owed_hourly_saves_count_towards_the_limit(game):
    game.do("hazard add ana cold", "wait 1h", "wait 3h")
    assert len(game.owed("ana")) == 4
    assert game.events("wait 30d", "due.fell") == [{"what": "cold", "times": 720 - 20}]
    assert game.events("wait 30d", "due.fell") == [{"what": "cold", "times": 720}]
    assert len(game.owed("ana")) == 24


@pytest.mark.parametrize("lines", [["wait 30d -d 10,80"], ["wait 30d", "settle ana -d 10,80"]])
def test_succumbing_ends_the_saves_whenever_the_dice_come(game, lines):
    game.do("hazard add ana heat", *lines)
    assert (game.owed("ana"), game["ana"]["stress"]) == ([], 3)
    assert game.events("wait 30d", "due.fell") == []


def test_exhaustion_sets_in_even_during_hours_that_are_only_listed(game):
    game.do("hazard add ana exhaustion", "wait 11h", "hazard remove ana exhaustion")
    game.do("hazard add ana exhaustion", "wait 11h", "hazard remove ana exhaustion")
    game.do("hazard add ana exhaustion", "wait 12h")
    assert ("exhausted" in game.conditions("ana"), len(game.owed("ana"))) == (True, 24)


def test_one_line_waives_everything_or_all_that_are_alike(game):
    game.do("panic ana", "hazard add all cold", "wait 2h", "wait 30d", "waive ana --all --which 2 --reason x")
    assert (game.owed("ana"), len(game.owed("bo"))) == (["panic"], 24)
    game.do("waive all --all --reason x")
    assert (game.owed("ana"), game.owed("bo"), game.unexplained()) == ([], [], [])


def test_waiving_everything_brings_nobody_back(game):
    game.do("set ana status down --reason x")
    assert "Death Save" in game.refuse("waive ana --all --reason x")


def counters(game):
    return {counter["name"]: counter["value"] for counter in game.world.counters()}


def test_counters_move_with_time_and_speak_up_at_zero(game):
    game.do(
        "counter set Air 12 --every 1h",
        "counter set Fuse 3 --every round",
        "counter set Heat 0 --every 1d --change 2",
    )
    game.do("counter set Kills 1", "counter change kills 2", "wait 10s", "round")
    assert counters(game) == {"Air": 12, "Fuse": 1, "Heat": 0, "Kills": 3}
    assert game.events("wait 6y", "counter.ran_out") == [{"at": 12 * HOUR}, {"at": 30}]
    assert game.events("wait 1d", "counter.ran_out") == []
    game.do("counter remove fuse", "counter set air 5", "wait 2h")
    assert counters(game) == {"Air": 3, "Heat": 2 * 2161, "Kills": 3}
    assert "Air, Heat, Kills" in game.refuse("counter change fuse 1")
    assert "--every" in game.refuse("counter set Ammo 3 --change -1")


def test_a_secret_counter_shows_neither_its_name_nor_when_it_moves(game):
    lines = ("counter set Hatching 2 --every 1h --secret", "wait 10m", "wait 2h", "counter change hatching 4")
    entries = [game.do(line) for line in lines]
    assert all(entry.secret and "atching" not in str(entry.for_players()) for entry in entries)
    assert [e.topic for entry in entries for e in entry.for_players().events] == ["time.passed"] * 2
    assert (counters(game), game.world.copy(secrets=False).counters()) == ({"Hatching": 4}, [])


def test_a_hazard_for_all_or_for_a_ship_spares_nobody_who_is_there(game):
    game.do("set bo status unconscious --reason x", "hazard add all cold")
    game.do("ship add Tug --thrusters 1 --battle 1 --systems 1")
    assert "nobody in it" in game.refuse("hazard add tug heat")
    game.do("move bo tug", "hazard add tug heat")
    assert (list(game.conditions("ana")), list(game.conditions("bo"))) == (["cold"], ["cold", "heat"])


def test_natural_healing_twice_in_a_day_brings_a_reminder(game):
    assert (game.reminders("recover ana"), game.reminders("recover ana -d 50")) == ([], [])
    game.do("wait 23h")
    assert game.reminders("recover all -d 10,10") == ["healed_today"]
    game.do("wait 24h")
    assert game.reminders("recover ana -d 10") == []


def test_thirst_reminds_of_the_save_for_exertion(game):
    game.do("hazard add ana thirst")
    assert game.events("check ana strength -d 1,2", "warden.reminded") == [
        {"about": "condition", "id": "thirst"}
    ]


@pytest.mark.parametrize(
    ("gear", "stops"),
    [
        ("crew_attire", ""),
        ("standard_battle_dress", ""),
        ("vaccsuit", "no_air toxic_air radiation"),
        ("advanced_battle_dress", "no_air toxic_air radiation"),
        ("hazard_suit", "no_air toxic_air radiation cold heat"),
        ("oxygen_tank", "no_air toxic_air"),
        ("rebreather", "toxic_air"),
    ],
)
def test_what_gear_keeps_off(game, gear, stops):
    game.do(f"give ana {gear}")
    hazards = ("no_air", "toxic_air", "radiation", "cold", "heat")
    assert [h for h in hazards if game.reminders(f"hazard add ana {h}") == ["shielded"]] == stops.split()


def test_destroyed_armor_keeps_nothing_off(game):
    game.do("equip ana hazard_suit", "damage ana 5")
    assert game.reminders("hazard add ana radiation") == game.reminders("hazard add ana no_air") == []


def calls_made_by(game, line):
    """A measure of work that no busy machine can sway."""
    waiting, profile = command(line), cProfile.Profile()
    game.ledger.record(waiting, dry_run=True)
    # A collection in the middle would add the calls of other objects' finalizers.
    gc.collect()
    profile.runcall(game.ledger.record, waiting, dry_run=True)
    return sum(entry.callcount for entry in profile.getstats())


def test_waiting_years_is_no_more_work_than_waiting_minutes(game):
    game.do("counter set Dust 0 --every 1m --change 1", "condition add all overwhelmed --for 5m")
    assert calls_made_by(game, "wait 6y") == calls_made_by(game, "wait 6m")


def test_what_falls_due_is_worked_out_once_however_often_it_does(game):
    game.do("skill add all art", "pay all 5", "hire Pim pilot --loyalty 20", "hazard add ana cold")
    game.do("ship add Tug --thrusters 1 --battle 1 --systems 1", "train bo rimwise --free --for 1mo")
    assert (
        calls_made_by(game, "wait 600y") == calls_made_by(game, "wait 6y") == calls_made_by(game, "wait 1y")
    )
