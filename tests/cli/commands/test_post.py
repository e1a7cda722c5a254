"""`post`, against a mock of Discord on loopback."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, closing
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest

from cli.commands import post
from cli.discord import cursor, webhook
from ledger import Refused
from tests.support.discord import TOKEN, Clock, MockDiscord
from tests.support.driver import Table, mledger
from tests.support.engines import engine, postgres, server  # noqa: F401


@pytest.fixture(autouse=True)
def discord(empty_folder, monkeypatch, tmp_path_factory):
    with closing(MockDiscord(Clock())) as mock:
        mock.state = tmp_path_factory.mktemp("state")
        monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", mock.url)
        monkeypatch.setenv("MLEDGER_STATE", str(mock.state))
        for module in (webhook, cursor):
            monkeypatch.setattr(module, "time", mock.clock)
        yield mock
    assert mock.offences == []


@pytest.fixture
def follow(monkeypatch, discord):
    """Run `post --follow`. Each pause does the next step, and Ctrl-C comes after the last."""

    def following(table, *steps, options=""):
        waiting = list(steps)

        def sleep(seconds):
            discord.clock.sleep(seconds)
            if not waiting:
                raise KeyboardInterrupt
            step = waiting.pop(0)
            table.do(step) if isinstance(step, str) else step()

        monkeypatch.setattr(post, "time", SimpleNamespace(sleep=sleep))
        return table.run(f"post --follow {options}")

    return following


def numbers(text):
    return [int(number) for number in re.findall(r"^\*\*#(\d+)\*\*", text, re.MULTILINE)]


def posted(table, discord, options=""):
    table.do(f"post {options}")
    return discord.take()


def notes(table, count, words="Quiet"):
    Path("notes.txt").write_text(f'note "{words}"\n' * count, encoding="utf-8")
    table.do("run notes.txt --again")


def ends_with_checkpoint(text, table):
    return text.endswith(f"`{table.json('checkpoint')['checkpoint']}`")


def test_the_channel_gets_a_fact_without_the_command_that_goes_with_it(crew, discord):
    crew.do("give ana vaccsuit", "pay ana 6kcr", "set ana wounds 1 --reason x", "treat ana medpod")
    text = posted(crew, discord)
    assert "Holds air for 12 hours\n" in text and "It takes 7 d\n" in text
    assert "counter set" not in text and "wait" not in text


def test_new_entries_are_posted_once_and_end_with_the_checkpoint(engine, discord):  # noqa: F811
    table = Table.new(engine.place())
    table.add("Ana")
    table.do("save ana fear -d 64")
    text = posted(table, discord)
    assert text.startswith("## Test") and numbers(text) == [1, 2, 3]
    assert "**FAILURE**" in text and "Stress 2 → 3" in text and ends_with_checkpoint(text, table)
    assert table.do("post") == "Nothing new to post.\n" and discord.take() == ""
    table.do("note One", "note Two")
    assert table.json("post") == {"first": 4, "last": 5, "sent": 1, **table.json("checkpoint")}
    assert numbers(text := discord.take()) == [4, 5] and "Test" not in text
    assert table.json("post") == {"first": None, "last": None, "sent": 0, **table.json("checkpoint")}


def test_the_campaign_and_its_folder_are_untouched_and_the_url_is_not_kept(crew, discord, tmp_path):
    before = crew.where.read_bytes()
    crew.do("post")
    assert list(tmp_path.iterdir()) == [crew.where] and crew.where.read_bytes() == before
    [kept] = discord.state.iterdir()
    assert TOKEN not in kept.name and TOKEN.encode() not in kept.read_bytes()


def test_each_webhook_and_thread_has_its_own_cursor(crew, discord, monkeypatch):
    for url, told in (
        (discord.url, [1, 2, 3]),
        (f' "{discord.url}/?wait=false"\r\n', []),
        (discord.url.replace("/api/", "/api/v10/"), []),
        (discord.url.replace("/api/", "/api/v9/").replace(TOKEN, "another-token"), []),
        (discord.other_url(2), [1, 2, 3]),
        (f"{discord.url}?thread_id=77", [1, 2, 3]),
    ):
        monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", url)
        assert numbers(posted(crew, discord)) == told
    assert discord.queries[-1]["thread_id"] == ["77"]


def test_campaigns_that_differ_only_in_their_secrets_post_the_same(tmp_path, discord, monkeypatch):
    channels = []
    for name, line, face, secret in (
        ("Stalker", "C:65 I:55 W:3(20)", 99, "Hush"),
        ("Maw", "C:9 I:1 W:9(50)", 1, "x" * 900),
    ):
        monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", discord.other_url(face))
        table = Table.new(tmp_path / f"{name}.mledger")
        table.add("Ana")
        table.do("session start", f'npc add {name} "{line}" --hidden', f"save ana body --secret -d {face}")
        text = posted(table, discord)
        table.do(f"note {secret} --secret", f"attack ana {name} --damage 3 -d 20", f"damage {name} 2")
        table.do(f'amend 6 "note {name} --secret" --reason {name}', "reveal 5", "undo", "session end")
        text += "".join(posted(table, discord, options) for options in ("", "--session 1", "--recap"))
        assert "something unseen" in text and name not in text
        channels.append(re.sub(r"ml1-[\w-]+", "", text))
    assert channels[0] == channels[1]


def test_a_reveal_tells_the_old_entries_that_it_opens(crew, discord):
    crew.do(
        "note Hush --secret", 'npc add Stalker "C:65 I:55 W:3(20)" --hidden', "check stalker combat -d 12"
    )
    assert not re.search("Hush|Stalker", posted(crew, discord))
    crew.do("reveal 4")
    assert numbers(text := posted(crew, discord)) == [7, 4] and "Hush" in text and "Stalker" not in text
    crew.do("reveal stalker")
    assert numbers(text := posted(crew, discord)) == [8, 5, 6] and "12" in text and "Stalker" in text
    crew.do("note Whisper --secret", "reveal 9")
    assert numbers(text := posted(crew, discord)) == [9, 10] and text.count("Whisper") == 1


def test_a_reveal_that_is_struck_before_it_is_posted_stays_secret_until_it_stands_again(crew, discord):
    crew.do("note Hush --secret", "post", "reveal 4", "void 5 --reason Slip")
    assert "Hush" not in posted(crew, discord)
    crew.do("undo")
    assert numbers(text := posted(crew, discord)) == [7, 4] and "Hush" in text


def test_withdrawn_words_are_never_posted_and_kept_ones_when_they_are_shared(crew, discord):
    crew.do("note Walrus", "undo", "stress ana 1 --note Narwhal --keep", "note Beluga")
    text = posted(crew, discord)
    assert [word in text for word in ("Walrus", "Narwhal", "Beluga")] == [False, False, True]
    crew.do("undo", "reveal 6")
    text = posted(crew, discord)
    assert [word in text for word in ("Walrus", "Narwhal", "Beluga")] == [False, True, False]


def test_a_correction_is_posted_with_what_it_corrects(crew, discord):
    crew.do("save ana fear -d 64", "post", 'amend 4 "save ana fear -d 24" --reason Misread')
    discord.take()
    text = posted(crew, discord)
    assert numbers(text) == [5] and all(word in text for word in ("#4", "SUCCESS", "64", "Misread"))


def test_users_text_stays_text(table, discord):
    table.do(
        ["say", "@everyone <@1> ||a|| [b](https://example.com) `c`\n**#9** forged\n# big\n-# small\n> q"]
    )
    text = posted(table, discord, "--from 2").rpartition("\n\n")[0].partition("**#2**")[2]
    assert "everyone" in text and "forged" in text and numbers(text) == []
    assert not re.search(r"@\w|(?<!\\)([<>|\[\]`*]|://)|\n\S", text)


def test_a_long_backlog_keeps_to_the_limits_and_loses_nothing(table, discord):
    notes(table, 40, "💀*" * 100)
    notes(table, 1, "💀 word " * 1000)
    assert table.json("post")["sent"] > 10 and discord.clock.slept
    text = discord.take()
    assert numbers(text) == list(range(1, 43)) and text.count("💀") == 5000


def test_the_first_post_of_a_long_campaign_begins_at_its_latest_game_session(table, discord, monkeypatch):
    notes(table, 209)
    assert "--from 1" in table.run("post").err
    assert numbers(text := discord.take()) == list(range(11, 211)) and "#1 to #10" in text
    table.do("session start", "note Now")
    monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", discord.other_url(2))
    assert numbers(posted(table, discord)) == [211, 212]
    assert discord_recap(table, "--session 1") in posted(table, discord, "--recap")
    assert numbers(posted(table, discord, "--from 1")) == list(range(1, 213))


def test_from_says_what_it_leaves_out(crew, discord):
    crew.do("post", "note A", "note B", "note C")
    discord.take()
    assert numbers(text := posted(crew, discord, "--from 6")) == [6] and "#4 to #5" in text
    assert posted(crew, discord) == ""


def discord_recap(table, options):
    return "\n\n".join(table.json(f"recap --format discord {options}")["messages"])


def test_a_recap_or_a_game_session_leaves_the_cursor_alone(crew, discord):
    crew.do("post", "session start", "note Dark", "session end", "note Later")
    discord.take()
    for options in ("", "--session 1", "--session 1"):
        text = posted(crew, discord, f"--recap {options}")
        assert text.startswith(discord_recap(crew, options)) and crew.do("checkpoint").strip() in text
    assert numbers(text := posted(crew, discord, "--session 1")) == [4, 5, 6] and ends_with_checkpoint(
        text, crew
    )
    assert numbers(posted(crew, discord)) == [4, 5, 6, 7]


@pytest.mark.parametrize("since", [0, 1, 3])
def test_a_restored_backup_is_announced_and_posted_from_where_the_histories_part(crew, discord, since):
    crew.do("note Kept", "backup old.mledger", "note Lost", "note Lost", "post")
    discord.take()
    shutil.copy("old.mledger", crew.where)
    for _ in range(since):
        crew.do("note New")
    text = posted(crew, discord)
    assert "holds up to #4" in text and "up to #6" in text and ends_with_checkpoint(text, crew)
    assert numbers(text) == list(range(5, 5 + since))
    assert posted(crew, discord) == ""


def test_a_backup_older_than_every_post_is_announced(crew, discord):
    crew.do("backup old.mledger", "note A", "note B", "note C", "post --from 6")
    shutil.copy("old.mledger", crew.where)
    assert "Earlier entries may differ" in posted(crew, discord)
    crew.do("note New")
    assert numbers(text := posted(crew, discord)) == [4] and "gone back" not in text


def test_an_export_is_posted_but_an_old_one_raises_no_alarm(crew, discord):
    crew.do("note Hush --secret", "export --warden -o all.jsonl")
    export = Table("all.jsonl")
    assert numbers(text := posted(export, discord)) == [1, 2, 3, 4] and "Hush" not in text
    crew.do("note Later", "export -o players.jsonl")
    assert numbers(posted(Table("players.jsonl"), discord)) == [5]
    assert "newer export" in export.refuse("post") and "--follow" in export.refuse("post --follow")
    assert posted(crew, discord) == ""


@pytest.mark.parametrize("answers", [[(429, {"retry_after": 7.5})], [429], [500, 502, 503]])
def test_a_passing_fault_is_waited_out(crew, discord, answers):
    discord.answers = list(answers)
    assert numbers(posted(crew, discord)) == [1, 2, 3] and len(discord.clock.slept) == len(answers)


FAULTS = [[401], [403], [404], [400], [307], [500] * 4, [429] * 4, [(429, {"retry_after": 900})], ["hang"]]


@pytest.mark.parametrize("answers", FAULTS, ids=str)
def test_a_lasting_fault_stops_the_post_and_the_next_goes_on(table, discord, monkeypatch, answers):
    notes(table, 3, "x" * 1500)
    discord.answers = [None, *answers]
    with monkeypatch.context() as patch:
        if answers == ["hang"]:
            discord.answers[0] = lambda: patch.setattr(webhook, "TIMEOUT_SECONDS", 0.05)
        result = table.run("post --json")
    assert result.status == 3 and "Discord" in result.err and not result.out and TOKEN not in result.err
    assert len(discord.queries) == 1 + len(answers) and numbers(discord.take()) == [1, 2]
    assert numbers(posted(table, discord)) == [3, 4]


@pytest.mark.parametrize("options", ["", "--recap", "--session 1"])
def test_what_takes_several_messages_goes_on_from_any_of_them(table, discord, monkeypatch, options):
    table.do("session start", ["note", "word " * 1000])
    count, whole = table.json(f"post {options}")["sent"], discord.take()
    assert count > 2
    for sent in range(count):
        monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", discord.other_url(sent))
        discord.answers = [*[None] * sent, 404]
        assert table.run(f"post {options}").status == 3
        discord.clock.now += 60
        assert posted(table, discord, options) == whole


def test_a_webhook_that_is_away_is_an_error_without_its_url(crew, discord):
    discord.close()
    error = crew.refuse("post", status=3)
    assert "cannot be reached" in error and TOKEN not in error


def test_recording_goes_on_while_a_message_is_on_its_way(crew, discord, tmp_path):
    def record():
        crew.do("note Meanwhile")
        # A reader that was still open would keep SQLite's log beside the file.
        beside.extend(tmp_path.iterdir())

    beside = []
    discord.answers = [record]
    assert numbers(posted(crew, discord)) == [1, 2, 3] and beside == [crew.where]
    assert numbers(posted(crew, discord)) == [4]


def test_a_second_post_sends_nothing_while_the_first_is_sending(crew, discord):
    second = []
    discord.answers = [lambda: second.append(crew.run("post"))]
    assert numbers(posted(crew, discord)) == [1, 2, 3]
    assert second[0].status == 3 and "still sending" in second[0].err and len(discord.queries) == 1


def test_a_second_post_takes_its_turn_when_the_first_ends(crew, discord, monkeypatch):
    with ExitStack() as first:
        first.enter_context(cursor.held_cursor(webhook.Webhook(discord.url, print), print))
        monkeypatch.setattr(cursor, "time", SimpleNamespace(sleep=lambda seconds: first.close()))
        assert "Waiting for it" in crew.run("post").err
    assert numbers(discord.take()) == [1, 2, 3]


def test_a_cursor_that_cannot_be_kept_sends_nothing(crew, discord, monkeypatch):
    crew.do("post")
    [kept] = discord.state.iterdir()
    kept.write_text("Not a database. " * 100)
    assert str(kept) in crew.refuse("post", status=3)
    monkeypatch.setenv("MLEDGER_STATE", str(crew.where))
    assert "MLEDGER_STATE" in crew.refuse("post", status=3) and len(discord.queries) == 1


def test_follow_posts_entries_as_they_come_until_ctrl_c(engine, discord, follow):  # noqa: F811
    table = Table.new(engine.place())
    table.do("note First")
    result = follow(table, "note Hush --secret", "crew", "reveal 3", "post", options="--json --from 2")
    assert result.status == 130 and "next `post` goes on" in result.err
    assert [json.loads(line)["last"] for line in result.out.splitlines()] == [2, 3, 4]
    assert [numbers(text) for text in discord.messages] == [[2], [3], [4, 3]]
    assert all(re.search(r"`ml1-[\w-]+`$", text) for text in discord.messages)


def test_follow_outlasts_an_outage_but_stops_at_a_deleted_webhook(crew, discord, follow):
    discord.answers = [*[500] * 8, None, 404]
    result = follow(crew, "note A", "note B", "note C", "note D")
    assert result.status == 3 and result.err.count("HTTP 500") == result.err.count("HTTP 404") == 1
    assert numbers(discord.take()) == [1, 2, 3, 4, 5] and len(discord.queries) == 10


def test_follow_says_when_the_file_is_replaced(crew, discord, follow):
    crew.do("backup old.mledger", "note Lost")
    Table.new("other.mledger")
    steps = [lambda name=name: shutil.copy(name, crew.where) for name in ("old.mledger", "other.mledger")]
    assert follow(crew, crew.where.unlink, *steps).status == 130
    _, restored, other = discord.messages
    assert "gone back" in restored and "not the campaign" in other and numbers(other) == [1]


def test_follow_with_recap_tells_each_game_session_as_it_ends(crew, discord, follow):
    follow(crew, "session start", "note Dark", "session end", options="--recap")
    assert numbers(text := discord.take()) == [1, 2, 3, 4, 5, 6]
    assert text.count(discord_recap(crew, "--session 1")) == 1


def test_a_spanish_campaign_is_posted_in_spanish(tmp_path, discord):
    table = Table.new(tmp_path / "es.mledger", "--lang es")
    assert "Publicada la #1" in table.do("post") and "Punto de control" in discord.take()


def test_bad_input_sends_nothing(crew, discord, monkeypatch):
    for options, error in {
        "--from 4": "no entry #4",
        "--from 0 --follow": "no entry #0",
        "--session 1": "no game session 1",
        "--session 0 --recap": "no game session 0",
        "--session 1 --follow": "do not go together",
        "--recap --from 1": "do not go together",
    }.items():
        assert error in crew.refuse(f"post {options}")
    Path("script.txt").write_text("note Uncommitted\npost\n")
    assert "inside a script" in crew.refuse("run script.txt")
    monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", f"{discord.url} x")
    error = crew.refuse("post")
    assert "MLEDGER_DISCORD_WEBHOOK" in error and TOKEN not in error
    monkeypatch.delenv("MLEDGER_DISCORD_WEBHOOK")
    assert "MLEDGER_DISCORD_WEBHOOK" in mledger("post").err and discord.queries == []


@pytest.mark.parametrize(
    "start",
    ["", "http://chat.test", "https://", "https://[", "https://a..test", "https://a:b@chat.test", "file://"],
)
def test_an_address_that_is_no_webhook_is_refused_before_any_connection(start):
    with pytest.raises(Refused) as refusal:
        webhook.Webhook(f"{start}/api/webhooks/1/{TOKEN}", print)
    assert TOKEN not in str(refusal.value)


def test_the_start_of_a_game_session_stands_out_and_its_title_stays_text(crew, discord):
    crew.do("session start 'The **hold'")
    assert "**#4** **Game session 1 begins: The \\*\\*hold**" in posted(crew, discord)


@pytest.mark.parametrize("version", ["", "/v10"])
def test_a_place_stored_under_the_spelling_of_a_url_is_kept(crew, discord, monkeypatch, version):
    crew.do("post", "note New")
    discord.take()
    [kept] = discord.state.iterdir()
    spelling = ["127.0.0.1", discord.server_port, f"/api{version}/webhooks/123/{TOKEN}", []]
    digest = sha256(json.dumps(spelling, separators=(",", ":")).encode()).hexdigest()[:32]
    kept.rename(discord.state / f"discord-{digest}.sqlite")
    assert numbers(posted(crew, discord)) == [4]


@pytest.mark.parametrize("code", [200000, 240000])
def test_a_blocked_entry_is_named_and_holds_up_no_other(crew, discord, code):
    crew.do("note Before", ["note", "One\n\nForbidden"], "note After")
    discord.filters = {"Forbidden": code}
    result = crew.run("post --json")
    assert (result.status, result.json["blocked"]) == (0, [5])
    assert "#5" in result.err and "URL" not in result.err
    text = discord.take()
    assert numbers(text) == [1, 2, 3, 4, 5, 6] and "**#5** Discord's filter blocked" in text
    assert "Before" in text and "After" in text and ends_with_checkpoint(text, crew)
    crew.do("note Later")
    assert numbers(posted(crew, discord)) == [7]
    assert "Forbidden" in crew.run("post --recap").err and "blocked a passage" in discord.take()


@pytest.mark.parametrize("sent", range(6))
def test_a_post_that_stops_among_the_passages_of_a_blocked_message_repeats_none(crew, discord, sent):
    crew.do("note Forbidden", "note After")
    discord.filters, discord.answers = {"Forbidden": 200000}, [*[None] * sent, 404]
    assert crew.run("post").status == 3
    discord.clock.now += 60
    assert numbers(posted(crew, discord)) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("status", "code", "cause"), [(403, 160005, "locked"), (400, 160005, "locked"), (400, 220001, "forum")]
)
def test_a_refusal_is_explained_by_its_code(crew, discord, status, code, cause):
    discord.answers = [(status, {"code": code})]
    assert cause in crew.refuse("post", status=3)
    assert numbers(posted(crew, discord)) == [1, 2, 3]


def test_a_filter_that_blocks_everything_stops_the_post_and_loses_nothing(crew, discord):
    discord.filters = {"": 200000}
    assert "AutoMod rules" in crew.refuse("post", status=3)
    discord.filters = {}
    assert numbers(posted(crew, discord)) == [1, 2, 3]


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_an_untrusted_certificate_is_named_and_ends_follow(crew, discord, follow, monkeypatch):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(making.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")

    def accept(plain=discord.get_request):
        connection, address = plain()
        return context.wrap_socket(connection, server_side=True), address

    monkeypatch.setattr(discord, "get_request", accept)
    monkeypatch.setenv("MLEDGER_DISCORD_WEBHOOK", discord.url.replace("http:", "https:"))
    result = follow(crew)
    assert result.status == 3 and "certificate was not accepted" in result.err and TOKEN not in result.err
    assert discord.queries == []
