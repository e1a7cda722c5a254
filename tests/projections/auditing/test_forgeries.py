"""Histories that were edited and sealed afresh. Ana and Bo are entries 2 and 3."""

import pytest

from ledger.history.schema import SCHEMA
from tests.support.driver import Table
from tests.support.forge import opened, reseal

CRAWLER = 'npc add Crawler "C:65 Claws 2d10 DMG I:55 W:3(20)" --hidden'
HUSH = "note hush --secret"


class Forger:
    """The export of a table, to edit. `audit` seals it afresh."""

    def __init__(self, table, warden):
        table.do(f"export -o copy.jsonl --force {'--warden' * warden}")
        self.entries = opened("copy.jsonl")

    def rows(self, number):
        return self.entries[number - 1]["rows"]

    def data(self, number, topic):
        return next(row[3] for row in self.rows(number) if row[2] == topic)

    def drop(self, number, topic):
        self.rows(number)[:] = [row for row in self.rows(number) if row[2] != topic]

    def add(self, number, stream, topic, **data):
        earlier = [row[1] for n in range(1, number + 1) for row in self.rows(n) if row[0] == stream]
        self.rows(number).append([stream, max(earlier) + 1, topic, data])

    def withhold(self, number):
        opening = self.data(number, "entry.opened")
        del opening["command"], opening["read"]
        opening["schema"] = SCHEMA
        self.entries[number - 1]["withheld"] = "0" * 64

    def audit(self, options=""):
        return Table(reseal(self.entries, "forged.jsonl")).run(f"audit {options}")

    def unexplained(self, options=""):
        result = self.audit(f"--json {options}")
        found = [f["entry"] for f in result.json["findings"] if f["verdict"] == "unexplained"]
        assert result.status == bool(found)
        return found

    def changes(self, number):
        [finding] = (
            f for f in self.audit("--json").json["findings"] if f["entry"] == number and "changes" in f
        )
        return [tuple(change.values()) for change in finding["changes"]]


def flip(forger, number):
    forger.data(number, "save.rolled")["outcome"] = "success"
    forger.drop(number, "stress.changed")


@pytest.mark.parametrize("version", ["rules", "schema"])
@pytest.mark.parametrize("options", ["", "--session 1"])
def test_a_version_that_we_do_not_know_is_no_excuse(crew, version, options):
    crew.do("session start", "save ana fear -d 85")
    forger = Forger(crew, warden=True)
    flip(forger, 5)
    forger.data(5, "entry.opened")[version] = 99
    result = forger.audit(options)
    assert result.status == 3 and "Upgrade" in result.err


@pytest.mark.parametrize("options", ["", "--session 1"])
@pytest.mark.parametrize(("claim", "flipped"), [(None, True), (None, False), (2, False)])
def test_an_entry_cannot_leave_its_game_session(crew, claim, flipped, options):
    crew.do("session start", "save ana fear -d 85", "session end", "session start")
    forger = Forger(crew, warden=True)
    if flipped:
        flip(forger, 5)
    forger.data(5, "entry.opened")["session"] = claim
    assert forger.unexplained(options)[0] == 5


@pytest.mark.parametrize("warden", [True, False])
@pytest.mark.parametrize(
    ("line", "command", "read"),
    [
        ("stress ana 2", {"who": "bo"}, {"who:bo": ["c2"]}),
        ("stress ana 2", {"who": "all"}, {"who:all": ["c2"]}),
        ("save ana miedo -d 5", {"stat": "cordura"}, {"who:ana": ["c2"], "field:cordura": "fear"}),
        (
            "rules set equal_succeeds yes",
            {"option": "cover"},
            {"option:cover": "equal_succeeds", "value:": True},
        ),
        ("rules set equal_succeeds yes", {"value": "no"}, {"value:": True}),
        ('npc add Rat "C:90 I:10 W:1"', {"line": "C:10 I:10 W:1"}, None),
    ],
)
def test_a_stored_meaning_must_be_one_that_the_word_could_have_had(crew, line, command, read, warden):
    crew.do(HUSH, "stress bo 0", line)
    forger = Forger(crew, warden)
    opening = forger.data(6, "entry.opened")
    opening["command"].update(command)
    opening["read"] = read or opening["read"]
    assert forger.unexplained() == [6]


def test_a_name_that_has_changed_hands_is_not_taken_from_memory(crew):
    crew.do("stress ana 1", "rename ana Cy", "rename bo Ana", "stress cy 1")
    forger = Forger(crew, warden=True)
    forger.data(7, "entry.opened").update(
        command={"do": "stress", "who": "ana", "amount": "1"}, read={"who:ana": ["c2"]}
    )
    assert forger.unexplained() == [7]


def dead_and_stronger(forger, number, **cause):
    forger.withhold(number)
    forger.add(number, "c2", "status.changed", before="active", after="dead", **cause)
    forger.add(number, "c3", "sheet.changed", field="combat", before=35, after=90, **cause)


@pytest.mark.parametrize(("earlier", "cause"), [("note open", {"cause": "save"}), (HUSH, {})])
def test_a_change_that_no_secret_could_have_caused_is_unexplained(crew, earlier, cause):
    crew.do(earlier, "save ana fear -d 12")
    forger = Forger(crew, warden=False)
    dead_and_stronger(forger, 5, **cause)
    assert forger.unexplained() == [5]


