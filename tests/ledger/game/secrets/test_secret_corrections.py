"""No ordinary act gives a secret away. Ana and Bo are entries 2 and 3."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from tests.support.driver import Table

CRAWLER = 'npc add Crawler "C:65 Pincers 2d10 DMG I:55 W:3(20)" --hidden'


def withheld(table):
    return [entry["entry"] for entry in table.json("log --players") if entry["withheld"]]


def players_audit(table):
    table.do("export -o players.jsonl")
    return Table("players.jsonl").findings()


def test_an_amended_secret_roll_stays_secret_until_it_is_revealed(crew):
    crew.do("save ana fear -d 85 --secret", 'amend 4 "save bo fear" --reason x')
    assert [entry["events"] for entry in crew.json("log --players")[3:]] == [[], []]
    assert [sheet["stress"] for sheet in crew.json("crew")] == [2, 2]
    crew.do("reveal 4")
    assert [sheet["stress"] for sheet in crew.json("crew")] == [2, 3]
    assert players_audit(crew) == [(4, "corrected"), (5, "corrected")]


@pytest.mark.parametrize("secret", [CRAWLER, "note Crawler --secret"])
@pytest.mark.parametrize("retyped", ["npc add Crawler 'C:70 I:55 W:2'", "note Crawler", "roll 1d10 -d 4"])
def test_any_secret_retyped_without_its_flag_stays_secret(crew, secret, retyped):
    crew.do(secret, f'amend 4 "{retyped}" --reason x')
    assert "Crawler" not in crew.do("export") and "dice.rolled" not in crew.do("export")
    crew.do("reveal 4")
    assert withheld(crew) == []


def test_a_secret_is_not_amended_into_what_cannot_be_secret(crew):
    crew.do("save ana fear -d 85 --secret")
    assert "reveal 4" in crew.refuse('amend 4 "damage ana 1" --reason x')
    crew.do("reveal 4", 'amend 4 "stress ana 4" --reason x --accept')
    assert crew.sheet("ana")["stress"] == 6


def test_an_amendment_of_a_fight_with_a_hidden_creature_keeps_its_words_hidden(crew):
    crew.do(
        CRAWLER, "attack ana crawler -d 95", "amend 5 \"attack ana bo --note 'under the Crawler'\" --reason x"
    )
    assert "Crawler" not in crew.do("export")


def test_a_script_that_is_run_again_with_a_keyed_secret_line_stays_salted(crew):
    lines = ["save ana fear -d 85 --secret --key k1"]
    for more in ("note one", "note two"):
        lines.append(more)
        Path("script.txt").write_text("\n".join(lines))
        crew.do("run script.txt")
    guess = json.dumps({"lines": [line.split() for line in lines]}, separators=(",", ":"))
    unsalted = sha256(sha256(guess.encode()).hexdigest().encode()).hexdigest()
    assert unsalted not in crew.do("export")
    assert re.findall(r'salts\\":\[([0-9]*)', crew.do("export")) == ["4", "4"]
    assert "#7" in crew.refuse("run script.txt")


@pytest.mark.parametrize(
    "lines",
    [
        ["check ana combat -d 95", 'amend 5 "attack ana crawler" --reason x', "void 5 --reason Crawler"],
        [
            "check ana combat -d 95",
            'amend 5 "attack ana crawler" --reason x',
            'amend 5 "note n" --reason Crawler',
        ],
        ["attack ana crawler --range long --reason Crawler -d 95"],
        ["attack ana crawler --ruled failure --reason Crawler"],
        ["check ana,crawler speed --ruled success --reason Crawler"],
    ],
)
def test_a_reason_about_a_hidden_creature_is_withheld_until_it_is_revealed(crew, lines):
    crew.do(CRAWLER, *lines)
    assert "Crawler" not in crew.do("export")
    assert ": Crawler" in crew.do("log")
    crew.do("reveal crawler")
    assert ": Crawler" in crew.do("log --players") and withheld(crew) == []


@pytest.mark.parametrize("later", ["note hush --secret", "panic ana --secret -d 3", CRAWLER])
def test_whether_a_void_is_withheld_does_not_depend_on_what_a_later_secret_is(crew, later):
    crew.do("save ana fear -d 85 --secret", "reveal 4", later, "void 4 --reason x --accept")
    assert withheld(crew) == [6, 7]
    crew.do("reveal 6")
    assert withheld(crew) == []


def test_a_void_behind_a_revealed_secret_is_public(crew):
    crew.do("stress ana 1", "note hush --secret", "reveal 5", "void 4 --reason x")
    assert players_audit(crew) == [(4, "corrected"), (7, "corrected")]


def test_a_correction_that_changes_no_sheet_is_public_whatever_is_behind_it(crew):
    crew.do("note tpyo", "note hush --secret", 'amend 4 "note typo" --reason x')
    assert withheld(crew) == [5]


def test_a_correction_that_is_withheld_says_what_it_waits_for(crew):
    crew.do("stress ana 1", "note hush --secret", "void 4 --reason x")
    assert "#5" in crew.refuse("reveal 6")


def test_a_hidden_creature_that_was_struck_out_can_still_be_revealed(crew):
    crew.do(CRAWLER, "undo", "reveal 4")
    assert withheld(crew) == [] and len(crew.json("crew")) == 2


def test_an_entry_about_two_secrets_closes_again_with_either(crew):
    crew.do(CRAWLER, 'npc add Mother "C:70 I:70 W:2" --hidden', "attack mother crawler -d 95 --note both")
    crew.do("reveal crawler", "reveal mother", "void 7 --reason x --accept")
    assert 6 in withheld(crew) and "both" not in crew.do("export")


READINGS = [
    *(f"{line} --players --json" for line in ("log", "replay", "show 4", "show 5", "show 6")),
    *(f"{line} --players --at {at}" for line in ("log", "crew --all", "owed", "stats") for at in (4, 5, 6)),
    *(f"recap --full --format {format}" for format in ("markdown", "html")),
    "export --format csv",
]


@pytest.mark.parametrize("back", [["undo", "undo"], ["void 5 --reason x --accept"]])
def test_a_creature_is_withheld_again_once_its_reveal_is_taken_back(crew, back):
    answer = crew.do(CRAWLER, "reveal crawler", "attack crawler ana -d 12,1,1", *back)
    assert "Copies already shared keep it" in answer
    assert [line for line in READINGS if re.search("(?i)crawler|pincers", crew.do(line))] == []


@pytest.mark.parametrize(
    "line", [CRAWLER, "ship add Crawler --thrusters 30 --battle 30 --systems 30 --hidden"]
)
def test_what_is_hidden_again_is_not_said_to_leave_the_campaign_and_come_back(crew, line):
    crew.do(line, "reveal crawler")
    assert "the campaign" not in crew.do("undo")
    assert "Crawler · is taken out of the campaign" in crew.do("undo")


def test_a_roll_is_withheld_again_once_its_reveal_is_undone(tmp_path):
    seen = []
    for face in (12, 77):
        table = Table.new(tmp_path / f"{face}.mledger")
        table.add("Ana")
        table.add("Bo")
        table.do(f"save ana fear --secret -d {face}", "reveal 4", "undo")
        varying = re.compile(r"ml1-[0-9a-f-]+|[0-9a-f]{12,}|[0-9]{2}:[0-9]{2}(:[0-9]{2})?|sha256-[^']*")
        seen.append({line: varying.sub("", table.do(line)) for line in READINGS})
    assert [line for line in READINGS if seen[0][line] != seen[1][line]] == []


@pytest.mark.parametrize(
    "unseen",
    [
        [CRAWLER, "note Captain --who crawler"],
        [CRAWLER, "check crawler instinct -d 85"],
        [CRAWLER, "pay crawler 50"],
        ["counter set Bomb 6 --secret", "counter change bomb -1"],
    ],
)
@pytest.mark.parametrize(
    "retyped",
    ["note Doctor", "check ana speed -d 85", "counter set Doctor 3", "npc add Doctor 'C:7 I:5 W:2'"],
)
def test_what_was_secret_through_its_subject_stays_secret_whatever_it_becomes(crew, unseen, retyped):
    crew.do(*unseen)
    assert "void it" in crew.refuse('amend 5 "damage ana 1" --reason x')
    crew.do(f'amend 5 "{retyped}" --reason x')
    assert [entry["events"] for entry in crew.json("log --players")[3:]] == [[], [], []]
    assert "Doctor" not in crew.do("export") and crew.json("audit")["ok"]


@pytest.mark.parametrize(
    "retyped", ["note Doctor --secret", "hire Pim pilot --loyalty 9 --motivation Doctor"]
)
def test_a_revealed_entry_takes_no_new_secret(crew, retyped):
    crew.do("note Captain --secret", "reveal 4")
    assert "has been revealed" in crew.refuse(f'amend 4 "{retyped}" --reason x')


@pytest.mark.parametrize(
    "dealing",
    [
        "attack ana crawler --damage 1d10",
        "attack ana crawler --damage 1d10 -d 5,3",
        "attack crawler ana -d 5,3,1",
        "give crawler revolver --from ana --reason x",
        "pay bo 1d10 --from crawler",
    ],
)
@pytest.mark.parametrize(("aside", "struck"), [([], 5), (["note x --secret"], 4), (["note x --secret"], 6)])
def test_hiding_again_what_the_crew_has_met_is_no_forgery(crew, dealing, aside, struck):
    crew.do(CRAWLER, *aside, "reveal crawler", dealing, f"void {struck} --reason x --accept")
    assert "unexplained" not in [verdict for _, verdict in players_audit(crew)]


@pytest.mark.parametrize("correction", ["void 4", 'amend 4 "note gone --secret"'])
@pytest.mark.parametrize(
    ("secret", "later"),
    [
        ("counter set Zorblax 12 --secret", "counter set Zorblax 10"),
        ("ship add Zorblax --thrusters 1 --battle 1 --systems 1 --hidden --as wreck", "move ana zorblax"),
        (
            "ship add Zorblax --thrusters 1 --battle 1 --systems 1 --hidden --as x",
            "set bo place zorblax --reason y",
        ),
        ('npc add Zorblax "C:50 I:40 W:2" --contractor --hidden -d 4,4', "hire Zorblax doctor"),
    ],
)
def test_words_for_something_hidden_stay_withheld_when_it_is_gone(crew, secret, later, correction):
    crew.do(secret, later, f"{correction} --reason x --accept")
    # A second correction plays the entry once more.
    crew.do("void 2 --reason x --accept", "undo", "void 3 --reason x --accept")
    assert "zorblax" not in crew.do("export").lower()
    assert crew.json("audit")["ok"]


def test_an_amendments_words_for_something_hidden_stay_withheld_when_it_is_gone(crew):
    crew.do("counter set Zorblax 12 --secret", "note x", 'amend 5 "counter set Zorblax 10" --reason x')
    crew.do("void 4 --reason x --accept")
    assert "zorblax" not in crew.do("export").lower()


ZORB = 'npc add Zorblax "C:50 Claws 1d10 DMG I:40 W:2(10)" --hidden'
SHIP = "ship add Magpie --thrusters 35 --battle 40 --systems 40"


def players_audit_passes(table):
    table.do("export -o players.jsonl")
    return table.json("audit")["ok"] and Table("players.jsonl").run("audit").status == 0


@pytest.mark.parametrize(
    "lines",
    [
        (ZORB, "charge ana,zorblax 500 --reason saboteur", "void 4 --reason x --accept"),
        (ZORB, "drop ana,zorblax key --reason saboteur", 'amend 4 "note gone" --reason x --accept'),
        (ZORB, "attack zorblax ana -d 10,3", 'amend 5 "note saboteur" --reason x --accept'),
        (ZORB, "attack zorblax ana -d 10,3", 'amend 5 "counter set Saboteur 3" --reason x --accept'),
    ],
)
def test_the_words_of_a_partly_secret_entry_stay_withheld(crew, lines):
    crew.do(*lines)
    assert "saboteur" not in crew.do("export").lower() and players_audit_passes(crew)


@pytest.mark.parametrize("line", ["counter set Bomb 5 --secret", ZORB, f"{SHIP} --hidden"])
def test_a_revealed_note_is_not_amended_into_something_hidden(crew, line):
    crew.do("note a --secret", "reveal 4")
    assert "revealed" in crew.refuse(["amend", "4", line, "--reason", "x", "--accept"])


@pytest.mark.parametrize(
    "lines",
    [
        ("counter set Bomb 5 --secret", "counter remove Bomb", "counter set Bomb 3", "void 5"),
        ("note x --secret", "counter set Air 9", "counter set Air 8", 'amend 4 "counter set Air 9 --secret"'),
        (ZORB, "rename zorblax Queen", 'npc add Zorblax "C:20 I:20 W:1"', "void 5"),
        (f"{SHIP} --hidden --as blip", "rename magpie Wren", "move ana Magpie", "void 5"),
        (f"{SHIP} --hidden --as blip", "label magpie wreck", "move ana wreck", "void 5"),
    ],
)
def test_a_hidden_name_that_comes_back_accuses_nobody(crew, lines):
    crew.do(*lines[:-1], f"{lines[-1]} --reason x --accept")
    assert players_audit_passes(crew)


def test_a_public_reason_stays_public_when_its_entry_comes_to_touch_a_secret(crew):
    crew.do(f"{ZORB} --contractor -d 5,5", "hire Zorblax pilot", SHIP, "wait 1d")
    crew.do("ship travel magpie 2w --reason towed", 'amend 7 "wait 20d" --reason x --accept')
    assert players_audit_passes(crew)
