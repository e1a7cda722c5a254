"""Opening, closing, revealing, correcting and merging threads."""

import pytest

from tests.support.driver import Table


@pytest.fixture(autouse=True)
def audited(crew):
    yield
    crew.do("verify", "audit", "export -o players.jsonl --force")
    Table("players.jsonl").do("audit")


def listed(table, options=""):
    return [(thread["entry"], thread["text"], thread["open"]) for thread in table.json(f"threads {options}")]


@pytest.mark.parametrize("named", ["4", "'#4'", "walrus", "'the walr'", "'FIND THE WALRUS'"])
def test_a_thread_is_closed_by_its_number_or_its_words(crew, named):
    crew.do("thread add 'Find the walrus' --about ana,bo", "thread add 'Find fuel'")
    crew.do(f"thread close {named} --note Eaten")
    assert listed(crew) == [(5, "Find fuel", True)]
    closed = crew.json("threads --all")[0]
    assert (closed["open"], closed["closed_by"], closed["note"]) == (False, 6, "Eaten")


def test_what_names_no_single_open_thread_is_refused(crew):
    crew.do("thread add 'Find the walrus'", "thread add 'Find fuel'")
    assert "#4 Find the walrus, #5 Find fuel" in crew.refuse("thread close find")
    for named in ("narwhal", "2", "''", "0"):
        assert "`threads`" in crew.refuse(f"thread close {named}")
    crew.do("thread close 4")
    assert "#6" in crew.refuse("thread close 4")
    assert "empty" in crew.refuse("thread add ' '")
    assert "500" in crew.refuse(["thread", "add", "x" * 501])


def test_corrections_reopen_reword_and_strike_a_thread(crew):
    crew.do("thread add 'Find the walrus'", "thread close walrus", "wait 1h", "wait 1h")
    crew.do("amend 4 \"thread add 'Find the narwhal'\" --reason slip --accept")
    assert listed(crew, "--all") == [(4, "Find the narwhal", False)]
    crew.do("void 5 --reason slip")
    assert listed(crew) == [(4, "Find the narwhal", True)]
    crew.do("void 4 --reason slip")
    assert listed(crew, "--all") == []


AMEND = "amend 4 \"thread add 'Find  fuel'\" --reason slip --accept"


@pytest.mark.parametrize(
    ("lines", "standing"),
    [
        (["void 4 --reason slip"], []),
        ([AMEND], ["Find fuel"]),
        ([AMEND, "thread close fuel"], ["Find fuel"]),
        (["thread close find", AMEND], ["Find fuel"]),
        (["thread close find", "void 4 --reason slip --accept"], []),
        ([AMEND, "undo", "void 4 --reason slip"], []),
        (["void 4 --reason slip", AMEND], ["Find fuel"]),
        (["note Later --secret", AMEND], ["Find fuel"]),
        (["amend 4 'note Nothing' --reason slip"], []),
        (["amend 4 \"thread add 'Find the walrus' --secret\" --reason slip"], []),
    ],
)
def test_a_correction_withdraws_a_threads_text(crew, lines, standing):
    crew.do("thread add 'Find the walrus'")
    crew.do(*lines, "export -o players.jsonl")
    readings = ("export", "threads --players --at 4", "log --players", "recap --full", "recap --brief")
    assert [line for line in readings if "walrus" in crew.do(line)] == []
    for table, options in ((crew, "--all --players"), (Table("players.jsonl"), "--all")):
        assert [text for _, text, _ in listed(table, options)] == standing
    assert "walrus" in crew.do("show 4").splitlines()[0]


def test_undoing_the_correction_restores_the_text(crew):
    crew.do("thread add 'Find the walrus'", "undo")
    assert "walrus" not in crew.do("export")
    crew.do("thread add 'Find a narwhal'", AMEND.replace("4", "6"), "undo")
    assert listed(crew, "--players") == [(6, "Find a narwhal", True)]
    assert "fuel" not in crew.do("export")


def test_a_note_that_is_amended_into_a_thread_can_be_withdrawn(crew):
    crew.do("say Walrus", AMEND, "thread close fuel")
    assert listed(crew, "--all --players") == [(4, "Find fuel", False)]
    assert crew.json("about fuel")["entries"] == [4, 6]
    crew.do("undo", "undo")
    assert "Find" not in crew.do("export")


