"""`seats admit` and `seats decline`: the characters that players have made for themselves."""

from cli.language.requests import Admit, Decline
from cli.seats.applications import Application, Applications
from cli.terminal.context import Context
from cli.terminal.entries import print_lines
from ledger import Refused
from ledger.words import Cited
from projections.view import View


def _named(ctx: Context, command: str, name: str | None) -> Application:
    # A script must be all or nothing, and changes to the seats cannot be rolled back with it.
    if ctx.script is not None:
        raise Refused("cli.not_here", command=Cited(command))
    return Applications(ctx.ledger).named(name)


def admit(ctx: Context, request: Admit) -> None:
    receipt = Applications(ctx.ledger).admit(_named(ctx, "seats admit", request.name))
    with ctx.ledger.reading():
        view = View(ctx.ledger)
        if ctx.json:
            ctx.out.json(view.receipt(receipt))
        else:
            print_lines(ctx, receipt.entry.number, view.teller(ctx.lang).entry(receipt.entry))


def decline(ctx: Context, request: Decline) -> None:
    Applications(ctx.ledger).decline(application := _named(ctx, "seats decline", request.name))
    ctx.answer({"declined": application.name}, ctx.say("cli.new.declined", name=application.name))
