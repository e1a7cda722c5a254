"""Entries that follow the rules but deserve a look: overrides, corrections and repeated rolls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ledger.deciding.dice import purpose_of
from ledger.engine.entry import WITHHELD_REASON, Entry
from ledger.engine.event import MARKERS, Event, each, topic_of
from ledger.engine.streams import SECRET, stream_named
from ledger.engine.world import World
from ledger.errata.revisions import ERRATA
from ledger.game.campaign.model import SessionStarted
from ledger.game.characters.model import NewcomerChanged
from ledger.game.core.model.character import OwedWaived, SheetSet
from ledger.game.core.model.harm import AttackMade
from ledger.game.corrections.model import EntryAmended, EntryUndone
from ledger.game.money.credits import cited
from ledger.game.money.model import CreditsMoved
from ledger.game.secrets.model import CommandSealed
from ledger.game.ships.model import ShipRolled
from ledger.history.corrected import UNTOUCHED, History
from ledger.messages import Message
from ledger.words import Term, comparable
from projections.auditing.findings import Finding, reason
from projections.telling.reasons import with_reasons
from projections.telling.vocabulary import faces

_BY_HAND = frozenset(map(topic_of, (SheetSet, OwedWaived)))
_CREDITS = topic_of(CreditsMoved)


class _Struck(NamedTuple):
    entry: int
    by: int
    # The game's clock when it was struck out. Once time has passed, a roll is a new one.
    clock: int
    dice: list[int]


class Remarks:
    def __init__(self, history: History, world: World) -> None:
        self._history = history
        self._world = world
        # Rolls that were struck out and not yet made again: by whose, what for, and against which Stat.
        self._struck: dict[tuple[str | None, str], dict[object, _Struck]] = {}

    @property
    def awaits_rolls(self) -> bool:
        """Whether a later roll could still be the repeat of one that was struck out."""
        return bool(self._struck)

    def on(self, entry: Entry) -> list[Finding]:
        """The remarks on an entry. Call it after the entry is applied to the world."""
        corrections: list[Message] = []
        correcting = entry.events and entry.events[0].topic in MARKERS
        if correcting:
            corrections += self._correction(entry)
        elif self._struck:
            corrections += self._rolled_again(entry)
        overrides = []
        for _, _, topic, data in entry.events:
            if (
                correcting
                or "reason" in data
                or "set_aside" in data
                or topic in _BY_HAND
                or (topic == _CREDITS and data.get("for") == "set")
            ):
                overrides = _overrides_in(entry)
                break
        if (entry_status := self._history.status_of(entry.number)) is not UNTOUCHED and (
            by := entry_status.struck_by or entry_status.amended_by
        ):
            corrections.append(reason("corrected_by", entry=by))
        found = [Finding(entry.number, "overridden", overrides)] if overrides else []
        if entry.secret and self._is_unrevealed(entry):
            found.append(Finding(entry.number, "unrevealed", [reason("unrevealed")]))
        return [*found, Finding(entry.number, "corrected", corrections)] if corrections else found

    def _is_unrevealed(self, entry: Entry) -> bool:
        """A Warden could make several secret rolls, and reveal only the one that suits."""
        if self._history.players or entry.revision < ERRATA["sealed_commands"]:
            return False
        amended = (new for event in entry.events if event.of(EntryAmended) for new in event.retold)
        fixed = (e for e in (*entry.events, *amended) if e.thrown or e.kind is CommandSealed)
        streams = {stream_named(event.originator_id) for event in fixed}
        return any(stream.kind == SECRET and not self._history.is_revealed(stream.id) for stream in streams)

    def _correction(self, entry: Entry) -> Iterator[Message]:
        first = entry.events[0]
        assert first.marker
        target = first.marker["entry"]
        if not first.of(EntryAmended) and 0 < target < entry.number:
            struck = self._history.entry(target)
            for event in struck.events:
                if dice := _figures(event):
                    rolls = self._struck.setdefault(_kind_of_roll(struck, event), {})
                    rolls[event.data.get("stat")] = _Struck(target, entry.number, self._world.clock, dice)
        why = first.data.get("reason") or _reason_in(entry)
        yield reason("undoes" if first.of(EntryUndone) else "corrects", entry=target, reason=why)

    def _rolled_again(self, entry: Entry) -> Iterator[Message]:
        for event in entry.events:
            if not event.thrown:
                if event.of(SessionStarted):
                    self._struck.clear()
                continue
            key = _kind_of_roll(entry, event)
            if not (thrown := _figures(event)) or not (rolls := self._struck.get(key)):
                continue
            # A roll against another Stat counts as a repeat only if it comes straight after the correction.
            at_once = (roll for roll in rolls.values() if roll.by == entry.number - 1)
            old = rolls.pop(event.data.get("stat"), None) or next(at_once, None)
            if not rolls:
                del self._struck[key]
            if old and old.clock == self._world.clock and old.dice != thrown:
                before, after = (faces(event.topic, dice) for dice in (old.dice, thrown))
                yield reason("rolled_again", entry=old.entry, before=before, after=after)


def _figures(event: Event) -> list[int]:
    """A roll's faces, or its total if that is all that was given."""
    if event.given_total is not None:
        return [event.given_total]
    return event.thrown["dice"] if event.thrown else []


