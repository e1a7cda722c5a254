"""The server on a thread of its own, which leaves the terminal to the Warden."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from queue import SimpleQueue
from typing import NamedTuple

import uvicorn

from cli.seats.register import Seating
from cli.serve import limits
from cli.serve.addresses import PORT, Host, addresses, listen
from cli.serve.guard import Guard
from cli.serve.live import Live
from cli.serve.routes import Routes
from ledger import LedgerError


class Serving(NamedTuple):
    seating: Seating
    routes: Routes
    # Errors that players' requests ran into, to be reported to the Warden.
    troubles: SimpleQueue[LedgerError]


@contextmanager
def serving(place: str, lang: str, lan: bool, port: int | None, host: str | None) -> Iterator[Serving]:
    named = None if host is None else Host.parse(host)
    troubles: SimpleQueue[LedgerError] = SimpleQueue()
    with closing(Live(place)) as live, listen(lan, PORT if port is None else port) as listener:
        # Without this, each response's body would wait 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        seating = live.register.announce(addresses(lan, listener.getsockname()[1], named))
        routes = Routes(live, Guard([named.name] if named else [], lang, troubles.put))
        # Uvicorn's messages would interrupt the prompt, and requests must not be logged.
        logging.getLogger("uvicorn.error").disabled = True
        config = uvicorn.Config(
            routes.application(),
            http="h11",
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        server, loop = uvicorn.Server(config), asyncio.new_event_loop()
        thread = threading.Thread(
            target=loop.run_until_complete, args=[server.serve([listener])], daemon=True
        )
        thread.start()
        try:
            yield Serving(seating, routes, troubles)
        finally:
            loop.call_soon_threadsafe(live.release_waiting)
            server.should_exit = True
            thread.join()
            loop.close()
