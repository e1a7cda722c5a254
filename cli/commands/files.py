"""`export`, `verifier`, `backup`, `restore` and `rebuild`: the campaign as files."""

import io
from typing import TypedDict

from cli.commands.outputs import Output, binary_output, replacing
from cli.language.requests import Backup, Export, Rebuild, Restore, WriteVerifier
from cli.terminal.context import Context
from ledger import Ledger, Refused
from ledger.store import locations
from ledger.words import Cited
from projections.exports.json_lines import Exported, export
from projections.view import View


def write_export(ctx: Context, request: Export) -> None:
    formats = {"jsonl": _as_jsonl, "csv": _as_csv}
    if request.format.lower() not in formats:
        raise Refused("cli.bad_choice", option=Cited("--format"), text=request.format, options=list(formats))
    if request.as_ is not None and (request.warden or request.salvage):
        other = Cited("--warden" if request.warden else "--salvage")
        raise Refused("cli.either", one=Cited("--as"), other=other)
    formats[request.format.lower()](ctx, request)


def _reader(ledger: Ledger, who: str | None) -> str | None:
    if who is None:
        return None
    sheet, *others = View(ledger).named(who)
    if others:
        raise Refused("one_character", text=who)
    if sheet["kind"] != "player":
        raise Refused("no_reader", name=sheet["name"])
    return sheet["id"]


def _as_csv(ctx: Context, request: Export) -> None:
    from projections.exports.spreadsheet import export_csv, rows_by_entry

    if request.salvage or request.as_ is not None:
        raise Refused(
            "csv.only_for", option=Cited("--salvage" if request.salvage else "--as"), format="jsonl"
        )
    ledger = ctx.ledger
    if ctx.json and not request.to_file:
        entries = rows_by_entry(View(ledger, players=not request.warden), ctx.lang)
        ctx.out.json_list(row for _, rows in entries for row in rows)
        return
    separator = "comma" if request.separator is None else request.separator
    output = Output("csv", ledger, request.warden)
    with binary_output(ctx, request, output) as file, ctx.progress(ledger.last()) as progress:
        done = export_csv(ledger, file, request.warden, lang=ctx.lang, separator=separator, progress=progress)
    _report_export(ctx, request, done)
    if request.to_file and not ctx.json and request.separator is None:
        ctx.out.line(ctx.say("csv.separator_hint"), "detail")


def _as_jsonl(ctx: Context, request: Export) -> None:
    if request.separator is not None:
        raise Refused("csv.only_for", option=Cited("--separator"), format="csv")
    ledger = ctx.ledger
    reader = _reader(ledger, request.as_)
    if ctx.json and not request.to_file:
        with io.BytesIO() as held:
            export(ledger, held, request.warden, request.salvage, reader=reader)
            ctx.out.write(f"[{b','.join(held.getvalue().splitlines()).decode()}]\n")
        return
    output = Output("salvage" if request.salvage else "jsonl", ledger, request.warden, reader)
    with binary_output(ctx, request, output) as file, ctx.progress() as progress:
        done = export(ledger, file, request.warden, request.salvage, progress, reader=reader)
    _report_export(ctx, request, done)


def _report_export(ctx: Context, request: Export, done: Exported) -> None:
    if done.damage:
        ctx.err.line(ctx.say("salvaged", why=done.damage.text(ctx.lang).partition(". ")[0] + "."))
    if ctx.json:
        ctx.out.json(
            {"path": request.output, "entries": done.entries, "withheld": done.withheld, "head": done.head}
        )
        return
    key = "exported_secrets" if request.warden and not done.withheld else "exported"
    screen = ctx.out if request.to_file else ctx.err
    screen.line(ctx.say(key, entries=done.entries, withheld=done.withheld))
    if request.to_file:
        screen.line(ctx.say("written", path=request.output))


class _Summary(TypedDict):
    path: str
    entries: int
    head: str


def _summary(ctx: Context, ledger: Ledger, path: str) -> _Summary:
    ctx.speak(ledger.lang())
    with ledger.reading():
        return {"path": path, "entries": ledger.last(), "head": ledger.head()}


def backup(ctx: Context, request: Backup) -> None:
    ledger = ctx.ledger
    with replacing(ctx, request.file, Output("backup", ledger), request.force) as draft:
        ledger.backup(draft)
        with Ledger.open(draft) as copy:
            summary = _summary(ctx, copy, request.file)
    ctx.answer(summary, ctx.say("backed_up", **summary))


def restore(ctx: Context, request: Restore) -> None:
    place = ctx.new_place()
    with Ledger.restore(request.file, place) as ledger:
        summary = _summary(ctx, ledger, locations.shown(place))
    ctx.answer(summary, ctx.say("restored", **summary))


def rebuild(ctx: Context, request: Rebuild) -> None:
    ctx.ledger.rebuild()
    summary = _summary(ctx, ctx.ledger, ctx.ledger.place)
    ctx.answer(summary, ctx.say("rebuilt", **summary))


def write_verifier(ctx: Context, request: WriteVerifier) -> None:
    from projections.verifier import verifier_page

    page = verifier_page(ctx.asked_lang)
    if ctx.json and not request.to_file:
        ctx.out.json({"html": page})
        return
    with binary_output(ctx, request, Output("verifier")) as file:
        file.write(page.encode())
    if request.to_file:
        ctx.answer({"path": request.output}, ctx.say("verifier.written", path=request.output))
