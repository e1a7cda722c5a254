"""Recording the entries that only another copy has, after this copy's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ledger import limits
from ledger.application import Ledger
from ledger.engine.command import Command, Rolling
from ledger.engine.entry import Entry, ScriptMark
from ledger.engine.event import each
from ledger.engine.stored_command import StoredCommand
from ledger.errors import Refused
from ledger.game.campaign.decide import EndSession, StartSession
from ledger.game.campaign.model import LabelChanged
from ledger.game.core.settling import Settle, Waive
from ledger.game.corrections.decide import Amend, Undo, Void
from ledger.game.secrets.backstage import Introduce
from ledger.game.secrets.revealing import Reveal
from ledger.game.story.notes import Note
from ledger.history.batches import Progress
from ledger.history.corrected import History
from ledger.merging.differences import Difference, differences
from ledger.merging.faces import rolls_in, with_faces
from ledger.merging.other_copy import OtherCopy
from ledger.merging.translation import Numbers, answered_in, with_names, with_owed_roll
from ledger.sealing import Original
from ledger.words import say

# If one of these is refused, it is recorded as a note and the merge goes on. They are refused when this copy
# has already done the same, and most of them cannot be voided in the other copy.
_MAY_BECOME_NOTES = (StartSession, EndSession, Undo, Void, Amend, Reveal, Introduce, Settle, Waive)


class MergedEntry(NamedTuple):
    # Its number in the other copy.
    was: int
    entry: Entry
    differences: list[Difference]


class Merge(NamedTuple):
    entries: list[MergedEntry]
    # The entries that both copies recorded under one key: their numbers there and here.
    repeated: dict[int, int]
    # Whether the entries kept their seals, which happens when this copy has no new entries of its own.
    checkpoints_hold: bool


class Conflicts(Refused):
    """Entries of the other copy that the rules refuse here, each with the refusal."""

    def __init__(self, refused: list[tuple[Entry, Refused]]) -> None:
        super().__init__("merge_conflicts", count=len(refused))
        self.refused = refused


def merge(
    ledger: Ledger, other: OtherCopy, spell: Callable[[StoredCommand], str], progress: Progress | None = None
) -> Merge:
    """Record all of the other copy's extra entries, or none. `spell` writes a command as a line of text."""
    with ledger.transaction():
        if ledger.last() == other.shared:
            return Merge(
                [MergedEntry(s.number, ledger.append_unchanged(s), []) for s in other.sealed], {}, True
            )
        return _Merger(ledger, other, spell).run(progress)


