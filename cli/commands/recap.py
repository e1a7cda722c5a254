"""`recap`: the story, for the players to read."""

from pathlib import Path

from cli.commands.outputs import Output, binary_output
from cli.language.requests import WriteRecap
from cli.terminal.context import Context
from ledger import Refused
from ledger.errors import excerpt
from ledger.words import Cited
from projections.recap import Recap, write_notes

FORMATS = ("markdown", "obsidian", "discord", "bbcode", "html")
_SHORT = {"md": "markdown", "htm": "html"}
_BY_SUFFIX = {".html": "html", ".htm": "html", ".bbcode": "bbcode"}


def write_recap(ctx: Context, request: WriteRecap) -> None:
    format = _format(request)
    if request.brief and request.full:
        raise Refused("cli.either", one=Cited("--brief"), other=Cited("--full"))
    if request.brief and format in ("html", "obsidian"):
        raise Refused("recap.brief_format", format=format)
    if request.force and format == "obsidian":
        raise Refused("output.force_vault")
    if request.output == "" or (format == "obsidian" and not request.to_file):
        raise Refused("recap.needs_folder" if format == "obsidian" else "recap.needs_file")
    with ctx.progress(ctx.ledger.last()) as progress:
        told = {"full": request.full, "warden": request.warden, "recent": request.brief}
        recap = Recap(
            ctx.ledger, session=request.session, who=request.who, lang=ctx.lang, progress=progress, **told
        )
    answer = _notes(ctx, request, recap) if format == "obsidian" else _text(ctx, request, recap, format)
    if ctx.json:
        ctx.out.json(answer)
    elif request.warden and request.to_file:
        ctx.out.line(ctx.say("recap.warden"), "owed")


def _format(request: WriteRecap) -> str:
    if request.format is None:
        return _BY_SUFFIX.get(Path(request.output or "").suffix.lower(), "markdown")
    format = _SHORT.get(request.format.lower(), request.format.lower())
    if format not in FORMATS:
        raise Refused(
            "cli.bad_choice", option=Cited("--format"), text=excerpt(request.format), options=FORMATS
        )
    return format


def _text(ctx: Context, request: WriteRecap, recap: Recap, format: str) -> dict[str, object]:
    answer: dict[str, object]
    if format == "discord":
        messages = recap.discord(brief=request.brief)
        answer = {"messages": messages}
        text = "\n".join(
            f"{ctx.say('recap.message', number=number, count=len(messages))}\n" * (len(messages) > 1)
            + f"{message}\n"
            for number, message in enumerate(messages, 1)
        )
    else:
        if request.brief:
            text = recap.brief("bbcode" if format == "bbcode" else "markdown")
        else:
            text = {"markdown": recap.markdown, "bbcode": recap.bbcode, "html": recap.html}[format]()
        answer = {"format": format} if request.to_file else {"format": format, "text": text}
    if request.to_file or not ctx.json:
        with binary_output(ctx, request, Output(f"recap {format}", ctx.ledger, request.warden)) as file:
            file.write(text.encode())
    if request.to_file and not ctx.json:
        ctx.out.line(ctx.say("written", path=request.output))
    return {**answer, "path": request.output} if request.to_file else answer


def _notes(ctx: Context, request: WriteRecap, recap: Recap) -> dict[str, object]:
    vault = write_notes(recap, Path(str(request.output)).expanduser(), ctx.output)
    if not ctx.json:
        ctx.out.line(ctx.say("recap.notes_written", count=len(vault.written), path=request.output))
        for key, paths in (("recap.note_kept", vault.kept), ("recap.note_stale", vault.stale)):
            for path in paths:
                ctx.out.line(ctx.say(key, path=path), "owed")
    return {"format": "obsidian", "path": request.output, **vault._asdict()}
