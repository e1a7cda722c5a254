"""A Warden and three players, through the real library."""

import re
import sys

from tests.support import REPOSITORY
from tests.support.discord_gateway import TOKEN
from tests.support.discord_table import labels
from tests.support.engines import postgres, server  # noqa: F401
from tests.support.terminal import Terminal


def mentioned(message):
    return sorted(map(int, message["allowed_mentions"].get("users", [])))


def test_a_scene(game):
    table, warden, ana, bo, cy = game.table, game.warden, game.ana, game.bo, game.cy
    warden.types("/w session start")
    warden.types("/w npc add Stalker 'C:60 Claws 1d10 DMG I:50 W:2(20)' --hidden")
    assert table.sheet("stalker")["hidden"]
    game.posted()

    # One message calls the Save.
    assert "Fear" in warden.types("/w save ana,bo,cy fear").text
    call = game.call()
    assert (mentioned(call), labels(call)) == ([2, 3, 4], ["Roll", "My dice"])
    assert all(f"<@{user.id}>" in call["content"] for user in (ana, bo, cy))
    assert "SUCCESS" in bo.submits(bo.clicks(call, "My dice"), "12").text
    cy.clicks(call, "Roll")
    assert table.json("owed cy") == []

    # 88 is a double over Fear 40: a critical failure, which adds 1 Stress to 2 and calls for a Panic Check.
    assert "CRITICAL FAILURE" in ana.submits(ana.clicks(call, "My dice"), "88").text
    panic = game.call()
    assert "Panic" in panic["content"] and mentioned(panic) == [2]
    assert table.sheet("ana")["stress"] == 3

    # A form that was opened before a restart is answered after it, with no new /table or /seat.
    form = ana.clicks(panic, "My dice")
    assert game.stop()[0] == 0
    table.do("say 'The lights fail.'")
    game.start()
    ana.submits(form, "19")
    assert table.json("owed ana") == []
    game.posted()

    warden.types("/w whisper bo 'Cy has the key.'")
    game.mock.wait(lambda: "Cy has the key." in bo.direct_messages)

    stress = table.sheet("bo")["stress"]
    warden.types("/w stress bo 3")
    game.posted()
    warden.types("/w undo")
    assert table.sheet("bo")["stress"] == stress

    # A roll that is made while the connection is down arrives when it resumes.
    missed = bo.command("/r speed 10")
    game.mock.drop(missed=[missed])
    game.mock.wait(lambda: missed.answered_at)
    assert "SUCCESS" in missed.text
    assert (game.mock.logins, game.mock.resumes) == (2, 1)

    assert "Checkpoint" not in game.public
    warden.types("/w session end")
    game.shown(table.json("checkpoint")["checkpoint"])
    game.posted()
    assert "The lights fail." in game.shown("# ")["content"]

    log = "\n".join(message["content"] for message in game.channel)
    assert re.findall(r"\*\*#(\d+)\*\*", log) == [str(number) for number in range(1, game.last + 1)]
    assert sum(message["pinned"] for message in game.channel) == 1
    assert "Stalker" not in game.public + ana.everything + bo.everything + cy.everything
    assert "has the key" not in game.public + ana.everything + cy.everything
    assert {verdict for _, verdict in table.findings()} == {"corrected"}


def test_players_lines(game):
    table, ana = game.table, game.ana
    table.do(
        "npc add Crawler 'C:40 I:30 W:3(200)'", "equip ana revolver", "give ana stimpak", "give ana magazine"
    )
    for line, command in (
        ("fear 12", "save"),
        ("ana sanity 12", "save"),
        ("save ana body -d 12", "save"),
        ("shoot the crawler", "attack"),
        ("I shoot the crawler", "attack"),
        ("reload revolver", "reload"),
        ("roll 2d10", "roll"),
        ("speed", "check"),
        ("say 'Stay close.'", "say"),
        ("take a stimpak", "use"),
    ):
        before = game.last
        answer = ana.types(f"/r {line}").text
        assert game.last == before + 1, (line, answer)
        entry = table.json(f"show {game.last}")
        assert (entry["command"]["do"], entry["by"]) == (command, "Ana") and f"#{game.last}" in answer
    assert "has no stimpak" in ana.types("/r take a stimpak").text
    assert "Ana" not in ana.types("/r hello everyone").text
    # The table types its dice, but a line without faces is rolled.
    assert table.json("owed") == []

    before = game.last
    for line in (
        "bo fear",
        "stress -2",
        "undo",
        "reveal 2",
        "fear --ruled success",
        "backup copy",
        "'",
        "zzz qqq",
    ):
        assert ana.types(f"/r {line}").text and game.last == before, line
    assert "/seat" in game.stranger.types("/r fear").text

    offer = ana.types("/r fera 12 13").messages[-1]
    assert game.last == before and "fear" in labels(offer)[0]
    assert "no longer works" in game.bo.clicks(offer, labels(offer)[0]).text
    assert "SUCCESS" in ana.clicks(offer, labels(offer)[0]).text


