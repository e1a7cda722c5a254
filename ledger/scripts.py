"""A script: lines that are recorded whole or not at all, and only once."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from ledger import limits
from ledger.application import Ledger
from ledger.errors import Refused, excerpt
from ledger.history.caches import key_name
from ledger.history.fingerprint import Fingerprint


class Line(NamedTuple):
    number: int
    text: str
    words: Sequence[str] = ()
    # Whether it may record. A script that only reads takes no lock, and works on an export.
    records: bool = False


# What a front end supplies: a context entered around each attempt at the transaction. It gives the function
# that runs one line with that fingerprint. It releases any held output only if the block succeeds.
FrontEnd = Callable[[Fingerprint], AbstractContextManager[Callable[[Line], object]]]


class BadLines(Refused):
    def __init__(self, faults: list[tuple[Line, Refused]]) -> None:
        key = "cli.script_failed" if len(faults) < limits.BAD_LINES else "cli.script_abandoned"
        super().__init__(key, count=len(faults))
        self.faults = sorted(faults, key=lambda fault: fault[0].number)


class _RolledBack(Exception):
    """Raised to roll back a transaction on purpose."""


def run_script(
    ledger: Ledger,
    lines: Sequence[Line],
    front_end: FrontEnd,
    common: Mapping[str, str | None],
    again: bool = False,
    dry_run: bool = False,
) -> int | None:
    """Return the number of entries, or None if the key was already used. `common` are shared options."""
    common = {name: value for name, value in common.items() if value}
    # Leave reading commands out of the fingerprint: they could name a secret that no salt protects.
    recording = [line for line in lines if line.records]
    ending = recording[-1] if recording else None
    while True:
        script = Fingerprint([line.words for line in recording], common)
        with (
            suppress(_RolledBack),
            front_end(script) as carry_out,
            ledger.transaction() if ending else ledger.reading(),
        ):
            if _repeated(ledger, script, common.get("key"), once=bool(ending) and not again):
                return None
            count, last = _run(ledger, lines, carry_out, script, ending)
            if not dry_run and last in (None, ending):
                return count
            raise _RolledBack
        if dry_run:
            return count
        # The last entry must carry the fingerprint, but `ending` recorded nothing (its key was used, say).
        # Retry.
        ending = last


def _repeated(ledger: Ledger, script: Fingerprint, key: str | None, once: bool) -> bool:
    if key and (keyed := ledger.log.store.indexed("key", key_name(key))):
        if not script.ran_at(ledger.log):
            raise Refused("key_taken", key=excerpt(key), entry=keyed[0])
        return True
    if once and (entry := script.ran_at(ledger.log)):
        raise Refused("cli.script_again", entry=entry)
    return False


def _run(
    ledger: Ledger,
    lines: Sequence[Line],
    carry_out: Callable[[Line], object],
    script: Fingerprint,
    ending: Line | None,
) -> tuple[int, Line | None]:
    """Return the number of entries, and the last line that recorded one. Bad lines do not stop it."""
    before, count, last, faults = ledger.last(), 0, None, []
    for line in lines:
        script.ending = line is ending
        try:
            carry_out(line)
        except Refused as refusal:
            faults.append((line, refusal))
            if len(faults) == limits.BAD_LINES:
                break
        if count < (count := ledger.last() - before):
            last = line
    if faults:
        raise BadLines(faults)
    return count, last
