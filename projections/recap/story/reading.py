"""Reading the corrected story once, from the first entry of a recap to its last."""

from __future__ import annotations

from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.stored_command import StoredCommand
from ledger.engine.world import World
from ledger.game.campaign.model import CampaignCreated, SessionEnded, SessionStarted
from ledger.game.core.model.character import OUT_OF_PLAY
from ledger.game.core.model.harm import WoundTaken
from ledger.game.core.model.rolls import PanicRolled
from ledger.history.batches import Progress
from ledger.history.schema import suspecting
from projections.recap.model import Chapter, RecapContent, Trace
from projections.recap.story.endings import EndingTracker, is_crew
from projections.recap.story.fights import new_status
from projections.recap.story.places import START, Places
from projections.recap.story.scenes import Staging
from projections.recap.wording import Wording
from projections.view import View, involved

# These events are shown by a chapter's heading, and not in its text.
_FRAME = (CampaignCreated, SessionStarted, SessionEnded)


def read_content(
    view: View,
    wording: Wording,
    session: int | None,
    who: str | None,
    progress: Progress | None,
    since: int = 1,
) -> tuple[RecapContent, World]:
    """What the recap says, and the world as it leaves it."""
    named = None if who is None else view.named(who)
    cast = None if named is None else frozenset(sheet["id"] for sheet in named)
    first, end = since, view.at
    if session is not None:
        end, first = view.session_span(session)[1], _first_of(view, session)
    reader = _Reader(view, wording, cast, first)
    last = view.history.entry(first)
    for entry in view.history.entries(first, end):
        if progress and entry.number % 500 == 0:
            progress(entry.number)
        if session is None or entry.session == session:
            last = entry
            with suspecting(entry):
                reader.read(entry)
        elif reader.has_ended:
            break
    with suspecting(last):
        chapters = reader.finish()
        ending = reader.whole.ending(last)
    subjects = [wording.listed([wording.name(sheet["id"]) for sheet in named])] if named else []
    if session is not None:
        subjects.append(chapters[0].name if chapters else wording.say("session", number=session))
    content = RecapContent(
        wording.lang,
        wording.now.campaign.state["name"],
        " · ".join(subjects) or None,
        not view.players,
        first,
        last.number,
        chapters,
        ending,
        reader.traces,
    )
    return content, reader.world


def _first_of(view: View, session: int) -> int:
    # Take the last start of the game session, because any earlier one was undone.
    number = view.history.indexed("session", session)[-1]
    starts = each(view.history.entry(number).events, SessionStarted)
    return min([number, *(started["after"].get("from", number) for started in starts)])


class _OpenChapter:
    """A chapter that is still being read."""

    def __init__(self, first: Entry, day: int, staging: Staging, tracker: EndingTracker) -> None:
        self.day = day
        self.first = self.last = first
        self.staging = staging
        self.tracker = tracker
        self.title: str | None = None
        self.played: str | None = None
        self.links: list[str] = []


