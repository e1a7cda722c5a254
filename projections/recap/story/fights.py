"""A fight, summed up: who fought what, for how long, and at what cost."""

from collections import Counter

from ledger.engine.event import Event, each
from ledger.game.campaign.model import FightEnded, RoundPassed, SessionEnded, TimePassed
from ledger.game.combat.model import FightStopped
from ledger.game.core.model.character import CharacterMoved
from ledger.game.core.model.harm import AttackMade, DamageTaken, WoundTaken
from ledger.game.ships.model import ShipAttacked, ShipHit
from projections.grammar import capitalised
from projections.recap.model import Beat, Moment
from projections.recap.story.beats import causes
from projections.recap.story.clauses import HARM, Clause, sentence
from projections.recap.story.draft import BeatDraft
from projections.recap.wording import Wording
from projections.subjects.core.harm import attacker

# After this many other beats in a row, the fight is taken to be over.
_LULL = 8
_HITS = ("strike.success", "strike.critical_success")
_GONE = ("dead", "destroyed")


def new_status(event: Event) -> str | None:
    """The status that an event gives its character, whether a rule or the Warden set it."""
    return str(change.after) if (change := event.assignment) and change.field == "status" else None


def _events(draft: BeatDraft) -> list[Event]:
    return [event for entry in draft.thread for event in entry.events]


def blows(draft: BeatDraft) -> list[tuple[str, str]]:
    """Who attacks whom. A hidden creature's attack shows only in the damage that it deals."""
    found = []
    for event in _events(draft):
        if attack := event.of(AttackMade) or event.of(ShipAttacked):
            found.append((event.who or "", attack["foe"]))
        elif (damage := event.of(DamageTaken) or event.of(ShipHit)) and (by := attacker(damage)):
            found.append((by, event.who or ""))
    return list(dict.fromkeys(found))


def is_between_ships(draft: BeatDraft) -> bool:
    return any(each(_events(draft), ShipAttacked, ShipHit))