def _kind_of_roll(entry: Entry, roll: Event) -> tuple[str | None, str]:
    """Who rolled, and for what. A character who is added again gets a new id, so the name is used."""
    arrivals = [state for event in entry.events if (state := event.whole_state) and event.who == roll.who]
    name = comparable(str(arrivals[0]["name"])) if arrivals and entry.revision > 1 else None
    name = name or next((comparable(kept["key"]) for kept in each(entry.events, NewcomerChanged)), None)
    return (
        f"named {name}" if name else roll.who,
        f"{purpose_of(roll.topic, roll.data)} {roll.data.get('table')}",
    )


def _reason_in(entry: Entry) -> str:
    return entry.command.get("reason", WITHHELD_REASON) if entry.command else WITHHELD_REASON


def _overrides_in(entry: Entry) -> list[Message]:
    """The overrides in an entry. For an amendment, those of its new command."""
    # Only a routine change, such as a player's name, is set without a reason.
    if entry.command and entry.command["do"] == "set" and "reason" not in entry.command:
        return []
    events = with_reasons(entry)
    replacements = [event.retold for event in events if event.of(EntryAmended)]
    events = [*events, *(replacements[-1] if replacements else ())]
    waivers = dict.fromkeys(w["before"]["entry"] for w in each(events, OwedWaived) if w["before"])
    why = _reason_in(entry)
    return [
        *(found for event in events if not event.marker for found in _overrides(event, why)),
        *(reason("waived", entry=called, reason=why) for called in waivers),
    ]


def _overrides(event: Event, why: str) -> Iterator[Message]:
    if (check := event.check or event.of(ShipRolled)) and "reason" in check:
        outcomes = {
            "outcome": Term("outcome", check["outcome"]),
            "rolled": Term("outcome", check.get("rolled") or ""),
        }
        yield reason("overruled" if check.get("rolled") else "ruled", reason=check["reason"], **outcomes)
    if "set_aside" in event.data:
        yield reason("set_aside")
    if change := event.of(SheetSet):
        values = {
            side: Term(change["field"], "—" if value is None else str(value))
            for side, value in (("before", change["before"]), ("after", change["after"]))
        }
        yield reason("set", field=Term("field", change["field"]), reason=why, **values)
    elif (moved := event.of(CreditsMoved)) and moved["for"] == "set":
        sums = {"before": cited(moved["before"] or 0), "after": cited(moved["after"] or 0)}
        yield reason("set", field=Term("field", "credits"), reason=why, **sums)
    elif "reason" in event.data and not check:
        yield reason("allowed" if event.of(AttackMade) else "allowed_anyway", reason=event.data["reason"])
