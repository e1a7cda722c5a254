"""The players' page, in a real browser."""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cli.serve import feed, limits
from ledger.words import catalogue
from tests.cli.serve.hosting import NAME, STALKER, Host
from tests.support import REPOSITORY
from tests.support.terminal import Terminal


def prompt(port):
    return Terminal("play", "--serve", "--host", NAME, "--port", str(port), rows=100)


def test_a_scene_with_the_wardens_prompt_and_three_phones(crew, phone):
    crew.add("Cy", "--weapon revolver --skill firearms")
    crew.do("dice players", "session start Hold")
    with prompt(0) as warden:
        warden.ready()
        url, port = re.search(rf"http://{NAME}:(\d+)/#\w+", warden.text).group(0, 1)
        phones = ana, bo, cy = [phone(url).sit(name) for name in ("Ana", "Bo", "Cy")]
        assert ana.page.evaluate("[isSecureContext, typeof crypto.subtle, location.hash]") == [
            False,
            "undefined",
            "",
        ]
        warden.until("Cy's player has joined")

        # A called Save, a critical failure and its Panic Check.
        warden.enter("all fear", "#7")
        for one in phones:
            one.sees("Fear Save", "#owed")
            assert "under40" in one.text("#owed")
        assert "CRITICAL FAILURE" in ana.settle("Fear Save", 77)
        ana.sees("Panic Check", "#owed")
        assert "above3" in ana.text("#owed")
        assert "HELD" in ana.settle("Panic Check", 20)
        assert "SUCCESS" in bo.settle("Fear Save", 12)
        warden.until("Recorded by Bo's player")
        assert "Fear Save" in cy.settle("Fear Save")
        rolled = crew.json("show 11")
        assert (rolled["by"], {event.get("source") for event in rolled["events"]}) == ("Cy", {"app", None})
        warden.until("Recorded by Cy's player")
        # Whatever the ledger rolled for Cy, the fight starts from a known sheet.
        warden.answer("undo", "#11", "[y/N]")
        warden.enter("y", "#12")
        warden.enter("waive cy --reason Calm", "#13")

        # A fight with a hidden creature.
        warden.enter(f"{STALKER} --as 'a shape'", "#14")
        warden.enter("attack cy stalker --skill firearms", "#15")
        cy.sees("Combat Check → a shape", "#owed")
        assert "under50" in cy.text("#owed")
        assert "SUCCESS" in cy.settle("Combat Check", 21)
        cy.settle("1d10+1", 7)
        assert crew.sheet("stalker")["health"] == 20 - 8
        warden.enter("attack stalker bo --type gore -d 10,2,3", "#18")
        bo.sees("7/12", "#sheet")
        for one in phones:
            assert one.checked(18)
            assert not re.search("Stalker|Claws|12/20", one.page.content())

        # A reveal opens the old entries, and an undo is no cause for alarm.
        warden.answer("reveal stalker", "The players will see", "›")
        warden.enter("y", "#19")
        assert ana.checked(19)
        assert "Stalker" in ana.text("#feed .told:has(.number:text-is('#14'))") and "12/20" in ana.text(
            "#crew"
        )
        warden.enter("backup old.mledger", "old.mledger")
        warden.enter("bo stress +5", "#20")
        warden.enter("undo", "#21")
        assert all(one.checked(21) for one in phones)
        assert "Stress2" in bo.text("#sheet")
        warden.press("\x04")
        assert warden.end() == 0

    ana.sees("Offline since")
    ana.tap("Strength")
    ana.tap("Roll", "dialog")
    ana.sees("Nothing was rolled")
    ana.tap("Close", "dialog")
    crew.do("note 'While they slept'")
    with prompt(port) as warden:
        warden.ready()
        assert url in warden.text
        assert all(one.checked(22) for one in phones)
        ana.tap("Strength")
        ana.type_faces(95)
        assert "Entry 23" in ana.result()
        assert all(one.checked(23) for one in phones)
        kept = crew.json("checkpoint")["checkpoint"]
        assert ana.text(".checkpoint") == kept

        # Bo's phone is away while a backup is restored, and comes back once play has passed the same number.
        bo.page.goto("about:blank")
        os.replace("old.mledger", crew.where)
        warden.until("replaced by a backup")
        for one in (ana, cy):
            one.sees("There were 23 entries, and now there are only 19")
        crew.do(*(f"note {number}" for number in range(5)))
        bo.page.goto(url)
        bo.sees("The log up to entry 23 is not the one that was witnessed")
        ana.page.reload()
        ana.sees("The log has been changed")
        with ana.page.expect_download() as download:
            ana.tap("Save the evidence")
        [finding] = json.loads(Path(download.value.path()).read_text("utf-8"))
        assert (finding["checkpoint"], finding["lost"]) == (kept, [20, 21, 22, 23])
        assert "Strength Check · 95" in finding["seen"][-1]["told"][0]
        assert crew.run(f"verify --checkpoint {finding['checkpoint']}").status == 1
        ana.tap("Understood")
        assert ana.checked(24) and "There were 23 entries" in ana.text("#witness")


