"""From a chapter's entries to its scenes: what is told, what is told together, and what is summed up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger.engine.entry import Entry
from ledger.engine.streams import CAMPAIGN, SHIP, stream_named
from ledger.game.campaign.model import RoundPassed
from ledger.game.core.model.character import CharacterMoved, OwedSettled, OwedWaived
from ledger.game.core.model.harm import AttackMade, DamageTaken, WoundTaken
from ledger.game.secrets.model import SecretRevealed
from ledger.game.ships.model import ShipAttacked, ShipHit
from ledger.game.story.model import NoteWritten
from ledger.words import comparable
from projections.grammar import capitalised
from projections.recap.model import Beat, Scene
from projections.recap.story import dealings
from projections.recap.story.beats import beat_of, causes, continues, moments_of
from projections.recap.story.draft import BeatDraft
from projections.recap.story.fights import Fight, blows, is_between_ships
from projections.recap.story.places import START, Locator, Places, unplaced_creatures
from projections.recap.story.routine import Routine
from projections.recap.wording import Wording
from projections.view import involved


@dataclass
class _Stage:
    """A scene that is still being built."""

    place: str | None = None
    beats: list[Beat] = field(default_factory=list)
    # Something other than a note or a move has happened, so the next note begins a scene.
    under_way: bool = False


def _own_part(cause: Entry, thread: list[Entry]) -> Entry:
    """Of an entry about several characters, the events that led to the rolls that `thread` settles."""
    ids: set[str | None] = set()
    for event in (event for entry in thread for event in entry.events):
        settled = event.of(OwedSettled, OwedWaived)
        if settled and (owed := settled["before"]) and owed["entry"] == cause.number:
            ids |= {event.who, _source(owed["step"]) or event.who}
    if not ids:
        return cause
    own = [event for event in cause.events if event.who in ids and _source(event.data) in (None, *ids)]
    if not any(event.thrown or event.kind in (DamageTaken, WoundTaken) for event in own):
        # They did nothing themselves, so include what happened around them, such as their ship's roll.
        own = [e for e in cause.events if e in own or stream_named(e.originator_id).kind in (CAMPAIGN, SHIP)]
    return cause._replace(events=own)


def _source(fields: Mapping[str, object]) -> str | None:
    """The character whose Panic, Wound or failure caused an event or an owed step, if any."""
    return str(fields["by"]) if "by" in fields and "cause" in fields else None


class Staging:
    """Takes a chapter's entries in order. With `cast`, keeps only what concerns those characters."""

    def __init__(self, wording: Wording, cast: frozenset[str] | None) -> None:
        self.wording = wording
        self.cast = cast
        self._stages = [_Stage()]
        self._place = START
        self._locator = Locator()
        # The creatures that have just arrived, and the beats since then: their arrival and any notes.
        self._arrived: set[str] = set()
        self._entrance: list[Beat] = []
        self._thread: list[Entry] = []
        self._first: int | None = None
        self._recalled: set[tuple[int, frozenset[str]]] = set()
        # During a fight, drafts wait in `_waiting` until it is known which of them the summary covers.
        self._fights: list[Fight] = []
        self._fought: list[Fight] = []
        self._waiting: list[tuple[BeatDraft, Places]] = []
        self._dealings: list[BeatDraft] = []
        self._routine = Routine(wording)
        self._crew: frozenset[str] = frozenset()
        self._places: Places = {}

    def add(self, entry: Entry, crew: frozenset[str], places: Places) -> None:
        """`crew` are those in play just before the entry, and `places` where everyone is then."""
        self._first = self._first or entry.number
        # A character's recap leaves out entries that involve only others.
        apart = not causes(entry) and not self._concerns(involved(entry))
        if apart or not continues(self._thread, entry):
            self._end_thread()
        if not apart:
            if not self._thread:
                self._crew, self._places = crew, places
            self._thread.append(entry)

    def finish(self) -> tuple[list[Scene], str | None]:
        """The scenes, and the summary of what they leave out."""
        self._end_thread()
        self._end_fights(self._fights)
        self._end_dealings()
        scenes = [Scene(s.place and capitalised(s.place), s.beats) for s in self._stages if s.beats]
        return scenes, self._routine.told()

    def _end_thread(self) -> None:
        if not self._thread:
            return
        draft, self._thread = BeatDraft(self.wording, self._thread, self._crew), []
        self._end_fights([fight for fight in self._fights if fight.ends_before(draft)])
        if blows(draft) and is_between_ships(draft) not in (fight.of_ships for fight in self._fights):
            self._fights.append(Fight(is_between_ships(draft)))
        if not self._fights:
            self._place_beat(draft, self._places)
            return
        self._waiting.append((draft, self._places))
        # Ship battles go first, so that harm to those aboard is not counted in a fight on foot too.
        for fight in sorted(self._fights, key=lambda fight: not fight.of_ships):
            if fight.follow(draft):
                break

    def _end_fights(self, ended: list[Fight]) -> None:
        self._fights = [fight for fight in self._fights if fight not in ended]
        self._fought += [fight for fight in ended if fight.is_worth_summing]
        if self._fights:
            return
        fought, waiting, self._fought, self._waiting = self._fought, self._waiting, [], []
        summed = {part for fight in fought for part in fight.parts}
        for draft, places in waiting:
            # Put the summary before the fight's beats, so nobody is described as fighting after they die.
            for fight in fought:
                if draft is fight.parts[0] and self._concerns(fight.fighters):
                    self._go_to(self._locator.place_of(draft, places, self._place), draft)
                    self._tell(fight.summary(self.wording))
            self._place_beat(draft, places, draft in summed)

    def _tell(self, beat: Beat, arrived: Sequence[str] = ()) -> None:
        self._end_dealings()
        if arrived or (self._arrived and beat.kind == "note"):
            self._arrived.update(arrived)
            self._entrance.append(beat)
        else:
            self._arrived, self._entrance = set(), []
        self._stages[-1].beats.append(beat)

    def _end_dealings(self) -> None:
        run, self._dealings = self._dealings, []
        self._stages[-1].beats += [beat_of(draft, self.cast) for draft in dealings.summed(run)]

    def _begin_stage(self, place: str | None = None) -> None:
        self._end_dealings()
        self._stages.append(_Stage(place))

    def _concerns(self, ids: list[str]) -> bool:
        return self.cast is None or not ids or not self.cast.isdisjoint(ids)

    def _place_beat(self, draft: BeatDraft, places: Places, summed: bool = False) -> None:
        if not self._concerns([id for entry in draft.thread for id in involved(entry)]):
            return
        place = self._locator.place_of(draft, places, self._place)
        # Harm is told unless a fight's summary covers it.
        harm = any(
            event.kind in (AttackMade, DamageTaken, ShipAttacked, ShipHit)
            for entry in draft.thread
            for event in entry.events
        )
        if dealings.is_dealing(draft) and not self.wording.full:
            self._set_stage(draft, place)
            if dealings.follows_from(self._dealings, draft):
                self._end_dealings()
            self._dealings.append(draft)
            self._arrived, self._entrance = set(), []
        elif draft.notable or self.wording.full or (harm and not summed):
            beat = beat_of(draft, self.cast)
            if beat.moments:
                self._set_stage(draft, place)
                self._recall(draft, beat)
                self._tell(beat, unplaced_creatures(draft))
        else:
            self._stages[-1].under_way = True
            if not summed:
                self._routine.count(draft, self.cast)

    def _go_to(self, place: str, draft: BeatDraft) -> None:
        if comparable(place) == comparable(self._place):
            return
        self._place = place
        self._begin_stage(place or self.wording.say("starting_place"))
        # A new creature has no place, so move its entrance to the scene of its first action.
        if any(self._arrived.intersection(involved(entry)) for entry in draft.thread):
            for stage in self._stages[-len(self._entrance) - 1 :]:
                stage.beats = [beat for beat in stage.beats if not any(beat is b for b in self._entrance)]
            self._stages[-1].beats += self._entrance

    def _set_stage(self, draft: BeatDraft, place: str) -> None:
        self._go_to(place, draft)
        stage = self._stages[-1]
        for first in draft.thread[0].events[:1]:
            if first.kind not in (NoteWritten, CharacterMoved):
                stage.under_way = True
            elif first.kind is NoteWritten and stage.under_way:
                self._begin_stage()

    def _recall(self, draft: BeatDraft, beat: Beat) -> None:
        """Cite the entries that caused a beat. Retell any from before this chapter, or a revealed secret."""
        history, thread = self.wording.history, draft.thread
        earlier = {cause for entry in thread for cause in causes(entry)} - {entry.number for entry in thread}
        revealing = any(event.kind is SecretRevealed for event in thread[0].events)
        first = beat.moments[0]
        told: list[str] = []
        for number in sorted(earlier, reverse=True):
            cause = history.corrected(history.entry(number))
            if cause is None or any(event.kind is RoundPassed for event in cause.events):
                continue
            cause = _own_part(cause, thread)
            part = (number, frozenset(involved(cause)))
            if revealing or (number < (self._first or 0) and part not in self._recalled):
                self._recalled.add(part)
                recalled = moments_of(BeatDraft(self.wording, [cause]))
                for moment in recalled:
                    moment.recalled = True
                beat.moments[:0] = recalled
            else:
                told.insert(0, f"#{number}")
        if told:
            first.figures.insert(0, self.wording.say("called_for", entries=told))
