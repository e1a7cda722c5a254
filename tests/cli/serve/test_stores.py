"""What a player may take and buy."""

import pytest

from cli.seats.acting import act
from cli.seats.permissions import Forbidden
from cli.seats.register import Register
from ledger import Ledger, Refused
from projections import View


@pytest.fixture
def ana(crew):
    crew.do("stash add Locker", "ship add Tug --thrusters 1 --battle 1 --systems 1")
    crew.do("give locker,tug,bo stimpak --count 2", "pay locker,tug 100", "pay ana 1kcr")
    with Ledger.open(crew.where) as ledger:
        seat = Register(ledger).take(View(ledger, players=True), "ana")
        yield lambda line: act(ledger, seat, line)


def test_a_seat_takes_from_a_stash_and_from_the_ship_that_it_is_aboard(crew, ana):
    ana("give ana stimpak --from locker --all")
    with pytest.raises(Forbidden):
        ana("pay ana 40 --from tug")
    crew.do("move ana tug")
    ana("pay ana 40 --from tug")
    assert (crew.sheet("ana")["items"], crew.sheet("ana")["credits"]) == (
        [{"id": "stimpak", "count": 2}],
        1040,
    )


@pytest.mark.parametrize(
    "line", ["give bo stimpak --from locker", "give ana stimpak --from bo", "pay tug 1 --from locker"]
)
def test_a_seat_takes_only_for_itself_and_never_from_a_crewmate(ana, line):
    with pytest.raises(Forbidden):
        ana(line)


@pytest.mark.parametrize(
    ("line", "has"),
    [("give ana stimpak --count 3 --from locker", "2"), ("pay ana 101 --from locker", "100cr")],
)
def test_a_seat_takes_no_more_than_there_is(ana, line, has):
    with pytest.raises(Refused, match=f"Locker has .*{has}") as refusal:
        ana(line)
    assert "--reason" not in str(refusal.value)


def test_a_seat_buys_only_for_itself_at_list_price_while_a_shop_is_open(crew, ana):
    with pytest.raises(Forbidden, match="No shop"):
        ana("buy ana revolver")
    crew.do("shop open")
    for line in (
        "buy bo flashlight",
        "buy ana revolver --price 1",
        "buy ana flashlight --from locker",
        'buy ana "Revolver (9d10 DMG)"',
        "buy ana vaccsuit",
    ):
        with pytest.raises(Refused):
            ana(line)
    ana("buy ana revolver")
    assert crew.sheet("ana")["credits"] == 250


def test_a_phone_buys_stows_and_takes(host, crew, phone):
    crew.do("stash add Locker", "pay ana 100", "shop open")
    ana = phone(host.url, width=320).sit("Ana")
    ana.tap("Shop", "#sheet")
    ana.page.get_by_label("Find an item").fill("flash")
    ana.tap("flashlight", "dialog")
    ana.tap("Buy", "dialog")
    ana.result()
    ana.tap("flashlight", "#sheet")
    ana.tap("Locker", "dialog")
    ana.tap("Hand over", "dialog")
    ana.result()
    assert crew.sheet("locker")["items"] == [{"id": "flashlight", "count": 1}]
    ana.tap("Locker", "#sheet")
    ana.tap("flashlight", "dialog")
    ana.tap("Take", "dialog")
    ana.result()
    assert (crew.sheet("ana")["items"], crew.sheet("ana")["credits"]) == (
        [{"id": "flashlight", "count": 1}],
        70,
    )