def test_a_double_tap_records_once(host, crew, phone):
    ana = phone(host.url).sit("Ana")
    crew.do("save ana fear", "save ana body")
    ana.sees("Body Save", "#owed")
    ana.page.locator(".due .main").first.dblclick(delay=60)
    ana.result()
    assert len(crew.json("log")) == 6

    # The drawer's Roll button comes up under the thumb that opened it.
    ana.page.locator(".tile.panic").dblclick(delay=60)
    ana.tap("Close", "dialog")
    assert len(crew.json("log")) == 6


def test_a_player_uses_their_whole_sheet(host, crew, phone):
    crew.do("skill add ana firearms", "equip ana revolver", "condition add ana coward", "damage ana 6")
    crew.do("give ana stimpak --count 3", "pay ana 1400", 'npc add Drone "C:30 I:30 W:2(30)"')
    ana = phone(host.url, width=320).sit("Ana")
    ana.sees("they must pass a Fear Save", "#sheet")
    ana.sees("1.4kcr", "#sheet")

    ana.tap("Attack")
    ana.tap("Firearms +15")
    assert "under50" in ana.text("dialog")
    ana.type_faces(49)
    assert "SUCCESS" in ana.result()
    ana.settle("Drone", 4)
    ana.sees("5/6", "#sheet")
    ana.tap("Reload")
    ana.result()
    ana.sees("6/6", "#sheet")
    assert crew.sheet("drone")["health"] == 30 - 5

    ana.tap("stimpak", "#sheet")
    ana.tap("Use", "dialog")
    ana.confirm()
    ana.result()
    ana.settle("1d10", 4)
    ana.tap("stimpak ×2", "#sheet")
    ana.tap("Bo", "dialog")
    ana.tap("Hand over")
    ana.result()
    ana.tap("Credits")
    ana.tap("Bo", "dialog")
    ana.page.get_by_label("Amount").fill("2000")
    ana.tap("Pay", "dialog")
    ana.sees("1.4kcr", ".problem")
    ana.page.get_by_label("Amount").fill("400")
    ana.tap("Pay", "dialog")
    ana.result()
    held = [(sheet["credits"], sheet["items"], sheet["health"]) for sheet in crew.json("crew")[:2]]
    assert held == [(1000, [{"id": "stimpak", "count": 1}], 10), (400, [{"id": "stimpak", "count": 1}], 12)]

    # Shore leave at a class B port turns 1d10 Stress into Saves.
    crew.do("stress ana 6", "shore-leave ana --port B --straight -d 10,3")
    ana.tap("Choose")
    for save in ("Fear", "Body", "Fear"):
        ana.tap(save, "dialog")
    ana.tap("Record", "dialog")
    ana.result()
    assert crew.sheet("ana")["saves"] == {"sanity": 30, "fear": 42, "body": 36}

    ana.tap("Feed")
    ana.tap("Combat Check", "#feed")
    ana.sees("A d100 reads 00-99", "dialog")
    assert "49 · a Check, the table's dice" in ana.result() and ana.fits()


def test_gear_that_needs_a_choice_and_gear_that_is_worn_or_thrown(host, crew, phone):
    crew.do("equip ana revolver --loaded 1", "equip ana 'pulse rifle'", "equip ana vaccsuit")
    crew.do("give ana magazine", "give ana smart-link", "give ana 'frag grenade' --count 2")
    crew.do('npc add Drone "C:30 I:30 W:2(30)"')
    ana = phone(host.url, width=320).sit("Ana")
    for item, weapon in (("magazine", "revolver"), ("smart-link", "pulse rifle")):
        ana.tap(item, "#sheet")
        ana.tap(f"Use with: {weapon}")
        ana.confirm()
        ana.result()
    ana.sees("6/6", "#sheet")
    ana.sees("3d10+5", "#sheet")

    ana.sees("×2", "#sheet")
    grenade = ana.page.locator("#sheet .thing", has_text="frag grenade")
    for _ in range(2):
        grenade.get_by_role("button", name="Attack").click()
        ana.type_faces(95)
        ana.result()
    grenade.wait_for(state="detached")

    ana.tap("vaccsuit worn · AP 3")
    ana.tap("Bo", "dialog")
    ana.tap("Hand over")
    ana.result()
    assert [sheet["armor"]["ap"] for sheet in crew.json("crew")[:2]] == [0, 3]


