"""`recap`: the story, for the players to read."""

from __future__ import annotations

from dataclasses import KW_ONLY
from pathlib import Path

from cli.desk import Desk
from cli.files import binary_output
from cli.requests import Request
from ledger import Refused
from ledger.domain.events import Data
from ledger.errors import excerpt
from projections.recap import Recap, write_notes

FORMATS = ("markdown", "obsidian", "discord", "bbcode", "html")
_SHORT = {"md": "markdown", "htm": "html"}
_BY_SUFFIX = {".html": "html", ".htm": "html", ".bbcode": "bbcode"}


class WriteRecap(Request):
    who: str | None = None
    _: KW_ONLY
    session: int | None = None
    format: str | None = None
    output: str | None = None
    full: bool = False
    warden: bool = False

    def run(self, desk: Desk) -> None:
        format = self._format()
        to_file = self.output not in (None, "-")
        if self.output == "" or (format == "obsidian" and not to_file):
            raise Refused("recap.needs_folder" if format == "obsidian" else "recap.needs_file")
        with desk.progress(desk.ledger.log.store.last()) as progress:
            recap = Recap(
                desk.ledger,
                session=self.session,
                who=self.who,
                full=self.full,
                warden=self.warden,
                lang=desk.lang,
                progress=progress,
            )
        answer = (
            self._notes(desk, recap) if format == "obsidian" else self._text(desk, recap, format, to_file)
        )
        if desk.json:
            desk.out.json(answer)
        elif self.warden and to_file:
            desk.out.line(desk.say("recap.warden"), "owed")

    def _format(self) -> str:
        if self.format is None:
            return _BY_SUFFIX.get(Path(self.output or "").suffix.lower(), "markdown")
        format = _SHORT.get(self.format.lower(), self.format.lower())
        if format not in FORMATS:
            raise Refused("cli.bad_choice", option="--format", text=excerpt(self.format), options=FORMATS)
        return format

    def _text(self, desk: Desk, recap: Recap, format: str, to_file: bool) -> Data:
        answer: Data
        if format == "discord":
            messages = recap.discord()
            answer = {"messages": messages}
            text = "\n".join(
                f"{desk.say('recap.message', number=number, count=len(messages))}\n" * (len(messages) > 1)
                + f"{message}\n"
                for number, message in enumerate(messages, 1)
            )
        else:
            text = {"markdown": recap.markdown, "bbcode": recap.bbcode, "html": recap.html}[format]()
            answer = {"format": format} if to_file else {"format": format, "text": text}
        if to_file or not desk.json:
            with binary_output(desk, self.output) as file:
                file.write(text.encode())
        if to_file and not desk.json:
            desk.out.line(desk.say("written", path=self.output))
        return {**answer, "path": self.output} if to_file else answer

    def _notes(self, desk: Desk, recap: Recap) -> Data:
        vault = write_notes(recap, Path(str(self.output)).expanduser(), desk.output)
        if not desk.json:
            desk.out.line(desk.say("recap.notes_written", count=len(vault.written), path=self.output))
            for key, paths in (("recap.note_kept", vault.kept), ("recap.note_stale", vault.stale)):
                for path in paths:
                    desk.out.line(desk.say(key, path=path), "owed")
        return {"format": "obsidian", "path": self.output, **vault._asdict()}
