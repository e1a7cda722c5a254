"""The only writer: one command becomes one entry, committed atomically."""

from __future__ import annotations

import os
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple, Self

from ledger.deciding.decide import decide, dice_for
from ledger.deciding.dice import Roller
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.stored_command import WordMeanings
from ledger.engine.streams import stream_named
from ledger.engine.world import World
from ledger.errors import Damaged, Refused, StorageTrouble, excerpt
from ledger.game.campaign.decide import Init
from ledger.game.core.dues import Due, dues
from ledger.game.core.rules.dice import Die
from ledger.game.corrections.decide import Amend, Void
from ledger.game.corrections.model import EntryRetold, RulingQuestioned
from ledger.game.secrets.giveaways import check_public_words
from ledger.history import caches, codec
from ledger.history.batches import Progress
from ledger.history.corrected import History
from ledger.history.log import Log
from ledger.sealing import Original, seal_entry
from ledger.store import chain, locations
from ledger.store.base import Store
from ledger.store.chain import Sealed
from ledger.store.locations import Where
from ledger.words import comparable

# What only some commands need is imported where it is used, so that the quick ones start without it.
if TYPE_CHECKING:
    from ledger.history.fingerprint import Fingerprint
    from ledger.history.verify import Verification

_SECURE = random.SystemRandom()


def _secure_roll(die: Die) -> int:
    return die.lowest + _SECURE.randrange(die.sides)


class Receipt(NamedTuple):
    """The answer to a recording command."""

    entry: Entry
    # False for a dry run, and when the command's key had already been recorded (`repeated`).
    recorded: bool
    repeated: bool
    # What this entry left owed.
    owed: list[Due]
    # The names of the characters in play, by id.
    names: dict[str, str]


class NeedsAccept(Refused):
    """Later entries depend on the one being corrected. `preview` is what `accept=True` would record."""

    def __init__(self, preview: Receipt, entry: int) -> None:
        super().__init__("needs_accept", entry=entry)
        self.preview = preview