def test_a_ship_the_day_and_a_ships_roll(host, crew, phone):
    crew.do("ship add Magpie --thrusters 35 --battle 20 --systems 40 --cores 2", "move ana magpie")
    crew.do("give magpie rations --count 20", "counter set Air 30 --every 1d", "wait 2d")
    crew.do("save ana fear", "check magpie systems --by ana --adv")
    ana = phone(host.url, width=320).sit("Ana")
    assert "Day 3" in ana.text("#masthead") and "Day 3" not in ana.text("#crew")
    assert all(text in ana.text(".is-ship") for text in ("Warp cores2", "Systems40", "20 × rations"))
    assert "28" in ana.text(".is-counter")

    # Away from the sheet, only the latest call stays on top.
    ana.tap("Feed")
    assert ana.page.locator(".due:visible h2").all_text_contents() == ["Magpie · Systems Check"]
    ana.tap("My dice")
    ana.type_faces(71, 12)
    ana.sees("71", ".face.dropped")
    assert "SUCCESS" in ana.result()


def test_a_helpers_phone_gets_the_roll_of_a_ship_with_nobody_aboard(host, crew, phone):
    crew.do("dice players", "ship add Magpie --thrusters 35 --battle 20 --systems 40")
    crew.do("check magpie thrusters --by bo")
    assert len(crew.json("owed bo")) == 1
    assert "SUCCESS" in phone(host.url).sit("Bo").settle("Magpie · Thrusters Check", 12)


def test_a_dead_characters_player_takes_another_and_a_freed_seat_watches(host, crew, phone):
    ana, screen = phone(host.url).sit("Ana"), phone(host.url, width=1600)
    screen.sees("Seat taken")
    crew.do("set ana status dead --reason Eaten")
    crew.add("Cy")
    ana.tap("Take a new character")
    ana.sit("Cy")
    crew.do("seats free cy")
    ana.sees("Your seat was freed")
    ana.sit("Bo").tap("More")
    ana.tap("Leave this seat")
    ana.tap("Leave this seat", "dialog")
    screen.sees("Play Bo")
    screen.tap("More")
    screen.tap("shared screen")
    screen.tap("Crew")
    assert screen.page.locator("button.seat:visible").count() == 0 and screen.page.is_visible("#feed")
    url = host.url.partition("#")[0] + "#" + crew.json("seats reset")["url"].partition("#")[2]
    ana.sees("Ask the Warden for the link")
    ana.page.goto(url)
    ana.sees("Play Bo")


def test_a_note_that_reads_like_a_secret_waits_until_its_writer_says_who_reads_it(host, crew, phone):
    ana = phone(host.url, width=320).sit("Ana")
    before = crew.json("checkpoint")
    ana.tap("Write a note")
    ana.page.locator("textarea").fill("SECRET: I took the key")
    ana.page.locator("dialog form button").click()
    ana.sees("Who should read it?", "dialog")
    assert crew.json("checkpoint") == before
    ana.tap("Whisper to the Warden", "dialog")
    ana.page.locator("dialog[open] details.whisper").wait_for()
    assert "took the key" in crew.do("log") and "took the key" not in crew.do("log --players")


@pytest.mark.parametrize(
    ("locale", "note", "publish"),
    [("en", "Write a note", "Tell everyone"), ("es-MX", "Escribir una nota", "Contarlo a todos")],
)
def test_users_text_stays_text_and_fits(host, crew, phone, locale, note, publish):
    name = '-<img src=x onerror="alert(1)"> \\ ' + "W" * 60
    text = '--secret <script>alert(1)</script> "a" \\ # ñ\nsecond line'
    crew.do(["rename", "--", "ana", name], ["condition", "add", "bo", "<b>" + "x" * 90, "--custom"])
    ana = phone(host.url, locale=locale, width=320).sit("onerror")
    ana.tap(note)
    ana.page.locator("textarea").fill(text)
    ana.page.locator("dialog form button").click()
    ana.sees(publish, "dialog")
    assert "<script>alert(1)</script>" in ana.text("dialog") and ana.fits()
    ana.tap(publish, "dialog")
    assert "<script>alert(1)</script>" in ana.result()
    entry = crew.json("log")[-1]
    assert (entry["command"]["text"], entry["by"], entry["secret"]) == (text, name, False)
    for tab in ana.page.locator("#tabs button").all():
        tab.click()
        assert ana.fits()
    assert ana.page.locator("body img, body script, body b:text-matches('^x+$')").count() == 0


