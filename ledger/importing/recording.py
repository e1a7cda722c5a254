"""Recording an import: all of its entries, or none."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ledger.application import Ledger, Receipt
from ledger.engine.command import Command
from ledger.errors import Refused, excerpt
from ledger.game.story.notes import Note
from ledger.history import caches
from ledger.history.fingerprint import Fingerprint
from ledger.importing import formats
from ledger.importing.drafts import Remark
from ledger.importing.plans import Outcome, Plan


class Imported(NamedTuple):
    """The answer to an import."""

    format: formats.Format
    encoding: str
    characters: list[Outcome]
    # About the file as a whole.
    remarks: list[Remark]
    # One for each entry. A dry run has none.
    receipts: list[Receipt]
    recorded: bool
    # Whether the key had already been recorded, in which case this is the original result.
    repeated: bool


def import_bytes(
    ledger: Ledger,
    raw: bytes,
    path: str,
    common: Mapping[str, str | None],
    update: bool,
    dry_run: bool,
    hidden: bool,
    script: Fingerprint | None = None,
    encoding: str | None = None,
) -> Imported:
    """`path` names the file in messages. `common` holds the options that every recording command takes."""
    log, store = ledger.log, ledger.log.store
    # The options are checked even when there turns out to be nothing to record.
    probe = Note("import").replace(**common)
    key = probe.key
    ledger.record(probe.replace(key=None), dry_run=True)
    world = log.now()[0]
    bonuses, lang = world.rules["skill_bonuses"], world.campaign.state["lang"]
    format, encoding, reading = formats.read(raw, path, bonuses, lang, encoding)
    with store.reading() if dry_run else ledger.transaction():
        earlier = [] if key is None else _keyed(ledger, key)
        # Plan a retry from the world before the first attempt, so that it gives the same commands.
        plan = Plan(log.world(earlier[0] - 1 if earlier else store.last()), reading, update, hidden)
        commands = [
            command.replace(**{**common, "key": _key_of(key, index)})
            for index, command in enumerate(plan.commands)
        ]
        if earlier:
            receipts = _repeated(ledger, commands, key or "", earlier[0])
        else:
            receipts = [] if dry_run else _record(ledger, commands, script)
    outcomes = plan.outcomes if receipts else [outcome._replace(entries=[]) for outcome in plan.outcomes]
    recorded = bool(receipts) and not earlier
    return Imported(format, encoding, outcomes, reading.remarks, receipts, recorded, bool(earlier))


def _key_of(key: str | None, index: int) -> str | None:
    """The key of the import's entry at `index`. Each entry needs its own, so later ones get a suffix."""
    return f"{key}/import/{index + 1}" if key is not None and index else key


def _keyed(ledger: Ledger, key: str) -> list[int]:
    return ledger.log.store.indexed("key", caches.key_name(key))


def _repeated(ledger: Ledger, commands: list[Command], key: str, entry: int) -> list[Receipt]:
    taken = Refused("key_taken", key=excerpt(key), entry=entry)
    try:
        receipts = [receipt for command in commands if (receipt := ledger.repeat_of(command))]
    except Refused:
        raise taken from None
    if len(receipts) < len(commands) or _keyed(ledger, _key_of(key, len(commands)) or ""):
        raise taken
    return receipts


def _record(ledger: Ledger, commands: list[Command], script: Fingerprint | None) -> list[Receipt]:
    ending = bool(script and script.ending)
    receipts = []
    for command in commands:
        if script:
            script.ending = ending and command is commands[-1]
        # Skip the check for secret-looking words: the readers have already handled hidden marks.
        receipt = ledger.record_line(command.replace(public=True), False, script)
        # Each receipt would otherwise keep its own copy of every name in the campaign.
        named = {event.who for event in receipt.entry.events} & receipt.names.keys()
        receipts.append(receipt._replace(names={id: receipt.names[id] for id in named if id}))
    return receipts
