"""Auditing a players' copy, where an entry that cannot be decided again may still be honest.

A mismatch is accepted only when a withheld entry could have caused it, and the report lists each one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ledger.deciding.decision import Decision
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each, facts, topic_of
from ledger.engine.kinds import kind_of
from ledger.engine.streams import CAMPAIGN, CHARACTER, COUNTER, HIDDEN, SECRET, SHIP, stream_named
from ledger.engine.world import World, unborn
from ledger.game.core.model.character import WardenReminded
from ledger.game.corrections.model import EntryAmended, FieldCorrected
from ledger.game.downtime.model import ContractChanged
from ledger.game.secrets.model import SecretRevealed
from ledger.history.corrected import History
from projections.auditing.findings import Finding, OnTrust, reason, unexplained
from projections.auditing.public_corrections import check_correction
from projections.auditing.public_events import first_unsound
from projections.auditing.public_time import first_left_out
from projections.auditing.public_transfers import first_unbalanced


class PlayersCheck:
    def __init__(self, world: World, history: History) -> None:
        self._world = world
        self._history = history
        self._withheld: set[int] = set()
        self._last_withheld = self._last_secret = 0
        # `_seen` has each hidden stream's latest version and the entry that holds it. `_gapped` has the
        # streams that skipped a version.
        self._seen: dict[str, tuple[int, int]] = {}
        self._gapped: set[str] = set()

    def passed(self, entry: Entry) -> None:
        if entry.secret:
            self._last_secret = entry.number
        if entry.withheld:
            self._withheld.add(entry.number)
            self._last_withheld = entry.number
        for event in entry.events if entry.secret else ():
            if self._skips(event):
                self._gapped.add(event.originator_id)
            self._seen[event.originator_id] = event.originator_version, entry.number

    def _skips(self, event: Event) -> bool:
        """Whether a withheld entry may hold the events that are missing before this one."""
        version, entry = self._seen.get(event.originator_id, (0, 0))
        return event.hidden and event.originator_version > version + 1 and self._last_withheld > entry

    def judge(self, entry: Entry, decision: Decision | None) -> Finding | None:
        """The finding for an entry that did not match, or None if no secret could explain the mismatch.

        Call it before the entry is applied to the world.
        """
        if not ((entry.withheld and not entry.shows_command) or self._rests_on_secret(entry, decision)):
            return None
        public = [event for event in entry.events if not event.hidden]
        unsound = self._impossible(entry, public) or first_unsound(self._world, public)
        if unsound := unsound or first_unbalanced(self._world, public, self._may_be_hidden):
            return unexplained(entry.number, "differs", None, unsound)
        if entry.withheld and (lacking := first_left_out(self._history, self._world, entry, public)):
            return unexplained(entry.number, "differs", lacking, None)
        on_trust = not decision or facts(decision.events, hidden=False) != facts(public)
        if on_trust and any(
            event.marker or event.kind is kind_of(event.originator_id).corrected for event in public
        ):
            sound, on_trust = check_correction(self._history, self._world, entry)
            if not sound:
                return unexplained(entry.number, "false_correction")
        changes = list(self._changes(public)) if on_trust else []
        why = reason("withheld" if entry.withheld else "rests_on_secret")
        return Finding(entry.number, "not_checkable", [why], changes=changes)

    def _impossible(self, entry: Entry, public: Sequence[Event]) -> Event | None:
        """A public event that this withheld entry could not have produced, if there is one.

        A withheld command can change a public sheet only if it names something that was already hidden.
        """
        if entry.is_correction:
            return None if self._last_secret or any(each(public, EntryAmended)) else entry.events[0]
        if self._last_withheld:
            return None
        return next((e for e in public if e.originator_id != CAMPAIGN and not self._hires(e, public)), None)

    def _may_be_hidden(self, id: str) -> bool:
        """Whether the id could belong to something hidden.

        An id holds the number of the entry that added it, and that entry would have had a secret part.
        """
        stream = stream_named(id)
        if stream.kind not in (CHARACTER, SHIP) or not 1 < stream.number <= self._last_secret:
            return False
        amended = any(amendment.secret for amendment in self._history.amendments_of(stream.number))
        return stream.number in self._withheld or amended or self._world.aggregate(HIDDEN + id) is not None

    def _hires(self, event: Event, public: Sequence[Event]) -> bool:
        """Whether it can be part of a hiring, whose motivation is a secret of its own."""
        hired = [e.who for e in public if e.of(ContractChanged) and e.data.get("cause") == "hired"]
        if len(hired) != 1 or event.who != hired[0]:
            return len(hired) == 1 and event.kind is WardenReminded
        sheet = self._world.find(event.who or "")
        if sheet is None:
            return not event.whole_state or event.whole_state["kind"] == "contractor"
        return sheet["kind"] == "contractor"

    def _rests_on_secret(self, entry: Entry, decision: Decision | None) -> bool:
        """Whether deciding it reads something that a withheld entry may have changed."""
        secrets = {*entry.about, *(decision.about if decision else ())}
        if entry.withheld:
            # Its command is public, and no public event follows from a counter that time moves.
            secrets = {id for id in secrets if stream_named(id).kind != COUNTER}
        if any(self._half_known(entry, id) for id in secrets):
            return True
        if named := [marker["entry"] for event in entry.events if (marker := event.marker)]:
            # A correction replays any `reveal` after its target, and each of those depends on its secret.
            revealed = self._history.log.store.index_rows("reveals", min(named), entry.number)
            return self._last_withheld >= min(
                *named, *(stream_named(id).number for _, id in revealed), entry.number
            )
        for opened in each(entry.events, SecretRevealed):
            secret = stream_named(opened["secret"])
            if secret.number in self._withheld or self._amended_in_secret(secret.number, opened["entries"]):
                return True
            # Under revision 1, a reveal did not say that a withheld entry had amended its secret.
            if entry.revision == 1 and secret.kind == SECRET and self._last_withheld > secret.number:
                return True
        return decision is not None and self._without_withheld(entry.events) == self._without_withheld(
            decision.events
        ) != list(entry.events)

    def _amended_in_secret(self, number: int, opened: Sequence[int]) -> bool:
        """Whether a withheld amendment may have put a secret in the place of entry `number`."""
        amendments = [amendment.number for amendment in self._history.amendments_of(number)]
        # An amendment shows no marker if neither version has a public event.
        unmarked = (n for n in opened if n in self._withheld and not self._history.entry(n).events)
        return not self._withheld.isdisjoint(amendments) or any(unmarked)

    def _half_known(self, entry: Entry, id: str) -> bool:
        """Whether a withheld entry may have changed this id's hidden stream.

        Events are numbered, so such a change leaves a gap.
        """
        stream = HIDDEN + id
        if stream_named(id).kind == SECRET:
            return False
        first = next((event for event in entry.events if event.originator_id == stream), None)
        unseen = self._skips(first) if first else self._last_withheld > self._seen.get(stream, (0, 0))[1]
        return unseen or stream in self._gapped

    def _without_withheld(self, events: Sequence[Event]) -> list[Event]:
        """The events, with withheld entries removed from each reveal's list.

        A revealed entry is withheld again once its reveal is undone.
        """
        return [
            event._replace(
                data={**opened, "entries": [n for n in opened["entries"] if n not in self._withheld]}
            )
            if (opened := event.of(SecretRevealed))
            else event
            for event in events
        ]

    def _changes(self, public: Sequence[Event]) -> Iterator[OnTrust]:
        for event in public:
            if (change := event.assignment) and change.before != change.after:
                yield OnTrust(self._name_of(event.who, public) if event.who else None, event)
            elif state := event.whole_state:
                yield from self._arrival(event, state)

    def _name_of(self, id: str, public: Sequence[Event]) -> str | None:
        arrived = (state["name"] for event in public if event.who == id and (state := event.whole_state))
        return self._world.name_of(id) or next(map(str, arrived), None)

    def _arrival(self, event: Event, state: Mapping[str, object]) -> Iterator[OnTrust]:
        """How a newly revealed sheet differs from what the players could already work out about it."""
        stream = event.originator_id
        known, shown = self._world.aggregate(HIDDEN + stream), unborn(stream)
        if known is None:
            yield OnTrust(str(state.get("name")), event)
            return
        shown.restore(state)
        for field, key in known.differences(shown):
            change = FieldCorrected(
                field=field, before=known.value(field, key), after=shown.value(field, key)
            )
            if field != "hidden":
                data = change if key is None else {**change, "key": key}
                yield OnTrust(
                    str(state.get("name")), Event(stream, 0, topic_of(kind_of(stream).corrected), data)
                )
