"""What the words of one command mean: terms, and who is named."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar, cast

from ledger.deciding.dice import PlayedDice
from ledger.engine import names
from ledger.engine.stored_command import Meaning, WordMeanings
from ledger.engine.world import World
from ledger.errata.revisions import ADDITIONS, ERRATA, latest_revision
from ledger.errors import Refused
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet
from ledger.game.core.model.owed import Closeness
from ledger.game.core.rules import terms
from ledger.game.core.rules.terms import Id
from ledger.game.ships.model import Party, character_in
from ledger.words import Term

Meant = TypeVar("Meant", bound=Meaning)


class Resolver:
    def __init__(
        self, world: World, read: WordMeanings, revision: int | None, replay: PlayedDice | None
    ) -> None:
        self.world = world
        # Set when an entry is decided again with the rolls that were played.
        self.replay = replay
        self.revision = revision or latest_revision()
        # The errata that would have changed this entry, but are newer than its rules revision.
        self.missed_errata: set[str] = set()
        # `known`: what the words meant when the entry was first decided. `read`: the meanings used this time.
        self.known = read
        self.read: WordMeanings = {}
        # The ids of the secrets that this entry involves.
        self.about: set[str] = set()
        self.close: Closeness | None = None
        self.actors: list[str] = []

    def applies(self, erratum: str) -> bool:
        """Whether an erratum applies to this entry.

        Call this only where the result would differ, because a False answer marks the entry as affected.
        """
        applies = self.revision >= ERRATA[erratum]
        if not applies and erratum not in ADDITIONS:
            self.missed_errata.add(erratum)
        return applies

    @property
    def as_typed(self) -> World:
        """The world as it was when the command was typed, before any correction that is being replayed."""
        return self.replay.was if self.replay and self.replay.was and self.revision > 1 else self.world

    def understand(self, kind: str, typed: str, meaning: Callable[[], Meant]) -> Meant:
        """What a word means. The entry keeps the answer, so that new names or spellings never change it."""
        key = f"{kind}:{typed}"
        known = self.read.get(key, self.known.get(key))
        meant = meaning() if known is None else cast(Meant, known)
        if meant != typed:
            self.read[key] = meant
        return meant

    def term(self, kind: str, typed: str, among: Collection[Id]) -> Id:
        """The id of the term that `typed` means, which must be one of `among`."""
        return cast(Id, self.any_term(kind, typed, among))

    def any_term(
        self, kind: str, typed: str, among: Collection[str] | None = None, own: Iterable[str] = ()
    ) -> str:
        """A term, or one of the table's `own` names."""
        if among is not None and typed in among:
            return typed
        return self.understand(kind, typed, lambda: terms.pick(kind, typed, among, own))

    def term_or_own(self, kind: str, name: str) -> str:
        """The term that a name spells in full, or else the name as the table's own."""
        return self.understand(
            kind, name, lambda: terms.known(kind, name, self.applies("later_terms")) or name
        )

    def sheet(self, id: str) -> Sheet | None:
        sheet = self.world.find(id)
        if sheet and sheet["hidden"]:
            self.about.add(id)
        return sheet

    def party(self, id: str) -> Party | None:
        party = self.world.party(id)
        if party and party["hidden"]:
            self.about.add(id)
        return party

    def ids(self, typed: str) -> list[str]:
        return self.understand("who", typed, lambda: names.resolve_group(self.world, typed))

    def named(self, typed: str, in_play: bool = True) -> list[Sheet]:
        return [character_in(party) for party in self.parties(typed, in_play)]

    def parties(self, typed: str, in_play: bool = True) -> list[Party]:
        """The characters, ships and stashes that `typed` names."""
        ids = self.ids(typed)
        sheets = list(filter(None, map(self.party, ids)))
        if self.replay and names.is_everyone(typed) and ids != names.active(self.world):
            self.replay.question(None, "other_group")
        if self.replay and len(ids) > 1:
            # Drop members whom a correction took out of play, so that the others keep their rolls.
            sheets = [sheet for sheet in sheets if not in_play or sheet["status"] not in OUT_OF_PLAY]
            if len(sheets) < len(ids):
                self.replay.question(None, "refused")
        if not sheets:
            raise Refused("no_characters", text=typed)
        for sheet in sheets:
            if in_play and sheet["status"] in (*OUT_OF_PLAY, "destroyed"):
                raise Refused("out_of_play", name=sheet["name"], status=Term("status", sheet["status"]))
        return sheets

    def group(self, typed: str, in_play: bool = True) -> list[Sheet]:
        """The characters that `typed` names, who are also noted as this entry's actors."""
        sheets = self.named(typed, in_play)
        self.actors += [sheet["id"] for sheet in sheets]
        return sheets

    def one(self, typed: str, in_play: bool = True) -> Sheet:
        sheet, *others = self.group(typed, in_play)
        if others:
            raise Refused("one_character", text=typed)
        return sheet

    def one_party(self, typed: str, in_play: bool = True) -> Party:
        party, *others = self.parties(typed, in_play)
        if others:
            raise Refused("one_character", text=typed)
        return party

    def crew_of(self, sheet: Sheet, close: bool) -> list[Sheet]:
        """The other living player characters, or those of them who are Close."""
        crew = [other for other in self.world.present_crew() if other is not sheet and "away" not in sheet]
        if not close:
            return crew
        if self.close is not None:
            named, actors = self.close
            if sheet["id"] in actors:
                return [other for other in crew if other["id"] in named]
            if sheet["id"] in named:
                return [other for other in crew if other["id"] in named or other["id"] in actors]
            crew = [other for other in crew if other["id"] not in actors]
        return [other for other in crew if other["place"] == sheet["place"]]
