import re
from pathlib import Path

import pytest
from freezegun import freeze_time

from tests.support.driver import Table

CRAWLER = 'npc add Crawler "C:65 Pincers 2d10 DMG I:55 AP:7 W:3(20)" --hidden'


def test_a_secret_failure_reaches_the_sheet_only_at_reveal_and_as_it_is_then(crew):
    crew.do("save ana fear --secret -d 77", "stress ana 3")
    assert (crew.sheet("ana")["stress"], crew.sheet("ana")["owed"]) == (5, [])
    crew.do("reveal 4")
    assert (crew.sheet("ana")["stress"], crew.sheet("ana")["owed"]) == (6, [{"kind": "panic", "entry": 6}])
    assert "no secret" in crew.refuse("reveal 4")


def test_the_wardens_views_mark_secrets_and_the_players_withhold_them(crew):
    crew.do('note "the captain lies" --secret', CRAWLER)
    assert "[secret] Note: the captain lies" in crew.do("log")
    assert "Crawler [secret]" in crew.do("crew")
    assert not re.search("captain|Crawler", crew.do("log --players") + crew.do("crew --players"))
    assert "Crawler" not in crew.refuse("sheet crawle --players")
    assert crew.json("export -o players.jsonl")["withheld"] == 2


def test_a_fight_with_a_hidden_creature_shows_only_the_crews_side(crew):
    crew.do(
        CRAWLER, "attack crawler ana --type gore -d 12,4,5", "attack bo crawler --weapon revolver -d 20,9"
    )
    assert (crew.sheet("ana")["health"], crew.sheet("crawler")["health"]) == (3, 17)
    seen = [
        (event["type"], event["character"])
        for entry in crew.json("log --players")[4:]
        for event in entry["events"]
    ]
    assert {who for type, who in seen if type != "fight.started"} == {"Ana", "Bo"}
    assert {("damage.taken", "Ana"), ("check.rolled", "Bo")} <= set(seen)
    assert "9 damage from something unseen" in crew.do("log --players")
    crew.do("export -o players.jsonl")
    assert not re.search("(?i)crawler|pincers", Path("players.jsonl").read_text())
    players = Table("players.jsonl")
    assert players.json("verify")["head"] == crew.json("verify")["head"]
    assert players.findings() == [(4, "not_checkable"), (5, "not_checkable"), (6, "not_checkable")]


def test_after_a_reveal_anyone_can_check_that_it_was_fixed_when_recorded(crew):
    crew.do(CRAWLER, "attack crawler ana -d 12,4,5", "roll 1d10 --secret -d 7")
    token = crew.json("checkpoint")["checkpoint"]
    crew.do("reveal crawler", "reveal 6", "export -o players.jsonl")
    players = Table("players.jsonl")
    assert players.json(f"verify --checkpoint {token}")["witnessed_through"] == 6
    assert players.sheet("crawler")["instinct"] == 55
    assert players.json("show 6")["events"][0]["total"] == 7
    assert players.findings() == []


def test_an_entry_about_two_secrets_stays_closed_until_both_are_revealed(crew):
    crew.do(
        CRAWLER,
        'npc add Mother "C:70 I:70 W:2" --hidden',
        "attack crawler mother -d 12,4,5",
        "reveal crawler",
    )
    assert "Mother" not in crew.do("export")
    crew.do("reveal mother")
    assert not crew.json("show 6 --players")["withheld"]


def test_undoing_a_reveal_closes_the_secret_again(crew):
    crew.do('note "the captain lies" --secret', "reveal 4", "undo")
    assert "captain" not in crew.do("export")


def test_restore_needs_the_wardens_export(crew):
    crew.do("note hush --secret", "export -o players.jsonl", "export --warden -o warden.jsonl")
    copy = Table("copy.mledger")
    refused = copy.run("restore players.jsonl")
    assert refused.status == 2 and "--warden" in refused.err and not Path("copy.mledger").exists()
    assert copy.json("restore warden.jsonl")["head"] == crew.json("verify")["head"]


def test_the_same_secret_never_has_the_same_digest(crew):
    crew.do("roll 1d10 --secret -d 7", "roll 1d10 --secret -d 7")
    digests = re.findall('"hidden":"([0-9a-f]{64})"', crew.do("export"))
    assert len(set(digests)) == len(digests) == 2


