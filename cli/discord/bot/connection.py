"""Running the bot in a thread of its own, beside whatever the terminal is doing."""

import asyncio
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
import truststore

from cli.discord.bot.client import Client
from cli.discord.bot.table import Table
from cli.discord.webhook import Rejected, Unavailable
from ledger import LedgerError

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)
_INVITATION = (
    "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}"
)
# The code with which the gateway closes on a token that it does not accept.
_AUTHENTICATION_FAILED = 4004


class Connection(threading.Thread):
    """The bot's thread. discord.py reconnects by itself, and the thread ends if it gives up."""

    def __init__(
        self, table: Table, token: str, invite: Callable[[str], None], fail: Callable[[LedgerError], None]
    ) -> None:
        """`invite` is called with the bot's invitation URL once the bot has connected."""
        super().__init__(daemon=True)
        self._table, self._token, self._invite, self._fail = table, token, invite, fail
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._closing = asyncio.Event()
        self._invited = False
        # Set once the bot has connected or failed.
        self.settled = threading.Event()
        # Wait on this where Ctrl-C may arrive: an interrupted `join` marks a running thread as ended.
        self.ended = threading.Event()

    def run(self) -> None:
        try:
            with self._runner:
                self._runner.run(self._serve())
        except Exception as error:
            self._fail(_failure(error))
        finally:
            self.settled.set()
            self.ended.set()

    async def _serve(self) -> None:
        # Use the system's root certificates, because python.org's Python for macOS comes with none.
        connector = aiohttp.TCPConnector(ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        async with Client(self._table, connector, lambda: self._connected(client)) as client:
            running = asyncio.create_task(client.start(self._token))
            closing = asyncio.create_task(self._closing.wait())
            await asyncio.wait((running, closing), return_when=asyncio.FIRST_COMPLETED)
            await asyncio.to_thread(client.jobs.finish)
            if running.done():
                running.result()
            running.cancel()

    def _connected(self, client: Client) -> None:
        if not self._invited:
            self._invited = True
            self._invite(_INVITATION.format(client.application_id, _PERMISSIONS.value))
            client.jobs.start()
            self.settled.set()

    def close(self) -> None:
        # The loop is already closed if the bot has failed.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self.join()


def _failure(error: Exception) -> LedgerError:
    """Translate an exception without using discord.py's text, which may contain the token."""
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == _AUTHENTICATION_FAILED:
        return Rejected("bot.bad_token")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return Rejected("post.bad_certificate", why=type(error.certificate_error).__name__)
    return Unavailable("bot.unreachable", why=closed_with or type(error).__name__)
