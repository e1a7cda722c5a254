"""`post` treats a whisper as it does any other secret."""

import re

from tests.cli.commands.test_post import discord, posted  # noqa: F401


def test_whispers_and_sealed_commands_are_posted_only_once_revealed(crew, discord):  # noqa: F811
    posted(crew, discord)
    crew.do("whisper ana Hush", "give ana Transmitter --to ana", "stress bo 1")
    assert "Bo" in (text := posted(crew, discord)) and not re.search("Hush|Transmitter|Ana", text)
    crew.do("reveal 5")
    assert "Transmitter" in (text := posted(crew, discord)) and "Hush" not in text
