"""The HTML recap, in a real browser."""

from pathlib import Path

import pytest

from ledger import Ledger
from projections import View
from projections.verifier import verifier_page
from tests.projections.recap.test_recap_formats import NASTY
from tests.support.driver import Table, mledger

SWEEP = """(() => {
  const slider = document.getElementById("slider"), seen = {};
  const fields = (card) => [...card.querySelectorAll("[data-field]")].map((slot) => [
    slot.dataset.field, slot.tagName === "UL" ? slot.children.length : slot.textContent]);
  for (let entry = Number(slider.max); entry >= slider.min; entry--) {
    slider.value = entry;
    slider.dispatchEvent(new Event("input"));
    seen[entry] = [...document.querySelectorAll("#sheets .card")].map((c) => Object.fromEntries(fields(c)));
  }
  return seen;
})()"""


@pytest.fixture
def demo(tmp_path):
    assert mledger("demo here --json").status == 0
    return Table(tmp_path / "here" / "campaign.mledger")


def visit(page, table, options=""):
    table.do(f"recap -o recap.html --force {options}")
    page.goto(Path("recap.html").resolve().as_uri())


def show(browser, table, options="", fragment=""):
    table.do(f"recap -o recap.html --force {options}")
    browser.visit("recap.html", fragment)


def cards(browser):
    return browser.run("[...document.querySelectorAll('#sheets .name')].map((name) => name.textContent)")


def as_a_card(sheet):
    plain = (
        "name",
        "status",
        "stress",
        "min_stress",
        "health",
        "max_health",
        "wounds",
        "max_wounds",
        "bleeding",
    )
    values = {
        **sheet["stats"],
        **sheet["saves"],
        **sheet["armor"],
        **{field: sheet[field] for field in plain},
    }
    counts = {field: len(sheet[field]) for field in ("conditions", "owed", "skills", "weapons")}
    return {**{field: str(value) for field, value in values.items()}, "place": sheet["place"] or "", **counts}


@pytest.mark.parametrize(
    ("options", "entries"),
    [("", range(1, 105)), ("--session 2 --warden", range(28, 50))],
    ids=["all", "session"],
)
def test_the_slider_shows_the_sheets_as_of_each_entry(browser, demo, options, entries):
    demo.add("Mistake")
    demo.do("undo")
    show(browser, demo, options)
    seen = browser.run(SWEEP)
    assert sorted(map(int, seen)) == list(entries)
    with Ledger.open(demo.where) as ledger:
        for entry in entries:
            crew = View(ledger, at=entry, players="--warden" not in options).crew()
            # The players' replay leaves out a name that was struck later.
            expected = [as_a_card(s) for s in crew if s["kind"] == "player" and s["name"] != "Mistake"]
            cards = zip([card for card in seen[str(entry)] if card.get("stress")], expected, strict=True)
            assert [{field: card[field] for field in wanted} for card, wanted in cards] == expected, entry


def test_keys_and_clicks_move_the_replay_and_explain_a_ruling(page, crew):
    crew.do("session start", "save ana fear --mod 5 -d 77", "panic ana -d 3", "wound bo --type blunt -d 2")
    visit(page, crew)
    page.click(".moment[data-entries~='5'] p")
    assert "Target 45 = Fear 40 + modifier 5" in page.inner_text("#ruling")
    page.click("#rules summary")
    assert "doubles are critical" in page.inner_text("#ruling")
    page.keyboard.press("ArrowRight")
    assert "Jumpy" in page.inner_text("#ruling") and "panics" in page.inner_text(".moment.current")
    page.focus("#slider")
    for key, position in (("ArrowLeft", "#5"), ("End", "#7"), ("ArrowRight", "#7"), ("Home", "#1")):
        page.keyboard.press(key)
        assert page.inner_text("#position") == position
    marks = [figure.locator(".sign title").all_text_contents() for figure in page.locator("figure").all()]
    assert marks == [["Panic #6"], ["Wound #7"]]
    page.click(".chart .sign.wound")
    assert page.inner_text("#position") == "#7"
    page.click("#play")
    page.locator(".moment.current[data-entries~='2']").wait_for()
    assert (page.errors, page.requests) == ([], [])


def test_hostile_text_is_shown_and_runs_nowhere(page, table):
    texts = [*NASTY, '"><img src=x onerror=alert(1)>', "</script><!--<script>", "{{ 7*7 }}"]
    for text in texts:
        table.add(text, player=text)
        table.do(
            ["session", "start", text],
            ["move", "all", f"{text} bay"],
            ["say", text, "--public"],
            "session end",
        )
    dialogs = []
    page.on("dialog", lambda dialog: dialogs.append(dialog.dismiss()))
    visit(page, table)
    for selector in ("blockquote", "figcaption .name", ".card .name"):
        assert page.locator(selector).all_inner_texts() == texts
    assert set(page.locator(".place").all_inner_texts()) == {f"{text} bay" for text in texts}
    page.click("blockquote >> nth=0")
    assert page.inner_text("#lines") == f"Note: {texts[0]}"
    assert page.locator("img").count() == 0 and page.locator("script").count() == 2
    assert (page.errors, page.requests, dialogs) == ([], [], [])


