"""The threads that follow the campaign and send to Discord. No recording ever waits for them."""

import threading
import time
from collections.abc import Callable

from cli.discord.bot.channel import keep_board, send_news
from cli.discord.bot.sending import Paused, Sending
from cli.discord.bot.table import Binding, Table
from cli.discord.bot.whispers import send_whispers
from cli.seats.watcher import Watcher
from ledger import Ledger, LedgerError
from ledger.messages import Message

# In seconds: how often to look for an entry from another process, and the pauses after a failure.
TICK, FIRST_RETRY, LONGEST_RETRY = 0.25, 2.0, 120.0
# Discord caps the edits of old messages, so a burst of entries makes one edit.
BOARD_PAUSE = 3.0
_LAST_SEND_SECONDS = 3.0

Work = Callable[[Table, Ledger, Sending, Binding], None]


class Job(threading.Thread):
    """Does its work whenever the campaign, the seats or the binding have changed."""

    def __init__(self, work: Work, table: Table, discord: Sending, pause: float = 0) -> None:
        super().__init__(name=work.__name__, daemon=True)
        self._work, self._table, self._discord, self._pause = work, table, discord, pause
        self.wake = threading.Event()
        self.stopping = False
        self._retry = FIRST_RETRY

    def run(self) -> None:
        table, is_due, bound, not_before, last = self._table, True, None, 0.0, False
        with Ledger.open(table.place) as ledger:
            watcher = Watcher(ledger, table.register)
            while not last:
                last = self.stopping
                if bound != table.binding:
                    bound, is_due, not_before = table.binding, True, 0.0
                is_due = watcher.changed() or is_due
                if bound and is_due and (last or time.monotonic() >= not_before):
                    wait = self._attempt(ledger, bound)
                    is_due, not_before = wait is not None, time.monotonic() + (wait or self._pause)
                if not last:
                    self.wake.wait(TICK)
                    self.wake.clear()

    def _attempt(self, ledger: Ledger, binding: Binding) -> float | None:
        """Do the work once. Return None on success, or else the seconds to wait before trying again."""
        table = self._table
        trouble: Message
        try:
            table.check_campaign(ledger)
            self._work(table, ledger, self._discord, binding)
        except LedgerError as error:
            trouble = error
        except Exception as error:
            # Report only the error's type, because its text could contain the token or a secret.
            trouble = Message("bot.unexpected", why=type(error).__name__)
        else:
            table.troubles.pop(self.name, None)
            self._retry = FIRST_RETRY
            return None
        if not self.stopping and trouble.key not in [known.key for known in [*table.troubles.values()]]:
            table.tell(trouble)
        table.troubles[self.name] = trouble
        wait, self._retry = self._retry, min(2 * self._retry, LONGEST_RETRY)
        return max(wait, trouble.seconds) if isinstance(trouble, Paused) else wait


class Jobs:
    """The bot's jobs, each on its own thread so that a pause between board edits never delays entries."""

    def __init__(self, table: Table, discord: Sending) -> None:
        self._jobs = [
            Job(send_news, table, discord),
            Job(send_whispers, table, discord),
            Job(keep_board, table, discord, BOARD_PAUSE),
        ]

    def start(self) -> None:
        for job in self._jobs:
            job.start()

    def wake(self) -> None:
        for job in self._jobs:
            job.wake.set()

    def finish(self) -> None:
        """Give the last entries a moment to go out. What is left is sent at the next start."""
        deadline = time.monotonic() + _LAST_SEND_SECONDS
        for job in self._jobs:
            job.stopping = True
        self.wake()
        for job in filter(Job.is_alive, self._jobs):
            job.join(max(0, deadline - time.monotonic()))