class Ledger:
    """An open campaign. Use it as a context manager, or call `close`."""

    def __init__(self, store: Store, roller: Roller = _secure_roll) -> None:
        self.log = Log(store)
        self._roller = roller

    @classmethod
    def create(cls, where: Where, name: str, lang: str = "en", dice: str = "app") -> Self:
        """Start a campaign in a new file or at a PostgreSQL URL, never over an existing one."""
        begin(where, Init(name, lang=lang, dice=dice))
        return cls.open(where)

    @classmethod
    def open(cls, where: Where, *, processes: int = 1) -> Self:
        """Open a campaign file, a PostgreSQL URL or, for reading only, an export.

        Loading a long export is shared among `processes`, for which a program needs a `__main__` guard.
        """
        return cls(store_at(where, processes))

    @classmethod
    def restore(cls, source: Where, where: Where) -> Self:
        """Make a new campaign from a Warden's export or a backup, with the same head."""
        from ledger.history.verify import walking

        with walking(source) as (entries, _), locations.creating(where) as store:
            _fill(store, _all_there(entries))
        return cls.open(where)

    def close(self) -> None:
        self.log.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    # ---- reading

    @property
    def place(self) -> str:
        """Where the campaign is, as it may be printed."""
        return self.log.store.name

    @property
    def is_export(self) -> bool:
        return self.log.store.read_only == "export_is_read_only"

    @property
    def is_whole(self) -> bool:
        """Whether it holds every secret, which a players' export does not."""
        return self.log.store.whole

    def last(self) -> int:
        """The number of the last entry."""
        return self.log.store.last()

    def head(self) -> str:
        return self.log.now()[1]

    def head_after(self, entry: int) -> str:
        return self.log.store.seal_of(entry)[1]

    def lang(self) -> str:
        """The campaign's language, read from its first entry alone."""
        return codec.campaign_in(self.log.entry(1))[1]

    def reading(self) -> AbstractContextManager[None]:
        """A block that sees one unchanging campaign, whatever others record meanwhile."""
        return self.log.store.reading()

    def verify(
        self, checkpoints: Sequence[str] = (), extends: Where | None = None, progress: Progress | None = None
    ) -> Verification:
        """`verify`, for the campaign as this ledger sees it, inside a transaction too."""
        from ledger.history.verify import verify

        return verify(self.log.store, checkpoints, extends, progress)

    # ---- recording

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Record several commands as one: if the block raises, none of them is kept."""
        store = self.log.store
        if self.is_export:
            raise Refused("export_is_read_only", path=store.name)
        if store.read_only:
            raise StorageTrouble(store.read_only, path=store.name)
        with store.writing():
            yield

    def record(
        self, command: Command, dry_run: bool = False, *, by: str | None = None, check_names: bool = False
    ) -> Receipt:
        """Decide a command and append it as the next entry. It is on disk when this returns.

        `by` names the character whose player issued it, if it was not the Warden.
        `check_names` refuses public words that name something hidden. Only the Warden may see that refusal.
        """
        return self.record_line(command, dry_run, None, by, check_names)

    def record_line(
        self,
        command: Command,
        dry_run: bool,
        script: Fingerprint | None,
        by: str | None = None,
        check_names: bool = False,
    ) -> Receipt:
        if script and not dry_run:
            command = script.complete(command)
        corrects_alone = isinstance(command, Void | Amend) and not (dry_run or script or self.is_export)
        if corrects_alone and (receipt := self._correct_unlocked(command, by, check_names)):
            return receipt
        with self.log.store.reading() if dry_run else self.transaction():
            world, head = self.log.now()
            repeat = self.repeat_of(command)
            if repeat and script:
                script.note(repeat.entry.number, repeat.entry.private.get("salt"))
            return (
                repeat or self._record(world, head, command, dry_run, script, by, check_names=check_names)[0]
            )

    def _correct_unlocked(self, command: Command, by: str | None, check_names: bool) -> Receipt | None:
        """A correction may read the whole log, so it is decided before the write lock is taken.

        None if another entry arrived meanwhile. It must then be decided again, with the lock.
        """
        with self.reading():
            world, head = self.log.now()
            if repeat := self.repeat_of(command):
                return repeat
            receipt, sealed = self._record(world, head, command, True, by=by, check_names=check_names)
        _check_accepted(command, receipt)
        with self.transaction():
            if self.head() != head:
                return None
            self.append_unchanged(sealed)
        return receipt._replace(recorded=True)

    def record_merged(self, command: Command, original: Original, roller: Roller) -> Entry:
        """Decide another copy's command here, with the faces that `roller` gives. See `ledger.merging`."""
        with self.transaction():
            world, head = self.log.now()
            return self._record(world, head, command, False, original=original, roller=roller)[0].entry

    def append_unchanged(self, sealed: Sealed) -> Entry:
        """Append the next entry of a copy that continues this one, keeping its seal."""
        with self.transaction():
            world, head = self.log.now()
            if chain.seal(head, world.entry + 1, sealed.rows).head != sealed.head:
                raise Damaged(sealed.number, "changed")
            entry = codec.entry_of(sealed)
            self.log.apply(world, entry)
            self.log.append(sealed, entry, world)
            return entry

    def _record(
        self,
        world: caches.LoggedWorld,
        head: str,
        command: Command,
        dry_run: bool,
        script: Fingerprint | None = None,
        by: str | None = None,
        original: Original | None = None,
        roller: Roller | None = None,
        check_names: bool = False,
    ) -> tuple[Receipt, Sealed]:
        number = world.entry + 1
        # What is merged was published, or not, in the other copy.
        unchecked = original or command.public or (isinstance(command, Amend) and command.command.public)
        if original:
            issuer = original.by
        else:
            command = _tidy(command, datetime.now(UTC))
            issuer = None if by is None else names.resolve(world, by)
            if issuer and command.keep:
                raise Refused("players_words_are_public")
        read: WordMeanings = {} if head else {"campaign:id": os.urandom(16).hex()}
        world.begin()
        try:
            dice = dice_for(world, command, roller or self._roller, issuer)
            decision = decide(world, number, command, dice, History(self.log, world.entry), read)
            if (numbered := _with_thread_number(command, decision.read)) != command:
                world.roll_back()
                world.begin()
                decision = decide(world, number, command := numbered, dice, decision.past, read)
            sealed, entry = seal_entry(decision, command, head, script, issuer, original)
            if not unchecked:
                check_public_words(command, entry, world, names=check_names and not issuer)
            sheets = world.sheets()
            owed = [due for sheet in sheets if sheet["owed"] for due in dues(world, sheet, number)]
            receipt = Receipt(entry, False, False, owed, {sheet["id"]: sheet["name"] for sheet in sheets})
            if dry_run:
                return receipt, sealed
            _check_accepted(command, receipt)
            world.commit()
        finally:
            world.roll_back()
        world.entry = number
        self.log.append(sealed, entry, world)
        return receipt._replace(recorded=True), sealed

    def repeat_of(self, command: Command) -> Receipt | None:
        """The original entry, if the command's key has been recorded."""
        if command.key is None:
            return None
        for number in self.log.store.indexed("key", caches.key_name(command.key)):
            entry = self.log.entry(number)
            world = self.log.now()[0]
            if not _same(world, _tidy(command, datetime.fromisoformat(entry.at)), entry):
                raise Refused("key_taken", key=excerpt(command.key), entry=number)
            owed = [due for sheet in world.sheets() for due in dues(world, sheet, number)]
            return Receipt(entry, False, True, owed, {})
        return None

    # ---- checkpoints, backups and caches

    def checkpoint(self) -> str:
        """One word that pins the history so far, for the players to keep."""
        from ledger.history.checkpoints import Checkpoint

        world, head = self.log.now()
        return str(Checkpoint.of(world.campaign.state["id"], world.entry, head))

    def backup(self, where: Where) -> None:
        """Copy the campaign as of now to a new place, checking each entry. Others may go on writing."""
        source = self.log.store
        with source.reading(), locations.creating(where) as store:
            _fill(store, _all_there(source.sealed(1, source.last())))

    def rebuild(self) -> None:
        """Work out the snapshots and the index again from the events."""
        store = self.log.store
        with self.transaction():
            store.reset_caches()
            self.log.fill(chain.walk(store.rows()), rows=False)