def test_it_fits_a_phone_prints_on_white_and_reads_without_javascript(page, demo):
    demo.do(["note", "W" * 300])
    page.set_viewport_size({"width": 320, "height": 640})
    visit(page, demo, "--lang es")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.is_visible("#slider") and not page.is_visible("#ruling")
    page.click(".moment[data-entries~='16']")
    assert "FALLO CRÍTICO" in page.inner_text("#ruling") and page.is_visible("#ruling")

    page.emulate_media(media="print")
    assert not page.is_visible("#replay")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(17, 17, 17)"

    plain = page.context.browser.new_page(java_script_enabled=False)
    visit(plain, demo)
    assert "panics (Jumpy)" in plain.inner_text("main")
    assert plain.locator(".chart").count() == 4 and not plain.is_visible("#replay")
    assert (page.errors, page.requests) == ([], [])


def test_an_amended_entry_shows_both_versions_labelled(browser, demo):
    show(browser, demo, fragment="#entry-45")
    first, corrected = browser.text("#lines").split("As corrected by #46")
    assert all(part in first for part in ("As first recorded", "64, 30", "FAILURE", "Stress 4 → 5"))
    assert "24, 30" in corrected and "SUCCESS" in corrected and "Stress" not in corrected
    browser.click("#lines a")
    assert browser.text("#position") == "#46" and "The die showed 24" in browser.text("#lines")


def test_players_see_the_first_dice_of_an_amended_entry_but_no_typed_word_and_nothing_struck(crew):
    crew.do("check ana speed -d 71 --ruled success --reason Traitor --note Saboteur")
    crew.do("amend 4 'check ana speed -d 12' --reason slip", "check bo combat -d 83", "undo")
    crew.do("npc add Queen 'C:55 I:45 W:2(15)'", "undo")
    players, wardens = (crew.do(f"recap --format html {reader}") for reader in ("", "--warden"))
    assert "Speed Check · 71" in players and "undone by #7" in players
    for struck in ("Traitor", "Saboteur", "Combat Check · 83", "Queen"):
        assert struck in wardens and struck not in players
    log = crew.do("log --players")
    assert "Traitor" in log and "Combat Check · 83" in log
    assert "Saboteur" not in log and "Queen" not in log


def test_a_routine_roll_is_found_by_name_die_or_number(browser, crew):
    crew.add("Inés")
    crew.do("check inés speed -d 7", "check bo speed -d 71", "save ana body -d 71", *["roll 1d10 -d 3"] * 35)
    show(browser, crew)
    found = "[...document.querySelectorAll('#results b')].map((number) => number.textContent)"
    searches = {
        "INES 7": ["#5"],
        "71": ["#7", "#6"],
        "bo 71": ["#6"],
        "spe 71": ["#6"],
        "eed": [],
        "xyzzy": [],
    }
    for typed, entries in searches.items():
        browser.fill("#search", typed)
        assert browser.run(found) == entries
    browser.fill("#search", "1d10")
    browser.click("#more")
    assert browser.text("#count").endswith(" 35") and len(browser.run(found)) == 35
    browser.fill("#search", "bo 71")
    browser.click("#results a")
    assert browser.text("#position") == "#6" and "71, needed under 35" in browser.text("#lines")
    browser.fill("#search", "#5")
    browser.press("Enter")
    assert browser.text("#position") == "#5"


def test_every_entry_number_is_a_link_and_the_replay_follows_the_contents(browser, demo):
    show(browser, demo)
    unlinked = """(() => {
      const main = document.querySelector("main").cloneNode(true);
      for (const node of main.querySelectorAll("a, svg")) node.remove();
      return main.textContent.match(/#\\d+/g);
    })()"""
    assert browser.run(unlinked) is None
    browser.click("nav a[href='#session-2']")
    assert browser.text("#position") == "#28" and browser.run("scrollY") > 0
    browser.click(".lines.dead a")
    assert browser.text("#position") == "#39"
    browser.click("#back")
    assert browser.run("document.querySelector('nav').getBoundingClientRect().top") > 0


def test_a_creatures_sheet_is_shown_to_whoever_may_see_it(browser, demo):
    for options, entry, creatures in (
        ("", 33, []),
        ("", 38, ["the Rime Crawler"]),
        ("", 39, ["the Rime Crawler"]),
        ("", 40, []),
        ("--warden", 33, ["the Rime Crawler [secret]"]),
    ):
        show(browser, demo, options, f"#entry-{entry}")
        assert cards(browser)[4:] == creatures


