"""The line under the prompt that says what Enter will do, and who will see it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from cli.language.effects import effect_of
from cli.language.lines import split
from cli.language.reader import read
from cli.language.verbs import spelt
from cli.terminal.board import board_word
from cli.terminal.menu import FAINT, fitted
from ledger import Ledger, LedgerError
from ledger.game.core.rules.terms import plain
from ledger.words import say
from projections.view import View

# A style of prompt_toolkit's, and a line of text.
Styled = tuple[str, str]

NOTHING: Styled = ("", "")
_STYLES = {"public": "ansicyan", "part": "ansimagenta", "secret": "ansimagenta", "screen": FAINT}
# Lines previewed at start-up to load the whole reader: one exact, and one that needs a guess.
_WARMING = ("note ready", "warm upp 1")


def preview_of(view: View, text: str, lang: str, secrets: bool, width: int) -> Styled:
    """The preview of a line. It leaves out the reader's refusal, which may name something hidden."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) != 1:
        return (FAINT, say(lang, "play.preview.block", count=len(lines))) if lines else NOTHING
    if text.strip() == "?" or plain(text) in spelt("key") or board_word(text):
        return FAINT, say(lang, "reader.screen")
    if not (words := split(lines[0], numbered=True)):
        return NOTHING
    reading = read(view, words)
    if not reading.choices:
        return FAINT, say(lang, "play.preview.unread")
    if not reading.sure:
        return "ansiyellow", say(lang, "play.preview.asks")
    effect = effect_of(view, reading.choices[0], lang, secrets)
    if effect.refused:
        effect = effect._replace(text=say(lang, "play.preview.refused", why=effect.text))
    return "ansiyellow" if effect.refused else _STYLES[effect.audience], fitted(effect, lang, width)


class Previewer:
    """Works out previews in its own thread and on its own connection, so that typing waits for neither."""

    def __init__(self, place: str, lang: str) -> None:
        self._place, self._lang = place, lang
        self._ledger: Ledger | None = None
        self._thread = ThreadPoolExecutor(1)
        for line in _WARMING:
            self._thread.submit(self._preview, line, False, 80)

    def start(self, text: str, secrets: bool, width: int) -> asyncio.Future[Styled]:
        return asyncio.wrap_future(self._thread.submit(self._preview, text, secrets, width))

    def _preview(self, text: str, secrets: bool, width: int) -> Styled:
        # Ignore errors such as an open quote or an unreachable campaign. Enter will report them.
        with suppress(LedgerError):
            self._ledger = self._ledger or Ledger.open(self._place)
            with self._ledger.reading():
                return preview_of(View(self._ledger), text, self._lang, secrets, width)
        return FAINT, say(self._lang, "play.preview.unread")

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._ledger:
            self._ledger.close()
