"""Sending through discord.py. No error here repeats the library's text, which may hold the token."""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import TypeVar

import aiohttp
import discord
from discord import ui

from cli.discord.bot.answers import Button, Menu, clipped
from cli.discord.bot.sending import MessageGone, Paused
from cli.discord.webhook import BLOCKED_CODES, Blocked, Rejected, Unavailable
from ledger import LedgerError

T = TypeVar("T")
NETWORK_ERRORS = (OSError, aiohttp.ClientError)
_UNKNOWN_MESSAGE, _LOCKED_THREAD = 10008, 160005
_LONGEST_LABEL, _LONGEST_OPTION = 80, 100


def components(buttons: Sequence[Button], menus: Sequence[Menu] = ()) -> ui.View:
    view = ui.View(timeout=None)
    for menu in menus:
        options = [
            discord.SelectOption(
                label=clipped(label, _LONGEST_OPTION),
                value=value,
                description=clipped(about, _LONGEST_OPTION) or None,
            )
            for label, value, about in menu.options
        ]
        view.add_item(ui.Select(custom_id=menu.id, options=options))
    for label, id, main in buttons:
        style = discord.ButtonStyle.primary if main else discord.ButtonStyle.secondary
        view.add_item(ui.Button(label=clipped(label, _LONGEST_LABEL), custom_id=id, style=style))
    # Stop the view so that discord.py does not store it. We route clicks by id, which works after a restart.
    view.stop()
    return view


def explained(error: discord.HTTPException) -> LedgerError:
    if error.code in BLOCKED_CODES:
        return Blocked("bot.blocked")
    if error.code == _UNKNOWN_MESSAGE:
        return MessageGone("bot.board_gone")
    if error.code == _LOCKED_THREAD:
        return Rejected("bot.locked_thread")
    if error.status == 401:
        return Rejected("bot.bad_token")
    if error.status in (403, 404):
        return Rejected("bot.no_permission" if error.status == 403 else "bot.channel_gone")
    kind = Unavailable if error.status == 429 or error.status >= 500 else Rejected
    return kind("bot.refused", status=error.status, code=error.code)


class Outbox:
    """Implements `Sending` for the jobs' threads, by running each call on the event loop."""

    def __init__(self, client: discord.Client) -> None:
        self._client, self._loop = client, asyncio.get_running_loop()

    def _wait_for(self, call: Coroutine[object, None, T]) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(call, self._loop).result()
        except discord.RateLimited as limit:
            raise Paused(limit.retry_after) from None
        except discord.HTTPException as error:
            raise explained(error) from None
        except NETWORK_ERRORS:
            raise Unavailable("bot.offline") from None

    def send(
        self,
        channel: int,
        text: str,
        nonce: str,
        buttons: Sequence[Button] = (),
        mentions: Sequence[int] = (),
    ) -> int:
        async def sent() -> discord.Message:
            allowed = discord.AllowedMentions.none()
            allowed.users = [discord.Object(user) for user in dict.fromkeys(mentions)]
            return await self._client.get_partial_messageable(channel).send(
                text, nonce=nonce, view=components(buttons), allowed_mentions=allowed, suppress_embeds=True
            )

        return self._wait_for(sent()).id

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    def edit(self, channel: int, message: int, text: str) -> None:
        self._wait_for(self._message(channel, message).edit(content=text))

    def pin(self, channel: int, message: int) -> None:
        self._wait_for(self._message(channel, message).pin())

    def private_channel(self, user: int) -> int:
        return self._wait_for(self._client.create_dm(discord.Object(user))).id
