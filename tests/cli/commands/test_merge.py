"""`merge`, as a Warden with two laptops types it. Ana is entry 2 and Bo is entry 3."""

from pathlib import Path

import pytest

from ledger import Ledger, commands
from tests.support.driver import Table
from tests.support.forge import forge

CRAWLER = 'npc add Crawler "C:55 I:45 W:2(15)"'


def copy_of(table, name="other.mledger"):
    table.do(["backup", name])
    return Table(name)


@pytest.fixture
def other(crew):
    """A copy that lacks this one's entry 4, so that its own entries move up by one."""
    copy = copy_of(crew)
    crew.do("note here")
    return copy


def merged(table, name="other.mledger"):
    result = table.json(f"merge {name} --accept")
    assert table.json("verify")["ok"]
    assert "unexplained" not in [verdict for _, verdict in table.findings()]
    return result


def reasons(result):
    return [(difference["entry"], difference["why"]) for difference in result["differences"]]


def players_copy(table):
    table.do("export -o players.jsonl")
    assert Table("players.jsonl").run("audit").status == 0
    return Path("players.jsonl").read_text("utf-8")


def test_the_preview_shows_the_entries_and_records_nothing(crew, other):
    other.do("stress bo 3")
    before = crew.json("checkpoint")
    result = crew.run("merge other.mledger")
    assert result.status == 2 and "--accept" in result.err
    assert "#5" in result.out and "#4 in the other copy" in result.out
    assert "after entry #3 will not hold here" in result.out
    preview = crew.run("merge other.mledger --json").json
    assert (preview["recorded"], preview["shared"], preview["checkpoints_hold"]) == (False, 3, False)
    assert [(entry["entry"], entry["was"]) for entry in preview["entries"]] == [(5, 4)]
    assert "no valdrán aquí" in crew.run("fusionar other.mledger --lang es").out
    assert crew.json("checkpoint") == before


@pytest.mark.parametrize("source", ["other.mledger", "other.jsonl"])
def test_entries_keep_their_dice_and_this_copys_checkpoint_holds(crew, other, source):
    token = crew.json("checkpoint")["checkpoint"]
    other.do("save ana fear -d 61", "roll 20d100 --roll", "export --warden -o other.jsonl")
    theirs, head = other.json("log --last 2"), other.json("checkpoint")
    assert [e["events"] for e in merged(crew, source)["entries"]] == [e["events"] for e in theirs]
    assert crew.sheet("ana")["stress"] == 3
    assert crew.json(f"verify --checkpoint {token}")["ok"]
    assert other.json("checkpoint") == head


def test_an_entry_keeps_the_time_at_which_it_was_recorded(crew, other):
    other.do("stress ana 1", "export --warden -o all.jsonl")
    forge("all.jsonl", "old.jsonl", 4, "entry.opened", lambda data: data.update(at="2020-02-03T04:05:06Z"))
    assert merged(crew, "old.jsonl")["entries"][0]["at"] == "2020-02-03T04:05:06Z"


def test_merging_again_or_back_doubles_nothing(crew, other):
    crew.do("pay bo 7")
    other.do("pay ana 100")
    merged(crew)
    assert "Nothing to merge" in crew.do("merge other.mledger")
    other.do("pay ana 10")
    assert [entry["was"] for entry in merged(crew)["entries"]] == [5]
    assert [entry["was"] for entry in merged(other, crew.where)["entries"]] == [4, 5]
    assert merged(crew)["entries"] == merged(other, crew.where)["entries"] == []
    for table in (crew, other):
        assert (table.sheet("ana")["credits"], table.sheet("bo")["credits"]) == (110, 7)


def test_a_copy_with_nothing_of_its_own_takes_the_others_seals(crew):
    other = copy_of(crew)
    other.do("stress ana 1", "note hush --secret")
    assert merged(crew)["checkpoints_hold"]
    assert crew.json("checkpoint") == other.json("checkpoint")


def test_a_ruling_that_goes_otherwise_is_listed(crew, other):
    crew.do("set ana fear 20 --reason x")
    other.do("save ana fear -d 31")
    assert "Ana · a Save was" in crew.run("merge other.mledger").out
    [difference] = merged(crew)["differences"]
    assert (difference["why"], difference["played"], difference["would"]) == (
        "other_outcome",
        "success",
        "failure",
    )
    assert crew.sheet("ana")["stress"] == 3
    crew.do('amend 6 "save ana fear -d 31 --ruled success --reason played" --reason merged')
    assert crew.sheet("ana")["stress"] == 2


