"""What the prompt shows to a table that can see it, and what `reveal` shows first."""

import pytest

from tests.support.terminal import Terminal

STALKER = 'npc add Stalker "C:65 Claws 2d10 DMG I:55 W:3(20)" --hidden'


def test_a_listing_in_the_prompt_has_secrets_only_after_board_secrets(crew):
    crew.do(STALKER, "counter set Walrus 3 --secret", "thread add Narwhal --secret", "attack stalker ana")
    with Terminal("play") as prompt:
        prompt.ready()
        for line in (
            "crew",
            "tripulación --todo",
            "owed",
            "counter list",
            "threads",
            "log",
            "replay",
            "stats",
        ):
            prompt.enter(line, "As the players know it")
        assert not [name for name in (b"Stalker", b"Walrus", b"Narwhal") if name in prompt.raw]
        prompt.enter("log --kind secret", "Narwhal")
        prompt.enter("board secrets", "now shows hidden")
        prompt.enter("counter list", "Walrus")


def test_a_selected_row_shows_no_hidden_name_that_was_not_typed(crew):
    crew.do(STALKER)
    with Terminal("play") as prompt:
        prompt.ready()
        prompt.enter("sheet qqq", "qqq")
        prompt.enter("\x15stalkr damage 3", "Tab")
        prompt.press("\t")
        prompt.until("Enter: damage … 3")
        assert b"stalker" not in prompt.raw.lower()


@pytest.mark.parametrize(
    ("words", "answer", "opened"),
    [(["reveal"], "", False), (["reveal"], "y", True), (["--lang", "es", "revelar"], "sí", True)],
)
def test_reveal_lists_what_it_opens_and_enter_opens_nothing(crew, words, answer, opened):
    crew.do(STALKER, "give stalker Keycard", "move stalker Nest", "note Walrus --secret")
    with Terminal(*words, "stalker") as terminal:
        terminal.until("›")
        assert (
            all(word in terminal.text for word in ("#5", "Keycard", "Nest")) and "Walrus" not in terminal.text
        )
        assert "Stalker" not in crew.do("export")
        terminal.press(f"{answer}\r")
        assert terminal.end() == (0 if opened else 2)
    assert ("Keycard" in crew.do("export")) == opened
