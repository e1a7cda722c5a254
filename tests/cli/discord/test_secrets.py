"""Nothing from the Warden's view reaches the channel, a player or the terminal."""

import json
import re

from cli.seats.register import Register
from ledger import Ledger
from tests.support.discord_gateway import OTHER_CHANNEL, TOKEN, Refusal
from tests.support.discord_table import User, labels

HIDDEN = "'C:60 I:50 W:2(20)' --hidden"


def without_ids(value):
    return re.sub(r"[0-9a-f]{8,}|mledger:[\w:.-]+", "ID", json.dumps(value, ensure_ascii=False))


def played(game, name, health, note, reader, face):
    warden, ana = game.warden, game.ana
    for line in (
        "session start",
        f"npc add {name} 'C:60 I:50 W:2({health})' --hidden",
        f"note '{note}' --secret",
        f"whisper {reader} '{note}'",
        f"save ana sanity --secret -d {face}",
        f"stress bo {health // 10} --secret",
        f"stress cy 1 --note '{note}' --keep",
        f"counter set {name}-timer {health} --secret",
        f"damage {name} {health // 10}",
        "save ana,bo fear",
    ):
        before = game.last
        answer = warden.types(f"/w {line}").text
        assert game.last == before + 1, answer
        game.posted()
    ana.submits(ana.clicks(game.call(), "My dice"), "12")
    game.posted()
    ana.seen.clear()
    for probe in ("Stalker", "Lurker", "stal", "reactor"):
        for line in (f"/r shoot the {probe}", f"/r attack {probe}", f"/about {probe}", f"/sheet {probe}"):
            ana.types(line)
            ana.suggestions(line)
        for line in (f"/seat {probe}", f"/w sheet {probe}"):
            ana.types(line)
            ana.suggestions(line)
    for line in ("/r ", "/r attack ", "/about ", "/sheet ", "/seat ", "/w "):
        ana.suggestions(line)
    warden.types("/w session end")
    game.posted()
    game.shown(checkpoint := game.table.json("checkpoint")["checkpoint"])
    for line in ("/sheet", "/sheet bo", "/about bo", "/recap"):
        ana.types(line)
    printed = game.stop()[1]
    assert name not in printed and note not in printed
    # The board is sent by a thread of its own, so its place among the first messages varies.
    channel = sorted(game.channel, key=lambda message: message["pinned"])
    sent = json.dumps([channel, [[one.callback, one.messages] for one in ana.seen], ana.direct_messages])
    return without_ids(json.loads(sent.replace(checkpoint, "")))


def test_campaigns_that_differ_only_in_their_secrets_send_the_same(new_game):
    one = played(new_game().open(), "Stalker", 20, "The reactor leaks.", "bo", 12)
    other = played(new_game().open(), "Lurker", 45, "Nobody is coming for them at all.", "cy", 71)
    assert "SUCCESS" in one and "reactor leaks" not in one
    assert one.split('"content"') == other.split('"content"')


def test_only_the_bound_user_is_the_warden(new_game):
    game = new_game()
    game.table.do(f"npc add Stalker {HIDDEN}")
    game.start()
    warden, other, code = game.warden, game.stranger, game.bot.announced["code"]
    assert "no table yet" in other.types("/w crew").text
    for line in ("/table", "/table WRONG", "/table ñ"):
        assert "not the code" in other.types(line).text
    warden.types(f"/table {code}")
    assert "not the code" in other.types(f"/table {code}").text
    assert "Stalker" in warden.types("/w crew").text
    assert "for the Warden" in other.types("/w crew").text
    assert other.suggestions("/w stress ") == [] and "stress ana" in warden.suggestions("/w stress ")
    assert not any("stalker" in line.lower() for line in warden.suggestions("/w damage s"))
    offer = warden.types("/w stalkr combat").messages[-1]
    assert (
        "stalker"
        not in json.dumps([item["custom_id"] for item in offer["components"][0]["components"]]).lower()
    )
    assert "for the Warden" in other.clicks(offer, labels(offer)[0]).text
    assert "another channel" in User(game.mock, 6, channel=OTHER_CHANNEL).types("/recap").text
    # The Warden's own /sheet and /about are the players'.
    assert "Instinct" not in warden.types("/sheet stalker").text + warden.types("/about stalker").text
    assert game.last == 5 and "Stalker" not in other.everything + game.public


def test_the_warden_is_asked_before_words_are_published(game):
    warden = game.warden
    game.table.do(f"npc add Stalker {HIDDEN}")
    for line in ("note 'The door is trapped.'", "stress ana 1 --note 'Stalker is behind her'"):
        before = game.last
        offer = warden.types(f"/w {line}").messages[-1]
        assert (game.last, labels(offer)) == (before, ["Only me", "The whole table"])
        warden.clicks(offer, "Only me")
        assert "already recorded" in warden.clicks(offer, "The whole table").text
        assert game.last == before + 1
    warden.clicks(warden.types("/w note 'The door is open.'").messages[-1], "The whole table")
    assert "The door is open." in game.posted()["content"]
    assert "trapped" not in game.public and "Stalker" not in game.public


def test_whispers_reach_only_their_readers(game):
    mock, warden, ana, bo, cy = game.mock, game.warden, game.ana, game.bo, game.cy
    warden.types("/w whisper ana,bo 'The captain lies.'")
    mock.wait(lambda: "captain lies" in ana.direct_messages and "captain lies" in bo.direct_messages)
    assert "captain lies" in ana.types("/about captain").text
    assert "captain lies" not in cy.types("/about captain").text + cy.types("/recap").text
    cy.types("/r whisper 'I pocket the key.'")
    mock.wait(lambda: "pocket the key" in warden.direct_messages)

    # What is taken back before the bot could send it is never sent, and nothing is sent twice.
    game.stop()
    game.table.do("whisper ana 'A slip.'", "undo", "whisper ana 'Meant.'")
    mock.channels[mock.direct[ana.id]].clear()
    game.start()
    mock.wait(lambda: "Meant." in ana.direct_messages)
    assert ana.direct_messages.count("**#") == 1

    def closed(body):
        raise Refusal(403, 50007)

    mock.faults.append((f"POST /channels/{mock.direct[bo.id]}/", closed))
    warden.types("/w whisper bo 'Run.'")
    game.told("could not be sent as a direct message")
    assert "Run." not in ana.types("/sheet").text
    assert "Run." in bo.types("/sheet").text and "Run." not in bo.types("/sheet").text
    game.posted()
    assert not re.search("captain lies|pocket|slip|Meant|Run", game.public)
    assert "pocket" not in ana.everything + bo.everything


def test_no_file_holds_the_token_and_no_phone_can_guess_a_seats_key(game, tmp_path):
    game.ana.types("/r fear 12")
    game.posted()
    assert "Someone already plays Ana" in game.stranger.types("/seat ana").text
    game.stop()
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(files) >= 4 and not any(TOKEN.encode() in path.read_bytes() for path in files)
    with Ledger.open(game.table.where) as ledger:
        secrets = [seat.key.rpartition(":")[2] for seat in Register(ledger).read().seats]
    published = game.public + game.ana.everything + game.table.do("export")
    assert len(set(secrets)) == 3 and not any(secret in published for secret in secrets)