class _Merger:
    def __init__(self, ledger: Ledger, other: OtherCopy, spell: Callable[[StoredCommand], str]) -> None:
        self._ledger = ledger
        self._other = other
        self._spell = spell
        self._head = ledger.head()
        self._lang = ledger.lang()
        self._numbers = Numbers()
        own = list(ledger.log.entries(other.shared + 1, ledger.last()))
        self._known = {entry.identity: entry.number for entry in own}
        self._scripts = {entry.public["script"]["hash"] for entry in own if "script" in entry.public}

    def run(self, progress: Progress | None) -> Merge:
        merged, repeated, conflicts = [], {}, []
        for count, entry in enumerate(self._other.entries):
            if progress:
                progress(count)
            if known := self._known.get(entry.identity):
                self._numbers[entry.number] = known
                continue
            assert entry.command
            command, found = self._numbers.in_command(Command.from_data(entry.command)), []
            try:
                repeat = self._ledger.repeat_of(command)
            except Refused:
                command, repeat = command.replace(key=None), None
                found.append(Difference("key_taken"))
            if repeat:
                self._numbers[entry.number] = repeated[entry.number] = repeat.entry.number
                continue
            self._numbers[entry.number] = self._ledger.last() + 1
            try:
                recorded, changes = self._record(entry, command)
            except Refused as refusal:
                if not isinstance(command, _MAY_BECOME_NOTES) and entry.number not in self._other.corrected:
                    conflicts.append((entry, refusal))
                recorded, changes = self._note(entry), [Difference("not_applied", refusal=refusal)]
            merged.append(MergedEntry(entry.number, recorded, found + changes))
        if conflicts:
            raise Conflicts(conflicts)
        return Merge(merged, repeated, not self._other.entries)

    def _record(self, entry: Entry, command: Command) -> tuple[Entry, list[Difference]]:
        ledger, numbers = self._ledger, self._numbers
        world, past = ledger.log.now()[0], History(ledger.log, ledger.last())
        meant, original, played = (
            numbers.meanings(entry.read),
            self._original(entry),
            rolls_in(entry, numbers),
        )
        seed, secret = self._head + entry.identity, entry.number in self._other.unrevealed
        if isinstance(command, Undo):
            command = self._undoing(entry, command)
        if isinstance(command, Amend):
            if secret and past.is_open(command.entry):
                raise Refused("amends_revealed", entry=command.entry)
            # An amendment is read and rolled on the campaign as it was before the entry that it replaces.
            earlier = past.corrected_world(command.entry - 1)
            new, lost = with_names(command.command, meant, earlier)
            if isinstance(new, Rolling) and new.is_typed:
                new = with_faces(new, played, earlier, past, None, seed)[0]
            # In the other copy it may have inherited `--keep` from words that this copy has since shared.
            command = command.replace(command=new, keep=command.keep or entry.audience == "kept")
        else:
            command, lost = with_names(command, meant, world)
        if isinstance(command, Settle | Waive):
            answered = [(numbers.id(who), numbers.owed_key(key)) for who, key in answered_in(entry)]
            command = with_owed_roll(command, answered, world)
        command, roller = with_faces(command, played, world, past, original.by, seed)
        revealed = secret and all(past.is_revealed(numbers.id(id)) for id in entry.about)
        with ledger.transaction():
            recorded = ledger.record_merged(command, original, roller)
            if isinstance(command, Introduce) and _labels_in(recorded) != _labels_in(entry):
                raise Refused("merge_would_expose")
            exposed = secret and not recorded.secret and not entry.is_correction
            if exposed and not revealed:
                raise Refused("merge_would_expose")
        found = [*differences(entry, recorded, numbers), *(Difference("other_group", id) for id in lost)]
        if exposed:
            found.append(Difference("now_public"))
        if original.script and original.script["hash"] in self._scripts:
            found.append(Difference("script_again"))
        return recorded, found

    def _undoing(self, entry: Entry, undo: Undo) -> Undo | Void:
        """The `undo`, or a `void` of its original target if that is not the latest entry here."""
        target = self._numbers[_target_of(entry)]
        if _target_of(self._ledger.record(undo.replace(public=True), dry_run=True).entry) == target:
            return undo
        reason = undo.reason or say(self._lang, "cli.merge.undone")
        return Void(target, **{**vars(undo), "reason": reason, "accept": True})

    def _note(self, entry: Entry) -> Entry:
        """Record a refused command as an equally secret note, so that later merges do not try it again."""
        assert entry.command
        text = say(self._lang, "cli.merge.note", command=self._spell(entry.command))
        withdrawn = bool(entry.audience) and entry.number in self._other.corrected
        note = Note(text[: limits.TEXT], secret=entry.secret, keep=withdrawn or entry.audience == "kept")
        return self._ledger.record_merged(note, self._original(entry), lambda die: die.lowest)

    def _original(self, entry: Entry) -> Original:
        by = entry.by and self._numbers.id(entry.by)
        script: ScriptMark | None = entry.public.get("script")
        if script:
            script = {"hash": script["hash"], "salts": [self._numbers[n] for n in script["salts"]]}
        known = by if by and self._ledger.log.now()[0].party(by) else None
        return Original(entry.identity, entry.at, known, script, entry.private.get("salt"))


def _labels_in(entry: Entry) -> list[str | None]:
    return [change["after"] for change in each(entry.events, LabelChanged)]


def _target_of(undo: Entry) -> int:
    return next(marker["entry"] for event in undo.events if (marker := event.marker))
