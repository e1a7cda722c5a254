"""The words of one campaign: who is in it, what they carry, and what its rules file added."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from cli.language.matcher.vocabulary import Meaning, Vocabulary, key_of, vocabulary_of
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.campaign.rules.options import added_rows
from ledger.game.core.model.character import Sheet
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, comparable, term


def _runs(name: str) -> Iterator[str]:
    """Each run of whole words in a name."""
    words = re.findall(r"[^\W_]+", comparable(name))[:8]
    return ("".join(words[start:end]) for end in range(1, len(words) + 1) for start in range(end))


@lru_cache(maxsize=1024)
def words_for(kind: str, id: str) -> frozenset[str]:
    """What is enough for something that a character has, as `rifle` is for a pulse rifle."""
    called = [id, *(term(lang, kind, id) for lang in LANGUAGES)]
    return frozenset((*map(key_of, called), *(run for each in called for run in _runs(each) if run[3:])))


def sheets_of(world: World, who: str) -> list[Sheet]:
    return list(filter(None, map(world.find, names.resolve_group(world, who))))


def weapons_called(sheet: Sheet, word: str) -> list[str]:
    return [id for id in sheet["weapons"] if key_of(word) in words_for("weapon", id)]


def the_ship(world: World) -> str | None:
    """What `the ship` is called: the only one in sight, or the only one with any of the crew aboard."""
    ships = [ship for ship in world.ships() if not ship["hidden"]]
    if len(ships) > 1:
        crew = [sheet for sheet in world.crew() if not sheet["hidden"]]
        ships = [ship for ship in ships if any(sheet in crew for sheet in world.aboard(ship))]
    return ships[0]["name"] if len(ships) == 1 else None


def dead_in(world: World, words: Sequence[str]) -> list[str]:
    """The keys of the dead creatures that some words may name. A long campaign has very many others."""
    text = key_of("".join(words))
    return [key for key in map(key_of, world.gone().values()) if key in text]


def campaign_words(world: World, dead: Sequence[str]) -> Vocabulary:
    return vocabulary_of(chain(((key, Meaning("name")) for key in dead), _entries(world)))


def _entries(world: World) -> Iterator[tuple[str, Meaning]]:
    for party in world.parties():
        called = filter(None, (party["name"], world.any_label_of(party["id"])))
        for run in (run for name in called for run in _runs(name)):
            yield run, Meaning("name")
            # `Ana's rifle` has the same key with and without its apostrophe.
            yield f"{run}s", Meaning("owner", party["name"])
        yield key_of(party["name"]), Meaning("whole_name")
        # Unit-7 is `u7`.
        if numbered := re.fullmatch(r"([^\W\d])\D+([0-9]+)", key_of(party["name"])):
            yield numbered[1] + numbered[2], Meaning("short_name", party["name"])
        for creditor in party.get("debts", ()):
            yield from ((word, Meaning("creditor", creditor)) for word in words_for("creditor", creditor))
        for condition in party["conditions"].values():
            yield key_of(condition["id"]), Meaning("held_condition", condition["id"])
        yield from chain.from_iterable(map(_held, party.get("items", ())))
    for kind, ids in added_rows(world.rules).items() if world.house_rules else ():
        meant = "item" if kind in ("gear", "weapon", "armor") else kind
        yield from ((key_of(id), Meaning(meant, id)) for id in ids)
    yield from ((key_of(each["name"]), Meaning("counter", each["name"])) for each in world.counters())
    for sheet in world.sheets():
        for run in _runs(sheet["player"] or ""):
            yield from ((run, Meaning(kind)) for kind in ("name", "player_name"))
        if sheet["place"]:
            yield key_of(sheet["place"]), Meaning("known_place", sheet["place"])
        yield from ((key_of(id), Meaning("skill", id)) for id in sheet["skills"])
        for id in sheet["weapons"]:
            yield from ((word, Meaning("held_weapon", word)) for word in words_for("weapon", id))
        for id in (*sheet["weapons"], *filter(None, [sheet["armor"]])):
            yield from _held(id)


@lru_cache(maxsize=1024)
def _held(id: str) -> tuple[tuple[str, Meaning], ...]:
    """A word that spells a listed item in full means that item, whatever anyone holds."""
    forms = {form for word in words_for(*terms.item_term(id)) for form in (word, word.removesuffix("s"))}
    words = (word for word in sorted(forms) if not terms.known("belonging", word))
    # `combat` is the Stat, and no combat shotgun.
    return tuple((word, Meaning("held_item", id)) for word in words if not terms.known("field", word))
