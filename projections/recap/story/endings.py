"""How a stretch of the story leaves the crew: before and after, what is owed, and the dead."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ledger.engine.entry import Entry
from ledger.engine.event import each
from ledger.engine.world import World
from ledger.game.campaign.model import RoundPassed, RuleChanged, SessionEnded, TimePassed
from ledger.game.combat.model import AwayChanged
from ledger.game.core.dues import dues
from ledger.game.core.model.character import (
    OUT_OF_PLAY,
    CharacterAdded,
    CharacterRenamed,
    CharacterRevealed,
    Gauge,
    OwedCalled,
    OwedSettled,
    OwedWaived,
    Sheet,
    SheetField,
    SheetSet,
    UndamagedChanged,
    WardenReminded,
    in_order,
)
from ledger.game.core.model.harm import AttackMade
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.core.rules.terms import ROLLABLE
from ledger.game.money.model import CreditsMoved
from ledger.game.ships.model import Party, ShipSheet
from ledger.history.checkpoints import Checkpoint
from ledger.history.corrected import EntryStatus
from ledger.history.fixes import STATUS_FIELDS
from ledger.words import Term
from projections.grammar import capitalised
from projections.recap.model import Arc, Ending, Figure
from projections.recap.story.fights import new_status
from projections.recap.wording import Wording
from projections.telling.sentences import numbers
from projections.telling.sums import in_one_unit, money
from projections.telling.vocabulary import Vocabulary
from projections.view import involved

_OTHERS: tuple[SheetField, ...] = (*ROLLABLE, "min_stress", "bleeding", "ap", "dr")
_LIMITS: dict[Gauge, Gauge | None] = {"stress": None, "health": "max_health", "wounds": "max_wounds"}
_ON_PAPER = (
    AwayChanged,
    CharacterRenamed,
    UndamagedChanged,
    DiceRolled,
    OwedSettled,
    OwedWaived,
    SheetSet,
    WardenReminded,
)


def is_crew(sheet: Sheet) -> bool:
    return sheet["kind"] != "creature"


def about(wording: Wording, sheet: Sheet) -> str:
    """`marine, played by Jo`."""
    parts = [
        wording.words.role(sheet) if sheet["class"] or sheet["kind"] != "player" else None,
        sheet["player"] and wording.say("played_by", player=sheet["player"]),
    ]
    return wording.say("beside").join(filter(None, parts))


def debts_of(wording: Wording, party: Party) -> list[str]:
    debts = sorted(party.get("debts", {}).items())
    return [
        wording.say("debt", sum=money(wording.words, debt["amount"]), creditor=wording.creditor(creditor))
        for creditor, debt in debts
    ]


def _gauge(sheet: Sheet, field: SheetField, limit: SheetField | None) -> str:
    return f"{sheet[field]}/{sheet[limit]}" if limit else str(sheet[field])


def _conditions(words: Vocabulary, sheet: Party) -> list[str]:
    return list(dict.fromkeys(words.term("condition", c["id"]) for _, c in in_order(sheet["conditions"])))


def _taking_part(entry: Entry) -> Iterator[str | None]:
    """The characters who act or are acted on in an entry. Gaining Stress from another does not count."""
    for event in entry.events:
        if event.kind in (RoundPassed, RuleChanged, SessionEnded, TimePassed):
            return
        called = event.of(OwedCalled)
        about = called["after"]["step"] if called and called["after"] else event.data
        caught = ("by" in about and "cause" in about) or about.get("cause") in ("overflow", "limit")
        if new_status(event) or not (caught or event.kind in _ON_PAPER):
            yield event.who
        yield from (attack["foe"] for attack in each([event], AttackMade))


class EndingTracker:
    """Tracks the entries applied to `world`, from its creation until `ending` is called."""

    def __init__(self, wording: Wording, world: World, cast: frozenset[str] | None) -> None:
        self.wording = wording
        self.world = world
        self.cast = cast
        self.seen: set[str] = set()
        self._present: set[str | None] = set()
        self._before: dict[str, Sheet] = {}
        self._deaths: dict[str, int] = {}
        self._corrections: set[int] = set()
        self._meet(sheet for sheet in world.sheets() if sheet["status"] not in OUT_OF_PLAY)

    def _follows(self, id: str) -> bool:
        return self.cast is None or id in self.cast

    def _meet(self, sheets: Iterable[Sheet | None]) -> None:
        for sheet in sheets:
            if sheet and (is_crew(sheet) if self.cast is None else sheet["id"] in self.cast):
                self._before.setdefault(sheet["id"], sheet.copy())

    def note_status(self, entry_status: EntryStatus) -> None:
        self._corrections.update(filter(None, (getattr(entry_status, name) for name in STATUS_FIELDS)))

    def expect(self, entry: Entry) -> None:
        """Take note of an entry. Call this before the entry is applied to the world."""
        # Ending a game session raises everyone's High Score, which does not count as taking part.
        ending = any(event.kind is SessionEnded for event in entry.events)
        if not ending and (new := [id for id in involved(entry) if id not in self.seen]):
            self.seen.update(new)
            self._meet(map(self.world.find, new))
        self._present.update(_taking_part(entry))
        for event in entry.events:
            if arrival := event.of(CharacterAdded) or event.of(CharacterRevealed):
                if not (event.hidden and self.wording.history.players):
                    self._meet([arrival["state"]])
            elif (moved := event.of(CreditsMoved)) and moved["for"] == "start" and event.who in self._before:
                self._before[event.who]["credits"] = moved["after"] or 0
            elif event.who and (status := new_status(event)):
                self._deaths.pop(event.who, None)
                if status == "dead" and self._follows(event.who):
                    self._deaths[event.who] = entry.number

    def ending(self, last: Entry) -> Ending:
        wording, world, words = self.wording, self.world, self.wording.words
        sheets = [sheet for id in self._before if (sheet := world.find(id))]
        owing = [sheet for sheet in world.sheets() if sheet["owed"] and self._follows(sheet["id"])]
        owed = sorted((due for sheet in owing for due in dues(world, sheet)), key=lambda due: due.entry)
        corrections = numbers(words, sorted(self._corrections))
        return Ending(
            [self._arc(self._before[sheet["id"]], sheet) for sheet in sheets],
            [self._ship(ship) for ship in world.ships()],
            [
                wording.say("owes", name=wording.name(due.who), what=words.due(due), entry=due.entry)
                for due in owed
            ],
            [
                wording.say("died", name=capitalised(wording.name(id)), entry=n)
                for id, n in sorted(self._deaths.items(), key=lambda death: not wording.is_crew(death[0]))
            ],
            wording.say("corrected", entries=corrections) if corrections else None,
            str(Checkpoint.of(world.campaign.state["id"], last.number, last.head)),
        )

    def _ship(self, ship: ShipSheet) -> str:
        wording, words = self.wording, self.wording.words
        facts = [f"{words.term('field', 'hull')} {ship['hull']}/{ship['max_hull']}"] * bool(ship["max_hull"])
        facts += [f"{words.term('field', field)} {ship[field]}" for field in ("megadamage", "fuel", "cores")]
        facts += [money(words, ship["credits"])] if "credits" in ship else []
        facts += [wording.say("in_debt", debts=debts)] if (debts := debts_of(wording, ship)) else []
        facts += _conditions(words, ship)
        return wording.say("whose", name=wording.name(ship["id"]), does=" · ".join(facts))

    def _arc(self, before: Sheet, after: Sheet) -> Arc:
        wording, words = self.wording, self.wording.words
        figures = [
            # A character who has only just been given this gauge has no earlier value.
            Figure(
                words.term("field", field),
                _gauge(after if before[field] is None else before, field, limit),
                _gauge(after, field, limit),
            )
            for field, limit in _LIMITS.items()
            if after[field] is not None
        ]
        remarks = [
            words.say(
                "change",
                field=Term("field", field),
                before=words.value(field, before[field]),
                after=words.value(field, after[field]),
            )
            for field in _OTHERS
            if before[field] not in (None, after[field])
        ]
        if {before["status"], after["status"]} != {"active"}:
            remarks.insert(0, f"{words.term('field', 'status')}: {words.term('status', after['status'])}")
        if "credits" in after:
            was, now = in_one_unit(words, [before.get("credits", 0), after["credits"]])
            if was != now:
                # Write zero without a unit, so that "0cr" does not stand beside "6kcr".
                was, now = ("0" if text == "0cr" else text for text in (was, now))
            remarks.append(str(Figure(words.term("field", "credits"), was, now)))
        remarks += [wording.say("in_debt", debts=debts)] if (debts := debts_of(wording, after)) else []
        if after.get("wages", 0) > 0:
            remarks.append(f"{words.term('field', 'wages')} {money(words, after['wages'])}")
        had, has = _conditions(words, before), _conditions(words, after)
        gained, lost = (
            [words.term("skill", id) for id in sorted(one["skills"].keys() - other["skills"].keys())]
            + [words.term("weapon", id) for id in sorted(one["weapons"].keys() - other["weapons"].keys())]
            for one, other in ((after, before), (before, after))
        )
        lists = {
            "conditions": has,
            "free_of": [c for c in had if c not in has],
            "gains": gained,
            "loses": lost,
        }
        remarks += [wording.say(key, items=", ".join(items)) for key, items in lists.items() if items]
        # For the dead, show only their status.
        remarks = remarks[:1] if after["status"] == "dead" else remarks
        id = after["id"]
        return Arc(
            id, words.name(id), about(wording, after), after["status"], figures, remarks, id in self._present
        )
