"""Hiring a contractor, and the end of their job."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Rolling
from ledger.engine.fields import Credits, DiceAmount, Holds, NewName, Prose, Who
from ledger.engine.streams import CHARACTER, Stream
from ledger.errors import Refused
from ledger.game.characters.creation import enter, usual_place
from ledger.game.core.checks import amount_of, remind_of
from ledger.game.core.model.character import Contract, Sheet, blank_sheet
from ledger.game.core.model.owed import LoyaltyStep
from ledger.game.core.model.rolls import DiceRolled, Thrown
from ledger.game.core.rules import skills, terms
from ledger.game.core.rules.dice import D100
from ledger.game.downtime.model import JobRolled, MotivationNoted
from ledger.game.downtime.rules import DANGER_PAY, job_at
from ledger.game.money.credits import price_of
from ledger.game.money.wages import add_wages, set_contract, settle_contract
from ledger.words import comparable


def _between_jobs(decision: Decision, name: str) -> Sheet | None:
    """The existing contractor with exactly this name, if any."""
    same = (sheet for sheet in decision.world.sheets() if comparable(sheet["name"]) == comparable(name))
    id = decision.understand(
        "hired", name, lambda: next((s["id"] for s in same if s["kind"] == "contractor"), "")
    )
    sheet = decision.sheet(id) if id else None
    if sheet is None and id in decision.replayed_secrets:
        raise Refused("no_characters", text=name)
    if sheet and "contract" in sheet and sheet["contract"]["open"]:
        raise Refused("already_hired", name=sheet["name"])
    return sheet


def _roll_job(decision: Decision, id: str) -> JobRolled:
    def judge(thrown: Thrown) -> JobRolled:
        return {**thrown, "job": job_at(thrown["dice"][0], decision.rules["jobs"])}

    rolled = decision.roll(id, JobRolled, {}, [D100], judge)
    if rolled is None:
        raise decision.needs_dice()
    return rolled


class Hire(Rolling, words="hire", since=2):
    """The job may be `roll`, for a random one. The name may be that of a contractor who is between jobs."""

    name: NewName
    job: Annotated[str, Holds("term", terms=("job",))]
    _: KW_ONLY
    salary: Credits | None = None
    loyalty: int | None = None
    # Only the Warden sees it.
    motivation: Prose | None = None


@decides(Hire)
def _hire(decision: Decision, command: Hire) -> None:
    sheet = _between_jobs(decision, names.check_length(command.name))
    id = sheet["id"] if sheet else Stream(CHARACTER, decision.number).id
    rolled = _roll_job(decision, id) if terms.known("setting", command.job) == "roll" else None
    name = rolled["job"] if rolled else decision.term("job", command.job, decision.rules["jobs"])
    if (job := decision.rules["jobs"].get(name)) is None:
        raise Refused("no_longer_listed", text=name)
    if sheet is None:
        sheet = {**blank_sheet(id, command.name), "kind": "contractor", "loyalty": command.loyalty}
        sheet["combat"], sheet["instinct"], sheet["max_wounds"] = (
            job["combat"],
            job["instinct"],
            job["wounds"],
        )
        sheet = enter(decision, {**sheet, "place": usual_place(decision)})
        for other in decision.world.crew():
            remind_of(decision, other, "arrival")
    elif command.loyalty is not None:
        decision.change_field(sheet, "loyalty", max(0, command.loyalty))
    if rolled:
        decision.emit(sheet, JobRolled, **rolled)
    salary = job["salary"] if command.salary is None else price_of(decision, command.salary)
    contract = Contract(
        job=name, salary=salary, entry=decision.number, since=decision.world.clock, months=1, open=True
    )
    set_contract(decision, sheet, contract, "hired")
    add_wages(decision, sheet, salary, "month")
    if sheet["loyalty"] is None:
        decision.run([(sheet, LoyaltyStep(do="loyalty", amount=skills.LOYALTY))])
    if command.motivation and comparable(command.motivation):
        decision.emit(decision.keep_secret(), MotivationNoted, of=id, text=command.motivation)


class Dismiss(Rolling, words="dismiss", since=2):
    """A contractor's job is over."""

    who: Who
    _: KW_ONLY
    # The job risked the contractor's life.
    danger: bool = False
    # More Loyalty for something extraordinary, such as `1d5`.
    loyalty: DiceAmount | None = None


@decides(Dismiss)
def _dismiss(decision: Decision, command: Dismiss) -> None:
    for sheet in decision.group(command.who, in_play=False):
        contract = sheet.get("contract")
        if contract is None or not contract["open"]:
            raise Refused("not_hired", name=sheet["name"])
        set_contract(decision, sheet, {**contract, "open": False}, "dismissed")
        if command.danger:
            rolled = decision.roll_amount(sheet["id"], DANGER_PAY, "months", {})
            if rolled is None:
                raise decision.needs_dice()
            decision.emit(sheet, DiceRolled, **rolled)
            add_wages(decision, sheet, rolled["total"] * contract["salary"], "danger")
        if command.loyalty is not None:
            decision.run([(sheet, LoyaltyStep(do="loyalty", amount=amount_of(command.loyalty)))])
        if sheet.get("wages", 0) <= 0:
            settle_contract(decision, sheet)
