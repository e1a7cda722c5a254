"""What a recap tells, for whom, and how it reaches a file."""

import random
from pathlib import Path

import pytest

from ledger import Ledger, Refused
from ledger.history.log import Log
from projections import Recap, View
from tests.support.driver import mledger
from tests.support.random_play import Game, command

TEXT_FORMATS = ("markdown", "discord", "bbcode", "html")


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def everything(table, options=""):
    """Every format's whole output, file names included."""
    told = [table.do(f"recap --format {format} {options}") for format in TEXT_FORMATS]
    folder = Path(f"vault{len(list(Path().glob('vault*')))}")
    table.do(f"recap --format obsidian -o {folder} {options}")
    return [
        *told,
        "".join(f"{note.name}\n{note.read_text('utf-8')}" for note in sorted(folder.rglob("*.md"))),
    ]


def test_a_session_says_who_was_there_and_how_it_left_them(crew):
    crew.add("Cy", "--class marine --player Jo")
    crew.do("stress cy 3", "session start Hold", "save cy fear -d 95", "damage ana 5", "save ana body")
    token = crew.do("session end").split()[-1]
    crew.do("session start Later", "stress cy 9")
    told = crew.do("recap --session 1")
    assert told.startswith("# Test · Session 1: Hold\n")
    assert "**Who was there:** **Ana**, **Cy** (marine, played by Jo)\n" in told
    assert "- **Ana**: Stress 2 · Health 12/12 → 7/12 · Wounds 0/2\n" in told
    assert "- **Cy**: Stress 5 → 6 · Health 12/12" in told
    assert "## Still owed\n\n- Ana: Body Save, a d100 under 35 (#9)" in told
    assert told.endswith(f"`{token}`\n") and "Later" not in told


def test_a_turning_point_is_told_with_its_cause_and_its_consequence(crew):
    crew.do("save ana fear -d 77", "note Meanwhile", "panic ana -d 3")
    told = crew.do("recap")
    assert in_order(
        told, "Ana critically fails a Fear Save and gains 1 Stress. (77", "Meanwhile", "Ana panics"
    )
    assert (
        "Ana panics (Jumpy) and gains 1 Stress, so Bo gains 2 Stress.** (follows from #4; 3 against" in told
    )


def test_a_cause_from_an_earlier_session_is_recalled(crew):
    crew.do("session start", "save ana fear -d 77", "session end", "session start", "panic ana -d 20")
    assert "Earlier: Ana critically fails a Fear Save" in crew.do("recap --session 2")
    assert "Ana: Panic Check, a d20 above 3 (#5)" in crew.do("recap --session 1")


def test_routine_rolls_are_summed_up_unless_the_recap_is_full(crew):
    crew.do("check ana speed -d 12", "check ana speed -d 71", "save bo fear", "save bo fear -d 14")
    told = crew.do("recap")
    assert "Along the way, Ana and Bo pass 2 of 3 routine rolls. (Ana: 1 of 2; Bo: 1 of 1)" in told
    assert "Speed Check" not in told
    full = crew.do("recap --full")
    assert "routine" not in full and all(f"#{entry}" in full for entry in range(2, 8))


def test_a_ruling_against_the_dice_is_told_with_its_reason(crew):
    crew.do("check ana speed --mod 5 -d 71 --ruled success --reason 'Bo helps'")
    told = (
        "Ana passes a Speed Check (by the Warden's ruling). “Bo helps” (71 against 40, a failure by the dice"
    )
    assert told in crew.do("recap")


def test_notes_and_moves_make_the_scenes(crew):
    crew.do("note Docking", "move all Bridge", "check ana speed -d 12", "move bo Hold", "note Dark")
    assert in_order(
        crew.do("recap"),
        "> Docking",
        "### Bridge",
        "Ana and Bo go to Bridge",
        "### Hold",
        "> Dark",
    )


def test_the_dead_are_named_in_the_session_of_their_death_only(crew):
    crew.do("session start", "set bo status dead --reason airlock", "session end", "session start", "note x")
    assert "**Bo dies.** “airlock”" in crew.do("recap --session 1")
    assert "## The dead\n\n- Bo (#5)" in crew.do("recap --session 1")
    assert "Bo" not in crew.do("recap --session 2")
    crew.do("set bo status active --reason cloned")
    assert "The dead" not in crew.do("recap").partition("From first to last")[2]


