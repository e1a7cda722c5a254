"""`preview`: what a line would do."""

from cli.language.effects import effect_of
from cli.language.lines import split
from cli.language.reader import read
from cli.language.requests import Preview
from cli.terminal.context import Context
from cli.terminal.screen import one_line
from projections.view import View


def preview(ctx: Context, request: Preview) -> None:
    view, words = View(ctx.ledger), split(request.line, numbered=True)
    reading = read(view, words)
    effects = [(choice, effect_of(view, choice, ctx.lang, request.secrets)) for choice in reading.choices]
    if ctx.json:
        readings = [{"lines": choice.lines(), "effect": effect.told(ctx.lang)} for choice, effect in effects]
        ctx.out.json({"sure": reading.sure, "readings": readings})
        return
    if not effects:
        # Without `--secrets`, use the players' refusal, because the Warden's may suggest a hidden name.
        refusal = reading.refusal if request.secrets else read(View(ctx.ledger, players=True), words).refusal
        ctx.out.line(one_line(refusal.text(ctx.lang)) if refusal else ctx.say("reader.nothing"))
    elif not reading.sure:
        ctx.out.line(ctx.say("reader.would_ask"), "detail")
    for choice, effect in effects:
        ctx.out.line(one_line(effect.told(ctx.lang)))
        for line in () if effect.veiled else choice.lines(ctx.lang):
            ctx.out.line(line, "command", lead="  ")
