"""From a typed name to a character or a ship."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ledger import limits
from ledger.engine.streams import stream_named
from ledger.engine.world import World
from ledger.errors import Refused, excerpt
from ledger.words import comparable

EVERYONE = ("all", "todos", "todas")
NOBODY = ("none", "nadie", "ninguno")


def resolve(world: World, typed: str) -> str:
    """An exact name wins, then a unique prefix or word. The living come before dead creatures.

    Failing those, the text may be a name without its punctuation, a label, or a player's name.
    """
    wanted = comparable(typed)
    present = {sheet["id"]: sheet["name"] for sheet in world.parties()}
    if exact := _exact(present, wanted):
        return exact
    gone = {stream_named(stream).id: name for stream, name in world.gone().items()}
    if exact := _exact(gone, wanted):
        return exact
    for names, found in _candidates(world, present, gone, wanted) if wanted else ():
        if len({comparable(names[id]) for id in found}) == 1:
            return found[-1]
        if found:
            raise Refused("ambiguous_name", text=excerpt(typed), names=[names[id] for id in found[:12]])
    from difflib import get_close_matches

    spelt = {
        word: name for name in present.values() for word in (*comparable(name).split(), comparable(name))
    }
    if near := get_close_matches(wanted[: limits.NAME], spelt, 1, 0.5):
        raise Refused("nearest_name", text=excerpt(typed), name=spelt[near[0]])
    if not present:
        raise Refused("no_characters", text=excerpt(typed))
    raise Refused("unknown_name", text=excerpt(typed), names=list(present.values())[:12])


def _candidates(
    world: World, present: dict[str, str], gone: dict[str, str], wanted: str
) -> Iterator[tuple[dict[str, str], list[str]]]:
    """The ids that a word may mean, from the strictest way of matching to the loosest."""
    for names in (present, gone):
        yield names, _partly(names, wanted)
    bare = _bare(wanted)
    if not bare:
        return
    labels = {id: label for id in present if (label := world.any_label_of(id))}
    labels.update(world.campaign.state.get("labels", {}))
    for names in (present, gone):
        yield names, [id for id, name in names.items() if bare in (_bare(name), *map(_bare, name.split()))]
        yield names, [id for id in names if id in labels and _bare(labels[id]) == bare]
    for sheets in (world.crew(), world.sheets()):
        players = {sheet["id"]: player for sheet in sheets if (player := sheet["player"])}
        yield present, [id for id, player in players.items() if bare in map(_bare, (player, *player.split()))]
    # A label is a phrase such as "the thing", so short words are skipped: "the" must not name anybody.
    for names in (present, gone) if len(bare) > 3 else ():
        yield names, [id for id in names if id in labels and f" {wanted} " in f" {comparable(labels[id])} "]


def _bare(name: str) -> str:
    """A name without punctuation. Question marks stay, so that `ana attacks bo?` names nobody."""
    return "".join(c for c in comparable(name) if c.isalnum() or c in "¿?")


def is_everyone(typed: str) -> bool:
    return comparable(typed) in EVERYONE


def active(world: World) -> list[str]:
    return [sheet["id"] for sheet in world.present_crew() if sheet["status"] == "active"]


def resolve_group(world: World, typed: str) -> list[str]:
    """One name, `ana,bo`, or `all` for the active player characters."""
    wanted = comparable(typed)
    if is_everyone(typed):
        if everyone := active(world):
            return everyone
        raise Refused("nobody_active")
    # A list that ends in a comma never matches a hidden name, so its meaning cannot reveal one.
    known = (sheet for sheet in world.parties() if not (sheet["hidden"] and wanted.endswith(",")))
    if "," not in typed or any(comparable(sheet["name"]) == wanted for sheet in known):
        return [resolve(world, typed)]
    parts = dict.fromkeys(part for part in wanted.split(",") if part.strip()) or [typed]
    return list(dict.fromkeys(resolve(world, part.strip()) for part in parts))


def handle(world: World, id: str, name: str) -> str:
    """A short word that names a character without doubt, for the commands that we suggest."""
    words = [
        word for word in comparable(name).split() if word.isalpha() and len(word) > 1 and word not in EVERYONE
    ]
    for word in words[:4]:
        with suppress(Refused):
            if resolve(world, word) == id:
                return word
    return comparable(name)


def check_length(text: str) -> str:
    """Return a name trimmed, or refuse it if it is empty or too long."""
    if not comparable(text):
        raise Refused("empty_name")
    if len(text) > limits.NAME:
        raise Refused("name_too_long", limit=limits.NAME)
    return text.strip()


def check_free(world: World, name: str, own_id: str | None = None) -> str:
    """Return a new character's name, or refuse it if it is taken. A dead creature's name may be reused."""
    name = check_length(name)
    wanted = comparable(name)
    if wanted in EVERYONE + NOBODY:
        raise Refused("reserved_name", name=name)
    for sheet in world.parties():
        if sheet["id"] != own_id and comparable(sheet["name"]) == wanted:
            raise Refused("duplicate_name", name=sheet["name"])
    return name


def _exact(names: dict[str, str], wanted: str) -> str | None:
    return next((id for id in reversed(names) if comparable(names[id]) == wanted), None)


def _partly(names: dict[str, str], wanted: str) -> list[str]:
    folded = {id: comparable(name) for id, name in names.items()}
    words = {id: {*name.split(), *re.findall(r"\w+", name)} for id, name in folded.items()}
    found = [id for id, name in folded.items() if name.startswith(wanted) or wanted in words[id]]
    return found or [id for id in folded if any(word.startswith(wanted) for word in words[id])]
