"""What a seat may do, tried without any HTTP."""

import re

import pytest

from cli.language.signatures import all_commands, fields_of, value_type
from cli.seats.acting import Stale, act
from cli.seats.permissions import Forbidden, allowed
from cli.seats.register import Register
from ledger import Ledger, Refused
from ledger.engine.command import COMMANDS, Command
from ledger.game.story.notes import Note
from projections import View
from projections.telling.command_lines import flag_of

DICE = {"dice", "total", "roll"}
# As docs/guide/phones.md lists them. Each also takes `note`.
OPEN = {
    "check": {"who", "stat", "skill", *DICE},
    "save": {"who", "stat", "skill", *DICE},
    "panic": {"who", "trauma", *DICE},
    "settle": {"who", "which", "choice", *DICE},
    "vitals": {"who", *DICE},
    "attack": {"who", "target", "weapon", "skill", *DICE},
    "fire": {"who", "weapon", "shots"},
    "reload": {"who", "weapon"},
    "use": {"who", "item", "on", "weapon", *DICE},
    "drop": {"who", "item", "count"},
    "give": {"who", "item", "count", "from_", "all"},
    "pay": {"who", "amount", "from_", *DICE},
    "roll": {"expr", *DICE},
    "note": {"text", "who"},
    "say": {"text", "who"},
    "whisper": {"who", "text"},
}
SAMPLES = {bool: True, int: 7, str: "Ana", Command: Note("x"), dict: {}}


@pytest.fixture
def seat(crew):
    """Sends a line as Ana's player, and returns its entry."""
    with Ledger.open(crew.where) as ledger:
        taken = Register(ledger).take(View(ledger, players=True), "ana")
        yield lambda line, **more: crew.json(f"show {act(ledger, taken, line, **more)}")


def refused(crew, seat, line, kind=Refused, **more):
    before = crew.json("checkpoint")
    with pytest.raises(kind) as refusal:
        seat(line, **more)
    assert crew.json("checkpoint") == before
    return refusal.value


def sample(kind, *extra):
    """A command with what it cannot do without, and some more fields. Ana is whoever it names."""
    needed = [field for field in kind.fields if not hasattr(kind, field)]
    giver = ["from_"] if kind.words in ("give", "pay") else []
    fields = {name: kind.fields[name] for name in (*needed, *giver, *extra)}
    values = {name: SAMPLES[field.types[0]] for name, field in fields.items()}
    return kind(**{name: [value] if fields[name].many else value for name, value in values.items()})


def test_every_command_and_option_is_closed_but_those_listed(crew):
    opened = {}
    with Ledger.open(crew.where) as ledger:
        world = View(ledger, players=True).world
        for name, kind in COMMANDS.items():
            for field in kind.fields:
                try:
                    allowed(world, world.crew()[0], sample(kind, field))
                except Forbidden:
                    continue
                opened.setdefault(name, set()).add(field)
    assert opened == {name: {*fields, "note"} for name, fields in OPEN.items()}


def test_no_line_of_a_closed_command_or_option_is_recorded(crew, seat):
    def words(name, field):
        type = fields_of(name)[field].types[0]
        value = "es" if field == "lang" else {Command: '"note x"', int: "2"}.get(type, "Ana")
        return [] if type is bool else [value]

    tried, before = 0, crew.json("checkpoint")
    for name in all_commands():
        kind = value_type(name)
        needed = [field for field in kind.fields if not hasattr(kind, field)]
        closed = [f for f in fields_of(name) if f not in (*OPEN.get(name, ()), "note", "json", "lang")]
        for extra in closed if name in OPEN else [None, *closed]:
            fields = dict.fromkeys(filter(None, (*needed, extra)))
            options = [[f"{flag_of(f)}={v}" for v in words(name, f)] or [flag_of(f)] for f in fields]
            options = [
                option[0] for f, option in zip(fields, options, strict=True) if f not in kind.positional
            ]
            given = [field for field in kind.positional if field in fields]
            values = [word for field in kind.positional[: len(given)] for word in words(name, field)]
            line = " ".join([name, *options, "--", *values])
            # An amendment's own command is looked into first, and may be found wanting.
            with pytest.raises(Refused if name == "amend" else Forbidden):
                seat(line)
            tried += 1
    assert tried > 500 and crew.json("checkpoint") == before


