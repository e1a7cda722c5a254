"""A sealed command is checked and rolled at once, and takes effect at its reveal."""

import pytest

from tests.support.driver import Table

SEALED = {
    "stress ana 3": lambda sheet: sheet["stress"] == 5,
    "pay ana 40": lambda sheet: sheet["credits"] == 140,
    "charge ana 40": lambda sheet: sheet["credits"] == 60,
    "pay bo 40 --from ana": lambda sheet: sheet["credits"] == 60,
    "give ana Transmitter": lambda sheet: {"id": "Transmitter", "count": 1} in sheet["items"],
    "condition add ana Infected --custom": lambda sheet: sheet["conditions"][0]["id"] == "Infected",
    "move ana Vents": lambda sheet: sheet["place"] == "Vents",
}


@pytest.fixture
def table():
    table = Table.new("c.mledger")
    table.add("Ana")
    table.add("Bo")
    table.do("pay ana 100")
    return table


def seal(table, line):
    return table.json(f"{line} --secret")["entry"]


def players_copy(table):
    table.do("export -o players.jsonl --force")
    return Table("players.jsonl")


def passes_both_audits(table):
    return table.json("audit")["ok"] and players_copy(table).json("audit")["ok"]


@pytest.mark.parametrize("line", SEALED)
def test_the_sheet_changes_only_at_the_reveal(table, line):
    before = table.json("crew --players")
    assert seal(table, line) == 5
    assert table.json("crew --players") == before
    assert table.sheet("ana") == {**before[0], "pending": [{"entry": 5, "command": f"{line} --secret"}]}
    assert players_copy(table).json("show 5")["events"] == []
    table.do("reveal 5")
    assert SEALED[line](table.sheet("ana"))
    assert table.sheet("ana")["pending"] == []
    assert table.findings() == players_copy(table).findings() == []


def test_a_public_counter_waits_and_a_secret_one_moves_at_once(table):
    table.do("counter set Air 9", "counter set Doom 9 --secret")
    sealed = seal(table, "counter change air -2")
    seal(table, "counter change doom -2")
    assert [counter["value"] for counter in table.json("counter list")["counters"]] == [9, 7]
    table.do(f"reveal {sealed}")
    assert [counter["value"] for counter in table.json("counter list")["counters"]] == [7, 7]
    assert passes_both_audits(table)


@pytest.mark.parametrize("line", ["undo", "damage ana 2", "wait 1h", "drop ana rope"])
def test_no_other_command_can_be_sealed(table, line):
    assert "--secret" in table.refuse(f"{line} --secret")


def test_it_is_checked_when_it_is_sealed(table):
    assert "100cr" in table.refuse("charge ana 101 --secret")


@pytest.mark.parametrize("line", ["stress ana 1d5", "pay ana 1d10", "condition add ana doomed --for 1d10h"])
def test_its_dice_cannot_be_owed(table, line):
    assert "-d" in table.refuse(f"{line} --secret")


def test_each_of_a_group_keeps_the_dice_that_were_sealed(table):
    seal(table, "stress ana,bo 1d5 -d 4,1")
    table.do("stress ana 1", "dice app", "reveal 5")
    assert [sheet["stress"] for sheet in table.json("crew")] == [2 + 1 + 4, 2 + 1]
    rolled = [e["dice"] for entry in table.json("log") for e in entry["events"] if "dice" in e]
    assert rolled == [[4], [1]]


def test_a_total_that_was_called_out_is_kept_too(table):
    table.do("stress ana 2d5 --total 7 --secret", "reveal 5")
    assert table.sheet("ana")["stress"] == 2 + 7
    assert passes_both_audits(table)


def test_the_ledger_rolls_it_where_players_roll_their_own(table):
    table.do("dice players")
    [roll] = table.events("stress ana 1d5 --secret", "dice.rolled")
    table.do("reveal 6")
    assert (roll["source"], table.sheet("ana")["stress"]) == ("app", 2 + roll["dice"][0])


def test_a_later_consequence_is_owed(table):
    table.do("dice app")
    seal(table, "condition add ana loss_of_confidence")
    table.do("skill add ana firearms", "skill add ana hacking")
    assert [owed["kind"] for owed in table.json("reveal 6")["owed"]] == ["choice"]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_nothing_is_reserved_and_the_reveal_then_offers_a_way_out(table, lang):
    warning = {"en": "Nothing is reserved", "es": "No se reserva nada"}[lang]
    assert warning in table.do(f"--lang {lang} pay bo 80 --from ana --secret")
    assert "#5" not in table.do("charge ana 20")
    assert "#5" in table.do(f"--lang {lang} charge ana 30")
    refusal = table.refuse(f"--lang {lang} reveal 5")
    ways = {"en": ("reveal 5 --reason", "void 5"), "es": ("revelar 5 --motivo", "anular 5")}[lang]
    assert all(way in refusal for way in ways)
    table.do("reveal 5 --reason loan")
    assert [sheet["credits"] for sheet in table.json("crew")] == [-30, 80]
    assert passes_both_audits(table)


def test_one_that_is_voided_opens_with_no_effect(table):
    table.do("give ana Key", "give bo Key --from ana --secret", "drop ana Key")
    table.refuse("reveal 6")
    table.do("void 6 --reason gone")
    assert table.sheet("bo")["pending"] == []
    table.do("reveal 6")
    assert table.sheet("bo")["items"] == []
    assert "Key" in players_copy(table).do("show 6")


