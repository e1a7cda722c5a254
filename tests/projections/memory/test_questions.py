"""What a table asks between game sessions, on a campaign of ten game sessions, in both languages."""

import pytest

from ledger import Ledger
from projections import Memory, View
from tests.support.driver import Table

WORDS = {
    "en": {
        "card": "red keycard", "short": "keycard", "station": "Prospero Station", "bar": "Cantina",
        "bio": "Runs the docks.", "said": "Xiang never sleeps, says the cook.", "old": "The Stranger",
        "seen": "A stranger watches from the gantry.", "promise": "Bring Hollis his daughter's tags",
        "job": "Find the survey team", "done": "survey", "secret": "Xiang reports to the company",
        "hum": "The reactor hums.", "word": "reactor", "nightmares": "nightmares", "stimpak": "stimpaks",
    },
    "es": {
        "card": "tarjeta roja", "short": "tarjeta", "station": "Estación Próspero", "bar": "Cantina",
        "bio": "Lleva los muelles.", "said": "Xiang no duerme nunca, dice el cocinero.", "old": "El Extraño",
        "seen": "Un extraño mira desde la pasarela.", "promise": "Llevar a Hollis las placas de su hija",
        "job": "Encontrar al equipo", "done": "equipo", "secret": "Xiang informa a la compañía",
        "hum": "El reactor zumba.", "word": "reactor", "nightmares": "pesadillas", "stimpak": "estimulantes",
    },
}  # fmt: skip
# One step for each game session. The label before a line is how the tests name its entry.
STORY = """
ship: ship add Magpie --thrusters 35 --battle 20 --systems 40 --hull 2 --fuel 9
board: move all magpie
flight: ship travel magpie 2w --to "{station}"

bar: move all {bar}
seen: note "{seen}"
met: npc add "{old}"
hollis: npc add Hollis --bio "{bio}"

found: give ana "{card}"
job: thread add "{job}"

rename: rename "{old}" "Dr. Xiang"
said: note "{said}"
paid: pay xiang 200 --from ana

passed: give bo "{card}" --from ana
promise: thread add "{promise}"

stress: stress bo 8
panic: panic bo -d 7

secret: thread add "{secret}" --secret
hum: note "{hum}"

lost: give xiang "{card}" --from bo
stims: give ana stimpak --count 2

done: thread close {done} --note OK

mistake: give ana "{card}" --from xiang
undo: undo
"""


class Played:
    def __init__(self, folder, lang):
        self.words = WORDS[lang]
        self.table = Table.new(folder / "long.mledger", f"--dice table --lang {lang}")
        self.table.add("Ana")
        self.table.add("Bo")
        lines, self.at = ["pay ana 500"], {}
        for step in STORY.format(**self.words).strip().split("\n\n"):
            lines.append("session start")
            for label, _, line in (line.partition(": ") for line in step.splitlines()):
                lines.append(line)
                self.at[label] = len(lines) + 3
            lines += ["check ana speed -d 12", "check bo speed -d 34", "check ana speed -d 75"] * 12
            lines += ["set ana stress 2 --reason R", "session end"]
        (folder / "script").write_text("\n".join(lines), encoding="utf-8")
        self.table.do(["run", str(folder / "script")])

    def ask(self, line):
        return self.table.json(line.format(**self.words))

    def entries(self, labels):
        return [self.at[label] for label in labels.split()]


@pytest.fixture(scope="module", params=WORDS)
def played(request, tmp_path_factory):
    return Played(tmp_path_factory.mktemp("played"), request.param)


@pytest.mark.parametrize(
    ("line", "kind", "entries"),
    [
        ("about {short}", "item", "found passed lost"),
        ("about {card}", "item", "found passed lost"),
        ("about the {card} xiang", "item", "lost"),
        ("about la {word}", "word", "hum"),
        ("about dr xiang {card}", "person", "lost"),
        ("about {stimpak}", "item", "stims"),
        ("about bo {nightmares}", "person", "panic"),
        ("about {nightmares}", "condition", "panic"),
        ("about xiang", "person", "seen met rename said paid secret lost"),
        ("about xiang --players", "person", "seen met rename said paid lost"),
        ("about '{old}'", "person", "seen met rename said paid secret lost"),
        ("about xiang {short}", "person", "lost"),
        ("about hollis", "person", "hollis promise"),
        ("about prospero", "place", "flight"),
        ("about {bar}", "place", "bar"),
        ("about magpie", "ship", "ship board flight bar"),
        ("about {word}", "word", "hum"),
        ("about zeppelin", "word", ""),
    ],
)
def test_about_gives_the_entries_on_a_subject(played, line, kind, entries):
    answer = played.ask(line)
    assert (answer["kind"], answer["entries"]) == (kind, played.entries(entries))


def test_who_has_the_keycard_now_and_who_had_it(played):
    assert played.ask("about {short}")["holders"] == [{"name": "Dr. Xiang", "count": 1}]
    earlier = played.ask(f"about {{short}} --at {played.at['promise']}")
    assert (earlier["holders"], earlier["entries"]) == (
        [{"name": "Bo", "count": 1}],
        played.entries("found passed"),
    )
    assert "Ana, Bo, Dr. Xiang" in played.table.do(["about", played.words["short"]])
    assert played.ask("about {stimpak}")["holders"] == [{"name": "Ana", "count": 2}]


def test_a_condition_comes_with_its_game_session_and_its_cause(played):
    text = played.table.do(["about", "bo", played.words["nightmares"]]).lower()
    assert "session 6" in text or "sesión 6" in text
    assert "panic check" in text or "pánico" in text
    assert played.ask("about {nightmares}")["holders"] == [{"name": "Bo", "count": 1}]


