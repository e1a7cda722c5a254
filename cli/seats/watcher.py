"""Noticing that a campaign or its seats have changed, at almost no cost while they have not."""

import os
import time

from cli.seats.register import Register
from ledger import Ledger, LedgerError

# The seconds for which unchanged file stamps are trusted. FAT memory sticks store times in steps of two
# seconds, so a change may not alter a file's time.
_LONGEST_TRUST = 2.0

Stamp = tuple[int, int, int] | None
Beat = tuple[str, Stamp, Stamp]


def _stamp(path: str | os.PathLike[str]) -> Stamp:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns) if found.st_size else None


class Watcher:
    def __init__(self, ledger: Ledger, register: Register) -> None:
        self._ledger, self._register = ledger, register
        self._file = os.path.realpath(ledger.place)
        self.beat: Beat = ("", None, None)
        self._taken = 0.0

    def is_quiet(self) -> bool:
        """Whether the files' stamps show that nothing has changed. Always False for PostgreSQL."""
        file = _stamp(self._file)
        return (
            file is not None
            and self.beat[1:] == (file, _stamp(self._register.path))
            and _stamp(f"{self._file}-wal") is None
            and time.monotonic() - self._taken < _LONGEST_TRUST
        )

    def changed(self) -> bool:
        """Whether anything is different from when this was last asked."""
        if self.is_quiet():
            return False
        stamps = _stamp(self._file), _stamp(self._register.path)
        try:
            head = self._ledger.head()
        except LedgerError as trouble:
            head = trouble.key
        before, self.beat, self._taken = self.beat, (head, *stamps), time.monotonic()
        return before != self.beat
