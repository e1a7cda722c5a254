"""Where a beat happens."""

from collections.abc import Mapping

from ledger.engine.event import each, texts_in
from ledger.engine.streams import CHARACTER, stream_named
from ledger.game.core.model.character import CharacterAdded, CharacterMoved
from ledger.words import comparable
from projections.recap.story.clauses import GRAVE, KINDS
from projections.recap.story.draft import BeatDraft
from projections.view import involved

# Where the crew is until it first moves. A sheet stores this as no place.
START = ""
# By id, for each character whose place is known.
Places = Mapping[str, str]


def unplaced_creatures(draft: BeatDraft) -> list[str]:
    """The ids of the creatures that a beat adds. The Warden has not said where they are."""
    added = each((event for entry in draft.thread for event in entry.events), CharacterAdded)
    return [data["state"]["id"] for data in added if data["state"]["kind"] == "creature"]


class Locator:
    """Works out where each beat happens. It must be given a chapter's beats in order."""

    def __init__(self) -> None:
        # Few Wardens move a creature, so it is taken to be where it last met the crew.
        self._last_met: dict[str, str] = {}
        # The latest place that the players know of.
        self._open = START

    def place_of(self, draft: BeatDraft, places: Places, current: str) -> str:
        """The place of a beat. `places` says where everyone is as it begins.

        A beat that is about nobody stays in the `current` place. A place that holds only hidden things is
        marked as secret, and a public beat never stays there.
        """
        wording, events = draft.wording, [event for entry in draft.thread for event in entry.events]
        mark = f" {wording.say('secret')}"
        if not current.endswith(mark):
            self._open = current
        unseen = draft.secret and all(event.hidden for event in events)
        seen = {id: where for id, where in places.items() if not wording.is_hidden(id)}
        stay = current.removesuffix(mark) if unseen else self._open
        place = self._found(draft, places if draft.secret else seen, stay)
        if place == self._open or not draft.secret:
            return place
        known = [*seen.values(), *texts_in([event.data for event in events if not event.hidden])]
        return place if comparable(place) in map(comparable, [START, *known]) else place + mark

    def _found(self, draft: BeatDraft, places: Places, current: str) -> str:
        wording, events = draft.wording, [event for entry in draft.thread for event in entry.events]
        ids = [id for entry in draft.thread for id in involved(entry)]
        if events and (moved := events[0].of(CharacterMoved)):
            self._last_met = {id: place for id, place in self._last_met.items() if id not in ids}
            return moved["after"] or START
        # Stay put if no clause names anyone, as when a wait ends a Condition without mentioning it.
        if unplaced_creatures(draft) or {clause.who for clause in draft.clauses} == {None}:
            return current
        arriving = (added["state"] for added in each(events, CharacterAdded))
        places = {**places, **self._last_met, **{s["id"]: s["place"] for s in arriving if s["place"]}}
        known = {id: place for id in ids if (place := _place(draft, places, id)) is not None}
        crew = {id: place for id, place in known.items() if wording.is_crew(id)}
        # If the crew are in several places, pick the one where the worst happened to them.
        grave = [
            (KINDS.index(c.kind), crew[c.who]) for c in draft.clauses if c.kind in GRAVE and c.who in crew
        ]
        worst = [place for gravity, place in grave if gravity == max(grave)[0]]
        candidates = worst or list((crew or known).values()) or [current]
        place = current if current in candidates else candidates[0]
        if crew:
            creatures = (id for id in ids if stream_named(id).kind == CHARACTER and not wording.is_crew(id))
            self._last_met.update(dict.fromkeys(creatures, place))
        return place


def _place(draft: BeatDraft, places: Places, id: str) -> str | None:
    if draft.wording.is_ship(id):
        # A ship is a scene only while someone is aboard.
        return name if (name := draft.wording.now.name_of(id)) in places.values() else None
    return places.get(id)
