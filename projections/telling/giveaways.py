"""Hidden names in the words of an entry that players can read."""

import re
from collections.abc import Iterator, Mapping

from ledger.engine.entry import Entry
from ledger.engine.streams import HIDDEN
from ledger.engine.world import World
from ledger.words import comparable

# These hold a name or a term of the game, and never the Warden's own words.
_NOT_PROSE = ("do", "who", "target", "from_", "by", "on", "close", "stat", "class_", "job", "type", "field")
# Shorter words of a name are ignored, because most are articles.
_TELLING = 4


def _texts(value: object, skipped: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from () if key in skipped else _texts(inner, skipped)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _texts(inner, skipped)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", comparable(text))


def _public_prose(entry: Entry, typed: list[str]) -> str:
    seen = entry.for_players()
    shown = {text.strip() for text in _texts([seen.command, *(event.data for event in seen.events)])}
    return "\n".join(text for text in typed if text.strip() in shown)


def names_given_away(entry: Entry, world: World) -> list[str]:
    """Whatever is still hidden in `world` and is named in the entry's public words.

    The whole name counts, and so does its longest word or a capitalised one, unless players know that word.
    """
    # This runs for every recorded line, so the cheap tests come first.
    typed = list(_texts(entry.command, _NOT_PROSE))
    if not (typed and HIDDEN in "".join([*world.present, *world.archive])):
        return []
    if not (prose := _public_prose(entry, typed)):
        return []
    each = [(state["name"], state["hidden"]) for state in (*world.parties(), *world.counters())]
    each += [(name, stream.startswith(HIDDEN)) for stream, name in world.gone().items()]
    # Creatures that were added together differ only in their numbers.
    named = dict.fromkeys((re.sub(r" [0-9]+$", "", name), hidden) for name, hidden in each)
    if not (secret := [name for name, hidden in named if hidden]):
        return []
    labels = [label for label in world.campaign.state.get("labels", {}).values() if label not in prose]
    known = set(_words(" ".join([*labels, *(name for name, hidden in named if not hidden)])))
    said = _words(prose)
    capitalised = set(_words(" ".join(word for word in re.findall(r"\w+", prose) if word[0].isupper())))

    def is_named(name: str) -> bool:
        words = [word for word in _words(name) if word not in known]
        telling = [word for word in words if len(word) >= _TELLING]
        whole = bool(words) and f" {' '.join(_words(name))} " in f" {' '.join(said)} "
        return whole or max(telling, key=len, default="") in said or not capitalised.isdisjoint(telling)

    return list(filter(is_named, secret))