class Fight:
    """A fight between ships or on foot. One of each can go on at once, as when a ship is boarded."""

    def __init__(self, of_ships: bool) -> None:
        self.of_ships = of_ships
        # The fight's attacks, the rolls that they called for and any other harm. On foot, its rounds too.
        self.parts: list[BeatDraft] = []
        self._entries: set[int] = set()
        self._between: list[BeatDraft] = []
        self._blows: list[tuple[str, str]] = []
        self._attacks = 0
        # The rounds that have passed in all, and before the latest blow.
        self._rounds = self._rounds_fought = 0

    def ends_before(self, draft: BeatDraft) -> bool:
        moved = {event.who for event in _events(draft) if event.kind is CharacterMoved}
        # A move ends a fight on foot only if all of its crew leave. It never ends a battle between ships.
        crew = {id for id in self.fighters if draft.wording.is_crew(id)}
        if moved and not self.of_ships and crew <= moved:
            return True
        for event in _events(draft):
            if event.kind in (FightEnded, FightStopped, SessionEnded, TimePassed):
                return True
            if event.check and event.check.get("purpose") in ("rest", "recover", "shore_leave"):
                return True
        return len(self._between) >= _LULL or self._gives_way_to(draft)

    def _gives_way_to(self, draft: BeatDraft) -> bool:
        """With every foe dead, a new round ends the fight, and so does an attack after a pause."""
        goes_on = (self._between and blows(draft)) or any(each(_events(draft), RoundPassed))
        if not goes_on or is_between_ships(draft) != self.of_ships:
            return False
        dead = {event.who for part in self.parts for event in _events(part) if new_status(event) in _GONE}
        if self.of_ships:
            return len(set(self.fighters) - dead) < 2
        foes = {id for id in self.fighters if not draft.wording.is_crew(id)}
        return bool(foes) and foes <= dead

    def follow(self, draft: BeatDraft) -> bool:
        """Add the draft to this fight if it belongs there, and return whether it does."""
        sequel = any(causes(entry) & self._entries for entry in draft.thread)
        struck = blows(draft)
        if struck and is_between_ships(draft) != self.of_ships:
            return False
        rounds = len(list(each(_events(draft), RoundPassed)))
        self._rounds += rounds
        if struck or (rounds and not self.of_ships):
            harmed = [other for other in self._between if self._harms(other)]
            joining, self._between = [*harmed, draft], []
            self._blows += struck
            self._attacks += 0 if sequel else len({by for by, _ in struck})
            self._rounds_fought = self._rounds - rounds if struck else self._rounds_fought
        elif sequel:
            joining = [draft]
        else:
            # An entry that the reader cannot see says nothing about whether the fight goes on.
            self._between += [draft] * bool(_events(draft) and not rounds)
            return False
        self.parts += joining
        self._entries.update(entry.number for part in joining for entry in part.thread)
        return True

    def _harms(self, draft: BeatDraft) -> bool:
        if is_between_ships(draft):
            return self.of_ships
        return not self.of_ships and any(each(_events(draft), DamageTaken, WoundTaken))

    @property
    def fighters(self) -> list[str]:
        return list(dict.fromkeys(id for blow in self._blows for id in blow))

    @property
    def is_worth_summing(self) -> bool:
        return self._attacks > 1

    def summary(self, wording: Wording) -> Beat:
        """The beat that sums up the fight. Deaths and falls are left out, as they have their own beats."""
        entries = sorted(self._entries)
        secret = any(part.secret for part in self.parts)
        said = (capitalised(self._sides(wording)), self._hits(wording), self._cost(wording))
        text = " ".join(f"{part}." for part in said if part)
        harmed = [c.who for part in self.parts for c in part.clauses if c.who and c.key in HARM]
        told = Moment([entries[0], entries[-1]], text, secret=secret, spans=True, harmed=harmed)
        return Beat("fight", None, [told])

    def _sides(self, wording: Wording) -> str:
        crew = [wording.name(id) for id in self.fighters if wording.is_crew(id)]
        foes = list(dict.fromkeys(wording.name(id) for id in self.fighters if not wording.is_crew(id)))
        plural = len(crew) > 1 or any(wording.is_crew(id) and wording.is_group(id) for id in self.fighters)
        if all(wording.is_crew(one) != wording.is_crew(other) for one, other in self._blows):
            told = wording.say("fight.against", plural, crew=crew, foes=foes)
        else:
            told = wording.say("fight.among", names=crew + foes)
        if not self._rounds:
            answered = not {by for by, _ in self._blows}.isdisjoint(foe for _, foe in self._blows)
            return wording.say(
                "fight.blows" if answered else "fight.one_way", fight=told, count=self._attacks
            )
        # Add one for the round of the last blow, which has not passed yet.
        length = wording.counted("rounds", self._rounds_fought + 1)
        return wording.say("fight.rounds", fight=told, length=length)

    def _hits(self, wording: Wording) -> str:
        hits = Counter(c.who for part in self.parts for c in part.clauses if c.key in _HITS)
        crew_first = sorted(hits, key=lambda id: not wording.is_crew(id))
        return sentence(wording, [Clause("lands", {}, count=hits[id], who=id) for id in crew_first])

    def _cost(self, wording: Wording) -> str:
        harm: dict[str | None, Counter[str]] = {}
        for event in (event for part in self.parts for event in _events(part)):
            own = harm.setdefault(event.who, Counter())
            if damage := event.of(DamageTaken):
                own["cost.damage"] += damage["through"]
            elif hit := event.of(ShipHit):
                own["cost.megadamage"] += hit["through"]
            elif wounds := event.of(WoundTaken):
                own["wounds"] += wounds["after"] - wounds["before"]
        clauses = []
        for who in sorted(harm, key=lambda id: not wording.is_crew(id)):
            clauses += [Clause(key, {}, count=count, who=who) for key, count in harm[who].items() if count]
        if not clauses:
            unseen = any(wording.now.party(id) is None for id in self.fighters)
            return wording.say("fight.crew_unhurt" if unseen else "fight.unhurt")
        return wording.say("fight.cost", text=sentence(wording, clauses, capital=False))
