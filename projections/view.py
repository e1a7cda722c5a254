"""A campaign as one reader sees it at one entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from ledger import Ledger, Receipt
from ledger.engine import names
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.campaign.rules.options import OPTIONS, Options
from ledger.game.core.dues import Due, dues
from ledger.game.core.model.character import (
    Character,
    HighScoreChanged,
    OwedSettled,
    OwedWaived,
    Sheet,
    on_stage,
)
from ledger.game.core.rules import terms
from ledger.game.corrections.model import EntryAmended
from ledger.game.secrets.model import SecretRevealed
from ledger.game.ships.model import Party, ShipSheet, character_in, is_character
from ledger.history.corrected import History
from ledger.words import comparable
from projections.sheets.as_json import (
    counter_json,
    detached,
    due_json,
    entry_json,
    narrowed,
    sheet_json,
    ship_json,
)
from projections.sheets.pending import pending
from projections.telling.command_lines import command_line

if TYPE_CHECKING:
    from ledger.history.batches import Progress
    from projections.accounts import AccountJson
    from projections.sheets.json_types import (
        ClockJson,
        CurrentSheetJson,
        CurrentShipJson,
        EntryJson,
        FightJson,
        OwedJson,
        PendingJson,
        ReceiptJson,
        ReplayJson,
        RulesJson,
        ShowJson,
    )
    from projections.telling.entries import EntryTeller


class View:
    """The campaign as of entry `at` (by default the latest), for the Warden or for the `players`.

    With `reader`, a character's id, the players' view also holds what was whispered to that character. Views
    are short-lived: make a new one after recording. The JSON that a view returns is a copy, which the caller
    may change.
    """

    def __init__(
        self, ledger: Ledger, at: int | None = None, players: bool = False, reader: str | None = None
    ) -> None:
        self.log = log = ledger.log
        last = log.store.last()
        self.at = last if at is None else log.check_number(at, last)
        self.history = History(log, self.at, players or reader is not None, reader)
        self.players = self.history.players
        self._names: dict[str, str | None] = {}

    @cached_property
    def world(self) -> World:
        if (shared := self.log.now()[0]).entry == self.at:
            return self.history.for_reader(shared)
        return self.world_at(self.at)

    def world_at(self, number: int) -> World:
        return self.history.world(number)

    @property
    def lang(self) -> str:
        return self.world.campaign.state["lang"]

    def name(self, id: str) -> str | None:
        """The name of anyone who was ever in the log, unless it is hidden from this reader."""
        if id not in self._names:
            self._names[id] = self.history.name_in(self.world, id)
        return self._names[id]

    def teller(self, lang: str | None = None, hints: bool = True) -> EntryTeller:
        """A teller for this view. `hints` say what to type next, which only helps the Warden."""
        from projections.telling.entries import EntryTeller

        return EntryTeller(
            lang or self.lang, self.name, self.history, lambda id: self.world.label_of(id), hints
        )

    def named(self, who: str) -> list[Sheet]:
        return [character_in(party) for party in self.parties(who)]

    def parties(self, who: str) -> list[Party]:
        """The characters, ships and stashes that `who` names."""
        return [party for id in names.resolve_group(self.world, who) if (party := self.world.party(id))]

    def sheets(self, everyone: bool = False) -> list[Sheet]:
        """Player characters, then living creatures. `everyone` adds people off stage, and the dead."""
        living = self.world.sheets() if everyone else on_stage(self.world.sheets())
        sheets = sorted(living, key=lambda sheet: sheet["kind"] != "player")
        gone = map(self.world.aggregate, self.world.gone() if everyone else ())
        return [*sheets, *(character.state for character in gone if isinstance(character, Character))]

    def dues(self, who: str | None = None) -> list[Due]:
        return self.dues_of(self.sheets() if who is None else self.parties(who))

    def dues_of(self, named: Sequence[Party]) -> list[Due]:
        """The rolls that are owed. For a ship, those that a character owes on its behalf."""
        ids = {party["id"] for party in named}
        sheets = [party for party in named if is_character(party)]
        owed = (
            due
            for sheet in (sheets if len(sheets) == len(named) else self.sheets())
            for due in dues(self.world, sheet)
        )
        return sorted(
            (due for due in owed if due.who in ids or due.step.get("ship") in ids), key=lambda due: due.entry
        )

    def session_span(self, session: int) -> tuple[int, int]:
        """Entry numbers that enclose a game session. Entries between game sessions may follow its end."""
        latest = self.world.campaign.state["session"]["number"]
        if not 1 <= session <= latest:
            raise Refused("no_session", session=session, last=latest)
        following = self.history.indexed("session", session + 1) if session < latest else []
        return self.history.session_start(session), following[-1] - 1 if following else self.at

    def span(
        self, session: int | None = None, first: int | None = None, last: int | None = None
    ) -> Iterator[Entry]:
        """Entries as they were recorded: those of a game session, or from `first` to `last`."""
        if session is not None:
            entries = self.history.entries(*self.session_span(session))
            return (entry for entry in entries if entry.session == session)
        for number in (first, last):
            if number is not None:
                self.log.check_number(number, self.at)
        return self.history.entries(first or 1, last)

    def search(
        self,
        who: str | None = None,
        session: int | None = None,
        kind: str | None = None,
        words: str | None = None,
        last: int | None = None,
        lang: str | None = None,
    ) -> Iterator[Entry]:
        from ledger.history.search_index import needle_for
        from projections.search import Search

        named = [] if who is None else self.parties(who)
        ids = None if who is None else {party["id"] for party in named}
        topic = None if kind is None else terms.pick("topic", kind)
        teller = self.teller(lang)
        wanted = comparable(words or "").split()

        def fits(entry: Entry) -> bool:
            if session is not None and entry.session != session:
                return False
            if ids is not None and ids.isdisjoint(involved(entry)):
                return False
            if topic and not (topic == "secret" and entry.secret) and not _has_topic(entry, topic):
                return False
            text = comparable(" ".join(line.text for line in teller.entry(entry))) if wanted else ""
            return all(word in text for word in wanted)

        first, end = (1, self.at) if session is None else self.session_span(session)
        search = Search(self.history, self.world)
        choices = search.choices_for(words or "", teller.lang)
        # Do not filter by player characters: they are in every block of the index, so it would only be
        # slower.
        if named and all(party["kind"] != "player" for party in named):
            choices.append([needle_for(party["id"]) for party in named])
        found = filter(fits, search.entries(choices, first, end, backwards=last is not None))
        return found if last is None else reversed(list(islice(found, max(0, last))))

    def replayed(self, entries: Iterator[Entry]) -> Iterator[tuple[Entry, World, list[Sheet]]]:
        """Each entry, the world after it and the sheets that it changed. The world is updated in place."""
        world: World | None = None
        for entry in entries:
            if world is None or world.entry != entry.number - 1:
                world = self.world_at(entry.number - 1)
            self.log.advance(world, [entry.for_players() if self.players else entry])
            events = entry.events
            if self.history.shows_closed_secret(entry.number):
                world = self.world_at(entry.number)
            elif self.players and entry.is_correction:
                # Use the stored events, because the players' version leaves out the names that a correction
                # restates.
                world, events = self.world_at(entry.number), self.log.entry(entry.number).for_players().events
            changed = [event.who for event in _personal(events) if event.who and event.assigns]
            yield entry, world, [sheet for id in dict.fromkeys(changed) if (sheet := world.find(id))]

    def links(self, entry: Entry) -> tuple[list[int], list[int]]:
        """The earlier entries that called for this one, and the later ones that it called for."""
        later = [number for number in self.history.indexed("settles", entry.number) if number > entry.number]
        effects = [number for number in later if entry.number in _causes(self.history.entry(number))]
        reveals = [n for n in self.history.indexed("opens", entry.number) if n > entry.number]
        return _causes(entry), sorted(effects + reveals)

    # ---- the public API: what the reading commands print with --json

    def sheet(self, who: str) -> CurrentSheetJson:
        """One character's sheet. A ship's has other keys, so it is refused here and given by `ships`."""
        sheet, *others = self.named(who)
        if others:
            raise Refused("one_character", text=who)
        return {**sheet_json(sheet, self.world), "pending": self.pending(sheet)}

    def crew(self, everyone: bool = False) -> list[CurrentSheetJson]:
        """Every player character and living creature; with `everyone`, dead creatures too."""
        return [{**sheet_json(s, self.world), "pending": self.pending(s)} for s in self.sheets(everyone)]

    def fight(self) -> FightJson | None:
        """The round, and who acts in it, in order. None outside a fight."""
        from projections.sheets.fight import fight_json, standing_of

        standing = standing_of(self.world, self.history, secrets=not self.players)
        return fight_json(standing) if standing else None

    def ships(self) -> list[CurrentShipJson]:
        """Every ship. They are no part of `crew`, whose sheets all have the same keys."""
        return [{**ship_json(s, self.world), "pending": self.pending(s)} for s in self.world.ships()]

    def pending(self, party: Party, lang: str = "en") -> list[PendingJson]:
        """The sealed commands that this reader knows to be waiting for a character or a ship."""
        return [
            {"entry": entry.number, "command": command_line(entry.command or {}, lang)}
            for entry in pending(self.history, party["id"])
        ]

    def clock(self) -> ClockJson:
        """The day, and the counters."""
        world = self.world
        return {"day": world.day, "seconds": world.clock, "counters": [*map(counter_json, world.counters())]}

    def owed(self, who: str | None = None) -> list[OwedJson]:
        """What is owed, oldest first, each with the command that settles it."""
        return [due_json(due) for due in self.dues(who)]

    def accounts(self, who: str | None = None, progress: Progress | None = None) -> list[AccountJson]:
        """Each balance and debt, with the movements that explain it."""
        from projections.accounts import accounts_of

        return accounts_of(self.history, self.world, None if who is None else self.parties(who), progress)

    def entries(
        self,
        who: str | None = None,
        session: int | None = None,
        kind: str | None = None,
        words: str | None = None,
        last: int | None = None,
    ) -> Iterator[EntryJson]:
        """The log, filtered."""
        return map(self.entry_json, self.search(who, session, kind, words, last))

    def show(self, number: int) -> ShowJson:
        """One entry, with the sheets before it, what caused it and what it caused."""
        entry = self.history.entry(number)
        before = self.world_at(number - 1)
        causes, effects = self.links(entry)
        sheets = [sheet_json(sheet, before) for id in involved(entry) if (sheet := before.find(id))]
        ships = [ship_json(ship, before) for ship in ships_in(entry, before)]
        return {
            **self.entry_json(entry),
            "before": sheets,
            "ships_before": ships,
            "caused_by": causes,
            "caused": effects,
        }

    def replay(
        self, session: int | None = None, first: int | None = None, last: int | None = None
    ) -> Iterator[ReplayJson]:
        """Entries in order, each with the sheets that it changed as they then stood."""
        for entry, world, sheets in self.replayed(self.span(session, first, last)):
            ships = [ship_json(ship, world) for ship in ships_in(entry, world)]
            yield {
                **self.entry_json(entry),
                "sheets": [sheet_json(sheet, world) for sheet in sheets],
                "ships": ships,
            }

    def rules(self) -> RulesJson:
        """Every option's value, and under `house` whatever differs from the book."""
        house = dict(sorted(self.world.campaign.state["rules"].items()))
        rules: RulesJson = {"options": narrowed(Options, self.world.rules, OPTIONS), "house": house}
        return detached(rules)

    def receipt(self, receipt: Receipt) -> ReceiptJson:
        """What a recording command prints with --json."""
        self.learn(receipt)
        owed = [due_json(due) for due in receipt.owed]
        return {**entry_json(receipt.entry, self.name), "owed": owed, "recorded": receipt.recorded}

    def tell(self, what: int | Receipt, lang: str | None = None) -> list[str]:
        """An entry, or the answer to a command, as sentences."""
        if isinstance(what, Receipt):
            self.learn(what)
            return [line.text for line in self.teller(lang).entry(what.entry)]
        return [line.text for line in self.teller(lang).entry(self.history.entry(what))]

    def learn(self, receipt: Receipt) -> None:
        if self.players:
            raise ValueError("A receipt is the Warden's. For players, read its entry by number.")
        self._names.update(receipt.names)
        # A dry run's new characters are in no world, so take their names from its events.
        for event in receipt.entry.events:
            if event.who and event.whole_state and not self.name(event.who):
                self._names[event.who] = str(event.whole_state["name"])

    def entry_json(self, entry: Entry) -> EntryJson:
        return entry_json(entry, self.name, self.history.status_of(entry.number))