def test_recaps_the_export_and_the_other_language(host, crew, phone):
    crew.do("session start Hold", "note 'The lights fail'", "save ana fear -d 77")
    ana = phone(host.url)
    ana.tap("More")
    ana.tap("Español")
    ana.sees("Salvación de Miedo", "#ticker")
    ana.tap("Resúmenes")
    with ana.page.expect_download() as download:
        ana.page.get_by_text("Descargar la exportación").click()
    assert crew.run(["verify", "--extends", str(download.value.path())]).status == 0
    with ana.context.expect_page() as opened:
        ana.page.get_by_text("Sesión 1: Hold").last.click()
    opened.value.get_by_text("The lights fail").first.wait_for()
    assert opened.value.evaluate("[origin, document.documentElement.lang]") == ["null", "es"]


def test_a_phone_that_slept_checks_all_that_it_missed(crew, phone, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "LOG_ENTRIES", 7)
    crew.do("note Hush --secret")
    with Host(crew) as host:
        ana = phone(host.url)
        assert ana.checked(4)
        ana.page.goto("about:blank")
        (tmp_path / "long.txt").write_text("".join(f"note {n}\n" for n in range(45)) + "reveal 4\n")
        crew.do("run long.txt")
        ana.page.goto(host.url)
        assert ana.checked(50) and "from entry 4 on" in ana.text("#witness")
        assert len([url for url in ana.requests if "/api/log" in url]) == 46 // 7 + 1
        ana.tap("Feed")
        ana.tap("Earlier entries")
        ana.sees("Hush", "#feed .told:has(.number:text-is('#4'))")
        crew.do("note Onward")
        assert ana.checked(51) and ana.page.locator("#feed .told").count() == 51
        crew.do("undo", "undo")
        assert ana.checked(53) and "Hush" not in ana.text("#feed")


def test_withdrawing_and_sharing_words_raises_no_alarm(host, crew, phone):
    crew.do("note Walrus --keep", "note Narwhal")
    ana = phone(host.url)
    assert ana.checked(5) and "Walrus" not in ana.page.content()
    ana.tap("Feed")
    ana.sees("Narwhal", "#feed")
    crew.do("undo", "reveal 4")
    ana.sees("Walrus", "#feed")
    assert ana.checked(7) and "Narwhal" not in ana.text("#feed")


@pytest.mark.parametrize(("opened", "entry"), [("note Honest", 5), ("reveal 4", 4)])
def test_the_phone_works_out_each_head_itself(host, crew, phone, monkeypatch, opened, entry):
    crew.do("note Honest --secret")
    ana = phone(host.url)
    assert ana.checked(4)
    lines = feed.export_lines
    monkeypatch.setattr(
        feed, "export_lines", lambda *span: (x.replace("Honest", "Forged") for x in lines(*span))
    )
    crew.do(opened)
    ana.sees(f"Entry {entry} is not what was sealed", ".changed")


def test_an_entry_edited_in_place_is_reported(host, crew, phone):
    crew.do("note Lights", "note Later")
    ana = phone(host.url)
    assert ana.checked(5)
    with closing(sqlite3.connect(crew.where)) as db, db:
        db.execute("UPDATE stored_events SET state = CAST(replace(state, 'Lights', 'Nights') AS BLOB)")
    ana.sees("Entry 4 is not what was sealed", ".changed")


def test_a_new_phone_checks_a_pasted_checkpoint(host, crew, phone):
    def checkpoint():
        return crew.json("checkpoint")["checkpoint"]

    def verdict(text, expected):
        ana.page.get_by_label("An older checkpoint").fill(text)
        ana.tap("Check the whole log")
        ana.sees(expected, ".whole")

    early = checkpoint()
    crew.do("backup old.mledger", "save ana fear -d 99")
    lost = checkpoint()
    os.replace("old.mledger", crew.where)
    crew.do("save ana fear -d 11")
    ana = phone(host.url)
    ana.tap("More")
    ana.sees("First visit")
    verdict("", "All 4 entries are as they were sealed")
    verdict(early.replace("-3-", "-2-"), "mistyped")
    verdict(f"From the chat: `{early}`.", "continues your checkpoint of entry 3")
    assert ana.checked(4)
    verdict(lost, "up to entry 4 is not the one")
    ana.sees("The log has been changed")


def test_the_page_has_every_word_that_it_says():
    source = "".join(path.read_text("utf-8") for path in (REPOSITORY / "cli/serve/pages").glob("*.js"))
    said = set(re.findall(r'\b(?:say|rubric|label|list)\("([a-z_.]+)"', source))
    assert len(said) > 60
    assert [key for key in said if f"page.{key}" not in catalogue("en", "serve")] == []
