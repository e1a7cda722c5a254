"""Shore leave."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import Task
from ledger.engine.command import Judged
from ledger.engine.entry import WITHHELD_REASON
from ledger.engine.fields import Holds, Saves, SkillName, Who
from ledger.engine.stored_types import without_empty
from ledger.errors import Refused, excerpt
from ledger.game.core.answering import answers, oldest_owed
from ledger.game.core.checks import check_step
from ledger.game.core.effects import move_figure
from ledger.game.core.model.character import Sheet, figure
from ledger.game.core.model.owed import (
    CheckStep,
    ConvertStep,
    ElapseStep,
    ImproveStep,
    PaymentStep,
    ShoreLeaveStep,
)
from ledger.game.core.panic import shift_stress, stressable
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.core.rules.dice import DAY, parse_amount
from ledger.game.core.rules.terms import SAVES, SaveName
from ledger.game.downtime.calendar import pass_time
from ledger.game.downtime.rules import SHORE_LEAVE_DAYS
from ledger.game.money.payments import make_payment

# In days.
_SHORTEST_LEAVE = 2


class ShoreLeave(Judged, words="shore-leave"):
    options_since: ClassVar = {"pay": 2}
    who: Who
    _: KW_ONLY
    port: Annotated[str, Holds("word", words=("C", "B", "A", "X", "S"))]
    into: Saves | None = None
    # Charge the port's price, and pass the days that it lasts.
    pay: bool = False
    skill: SkillName | None = None


@decides(ShoreLeave)
def _call_shore_leave(decision: Decision, command: ShoreLeave) -> None:
    port = command.port.strip().upper()
    if port not in decision.rules["ports"]:
        raise Refused("unknown_port", text=excerpt(command.port), options=list(decision.rules["ports"]))
    if command.into is not None:
        _shares(decision, command.into)
    sheets = stressable(decision, command.who)
    then = without_empty(ShoreLeaveStep(do="shore_leave", port=port, choice=command.into or ""))
    called = check_step(decision, command, sheets, "save", "sanity", then)
    if command.pay:
        _pay_for_leave(decision, sheets, port, called, command.reason)
    decision.run_for(sheets, called)
    if command.pay:
        rest = ElapseStep(do="elapse", amount=SHORE_LEAVE_DAYS, passed=_SHORTEST_LEAVE, cause="shore_leave")
        # Give the roll to the first character still in play, because a Panic may have removed some.
        crew = decision.world.crew()
        decision.afterwards += [(sheet, rest) for sheet in (*sheets, *crew) if sheet in crew][:1]


def _pay_for_leave(
    decision: Decision, sheets: list[Sheet], port: str, save: CheckStep, reason: str | None
) -> None:
    # Before the erratum `open_time`, a secret counter made this command secret, so its reason had to be kept
    # out of the owed payment, which is public.
    hidden = any(counter["hidden"] for counter in decision.world.counters())
    if reason and hidden and not decision.applies("open_time"):
        reason = WITHHELD_REASON
    for sheet in sheets:
        if oldest_owed(sheet, answers(save)):
            raise Refused("leave_is_owed", name=sheet["name"])
        price = decision.rules["ports"][port]["price"]
        payment = PaymentStep(do="payment", amount=price, purpose="shore_leave", payer=sheet["id"], what=port)
        make_payment(decision, sheet, {**payment, "reason": reason} if reason else payment)
    # Pass the shortest leave first, so that Conditions that would end during it do not affect the Save.
    pass_time(decision, _SHORTEST_LEAVE * DAY)


@step(ShoreLeaveStep)
def _shore_leave(decision: Decision, sheet: Sheet, step: ShoreLeaveStep) -> list[Task] | None:
    spare = figure(sheet, "stress") - figure(sheet, "min_stress")
    if step["outcome"] not in SUCCESSES:
        if step["outcome"] == "failure":
            shift_stress(decision, sheet, 1 - spare, "shore_leave")
        return None
    shift_stress(decision, sheet, -spare, "shore_leave")
    port = decision.rules["ports"].get(step["port"])
    amount = (port["converts"] if port else None) or str(spare)
    if step["outcome"] == "critical_success":
        amount = str(parse_amount(amount).most)
    convert = ConvertStep(do="convert", amount=amount, spare=spare, cause="shore_leave")
    if "choice" in step:
        convert["choice"] = step["choice"]
    return [(sheet, convert)]


@step(ConvertStep)
def _convert(decision: Decision, sheet: Sheet, step: ConvertStep) -> list[Task] | None:
    # With no Stress to convert, use the port's dice if they were given, but do not leave the roll owed.
    if not step["spare"] and not (decision.dice.more(sheet["id"]) or decision.dice.has_total()):
        return None
    amount = decision.amount(sheet, step, "conversion")
    if amount is None:
        return None
    improve = ImproveStep(do="improve", points=min(amount, step["spare"]))
    if "choice" in step:
        improve["choice"] = step["choice"]
    return [(sheet, improve)]


@step(ImproveStep)
def _improve(decision: Decision, sheet: Sheet, step: ImproveStep) -> None:
    points = step["points"]
    for save, share in _shares(decision, step["choice"]) if "choice" in step else ():
        share = points if share is None else min(share, points)
        move_figure(decision, sheet, save, share, "shore_leave")
        points -= share
    if points:
        decision.owe(sheet, "choice", {"do": "improve", "points": points})


def _shares(decision: Decision, typed: str) -> list[tuple[SaveName, int | None]]:
    """Parse shares such as `fear:2,body`, which gives two points to Fear and the rest to Body."""
    shares = []
    for part in typed.replace("=", ":").split(","):
        save, colon, points = (word.strip() for word in part.partition(":"))
        if colon and not (points.isascii() and points.isdigit() and len(points) < 4):
            raise Refused("bad_shares", text=excerpt(typed))
        shares.append((decision.term("field", save, SAVES), int(points) if colon else None))
    return shares
