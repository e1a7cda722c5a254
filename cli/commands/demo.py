"""`demo`: an example campaign in a fresh folder."""

import os
from importlib.resources import files
from itertools import count
from pathlib import Path

from cli.commands.script import run_text
from cli.language.requests import Demo, Run
from cli.language.translation import line_in
from cli.terminal.context import FILE_NAME, Context
from cli.terminal.screen import Screen
from ledger import Ledger, Refused, StorageTrouble
from ledger.store.address import looks_like_url
from ledger.words import Cited
from projections.telling.command_lines import quoted
from projections.view import View

_TOUR = ("crew", "replay --from 14 --to 20", "audit", "verify")
_NEXT = (
    "play",
    "sheet ana",
    "show 16",
    "accounts",
    "log --players",
    "recap --format html -o recap.html",
    "stats",
)


def demo(ctx: Context, request: Demo) -> int:
    ctx.speak(ctx.asked_lang or "en")
    # Close any campaign that was opened while reading the line, so it does not get the demo's entries.
    ctx.close()
    ctx.campaign = place = _place(ctx, request)
    text = files("cli.commands").joinpath(f"demo.{ctx.lang}.txt").read_text(encoding="utf-8")
    Ledger.create(place, "Cold Harvest" if ctx.lang == "en" else "Cosecha fría", ctx.lang, "table").close()
    out, ctx.out = ctx.out, Screen(len)
    run_text(ctx, text, Run("demo"))
    ctx.out, ctx.nested = out, True
    if ctx.json:
        view = View(ctx.ledger)
        out.json({"path": ctx.ledger.place, "entries": view.at, "crew": view.crew()})
        return 0
    status = 0
    for line in _TOUR:
        out.line(f"$ mledger {line_in(ctx.lang, line)}", "command")
        status = max(status, ctx.carry_out(ctx, line.split()))
        out.line()
    name = ctx.ledger.place
    out.line(ctx.say("demo_folder", path=name))
    out.line(ctx.say("demo_next"))
    at_home = os.path.basename(name) == FILE_NAME
    if at_home:
        out.line(f"cd {quoted(os.path.dirname(name) or '.')}", "command", lead="  ")
    for line in (line_in(ctx.lang, line) for line in _NEXT):
        out.line(f"mledger {line}" if at_home else f"mledger -c {quoted(name)} {line}", "command", lead="  ")
    return status


def _place(ctx: Context, request: Demo) -> str:
    if ctx.campaign is not None and request.folder is None:
        return ctx.place()
    if looks_like_url(request.folder or ""):
        raise Refused("storage.misplaced_url", command=Cited("demo"))
    fresh = (f"mledger-demo{f'-{n}' if n > 1 else ''}" for n in count(1))
    folder = Path(request.folder or next(name for name in fresh if not os.path.lexists(name)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageTrouble("cannot_write", path=folder, why=error.strerror) from None
    return str(folder / FILE_NAME)
