"""The subjects that one reader knows of, and which of them a typed text means."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ledger import limits
from ledger.engine import names
from ledger.engine.entry import Entry
from ledger.engine.event import each
from ledger.engine.streams import CHARACTER, SHIP, STASH, stream_named
from ledger.errors import Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.secrets.model import SecretRevealed
from ledger.history.search_index import Needles
from projections.memory import traces
from projections.memory.model import Subject, SubjectKind
from projections.memory.naming import Names, is_part, is_same, key_words
from projections.search import Search
from projections.view import View

_KINDS: dict[str, SubjectKind] = {CHARACTER: "person", SHIP: "ship", STASH: "stash"}


class Sightings(NamedTuple):
    """The places, ships and items in the corrected history up to entry `at`, whose seal is `head`."""

    at: int
    head: str
    # By their plain spelling.
    places: Mapping[str, str]
    ships: frozenset[str]
    items: tuple[str, ...]


def _changes_the_past(entry: Entry) -> bool:
    return entry.is_correction or any(each(entry.events, SecretRevealed))


class Subjects:
    def __init__(self, view: View, lang: str | None = None) -> None:
        self.view = view
        self.lang = lang or view.lang
        self._teller = view.teller(self.lang, hints=False)
        self._search = Search(view.history, view.world)
        self._known = Sightings(0, "", {}, frozenset(), ())

    def _told(self, choices: Sequence[Needles], backwards: bool = False) -> Iterator[Entry]:
        """The corrected entries that the search index gives as candidates for `choices`."""
        recorded = self._search.entries(choices, backwards=backwards)
        return filter(None, map(self.view.history.corrected, recorded))

    @cached_property
    def _parties(self) -> dict[str, Subject]:
        world = self.view.world
        called = {party["id"]: party["name"] for party in world.parties()}
        for stream, name in (*world.gone().items(), *world.gone(SHIP).items()):
            called.setdefault(stream_named(stream).id, name)
        for id, label in world.campaign.state.get("labels", {}).items():
            called.setdefault(id, label)
        kinds = {id: stream_named(id).kind for id in called}
        return {
            id: Subject(_KINDS[kinds[id]], id, name) for id, name in called.items() if kinds[id] in _KINDS
        }

    def people(self) -> list[Subject]:
        """The crew, people and creatures, living or dead. Players know a hidden one only by its label."""
        return [subject for subject in self._parties.values() if subject.kind == "person"]

    def ships(self) -> list[Subject]:
        return [subject for subject in self._parties.values() if subject.kind == "ship"]

    @cached_property
    def sightings(self) -> Sightings:
        """The whole campaign's sightings. After `resume`, only the newer entries are read."""
        known = self._known
        places, ships, items = dict(known.places), set(known.ships), dict.fromkeys(known.items)
        recorded = self._search.entries([[" place ", " moved ", " item ", " items "]], known.at + 1)
        for entry in filter(None, map(self.view.history.corrected, recorded)):
            ships.update(terms.plain(name) for id, name in traces.names_in(entry) if id.startswith(SHIP))
            for place in traces.places_in(entry):
                places.setdefault(terms.plain(place), place)
            items.update(dict.fromkeys(traces.items_in(entry)))
        at = self.view.at
        return Sightings(at, self.view.history.entry(at).head, places, frozenset(ships), tuple(items))

    def resume(self, earlier: Sightings) -> None:
        """Reuse the same reader's earlier sightings, unless their entries have changed since."""
        history = self.view.history
        is_same_log = earlier.at <= self.view.at and history.entry(earlier.at).head == earlier.head
        if is_same_log and not any(map(_changes_the_past, history.entries(earlier.at + 1))):
            self._known = earlier

    def places(self) -> list[Subject]:
        """Everywhere that someone or a ship has been, in order of appearance. A ship is not listed."""
        ships = self.sightings.ships | {terms.plain(ship.name) for ship in self.ships()}
        places = (place for key, place in self.sightings.places.items() if key not in ships)
        return [Subject("place", place, place) for place in places]

    def items(self) -> list[Subject]:
        """The table's own items, whether or not anyone still has them."""
        return [self._item(id) for id in self.sightings.items if terms.belonging(id) != id]

    def _item(self, id: str) -> Subject:
        return Subject("item", id, self._teller.item(id))

    def _condition(self, id: str) -> Subject:
        return Subject("condition", id, self._teller.term("condition", id))

    def find(self, text: str) -> Subject:
        """The subject that a text means, preferring a whole name to a part. Unknown text is a `word`."""
        text = text.strip(" ¿?")
        if len(text) > limits.NAME:
            raise Refused("name_too_long", limit=limits.NAME)
        if not key_words(text):
            raise Refused("empty_subject")
        # The living come first, as they do when a command names someone.
        parties = [(subject.name, subject) for subject in self._parties.values()]
        labels = self.view.world.campaign.state.get("labels", {})
        parties += [(label, self._parties[id]) for id, label in labels.items() if id in self._parties]
        if same := _matching(parties, text, is_same):
            return same[0]
        bare = " ".join(key_words(text))
        # A stimpak is an item first, although its effect is a Condition of the same name.
        if (id := terms.known("condition", bare)) and not terms.belonging(bare):
            return self._condition(id)
        mentions: list[list[tuple[str, Subject]]] = []
        for entry in self._told([Names([text]).needles()], backwards=True):
            mentions.append(list(self._named_in(entry)))
            # Stop at the latest entry that names the item. It may be in most entries, and they all agree.
            if items := [item for item in _matching(mentions[-1], text, is_same) if item.kind == "item"]:
                return items[-1]
        recorded = [pair for named in reversed(mentions) for pair in named]
        if same := _matching(recorded, text, is_same):
            return same[-1]
        if id := terms.belonging(bare, self.view.world.rules["items"]):
            return self._item(id)
        found = _matching(parties, text, is_part) or _matching(recorded, text, is_part)
        if len(found) == 1:
            return found[0]
        if not (found or mentions):
            # The start of a name, or a player's name.
            with suppress(Refused):
                return self._parties[names.resolve(self.view.world, text)]
        return Subject("word", text, excerpt(text))

    def _named_in(self, entry: Entry) -> Iterator[tuple[str, Subject]]:
        """Subjects by the names that an entry has for them, which include former names."""
        yield from ((place, Subject("place", place, place)) for place in traces.places_in(entry))
        yield from ((id, self._item(id)) for id in traces.items_in(entry))
        yield from ((id, self._condition(id)) for id in traces.conditions_in(entry))
        yield from ((name, self._parties[id]) for id, name in traces.names_in(entry) if id in self._parties)


def _matching(
    named: Sequence[tuple[str, Subject]], text: str, fits: Callable[[str, str], bool]
) -> list[Subject]:
    found = {(s.kind, terms.plain(s.id)): s for name, s in dict.fromkeys(named) if fits(name, text)}
    # A ship's name is also the place of those aboard, so drop that duplicate.
    ships = {terms.plain(name) for name, subject in named if subject.kind == "ship"}
    return [subject for (kind, id), subject in found.items() if kind != "place" or id not in ships]