def test_it_has_no_effect_on_someone_who_has_died(table):
    table.do("stress ana,bo 3 --secret", "charge ana 10 --secret", "set ana status dead --reason eaten")
    assert "no effect" in table.do("reveal 5") and "no effect" in table.do("reveal 6")
    assert [(sheet["stress"], sheet["credits"]) for sheet in table.json("crew")] == [(2, 100), (5, None)]
    assert passes_both_audits(table)


def test_a_timed_condition_starts_at_the_reveal(table):
    table.do("condition add ana doomed --for 2h --secret", "wait 5h", "reveal 5")
    assert table.sheet("ana")["conditions"][0]["seconds_left"] == 2 * 3600


def test_it_means_the_same_character_after_a_rename(table):
    table.do("stress ana 3 --secret", "rename ana Cy", "rename bo Ana", "reveal 5")
    assert (table.sheet("cy")["stress"], table.sheet("ana")["stress"]) == (5, 2)


def test_an_amendment_stays_sealed_and_keeps_the_dice(table):
    seal(table, "stress ana 1d5 -d 4")
    table.do('amend 5 "stress bo 1d5" --reason slip')
    assert [len(sheet["pending"]) for sheet in table.json("crew")] == [0, 1]
    assert players_copy(table).json("show 6")["events"] == []
    table.do("reveal 5")
    assert [sheet["stress"] for sheet in table.json("crew")] == [2, 6]
    table.do('amend 5 "stress bo 1" --reason slip --accept')
    assert [sheet["stress"] for sheet in table.json("crew")] == [2, 3]
    assert passes_both_audits(table)


def test_undoing_the_reveal_makes_it_pending_again(table):
    table.do("stress ana 3 --secret", "reveal 5", "undo")
    assert (table.sheet("ana")["stress"], len(table.sheet("ana")["pending"])) == (2, 1)
    assert table.json("sheet ana --players")["pending"] == []
    assert passes_both_audits(table)


def test_a_correction_before_it_applies_the_revealed_amount_again(table):
    table.do("charge ana 40 --secret", "reveal 5", 'amend 4 "pay ana 70" --reason slip --accept')
    assert table.sheet("ana")["credits"] == 30
    assert passes_both_audits(table)


def test_the_wardens_audit_lists_what_was_fixed_and_never_revealed(table):
    table.do("stress ana 1d5 -d 1 --secret", "stress ana 1d5 -d 5 --secret", "save ana fear -d 9 --secret")
    table.do("note plans --secret", "reveal 6")
    assert table.findings() == [(5, "unrevealed"), (7, "unrevealed")]
    assert {verdict for _, verdict in players_copy(table).findings()} == {"not_checkable"}


def test_recaps_tell_it_once_it_takes_effect(table):
    table.do("session start", "give ana Transmitter --secret")
    assert "Transmitter" in table.do("recap --warden") and "Transmitter" not in table.do("recap --full")
    table.do("reveal 6")
    assert table.do("recap").count("Transmitter") == 1


def test_merge_keeps_it_sealed_with_its_dice(table):
    table.do("backup other.mledger", "character roll Cy --class marine --skill firearms --roll")
    other = Table("other.mledger")
    other.add("Di")
    other.do("stress di 1d5 -d 4 --secret --to di", "whisper di psst")
    table.do("merge other.mledger --accept", "export --as di -o di.jsonl")
    assert "psst" in Table("di.jsonl").do("log") and "psst" not in table.do("log --players")
    table.do("reveal 7")
    assert table.sheet("di")["stress"] == 6
    assert passes_both_audits(table)


def test_players_can_audit_a_correction_that_replays_a_cancelled_reveal(table):
    table.do('npc add Stalker "C:60 I:70 W:2(20)" --hidden', "pay ana 10 --secret", "pay ana 5 --secret")
    table.do("reveal 7", "reveal 6", 'amend 6 "damage stalker 1" --reason slip --accept')
    table.do("void 7 --reason slip --accept")
    assert table.sheet("ana")["credits"] == 100
    assert passes_both_audits(table)


def test_all_is_what_the_giver_had_when_it_was_sealed(table):
    table.do("give ana Rope --count 3")
    entry = seal(table, "give bo Rope --from ana --all")
    table.do("give ana Rope --count 2", f"reveal {entry}")
    assert [table.sheet(who)["items"][0]["count"] for who in ("ana", "bo")] == [2, 3]
    assert passes_both_audits(table)


@pytest.mark.parametrize(
    ("line", "credits"),
    [
        ("pay all 101", [133, 100]),
        ("charge all 1d10 -d 10", [97, 100]),
        ("pay all 51 --from bo", [125, 75]),
    ],
)
def test_a_split_keeps_each_share_when_someone_has_died(table, line, credits):
    table.add("Cy")
    table.do("pay bo,cy 100")
    entry = seal(table, f"{line} --split")
    dead = "ana" if "--from" in line else "ana,bo"
    table.do(*(f"set {who} status dead --reason eaten" for who in dead.split(",")), f"reveal {entry}")
    assert [table.sheet(who)["credits"] for who in ("cy", "bo")] == credits
    assert passes_both_audits(table)
