"""`mledger`, able to reach only the mock: `python -m tests.support.confined_bot PORT [--hurry] WORDS...`."""

import gc
import sys
from random import Random


def confine(port):
    """Point discord.py at the mock, and fail any other connection or look-up before it is made."""

    def audit(event, details):
        if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
            address = details[1] if event in ("socket.connect", "socket.sendto") else details
            if tuple(address[:2]) != ("127.0.0.1", port):
                print(f"NOT THE MOCK: {event}", file=sys.stderr, flush=True)
                raise RuntimeError("A test may reach nothing but the mock.")

    sys.addaudithook(audit)
    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")


def hurry():
    """Shorten the bot's pauses, so that tests need not sit through them."""
    from cli.discord.bot import jobs

    jobs.TICK = jobs.BOARD_PAUSE = 0.02
    jobs.FIRST_RETRY = jobs.LONGEST_RETRY = 0.1


if __name__ == "__main__":
    # `main` does the same for its own imports, and then turns the collector on again.
    gc.disable()
    confine(int(sys.argv.pop(1)))
    if sys.argv[1] == "--hurry":
        del sys.argv[1]
        hurry()
    from cli.__main__ import main
    from ledger import application

    # The same dice in every run, or a rare panic would change what a test's later lines need.
    application._SECURE = Random(0)
    main()