def test_faces_that_are_not_needed_here_are_listed(crew, other):
    crew.do("set ana fear 90 --reason x")
    # A critical failure there, so the 19 went to a Panic Check.
    other.do("save ana fear -d 55,19")
    assert reasons(merged(crew)) == [(6, "other_outcome"), (6, "not_called_for")]


def test_a_wound_that_only_this_copy_takes_becomes_owed(crew, other):
    crew.do("damage ana 8")
    other.do("damage ana 8 --type blunt")
    assert reasons(merged(crew)) == [(6, "newly_owed")]


def test_a_die_that_only_this_copy_needs_is_the_one_previewed():
    here = Table.new("here.mledger", "--dice app")
    here.add("Ana")
    copy_of(here).do("damage ana 8 --type blunt")
    here.do("damage ana 8")
    preview = here.run("merge other.mledger --json").json
    assert (4, "newly_rolled") in reasons(preview)
    assert merged(here)["entries"][0]["events"] == preview["entries"][0]["events"]


def test_a_ruling_made_without_dice_takes_none_from_the_rolls_after_it():
    here = Table.new("here.mledger", "--dice app")
    here.add("Ana")
    copy_of(here).do("save ana fear --ruled critical-failure --reason x")
    here.do("note here")
    [theirs], [ours] = Table("other.mledger").json("log --last 1"), merged(here)["entries"]
    assert [e.get("dice") for e in ours["events"]] == [e.get("dice") for e in theirs["events"]]


def test_a_table_that_rolls_its_own_dice_keeps_those_that_the_ledger_rolled(crew):
    crew.do("dice app")
    other = copy_of(crew)
    crew.do("dice table")
    other.do("roll 20d100")
    [theirs] = other.json("log --last 1")
    assert merged(crew)["entries"][-1]["events"] == theirs["events"]


def test_an_entry_keeps_the_player_who_issued_it(crew, other):
    other.add("Cy")
    with Ledger.open(other.where) as ledger:
        ledger.record(commands.Note("mine"), by="Cy")
    merged(crew)
    with Ledger.open(crew.where) as ledger:
        assert ledger.log.entry(6).by == "c5"


def test_corrections_follow_the_new_numbers(crew, other):
    other.do("pay ana 1", "pay ana 20", "pay ana 300", "void 4 --reason x --accept")
    other.do('amend 5 "pay ana 50" --reason x --accept', "pay ana 4000", "undo")
    assert reasons(merged(crew)) == []
    assert crew.sheet("ana")["credits"] == 350


def test_a_merged_undo_strikes_the_same_entry_as_in_the_other_copy(crew):
    crew.do("pay ana 5")
    copy_of(crew).do("undo")
    crew.do("pay ana 100")
    merged(crew)
    assert crew.sheet("ana")["credits"] == 100


def test_merged_names_mean_the_same_characters_as_in_the_other_copy(crew, other):
    other.add("Cyra")
    other.do("stress cy 3", "stress ana 1", "stress all 1")
    crew.add("Cy")
    crew.do("rename ana Zed")
    merged(crew)
    assert [crew.sheet(name)["stress"] for name in ("Cyra", "Cy", "Zed", "Bo")] == [6, 2, 4, 3]


def test_settling_reaches_the_roll_that_it_answered(crew, other):
    crew.do("save ana body")
    other.do("save ana fear", "settle ana -d 38")
    assert reasons(merged(crew)) == []
    assert [owed["entry"] for owed in crew.json("owed")] == [5]
    assert crew.sheet("ana")["stress"] == 2


def test_what_both_copies_did_is_kept_as_a_note(crew):
    crew.do("save ana fear")
    other = copy_of(crew)
    crew.do("session start", "settle ana -d 61")
    other.do("session start Two", "settle ana -d 72", "stress bo 1")
    assert reasons(merged(crew)) == [(7, "not_applied"), (8, "not_applied")]
    assert "72" in crew.do("show 8")
    assert (crew.sheet("ana")["stress"], crew.sheet("bo")["stress"]) == (3, 3)