def test_a_characters_recap_leaves_out_what_does_not_concern_them(crew):
    crew.do("session start One", "note Fog", "check ana speed -d 11", "check bo speed -d 22", "session end")
    crew.do("session start Two", "save bo body -d 33", "session end")
    told = crew.do("recap ana")
    assert told.startswith("# Test · Ana\n") and "Fog" in told and "Ana critically succeeds" in told
    assert "Bo" not in told and "Two" not in told
    assert "nothing to tell" in crew.do("recap ana --session 2")


def test_the_story_is_the_corrected_one_and_says_so(crew):
    crew.do("session start", "note Mistyped", "undo", "stress ana 5 --note Wrongly", "save bo fear -d 77")
    crew.do("session end", "void 7 --reason slip", 'amend 8 "save bo fear -d 22" --reason misread')
    told = crew.do("recap --session 1")
    assert "Bo critically succeeds" in told and "Still owed" not in told
    assert "- **Ana**: Stress 2 ·" in told and "Told as corrected by #6, #10 and #11." in told
    for text in everything(crew, "--full"):
        assert "Mistyped" not in text and "Wrongly" not in text


def test_a_session_that_was_started_or_ended_by_mistake_is_told_once(crew):
    crew.do("session start Wrong", "undo", "stress ana 4", "session start Right", "session end", "undo")
    crew.do("note Encore", "session end", "note Afterwards")
    told = crew.do("recap --session 1")
    assert "Session 1: Right" in told and "Encore" in told and "- **Ana**: Stress 6 ·" in told
    assert "Wrong" not in told and "Afterwards" not in told
    assert in_order(crew.do("recap"), "Session 1: Right", "Encore", "After session 1", "Afterwards")


def test_links_and_dates_are_shown_in_every_format(crew):
    crew.do("session start --played-at 2026-03-07 --link https://example.org/night")
    crew.do("check ana speed -d 12 --link https://example.org/post_9 --played-at '2026-03-08 21:30'")
    for told in everything(crew):
        for fact in (
            "7 March 2026",
            "https://example.org/night",
            "https://example.org/post_9",
            "8 March 2026, 21:30",
        ):
            assert fact in told


def test_it_speaks_spanish(crew):
    crew.add("Iris")
    crew.do("session start", "move all Puente", "save ana fear -d 77", "panic ana -d 20")
    told = crew.do("recap --lang es")
    assert "Ana, Bo e Iris se unen" in told and "Fallo Crítico en una Salvación de Miedo" in told
    assert [word for word in ("Session", "Stress", "Check", "against", "Before") if word in told] == []


def test_players_get_no_secret_and_the_warden_gets_them_marked(crew):
    crew.do("session start", "note Plot --secret --link https://example.org/Clue")
    crew.do(
        "save bo body --secret -d 66 --note Spores", 'npc add Lurker "C:55 Talons 2d10 I:45 W:2(15)" --hidden'
    )
    crew.do(
        "attack lurker ana --type gore -d 11,8,7,3 --note Ambush", "npc add Mole 'C:20 I:20 W:1(5)' --hidden"
    )
    secrets = ("Plot", "Clue", "Spores", "Lurker", "Talons", "Ambush", "Mole")
    for told in everything(crew) + everything(crew, "--full"):
        assert [secret for secret in secrets if secret in told] == []
        assert "Ana takes a Wound" in told
    for told in everything(crew, "--warden"):
        assert all(secret in told for secret in secrets) and "Do not give it to the players" in told
    assert "\\[secret\\] Plot" in crew.do("recap --warden")
    assert "Lurker" not in crew.refuse("recap lurk")


def test_a_secret_that_slipped_out_and_was_taken_back_is_in_no_players_recap(crew):
    crew.do(
        "note Traitor", "amend 4 'note Saboteur' --reason oops", "amend 4 'note Spy --secret' --reason oops"
    )
    for told in everything(crew, "--full"):
        assert [secret for secret in ("Traitor", "Saboteur", "Spy") if secret in told] == []


def test_a_revealed_secret_joins_the_story(crew):
    crew.do("session start", "note Plot --secret", "session end", "session start", "reveal 5")
    assert in_order(crew.do("recap --session 2"), "Earlier: Plot", "That secret now comes out")
    crew.do("undo")
    assert "Plot" not in crew.do("recap --full")