def test_a_ships_sheet_is_shown_as_it_stood_to_whoever_may_see_it(browser, crew):
    ship = "--thrusters 40 --battle 50 --systems 35 --hull 2 --fuel 10"
    crew.do(f"ship add Heron {ship}", "damage heron 3", "pay heron 2kcr", f"ship add Jackal {ship} --hidden")
    crew.do(f"ship add Slip {ship}", "undo", "reveal jackal")
    shown = """Object.fromEntries([...document.querySelectorAll(".card:has(.hull)")].map((card) => [
      card.querySelector(".name").textContent,
      ["hull", "megadamage", "fuel", "conditions", "holdings"].map(
        (field) => card.querySelector(`[data-field=${field}]`).textContent),
    ]))"""
    new, hit = ["2", "0", "10", "", ""], ["0", "1", "10", "Fuel leak", "Credits: 2kcr"]
    for options, entry, ships in [
        ("", 3, {}),
        ("", 4, {"Heron": new}),
        ("", 8, {"Heron": hit}),
        ("", 10, {"Heron": hit, "Jackal": new}),
        ("--warden", 8, {"Heron": hit, "Jackal [secret]": new, "Slip": new}),
    ]:
        show(browser, crew, options, f"#entry-{entry}")
        assert browser.run(shown) == ships


def test_focus_survives_a_step(browser, demo):
    show(browser, demo, fragment="#entry-45")
    browser.run("document.querySelector('.card summary').focus()")
    browser.press("ArrowRight")
    assert browser.text("#position") == "#46" and browser.run("document.activeElement.tagName") == "SUMMARY"
    browser.run("document.querySelector('#lines a').focus()")
    browser.press("ArrowRight")
    assert browser.run("document.activeElement.id") == "ruling"


def test_on_a_phone_targets_fit_a_finger_and_the_drawer_leaves_the_tapped_entry_in_sight(browser, demo):
    browser.resize(375, 700)
    show(browser, demo)
    moment = "document.querySelector('.moment[data-entries=\"36\"]')"
    drawer = "document.getElementById('replay').getBoundingClientRect().top"
    browser.run(f"scrollBy(0, {moment}.getBoundingClientRect().bottom - {drawer} + 5)")
    browser.click(".moment[data-entries='36'] .number a")
    assert browser.text("#position") == "#36" and "Mandibles" in browser.text("#lines")
    assert browser.run(f"{moment}.getBoundingClientRect().top") >= 0
    assert browser.run(f"{moment}.getBoundingClientRect().bottom <= {drawer}")
    browser.fill("#search", "a")
    sizes = browser.run(
        """[...document.querySelectorAll("a, button, input, summary")]
          .filter((target) => target.getClientRects().length)
          .map((target) => [target.textContent || target.id, target.offsetWidth, target.offsetHeight])"""
    )
    assert len(sizes) > 50 and [size for size in sizes if min(size[1:]) < 44] == []


def test_the_page_carries_the_verifier(page, demo):
    visit(page, demo, "--lang es")
    with page.expect_download() as saved:
        page.click("#verifier")
    saved.value.save_as(saved.value.suggested_filename)
    assert Path("verifier.html").read_text("utf-8") == verifier_page("es")


def test_a_card_shows_credits_items_and_debts_and_a_contractor_has_no_chart(page, crew):
    crew.do("pay ana 750", "give ana flashlight", "debt add ana 2kcr --to Vance", "hire Rook pilot -d 3,4")
    crew.do("ship add Heron --thrusters 35 --battle 45 --systems 40", "debt add heron 1mcr --to Ruiz")
    crew.do("debt pay heron 100kcr --to Ruiz --free")
    visit(page, crew)
    card = page.locator("#sheets .card").first.inner_text()
    assert all(text in card for text in ("Credits: 750cr", "flashlight", "Vance: 2kcr", "900kcr"))
    assert page.locator(".charts .name").all_inner_texts() == ["Ana", "Bo"]


@pytest.mark.parametrize("options", ["", "--warden --lang es", "--session 1"])
def test_the_story_starts_on_a_phones_first_screen(page, demo, options):
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, demo, options)
    first = page.locator(".moment").first.bounding_box()
    assert first["y"] + 40 < page.locator("#replay").bounding_box()["y"]


def test_the_first_tab_reaches_the_search_and_so_does_a_slash(page, demo):
    visit(page, demo)
    page.keyboard.press("Tab")
    page.keyboard.type("bo")
    page.focus("#verifier")
    page.keyboard.type("/ fear")
    assert page.input_value("#search") == "bo fear"
