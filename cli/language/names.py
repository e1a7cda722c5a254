"""Finding where a name of several words ends."""

import re
from collections.abc import Sequence

from cli.language.verbs import FACES, action_words, is_small
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.errors import excerpt
from ledger.game.core.rules.terms import plain
from ledger.words import comparable
from projections.telling.command_lines import quoted


def is_called(world: World, text: str) -> bool:
    """Whether these are whole words of someone's name."""
    wanted = " ".join(re.findall(r"\w+", comparable(text)))
    spelt_out = (" ".join(re.findall(r"\w+", comparable(sheet["name"]))) for sheet in world.parties())
    return bool(wanted) and any(f" {wanted} " in f" {name} " for name in spelt_out)


def someone(world: World) -> str:
    """A name for an example."""
    active = [sheet for sheet in world.crew() if sheet["status"] == "active"]
    return quoted(names.handle(world, active[0]["id"], active[0]["name"])) if active else "ana"


def take_name(world: World, words: Sequence[str]) -> tuple[str, list[str]]:
    """A name or a group, however many words it takes, and the words after it."""
    who, rest = words[0], list(words[1:])
    while rest and re.match(r"[\w,]", rest[0]):
        # The `un` of `mags, un 11` is not the start of Unit-7.
        if who.endswith(",") and is_small(rest[0]) and not is_called(world, rest[0]):
            raise Refused("play.unknown_word", text=excerpt(rest[0]))
        if not (who.endswith(",") or rest[0].startswith(",")):
            if not is_called(world, f"{who.rpartition(',')[2]} {rest[0]}"):
                break
            # Faces come last, so the 7 of `unit 7 intellect` is part of the name.
            is_face = FACES.fullmatch(rest[0]) and not "".join(rest[1:2])[:1].isalpha()
            if (is_face or plain(rest[0]) in action_words()) and _resolves(world, who):
                raise Refused("play.name_or_word", text=excerpt(rest[0]), name=excerpt(f"{who} {rest[0]}"))
        who = f"{who} {rest.pop(0)}"
    if " " in who and "?" not in who and not _resolves(world, who):
        # `dr iriarte` for Dr. Iriarte.
        alike = [
            sheet["name"]
            for sheet in world.parties()
            if re.findall(r"\w+", comparable(sheet["name"])) == re.findall(r"\w+", comparable(who))
        ]
        who = alike[0] if len(alike) == 1 else who
    return who, rest


def _resolves(world: World, who: str) -> bool:
    try:
        return bool(names.resolve_group(world, who))
    except Refused:
        return False
