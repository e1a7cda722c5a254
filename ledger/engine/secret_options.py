"""The bases of the commands that take `--secret` and `--to`. List them last among a command's bases."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.fields import Holds
from ledger.engine.value import Value
from ledger.errors import Refused, excerpt
from ledger.words import comparable


class MayBeSecret(Command):
    """`to` names the characters whose players may read the secret, and implies `secret`."""

    _: KW_ONLY
    secret: bool = False
    to: Annotated[str | None, Holds("who", "WHO")] = None

    def __init__(self, *args: object, **options: object) -> None:
        Value.__init__(self, *args, **options)
        if self.to is not None and not self.secret:
            # `pay ana 100 --to bo` probably means that Bo is paid, not that Bo is told a secret.
            if isinstance(self, Sealable) and comparable(self.to) != comparable(
                vars(self).get("who", self.to)
            ):
                raise Refused("to_needs_secret", text=excerpt(self.to))
            self.__dict__["secret"] = True


class Sealable(MayBeSecret):
    """With `secret`, the command is checked and rolled now, and takes effect at `reveal`."""
