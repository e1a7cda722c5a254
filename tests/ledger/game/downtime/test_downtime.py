"""Treatments, training, paid shore leave and contractors."""

import pytest

from ledger.game.core.rules.dice import DAY, WEEK


@pytest.fixture
def rich(game):
    game.do("pay all 1mcr")
    return game


def spent(game, name="ana"):
    return 10**6 - game[name]["credits"]


@pytest.mark.parametrize(
    ("treatment", "price", "field", "after", "conditions"),
    [
        ("counselor -d 1", 150, "sanity", 11, {}),
        ("slicksim --choice fear -d 7,1", 1000, "fear", 17, {}),
        ("slicksim --choice combat -d 7,1", 1000, "combat", 17, {}),
        ("medpod", 6000, "wounds", 1, {}),
        ("pseudoflesh --choice speed -d 3,4", 18_000, "speed", 17, {"recuperating": 2 * WEEK}),
        ("pseudoflesh --choice strength -d 3,4", 18_000, "strength", 17, {"recuperating": 2 * WEEK}),
        ("psychosurgery --choice fear", 28_000, "fear", 40, {"side_effects": 4 * WEEK}),
        ("pseudoflesh --choice wounds", 18_000, "wounds", 0, {"recuperating": 2 * WEEK}),
        ("nanogel", 24_000, "min_stress", 4, {"side_effects": DAY}),
        ("psychosurgery --choice intellect", 28_000, "intellect", 35, {"side_effects": 4 * WEEK}),
        ("psychosurgery --choice min_stress", 28_000, "min_stress", 2, {"side_effects": 4 * WEEK}),
    ],
)
def test_a_treatment(rich, treatment, price, field, after, conditions):
    hurt = {"wounds": 2, "min_stress": 5}.get(field, 10)
    rich.do(f"set ana {field} {hurt} --reason x", f"treat ana {treatment}")
    assert (spent(rich), rich["ana"][field], rich.conditions("ana")) == (price, after, conditions)


def test_restoring_stops_at_the_undamaged_value(game):
    game.add("Cy", body=33)
    game.do("wound cy --type fire -d 5,6,6")
    assert game["cy"]["body"] == 21
    game.do("treat cy pseudoflesh --choice body --free -d 9,8")
    assert game.look("cy", "body", "undamaged") == (33, None)


def test_a_permanent_gain_raises_the_undamaged_value(game):
    game.do("stress ana 20", "shore-leave ana --port C --into sanity -d 10,3")
    game.do("treat ana psychosurgery --choice sanity --free")
    assert game["ana"]["sanity"] == 33


def test_defragmentation(rich):
    assert "no Condition" in rich.refuse("treat ana defragmentation")
    rich.do("condition add ana doomed", "condition add ana coward", "treat ana defrag --choice doomed -d 0")
    assert spent(rich) == 100_000
    assert rich.conditions("ana") == {"coward": None, "scrambled": 4 * WEEK, "amnesia": None}
    assert rich.events("save ana fear -d 10,20", "save.rolled")[0]["mode"] == "dis"
    assert "mode" not in rich.events("save ana body -d 10", "save.rolled")[0]


def test_the_rare_mishaps(rich):
    rich.do("treat ana counselor --free -d 0,6", "treat bo slicksim --choice fear --free -d 1,100,3,4")
    assert rich.conditions("ana") == {"doomed": None}
    assert (rich.conditions("bo"), rich["bo"]["sanity"]) == ({"trapped": 3 * DAY}, 26)


def test_weekly_treatments_and_debts_share_of_minimum_stress(rich):
    rich.do("debt add ana 1 --to Bank", "treat ana nanogel --free", "wait 1d")
    assert rich["ana"]["min_stress"] == 3
    assert "wait 6d" in rich.refuse("treat ana nanogel")
    rich.do("wait 6d", "treat ana nanogel --free")
    assert "--choice" in rich.refuse("treat ana slicksim")


def test_convalescence_follows_on_however_long_the_wait(rich):
    rich.do("treat all pseudoflesh --choice wounds --free", "wait 5w")
    assert list(rich.conditions("ana")) == ["convalescent"]
    rich.do("wait 1w")
    assert rich.conditions("ana") == {}


