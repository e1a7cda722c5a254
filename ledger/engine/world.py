"""Every aggregate of a campaign as of one entry."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple, TypeVar, cast

from ledger.engine.aggregate import Aggregate, State
from ledger.engine.event import Event
from ledger.engine.kinds import AnyAggregate, kind_of
from ledger.engine.streams import CAMPAIGN, CHARACTER, HIDDEN, SECRET, SHIP, STASH, Named, stream_named
from ledger.engine.topics import NAMED, TOPIC_NAMED, WHOLE
from ledger.game.campaign.model import Campaign, CampaignState
from ledger.game.campaign.rules.options import BOOK, HouseRules, Rules, rules_with
from ledger.game.core.model.character import OUT_OF_PLAY, Character, Sheet
from ledger.game.core.rules.dice import DAY, ROUND_SECONDS
from ledger.game.core.rules.terms import plain
from ledger.game.counters.model import Counter, CounterState
from ledger.game.gear.model import Stash, StashSheet
from ledger.game.ships.model import Party, Ship, ShipSheet

T = TypeVar("T")
# By stream, the version and the state of each aggregate.
Snapshot = Mapping[str, tuple[int, Mapping[str, object]]]


class Archived(NamedTuple):
    name: str
    version: int
    void: bool


Archive = dict[str, Archived]


def apply_to(aggregate: AnyAggregate, event: Event) -> None:
    _, aggregate.version, topic, data = event
    field = TOPIC_NAMED[topic].field
    if field == WHOLE:
        aggregate.become(cast("Mapping[str, object]", data["state"]))
    elif field is not None:
        # The same as `Event.assignment`, inlined to avoid building a tuple for each event of a long log.
        named = cast("str", data["field"]) if field == NAMED else field
        aggregate.assign(named, cast("str | None", data.get("key")), data["after"])


def unborn(stream: str) -> AnyAggregate:
    """An aggregate before its first event."""
    return kind_of(stream).aggregate(stream, 0, {})


def _age(stream: str) -> tuple[int, int, str]:
    named = stream_named(stream)
    return named.number, named.ordinal, stream


class World:
    """The aggregates as of one entry. Those that are gone, such as dead creatures, are archived.

    Archived aggregates are left out of snapshots and loaded only when named, so they do not slow a command.
    """

    def __init__(
        self, load: Callable[[str, int], AnyAggregate], older_archive: Callable[[], Archive] = dict
    ) -> None:
        self.entry = 0
        self.campaign = Campaign(CAMPAIGN, 0, cast(CampaignState, {}))
        # Both are by stream, oldest first. `present` has every aggregate that is not the campaign or
        # archived, and `characters` is the subset that are characters.
        self.present: dict[str, AnyAggregate] = {}
        self.characters: dict[str, Character] = {}
        self._load = load
        self._older_archive: Callable[[], Archive] | None = older_archive
        self._archive: Archive = {}
        self._loaded_from_archive: dict[str, AnyAggregate] = {}
        self._journal: dict[str, AnyAggregate | None] | None = None
        self._rules: tuple[HouseRules, Rules] = ({}, BOOK)

    # ---- reading

    @property
    def house_rules(self) -> HouseRules:
        """What differs from the book, which is nothing before the first entry."""
        return self.campaign.state.get("rules", self._rules[0])

    @property
    def rules(self) -> Rules:
        """The book, with the house rules laid over it."""
        house = self.house_rules
        if house is not self._rules[0]:
            self._rules = (house, rules_with(house))
        return self._rules[1]

    @property
    def clock(self) -> int:
        """Seconds of game time."""
        state = self.campaign.state
        return state["waited"] + state["round"] * ROUND_SECONDS

    @property
    def day(self) -> int:
        """The campaign begins on day 1."""
        return self.clock // DAY + 1

    @property
    def archive(self) -> Archive:
        if self._older_archive:
            self._archive = {**self._older_archive(), **self._archive}
            self._older_archive = None
        return self._archive

    def aggregate(self, stream: str) -> AnyAggregate | None:
        if stream == CAMPAIGN:
            return self.campaign
        if (aggregate := self.present.get(stream)) is not None:
            return aggregate
        if stream_named(stream).kind == SECRET or stream not in self.archive:
            return None
        if stream not in self._loaded_from_archive:
            name, version, _ = self.archive[stream]
            self._loaded_from_archive[stream] = loaded = self._load(stream, version)
            # Take the name from the archive, because a thread's text is not in its stream's rows.
            loaded.assign("name", None, name)
        return self._loaded_from_archive[stream]

    def state_of(self, kind: type[Aggregate[State]], id: str) -> State | None:
        """The state of an aggregate of one kind, hidden or not, unless it is void."""
        for look in (self.present.get, self.aggregate):
            for stream in (id, HIDDEN + id):
                aggregate = look(stream)
                if isinstance(aggregate, kind) and not aggregate.state["void"]:
                    return aggregate.state
        return None

    def find(self, id: str) -> Sheet | None:
        """The sheet of a character, hidden or not."""
        character = self.characters.get(id)
        if character is not None and not character.state["void"]:
            return character.state
        return self.state_of(Character, id)

    def party(self, id: str) -> Party | None:
        """The sheet of a character, a ship or a stash."""
        kind = stream_named(id).kind
        if kind == STASH:
            return self.state_of(Stash, id)
        return self.state_of(Ship, id) if kind == SHIP else self.find(id)

    def ships(self) -> list[ShipSheet]:
        return self.all_of(Ship) if len(self.present) > len(self.characters) else []

    def stashes(self) -> list[StashSheet]:
        return self.all_of(Stash)

    def counters(self) -> list[CounterState]:
        return self.all_of(Counter) if len(self.present) > len(self.characters) else []

    def aboard(self, ship: ShipSheet) -> list[Sheet]:
        """The characters in play whose place is the ship's name or label."""
        places = {plain(name) for name in (ship["name"], self.any_label_of(ship["id"])) if name}
        sheets = (sheet for sheet in self.sheets() if sheet["status"] not in OUT_OF_PLAY)
        return [sheet for sheet in sheets if sheet["place"] and plain(sheet["place"]) in places]

    def crew_aboard(self, ship: ShipSheet) -> list[Sheet]:
        return [sheet for sheet in self.aboard(ship) if sheet["kind"] == "player"]

    def crews_ships(self) -> list[ShipSheet]:
        """The ships that the crew are aboard, or run as a business."""
        ships = [ship for ship in self.ships() if ship["status"] == "active" and not ship["hidden"]]
        return [ship for ship in ships if ship["bankruptcy"] is not None or self.crew_aboard(ship)]

    def stand_in(self, ship: ShipSheet | None) -> Sheet | None:
        """The crewmate who owes a ship's or the table's roll: the first aboard, or else the first of all."""
        candidates = (ship and self.crew_aboard(ship)) or self.crew()
        return min(candidates, key=lambda sheet: "away" in sheet, default=None)

    def parties(self) -> list[Party]:
        return [*self.sheets(), *self.ships(), *self.stashes()]

    def name_of(self, id: str) -> str | None:
        """The name of anything that this world has ever held, even if it was struck out."""
        for stream in (id, HIDDEN + id):
            aggregate = self.aggregate(stream)
            if aggregate and not aggregate.state["void"]:
                return cast(Named, aggregate.state)["name"]
        struck = self.aggregate(HIDDEN + id) or self.aggregate(id)
        return cast(Named, struck.state)["name"] if struck else None

    def label_of(self, id: str) -> str | None:
        """What players call, or called, a hidden creature."""
        return self.campaign.state.get("labels", {}).get(id)

    def any_label_of(self, id: str) -> str | None:
        """The label of something hidden, even if it has not been published yet."""
        party = self.party(id)
        return self.label_of(id) or cast("str | None", party and party.get("label"))

    def all_of(self, kind: type[Aggregate[State]]) -> list[State]:
        """The states of one kind of aggregate, oldest first, without those that are gone."""
        return [a.state for a in self.present.values() if isinstance(a, kind) and not a.is_gone()]

    def sheets(self) -> list[Sheet]:
        """Every player character, and the creatures that are alive, oldest first."""
        return [character.state for character in self.characters.values() if not character.is_gone()]

    def crew(self) -> list[Sheet]:
        """The living player characters."""
        sheets = [character.state for character in self.characters.values()]
        return [
            s for s in sheets if s["kind"] == "player" and s["status"] not in OUT_OF_PLAY and not s["void"]
        ]

    def present_crew(self) -> list[Sheet]:
        """The living player characters who are not away."""
        return [sheet for sheet in self.crew() if "away" not in sheet]

    def all_names(self) -> list[tuple[str, bool]]:
        """The name of each party and counter, those that are gone included, with whether it is hidden."""
        present = [(state["name"], state["hidden"]) for state in (*self.parties(), *self.counters())]
        return present + [(name, stream.startswith(HIDDEN)) for stream, name in self.gone().items()]

    def gone(self, kind: str = CHARACTER) -> dict[str, str]:
        """The names of the dead creatures, or other gone aggregates of `kind`, by stream and oldest first."""
        archive = {
            stream: archived for stream, archived in self.archive.items() if stream not in self.present
        }
        archive.update(self._newly_gone())
        streams = [s for s in archive if not archive[s].void and stream_named(s).kind == kind]
        return {stream: archive[stream].name for stream in sorted(streams, key=_age)}

    # ---- changing

    def apply(self, event: Event) -> None:
        stream = event[0]
        aggregate = self.campaign if stream == CAMPAIGN else self.present.get(stream)
        if self._journal is not None and stream not in self._journal:
            self._journal[stream] = aggregate and aggregate.copy()
        if aggregate is None:
            aggregate = unborn(stream) if TOPIC_NAMED[event[2]].field == WHOLE else self.aggregate(stream)
            if aggregate is None:
                return
            self._loaded_from_archive.pop(stream, None)
            self._set_present({**self.present, stream: aggregate})
        apply_to(aggregate, event)

    def apply_entry(self, number: int, events: Iterable[Event]) -> None:
        for event in events:
            self.apply(event)
        self.entry = number

    def _set_present(self, present: dict[str, AnyAggregate]) -> None:
        self.present = {stream: present[stream] for stream in sorted(present, key=_age)}
        self.characters = {stream: a for stream, a in self.present.items() if isinstance(a, Character)}

    def begin(self) -> None:
        """Start noting what changes, so that `roll_back` can restore it."""
        self._journal = {}

    def commit(self) -> None:
        self._journal = None

    def roll_back(self) -> None:
        for stream, saved in (self._journal or {}).items():
            if saved is None:
                self._remove_present(stream)
            else:
                aggregate = self.campaign if stream == CAMPAIGN else self.present[stream]
                aggregate.version = saved.version
                aggregate.restore(saved.state)
        self._journal = None

    def _remove_present(self, stream: str) -> None:
        self.present.pop(stream, None)
        self.characters.pop(stream, None)

    # ---- snapshots

    def _newly_gone(self) -> Archive:
        gone = (
            (stream, a.version, cast(Named, a.state)) for stream, a in self.present.items() if a.is_gone()
        )
        return {stream: Archived(state["name"], version, state["void"]) for stream, version, state in gone}

    def archive_gone(self) -> Archive:
        """Move the aggregates that are gone to the archive, and return the newly archived ones."""
        archived = self._newly_gone()
        for stream in archived:
            self._remove_present(stream)
        self._archive.update(archived)
        return archived

    def snapshot(self) -> Snapshot:
        return {a.id: (a.version, a.state) for a in (self.campaign, *self.present.values())}

    def resume(self, entry: int, snapshot: Snapshot) -> None:
        self.entry = entry
        self.campaign.version, state = snapshot[CAMPAIGN]
        self.campaign.restore(dict(state))
        others = {stream: saved for stream, saved in snapshot.items() if stream != CAMPAIGN}
        self._set_present(
            {s: kind_of(s).aggregate(s, version, dict(state)) for s, (version, state) in others.items()}
        )

    def copy(self, secrets: bool = True, without: Container[str] = ()) -> World:
        """An independent copy. It omits the streams in `without`, and hidden ones if `secrets` is false."""

        def kept(by_stream: Mapping[str, T]) -> dict[str, T]:
            wanted = (s for s in by_stream if s not in without and (secrets or not s.startswith(HIDDEN)))
            return {s: by_stream[s] for s in wanted}

        older = self._older_archive
        world = World(self._load, lambda: kept(older() if older else {}))
        world._archive = kept(self._archive)
        world.resume(self.entry, kept(self.snapshot()))
        return world
