"""What the bot's jobs need of Discord. Each call waits for Discord, so none may run on the event loop."""

from collections.abc import Sequence
from typing import Protocol

from cli.discord.bot.answers import Button
from cli.discord.webhook import Rejected, Unavailable


class MessageGone(Rejected):
    """The message to edit has been deleted."""


class Paused(Unavailable):
    def __init__(self, seconds: float) -> None:
        super().__init__("bot.rate_limited", seconds=round(seconds))
        self.seconds = seconds


class Sending(Protocol):
    def send(
        self,
        channel: int,
        text: str,
        nonce: str,
        buttons: Sequence[Button] = (),
        mentions: Sequence[int] = (),
    ) -> int:
        """Returns the message's id. For a few minutes, Discord drops a message with the same `nonce`."""

    def edit(self, channel: int, message: int, text: str) -> None: ...

    def pin(self, channel: int, message: int) -> None: ...

    def private_channel(self, user: int) -> int: ...
