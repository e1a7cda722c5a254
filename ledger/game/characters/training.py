"""Learning a skill."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import Length, Prose, SkillName, Who
from ledger.errors import Refused
from ledger.game.characters.creation import skill_and_tier
from ledger.game.conditions.hazards import is_in_cryosleep
from ledger.game.core.model.character import Sheet, SkillChanged, Training
from ledger.game.core.overruling import overrule
from ledger.game.core.rules import skills
from ledger.game.core.rules.dice import YEAR, parse_wait
from ledger.game.downtime.model import TrainingChanged
from ledger.game.money.credits import move_credits
from ledger.words import Term, comparable


def _set(decision: Decision, sheet: Sheet, training: Training | None, cause: str) -> None:
    decision.emit(sheet, TrainingChanged, before=sheet.get("training"), after=training, cause=cause)


class Train(Command, words="train", since=2):
    """The skill `none` gives up the training that is under way."""

    who: Who
    skill: SkillName
    _: KW_ONLY
    full_time: bool = False
    # How long it takes, if the Warden cuts it short.
    for_: Length | None = None
    from_: Who | None = None
    free: bool = False
    reason: Prose | None = None


@decides(Train)
def _train(decision: Decision, command: Train) -> None:
    payer = None if command.from_ is None else decision.one_party(command.from_, in_play=False)
    sheets = decision.group(command.who)
    if comparable(command.skill) in names.NOBODY:
        for sheet in sheets:
            if "training" not in sheet:
                raise Refused("not_training", name=sheet["name"])
            _set(decision, sheet, None, "stopped")
        return
    skill, tier = skill_and_tier(decision, command.skill)
    course, training = decision.rules["courses"][tier], Training(skill=skill, tier=tier)
    if command.for_ is not None:
        training["until"] = decision.world.clock + parse_wait(command.for_)
    elif decision.rules["rapid_skills"]:
        training["sessions"] = course["sessions"]
    else:
        training["until"] = decision.world.clock + course["years"] * YEAR // (2 if command.full_time else 1)
    for sheet in sheets:
        _check_ready(decision, sheet, training, command.reason)
        if not command.free:
            move_credits(decision, payer or sheet, None, course["price"], "training", skill, command.reason)
        _set(decision, sheet, training, "begun")
        if training.get("until") == decision.world.clock and decision.applies("timely_endings"):
            _finish(decision, sheet, training)


def _check_ready(decision: Decision, sheet: Sheet, training: Training, reason: str | None) -> None:
    skill = training["skill"]
    if sheet["skills"].get(skill) == training["tier"]:
        raise Refused("already_skilled", name=sheet["name"], skill=Term("skill", skill))
    if skills.lacks_prerequisite(skill, sheet["skills"]):
        needs = [Term("skill", need) for need in skills.PREREQUISITES[skill]]
        unready = Refused("untrained", name=sheet["name"], skill=Term("skill", skill), needs=needs)
        overrule(decision, sheet, "prerequisite", reason, unready)
    if "training" in sheet:
        busy = Refused(
            "already_training", name=sheet["name"], skill=Term("skill", sheet["training"]["skill"])
        )
        overrule(decision, sheet, "training", reason, busy)


def _finish(decision: Decision, sheet: Sheet, training: Training) -> None:
    _set(decision, sheet, None, "finished")
    decision.put(sheet, SkillChanged, training["skill"], training["tier"], "training")


def study_for(decision: Decision, sheet: Sheet, waited: int) -> None:
    training = sheet.get("training")
    if training is None or "until" not in training:
        return
    if is_in_cryosleep(sheet):
        _set(decision, sheet, {**training, "until": training["until"] + waited}, "cryosleep")
    elif training["until"] <= decision.world.clock:
        _finish(decision, sheet, training)


def study_for_a_session(decision: Decision, sheet: Sheet) -> None:
    training = sheet.get("training")
    if training is None or "sessions" not in training or is_in_cryosleep(sheet):
        return
    if training["sessions"] > 1:
        _set(decision, sheet, {**training, "sessions": training["sessions"] - 1}, "session")
    else:
        _finish(decision, sheet, training)