def test_a_kept_thread_is_secret(crew):
    crew.do("thread add Walrus --keep")
    assert "Walrus" not in crew.do("export")
    crew.do("reveal 4")
    assert listed(crew, "--players") == [(4, "Walrus", True)]


@pytest.mark.parametrize("closed", [False, True])
def test_players_learn_of_a_secret_thread_only_when_it_is_revealed(crew, closed):
    crew.do("thread add 'Find the walrus' --secret", *["thread close walrus --note Eaten"] * closed)
    assert listed(crew, "--all --players") == []
    assert "walrus" not in crew.do("export") + crew.do("recap --full")
    crew.do("reveal 4")
    assert listed(crew, "--all --players") == listed(crew, "--all") == [(4, "Find the walrus", not closed)]
    crew.do("undo")
    assert listed(crew, "--all --players") == []


def test_an_amended_secret_thread_stays_secret(crew):
    crew.do("thread add Walrus --secret", "amend 4 'thread add Narwhal' --reason slip")
    assert listed(crew) == [(4, "Narwhal", True)]
    assert "Narwhal" not in crew.do("export")


def test_a_thread_about_a_hidden_creature_is_secret(crew):
    crew.do("npc add Crawler 'C:50 I:40 W:1' --hidden", "thread add 'It has laid eggs' --about crawler")
    assert "eggs" not in crew.do("export")
    crew.do("reveal crawler")
    assert "eggs" not in crew.do("export")
    crew.do("reveal 5")
    assert listed(crew, "--players") == [(5, "It has laid eggs", True)]


def test_a_closed_thread_is_still_listed_after_a_snapshot(crew):
    crew.do("thread add Walrus", "thread close 4", *["wait 1m"] * 50)
    assert listed(crew, "--all") == [(4, "Walrus", False)]
    assert crew.json("about walrus")["entries"] == [4, 5]
    crew.do("void 5 --reason slip", *["wait 1m"] * 50)
    assert listed(crew) == [(4, "Walrus", True)]


def test_a_merge_closes_the_thread_that_the_other_copy_closed(crew):
    crew.do("backup other.mledger", "thread add Fuel")
    Table("other.mledger").do("thread add Walrus", "thread add Narwhal", "thread close 4")
    crew.do("merge other.mledger --accept")
    assert listed(crew, "--all") == [(4, "Fuel", True), (5, "Walrus", False), (6, "Narwhal", True)]


@pytest.mark.parametrize("closing", ["thread close walrus", "amend 5 'thread close walrus' --reason x"])
def test_the_words_that_closed_a_thread_go_with_its_text(crew, closing):
    crew.do("thread add 'Find the walrus'", "say Hello", closing)
    assert listed(crew) == []
    crew.do("amend 4 'thread add Fuel' --reason x --accept")
    assert listed(crew, "--all --players") == [(4, "Fuel", False)]
    assert "walrus" not in crew.do("export") + crew.do("log --players --json")


def test_a_retry_closes_no_second_thread(crew):
    crew.do("thread add 'Find the walrus'", "thread add 'Find fuel'", "thread close walrus --key k")
    for named in ("walrus", "4", "'#4'"):
        assert crew.json(f"thread close {named} --key k")["recorded"] is False
    for named in ("fuel", "5"):
        crew.refuse(f"thread close {named} --key k")


@pytest.mark.parametrize("first", ["thread add Walrus", "say Walrus"])
def test_a_later_secret_does_not_hide_an_amended_thread(crew, first):
    crew.do(first, "note later --secret", "thread add Unseen --secret", "thread close unseen")
    assert not crew.json("amend 4 'thread add Fuel --about ana' --reason x")["secret"]
    assert listed(crew, "--players") == [(4, "Fuel", True)]
    crew.do("thread close fuel", "void 4 --reason x --accept")
    assert listed(crew, "--all") == [(6, "Unseen", False)]


def test_a_reworded_thread_does_not_fail_the_players_audit_of_a_secret_correction(crew):
    crew.do("stress ana 1", "thread add Walrus", "amend 5 'thread add Fuel' --reason x", "note a --secret")
    assert crew.json("amend 4 'stress ana 2' --reason x")["secret"]