def test_every_suggestion_is_a_line_that_the_player_may_record(game):
    table, ana = game.table, game.ana
    table.do("npc add 'Big Crawler' 'C:40 I:30 W:3(200)'")
    table.do("give ana 'pulse rifle'", "give ana stimpak", "give ana magazine", "give bo crowbar")
    table.do("equip ana 'pulse rifle'", "save ana body")
    for ana.locale, first in (("en-US", "body"), ("es-419", "cuerpo")):
        offered = ana.suggestions("/r ")
        assert offered[0] == first and not any("crowbar" in line for line in offered)
        for line in offered[6:]:
            before = game.last
            table.do("fire ana --weapon 'pulse rifle'")
            answer = ana.types(f"/r {line}").text
            assert game.last == before + 2, (line, answer)
            table.do(f"void {before + 2} --reason test", f"void {before + 1} --reason test")
    ana.locale = "en-US"
    assert ana.suggestions("/r fe")[:2] == ["fe", "fear"]
    assert ana.suggestions("/r " + "x" * 101) == []
    for number in range(30):
        table.do(f"give ana trinket{number}")
    assert len(ana.suggestions("/r ")) == 25


def test_a_total_or_faces_settle_summed_dice_and_each_owed_roll_gets_its_call(game):
    game.table.do("damage ana 2d5")
    call = game.call()
    assert "Type the numbers" in game.ana.submits(game.ana.clicks(call, "My dice"), "3 --secret").text
    assert "not called" in game.bo.clicks(call, "Roll").text
    game.ana.submits(game.ana.clicks(call, "My dice"), "7")
    assert game.table.sheet("ana")["health"] == 12 - 7
    game.table.do("damage bo 2d5")
    game.bo.submits(game.bo.clicks(game.call(), "My dice"), "1, 2")
    assert game.table.sheet("bo")["health"] == 12 - 3
    game.posted()
    game.table.do(f"void {game.last} --reason cocked")
    assert mentioned(game.call()) == [3]


def test_the_wardens_lines(game, tmp_path):
    table, warden = game.table, game.warden
    for line, expected in (
        ("crew", "Ana"),
        ("sheet bo", "Fear 40"),
        ("log --last 1", "Cy"),
        ("help stress", "stress"),
        ("verify", "4"),
        ("recap", "Test"),
        ("seats", "taken"),
        ("stress ana 1 --dry-run", "2 → 3"),
    ):
        assert expected in warden.types(f"/w {line}").text, line
    assert game.last == 4

    (tmp_path / "script.txt").write_text("stress ana 1\n")
    (tmp_path / "rules.toml").write_text("")
    files = sorted(tmp_path.glob("*.*"))
    for line in (
        *("backup copy.db", "export", "export -o out.jsonl", "recap -o out.md", "recap --format html"),
        *("sheet ana -o out.html", "sheet ana --format html", "run script.txt", "import script.txt"),
        *(
            "rules load rules.toml",
            "amend 4 'rules load rules.toml' --reason x",
            "verify --extends script.txt",
        ),
        *(
            "restore script.txt",
            "merge script.txt",
            "init Other",
            "demo",
            "rebuild",
            "verifier",
            "completion",
        ),
        *("play", "serve", "post", "bot", "replay --step", "crew -c other.db"),
    ):
        assert "terminal" in warden.types(f"/w {line}").text, line
    assert game.last == 4 and sorted(tmp_path.glob("*.*")) == files

    offer = warden.types("/w ana fera 12").messages[-1]
    assert game.last == 4 and "SUCCESS" in warden.clicks(offer, "1").text

    table.do("damage ana 5", "damage ana 8 --type blunt")
    offer = warden.types("/w void 6 --reason slip").messages[-1]
    assert game.last == 7
    warden.clicks(offer, "Record the correction")
    assert table.sheet("ana")["health"] == 12 - 8


def test_spanish(new_game):
    game = new_game("--dice table --lang es")
    game.start()
    game.warden.locale, game.ana.locale = "es-ES", "es-419"
    assert "Guardián" in game.warden.types(f"/table {game.bot.announced['code'].lower()}").text
    names = {one["name"]: one["name_localizations"] for one in game.mock.commands}
    assert names.keys() == {"table", "seat", "r", "w", "sheet", "about", "recap"}
    assert names["sheet"] == {"es-ES": "ficha", "es-419": "ficha"}
    game.ana.clicks(game.ana.types("/seat").messages[-1], "Ana")
    game.shown("juega con **Ana**")
    game.warden.types("/w ana miedo")
    assert labels(game.call()) == ["Tirar", "Mis dados"]
    assert "ÉXITO" in game.ana.types("/r miedo 12").text
    assert "Miedo 40" in game.ana.types("/sheet").text
    # Each user is answered in their own language, or else in the campaign's.
    assert "Fear 40" in game.bo.types("/sheet ana").text
    game.bo.locale = "de"
    assert "Miedo 40" in game.bo.types("/sheet ana").text