def store_at(where: Where, processes: int, check: bool = True) -> Store:
    """A campaign's own store, or a temporary one that holds an export. `check` is that of `open_store`."""
    if path := locations.export_at(where):
        from ledger.history.loading import load_export

        return load_export(path, processes)
    return locations.open_store(where, check)


def begin(where: Where | Store, command: Init) -> Receipt:
    """Record a campaign's first entry, at a new place or in an empty store."""
    if not isinstance(where, Store):
        with locations.creating(where) as store:
            return begin(store, command)
    with where.writing():
        ledger = Ledger(where)
        return ledger._record(ledger.log.blank_world(), "", command, dry_run=False)[0]


def _fill(store: Store, entries: Iterable[Sealed]) -> None:
    with store.writing():
        Log(store).fill(entries)


def _all_there(entries: Iterable[Sealed]) -> Iterator[Sealed]:
    for entry in entries:
        if entry.withheld:
            raise Refused("restore_withheld", entry=entry.number)
        yield entry


def _tidy(command: Command, now: datetime) -> Command:
    """The command with its link checked, and a relative date such as "yesterday" resolved against `now`."""
    if isinstance(command, Amend):
        command = command.replace(command=_tidy(command.command, now))
    if command.public:
        command = command.replace(public=False)
    if command.link is not None and not re.fullmatch(r"(?i)https?://[^\s\x00-\x1f\x7f-\x9f]+", command.link):
        raise Refused("bad_link", text=excerpt(command.link))
    if command.played_at is None:
        return command
    from ledger.dates import parse_when

    return command.replace(played_at=parse_when(command.played_at, now.astimezone().date()))


def _with_thread_number(command: Command, read: WordMeanings) -> Command:
    """A thread is stored by its number, because words of its text would outlast their withdrawal."""
    if isinstance(command, Amend):
        return command.replace(command=_with_thread_number(command.command, read))
    id = read.get(f"thread:{vars(command).get('thread')}")
    return command.replace(thread=str(stream_named(str(id)).number)) if id else command


def _check_accepted(command: Command, receipt: Receipt) -> None:
    dependants = (event.kind in (EntryRetold, RulingQuestioned) for event in receipt.entry.events)
    if isinstance(command, Void | Amend) and not command.accept and any(dependants):
        raise NeedsAccept(receipt, command.entry)


def _same(world: World, retry: Command, entry: Entry) -> bool:
    """Whether a retry asks for what was recorded, however it spells the names."""
    recorded, command = dict(entry.command or {}), dict(retry.to_data())
    for field in ("who", "target"):
        if field in command and field in recorded:
            old, new = str(recorded.pop(field)), str(command.pop(field))
            respelt = comparable(old) != comparable(new)
            if respelt and names.resolve_group(world, new) != entry.read.get(f"who:{old}"):
                return False
    if "thread" in command and (id := entry.read.get(f"thread:{recorded.get('thread')}")):
        typed, text = comparable(str(command["thread"])).lstrip("#"), comparable(world.name_of(str(id)) or "")
        named = typed == recorded["thread"] if typed.isdigit() else all(w in text for w in typed.split())
        command["thread"] = recorded["thread"] if named else typed
    return recorded == command
