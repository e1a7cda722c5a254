"""Recaps: the corrected story of a game session, a character or the campaign, in five formats."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Literal

from ledger import Ledger
from ledger.game.core.rules import terms
from ledger.history.batches import Progress
from ledger.store.files import drafted
from projections.memory import Memory
from projections.recap.brief import brief_lines, has_played, recent_starts
from projections.recap.discord import Chat, messages
from projections.recap.markup import BBCode, Markdown, one_line
from projections.recap.obsidian import Notebook
from projections.recap.outline import Outline, text
from projections.recap.story.endings import is_crew
from projections.recap.story.reading import read_content
from projections.recap.vault import Drafting, Folder, Vault
from projections.recap.wiki import pages_of
from projections.recap.wording import Wording
from projections.view import View


class Recap:
    """The story of the campaign, or of one game `session`, or of the characters named by `who`.

    It is safe for players unless it is for the `warden`. With `full`, routine entries are told too.
    With `recent`, it starts at the last game session played, which is all that `brief` needs.
    `lang` is `en` or `es`, by default the campaign's. Keep the ledger open while you use it.
    """

    def __init__(
        self,
        ledger: Ledger,
        *,
        session: int | None = None,
        who: str | None = None,
        full: bool = False,
        warden: bool = False,
        lang: str | None = None,
        recent: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._session, self._who = session, who
        with ledger.log.store.reading():
            self._view = view = View(ledger, players=not warden)
            self._wording = Wording(view, terms.pick("language", lang) if lang else view.lang, full)
            for since in recent_starts(view) if recent and session is None else [1]:
                self._content, self._world = read_content(view, self._wording, session, who, progress, since)
                if has_played(self._content):
                    break
        self._passages = partial(Outline(self._content).passages, session is not None)

    def markdown(self) -> str:
        """One CommonMark document."""
        return Markdown().document(self._passages())

    def bbcode(self) -> str:
        """One post for a forum."""
        return BBCode().document(self._passages())

    def discord(self, *, brief: bool = False) -> list[str]:
        """Messages of at most 2,000 characters, to be sent in order. With `brief`, the "previously on"."""
        if brief:
            return messages([[text("text", line) for line in self.brief("text").splitlines()]])
        return messages(self._passages())

    def brief(self, format: Literal["markdown", "discord", "bbcode", "text"] = "markdown") -> str:
        """At most eight lines to read aloud: where they are, what went worst, who is hurt, what is owed."""
        with self._view.log.store.reading():
            lines = map(one_line, brief_lines(self._content, self._wording, self._world))
        if format != "text":
            markup = {"markdown": Markdown, "discord": Chat, "bbcode": BBCode}[format]()
            lines = map(markup.line, lines)
        return "".join(f"{line}\n" for line in lines)

    def html(self) -> str:
        """One self-contained page, with charts and a replay."""
        from projections.recap.page import page

        with self._view.log.store.reading():
            return page(self._content, self._view, self._wording, self._session is not None)

    def obsidian(self, folder: str | os.PathLike[str]) -> Vault:
        """Write linked notes into a folder. The answer lists those `written`, `kept` and `stale`."""
        return write_notes(self, Path(folder), partial(drafted, replace=True))


def write_notes(recap: Recap, folder: Path, drafting: Drafting) -> Vault:
    """Like `Recap.obsidian`, but `drafting` decides when each file is replaced. Scripts need that."""
    now, told = recap._wording.now, recap._content
    names = {sheet["id"]: sheet["name"] for sheet in now.sheets() if is_crew(sheet)}
    names.update({arc.id: now.name_of(arc.id) or arc.name for arc in told.ending.arcs})
    with recap._view.log.store.reading():
        notebook = Notebook(told, names, pages_of(Memory(recap._view, told.lang)))
        notes = list(notebook.notes(recap._session is None, recap._who is None, folder))
    return Folder(folder, now.campaign.state["id"], told.warden).write(notes, drafting)