@pytest.mark.parametrize("seed", range(4))
def test_in_any_game_the_players_recap_needs_only_their_export_and_ends_at_the_real_sheets(seed):
    game = Game(random.Random(seed), "app").with_crew().play(90, corrections=0.12)
    with Ledger.open(game.export("players.jsonl", warden=False)) as copy:
        for options in ({}, {"full": True, "lang": "es"}):
            ours, theirs = Recap(game.ledger, **options), Recap(copy, **options)
            assert (ours.markdown(), ours.html()) == (theirs.markdown(), theirs.html())
            assert ours.brief() == theirs.brief()
    ending = Recap(game.ledger, warden=True, full=True).markdown()
    for sheet in View(game.ledger).crew():
        if sheet["kind"] == "player":
            line = ending.rpartition(f"- **{sheet['name']}**: ")[2].partition("\n")[0]
            figures = [figure.split()[-1] for figure in line.split(" · ")[:3]]
            assert figures == [
                str(sheet["stress"]),
                "{health}/{max_health}".format(**sheet),
                "{wounds}/{max_wounds}".format(**sheet),
            ]


def test_one_session_reads_only_its_own_part_of_a_long_campaign(monkeypatch):
    game = Game(random.Random(1)).with_crew()
    for _ in range(30):
        for line in ("session start", *["note x"] * 28, "session end"):
            game.record(command(line))
    read, entries = set(), Log.entries

    def watched(log, first, last):
        return (read.add(entry.number) or entry for entry in entries(log, first, last))

    monkeypatch.setattr(Log, "entries", watched)
    assert "Session 12" in Recap(game.ledger, session=12).html()
    # The session itself, and the way from a snapshot to its start and to the present.
    assert len(read) <= 30 + 2 * 50 < game.last


def test_the_format_follows_the_name_of_the_file(crew):
    assert crew.json("recap -o story.HTML") == {"format": "html", "path": "story.HTML"}
    assert Path("story.HTML").read_text("utf-8").startswith("<!doctype html>")
    crew.do("recap -o story.txt")
    assert Path("story.txt").read_text("utf-8") == crew.do("recap") == crew.json("recap")["text"]


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("recap --format pdf", "bbcode"),
        ("recap --format obsidian", "-o"),
        ("recap -o ''", "-o"),
        ("recap --session 4", "4"),
        ("recap zed", "zed"),
        ("recap -o nowhere/x.md", "nowhere"),
        ("recap -o campaign.mledger", "campaign.mledger"),
        ("recap --format obsidian -o campaign.mledger", "campaign.mledger"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(crew, line, named, lang):
    assert named in crew.refuse(f"{line} --lang {lang}")
    assert [path.name for path in Path().iterdir()] == ["campaign.mledger"]


def test_a_failed_write_leaves_the_old_file_whole(crew, monkeypatch):
    def full_disk(handle):
        raise OSError(28, "No space left on device")

    Path("story.md").write_text("last week")
    monkeypatch.setattr("os.fsync", full_disk)
    assert "No space left" in crew.refuse("recap -o story.md --force", status=3)
    assert Path("story.md").read_text() == "last week" and not list(Path().glob(".*"))


def test_a_script_releases_its_recaps_only_when_it_commits(crew):
    lines = "note Fresh\nrecap -o story.md\nrecap --format obsidian -o vault\n"
    Path("night.txt").write_text(lines + "heal nobody 1\n")
    crew.refuse("run night.txt")
    assert not list(Path().rglob("*.md"))
    Path("night.txt").write_text(lines)
    crew.do("run night.txt")
    assert "Fresh" in Path("story.md").read_text("utf-8") and "Fresh" in Path("vault/Test.md").read_text(
        "utf-8"
    )


def test_the_python_api_gives_what_the_command_gives():
    mledger("demo here")
    with Ledger.open("here/campaign.mledger") as ledger:
        recap = Recap(ledger, session=2, who="bo", lang="es")
        line = "-c here recap bo --session 2 --lang es --format"
        assert [recap.markdown(), recap.bbcode(), recap.html()] == [
            mledger(f"{line} {format}").out for format in ("markdown", "bbcode", "html")
        ]
        assert {"messages": recap.discord()} == mledger(f"{line} discord --json").json
        assert "Sesiones/Sesión 2.md" in recap.obsidian("vault").written
        with pytest.raises(Refused):
            Recap(ledger, lang="klingon")
