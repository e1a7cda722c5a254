"""What the corrected story adds up to, for each character and game session, in one pass."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.engine.streams import CAMPAIGN, stream_named
from ledger.game.campaign.model import SessionStarted
from ledger.game.core.model import harm, rolls
from ledger.game.core.model.character import CharacterAdded, Sheet, SheetChanged, SheetSet
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.ships.model import ShipHit, ShipRolled
from ledger.history.batches import Progress
from ledger.history.schema import suspecting
from projections.statistics.chances import PARTS, check_parts, panic_parts
from projections.statistics.fairness import Throws
from projections.statistics.json_types import Count, Figures, Ranked, StatsJson, StressTrail
from projections.view import View

TRAIL_POINTS = 24
# A key that is a one-item tuple is a cause of Stress.
_Tally = Counter[Count | tuple[str]]


class _Trail:
    """Stress after each change. A long trail keeps the peak of each run of changes, so it stays short."""

    def __init__(self, stress: int) -> None:
        self.start = self.end = stress
        self.points = [stress]
        self._run = self._filled = 1

    def add(self, stress: int) -> None:
        self.end = stress
        points = self.points
        if self._filled < self._run:
            points[-1] = max(points[-1], stress)
            self._filled += 1
            return
        if len(points) == TRAIL_POINTS:
            points[:] = map(max, points[::2], points[1::2])
            self._run *= 2
        points.append(stress)
        self._filled = 1

    def to_json(self) -> StressTrail:
        return {"start": self.start, "end": self.end, "peak": max(self.points), "trail": self.points}


def _figures(tallies: Iterable[_Tally]) -> Figures:
    n: _Tally = Counter()
    for tally in tallies:
        n.update(tally)
    causes = [(key[0], stress) for key, stress in n.items() if isinstance(key, tuple) and stress]
    return Figures(
        rolls=n["rolls"], successes=n["successes"], critical_successes=n["critical_successes"],
        critical_failures=n["critical_failures"], ruled=n["ruled"], panic_checks=n["panic_checks"],
        panics=n["panics"], stress_gained=n["stress_gained"], stress_relieved=n["stress_relieved"],
        stress_overflow=n["stress_overflow"], damage_taken=n["damage_taken"],
        damage_stopped=n["damage_stopped"], damage_dealt=n["damage_dealt"], wounds=n["wounds"],
        secret_events=n["secret_events"], expected_successes=n["expected_successes"] / PARTS,
        expected_panics=n["expected_panics"] / PARTS,
        stress_by_cause=dict(sorted(causes, key=lambda cause: (-cause[1], cause[0]))),
    )  # fmt: skip


class _Count:
    def __init__(self, view: View, first: int, named: list[str] | None) -> None:
        self.throws = Throws()
        self.tallies: dict[str, dict[int | None, _Tally]] = {}
        # By character, and by character and game session.
        self.trails: dict[str | tuple[str, int | None], _Trail] = {}
        self.titles: dict[int | None, str | None] = {}
        self._history = view.history
        self._named = named
        self._kept_secret = False
        self._session: int | None = None
        self._world = view.world_at(first - 1)
        for id in named or ():
            self.tallies[id] = {}
        for sheet in view.history.corrected_world(first - 1).sheets() if first > 1 else ():
            self._meet(sheet)

    def _meet(self, sheet: Sheet) -> None:
        if sheet["kind"] == "player" and (self._named is None or sheet["id"] in self._named):
            self.tallies.setdefault(sheet["id"], {})
            self.trails[sheet["id"]] = _Trail(sheet["stress"] or 0)

    def follow_rules(self, recorded: Entry) -> None:
        """Track the house rules as recorded, even struck ones, because they set each roll's odds."""
        for event in recorded.events:
            if event.originator_id == CAMPAIGN:
                self._world.apply(event)

    def add(self, entry: Entry) -> None:
        self._session = entry.session
        self._kept_secret = not (entry.secret and self._history.is_open(entry.number))
        for event in entry.events:
            who = event.who
            if self._named is None or who in self._named:
                self.throws.add(event)
            if added := event.of(CharacterAdded):
                self._meet(added["state"])
            elif started := event.of(SessionStarted):
                self.titles[started["after"]["number"]] = started["after"]["title"]
            elif (hit := _hit(event)) and hit.get("by") in self.tallies:
                self._tally(hit["by"], event)["damage_dealt"] += hit["through"]
            if who in self.tallies:
                self._count(who, event)

    def _tally(self, who: str, event: Event) -> _Tally:
        sessions = self.tallies[who]
        if self._session not in sessions:
            sessions[self._session] = Counter()
            if who in self.trails:
                self.trails[who, self._session] = _Trail(self.trails[who].end)
        tally = sessions[self._session]
        if event.hidden and self._kept_secret:
            tally["secret_events"] += 1
        return tally

    def _count(self, who: str, event: Event) -> None:
        if roll := event.check or event.of(ShipRolled):
            self._count_check(self._tally(who, event), roll)
        elif panic := event.of(rolls.PanicRolled):
            expected = panic_parts(panic["stress"], panic.get("mode"))
            self._tally(who, event).update(panic_checks=1, panics=panic["panicked"], expected_panics=expected)
        elif hit := _hit(event):
            stopped = hit["amount"] - hit["through"]
            self._tally(who, event).update(damage_taken=hit["through"], damage_stopped=stopped)
        elif event.kind is harm.WoundTaken:
            self._tally(who, event)["wounds"] += 1
        elif stress := _stress_change(event):
            tally, change = self._tally(who, event), stress["after"] - stress["before"]
            tally["stress_gained" if change > 0 else "stress_relieved"] += abs(change)
            tally["stress_overflow"] += stress.get("overflow", 0)
            tally[stress.get("cause", "warden").partition(":")[0],] += change
            self.trails[who].add(stress["after"])
            self.trails[who, self._session].add(stress["after"])

    def _count_check(self, tally: _Tally, roll: rolls.JudgedRoll | ShipRolled) -> None:
        if "unrolled" in roll:
            return
        if "reason" in roll:
            # A ruled outcome says nothing about luck, so it is counted separately.
            tally["ruled"] += 1
            return
        parts, outcome = check_parts(roll, self._world.rules), roll["outcome"]
        tally["rolls"] += 1
        tally["successes"] += outcome in SUCCESSES
        tally["expected_successes"] += parts["success"] + parts["critical_success"]
        tally["critical_successes"] += outcome == "critical_success"
        tally["critical_failures"] += outcome == "critical_failure"

    def stress(self, key: str | tuple[str, int | None]) -> StressTrail | None:
        return self.trails[key].to_json() if key in self.trails else None


