"""`show` and `replay`: entries beside the sheets that they changed."""

import sys

from cli.commands.log import print_entry
from cli.language.requests import Replay, ShowEntry
from cli.terminal.context import Context
from cli.terminal.entries import lead_of
from cli.terminal.sheets import house_rules, print_party, vitals
from ledger import Entry, Refused
from ledger.game.core.model.character import Sheet
from ledger.game.ships.model import ShipSheet
from ledger.words import Cited
from projections.sheets.board import balance, troubles
from projections.telling.command_lines import command_line
from projections.telling.entries import EntryTeller, rules_applied
from projections.telling.reasons import with_reasons
from projections.telling.vocabulary import faces
from projections.view import View, involved, ships_in


def show_entry(ctx: Context, request: ShowEntry) -> None:
    view = View(ctx.ledger, players=request.players)
    if ctx.json:
        ctx.out.json(view.show(request.entry))
        return
    entry = view.history.entry(request.entry)
    teller = view.teller(ctx.lang)
    before = view.world_at(entry.number - 1)
    print_entry(ctx, view, teller, entry)
    ctx.out.line()
    at = entry.at.replace("T", " ").replace("Z", " UTC")
    causes, effects = (
        [f"#{n} {teller.headline(view.history.entry(n))}" for n in side] for side in view.links(entry)
    )
    corrected = view.history.corrected(entry) if view.history.status_of(entry.number).events else None
    sections = {
        "typed": [command_line(entry.command, ctx.lang)] if entry.command else [],
        "recorded": [ctx.say("show_session", at=at, session=entry.session) if entry.session else at],
        "dice": _dice(teller, entry),
        "rules": [ctx.say(f"audit.rule.{name}") for name in rules_applied(entry)],
        "house": house_rules(ctx, teller, before.house_rules),
        "cause": causes,
        "effect": effects,
        "now": [line.text for line in teller.events(with_reasons(corrected))] if corrected else [],
        "head": [entry.head],
    }
    ctx.out.labelled({ctx.say(f"show_{name}"): lines for name, lines in sections.items() if lines})
    if parties := [party for id in involved(entry) if (party := before.party(id))]:
        ctx.out.line()
        ctx.out.line(ctx.say("show_before"), "detail")
    for party in parties:
        print_party(ctx, teller, party, before, lead="  ")


def _dice(teller: EntryTeller, entry: Entry) -> list[str]:
    return [
        f"{', '.join(faces(event.topic, thrown['dice']))}: {teller.say(f'roll.{event.topic}')}, "
        + teller.term("source", thrown["source"] or "")
        for event in entry.events
        if (thrown := event.thrown) and thrown["dice"]
    ]


def replay(ctx: Context, request: Replay) -> None:
    if request.session is not None and (request.from_ is not None or request.to is not None):
        raise Refused(
            "cli.either",
            one=Cited("--session"),
            other=Cited("--from" if request.to is None else "replay --to"),
        )
    if request.from_ is not None and request.to is not None and request.from_ > request.to:
        raise Refused("cli.backwards")
    view = View(ctx.ledger, players=ctx.for_players(request))
    if ctx.json:
        ctx.out.json_list(view.replay(request.session, request.from_, request.to))
        return
    teller = view.teller(ctx.lang)
    for index, (entry, world, sheets) in enumerate(
        view.replayed(view.span(request.session, request.from_, request.to))
    ):
        if index and request.step and ctx.script is None and not _go_on(ctx):
            return
        print_entry(ctx, view, teller, entry)
        parties: list[Sheet | ShipSheet] = [*sheets, *ships_in(entry, world)]
        for party in parties:
            name = f"{party['name']} {teller.say('secret')}" if party["hidden"] else party["name"]
            state = ", ".join(_state(ctx, teller, party))
            ctx.out.line(f"= {name}: {state}", "title", "=", lead=" " * len(lead_of(entry.number)))


def _state(ctx: Context, teller: EntryTeller, party: Sheet | ShipSheet) -> list[str]:
    if party["kind"] == "ship":
        from projections.subjects.ships import ship_notes

        return ship_notes(teller, party)
    return [*filter(None, (*vitals(ctx, teller, party), balance(teller, party), *troubles(teller, party)))]


def _go_on(ctx: Context) -> bool:
    if ctx.interactive:
        ctx.out.write(ctx.out.styled(ctx.say("step"), "detail") + " ")
    sys.stdout.flush()
    return not sys.stdin.readline().strip().lower().startswith("q")
