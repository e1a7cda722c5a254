import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import REPOSITORY
from tests.support.discord_gateway import BOT, CHANNEL, OTHER_CHANNEL, Refusal
from tests.support.discord_table import Bot, labels


def refusing(*details, **body):
    def fault(_):
        raise Refusal(*details, **body)

    return fault


def entries_in(messages):
    return [int(number) for one in messages for number in re.findall(r"\*\*#(\d+)\*\*", one["content"])]


def test_a_repeated_interaction_or_a_double_click_records_once(game):
    mock, ana, warden = game.mock, game.ana, game.warden
    for user, line in ((ana, "/r fear 12"), (warden, "/w stress bo 1"), (warden, "/w undo")):
        before, exchange = game.last, user.command(line)
        mock.deliver(exchange)
        user.send(exchange)
        # Discord forgets that it was acknowledged, so only the ledger's key can stop the third delivery.
        user.types("/recap")
        exchange.callback = exchange.answered_at = None
        exchange.sent_at = float("inf")
        user.send(exchange)
        assert game.last == before + 1 and f"#{game.last}" in exchange.messages[-1]["content"]

    game.table.do("save ana body")
    call = game.call()
    game.table.do("save ana sanity")
    offer = ana.types("/r speeed 12").messages[-1]
    for message, label, second_answer in (
        (call, "Roll", "no longer owed"),
        (offer, labels(offer)[0], "already"),
    ):
        before, clicks = game.last, [ana.click(message, label) for _ in range(2)]
        for click in clicks:
            mock.deliver(click)
        mock.wait(lambda clicks=clicks: all(click.answered_at for click in clicks))
        assert game.last == before + 1 and sum(second_answer in click.text for click in clicks) == 1


def test_an_interaction_that_discord_has_given_up_on_is_not_recorded(game):
    late = game.ana.command("/r fear 12")
    late.sent_at -= 10
    game.mock.deliver(late)
    game.mock.wait(lambda: any(late.payload["id"] in request for request in game.mock.requests))
    game.ana.types("/r fear 12")
    assert game.last == 5


def test_buttons_seats_and_the_binding_survive_a_crash_and_missed_entries_are_posted_once(game):
    game.table.do("save ana fear")
    call = game.call()
    offer = game.warden.types("/w bo fera 12").messages[-1]
    game.stop(signal.SIGKILL)
    game.table.do("say one", "say two")
    game.start()
    game.posted()
    game.ana.clicks(call, "Roll")
    game.warden.clicks(offer, "1")
    game.posted()
    assert entries_in(game.channel) == [*range(1, 10)]
    assert (
        game.public.count("plays **Ana**")
        == game.public.count('"My dice"')
        == game.public.count("```text")
        == 1
    )


