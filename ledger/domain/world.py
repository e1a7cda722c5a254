"""Every aggregate of a campaign as of one entry."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ledger.domain.aggregates import OUT_OF_PLAY, Campaign, Character, Folded, Sheet
from ledger.domain.events import CAMPAIGN, HIDDEN, TOPICS, WHOLE, Data, Event
from ledger.rules.dice import ROUND_SECONDS
from ledger.rules.options import BOOK

# For each stream: its name, its version, and whether it was voided.
Graves = dict[str, list[Any]]


def _age(stream: str) -> tuple[int, str]:
    return int(stream.rpartition("c")[2]), stream


class World:
    """Dead creatures and voided characters are *buried*: they are left out of snapshots and loaded
    only when named, so that a thousand of them cost a command nothing."""

    def __init__(
        self, load: Callable[[str, int], Character], older_graves: Callable[[], Graves] = dict
    ) -> None:
        self.entry = 0
        self.campaign = Campaign.at(CAMPAIGN, 0, {})
        self.characters: dict[str, Character] = {}
        self._load = load
        self._older_graves: Callable[[], Graves] | None = older_graves
        self._graves: Graves = {}
        self._visited: dict[str, Character] = {}
        self._journal: dict[str, tuple[int, Data] | None] | None = None
        self._rules: tuple[object, Data] = (None, BOOK)

    # ---- reading

    @property
    def rules(self) -> Data:
        """The book, with the house rules laid over it."""
        house = self.campaign.state["rules"]
        if house is not self._rules[0]:
            self._rules = (house, {**BOOK, **house})
        return self._rules[1]

    @property
    def clock(self) -> int:
        """Seconds of game time."""
        state = self.campaign.state
        return int(state["waited"] + state["round"] * ROUND_SECONDS)

    @property
    def graves(self) -> Graves:
        if self._older_graves:
            self._graves = {**self._older_graves(), **self._graves}
            self._older_graves = None
        return self._graves

    def aggregate(self, stream: str) -> Folded | None:
        if stream == CAMPAIGN:
            return self.campaign
        if (character := self.characters.get(stream)) is not None:
            return character
        if stream.startswith("hidden/s") or stream not in self.graves:
            return None
        if stream not in self._visited:
            self._visited[stream] = self._load(stream, self.graves[stream][1])
        return self._visited[stream]

    def find(self, id: str) -> Sheet | None:
        """The sheet of a character, hidden or not."""
        character: Folded | None = self.characters.get(id)
        if character is not None and not character.state["void"]:
            return character.state
        for look in (self.characters.get, self.aggregate):
            for stream in (id, HIDDEN + id):
                character = look(stream)
                if character is not None and not character.state["void"]:
                    return character.state
        return None

    def sheets(self) -> list[Sheet]:
        """Every player character, and the creatures that are alive, oldest first."""
        return [c.state for c in self.characters.values() if not _is_gone(c.state)]

    def crew(self) -> list[Sheet]:
        """The living player characters."""
        sheets = [character.state for character in self.characters.values()]
        return [
            s for s in sheets if s["kind"] == "player" and s["status"] not in OUT_OF_PLAY and not s["void"]
        ]

    def gone(self, void: bool = False) -> dict[str, str]:
        """The names of the dead creatures by stream, oldest first; with `void`, of the voided too."""
        names = {s: g[0] for s, g in self.graves.items() if s not in self.characters and (void or not g[2])}
        for stream, character in self.characters.items():
            if _is_gone(character.state) and (void or not character.state["void"]):
                names[stream] = character.state["name"]
        return {stream: names[stream] for stream in sorted(names, key=_age)}

    # ---- changing

    def apply(self, event: Event) -> None:
        stream = event[0]
        aggregate = self.campaign if stream == CAMPAIGN else self.characters.get(stream)
        if self._journal is not None and stream not in self._journal:
            self._journal[stream] = None if aggregate is None else (aggregate.version, aggregate.state.copy())
        if aggregate is None:
            found = Character.at(stream, 0, {}) if TOPICS[event[2]][0] == WHOLE else self.aggregate(stream)
            if not isinstance(found, Character):
                return
            aggregate = found
            self._visited.pop(stream, None)
            self._admit({stream: found})
        aggregate.apply(event)

    def apply_entry(self, number: int, events: Iterable[Event]) -> None:
        for event in events:
            self.apply(event)
        self.entry = number

    def _admit(self, characters: dict[str, Character]) -> None:
        everyone = {**self.characters, **characters}
        self.characters = {stream: everyone[stream] for stream in sorted(everyone, key=_age)}

    def begin(self) -> None:
        """Start noting what changes, so that `roll_back` can restore it."""
        self._journal = {}

    def commit(self) -> None:
        self._journal = None

    def roll_back(self) -> None:
        for stream, saved in (self._journal or {}).items():
            if saved is None:
                self.characters.pop(stream, None)
            else:
                aggregate = self.campaign if stream == CAMPAIGN else self.characters[stream]
                aggregate.version, aggregate.state = saved
        self._journal = None

    # ---- snapshots

    def bury(self) -> Graves:
        """Move those who are gone to their graves, and return the new graves."""
        buried = {
            stream: [c.state["name"], c.version, c.state["void"]]
            for stream, c in self.characters.items()
            if _is_gone(c.state)
        }
        for stream in buried:
            del self.characters[stream]
        self._graves.update(buried)
        return buried

    def snapshot(self) -> Data:
        return {a.id: [a.version, a.state] for a in (self.campaign, *self.characters.values())}

    def resume(self, entry: int, snapshot: Data) -> None:
        self.entry = entry
        self.campaign = Campaign.at(CAMPAIGN, *snapshot.pop(CAMPAIGN))
        self._admit({stream: Character.at(stream, *saved) for stream, saved in snapshot.items()})

    def forget_secrets(self) -> None:
        """Keep only what the players know."""
        graves = self._older_graves
        self.characters = _public(self.characters)
        self._graves = _public(self._graves)
        if graves:
            self._older_graves = lambda: _public(graves())


def _public(by_stream: dict[str, Any]) -> dict[str, Any]:
    return {stream: value for stream, value in by_stream.items() if not stream.startswith(HIDDEN)}


def _is_gone(sheet: Sheet) -> bool:
    return bool(sheet["void"] or (sheet["kind"] != "player" and sheet["status"] in OUT_OF_PLAY))