def test_a_new_command_is_closed(crew):
    fields = {"who": "str"}
    salute = type("Salute", (Command,), {"__annotations__": fields, "words": "salute"})
    with Ledger.open(crew.where) as ledger, pytest.raises(Forbidden):
        world = View(ledger, players=True).world
        allowed(world, world.crew()[0], salute("Ana"))


@pytest.mark.parametrize(
    "line",
    [
        "bo fear 12",
        "all fear",
        "save ana,bo fear -d 1,2",
        "ana fear + 12 13",
        "ana fear secret 12",
        "note Boo --who bo",
        "attack bo ana",
        "attack ana bo --weapon 'pulse rifle' -d 95",
        "reload ana revolver",
        "give ana stimpak",
        "give ana flashlight --from bo",
        "give all flashlight --from ana",
        "use bo flashlight",
        "drop bo flashlight",
        "pay ana 100",
        "pay ana 100 --from bo",
        "rules load house.toml",
        "run script.txt",
        "undo",
    ],
)
def test_a_seat_acts_only_for_itself_and_with_what_it_has(crew, seat, line):
    crew.json("give all flashlight")
    crew.json("pay all 500")
    refused(crew, seat, line, Forbidden)


def test_a_seat_cannot_type_the_faces_of_another_players_roll(crew, seat):
    crew.json("give ana explosives")
    assert "another player" in str(refused(crew, seat, "use ana explosives --on bo -d 99", Forbidden))
    seat("use ana explosives --on bo")
    assert [(owed["character"], owed["stat"]) for owed in crew.json("owed")] == [("Bo", "body")]


def test_a_seats_roll_leaves_another_players_owed(crew, seat):
    crew.do("give ana explosives", "dice players")
    seat("use ana explosives --on bo --roll")
    assert [(owed["character"], owed["stat"]) for owed in crew.json("owed")] == [("Bo", "body")]
    assert crew.json("audit")["ok"]


def test_gear_and_credits_change_hands_and_are_never_made(crew, seat):
    def holdings():
        with Ledger.open(crew.where) as ledger:
            return [
                (s.get("credits"), s.get("items", {}).get("stimpak", {}).get("count"))
                for s in View(ledger).sheets()
            ]

    for line in ("give ana stimpak --count 3", "pay ana 500", "damage ana 8"):
        crew.json(line)
    for line in ("give bo stimpak --from ana", "pay bo 200 --from ana", "use ana stimpak -d 5,2"):
        assert seat(line)["by"] == "Ana"
    assert holdings() == [(300, 1), (200, 1)]
    assert crew.sheet("ana")["health"] == 12 - 8 + 5
    for line in (
        "give bo stimpak --from ana --count 2",
        "give bo stimpak --from ana --count=-1",
        "give bo crowbar --from ana",
        "pay bo 301 --from ana",
        "pay --from ana -- bo -100",
        "pay ana 100 --from ana",
        "drop ana stimpak --count=-5",
        "use ana automed",
    ):
        refused(crew, seat, line)


def test_reloading_makes_no_weapon(crew, seat):
    crew.do("equip ana 'pulse rifle'", "equip ana 'frag grenade' --loaded 0", "give ana magazine")
    for line in ("use ana magazine --on bo --weapon 'pulse rifle'", "use ana magazine --weapon grenade"):
        assert "out of nothing" in str(refused(crew, seat, line, Forbidden))
    crew.do("drop ana magazine")
    assert "out of nothing" in str(refused(crew, seat, "reload ana grenade", Forbidden))


def test_an_owed_attack_is_no_way_to_another_weapon(crew, seat):
    crew.do('npc add Drone "C:30 I:30 W:9(90)"', "equip ana crowbar", "attack ana drone")
    refused(crew, seat, "attack ana drone --weapon 'smart rifle' -d 12", Forbidden)


