"""A character's sheet as a printable page."""

import re
from pathlib import Path

import pytest

from ledger.words import catalogue


def write(table, who, lang="en"):
    table.do(f"sheet {who} --format html --lang {lang} -o sheet.html")


def printed_pages(page, paper):
    page.goto(Path("sheet.html").resolve().as_uri())
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_it_has_the_whole_sheet_and_users_text_stays_text(browser, table):
    name = "<img src=x onerror=alert(1)>"
    table.add(name, "--class marine --player Jo --skill firearms --armor vaccsuit --weapon revolver", fear=41)
    table.do("condition add all overwhelmed --for 5m", "damage all 8", "save all body")
    table.do(
        "pay all 1400",
        "give all rope --count 2",
        "debt add all 50 --to Vash",
        "set all patch Ouch --reason x",
    )
    write(table, "all", "es")
    browser.visit("sheet.html")
    assert browser.text("h1") == name and browser.run("document.images.length") == 0
    shown = browser.run("document.body.textContent")
    for fact in ("personaje de Jo", "Miedo41", "Salud7/12", "Armas de fuego", "revólver: 1d10+1", "Agobio"):
        assert fact in shown
    assert all(
        fact in shown
        for fact in (
            "Protección 0/3",
            "5 min",
            "1,4kcr",
            "2 × rope",
            "Vash: 50cr",
            "Ouch",
            "Salvación de Cuerpo",
        )
    )


@pytest.mark.parametrize("count", [0, 11, 33, 84, 150])
def test_it_prints_on_one_page_however_full_it_is(page, table, count):
    table.add("W" * 200, "--skill firearms --weapon revolver")
    lines = (
        f"condition add all 'A trouble with a long name, which is number {n} of them' --custom"
        for n in range(count)
    )
    Path("troubles.txt").write_text("\n".join(["note x", *lines]))
    table.do("run troubles.txt")
    write(table, "all")
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]
    assert page.get_by_text("A trouble").count() == count


@pytest.mark.parametrize("lang", ["en", "es"])
def test_all_the_gear_that_there_is_fits_a_characters_page_and_a_ships(page, table, lang):
    table.add("Ana", "--skill firearms --skill hacking")
    table.do("ship add Perpetua --thrusters 41 --battle 30 --systems 35")
    ids = [key.removeprefix("item.") for key in catalogue("en", "recap") if key.startswith("item.")]
    lines = [f"give {who} {id} --count 2" for who in ("ana", "perpetua") for id in ids]
    Path("gear.txt").write_text("\n".join(lines))
    table.do("run gear.txt")
    for who in ("ana", "perpetua"):
        write(table, who, lang)
        assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]
        assert page.inner_text("body").count("2 ×") > 45


@pytest.mark.parametrize("sentences", [34, 74, 170])
def test_one_long_text_flows_over_the_columns(page, table, sentences):
    table.add("Ana", f"--bio '{'She was born on a hauler, and left it in a hurry. ' * sentences}'")
    write(table, "ana")
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_a_group_gets_a_page_each_and_a_hidden_creature_none_for_players(page, crew):
    crew.do("npc add Lurker 'C:55 Talons 2d10 I:45 W:2' --hidden")
    write(crew, "ana,bo,lurker")
    assert printed_pages(page, "Letter") == 3 and page.locator("h1").last.inner_text() == "Lurker [secret]"
    assert "lurker" in crew.refuse("sheet lurker --format html --players")


@pytest.mark.parametrize("options", ["", "-o sheets.html", "--format html"])
def test_all_the_sheets_of_an_empty_crew_are_refused_for_that_reason(table, options):
    assert "No player character is active" in table.refuse(f"sheet all {options}")


def test_a_ship_has_a_sheet_too(page, table):
    table.do("ship add Perpetua --thrusters 41 --battle 30 --systems 35 --class II --hull 2 --fuel 7")
    write(table, "perpetua")
    assert printed_pages(page, "Letter") == 1
    shown = page.evaluate("document.body.textContent")
    assert all(fact in shown for fact in ("Class II ship", "Thrusters41", "Hull2/2", "Fuel7"))
