"""Prepared things are silent until they act or are introduced."""

import shutil

import pytest

from tests.support.campaign_play import FIGURES
from tests.support.driver import Table

CRAWLER = "npc add Crawler 'C:65 Claws 1d10 I:55 W:2(20)' --hidden --as 'the shape'"
VOSS = "npc add 'Dr Voss' 'C:61 Scalpel 1d5 I:55 W:1' --bio traitor --hidden"
READINGS = ("export", "log --players", "crew --players", "replay --players", "recap --full")
READINGS += ("recap --format html", "crew --format discord", "export --format csv")


def seen(table):
    return "\n".join(map(table.do, READINGS))


def passes_both_audits(table):
    table.do("export -o players.jsonl --force")
    return table.json("audit")["ok"] and Table("players.jsonl").json("audit")["ok"]


def test_a_prepared_label_is_silent_while_the_creature_keeps_to_itself(crew):
    crew.do(CRAWLER, "move crawler Nest", "check crawler instinct -d 9", "attack crawler ana -d 90")
    crew.do("label crawler 'the other shape'", "fight start crawler", "round")
    assert "shape" not in seen(crew)
    assert crew.json("about shape --players")["entries"] == []
    assert "“the other shape”" in crew.do("sheet crawler")


@pytest.mark.parametrize(
    "line",
    [
        "attack crawler ana -d 10,4",
        "attack 'the shape' ana -d 10,4",
        "attack ana crawler --damage 99 -d 10",
        "pay ana 5 --from crawler",
        "introduce crawler",
        "--lang es presentar crawler",
    ],
)
def test_the_label_is_published_when_the_players_meet_it(crew, line):
    crew.do(CRAWLER, "pay crawler 9", line)
    assert "the shape" in crew.do("crew --players")
    assert "Crawler" not in seen(crew) and "unseen" not in crew.do("log --players")
    assert crew.json("about shape --players")["entries"] == [6]
    assert passes_both_audits(crew)
    crew.do("undo")
    assert "the shape" not in crew.do("crew --players") + crew.do("log --players")
    assert "the shape" in crew.do(line, "crew --players")
    assert passes_both_audits(crew)


def test_a_fight_shows_only_the_foes_that_were_met(crew):
    crew.do(f"{CRAWLER} --count 2", "attack 'crawler 2' ana -d 10,4")
    assert [one["name"] for one in crew.json("crew --fight --players")["order"]] == [
        "Ana",
        "Bo",
        "the shape 2",
    ]
    assert "shape 1" not in seen(crew)


def test_a_ship_is_met_when_a_crewmate_boards_it(crew):
    crew.do(f"ship add Raider {FIGURES} --hidden --as blip", CRAWLER, "move crawler raider")
    assert "blip" not in seen(crew)
    crew.do("move ana raider")
    assert crew.sheet("ana")["place"] == "blip" and "blip" in crew.do("crew --players")
    assert "shape" not in seen(crew) and passes_both_audits(crew)


@pytest.mark.parametrize(
    ("line", "called", "told"),
    [
        ("introduce voss", "Dr Voss", "The crew meets “Dr Voss”"),
        ("introduce voss --as Voss", "Voss", "The crew meets “Voss”"),
        ("presentar voss --como 'la médica'", "la médica", "La tripulación se encuentra con «la médica»"),
    ],
)
def test_introduce_publishes_a_name_and_nothing_else(crew, line, called, told):
    crew.do(VOSS, "give voss Transmitter", "move voss Hideout", line)
    lang = "es" if line.startswith("presentar") else "en"
    assert told in crew.do(f"--lang {lang} recap") and told in crew.do(f"--lang {lang} log --players")
    assert called in crew.do("crew --players")
    assert not [word for word in ("traitor", "Scalpel", "Transmitter", "Hideout") if word in seen(crew)]
    assert passes_both_audits(crew)
    assert "Transmitter" in crew.do("reveal voss", "sheet voss --players")
    assert crew.findings() == [] and passes_both_audits(crew)


def test_introduce_never_replaces_a_label_with_the_name(crew):
    crew.do(CRAWLER, "introduce crawler")
    assert "--as" in crew.refuse("introduce crawler")
    assert "not hidden" in crew.refuse("introduce ana")
    crew.do("amend 4 'npc add Crawler \"C:65 I:55 W:2\" --hidden' --reason slip --accept")
    assert "Crawler" not in seen(crew) and passes_both_audits(crew)


def test_a_label_that_gives_the_name_away_is_questioned_when_it_is_prepared(crew):
    assert "Crawler" in crew.refuse("npc add Crawler 'C:65 I:55 W:2' --hidden --as 'the Crawler'")


def test_voiding_the_first_meeting_makes_the_next_one_the_first(crew):
    crew.do(
        CRAWLER, "attack crawler ana -d 10,4", "attack crawler bo -d 10,4", "void 5 --reason slip --accept"
    )
    assert "the shape" in crew.do("crew --players") and passes_both_audits(crew)
    crew.do("void 6 --reason slip --accept")
    assert "the shape" not in crew.do("crew --players") and passes_both_audits(crew)


@pytest.mark.parametrize(
    ("here", "shown"), [("stress ana 1", True), ("introduce crawler", True), ("label crawler none", False)]
)
def test_a_merged_introduction_publishes_no_more_than_it_did(crew, here, shown):
    crew.do(CRAWLER)
    shutil.copy(crew.where, "other.mledger")
    Table("other.mledger").do("introduce crawler")
    crew.do(here, "merge other.mledger --accept")
    assert ("the shape" in crew.do("crew --players")) == shown
    assert "Crawler" not in seen(crew) and passes_both_audits(crew)


@pytest.mark.parametrize(("lang", "mark"), [("en", "secret"), ("es", "secreto")])
def test_the_wardens_recap_marks_a_lair_and_leaves_it_for_a_public_beat(crew, lang, mark):
    crew.do("move all Galley", CRAWLER, "move crawler Nest", "say Quiet", "move all Nest", "say Dark")
    lines = crew.do(f"--lang {lang} recap --warden").replace("\\", "").splitlines()
    outline = [line for line in lines if line.startswith(("### ", "> "))]
    assert outline == ["### Galley", f"### Nest [{mark}]", "### Galley", "> Quiet", "### Nest", "> Dark"]


def test_an_introduction_does_not_move_the_wardens_recap_to_the_lair(crew):
    crew.do("move all Galley", CRAWLER, "move crawler Nest", "introduce crawler")
    lines = crew.do("recap --warden").replace("\\", "").splitlines()
    assert [line for line in lines if line.startswith("### ")] == [
        "### Galley",
        "### Nest [secret]",
        "### Galley",
    ]


def test_the_wardens_recap_does_not_mark_an_introduction_as_secret(crew):
    crew.do("npc add Voss --hidden --as 'a stranger'", "introduce voss --note lying")
    [beat] = [line for line in crew.do("recap --warden").replace("\\", "").splitlines() if "meets" in line]
    assert beat.startswith("The crew meets “a stranger”") and "[secret] lying" in beat
