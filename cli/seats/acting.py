"""Recording a line for a seat."""

import hmac
from contextlib import suppress

from cli import interpret
from cli.language.choices import Choice, Unsure
from cli.language.lines import split
from cli.seats.permissions import Forbidden, allowed, check_outcome
from cli.seats.register import Seat
from cli.seats.rehearsal import rehearse
from ledger import Ledger, Refused
from ledger.engine.command import Command, Rolling
from ledger.engine.event import each
from ledger.game.combat.attacks import Attack
from ledger.game.core.checks import Check
from ledger.game.core.dues import dues
from ledger.game.core.model.character import OwedSettled, Sheet, in_order
from ledger.game.core.settling import Settle
from ledger.game.secrets.giveaways import WouldTell
from ledger.history.caches import key_name
from ledger.words import catalogue
from projections.view import View

# The keys with which `interpret` refuses a line that only the Warden's terminal can run.
_NOT_FOR_PLAYERS = ("cli.records_nothing", "cli.terminal_only", "cli.warden_only")


class Stale(Refused):
    """The roll that a line was meant for is no longer owed."""


class Unseated(Refused):
    """The seat's character is not in this history."""


def act(ledger: Ledger, seat: Seat, line: str, key: str | None = None, owed: str | None = None) -> int:
    """Record a line for a seat, and return its entry's number. A line with the same `key` is recorded once.

    `owed` is the key, on the sheet, of the roll that the line has to settle.
    """
    with ledger.transaction():
        view = View(ledger, players=True)
        earlier = recorded_with(ledger, seat, key) if key else None
        key = key and _own_key(seat, key)
        if key and earlier:
            _check_same(ledger, seat, line, key, owed, earlier)
            return earlier
        own = _sheet(view, seat)
        command = permitted(view, own, line, owed).replace(key=key)
        # A hidden ship's roll cannot be owed, so if the typed dice run out, try again and let the ledger roll
        # it.
        for attempt in (command, command.replace(roll=True)) if isinstance(command, Rolling) else (command,):
            try:
                return ledger.record(attempt, by=own["name"]).entry.number
            except WouldTell:
                # This refusal is about the player's own words, so it is safe to show.
                raise
            except Refused:
                continue
        # The command passed its rehearsal on public facts, so the real reason for refusing it must be a
        # secret.
        raise Refused("serve.ask_the_warden")


def _own_key(seat: Seat, key: str) -> str:
    """Make a key private to the seat, so that nobody else can use it or test whether it was used."""
    return hmac.new(seat.token.encode(), key.encode(), "sha256").hexdigest()


def recorded_with(ledger: Ledger, seat: Seat, key: str) -> int | None:
    """The entry that a seat recorded with this key, if any."""
    # Use the Warden's view: a seat's own entry is withheld from players if it hit a hidden creature.
    return next(iter(View(ledger).history.indexed("key", key_name(_own_key(seat, key)))), None)


def permitted(view: View, own: Sheet, line: str, owed: str | None = None) -> Command:
    """The command that a line means. Refuse it unless both the seat's permissions and the rules allow it."""
    if owed is not None and owed not in own["owed"]:
        raise Stale("serve.stale")
    try:
        command = interpret(view, line)
    except Unsure as unsure:
        own_choices = [choice for choice in unsure.choices if _may_choose(view, own, choice)]
        raise (
            Unsure(own_choices, unsure.why) if own_choices else Refused(unsure.why.key, **unsure.why.fields)
        ) from None
    except Refused as refusal:
        # A line with no words is bad input, whoever sends it.
        if refusal.key in _NOT_FOR_PLAYERS and split(line):
            raise Forbidden(refusal.key, **refusal.fields) from None
        raise
    command = allowed(view.world, own, command)
    if isinstance(command, Settle):
        command = command.replace(which=_which(view, own, command, owed))
    settled = _rehearsed(view, own, command)
    if isinstance(command, Attack) and settled:
        # Settle an owed attack as a Combat Check. `attack` would replace the damage that the Warden called,
        # such as at long range, with the weapon's own.
        given = {field: value for field, value in vars(command).items() if field not in ("target", "weapon")}
        command = Check(stat="combat", **given)
        if _rehearsed(view, own, command)[:1] != settled[:1]:
            raise Refused("serve.attack_is_owed")
    if owed is not None and owed not in settled:
        raise Refused("serve.not_that_roll")
    return command


def _may_choose(view: View, own: Sheet, choice: Choice) -> bool:
    """Whether to offer a reading to the seat: it must be a single command that the seat is allowed."""
    command, *others = choice.commands
    with suppress(Refused):
        return isinstance(command, Command) and not others and bool(allowed(view.world, own, command))
    return False


def _rehearsed(view: View, own: Sheet, command: Command) -> list[str]:
    """Rehearse a command, refuse a forbidden outcome, and return the owed rolls that it settles."""
    try:
        decision = rehearse(view, own, command)
    except Refused as refusal:
        raise _for_a_player(refusal) from None
    check_outcome(view.world, own, command, decision)
    mine = (event for event in decision.events if event.who == own["id"])
    return [settled["key"] for settled in each(mine, OwedSettled) if settled["key"] in own["owed"]]


def _for_a_player(refusal: Refused) -> Refused:
    """Reword a refusal for a player, since its usual remedy is something that only the Warden can do."""
    if refusal.key == "error.unless_overruled" and isinstance(why := refusal.fields["why"], Refused):
        refusal = why
    key = refusal.key.replace("error.", "refusal.")
    return Refused(f"serve.{key}", **refusal.fields) if key in catalogue("en", "serve") else refusal


def _which(view: View, own: Sheet, command: Settle, owed: str | None) -> int | None:
    """The number of the owed roll to settle.

    A seat settles one roll at a time, or a hidden creature's Wound could use the faces meant for the next.
    """
    if owed is not None:
        return [key for key, _ in in_order(own["owed"])].index(owed) + 1
    if command.which is not None or command.choice is not None:
        return command.which
    return next(
        (due.which for due in dues(view.world, own) if due.kind not in ("choice", "death_save")), None
    )


def _sheet(view: View, seat: Seat) -> Sheet:
    if (sheet := seat.sheet(view)) is None:
        raise Unseated("serve.no_token")
    return sheet


def _check_same(ledger: Ledger, seat: Seat, line: str, key: str, owed: str | None, number: int) -> None:
    """Check that a retried line means what was recorded, reading it as of when it was first sent."""
    then = View(ledger, number - 1, players=True)
    recorded = View(ledger).history.entry(number).command or {"do": ""}
    try:
        retry = permitted(then, _sheet(then, seat), line, owed).replace(key=key).to_data()
    except Refused:
        retry = None
    if retry is None or {**retry, "roll": True} != {**recorded, "roll": True}:
        raise Refused("serve.key_taken", entry=number)