def _hit(event: Event) -> harm.DamageTaken | ShipHit | None:
    return event.of(harm.DamageTaken) or event.of(ShipHit)


def _stress_change(event: Event) -> harm.StressChanged | None:
    """Any change to Stress, including one that the Warden set or that a new limit forced."""
    data = event.of(harm.StressChanged) or event.of(SheetChanged, SheetSet)
    if data and data.get("field", "stress") == "stress":
        before, after, cause = data["before"], data["after"], data.get("cause", "warden")
        if isinstance(before, int) and isinstance(after, int):
            by_hand = harm.StressChanged(before=before, after=after, amount=after - before, cause=cause)
            return event.of(harm.StressChanged) or by_hand
    return None


def _in_order(sessions: Iterable[int | None]) -> list[int | None]:
    return sorted(set(sessions), key=lambda session: (session is None, session))


def _luck(view: View, tallies: dict[str, dict[int | None, _Tally]]) -> Iterator[Ranked]:
    """Each character's successes minus those expected, which is fairer than counting failures."""
    for id, sessions in tallies.items():
        figures = _figures(sessions.values())
        rolls, successes, expected = figures["rolls"], figures["successes"], figures["expected_successes"]
        if rolls:
            yield Ranked(
                name=view.name(id),
                id=id,
                rolls=rolls,
                successes=successes,
                expected_successes=expected,
                luck=successes - expected,
            )


def _first_entry_for(view: View, named: list[str] | None) -> int:
    """The start of the game session in which the first of `named` arrived, so that its title is read."""
    arrival = min((stream_named(id).number for id in named or ()), default=1)
    session = view.history.entry(arrival).session
    return min(arrival, view.history.session_start(session)) if session else arrival


def stats(
    view: View, who: str | None = None, session: int | None = None, progress: Progress | None = None
) -> StatsJson:
    """Rolls, Stress, damage and the fairness of the dice, for the player characters or for `who`.

    It covers the campaign as far as the view goes, or one game `session`. docs/commands.md has the keys.
    """
    sheets = [] if who is None else view.parties(who)
    named = [sheet["id"] for sheet in sheets] or None
    hidden = {sheet["id"] for sheet in sheets if sheet["hidden"]}
    first, last = (_first_entry_for(view, named), view.at) if session is None else view.session_span(session)
    count = _Count(view, first, named)
    for recorded in view.history.entries(first, last):
        with suspecting(recorded):
            if session in (None, recorded.session) and (entry := view.history.corrected(recorded)):
                with suspecting(entry):
                    count.add(entry)
            count.follow_rules(recorded)
        if progress and recorded.number % 500 == 0:
            progress(recorded.number)
    tallies = count.tallies
    return {
        "at": view.at,
        "session": session,
        "characters": [
            {
                "name": view.name(id),
                "id": id,
                "hidden": id in hidden,
                **_figures(sessions.values()),
                "stress": count.stress(id),
                "sessions": [
                    {"session": number, **_figures([sessions[number]]), "stress": count.stress((id, number))}
                    for number in _in_order(sessions)
                ],
            }
            for id, sessions in tallies.items()
            if sessions or named or session is None
        ],
        "sessions": [
            {
                "session": number,
                "title": count.titles.get(number),
                **_figures(sessions[number] for sessions in tallies.values() if number in sessions),
            }
            for number in _in_order(number for sessions in tallies.values() for number in sessions)
        ],
        "dice": count.throws.tested(),
        "ranking": sorted(_luck(view, tallies), key=lambda ranked: ranked["luck"]),
    }
