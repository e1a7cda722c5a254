"""A real pseudo-terminal, read as a person would see it."""

import os
import select
import subprocess
import sys
import time
from contextlib import suppress

import pyte
import pytest

from tests.support import PATIENCE, REPOSITORY

fcntl = pytest.importorskip("fcntl", reason="pseudo-terminals need POSIX")
termios = pytest.importorskip("termios")

MLEDGER = [sys.executable, "-m", "cli"]


def environment(**settings):
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")
    }
    root = str(REPOSITORY)
    return {**inherited, "PYTHONPATH": root, "TERM": "xterm", "PYTHONUTF8": "1", **settings}


class Terminal:
    def __init__(self, *words, program=MLEDGER, rows=30, **settings):
        self.screen = pyte.Screen(80, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._lines = [""] * rows
        self.raw = b""
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (rows, 80))
        self.process = subprocess.Popen(
            [*program, *words],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment(**settings),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    @property
    def lines(self):
        """Drawing the screen is slow, so it is done only after a change."""
        if self.screen.dirty:
            self._lines = [line.rstrip() for line in self.screen.display]
            self.screen.dirty.clear()
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines).rstrip()

    @property
    def current_line(self):
        return self.lines[self.screen.cursor.y]

    @property
    def board(self):
        """From the board's heading down."""
        return self.text.rpartition("── Test")[2] if "── Test" in self.text else ""

    def _read(self):
        if select.select([self._master], [], [], 0.05)[0]:
            with suppress(OSError):
                data = os.read(self._master, 65536)
                self.raw += data
                self._stream.feed(data)
                return bool(data)
        return False

    def until(self, seen):
        """Wait for some text to be on the screen, or for a function to be true."""
        deadline = time.monotonic() + PATIENCE
        while not (seen() if callable(seen) else seen in self.text):
            ended = self.process.poll() is not None
            assert self._read() or (not ended and time.monotonic() < deadline), (
                f"{seen} never came:\n{self.text}"
            )

    def press(self, keys):
        os.write(self._master, keys.encode())

    @property
    def below(self):
        """The preview or the menu under the line being typed."""
        return "\n".join(line.strip() for line in self.lines[self.screen.cursor.y + 1 :]).strip()

    def ready(self):
        """Wait for an empty prompt, or for one that holds a refused line."""
        self.until(lambda: self.board.endswith("\n>") or "←" in self.below or "Tab" in self.below)

    def _exchange(self, line, reply):
        start = len(self.raw)
        self.press(line + "\r")
        self.until(lambda: reply.encode() in self.raw[start:])

    def enter(self, line, reply):
        """Type a line at the prompt, and wait for its reply and the next prompt."""
        self._exchange(line, reply)
        self.ready()

    def answer(self, line, reply, next_question):
        """Answer a question, and wait for the next: keys typed sooner are echoed into the reply."""
        self._exchange(line, reply)
        self.until(lambda: self.current_line.endswith(next_question))

    def end(self):
        """Wait for the program to end, and return its exit status."""
        deadline = time.monotonic() + PATIENCE
        while self._read() or self.process.poll() is None:
            assert time.monotonic() < deadline, self.text
        assert b"Traceback" not in self.raw, self.text
        return self.process.returncode
