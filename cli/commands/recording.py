"""Recording a command, and answering with its arithmetic."""

from contextlib import closing
from functools import partial

from cli.commands.audience import record_asking, remind_of_kept_words
from cli.language.translation import spoken_usage
from cli.terminal.context import Context
from cli.terminal.entries import (
    folded,
    is_group_roll,
    lead_of,
    print_due,
    print_group_roll,
    print_lines,
    program_of,
)
from ledger import Entry, NeedsAccept, Receipt, Refused
from ledger.application import begin
from ledger.commands import ShoreLeave
from ledger.engine.command import Command
from ledger.engine.event import each
from ledger.errors import NeedsDice
from ledger.game.campaign.decide import EndSession, Init
from ledger.game.campaign.model import TimePassed
from ledger.game.combat.attacks import Attack
from ledger.game.core.harm import Damage
from ledger.game.core.model.character import OwedCalled
from ledger.game.core.rules.dice import DAY
from ledger.game.corrections.decide import Undo
from ledger.game.gear.model import ItemMoved
from ledger.game.money.model import CreditsMoved
from ledger.game.secrets.revealing import Reveal
from ledger.store import locations
from ledger.store.address import is_postgres
from ledger.store.sqlite import SQLiteStore
from ledger.words import Term, term
from projections.sheets.as_json import entry_json
from projections.sheets.pending import pending
from projections.telling.command_lines import command_line, flags_in, with_faces
from projections.telling.entries import EntryTeller
from projections.telling.lines import LogLine, details
from projections.view import View

# With this many of one owed roll, the table is unlikely to roll them all by hand.
_MANY = 5


def record(ctx: Context, command: Command) -> None:
    if isinstance(command, Init):
        _init(ctx, command)
        return
    try:
        receipt = record_asking(ctx, command, partial(_record, ctx))
    except NeedsAccept as refusal:
        if not ctx.json:
            ctx.out.line(ctx.say("preview"), "title")
        _answer(ctx, View(ctx.ledger), refusal.preview)
        raise
    except NeedsDice as refusal:
        line = program_of(ctx) + with_faces(command.to_data(), refusal.sides, ctx.lang)
        raise Refused("cli.type_this", why=refusal, line=line) from None
    ended = isinstance(command, EndSession) and not ctx.dry_run
    with ctx.ledger.reading():
        view = View(ctx.ledger)
        _answer(ctx, view, receipt, ended)
        if receipt.recorded and not ctx.json:
            _hint(ctx, view, command, receipt.entry)
        if ended and not (ctx.json or ctx.interactive):
            remind_of_kept_words(ctx, view)
    if not receipt.recorded and not ctx.json:
        ctx.out.line(ctx.say("repeated" if receipt.repeated else "dry_run"), "detail")


def _record(ctx: Context, command: Command) -> Receipt:
    if isinstance(command, Undo) and not ctx.dry_run:
        from cli.commands.undoing import undo

        return undo(ctx, command)
    return ctx.ledger.record_line(command, ctx.dry_run, ctx.script, check_names=True)


def _answer(ctx: Context, view: View, receipt: Receipt, with_checkpoint: bool = False) -> None:
    entry = receipt.entry
    token = with_checkpoint and _checkpoint(view, entry)
    if ctx.json:
        since = dict(view.entry_json(entry)) if receipt.repeated else {}
        ctx.out.json({**view.receipt(receipt), **since, **({"checkpoint": token} if token else {})})
        return
    view.learn(receipt)
    teller = view.teller(ctx.lang)
    lines = teller.entry(entry, owed=receipt.repeated)
    if receipt.repeated:
        entry_status = view.history.status_of(entry.number)
        print_lines(ctx, entry.number, lines, struck=bool(entry_status.struck_by or entry_status.amended_by))
        for line in teller.corrections(entry_status):
            ctx.out.line(*line, lead=" " * len(lead_of(entry.number)))
    else:
        print_lines(ctx, entry.number, lines + _new_day(ctx, teller, receipt))
    subjects = [event.who for event in entry.events if event.kind is not OwedCalled]
    lead = lead_of(entry.number)
    owed = list(folded(receipt.owed))
    if is_group_roll(teller, receipt.owed):
        print_group_roll(ctx, view, receipt.owed, " " * len(lead) if lines else lead)
        owed = []
    for index, (due, count) in enumerate(owed):
        alone = set(subjects) == {due.who} and not any(other.who != due.who for other in receipt.owed)
        print_due(ctx, teller, due, " " * len(lead) if lines or index else lead, not alone, count)
    if many := [due for due, count in owed if count >= _MANY]:
        who = ",".join(dict.fromkeys(due.handle for due in many))
        roll = command_line({"do": "settle", "who": who, "roll": True}, ctx.lang)
        waive = command_line({"do": "waive", "who": who, "all": True}, ctx.lang)
        waive += f" {flags_in(ctx.lang, 'waive', 'reason')[0]} …"
        ctx.out.line(ctx.say("many_owed", roll=roll, waive=waive), "detail", lead=" " * len(lead))
    if token:
        # The checkpoint stays last, where a script finds it.
        _offer_to_waive(ctx, view)
        ctx.out.line(ctx.say("checkpoint"))
        ctx.out.line(token, "command")


