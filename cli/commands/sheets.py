"""`sheet`, `crew`, `owed`, `counter list` and `rules`: how things stand."""

from cli.language.requests import ShowCounters, ShowCrew, ShowOwed, ShowRules, ShowSheet
from cli.terminal.context import Context
from cli.terminal.entries import folded, lead_of, print_due
from cli.terminal.sheets import crew_cells, house_rules, print_party, print_ship
from ledger import Refused
from ledger.engine.event import each
from ledger.errors import excerpt
from ledger.game.campaign.rules.options import OPTIONS
from ledger.game.downtime.model import MotivationNoted
from ledger.game.ships.model import is_character
from ledger.words import Cited
from projections.sheets.as_json import party_json
from projections.view import View

_FORMATS = ("text", "html")


def show_sheet(ctx: Context, request: ShowSheet) -> None:
    format = (request.format or ("html" if request.to_file else "text")).lower()
    if format not in _FORMATS:
        raise Refused("cli.bad_choice", option=Cited("--format"), text=excerpt(format), options=_FORMATS)
    if format == "html":
        _write_page(ctx, request)
        return
    if request.output is not None:
        raise Refused("csv.only_for", option="-o", format="html")
    view = ctx.view_for(request)
    parties = view.parties(request.who)
    if ctx.json:
        shown = [{**party_json(party, view.world), "pending": view.pending(party)} for party in parties]
        ctx.out.json(shown[0] if len(shown) == 1 else shown)
        return
    teller = view.teller(ctx.lang)
    for index, party in enumerate(parties):
        if index:
            ctx.out.line()
        print_party(ctx, teller, party, view.world)
        if is_character(party) and "contract" in party:
            _print_motivation(ctx, view, party["contract"]["entry"])
        for due, count in folded(view.dues_of([party])):
            print_due(ctx, teller, due, lead_of(due.entry), due.who != party["id"], count)
        for sealed in view.pending(party, ctx.lang):
            text = f"{ctx.say('tell.secret')} {ctx.say('tell.pending', command=sealed['command'])}"
            ctx.out.line(text, "owed", lead=lead_of(sealed["entry"]))


def _print_motivation(ctx: Context, view: View, hired_at: int) -> None:
    """Print a contractor's motivation, if the reader can see the secret part of the hiring entry."""
    entry = view.history.corrected(view.history.entry(hired_at))
    mark = ctx.say("tell.revealed" if view.history.is_open(hired_at) else "tell.secret")
    for noted in each(entry.events if entry else (), MotivationNoted):
        ctx.out.line(f"{mark} {ctx.say('tell.motivation', text=noted['text'])}", lead="  ")


def _write_page(ctx: Context, request: ShowSheet) -> None:
    from cli.commands.outputs import Output, binary_output
    from projections.recap.sheet_page import sheet_page

    if request.output == "":
        raise Refused("recap.needs_file")
    page = sheet_page(View(ctx.ledger, request.at, request.players), request.who, ctx.lang)
    if ctx.json and not request.to_file:
        ctx.out.json({"format": "html", "text": page})
        return
    with binary_output(ctx, request, Output("sheet", ctx.ledger, not request.players)) as file:
        file.write(page.encode())
    if request.to_file:
        ctx.answer({"format": "html", "path": request.output}, ctx.say("written", path=request.output))


def _show_fight(ctx: Context, view: View) -> None:
    from cli.terminal.board import fight_heading, row_cells
    from projections.sheets.board import board_of

    if ctx.json:
        ctx.out.json(view.fight())
        return
    board = board_of(view.world, ctx.lang, secrets=not view.players, history=view.history)
    if board.fight is None:
        ctx.out.line(ctx.say("tell.fight_taken_back"))
        return
    words = view.teller(ctx.lang)
    ctx.out.line(" · ".join(fight_heading(board, ctx.lang)), "title")
    ctx.out.table(row_cells(words, board, board.crew[: len(board.fight.order)]))
    for due, count in folded([owing.due for owing in board.owed]):
        print_due(ctx, words, due, lead_of(due.entry), count=count)


def show_crew(ctx: Context, request: ShowCrew) -> None:
    from projections.sheets.board import crew_rows, other_rows, stash_row

    if request.fight:
        for other in vars(request).keys() & {"all", "ships", "format"}:
            raise Refused("cli.either", one=Cited("--fight"), other=Cited(f"--{other}"))
        _show_fight(ctx, ctx.view_for(request))
        return
    if request.format != "text":
        from cli.commands.paste import paste

        if request.ships:
            raise Refused("cli.either", one=Cited("--ships"), other=Cited("--format"))
        paste(ctx, request.format, request.at, crew=True, everyone=request.all)
        return
    view = ctx.view_for(request)
    if ctx.json:
        ctx.out.json(view.ships() if request.ships else view.crew(request.all))
        return
    words = view.teller(ctx.lang)
    if request.ships:
        for ship in view.world.ships():
            print_ship(ctx, words, ship, view.world)
        if not view.world.ships():
            ctx.out.line(ctx.say("no_ships"))
        return
    rows = crew_rows(words, view.sheets(request.all))
    rows += (stash_row(words, stash, view.world) for stash in view.world.stashes())
    if rows := rows + other_rows(words, view.world, not view.players, wrecks=request.all):
        ctx.out.table(crew_cells(words, rows))
    else:
        ctx.out.line(ctx.say("no_crew"))


def show_counters(ctx: Context, request: ShowCounters) -> None:
    from projections.subjects.counters import counter_text

    view = ctx.view_for(request)
    if ctx.json:
        ctx.out.json(view.clock())
        return
    words = view.teller(ctx.lang)
    ctx.out.line(words.moment(view.world.clock).capitalize(), "title")
    for counter in view.world.counters():
        ctx.out.line(counter_text(words, counter, paced=True), lead="  ")


def show_owed(ctx: Context, request: ShowOwed) -> None:
    if request.format != "text":
        from cli.commands.paste import paste

        paste(ctx, request.format, request.at, crew=False, who=request.who)
        return
    view = ctx.view_for(request)
    if ctx.json:
        ctx.out.json(view.owed(request.who))
        return
    owed = view.dues(request.who)
    for due, count in folded(owed):
        print_due(ctx, view.teller(ctx.lang), due, lead_of(due.entry), count=count)
    if not owed:
        ctx.out.line(ctx.say("nothing_owed"))


def show_rules(ctx: Context, request: ShowRules) -> None:
    view = ctx.view_for(request)
    rules = view.rules()
    if ctx.json:
        ctx.out.json(rules)
        return
    words = view.teller(ctx.lang)
    for line in house_rules(ctx, words, rules["house"]) or [ctx.say("by_the_book")]:
        ctx.out.line(line, "title")
    ctx.out.line(ctx.say("rule_options"), "detail")
    for name in OPTIONS:
        if name not in rules["house"]:
            ctx.out.line(f"{name} = {words.rule(name, None)}", "detail", lead="  ")