class _Reader:
    def __init__(self, view: View, wording: Wording, cast: frozenset[str] | None, first: int) -> None:
        self.view = view
        self.wording = wording
        self.cast = cast
        self.world = view.history.corrected_world(first - 1)
        self.whole = EndingTracker(wording, self.world, cast)
        self.traces: dict[str, Trace] = {}
        self.has_ended = False
        self._chapters: list[Chapter] = []
        self._open: _OpenChapter | None = None
        for sheet in self.world.sheets():
            self._trace(first, sheet["id"])

    def read(self, recorded: Entry) -> None:
        entry = self.view.history.corrected(recorded)
        if entry and (self._open is None or self._open.first.session != entry.session):
            self._close()
            staging = Staging(self.wording, self.cast)
            day = self.world.day if entry.number > 1 else 1
            self._open = _OpenChapter(entry, day, staging, EndingTracker(self.wording, self.world, self.cast))
        chapter = self._open
        if chapter is None:
            return
        if recorded.session == chapter.first.session:
            chapter.last = recorded
        trackers = (self.whole, chapter.tracker)
        if entry is not recorded and not recorded.is_correction:
            for tracker in trackers:
                tracker.note_status(self.view.history.status_of(recorded.number))
        if entry is None:
            return
        for tracker in trackers:
            tracker.expect(entry)
        if frame := next((event for event in entry.events if event.kind in _FRAME), None):
            entry = self._frame(chapter, entry, frame)
        if self._on_stage(entry):
            chapter.staging.add(entry, self._in_play(), self._places())
        self._apply(entry)
        self._follow(entry)

    def _in_play(self) -> frozenset[str]:
        known = (sheet for sheet in self.world.sheets() if is_crew(sheet) and not sheet["hidden"])
        return frozenset(sheet["id"] for sheet in known if sheet["status"] not in OUT_OF_PLAY)

    def _places(self) -> Places:
        """The known places, by id. A contractor or a creature that was never moved has none."""
        placed = (sheet for sheet in self.world.sheets() if sheet["place"] or sheet["kind"] == "player")
        return {sheet["id"]: sheet["place"] or START for sheet in placed}

    def _apply(self, entry: Entry) -> None:
        if self.view.players and any(event.hidden for event in entry.events):
            entry = entry._replace(events=[event for event in entry.events if not event.hidden])
        self.view.log.apply(self.world, entry)

    def _frame(self, chapter: _OpenChapter, entry: Entry, event: Event) -> Entry:
        """Move a game session's title, date and link to its heading, and leave the rest to be told."""
        command = entry.command.copy() if entry.command else StoredCommand(do="")
        if started := event.of(SessionStarted):
            chapter.title = started["after"]["title"]
        self.has_ended = event.kind is SessionEnded
        chapter.played = chapter.played or command.get("played_at")
        if (link := command.pop("link", None)) and link not in chapter.links:
            chapter.links.append(link)
        if command.get("played_at") == chapter.played:
            command.pop("played_at", None)
        return entry._replace(command=command)

    def _on_stage(self, entry: Entry) -> bool:
        """Whether to tell an entry. A character's recap has general notes only while they are in play."""
        if self.cast is None or involved(entry):
            return True
        return any(sheet and sheet["status"] not in OUT_OF_PLAY for sheet in map(self.world.find, self.cast))

    def _follow(self, entry: Entry) -> None:
        for id in involved(entry):
            self._trace(entry.number, id)
        for event in entry.events:
            if trace := self.traces.get(event.who or ""):
                if event.kind is WoundTaken:
                    trace.marks.append((entry.number, "wound"))
                elif (panic := event.of(PanicRolled)) and panic["panicked"]:
                    trace.marks.append((entry.number, "panic"))
                elif new_status(event) == "dead":
                    trace.marks.append((entry.number, "death"))

    def _trace(self, number: int, id: str) -> None:
        sheet = self.world.find(id)
        if sheet and (is_crew(sheet) if self.cast is None else id in self.cast):
            points = self.traces.setdefault(id, Trace()).points
            figures = (sheet["stress"], sheet["health"], sheet["max_health"])
            if not points or points[-1][1:] != figures:
                points.append((number, *figures))

    def _close(self) -> None:
        chapter, self._open = self._open, None
        if chapter is None or (self.cast is not None and self.cast.isdisjoint(chapter.tracker.seen)):
            return
        session = chapter.first.session
        scenes, routine = chapter.staging.finish()
        if session is None and not (scenes or routine or chapter.links or chapter.played):
            return
        self._chapters.append(
            Chapter(
                session,
                self._heading(chapter.first),
                chapter.title,
                chapter.first.number,
                chapter.last.number,
                chapter.played,
                self._days(chapter.day, self.world.day) if session else None,
                chapter.links,
                scenes,
                routine,
                chapter.tracker.ending(chapter.last),
            )
        )

    def _days(self, first: int, last: int) -> str | None:
        """The days of game time in words, or None if the campaign is still on its first day."""
        return self.wording.say("game_days", first != last, first=first, last=last) if last > 1 else None

    def _heading(self, first: Entry) -> str:
        if first.session is not None:
            return self.wording.say("session", number=first.session)
        if not self.wording.now.campaign.state["session"]["number"]:
            return self.wording.say("so_far")
        number = self.world.campaign.state["session"]["number"]
        return self.wording.say("interlude", number=number) if number else self.wording.say("prologue")

    def finish(self) -> list[Chapter]:
        self._close()
        return self._chapters
