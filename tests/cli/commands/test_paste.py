"""`crew` and `owed` as blocks to paste in a forum or a chat."""

import re

import pytest

FENCES = {"discord": ("```text", "```"), "markdown": ("```text", "```"), "bbcode": ("[code]", "[/code]")}


@pytest.mark.parametrize("format", FENCES)
def test_a_block_holds_the_crew_and_what_they_owe_and_no_secret(crew, format):
    crew.do('npc add Stalker "C:65 I:55 W:3(20)" --hidden', "check stalker combat", "attack bo stalker")
    crew.do("save bo body --secret -d 99", "save ana fear -d 77")
    opening, *lines, closing = crew.do(f"crew --format {format}").splitlines()
    assert (opening, closing) == FENCES[format]
    assert [line.split() for line in lines[2:4]] == [
        ["Ana", "3", "12/12", "0/2", "0/0"],
        ["Bo", "2", "12/12", "0/2", "0/0"],
    ]
    owed = crew.do(f"owed --format {format}")
    assert "Ana · Owed: Panic Check, a d20 above 3" in lines
    assert "Panic Check" in owed and "12/12" not in owed
    assert "stalker" not in (owed + "".join(lines)).lower()
    assert "Nobody is called" in crew.refuse(f"owed stalker --format {format}")


@pytest.mark.parametrize("format", FENCES)
def test_users_text_cannot_end_the_block_or_ping(table, format):
    for name in ("``` @everyone", "<@123> [/code][b]", "x\n```\n@here", "[/CODE] <script>"):
        table.add(name)
        table.do(["condition", "add", name, name, "--custom"], ["move", name, name], ["panic", name])
    inside = "\n".join(table.do(f"crew --format {format}").splitlines()[1:-1])
    assert "everyone" in inside
    assert not re.search(r"[`<]|@\S", inside)
    assert format != "bbcode" or "[" not in inside


def test_a_large_crew_is_split_into_messages_that_discord_takes(table):
    for number in range(30):
        table.add(f"{'💀' * 8} {number}")
    table.do("save all fear")
    messages = table.json("crew --format discord")["messages"]
    assert len(messages) > 1
    assert all(len(text.encode("utf-16-le")) <= 4000 and text.count("```") == 2 for text in messages)
    assert "".join(messages).count("Fear Save") == 30


def test_an_unknown_format_lists_the_known_ones(crew):
    assert "discord, markdown, bbcode" in crew.refuse("owed --format slack")