def test_a_locked_ledger_gets_a_plain_answer(game):
    with closing(sqlite3.connect(game.table.where, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = [game.ana.command("/r fear 12"), game.warden.command("/w stress bo 1")]
        for exchange in waiting:
            game.mock.deliver(exchange)
        # Readers are answered while the writers wait.
        assert "Fear 40" in game.bo.types("/sheet").text and not waiting[0].answered_at
        game.mock.wait(lambda: all(exchange.answered_at for exchange in waiting))
    assert "busy" in waiting[0].text and "mledger" not in waiting[0].text
    assert "mledger" in waiting[1].text and game.last == 4
    assert "SUCCESS" in game.ana.types("/r fear 12").text


def test_trouble_in_the_channel_never_stops_a_recording(game):
    mock, warden = game.mock, game.warden
    posting = f"POST /channels/{CHANNEL}/messages"
    for fault, words in (
        (refusing(403, 50013), "may not write"),
        (refusing(400, 160005), "thread is locked"),
        (refusing(503), "HTTP 503"),
    ):
        mock.faults[:] = [(posting, fault)]
        assert "SUCCESS" in game.ana.types("/r fear 12").text
        game.told(words)
        mock.faults.clear()
        game.posted()
        assert game.bot.terminal.count(words) == 1

    def once(body):
        mock.faults.clear()
        raise Refusal(429, retry_after=0.2)

    mock.faults.append((posting, once))
    warden.types("/w say 'After a short pause.'")
    game.posted()

    def filtered(body):
        if "rude" in body["content"]:
            raise Refusal(400, 200000)

    mock.faults.append((posting, filtered))
    warden.types("/w say rude")
    assert "filter blocked this entry" in game.posted()["content"]
    assert entries_in(game.channel) == [*range(1, game.last + 1)]

    mock.faults[:] = [(posting, refusing(429, retry_after=600))]
    warden.types("/w say 'After a long pause.'")
    game.told("pause of 600 s")
    tries = mock.requests.count(posting)
    assert "SUCCESS" in game.ana.types("/r fear 12").text
    assert "pause of 600 s" in warden.types("/w crew").text
    assert mock.requests.count(posting) == tries


def test_a_cap_on_the_boards_edits_holds_up_no_entry(game):
    game.mock.faults.append(("PATCH /channels/", refusing(429, 30046, retry_after=600)))
    for text in ("one", "two"):
        game.table.do(f"say {text}")
        game.shown(f"Note: {text}")
        game.told("pause of 600 s")


def test_a_deleted_board_or_channel(game):
    mock, warden = game.mock, game.warden
    game.channel[:] = [message for message in game.channel if not message["pinned"]]
    warden.types("/w stress ana 1")
    game.posted()
    game.told("board was deleted")

    del mock.channels[CHANNEL]
    game.table.do("say 'Still recorded.'")
    game.told("channel has been deleted")
    mock.faults.append(("/pins/", refusing(403, 50013)))
    warden.channel = game.ana.channel = OTHER_CHANNEL
    assert "not the code" in game.ana.types("/table").text
    warden.types("/table")
    game.shown("Still recorded.", OTHER_CHANNEL)
    game.told("could not pin")
    assert "SUCCESS" in game.ana.types("/r fear 12").text


def test_a_restored_backup_is_announced_and_written(game, tmp_path):
    game.table.do(f"backup {tmp_path / 'copy.db'}", "say lost")
    game.posted()
    for suffix in ("", "-wal", "-shm"):
        Path(f"{game.table.where}{suffix}").unlink(missing_ok=True)
    (tmp_path / "copy.db").replace(game.table.where)
    game.shown("The log has gone back")
    assert "#5" in game.ana.types("/r fear 12").text


@pytest.mark.parametrize(
    ("token", "status", "words"), [("", 2, "Reset Token"), ("wr0ng.t0ken", 3, "does not accept")]
)
def test_a_missing_or_bad_token(new_game, token, status, words):
    game = new_game()
    ended, printed = Bot(game.mock, game.table.where, token=token).stop(None)
    assert ended == status and words in printed and "t0ken" not in printed
    assert len(game.mock.requests) == bool(token)


def test_discord_failing_at_the_start(new_game):
    game = new_game()
    game.mock.faults.append(("/users/@me", refusing(503)))
    status, printed = Bot(game.mock, game.table.where).stop(None)
    assert status == 3 and "could not connect" in printed


def test_a_token_that_is_reset_ends_the_bot(game):
    game.mock.drop(4004)
    status, printed = game.stop(None)
    assert status == 3 and "does not accept the token" in printed and game.mock.logins == 1


def test_without_the_extra_it_says_how_to_install_it(table, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "'.[discord]'" in table.refuse("bot")


def test_the_prompt_and_the_bot_in_one_process(new_game):
    game = new_game()
    game.start("play", "--bot")
    assert game.bot.announced["invite"] == (
        f"https://discord.com/oauth2/authorize?client_id={BOT}"
        "&scope=bot+applications.commands&permissions=2252074691644416"
    )
    game.warden.types(f"/table {game.bot.announced['code']}")
    game.bot.process.stdin.write("say 'The last line.'\n")
    assert game.stop(None)[0] == 0
    assert "The last line." in game.public


def test_the_prompt_goes_on_without_a_bot_whose_token_is_bad(new_game):
    game = new_game()
    bot = Bot(game.mock, game.table.where, ["play", "--bot"], token="wr0ng")
    bot.process.stdin.write("stress ana 1\n")
    status, printed = bot.stop(None)
    assert (status, game.last) == (0, 5) and "does not accept the token" in printed


def test_the_tests_guard_fails_any_address_but_the_mocks(new_game):
    """The event is only raised, so nothing is connected to."""
    port = new_game().mock.port
    script = (
        f"import sys; from tests.support.confined_bot import confine; confine({port}); "
        f"sys.audit('socket.connect', None, ('127.0.0.1', {port})); print('allowed'); "
        "sys.audit('socket.connect', None, ('127.0.0.1', 0))"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=REPOSITORY, capture_output=True, text=True)
    assert result.stdout == "allowed\n" and "NOT THE MOCK" in result.stderr