def test_users_text_mentions_and_formats_nothing(game):
    text = "@everyone <@1> **loud** ``` [a](https://x.example)"
    game.warden.types(f"/w rename ana '{text[:30]}'")
    game.warden.types("/w save everyone fear")
    game.call()
    game.bo.types(f"/r say '{text}'")
    game.warden.types(f"/w say '{'😀_' * 900}'")
    game.posted()
    game.ana.types("/sheet")
    game.ana.types("/about loud")
    game.ana.types("/recap")
    game.warden.types("/w log")
    answers = [
        message for user in (game.warden, game.ana, game.bo) for one in user.seen for message in one.messages
    ]
    for message in (*game.channel, *answers):
        content = message["content"]
        assert "@everyone" not in content and "<@1>" not in content and 1 not in mentioned(message)
        if content.startswith("```"):
            assert content.count("`") == 6
        else:
            assert not re.search(r"\*\*loud|```|\[a\]\(", content)


def test_a_player_makes_a_character(game):
    player = game.stranger
    assert player.suggestions("/seat ") == ["+"]
    page = player.types("/seat +").messages[-1]
    for _ in range(30):
        offered = labels(page)
        menu = page["components"][0]["components"][0].get("options")
        if "Send to the Warden" in offered:
            break
        if menu:
            answer = player.clicks(page, menu[0]["label"])
        elif offered[0] == "Answer" and "Skip" not in offered:
            answer = player.submits(player.clicks(page, "Answer"), "Dee")
        else:
            answer = player.clicks(page, "Skip" if "Skip" in offered else "Roll")
        page = answer.messages[-1]
    assert "waiting for the Warden" in player.clicks(page, "Send").text
    notice = game.shown("has made a character")
    assert mentioned(notice) == [1]
    assert "for the Warden" in player.clicks(notice, "Review").text
    sheet = game.warden.clicks(notice, "Review")
    assert "Dee joins" in game.warden.clicks(sheet.messages[-1], "Admit").text
    game.shown("<@5> plays **Dee**")
    player.types("/r fear")
    assert game.table.json(f"show {game.last}")["by"] == "Dee"
    assert "Dee" not in player.types("/seat +").text


def test_a_choice_that_is_owed_is_offered_as_buttons(game):
    game.table.do("skill add ana athletics", "skill add ana art", "condition add ana loss_of_confidence")
    offer = game.ana.clicks(game.call(), "Choose").messages[-1]
    assert sorted(labels(offer)) == ["Art", "Athletics"]
    assert "Art gives no bonus" in game.ana.clicks(offer, "Art").text


def test_changing_and_freeing_seats(game):
    ana, bo = game.ana, game.bo
    game.warden.types("/w seats free bo")
    assert "/seat" in bo.types("/r fear").text
    assert ana.suggestions("/seat ") == ["Bo", "+"]
    ana.types("/seat bo")
    game.shown("<@2> plays **Bo**")
    assert "Bo · Fear Save" in ana.types("/r fear").text
    assert "You play Ana" in bo.types("/seat ana").text
    game.table.do("seats reset")
    assert "/seat" in ana.types("/r fear").text


def test_the_manuals_steps_lead_to_a_roll(new_game):
    manual = (REPOSITORY / "docs/guide/discord.md").read_text(encoding="utf-8")
    steps = re.findall(r"(?m)^\d+\. .*", manual)
    assert len(steps) <= 10
    game = new_game("", crew=())
    game.start()
    game.warden.types(f"/table {game.bot.announced['code']}")
    for line in re.findall(r"`(/\w+ [^`]+)`", "\n".join(steps)):
        answer = (game.warden if line.startswith("/w") else game.ana).types(line)
    assert re.search("Ana · Fear Save · .*(SUCCESS|FAILURE)", answer.text)


def test_the_bot_beside_the_prompt_in_a_terminal(new_game):
    game = new_game()
    program = [sys.executable, "-m", "tests.support.confined_bot", str(game.mock.port), "--hurry"]
    words = "-c", game.table.where, "play", "--bot"
    with Terminal(*words, program=program, MLEDGER_DISCORD_TOKEN=TOKEN) as terminal:
        terminal.until(lambda: re.search(r"code:\w{10}", terminal.text))
        game.warden.types(f"/table {terminal.text.partition('code:')[2][:10]}")
        game.ana.types("/seat ana")
        terminal.ready()
        terminal.enter("ana fear", "Owed")
        game.ana.submits(game.ana.clicks(game.call(), "My dice"), "12")
        terminal.until("SUCCESS")
        terminal.ready()
        terminal.press("\x04")
        assert terminal.end() == 0
    assert TOKEN.encode() not in terminal.raw


def test_on_postgresql(new_game, postgres):  # noqa: F811
    game = new_game(place=postgres.place()).open()
    game.warden.types("/w ana fear")
    game.ana.submits(game.ana.clicks(game.call(), "My dice"), "12")
    assert "SUCCESS" in game.posted()["content"]
    assert "6" in game.warden.types("/w verify").text