def test_any_other_change_in_a_withheld_entry_is_named_as_taken_on_trust(crew):
    crew.do(HUSH, "save ana fear -d 12")
    forger = Forger(crew, warden=False)
    dead_and_stronger(forger, 5, cause="save")
    assert forger.changes(5) == [("Ana", "status", "active", "dead"), ("Bo", "combat", 35, 90)]
    assert "Taken on trust: Bo · Combat 35 → 90" in forger.audit().out


def test_an_honest_hit_from_something_unseen_is_taken_on_trust(crew):
    crew.do(CRAWLER, "attack crawler ana -d 12,4,5")
    forger = Forger(crew, warden=False)
    assert forger.changes(4) == []
    assert forger.changes(5) == [("Ana", "health", 12, 3), (None, "fight", None, {"began": 0})]


@pytest.fixture
def void_behind_a_secret(crew):
    crew.do("stress ana 5", HUSH, "stress ana 1", "void 4 --reason wrong --accept")
    return Forger(crew, warden=False)


def test_an_honest_void_behind_a_secret_needs_no_trust(void_behind_a_secret):
    assert (void_behind_a_secret.unexplained(), void_behind_a_secret.changes(7)) == ([], [])


def _more_stress(forger):
    forger.data(7, "entry.retold")["events"][0][2].update(after=9, amount=7)
    forger.data(7, "sheet.corrected")["after"] = 9


@pytest.mark.parametrize(
    "forgery",
    [
        lambda forger: forger.add(7, "c3", "sheet.corrected", field="combat", before=35, after=90),
        lambda forger: forger.add(7, "c2", "status.changed", before="active", after="dead", cause="save"),
        lambda forger: forger.data(7, "sheet.corrected").update(after=2),
        lambda forger: [forger.drop(7, topic) for topic in ("entry.retold", "sheet.corrected")],
        _more_stress,
    ],
)
def test_a_void_behind_a_secret_does_only_what_follows_from_it(void_behind_a_secret, forgery):
    forgery(void_behind_a_secret)
    assert void_behind_a_secret.unexplained() == [7]


@pytest.mark.parametrize("place", range(3))
def test_an_unrelated_secret_does_not_excuse_a_revealed_failure_without_its_stress(crew, place):
    lines = ["save ana fear --secret -d 85", f"reveal {4 + (place == 0)}"]
    lines.insert(place, HUSH)
    crew.do(*lines)
    forger, reveal = Forger(crew, warden=False), 6 - (place == 2)
    forger.drop(reveal, "stress.changed")
    assert forger.unexplained() == [reveal]


def test_a_creature_is_revealed_with_the_numbers_that_it_was_added_with(crew):
    crew.do(CRAWLER, HUSH, "reveal crawler")
    forger = Forger(crew, warden=False)
    forger.data(6, "character.revealed")["state"]["combat"] = 95
    assert forger.unexplained() == [6]


def test_what_a_withheld_entry_did_to_a_revealed_creature_is_named(crew):
    crew.do(CRAWLER, 'npc add Mother "C:70 I:70 W:2" --hidden', "attack mother crawler --damage 5 -d 12")
    crew.do("reveal crawler")
    assert Forger(crew, warden=False).changes(7) == [("Crawler", "health", 20, 15)]


@pytest.mark.parametrize(
    ("line", "topic", "change"),
    [
        ("attack raider tug --damage 3 -d 10", "ship.hit", {"through": 0}),
        ("attack raider tug --damage 3 -d 10", "sheet.changed", {"after": 2}),
        ("attack tug raider --damage 3 -d 10", "ship.rolled", {"outcome": "failure"}),
        ("pay ana 5 --from raider --reason loan", "credits.moved", {"after": 50}),
    ],
)
def test_what_a_hidden_ship_does_in_public_must_agree_with_its_own_figures(crew, line, topic, change):
    stats = "--thrusters 40 --battle 30 --systems 50 --hull 2"
    crew.do(f"ship add Tug {stats}", f"ship add Raider {stats} --hidden", line)
    forger = Forger(crew, warden=False)
    assert forger.unexplained() == []
    forger.data(6, topic).update(change)
    assert forger.unexplained() == [6]


def test_a_hiring_excuses_no_change_to_the_crew(crew):
    crew.do("hire Pim pilot --loyalty 20 --motivation spy")
    forger = Forger(crew, warden=False)
    forger.add(4, "c2", "stress.changed", before=2, after=3, amount=1)
    assert forger.unexplained() == [4]


@pytest.mark.parametrize(
    ("setting", "passing", "stream"),
    [
        ("set ana bleeding 3 --reason x", "round", "c2"),
        ("set ana bleeding 3 --reason x", "round 2", "c2"),
        ("counter set Air 5 --every 1h", "wait 2h", "counter5"),
        ("hire Pim pilot --loyalty 30", "wait 5y", "c5"),
    ],
)
def test_a_secret_counter_does_not_excuse_what_time_left_undone(crew, setting, passing, stream):
    crew.do("counter set Bomb 6 --secret", setting, passing, "export -o players.jsonl")
    assert 6 not in dict(Table("players.jsonl").findings())
    entries = opened("players.jsonl")
    entries[5]["rows"] = [row for row in entries[5]["rows"] if row[0] != stream]
    assert "#6   UNEXPLAINED" in Table(reseal(entries, "forged.jsonl")).run("audit").out