@pytest.mark.parametrize(
    ("line", "days", "price"),
    [
        ("art", 720, 10_000),
        ("art --full-time", 360, 10_000),
        ("hacking", 1440, 50_000),
        ("command", 2160, 200_000),
    ],
)
def test_training(rich, line, days, price):
    skill = line.split()[0]
    rich.do("skill add ana computers", "skill add ana firearms", f"train ana {line}", f"wait {days - 1}d")
    assert (spent(rich), skill in rich["ana"]["skills"]) == (price, False)
    rich.do("wait 1d")
    assert (skill in rich["ana"]["skills"], "training" in rich["ana"]) == (True, False)


def test_training_needs_its_prerequisite_and_goes_one_skill_at_a_time(rich):
    assert "Computers" in rich.refuse("train ana hacking")
    rich.do("train ana hacking --reason gifted")
    assert "still learning Hacking" in rich.refuse("train ana art")
    rich.do("train ana none", "train ana art --for 1w --free", "hazard add ana cryosleep", "wait 1y")
    assert rich["ana"]["skills"] == {}
    rich.do("hazard remove ana cryosleep", "wait 1w")
    assert rich["ana"]["skills"] == {"art": "trained"}


@pytest.mark.parametrize(
    ("port", "faces", "price"),
    [
        ("C", "3,8", 1100),
        ("B", "3,8", 11_000),
        ("A", "3,8", 110_000),
        ("S", "1,2", 300_000),
        ("X", "38", 380_000),
    ],
)
def test_shore_leave_is_paid_for_even_if_the_save_fails(rich, port, faces, price):
    rich.do(f"shore-leave ana --port {port} --pay -d {faces},80,4,5")
    assert (spent(rich), rich.world.clock) == (price, 9 * DAY)


def test_a_group_pays_singly_and_shares_the_days_and_short_effects_end_first(rich):
    rich.do("condition add ana overwhelmed --for 1d", "shore-leave all --port C --pay -d 1,1,2,2,80,80,1,2")
    assert (spent(rich), spent(rich, "bo"), rich.world.clock) == (200, 400, 3 * DAY)


JOBS = """0 0 archaeologist 6000 20 15 1, 1 9 asteroid_miner 2000 25 25 2, 10 19 android 6000 20 35 2,
20 24 bodyguard 2000 30 25 2, 25 29 captain 10000 30 40 3, 30 34 chaplain 750 10 20 2,
35 39 corporate_fixer 24000 15 30 1, 40 44 doctor 8000 15 25 1, 45 49 engineer 7000 20 25 2,
50 54 hacker 8000 15 30 1, 55 59 marine_grunt 1500 30 25 2, 60 64 marine_officer 3500 35 35 3,
65 69 pilot 3000 15 25 1, 70 74 pioneer 1500 25 25 1, 75 79 scientist 4000 15 10 1,
80 84 survival_guide 3000 30 35 2, 85 89 surgeon 12000 15 20 1, 90 94 teamster 2000 25 25 1,
95 98 therapist 3000 10 20 1, 99 99 void_urchin 100 30 40 2"""


def test_every_row_of_the_contractors_table(game):
    for low, high, job, *figures in map(str.split, JOBS.split(",")):
        for face in {low, high}:
            game.do(f"hire N{face}x roll -d {face},1,2")
            sheet = game[f"N{face}x"]
            assert (sheet["contract"]["job"], sheet["loyalty"]) == (job, 13)
            assert [sheet[f] for f in ("wages", "combat", "instinct", "max_wounds")] == [*map(int, figures)]


def test_a_dangerous_job_paid_in_full(rich):
    rich.do("hire Pim pilot", "settle pim -d 5,6", "wait 2mo", "dismiss pim --danger -d 3")
    assert rich.look("pim", "wages", "loyalty") == (15_000, 21)
    rich.do("pay pim salary --from ana")
    assert rich.look("pim", "wages", "loyalty", "credits", "contract", "owed") == (None, 22, 15_000, None, {})
    rich.do("hire pim pilot --salary 4kcr")
    assert rich.look("pim", "wages", "loyalty") == (4000, 22)


