"""Recognising a script that has been run before."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from ledger.engine.command import Command
from ledger.engine.entry import ScriptMark
from ledger.history import codec
from ledger.history.corrected import History
from ledger.history.log import Log


class Fingerprint:
    """Recognises a script that has been run before, by a fingerprint on its last entry.

    The fingerprint is salted with the salts of the script's secret entries, so that players cannot
    test guesses at a secret against it.
    """

    def __init__(self, lines: Sequence[Sequence[str]], common: Mapping[str, str | None]) -> None:
        self._common = dict(common)
        self._digest = sha256(codec.encode({"lines": lines})).hexdigest()
        self._salts: dict[int, str] = {}
        # Set before recording the script's last entry.
        self.ending = False

    def complete(self, command: Command) -> Command:
        """Add the script's own options to a line's command where it has none. Only one line gets the key."""
        lacking = {name: value for name, value in self._common.items() if getattr(command, name) is None}
        if "key" in lacking:
            del self._common["key"]
        return command.replace(**lacking) if lacking else command

    def _hash(self, salts: Iterable[str]) -> str:
        return sha256("".join((*salts, self._digest)).encode()).hexdigest()

    def note(self, number: int, salt: str | None) -> ScriptMark | None:
        if salt:
            self._salts[number] = salt
        if not self.ending:
            return None
        return {"hash": self._hash(self._salts.values()), "salts": list(self._salts)}

    def ran_at(self, log: Log) -> int | None:
        """The last entry of an earlier run."""
        history = History(log, log.store.last())
        for number in history.indexed("script", self._hash(())) + history.indexed("script", "salted"):
            script = log.entry(number).public["script"]
            salts = [log.entry(secret).private.get("salt", "") for secret in script["salts"]]
            if self._hash(salts) == script["hash"]:
                return number
        return None