def test_an_owed_attack_keeps_the_damage_that_the_warden_called(crew, seat):
    crew.do('npc add Drone "C:30 I:30 W:9(90)"', "equip ana 'combat shotgun'")
    crew.do("check ana combat", "attack ana drone --range long")
    assert "already called" in str(refused(crew, seat, "attack ana drone -d 12"))
    seat("ana combat 12")
    seat("attack ana drone -d 12")
    # At Long range a shotgun deals 1d10, and not 4d10.
    assert [owed["dice"] for owed in crew.json("owed")] == [[10]]


@pytest.mark.parametrize("dice", ["table", "app"])
@pytest.mark.parametrize("payment", ["bo 1d10", "ana 1d10", "bo 0", "osei 0"])
def test_a_seat_pays_a_plain_sum(crew, seat, dice, payment):
    crew.do("pay ana 500", "hire Osei doctor -d 5,6", f"dice {dice}")
    refused(crew, seat, f"pay {payment} --from ana")


def test_a_seat_pays_a_contractor_short(crew, seat):
    crew.do("pay ana 500", "hire Osei doctor -d 5,6", "dice players")
    seat("pay osei 100 --from ana")
    assert crew.sheet("ana")["credits"] == 400


@pytest.mark.parametrize("line", ["", "# a comment"])
def test_a_line_with_no_words_is_only_bad_input(crew, seat, line):
    assert not isinstance(refused(crew, seat, line), Forbidden)


@pytest.mark.parametrize(
    "line",
    [
        "pay bo 501 --from ana",
        "reload ana",
        "attack ana bo",
        "drop ana magazine",
        "drop ana revolver --count 2",
    ],
)
def test_a_refusal_offers_no_remedy_that_is_the_wardens(crew, seat, line):
    crew.do("pay ana 500", "equip ana revolver --loaded 0", "give ana magazine", "drop ana magazine")
    refusal = refused(crew, seat, line)
    assert "Ana" in str(refusal) and not re.search("`|--", refusal.text("en") + refusal.text("es"))


def test_a_seat_is_told_why_words_that_read_like_a_secret_are_refused(crew, seat):
    assert "begin the line with `say`" in str(refused(crew, seat, 'note "SECRET: I took the key"'))
    assert not seat('say "SECRET: I took the key"')["secret"]


def test_a_seats_entry_says_who_recorded_it(crew, seat):
    crew.do("save all fear")
    entry = seat("ana fear 77")
    assert (entry["by"], entry["events"][0]["outcome"]) == ("Ana", "critical_failure")
    assert crew.json("show 4")["by"] is None
    assert "Ana's player" in crew.do("show 5") and "Ana's player" in crew.do("log --last 1")
    assert crew.json("audit")["ok"]
    crew.do("skill add ana firearms")
    seat("ana combat firearms 12")
    assert "Ana's player" in crew.do("audit --discretion")


def test_a_roll_button_settles_the_roll_that_it_names_or_nothing(crew, seat):
    crew.do("save ana fear", "save ana body")
    with Ledger.open(crew.where) as ledger:
        fear, body = View(ledger).sheets()[0]["owed"]
    refused(crew, seat, "save ana fear -d 12", owed=body)
    assert [e["stat"] for e in seat("settle ana -d 12", owed=body)["events"] if "stat" in e] == ["body"]
    refused(crew, seat, "settle ana -d 12", Stale, owed=body)
    crew.do("waive ana --reason 'Never mind'")
    refused(crew, seat, "save ana fear --roll", Stale, owed=fear)


def test_a_key_records_once_and_is_the_seats_own(crew, seat):
    crew.do("note Hush --secret --key one", "save ana fear")
    first = seat("12", key="one")
    crew.do("note Meanwhile")
    assert seat("12", key="one") == first
    assert "another line" in str(refused(crew, seat, "ana fear 13", key="one"))
    assert len(crew.json("log")) == 7