def test_a_person_comes_with_a_bio_former_names_and_where_the_crew_was(played):
    assert played.words["bio"] in played.ask("about hollis")["facts"]
    facts = " ".join(played.ask("about xiang")["facts"])
    assert played.words["old"] in facts and played.words["bar"] in facts


def test_what_was_promised_and_what_is_open(played):
    assert [thread["text"] for thread in played.ask("about hollis")["threads"]] == [played.words["promise"]]
    for line, labels in {
        "threads": "promise secret",
        "threads --players": "promise",
        "threads --all --players": "job promise",
        f"threads --at {played.at['said']}": "job",
    }.items():
        assert [thread["entry"] for thread in played.ask(line)] == played.entries(labels), line


def test_the_brief_names_the_open_threads_that_its_reader_knows(played):
    brief = played.ask("recap --brief")["text"]
    assert [key for key in ("promise", "job", "secret") if played.words[key] in brief] == ["promise"]
    assert played.words["secret"] in played.ask("recap --brief --warden")["text"]


def test_whoever_fell_furthest_below_their_chances_rolled_worst(played):
    # Both roll under 35. Ana makes 120 of 240, and Bo all 120.
    ranking = played.ask("stats")["ranking"]
    assert [(ranked["name"], ranked["luck"]) for ranked in ranking] == [("Ana", 120 - 84), ("Bo", 120 - 42)]


def test_a_long_answer_is_cut_and_says_so(played):
    assert "--all" in (short := played.table.do("about ana")) or "--todos" in short
    everything = played.table.do("about ana --all")
    assert short.count("\n#") <= 20 < 240 < everything.count("\n#")


def test_a_long_answer_follows_a_clue_through_every_hand(crew):
    crew.add("Cy")
    filler = ["say 'The keycard and the flashlight lie there.'"] * 51
    handed = [
        f"give {line}"
        for item in ("Keycard", "flashlight")
        for line in (f"ana {item}", f"bo {item} --from ana")
    ]
    crew.do(*filler, *handed, "give cy keycard --from bo", *filler)
    assert "Ana, Bo, Cy" in crew.do("about keycard")
    assert "Held by: Bo" in (short := crew.do("about flashlight"))
    assert "Ana, Bo" not in short
    assert "Ana, Bo" in crew.do("about flashlight --all")


def test_a_stash_is_a_subject(crew):
    crew.do("stash add Locker", "give locker Keycard", "stress ana 1", "say 'The locker is cold.'")
    about = crew.json("about locker")
    assert (about["name"], about["kind"], about["entries"]) == ("Locker", "stash", [4, 5, 7])


def test_a_word_that_two_people_share_mentions_neither(crew):
    crew.do("npc add 'Mara Voss'", "npc add 'Ivo Voss'", "npc add 'Security Drone'")
    crew.do(
        "note 'Voss called.'",
        "note 'Mara left.'",
        "note 'The security door is shut.'",
        "note 'Tamara waves.'",
    )
    assert crew.json("about mara")["entries"] == [4, 8]
    assert crew.json("about 'security drone'")["entries"] == [6]
    assert crew.json("about voss")["entries"] == [4, 5, 7]


def test_an_amended_note_is_found_by_its_new_words_only(crew):
    crew.do("note 'The walrus sings.'", "amend 4 \"note 'The narwhal sings.'\" --reason slip")
    assert (crew.json("about walrus")["entries"], crew.json("about narwhal")["entries"]) == ([], [4])


def test_players_know_a_hidden_creature_by_its_label_alone(crew):
    crew.do(
        "npc add Crawler 'C:50 I:40 W:2(10)' --hidden --as 'the shape'", "attack crawler ana --damage 1 -d 10"
    )
    assert crew.json("about crawler --players")["entries"] == []
    seen = crew.json("about shape --players")
    assert (seen["name"], seen["entries"]) == ("the shape", [5])
    assert "Crawler" not in crew.do("about shape --players")


def test_each_reader_finds_only_the_words_that_they_may_read(crew):
    crew.do("npc add Hollis", "whisper ana 'Hollis lies.'", "note 'Hollis is armed.' --keep")
    crew.do("note 'Hollis is an android.'", "undo", "note 'Hollis waves.'")
    with Ledger.open(crew.where) as ledger:
        readers = {
            "warden": View(ledger),
            **{id: View(ledger, players=True, reader=id) for id in ("c2", "c3")},
        }
        about = {name: Memory(view).about("hollis").to_json()["entries"] for name, view in readers.items()}
        assert about == {"warden": [4, 5, 6, 9], "c2": [4, 5, 9], "c3": [4, 9]}
        for name, view in readers.items():
            assert [mention.entry for mention in Memory(view).search("hollis")] == about[name]
    assert [entry["entry"] for entry in crew.json("log --grep hollis --players")] == [4, 9]


@pytest.mark.parametrize("subject", ["", "?", "x" * 300])
def test_a_subject_that_names_nothing_is_refused(crew, subject):
    crew.refuse(["about", subject])


@pytest.mark.parametrize(
    "text", ["100%", "a_b", "O'Neil", "東京", "7", "Straße", "C-3", "back\\nine", "«Ñu»", "x\tnine"]
)
def test_any_text_can_be_looked_up(crew, text):
    crew.do(["note", f"First\n{text} last"])
    assert 4 in crew.json(["about", text])["entries"]
    assert 4 in [entry["entry"] for entry in crew.json(["log", "--grep", text])]