def _checkpoint(view: View, entry: Entry) -> str:
    from ledger.history.checkpoints import Checkpoint

    return str(Checkpoint.of(view.world.campaign.state["id"], entry.number, entry.head))


def _new_day(ctx: Context, teller: EntryTeller, receipt: Receipt) -> list[LogLine]:
    """A line that announces a new day, since no board shows the day outside the prompt."""
    waited = sum(time["after"] - time["before"] for time in each(receipt.entry.events, TimePassed))
    if not (waited and receipt.recorded):
        return []
    clock = View(ctx.ledger, receipt.entry.number).world.clock
    return details(teller.say("now", moment=teller.moment(clock))) if clock % DAY < waited else []


def _hint(ctx: Context, view: View, command: Command, entry: Entry) -> None:
    from cli.commands.hints import UNNOTICED, damage_still_owed, forgotten_session, renumbered, skill_left_out

    if isinstance(command, Attack) and command.skill is None and (skill := skill_left_out(view, entry)):
        word = term(ctx.lang, "skill", skill).lower()
        ctx.out.line(ctx.say("skill_hint", skill=Term("skill", skill), word=word), "detail")
    if isinstance(command, ShoreLeave) and not command.pay:
        _offer_to_charge(ctx, view, command)
    if isinstance(command, Damage) and (due := damage_still_owed(view, entry)):
        waive = {"do": "waive", "who": due.handle, "which": due.which, "reason": f"= #{entry.number}"}
        ctx.out.line(ctx.say("damage_owed_hint", name=due.name, entry=due.entry), "owed")
        ctx.out.line(program_of(ctx) + command_line(waive, ctx.lang), "command", lead="  ")
    for due, count in [*folded(renumbered(view, entry))][:_MANY]:
        print_due(ctx, view.teller(ctx.lang), due, " " * len(lead_of(entry.number)), count=count)
    _warn_of_spoilt_seals(ctx, view, entry)
    if first := forgotten_session(view, entry):
        ctx.out.line(ctx.say("session_hint", count=UNNOTICED, entry=first, program=ctx.program), "owed")


def _warn_of_spoilt_seals(ctx: Context, view: View, entry: Entry) -> None:
    """Warn if this entry spent what a sealed command needs.

    A sealed command reserves nothing, because refusing a player's spending would give it away.
    """
    spenders = {moved["from"] for moved in each(entry.events, CreditsMoved, ItemMoved)}
    for number in sorted({sealed.number for id in spenders if id for sealed in pending(view.history, id)}):
        try:
            ctx.ledger.record(Reveal(number), dry_run=True)
        except Refused as refusal:
            if refusal.key == "error.unseal_needs_reason":
                ctx.out.line(f"{ctx.say('tell.secret')} {ctx.say('tell.spoilt', entry=number)}", "owed")


def _offer_to_waive(ctx: Context, view: View) -> None:
    if owed := view.dues():
        ctx.out.line(ctx.say("still_owed"), "owed")
    for due, count in folded(owed):
        print_due(ctx, view.teller(ctx.lang), due, lead_of(due.entry), count=count)
    if who := ",".join(dict.fromkeys(due.handle for due in owed if due.kind != "death_save")):
        waive = {"do": "waive", "who": who, "all": True, "reason": ctx.say("session_is_over")}
        ctx.out.line(ctx.say("offer_to_waive"), "detail")
        ctx.out.line(program_of(ctx) + command_line(waive, ctx.lang), "command", lead="  ")


def _init(ctx: Context, command: Init) -> None:
    ctx.speak(ctx.asked_lang or "en")
    if is_postgres(command.name):
        raise Refused("storage.misplaced_url", command=spoken_usage("init"))
    place = ctx.new_place()
    command = command.replace(lang=ctx.lang)
    if ctx.dry_run:
        with closing(SQLiteStore.scratch("")) as store:
            receipt = begin(store, command)._replace(recorded=False)
    else:
        receipt = begin(place, command)
    if ctx.json:
        ctx.out.json(
            {**entry_json(receipt.entry, receipt.names.get), "owed": [], "recorded": receipt.recorded}
        )
        return
    print_lines(ctx, 1, EntryTeller(ctx.lang, receipt.names.get).entry(receipt.entry))
    ctx.out.line(ctx.say("dry_run" if ctx.dry_run else "created", path=locations.shown(place)), "detail")


def _offer_to_charge(ctx: Context, view: View, leave: ShoreLeave) -> None:
    port = leave.port.strip().upper()
    price = view.world.rules["ports"][port]["price"]
    charge = {"do": "charge", "who": leave.who, "amount": price, "note": ctx.say("tell.spent.shore_leave")}
    ctx.out.line(ctx.say("leave_costs", port=port, price=price), "detail")
    ctx.out.line(program_of(ctx) + command_line(charge, ctx.lang), "command", lead="  ")