def test_short_or_missing_pay_calls_a_loyalty_save_at_a_disadvantage(rich):
    rich.do("hire Pim pilot --loyalty 21", "save pim loyalty -d 10")
    [save] = rich.events("pay pim 1kcr -d 10,30", "save.rolled")
    assert (save["mode"], save["outcome"]) == ("dis", "failure")
    rich.do("pay pim 2kcr", "save pim loyalty -d 10", "wait 31d")
    assert rich.owed("pim") == []
    rich.do("wait 30d")
    assert (rich.owed("pim"), rich["pim"]["wages"]) == (["save"], 6000)


def test_a_dismissed_contractors_pay_is_missing_once_the_next_month_has_begun(rich):
    rich.do("hire Pim pilot --loyalty 21", "dismiss pim", "wait 29d")
    assert rich.owed("pim") == []
    rich.do("wait 2d", "wait 3mo")
    assert (rich.owed("pim"), rich["pim"]["wages"]) == (["save"], 3000)
    assert rich.events("save pim loyalty -d 10,30", "save.rolled")[0]["mode"] == "dis"


def test_pay_owed_to_the_dead_goes_to_an_heir(rich):
    rich.do("hire Pim pilot --loyalty 21", "damage pim 1", "dismiss pim")
    [move] = rich.events("pay pim 3kcr --from ana", "credits.moved")
    assert (move["for"], move["to"], rich.look("pim", "wages", "loyalty")) == ("heir", None, (None, 21))


def test_only_the_warden_sees_a_motivation(game):
    entry = game.do('hire Pim pilot --loyalty 20 --motivation "a Company spy"')
    assert "spy" in str(entry.events) and "spy" not in str(entry.for_players())
    assert game.world.copy(secrets=False).find("c4")["name"] == "Pim"


@pytest.mark.parametrize(
    ("treatment", "takes", "swayed"),
    [
        ("counselor", "1h", ""),
        ("slicksim --choice fear", "4h", ""),
        ("medpod", "1w", ""),
        ("pseudoflesh --choice wounds", "8h", "speed intellect sanity fear body"),
        ("nanogel", "1h", "speed intellect sanity fear body"),
        ("psychosurgery --choice fear", "8h", "speed intellect sanity fear body"),
        ("defragmentation", "24h", "intellect sanity fear"),
    ],
)
def test_how_long_a_treatment_takes_and_which_rolls_suffer(game, treatment, takes, swayed):
    game.add("Cy", "--class android")
    game.do("condition add cy haunted")
    assert game.events(f"treat cy {treatment} --free", "treatment.given")[0]["takes"] == takes
    rolls = ("check cy speed", "check cy intellect", "save cy sanity", "save cy fear", "save cy body")
    modes = {
        line.split()[2]: game.do(f"{line} --ruled success --reason x").events[0].data.get("mode")
        for line in rolls
    }
    assert [stat for stat, mode in modes.items() if mode == "dis"] == swayed.split()


def test_the_counselor_is_weekly_too(rich):
    rich.do("treat ana counselor --free -d 1")
    assert "wait 7d" in rich.refuse("treat ana counselor -d 1")


def test_something_extraordinary_adds_loyalty(rich):
    rich.do("hire Pim pilot --loyalty 21", "pay pim salary", "dismiss pim --loyalty 1d10 -d 7")
    assert rich["pim"]["loyalty"] == 21 + 7 + 1


def test_a_motivation_at_odds_with_the_crew_fails_the_save_unrolled(game):
    game.do("hire Pim pilot --loyalty 21 --motivation spy")
    [save] = game.events("save pim loyalty --ruled failure --reason doubts", "save.rolled")
    assert (save["outcome"], save["dice"]) == ("failure", [])


def test_the_days_of_leave_pass_though_the_first_of_the_group_retires(rich):
    rich.do("stress ana 18", "shore-leave all --port C --pay -d 1,1,1,1,55,80,20,4,5")
    assert (rich["ana"]["status"], rich.world.clock) == ("retired", 9 * DAY)