def _all_events(entry: Entry) -> Iterator[Event]:
    for event in entry.events:
        yield event
        if event.kind is EntryAmended:
            yield from event.retold


def _personal(events: Iterable[Event]) -> Iterator[Event]:
    """The events without High Score changes, which a game session's end gives to the whole crew."""
    return (event for event in events if event.kind is not HighScoreChanged)


def involved(entry: Entry) -> list[str]:
    """The ids of the characters and ships that an entry is about, in order of appearance."""
    ids: list[object] = []
    for event in _personal(_all_events(entry)):
        ids.append(event.who)
        for named in (event.data.get(field) for field in ("foe", "also", "on", "helper")):
            ids += named if isinstance(named, list) else [named]
    return list(dict.fromkeys(id for id in ids if isinstance(id, str)))


def ships_in(entry: Entry, world: World) -> list[ShipSheet]:
    return [ship for ship in world.ships() if ship["id"] in involved(entry)]


def _has_topic(entry: Entry, topic: str) -> bool:
    return any(event.topic.partition(".")[0] == topic for event in _all_events(entry))


def _causes(entry: Entry) -> list[int]:
    causes = {e["before"]["entry"] for e in each(entry.events, OwedSettled, OwedWaived) if e["before"]}
    causes.update(number for data in each(entry.events, SecretRevealed) for number in data["entries"])
    return sorted(causes - {entry.number})
