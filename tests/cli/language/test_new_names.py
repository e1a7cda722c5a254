"""The name of something that a line adds: where it comes from, and that the answer gives it."""

import pytest

LINE = "C:55 Claws 2d10 DMG I:40 W:2(10)"


@pytest.mark.parametrize(
    "line",
    [
        *(f"{start} {LINE}" for start in ("npc add", "npc new", "npc add 3", "npc add hidden")),
        *(f"{start} {LINE}" for start in ("pnj añadir", "pnj nuevo", "pnj añadir oculto")),
        f'npc add "{LINE}"',
        *("counter set 5", "counter add 5", "counter new 5", "contador fijar 5"),
    ],
)
def test_a_word_of_the_command_does_not_stand_in_for_a_missing_name(crew, line):
    crew.refuse(line)
    assert crew.json("verify")["entries"] == 3


@pytest.mark.parametrize(
    "line", [f'npc add "Big Bug: {LINE}"', f'npc add "Big Bug [{LINE}]"', f'pnj añadir "Big Bug {LINE}"']
)
def test_a_name_and_its_stat_line_may_share_their_quotes(crew, line):
    crew.do(f"{line} --hidden")
    sheet = crew.sheet("big")
    assert (sheet["name"], sheet["hidden"], sheet["max_health"]) == ("Big Bug", True, 10)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        *(
            (line, "air")
            for line in ("counter air 6", "air is at 6", "6 air left", "start an air counter at 6")
        ),
        *((line, "aire") for line in ("contador aire 6", "quedan 6 de aire")),
    ],
)
def test_air_begins_a_counter(crew, line, name):
    assert crew.json(line)["command"] == {"do": "counter set", "name": name, "value": 6}


@pytest.mark.parametrize(
    "line",
    [
        "ship add Heron --thrusters 30 --battle 30 --systems 30",
        "ship add Heron --thrusters 30 --battle 30 --systems 30 --hidden",
        "counter set Heron 6",
        "counter set Heron 6 --secret",
        f'npc add Heron "{LINE}" --hidden',
    ],
)
def test_a_dry_run_names_what_it_would_add(crew, line):
    assert "Heron · " in crew.do(f"{line} --dry-run")


def test_an_unknown_command_of_a_group_is_quoted_as_it_was_typed(crew):
    assert "«contador frobnicar»" in crew.refuse("contador frobnicar --lang es")