def test_a_conflict_records_nothing_until_its_cause_is_removed(crew, other):
    other.do("pay ana 5")
    for table in (crew, other):
        table.add("Cy")
    error = crew.refuse("merge other.mledger --accept")
    assert "#5 of the other copy" in error and "Nothing was merged" in error
    crew.do("rename cy Di")
    assert len(merged(crew)["entries"]) == 2


def test_secrets_stay_secret_and_a_reveal_opens_the_right_one(crew, other):
    crew.do("note plugh --secret")
    other.do(
        "note xyzzy --secret", "note shown --secret", "reveal 5", f"{CRAWLER} --hidden", "damage crawler 3"
    )
    merged(crew)
    shown = players_copy(crew)
    assert "shown" in shown
    assert not any(word in shown.lower() for word in ("xyzzy", "plugh", "crawler"))
    assert crew.sheet("crawler")["health"] == 12


def test_a_secret_entry_that_is_kept_as_a_note_stays_secret(crew):
    crew.do("note old --secret")
    copy_of(crew).do('amend 4 "note xyzzy" --reason x')
    crew.do("reveal 4")
    assert reasons(merged(crew)) == [(6, "not_applied")]
    assert "xyzzy" in crew.do("show 6") and "xyzzy" not in players_copy(crew)


def test_an_entry_that_would_lose_its_secrecy_is_refused(crew):
    crew.do("ship add Xyzzy --thrusters 30 --battle 30 --systems 30 --hidden --as hulk")
    copy_of(crew).do("move ana Xyzzy")
    crew.do("rename xyzzy Plugh")
    assert "would be public here" in crew.refuse("merge other.mledger --accept")


def test_an_entry_about_what_is_revealed_here_is_listed(crew):
    crew.do(f"{CRAWLER} --hidden")
    copy_of(crew).do("damage crawler 3")
    crew.do("reveal crawler")
    assert reasons(merged(crew)) == [(6, "now_public")]


def test_keys_still_prevent_a_second_payment(crew, other):
    crew.do("pay ana 1 --key both", "pay ana 20 --key clash")
    other.do("pay ana 1 --key both", "pay ana 300 --key clash", "pay ana 4000 --key theirs")
    result = merged(crew)
    assert (result["repeated"], reasons(result)) == ([{"entry": 5, "was": 4}], [(7, "key_taken")])
    crew.do("pay ana 4000 --key theirs", "merge other.mledger")
    assert crew.sheet("ana")["credits"] == 4321


@pytest.mark.parametrize("first", ["note open", "note hush --secret"])
def test_a_merged_script_is_known_to_have_run(crew, other, first):
    Path("scene.txt").write_text(f"{first}\npay ana 5\n")
    other.do("run scene.txt")
    merged(crew)
    assert "#6" in crew.refuse("run scene.txt")


def test_a_script_that_ran_in_both_copies_is_listed(crew, other):
    Path("scene.txt").write_text("pay ana 5\n")
    for table in (crew, other):
        table.do("run scene.txt")
    assert reasons(merged(crew)) == [(6, "script_again")]


def test_a_script_cannot_merge(crew, other):
    Path("scene.txt").write_text("merge other.mledger --accept\n")
    assert "inside a script" in crew.refuse("run scene.txt")


def test_files_that_cannot_be_merged_are_refused(crew, other):
    other.do("note hush --secret", "export -o players.jsonl", "export --warden -o all.jsonl")
    Path("bad.jsonl").write_text(Path("all.jsonl").read_text().replace("hush", "loud"))
    Table.new("else.mledger")
    assert "players' copy" in crew.refuse("merge players.jsonl --accept")
    assert "another campaign" in crew.refuse("merge else.mledger --accept")
    assert "The other copy, bad.jsonl, is damaged" in crew.refuse("merge bad.jsonl --accept")
    assert "missing.mledger" in crew.refuse("merge missing.mledger --accept")


def test_verify_tells_diverged_copies_from_a_resealed_history(crew, other):
    other.do("note there")
    result = crew.run("verify --extends other.mledger")
    assert result.status == 1 and "mledger merge" in result.out and "rewritten" not in result.out
    assert crew.run("verify --extends other.mledger --json").json["faults"] == ["diverged"]
    crew.do("export --warden -o all.jsonl")
    forge("all.jsonl", "forged.jsonl", 3, "entry.opened", lambda data: data["command"].update(note="x"))
    assert Table("forged.jsonl").run("verify --extends all.jsonl --json").json["faults"] == ["rewritten"]
