"""The players' page on a small phone, when the network fails or a thumb slips."""

import os
import re

import pytest

from tests.support.terminal import Terminal

SMALL = {"width": 320, "height": 568}
LINES = "**/api/lines?*"


@pytest.fixture
def ana(host, crew, phone):
    crew.do("pay ana 1000", "equip ana revolver --loaded 2", "give ana stimpak", "give ana magazine")
    return phone(host.url, **SMALL).sit("Ana")


def pay_bo(ana):
    ana.tap("Credits")
    ana.tap("Bo", "dialog")
    ana.page.get_by_label("Amount").fill("400")
    ana.tap("Pay", "dialog")


def deliver(host, request):
    headers = {"Authorization": request.headers["authorization"]}
    return host.request("POST", "/api/lines", headers=headers, content=request.post_data)


def cut(route):
    route.abort()


def test_a_payment_is_shown_as_recorded_when_its_entry_cannot_be_fetched(ana, crew):
    ana.page.route("**/api/entries/*", cut)
    pay_bo(ana)
    ana.sees("“Pay · 400 → Bo” is recorded, as entry 8", "dialog")
    assert "again" not in ana.text("dialog") and crew.sheet("ana")["credits"] == 600


def test_a_payment_whose_answer_was_lost_is_found_in_the_log_after_a_reload(ana, host, crew):
    def lose_the_answer(route):
        assert deliver(host, route.request).is_success
        route.abort()

    ana.page.route(LINES, lose_the_answer)
    ana.page.route("**/api/withdrawals?*", cut)
    pay_bo(ana)
    assert ana.in_view("No answer came for “Pay · 400 → Bo”")
    pay_bo(ana)
    ana.sees("Nothing was sent", "dialog")
    ana.page.reload()
    ana.page.unroute("**/api/withdrawals?*")
    assert "Entry 8" in ana.result()
    assert crew.sheet("ana")["credits"] == 600 and not ana.text("#notices")


def test_a_lost_payment_is_not_offered_again_once_the_warden_has_recorded_more(ana, host, crew):
    lost = []
    ana.page.route(LINES, lambda route: (lost.append(route.request), route.abort()), times=1)
    pay_bo(ana)
    ana.sees("Send it again", "#notices")
    crew.do("pay bo 400 --from ana", "save ana fear")
    assert ana.in_view("“Pay · 400 → Bo” was not recorded. The Warden may have")
    assert "Send it again" not in ana.text("#notices")
    assert deliver(host, lost[0]).status_code == 422
    assert "Fear Save" in ana.settle("Fear Save", 12)
    assert crew.sheet("ana")["credits"] == 600


def test_a_lost_payment_can_be_sent_again_while_nothing_else_has_happened(ana, crew):
    ana.page.route(LINES, cut, times=1)
    pay_bo(ana)
    ana.tap("Send it again")
    ana.result()
    assert crew.sheet("ana")["credits"] == 600


def test_the_large_button_records_typed_faces(ana, crew):
    ana.tap("Strength")
    ana.page.locator(".faces input").fill("17")
    ana.page.locator("dialog .big").click()
    ana.result()
    assert crew.json("log")[-1]["command"]["dice"] == [17]

    crew.do("save ana fear --adv")
    ana.tap("My dice")
    ana.page.locator(".faces input").first.fill("17")
    ana.page.locator("dialog .big").click()
    ana.sees("Type a number for each die")
    assert len(crew.json("owed")) == 1


def test_notices_stay_in_view_when_scrolled_and_under_a_drawer(ana, host, crew):
    crew.do("backup old.mledger", "note Later")
    assert ana.checked(8)
    ana.page.evaluate("scrollTo(0, 9999)")
    os.replace("old.mledger", crew.where)
    assert ana.in_view("The log has been changed") and ana.page.evaluate("scrollY") > 100
    ana.tap("Understood")
    host.stop()
    assert ana.in_view("Offline since") and ana.page.evaluate("scrollY") > 100
    ana.tap("Strength")
    assert ana.in_view("Offline since")
    ana.tap("Close", "dialog")
    assert ana.in_view("Offline since")


def test_a_hanging_network_is_told_before_any_request_is_given_up(ana, crew):
    held = []
    ana.page.route(LINES, lambda route: held.append(route))
    pay_bo(ana)
    assert ana.in_view("Waiting for the Warden's machine")
    held.pop().continue_()
    ana.result()

    ana.page.route("**/api/live?*stamp=*", lambda route: held.append(route))
    crew.do("note Later")
    assert ana.in_view("Waiting for the Warden's machine") and "wait=5" in held[0].request.url


@pytest.mark.parametrize(
    ("taps", "item"),
    [(["stimpak", "Drop"], "stimpak"), (["stimpak", "Use"], "stimpak"), (["Reload"], "magazine")],
)
def test_losing_an_item_takes_a_second_tap(ana, crew, taps, item):
    def count():
        return sum(held["count"] for held in crew.sheet("ana")["items"] if held["id"] == item)

    for name, where in zip(taps, ("#sheet", "dialog"), strict=False):
        ana.tap(name, where)
    ana.sees("Cancel", "dialog")
    assert count() == 1
    ana.confirm()
    ana.result()
    assert count() == 0


def test_drop_is_off_once_someone_is_chosen(ana):
    ana.tap("stimpak", "#sheet")
    ana.tap("Bo", "dialog")
    assert ana.page.get_by_role("button", name="Drop").is_disabled()


@pytest.mark.parametrize(
    "correction", ["void 8 --reason Slip", "amend 8 'check ana speed -d 17' --reason Slip"]
)
def test_an_open_result_is_struck_out_when_it_is_corrected(ana, crew, correction):
    ana.tap("Strength")
    ana.type_faces(17)
    ana.sees("SUCCESS", ".result")
    crew.do(correction)
    ana.sees("#9", ".result.struck")
    crew.do("undo")
    ana.sees("SUCCESS", ".result:not(.struck)")


def test_a_dead_characters_weapon_can_be_handed_over(ana, crew):
    crew.do("set ana status dead --reason Eaten")
    ana.sees("out of play")
    assert not re.search("Attack|Reload|unarmed", ana.text("#sheet"))
    ana.tap("revolver", "#sheet")
    ana.tap("Bo", "dialog")
    ana.tap("Hand over")
    ana.result()
    assert [(weapon["id"], weapon["shots"]) for weapon in crew.sheet("bo")["weapons"]] == [("revolver", 2)]


def test_the_warden_hands_seats_back_with_one_key_each(host, crew, phone):
    old = host.sit("ana")
    host.sit("bo")
    phones, codes = {}, {}
    for name in ("Ana", "Bo"):
        phones[name] = one = phone(host.url, **SMALL)
        one.page.locator(".card", has_text=name).get_by_role("button", name="This is my seat").click()
        one.sees("Your number is")
        codes[name] = re.search(r"Your number is (\d{4})", one.text())[1]
    assert host.request("GET", "/api/table", old).status_code == 200
    with Terminal("play", rows=60) as warden:
        for name in ("Bo", "Ana"):
            warden.until(f"A phone showing {codes[name]} asks for {name}'s seat. Ctrl-Y")
            warden.ready()
            warden.press("\x19")
            phones[name].sees(name, "#sheet")
    assert host.request("GET", "/api/table", old).status_code == 401


def test_a_phone_that_asked_for_a_seat_takes_it_when_it_is_freed(host, crew, phone):
    host.sit("ana")
    ana = phone(host.url)
    ana.tap("This is my seat")
    ana.sees("Your number is")
    crew.do("seats free ana")
    ana.sees("Ana", "#sheet")