STORY = """
session start
save ana fear --secret -d {save} --note "{word}" --key {word} --link https://example.org/{word}
note "{word}" --secret
npc add {word} "C:{skill} {word} {dice} DMG I:{skill} W:{wounds}({skill})" --hidden
attack {word} ana --type blunt -d {attack}
attack bo {word} --weapon revolver -d 20,5
attack bo {word} --weapon revolver
stress ana 2
check {word} speed -d {save}
amend 5 "save ana sanity --secret -d {other}" --reason {word}
amend 11 "stress ana 3" --reason typo --accept
panic bo --secret -d {panic}
roll {dice} --secret --roll
undo
set ana fear {fear} --reason drift --dry-run
void 6 --reason {word}
round
session end
"""
ONE = {
    "save": 12,
    "other": 77,
    "word": "Alpha",
    "skill": 60,
    "dice": "1d10",
    "wounds": 1,
    "attack": "11,6",
    "panic": 1,
    "fear": 10,
}
OTHER = {
    "save": 99,
    "other": 10,
    "word": "Omegas",
    "skill": 95,
    "dice": "2d5",
    "wounds": 3,
    "attack": "42,2,4",
    "panic": 20,
    "fear": 9,
}
READINGS = [
    *(
        f"{line} --players{json}"
        for line in ("crew --all", "sheet ana", "owed", "log", "replay", "stats")
        for json in ("", " --json")
    ),
    *(f"show {number} --players --json" for number in range(1, 21)),
    *(
        f"log --players {option}"
        for option in ("--kind secret", "--kind save", "--grep alpha", "--at 13", "bo")
    ),
    *(f"export --format {format}" for format in ("jsonl", "csv")),
    *(f"recap --full --format {format}" for format in ("markdown", "discord", "bbcode", "html")),
    "recap --format obsidian -o vault",
    "export -o players.jsonl",
]


def _for_players(folder, secrets, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    table = Table.new("campaign.mledger")
    table.add("Ana")
    table.add("Bo")
    Path("story.txt").write_text(STORY.format(**secrets))
    table.do("run story.txt")
    seen = {line: table.do(line) for line in READINGS}
    seen.update({str(path): path.read_text() for path in Path("vault").rglob("*") if path.is_file()})
    seen.update(
        {line: Table("players.jsonl").do(line) for line in ("audit", "audit --json", "verify", "log", "crew")}
    )
    hashes = re.compile(r"ml1-[0-9a-f-]+|[0-9a-f]{12,}|mledger: .*")
    return {line: hashes.sub("HASH", text) for line, text in seen.items()}


@freeze_time("2031-05-04 20:00")
def test_campaigns_that_differ_only_in_secrets_look_the_same_to_players(tmp_path, monkeypatch):
    one = _for_players(tmp_path / "one", ONE, monkeypatch)
    other = _for_players(tmp_path / "other", OTHER, monkeypatch)
    assert one.keys() == other.keys()
    for line in one:
        assert one[line] == other[line], line


@pytest.mark.parametrize("line", ["save ana fear --secret", "panic ana --secret", "roll 1d10 --secret"])
def test_a_secret_roll_cannot_be_owed(crew, line):
    assert "--roll" in crew.refuse(line)


def test_a_correction_of_a_revealed_secret_is_open_to_the_players(crew):
    crew.do("save ana fear --secret -d 50", "reveal 4")
    crew.do('amend 4 "save ana fear --secret -d 10" --reason x --accept', "export -o players.jsonl")
    players = Table("players.jsonl")
    assert players.json("show 4")["amended_by"] == 6
    assert players.findings() == [(4, "corrected"), (6, "corrected")]
    assert players.sheet("ana")["stress"] == 2


def test_a_struck_secret_can_be_shown_so_that_players_see_a_second_roll(crew):
    crew.do("save ana fear --secret -d 50", "undo", "save ana fear --secret -d 10", "reveal 4", "reveal 6")
    crew.do("export -o players.jsonl")
    assert "ROLLED AGAIN" in Table("players.jsonl").do("audit")
    assert crew.sheet("ana")["stress"] == 2


def test_players_can_audit_an_amendment_about_a_creature_once_it_is_revealed(crew):
    crew.do(CRAWLER, "attack crawler ana -d 10,3,3", 'amend 5 "attack crawler bo" --reason x')
    crew.do("reveal crawler", "note hush --secret", "export -o players.jsonl")
    assert Table("players.jsonl").findings() == [(5, "corrected"), (6, "corrected"), (8, "not_checkable")]


@pytest.mark.parametrize("health", [10, 30])
def test_a_correction_does_not_tell_whether_a_hidden_creature_would_have_died(crew, health):
    crew.do(f'npc add Xeno "C:65 I:55 W:1({health})" --hidden')
    crew.do("attack ana xeno --weapon revolver -d 12,3", "attack bo xeno --weapon revolver -d 12,3")
    crew.do('amend 5 "attack ana xeno --weapon revolver -d 12,9" --reason x --accept')
    assert [event["type"] for event in crew.json("show 7 --players")["events"]] == ["entry.amended"]


def test_a_public_correction_across_a_half_open_secret_is_not_called_a_forgery(crew):
    crew.do(CRAWLER, "save ana fear --secret -d 50", 'amend 5 "check crawler speed -d 10" --reason x')
    crew.do('amend 5 "save ana fear --secret -d 10" --reason x', "stress bo 1", "reveal 5")
    crew.do("void 8 --reason x --accept", "export -o players.jsonl")
    assert Table("players.jsonl").json("audit")["ok"]
